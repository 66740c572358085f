"""Puzzles with any rules, from their text, beside Interactive Sudoku Solver (ISS)."""

import json
import math
import os
import statistics
import subprocess
import time
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Table, require, timed

# As ISS's timer does, a quick puzzle keeps the best of a few runs.
_RUNS, _QUICK = 3, 0.05


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--iss-text",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="lines of JSON with ISS text and its solution; then perhaps a timer for ISS, and ISS",
    )


def _time(record: dict[str, Any]) -> tuple[float, bool]:
    """CPU milliseconds from a puzzle's text to its status, and whether that is unique."""
    found, best = [], math.inf
    run = partial(bitdoku.analyze, record["iss"], threads=1)
    for _ in range(_RUNS):
        best = min(best, timed(lambda: found.append(run()), time.process_time))
        if best > _QUICK:
            break
    puzzle, text = bitdoku.Grid(record["iss"]), record["solution"]
    digits = np.array(text.split(",") if "," in text else list(text), int)
    recorded = bitdoku.Grid(digits - puzzle.rules.digits[0] + 1, rules=puzzle.rules)
    solution, status = found[0]
    is_unique = status == bitdoku.Status.UNIQUE
    if is_unique:
        is_right = bitdoku.Grid(solution, rules=puzzle.rules) == recorded
    else:
        is_right = status == bitdoku.Status.MULTIPLE and bitdoku.check(recorded, puzzle)
    require(is_right, f"{record['name']} does not have its recorded solution")
    return 1000 * best, is_unique


def any_rules(bench: Bench) -> None:
    """CPU milliseconds from ISS text to a proof of uniqueness, on one thread."""
    if not bench.options.iss_text:
        return
    path, *peer = bench.options.iss_text
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    ours, are_unique = zip(*map(_time, records), strict=True)
    theirs = None
    if peer:
        timer, folder = peer
        environment = os.environ | {"ISS_DIR": str(folder.resolve())}
        report = json.loads(subprocess.check_output(["node", timer, path], env=environment))
        theirs = [puzzle["total_ms"] for puzzle in report["puzzles"]]
    table = Table(f"{len(records)} puzzles", "bitdoku", "ISS", "times ISS")
    for name, measure in ("total", math.fsum), ("median", statistics.median), ("slowest", max):
        own, other = measure(ours), measure(theirs) if theirs else None
        table.row(name, own, other, other and other / own)
    for record, is_unique in zip(records, are_unique, strict=True):
        if not is_unique:
            print(f"\nBeside its recorded solution, {record['name']!r} has another.")


PARTS = [any_rules]
