"""Solving, analysing and counting."""

import enum
import operator
import warnings
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar, overload

import numpy as np

from . import _native
from ._board import Board
from ._grid import Grid
from ._kinds import Grids, Output, as_batch, as_single
from ._native import Job

Solution = TypeVar("Solution")
Statuses = TypeVar("Statuses")

_MOST_SOLUTIONS = 2**63 - 1

try:
    _native.backend()
except ValueError as error:
    # A misspelt name must not pass unnoticed, but need not stop anyone from solving.
    warnings.warn(str(error), RuntimeWarning, stacklevel=1)


class Status(enum.IntEnum):
    """What `analyze` found. INVALID means malformed, or that the givens clash."""

    __module__ = "bitdoku"

    UNSOLVABLE = 0
    UNIQUE = 1
    MULTIPLE = 2
    INVALID = 3


class Analysis(NamedTuple, Generic[Solution, Statuses]):
    """The result of `analyze`: solutions in the input's kind, and a `Status` or array of them."""

    solution: Solution
    status: Statuses


Analysis.__module__ = "bitdoku"
_STATUSES = tuple(Status)


def _search_line(
    puzzles: object, limit: int, threads: int | None, timeout: float | None, progress: bool
) -> tuple[int, int, str] | None:
    """The count, status and solution of a plain line, without the cost of making it a batch."""
    if type(puzzles) is not str or progress:
        return None
    return _native.search_line(Job(1, threads, timeout), puzzles, limit)


def solve_any(
    puzzles: object,
    solver: _native.Solver,
    threads: int | None,
    timeout: float | None,
    progress: bool,
) -> Any:
    """The general case of the public `solve`, whose entry point is native."""
    batch = as_batch(puzzles)
    with Job(batch.size, threads, timeout, progress) as job:
        return batch.map_grids(lambda cells, _: solver.solve(job, cells), solves=True)


@overload
def analyze(
    puzzles: str, *, threads: int | None = ..., timeout: float | None = ..., progress: bool = ...
) -> Analysis[str, Status]: ...
@overload
def analyze(
    puzzles: Grid | Board,
    *,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> Analysis[Grid, Status]: ...
@overload
def analyze(
    puzzles: object, *, threads: int | None = ..., timeout: float | None = ..., progress: bool = ...
) -> Analysis[Any, Any]: ...
def analyze(
    puzzles: object,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Analysis[Any, Any]:
    """Solve each puzzle and say whether it is proper, without raising for a bad one.

    Returns a named tuple. `solution` is in the input's kind, with an empty grid where there is
    none. `status` is a `Status`, or for a batch a uint8 array of their values.

    `threads`, `timeout` and `progress` are as for `solve`.
    """
    if found := _search_line(puzzles, 2, threads, timeout, progress):
        return Analysis(found[2], _STATUSES[found[1]])
    batch = as_batch(puzzles)
    solutions = Output(batch, solves=True)
    statuses = np.empty(batch.size, np.uint8)
    with Job(batch.size, threads, timeout, progress) as job:
        for start, stop in batch.spans():
            grids, statuses[start:stop] = _native.analyze(job, batch.cells(start, stop))
            solutions.put(start, stop, grids)
    status = batch.facts(statuses)
    return Analysis(solutions.result(), status if batch.shape else _STATUSES[status])


@overload
def count_solutions(
    puzzles: str | Grid | Board,
    *,
    limit: int | None,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> int: ...
@overload
def count_solutions(
    puzzles: object,
    *,
    limit: int | None,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> Any: ...
def count_solutions(
    puzzles: object,
    *,
    limit: int | None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Count each puzzle's solutions: an int, or an int64 array for a batch.

    Counting stops at `limit`. None counts them all, which for a sparse grid never ends.
    Clashing givens have 0 solutions; a malformed puzzle raises `InvalidPuzzleError`.

    `threads`, `timeout` and `progress` are as for `solve`.
    """
    most = _MOST_SOLUTIONS if limit is None else min(operator.index(limit), _MOST_SOLUTIONS)
    if most < 1:
        raise ValueError(f"limit must be 1 or more, or None, not {limit}")
    if found := _search_line(puzzles, most, threads, timeout, progress):
        return found[0]
    batch = as_batch(puzzles)
    with Job(batch.size, threads, timeout, progress) as job:
        return batch.map_facts(lambda cells, _: _native.count_solutions(job, cells, most))


@overload
def solutions(puzzle: str) -> Iterator[str]: ...
@overload
def solutions(puzzle: Grid | Board) -> Iterator[Grid]: ...
@overload
def solutions(puzzle: object) -> Iterator[Any]: ...
def solutions(puzzle: object) -> Iterator[Any]:
    """Iterate over one puzzle's solutions, in its kind. Each is found only when asked for.

    Clashing givens have none; a malformed puzzle raises `InvalidPuzzleError` at once.
    """
    batch = as_single(puzzle, "solutions")

    def in_kind(grid: Grids) -> Any:
        return batch.arrange(batch.render(grid, solved=range(1)), ())

    # Not a generator, which after Ctrl-C would claim to have no more.
    return map(in_kind, batch.call(lambda cells, _: _native.Solutions(cells), 0, 1))
