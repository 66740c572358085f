"""Constraints that are drawn as lines: thermometers, arrows, diagonals and coloured lines."""

import math
from collections import defaultdict

from .. import constraints as c
from .._constraint import Constraint, Line
from .._rules import Rules
from .pen import CELL, Pen, Point, centre, circle, polyline

_TWO_ENDED = (c.Between, c.DoubleArrow, c.Lockout)
_RING = 15
"""The radius of a circle around a digit."""


def thin(pen: Pen, rules: Rules) -> str:
    """Thin lines, then the hollow shapes that they end in, which hide what is under them."""
    ends = dict.fromkeys(_ends(pen, rule) for rule in rules.constraints)
    return "".join([*(_thin(pen, rule, rules.size) for rule in rules.constraints), *ends])


def wide(pen: Pen, rules: Rules) -> str:
    """Wide lines, which let what is under them show."""
    inks: dict[str, str] = defaultdict(str)
    for rule in rules.constraints:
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


def _thin(pen: Pen, rule: Constraint, size: int) -> str:
    if isinstance(rule, c.Diagonal):
        side = size * CELL
        top, foot = (0, side) if rule.direction == "falling" else (side, 0)
        return pen.faint(0.7, pen.stroke(rule._colour, polyline([(0, top), (side, foot)]), 1.5))
    if isinstance(rule, c.Arrow):
        *points, (x, y) = map(centre, rule._drawn())
        # The head stops short, where a digit does not hide it.
        tip = x + (points[-1][0] - x) / 6, y + (points[-1][1] - y) / 6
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
