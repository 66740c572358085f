"""Parquet files, by pyarrow. Each row is a record."""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import IO, Any

from .._errors import SudokuError
from .._kinds.columns import plain_arrow, without_index
from .._text.found import Damage, Run, refusal
from .._text.reading import Reading
from .arrays import scan_cells
from .extra import optional_library
from .parquet_batches import ParquetBatches

PARQUET_MAGIC = b"PAR1"


def scan_parquet(file: IO[bytes], reading: Reading) -> Iterator[Run | Damage]:
    from .._text.stream import HEAD_BYTES, with_hint
    from .._text.structured.series import Series
    from .parquet_rows import ArrowRows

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
                for item in series.scan_rows(rows := ArrowRows(plain)):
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


def as_parquet(names: Sequence[str], parts: list[list[list[str]]]) -> bytes:
    """A file of string columns, from parts that each have some rows of every column."""
    parquet = optional_library("pyarrow.parquet", "writing Parquet")
    arrow = optional_library("pyarrow", "writing Parquet")
    columns = [arrow.chunked_array(column, arrow.string()) for column in zip(*parts, strict=True)]
    parquet.write_table(arrow.table(columns, names), file := io.BytesIO())
    return file.getvalue()
