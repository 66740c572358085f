"""Outside clues, and rules on the whole grid, as ISS's items."""

import operator
from typing import Any

from .... import constraints as c
from ...._constraint import Constraint, Outside, Pair
from ...._regions import windows
from ...._shape import Path
from ....constraints._connected import ChaosArrow, ChaosCount
from ....constraints._outside import FullRank
from ....constraints._whole_grid import UntiedRanks
from ... import pairs
from ..layout import LONGEST_SIDE, group_of
from .local import DOTS, sandwich_from_zero
from .sheet import FALSE, Inexpressible, Sheet, item

_MOVES = {
    "antiknight": ("AntiKnight", [(1, -2), (1, 2), (2, -1), (2, 1)]),
    "antiking": ("AntiKing", [(1, -1), (1, 1)]),
}
_CLUES = {"x_sum": "XSum", "skyscraper": "Skyscraper", "full_rank": "FullRank"}


def outside(sheet: Sheet, rule: Outside, cells: Path) -> str:
    shape = sheet.shape
    if isinstance(rule, c.LittleKiller):
        if not (shape.grids and shape.height == shape.width and len(cells) > 1):
            return sheet.sum(cells, rule.value)
        top, bottom = min(cells), max(cells)
        first = top if top[bottom[1] > top[1]] == 0 else bottom
        return sheet.placed((rule._kind, first), sheet.line("LittleKiller", [first], rule.value))
    if not shape.grids:
        raise Inexpressible("it has no outside clues where digits may repeat in a line")
    is_row, is_far = cells[0][0] == rule.cell[0], -1 not in rule.cell
    line = f"R{cells[0][0] + 1}" if is_row else f"C{cells[0][1] + 1}"
    if isinstance(rule, c.Sandwich) and 0 in sheet.digits:
        return sandwich_from_zero(sheet, cells, rule.value)
    if isinstance(rule, c.Sandwich):
        return sheet.placed((rule._kind, line), item("Sandwich", rule.value, line))
    if isinstance(rule, FullRank):
        sheet.check_ranks()
        sheet.may_tie.add(rule.may_tie)
    values = ("", rule.value) if is_far else (rule.value, "")
    text = item(_CLUES[rule._kind], line, *values) if rule.value else FALSE
    return sheet.placed((rule._kind, rule.cell), text)


def on_whole_grid(sheet: Sheet, rule: Constraint, cells: Path, is_top: bool) -> str | None:
    is_native = is_top and bool(sheet.shape.grids)
    is_usual = is_native and sheet.region_size == len(sheet.digits) == sheet.shape.width
    if rule._kind in _MOVES:
        kind, steps = _MOVES[rule._kind]
        return item(kind) if is_native else sheet.table(kind, operator.ne, sheet.moves(steps))
    if isinstance(rule, c.Diagonal):
        slope = 1 if rule.direction == "rising" else -1
        return item("Diagonal", slope) if is_native else sheet.distinct([cells])
    if isinstance(rule, c.Windoku):
        return item("Windoku") if is_usual else sheet.distinct(windows(sheet.shape.width))
    if isinstance(rule, c.DisjointGroups):
        if is_usual and sheet.has_boxes and sheet.shape.height == sheet.shape.width:
            return item("DisjointSets")
        return sheet.distinct(zip(*sheet.regions, strict=True))
    return _negative(sheet, rule, is_top) if rule in pairs.negatives(sheet.digits) else None


def _negative(sheet: Sheet, rule: Constraint, is_top: bool) -> str:
    is_xv = isinstance(rule, c.NegativeXV)
    marks = [it for it in sheet.stated if isinstance(it, Pair) and isinstance(it, c.XV) == is_xv]
    edges = sorted(pairs.edges_of(sheet.shape) - {it.cells for it in marks})
    is_plain = is_top and all((it._kind, it.value) in DOTS for it in marks)
    if is_plain and (is_xv or {c.NonConsecutive(), c.NegativeRatio()} <= {*sheet.stated}):
        return item("StrictXV" if is_xv else "StrictKropki")
    if is_xv:
        return sheet.table("No X or V", lambda a, b: a + b not in (5, 10), edges)
    if isinstance(rule, c.NegativeRatio):
        ratios = {it.value for it in marks if isinstance(it, c.Ratio)} or {2}
        return sheet.table(
            "No ratio", lambda *it: all(max(it) != min(it) * k for k in ratios), edges
        )
    if is_top and not marks:
        return item("AntiConsecutive")
    return sheet.table("Nonconsecutive", lambda a, b: abs(a - b) != 1, edges)


def at_top_level(sheet: Sheet, rule: Constraint, cells: Path) -> str:
    match rule:
        case c.Hidden():
            return ""
        case UntiedRanks():
            sheet.check_ranks()
            return ""
        case c.Chaos() if (
            sheet.shape.cell_count <= sheet.region_size * len(sheet.digits) and sheet.shape.grids
        ):
            return item("ChaosConstruction")
        case ChaosCount() | ChaosArrow() if rule.offset < 2:
            lists = rule.arms if isinstance(rule, ChaosArrow) else [rule.cells]
            labels = sheet.parts([[(*cell, "region") for cell in it] for it in lists], "-")
            return item(type(rule).__name__, *sheet.names([rule.cell]), rule.offset, *labels)
        case c.Connected():
            return _connected(sheet, rule)
    raise Inexpressible("it has no such rule on this grid")


def _connected(sheet: Sheet, rule: c.Connected) -> str:
    """ISS's areas lie in all of a group, so one on fewer cells is copied to a group of its own."""
    group = sheet.shape.group(group_of(rule.cells[0]) or "")
    height, width = group[1:3] if group else sheet.shape[:2]
    if len(set(map(group_of, rule.cells))) > 1 or width > LONGEST_SIDE or len(sheet.digits) < 2:
        raise Inexpressible(f"its areas lie within one group, of up to {LONGEST_SIDE} columns")
    digits, size = [it for it in rule.digits if it in sheet.digits], filter(None, [rule.size])
    if len(rule.cells) == height * width:
        prefix = f"V{sheet.prefixes[group.name]}" if group else ""
        return (
            item("ConnectedValues", prefix, "_".join(map(str, digits)), *size) if digits else FALSE
        )
    copy, (out, within) = sheet.new_group(height, width), sheet.digits[:2]
    twins: Any = [(cell, copy[cell[:2]]) for cell in rule.cells]
    rest = sorted(set(copy.cells).difference(twin for _, twin in twins))
    return (
        item("Var", copy.name, "area", f"{height}x{width}")
        + sheet.table("Area", lambda a, b: b == (within if a in digits else out), twins)
        + sheet.givens(rest, [out])
        + item("ConnectedValues", f"V{copy.name}", within, *size)
    )
