"""Grading a model's answers."""

import enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._chunk import Chunk, Grids
from ._kinds import Batch, Pairs, as_batch, read_answers, well_formed
from ._kinds.answers import breaks_own_rules
from ._kinds.chats import without_chats
from ._kinds.containers import nest
from ._native import Job
from ._rules import RulesLike


class Verdict(enum.IntEnum):
    """What `score` made of an answer. The first that applies counts."""

    __module__ = "bitdoku"

    NO_ANSWER = 0
    CHANGED_GIVENS = 1
    INCOMPLETE = 2
    WRONG = 3
    CORRECT = 4


# NumPy compares with a plain number far sooner than with a member of an enum.
_INCOMPLETE, _WRONG, _CORRECT = map(int, (Verdict.INCOMPLETE, Verdict.WRONG, Verdict.CORRECT))


class Score(NamedTuple):
    """The result of `score`: scalars for one answer, and arrays for many.

    Attributes:
        correct: Whether the answer is a valid completion of its puzzle.
        credit: 1 if it is, and otherwise the share of the blanks that match the solution.
            An answer that changes a given has none.
        verdict: A `Verdict`, or a uint8 array of their values.
        grid: What was read, as uint8 (..., size, size), with 0 where there is no digit. If the
            puzzles differ in size, lists of such arrays.
    """

    correct: Any
    credit: Any
    verdict: Any
    grid: Any


Score.__module__ = "bitdoku"


def score(
    answers: object,
    puzzles: object,
    *,
    rules: RulesLike = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Score:
    """Find each answer's grid, judge it against its puzzle, and give partial credit.

    Args:
        answers: Grids of any kind, free text, or lists of chat messages. Only the final answer
            counts: the last grid of the last assistant turn, in its last `<answer>` element if it
            has one. Thinking, a restated puzzle and a check of rows, columns or boxes are passed
            over. No text raises.
        puzzles: Puzzles of any kind, which broadcast against the answers as in NumPy.
        rules, threads, timeout, progress: As for `solve`.

    Raises:
        InvalidPuzzleError: One of `puzzles` is malformed, the shapes do not match, or the
            answers are one-hot but not bool.
    """
    pairs = Pairs(without_chats(answers), as_batch(puzzles, rules), any_array=True)
    verdicts, credits = np.empty(pairs.count, np.uint8), np.empty(pairs.count)
    grids = _Grids(pairs.count)
    # The bar counts each pair once, though several steps work on it.
    job = pairs.puzzles.job(threads, timeout)
    counted = Job(pairs.count, threads, timeout, progress)

    def judge(span: slice, part: Batch, chunk: Chunk) -> None:
        found = read_answers(part, well_formed(chunk), job)
        verdicts[span], digits = _native.grade(counted, found, chunk)
        if found.rules is not chunk.rules:
            is_broken = breaks_own_rules(part, found, chunk)
            verdicts[span][is_broken & (verdicts[span] == _CORRECT)] = _WRONG
        indices = pairs.indices(pairs.puzzles, span)
        credits[span] = _credit(job, digits, verdicts[span], chunk, indices)
        grids.put(span, digits, chunk)

    with counted:
        pairs.each(judge, copies=True)
    if not pairs.shape:
        verdict = Verdict(verdicts[0])
        return Score(verdict is Verdict.CORRECT, float(credits[0]), verdict, grids.result(()))
    verdicts, credits = verdicts.reshape(pairs.shape), credits.reshape(pairs.shape)
    return Score(verdicts == _CORRECT, credits, verdicts, grids.result(pairs.shape))


def _credit(
    job: Job, digits: Grids, verdicts: NDArray[np.uint8], puzzles: Chunk, indices: NDArray[np.intp]
) -> NDArray[np.float64]:
    """A puzzle is solved only if an answer to it needs that, and once for all of those."""
    credits = np.asarray(verdicts == _CORRECT, float)
    rows = np.flatnonzero((verdicts == _INCOMPLETE) | (verdicts == _WRONG))
    if len(rows):
        _, firsts, which = np.unique(indices[rows], return_index=True, return_inverse=True)
        needed = puzzles.take(rows[firsts])
        solutions = _native.analyze(job, needed)[0]
        wanted = np.where(needed.givens, 0, solutions)[which]
        matches = np.count_nonzero((digits[rows] == wanted) & (wanted != 0), axis=1)
        credits[rows] = matches / np.maximum(np.count_nonzero(wanted, axis=1), 1)
    return credits


class _Grids:
    """The grids that were read: one array, until a puzzle of another size turns up."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.grids: Any = None

    def put(self, span: slice, digits: Grids, puzzles: Chunk) -> None:
        if self.grids is None:
            self.grids = np.empty((self.count, *puzzles.rules_of(0).shape), np.uint8)
        if isinstance(self.grids, np.ndarray):
            sides = self.grids.shape[1:]
            if all(rules.shape == sides for rules in puzzles.distinct_rules()):
                self.grids[span] = digits.reshape(-1, *sides)
                return
            self.grids = list(self.grids)
        self.grids[span] = [
            row[: rules._shape.cell_count].reshape(rules.shape)
            for row, rules in zip(digits, puzzles.each_rules(), strict=True)
        ]

    def result(self, shape: tuple[int, ...]) -> Any:
        grids = self.grids
        return (
            nest(grids, shape)
            if isinstance(grids, list)
            else grids.reshape(*shape, *grids.shape[1:])
        )
