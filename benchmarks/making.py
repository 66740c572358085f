"""Generating at other sizes, and with variants."""

import json
import os
import subprocess
import tempfile
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, get_args

import numpy as np

import bitdoku
from bitdoku._options import Variant

from .frame import Bench, Table, require, solves

_COUNTS = {4: 20_000, 6: 10_000, 8: 3000, 12: 200, 16: 50, 25: 5}
_VARIANT_PUZZLES = 1000
_PEER_PUZZLES = 200
_TDOKU_MICROSECONDS = 3.1
"""Times are also given for a machine on which tdoku takes this long for a typical 9x9."""


def add_options(parser: ArgumentParser) -> None:
    """The peer that checks variants is `--iss`."""


def make_sizes(bench: Bench) -> None:
    """µs to make a puzzle on one thread, and scaled to 3.1 µs for tdoku on a typical 9x9."""
    table = Table("size", "puzzles", "mean clues", "bitdoku", "tdoku, 9x9", "scaled")
    for size, count in _COUNTS.items():
        make: Callable[[], Any] = partial(bitdoku.generate, count, seed=1, rules=size, threads=1)
        puzzles = make()
        answers = bitdoku.solve(puzzles, rules=size, unique=True, errors="blank")
        require(solves(answers, puzzles, size).all(), f"a puzzle of size {size} is not unique")
        ours, tdoku = bench.beside_typical(make, count)
        scaled = tdoku and ours * _TDOKU_MICROSECONDS / tdoku
        table.row(size, count, np.count_nonzero(puzzles) / count, ours, tdoku, scaled)


def _unique_for_iss(timer: Path, folder: Path, puzzles: list[bitdoku.Grid]) -> int:
    """How many have one solution according to Interactive Sudoku Solver, the same as ours."""
    rows = (
        json.dumps({"puzzle": puzzle.to_fpuzzles(), "solution": str(bitdoku.solve(puzzle))})
        for puzzle in puzzles
    )
    with tempfile.TemporaryDirectory() as scratch:
        (path := Path(scratch, "puzzles.jsonl")).write_text("\n".join(rows))
        command = ["node", str(timer), str(path), "--reps", "1", "--warm", "0"]
        output = subprocess.check_output(command, env={**os.environ, "ISS_DIR": str(folder)})
    return int(json.loads(output)["summary"]["ok"])


def make_variants(bench: Bench) -> None:
    """Seconds to make 1,000 puzzles of each variant on one thread, and ISS's verdict on 200."""
    table = Table("variant", "puzzles", "seconds", "mean givens", "unique for ISS")
    count = bench.options.sample or _VARIANT_PUZZLES
    for variant in get_args(Variant):
        start = bench.clock()
        puzzles = bitdoku.generate(count, seed=1, variant=variant, threads=1)
        seconds = bench.clock() - start
        statuses = bitdoku.analyze(puzzles).status
        require((statuses == bitdoku.Status.UNIQUE).all(), f"a {variant} puzzle is not unique")
        some, iss = puzzles[:_PEER_PUZZLES], bench.options.iss
        unique = iss and _unique_for_iss(iss[0], iss[1], some)
        require(unique in (None, len(some)), f"ISS does not find each {variant} puzzle unique")
        table.row(variant, count, seconds, np.count_nonzero(np.array(puzzles)) / count, unique)


PARTS = [make_sizes, make_variants]
