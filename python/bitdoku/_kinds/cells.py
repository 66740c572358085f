"""Kinds with one value for each cell: arrays of numbers or candidates, and nested lists."""

import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import InvalidPuzzleError
from .batch import MALFORMED, Batch, Cells, Shape, pack_marks, take


def batch_shape(shape: Shape) -> Shape | None:
    """What comes before a puzzle's 81 or (9, 9) cells, or None if the shape ends otherwise."""
    if shape[-1:] == (81,):
        return shape[:-1]
    if shape[-2:] == (9, 9):
        return shape[:-2]
    return shape if shape == (0,) else None


def describe_cells(values: Sequence[object]) -> str | None:
    """Name the first of a puzzle's 81 values that is no cell."""
    for cell in np.flatnonzero(_native.parse_cells(list(values)) > 9)[:1]:
        value = reprlib.repr(values[cell])
        return f"r{cell // 9 + 1}c{cell % 9 + 1} is {value}, not a digit from 1 to 9 or a blank"
    return None


class CellArray(Batch):
    """An array (..., 81) or (..., 9, 9) of numbers, characters or objects."""

    def __init__(self, array: NDArray[Any], *, as_lists: bool = False) -> None:
        shape = batch_shape(array.shape)
        if shape is None:
            raise InvalidPuzzleError(
                f"expected the shape (..., 81) or (..., 9, 9), not {array.shape}"
            )
        super().__init__(shape)
        self.array = array
        self.as_lists = as_lists
        self.is_contiguous = array.dtype.char == "B" and array.flags.c_contiguous

    def read(self, start: int, stop: int) -> Cells:
        if self.is_contiguous:
            return self.array.reshape(-1, 81)[start:stop]
        block = take(self.array, self.shape, start, stop)
        if block.dtype.kind == "f":
            with np.errstate(invalid="ignore"):
                cells = block.astype(np.uint8, order="C")
        elif block.dtype.kind in "iu":
            cells = block.astype(np.uint8, order="C")
        else:
            return _native.parse_cells(block.ravel().tolist()).reshape(-1, 81)
        # A value that the cast changed, such as 257 or 1.5, must not pass for a digit.
        cells[cells != block] = MALFORMED
        return cells.reshape(-1, 81)

    def describe(self, index: int) -> str | None:
        return describe_cells(take(self.array, self.shape, index, index + 1).ravel().tolist())

    def arrange(self, items: Any, copies: Shape) -> Any:
        grids = items.reshape(copies + self.array.shape)
        return grids.tolist() if self.as_lists else grids


class CandidateArray(Batch):
    """A bool array (..., 9, 9, 9): candidates by row, column and digit."""

    def __init__(self, array: NDArray[np.bool_], *, as_lists: bool = False) -> None:
        if array.shape[-3:] != (9, 9, 9):
            raise InvalidPuzzleError(
                f"bool means candidates, so expected the shape (..., 9, 9, 9), not {array.shape}"
            )
        super().__init__(array.shape[:-3])
        self.array = array
        self.as_lists = as_lists

    def read(self, start: int, stop: int) -> Cells:
        return pack_marks(take(self.array, self.shape, start, stop))

    def describe(self, index: int) -> None:
        return None

    def arrange(self, items: Any, copies: Shape) -> Any:
        grids = items.reshape(*copies, *self.shape, 9, 9)
        return grids.tolist() if self.as_lists else grids


class RaggedLists(CellArray):
    """A list of puzzles as nested lists, where some have too many or too few cells."""

    def __init__(self, puzzles: Sequence[Any], layout: Shape) -> None:
        array = np.full((len(puzzles), *layout), MALFORMED, object)
        self.causes = [describe_nesting(puzzle, layout) for puzzle in puzzles]
        for index, cause in enumerate(self.causes):
            if cause is None:
                array[index] = puzzles[index]
        super().__init__(array, as_lists=True)

    def describe(self, index: int) -> str | None:
        return self.causes[index] or super().describe(index)


def describe_nesting(puzzle: object, layout: Shape) -> str | None:
    """Say how nested lists fail to be 81 cells or 9 rows of 9."""
    unit = "rows" if len(layout) == 2 else "cells"
    if not isinstance(puzzle, list | tuple):
        return f"expected a list of {layout[0]} {unit}, found {reprlib.repr(puzzle)}"
    if len(puzzle) != layout[0]:
        return f"expected {layout[0]} {unit}, found {len(puzzle)}"
    for number, part in enumerate(puzzle, 1):
        if len(layout) == 2:
            if cause := describe_nesting(part, layout[1:]):
                return f"row {number}: {cause}"
        elif isinstance(part, list | tuple | np.ndarray):
            return f"expected a number or a character, found {reprlib.repr(part)}"
    return None
