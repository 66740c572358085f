"""Drawing grids as text."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._chunk import Chunk, Grids
from .._native import SYMBOLS
from .._rules import Rules
from .scene import Scene, digits_of, scene_of, walls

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


def _walled(texts: Sequence[str], rules: Rules) -> str:
    """The text of each cell, with a wall around each region of a jigsaw."""
    size, width = rules.size, max(map(len, texts)) + 2
    across, down = walls(rules)
    lines = []
    for row, line in enumerate(across):
        joints = [
            "+" if any(line[max(at - 1, 0) : at + 1]) else "|" if down[at][row] else " "
            for at in range(size + 1)
        ]
        lines.append(_between(joints, [("-" if wall else " ") * width for wall in line]))
        if row < size:
            cells = [text.center(width) for text in texts[row * size : (row + 1) * size]]
            lines.append(_between(["|" if each[row] else " " for each in down], cells))
    return "\n".join(lines)


def _between(joints: Sequence[str], spans: Sequence[str]) -> str:
    return "".join(map(str.__add__, joints, [*spans, ""]))


def _cell_texts(scene: Scene) -> list[str]:
    """Pencil marks are written as forums do, with `_` where none is left."""
    texts = [SYMBOLS[digit - 1] if digit else "." for digit in scene.cells]
    for cell, bits in enumerate(scene.candidates or ()):
        if not scene.cells[cell]:
            texts[cell] = "".join(SYMBOLS[digit - 1] for digit in digits_of(bits)) or "_"
    return texts


def framed(texts: Sequence[str], rules: Rules) -> str:
    """The text of each cell, with a frame around each box or region."""
    return (boxed if rules.regions is None else _walled)(texts, rules)


def rule_lines(rules: Rules, *, has_frame: bool = True) -> list[str]:
    """What goes under a laid-out grid, so that neither a person nor `read` misses a rule."""
    layout = {} if has_frame and rules.regions else rules._layout()
    shape = [Rules(rules.size, **layout)] if layout else []
    return [repr(rule) for rule in (*shape, *rules.constraints)]


def as_text(scene: Scene, *others: Scene) -> str:
    """A scene in a frame, with any others of its size beside it, and its rules below."""
    grids = (framed(_cell_texts(each), scene.rules).splitlines() for each in (scene, *others))
    listed = (text[:300] + "..." * (len(text) > 300) for text in rule_lines(scene.rules))
    return "\n".join([*map("   ".join, zip(*grids, strict=True)), *listed])


def pencil_mark_texts(candidates: NDArray[np.bool_], rules: Rules) -> list[str]:
    """The text of each puzzle in a bool array (..., size, size, size)."""
    chunk = Chunk.of_candidates(rules, candidates)
    return [boxed(_cell_texts(scene_of(chunk.row(row))), rules) for row in range(len(chunk.givens))]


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
        page = framed("?" * cells, rules) if style == "boxed" else "\n".join(["?" * size] * size)
        template = np.frombuffer(f"{page}\n\n".encode(), np.uint8)
        lines = np.frombuffer(text, np.uint8).reshape(-1, cells + 1)
        pages = np.tile(template, (len(lines), 1))
        pages[:, template == ord("?")] = lines[:, :cells]
        text = pages.tobytes()
    return text if blank == "." else text.replace(b".", blank.encode())
