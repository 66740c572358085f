"""Large grids, beside SAT solvers."""

import contextlib
import math
import subprocess
import sys
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, require, solves

_SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
_SECONDS_EACH = 10


def add_options(parser: ArgumentParser) -> None:
    add = partial(parser.add_argument, type=Path)
    add("--sizes", metavar="FOLDER", help="holds sets such as 16_top44.txt: 'puzzle count' a line")
    add("--sat-timer", metavar="SCRIPT", help="prints 'solutions ms' for each puzzle of a set")


def load_sized(path: Path) -> tuple[Grids, list[str]]:
    """A set's puzzles, and their counts up to 2, with "?" where that is not known."""
    lines, counts = zip(*map(str.split, path.read_text().splitlines()), strict=True)
    return np.array([list(map(_SYMBOLS.index, line)) for line in lines], np.uint8), list(counts)


def _peer(bench: Bench, path: Path, solver: str, limit: int) -> tuple[int, float] | None:
    """How many puzzles a SAT solver decides, and its seconds of solving alone."""
    if not bench.options.sat_timer:
        return None
    command = [sys.executable, bench.options.sat_timer, path, "--each", "--solver", solver]
    command += ["--limit", str(limit), "--timeout", str(_SECONDS_EACH)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    rows = [line.split() for line in output.splitlines()]
    return sum(int(row[0]) >= 0 for row in rows), sum(float(row[1]) for row in rows) / 1e3


def sizes(bench: Bench) -> None:
    """Grids from 8x8 to 25x25 on one thread, beside MiniSat's solving time."""
    if not bench.options.sizes:
        print("Needs --sizes.")
        return
    table = Table("set" + 11 * " ", "function", "bitdoku, ms", "MiniSat, ms", "times as fast")
    names = ["8_minimal", "12_minimal", "16_published", "16_minimal", "16_top44", "25_transition"]
    for path in (bench.options.sizes / f"{name}.txt" for name in names):
        puzzles, counts = load_sized(path)
        size = math.isqrt(puzzles.shape[1])
        answers, statuses = bitdoku.analyze(puzzles, rules=size)
        require(solves(answers, puzzles, size).all(), f"a wrong answer in {path.name}")
        pairs = zip(counts, statuses, strict=True)
        require(all(count in ("?", str(status)) for count, status in pairs), "a wrong status")

        # Nearly every 25x25 has several solutions, so the task there is to find one.
        function, limit = (bitdoku.analyze, 2) if size < 25 else (bitdoku.solve, 1)
        runner = partial(function, puzzles, rules=size, threads=1)
        ours = bench.race({"bitdoku": runner})["bitdoku"] * 1e3 / len(puzzles)
        # The timer's own overhead swamps an easy puzzle.
        peer = _peer(bench, path, "minisat22", limit) if ours > 0.1 else None
        theirs = peer and peer[1] * 1e3 / len(puzzles)
        table.row(path.stem, function.__name__, ours, theirs, theirs and theirs / ours)


def hardest_sizes(bench: Bench) -> None:
    """Near-minimal 25x25 puzzles that are decided in 10 s each, beside CaDiCaL."""
    if not bench.options.sizes:
        print("Needs --sizes.")
        return
    path = bench.options.sizes / "25_minimal.txt"
    puzzles, decided, start = load_sized(path)[0], 0, time.process_time()
    for puzzle in puzzles:
        with contextlib.suppress(TimeoutError):
            answer, status = bitdoku.analyze(puzzle, rules=25, threads=1, timeout=_SECONDS_EACH)
            is_right = solves(answer, puzzle, 25).all() and status == bitdoku.Status.UNIQUE
            require(is_right, f"a wrong answer in {path.name}")
            decided += 1
    table = Table("solver", "puzzles", "decided", "seconds")
    table.row("bitdoku", len(puzzles), decided, time.process_time() - start)
    if peer := _peer(bench, path, "cadical195", 2):
        table.row("CaDiCaL", len(puzzles), *peer)


PARTS = [sizes, hardest_sizes]
