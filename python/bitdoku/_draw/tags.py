"""Rules with no customary drawing, as lines, outlines and rings that a letter ties to a legend."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from .. import constraints as c
from .._constraint import Constraint, Groups
from .._shape import Path, Position, Shape
from ..constraints._connected import ChaosArrow, ChaosCount
from ..constraints._counts import CountDistinct
from ..constraints._lines import Lunchbox
from .areas import outline
from .captions import text_width
from .lines import arrowhead
from .pen import CELL, Pen, centre, circle, polyline, rectangle

Style = Literal["area", "line", "arrow", "ring", "outside", "label"]

_LABEL_SIZE = 8
# A cage's sum has the top left corner. Each is (is it on the right, its top).
_CORNERS = ((False, CELL - 10.5), (True, 1.5), (True, CELL - 10.5))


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


def pieces(cells: Iterable[Position]) -> list[Path]:
    """The parts of an area that are joined by their edges."""
    left, found = dict.fromkeys(sorted(cells)), []
    while left:
        piece = [next(iter(left))]
        del left[piece[0]]
        for row, column in piece:
            beside = (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)
            piece += [cell for cell in beside if left.pop(cell, False) is None]
        found.append(tuple(sorted(piece)))
    return found


def is_unbroken(cells: Path) -> bool:
    """Whether each cell touches the next, if only at a corner."""
    pairs = itertools.pairwise(cells)
    return all(max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1 for one, other in pairs)


def figures_of(rule: Constraint, shape: Shape, name: str, own: str) -> tuple[list[Figure], bool]:
    """A rule's figures, and whether they show all that its words leave open.

    They bear the `name` of its entry, or its `own` where loose parts must be told from others'.
    """

    def areas(cells: Iterable[Position], clue: str = "") -> list[Figure]:
        parts = pieces(cells)
        return [Figure("area", it, f"{own if parts[1:] else name}{clue}") for it in parts]

    covered = rule._covered(shape)
    if isinstance(rule, ChaosArrow) and len(rule.cell) == 2:
        less = f"\N{MINUS SIGN}{rule.offset}" * bool(rule.offset)
        arms = [Figure("arrow", arm) for arm in rule.arms if arm[1:]]
        is_plain = all(it[0] == rule.cell and is_unbroken(it) for it in rule.arms)
        return [Figure("ring", (rule.cell,), name + less), *arms], is_plain
    if isinstance(rule, ChaosCount | CountDistinct) and len(rule.cell) == 2:
        others = [cell for cell in rule.cells if len(cell) == 2]
        return [Figure("ring", (rule.cell,), own), *areas(others)], False
    if any(len(cell) > 2 for cell in covered):
        return areas(cell for cell in covered if len(cell) == 2), False

    is_each_once = len(set(covered)) == len(covered)
    match rule:
        case c.CountingCircles():
            return [Figure("ring", (cell,), own) for cell in covered], is_each_once
        case Groups():
            parts = list(map(pieces, rule.groups))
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
            return [Figure("line", covered, f"{name}={rule.sum}")], True
        case c.Custom() if len(covered) == 2 and is_unbroken(covered):
            return [Figure("line", covered, name)], True
        case c.Regex() | c.Automaton():
            has_breaks = isinstance(rule, c.Automaton) and rule.breaks
            if has_breaks or not covered[1:] or not is_unbroken(covered):
                return areas(covered), not covered[1:]
            (row, column), (next_row, next_column) = covered[:2]
            step = next_row - row, next_column - column
            before = row - step[0], column - step[1]
            if 0 in step and not shape.has(before) and shape.ray(before, step) == covered:
                return [Figure("outside", (before, covered[0]), name)], True
            return [Figure("arrow", covered, name)], True
    return areas(covered), True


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
                thin += outline(cells, 5 + 2.5 * (depth % 3))
            elif style == "ring":
                thin += circle(centre(cells[0]), 14)
            elif style == "outside":
                (x, y), (to_x, to_y) = map(centre, cells)
                tip = x + 0.62 * (to_x - x), y + 0.62 * (to_y - y)
                thin += arrowhead((x, y), tip, 8)
            elif style != "label":
                points = [(x + shift, y + shift) for x, y in map(centre, cells)]
                head = arrowhead(points[-2], points[-1], 9) if style == "arrow" else ""
                wide += polyline(points) + head
        parts += [pen.stroke(colour, thin, 1.5), pen.faint(0.55, pen.stroke(colour, wide, 3.5))]
    return "".join(parts)


def labels(pen: Pen, tags: Sequence[Tag]) -> str:
    """Each figure's label, in the emptiest of its cells."""
    used: Counter[Position] = Counter()
    outside: dict[Position, list[str]] = defaultdict(list)
    backing, texts = "", []
    for style, cells, label in _labelled(tags):
        if style == "outside":
            outside[cells[0]].append(label)
            continue
        row, column = cell = min(cells, key=used.__getitem__)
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
