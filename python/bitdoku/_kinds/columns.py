"""The columns and tables of pandas, polars, Arrow and Hugging Face, a slice at a time.

None of those is imported here: whoever has such an object has imported its library.
"""

import math
import sys
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._native import SYMBOLS
from .containers import Block, Fetch

_OFFSETS = {"string": np.int32, "large_string": np.int64}


def is_a(value: object, library: str, *names: str) -> bool:
    """Whether a value is of one of a library's classes."""
    module = sys.modules.get(library)
    return any(isinstance(value, getattr(module, name, ())) for name in names)


def fetch_from(source: Any) -> Fetch | None:
    """The way to a source's rows, if it is a column or table of these libraries."""
    if is_a(source, "pandas", "Series"):
        return lambda start, stop: _from_pandas(source.iloc[start:stop])
    if is_a(source, "polars", "Series"):
        return lambda start, stop: _from_polars(source[start:stop])
    if is_a(source, "pyarrow", "Array", "ChunkedArray"):
        return lambda start, stop: _from_arrow(source[start:stop])
    if is_a(source, "pandas", "DataFrame") and source.shape[1]:
        return lambda start, stop: _from_frame(source.iloc[start:stop])
    if is_a(source, "polars", "DataFrame") and source.shape[1]:
        return lambda start, stop: _side_by_side(list(map(_from_polars, source[start:stop])))
    if is_a(source, "pyarrow", "Table", "RecordBatch") and source.shape[1]:
        table = source.select(without_index(source.schema))
        return lambda start, stop: _side_by_side(list(map(_from_arrow, table[start:stop].columns)))
    if is_a(source, "datasets", "Column") and is_a(source.source, "datasets", "Dataset"):
        if source.source.format["type"] == "custom":  # Only its transform knows the values.
            return None
        rows = source.source.select_columns(source.column_name).with_format("arrow")
        return lambda start, stop: _from_arrow(rows[start:stop].column(0))
    return None


def packed_text(column: Any, start: int, stop: int, length: int) -> NDArray[np.uint8] | None:
    """The bytes of some strings, if each has that length. No Python object is made for any."""
    if is_a(column, "polars", "Series") and column.dtype == sys.modules["polars"].String:
        polars = sys.modules["polars"]
        with suppress(AttributeError, polars.exceptions.PolarsError):  # An older polars.
            part, row = column[start:stop].cast(polars.Binary), polars.Array(polars.UInt8, length)
            if not (rows := part.bin.reinterpret(dtype=row)).null_count():
                return np.ascontiguousarray(rows.to_numpy())
    if is_a(column, "pandas", "Series") and is_a(
        column.array, "pandas.arrays", "ArrowExtensionArray"
    ):
        column = column.array.__arrow_array__()
    if is_a(column, "pyarrow", "Array", "ChunkedArray") and str(column.type) in _OFFSETS:
        part = column[start:stop]
        if hasattr(part, "chunks"):
            part = part.chunk(0) if part.num_chunks == 1 else part.combine_chunks()
        _, offsets, data = part.buffers()
        ends = np.frombuffer(offsets, _OFFSETS[str(part.type)])[part.offset :][: len(part) + 1]
        if not part.null_count and (np.diff(ends) == length).all():
            return np.frombuffer(data, np.uint8)[ends[0] : ends[-1]]
    return None


def _side_by_side(columns: list[Block]) -> NDArray[Any]:
    if all(isinstance(each, np.ndarray) and each.ndim == 1 for each in columns):
        is_numeric = all(np.asarray(each).dtype.kind in "uif" for each in columns)
        return np.stack(columns, axis=1, dtype=None if is_numeric else object)
    raise TypeError("expected a puzzle in each row of the table: pass the column that holds them")


def _from_frame(frame: Any) -> NDArray[Any]:
    if all(isinstance(dtype, np.dtype) and dtype.kind in "uif" for dtype in frame.dtypes):
        return np.asarray(frame)
    return _side_by_side([_from_pandas(column) for _, column in frame.items()])


def _from_pandas(series: Any) -> Block:
    """Missing values are blank, but a float's NaN may be the result of a failed sum."""
    dtype = series.dtype
    if is_a(dtype, "pandas", "ArrowDtype"):
        return _from_arrow(series.array.__arrow_array__())
    if dtype.kind in "iu" and series.hasnans:
        series = series.fillna(0)
    return np.asarray(series) if dtype.kind != "O" else series.to_numpy(object, na_value=None)


def _from_polars(series: Any) -> Block:
    if series.dtype == sys.modules["polars"].Null:
        return np.full(len(series), None)
    if not series.dtype.is_nested():
        return np.asarray(series.fill_null(0) if series.dtype.is_integer() else series)
    with suppress(ImportError):  # It takes pyarrow.
        return _from_arrow(series.to_arrow())
    return list(series.to_list())


def _from_arrow(array: Any) -> Block:
    """Lists become further axes. Only a slice with ragged or missing ones becomes objects."""
    types = sys.modules["pyarrow"].types
    array = plain_arrow(array.combine_chunks() if hasattr(array, "chunks") else array)
    values, shape = array, [len(array)]
    while hasattr(values, "value_lengths"):
        lengths = values.value_lengths().unique()
        if values.null_count or len(lengths) != 1:
            return list(array.to_pylist())
        values = values.flatten()
        shape.append(lengths[0].as_py())
    if types.is_integer(values.type) or types.is_boolean(values.type):
        values = values.fill_null(True if types.is_boolean(values.type) else 0)
    return values.to_numpy(zero_copy_only=False).reshape(shape)  # type: ignore[no-any-return]


def without_index(schema: Any) -> list[int]:
    """Which columns of an Arrow table hold its data, and not the index that pandas stored."""
    index = (schema.pandas_metadata or {}).get("index_columns", [])
    data = [at for at, name in enumerate(schema.names) if name not in index]
    return data or list(range(len(schema.names)))


def plain_arrow(array: Any) -> Any:
    """The same values as numbers, strings or lists of them, however Arrow stores them."""
    arrow, kind = sys.modules["pyarrow"], array.type
    if arrow.types.is_dictionary(kind):
        return plain_arrow(array.dictionary_decode())
    if isinstance(kind, arrow.FixedShapeTensorType):
        return _as_nested(array.storage, array.storage.values, kind.shape, kind.permutation)
    if arrow.types.is_fixed_size_binary(kind) and len(array) and (width := kind.byte_width):
        first = array.drop_null()[:1].to_pylist()
        if first and max(first[0]) <= len(SYMBOLS):  # Its bytes are digits, and not characters.
            cells = arrow.array(np.frombuffer(array.buffers()[1], np.uint8))
            return _as_nested(array, cells, [width], None)
        return array.cast(arrow.large_binary())
    return getattr(array, "storage", array)


def _as_nested(rows: Any, values: Any, shape: list[int], permutation: list[int] | None) -> Any:
    """Rows that each have a tensor's worth of values, as nested lists in its logical order."""
    arrow, count = sys.modules["pyarrow"], math.prod(shape)
    values = values.slice(rows.offset * count, len(rows) * count)
    if permutation:
        order = np.arange(count).reshape(shape).transpose(permutation)
        values = values.take((np.arange(len(rows))[:, None] * count + order.ravel()).ravel())
        shape = list(order.shape)
    for length in reversed(shape):
        values = arrow.FixedSizeListArray.from_arrays(values, length)
    if not rows.null_count:
        return values
    return values.take(arrow.array(np.arange(len(rows)), mask=np.asarray(rows.is_null())))
