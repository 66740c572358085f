"""Tracing the order of solving, and generating to order."""

import statistics
from argparse import ArgumentParser

import numpy as np

import bitdoku

from .frame import Bench, Table, require, sample

_TRACED = 5000
_PATTERNS = 100
_TECHNIQUES = (
    "x_wing remote_pair swordfish skyscraper hidden_triple turbot_fish xyz_wing empty_rectangle "
    "finned_x_wing naked_quad simple_coloring unique_loop finned_swordfish bug finned_jellyfish "
    "sue_de_coq x_chain aic als_xz als_xy_wing nishio multiple_forcing_chain dynamic_forcing_chain"
)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--techniques", nargs="+", default=_TECHNIQUES.split(), metavar="NAME", help="to generate"
    )


def tracing(bench: Bench) -> None:
    """solving_order beside rate on one thread, for new puzzles, checked against explain."""
    grids = bitdoku.generate(bench.options.sample or _TRACED, seed=1)
    for grid, order, rating in zip(grids, *bitdoku.solving_order(grids), strict=True):
        expected, turn, hardest = np.zeros((2, 9, 9)), 0, 0.0
        for step in bitdoku.explain(grid):
            hardest = max(hardest, step.rating)
            for row, column, _ in step.placements:
                turn += 1
                expected[:, row, column], hardest = (turn, hardest), 0.0
        require((expected == [order, rating]).all(), f"wrong order for {bitdoku.Grid(grid)}")
    times = bench.race(
        {
            "rate": lambda: bitdoku.rate(grids, threads=1),
            "solving_order": lambda: bitdoku.solving_order(grids, threads=1),
        }
    )
    table = Table("function".rjust(13), "puzzles", "µs", "times rate")
    for name, seconds in times.items():
        table.row(name, len(grids), 1e6 * seconds / len(grids), seconds / times["rate"])


def patterns(bench: Bench) -> None:
    """generate on the pattern of each of up to 100 puzzles with 22 or 24 clues, on one thread."""
    table = Table("set", "clues", "patterns", "median ms", "worst ms")
    for name, grids in bench.sets.items():
        for clues in 22, 24:
            masks = sample(grids[np.count_nonzero(grids, axis=1) == clues], _PATTERNS) != 0
            times = []
            for seed, mask in enumerate(masks.reshape(-1, 9, 9)):
                start = bench.clock()
                puzzle = bitdoku.generate(pattern=mask, seed=seed, threads=1)
                times.append(1e3 * (bench.clock() - start))
                require(((np.asarray(puzzle) != 0) == mask).all(), f"{puzzle} is off its pattern")
                require(bitdoku.count_solutions(puzzle, limit=2) == 1, f"{puzzle} is not proper")
            if times:
                table.row(name, clues, len(times), statistics.median(times), max(times))


def techniques(bench: Bench) -> None:
    """generate ten puzzles for each technique on one thread, checked against explain."""
    table = Table("technique".rjust(22), "seconds")
    for technique in bench.options.techniques:
        start = bench.clock()
        grids = bitdoku.generate(10, technique=technique, seed=1, threads=1)
        table.row(technique, bench.clock() - start)
        for grid in grids:
            hardest = max(bitdoku.explain(grid, ladder="modern"), key=lambda step: step.rating)
            require(hardest.technique == technique, f"{bitdoku.Grid(grid)} needs no {technique}")


PARTS = [tracing, patterns, techniques]
