"""Ratings, hints, explanations and the order of solving."""

import contextlib
import math
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board
from ._chunk import Chunk
from ._errors import NoSolutionError, SudokuError
from ._explanation import Explanation
from ._grid import Grid
from ._kinds import Puzzle, as_batch, as_single, require_classic
from ._options import is_lenient
from ._rules import Rules, RulesLike
from ._steps import Step, Told

Ladder: TypeAlias = Literal["explainer", "modern"]
LADDERS = get_args(Ladder)
Techniques: TypeAlias = str | Iterable[str] | None


@overload
def rate(
    puzzles: str | Grid | Board,
    *,
    ladder: Ladder | None = ...,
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
    ladder: Ladder | None = ...,
    rules: RulesLike = ...,
    errors: Literal["raise", "nan"] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> Any: ...
def rate(
    puzzles: object,
    *,
    ladder: Ladder | None = None,
    rules: RulesLike = None,
    errors: Literal["raise", "nan"] = "raise",
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Rate each puzzle on Sudoku Explainer's scale: a float, or a float64 array for a batch.

    The rating is that of the hardest step in `explain`: 1.0 to 1.5 for hidden singles alone, from
    6.5 for chains, and about 11.9 for the hardest puzzles known. A full grid rates 0.0.

    A puzzle may have any rules, and must have exactly one solution. With `errors="nan"`, one that
    is malformed or has none or several gets NaN instead of raising a `SudokuError`.

    `ladder` is as for `hint`. `threads`, `timeout` and `progress` are as for `solve`.
    """
    lenient, is_modern = is_lenient(errors, "nan"), ladder == "modern"
    batch = as_batch(puzzles, rules, classic_for=_classic_for(ladder))
    with batch.job(threads, timeout, progress) as job:
        return batch.map_facts(lambda chunk: _native.rate(job, chunk, is_modern, lenient))


class SolvingOrder(NamedTuple):
    """How `explain` fills the cells, as arrays (..., rows, columns). Both are 0 for a given.

    Attributes:
        order: uint8, or uint16 for over 255 cells. The cell's turn, from 1.
        rating: float64. The hardest step since the placement before, its own included.
    """

    order: NDArray[np.unsignedinteger[Any]]
    rating: NDArray[np.float64]


SolvingOrder.__module__ = "bitdoku"


def solving_order(
    puzzles: object,
    *,
    ladder: Ladder | None = None,
    rules: RulesLike = None,
    errors: Literal["raise", "blank"] = "raise",
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> SolvingOrder:
    """Trace the order in which `explain` fills each puzzle's cells, at about the speed of `rate`.

    A puzzle must have exactly one solution. With `errors="blank"`, one that is malformed or has
    none or several gets 0 throughout instead of raising a `SudokuError`.

    `ladder` is as for `hint`. `threads`, `timeout` and `progress` are as for `solve`.
    """
    lenient, is_modern = is_lenient(errors, "blank"), ladder == "modern"
    batch = as_batch(puzzles, rules, classic_for=_classic_for(ladder))
    with batch.job(threads, timeout, progress) as job:
        traces = batch.map_cells(
            lambda chunk: _native.solving_order(job, chunk, is_modern, lenient)
        )
    turns = np.min_scalar_type(math.prod(traces.shape[-3:-1]))
    return SolvingOrder(traces[..., 0].astype(turns), traces[..., 1] / 10)


def hint(
    puzzle: object,
    *,
    techniques: Techniques = None,
    ladder: Ladder | None = None,
    rules: RulesLike = None,
    timeout: float | None = None,
) -> Step | None:
    """Return the easiest next `Step`, or None if the grid is full or `techniques` find nothing.

    Args:
        puzzle: A puzzle with exactly one solution, under any rules. On a `Board`, the hint starts
            from its candidates, and the board is left as it is.
        techniques: One name or several to keep to, such as `["naked_pair", "x_wing"]`. An unknown
            name raises a `ValueError` that lists those of the ladder.
        ladder: "explainer" for Sudoku Explainer's techniques, or "modern" for those that players
            use today, such as skyscrapers, alternating inference chains and cage combinations.
            The first is the default for classic 9x9. All other rules have only the second.
        timeout: The number of seconds until `TimeoutError`.

    Raises:
        NoSolutionError: After a wrong move on a board. It names the first.
    """
    steps = _reason(_native.hint, puzzle, techniques, ladder, rules, timeout)
    return steps[-1]._after(steps[:-1]) if steps else None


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
    ladder: Ladder | None = None,
    rules: RulesLike = None,
    timeout: float | None = None,
) -> Explanation:
    """Solve a puzzle by logic alone, and return the steps as an `Explanation`.

    A `Board` is explained from where it stands. With `techniques`, the steps stop where those find
    nothing. The arguments are as for `hint`.
    """
    return Explanation(_reason(_native.explain, puzzle, techniques, ladder, rules, timeout))


def _classic_for(ladder: Ladder | None) -> str | None:
    """The words for a ladder that only classic 9x9 has."""
    if ladder is not None and ladder not in LADDERS:
        raise ValueError(f"ladder must be 'explainer' or 'modern', not {ladder!r}")
    return "ladder='explainer'" if ladder == "explainer" else None


def _reason(
    find: Callable[[_native.Job, Chunk, tuple[bool, list[str] | None]], list[Told]],
    puzzle: object,
    techniques: Techniques,
    ladder: Ladder | None,
    rules: RulesLike,
    timeout: float | None,
) -> list[Step]:
    """The steps that a native function finds. It has the name of the public one."""
    classic_for = _classic_for(ladder)
    if isinstance(techniques, str):
        techniques = [techniques]
    request = ladder == "modern", None if techniques is None else list(techniques)
    batch = as_single(puzzle, find.__name__, rules)
    job = batch.job(timeout=timeout)

    def found_in(chunk: Chunk) -> tuple[Rules, list[Told]]:
        if classic_for:
            require_classic(chunk.rules_of(0), classic_for)
        return chunk.rules_of(0), find(job, chunk, request)

    try:
        own_rules, found = batch.call(found_in)
    except NoSolutionError as error:
        raise NoSolutionError(error.cause + _blame(puzzle)) from None
    givens = puzzle._givens if isinstance(puzzle, Puzzle) else None
    ladder = ladder or ("explainer" if own_rules.is_classic else "modern")
    return [Step._of(told, own_rules, givens or found[0][0]["grid"], ladder) for told in found]


def _blame(puzzle: object) -> str:
    """Words for a board's first wrong move, unless its puzzle was never proper."""
    if isinstance(puzzle, Board):
        with contextlib.suppress(SudokuError):
            verb, row, column, rank = puzzle._wrong_moves()[0]
            digit = puzzle.rules.digits[rank - 1]
            move = f"placing {digit} in" if verb == "place" else f"eliminating {digit} from"
            return f": the first wrong move was {move} r{row + 1}c{column + 1}"
    return ""
