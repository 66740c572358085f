"""Ratings, hints and explanations."""

from collections.abc import Iterable
from typing import Any, Literal, overload

from . import _native
from ._board import Board
from ._grid import Grid
from ._kinds import Puzzle, as_batch, as_single
from ._steps import Explanation, Step


@overload
def rate(
    puzzles: str | Grid | Board,
    *,
    errors: Literal["raise", "nan"] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> float: ...
@overload
def rate(
    puzzles: object,
    *,
    errors: Literal["raise", "nan"] = ...,
    threads: int | None = ...,
    timeout: float | None = ...,
    progress: bool = ...,
) -> Any: ...
def rate(
    puzzles: object,
    *,
    errors: Literal["raise", "nan"] = "raise",
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Rate each puzzle on Sudoku Explainer's scale: a float, or a float64 array for a batch.

    The rating is that of the hardest step in `explain`: 1.0 to 1.5 for hidden singles alone, from
    6.5 for chains, and about 11.9 for the hardest puzzles known. A full grid rates 0.0.

    A puzzle must have exactly one solution. With `errors="nan"`, one that is malformed or has
    none or several gets NaN instead of raising a `SudokuError`.

    `threads`, `timeout` and `progress` are as for `solve`.
    """
    if errors not in ("raise", "nan"):
        raise ValueError(f"errors must be 'raise' or 'nan', not {errors!r}")
    batch = as_batch(puzzles, classic_for="rate")
    with batch.job(threads, timeout, progress) as job:
        return batch.map_facts(lambda chunk: _native.rate(job, chunk, errors == "nan"))


def hint(puzzle: object, *, techniques: str | Iterable[str] | None = None) -> Step | None:
    """Return the easiest next `Step`, or None if the grid is full or `techniques` find nothing.

    On a `Board`, the hint starts from its candidates, and the board is left as it is.
    `techniques` limits the search to one name or several, such as `["naked_pair", "x_wing"]`;
    an unknown name raises a `ValueError` that lists them all.

    The puzzle must have exactly one solution: a board with a wrong move raises `NoSolutionError`.
    """
    if isinstance(techniques, str):
        techniques = [techniques]
    names = None if techniques is None else list(techniques)
    batch = as_single(puzzle, "hint", classic=True)
    state = batch.call(lambda chunk: _native.hint(batch.job(), chunk, names))
    return None if state is None else Step._of(state, _givens(puzzle) or state["grid"])


def explain(puzzle: object, *, timeout: float | None = None) -> Explanation:
    """Solve a puzzle by logic alone, and return the steps as an `Explanation`.

    The puzzle must have exactly one solution. A `Board` is explained from where it stands.
    `timeout` is the number of seconds until `TimeoutError`.
    """
    batch = as_single(puzzle, "explain", classic=True)
    job = batch.job(timeout=timeout)
    states = batch.call(lambda chunk: _native.explain(job, chunk))
    return Explanation(Step._of(state, _givens(puzzle) or states[0]["grid"]) for state in states)


def _givens(puzzle: object) -> bytes | None:
    return puzzle._givens if isinstance(puzzle, Puzzle) else None
