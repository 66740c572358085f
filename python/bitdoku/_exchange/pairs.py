"""Rules on two cells, which other sites give as tables, and the rules of ours that they amount to.

A `Table` has bit a * n + b set if the digit of rank a, from 0, may be followed by that of rank b.
"""

import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from .. import constraints as c
from .._constraint import Constraint
from .._regions import NO_REGION
from .._shape import Path, Position, Shape
from . import rare
from .draft import Draft
from .rare import Found

Table: TypeAlias = int
Edge: TypeAlias = tuple[Position, Position]
"""Two cells, the earlier first."""
_Maker: TypeAlias = Callable[[Draft, Path], Found]


def table_of(digits: range, allows: Callable[[int, int], object]) -> Table:
    pairs = itertools.product(digits, repeat=2)
    return sum(1 << at for at, (a, b) in enumerate(pairs) if allows(a, b))


@functools.lru_cache(256)
def with_difference(digits: range, difference: int) -> Table:
    return table_of(digits, lambda a, b: abs(a - b) == difference)


@functools.lru_cache(256)
def with_ratio(digits: range, ratio: int) -> Table:
    return table_of(digits, lambda a, b: max(a, b) == ratio * min(a, b))


@functools.lru_cache(256)
def with_sum(digits: range, total: int) -> Table:
    return table_of(digits, lambda a, b: a + b == total)


@functools.lru_cache(256)
def _with_gap(digits: range, gap: int) -> Table:
    return table_of(digits, lambda a, b: abs(a - b) >= gap)


def opposite(digits: range, table: Table) -> Table:
    return ~table & ((1 << len(digits) ** 2) - 1)


@functools.lru_cache(16)
def edges_of(shape: Shape) -> frozenset[Edge]:
    """Every two cells of the grid that share an edge."""
    return frozenset(pair for pair in shape.neighbours if pair[0] < pair[1])


def _on_pairs(make: Callable[..., Found], clue: int) -> _Maker:
    def on_pairs(draft: Draft, line: Path) -> Found:
        if len(line) == 2:
            return make(draft, line, clue)
        return [rule for pair in itertools.pairwise(line) for rule in make(draft, pair, clue)]

    return on_pairs


@functools.lru_cache(16)
def _known(digits: range) -> dict[Table, _Maker]:
    """What states a table on the successive cells of a line. Later entries win."""
    known: dict[Table, _Maker] = {}
    for total in range(2 * digits[0], 2 * digits[-1] + 1):
        known[with_sum(digits, total)] = _on_pairs(rare.pair_sum, total)
    for ratio in range(2, digits[-1] + 1):
        known[with_ratio(digits, ratio)] = _on_pairs(rare.black_dot, ratio)
    for gap in range(1, len(digits)):
        known[_with_gap(digits, gap)] = functools.partial(rare.whispers, gap=gap)
        known[with_difference(digits, gap)] = _on_pairs(rare.white_dot, gap)
    return known | {
        _with_gap(digits, 1): _on_pairs(lambda draft, pair, _: rare.distinct(draft, pair), 0),
        table_of(digits, int.__lt__): rare.thermo,
        table_of(digits, int.__gt__): lambda draft, line: rare.thermo(draft, line[::-1]),
        table_of(digits, int.__le__): lambda _, line: [c.SlowThermo(line)],
        table_of(digits, int.__ge__): lambda _, line: [c.SlowThermo(line[::-1])],
        with_difference(digits, 0): lambda _, line: [c.Clone(line[:-1], line[1:])],
        opposite(digits, 0): lambda _, line: [],
        0: lambda _, line: rare.unkept("rule on two cells", line),
    }


@functools.lru_cache(256)
def _fillings(digits: range, table: Table, is_reversed: bool) -> tuple[tuple[int, ...], ...]:
    pairs = (it for at, it in enumerate(itertools.product(digits, repeat=2)) if table >> at & 1)
    return tuple(sorted(pair[::-1] if is_reversed else pair for pair in pairs))


def _keeps_moving(line: Path) -> bool:
    """Whether a line has steps, and each leads to another cell."""
    if len(line) == 2:
        return line[0] != line[1]
    return len(line) > 2 and not any(map(operator.eq, line, line[1:]))


def on_line(draft: Draft, table: Table, line: Path, text: str | None = None) -> Found:
    """A table that binds each two successive cells."""
    digits, make = draft.digits, _known(draft.digits).get(table)
    if make and _keeps_moving(line):
        return make(draft, line)
    found: list[Constraint] = []
    for one, other in itertools.pairwise(line):
        # A Custom with no text sorts its cells.
        is_reversed = other < one and not text
        fillings = _fillings(digits, table, is_reversed)
        draft.charge(len(fillings) // 10)
        if one == other:
            found += rare.one_of(draft, one, [a for a, b in fillings if a == b])
        else:
            # The table is in its standard order already, and reading it again would be slow.
            cells = (other, one) if is_reversed else (one, other)
            found.append(rule := c.Custom._of(cells=cells, predicate=fillings))
            rule._keep_text(text)
    return found


def on_group(draft: Draft, table: Table, cells: Path) -> Found | None:
    """A table that binds every two cells, if that is a rule with a name."""
    digits, apart = draft.digits, _with_gap(draft.digits, 1)
    if len(set(cells)) != len(cells) or len(cells) < 3:
        return None
    if table == apart:
        return rare.distinct(draft, cells)
    if table == _with_gap(digits, 2):
        return rare.nabner(draft, cells)
    return rare.renban(draft, cells) if table == apart & ~_with_gap(digits, len(cells)) else None


@functools.lru_cache(16)
def negatives(digits: range) -> dict[Constraint, Table]:
    """What each of our rules on unmarked edges allows."""
    return {
        c.NonConsecutive(): opposite(digits, with_difference(digits, 1)),
        c.NegativeRatio(): opposite(digits, with_ratio(digits, 2)),
        c.NegativeXV(): opposite(digits, with_sum(digits, 5) | with_sum(digits, 10)),
    }


@functools.lru_cache(16)
def _joinable(digits: range) -> dict[Table, list[Table]]:
    """The tables that may be part of a larger rule, each with those that it is made of."""
    steps, ratios, sums = negatives(digits).values()
    whole = steps, ratios, sums, _with_gap(digits, 1), _with_gap(digits, 2)
    return {steps & ratios: [steps, ratios]} | {table: [table] for table in whole}


class Pairs:
    """Tables that must hold. Some are kept back, since many of them together may be one rule."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._kept: dict[Table, dict[Edge, str | None]] = defaultdict(dict)

    def add(self, table: Table, line: Path, text: str | None = None) -> Found:
        """The rules for a table on a line, unless they must wait for `settle`."""
        parts = _joinable(self._draft.digits).get(table)
        if not (parts and _keeps_moving(line)):
            return on_line(self._draft, table, line, text)
        for part in parts:
            kept = self._kept[part]
            for one, other in itertools.pairwise(line):
                kept[(one, other) if one < other else (other, one)] = text
        return []

    def keep(self, table: Table, edges: Iterable[Edge], text: str | None = None) -> None:
        """Keep back a table that reads the same both ways."""
        self._kept[table].update(dict.fromkeys(edges, text))

    def settle(self, others: Found, labels: Callable[[], bytes]) -> Found:
        """The rules for all that was kept back, beside `others` and in regions with `labels`."""
        if not self._kept:
            return []
        draft, digits = self._draft, self._draft.digits
        found = list(self._negatives(others))
        if not any(self._kept.values()):
            return found
        steps = self._kept[negatives(digits)[c.NonConsecutive()]]
        apart, spaced = self._kept[_with_gap(digits, 1)], self._kept[_with_gap(digits, 2)]
        if steps and steps is not spaced:
            houses = _houses(draft.shape, labels(), others)
            differing = [it for it in steps if it in apart or houses[it[0]] & houses[it[1]]]
        else:
            differing = []
        for clique in _cliques([*spaced, *differing]):
            found += rare.nabner(draft, clique)
            for edge in itertools.combinations(clique, 2):
                spaced.pop(edge, None)
                steps.pop(edge, None)
        for clique in _cliques(list(apart)):
            found += rare.distinct(draft, clique)
            for edge in itertools.combinations(clique, 2):
                apart.pop(edge, None)
        for table, edges in self._kept.items():
            found += (
                it for edge, text in edges.items() for it in on_line(draft, table, edge, text)
            )
        return found

    def _negatives(self, others: Found) -> Iterator[Constraint]:
        """Our rules on unmarked edges, where the tables cover all that they do."""
        shape = self._draft.shape
        for rule, table in negatives(shape.digits).items():
            marks = (c.XV,) if isinstance(rule, c.NegativeXV) else (c.Difference, c.Ratio)
            if not (kept := self._kept.get(table)) or table in _known(shape.digits):
                continue
            dots = [it for it in others if isinstance(it, marks)]
            if isinstance(rule, c.NegativeRatio) and any(
                isinstance(dot, c.Ratio) and dot.value != 2 for dot in dots
            ):
                continue
            # Between two sets, no edge is hashed again.
            unmarked, edges = edges_of(shape) - {dot.cells for dot in dots}, set(kept)
            if unmarked <= edges:
                self._kept[table] = {edge: kept[edge] for edge in edges - unmarked}
                yield rule


def _houses(shape: Shape, labels: bytes, others: Found) -> dict[Position, set[object]]:
    """For each cell, some groups in which its digit cannot repeat."""
    houses: dict[Position, set[object]] = defaultdict(set)
    for cell in shape.cells():
        if len(shape.grids) == 1:
            houses[cell] = {("row", cell[0]), ("column", cell[1])}
        if (label := labels[shape.numbers[cell]]) != NO_REGION:
            houses[cell].add(label)
    for at, rule in enumerate(others):
        for cell in rule.cells if isinstance(rule, c.Cage | c.ExtraRegion) else ():
            houses[cell].add(("cage", at))
    return houses


def _cliques(edges: list[Edge]) -> Iterator[Path]:
    """Groups of three or more cells, of which every two have an edge. They are found greedily."""
    around: dict[Position, set[Position]] = defaultdict(set)
    for one, other in edges:
        around[one].add(other)
        around[other].add(one)
    covered: set[tuple[Position, ...]] = set()
    for edge in sorted(edges):
        if edge not in covered and (common := around[edge[0]] & around[edge[1]]):
            clique = list(edge)
            while common:
                clique.append(cell := min(common))
                common &= around[cell]
            clique.sort()
            covered.update(itertools.combinations(clique, 2))
            yield tuple(clique)


def is_symmetric(digits: range, table: Table) -> bool:
    return _fillings(digits, table, False) == _fillings(digits, table, True)
