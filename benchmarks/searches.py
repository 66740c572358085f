"""One long search to a call: counts and pencil marks."""

import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Table, load, require, sample, solves

_COUNTED_GRIDS = 20
_NO_LIMIT = 2**62


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--marks", type=Path, metavar="FOLDER", help="729-character pencil marks")


def _call_each(function: Callable[..., Any], puzzles: Iterable[str], **options: Any) -> list[Any]:
    return [function(puzzle, **options) for puzzle in puzzles]


def counting(bench: Bench) -> None:
    """ns a solution to count all those of a 17-clue puzzle less a clue, a grid to a call."""
    path = bench.options.folder / "17_clue.txt"
    if not path.exists():
        print("The folder has no 17_clue.txt.")
        return
    grids = sample(load(path), _COUNTED_GRIDS).copy()
    rng = np.random.default_rng(1)
    for grid in grids:
        grid[rng.choice(np.flatnonzero(grid))] = 0
    count = partial(_call_each, puzzles=bitdoku.to_string(grids), limit=None)
    runners: dict[str, Callable[[], Any]] = {
        name: partial(count, version.count_solutions, threads=1)
        for name, version in bench.versions.items()
    }
    runners["two threads"] = partial(count, bitdoku.count_solutions, threads=2)
    if bench.tdoku:
        runners["tdoku"] = bench.tdoku.counter(grids, _NO_LIMIT)
    counts, *others = (list(runner()) for runner in runners.values())
    require(all(other == counts for other in others), "the counts differ")

    best = bench.race(runners, time.perf_counter)
    ours, tdoku = best["bitdoku"], best.get("tdoku")
    table = Table("solutions", *best, "times tdoku", "speed-up")
    nanos = (1e9 * seconds / sum(counts) for seconds in best.values())
    table.row(sum(counts), *nanos, tdoku and tdoku / ours, ours / best["two threads"])


def pencil_marks(bench: Bench) -> None:
    """ms for analyze(line, threads=1) on each set of pencil-mark puzzles in --marks."""
    if not bench.options.marks:
        print("No --marks folder was given.")
        return
    table = Table("set", "puzzles", *bench.versions, "tdoku", "times tdoku")
    for path in sorted(bench.options.marks.glob("*.txt")):
        lines = path.read_text("ascii").split()[: bench.options.sample]
        characters = np.array([list(line.encode()) for line in lines], np.uint8)
        marks = np.where(characters == ord("."), 0, characters - ord("0"))
        runners: dict[str, Callable[[], Any]] = {
            name: partial(_call_each, version.analyze, lines, threads=1)
            for name, version in bench.versions.items()
        }
        solutions, statuses = zip(*runners["bitdoku"](), strict=True)
        answers = bitdoku.to_array(list(solutions)).reshape(-1, 81)
        is_marked = (marks.reshape(-1, 81, 9) == answers[..., None]).any(axis=2)
        require(is_marked.all() and solves(answers, answers).all(), f"a wrong solution in {path}")
        if bench.tdoku:
            runners["tdoku"] = bench.tdoku.counter(marks, 2)
            require(tuple(runners["tdoku"]()) == statuses, f"tdoku disagrees on {path}")

        millis = {name: 1e3 * best / len(lines) for name, best in bench.race(runners).items()}
        tdoku = millis.pop("tdoku", None)
        table.row(
            path.stem, len(lines), *millis.values(), tdoku, tdoku and tdoku / millis["bitdoku"]
        )


PARTS = [counting, pencil_marks]
