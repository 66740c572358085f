"""A Parquet file's rows, in batches that stay small however much the file repeats itself."""

import io
from collections.abc import Iterator
from typing import IO, Any

from .._text.found import refusal
from .._text.limits import IDLE_LENGTH
from .extra import optional_library
from .packing import check_unpacked

_CELLS_A_BATCH = 1 << 20
_PAGE_BYTES = 1 << 20


class ParquetBatches:
    """One open file, of puzzles with so many `cells`. Its stated size is checked at once."""

    def __init__(self, parquet: Any, file: IO[bytes], cells: int) -> None:
        self._packed = file.seek(0, io.SEEK_END)
        self._parquet, self._file = parquet, file
        self._metadata = metadata = parquet.read_metadata(file)
        self._groups = groups = list(map(metadata.row_group, range(metadata.num_row_groups)))
        self._check_groups()
        self.schema = self._open([]).schema_arrow
        self.rows: int = metadata.num_rows
        sizes = [max(self._stated_bytes(group), cells * group.num_rows) for group in groups]
        check_unpacked("Parquet", sum(sizes), self._packed)
        means = (size // g.num_rows for size, g in zip(sizes, groups, strict=True) if g.num_rows)
        # A string that is stored as a change to the one before it may be as long as its page.
        chunks = (group.column(at) for group in groups for at in range(group.num_columns))
        pages = (c.total_uncompressed_size for c in chunks if "DELTA_BYTE_ARRAY" in c.encodings)
        longest = max([1, *means, *(min(page, _PAGE_BYTES) for page in pages)])
        self._step = min(_CELLS_A_BATCH // cells, _rows_at_once(longest))

    def read(self, columns: list[str] | None) -> Iterator[Any]:
        """Long strings stay in their dictionaries, and count as often as they are used."""
        table = self._open(long_strings := self._with_long_strings())
        # Counting takes little time beside reading, so a file past the limit is refused at once.
        for _ in self._batches(table, columns) if long_strings else ():
            pass
        return self._batches(table, columns)

    def _batches(self, table: Any, columns: list[str] | None) -> Iterator[Any]:
        unpacked = 0
        for batch in table.iter_batches(self._step, columns=columns):
            batch.validate(full=True)
            size = sum(map(_decoded_bytes, batch.columns))
            check_unpacked("Parquet", unpacked := unpacked + size, self._packed)
            step = _rows_at_once(size // max(batch.num_rows, 1) or 1)
            yield from (batch.slice(start, step) for start in range(0, batch.num_rows, step))

    def _open(self, dictionaries: list[int], **options: Any) -> Any:
        options |= {"read_dictionary": dictionaries, "pre_buffer": False}
        return self._parquet.ParquetFile(self._file, metadata=self._metadata, **options)

    def _check_groups(self) -> None:
        """`group.column` aborts the process on damaged metadata, where reading no rows raises."""
        reader = self._open([], buffer_size=1024).reader
        for at, group in enumerate(self._groups):
            if group.num_columns != self._metadata.num_columns:
                raise ValueError("a row group does not have the file's columns")
            next(reader.iter_batches(0, [at], use_threads=False), None)

    def _stated_bytes(self, group: Any) -> int:
        """At least what a row group unpacks to. A run of equal values is stored as one."""
        schema = self._metadata.schema
        widths = (max(schema.column(at).length or 0, 8) for at in range(group.num_columns))
        fixed = sum(group.column(at).num_values * width for at, width in enumerate(widths))
        return max(int(group.total_byte_size), int(fixed))

    def _with_long_strings(self) -> list[int]:
        """The columns whose dictionaries could make a batch too large. Others read faster whole."""
        schema, found = self._metadata.schema, []
        strings = [
            at for at in range(len(schema)) if schema.column(at).physical_type == "BYTE_ARRAY"
        ]
        table = self._open(strings)
        for at in strings:
            chunks = [group.column(at) for group in self._groups]
            encodings = "".join(name for chunk in chunks for name in chunk.encodings)
            if "DICTIONARY" not in encodings or "DELTA" in encodings:
                continue
            column = schema.column(at)
            if column.path != column.name:  # It is nested, and a row may have any number.
                found.append(at)
                continue
            # Each group's first row brings its whole dictionary.
            most = 4 * IDLE_LENGTH // self._step // len(strings)
            heads = (
                next(table.iter_batches(1, [group], [column.path])).column(0)
                for group, chunk in enumerate(chunks)
                if chunk.num_values and chunk.total_uncompressed_size > most
            )
            if any(head.null_count or _longest(head) > most for head in heads):
                found.append(at)
        return found


def _lengths(array: Any) -> Any:
    """Of each entry in an array's dictionary, if it has one of strings."""
    if hasattr(array, "dictionary") and str(array.dictionary.type).endswith(("string", "binary")):
        return optional_library("pyarrow.compute", "reading Parquet").binary_length(
            array.dictionary
        )
    return None


def _longest(array: Any) -> int:
    lengths = _lengths(array)
    return 0 if lengths is None else int(lengths.to_numpy().max(initial=0))


def _decoded_bytes(array: Any) -> int:
    """The size of an array once each string in it is written out."""
    array = getattr(array, "storage", array)
    if (lengths := _lengths(array)) is not None:
        return int(lengths.take(array.indices).sum().as_py() or 0)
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
