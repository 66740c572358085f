"""Constraints on listed cells as ISS's items. A function gives None for another family's."""

import itertools
import operator
import re
from collections.abc import Sequence
from typing import Any

from .... import constraints as c
from ...._constraint import Constraint, OnCells, Pair
from ...._regions import NO_REGION
from ...._shape import Path
from ...._words import name_of, thirds_of
from ....constraints._automata import _parsed
from ....constraints._lines import Lunchbox
from ....constraints._machine import Machine, Step
from ... import recipes
from ...draft import Draft
from .. import nfa
from ..layout import regions_along
from ..syntax import write_base64
from .sheet import FALSE, Inexpressible, Sheet, item, quoted

DOTS = {("difference", 1): "WhiteDot", ("ratio", 2): "BlackDot", ("xv", 10): "X", ("xv", 5): "V"}


def on_line(sheet: Sheet, rule: Constraint, cells: Path) -> str | None:
    digits, once = sheet.shape.digits, tuple(dict.fromkeys(cells))
    match rule:
        case c.Renban():
            return sheet.line("Renban", once)
        case c.Nabner():
            return sheet.table("Nabner", lambda a, b: abs(a - b) > 1, [once], "PairX")
        case c.SlowThermo():
            return sheet.table("Slow thermometer", operator.le, [cells])
        case c.Whispers():
            return sheet.line("Whisper", cells, *rule._values(sheet.shape))
        case c.Modular():
            return sheet.line("Modular", cells, 3)
        case Lunchbox() if len(cells) == 1:  # ISS lets no digit be both crusts.
            return FALSE if rule.sum else ""
        case Lunchbox() if 0 in sheet.digits:
            return sheet.line("AllDifferent", cells) + sandwich_from_zero(sheet, cells, rule.sum)
        case Lunchbox():
            return sheet.line("Lunchbox", cells, rule.sum)
        case c.Lockout():
            text = sheet.line("Lockout", cells, max(gap := rule._values(sheet.shape)[0], 1))
            equal = sheet.line("SameValues", (cells[0], cells[-1]), 2)
            apart = sheet.table("", operator.ne, [(cells[0], it) for it in cells[1:-1]])
            return text if gap else f".Or{text}.And{equal}{apart}.End.End"
        case c.Entropic():
            low, middle, high = thirds_of(rule, sheet.shape)
            if sheet.digits == range(low.start, high.stop) == range(1, 10):
                return sheet.line("Entropic", cells)
            third = {it: (it >= middle.start) + (it >= middle.stop) for it in sheet.digits}
            lines = [line for line in (cells, cells[::2], cells[1::2]) if len(line) > 1]
            return sheet.table("Entropic", lambda a, b: third[a] != third[b], lines)
        case c.RegionSum():
            labels = regions_along(sheet.shape, sheet.rules._labels, cells)
            if sheet.has_regions and not sheet.chaos and NO_REGION not in labels:
                return sheet.line("RegionSumLine", cells)
            runs = itertools.groupby(zip(labels, cells, strict=True), operator.itemgetter(0))
            return item("EqualSum", *sheet.parts([[it[1] for it in run] for _, run in runs], "-"))
        case c.Arrow() if len(rule.bulb) == 1:
            return sheet.line("Arrow", cells)
        case c.Arrow():
            is_pill = all(map(sheet.is_edge, itertools.pairwise(rule.bulb))) and len(rule.bulb) < 4
            if is_pill and digits[-1] <= 9:
                return sheet.line("PillArrow", cells, len(rule.bulb))
            places = [-(10**power) for power in reversed(range(len(rule.bulb)))]
            return sheet.sum(cells, 0, [*places, *[1] * len(rule.shaft)])
    return None


def on_area(sheet: Sheet, rule: Constraint, cells: Path) -> str | None:
    match rule:
        case c.Cage() if rule.sum:
            return sheet.line("Cage", cells, rule.sum)
        case c.Cage():
            return sheet.line("AllDifferent", cells) + (
                sheet.sum(cells, 0) if rule.sum == 0 else ""
            )
        case c.Sum():
            return sheet.sum(cells, rule.total, rule.weights)
        case c.EqualSums():
            return item("EqualSum", *sheet.parts(rule.groups, "-"))
        case c.SameDigits():
            is_even = len(set(map(len, rule.groups))) == 1
            return sheet.line("SameValues", cells, len(rule.groups)) if is_even else FALSE
        case c.Clone():
            twins = zip(rule.cells, rule.clones, strict=True)
            return "".join(sheet.line("SameValues", it, 2) for it in twins if it[0] != it[1])
        case c.Quadruple() | c.Contains() if not set(rule.digits) <= set(sheet.digits):
            return FALSE
        case c.Quadruple() | c.Contains():
            (row, column, *_), is_exact = cells[0], getattr(rule, "exact", False)
            square = tuple(itertools.product((row, row + 1), (column, column + 1)))
            if isinstance(rule, c.Quadruple) and cells == square:
                return sheet.placed(cells[0], item("Quad", *sheet.names(cells[:1]), *rule.digits))
            kind = "ContainExact" if is_exact else "ContainAtLeast"
            return sheet.line(kind, cells, "_".join(map(str, rule.digits))) if rule.digits else ""
    return None


def on_marks(sheet: Sheet, rule: Constraint, cells: Path) -> str | None:
    match rule:
        case c.Given():
            return sheet.givens(cells, rule.digits)
        case c.Odd() | c.Even():
            return sheet.givens(
                cells, [it for it in sheet.digits if it % 2 == isinstance(rule, c.Odd)]
            )
        case c.Minimum() | c.Maximum():
            kin = [it for it in sheet.stated if isinstance(it, type(rule))]
            marked = {cell for it in [rule, *kin] for cell in it.cells}
            steps = itertools.product(cells, [(0, 1), (1, 0), (0, -1), (-1, 0)])
            edges: Any = [
                (it, (it[0] + down, it[1] + across, *it[2:])) for it, (down, across) in steps
            ]
            order = 1 if isinstance(rule, c.Minimum) else -1
            free = (it for it in edges if sheet.shape.has(it[1]) and it[1] not in marked)
            return "".join(sheet.line("Thermo", edge[::order]) for edge in free)
        case c.RowIndexer() | c.ColumnIndexer() if sheet.shape.grids:
            return sheet.line("Indexing", cells, "R" if isinstance(rule, c.RowIndexer) else "C")
        case c.BoxIndexer():
            return "".join(
                _pointing(sheet, region, region.index(cell))
                for cell in cells
                for region in sheet.regions
                if cell in region
            )
    return None


def _pointing(sheet: Sheet, house: Path, own: int) -> str:
    options = (
        f".And{sheet.givens([house[own]], [place])}{sheet.givens([cell], [own + 1])}.End"
        for place, cell in enumerate(house, 1)
    )
    return f".Or{''.join(options)}.End"


def on_pair(sheet: Sheet, rule: Pair, is_top: bool) -> str:
    if is_top and sheet.is_edge(rule.cells) and (kind := DOTS.get((rule._kind, rule.value))):
        return sheet.line(kind, rule.cells)
    if isinstance(rule, c.XV):
        return sheet.sum(rule.cells, rule.value)
    name = f"{rule._kind.title()} {rule.value}"
    if isinstance(rule, c.Ratio):
        return sheet.table(name, lambda *it: max(it) == min(it) * rule.value, [rule.cells])
    return sheet.table(name, lambda a, b: abs(a - b) == rule.value, [rule.cells])


def by_machine(sheet: Sheet, rule: OnCells) -> str:
    cells, name = rule.cells, (rule.text or name_of(rule)).partition(":")[0].strip('"')[:60]
    breaks: Sequence[int] = ()
    if isinstance(rule, c.Automaton):
        machine, breaks = Machine(rule.start, rule.step, rule.accept), rule.breaks  # type: ignore[arg-type]
    elif isinstance(rule, c.Regex):
        pattern = "".join(rule.pattern.split())
        literals = re.findall(r"\w", re.sub(r"\{.*?}", "", pattern))
        is_plain = not re.search(r"\(\?|(?:^|[(|])(?:$|[)|])", pattern)
        if is_plain and all(int(it, 36) in sheet.digits for it in literals):
            return sheet.line("Regex", cells, write_base64(pattern.encode()))
        machine = _parsed(pattern).machine(tuple(map(sheet.shape.digits_at, cells)))
    else:
        assert isinstance(rule, c.Custom)
        table: Any = rule.predicate
        if len(cells) == 1:
            return sheet.givens(cells, rule._values(sheet.shape))
        if len(cells) == 2:
            allowed = set(table)
            return sheet.table(name, lambda *pair: pair in allowed, [cells])
        machine = _machine_of(table)
    cuts = itertools.pairwise([0, *breaks, len(cells)])
    parts = sheet.parts([cells[start:stop] for start, stop in cuts], "-")
    try:
        return item("NFA", nfa.write(machine, sheet.digits), f"_{quoted(name)}", *parts)
    except ValueError as cause:
        raise Inexpressible(cause) from None


def sandwich_from_zero(sheet: Sheet, cells: Path, total: int) -> str:
    """ISS's own sandwiches miss some solutions where 0 is a digit, so this is an automaton."""
    pairs = itertools.combinations(sheet.digits, 2)
    crusts = tuple((low, high) for low, high in pairs if high - low + 1 >= len(cells))
    draft = Draft(sheet.shape._replace(digits=sheet.digits))
    try:
        rule = draft.line(cells, recipes.sandwich, total, crusts, text=f"Sandwich {total}")
    except ValueError as cause:
        raise Inexpressible(cause) from None
    return by_machine(sheet, rule)


def _machine_of(table: Sequence[tuple[int, ...]]) -> Machine:
    """The smallest machine for a sorted table. Beginnings that go on alike share a state."""
    states: dict[tuple[tuple[int, int], ...], int] = {(): 0}
    layer = dict.fromkeys(table, 0)
    for _ in table[0] if table else ():
        groups = itertools.groupby(layer.items(), lambda entry: entry[0][:-1])
        layer = {
            prefix: states.setdefault(tuple((it[-1], to) for it, to in entries), len(states))
            for prefix, entries in groups
        }
    steps: list[Step] = [(state, *move) for moves, state in states.items() for move in moves]
    return Machine(tuple(layer.values()), tuple(steps), (0,))
