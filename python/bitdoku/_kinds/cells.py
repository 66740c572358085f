"""Items with one value for each cell: numbers, characters or candidates."""

import math
import reprlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._chunk import MALFORMED, Chunk, Grids
from .._native import Job
from .._rules import Rules
from .containers import Block, Container, Shape
from .items import Items


def describe_cells(values: Sequence[object], size: int) -> str | None:
    """Name the first of a puzzle's values that is no cell."""
    for cell in np.flatnonzero(_native.parse_cells(list(values), size) > size)[:1].tolist():
        return _native.describe_stray(size, cell, reprlib.repr(values[cell]))
    return None


def describe_nesting(puzzle: object, layout: Shape) -> str | None:
    """Say how nested lists fail to be a puzzle's cells, or its rows of cells."""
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


def as_strings(grids: Grids, width: int, like: np.dtype[Any]) -> NDArray[Any]:
    """Write each grid as a row of strings `width` long, in the same kind of array as `like`."""
    lines = np.frombuffer(_native.format_text(grids), np.uint8).reshape(-1, grids.shape[1] + 1)
    if like.kind == "S":
        return lines[:, :-1].copy().view(f"S{width}")
    strings = lines[:, :-1].astype(np.uint32).view(f"U{width}")
    return strings if like.kind == "U" else strings.astype(like)


class Cells(Items):
    """Numbers, characters or None, in an array whose last axes are `layout`.

    They come back as numbers, or as characters of the dtype `text` if there is one.
    """

    def __init__(self, rules: Rules, layout: Shape, text: np.dtype[Any] | None = None) -> None:
        super().__init__(rules)
        self.layout = layout
        self.text = text

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        block = container.take(start, stop)
        if block.dtype.kind not in "uif":
            cells = _native.parse_cells(block.ravel().tolist(), self.rules.size)
        elif block.dtype.char == "B":
            cells = np.ascontiguousarray(block)
        else:
            with np.errstate(invalid="ignore"):
                cells = block.astype(np.uint8, order="C")
            # A value that the cast changed, such as 257 or 1.5, must not pass for a digit.
            cells[cells != block] = MALFORMED
        return Chunk(self.rules, cells.reshape(-1, self.rules.size**2))

    def describe(self, container: Container, index: int) -> str | None:
        return describe_cells(container.take(index, index + 1).ravel().tolist(), self.rules.size)

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        cells = grids if self.text is None else as_strings(grids, 1, self.text)
        return cells.reshape(len(grids), *self.layout)


class Bytes(Cells):
    """Contiguous uint8, which is a chunk as it stands."""

    chunks_at_once = math.inf


class RaggedLists(Cells):
    """Nested lists, of which some have too many or too few cells."""

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        block = np.full((stop - start, *self.layout), MALFORMED, object)
        for row, puzzle in enumerate(container.take(start, stop)):
            if describe_nesting(puzzle, self.layout) is None:
                block[row] = puzzle
        return super().read(Container(block, block.shape[:1]), 0, len(block), job)

    def describe(self, container: Container, index: int) -> str | None:
        puzzle = container.values[index]
        return describe_nesting(puzzle, self.layout) or describe_cells(
            np.array(puzzle, object).ravel().tolist(), self.rules.size
        )


class Candidates(Items):
    """Bools by row, column and digit. They come back as numbers."""

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        return Chunk.of_candidates(self.rules, container.take(start, stop))

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        return grids.reshape(-1, self.rules.size, self.rules.size)
