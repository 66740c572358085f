"""Rules and givens to ISS's text. What it cannot express is a `ValueError` that names it."""

import itertools
import operator
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from ... import constraints as c
from ..._constraint import Constraint, OnCells, Outside, Pair
from ..._regions import NO_REGION, windows
from ..._rules import Rules
from ..._shape import Path
from ..._words import name_of
from ...constraints._automata import _parsed
from ...constraints._connected import ChaosArrow, ChaosCount
from ...constraints._counts import CountDistinct
from ...constraints._lines import Lunchbox
from ...constraints._machine import Machine, Step
from ...constraints._outside import FullRank
from ...constraints._whole_grid import UntiedRanks
from .. import pairs
from . import nfa
from .layout import group_of
from .sheet import Inexpressible, Sheet, item, quoted
from .syntax import write_base64

_SAME = {
    "thermo": "Thermo",
    "palindrome": "Palindrome",
    "between": "Between",
    "zipper": "Zipper",
    "double_arrow": "DoubleArrow",
    "extra_region": "AllDifferent",
    "counting_circles": "CountingCircles",
    "count_distinct": "CountDistinct",
}
"""The types that take a constraint's cells and nothing else."""
_MOVES = {
    "antiknight": ("AntiKnight", [(1, -2), (1, 2), (2, -1), (2, 1)]),
    "antiking": ("AntiKing", [(1, -1), (1, 1)]),
}
_DOTS = {("difference", 1): "WhiteDot", ("ratio", 2): "BlackDot", ("xv", 10): "X", ("xv", 5): "V"}
_CLUES = {"x_sum": "XSum", "skyscraper": "Skyscraper", "full_rank": "FullRank"}
_LARGEST_WEIGHT = 100


def write(rules: Rules, givens: bytes) -> str:
    sheet = _Writer(rules)
    items = list(sheet.opening())
    clues = [(rules._shape.position_of(at), rank) for at, rank in enumerate(givens) if rank]
    if clues:
        items.append(
            item("", *(f"{sheet.names([it])[0]}_{rules.digits[rank - 1]}" for it, rank in clues))
        )
    for rule in rules.constraints:
        try:
            items.append(sheet.text_of(rule, is_top=True))
        except Inexpressible as cause:
            shown = textwrap.shorten(repr(rule)[:200], 80, placeholder=" ...")
            raise ValueError(f"ISS cannot express {shown}: {cause}") from None
    return "".join(dict.fromkeys(items)) + sheet.ties()


def _stated(constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    for rule in constraints:
        yield from _stated(rule.constraints) if isinstance(rule, c.AllOf) else [rule]


class _Writer(Sheet):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.stated = list(_stated(rules.constraints))
        self.may_tie: set[bool] = set()

    def ties(self) -> str:
        if UntiedRanks() in self.stated:
            return item("FullRankTies", "none")
        if len(self.may_tie) > 1:
            raise ValueError("ISS cannot express FullRank clues of which only some may tie")
        return item("FullRankTies", "any") if True in self.may_tie else ""

    def text_of(self, rule: Constraint, is_top: bool) -> str:
        """`is_top` unless it is within an alternative."""
        if isinstance(rule, c.AllOf):
            return "".join(self.text_of(child, is_top) for child in rule.constraints)
        if isinstance(rule, c.AnyOf):
            return (
                f".Or{''.join(f'.And{self.text_of(it, False)}.End' for it in rule.constraints)}.End"
            )
        cells = rule._covered(self.shape)
        self._check_labels(rule, cells)
        if kind := _SAME.get(rule._kind):
            return self.line(kind, cells)
        if isinstance(rule, Outside):
            return self._outside(rule, cells)
        if isinstance(rule, Pair):
            return self._dot(rule, is_top)
        if isinstance(rule, c.Custom | c.Regex | c.Automaton):
            return self._machine(rule)
        for family in self._line, self._area, self._marks, self._whole_grid:
            if (text := family(rule, cells, is_top)) is not None:
                return text
        if not is_top:
            raise Inexpressible(f"a {type(rule).__name__} cannot be an alternative there")
        return self._top_level(rule, cells)

    def _check_labels(self, rule: Constraint, cells: Path) -> None:
        labels = [group_of(cell) == "region" for cell in cells] if self.chaos else []
        counts = isinstance(rule, c.Chaos | ChaosArrow | ChaosCount | CountDistinct)
        compares = isinstance(rule, c.Clone | c.SameDigits | c.ExtraRegion) or rule == c.Cage(
            cells or "r1c1"
        )
        if any(labels) and not (counts or (compares and all(labels))):
            raise Inexpressible("it numbers the regions of a Chaos in another order")

    def _sum(self, cells: Path, total: int, weights: Sequence[int] | None = None) -> str:
        if weights and max(map(abs, weights)) > _LARGEST_WEIGHT:
            raise Inexpressible(f"its weights go up to {_LARGEST_WEIGHT}")
        return self.line(
            "Sum", cells, "_".join(map(str, [total, *(["=", *weights] if weights else [])]))
        )

    def _line(self, rule: Constraint, cells: Path, is_top: bool) -> str | None:
        digits, once = self.shape.digits, tuple(dict.fromkeys(cells))
        match rule:
            case c.Renban():
                return self.line("Renban", once)
            case c.Nabner():
                return self.table("Nabner", lambda a, b: abs(a - b) > 1, [once], "PairX")
            case c.SlowThermo():
                return self.table("Slow thermometer", operator.le, [cells])
            case c.Whispers():
                return self.line("Whisper", cells, *rule._values(self.shape))
            case c.Modular():
                return self.line("Modular", cells, 3)
            case Lunchbox():
                return self.line("Lunchbox", cells, rule.sum)
            case c.Lockout():
                text = self.line("Lockout", cells, max(gap := rule._values(self.shape)[0], 1))
                equal = self.line("SameValues", (cells[0], cells[-1]), 2)
                apart = self.table("", operator.ne, [(cells[0], it) for it in cells[1:-1]])
                return text if gap else f".Or{text}.And{equal}{apart}.End.End"
            case c.Entropic() if digits == self.digits == range(1, 10):
                return self.line("Entropic", cells)
            case c.Entropic():
                outer = (len(digits) + 1) // 3
                third = {
                    it: (it >= digits[0] + outer) + (it > digits[-1] - outer) for it in self.digits
                }
                lines = [line for line in (cells, cells[::2], cells[1::2]) if len(line) > 1]
                return self.table("Entropic", lambda a, b: third[a] != third[b], lines)
            case c.RegionSum():
                labels = [self.rules._labels[self.shape.number_of(it)] for it in cells]
                if self.has_regions and not self.chaos and NO_REGION not in labels:
                    return self.line("RegionSumLine", cells)
                runs = itertools.groupby(zip(labels, cells, strict=True), operator.itemgetter(0))
                return item(
                    "EqualSum", *self.parts([[it[1] for it in run] for _, run in runs], "-")
                )
            case c.Arrow() if len(rule.bulb) == 1:
                return self.line("Arrow", cells)
            case c.Arrow():
                is_pill = (
                    all(map(self.is_edge, itertools.pairwise(rule.bulb))) and len(rule.bulb) < 4
                )
                if is_pill and digits[-1] <= 9:
                    return self.line("PillArrow", cells, len(rule.bulb))
                places = [-(10**power) for power in reversed(range(len(rule.bulb)))]
                return self._sum(cells, 0, [*places, *[1] * len(rule.shaft)])
        return None

    def _area(self, rule: Constraint, cells: Path, is_top: bool) -> str | None:
        match rule:
            case c.Cage() if rule.sum:
                return self.line("Cage", cells, rule.sum)
            case c.Cage():
                return self.line("AllDifferent", cells) + (
                    self._sum(cells, 0) if rule.sum == 0 else ""
                )
            case c.Sum():
                return self._sum(cells, rule.total, rule.weights)
            case c.EqualSums():
                return item("EqualSum", *self.parts(rule.groups, "-"))
            case c.SameDigits():
                is_even = len(set(map(len, rule.groups))) == 1
                return self.line("SameValues", cells, len(rule.groups)) if is_even else ".Or.End"
            case c.Clone():
                twins = zip(rule.cells, rule.clones, strict=True)
                return "".join(self.line("SameValues", it, 2) for it in twins if it[0] != it[1])
            case c.Quadruple() | c.Contains() if not set(rule.digits) <= set(self.digits):
                return ".Or.End"
            case c.Quadruple() | c.Contains():
                (row, column, *_), is_exact = cells[0], getattr(rule, "exact", False)
                square = tuple(itertools.product((row, row + 1), (column, column + 1)))
                if isinstance(rule, c.Quadruple) and cells == square:
                    return self.placed(cells[0], item("Quad", *self.names(cells[:1]), *rule.digits))
                kind = "ContainExact" if is_exact else "ContainAtLeast"
                return (
                    self.line(kind, cells, "_".join(map(str, rule.digits))) if rule.digits else ""
                )
        return None

    def _marks(self, rule: Constraint, cells: Path, is_top: bool) -> str | None:
        match rule:
            case c.Given():
                return self.givens(cells, rule.digits)
            case c.Odd() | c.Even():
                return self.givens(
                    cells, [it for it in self.digits if it % 2 == isinstance(rule, c.Odd)]
                )
            case c.Minimum() | c.Maximum():
                kin = [it for it in self.stated if is_top and isinstance(it, type(rule))]
                marked = {cell for it in [rule, *kin] for cell in it.cells}
                steps = itertools.product(cells, [(0, 1), (1, 0), (0, -1), (-1, 0)])
                edges: Any = [
                    (it, (it[0] + down, it[1] + across, *it[2:])) for it, (down, across) in steps
                ]
                order = 1 if isinstance(rule, c.Minimum) else -1
                free = (it for it in edges if self.shape.has(it[1]) and it[1] not in marked)
                return "".join(self.line("Thermo", edge[::order]) for edge in free)
            case c.RowIndexer() | c.ColumnIndexer() if self.shape.grids:
                return self.line("Indexing", cells, "R" if isinstance(rule, c.RowIndexer) else "C")
            case c.BoxIndexer():
                return "".join(
                    self._pointing(region, region.index(cell))
                    for cell in cells
                    for region in self.regions
                    if cell in region
                )
        return None

    def _pointing(self, house: Path, own: int) -> str:
        options = (
            f".And{self.givens([house[own]], [place])}{self.givens([cell], [own + 1])}.End"
            for place, cell in enumerate(house, 1)
        )
        return f".Or{''.join(options)}.End"

    def _dot(self, rule: Pair, is_top: bool) -> str:
        if is_top and self.is_edge(rule.cells) and (kind := _DOTS.get((rule._kind, rule.value))):
            return self.line(kind, rule.cells)
        if isinstance(rule, c.XV):
            return self._sum(rule.cells, rule.value)
        name = f"{rule._kind.title()} {rule.value}"
        if isinstance(rule, c.Ratio):
            return self.table(name, lambda *it: max(it) == min(it) * rule.value, [rule.cells])
        return self.table(name, lambda a, b: abs(a - b) == rule.value, [rule.cells])

    def _outside(self, rule: Outside, cells: Path) -> str:
        shape = self.shape
        if isinstance(rule, c.LittleKiller):
            if not (shape.grids and shape.height == shape.width and len(cells) > 1):
                return self._sum(cells, rule.value)
            top, bottom = min(cells), max(cells)
            first = top if top[bottom[1] > top[1]] == 0 else bottom
            return self.placed((rule._kind, first), self.line("LittleKiller", [first], rule.value))
        if not shape.grids:
            raise Inexpressible("it has no outside clues where digits may repeat in a line")
        is_row, is_far = cells[0][0] == rule.cell[0], -1 not in rule.cell
        line = f"R{cells[0][0] + 1}" if is_row else f"C{cells[0][1] + 1}"
        if isinstance(rule, c.Sandwich):
            return self.placed((rule._kind, line), item("Sandwich", rule.value, line))
        if isinstance(rule, FullRank):
            self._check_ranks()
            self.may_tie.add(rule.may_tie)
        values = ("", rule.value) if is_far else (rule.value, "")
        text = item(_CLUES[rule._kind], line, *values) if rule.value else ".Or.End"
        return self.placed((rule._kind, rule.cell), text)

    def _check_ranks(self) -> None:
        if not self.shape.height == self.shape.width == len(self.digits):
            raise Inexpressible("it ranks only lines that hold every digit")

    def _machine(self, rule: OnCells) -> str:
        cells, name = rule.cells, (rule.text or name_of(rule)).partition(":")[0].strip('"')[:60]
        breaks: Sequence[int] = ()
        if isinstance(rule, c.Automaton):
            machine, breaks = Machine(rule.start, rule.step, rule.accept), rule.breaks  # type: ignore[arg-type]
        elif isinstance(rule, c.Regex):
            pattern = "".join(rule.pattern.split())
            literals = re.findall(r"\w", re.sub(r"\{.*?}", "", pattern))
            is_plain = not re.search(r"\(\?|(?:^|[(|])(?:$|[)|])", pattern)
            if is_plain and all(int(it, 36) in self.digits for it in literals):
                return self.line("Regex", cells, write_base64(pattern.encode()))
            machine = _parsed(pattern).machine(tuple(map(self.shape.digits_at, cells)))
        else:
            assert isinstance(rule, c.Custom)
            table: Any = rule.predicate
            if len(cells) == 1:
                return self.givens(cells, rule._values(self.shape))
            if len(cells) == 2:
                allowed = set(table)
                return self.table(name, lambda *pair: pair in allowed, [cells])
            machine = _machine_of(table)
        cuts = itertools.pairwise([0, *breaks, len(cells)])
        parts = self.parts([cells[start:stop] for start, stop in cuts], "-")
        try:
            return item("NFA", nfa.write(machine, self.digits), f"_{quoted(name)}", *parts)
        except ValueError as cause:
            raise Inexpressible(cause) from None

    def _whole_grid(self, rule: Constraint, cells: Path, is_top: bool) -> str | None:
        is_native = is_top and bool(self.shape.grids)
        is_usual = is_native and self.region_size == len(self.digits) == self.shape.width
        groups: Sequence[Path]
        if rule._kind in _MOVES:
            kind, steps = _MOVES[rule._kind]
            return item(kind) if is_native else self.table(kind, operator.ne, self.moves(steps))
        if isinstance(rule, c.Diagonal):
            native, groups = (
                is_native and item("Diagonal", 1 if rule.direction == "rising" else -1),
                [cells],
            )
        elif isinstance(rule, c.Windoku):
            native, groups = is_usual and item("Windoku"), windows(self.shape.width)
        elif isinstance(rule, c.DisjointGroups):
            is_usual = is_usual and self.has_boxes and self.shape.height == self.shape.width
            native, groups = (
                is_usual and item("DisjointSets"),
                list(zip(*self.regions, strict=True)),
            )
        else:
            return self._negative(rule, is_top) if rule in pairs.negatives(self.digits) else None
        return native or "".join(self.line("AllDifferent", group) for group in groups)

    def _negative(self, rule: Constraint, is_top: bool) -> str:
        is_xv = isinstance(rule, c.NegativeXV)
        marks = [it for it in self.stated if isinstance(it, Pair) and isinstance(it, c.XV) == is_xv]
        edges = sorted(pairs.edges_of(self.shape) - {it.cells for it in marks})
        is_plain = is_top and all((it._kind, it.value) in _DOTS for it in marks)
        if is_plain and (is_xv or {c.NonConsecutive(), c.NegativeRatio()} <= {*self.stated}):
            return item("StrictXV" if is_xv else "StrictKropki")
        if is_xv:
            return self.table("No X or V", lambda a, b: a + b not in (5, 10), edges)
        if isinstance(rule, c.NegativeRatio):
            ratios = {it.value for it in marks if isinstance(it, c.Ratio)} or {2}
            return self.table(
                "No ratio", lambda *it: all(max(it) != min(it) * k for k in ratios), edges
            )
        if is_top and not marks:
            return item("AntiConsecutive")
        return self.table("Nonconsecutive", lambda a, b: abs(a - b) != 1, edges)

    def _top_level(self, rule: Constraint, cells: Path) -> str:
        match rule:
            case c.Hidden():
                return ""
            case UntiedRanks():
                self._check_ranks()
                return ""
            case c.Chaos() if (
                self.shape.cell_count <= self.region_size * len(self.digits) and self.shape.grids
            ):
                return item("ChaosConstruction")
            case ChaosCount() | ChaosArrow() if rule.offset < 2:
                lists = rule.arms if isinstance(rule, ChaosArrow) else [rule.cells]
                labels = self.parts([[(*cell, "region") for cell in it] for it in lists], "-")
                return item(type(rule).__name__, *self.names([rule.cell]), rule.offset, *labels)
            case c.Connected():
                group = self.shape.group(group_of(cells[0]) or "")
                whole = c.Hidden(group.name, group[1:3]).cells if group else self.shape.cells()
                if cells != whole or (group and group.width > 16):
                    raise Inexpressible("its areas lie in the whole grid, or in a whole Hidden")
                prefix = f"V{self.prefixes[group.name]}" if group else ""
                digits = "_".join(str(it) for it in rule.digits if it in self.digits)
                return (
                    item("ConnectedValues", prefix, digits, rule.size or "").rstrip("~")
                    if digits
                    else ".Or.End"
                )
        raise Inexpressible("it has no such rule on this grid")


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
