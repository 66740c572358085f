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
from .._text.limits import IDLE_LENGTH
from .._text.reading import Reading
from .._text.structured.series import Series
from .arrays import scan_cells
from .extra import table_library
from .packing import check_unpacked

PARQUET_MAGIC = b"PAR1"

_CELLS_A_BATCH = 1 << 20


def scan_parquet(file: IO[bytes], reading: Reading) -> Iterator[Run | Damage]:
    parquet = table_library("pyarrow.parquet", "reading Parquet")
    arrow = table_library("pyarrow", "reading Parquet")
    packed, cells = file.seek(0, io.SEEK_END), reading.size**2
    try:
        metadata = parquet.read_metadata(file)
        groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
        sizes = [max(_stated_bytes(g, metadata.schema), cells * g.num_rows) for g in groups]
        check_unpacked("Parquet", sum(sizes), packed)
        means = (size // g.num_rows for size, g in zip(sizes, groups, strict=True) if g.num_rows)
        step = min(_CELLS_A_BATCH // cells, _rows_at_once(max([1, *means])))
        # Strings stay in their dictionaries until it is known how much they repeat to.
        table = parquet.ParquetFile(
            file, metadata=metadata, read_dictionary=_dictionaries(groups), pre_buffer=False
        )
        schema, columns, has_cells = table.schema_arrow, None, False
        if (name := _column_name(schema.names, reading.column)) is not None:
            columns, reading = [name], reading.of_part(name)
        else:
            has_cells = _are_cells(schema, metadata.num_rows, reading.size)
        series, unpacked = Series(reading), 0
        for batch in table.iter_batches(step, columns=columns):
            batch.validate(full=True)
            size = sum(map(_decoded_bytes, batch.columns))
            check_unpacked("Parquet", unpacked := unpacked + size, packed)
            for part in _parts(batch, size):
                plain = arrow.record_batch(list(map(_as_plain, part.columns)), part.schema.names)
                if has_cells:
                    yield from scan_cells(plain.select(without_index(schema)), reading)
                else:
                    yield from series.scan_rows(_Rows(plain))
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


def _stated_bytes(group: Any, schema: Any) -> int:
    """At least what a row group unpacks to. A run of equal values is stored as one."""
    counts = (group.column(at).num_values for at in range(group.num_columns))
    fixed = sum(count * max(schema.column(at).length or 0, 8) for at, count in enumerate(counts))
    return max(int(group.total_byte_size), int(fixed))


def _dictionaries(groups: list[Any]) -> list[int]:
    """The columns of strings that have a dictionary, and that pyarrow can read as one."""
    encodings: dict[int, str] = {}
    for group in groups:
        for at in range(group.num_columns):
            if (column := group.column(at)).physical_type == "BYTE_ARRAY":
                encodings[at] = encodings.get(at, "") + "".join(column.encodings)
    return [at for at, names in encodings.items() if "DICTIONARY" in names and "DELTA" not in names]


def _decoded_bytes(array: Any) -> int:
    """The size of an array once each string in it is written out."""
    array = getattr(array, "storage", array)
    if hasattr(array, "dictionary") and str(array.dictionary.type).endswith(("string", "binary")):
        compute = table_library("pyarrow.compute", "reading Parquet")
        return int(compute.binary_length(array.dictionary).take(array.indices).sum().as_py() or 0)
    if hasattr(array, "items"):  # A map.
        return _decoded_bytes(array.values)
    if hasattr(array, "flatten"):
        parts = array.flatten()
        return sum(map(_decoded_bytes, parts if isinstance(parts, list) else [parts]))
    return int(array.nbytes)


def _rows_at_once(row_bytes: int) -> int:
    """Fewer where rows are long, since they are held whole."""
    if row_bytes > IDLE_LENGTH:
        raise refusal(f"the Parquet file's rows are over the limit of {IDLE_LENGTH >> 20} MiB each")
    return IDLE_LENGTH // row_bytes


def _parts(batch: Any, size: int) -> Iterator[Any]:
    """A batch that decodes to `size` bytes, in parts that may each be held whole."""
    step = _rows_at_once(size // max(batch.num_rows, 1) or 1)
    return (batch.slice(start, step) for start in range(0, batch.num_rows, step))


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
    parquet = table_library("pyarrow.parquet", "writing Parquet")
    arrow = table_library("pyarrow", "writing Parquet")
    columns = [arrow.chunked_array(column, arrow.string()) for column in zip(*parts, strict=True)]
    parquet.write_table(arrow.table(columns, names), file := io.BytesIO())
    return file.getvalue()
