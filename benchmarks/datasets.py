"""Generating, canonical forms, shuffling and checking."""

import os
import subprocess
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, require, sample, solves

_BANDS = {"easy": (1, 1.5), "medium": (1.5, 2.5), "hard": (2.5, 5), "diabolical": (5, 21)}
_REQUESTS: list[tuple[int, dict[str, Any]]] = [
    (20_000, {}),
    (20_000, {"clues": 81}),
    (20_000, {"clues": 30}),
    (1000, {"clues": 22}),
    (100, {"clues": 21}),
    (20_000, {"symmetry": "rotate180"}),
    *((1000, {"difficulty": name}) for name in _BANDS),
]
_PEER_PUZZLES = 3000
_GRIDS_IN_BULK = 1_000_000


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--generator",
        type=Path,
        metavar="PROGRAM",
        help="a program that, given N, prints N minimal puzzles made by the sudoku crate",
    )
    parser.add_argument(
        "--minlexer", type=Path, metavar="PROGRAM", help="dobrichev's sudoku-minlexing-tool"
    )


def _clock_with_children(bench: Bench) -> Callable[[], float]:
    """The run's clock, which as CPU time must also count a peer's process."""
    if bench.options.cpu_time:
        return lambda: (
            time.process_time() + (used := os.times()).children_user + used.children_system
        )
    return bench.clock


def _output_of(command: list[Any], text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def _are_unique(puzzles: Grids) -> bool:
    """By the classic solver, which the generator does not use."""
    answers = bitdoku.solve(puzzles, unique=True, errors="blank", method="bitmask")
    return bool(solves(answers, puzzles).all())


def _are_minimal(puzzles: Grids) -> bool:
    owners, cells = np.nonzero(puzzles.reshape(-1, 81))
    fewer = puzzles.reshape(-1, 81)[owners]
    fewer[np.arange(len(fewer)), cells] = 0
    return not bitdoku.solve(fewer, unique=True, errors="blank", method="bitmask").any()


def _verify(puzzles: Grids, options: dict[str, Any]) -> None:
    require(_are_unique(puzzles), f"a puzzle of {options} is not unique")
    if "clues" in options:
        counts = np.count_nonzero(puzzles, axis=(1, 2))
        require((counts == options["clues"]).all(), f"a wrong clue count for {options}")
    elif "symmetry" not in options:
        require(_are_minimal(puzzles[:100]), f"a puzzle of {options} is not minimal")
    if "difficulty" in options:
        (low, high), ratings = _BANDS[options["difficulty"]], bitdoku.rate(puzzles)
        require(((low <= ratings) & (ratings < high)).all(), f"a wrong rating for {options}")


def generate(bench: Bench) -> None:
    """µs to make a puzzle on one thread, beside the sudoku crate's time for a minimal one."""
    table = Table("request".rjust(22), "puzzles", "bitdoku", "crate", "ratio")
    for count, options in _REQUESTS:
        count = min(count, bench.options.sample or count)
        make: Callable[[], Any] = partial(bitdoku.generate, count, seed=1, threads=1, **options)
        _verify(make(), options)
        runners: dict[str, Callable[[], object]] = {"bitdoku": make}
        if bench.options.generator and not options:
            runners["crate"] = partial(_output_of, [bench.options.generator, str(_PEER_PUZZLES)])
        best = bench.race(runners, _clock_with_children(bench))
        ours = 1e6 * best["bitdoku"] / count
        theirs = 1e6 * best["crate"] / _PEER_PUZZLES if "crate" in best else None
        request = ", ".join(f"{key}={value}" for key, value in options.items()) or "minimal"
        table.row(request, count, ours, theirs, theirs and theirs / ours)

    full = bitdoku.generate(bench.options.sample or 5000, seed=1, clues=81)
    minimize: Callable[[], Any] = partial(bitdoku.minimize, full, seed=1, threads=1)
    _verify(minimize(), {})
    best = bench.race(
        {"minimize": minimize, "one": lambda: [bitdoku.generate() for _ in range(500)]}
    )
    table.row("minimize a full grid", len(full), 1e6 * best["minimize"] / len(full), None, None)
    table.row("one a call", 500, 1e6 * best["one"] / 500, None, None)


def canonical(bench: Bench) -> None:
    """µs for a minlex form on one thread, beside sudoku-minlexing-tool with its text I/O."""
    table = Table("set", "classes", "bitdoku", "tool", "ratio")
    sets = {**bench.sets, "full": bitdoku.generate(2000, seed=1, clues=81).reshape(-1, 81)}
    for name, puzzles in sets.items():
        shuffled = bitdoku.shuffle(puzzles, seed=1)
        forms = bitdoku.canonical(shuffled)
        require((forms == bitdoku.canonical(puzzles)).all(), f"shuffling changed a form in {name}")
        runners: dict[str, Callable[[], object]] = {
            "bitdoku": partial(bitdoku.canonical, shuffled, threads=1)
        }
        # The tool orders by pattern first, so its forms differ, and it is not meant for full grids.
        if bench.options.minlexer and name != "full":
            text = "\n".join(bitdoku.to_string(shuffled)) + "\n"
            runners["tool"] = partial(_output_of, [bench.options.minlexer], text)
        best = bench.race(runners, _clock_with_children(bench))
        micros = {key: 1e6 * seconds / len(puzzles) for key, seconds in best.items()}
        ours, tool = micros["bitdoku"], micros.get("tool")
        table.row(name, len(np.unique(forms.view("V81"))), ours, tool, tool and tool / ours)
    for size in 4, 6, 8:
        puzzles = bitdoku.generate(5000, seed=1, rules=size)
        for name, grids in ("minimal", puzzles), ("full", bitdoku.solve(puzzles, rules=size)):
            find: Callable[[], Any] = partial(bitdoku.canonical, grids, rules=size, threads=1)
            ours = 1e6 * bench.race({"bitdoku": find})["bitdoku"] / len(grids)
            table.row(f"{name} {size}", len(np.unique(find(), axis=0)), ours, None, None)


def bulk(bench: Bench) -> None:
    """µs of CPU time, over all threads, to shuffle or check one of a million grids."""
    puzzles = bitdoku.generate(1000, seed=1)
    copies = _GRIDS_IN_BULK // len(puzzles)
    pair = bitdoku.shuffle(puzzles, bitdoku.solve(puzzles), seed=1, copies=copies)
    puzzles, solutions = (grids.reshape(-1, 9, 9) for grids in pair)
    require(solves(solutions, puzzles).all(), "shuffling parted a puzzle from its solution")
    require(bitdoku.check(solutions, puzzles).all(), "check turned down a solution")
    some = sample(puzzles, 10_000), sample(solutions, 10_000)[::-1]
    require(
        (bitdoku.check(*some[::-1]) == solves(*some[::-1])).all(), "check passed a wrong answer"
    )

    runners: dict[str, Callable[[], object]] = {
        "shuffle a pair": partial(bitdoku.shuffle, puzzles, solutions, seed=2),
        "check": partial(bitdoku.check, solutions),
        "check with givens": partial(bitdoku.check, solutions, puzzles),
        "conflicts": partial(bitdoku.conflicts, solutions),
        "candidates": partial(bitdoku.candidates, puzzles),
    }
    table = Table("function".rjust(18), "bitdoku")
    for name, seconds in bench.race(runners, time.process_time).items():
        table.row(name, 1e6 * seconds / len(puzzles))


PARTS = [generate, canonical, bulk]
