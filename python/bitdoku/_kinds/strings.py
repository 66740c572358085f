"""Kinds made of strings: one, a list, an array or a pandas Series."""

import reprlib
from abc import abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import InvalidPuzzleError
from .batch import Batch, Cells, Grids, Items, Shape, nest, patch, take
from .cells import CellArray, describe_cells

if TYPE_CHECKING:
    import pandas as pd


def parse_string(text: object) -> Cells:
    """Read one puzzle that is not a plain line, or say what is wrong with it."""
    if isinstance(text, bytes):
        text = text.decode(errors="replace")
    if not isinstance(text, str):
        raise InvalidPuzzleError(f"expected a string, found {reprlib.repr(text)}")
    line = text.strip()
    if len(line) != 81:
        raise InvalidPuzzleError(f"expected 81 cells, found {len(line)}")
    raise InvalidPuzzleError(describe_cells(line) or "a space is a blank only where all are")


class Strings(Batch):
    """Puzzles with one string each."""

    @abstractmethod
    def strings(self, start: int, stop: int) -> list[Any]:
        """The caller's objects for a chunk."""

    def read(self, start: int, stop: int) -> Cells:
        return self.parse(self.strings(start, stop), 0, stop - start)

    @staticmethod
    def parse(strings: list[Any], start: int, stop: int) -> Cells:
        cells, unread = _native.parse_lines(strings, start, stop)
        if not unread:
            return cells
        rows = {}
        for row in unread:
            try:
                rows[row] = parse_string(strings[start + row])
            except InvalidPuzzleError:
                continue  # The row stays malformed, and `describe` says why if anyone asks.
        return patch(cells, rows)

    def describe(self, index: int) -> str | None:
        strings = self.strings(index, index + 1)
        try:
            if _native.parse_lines(strings, 0, 1)[1]:
                parse_string(strings[0])
        except InvalidPuzzleError as error:
            return error.cause
        return None

    def render(self, grids: Grids, solved: range | None) -> Items:
        return _native.format_lines(grids)


class StringList(Strings):
    """A string, a list of them, or nested lists, held flat."""

    def __init__(self, flat: list[Any], shape: Shape) -> None:
        super().__init__(shape)
        self.flat = flat

    def strings(self, start: int, stop: int) -> list[Any]:
        return self.flat[start:stop]

    def read(self, start: int, stop: int) -> Cells:
        return self.parse(self.flat, start, stop)  # A slice would touch every string twice more.

    def arrange(self, items: Any, copies: Shape) -> Any:
        return nest(items, copies + self.shape)


def _as_strings(grids: Grids, width: int, like: np.dtype[Any]) -> NDArray[Any]:
    """Write each grid as a row of strings `width` long, in the same kind of array as `like`."""
    codes = grids + np.uint8(ord("0"))
    codes[grids == 0] = ord(".")
    if like.kind == "S":
        return codes.view(f"S{width}")
    strings = codes.astype(np.uint32).view(f"U{width}")
    return strings if like.kind == "U" else strings.astype(like)


class StringArray(Strings):
    """An array of strings, each a puzzle."""

    def __init__(self, array: NDArray[Any]) -> None:
        super().__init__(array.shape)
        self.array = array

    def strings(self, start: int, stop: int) -> list[Any]:
        return list(take(self.array, self.shape, start, stop).tolist())

    def render(self, grids: Grids, solved: range | None) -> Items:
        if self.array.dtype.kind in "SU":
            return _as_strings(grids, 81, self.array.dtype)
        return np.array(_native.format_lines(grids), self.array.dtype)

    def arrange(self, items: Any, copies: Shape) -> Any:
        return items.reshape(copies + self.shape)


class CharacterArray(CellArray):
    """An array of strings, each a cell."""

    def render(self, grids: Grids, solved: range | None) -> Items:
        return _as_strings(grids, 1, self.array.dtype)


class RowArray(CharacterArray):
    """Strings (..., 9), each a row of nine cells."""

    def __init__(self, rows: NDArray[Any], *, as_lists: bool = False) -> None:
        # A tenth character shows a row that is too long.
        characters = rows.astype("U10", order="C")[..., None].view("U1")
        super().__init__(characters[..., :9], as_lists=as_lists)
        self.rows = rows
        self.lengths = np.count_nonzero(characters.view(np.uint32), axis=-1).reshape(-1, 9)
        self.array[(self.lengths != 9).reshape(rows.shape)] = "?"

    def describe(self, index: int) -> str | None:
        for row in np.flatnonzero(self.lengths[index] != 9)[:1]:
            return f"row {row + 1} does not have 9 cells"
        return super().describe(index)

    def render(self, grids: Grids, solved: range | None) -> Items:
        return _as_strings(grids, 9, self.rows.dtype)

    def arrange(self, items: Any, copies: Shape) -> Any:
        rows = items.reshape(copies + self.rows.shape)
        return rows.tolist() if self.as_lists else rows


class SeriesOf(Batch):
    """A pandas Series of strings: the batch of its values, returned under the same index."""

    def __init__(self, series: "pd.Series[Any]", values: Batch) -> None:
        super().__init__(values.shape)
        self.series = series
        self.values = values

    def read(self, start: int, stop: int) -> Cells:
        return self.values.read(start, stop)

    def describe(self, index: int) -> str | None:
        return self.values.describe(index)

    def render(self, grids: Grids, solved: range | None) -> Items:
        return self.values.render(grids, solved)

    def arrange(self, items: Any, copies: Shape) -> Any:
        import pandas as pd

        series = self.series
        dtype = object if isinstance(series.dtype, pd.CategoricalDtype) else series.dtype

        def wrap(strings: NDArray[Any]) -> "pd.Series[Any]":
            return pd.Series(strings, series.index, dtype, series.name, copy=False)

        strings = self.values.arrange(items, copies)
        return [wrap(copy) for copy in strings] if copies else wrap(strings)
