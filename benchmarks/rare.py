"""Generating sparse and very hard puzzles."""

import signal
from argparse import ArgumentParser
from typing import Any, NoReturn

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, require

_SPARSE = {20: 200, 19: 200, 18: 200, 17: 20}
_HARD = {9.1: 20, 9.5: 50, 10.0: 10}
_TOP = 11.9
_TDOKU_MICROSECONDS = 3.4
"""Times are also given for a machine on which tdoku takes this long for a typical 9x9."""


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--minutes", type=float, default=1, help="for highest_rating (1)")


def _make(bench: Bench, table: Table, request: object, count: int, **options: Any) -> Grids:
    """Time one run, since it is long, and prove each puzzle with another solver."""
    count, start = min(count, bench.options.sample or count), bench.clock()
    puzzles = bitdoku.generate(count, seed=1, threads=1, **options)
    each = 1e3 * (bench.clock() - start) / count
    if bench.tdoku:
        are_unique = bench.tdoku.counter(puzzles.reshape(-1, 81), 2)() == 1
    else:
        are_unique = bitdoku.solve(puzzles, unique=True, errors="blank", method="bitmask") != 0
    require(are_unique.all(), f"a puzzle of {options} is not unique")
    classes = len(np.unique(bitdoku.canonical(bitdoku.solve(puzzles)), axis=0))
    _, tdoku = bench.beside_typical(lambda: None, 1)
    table.row(request, count, classes, each, tdoku, tdoku and each * _TDOKU_MICROSECONDS / tdoku)
    return np.asarray(puzzles)


def _table(request: str) -> Table:
    return Table(request, "puzzles", "unlike solutions", "bitdoku", "tdoku, µs", "scaled")


def make_sparse(bench: Bench) -> None:
    """ms to make a puzzle with 20 to 17 clues on one thread, and scaled to 3.4 µs for tdoku."""
    table = _table("clues")
    for clues, count in _SPARSE.items():
        puzzles = _make(bench, table, clues, count, clues=clues)
        require((np.count_nonzero(puzzles, axis=(1, 2)) == clues).all(), f"not {clues} clues")


def make_hard(bench: Bench) -> None:
    """ms to make a puzzle rated above 9.0 on one thread, and scaled to 3.4 µs for tdoku."""
    table = _table("at least")
    for rating, count in _HARD.items():
        puzzles = _make(bench, table, rating, count, difficulty=(rating, _TOP))
        require((bitdoku.rate(puzzles) >= rating).all(), f"a puzzle rates below {rating}")


def _time_is_up(*_: object) -> NoReturn:
    raise TimeoutError


def highest_rating(bench: Bench) -> None:
    """Ask for ever harder puzzles on one thread, each from a new seed, for --minutes."""
    # Unlike `timeout`, a timer can count CPU time.
    is_cpu = bench.options.cpu_time
    timer = signal.ITIMER_PROF if is_cpu else signal.ITIMER_REAL
    signal.signal(signal.SIGPROF if is_cpu else signal.SIGALRM, _time_is_up)
    signal.setitimer(timer, 60 * bench.options.minutes)
    table, start, wanted = Table("seconds", "rating", "puzzle".rjust(81)), bench.clock(), 10.4
    try:
        for seed in range(1, 100):
            puzzle = bitdoku.generate(seed=seed, difficulty=(wanted, _TOP), threads=1)
            table.row(bench.clock() - start, rating := bitdoku.rate(puzzle), puzzle)
            require(rating >= wanted, f"{puzzle} rates below {wanted}")
            wanted = round(rating + 0.1, 1)
    except TimeoutError:
        pass
    except ValueError as refusal:
        print(refusal)
    finally:
        signal.setitimer(timer, 0)


PARTS = [make_sparse, make_hard, highest_rating]
