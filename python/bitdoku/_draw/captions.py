"""Words around a grid: its heading above, and the key to its signs below."""

import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from .._heading import Heading
from .pen import Pen, number

Sign: TypeAlias = tuple[str, str]
"""A small drawing about (0, 0), or none, and what it means."""

_KEY_SIZE, _KEY_LINE, _SIGN_WIDTH = 11, 15, 16
_LINES_FOR_A_SIGN = 4


def text_width(text: str) -> float:
    """A generous guess in ems, since the font is the reader's."""
    return sum(map(_width, text))


def _width(letter: str) -> float:
    if letter in " .,:;'()ijlft":
        return 0.34
    if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    return 0 if unicodedata.combining(letter) else 0.72 if letter.isupper() else 0.58


def wrap(text: str, ems: float, most: int) -> list[str]:
    """Text as lines of some width. What `most` lines cannot hold gives way to an ellipsis."""
    rest, lines = " ".join(text.split()), list[str]()
    while rest and len(lines) < most:
        end, used = 1, _width(rest[0])
        while end < len(rest) and (used := used + _width(rest[end])) <= ems:
            end += 1
        if end < len(rest) and (space := rest.rfind(" ", 0, end + 1)) > 0:
            end = space
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    if rest:
        lines[-1] += "\N{HORIZONTAL ELLIPSIS}"
    return lines


def heading(pen: Pen, words: Heading | None, middle: float, width: int) -> tuple[str, int]:
    """A title and an author from y = 0 down, and their height."""
    title, author = words or Heading()
    body, top = "", 0
    for ink, size, text in ("given", 15, title), ("mark", 12, author and f"by {author}"):
        for line in wrap(text or "", width / size / 1.1 - 1, 3):
            top += size + 4
            body += pen.text(ink, size, [(middle, top - 2, line)])
    return body, top and top + 6


def key(pen: Pen, signs: Iterable[Sign], width: int) -> tuple[str, int]:
    """Signs with their captions from y = 0 down, side by side if short, and their height."""
    body, left, top = "", float(width), 0
    for sign, caption in signs:
        indent = _SIGN_WIDTH if sign else 0
        lines = wrap(caption, (width - indent) / _KEY_SIZE - 1, _LINES_FOR_A_SIGN)
        needed = width if lines[1:] or not sign else indent + _KEY_SIZE * text_width("".join(lines))
        if left + needed > width:
            left, top = 0, top + _KEY_LINE
        rows = [(indent - 7, 4 + _KEY_LINE * n, line) for n, line in enumerate(lines)]
        words = pen.text("mark", _KEY_SIZE, rows, from_left=True)
        body += f'<g transform="translate({number(left + 7)} {top - 2})">{sign}{words}</g>'
        left, top = left + needed + 8, top + _KEY_LINE * len(lines[1:])
    return body, top and top + 6
