"""Constraints that are drawn as small signs: dots, letters, circles and clues outside the grid."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from .. import constraints as c
from .._constraint import Constraint, GapLine, Outside, Pair
from .._shape import Path, Position, Shape
from ..constraints._outside import FullRank
from .lines import arrowhead
from .pen import CELL, Pen, Point, centre, circle, polyline, rectangle

# Kropki dots keep their colours in either theme, since the colour is the rule.
_BLACK, _WHITE = "#000", "#fff"


def outside_cells(rules: Sequence[Constraint]) -> Counter[Position]:
    """How many clues each cell outside the grid holds."""
    return Counter(rule.cell for rule in rules if isinstance(rule, Outside))


def clues(pen: Pen, rules: Sequence[Constraint], shape: Shape) -> str:
    parts, sharing = list(_between_cells(pen, rules)), outside_cells(rules)
    allowed: dict[Position, set[int]] = {}
    for rule in rules:
        match rule:
            case Outside():
                parts.append(_outside(pen, rule, shape, sharing[rule.cell] > 1))
            case GapLine() if rule._label():
                x, y = centre(rule.cells[0])
                parts.append(pen.label("mark", 8, (x + 11, y - 12), f"≥{rule._label()}"))
            case c.Given() | c.Custom():
                cell, digits = rule._covered(shape)[0], set(rule._values(shape))
                allowed[cell] = allowed.get(cell, digits) & digits
    for cell, digits in allowed.items():
        (x, y), text = centre(cell), "".join(map(_symbol, sorted(digits)))
        parts.append(pen.label("clue", 54 / max(len(text), 7), (x, y + 13), text or "none"))
    return "".join(parts)


def _symbol(digit: int) -> str:
    return np.base_repr(digit, 36)


def _between_cells(pen: Pen, rules: Sequence[Constraint]) -> Iterator[str]:
    """Dots, letters and circles. Those that share a spot stand side by side along its edge."""
    spots = defaultdict(list)
    for rule in rules:
        if isinstance(rule, Pair | c.Quadruple):
            spots[_middle(rule.cells)].append(rule)
    for (x, y), sharing in spots.items():
        widths = [21 if isinstance(rule, c.Quadruple) else 12 for rule in sharing]
        shift = -sum(widths) / 2
        for rule, width in zip(sharing, widths, strict=True):
            along, shift = shift + width / 2, shift + width
            at = (x, y + along) if y % CELL else (x + along, y)
            sign = _pair(pen, rule, at) if isinstance(rule, Pair) else _quadruple(pen, rule, at)
            yield _spokes(pen, rule.cells, at) + sign


def _middle(cells: Path) -> Point:
    xs, ys = zip(*map(centre, cells), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _spokes(pen: Pen, cells: Path, at: Point) -> str:
    """Lines from a sign to its cells, unless it sits on an edge or a corner of just those."""
    rows, columns = ({*axis} for axis in zip(*cells, strict=True))
    height, width = (max(axis) - min(axis) + 1 for axis in (rows, columns))
    if max(height, width) <= 2 and height * width == len(cells):
        return ""
    path = "".join(polyline([at, centre(cell)]) for cell in cells)
    return pen.stroke("mark", path, 0.8, dashed=True)


def _pair(pen: Pen, rule: Pair, at: Point) -> str:
    text = rule._label()
    if isinstance(rule, c.XV):
        sign = pen.fill("paper", circle(at, 6)) + pen.label("clue", 13, at, text)
    else:
        fill, ink = (_BLACK, _WHITE) if isinstance(rule, c.Ratio) else (_WHITE, _BLACK)
        dot = circle(at, 6 if text else 4.5)
        sign = pen.fill(fill, dot) + pen.stroke("frame", dot, 1)
        sign += pen.label(ink, 9, at, text) if text else ""
    return sign


def _quadruple(pen: Pen, rule: c.Quadruple, middle: Point) -> str:
    (x, y), text = middle, "".join(map(_symbol, rule.digits))
    half = (len(text) + 1) // 2
    rows = [(y, text)] if len(text) <= 2 else [(y - 4, text[:half]), (y + 4, text[half:])]
    ring = circle((x, y), 10)
    labels = (pen.label("clue", 18 / max(half, 2), (x, at), row) for at, row in rows)
    return "".join([pen.fill("paper", ring), pen.stroke("frame", ring, 1), *labels])


def _outside(pen: Pen, rule: Outside, shape: Shape, is_shared: bool) -> str:
    """A clue. Where several share a cell each is small, and leans its own way."""
    (x, y), (down, across) = centre(rule.cell), rule._step(shape)
    if isinstance(rule, c.LittleKiller):
        tail, tip = ((x + across * far, y + down * far) for far in (9 + 2 * is_shared, 16))
        at = (x, y)
        if is_shared:
            # Along the edge of the grid, towards its arrow.
            at = (x + 9 * across, y) if rule.cell[0] in (-1, shape.height) else (x, y + 7 * down)
        arrow = pen.stroke("clue", polyline([tail, tip]) + arrowhead(tail, tip, 4.5), 1.2)
        return arrow + pen.label("clue", 10 if is_shared else 14, at, rule.value)

    scale = 1.0
    if is_shared:
        back = {c.Sandwich: -12, c.XSum: 0, c.Skyscraper: 12}.get(type(rule), 0)
        x, y, scale = x - across * back, y - down * back, 0.55
    radius = round(12 * scale)
    frame = ""
    if isinstance(rule, c.XSum):
        frame = circle((x, y), radius + 1)
    elif isinstance(rule, c.Skyscraper):
        frame = rectangle(x - radius, y - radius, 2 * radius, 2 * radius)
    font = (14 if frame else 17) * scale
    text = f"#{rule.value}" if isinstance(rule, FullRank) else rule.value
    return pen.stroke("mark", frame, 1) + pen.label("clue", font, (x, y), text)
