"""Where a customary drawing could be read as another rule, so that the legend must name its cells.

A solver takes a line to hold every cell that it passes, to go straight on where it crosses one that
looks the same, and to branch only away from a bulb. Clones are taken to lie the same way round.
"""

import itertools
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from .. import constraints as c
from .._constraint import Constraint, GapLine, Line, OnCells, Outside, Pair
from .._regions import windows
from .._shape import Path, Position, Shape
from ..constraints._outside import FullRank
from .lines import THIN, is_unbroken, segments, wide_lines
from .tags import pieces

T = TypeVar("T")

_TINTS = (c.ExtraRegion, c.Windoku, c.Clone, c.RowIndexer, c.ColumnIndexer, c.BoxIndexer)
_THERMOMETERS = (c.Thermo, c.SlowThermo)
_READING_STEPS = {(0, 1), (1, 0), (1, 1)}
_CLONE_LETTERS = 26
_MOST_ON_AN_EDGE = 3
_SAME_HUE = {c.RegionSum._colour: c.SlowThermo._colour}


def unclear_among(rules: Sequence[Constraint], shape: Shape, for_print: bool) -> set[Constraint]:
    """The rules that their drawings do not state in full. In print, colours tell nothing."""
    return {
        *filter(_is_unclear_alone, rules),
        *_tangled_lines(rules, for_print),
        *_lines_on_one_path(rules),
        *_gaps_of_either_line(rules),
        *_circles_like_bulbs(rules, for_print),
        *_overlapping_areas(rules, shape),
        *_crowded_signs(rules),
        *[rule for rule in rules if isinstance(rule, c.Clone)][_CLONE_LETTERS:],
    }


def _is_unclear_alone(rule: Constraint) -> bool:
    match rule:
        case c.Arrow():
            is_read_in_order = _steps(itertools.pairwise(rule.bulb)) <= _READING_STEPS
            return not (is_read_in_order and is_unbroken(rule._drawn()))
        case c.Clone():
            is_shifted = len(_steps(zip(rule.cells, rule.clones, strict=True))) == 1
            return not is_shifted or len(pieces(rule.cells)) > 1
        case c.ExtraRegion() | Pair():
            return len(pieces(rule.cells)) > 1
        case c.Quadruple():
            row, column = rule.cells[0]
            return rule.cells != tuple(itertools.product((row, row + 1), (column, column + 1)))
        case FullRank():
            return rule.may_tie
        case c.Thermo() | c.SlowThermo() | Line():
            return not is_unbroken(rule.cells)
    return False


class _Visit(NamedTuple):
    """A line's passage through the cell at one place on its path."""

    rule: Constraint
    path: Path
    at: int

    @property
    def cell(self) -> Position:
        return self.path[self.at]

    @property
    def neighbours(self) -> Path:
        return self.path[: self.at][-1:] + self.path[self.at + 1 :][:1]

    @property
    def strand(self) -> Hashable:
        """The same for the visits that a solver rightly takes for one line."""
        rule = self.rule
        if isinstance(rule, c.Whispers):  # It binds only neighbours, so any reading is right.
            return c.Whispers, rule.gap
        if isinstance(rule, (c.Arrow, *_THERMOMETERS)):  # Branches are one until they part.
            return rule._kind, self.path[: self.at + 1]
        return rule, self.at

    @property
    def axis(self) -> Position | None:
        """Its direction, if it goes straight through."""
        steps = _steps(itertools.pairwise(self.path[max(self.at - 1, 0) : self.at + 2]))
        if len(self.neighbours) < 2 or len(steps) > 1:
            return None
        down, across = steps.pop()
        return max((down, across), (-down, -across))

    @property
    def is_arrowhead(self) -> bool:
        return isinstance(self.rule, c.Arrow) and self.at == len(self.path) - 1

    def hollow(self, for_print: bool) -> Hashable:
        """What tells the circle, pill or diamond here from others. None if there is none."""
        rule, is_end = self.rule, self.at in (0, len(self.path) - 1)
        match rule:
            case c.Arrow() if self.at == 0:
                return rule.bulb
            case c.Lockout() if is_end:
                return c.Lockout, rule.gap
            case c.DoubleArrow() if is_end and for_print:  # Its letter could be a between line's.
                return c.DoubleArrow
            case c.Between() | c.DoubleArrow() if is_end:
                return (self.cell,)
        return None


def _visits(rule: c.Arrow | OnCells) -> list[_Visit]:
    if isinstance(rule, c.Arrow):
        path = rule._drawn()
        rest_of_bulb = [_Visit(rule, (cell,), 0) for cell in rule.bulb if cell != path[0]]
        return rest_of_bulb + [_Visit(rule, path, at) for at in range(len(path))]
    # Where a loop starts does not matter to a rule on the set of its cells.
    path = rule.cells
    is_loop = isinstance(rule, c.Renban | c.Nabner) and len(path) > 1 and path[0] == path[-1]
    return [_Visit(rule, path, at) for at in range(len(path) - is_loop)]


def _tangled_lines(rules: Sequence[Constraint], for_print: bool) -> Iterator[Constraint]:
    """Lines that meet a look-alike, or themselves, where a solver could not follow each."""
    looks = [("thin", _visits(rule)) for rule in rules if isinstance(rule, THIN)]
    for line in wide_lines(rules):
        look = "wide" if for_print else _SAME_HUE.get(line._colour, line._colour)
        looks.append((look, _visits(line)))
    for visits in _meetings(((look, it.cell), it) for look, each in looks for it in each):
        if not _can_be_followed(visits, for_print):
            yield from (visit.rule for visit in visits)


def _can_be_followed(visits: list[_Visit], for_print: bool) -> bool:
    hollows = {visit.hollow(for_print) for visit in visits}
    if hollows != {None}:  # A hollow hides all that lies under it.
        return len(hollows) == 1
    # An arrow stops short of the middle, so its head joins nothing unless it lies along a line.
    taken = {cell for visit in visits if not visit.is_arrowhead for cell in visit.neighbours}
    joined = [it for it in visits if not it.is_arrowhead or it.neighbours[0] in taken]
    strands = {visit.strand for visit in joined}
    crossings = {(visit.strand, visit.axis) for visit in joined}
    axes = {axis for _, axis in crossings}
    return len(strands) < 2 or (None not in axes and len(axes) == len(crossings))


def _lines_on_one_path(rules: Sequence[Constraint]) -> Iterator[Constraint]:
    steps = ((step, line) for line in wide_lines(rules) for step in segments(line.cells))
    for lines in _meetings(steps):
        if len({line._colour for line in lines}) > 1:
            yield from lines


def _gaps_of_either_line(rules: Sequence[Constraint]) -> Iterator[Constraint]:
    """A gap is written in its line's first cell, where the other kind of line might claim it."""
    lines = [rule for rule in rules if isinstance(rule, GapLine)]
    for visits in _meetings((cell, (cell, line)) for line in lines for cell in line.cells):
        is_marked = any(line._label() and cell == line.cells[0] for cell, line in visits)
        if is_marked and len({type(line) for _, line in visits}) > 1:
            yield from (line for _, line in visits)


def _circles_like_bulbs(rules: Sequence[Constraint], for_print: bool) -> Iterator[Constraint]:
    """An odd cell's grey circle makes a line look like a thermometer, or hides in a bulb."""
    lines = wide_lines(rules)
    # A book's words say whether there are thermometers at all.
    any_line_will_do = for_print and any(isinstance(line, _THERMOMETERS) for line in lines)
    for odd in (rule for rule in rules if isinstance(rule, c.Odd)):
        for line in lines:
            if (any_line_will_do or line._colour == odd._colour) and {*odd.cells} & {*line.cells}:
                yield from (odd, line)


def _overlapping_areas(rules: Sequence[Constraint], shape: Shape) -> Iterator[Constraint]:
    for kinds in c.Cage, _TINTS:
        areas = (rule for rule in rules if isinstance(rule, kinds))
        for sharing in _meetings((cell, it) for it in areas for cell in _area(it, shape)):
            yield from sharing


def _area(rule: Constraint, shape: Shape) -> Iterable[Position]:
    if isinstance(rule, c.Windoku):
        return itertools.chain(*windows(shape.width))
    return rule._covered(shape)


def _crowded_signs(rules: Sequence[Constraint]) -> Iterator[Constraint]:
    for pairs in _meetings((rule.cells, rule) for rule in rules if isinstance(rule, Pair)):
        if len(pairs) > _MOST_ON_AN_EDGE:
            yield from pairs
    for clues in _meetings((rule.cell, rule) for rule in rules if isinstance(rule, Outside)):
        # Within a cell, each of three kinds has a place of its own, or else each direction has.
        kinds = {type(it) for it in clues} & {c.Sandwich, c.XSum, c.Skyscraper}
        directions = {it.direction for it in clues if isinstance(it, c.LittleKiller)}
        if max(len(kinds), len(directions)) < len(clues):
            yield from clues


def _meetings(placed: Iterable[tuple[Hashable, T]]) -> Iterator[list[T]]:
    """The things in each place that has several."""
    places = defaultdict(list)
    for place, thing in placed:
        places[place].append(thing)
    return (things for things in places.values() if things[1:])


def _steps(pairs: Iterable[tuple[Position, Position]]) -> set[Position]:
    return {(other[0] - one[0], other[1] - one[1]) for one, other in pairs}
