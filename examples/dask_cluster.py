"""Generate and solve a data set in chunks on a Dask cluster.

Run `python examples/dask_cluster.py` for a cluster on this machine. For several machines, install
bitdoku on each and connect the `Client` to their scheduler: nothing else changes.
"""

from typing import Any

import dask.array as da
import numpy as np
from dask.distributed import Client
from numpy.typing import NDArray

import bitdoku


def generate_chunk(numbers: NDArray[np.int64], seed: int, options: Any) -> NDArray[np.uint8]:
    """Make the puzzles with these consecutive numbers. Dask runs a chunk on each core."""
    return bitdoku.generate(len(numbers), seed=seed, start=numbers[0], threads=1, **options)


def data_set(n: int, *, seed: int, chunk: int = 100_000, **options: Any) -> tuple[Any, Any]:
    """Lazy arrays that equal `bitdoku.generate(n, seed=seed, **options)` and its solutions."""
    empty = np.empty((0, 9, 9), np.uint8)
    numbers = da.arange(n, chunks=chunk)
    puzzles = numbers.map_blocks(
        generate_chunk, seed, options, new_axis=(1, 2), chunks=(*numbers.chunks, 9, 9), meta=empty
    )
    return puzzles, puzzles.map_blocks(bitdoku.solve, threads=1, meta=empty)


if __name__ == "__main__":
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        puzzles, solutions = da.compute(*data_set(20_000, seed=1, chunk=5000))
    print(f"{bitdoku.check(solutions, puzzles).sum():,} puzzles generated and solved")
