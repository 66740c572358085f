"""Judging grids by the rules alone: for scoring a model's output, and for encoding its input."""

from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InvalidPuzzleError
from ._grid import Grid
from ._kinds import as_batch
from ._rules import RulesLike


@overload
def check(answers: str | Grid, puzzles: object = ..., *, rules: RulesLike = ...) -> bool: ...
@overload
def check(answers: object, puzzles: object = ..., *, rules: RulesLike = ...) -> Any: ...
def check(answers: object, puzzles: object = None, *, rules: RulesLike = None) -> Any:
    """Say whether each answer is complete and legal: a bool, or a bool array for a batch.

    A wrong, unfinished or malformed answer is False, never an exception.

    Args:
        answers: Grids of any kind. A one-hot bool array (..., 9, 9, 9) will do.
        puzzles: If given, each answer must also keep its puzzle's givens or candidates. Answers
            may have more leading axes than puzzles, for several tries at each.

    Raises:
        InvalidPuzzleError: One of `puzzles` is malformed, or the shapes do not match.
    """
    tries = as_batch(answers, rules)
    if puzzles is None:
        return tries.map_facts(lambda chunk: _native.check(chunk, None))

    batch = as_batch(puzzles, rules)
    if tries.shape[len(tries.shape) - len(batch.shape) :] != batch.shape:
        raise InvalidPuzzleError(
            f"a batch of answers of shape {tries.shape} does not match puzzles of {batch.shape}"
        )
    whole = None if tries.count == batch.count else batch.checked(0, batch.count)
    verdicts = np.empty(tries.count, bool)
    for start, stop in tries.spans(batch):
        if whole is None:
            chunk = batch.checked(start, stop)
        else:
            chunk = whole.take(np.arange(start, stop) % batch.count)
        verdicts[start:stop] = _native.check(tries.chunk(start, stop), chunk)
    return tries.facts(verdicts)


def conflicts(grids: object, *, rules: RulesLike = None) -> NDArray[np.bool_]:
    """Flag each cell whose digit breaks a rule: bool (..., size, size)."""
    return as_batch(grids, rules).map_cells(_native.conflicts)


def candidates(puzzles: object, *, rules: RulesLike = None) -> NDArray[np.bool_]:
    """Flag the digits that each cell may hold: bool (..., size, size, size), by digit - 1 last.

    A filled cell has just its digit. A blank has those that no filled cell of its row, column or
    box holds, and that its own pencil marks allow, if it has any. Nothing further is deduced.
    """
    return as_batch(puzzles, rules).map_cells(_native.candidates)
