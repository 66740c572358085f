"""ISS's rules on the whole grid, and others that stand only at the top level."""

import itertools
import reprlib
from typing import Any

from ... import constraints as c
from ..._constraint import Constraint
from ..._regions import usual_box
from ..._shape import Path, Position
from ...constraints._connected import ChaosArrow, ChaosCount
from .. import rare, recipes
from ..rare import Found
from .layout import Layout, group_of
from .local import Lowering
from .syntax import number, numbers, segments

_STEPS = (0, -1), (0, 1), (-1, 0), (1, 0)


def _all_distinct(layout: Layout, groups: list[Path]) -> Found:
    return [rule for group in groups for rule in rare.distinct(layout, group)]


def _diagonal(layout: Layout, arguments: list[str]) -> Found:
    if arguments not in (["1"], ["-1"]):
        raise ValueError(f"its direction is 1 or -1, not {reprlib.repr('~'.join(arguments))}")
    return [c.Diagonal("rising" if arguments == ["1"] else "falling")]


def _windoku(layout: Layout, arguments: list[str]) -> Found:
    height, width = layout.shape[:2]
    if not (box := usual_box((height, width), layout.stated_size or len(layout.digits))):
        return []
    if layout.is_full and box[0] == box[1] and box[0] ** 2 == width:
        return [c.Windoku()]
    rows, columns = (
        [range(start, start + side) for start in range(1, end - side, side + 1)]
        for side, end in zip(box, (height, width), strict=True)
    )
    windows = [tuple(itertools.product(down, across)) for down in rows for across in columns]
    return _all_distinct(layout, windows)


def _disjoint(layout: Layout, arguments: list[str]) -> Found:
    if layout.has_boxes and layout.is_full and layout.region_size == len(layout.digits):
        return [c.DisjointGroups()]
    return _all_distinct(layout, list(zip(*layout.boxes(), strict=True)))


def _same_regions(layout: Layout, arguments: list[str]) -> Found:
    boxes = layout.boxes() if layout.has_boxes else []
    houses = [*layout.rows(), *layout.columns(), *boxes, *layout.pieces]
    longest = max(map(len, houses))
    largest = [house for house in houses if len(house) == longest]
    return [c.SameDigits(*largest)] if longest < len(layout.digits) and len(largest) > 1 else []


def doppelganger(layout: Layout) -> Found:
    """Each house has a hidden cell for the digit that it lacks."""
    side, digits = layout.shape.width, layout.digits
    if (layout.shape.height, layout.region_size, digits) != (side, side, range(side + 1)):
        raise ValueError("it needs a square grid with the digits from 0 to its side")
    kinds = [("DGC", "row", layout.rows()), ("DGR", "column", layout.columns())]
    kinds += [("DGB", "box", layout.boxes())] * layout.has_boxes
    groups, parts = [], list[Constraint]()
    lacks: dict[Position, list[Any]] = {cell: [cell] for cell in layout.shape.cells()}
    for prefix, noun, houses in kinds:
        groups.append(hidden := c.Hidden(f"{noun}_lacks", side))
        layout.name_group(prefix, hidden.cells)
        parts += [c.Cage(hidden.cells), *(c.Given(cell, *digits[1:]) for cell in hidden.cells)]
        # This follows from the above, but leads the search to these cells much sooner.
        parts.append(c.Contains(hidden.cells, digits[1:]))
        for house, lacking in zip(houses, hidden.cells, strict=True):
            parts.append(c.ExtraRegion([*house, lacking]))
            for cell in house:
                lacks[cell].append(lacking)
    parts += [layout.line(tuple(line), recipes.distinct_after_zero) for line in lacks.values()]
    text = (
        "Doppelganger: Each row, column and box holds a 0, and so lacks one digit, which the "
        "hidden cells record in order. Those of one kind lack different digits, and so do those "
        "through a 0."
    )
    return [*groups, c.AllOf(*parts, text=text)]


def _connected(layout: Layout, arguments: list[str]) -> Found:
    prefix, digits, size = [*arguments, ""][:3]
    if prefix and prefix not in layout.groups:
        raise ValueError(f"there is no group of cells {reprlib.repr(prefix)}")
    cells = layout.groups[prefix] if prefix else layout.shape.cells()
    layout.charge(len(cells))
    held = [digit for digit in numbers(digits) if digit in layout.digits]
    if not held or number(size or "0") > len(cells):
        return rare.unkept("connected area", cells)
    return [c.Connected(cells, held, number(size) if size else None)]


def _chaos_clue(layout: Layout, arguments: list[str], is_arrow: bool) -> Found:
    if "CC" not in layout.groups:
        raise ValueError("it needs ChaosConstruction")
    cell, offset = layout.cell(arguments[0]), number("".join(arguments[1:2]) or "0")
    parts = list(map(layout.cells, segments(arguments[2:]))) if arguments[2:] else []
    if any(group_of(it) != "region" for part in parts for it in part) or not (
        parts or len(cell) == 2
    ):
        raise ValueError("it counts region cells, such as CC1, or those around a cell of the grid")
    parts = [tuple([it[:2] for it in part]) for part in parts]
    if is_arrow:
        rays = (layout.shape.ray(cell, step) for step in _STEPS)
        return [ChaosArrow(cell, parts or [(cell, *it) for it in rays if it] or [[cell]], offset)]
    around = [(cell[0] + down, cell[1] + across) for down in (0, -1, 1) for across in (0, -1, 1)]
    cells = [*itertools.chain(*parts)] or [it for it in around if layout.shape.has(it)]
    return [ChaosCount(cell, cells, offset)]


def _with_digits(digits: range | None, make: Lowering) -> Lowering:
    """For a rule that needs these digits, or else any that start at 1."""

    def lower(layout: Layout, arguments: list[str]) -> Found:
        if layout.digits != (digits or range(1, layout.digits.stop)):
            raise ValueError(f"it needs the digits 1 to {digits[-1] if digits else 'n'}")
        return make(layout, arguments)

    return lower


_NINE = range(1, 10)
_THIRDS = (1, 2, 3), (4, 5, 6), (7, 8, 9)

WHOLE: dict[str, Lowering] = {
    "AntiKing": lambda layout, _: [c.AntiKing()],
    "AntiKnight": lambda layout, _: [c.AntiKnight()],
    "AntiTaxicab": _with_digits(None, lambda layout, _: rare.anti_taxicab(layout)),
    "Diagonal": _diagonal,
    "DisjointSets": _disjoint,
    "DutchFlatmates": _with_digits(_NINE, lambda layout, _: rare.flatmates(layout)),
    "GlobalEntropy": _with_digits(
        _NINE, lambda layout, _: rare.in_every_square(layout, _THIRDS, "Global entropy")
    ),
    "GlobalMod": lambda layout, _: rare.in_every_square(
        layout, rare.residues(layout.digits, 3), "Global mod"
    ),
    "RegionSameValues": _same_regions,
    "Windoku": _windoku,
}
"""A second item that is the same as one of these adds nothing."""

TOP_LEVEL: dict[str, Lowering] = {
    "ChaosArrow": lambda layout, arguments: _chaos_clue(layout, arguments, True),
    "ChaosCount": lambda layout, arguments: _chaos_clue(layout, arguments, False),
    "ConnectedValues": _connected,
}
