"""Single calls and small batches."""

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, require, sample, solves

_SIZES = (1, 2, 4, 8, 16, 32, 64, 256)


def add_options(parser: ArgumentParser) -> None:
    """These parts have no options of their own."""


def _solve_each(inputs: Sequence[Any]) -> None:
    for puzzles in inputs:
        bitdoku.solve(puzzles)


def _call_each(call: Callable[[Any], object], inputs: Sequence[Any]) -> None:
    for puzzle in inputs:
        call(puzzle)


def _solvable(puzzles: Grids, size: int) -> Grids:
    puzzles = sample(puzzles, size)
    return np.compress(bitdoku.count_solutions(puzzles, limit=1), puzzles, axis=0)


def single(bench: Bench) -> None:
    """µs for solve(str) in a Python loop, beside tdoku's bare C time to a first solution."""
    table = Table("set", *bench.versions, "tdoku", "ratio")
    for name, puzzles in bench.sets.items():
        puzzles = _solvable(puzzles, 5000)
        lines = bitdoku.to_string(puzzles)
        answers = bitdoku.to_array([bitdoku.solve(line) for line in lines])
        require(solves(answers, puzzles).all(), f"a wrong solution in {name}")
        runners: dict[str, Callable[[], object]] = {
            key: partial(_call_each, version.solve, lines)
            for key, version in bench.versions.items()
        }
        if bench.tdoku:
            runners["tdoku"] = bench.tdoku.counter(puzzles, 1)
        micros = {key: 1e6 * best / len(lines) for key, best in bench.race(runners).items()}
        ours, tdoku = micros["bitdoku"], micros.get("tdoku")
        table.row(name, *(micros[key] for key in bench.versions), tdoku, tdoku and ours / tdoku)


def kinds(bench: Bench) -> None:
    """µs that a call on one puzzle takes beyond solve(str), by function and kind."""
    calls: dict[str, Callable[[Any], object]] = {
        "solve": bitdoku.solve,
        "analyze": bitdoku.analyze,
        "count": partial(bitdoku.count_solutions, limit=1),
    }
    puzzles = _solvable(next(iter(bench.sets.values())), 1000)
    inputs = {
        "str": bitdoku.to_string(puzzles),
        "Grid": list(map(bitdoku.Grid, puzzles)),
        "array": list(puzzles),
        "marks": list(bitdoku.candidates(puzzles)),
    }
    table = Table("function", *inputs)
    for name, call in calls.items():
        runners = {kind: partial(_call_each, call, each) for kind, each in inputs.items()}
        best = bench.race(runners | {"base": partial(_solve_each, inputs["str"])})
        table.row(name, *(1e6 * (best[kind] - best["base"]) / len(puzzles) for kind in inputs))


def small(bench: Bench) -> None:
    """µs that one call on a batch of each size takes beyond the loop of solve(str)."""
    table = Table("set", "kind", *map(str, _SIZES))
    for name, puzzles in bench.sets.items():
        puzzles = _solvable(puzzles, 2 * max(_SIZES))
        lines = bitdoku.to_string(puzzles)
        for kind, whole in ("array", puzzles), ("list", lines):
            runners = {"loop": partial(_solve_each, lines)}
            for size in _SIZES:
                batches = [whole[start : start + size] for start in range(0, len(whole), size)]
                answers = bitdoku.to_array([row for b in batches for row in bitdoku.solve(b)])
                require(solves(answers, puzzles).all(), f"a wrong solution in {name}")
                runners[str(size)] = partial(_solve_each, batches)
            best = bench.race(runners)
            extras = (1e6 * (best[str(n)] - best["loop"]) * n / len(lines) for n in _SIZES)
            table.row(name, kind, *extras)


PARTS = [single, kinds, small]
