"""The size and the layout of a puzzle's grids, from the arguments and the words of `Rules`."""

import functools
import operator
import re
import reprlib
from collections.abc import Iterable
from itertools import islice
from typing import Any

from ._shape import ONE_GRID, SIZES, Path, Shape, read_cell, read_sides

_SIZE_WORD = re.compile(r"([0-9]{1,4})(?:[x\N{MULTIPLICATION SIGN}]([0-9]{1,4}))?")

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


def check_size(size: int) -> int:
    if size not in SIZES:
        raise ValueError(f"size must be from {SIZES[0]} to {SIZES[-1]}, not {reprlib.repr(size)}")
    return size


def read_size(size: Any) -> tuple[int, int]:
    if isinstance(size, tuple | list):
        return read_sides("size", size, SIZES[-1])
    if not hasattr(size, "__index__"):
        raise TypeError(f"Rules start with a size, such as 9, not {reprlib.repr(size)}")
    side = check_size(operator.index(size))
    return side, side


def read_grids(grids: object, items: Iterable[object], sides: tuple[int, int]) -> Path:
    """The corners that `grids=` or a word states."""
    words = [word for item in items if isinstance(item, str) for word in split_words(item)]
    if not words and grids is None:
        return ONE_GRID
    names = sorted(LAYOUTS.keys() & map(spelling, words))
    if names and sides != (9, 9):
        raise ValueError(f"the grids of a {names[0]} are 9x9: for others, pass grids=")
    stated = {LAYOUTS[name] for name in names}
    if grids is not None:
        stated.add(_read_corners(grids))
    if len(stated) > 1:
        raise ValueError(f"the rules state more than one layout, among them {names[0]!r}")
    return min(stated, default=ONE_GRID)


@functools.lru_cache(64)
def shape_of(sides: tuple[int, int], digits: range | None, grids: Path) -> Shape:
    top, left = map(max, zip(*grids or ONE_GRID, strict=True))
    usual = range(1, max(sides) + 1)
    shape = Shape(top + sides[0], left + sides[1], digits or usual, grids)
    if max(shape[:2]) > LONGEST_SIDE:
        raise ValueError(f"the grids may span {LONGEST_SIDE} rows and columns, not {shape}")
    if grids and len(shape.digits) < len(usual):
        raise ValueError(
            f"{len(usual)} cells in a line cannot differ with digits={shape.digits}: "
            "grids=[] lets digits repeat in rows and columns"
        )
    return shape


def split_words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def spelling(word: str) -> str:
    return word.replace("-", "")


def split_size(text: str) -> tuple[int | tuple[int, int], str]:
    """The size that some words state, or 9, and the other words."""
    words = split_words(text)
    matches = filter(None, map(_SIZE_WORD.fullmatch, words))
    sizes = {(int(match[1]), int(match[2] or match[1])) for match in matches}
    if len(sizes) > 1:
        raise ValueError(f"the rules {reprlib.repr(text)} state more than one size")
    rows, columns = min(sizes, default=(9, 9))
    others = " ".join(word for word in words if not _SIZE_WORD.fullmatch(word))
    return rows if rows == columns else (rows, columns), others


def _read_corners(grids: object) -> Path:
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
