"""Large batches: beside other solvers, on two threads, and from a list."""

import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import bitdoku

from . import chart
from .frame import Bench, Grids, Table, require, sample, solves

_CLASSIC_SAMPLE = 200
_JOB_SIZES = (30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--chart", type=Path, metavar="SVG", help="draw the part `analyze` here")


def verified_statuses(bench: Bench, name: str, puzzles: Grids) -> NDArray[np.uint8]:
    """Analyse a set, and check each solution by the rules and each status against tdoku."""
    solutions, statuses = bitdoku.analyze(puzzles)
    solved = np.isin(statuses, [bitdoku.Status.UNIQUE, bitdoku.Status.MULTIPLE])
    require((solves(solutions, puzzles) == solved).all(), f"a wrong solution in {name}")
    if bench.tdoku:
        counts = bench.tdoku.counter(puzzles, 2)()
        require((statuses * solved == counts).all(), f"tdoku disagrees with a status in {name}")
    return np.asarray(statuses)


def analyze(bench: Bench) -> None:
    """µs a puzzle to solve it and prove it unique or not: analyze(array, threads=1)."""
    table = Table("set", "puzzles", *bench.versions, "tdoku", "times tdoku", "bitmask")
    times = {}
    for name, puzzles in bench.sets.items():
        verified_statuses(bench, name, puzzles)
        runners: dict[str, Callable[[], object]] = {
            key: partial(version.analyze, puzzles, threads=1)
            for key, version in bench.versions.items()
        }
        if bench.tdoku:
            runners["tdoku"] = bench.tdoku.counter(puzzles, 2)
        micros = {key: 1e6 * best / len(puzzles) for key, best in bench.race(runners).items()}

        # The classic method is far slower, so it gets one run on a sample.
        few = sample(puzzles, _CLASSIC_SAMPLE)
        start = bench.clock()
        classic = bitdoku.solve(few, unique=True, errors="blank", method="bitmask", threads=1)
        micros["bitmask"] = 1e6 * (bench.clock() - start) / len(few)
        is_unique = bitdoku.analyze(few).status == bitdoku.Status.UNIQUE
        require((solves(classic, few) == is_unique).all(), f"the methods disagree on {name}")

        ours, tdoku = micros["bitdoku"], micros.get("tdoku")
        versions = (micros[key] for key in bench.versions)
        table.row(name, len(puzzles), *versions, tdoku, tdoku and tdoku / ours, micros["bitmask"])
        times[name] = micros
    if bench.options.chart:
        bench.options.chart.write_text(chart.draw(times), encoding="utf-8")


def threads(bench: Bench) -> None:
    """µs a puzzle, by the wall clock, for analyze(array) on one thread and on two."""
    table = Table("set", "one", "two", "speed-up")
    for name, puzzles in bench.sets.items():
        runners = {str(n): partial(bitdoku.analyze, puzzles, threads=n) for n in (1, 2)}
        same = (
            np.array_equal(*pair) for pair in zip(*(r() for r in runners.values()), strict=True)
        )
        require(all(same), f"threads change the answers in {name}")
        one, two = (1e6 * t / len(puzzles) for t in bench.race(runners, time.perf_counter).values())
        table.row(name, one, two, one / two)


def small_jobs(bench: Bench) -> None:
    """The wall-clock time of analyze(array) on default threads over that on one, by batch size."""
    table = Table("set", *map(str, _JOB_SIZES))
    for name, puzzles in bench.sets.items():
        ratios = []
        for size in _JOB_SIZES:
            analyze = partial(bitdoku.analyze, np.resize(puzzles, (size, 81)))
            runners = {"default": analyze, "one": partial(analyze, threads=1)}
            default, one = bench.race(runners, time.perf_counter).values()
            ratios.append(default / one)
        table.row(name, *ratios)


def judging(bench: Bench) -> None:
    """µs of CPU time a puzzle for conflicts and candidates, beside solve(array, threads=1)."""
    table = Table("set", "conflicts", "candidates", "solve")
    for name, puzzles in bench.sets.items():
        runners: dict[str, Callable[[], object]] = {
            "conflicts": partial(bitdoku.conflicts, puzzles),
            "candidates": partial(bitdoku.candidates, puzzles),
            "solve": partial(bitdoku.solve, puzzles, threads=1, errors="blank"),
        }
        best = bench.race(runners, time.process_time)
        table.row(name, *(1e6 * seconds / len(puzzles) for seconds in best.values()))


def lists(bench: Bench) -> None:
    """µs a puzzle for solve(..., threads=1) on an array and on a list of strings."""
    table = Table("set", "array", "list", "extra")
    for name, puzzles in bench.sets.items():
        solve = partial(bitdoku.solve, threads=1, errors="blank")
        lines = bitdoku.to_string(puzzles)
        require(solve(lines) == bitdoku.to_string(solve(puzzles)), f"kinds disagree on {name}")
        best = bench.race({"array": partial(solve, puzzles), "list": partial(solve, lines)})
        array, strings = (1e6 * seconds / len(puzzles) for seconds in best.values())
        table.row(name, array, strings, strings - array)


PARTS = [analyze, threads, small_jobs, judging, lists]
