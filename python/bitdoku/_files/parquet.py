"""Parquet files, by pyarrow. Each row is a record."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import SudokuError
from .._text.found import Damage, Run, refusal
from .._text.limits import IDLE_LENGTH
from .._text.reading import Reading
from .._text.structured.series import Series
from .extra import table_library
from .packing import check_unpacked

PARQUET_MAGIC = b"PAR1"

_CELLS_A_BATCH = 1 << 20


def scan_parquet(file: IO[bytes], reading: Reading) -> Iterator[Run | Damage]:
    parquet = table_library("pyarrow.parquet", "reading Parquet")
    arrow = table_library("pyarrow", "reading Parquet")
    packed, cells = file.seek(0, io.SEEK_END), reading.size**2
    try:
        table = parquet.ParquetFile(file, pre_buffer=False)
        groups = list(map(table.metadata.row_group, range(table.metadata.num_row_groups)))
        sizes = (max(group.total_byte_size, cells * group.num_rows) for group in groups)
        check_unpacked("Parquet", sum(sizes), packed)
        name = _column_name(table.schema_arrow.names, reading.column)
        series = Series(reading if name is None else reading.of_part(name))
        columns = None if name is None else [name]
        for batch in table.iter_batches(_rows_a_batch(groups, cells), columns=columns):
            batch.validate(full=True)
            yield from series.scan_rows(_Rows(batch))
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        if isinstance(error, SudokuError | MemoryError) or getattr(error, "errno", None):
            raise
        raise refusal(f"the Parquet file is damaged: {error}") from None


def _rows_a_batch(groups: list[Any], cells: int) -> int:
    """Fewer where rows are long, since a batch is held whole."""
    means = (group.total_byte_size // group.num_rows for group in groups if group.num_rows)
    row_bytes: int = max([1, *means])
    if row_bytes > IDLE_LENGTH:
        raise refusal(f"the Parquet file's rows are over the limit of {IDLE_LENGTH >> 20} MiB each")
    return min(_CELLS_A_BATCH // cells, IDLE_LENGTH // row_bytes)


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
    parquet = table_library("pyarrow.parquet", "writing Parquet")
    arrow = table_library("pyarrow", "writing Parquet")
    columns = [arrow.chunked_array(column, arrow.string()) for column in zip(*parts, strict=True)]
    parquet.write_table(arrow.table(columns, names), file := io.BytesIO())
    return file.getvalue()
