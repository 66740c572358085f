"""Items with one value for each cell: numbers, characters or candidates."""

import reprlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arrangements import by_grid, read_rows, value_of
from .._chunk import MALFORMED, Chunk, Grids
from .._errors import InvalidPuzzleError
from .._lines import format_lines
from .._native import Job
from .._rules import Rules
from .containers import Block, Container, Shape, unmasked
from .items import Items


def parse_cells(values: list[object], rules: Rules) -> NDArray[np.uint8]:
    """Read each number as a rank, each word as a digit, and None as a blank."""
    if rules._shape.is_square:
        return _native.parse_cells(values, rules.size)
    return _native.parse_cells([value_of(it, rules._shape) for it in values], len(_native.SYMBOLS))


def describe_cells(values: Sequence[object], rules: Rules) -> str | None:
    """Name the first of a puzzle's values that is no cell."""
    for cell in np.flatnonzero(parse_cells(list(values), rules) > len(rules.digits))[:1].tolist():
        return rules.describe_stray(cell, reprlib.repr(values[cell]))
    return None


def describe_nesting(puzzle: object, layout: Shape) -> str | None:
    """Say how nested lists fail to be a puzzle's cells, or its rows of cells."""
    unit = ("cells", "rows", "grids")[max(len(layout) - 1, 0)]
    if not isinstance(puzzle, list | tuple):
        return f"expected a list of {layout[0]} {unit}, found {reprlib.repr(puzzle)}"
    if len(puzzle) != layout[0]:
        return f"expected {layout[0]} {unit}, found {len(puzzle)}"
    for number, part in enumerate(puzzle, 1):
        if len(layout) > 1:
            if cause := describe_nesting(part, layout[1:]):
                return f"{unit[:-1]} {number}: {cause}"
        elif isinstance(part, list | tuple | np.ndarray):
            return f"expected a number or a character, found {reprlib.repr(part)}"
    return None


def stack(entries: list[Any], dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.array(entries, dtype)
    except ValueError:
        raise InvalidPuzzleError("the items of the list differ in shape") from None


def as_lists(entry: Any, depth: int) -> Any:
    """An entry of a column, with lists in place of the arrays in its first levels."""
    if isinstance(entry, np.ndarray):
        entry = entry.tolist()
    return (
        [as_lists(part, depth - 1) for part in entry]
        if depth > 1 and isinstance(entry, list)
        else entry
    )


def cut_lines(lines: list[str], width: int, like: np.dtype[Any]) -> NDArray[Any]:
    """Cut lines into strings `width` long, in the same kind of flat array as `like`."""
    kind = "S" if like.kind == "S" else "U"
    strings = (
        np.array(lines, kind).view(f"{kind}{width}") if lines else np.empty(0, f"{kind}{width}")
    )
    return strings if like.kind == kind else strings.astype(like)


class Cells(Items):
    """Numbers, characters or None, nested as `layout` says.

    A puzzle that is nested otherwise is malformed. They come back as numbers, or as characters of
    the dtype `text` if there is one.
    """

    def __init__(self, rules: Rules, layout: Shape, text: np.dtype[Any] | None = None) -> None:
        super().__init__(rules)
        self.layout = layout
        self.text = text

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        return Chunk(
            self.rules,
            self._values(container, start, stop).reshape(-1, self.rules._shape.cell_count),
        )

    def _values(self, container: Container, start: int, stop: int) -> NDArray[np.uint8]:
        block = container.take(start, stop)
        if isinstance(block, list) or block.shape[1:] != self.layout:
            block = self._stack(list(block))
        if block.dtype.kind not in "uif":
            cells = parse_cells(block.ravel().tolist(), self.rules)
        elif block.dtype.char == "B":
            cells = np.ascontiguousarray(block)
        else:
            with np.errstate(invalid="ignore"):
                cells = block.astype(np.uint8, order="C")
            # A value that the cast changed, such as 257 or 1.5, must not pass for a digit.
            cells[cells != block] = MALFORMED
        return cells

    def _stack(self, entries: list[Any]) -> NDArray[Any]:
        with suppress(ValueError):
            # Of Python's values, NumPy would make True a digit, and 5 beside "6" a string.
            are_arrays = set(map(type, entries)) == {np.ndarray}
            block = np.array(entries, None if are_arrays else object)
            if are_arrays and block.dtype == object:  # Arrays of arrays, as pandas has them.
                block = np.array(block.tolist(), None if block.ndim <= len(self.layout) else object)
            if block.shape[1:] == self.layout:
                return block
        block = np.full((len(entries), *self.layout), MALFORMED, object)
        for row, entry in enumerate(entries):
            puzzle = as_lists(entry, len(self.layout))
            if describe_nesting(puzzle, self.layout) is None:
                block[row] = puzzle
        return block

    def reads_in_place(self, container: Container) -> bool:
        array = container.values
        return type(array) is np.ndarray and array.dtype.char == "B" and array.flags.c_contiguous

    def describe(self, container: Container, index: int) -> str | None:
        puzzle = as_lists(container.take(index, index + 1)[0], len(self.layout))
        return describe_nesting(puzzle, self.layout) or describe_cells(
            np.array(puzzle, object).ravel().tolist(), self.rules
        )

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        return self._written(grids).reshape(len(grids), *self.layout)

    def _written(self, grids: Grids) -> NDArray[Any]:
        shape = self.rules._shape
        return grids if self.text is None else cut_lines(format_lines(grids, shape), 1, self.text)


class CellsByGrid(Cells):
    """The cells of overlapping grids, one grid after another."""

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        shape = self.rules._shape
        places = by_grid(shape).ravel()
        values = self._values(container, start, stop).reshape(-1, len(places))
        cells = np.zeros((len(values), shape.cell_count), np.uint8)
        np.maximum.at(cells.T, places, values.T)
        cells[((cells[:, places] != values) & (values != 0)).any(axis=1)] = MALFORMED
        return Chunk(self.rules, cells)

    def reads_in_place(self, container: Container) -> bool:
        return False

    def describe(self, container: Container, index: int) -> str | None:
        puzzle = as_lists(container.take(index, index + 1)[0], len(self.layout))
        try:
            if not (cause := describe_nesting(puzzle, self.layout)):
                read_rows([np.array(puzzle, object).ravel().tolist()], self.rules._shape)
        except InvalidPuzzleError as error:
            return error.cause
        return cause

    def _written(self, grids: Grids) -> NDArray[Any]:
        cells = super()._written(grids).reshape(grids.shape)
        return cells[:, by_grid(self.rules._shape).ravel()]


def cube_of(rules: Rules) -> Shape:
    """The axes of one puzzle's candidates."""
    return *rules.shape, len(rules.digits)


class Candidates(Items):
    """Bools by row, column and digit. They come back as numbers."""

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        block, cube = container.take(start, stop), cube_of(self.rules)
        if isinstance(block, np.ndarray) and block.dtype == bool and block.shape[1:] == cube:
            return Chunk.of_candidates(self.rules, block)
        flags, misfits = np.zeros((len(block), *cube), bool), np.ones(len(block), bool)
        for row, entry in enumerate(block):
            with suppress(ValueError):
                array = np.array(entry if isinstance(entry, list) else as_lists(unmasked(entry), 3))
                if array.dtype == bool and array.shape == cube:
                    flags[row], misfits[row] = array, False
        chunk = Chunk.of_candidates(self.rules, flags)
        chunk.givens[misfits] = MALFORMED
        return chunk

    def describe(self, container: Container, index: int) -> str | None:
        is_misfit = self.read(container, index, index + 1, None).givens[0, 0] == MALFORMED
        return f"expected bools of the shape {cube_of(self.rules)}" if is_misfit else None

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        return grids.reshape(-1, *self.rules.shape)
