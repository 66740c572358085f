"""Variant puzzles, beside Interactive Sudoku Solver (ISS)."""

import json
import os
import subprocess
from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Table, require


def add_options(parser: ArgumentParser) -> None:
    add = partial(parser.add_argument, type=Path)
    add("--variants", nargs="+", metavar="FILE", help="lines of JSON with a puzzle and solution")
    add("--iss", nargs=2, metavar=("TIMER", "FOLDER"), help="a Node script that times ISS, and ISS")


def time_iss(timer: Path, folder: Path, path: Path, *options: str) -> dict[str, Any]:
    """The timer's summary of ISS on a set."""
    environment = os.environ | {"ISS_DIR": str(folder.resolve())}
    output = subprocess.check_output(["node", timer, path, *options], env=environment)
    return dict(json.loads(output)["summary"])


def _iss(timer: Path, folder: Path, path: Path) -> float:
    """ISS's CPU seconds for a set, with its set-up but not the reading."""
    summary = time_iss(timer, folder, path)
    require(summary["ok"] == summary["n"], f"ISS did not prove all of {path.stem} unique")
    return float(summary["total_ms"]["total"]) / 1000


def variants(bench: Bench) -> None:
    """Milliseconds for a variant puzzle, to set it up, solve it and prove it unique."""
    table = Table("set".ljust(14), "puzzles", "bitdoku", "ISS", "times ISS")
    for path in bench.options.variants or []:
        grids = bitdoku.load(path)
        found = bitdoku.analyze(grids)
        lines = path.read_text("utf-8").splitlines()
        for line, solution, status in zip(lines, found.solution, found.status, strict=True):
            text = json.loads(line)["solution"]
            digits = list(map(int, text.split(",") if "," in text else text))
            is_right = status == bitdoku.Status.UNIQUE and np.ravel(solution).tolist() == digits
            require(is_right, f"a puzzle of {path.stem} is not unique with its recorded solution")
        run = partial(bitdoku.analyze, grids, threads=1)
        ours, scale = bench.race({"bitdoku": run})["bitdoku"], 1000 / len(grids)
        if bench.options.iss:
            timer, folder = bench.options.iss
            theirs = _iss(timer, folder, path)
            table.row(path.stem, len(grids), ours * scale, theirs * scale, theirs / ours)
        else:
            table.row(path.stem, len(grids), ours * scale, None, None)


PARTS = [variants]
