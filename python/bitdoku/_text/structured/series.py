"""Many values in a row, such as JSON Lines or a Parquet file's rows, as runs of puzzles."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ... import _native
from ..._chunk import MALFORMED
from ..cells import is_region_map
from ..found import Damage, Entry, Run, gather, patched, refusal
from ..plain.sorter import REGION_MAP
from ..reading import Reading, names_a_rule
from .records import Rank, Records, rank_of
from .values import Finding, Flaw, Held, Placed, plain_cells

_FEWEST_ROWS = 100


class Rows(Protocol):
    """Records with the same keys, which can be read by row or by column."""

    def __len__(self) -> int: ...

    def record(self, row: int) -> object: ...

    def column(self, key: str) -> list[Any]:
        """The values under a key, with None for a record that has other keys."""

    def grids(self, key: str, size: int) -> tuple[NDArray[np.uint8], Iterable[int]]:
        """The same as (n, cells), and the rows that are not plain grids."""


class ListedRows:
    def __init__(self, records: list[Any]) -> None:
        self._records = records

    def __len__(self) -> int:
        return len(self._records)

    def record(self, row: int) -> object:
        return self._records[row]

    def column(self, key: str) -> list[Any]:
        keys = self._records[0].keys()
        return [r[key] if type(r) is dict and r.keys() == keys else None for r in self._records]

    def grids(self, key: str, size: int) -> tuple[NDArray[np.uint8], Iterable[int]]:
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
        self._reading = reading
        self._is_first = True

    def scan(
        self, values: Placed, depth: int, locate: Callable[[Flaw], int | None] = lambda f: f.line
    ) -> Iterator[Run | Damage]:
        """Read values, which together may also be the rows of one grid."""

        def visit(row: int) -> Iterator[Run | Damage]:
            found = self.records.visit(values[row], values.lines[row], (row,), depth + 1)
            return self._gather(found, values, locate)

        if len(values) >= _FEWEST_ROWS and (
            runs := self._in_bulk(ListedRows(values), values.lines, visit)
        ):
            return runs
        found = self.records.visit(values, values.lines[0] if values else 1, (), depth)
        return self._gather(found, values, locate)

    def scan_rows(self, rows: Rows) -> Iterator[Run | Damage]:
        """Read the rows of a table that is not text."""

        def visit(row: int) -> Iterator[Run | Damage]:
            record = rows.record(row)
            return self._gather(self.records.visit(record, 0, (), 1), [record], lambda _: None)

        yield from self._in_bulk(rows, None, visit) or (
            i for r in range(len(rows)) for i in visit(r)
        )

    def check_whole(self) -> None:
        column = self._reading.column
        if column is not None and not self._is_first and not self.records.has_used_column:
            raise refusal(f"no record has a column {column!r}")

    def _in_bulk(
        self, rows: Rows, lines: list[int] | None, visit: Callable[[int], Iterator[Run | Damage]]
    ) -> Iterator[Run | Damage] | None:
        """Let the first record choose the column, as a header does, and read that natively."""
        first, reading, size = rows.record(0), self._reading, self._reading.size
        if not isinstance(first, dict):
            return None
        found = list(self.records.visit(first, lines[0] if lines else 0, (), 1))
        if len(found) != 1 or not isinstance(found[0], Entry) or found[0].rules != reading.rules:
            return None
        # A field that is empty here, or that may state a rule, could matter in a later record.
        for key, value in first.items():
            is_watched = value in (None, "", [], {}) or names_a_rule(key)
            if is_watched and rows.column(key).count(value) < len(rows):
                return None
        for key in sorted(first, key=lambda key: rank_of(key, reading.column)):
            grids, unread = rows.grids(key, size)
            if grids[0].tobytes() == found[0].cells:
                gaps = set(unread)
                if rank_of(key, reading.column) > Rank.NAMED:
                    gaps.update(np.flatnonzero(grids.all(axis=1) | ~grids.any(axis=1)).tolist())
                self._is_first = False
                numbers = None if lines is None else np.array(lines, np.int64)
                run = Run(grids.reshape(-1, size, size), reading.rules, numbers)
                return patched(run, sorted(gaps), visit)
        return None

    def _gather(
        self, found: Iterable[Finding], values: list[Any], locate: Callable[[Flaw], int | None]
    ) -> Iterator[Run | Damage]:
        return gather(self._finish(item, values, locate) for item in found)

    def _finish(
        self, item: Finding, values: list[Any], locate: Callable[[Flaw], int | None]
    ) -> Entry | Damage:
        is_first, self._is_first = self._is_first, False
        if isinstance(item, Entry):
            is_map = is_region_map(item.cells, item.rules.size)
            return Damage(REGION_MAP, item.line or None) if is_map else item
        cause = item.cause
        if is_first:
            sample = _sample(values)
            cause = self._reading.advise(
                cause, lambda trial: Records(trial).visit(sample, 0, (), 0)
            )
        return Damage(cause, locate(item))


def _sample(value: Any) -> Any:
    """Enough of a value's start to hold its first grid, whatever the size."""
    if isinstance(value, Held):
        return None
    if isinstance(value, dict):
        return {key: _sample(item) for key, item in islice(value.items(), 25)}
    if isinstance(value, list):
        is_flat = not any(isinstance(item, list | dict) for item in value[:1])
        return [_sample(item) for item in value[: 626 if is_flat else 25]]
    return value[: 1 << 12] if isinstance(value, str) else value
