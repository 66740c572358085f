"""Parquet files, by pyarrow. Each row is a record."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import SudokuError
from .._kinds.columns import plain_arrow, without_index
from .._text.found import Damage, Run, refusal
from .._text.reading import Reading
from .._text.stream import HEAD_BYTES, with_hint
from .._text.structured.series import Series
from .arrays import scan_cells
from .extra import optional_library
from .parquet_batches import ParquetBatches

PARQUET_MAGIC = b"PAR1"


def scan_parquet(file: IO[bytes], reading: Reading) -> Iterator[Run | Damage]:
    parquet = optional_library("pyarrow.parquet", "reading Parquet")
    arrow = optional_library("pyarrow", "reading Parquet")
    try:
        table = ParquetBatches(parquet, file, reading.size**2)
        schema, columns, has_cells = table.schema, None, False
        if (name := _column_name(schema.names, reading.column)) is not None:
            columns, reading = [name], reading.of_part(name)
        else:
            has_cells = _are_cells(schema, table.rows, reading.size)
        series, is_first = Series(reading), True
        for batch in table.read(columns):
            plain = arrow.record_batch(list(map(_as_plain, batch.columns)), batch.schema.names)
            if has_cells:
                yield from scan_cells(plain.select(without_index(schema)), reading)
            else:
                for item in series.scan_rows(rows := _Rows(plain)):
                    if is_first and isinstance(item, Damage):
                        text = str(rows.record(0))[:HEAD_BYTES]
                        item = Damage(with_hint(item.cause, text, reading.size))
                    is_first = False
                    yield item
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        if isinstance(error, SudokuError | MemoryError) or getattr(error, "errno", None):
            raise
        raise refusal(f"the Parquet file is damaged: {error}") from None


def _are_cells(schema: Any, rows: int, size: int) -> bool:
    """Whether each column is a cell of every puzzle, or a column of the only one."""
    kinds = [str(schema.types[at]) for at in without_index(schema)]
    if len(kinds) == size**2 and len(set(kinds)) == 1:
        return True
    are_numbers = all(kind.startswith(("int", "uint", "float", "double")) for kind in kinds)
    return are_numbers and (len(kinds) == size**2 or len(kinds) == rows == size)


def _as_plain(column: Any) -> Any:
    """Bytes that are text become strings, as a record has them."""
    column = plain_arrow(column)
    if str(column.type).endswith("binary"):
        with suppress(ValueError):  # They are something else, such as pictures.
            return column.cast("large_string")
    return column


def _column_name(names: list[str], column: str | int | None) -> str | None:
    if column is None:
        return None
    for at, name in enumerate(names):
        if column in (at, at - len(names)) or name.casefold() == str(column).casefold():
            return name
    raise refusal(f"there is no column {column!r}, only {', '.join(names):.200}")


class _Rows:
    """An Arrow record batch, as `Series` reads it."""

    def __init__(self, batch: Any) -> None:
        self._batch = batch
        self._records: list[Any] = []

    def __len__(self) -> int:
        return int(self._batch.num_rows)

    def record(self, row: int) -> object:
        if row == 0:
            return self._batch.slice(0, 1).to_pylist()[0]
        self._records = self._records or self._batch.to_pylist()
        return self._records[row]

    def column(self, key: str) -> list[Any]:
        return list(self._batch[key].to_pylist())

    def grids(self, key: str, size: int) -> tuple[NDArray[np.uint8], Iterable[int]]:
        values, count = self._batch[key], 1
        while hasattr(values, "value_lengths") and len(values) and not values.null_count:
            lengths = values.value_lengths().to_numpy(zero_copy_only=False)
            if lengths[0] not in (size, size * size) or (lengths != lengths[0]).any():
                break
            values, count = values.flatten(), count * lengths[0]
        if count == size * size and (cells := values.to_numpy(False)).dtype.kind in "iu":
            grids = cells.reshape(-1, count)
            is_odd = (grids.min(axis=1) < 0) | (grids.max(axis=1) > size)
            return grids.astype(np.uint8), np.flatnonzero(is_odd).tolist()
        return _native.parse_lines(self._batch[key].to_numpy(False).tolist(), 0, len(self), size)


def as_parquet(names: Sequence[str], parts: list[list[list[str]]]) -> bytes:
    """A file of string columns, from parts that each have some rows of every column."""
    parquet = optional_library("pyarrow.parquet", "writing Parquet")
    arrow = optional_library("pyarrow", "writing Parquet")
    columns = [arrow.chunked_array(column, arrow.string()) for column in zip(*parts, strict=True)]
    parquet.write_table(arrow.table(columns, names), file := io.BytesIO())
    return file.getvalue()
