"""The columns and tables of pandas, polars, Arrow and Hugging Face, a slice at a time.

None of those is imported here: whoever has such an object has imported its library.
"""

import sys
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .containers import Block, Fetch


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
        return lambda start, stop: _side_by_side(list(map(_from_arrow, source[start:stop].columns)))
    if is_a(source, "datasets", "Column") and is_a(source.source, "datasets", "Dataset"):
        if source.source.format["type"] == "custom":  # Only its transform knows the values.
            return None
        rows = source.source.select_columns(source.column_name).with_format("arrow")
        return lambda start, stop: _from_arrow(rows[start:stop].column(0))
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
    array = array.combine_chunks() if hasattr(array, "chunks") else array
    values, shape = getattr(array, "storage", array), [len(array)]
    while hasattr(values, "value_lengths"):
        lengths = values.value_lengths().unique()
        if values.null_count or len(lengths) != 1:
            return list(array.to_pylist())
        values = values.flatten()
        shape.append(lengths[0].as_py())
    if types.is_integer(values.type) or types.is_boolean(values.type):
        values = values.fill_null(True if types.is_boolean(values.type) else 0)
    return values.to_numpy(zero_copy_only=False).reshape(shape)  # type: ignore[no-any-return]
