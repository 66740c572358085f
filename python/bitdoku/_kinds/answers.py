"""Answers beside their puzzles. Unlike a puzzle, an answer may be anything at all."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._chunk import MALFORMED, Chunk, is_plain
from .._errors import InvalidPuzzleError
from .._lines import parse_lines
from .._native import Job
from .._rules import Rules
from .batch import Batch
from .cells import Cells
from .containers import Block, Container, Shape, as_list
from .objects import Objects
from .recognize import Kind, is_missing, recognize
from .strings import Parts, Rows, Strings


class Pairs:
    """Answers and puzzles, broadcast against each other. The rules are those of the puzzles.

    Attributes:
        shape: The shape that both broadcast to.
        count: How many pairs there are.
    """

    def __init__(self, answers: object, puzzles: Batch, *, any_array: bool = False) -> None:
        """With `any_array`, even an array of the wrong shape is an answer."""
        rules = puzzles.checked().rules_of(0) if puzzles.count else puzzles.rules
        self.puzzles = puzzles
        self.answers = as_answers(answers, rules, puzzles.shape, any_array=any_array)
        shape = _broadcast(self.answers.shape, puzzles.shape)
        if shape is None:
            raise InvalidPuzzleError(
                f"a batch of answers of shape {self.answers.shape} does not match puzzles of "
                f"{puzzles.shape}"
            )
        self.shape = shape
        self.count = math.prod(shape)

    def each(self, visit: Callable[[slice, Batch, Chunk], None], *, copies: bool = False) -> None:
        """Call `visit(span, answers, puzzles)` for each span of pairs, and place its error.

        With `copies`, spans are short even if the input can be read in place.
        """
        answers, puzzles = self.answers, self.puzzles
        # A side that repeats has at most half as many items, so it is read whole.
        block = None if answers.count == self.count else answers.container.take(0, answers.count)
        whole = None if puzzles.count == self.count else puzzles.checked(0, puzzles.count)
        copies = copies or block is not None or whole is not None
        for start, stop in answers.spans(puzzles, count=self.count if copies else None):
            span = slice(start, stop)
            if block is None:
                part = answers.of(answers.container.take(start, stop))
            else:
                part = answers.of(_pick(block, self.indices(answers, span)))
            if whole is None:
                puzzles.call(partial(visit, span, part), start, stop)
            else:
                visit(span, part, whole.take(self.indices(puzzles, span)))

    def indices(self, side: Batch, span: slice) -> NDArray[np.intp]:
        """Which item of one side each pair of a span has."""
        flat = np.arange(span.start, span.stop)
        if side.count in (1, self.count) or not self.count:
            return flat % max(side.count, 1)
        position = np.unravel_index(flat, self.shape)[-len(side.shape) :]
        return np.asarray(np.ravel_multi_index(position, side.shape, mode="clip"))


def as_answers(
    answers: object,
    rules: Rules,
    expected: Shape = (),
    *,
    states_rules: bool = False,
    any_array: bool = False,
) -> Batch:
    """See anything as a batch. Texts that could be one grid's rows go by the `expected` shape."""
    kind: Kind | None = None
    try:
        kind = container, items = recognize(answers, rules)
    except (InvalidPuzzleError, TypeError):
        if _is_numeric(answers) and not any_array:
            raise
    else:
        if isinstance(items, Cells) and items.layout == (len(rules.digits),) * 2:
            _refuse_one_hot(container, len(rules.digits))
        if isinstance(items, Rows) and (
            prose := _as_prose(answers, container, rules.size, expected)
        ):
            return Batch(prose, Strings(rules), states_rules)
        fits = len(container.shape) >= len(expected) and _broadcast(container.shape, expected)
        if fits or not expected or not isinstance(items, Cells | Rows | Parts):
            return Batch(container, items, states_rules)

    texts = _as_texts(answers)
    if texts is not None and (kind is None or texts.shape[-len(expected) :] == expected):
        kind = Container(texts, texts.shape), Strings(rules)
    elif kind is None and isinstance(answers, list | tuple) and expected[-1:] == (len(answers),):
        kind = Container(list(answers), expected[-1:]), Strings(rules)
    return Batch(*(kind or (Container([None], ()), Strings(rules))), states_rules)


def read_answers(answers: Batch, puzzles: Chunk | None, job: Job | None = None) -> Chunk:
    """A part's answers as a chunk. With a job, a string is free text, and else it is one grid."""
    items, count = answers.items, answers.count
    puzzles = puzzles or Chunk(items.rules, np.empty((0, 0), np.uint8))
    is_one_size = puzzles.rules is items.rules or all(
        rules._shape[:3] == items.rules._shape[:3] for rules in puzzles.distinct_rules()
    )
    if is_one_size and type(items) is not Strings and not isinstance(items, Objects):
        return answers.chunk(0, count)
    entries = as_list(answers.container.take(0, count))
    if isinstance(items, Objects) and items.holds_only_objects(entries):
        return answers.chunk(0, count)

    if job:
        givens, unread = _native.find_answers(job, entries, puzzles)
    elif is_one_size:
        givens, unread = parse_lines(entries, 0, count, items.rules._shape)
    else:
        givens, unread = np.full_like(puzzles.givens, MALFORMED), list(range(count))
    rows = {row: _one_grid(entries[row], puzzles.rules_of(row)) for row in unread}
    return Chunk(puzzles.rules, givens).patched({row: it for row, it in rows.items() if it})


def breaks_own_rules(answers: Batch, found: Chunk, puzzles: Chunk) -> NDArray[np.bool_]:
    """Flag the answers that fail rules which they bring themselves, as strings and objects can."""
    if type(answers.items) not in (Strings, Objects) or found.rules == puzzles.rules:
        return np.zeros(answers.count, bool)
    owns = np.array([not is_plain(rules) for rules in found.each_rules()], bool)
    return np.asarray(owns & ~_native.check(found, None), bool)


def _one_grid(answer: object, rules: Rules) -> Chunk | None:
    with suppress(InvalidPuzzleError, TypeError):
        container, items = recognize(answer, rules)
        if not container.shape:
            chunk = items.read(container, 0, 1, None)
            if chunk.marks is not None or not _native.has_rival_grids(answer, rules):
                return chunk
    return None


def _broadcast(first: Shape, second: Shape) -> Shape | None:
    with suppress(ValueError):
        return first if first == second else np.broadcast_shapes(first, second)
    return None


def _pick(block: Block, indices: NDArray[np.intp]) -> Block:
    return [block[i] for i in indices.tolist()] if isinstance(block, list) else block[indices]


def _is_numeric(answers: object) -> bool:
    return getattr(getattr(answers, "dtype", None), "kind", "O") in "buif"


def _as_texts(answers: object) -> NDArray[Any] | None:
    """The answers as an array, if each is a string or missing."""
    with suppress(ValueError, TypeError):
        if not _is_numeric(answers):
            texts = np.array(answers, object)
            if all(isinstance(text, str | bytes) or is_missing(text) for text in texts.ravel()):
                return texts
    return None


def _as_prose(answers: object, rows: Container, size: int, expected: Shape) -> Container | None:
    """Texts that have only the length of rows. As for puzzles, most of the first ones decide."""
    last = chr(ord("A") + size - 1)
    letters = f"A-{last}a-{last.lower()}" if size > 9 else ""
    other = re.compile(rf"[^\d ?{re.escape(_native.BLANKS)}{letters}]")
    head = np.ravel(rows.take(0, min(math.prod(rows.shape), size))).tolist()
    head = [text.decode(errors="replace") if isinstance(text, bytes) else text for text in head]
    if 2 * sum(isinstance(text, str) and bool(other.search(text)) for text in head) > len(head):
        texts = _as_texts(answers)
        if texts is not None and _broadcast(texts.shape, expected):
            return Container(texts, texts.shape)
    return None


def _refuse_one_hot(grids: Container, size: int) -> None:
    """Numbers that share out a whole among each cell's digits would pass for stacks of grids."""
    if grids.shape[-1:] != (size,) or not math.prod(grids.shape):
        return
    try:
        first = np.asarray(grids.take(0, size), float).reshape(size, size, size)
    except (ValueError, TypeError, OverflowError):
        return
    is_shared = any((first.sum(axis) < 1.05).all() for axis in (0, 2))
    if is_shared and first.min() >= 0 and first.max() > 0:
        raise InvalidPuzzleError(
            "these answers look one-hot, but only bool means that: "
            "pass answers.astype(bool), or answers.argmax(-1) + 1"
        )
