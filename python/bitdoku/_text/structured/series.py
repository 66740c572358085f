"""Many values in a row, such as JSON Lines or a Parquet file's rows, as runs of puzzles."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import _native
from ..._chunk import MALFORMED
from ..._heading import Heading, heading_in
from ..._unread import Unread
from ..cells import is_region_map, plain_cells
from ..found import REGION_MAP, Damage, Entry, Run, gather, patched, refusal
from ..reading import Reading
from ..words import are_labels, names_a_rule, names_a_solution, names_work
from .json_cursor import Batch
from .records import Rank, Records, is_message, rank_of
from .values import TOO_MANY_FLAWS, Finding, Flaw

_FEWEST_ROWS = 100
_MOST_EFFORT = 30
"""For one bad item. More was spent on the sound ones that were read along with it."""


class Rows:
    """Records with the same keys, which can be read by row or by column."""

    def __init__(self, records: Any) -> None:
        self.records = records

    def record(self, row: int) -> object:
        return self.records[row]

    def column(self, key: str) -> list[Any]:
        """The values under a key, with None for a record that has other keys."""
        keys = self.records[0].keys()
        return [r[key] if type(r) is dict and r.keys() == keys else None for r in self.records]

    def grids(self, key: str, size: int) -> tuple[NDArray[np.uint8], Iterable[int]]:
        """The same as (n, cells), and the rows that are not plain grids."""
        values = self.column(key)
        if not isinstance(values[0], list):
            return _native.parse_lines(values, 0, len(values), size)
        grids = [plain_cells(value, size) for value in values]
        data = bytearray().join(grid or bytes([MALFORMED] * size**2) for grid in grids)
        unread = [row for row, grid in enumerate(grids) if not grid]
        return np.frombuffer(data, np.uint8).reshape(len(values), -1), unread


class Series:
    """Reads one document's values, a batch at a time."""

    def __init__(self, reading: Reading) -> None:
        self.records = Records(reading)
        self.unread: list[str] = []
        """What stands beside all the values, and may be a rule."""
        self._reading = reading
        self._is_first = True

    def scan(self, values: Batch, depth: int) -> Iterator[Run | Damage]:
        """Read values, which together may also be the rows of one grid."""

        def visit(row: int) -> Iterator[Run | Damage]:
            found = self.records.visit(values[row], values.lines[row], (row,), depth + 1)
            return self._gather(found, values.line_of)

        if len(values) >= _FEWEST_ROWS and (
            runs := self._in_bulk(Rows(values), values.lines, visit)
        ):
            return runs
        found = self.records.visit(values, values.lines[0] if values else 1, (), depth)
        return self._gather(found, values.line_of)

    def scan_rows(self, rows: Rows) -> Iterator[Run | Damage]:
        """Read the rows of a table that is not text."""

        def visit(row: int) -> Iterator[Run | Damage]:
            record = rows.record(row)
            return self._gather(self.records.visit(record, 0, (), 1), lambda _: None)

        yield from self._in_bulk(rows, None, visit) or (
            i for r in range(len(rows.records)) for i in visit(r)
        )

    def lone_entry(self, value: object, line: int) -> Entry | None:
        """The puzzle of a value, if it has just one and would have it among any others."""
        found = [*islice(self.records.visit(value, line, (0,), 1), 2)]
        if len(found) != 1 or not isinstance(found[0], Entry) or is_message(value) or self.unread:
            return None
        return None if is_region_map(found[0].cells, found[0].rules.size) else found[0]

    def count(self, run: Run, gaps: int = 0) -> Run:
        """Note puzzles that were read otherwise."""
        self._is_first = False
        self._reading.patience.earn(len(run.puzzles) - gaps)
        return run

    def check_whole(self) -> None:
        column = self._reading.column
        if column is not None and not self._is_first and not self.records.has_used_column:
            raise refusal(f"no record has a column {column!r}")

    def _in_bulk(
        self, rows: Rows, lines: list[int] | None, visit: Callable[[int], Iterator[Run | Damage]]
    ) -> Iterator[Run | Damage] | None:
        """Read natively the records that are like the first, and the others one by one."""
        first, reading, size = rows.record(0), self._reading, self._reading.size
        if not isinstance(first, dict) or not (entry := self.lone_entry(first, 0)):
            return None
        for key in sorted(first, key=lambda key: rank_of(key, reading.column)):
            grids, odd = rows.grids(key, size)
            if grids[0].tobytes() == entry.cells and entry.rules == reading.rules:
                break
        else:
            return None
        gaps, rank = set(odd), rank_of(key, reading.column)
        if rank > Rank.NAMED:
            gaps.update(np.flatnonzero(grids.all(axis=1) | ~grids.any(axis=1)).tolist())
        unread = [Unread(entry.unread.parts)] * len(rows.records) if entry.unread else None
        for other in first.keys() - {key}:
            is_aside = names_a_solution(other) or names_work(other)
            if entry.unread and plain_cells(first[other], size) == (entry.unread.solution or b""):
                solutions, odd = rows.grids(other, size)
                unread = [Unread(entry.unread.parts, cells.tobytes()) for cells in solutions]
                gaps.update(odd)
            elif entry.unread and names_a_solution(other):
                return None
            is_aside &= not (names_a_rule(other) or isinstance(first[other], dict))
            if not is_aside or rank > Rank.UNFINISHED:
                gaps.update(self._unlike(rows, key, other, first[other]))
        if unread and unread[0] != (entry.unread or None):
            return None
        numbers = None if lines is None else np.array(lines, np.int64)
        headings = None
        if reading.keeps_rules and (names := [name for name in Heading._fields if name in first]):
            texts = zip(*map(rows.column, names), strict=True)
            headings = [heading_in(dict(zip(names, each, strict=True)).get) for each in texts]
        run = Run(grids.reshape(-1, size, size), reading.rules, numbers, unread, headings)
        return patched(self.count(run, len(gaps)), sorted(gaps), visit)

    def _unlike(self, rows: Rows, puzzle_key: str, key: str, first: object) -> Iterable[int]:
        """The rows whose value under `key` may mean more than the first row's does."""
        size = self._reading.size
        if (cells := plain_cells(first, size)) and 0 not in cells:
            grids, odd = rows.grids(key, size)
            is_map = (grids[:, 1:] == grids[:, :-1]).sum(axis=1) > size
            return [*odd, *np.flatnonzero(is_map | ~grids.all(axis=1)).tolist()]
        values = rows.column(key)
        kinds, is_remark = set(map(type, values)), self.records.is_remark
        puzzles = rows.column(puzzle_key) if kinds == {str} and len(str(first)) >= size**2 else []
        if set(map(type, puzzles)) == {str}:  # A prompt quotes its own puzzle.
            values = [text.replace(p, "\0") for text, p in zip(values, puzzles, strict=True)]
        is_harmless = is_remark(key, values[0])
        if (
            is_harmless
            and not names_a_rule(key)
            and (
                kinds <= {int, float, type(None)}
                or (kinds == {str} and are_labels(key, {*values} - {values[0]}, size))
            )
        ):
            return ()
        unlike = (row for row, value in enumerate(values) if value != values[0])
        return [row for row in unlike if not (is_harmless and is_remark(key, values[row]))]

    def _gather(
        self, found: Iterable[Finding], locate: Callable[[Flaw], int | None]
    ) -> Iterator[Run | Damage]:
        def finish(item: Finding) -> Entry | Damage:
            self._is_first = False
            effort, self.records.effort = min(self.records.effort, _MOST_EFFORT), 0
            if isinstance(item, Entry):
                self._reading.patience.earn(1)
                is_map = is_region_map(item.cells, item.rules.size)
                entry = self._reading.with_unread(item, self.unread) if self.unread else item
                return Damage(REGION_MAP, item.line or None) if is_map else entry
            if item.cause == TOO_MANY_FLAWS:
                raise refusal(item.cause, locate(item))
            self._reading.patience.spend(line := locate(item), effort=max(effort - 1, 0))
            return Damage(item.cause, line)

        return gather(map(finish, found))
