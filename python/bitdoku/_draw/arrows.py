"""The links of a step, as arrows between the pencil marks."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple, TypeAlias

from .._regions import NO_REGION
from .._rules import Rules
from .._shape import Position
from .grid import MarkLayout, marks_of
from .pen import CELL, Pen, Point, number, polyline
from .scene import Candidate

Node: TypeAlias = Sequence[Candidate]
Arrow: TypeAlias = tuple[Node, Node, bool]
"""The candidates that a link leads from, those that it leads to, and whether it is strong."""

_RADIUS = 5.5
"""That of the badge behind a candidate of the usual size."""
_USUAL_PITCH = 11
_MOST_VICTIMS_LINKED = 3


class Plan(NamedTuple):
    """Where the candidates of some rules are drawn. Their digits are ranks."""

    rules: Rules
    marks: MarkLayout

    @classmethod
    def of(cls, rules: Rules) -> "Plan":
        return cls(rules, marks_of(rules))

    @property
    def scale(self) -> float:
        """The size of a pencil mark, against the usual one."""
        return self.marks.pitch / _USUAL_PITCH

    @property
    def radius(self) -> float:
        return round(_RADIUS * self.scale, 1)

    def spot(self, candidate: Candidate) -> Point:
        return self.marks.at(*candidate)

    def sees(self, one: Position, other: Position) -> bool:
        """Whether two cells share a row, a column or a region."""
        shape, labels = self.rules._shape, self.rules._labels
        (height, width), cells = shape.size, (one, other)
        if labels[shape.number_of(one)] == labels[shape.number_of(other)] != NO_REGION:
            return True
        return (one[0] == other[0] or one[1] == other[1]) and any(
            all(0 <= row - top < height and 0 <= column - left < width for row, column in cells)
            for top, left in shape.grids
        )

    def excludes(self, one: Candidate, other: Candidate) -> bool:
        if one[:2] == other[:2]:
            return one != other
        return one[2] == other[2] and self.sees(one[:2], other[:2])


def links(pen: Pen, plan: Plan, arrows: Sequence[Arrow], eliminated: Sequence[Candidate]) -> str:
    """The arrows, a band through each group, and dashes from a chain's ends to what they see."""
    degrees = Counter(tuple(sorted(node)) for tail, tip, _ in arrows for node in (tail, tip))
    bands = "".join(polyline(map(plan.spot, node)) for node in degrees if len(node) > 1)
    ends = [node for node, degree in degrees.items() if degree == 1]
    blows: list[Arrow] = []
    for victim in eliminated[:_MOST_VICTIMS_LINKED]:
        rivals = [end for end in ends if all(plan.excludes(member, victim) for member in end)]
        if len(rivals) > 1 and (victim,) not in degrees:
            blows += [(end, [victim], False) for end in rivals]
    return "".join(
        [
            pen.faint(0.25, pen.stroke("link", bands, 2 * plan.radius + 3)),
            pen.faint(0.6, _arrows(pen, plan, "clash", blows)),
            _arrows(pen, plan, "link", arrows),
        ]
    )


def towards(start: Point, goal: Point, distance: float) -> Point:
    share = distance / (math.dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def _arrows(pen: Pen, plan: Plan, ink: str, arrows: Iterable[Arrow]) -> str:
    """Each link as a bow, so that it passes beside the candidates in between."""
    shafts, heads = {True: "", False: ""}, ""
    centre = plan.rules.shape[1] * CELL / 2, plan.rules.shape[0] * CELL / 2
    for tail, tip, strong in arrows:
        pairs = product(map(plan.spot, tail), map(plan.spot, tip))
        start, end = min(pairs, key=lambda pair: math.dist(*pair) or math.inf)
        length = math.dist(start, end) or 1
        middle = towards(start, end, length / 2)
        bow = (17 if length < CELL * 0.7 else min(6 + length / 8, 22)) / length
        across = bow * (start[1] - end[1]), bow * (end[0] - start[0])
        bends = ((middle[0] + side * across[0], middle[1] + side * across[1]) for side in (1, -1))
        bend = min(bends, key=lambda point: math.dist(point, centre))

        point, neck = (towards(end, bend, plan.radius + back) for back in (0, 5))
        x, y = (neck[1] - point[1]) / 2, (point[0] - neck[0]) / 2
        heads += polyline([point, (neck[0] + x, neck[1] + y), (neck[0] - x, neck[1] - y)])
        curve = *towards(start, bend, plan.radius), *bend, *neck
        shafts[strong] += "M{} {}Q{} {} {} {}".format(*map(number, curve))
    lines = (pen.stroke(ink, path, 1.3, dashed=not strong) for strong, path in shafts.items())
    return "".join(lines) + pen.fill(ink, heads)
