"""`Reading`: what the caller asked for, and the judgements that depend on it."""

import copy
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import numpy as np

from .. import _exchange, _native
from .._arrangements import Row, read_rows, read_value, rows_in
from .._chunk import Chunk, is_plain
from .._errors import SudokuError
from .._layouts import LAYOUTS
from .._rules import CLASSIC, Rules, as_rules, brief
from .._shape import SIZES
from .._unread import Unread
from .found import Damage, Entry, Patience

_HEIGHTS = {corners[-1][0] + 9 for corners in LAYOUTS.values()}

MOST_GRIDS = max(map(len, LAYOUTS.values()))
"""Of a usual layout. So many grids of a text may prove to be one puzzle."""

NAME_THE_COLUMN = "say which to read with column= (--column on the command line)"


def name_the_rules(rules: Rules) -> str:
    if name := rules._layout_name:
        return f'pass rules="{name}" (--rules {name} on the command line)'
    return f"pass rules={brief(rules._with([]))}"


@cache
def usual_layouts() -> list[Rules]:
    mirrored = ("twodoku", 6), ("windmill", 12)
    others = (Rules(grids=[(r, last - c) for r, c in LAYOUTS[name]]) for name, last in mirrored)
    return [*map(as_rules, LAYOUTS), *others]


class Reading:
    """One pass over one text.

    Args:
        rules: Those of a puzzle that states none.
        candidates: Whether they are wanted, or None to take each puzzle as it is written.
        keeps_rules: Whether a puzzle may have rules of its own.
        ignores_unread: Whether what was read is the whole puzzle, whatever stands beside it.
            Naming a column says so too.
        is_live: Whether someone may be waiting for each answer before writing the next puzzle.

    Attributes:
        stated: The rules that were given.
        rules: Those of a square grid in the text. They are the stated ones, unless `has_shape`.
        has_shape: Whether the stated rules are for something else than one such square.
        is_amid_grid: Whether a live text has stopped within a grid, so that more must follow.
    """

    def __init__(
        self,
        rules: Rules,
        column: str | int | None = None,
        *,
        candidates: bool | None = None,
        keeps_rules: bool = False,
        ignores_unread: bool = False,
        is_live: bool = False,
    ) -> None:
        self.stated, self.has_shape, self.is_live = rules, not rules._shape.is_square, is_live
        if self.has_shape:
            rules = as_rules(rules.size) if rules.grids[1:] and rules.size in SIZES else CLASSIC
        self.rules = rules
        self.size = rules.size
        self.box_width = (rules.box or as_rules(self.size).box or (1, self.size))[1]
        self.column = column
        self.candidates = candidates
        self.ignores_unread = ignores_unread or column is not None
        self.keeps_rules = keeps_rules
        self.is_amid_grid = False
        self.patience = Patience()

    def of_part(self, column: str | int | None) -> "Reading":
        """The same reading, for a part of the file: a sheet, a column or a field."""
        part = copy.copy(self)
        part.column, part.patience = column, Patience()
        return part

    def with_unread(
        self, entry: Entry, parts: Iterable[str], solution: bytes | None = None
    ) -> Entry:
        """`entry` with further parts that were not understood, unless the caller ignores such."""
        before = entry.unread or Unread(())
        parts = () if self.ignores_unread else tuple(dict.fromkeys([*before.parts, *parts]))
        return entry._replace(unread=Unread(parts, solution or before.solution)) if parts else entry

    def is_legal(self, cells: bytes, rules: Rules | None = None) -> bool:
        """Whether no givens clash. Rows or columns that were wrongly chosen nearly always do."""
        rules = rules or self.rules
        if len(cells) != rules._shape.cell_count:
            return True
        return not _native.conflicts(_chunk(cells, rules)).any()

    def is_noise(self, entry: Entry) -> bool:
        """Whether most cells clash, as those of random digits do, and no puzzle's or answer's."""
        cells, size = entry.cells, self.size
        if entry.has_marks or max(map(cells.count, range(1, size + 1))) <= size:
            return False
        clashes = _native.conflicts(_chunk(cells, entry.rules))
        return 2 * int(np.count_nonzero(clashes)) > len(cells)

    def is_proper(self, cells: bytes, rules: Rules | None = None) -> bool:
        """Whether there is just one solution. Rows of two grids almost never have that."""
        chunk = _chunk(cells, rules or self.rules)._replace(marks=None)
        return (
            self.is_legal(cells, rules) and _native.count_solutions(_native.Job(), chunk, 2)[0] == 1
        )

    def variant(self, value: object, line: int) -> Entry | None:
        """The puzzle in a link, an f-puzzles object or the stated shape, if `value` is one."""
        if not isinstance(value, str | dict) or not _exchange.recognizes(value):
            return self._shaped(value, line) if self.has_shape else self._shown(value, line)
        try:
            rules, givens, unread, heading = _exchange.decode(value)
        except SudokuError as error:
            raise Damage(error.cause) from None
        entry = self.admit(Entry(givens, rules, line, None, heading))
        return self.with_unread(entry, *unread) if unread else entry

    def overlapping(self, rows: list[Row], lines: list[str]) -> Entry | None:
        """The puzzle of a usual layout that some rows are, if they are one.

        It raises unless they show the layout, by leaving out its holes.
        """
        found = []
        for rules in usual_layouts():
            with suppress(SudokuError):
                if len(rows) == rules.shape[0] or [*map(len, rows)] == [rules._shape.cell_count]:
                    found.append(Entry(read_rows(rows, rules._shape, lines), rules))
        found = [it for it in found if any(it.cells) and self.is_legal(it.cells, it.rules)]
        if len(found) > 1:
            found = [it for it in found if self.is_proper(it.cells, it.rules)] or found
        if len(found) > 1 or (found and min(map(len, rows)) >= found[0].rules.shape[1]):
            raise Damage(f"this looks like overlapping grids: {name_the_rules(found[0].rules)}")
        return found[0] if found else None

    def _shown(self, value: object, line: int) -> Entry | None:
        if not (isinstance(value, list) and len(value) in _HEIGHTS and self.stated.is_classic):
            return None
        if not (isinstance(value[0], list | str) and 9 <= len(value[0]) < 81):
            return None
        shape = next(it._shape for it in usual_layouts() if it.shape[0] == len(value))
        lines = value if all(isinstance(row, str) for row in value) else []
        entry = self.overlapping(rows_in(value, shape), lines)
        return entry and self.admit(entry._replace(line=line))

    def _shaped(self, value: object, line: int) -> Entry | None:
        shape = self.stated._shape
        rows, cells = rows_in(value, shape), shape.cell_count
        if (count := sum(map(len, rows))) < 0.9 * (cells - len(shape.holes)):
            return None  # A label, or one of the grids.
        try:
            return Entry(read_value(value, shape), self.stated, line)
        except SudokuError as error:
            are_grids = len(rows) == len(shape.grids) * shape.size[0] > shape.height
            # It may be grids in another order, several puzzles, or so short as to be words.
            if are_grids or count > 1.1 * cells or cells < 70:
                return None
            raise Damage(error.cause) from None

    def jigsaw(self, entry: Entry, labels: str | bytes) -> Entry:
        """A puzzle under the map of regions that stands beside it."""
        rules = Rules(self.size, *self.rules.constraints, regions=list(labels))
        return self.admit(entry._replace(rules=rules))

    def admit(self, entry: Entry) -> Entry:
        """Refuse the rules that a puzzle states, if they would be lost or are not the caller's."""
        ours, theirs = self.stated, entry.rules
        states_none = ours.is_classic or (is_plain(ours) and ours.shape == theirs.shape)
        if theirs == ours or (self.keeps_rules and states_none):
            return entry
        if self.keeps_rules:
            raise Damage(f"rules={brief(ours)} contradicts the puzzle's {brief(theirs)}")
        if is_plain(theirs) and theirs.shape != ours.shape:
            raise Damage(f"the puzzle is {theirs._shape}: pass rules={theirs.size}, or use load")
        if not (theirs.constraints or theirs._shape.is_square):
            raise Damage(
                f"an array cannot say what shape it has: {name_the_rules(theirs)}, or use load"
            )
        raise Damage("the puzzle has constraints or regions, which an array cannot hold: use load")


def _chunk(cells: bytes, rules: Rules) -> Chunk:
    values = np.frombuffer(cells, np.uint8)
    if len(cells) == rules._shape.cell_count:
        return Chunk(rules, values[None])
    return Chunk.of_candidates(rules, values != 0)
