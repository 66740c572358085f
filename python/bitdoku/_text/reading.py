"""`Reading`: what the caller asked for, and the judgements that depend on it."""

import copy
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _exchange, _native
from .._chunk import Chunk
from .._errors import SudokuError
from .._rules import Rules, as_rules, brief
from .._unread import Unread
from .found import Damage, Entry

CountSolutions: TypeAlias = Callable[[NDArray[np.uint8]], NDArray[Any]]
"""Counts the solutions of each of (n, cells) givens. It may stop at two."""

NAME_THE_COLUMN = "say which to read with column= (--column on the command line)"


class Reading:
    """One pass over one text.

    Args:
        rules: Those of a puzzle that states none.
        candidates: Whether they are wanted, or None to take each puzzle as it is written.
        keeps_rules: Whether a puzzle may have rules of its own.
        ignores_unread: Whether what was read is the whole puzzle, whatever stands beside it.
            Naming a column says so too.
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
    ) -> None:
        self.rules = rules
        self.size = rules.size
        self.box_width = (rules.box or as_rules(self.size).box or (1, self.size))[1]
        self.column = column
        self.candidates = candidates
        self.ignores_unread = ignores_unread or column is not None
        self._count_solutions = count_solutions
        self._keeps_rules = keeps_rules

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
        states_none = self.rules.is_classic or self.rules == as_rules(size)
        if entry.rules == self.rules or (self._keeps_rules and states_none):
            return entry
        if self._keeps_rules:
            raise Damage(f"rules={brief(self.rules)} contradicts the puzzle's {brief(entry.rules)}")
        if entry.rules == as_rules(size) and size != self.size:
            raise Damage(f"the puzzle is {size}x{size}: pass rules={size}, or use load")
        raise Damage("the puzzle has constraints or regions, which an array cannot hold: use load")
