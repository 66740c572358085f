"""A Parquet file's rows as records."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._kinds.columns import packed_text
from .._text.structured.series import Rows


class ArrowRows(Rows):
    """A record batch, whose rows become Python objects only if they must."""

    _listed: list[Any] | None = None

    def record(self, row: int) -> object:
        if row == 0:
            return self.records.slice(0, 1).to_pylist()[0]
        self._listed = self._listed or self.records.to_pylist()
        return self._listed[row]

    def column(self, key: str) -> list[Any]:
        return list(self.records[key].to_pylist())

    def grids(self, key: str, size: int) -> tuple[NDArray[np.uint8], Iterable[int]]:
        values, count = self.records[key], 1
        text = packed_text(values, 0, len(values), size * size)
        if text is not None and (lines := _native.parse_packed(text, size)) is not None:
            return lines, ()
        while hasattr(values, "value_lengths") and len(values) and not values.null_count:
            lengths = values.value_lengths().to_numpy(zero_copy_only=False)
            if lengths[0] not in (size, size * size) or (lengths != lengths[0]).any():
                break
            values, count = values.flatten(), count * lengths[0]
        if count == size * size and (cells := values.to_numpy(False)).dtype.kind in "iu":
            grids = cells.reshape(-1, count)
            is_odd = (grids.min(axis=1) < 0) | (grids.max(axis=1) > size)
            return grids.astype(np.uint8), np.flatnonzero(is_odd).tolist()
        return _native.parse_lines(
            self.records[key].to_numpy(False).tolist(), 0, len(self.records), size
        )
