"""Generating for a band under other rules, and diagnosing what setters have."""

import json
import random
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import bitdoku
from bitdoku import Grid
from bitdoku import constraints as c

from .frame import Bench, Table, require

_BANDS = {"easy": (1, 1.4), "medium": (1.5, 2.4), "hard": (2.5, 4.9), "diabolical": (5, 25.5)}
# The options of each kind of puzzle, and how many are made.
_KINDS: dict[str, tuple[dict[str, Any], int]] = {
    "6x6": ({"rules": 6}, 100),
    "X": ({"rules": "diagonals"}, 100),
    "jigsaw": ({"variant": "jigsaw"}, 100),
    "killer": ({"variant": "killer"}, 100),
    "thermo": ({"variant": "thermo"}, 100),
    "16x16": ({"rules": 16}, 20),
    "samurai": ({"rules": "samurai"}, 20),
}
_VARIANTS = "killer jigsaw thermo arrow kropki xv sandwich renban whispers"
_SPOILED = 20
_TIMEOUT = 3


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--half-built", type=Path, metavar="FILE", help="lines of JSON with a puzzle and its count"
    )


def graded(bench: Bench) -> None:
    """Seconds to generate each band on one thread, checked by rate. --sample is a percentage."""
    table = Table("puzzles", "count", *_BANDS)
    for name, (options, count) in _KINDS.items():
        count, times = max(1, count * (bench.options.sample or 100) // 100), []
        for band, (low, high) in _BANDS.items():
            options["difficulty"], start = band, bench.clock()
            puzzles = bitdoku.generate(count, seed=1, threads=1, **options)
            times.append(bench.clock() - start)
            ratings = bitdoku.rate(puzzles, rules=options.get("rules"))
            require(((low <= ratings) & (ratings <= high)).all(), f"a {name} is not {band}")
        table.row(name, count, *times)


def spoilings(puzzle: Grid, rng: random.Random) -> Iterator[Grid]:
    """The puzzle with one clue wrong: a digit, a sum, the way of a line or the kind of a mark."""
    cells = zip(*np.nonzero(np.asarray(puzzle)), strict=True)
    clues = [*puzzle.rules.constraints, *(c.Given(cell, puzzle[cell]) for cell in cells)]
    for clue in rng.sample(clues, len(clues)):
        slip = rng.choice([-1, 1])
        wrong: c.Constraint | None = None
        match clue:
            case c.Given():
                wrong = c.Given(clue.cell, (clue.digits[0] + rng.randrange(8)) % 9 + 1)
            case c.Cage() if clue.sum:
                wrong = c.Cage(clue.cells, clue.sum + slip)
            case c.Sandwich():
                wrong = c.Sandwich(clue.cell, abs(clue.value + slip))
            case c.Thermo():
                wrong = c.Thermo(clue.cells[::-1])
            case c.Arrow():
                wrong = c.Arrow(clue.bulb, clue.shaft[:-1])
            case c.Difference() | c.Ratio():
                wrong = (c.Ratio if isinstance(clue, c.Difference) else c.Difference)(clue.cells)
            case c.XV():
                wrong = c.XV(clue.cells, 15 - clue.value)
            case c.Renban() | c.Whispers():
                wrong = (c.Whispers if isinstance(clue, c.Renban) else c.Renban)(clue.cells)
        try:
            yield from [puzzle.remove(clue).add(wrong)] if wrong else []
        except ValueError:  # No digits have that sum.
            continue


def diagnosing(bench: Bench) -> None:
    """diagnose on new variants with one clue spoiled, and on --half-built."""
    rng, sets = random.Random(1), dict[str, list[Grid]]()
    count: int = bench.options.sample or _SPOILED
    variants: list[Any] = _VARIANTS.split()
    for variant in variants:
        puzzles = bitdoku.generate(count, variant=[variant], seed=1)
        sets[variant] = [next(spoilings(puzzle, rng)) for puzzle in puzzles]
    if path := bench.options.half_built:
        records = map(json.loads, path.read_text("utf-8").splitlines())
        sets[path.stem] = [bitdoku.load(json.dumps(it["puzzle"]))[0] for it in records]
    table = Table("set", "puzzles", "median ms", "% within 1 s", "median conflict")
    for name, puzzles in sets.items():
        times, sizes = [], []
        for puzzle in puzzles:
            start = bench.clock()
            try:
                diagnosis = bitdoku.diagnose(puzzle, threads=1, timeout=_TIMEOUT)
            except TimeoutError:
                times.append(np.inf)
                continue
            times.append(bench.clock() - start)
            require(diagnosis.status == bitdoku.analyze(puzzle).status, f"wrong status: {puzzle}")
            sizes += [len(diagnosis.conflict)] if diagnosis.conflict else []
        share = 100 * float(np.mean(np.less(times, 1)))
        size = int(np.median(sizes)) if sizes else None
        table.row(name, len(puzzles), 1e3 * float(np.median(times)), share, size)


PARTS = [graded, diagnosing]
