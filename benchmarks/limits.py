"""Worst cases: grids that derail a search, very large batches, and Ctrl-C."""

import _thread
import multiprocessing
import sys
import threading
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, load, require, solves, timed
from .throughput import verified_statuses

_BATCH = 256
_SPARSE_ROUND = 400 * _BATCH


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--sparse", type=int, default=10**6, metavar="N", help="grids (1 million)")
    parser.add_argument("--large", type=int, default=10**7, metavar="N", help="batch (10 million)")


def _slowest(bench: Bench, inputs: Sequence[Any], keep: int) -> list[tuple[float, int]]:
    """The seconds and index of the inputs that take longest, timed again to shed noise."""
    runners = [partial(bitdoku.analyze, puzzles, threads=1) for puzzles in inputs]
    suspects = np.argsort([timed(runner, bench.clock) for runner in runners])[-4 * keep :]
    again = [(min(timed(runners[i], bench.clock) for _ in range(3)), int(i)) for i in suspects]
    return sorted(again, reverse=True)[:keep]


def _worst(bench: Bench, grids: Grids) -> tuple[float, float, str]:
    """The ms of the slowest batch and of the slowest grid alone, and that grid."""
    batches = [grids[start : start + _BATCH] for start in range(0, len(grids), _BATCH)]
    slowest = _slowest(bench, batches, keep=10)
    lines = bitdoku.to_string(np.concatenate([batches[index] for _, index in slowest]))
    [(alone, index)] = _slowest(bench, lines, keep=1)
    return 1e3 * slowest[0][0], 1e3 * alone, lines[index]


def traps(bench: Bench) -> None:
    """The worst ms for analyze over 100 shuffles of each grid in traps.txt."""
    path = bench.options.folder / "traps.txt"
    if not path.exists():
        print("The folder has no traps.txt.")
        return
    copies = bitdoku.shuffle(load(path), seed=1, copies=100)
    grids = copies.reshape(-1, 81)
    statuses = verified_statuses(bench, "traps", grids).reshape(100, -1)
    require((statuses == statuses[0]).all(), "shuffling changed a trap's status")
    [(alone, index)] = _slowest(bench, bitdoku.to_string(grids), keep=1)
    # Beside easy puzzles, a trap has to be dealt with in the batch solver's lanes.
    easy = np.tile(bitdoku.solve(np.zeros(81, np.uint8)), (_BATCH, 1))
    [(among, _)] = _slowest(bench, [np.vstack([grid, easy]) for grid in grids], keep=1)
    table = Table("grids", "alone", "in a batch", "slowest")
    table.row(len(grids), 1e3 * alone, 1e3 * among, bitdoku.to_string(grids[index]))


def _random_sparse(count: int, rng: np.random.Generator) -> Grids:
    """Grids with 11 to 22 random givens that do not clash."""
    grids = np.zeros((count, 81), np.uint8)
    used = np.zeros((count, 27), np.uint16)
    missing = rng.integers(11, 23, count)
    while len(rows := np.flatnonzero(missing)):
        cell, digit = rng.integers(0, 81, len(rows)), rng.integers(1, 10, len(rows), np.uint16)
        houses = np.array([cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3])
        fits = (grids[rows, cell] == 0) & ~(used[rows, houses] >> digit & 1).any(axis=0)
        rows, digit = rows[fits], digit[fits]
        grids[rows, cell[fits]] = digit
        used[rows, houses[:, fits]] |= 1 << digit
        missing[rows] -= 1
    return grids


def sparse(bench: Bench) -> None:
    """The worst ms for analyze over random grids with 11 to 22 givens that do not clash."""
    rng, total = np.random.default_rng(1), bench.options.sparse
    rounds = []
    for start in range(0, total, _SPARSE_ROUND):
        grids = _random_sparse(min(_SPARSE_ROUND, total - start), rng)
        verified_statuses(bench, "the sparse grids", grids)
        rounds.append(_worst(bench, grids))
    alone, line = max((alone, line) for _, alone, line in rounds)
    table = Table("grids", "alone", f"whole batch of {_BATCH}", "slowest")
    table.row(total, alone, max(rounds)[0], line)


def peak_memory() -> int:
    """The most bytes that this process has held."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return unit * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _solve_large(puzzles: Grids, count: int, dtype: str) -> tuple[float, float]:
    """The seconds for one call, and its MB beyond input and output. Needs a process of its own."""
    few = np.array(bitdoku.to_string(puzzles) if dtype == "S81" else puzzles, dtype)
    large = np.resize(few, (count, *few.shape[1:]))
    before, start = peak_memory(), time.perf_counter()
    solutions = bitdoku.solve(large)
    seconds, extra = time.perf_counter() - start, peak_memory() - before - solutions.nbytes
    for first in range(0, count, len(few)):
        answers = bitdoku.to_array(solutions[first : first + len(few)])
        require(solves(answers, puzzles[: len(answers)]).all(), "a wrong solution in a large batch")
    return seconds, extra / 1e6


def scale(bench: Bench) -> None:
    """Seconds for solve on a large batch and on a tenth of it, and MB beyond input and output."""
    puzzles = bench.sets.get("17_clue", next(iter(bench.sets.values())))
    count = bench.options.large
    table = Table("dtype", f"{count // 10:,}", f"{count:,}", "ratio", "extra MB")
    # A spawned process would start with this one's peak memory on record.
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        for dtype in "uint8", "float32", "S81":
            tenth, _ = pool.submit(_solve_large, puzzles, count // 10, dtype).result()
            whole, extra = pool.submit(_solve_large, puzzles, count, dtype).result()
            table.row(dtype, tenth, whole, whole / tenth, extra)


def _delay(endless: Callable[[], object]) -> float:
    """The ms from Ctrl-C to KeyboardInterrupt."""
    pressed = time.perf_counter() + 0.2
    threading.Timer(0.2, _thread.interrupt_main).start()
    try:
        endless()
    except KeyboardInterrupt:
        return 1e3 * (time.perf_counter() - pressed)
    raise SystemExit("error: an endless call ended")


def interrupt(bench: Bench) -> None:
    """The worst ms from Ctrl-C to KeyboardInterrupt while counting the empty grid's solutions."""
    table = Table("puzzles", "delay")
    for count in 1, 1000:
        endless = partial(bitdoku.count_solutions, np.zeros((count, 81), np.uint8), limit=None)
        table.row(count, max(_delay(endless) for _ in range(bench.options.repeats)))


PARTS = [traps, sparse, scale, interrupt]
