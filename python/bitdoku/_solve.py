"""Solving, analysing and counting."""

import enum
import operator
import warnings
from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, Unpack, overload

import numpy as np

from . import _native
from ._board import Board
from ._chunk import Grids
from ._grid import Grid
from ._kinds import Output, as_batch, as_single, shaped
from ._native import Job, search_one
from ._progress import open_bar
from ._rules import RulesLike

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


class _Options(TypedDict, total=False):
    rules: RulesLike
    threads: int | None
    timeout: float | None
    progress: bool


def _solve_any(
    puzzles: object,
    rules: RulesLike,
    solver: _native.Solver,
    threads: int | None,
    timeout: float | None,
    progress: bool,
) -> Any:
    """The general case of the public `solve`, whose entry point is native."""
    batch = as_batch(puzzles, rules, classic_for="method=" if solver.is_textbook else None)
    with batch.job(threads, timeout, progress) as job:
        return batch.for_solutions().map_grids(
            lambda chunk, _: solver.solve(job, chunk), solves=True
        )


_native.lend(
    {"solve_any": _solve_any, "grid": Grid, "make_grid": Grid._filled, "open_bar": open_bar}
)


@overload
def analyze(puzzles: str, **options: Unpack[_Options]) -> Analysis[str, Status]: ...
@overload
def analyze(puzzles: Grid | Board, **options: Unpack[_Options]) -> Analysis[Grid, Status]: ...
@overload
def analyze(puzzles: object, **options: Unpack[_Options]) -> Analysis[Any, Any]: ...
def analyze(
    puzzles: object,
    *,
    rules: RulesLike = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Analysis[Any, Any]:
    """Solve each puzzle and say whether it is proper, without raising for a bad one.

    Returns a named tuple. `solution` is in the input's kind, with an empty grid where there is
    none. `status` is a `Status`, or for a batch a uint8 array of their values.

    `rules`, `threads`, `timeout` and `progress` are as for `solve`.
    """
    if not progress and (found := search_one(Job(1, threads, timeout), puzzles, rules, 2, True)):
        return Analysis(found[2], _STATUSES[found[1]])
    batch = as_batch(puzzles, rules).for_solutions()
    solutions = Output(batch, solves=True)
    statuses = np.empty(batch.count, np.uint8)
    with batch.job(threads, timeout, progress) as job:
        for start, stop in batch.spans():
            chunk = batch.chunk(start, stop)
            grids, statuses[start:stop] = _native.analyze(job, chunk)
            solutions.put(start, chunk, grids)
    status = shaped(statuses, batch.shape)
    return Analysis(solutions.result(), status if batch.shape else _STATUSES[status])


@overload
def count_solutions(
    puzzles: str | Grid | Board, *, limit: int | None, **options: Unpack[_Options]
) -> int: ...
@overload
def count_solutions(puzzles: object, *, limit: int | None, **options: Unpack[_Options]) -> Any: ...
def count_solutions(
    puzzles: object,
    *,
    limit: int | None,
    rules: RulesLike = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Count each puzzle's solutions: an int, or an int64 array for a batch.

    Counting stops at `limit`. None counts them all, which for a sparse grid never ends.
    Clashing givens have 0 solutions; a malformed puzzle raises `InvalidPuzzleError`.

    `rules`, `threads`, `timeout` and `progress` are as for `solve`.
    """
    most = _MOST_SOLUTIONS if limit is None else min(operator.index(limit), _MOST_SOLUTIONS)
    if most < 1:
        raise ValueError(f"limit must be 1 or more, or None, not {limit}")
    if not progress and (
        found := search_one(Job(1, threads, timeout), puzzles, rules, most, False)
    ):
        return found[0]
    batch = as_batch(puzzles, rules).for_solutions()
    with batch.job(threads, timeout, progress) as job:
        return batch.map_facts(lambda chunk: _native.count_solutions(job, chunk, most))


@overload
def solutions(puzzle: str, *, rules: RulesLike = ...) -> Iterator[str]: ...
@overload
def solutions(puzzle: Grid | Board, *, rules: RulesLike = ...) -> Iterator[Grid]: ...
@overload
def solutions(puzzle: object, *, rules: RulesLike = ...) -> Iterator[Any]: ...
def solutions(puzzle: object, *, rules: RulesLike = None) -> Iterator[Any]:
    """Iterate over one puzzle's solutions, in its kind. Each is found only when asked for.

    Clashing givens have none; a malformed puzzle raises `InvalidPuzzleError` at once.
    """
    batch = as_single(puzzle, "solutions", rules)
    chunk = batch.checked()

    def in_kind(grid: Grids) -> Any:
        output = Output(batch, solves=True)
        output.put(0, chunk, grid[:, : chunk.givens.size].copy())
        solution = output.result()
        if isinstance(solution, Grid):
            solution._hidden = grid[0, chunk.givens.size :].tobytes() or None
        return solution

    # Not a generator, which after Ctrl-C would claim to have no more.
    return map(in_kind, _native.Solutions(chunk))
