"""Samurai and its kin, beside tdoku's time on a typical 9x9."""

import json
from argparse import ArgumentParser
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, require


def add_options(parser: ArgumentParser) -> None:
    summary = "lines of JSON with a kind, its grids, and the rows of a puzzle and solution"
    parser.add_argument("--overlapping", type=Path, metavar="FILE", help=summary)


def _array(grids: list[list[str]]) -> Grids:
    digits = [[[int(c) if c.isdigit() else 0 for c in row] for row in grid] for grid in grids]
    return np.array(digits, np.uint8)


def overlapping(bench: Bench) -> None:
    """The time to prove an overlapping puzzle unique in a batch, and to make one."""
    if not bench.options.overlapping:
        return
    layouts = defaultdict(list)
    for case in map(json.loads, bench.options.overlapping.read_text("utf-8").splitlines()):
        layouts[case["kind"], tuple(map(tuple, case["grids"]))].append(case)
    table = Table("kind", "puzzles", "µs to prove", "typical 9x9s", "ms to generate")
    for (kind, corners), cases in layouts.items():
        rules = bitdoku.Rules(9, grids=corners)
        puzzles = _array([case["puzzle"] for case in cases])
        prove = partial(bitdoku.analyze, puzzles, rules=rules, threads=1)
        found = prove()
        is_right = np.array_equal(found.solution, _array([case["solution"] for case in cases]))
        is_unique = np.all(found.status == bitdoku.Status.UNIQUE)
        require(is_right and is_unique, f"a {kind} is not unique with its recorded solution")
        ours, tdoku = bench.beside_typical(prove, len(cases))
        make = partial(bitdoku.generate, 3, rules=rules, seed=0, threads=1)
        making = bench.race({"ours": make})["ours"] * 1000 / 3
        table.row(kind, len(cases), ours, tdoku and ours / tdoku, making)


PARTS = [overlapping]
