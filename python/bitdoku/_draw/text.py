"""Drawing grids as text."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._chunk import Chunk, Grids
from .._native import SYMBOLS
from .._rules import Rules
from .scene import Scene, digits_of, scene_of

Style: TypeAlias = Literal["line", "grid", "boxed"]
STYLES = get_args(Style)


def boxed(texts: Sequence[str], rules: Rules) -> str:
    """The text of each cell, in aligned columns and with a frame around each box."""
    size = rules.size
    height, width = rules.box or (size, size)
    widths = [max(map(len, texts[column::size])) for column in range(size)]
    padded = [text.ljust(widths[cell % size]) for cell, text in enumerate(texts)]
    runs = [f" {' '.join(padded[cell : cell + width])} " for cell in range(0, len(texts), width)]
    across = size // width
    rows = [f"|{'|'.join(runs[first : first + across])}|" for first in range(0, len(runs), across)]
    frame = f"+{'+'.join('-' * len(run) for run in runs[:across])}+"
    bands = ("\n".join([*rows[first : first + height], frame]) for first in range(0, size, height))
    return "\n".join([frame, *bands])


def as_text(scene: Scene) -> str:
    """A scene in a frame. Pencil marks are written as forums do, with `_` where none is left."""
    texts = [SYMBOLS[digit - 1] if digit else "." for digit in scene.cells]
    for cell, bits in enumerate(scene.candidates or ()):
        if not scene.cells[cell]:
            texts[cell] = "".join(SYMBOLS[digit - 1] for digit in digits_of(bits)) or "_"
    return boxed(texts, scene.rules)


def pencil_mark_texts(candidates: NDArray[np.bool_], rules: Rules) -> list[str]:
    """The text of each puzzle in a bool array (..., size, size, size)."""
    chunk = Chunk.of_candidates(rules, candidates)
    return [as_text(scene_of(chunk.row(row))) for row in range(len(chunk.givens))]


def check_blank(blank: str) -> str:
    """Return `blank` if it can stand for an empty cell."""
    if not isinstance(blank, str) or len(blank) != 1 or not blank.isprintable():
        raise ValueError(f"blank must be one character, not {blank!r}")
    if blank in "123456789":
        raise ValueError(f"blank cannot be the digit {blank}")
    return blank


def grid_strings(
    grids: Grids, rules: Rules, *, blank: str = ".", style: Style = "line"
) -> list[str]:
    """The text of each of some contiguous, well-formed grids."""
    if style == "line" and blank == ".":
        return _native.format_lines(grids)
    end = "\n" if style == "line" else "\n\n"
    return file_text(grids, rules, blank=blank, style=style).decode().split(end)[:-1]


def file_text(grids: Grids, rules: Rules, *, blank: str = ".", style: Style = "line") -> bytes:
    """The same as UTF-8 for a file, with an empty line after each laid-out grid."""
    size, cells = rules.size, rules.size**2
    text = _native.format_text(grids.reshape(-1, cells))
    if style != "line":
        page = boxed("?" * cells, rules) if style == "boxed" else "\n".join(["?" * size] * size)
        template = np.frombuffer(f"{page}\n\n".encode(), np.uint8)
        lines = np.frombuffer(text, np.uint8).reshape(-1, cells + 1)
        pages = np.tile(template, (len(lines), 1))
        pages[:, template == ord("?")] = lines[:, :cells]
        text = pages.tobytes()
    return text if blank == "." else text.replace(b".", blank.encode())
