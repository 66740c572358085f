"""Scenes as SVG documents."""

from collections.abc import Sequence
from typing import Protocol

from .._shape import Shape
from . import areas, captions, clues, grid, hidden, lines, tags
from .captions import Sign
from .legend import Legend, legend_of
from .pen import CELL, Bounds, Pen, Theme, rectangle
from .scene import Scene

__all__ = ["Overlay", "Theme", "draw", "draw_for_print", "draw_sheet"]

_BORDER = 2
_AXIS = 16
_NARROWEST_WORDS = 6 * CELL
_AS_URL = str.maketrans({'"': "'"} | {sign: f"%{ord(sign):X}" for sign in "#%&<>"})


class Overlay(Protocol):
    """More to draw on a scene, all of it below the digits and pencil marks."""

    def under(self, pen: Pen) -> str:
        """What goes below the grid's lines."""

    def over(self, pen: Pen) -> str:
        """What goes above them."""

    def signs(self, pen: Pen) -> list[Sign]:
        """What it adds to the key below the grid."""


def draw(
    scene: Scene,
    *,
    theme: Theme = "auto",
    axes: bool = False,
    inline: bool = False,
    overlay: Overlay | None = None,
    has_key: bool = True,
) -> str:
    """Return a scene as an SVG document.

    `axes` numbers the rows and columns from 1. `inline` gives a small fragment of HTML instead.
    """
    pen = Pen(theme, inline)
    bounds, body = _figure(pen, scene, legend_of(scene.rules, False), axes, overlay, has_key)
    body = pen.fill("paper", rectangle(*bounds)) + body
    title = scene.heading and scene.heading.title
    document = pen.document(bounds, bounds.width, body, title or "Sudoku grid")
    return _embed(document, bounds) if inline else document


def draw_for_print(scene: Scene, with_clues: bool) -> tuple[str, Bounds]:
    """A picture that needs no colour, with its bounds. Its heading and rules are left to a page."""
    pen = Pen("light", for_print=True)
    legend = legend_of(scene.rules if with_clues else scene.rules._with(()), True)
    bounds, body = _figure(pen, scene._replace(heading=None), legend)
    return pen.document(bounds, bounds.width, body, "Sudoku grid"), bounds


def draw_sheet(scenes: Sequence[Scene], names: Sequence[str], footer: str) -> str:
    """Return scenes side by side, four to a row, as one SVG document."""
    pen = Pen("auto")
    figures = [_figure(pen, scene, legend_of(scene.rules, False)) for scene in scenes]
    each = [bounds for bounds, _ in figures]
    step_x = max((bounds.width for bounds in each), default=9 * CELL) + 20
    parts, top = [], 0
    for first in range(0, len(scenes), 4):
        row = range(first, min(first + 4, len(scenes)))
        for index in row:
            left, bounds = (index - first) * step_x, each[index]
            caption = left + bounds.width // 2, top + bounds.height + 26, names[index]
            parts += [
                f'<g transform="translate({left - bounds.left} {top - bounds.top})">',
                figures[index][1],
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


def _figure(
    pen: Pen,
    scene: Scene,
    legend: Legend,
    axes: bool = False,
    overlay: Overlay | None = None,
    has_key: bool = True,
) -> tuple[Bounds, str]:
    """A grid with all that surrounds it. Its top left corner is at (0, 0)."""
    shape = scene.rules._shape
    left, top, right, foot = _margins(legend, shape)
    body, signs = hidden.solved(pen, scene)
    body += _layers(pen, scene, legend, overlay)
    if axes:
        body += grid.axes(pen, shape, left, top)
        left, top = left + _AXIS, top + _AXIS
    signs = [*(overlay.signs(pen) if overlay else ()), *signs]
    signs += () if pen.for_print else legend.signs(pen)
    signs *= has_key
    width, bottom = shape.width * CELL, shape.height * CELL + foot
    if signs or scene.heading:
        # Many words get a wider column, so that the picture stays short.
        least = _NARROWEST_WORDS if len(signs) < 4 else 9 * CELL
        spare = max(0, least - left - width - right) // 2
        left, right = left + spare, right + spare
    room = left + width + right
    heading, above = captions.heading(pen, scene.heading, room / 2 - left, room)
    key, below = captions.key(pen, signs, room)
    top += above
    for words, x, y in (heading, 0, -top), (key, -left, bottom):
        body = (words and f'<g transform="translate({x} {y})">{words}</g>') + body
    size = room + 2 * _BORDER, top + bottom + below + 2 * _BORDER
    return Bounds(-left - _BORDER, -top - _BORDER, *size), body


def _layers(pen: Pen, scene: Scene, legend: Legend, overlay: Overlay | None) -> str:
    shape, drawn = scene.rules._shape, legend.customary
    return "".join(
        [
            grid.overlaps(pen, shape),
            overlay.under(pen) if overlay else "",
            pen.tint("clash-cell", scene.clashes),
            lines.thin(pen, drawn, shape),
            areas.shading(pen, drawn, shape),
            lines.wide(pen, drawn),
            grid.lines(pen, scene),
            tags.strokes(pen, legend.tags),
            areas.cages(pen, drawn),
            tags.labels(pen, legend.tags, drawn),
            clues.clues(pen, drawn, shape),
            overlay.over(pen) if overlay else "",
            grid.digits(pen, scene),
            grid.marks(pen, scene),
        ]
    )


def _margins(legend: Legend, shape: Shape) -> tuple[int, int, int, int]:
    """The room to the left, above, to the right and below, for clues outside the grid."""
    figures = (figure for tag in legend.tags for figure in tag.figures)
    outside = [figure.cells[0] for figure in figures if figure.style == "outside"]
    outside += clues.outside_cells(legend.customary)
    rows, columns = {row for row, _ in outside}, {column for _, column in outside}
    sides = -1 in columns, -1 in rows, shape.width in columns, shape.height in rows
    left, top, right, foot = (CELL * is_used for is_used in sides)
    return left, top, right, foot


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
