"""Puzzles as text."""

from typing import Any, Literal, TypeAlias

import numpy as np

from . import _kinds, _native

Style: TypeAlias = Literal["line", "grid", "boxed"]

_RULE = "+-------+-------+-------+\n"
_BAND = "| ? ? ? | ? ? ? | ? ? ? |\n" * 3
_TEMPLATES = {
    "line": "?" * 81,
    "grid": "\n".join(["?" * 9] * 9),
    "boxed": (_RULE + (_BAND + _RULE) * 3).rstrip(),
}
STYLES = tuple(_TEMPLATES)

_CHARACTERS = np.frombuffer(b".123456789", np.uint8)


def to_string(puzzles: object, *, blank: str = ".", style: Style = "line") -> Any:
    """Write puzzles as text: a `str` for one, a list of them for a batch, a Series for a Series.

    `blank` is the character for an empty cell. `style` is "line" (81 characters), "grid" (nine
    lines of nine) or "boxed" (spaced, in a frame). There is no final line end.
    """
    check_blank(blank)
    if style not in _TEMPLATES:
        raise ValueError(f"style must be 'line', 'grid' or 'boxed', not {style!r}")
    batch = _kinds.as_batch(puzzles, givens_for="to_string")
    strings = []
    for start, stop in batch.spans():
        strings += grid_strings(batch.checked_cells(start, stop), blank=blank, style=style)
    if isinstance(batch, _kinds.strings.SeriesOf) and batch.shape:
        return type(batch.series)(strings, batch.series.index, name=batch.series.name)
    return _kinds.batch.nest(strings, batch.shape)


def check_blank(blank: str) -> str:
    """Return `blank` if it can stand for an empty cell."""
    if not isinstance(blank, str) or len(blank) != 1 or not blank.isprintable():
        raise ValueError(f"blank must be one character, not {blank!r}")
    if blank in "123456789":
        raise ValueError(f"blank cannot be the digit {blank}")
    return blank


def grid_strings(grids: "_kinds.Grids", *, blank: str = ".", style: Style = "line") -> list[str]:
    """The text of each of some contiguous grids, whose values are known to be 0 to 9."""
    if style == "line" and blank == ".":
        return _native.format_lines(grids)
    end = "\n" if style == "line" else "\n\n"
    return file_text(grids, blank=blank, style=style).decode().split(end)[:-1]


def file_text(grids: "_kinds.Grids", *, blank: str = ".", style: Style = "line") -> bytes:
    """The same as UTF-8 for a file, with an empty line after each laid-out grid."""
    if style == "line":
        text = _native.format_text(grids)
    else:
        template = np.frombuffer(f"{_TEMPLATES[style]}\n\n".encode(), np.uint8)
        pages = np.tile(template, (grids.size // 81, 1))
        pages[:, template == ord("?")] = _CHARACTERS[grids.reshape(-1, 81)]
        text = pages.tobytes()
    return text if blank == "." else text.replace(b".", blank.encode())
