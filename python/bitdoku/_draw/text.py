"""Drawing grids as text."""

import functools
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from .._chunk import Chunk, Grids, is_plain
from .._lines import format_lines, format_text
from .._rules import Rules
from .scene import Scene, digits_of, scene_of, walls

Style: TypeAlias = Literal["line", "grid", "boxed"]
STYLES = get_args(Style)


def boxed(texts: Sequence[str], rules: Rules) -> str:
    """The text of each cell, in aligned columns and with a frame around each box."""
    shape = rules._shape
    height, width = rules.box or rules.shape
    if any(top % height or left % width for top, left in rules.grids):
        height, width = rules.shape
    widths = [max(map(len, texts[column :: shape.width])) for column in range(shape.width)]
    padded = [text.ljust(widths[cell % shape.width]) for cell, text in enumerate(texts)]
    runs = [f" {' '.join(padded[cell : cell + width])} " for cell in range(0, len(texts), width)]
    across, lines = shape.width // width, []
    rows = [runs[first : first + across] for first in range(0, len(runs), across)]
    bands = [rows[first : first + height] for first in range(0, len(rows), height)]
    # A box of holes has no frame of its own.
    shown = [[any(map(str.strip, box)) for box in zip(*band, strict=True)] for band in bands]
    edges = pairwise([[False] * across, *shown, [False] * across])
    for (above, below), band in zip(edges, [*bands, []], strict=True):
        tops = list(map(max, above, below))
        spans = [" -"[top] * len(run) for top, run in zip(tops, rows[0], strict=True)]
        lines.append(_between(_joints(tops, "+"), spans))
        lines += (_between(_joints(below, "|"), row) for row in band)
    return "\n".join(line.rstrip() for line in lines)


def _joints(boxes: list[bool], joint: str) -> list[str]:
    return [joint if any(pair) else " " for pair in pairwise([False, *boxes, False])]


def _walled(texts: Sequence[str], rules: Rules) -> str:
    """The text of each cell, with a wall around each region of a jigsaw."""
    (rows, columns), width = rules.shape, max(map(len, texts)) + 2
    across, down = walls(rules)
    lines = []
    for row, line in enumerate(across):
        joints = [
            "+"
            if any(line[max(at - 1, 0) : at + 1])
            else "|"
            if any(down[at][row : row + 1])
            else " "
            for at in range(columns + 1)
        ]
        lines.append(_between(joints, [("-" if wall else " ") * width for wall in line]))
        if row < rows:
            cells = [text.center(width) for text in texts[row * columns : (row + 1) * columns]]
            lines.append(_between(["|" if each[row] else " " for each in down], cells))
    return "\n".join(lines)


def _between(joints: Sequence[str], spans: Sequence[str]) -> str:
    return "".join(map(str.__add__, joints, [*spans, ""]))


def _cell_texts(scene: Scene) -> list[str]:
    """Pencil marks are written as forums do, with `_` where none is left."""
    symbols = f".{scene.rules._shape.symbols}"
    texts = [symbols[rank] for rank in scene.cells]
    for cell, bits in enumerate(scene.candidates or ()):
        if not scene.cells[cell]:
            texts[cell] = "".join(symbols[rank] for rank in digits_of(bits)) or "_"
    return _with_holes(texts, scene.rules)


def _with_holes(texts: Sequence[str], rules: Rules) -> list[str]:
    holes = rules._shape.holes
    return [" " if cell in holes else text for cell, text in enumerate(texts)]


def framed(texts: Sequence[str], rules: Rules) -> str:
    """The text of each cell, with a frame around each box or region."""
    return (boxed if rules.regions is None else _walled)(texts, rules)


def rule_lines(rules: Rules, *, has_frame: bool = True) -> list[str]:
    """What goes under a laid-out grid, so that neither a person nor `read` misses a rule."""
    bare = rules._with([]) if rules.constraints else rules
    is_drawn = has_frame and rules.regions and bare._shape.is_ordinary
    shape = [] if is_drawn or is_plain(bare) else [bare]
    return [repr(rule) for rule in (*shape, *rules.constraints)]


def as_text(scene: Scene, *others: Scene) -> str:
    """A scene in a frame, with any others of its size beside it, and its rules below."""
    grids = (framed(_cell_texts(each), scene.rules).splitlines() for each in (scene, *others))
    listed = (text[:300] + "..." * (len(text) > 300) for text in rule_lines(scene.rules))
    padded = ([line.ljust(max(map(len, grid))) for line in grid] for grid in grids)
    return "\n".join([*("   ".join(row).rstrip() for row in zip(*padded, strict=True)), *listed])


def pencil_mark_texts(candidates: NDArray[np.bool_], rules: Rules) -> list[str]:
    """The text of each puzzle in a bool array (..., rows, columns, digits)."""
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
        return format_lines(grids, rules._shape)
    end = "\n" if style == "line" else "\n\n"
    return file_text(grids, rules, blank=blank, style=style).decode().split(end)[:-1]


@functools.lru_cache(16)
def _page(rules: Rules, style: Style) -> tuple[NDArray[np.uint8], NDArray[np.intp] | slice]:
    """A laid-out grid with "?" for each cell, and which places of a line those are."""
    marks, width = _with_holes("?" * rules._shape.cell_count, rules), rules.shape[1]
    rows = ("".join(marks[at : at + width]) for at in range(0, len(marks), width))
    page = framed(marks, rules) if style == "boxed" else "\n".join(rows)
    shown = np.flatnonzero(np.array(marks) == "?") if " " in marks else slice(len(marks))
    return np.frombuffer(f"{page}\n\n".encode(), np.uint8), shown


def file_text(grids: Grids, rules: Rules, *, blank: str = ".", style: Style = "line") -> bytes:
    """The same as UTF-8 for a file, with an empty line after each laid-out grid."""
    cells = rules._shape.cell_count
    text = format_text(grids, rules._shape)
    if style != "line":
        template, shown = _page(rules, style)
        lines = np.frombuffer(text, np.uint8).reshape(-1, cells + 1)
        pages = np.tile(template, (len(lines), 1))
        pages[:, template == ord("?")] = lines[:, shown]
        text = pages.tobytes()
    return text if blank == "." else text.replace(b".", blank.encode())
