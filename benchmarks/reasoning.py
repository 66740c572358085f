"""Explaining and rating puzzles with any rules. Every step is held against the solution."""

import json
import re
import statistics
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

import bitdoku
from bitdoku import Grid
from bitdoku._options import Variant

from .frame import Bench, Table, require

_GENERATED = 1000
_SOLOS_GUESSING = 6


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--explain", nargs="+", type=Path, metavar="FILE", help="lines of JSON, a puzzle in each")
    add("--graded", type=Path, metavar="FILE", help="the same, each with a set and a level")
    add("--side", type=int, default=9, metavar="N", help="of the new variants (9)")
    add("--patience", type=float, default=2, metavar="SECONDS", help="for one explanation (2)")


def _records(path: Path, most: int | None) -> Iterator[tuple[dict[str, Any], Grid]]:
    """Records from all over a file, with their puzzles. Those that cannot be read are left out."""
    lines = path.read_text("utf-8").splitlines()
    for line in lines[:: -(-len(lines) // (most or len(lines)))]:
        record = json.loads(line)
        try:
            if "grids" in record:
                rules = bitdoku.Rules(9, grids=record["grids"])
                yield record, Grid("\n".join(record["puzzle"]), rules=rules)
            else:
                text = record.get("iss") or record.get("link") or json.dumps(record["puzzle"])
                yield record, bitdoku.load(text, unread="ignore")[0]
        except bitdoku.SudokuError:
            continue


def _check(puzzle: Grid, steps: bitdoku.Explanation) -> None:
    solved = bitdoku.solve(puzzle)
    solution = np.asarray(solved).astype(int) + puzzle.rules.digits.start - 1
    for step in steps:
        is_true = all(solution[cell[:2]] == cell[2] for cell in step.placements)
        is_true &= all(solution[cell[:2]] != cell[2] for cell in step.eliminations)
        for effect in step.to_dict()["hidden"] if solved.hidden else ():
            group, row, column = re.split(r"\.r|(?<=\d)c(?=\d+$)", effect["cell"])
            held = solved.hidden[group][int(row) - 1, int(column) - 1]
            is_true &= (held == effect["digit"]) == effect["placed"]
        if not is_true:
            raise SystemExit(f"error: a false step in {puzzle}: {step}")
    blanks = np.count_nonzero(np.asarray(solved) != np.asarray(puzzle))
    require(sum(len(step.placements) for step in steps) == blanks, f"{puzzle} was not finished")


def _explain_all(bench: Bench, table: Table, name: str, puzzles: Sequence[Grid]) -> None:
    seconds, finished, without_trial = [], 0, 0
    # A timeout goes by the wall clock, which runs ahead on a busy machine.
    timeout = bench.options.patience * (3 if bench.options.cpu_time else 1)
    for puzzle in puzzles:
        start = bench.clock()
        try:
            steps = bitdoku.explain(puzzle, timeout=timeout)
        except TimeoutError:
            seconds.append(bench.clock() - start)
            continue
        except (bitdoku.NoSolutionError, bitdoku.MultipleSolutionsError):
            continue
        seconds.append(bench.clock() - start)
        _check(puzzle, steps)
        finished += seconds[-1] <= bench.options.patience
        without_trial += not any("forcing" in s.technique or "nishio" in s.technique for s in steps)
    if seconds:
        table.row(name, len(seconds), finished, without_trial, 1e3 * statistics.median(seconds))


def _table() -> Table:
    return Table("set".rjust(18), "puzzles", "in time", "no trial", "median ms")


def lessons(bench: Bench) -> None:
    """explain on each proper puzzle of --explain, with every step checked."""
    table = _table()
    for path in bench.options.explain or []:
        puzzles = [puzzle for _, puzzle in _records(path, bench.options.sample)]
        _explain_all(bench, table, path.stem, puzzles)


def new_lessons(bench: Bench) -> None:
    """The same on a thousand new puzzles of each variant."""
    table = _table()
    for variant in get_args(Variant):
        puzzles = bitdoku.generate(
            bench.options.sample or _GENERATED, rules=bench.options.side, variant=variant, seed=1
        )
        _explain_all(bench, table, variant, puzzles)


def _ranks(values: Sequence[float]) -> NDArray[np.float64]:
    """Equal values share the mean of their ranks."""
    _, index, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[index], np.float64)


def levels(bench: Bench) -> None:
    """Spearman's correlation of rate with the levels in --graded, bar those where Solo guesses."""
    if not bench.options.graded:
        return
    sets = defaultdict(list)
    for record, puzzle in _records(bench.options.graded, None):
        if not (record["set"].startswith("solo") and record["level"] == _SOLOS_GUESSING):
            sets[record["set"]].append((record["level"], puzzle))
    table = Table("set".rjust(18), "puzzles", "Spearman", "ms to rate")
    for name, graded in sets.items():
        levels, puzzles = zip(*graded, strict=True)
        start = bench.clock()
        ratings = bitdoku.rate(list(puzzles), threads=1)
        milliseconds = 1e3 * (bench.clock() - start) / len(puzzles)
        correlation = float(np.corrcoef(_ranks(levels), _ranks(ratings))[0, 1])
        table.row(name, len(puzzles), correlation, milliseconds)


PARTS = [lessons, new_lessons, levels]
