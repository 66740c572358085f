"""Where each figure goes. Lengths are in mm.

A figure's box is chosen from a guess at the height of its words. The words then take what they
really need and the picture has the rest, so a wrong guess changes a size and nothing spills.
"""

import math
from dataclasses import dataclass, field

from ..._draw.captions import text_width
from .figures import Figure

WIDTH, HEIGHT = 180, 246
"""What is printed on, which fits both A4 and Letter."""

_GAP = 7
_BANNER = 10
"""The height of a page's title."""
_MM_IN_A_POINT = 25.4 / 72


@dataclass
class Box:
    """A figure's place on its page. With no height, its words run on over further pages."""

    figure: Figure
    left: float
    top: float
    width: float
    height: float | None


@dataclass
class Page:
    title: str
    boxes: list[Box] = field(default_factory=list)


def paginate(figures: list[Figure], per_page: int, title: str = "") -> list[Page]:
    """Fill pages in order, row by row. A figure that is too small in one slot spans several."""
    top = _BANNER if title else 0
    columns = max(
        range(1, per_page + 1),
        key=lambda across: min(WIDTH / across, HEIGHT / math.ceil(per_page / across) - _GAP),
    )
    rows = math.ceil(per_page / columns)
    across, down = (WIDTH + _GAP) / columns, (HEIGHT - top + _GAP) / rows
    spans = sorted(
        ((high, wide) for high in range(1, rows + 1) for wide in range(1, columns + 1)),
        key=math.prod,
    )
    pages: list[Page] = []
    row, column, next_row = 0, 0, rows
    for figure in figures:
        fitting = (it for it in spans if _fits(figure, it[1] * across - _GAP, it[0] * down - _GAP))
        span = next(fitting, None)
        high, wide = span or (rows, columns)
        if column + wide > columns:
            row, column = next_row, 0
        if not pages or row + high > rows or len(pages[-1].boxes) == per_page:
            pages.append(Page(title))
            row, column, next_row = 0, 0, 0
        height = high * down - _GAP if span else None
        box = Box(figure, column * across, top + row * down, wide * across - _GAP, height)
        pages[-1].boxes.append(box)
        column, next_row = column + wide, max(next_row, row + high)
    return pages


def _fits(figure: Figure, width: float, height: float) -> bool:
    heading = f"{figure.number} {figure.title} {figure.rating}"
    words = _height(heading, 10, width) + _height(figure.author, 8, width)
    words += sum(_height(paragraph, 8, width) for paragraph in figure.rules)
    least = min(figure.least, WIDTH - 1, (HEIGHT - 40) / figure.aspect)
    return min(width, (height - words) / figure.aspect) >= least


def _height(text: str, points: int, width: float) -> float:
    em = points * _MM_IN_A_POINT
    return math.ceil(text_width(text) * em / width) * 1.2 * em + bool(text)
