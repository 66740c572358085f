"""Constraints that are drawn as lines: thermometers, arrows, diagonals and coloured lines."""

import math
from collections import defaultdict
from collections.abc import Sequence

from .. import constraints as c
from .._constraint import Constraint, Line
from .._shape import Shape
from .pen import CELL, Pen, Point, centre, circle, polyline

_TWO_ENDED = (c.Between, c.DoubleArrow, c.Lockout)
_RING = 15
"""The radius of a circle around a digit."""


def thin(pen: Pen, rules: Sequence[Constraint], shape: Shape) -> str:
    """Thin lines, then the hollow shapes that they end in, which hide what is under them."""
    ends = dict.fromkeys(_ends(pen, rule) for rule in rules)
    return "".join([*(_thin(pen, rule, shape) for rule in rules), *ends])


def wide(pen: Pen, rules: Sequence[Constraint]) -> str:
    """Wide lines, which let what is under them show."""
    inks: dict[str, str] = defaultdict(str)
    for rule in rules:
        if isinstance(rule, c.Thermo | c.SlowThermo | Line) and not isinstance(rule, _TWO_ENDED):
            ink, points = rule._colour, list(map(centre, rule.cells))
            inks[ink] += pen.stroke(ink, polyline(points), 9)
            if not isinstance(rule, Line):
                inks[ink] += pen.fill(ink, circle(points[0], 12.5))
    # Faded together, so that lines which branch or share a bulb are one shape.
    return "".join(pen.faint(0.5, body) for body in inks.values())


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
