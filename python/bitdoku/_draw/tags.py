"""Rules with no customary drawing, as lines, outlines and rings that a letter ties to a legend."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from .. import constraints as c
from .._constraint import Constraint, Groups
from .._shape import Path, Position, Shape
from ..constraints._connected import ChaosArrow, ChaosCount
from ..constraints._counts import CountDistinct
from ..constraints._lines import Lunchbox
from .areas import outline
from .captions import text_width
from .lines import arrowhead, is_unbroken, short_of
from .pen import CELL, Pen, centre, circle, polyline, rectangle

Style = Literal["area", "line", "arrow", "ring", "pointer", "outside", "label"]

_LABEL_SIZE = 8
# Where the labels of a cell go, in turn. Each is (is it on the right, its top).
_CORNERS = ((False, 1.5), (False, CELL - 10.5), (True, CELL - 10.5), (True, 1.5))
_EDGES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_DIAGONALS = ((1, -1), (1, 1), (-1, -1), (-1, 1))


class Figure(NamedTuple):
    """A part of a rule's drawing, and what to write on it. A "label" is that alone."""

    style: Style
    cells: Path
    label: str = ""


class Tag(NamedTuple):
    """All the figures of one entry in the legend."""

    letter: str
    colour: str
    figures: Sequence[Figure]


def pieces(cells: Iterable[Position], steps: Path = _EDGES) -> list[Path]:
    """The parts of an area whose cells are joined by these steps."""
    left, found = dict.fromkeys(sorted(cells)), []
    while left:
        piece = [next(iter(left))]
        del left[piece[0]]
        for row, column in piece:
            beside = ((row + down, column + across) for down, across in steps)
            piece += [cell for cell in beside if left.pop(cell, False) is None]
        found.append(tuple(sorted(piece)))
    return found


def figures_of(rule: Constraint, shape: Shape, name: str, own: str) -> tuple[list[Figure], bool]:
    """A rule's figures, and whether they show all that its words leave open.

    They bear the `name` of its entry, or its `own` where loose parts must be told from others'.
    """

    def areas(cells: Iterable[Position], clue: str = "") -> list[Figure]:
        parts = pieces(cells, _EDGES + _DIAGONALS)
        labels = [own + clue, *[own] * len(parts[1:])] if parts[1:] else [name + clue]
        return [Figure("area", *each) for each in zip(parts, labels, strict=False)]

    covered = rule._covered(shape)
    if isinstance(rule, ChaosArrow) and len(rule.cell) == 2:
        less = f"\N{MINUS SIGN}{rule.offset}" * bool(rule.offset)
        arms = [
            Figure("pointer", arm[:2]) if _is_ray(arm[0], arm[1:], shape) else Figure("arrow", arm)
            for arm in rule.arms
            if arm[1:]
        ]
        is_plain = all(it[0] == rule.cell and is_unbroken(it) for it in rule.arms)
        return [Figure("ring", (rule.cell,), name + less), *arms], is_plain
    if isinstance(rule, ChaosCount) and len(rule.cell) == 2:
        return [Figure("ring", (rule.cell,), name)], False
    if isinstance(rule, CountDistinct) and len(rule.cell) == 2:
        others = [cell for cell in rule.cells if len(cell) == 2]
        return [Figure("ring", (rule.cell,), own), *areas(others)], False
    if any(len(cell) > 2 for cell in covered):
        return areas(cell for cell in covered if len(cell) == 2), False

    is_each_once = len(set(covered)) == len(covered)
    match rule:
        case c.CountingCircles():
            return [Figure("ring", (cell,), own) for cell in covered], is_each_once
        case Groups() if len(set(covered)) == shape.cell_count:
            return [], False
        case Groups():
            parts = [pieces(group, _EDGES + _DIAGONALS) for group in rule.groups]
            marks = map(chr, itertools.count(ord("a")) if any(it[1:] for it in parts) else ())
            labels = (own + next(marks, "") for _ in parts)
            pairs = zip(labels, parts, strict=True)
            return [Figure("area", it, label) for label, each in pairs for it in each], is_each_once
        case c.Sum():
            weights: Counter[Position] = Counter()
            for cell, weight in zip(covered, rule.weights or itertools.repeat(1), strict=False):
                weights[cell] += weight
            times = [
                Figure("label", (cell,), f"\N{MULTIPLICATION SIGN}{weight}")
                for cell, weight in weights.items()
                if weight != 1
            ]
            return [*areas(covered, f"={rule.total}"), *times], True
        case c.Cage() if rule.sum is not None:
            return areas(covered, f"={rule.sum}"), True
        case c.Contains() if len(rule.digits) <= 5 and shape.digits[-1] <= 9:
            return areas(covered, f":{''.join(map(str, rule.digits))}"), is_each_once
        case c.Contains():
            return areas(covered), False
        case Lunchbox():
            return [Figure("line", covered, f"{name}={rule.sum}")], is_unbroken(covered)
        case c.Custom() if len(covered) == 2 and is_unbroken(covered):
            return [Figure("line", covered, name)], _holds_in_any_order(rule)
        case c.Custom():
            return areas(covered), _holds_in_any_order(rule)
        case c.Regex() | c.Automaton():
            has_breaks = isinstance(rule, c.Automaton) and rule.breaks
            if has_breaks or not covered[1:] or not is_unbroken(covered):
                return areas(covered), not covered[1:]
            (row, column), (next_row, next_column) = covered[:2]
            before = 2 * row - next_row, 2 * column - next_column
            if not shape.has(before) and _is_ray(before, covered, shape):
                return [Figure("outside", (before, covered[0]), name)], True
            return [Figure("arrow", covered, name)], True
    return areas(covered), True


def _holds_in_any_order(rule: c.Custom) -> bool:
    table: Any = rule.predicate
    allowed = set(table)
    # A swap and a rotation, repeated, make every order.
    return all({it[1::-1] + it[2:], it[1:] + it[:1]} <= allowed for it in allowed)


def _is_ray(start: Position, cells: Path, shape: Shape) -> bool:
    """Whether some cells lead from beside `start` along a row or a column to the grid's edge."""
    step = cells[0][0] - start[0], cells[0][1] - start[1]
    return step in _EDGES and shape.ray(start, step) == cells


def _bridges(cells: Path, inset: float) -> Iterator[str]:
    """Short lines across the corners at which two cells of an area only just touch."""
    inside = set(cells)
    for (row, column), (_, across) in itertools.product(cells, _DIAGONALS[:2]):
        between = (row + 1, column), (row, column + across)
        if (row + 1, column + across) in inside and inside.isdisjoint(between):
            x, y = centre((row, column))
            reaches = CELL / 2 - inset, CELL / 2 + inset
            yield polyline((x + across * reach, y + reach) for reach in reaches)


def sample(pen: Pen, tag: Tag) -> str:
    """A tag's sign in the legend."""
    return pen.faint(0.4, pen.fill(tag.colour, rectangle(-6, -6, 12, 12))) + pen.label(
        "clue", 9, (0, 0), tag.letter
    )


def strokes(pen: Pen, tags: Sequence[Tag]) -> str:
    """The figures. Those that meet in a cell keep a little apart."""
    depths: Counter[Position] = Counter()
    parts = []
    for number, (_, colour, figures) in enumerate(tags):
        thin, wide, shift = "", "", (0, 4, -4)[number % 3]
        for style, cells, _ in figures:
            if style == "area":
                depth = max(depths[cell] for cell in cells)
                depths.update({cell: depth + 1 - depths[cell] for cell in cells})
                inset = 5 + 2.5 * (depth % 3)
                thin += outline(cells, inset) + "".join(_bridges(cells, inset))
            elif style == "ring":
                thin += circle(centre(cells[0]), 14)
            elif style in ("outside", "pointer"):
                (x, y), (to_x, to_y) = map(centre, cells)
                tip = x + 0.6 * (to_x - x), y + 0.6 * (to_y - y)
                thin += arrowhead((x, y), tip, 8)
            elif style != "label":
                points = [(x + shift, y + shift) for x, y in map(centre, cells)]
                if style == "arrow":
                    points[-1] = short_of(*points[-2:])
                    wide += arrowhead(points[-2], points[-1], 8)
                wide += polyline(points)
        parts += [pen.stroke(colour, thin, 1.5), pen.faint(0.55, pen.stroke(colour, wide, 3.5))]
    return "".join(parts)


def labels(pen: Pen, tags: Sequence[Tag], customary: Sequence[Constraint]) -> str:
    """Each figure's label, in its first cell or the emptiest of its area."""
    used = Counter(rule.cells[0] for rule in customary if isinstance(rule, c.Cage))
    outside: dict[Position, list[str]] = defaultdict(list)
    backing, texts = "", []
    for style, cells, label in _labelled(tags):
        if style == "outside":
            outside[cells[0]].append(label)
            continue
        row, column = cell = min(cells, key=used.__getitem__) if style == "area" else cells[0]
        is_right, top = _CORNERS[used[cell] % len(_CORNERS)]
        used[cell] += 1
        width = _LABEL_SIZE * text_width(label) + 1
        left = column * CELL + (CELL - 1.5 - width if is_right else 1.5)
        backing += rectangle(left, row * CELL + top, width, 9)
        texts.append((left + width / 2, row * CELL + top + 7.5, label))
    letters = (
        pen.label("clue", 11, (centre(cell)[0], centre(cell)[1] + 10 * at - 5 * len(it[1:])), label)
        for cell, it in outside.items()
        for at, label in enumerate(it)
    )
    return pen.fill("paper", backing) + pen.text("clue", _LABEL_SIZE, texts) + "".join(letters)


def _labelled(tags: Sequence[Tag]) -> Iterator[Figure]:
    """The figures that need their label. A chain of pairs has it once."""
    for tag in tags:
        chained: set[Position] = set()
        for figure in tag.figures:
            is_pair = figure[::2] == ("line", tag.letter)
            if figure.label and not (is_pair and chained.intersection(figure.cells)):
                yield figure
            chained.update(figure.cells if is_pair else ())
