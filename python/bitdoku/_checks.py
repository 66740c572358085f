"""Judging grids by the rules alone: for scoring a model's output, and for encoding its input."""

from functools import partial
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._chunk import Chunk
from ._grid import Grid
from ._kinds import Batch, Pairs, as_answers, as_batch, plain_classic, read_answers, shaped
from ._kinds.answers import breaks_own_rules
from ._rules import RulesLike, as_rules


@overload
def check(answers: str | Grid, puzzles: object = ..., *, rules: RulesLike = ...) -> bool: ...
@overload
def check(answers: object, puzzles: object = ..., *, rules: RulesLike = ...) -> Any: ...
def check(answers: object, puzzles: object = None, *, rules: RulesLike = None) -> Any:
    """Say whether each answer is complete and legal: a bool, or a bool array for a batch.

    A wrong, unfinished or malformed answer is False, never an exception. A string must be just
    a grid: `score` finds the grid in free text.

    Args:
        answers: Grids of any kind. A one-hot bool array (..., size, size, size) will do.
        puzzles: If given, each answer must also keep its puzzle's givens or candidates, and
            follow its rules as well as any of its own. Answers broadcast against puzzles as in
            NumPy.
        rules: As for `solve`.

    Raises:
        InvalidPuzzleError: One of `puzzles` is malformed, the shapes do not match, or the
            answers are one-hot but not bool.
    """
    if (answer := plain_classic(answers, rules)) and (
        (puzzle := plain_classic(puzzles, rules)) or puzzles is None
    ):
        return bool(_native.check(answer, puzzle)[0])
    if puzzles is None:
        return _check_alone(as_answers(answers, as_rules(rules), states_rules=rules is not None))
    pairs = Pairs(answers, as_batch(puzzles, rules))
    verdicts = np.empty(pairs.count, bool)

    def judge(span: slice, part: Batch, chunk: Chunk) -> None:
        found = read_answers(part, chunk)
        verdicts[span] = _native.check(found, chunk) & ~breaks_own_rules(part, found, chunk)

    pairs.each(judge)
    return shaped(verdicts, pairs.shape)


def _check_alone(answers: Batch) -> Any:
    verdicts = np.empty(answers.count, bool)
    for start, stop in answers.spans():
        part = answers.of(answers.container.take(start, stop))
        verdicts[start:stop] = _native.check(read_answers(part, None), None)
    return shaped(verdicts, answers.shape)


def conflicts(grids: object, *, rules: RulesLike = None) -> NDArray[np.bool_]:
    """Flag each cell whose digit breaks a rule: bool (..., size, size)."""
    return as_batch(grids, rules).map_cells(_native.conflicts)


def candidates(
    puzzles: object,
    *,
    exact: bool = False,
    rules: RulesLike = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> NDArray[np.bool_]:
    """Flag the digits that each cell may hold: bool (..., size, size, size), by digit - 1 last.

    A filled cell has just its digit. A blank has those that would clash with no filled cell, and
    that its own pencil marks allow, if it has any. Nothing further is deduced.

    With `exact`, each cell has the digits that it holds in some solution. That takes a search, for
    which `threads`, `timeout` and `progress` are as for `solve`.
    """
    batch = as_batch(puzzles, rules)
    with batch.job(threads, timeout, progress and exact) as job:
        return batch.map_cells(
            partial(_native.exact_candidates, job) if exact else _native.candidates
        )
