"""Where one constraint lies and what it shows: all that its meaning leaves open."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from typing import Any

from .. import constraints as c
from .._constraint import Constraint, GapLine, Groups, Outside, Pair
from .._regions import windows
from .._shape import Cell, Shape, cell_name
from ..constraints._connected import ChaosArrow, ChaosCount
from ..constraints._counts import CountDistinct
from ..constraints._lines import Lunchbox
from ..constraints._machine import BREAK
from .meanings import is_worded, listed, span


def named(cells: Iterable[Cell]) -> str:
    return " ".join(map(cell_name, cells))


def clue_of(rule: Constraint, shape: Shape) -> str:
    """Its cells and clues. Empty for a rule on the whole grid, which has neither."""
    match rule:
        case c.Hidden():
            first, last, digits = rule.cells[0], rule.cells[-1], rule.digits or shape.digits
            return f"{cell_name(first)} to {cell_name(last)}, with the digits {span(digits)}"
        case c.Chaos():
            return (
                f"{rule._values(shape)[0]} cells in each; region.r1c1 and so on are the numbers "
                "of the cells' regions, from 1 in the reading order of their first cells"
            )
        case c.Windoku():
            return "; ".join(map(named, windows(shape.width)))
        case c.Arrow():
            order = ", highest place first" * (len(rule.bulb) > 1)
            return f"bulb {named(rule.bulb)}{order}; shaft {named(rule.shaft)}"
        case c.Clone():
            pairs = zip(rule.cells, rule.clones, strict=True)
            return ", ".join(f"{cell_name(one)} = {cell_name(other)}" for one, other in pairs)
        case c.Sum() if rule.weights:
            terms = zip(rule.weights, map(cell_name, rule.cells), strict=True)
            total = " + ".join(f"{weight}*{cell}".removeprefix("1*") for weight, cell in terms)
            return f"{total.replace('+ -1*', '- ').replace('+ -', '- ')} = {rule.total}"
        case Groups():
            return "; ".join(map(named, rule.groups))
        case CountDistinct():
            return f"{cell_name(rule.cell)} counts those in {named(rule.cells)}"
        case ChaosCount() | ChaosArrow():
            lists = rule.arms if isinstance(rule, ChaosArrow) else [rule.cells]
            less = f", less {rule.offset}" * bool(rule.offset)
            return f"{cell_name(rule.cell)} counts in {'; '.join(map(named, lists))}{less}"
        case c.Automaton() if rule.breaks:
            cuts = itertools.pairwise([0, *rule.breaks, len(rule.cells)])
            return " | ".join(named(rule.cells[start:stop]) for start, stop in cuts).strip()
        case c.AnyOf() | c.AllOf():
            cells = sorted(rule._covered(shape))
            return named(cells) if is_worded(rule) and cells != list(shape.cells()) else ""
    return ": ".join(filter(None, [named(rule._covered(shape)), value_of(rule, shape)]))


def value_of(rule: Constraint, shape: Shape) -> str:
    """Its clue without its cells."""
    match rule:
        case c.Cage() | Lunchbox() if rule.sum is not None:
            return f"sum {rule.sum}"
        case c.Sum():
            return f"total {rule.total}"
        case c.XV():
            return f"{rule._label()}, sum {rule.value}"
        case Pair():
            return f"{rule._kind} {rule.value}"
        case GapLine():
            return f"gap {rule._values(shape)[0]}"
        case Outside():
            return f"clue {rule.value}" + ", may tie" * getattr(rule, "may_tie", False)
        case c.Quadruple():
            return _numbers(rule.digits)
        case c.Given():
            return _choice(rule.digits)
        case c.Custom() if len(rule.cells) == 1 and not is_worded(rule):
            return _choice(rule._values(shape)) or "none"
        case c.Contains():
            bound = "exactly" if rule.exact else "at least"
            counts = Counter(rule.digits).items()
            return listed([f"{bound} {count} of the digit {digit}" for digit, count in counts])
        case c.Connected():
            size = f"{rule.size} in all" if rule.size else "at least one"
            return f"those with {_choice(rule.digits)}, {size}"
        case c.Regex():
            return rule.pattern
    return ""


def table_of(rule: Constraint, shape: Shape) -> str:
    """The fillings or steps of a rule that has no words of its own. Many lines may share them."""
    if is_worded(rule):
        return ""
    if isinstance(rule, c.Automaton):
        return _steps(rule.start, rule.step, rule.accept)
    if not isinstance(rule, c.Custom) or len(rule.cells) == 1:
        return ""
    allowed: Any = rule.predicate
    ranges = list(map(shape.digits_at, rule.cells))
    if 2 * len(allowed) <= math.prod(map(len, ranges)):
        return f"Allowed: {', '.join(map(_numbers, allowed)) or 'none'}."
    banned = itertools.filterfalse(set(allowed).__contains__, itertools.product(*ranges))
    return f"All are allowed but: {', '.join(map(_numbers, banned)) or 'none'}."


def _steps(starts: Any, steps: Any, ends: Any) -> str:
    digits: dict[int, dict[int, list[str]]] = {}
    for source, digit, target in steps:
        read = "|" if digit == BREAK else str(digit)
        digits.setdefault(source, {}).setdefault(target, []).append(read)
    moves = (
        f"From s{source}: "
        + ", ".join(f"{' or '.join(read)} to s{target}" for target, read in targets.items())
        + "."
        for source, targets in digits.items()
    )
    start, end = (listed([f"s{it}" for it in states], "or") or "none" for states in (starts, ends))
    return " ".join([f"Start: {start}. End: {end}.", *moves])


def _numbers(digits: Iterable[int]) -> str:
    return " ".join(map(str, digits))


def _choice(digits: Iterable[int]) -> str:
    return listed(list(map(str, digits)), "or")
