"""Boxes and jigsaw regions, as a label for each cell."""

import functools
import math
import operator
from typing import Any, TypeAlias

import numpy as np

from ._shape import Path

Box: TypeAlias = tuple[int, int]
"""The rows and columns of a box."""

NO_REGION = 255


def usual_box(size: int) -> Box | None:
    rows = max((rows for rows in range(2, 6) if size % rows == 0 and rows**2 <= size), default=0)
    return (rows, size // rows) if rows else None


@functools.cache
def box_labels(size: int, box: Box | None) -> bytes:
    if box is None:
        return bytes([NO_REGION]) * size**2
    rows, columns = box
    return bytes(r // rows * rows + c // columns for r in range(size) for c in range(size))


def windows(size: int) -> list[Path]:
    """Windoku's squares, one cell from each other and from the edges. Sizes are square."""
    side = math.isqrt(size)
    starts = range(1, size - side, side + 1) if side**2 == size else ()
    return [
        tuple((top + r, left + c) for r in range(side) for c in range(side))
        for top in starts
        for left in starts
    ]


def read_layout(size: int, box: Any, regions: object) -> tuple[Box | None, bytes | None]:
    """The boxes, the jigsaw or neither that `Rules` were given, however they were spelt."""
    if regions is not None:
        if box is not None:
            raise ValueError("give box or regions, not both")
        labels = _number_labels(regions, size)
        if labels == box_labels(size, None):
            return None, None
        shapes = ((rows, size // rows) for rows in range(1, size + 1) if size % rows == 0)
        box = next((shape for shape in shapes if box_labels(size, shape) == labels), None)
        if box is None:
            return None, labels
    if box is None:
        return usual_box(size), None
    try:
        rows, columns = map(operator.index, box)
    except (TypeError, ValueError):
        raise TypeError(f"box must be (rows, columns), not {box!r}") from None
    if rows < 1 or rows * columns != size:
        raise ValueError(f"a box must have {size} cells, not {rows}x{columns}")
    # Boxes that are whole rows or columns add nothing.
    return None if size in (rows, columns) else (rows, columns), None


def _number_labels(regions: object, size: int) -> bytes:
    """Each cell's region, numbered from 0 in the order that they first appear."""
    labels: list[Any] = np.ravel(np.asarray(regions, object)).tolist()
    if len(labels) != size**2 and all(isinstance(label, str) for label in labels):
        labels = " ".join(labels).replace(",", " ").split()
        if len(labels) != size**2:
            labels = list("".join(labels))
    if len(labels) != size**2:
        raise ValueError(f"regions must label {size**2} cells at {size}x{size}, not {len(labels)}")
    numbers: dict[object, int] = {}
    return bytes(
        NO_REGION if label in (None, ".") else min(numbers.setdefault(label, len(numbers)), 254)
        for label in labels
    )
