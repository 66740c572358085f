"""Scenes as SVG documents."""

from collections.abc import Sequence
from typing import Protocol

from .._rules import Rules
from . import areas, clues, grid, lines
from .pen import CELL, Bounds, Pen, Theme, rectangle
from .scene import Scene

__all__ = ["Overlay", "Theme", "draw", "draw_sheet"]

_BORDER = 2
_AXIS = 16
_NOTE = 16
"""The height of a line of the note under a grid."""
_AS_URL = str.maketrans({'"': "'"} | {sign: f"%{ord(sign):X}" for sign in "#%&<>"})


class Overlay(Protocol):
    """More to draw on a scene, all of it below the digits and pencil marks."""

    @property
    def foot(self) -> int:
        """The height that it needs below the grid."""

    def under(self, pen: Pen) -> str:
        """What goes below the grid's lines."""

    def over(self, pen: Pen) -> str:
        """What goes above them."""


def draw(
    scene: Scene,
    *,
    theme: Theme = "auto",
    axes: bool = False,
    inline: bool = False,
    overlay: Overlay | None = None,
) -> str:
    """Return a scene as an SVG document.

    `axes` numbers the rows and columns from 1. `inline` gives a small fragment of HTML instead.
    """
    pen = Pen(theme, inline)
    bounds = _bounds(scene.rules, _AXIS if axes else 0)
    bounds = bounds._replace(height=bounds.height + (overlay.foot if overlay else 0))
    body = pen.fill("paper", rectangle(*bounds))
    body += (grid.axes(pen, scene.rules.size) if axes else "") + _layers(pen, scene, overlay)
    document = pen.document(bounds, bounds.width, body, "Sudoku grid")
    return _embed(document, bounds) if inline else document


def draw_sheet(scenes: Sequence[Scene], captions: Sequence[str], footer: str) -> str:
    """Return scenes side by side, four to a row, as one SVG document."""
    pen = Pen("auto")
    each = [_bounds(scene.rules) for scene in scenes]
    step_x = max((bounds.width for bounds in each), default=9 * CELL) + 20
    parts, top = [], 0
    for first in range(0, len(scenes), 4):
        row = range(first, min(first + 4, len(scenes)))
        for index in row:
            left, bounds = (index - first) * step_x, each[index]
            caption = left + bounds.width // 2, top + bounds.height + 26, captions[index]
            parts += [
                f'<g transform="translate({left - bounds.left} {top - bounds.top})">',
                _layers(pen, scenes[index]),
                "</g>",
                pen.text("mark", 20, [caption]),
            ]
        top += max(each[index].height for index in row) + 48
    width = max(1, min(len(scenes), 4)) * step_x + 8
    if footer:
        parts.append(pen.text("mark", 22, [(width // 2 - 14, top + 14, footer)]))
    sheet = Bounds(-14, -14, width, top + 8 + (40 if footer else 0))
    body = pen.fill("paper", rectangle(*sheet)) + "".join(parts)
    return pen.document(sheet, width * 5 // 8, body, "Sudoku grids")


def _layers(pen: Pen, scene: Scene, overlay: Overlay | None = None) -> str:
    rules = scene.rules
    side, foot = rules.size * CELL, _margins(rules)[3]
    note = [(side // 2, side + foot + _NOTE * n, text) for n, text in enumerate(_note(rules), 1)]
    return "".join(
        [
            overlay.under(pen) if overlay else "",
            pen.tint("clash-cell", scene.clashes),
            lines.thin(pen, rules),
            areas.shading(pen, rules),
            lines.wide(pen, rules),
            grid.lines(pen, rules),
            areas.cages(pen, rules),
            clues.clues(pen, rules),
            overlay.over(pen) if overlay else "",
            grid.digits(pen, scene),
            grid.marks(pen, scene),
            pen.text("mark", 12, note),
        ]
    )


def _note(rules: Rules) -> list[str]:
    """The names of the rules that have nothing to draw."""
    names = [rule._unseen for rule in rules.constraints if rule._unseen]
    in_a_line = max(1, rules.size // 3)
    return [", ".join(names[at : at + in_a_line]) for at in range(0, len(names), in_a_line)]


def _margins(rules: Rules, least: int = 0) -> tuple[int, int, int, int]:
    """The room to the left, above, to the right and below, for clues outside the grid."""
    outside = clues.outside_cells(rules)
    rows, columns = {row for row, _ in outside}, {column for _, column in outside}
    return (
        CELL if -1 in columns else least,
        CELL if -1 in rows else least,
        CELL if rules.size in columns else 0,
        CELL if rules.size in rows else 0,
    )


def _bounds(rules: Rules, axis: int = 0) -> Bounds:
    left, top, right, foot = _margins(rules, axis)
    if note := _note(rules):
        foot += _NOTE * len(note) + 4
    side = rules.size * CELL + 2 * _BORDER
    return Bounds(-left - _BORDER, -top - _BORDER, left + side + right, top + side + foot)


def _embed(document: str, bounds: Bounds) -> str:
    """A picture for a page, which survives in a notebook that is not trusted.

    There JupyterLab strips SVG's tags and keeps their content: an image, not loose digits.
    """
    source = document.translate(_AS_URL)
    size = f'width="{bounds.width}" height="{bounds.height}"'
    return (
        f'<svg {size} viewBox="0 0 {bounds.width} {bounds.height}"><foreignObject {size}>'
        f'<img alt="Sudoku grid" {size} src="data:image/svg+xml,{source}"/></foreignObject></svg>'
    )
