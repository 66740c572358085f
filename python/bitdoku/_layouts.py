"""Where the grids of an overlapping puzzle lie."""

import reprlib
from collections.abc import Iterable
from itertools import islice

from ._shape import Path, read_cell

MOST_GRIDS = 32
LONGEST_SIDE = 100
"""Of the rectangle around all the grids."""


def _chequered(rows: int, columns: int) -> Path:
    """Grids on the dark squares of a chessboard, which share their corner boxes."""
    return tuple((6 * r, 6 * c) for r in range(rows) for c in range(columns) if (r + c) % 2 == 0)


LAYOUTS: dict[str, Path] = {
    "samurai": _chequered(3, 3),
    "twodoku": _chequered(2, 2),
    "butterfly": ((0, 0), (0, 3), (3, 0), (3, 3)),
    "flower": ((0, 3), (3, 0), (3, 3), (3, 6), (6, 3)),
    "sohei": ((0, 6), (6, 0), (6, 12), (12, 6)),
    "windmill": ((0, 3), (3, 12), (6, 6), (9, 0), (12, 9)),
    "gattai8": _chequered(3, 5),
    "shogun": _chequered(3, 7),
    "sumo": _chequered(5, 5),
}
"""The top-left corners of their 9x9 grids, in reading order."""


def read_corners(grids: object) -> Path:
    """What `grids=` was given, in reading order."""
    is_list = isinstance(grids, Iterable) and not isinstance(grids, str)
    items = list(islice(grids, MOST_GRIDS + 1)) if is_list else [None]  # type: ignore[call-overload]
    corners = [cell for cell in map(read_cell, items) if cell and len(cell) == 2]
    if len(corners) < len(items):
        raise TypeError(
            f"grids must list top-left corners, as in [(0, 0), (6, 6)], not {reprlib.repr(grids)}"
        )
    if len(corners) > MOST_GRIDS:
        raise ValueError(f"there may be at most {MOST_GRIDS} grids")
    if any(map(min, zip(*corners, strict=True))):
        raise ValueError(
            f"the topmost grid must start in row 0, and the leftmost in column 0, "
            f"unlike {reprlib.repr(grids)}"
        )
    return tuple(sorted(set(corners)))
