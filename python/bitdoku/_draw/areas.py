"""Constraints that are drawn as areas: cages, shaded regions and marked cells."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from .. import constraints as c
from .._constraint import Constraint, Marks
from .._regions import windows
from .._shape import Path, Position, Shape
from .pen import CELL, Pen, Point, centre, circle, polyline, rectangle

_STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_TWIN_COLOURS = ("#f0a030", "#30b0a0", "#e070b0", "#7090f0", "#90c030", "#b080e0")


def outline(cells: Path, inset: float) -> str:
    """The path around some cells, a little inside their edges."""
    inside, loops = set(cells), []
    # An edge is a cell and a heading, walked with the cell on the right.
    edges = {
        (cell, heading): None
        for cell in cells
        for heading in _STEPS
        if _move(cell, _left(heading)) not in inside
    }
    while edges:
        (cell, heading), corners = next(iter(edges)), []
        while (cell, heading) in edges:
            del edges[cell, heading]
            left, ahead = _left(heading), _move(cell, heading)
            if ahead not in inside:
                corners.append(_corner(cell, heading, CELL / 2 - inset, CELL / 2 - inset))
                heading = -left[0], -left[1]
            elif _move(ahead, left) in inside:
                corners.append(_corner(cell, heading, CELL / 2 + inset, CELL / 2 - inset))
                cell, heading = _move(ahead, left), left
            else:
                cell = ahead
        loops.append(polyline(corners) + "z")
    return "".join(loops)


def _move(cell: Position, step: Position) -> Position:
    return cell[0] + step[0], cell[1] + step[1]


def _left(heading: Position) -> Position:
    return -heading[1], heading[0]


def _corner(cell: Position, heading: Position, forward: float, leftward: float) -> Point:
    """A point so far ahead of a cell's centre, and so far to the left."""
    (x, y), left = centre(cell), _left(heading)
    return (
        x + heading[1] * forward + left[1] * leftward,
        y + heading[0] * forward + left[0] * leftward,
    )


def cages(pen: Pen, rules: Sequence[Constraint]) -> str:
    """Dashed outlines, each with its sum in its first cell."""
    depths: Counter[Position] = Counter()
    taken: Counter[Position] = Counter()
    for rule in rules:
        if isinstance(rule, c.Quadruple):  # A sum makes way for a circle on its corner.
            taken[max(rule.cells)] = 9
    outlines, backing, sums = "", "", []
    for cage in rules:
        if isinstance(cage, c.Cage):
            # A cage that overlaps others is drawn further in.
            depth = max(depths[cell] for cell in cage.cells)
            for cell in cage.cells:
                depths[cell] = depth + 1
            outlines += outline(cage.cells, 3.5 + 2.5 * (depth % 4))
            if text := cage._label():
                (row, column), width = cage.cells[0], 5 * len(text) + 2
                left, top = column * CELL + 2 + taken[row, column], row * CELL + 2
                taken[row, column] += width + 2
                backing += rectangle(left, top, width, 9)
                sums.append((left + width / 2, top + 7.5, text))
    dashes = pen.stroke("clue", outlines, 0.8, dashed=True)
    return dashes + pen.fill("paper", backing) + pen.text("clue", 9, sums)


def shading(pen: Pen, rules: Sequence[Constraint], shape: Shape) -> str:
    """Tints, which let what is under them show."""
    parts, tags = [], itertools.count()
    for rule in rules:
        match rule:
            case c.ExtraRegion() | c.Windoku():
                regions = [rule.cells] if isinstance(rule, c.ExtraRegion) else windows(shape.width)
                path = "".join(outline(region, 2.5) for region in regions)
                parts.append(pen.faint(0.3, pen.fill(rule._colour, path)))
            case c.Clone():
                parts += _tagged(pen, [rule.cells, rule.clones], next(tags))
            case Marks():
                parts.append(_marked(pen, rule, shape))
    return "".join(parts)


def _tagged(pen: Pen, areas: list[Path], index: int) -> Iterator[str]:
    """Areas that belong together, in one colour and with one letter."""
    colour = _TWIN_COLOURS[index % len(_TWIN_COLOURS)]
    for area in areas:
        x, y = centre(max(area))
        yield pen.faint(0.3, pen.fill(colour, outline(area, 2.5)))
        yield pen.label("mark", 8, (x + 10.5, y + 10.5), chr(ord("a") + index % 26))


def _marked(pen: Pen, rule: Marks, shape: Shape) -> str:
    centres = list(map(centre, rule.cells))
    if isinstance(rule, c.Odd):
        return pen.faint(0.4, pen.fill(rule._colour, "".join(circle(at, 13) for at in centres)))
    if isinstance(rule, c.Even):
        squares = (rectangle(x - 13, y - 13, 26, 26) for x, y in centres)
        return pen.faint(0.4, pen.fill(rule._colour, "".join(squares)))
    tint = pen.faint(0.3, pen.tint(rule._colour, rule.cells))
    if not isinstance(rule, c.Minimum | c.Maximum):
        return tint
    base, tip = (12.5, 15.5) if isinstance(rule, c.Maximum) else (15.5, 12.5)
    chevrons = (
        polyline(_corner(cell, step, *at) for at in ((base, -4), (tip, 0), (base, 4)))
        for cell in rule.cells
        for step in _STEPS
        if shape.has(beside := _move(cell, step)) and beside not in rule.cells
    )
    return tint + pen.stroke("clue", "".join(chevrons), 1)
