"""ISS's clues beside the grid."""

from ... import constraints as c
from ..._shape import Position
from ...constraints._outside import FullRank
from .. import rare
from ..rare import Found
from .layout import Layout
from .syntax import number

OUTSIDE = {
    "FullRank",
    "HiddenSkyscraper",
    "LittleKiller",
    "NumberedRoom",
    "Sandwich",
    "Skyscraper",
    "XSum",
}


def clues(layout: Layout, kind: str, arguments: list[str], may_tie: bool) -> dict[object, Found]:
    """The rules of each clue in an item, by its type and its place."""
    if layout.shift:
        raise ValueError("it cannot stand within Replicate")
    if kind == "LittleKiller":
        first = layout.cell(arguments[1])
        return {(kind, first): _little_killer(layout, first, number(arguments[0]))}
    found: dict[object, Found] = {}
    line, *values = [arguments[1], arguments[0]] if kind == "Sandwich" else arguments[:3]
    for place, value in zip(layout.outside(line) if any(values) else (), values, strict=False):
        if value:
            found[kind, place] = _clue(layout, kind, place, number(value), may_tie)
    return found


def _little_killer(layout: Layout, first: Position, total: int) -> Found:
    shape, digits = layout.shape, layout.digits
    sides = first[1] == 0, first[0] == 0, first[1] == shape.width - 1, first[0] == shape.height - 1
    if len(first) > 2 or not any(sides):
        raise ValueError("its cell must be at the edge of the grid")
    direction = ("DR", "DL", "UL", "UR")[sides.index(True)]
    step = 1 if "D" in direction else -1, 1 if "R" in direction else -1
    cells = shape.ray(place := (first[0] - step[0], first[1] - step[1]), step)
    is_in_reach = len(cells) * digits[0] <= total <= len(cells) * digits[-1]
    return [c.LittleKiller(place, total, direction) if is_in_reach else c.Sum(cells, total)]


def _clue(layout: Layout, kind: str, place: Position, value: int, may_tie: bool) -> Found:
    line, digits = layout.shape.sights[place], layout.digits
    layout.charge(len(line))
    if kind == "NumberedRoom":
        return rare.numbered_room(layout, line, value)
    if kind == "HiddenSkyscraper":
        return rare.hidden_skyscraper(layout, line, value)
    if kind == "Sandwich" and 0 <= value <= rare.largest_filling(digits, len(line)):
        return [c.Sandwich._of(cell=place, value=value)]
    if kind == "XSum" and 1 <= value <= sum(digits[-len(line) :]):
        return [c.XSum._of(cell=place, value=value)]
    if kind == "Skyscraper" and 1 <= value <= min(len(line), digits[-1]):
        return [c.Skyscraper._of(cell=place, value=value)]
    if kind == "FullRank" and 1 <= value <= 4 * len(line):
        return [FullRank._of(cell=place, value=value, may_tie=may_tie)]
    return rare.unkept(f"{kind} clue of {value}", line)
