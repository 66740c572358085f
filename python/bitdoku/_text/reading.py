"""`Reading`: what the caller asked for, and the judgements that depend on it."""

import copy
import math
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _exchange, _native
from .._chunk import Chunk
from .._errors import InvalidPuzzleError, SudokuError, warn_caller
from .._rules import Rules, as_rules, brief
from .._unread import Unread
from .cells import FITS, or_size
from .found import Damage, Entry

CountSolutions: TypeAlias = Callable[[NDArray[np.uint8]], NDArray[Any]]
"""Counts the solutions of each of (n, cells) givens. It may stop at two."""

NAME_THE_COLUMN = "say which to read with column= (--column on the command line)"

_PASSED_OVER = "an unfinished grid was passed over"


class Reading:
    """One pass over one text.

    Args:
        rules: Those of a puzzle that states none.
        candidates: Whether they are wanted, or None to take each puzzle as it is written.
        keeps_rules: Whether a puzzle may have rules of its own.
        ignores_unread: Whether what was read is the whole puzzle, whatever stands beside it.
            Naming a column says so too.
        is_trial: Whether this only asks if the text fits a size, and so must stay silent.
    """

    def __init__(
        self,
        rules: Rules,
        count_solutions: CountSolutions,
        column: str | int | None = None,
        *,
        candidates: bool | None = None,
        keeps_rules: bool = False,
        ignores_unread: bool = False,
        is_trial: bool = False,
    ) -> None:
        self.rules = rules
        self.size = rules.size
        self.box_width = (rules.box or as_rules(self.size).box or (1, self.size))[1]
        self.column = column
        self.candidates = candidates
        self.ignores_unread = ignores_unread or column is not None
        self._count_solutions = count_solutions
        self._keeps_rules = keeps_rules
        self._is_trial = is_trial
        self._has_advised = False
        self._warnings: set[str] = set()

    def of_part(self, column: str | int | None) -> "Reading":
        """The same reading, for a part of the file: a sheet, a column or a field."""
        part = copy.copy(self)
        part.column = column
        return part

    def with_unread(
        self, entry: Entry, parts: Iterable[str], solution: bytes | None = None
    ) -> Entry:
        """`entry` with further parts that were not understood, unless the caller ignores such."""
        before = entry.unread or Unread(())
        parts = () if self.ignores_unread else tuple(dict.fromkeys([*before.parts, *parts]))
        return entry._replace(unread=Unread(parts, solution or before.solution)) if parts else entry

    def is_legal(self, cells: bytes) -> bool:
        """Whether no givens clash. Rows or columns that were wrongly chosen nearly always do."""
        return len(cells) != self.size**2 or not _native.conflicts(self._chunk(cells)).any()

    def is_proper(self, cells: bytes) -> bool:
        """Whether there is just one solution. Rows of two grids almost never have that."""
        if self._is_trial:
            return True
        return self.is_legal(cells) and self._count_solutions(self._chunk(cells).givens)[0] == 1

    def _chunk(self, cells: bytes) -> Chunk:
        values = np.frombuffer(cells, np.uint8)
        if len(cells) == self.size**2:
            return Chunk(self.rules, values[None])
        return Chunk.of_candidates(self.rules, values != 0)

    def variant(self, value: object, line: int) -> Entry | None:
        """The puzzle in a link or an f-puzzles object, if `value` is one."""
        if not isinstance(value, str | dict) or not _exchange.recognizes(value):
            return None
        if self._is_trial:
            raise Damage("it states its own size")
        try:
            rules, givens, unread = _exchange.decode(value)
        except SudokuError as error:
            raise Damage(error.cause) from None
        entry = self._admit(Entry(givens, rules, line))
        return self.with_unread(entry, *unread) if unread else entry

    def jigsaw(self, entry: Entry, labels: str | bytes) -> Entry:
        """A puzzle under the map of regions that stands beside it."""
        rules = Rules(self.size, *self.rules.constraints, regions=list(labels))
        return self._admit(entry._replace(rules=rules))

    def _admit(self, entry: Entry) -> Entry:
        """Refuse the rules that a puzzle states, if they would be lost or are not the caller's."""
        size = entry.rules.size
        if entry.rules == self.rules or (self._keeps_rules and self.rules.is_classic):
            return entry
        if self._keeps_rules:
            raise Damage(f"rules={brief(self.rules)} contradicts the puzzle's {brief(entry.rules)}")
        if entry.rules == as_rules(size) and size != self.size:
            raise Damage(f"the puzzle is {size}x{size}: pass rules={size}, or use load")
        raise Damage("the puzzle has constraints or regions, which an array cannot hold: use load")

    def heed(self, name: str, value: object) -> None:
        """Never drop a record's field in silence if it may state a rule."""
        if not names_a_rule(name) or not value or type(value) in (int, float):
            return
        if isinstance(value, str) and re.fullmatch(_NO_RULE, value):
            return
        if _is_prose(value) or re.fullmatch(_PROSE_NAME, name) or self.column is not None:
            self.warn(f"{name!r} may state a rule", "it was not read")
        else:
            raise Damage(
                f"{name!r} states a rule that would be lost: load reads rules as f-puzzles JSON; "
                f"for the grid alone, {NAME_THE_COLUMN}"
            )

    def heed_link(self, name: str, value: object, puzzle: object) -> None:
        """The same for a link beside a plain grid, since it may be that puzzle with its rules."""
        if self.column is None and _exchange.recognizes(value) and not _exchange.recognizes(puzzle):
            self.warn(f"{name!r} may state a rule", f"it was not read; {NAME_THE_COLUMN}")

    @property
    def has_passed_over(self) -> bool:
        return _PASSED_OVER in self._warnings

    def pass_over(self, where: str) -> None:
        self.warn(_PASSED_OVER, f"it is {where}; {NAME_THE_COLUMN}")

    def warn(self, what: str, detail: str) -> None:
        """Warn once of each kind of thing."""
        if what not in self._warnings and not self._is_trial:
            self._warnings.add(what)
            warn_caller(f"{what}: {detail}")

    def advise(
        self, cause: str, attempt: Callable[["Reading"], Iterable[object]], most_cells: int = 625
    ) -> str:
        """Add to a cause that the input fits another size, if it does. Size is never guessed."""
        if self._is_trial or self._has_advised or "rules=" in (bare := cause.partition(FITS)[0]):
            return cause
        self._has_advised = True
        for size in range(min(math.isqrt(most_cells), len(_native.SYMBOLS)), 3, -1):
            trial = Reading(as_rules(size), self._count_solutions, self.column, is_trial=True)
            try:
                first = None if size == self.size else next(iter(attempt(trial)), None)
            except InvalidPuzzleError:
                continue
            if first is not None and not isinstance(first, Damage):
                return or_size(bare, size)
        return cause


_PROSE_NAME = r"(?i)rule(s|set)?|variants?"
_RULE_NAME = (
    rf"{_PROSE_NAME}|(killer[ _]?)?cages?([ _]?(sums|map|ids))?|constraints?|jigsaw"
    r"|regions?([ _]?map)?"
    r"|thermo(meter)?s?|arrows?|kropki|dots|sandwich(es)?|renbans?|whispers|diagonals?"
    r"|anti[ _]?(knight|king)|non[ _]?consecutive|inequalities"
)
_WORD = r"(?!.*(.)\1\1)\D{2,80}"
"""A row of a map has runs of one letter."""
_NO_RULE = r"(?i)classic|standard|normal|none|null|false|no|\d{1,6}|\[\]"


@lru_cache(256)
def names_a_rule(name: str) -> bool:
    return re.fullmatch(_RULE_NAME, name) is not None


def _is_prose(value: object) -> bool:
    """Whether a value is only words, such as `["Europe", "Asia"]`, and neither cells nor a map."""
    if isinstance(value, list):
        is_word = re.compile(_WORD).fullmatch
        return all(isinstance(w, str) and is_word(w) and not names_a_rule(w) for w in value)
    return isinstance(value, str) and not re.search(r"\d\D+\d.*\d|(?i:^true$)", value)
