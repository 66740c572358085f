"""Constraints that are drawn as lines: thermometers, arrows, diagonals and coloured lines."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

from .. import constraints as c
from .._constraint import Constraint, Line, OnCells
from .._shape import Path, Position, Shape
from .pen import CELL, Pen, Point, centre, circle, polyline

_TWO_ENDED = (c.Between, c.DoubleArrow, c.Lockout)
THIN = (c.Arrow, *_TWO_ENDED)
_WIDTH = 9
_RING = 15
"""The radius of a circle around a digit."""


def is_unbroken(cells: Path) -> bool:
    """Whether each cell touches the next, if only at a corner."""
    pairs = itertools.pairwise(cells)
    return all(max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1 for one, other in pairs)


def segments(cells: Path) -> list[tuple[Position, Position]]:
    """The steps of a line, written alike whichever way it runs."""
    return [(min(step), max(step)) for step in itertools.pairwise(cells) if step[0] != step[1]]


def wide_lines(rules: Sequence[Constraint]) -> list[OnCells]:
    kinds = c.Thermo, c.SlowThermo, Line
    return [rule for rule in rules if isinstance(rule, kinds) and not isinstance(rule, THIN)]


def thin(pen: Pen, rules: Sequence[Constraint], shape: Shape) -> str:
    """Thin lines, then the hollow shapes that they end in, which hide what is under them."""
    ends = dict.fromkeys(_ends(pen, rule) for rule in rules)
    return "".join([*(_thin(pen, rule, shape) for rule in rules), *ends])


def wide(pen: Pen, rules: Sequence[Constraint]) -> str:
    """Wide lines, which let what is under them show."""
    lines = wide_lines(rules)
    lanes: dict[tuple[Position, Position], list[str]] = defaultdict(list)
    for line in lines:
        for segment in segments(line.cells):
            lanes[segment] += [line._colour] * (line._colour not in lanes[segment])
    inks: dict[str, str] = defaultdict(str)
    for line in lines:
        ink, steps = line._colour, segments(line.cells)
        if is_unbroken(line.cells) and not any(lanes[step][1:] for step in steps):
            inks[ink] += pen.stroke(ink, polyline(map(centre, line.cells)), _WIDTH)
        else:
            inks[ink] += "".join(_lane(pen, ink, step, lanes[step]) for step in steps)
        if not is_unbroken(line.cells):  # Dots tell its own cells from those that it leaps.
            inks[ink] += pen.fill(ink, "".join(circle(centre(it), 7) for it in line.cells))
        if not isinstance(line, Line):
            inks[ink] += pen.fill(ink, circle(centre(line.cells[0]), 12.5))
    # Faded together, so that lines which branch or share a bulb are one shape.
    return "".join(pen.faint(0.5, body) for body in inks.values())


def _lane(pen: Pen, ink: str, segment: tuple[Position, Position], inks: list[str]) -> str:
    """One step of a line, beside the other inks that take it. A leap is dashed."""
    start, end = map(centre, segment)
    pitch = (_WIDTH + 5) / len(inks)
    aside = pitch * (inks.index(ink) - (len(inks) - 1) / 2) / math.dist(start, end)
    across, down = aside * (start[1] - end[1]), aside * (end[0] - start[0])
    path = polyline((x + across, y + down) for x, y in (start, end))
    if not is_unbroken(segment):
        return pen.stroke(ink, path, 2.5, dashed=True)
    return pen.stroke(ink, path, min(_WIDTH, 0.8 * pitch))


def arrowhead(start: Point, tip: Point, length: float) -> str:
    """The path of a head at `tip`, for a line that comes from `start`."""
    back = math.atan2(start[1] - tip[1], start[0] - tip[0])
    one, other = (
        (tip[0] + length * math.cos(angle), tip[1] + length * math.sin(angle))
        for angle in (back - 0.6, back + 0.6)
    )
    return polyline([one, tip, other])


def short_of(start: Point, end: Point) -> Point:
    """Where an arrow stops, so that a digit does not hide its head."""
    return end[0] + (start[0] - end[0]) / 6, end[1] + (start[1] - end[1]) / 6


def _thin(pen: Pen, rule: Constraint, shape: Shape) -> str:
    if isinstance(rule, c.Diagonal):
        (x, y), *_, (far_x, far_y) = map(centre, rule._covered(shape) * 2)
        reach = CELL / 2 if rule.direction == "falling" else -CELL / 2
        ends = (x - reach, y - CELL / 2), (far_x + reach, far_y + CELL / 2)
        return pen.faint(0.7, pen.stroke(rule._colour, polyline(ends), 1.5))
    if isinstance(rule, c.Arrow):
        *points, end = map(centre, rule._drawn())
        tip = short_of(points[-1], end)
        return pen.stroke(rule._colour, polyline([*points, tip]) + arrowhead(points[-1], tip, 8), 2)
    if isinstance(rule, _TWO_ENDED):
        return pen.faint(0.7, pen.stroke(rule._colour, polyline(map(centre, rule.cells)), 3))
    return ""


def _ends(pen: Pen, rule: Constraint) -> str:
    """The hollow shapes in which a line starts or ends."""
    match rule:
        case c.Arrow():
            path = polyline(map(centre, rule.bulb))
        case c.Between() | c.DoubleArrow():
            path = "".join(polyline([centre(rule.cells[end])]) for end in (0, -1))
        case c.Lockout():
            ends = (centre(rule.cells[end]) for end in (0, -1))
            path = "".join(f"M{x - 16:g} {y:g}l16-16 16 16-16 16z" for x, y in ends)
            return pen.fill("paper", path) + pen.stroke(rule._colour, path, 1.5)
        case _:
            return ""
    return pen.stroke(rule._colour, path, 2 * _RING + 1) + pen.stroke("paper", path, 2 * _RING - 2)
