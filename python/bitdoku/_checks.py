"""Judging grids by the rules alone: for scoring a model's output, and for encoding its input."""

from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._board import Board
from ._errors import InvalidPuzzleError
from ._grid import Grid
from ._kinds import Cells, as_batch
from ._kinds.objects import Objects


@overload
def check(answers: str | Grid, puzzles: object = ...) -> bool: ...
@overload
def check(answers: object, puzzles: object = ...) -> Any: ...
def check(answers: object, puzzles: object = None) -> Any:
    """Say whether each answer is complete and legal: a bool, or a bool array for a batch.

    A wrong, unfinished or malformed answer is False, never an exception.

    Args:
        answers: Grids of any kind. A one-hot bool array (..., 9, 9, 9) will do.
        puzzles: If given, each answer must also keep its puzzle's givens or candidates. Answers
            may have more leading axes than puzzles, for several tries at each.

    Raises:
        InvalidPuzzleError: One of `puzzles` is malformed, or the shapes do not match.
    """
    tries = as_batch(answers)
    if isinstance(tries, Objects):
        tries = tries.placed()
    if puzzles is None:
        return tries.map_facts(lambda cells, _: _native.check(cells, None))

    batch = as_batch(puzzles)
    if tries.shape[len(tries.shape) - len(batch.shape) :] != batch.shape:
        raise InvalidPuzzleError(
            f"a batch of answers of shape {tries.shape} does not match puzzles of {batch.shape}"
        )
    if tries.size != batch.size:
        givens = batch.checked_cells(0, batch.size)

        def check_tries(cells: Cells, start: int) -> NDArray[np.bool_]:
            return _native.check(cells, givens[np.arange(start, start + len(cells)) % batch.size])

        return tries.map_facts(check_tries)

    verdicts = batch.map_facts(
        lambda cells, start: _native.check(tries.cells(start, start + len(cells)), cells), tries
    )
    return verdicts if tries.shape == batch.shape else np.reshape(verdicts, tries.shape)


def conflicts(grids: object) -> NDArray[np.bool_]:
    """Flag each cell whose digit appears again in its row, column or box: bool (..., 9, 9)."""
    flags: NDArray[np.bool_] = as_batch(grids).map_facts(lambda cells, _: _native.conflicts(cells))
    return flags


def candidates(puzzles: object) -> NDArray[np.bool_]:
    """Flag the digits that each cell may hold: bool (..., 9, 9, 9) by row, column and digit - 1.

    A filled cell has just its digit. A blank has those that no filled cell of its row, column or
    box holds, and that its own pencil marks allow, if it has any. Nothing further is deduced.
    """
    batch = as_batch(puzzles)
    givens = batch.placed() if isinstance(batch, Objects) else batch
    flags: NDArray[np.bool_] = givens.map_facts(lambda cells, _: _native.candidates(cells))
    if isinstance(batch, Objects):
        for cells, item in zip(flags.reshape(-1, 81, 9), batch.objects, strict=True):
            if isinstance(item, Board):
                blanks = np.asarray(item.grid).ravel() == 0
                marks = np.array(item._lists.candidates())[blanks, None]
                cells[blanks] = marks >> np.arange(9) & 1
    return flags
