"""Batches of small grids."""

import multiprocessing
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

import bitdoku

from .frame import Bench, Table, require, solves
from .limits import peak_memory

_BATCH = 20_000


def add_options(parser: ArgumentParser) -> None:
    """The size of the large batch is `--large`."""


def small(bench: Bench) -> None:
    """µs for analyze in a batch on one thread, and as a share of tdoku's time for a typical 9x9."""
    table = Table("puzzles" + 13 * " ", "bitdoku", "tdoku, 9x9", "share")
    for size, is_proper in (4, True), (4, False), (6, True), (6, False), (8, True):
        puzzles = bitdoku.generate(_BATCH, seed=1, rules=size).reshape(_BATCH, -1)
        if not is_proper:
            puzzles[np.arange(_BATCH), puzzles.argmax(axis=1)] = 0
        analyze: Callable[[], Any] = partial(bitdoku.analyze, puzzles, rules=size, threads=1)
        answers, statuses = analyze()
        require(solves(answers, puzzles, size).all(), f"a wrong answer at size {size}")
        require((statuses == 2 - is_proper).all(), f"a wrong status at size {size}")
        ours, tdoku = bench.beside_typical(analyze, _BATCH)
        name = f"{size}x{size}, {'minimal' if is_proper else 'a clue short'}"
        table.row(name, ours, tdoku, tdoku and ours / tdoku)


def _analyze_large(count: int) -> tuple[float, float]:
    """The seconds for one call, and its MB beyond input and output. Needs a process of its own."""
    few = bitdoku.generate(1000, seed=1, rules=6)
    large = np.resize(few, (count, 6, 6))
    before, start = peak_memory(), time.perf_counter()
    answers, statuses = bitdoku.analyze(large, rules=6, threads=1)
    seconds = time.perf_counter() - start
    extra = peak_memory() - before - answers.nbytes - statuses.nbytes
    require(solves(answers[-1000:], large[-1000:], 6).all(), "a wrong answer in a large batch")
    require((statuses == bitdoku.Status.UNIQUE).all(), "a wrong status in a large batch")
    return seconds, extra / 1e6


def small_scale(bench: Bench) -> None:
    """Seconds for analyze on many 6x6 puzzles on one thread, and MB beyond input and output."""
    table = Table("puzzles", "seconds", "extra MB")
    context = multiprocessing.get_context("forkserver")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        for count in bench.options.large // 10, bench.options.large:
            table.row(count, *pool.submit(_analyze_large, count).result())


PARTS = [small, small_scale]
