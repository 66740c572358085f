"""Ratings, hints, explanations and the order of solving."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board
from ._chunk import Chunk
from ._errors import NoSolutionError, SudokuError
from ._grid import Grid
from ._kinds import Puzzle, as_batch, as_single
from ._options import is_lenient
from ._rules import RulesLike
from ._steps import Explanation, Step

Ladder: TypeAlias = Literal["explainer", "modern"]
LADDERS = get_args(Ladder)
Techniques: TypeAlias = str | Iterable[str] | None


@overload
def rate(
    puzzles: str | Grid | Board,
    *,
    rules: RulesLike = ...,
    errors: Literal["raise", "nan"] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> float: ...
@overload
def rate(
    puzzles: object,
    *,
    rules: RulesLike = ...,
    errors: Literal["raise", "nan"] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> Any: ...
def rate(
    puzzles: object,
    *,
    rules: RulesLike = None,
    errors: Literal["raise", "nan"] = "raise",
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Rate each puzzle on Sudoku Explainer's scale: a float, or a float64 array for a batch.

    The rating is that of the hardest step in `explain`: 1.0 to 1.5 for hidden singles alone, from
    6.5 for chains, and about 11.9 for the hardest puzzles known. A full grid rates 0.0.

    A puzzle must be classic, with exactly one solution. With `errors="nan"`, one that is malformed
    or has none or several gets NaN instead of raising a `SudokuError`.

    `threads`, `timeout` and `progress` are as for `solve`.
    """
    lenient = is_lenient(errors, "nan")
    batch = as_batch(puzzles, rules, classic_for="rate")
    with batch.job(threads, timeout, progress) as job:
        return batch.map_facts(lambda chunk: _native.rate(job, chunk, lenient))


class SolvingOrder(NamedTuple):
    """How `explain` fills the cells, as arrays (..., 9, 9). Both are 0 for a given.

    Attributes:
        order: uint8. The cell's turn, from 1.
        rating: float64. The hardest step since the placement before, its own included.
    """

    order: NDArray[np.uint8]
    rating: NDArray[np.float64]


SolvingOrder.__module__ = "bitdoku"


def solving_order(
    puzzles: object,
    *,
    rules: RulesLike = None,
    errors: Literal["raise", "blank"] = "raise",
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> SolvingOrder:
    """Trace the order in which `explain` fills each puzzle's cells, at about the speed of `rate`.

    A puzzle must be classic, with exactly one solution. With `errors="blank"`, one that is
    malformed or has none or several gets 0 throughout instead of raising a `SudokuError`.

    `threads`, `timeout` and `progress` are as for `solve`.
    """
    lenient = is_lenient(errors, "blank")
    batch = as_batch(puzzles, rules, classic_for="solving_order")
    with batch.job(threads, timeout, progress) as job:
        traces = batch.map_cells(lambda chunk: _native.solving_order(job, chunk, lenient))
    return SolvingOrder(traces[..., 0].copy(), traces[..., 1] / 10)


def hint(
    puzzle: object,
    *,
    techniques: Techniques = None,
    ladder: Ladder = "explainer",
    rules: RulesLike = None,
    timeout: float | None = None,
) -> Step | None:
    """Return the easiest next `Step`, or None if the grid is full or `techniques` find nothing.

    Args:
        puzzle: A classic puzzle with exactly one solution. On a `Board`, the hint starts from its
            candidates, and the board is left as it is.
        techniques: One name or several to keep to, such as `["naked_pair", "x_wing"]`. An unknown
            name raises a `ValueError` that lists those of the ladder.
        ladder: "explainer" for the techniques behind `rate`, or "modern" for those that players
            use today, such as skyscrapers, W-Wings and alternating inference chains.
        timeout: The number of seconds until `TimeoutError`.

    Raises:
        NoSolutionError: After a wrong move on a board. It names the first.
    """
    steps = _reason(_native.hint, puzzle, techniques, ladder, rules, timeout)
    return steps[0] if steps else None


def hints(
    puzzle: object,
    *,
    techniques: Techniques = None,
    rules: RulesLike = None,
    timeout: float | None = None,
) -> list[Step]:
    """Return every step of the modern ladder that is open now, easiest first.

    Of the chains that give one elimination, only the shortest is listed.
    The arguments are as for `hint`.
    """
    return _reason(_native.hints, puzzle, techniques, "modern", rules, timeout)


def explain(
    puzzle: object,
    *,
    techniques: Techniques = None,
    ladder: Ladder = "explainer",
    rules: RulesLike = None,
    timeout: float | None = None,
) -> Explanation:
    """Solve a puzzle by logic alone, and return the steps as an `Explanation`.

    A `Board` is explained from where it stands. With `techniques`, the steps stop where those find
    nothing. The arguments are as for `hint`.
    """
    return Explanation(_reason(_native.explain, puzzle, techniques, ladder, rules, timeout))


def _reason(
    find: Callable[[_native.Job, Chunk, tuple[bool, list[str] | None]], list[dict[str, Any]]],
    puzzle: object,
    techniques: Techniques,
    ladder: Ladder,
    rules: RulesLike,
    timeout: float | None,
) -> list[Step]:
    """The steps that a native function finds. It has the name of the public one."""
    if ladder not in LADDERS:
        raise ValueError(f"ladder must be 'explainer' or 'modern', not {ladder!r}")
    if isinstance(techniques, str):
        techniques = [techniques]
    names = None if techniques is None else list(techniques)
    batch = as_single(puzzle, find.__name__, rules, classic=True)
    job = batch.job(timeout=timeout)
    try:
        states = batch.call(lambda chunk: find(job, chunk, (ladder == "modern", names)))
    except NoSolutionError as error:
        raise NoSolutionError(error.cause + _blame(puzzle)) from None
    givens = puzzle._givens if isinstance(puzzle, Puzzle) else None
    return [Step._of(state, givens or states[0]["grid"], ladder) for state in states]


def _blame(puzzle: object) -> str:
    """Words for a board's first wrong move, unless its puzzle was never proper."""
    if isinstance(puzzle, Board):
        with contextlib.suppress(SudokuError):
            verb, row, column, digit = puzzle._wrong_moves()[0]
            move = f"placing {digit} in" if verb == "place" else f"eliminating {digit} from"
            return f": the first wrong move was {move} r{row + 1}c{column + 1}"
    return ""
