"""ISS's rules on listed cells, which may also stand within Or, And and Replicate."""

import functools
import itertools
from collections.abc import Callable
from typing import TypeAlias

from ... import constraints as c
from ..._constraint import Constraint
from ..._regions import NO_REGION
from ..._shape import Path
from ...constraints._counts import CountDistinct
from ...constraints._lines import Lunchbox
from .. import rare
from ..rare import Found
from . import nfa
from .layout import Layout, regions_along
from .syntax import lines, number, numbers, read_base64, segments, unquoted

Lowering: TypeAlias = Callable[[Layout, list[str]], Found]


def _on_cells(make: Callable[[Layout, Path], Found]) -> Lowering:
    return lambda layout, arguments: make(layout, layout.cells(arguments))


def _with_number(make: Callable[[Layout, Path, int], Found]) -> Lowering:
    return lambda layout, it: make(layout, layout.cells(it[1:]), number(it[0]))


def _cage(layout: Layout, arguments: list[str]) -> Found:
    cells, total = layout.cells(arguments[1:]), number(arguments[0] or "0")
    return rare.cage(layout, cells, total) if total else rare.distinct(layout, cells)


def _whisper(layout: Layout, arguments: list[str]) -> Found:
    if arguments and arguments[0][:1].isalpha():
        return rare.whispers(layout, layout.cells(arguments), 5)
    return rare.whispers(layout, layout.cells(arguments[1:]), number(arguments[0]))


def _lockout(layout: Layout, cells: Path, gap: int) -> Found:
    if len(cells) < 2 or gap >= len(layout.digits):
        return rare.unkept("lockout line", cells)
    return [c.Lockout(cells, max(gap, 1))]


def _pill_arrow(layout: Layout, cells: Path, length: int) -> Found:
    if length not in (2, 3) or len(cells) <= length:
        raise ValueError("its pill has 2 or 3 cells, and its shaft at least one")
    pill, units = sorted(cells[:length]), range(layout.digits[0], 10)
    limits = [c.Given(cell, *units) for cell in pill[1:] if layout.digits[-1] > 9]
    return [c.Arrow(pill, cells[length:]), *limits]


def _region_sum(layout: Layout, cells: Path) -> Found:
    if "CC" in layout.groups:
        raise ValueError("it is not defined with ChaosConstruction")
    crossed = regions_along(layout.shape, layout.labels(), cells)
    if len(set(crossed)) == 1:
        return []
    if NO_REGION not in crossed and (layout.has_boxes or layout.regions()):
        return [c.RegionSum(cells)]
    runs = itertools.groupby(zip(crossed, cells, strict=True), lambda pair: pair[0])
    return [c.EqualSums(*([cell for _, cell in run] for _, run in runs))]


def _modular(layout: Layout, cells: Path, modulus: int) -> Found:
    if not 1 <= modulus <= 100:
        raise ValueError(f"the modulus cannot be {modulus}")
    return rare.group_line(layout, cells, rare.residues(layout.digits, modulus), "Modular line")


def _entropic(layout: Layout, cells: Path) -> Found:
    if layout.digits != range(1, 10):
        raise ValueError("it needs the digits 1 to 9")
    return [c.Entropic._through(cells)]


def _sum(layout: Layout, arguments: list[str]) -> Found:
    total, _, weights = arguments[0].partition("_=_")
    return [
        c.Sum(layout.cells(arguments[1:]), number(total), numbers(weights) if weights else None)
    ]


def _sum_line(layout: Layout, arguments: list[str]) -> Found:
    is_loop = arguments[-1] == "LOOP"
    cells = layout.cells(arguments[1 : len(arguments) - is_loop])
    return rare.sum_line(layout, cells, number(arguments[0]), is_loop)


def _equal_sum(layout: Layout, arguments: list[str]) -> Found:
    groups = list(map(layout.cells, segments(arguments)))
    return [c.EqualSums(*groups)] if len(groups) > 1 else []


def _same_values(layout: Layout, cells: Path, count: int) -> Found:
    if count < 1 or len(cells) % count:
        raise ValueError(f"{len(cells)} cells do not make {count} equal parts")
    if count == 1:
        return []
    if (length := len(cells) // count) == 1:
        return [c.Clone(cells[:-1], cells[1:])]
    return [c.SameDigits(*(cells[at : at + length] for at in range(0, len(cells), length)))]


def _contains(layout: Layout, arguments: list[str], exact: bool) -> Found:
    cells, digits = layout.cells(arguments[1:]), numbers(arguments[0])
    can_hold = rare.can_hold(layout, cells, digits)
    return [c.Contains(cells, digits, exact)] if can_hold else rare.unkept("list of digits", cells)


def _quad(layout: Layout, arguments: list[str]) -> Found:
    corner, digits = layout.cell(arguments[0]), list(map(number, arguments[1:]))
    cells = corner, *[layout.moved(corner, *step) for step in ((0, 1), (1, 0), (1, 1))]
    if not rare.can_hold(layout, cells, digits):
        return rare.unkept("quadruple", cells)
    return [c.Quadruple._through(cells, digits=tuple(sorted(digits)))] if digits else []


def _lunchbox(layout: Layout, cells: Path, total: int) -> Found:
    has_room = len(set(cells)) == len(cells) <= len(layout.digits)
    is_in_reach = 0 <= total <= rare.largest_filling(layout.digits, len(cells))
    if has_room and is_in_reach:
        return [Lunchbox._through(cells, sum=total)]
    return rare.unkept("lunchbox", cells)


def _indexing(layout: Layout, arguments: list[str]) -> Found:
    cells = layout.cells(arguments[1:])
    if arguments[0] not in ("R", "C") or max(map(len, cells)) > 2:
        raise ValueError("it takes R or C, then cells of the grid")
    is_row = arguments[0] == "R"
    if layout.is_full and layout.digits[0] == 1:
        return [c.RowIndexer._through(cells) if is_row else c.ColumnIndexer._through(cells)]
    houses = layout.columns() if is_row else layout.rows()
    layout.charge(len(cells) * len(houses[0]))
    return [
        rule
        for cell in cells
        for rule in rare.indexer(layout, cell, houses[cell[is_row]], cell[not is_row] + 1)
    ]


def _regex(layout: Layout, arguments: list[str]) -> Found:
    pattern = (unquoted if "%" in arguments[0] else read_base64)(arguments[0])
    found = [c.Regex(layout.cells(line), pattern) for _, line in lines(arguments[1:])]
    layout.charge_patterns(found)
    return found


def _nfa(layout: Layout, arguments: list[str]) -> Found:
    machine, found = nfa.read(arguments[0], layout.digits), []
    for name, line in lines(arguments[1:]):
        if "-" not in line:
            found.append(machine._along(layout.cells(line), name))
            continue
        parts = segments(line)
        breaks = itertools.accumulate(map(len, parts[:-1]))
        found.append(machine._on(layout.cells([*itertools.chain(*parts)]), breaks, name))
    return found


def _touching(cells: Path) -> list[Path]:
    """Every two listed cells that share an edge, in the order that they are listed."""
    later = set(cells)
    pairs: list[Path] = []
    for cell in cells:
        later.discard(cell)
        (row, column), group = cell[:2], cell[2:]
        for other in (row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column):
            if other + group in later:
                pairs.append((cell, other + group))
    if not pairs:
        raise ValueError("no two of its cells share an edge")
    return pairs


def _dots(make: Callable[[Layout, Path], Found]) -> Lowering:
    def lower(layout: Layout, arguments: list[str]) -> Found:
        if (cells := layout.cells(arguments)) in layout.shape.neighbours:
            return make(layout, cells)
        return [rule for pair in _touching(cells) for rule in make(layout, pair)]

    return lower


def _inner_sum(kind: Callable[[Path], Constraint], shortest: int) -> Lowering:
    """An arrow with no shaft has nothing in its bulbs."""
    return _on_cells(lambda _, cells: [kind(cells) if len(cells) >= shortest else c.Sum(cells, 0)])


LOCAL: dict[str, Lowering] = {
    "AllDifferent": _on_cells(rare.distinct),
    "Arrow": _inner_sum(lambda cells: c.Arrow._of(bulb=cells[:1], shaft=cells[1:]), 2),
    "Between": _on_cells(lambda _, cells: [c.Between._through(cells)] if len(cells) > 2 else []),
    "BlackDot": _dots(rare.black_dot),
    "Cage": _cage,
    "ContainAtLeast": functools.partial(_contains, exact=False),
    "ContainExact": functools.partial(_contains, exact=True),
    "CountDistinct": _on_cells(lambda _, cells: [CountDistinct(cells[0], cells[1:])]),
    "CountingCircles": _on_cells(lambda _, cells: [c.CountingCircles(cells)]),
    "DoubleArrow": _inner_sum(c.DoubleArrow, 3),
    "Entropic": _on_cells(_entropic),
    "EqualSum": _equal_sum,
    "EqualityCage": _on_cells(rare.equality_cage),
    "GreaterThan": _dots(lambda layout, pair: rare.thermo(layout, pair[::-1])),
    "Indexing": _indexing,
    "Lockout": _with_number(_lockout),
    "LookAndSay": lambda layout, it: rare.look_and_say(layout, layout.cells(it[1:]), it[0]),
    "Lunchbox": _with_number(_lunchbox),
    "Modular": _with_number(_modular),
    "NFA": _nfa,
    "Palindrome": _on_cells(lambda _, cells: [c.Palindrome._through(cells)]),
    "PillArrow": _with_number(_pill_arrow),
    "Quad": _quad,
    "Regex": _regex,
    "RegionSumLine": _on_cells(_region_sum),
    "RellikCage": _with_number(rare.rellik),
    "Renban": _on_cells(rare.renban),
    "SameValues": _with_number(_same_values),
    "SearchPriority": lambda layout, arguments: [],
    "Sum": _sum,
    "SumLine": _sum_line,
    "Thermo": _on_cells(rare.thermo),
    "V": _dots(lambda layout, pair: rare.pair_sum(layout, pair, 5)),
    "ValueIndexing": _on_cells(rare.value_indexing),
    "Whisper": _whisper,
    "WhiteDot": _dots(rare.white_dot),
    "X": _dots(lambda layout, pair: rare.pair_sum(layout, pair, 10)),
    "Zipper": _on_cells(lambda _, cells: [c.Zipper._through(cells)]),
}
