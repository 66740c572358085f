"""Boxes and jigsaw regions, as a label for each cell."""

import functools
import math
import operator
import reprlib
import string
from collections import Counter
from typing import Any, TypeAlias

import numpy as np

from ._shape import ONE_GRID, Path, Shape, cell_name

Box: TypeAlias = tuple[int, int]
"""The rows and columns of a box."""

NO_REGION = 255

_LABELS = (string.ascii_uppercase + string.ascii_lowercase + string.digits) + "".join(
    map(chr, range(0x100, 0x1C1))
)


@functools.lru_cache(256)
def usual_box(size: int | tuple[int, int], cells: int | None = None) -> Box | None:
    """The squarest box that tiles a grid, wide before tall. It has as many cells as a long side."""
    height, width = (size, size) if isinstance(size, int) else size
    cells = cells or max(height, width)
    shorts = (side for side in range(math.isqrt(cells), 1, -1) if cells % side == 0)
    boxes = (box for side in shorts for box in ((side, cells // side), (cells // side, side)))
    return next((box for box in boxes if height % box[0] == width % box[1] == 0), None)


def default_box(shape: Shape) -> Box | None:
    return usual_box(shape.size) if shape.grids else None


@functools.lru_cache(256)
def box_labels(shape: Shape | int, box: Box | None) -> bytes:
    """Each cell's box. Where the boxes of two grids cross, the cell has the later one."""
    shape = Shape.square(shape) if isinstance(shape, int) else shape
    corners: list[tuple[int, int] | None] = [None] * shape.cell_count
    for top, left in shape.grids or ONE_GRID:
        for r, c in np.ndindex(shape.size) if box else ():
            corner = box and (top + r - r % box[0], left + c - c % box[1])
            corners[shape.number_of((top + r, left + c))] = corner
    return bytes(NO_REGION if at is None else at % NO_REGION for at in _numbered(corners))


def windows(size: int) -> list[Path]:
    """Windoku's squares, one cell from each other and from the edges. Sizes are square."""
    side = math.isqrt(size)
    starts = range(1, size - side, side + 1) if side**2 == size else ()
    return [
        tuple((top + r, left + c) for r in range(side) for c in range(side))
        for top in starts
        for left in starts
    ]


def label_text(labels: bytes, width: int) -> str:
    """A character for each cell, and a word for each row."""
    text = "".join("." if label == NO_REGION else _LABELS[label] for label in labels)
    return " ".join(text[at : at + width] for at in range(0, len(text), width))


def read_layout(shape: Shape, box: Any, regions: object) -> tuple[Box | None, bytes | None]:
    """The boxes, the jigsaw or neither that `Rules` were given, however they were spelt."""
    if regions is None and box is None:
        return default_box(shape), None
    height, width = shape.size
    if regions is not None:
        if box is not None:
            raise ValueError("give box or regions, not both")
        labels = _read_labels(regions, shape)
        if labels == box_labels(shape, None):
            return None, None
        cells = labels.count(0)
        boxes = ((rows, cells // rows) for rows in range(1, cells + 1) if cells % rows == 0)
        tiles = (box for box in boxes if height % box[0] == width % box[1] == 0)
        box = next((box for box in tiles if box_labels(shape, box) == labels), None)
        if box is None or (1 in box and box not in ((1, width), (height, 1))):
            return None, labels
    try:
        rows, columns = map(operator.index, box)
    except (TypeError, ValueError):
        raise TypeError(f"box must be (rows, columns), not {reprlib.repr(box)}") from None
    if (rows, columns) in ((1, width), (height, 1)):
        if shape.grids:  # Boxes that are whole rows or columns add nothing.
            return None, None
    elif min(rows, columns) < 2 or height % rows or width % columns:
        raise ValueError(f"boxes of {rows}x{columns} do not tile a {height}x{width} grid")
    if rows * columns > len(shape.digits):
        raise ValueError(f"a box may have {len(shape.digits)} cells, not {rows}x{columns}")
    return (rows, columns), None


def _read_labels(regions: object, shape: Shape) -> bytes:
    """Each cell's region, numbered from 0 in the order that they first appear."""
    count, holes = shape.cell_count, shape.holes
    counts = count, count - len(holes)
    labels: list[Any] = np.ravel(np.asarray(regions, object)).tolist()
    if len(labels) not in counts and all(isinstance(label, str) for label in labels):
        labels = " ".join(labels).replace(",", " ").split()
        if len(labels) not in counts:
            labels = list("".join(labels))
    if len(labels) not in counts:
        raise ValueError(f"regions must label {count} cells at {shape}, not {len(labels)}")
    for hole in sorted(holes):
        labels[hole : hole + (len(labels) == count)] = [None]
    numbers = _numbered([None if label == "." else label for label in labels])
    _check_lengths(numbers, shape)
    return bytes(NO_REGION if number is None else number for number in numbers)


def _numbered(labels: list[Any]) -> list[int | None]:
    numbers: dict[object, int] = {}
    return [None if label is None else numbers.setdefault(label, len(numbers)) for label in labels]


def _check_lengths(numbers: list[int | None], shape: Shape) -> None:
    """Regions of unequal lengths are most likely a slip of the pen."""
    lengths, side = Counter(number for number in numbers if number is not None), max(shape.size)
    is_even = len(set(lengths.values())) == 1 and 1 < lengths[0] <= len(shape.digits)
    usual = lengths[0] if is_even else side
    for number, length in lengths.items():
        if length != usual:
            first = cell_name(shape.position_of(numbers.index(number)))
            raise ValueError(f"the region of {first} has {length} cells, not {usual}")
    if len(lengths) > NO_REGION:
        raise ValueError(f"there may be {NO_REGION} regions, not {len(lengths)}")
