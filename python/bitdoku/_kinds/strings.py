"""Kinds made of strings: one, a list, an array or a pandas Series."""

import reprlib
import unicodedata
from abc import abstractmethod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import InvalidPuzzleError
from .batch import Batch, Cells, Grids, Items, Shape, nest, pack_marks, patch, take
from .cells import CellArray, describe_cells

if TYPE_CHECKING:
    import pandas as pd


def _as_text(string: str | bytes) -> str:
    return string if isinstance(string, str) else string.decode(errors="replace")


def is_long_number(item: object) -> bool:
    """Whether this looks like a puzzle that a CSV reader took for a number."""
    return isinstance(item, int) and item > 10**20


def parse_string(string: object) -> Cells:
    """Read one puzzle that is not a plain line, or say what is wrong with it."""
    if not isinstance(string, str | bytes):
        advice = ": read the column with dtype=str" if is_long_number(string) else ""
        raise InvalidPuzzleError(f"expected a string, found {reprlib.repr(string)}{advice}")
    text = _as_text(string)
    line = text.strip()
    is_one_line = "\n" not in line and "\r" not in line
    if is_one_line and len(line) < 81:
        raise InvalidPuzzleError(f"expected 81 cells, found {len(line)}")
    if is_one_line and len(line) == 81 and line.isascii() and (cause := describe_cells(line)):
        raise InvalidPuzzleError(cause)

    from .._read import parse_text

    try:
        puzzles = parse_text(text)
    except InvalidPuzzleError as error:
        if is_one_line and len(line) == 81:
            cause = describe_cells([unicodedata.normalize("NFKC", cell) for cell in line])
            raise InvalidPuzzleError(cause or error.cause) from None
        # The string is no file, so its line belongs in the cause.
        where = "" if is_one_line or error.line is None else f"line {error.line}: "
        raise InvalidPuzzleError(where + error.cause) from None
    if len(puzzles) != 1:
        advice = ": use read() for several" if len(puzzles) else ""
        raise InvalidPuzzleError(f"the string holds {len(puzzles)} puzzles, not one{advice}")
    return pack_marks(puzzles) if puzzles.dtype == bool else puzzles.reshape(1, 81)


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

    chunks_at_once = 4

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
        strings: list[Any] = take(self.array, self.shape, start, stop).tolist()
        return strings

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


class RowArray(Strings):
    """Strings (..., 9), each a row of nine cells."""

    def __init__(self, rows: NDArray[Any], *, as_lists: bool = False) -> None:
        super().__init__(rows.shape[:-1])
        self.rows = rows
        self.as_lists = as_lists

    def strings(self, start: int, stop: int) -> list[Any]:
        return list(map(_join_rows, take(self.rows, self.shape, start, stop).tolist()))

    def describe(self, index: int) -> str | None:
        for number, row in enumerate(take(self.rows, self.shape, index, index + 1)[0].tolist(), 1):
            if not _is_row(row):
                return f"row {number}: expected 9 cells, found {reprlib.repr(row)}"
        return super().describe(index)

    def render(self, grids: Grids, solved: range | None) -> Items:
        return _as_strings(grids, 9, self.rows.dtype)

    def arrange(self, items: Any, copies: Shape) -> Any:
        rows = items.reshape(copies + self.rows.shape)
        return rows.tolist() if self.as_lists else rows


def _is_row(row: object) -> bool:
    return isinstance(row, str | bytes) and len(row) == 9


def _join_rows(rows: list[Any]) -> str | None:
    return "".join(map(_as_text, rows)) if all(map(_is_row, rows)) else None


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
