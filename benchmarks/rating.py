"""Ratings beside Sudoku Explainer's and skfr's, and a check of explanations and hints."""

import os
import re
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from itertools import product
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

import bitdoku

from .frame import Bench, Clock, Table, require, sample, solves

Ratings = NDArray[np.float64]
Rows = list[list[int]]

_HARDEST_PATTERN = 6.2
_HINTED_PUZZLES = 1000
_LADDERS: tuple[Literal["explainer", "modern"], ...] = ("explainer", "modern")
_FORCING = re.compile("forcing_chain|nishio")


def add_options(parser: ArgumentParser) -> None:
    add = partial(parser.add_argument, type=Path)
    add("--rated", nargs="+", metavar="FILE", help="lines of 'puzzle rating' (those in the folder)")
    add("--skfr", metavar="PROGRAM", help="the skfr rater")


def _rated_sets(bench: Bench) -> Iterator[tuple[str, list[str], Ratings]]:
    """Each file's name, puzzles and published ratings."""
    for path in bench.options.rated or sorted(bench.options.folder.glob("*.txt")):
        rows = re.findall(r"^([0-9.]{81})\s+(\d+\.\d)\b", path.read_text("utf-8"), re.MULTILINE)
        if rows:
            table = sample(np.array(rows), bench.options.sample)
            yield path.stem, table[:, 0].tolist(), table[:, 1].astype(np.float64)


def _bitdoku(bench: Bench, puzzles: list[str]) -> tuple[Ratings, float]:
    start = bench.clock()
    return bitdoku.rate(puzzles, threads=1), bench.clock() - start


def _skfr(bench: Bench, puzzles: list[str]) -> tuple[Ratings, float]:
    """skfr's ratings, with 0 where it gives up, and its seconds."""
    clock: Clock = (lambda: sum(os.times()[2:4])) if bench.options.cpu_time else time.perf_counter
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "set.txt").write_text("".join(f"{p.replace('0', '.')}\n" for p in puzzles))
        start = clock()
        command = [bench.options.skfr.resolve(), "--input=set"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        seconds = clock() - start
        found = dict(re.findall(r"(\S{81}) ED=([\d.]+)", Path(folder, "set_rat.txt").read_text()))
    return np.array([found.get(p.replace("0", "."), 0) for p in puzzles], np.float64), seconds


def _share(hits: NDArray[np.bool_]) -> str | None:
    return f"{hits.mean():.2%}" if hits.size else None


def rating(bench: Bench) -> None:
    """rate on one thread, run once: agreement with Sudoku Explainer, and time per puzzle."""
    raters = {"bitdoku": _bitdoku} | ({"skfr": _skfr} if bench.options.skfr else {})
    patterns = "exact to 6.2", "worst rating"
    chains = "exact above", "within 0.2", "within 0.3"
    table = Table("set", "puzzles", "rater", *patterns, *chains, "ms", "times ours")
    for name, puzzles, published in _rated_sets(bench):
        easy, ours = published <= _HARDEST_PATTERN, 0.0
        for rater, rate in raters.items():
            found, seconds = rate(bench, puzzles)
            ours = ours or seconds
            tenths = np.rint(10 * abs(found - published))
            by_rating = (tenths[published == value] == 0 for value in set(published[easy]))
            worst = min(by_rating, key=np.mean, default=np.empty(0, np.bool_))
            shares = [tenths[easy] == 0, worst, *(tenths[~easy] <= most for most in (0, 2, 3))]
            times = 1e3 * seconds / len(puzzles), seconds / ours
            table.row(name, len(puzzles), rater, *map(_share, shares), *times)


def _solved(name: str, puzzles: list[str]) -> Iterator[tuple[str, Rows, Rows]]:
    """Each puzzle, with its grid and its checked solution."""
    grids = bitdoku.to_array(puzzles)
    solutions = bitdoku.solve(grids)
    require(solves(solutions, grids).all(), f"wrong solution in {name}")
    return zip(puzzles, grids.tolist(), solutions.tolist(), strict=True)


def _check(step: bitdoku.Step, puzzle: str, solution: Rows) -> None:
    require(bool(step.placements or step.eliminations), f"an empty step in {puzzle}")
    for row, column, digit in step.eliminations:
        require(solution[row][column] != digit, f"wrong elimination in {puzzle}")
    for row, column, digit in step.placements:
        require(solution[row][column] == digit, f"wrong placement in {puzzle}")


def explaining(bench: Bench) -> None:
    """explain on both ladders, with every step checked against the solution."""
    table = Table("set", "puzzles", "ladder", "steps", "no forcing", "ms", "times default")
    for name, puzzles, _ in _rated_sets(bench):
        counts, unforced = dict.fromkeys(_LADDERS, 0), dict.fromkeys(_LADDERS, 0)
        seconds = dict.fromkeys(_LADDERS, 0.0)
        for (puzzle, grid, solution), ladder in product(_solved(name, puzzles), _LADDERS):
            start = bench.clock()
            steps = bitdoku.explain(puzzle, ladder=ladder)
            seconds[ladder] += bench.clock() - start
            counts[ladder] += len(steps)
            unforced[ladder] += not any(_FORCING.search(step.technique) for step in steps)
            for step in steps:
                _check(step, puzzle, solution)
            filled = sorted(cell[:2] for step in steps for cell in step.placements)
            blanks = [(r, c) for r, c in product(range(9), repeat=2) if not grid[r][c]]
            require(filled == blanks, f"a cell is not filled exactly once in {puzzle}")
        for ladder in _LADDERS:
            share = f"{unforced[ladder] / len(puzzles):.2%}"
            times = 1e3 * seconds[ladder] / len(puzzles), seconds[ladder] / seconds["explainer"]
            table.row(name, len(puzzles), ladder, counts[ladder], share, *times)


def hinting(bench: Bench) -> None:
    """hints before each modern step of up to 1,000 puzzles, all checked against the solution."""
    table = Table("set", "puzzles", "calls", "hints", "ms a call")
    for name, puzzles, _ in _rated_sets(bench):
        chosen = sample(np.array(puzzles), _HINTED_PUZZLES).tolist()
        calls, count, seconds = 0, 0, 0.0
        for puzzle, _, solution in _solved(name, chosen):
            board = bitdoku.Board(puzzle)
            for step in bitdoku.explain(puzzle, ladder="modern"):
                start = bench.clock()
                steps = bitdoku.hints(board)
                seconds += bench.clock() - start
                require(bool(steps), f"no hint in {puzzle}")
                for other in steps:
                    _check(other, puzzle, solution)
                calls, count = calls + 1, count + len(steps)
                board.apply(step)
        table.row(name, len(chosen), calls, count, 1e3 * seconds / calls)


PARTS = [rating, explaining, hinting]
