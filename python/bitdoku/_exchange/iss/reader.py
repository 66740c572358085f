"""ISS's items to rules and givens. Whatever is malformed or cannot be stated is a `ValueError`."""

import functools
import itertools
import re
import reprlib
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ... import constraints as c
from ..._constraint import Constraint, Marks
from ..._rules import Rules
from ..._shape import Position, Shape
from ...constraints._whole_grid import UntiedRanks
from .. import pairs, rare
from ..rare import Found
from .layout import Layout, name_of, read_shape
from .local import LOCAL
from .outside import OUTSIDE, clues
from .syntax import Item, lines, number, numbers, parse, read_mask
from .whole import TOP_LEVEL, WHOLE, doppelganger

_SETTINGS = {
    *("Shape", "RegionSize", "NoBoxes", "Jigsaw", "Var", "ChaosConstruction", "Doppelganger"),
    *("FullRankTies", "AntiConsecutive", "StrictKropki", "StrictXV"),
}
"""The items on which the meaning of others depends."""
_NEEDING_LINES = {
    *("RegionSize", "NoBoxes", "Jigsaw", "Doppelganger", "FullRankTies", "Indexing", *OUTSIDE),
    *("AntiKing", "AntiKnight", "Diagonal", "DisjointSets", "RegionSameValues", "Windoku"),
}
_PAIRS = {"Pair": (False, False), "PairX": (False, True)}
_PAIRS |= {"Binary": (True, False), "BinaryX": (True, True)}
"""Whether each has the old form of table, and whether that binds every two of its cells."""
_MARKS = {"StrictKropki": ("WhiteDot", "BlackDot"), "StrictXV": ("X", "V")}
_NEGATIVES = {"AntiConsecutive", *_MARKS}
_LABEL = re.compile(r"CC[0-9]+(?:_|$)")
_ON_LABELS = {"AllDifferent", "SameValues", "Replicate", "SearchPriority", *TOP_LEVEL}
"""The rules that mean the same on the cells of a chaos construction, however those are numbered."""
_PLAIN = {kind: lower for kind, lower in LOCAL.items() if kind not in ("Quad", "Indexing")}
_USUAL = read_shape("9x9")
_OLD_KEY = str.maketrans("-_", "_-")

_T = TypeVar("_T")


class _Refusal(ValueError):
    """A cause that already names its item."""


def _refusal(kind: str, error: Exception) -> Exception:
    cause = "an argument is missing" if isinstance(error, IndexError) else error
    return error if isinstance(error, _Refusal) else _Refusal(f"ISS's {kind}: {cause}")


def _within(kind: str, work: Callable[..., _T], *arguments: Any) -> _T:
    try:
        return work(*arguments)
    except (ValueError, IndexError) as error:
        raise _refusal(kind, error) from None


@functools.lru_cache(16)
def _single_givens(shape: Shape) -> dict[str, tuple[Position, list[int]]]:
    """The usual arguments of an item of givens, as they are read."""
    pairs = itertools.product(shape.cells(), shape.digits)
    return {f"{name_of(cell)}_{digit}": (cell, [digit]) for cell, digit in pairs}


@functools.lru_cache(64)
def _read_table(key: str, is_old: bool, digits: range) -> pairs.Table:
    return read_mask(key.translate(_OLD_KEY) if is_old else key) & pairs.opposite(digits, 0)


def read(text: str) -> tuple[Rules, bytes]:
    """The puzzle of a text that has no comments."""
    settings: dict[str, list[list[str]]] = {}
    others = []
    for item in parse(text):
        if item[0] in _SETTINGS:
            settings.setdefault(item[0], []).append(item[1])
        else:
            others.append(item)
    layout = _within("Shape", _layout, settings) if settings else Layout(_USUAL, None, True)
    layout.charge(text.count(".") + text.count("~"))
    return _Reader(layout, settings).read(others)


def _layout(settings: dict[str, list[list[str]]]) -> Layout:
    shapes = {read_shape("~".join(it) or "9x9") for it in settings.get("Shape", [[]])}
    if len(shapes) > 1:
        raise ValueError("the text states two different ones")
    shape, size = shapes.pop(), None
    for arguments in settings.get("RegionSize", ()):
        size = _within("RegionSize", number, "~".join(arguments))
        if not 1 <= size <= len(shape.digits):
            raise _Refusal(f"ISS's RegionSize must be from 1 to {len(shape.digits)}, not {size}")
    return Layout(shape, size, "NoBoxes" not in settings)


class _Reader:
    def __init__(self, layout: Layout, settings: dict[str, list[list[str]]]) -> None:
        self.layout, self.settings = layout, settings
        self.pairs = pairs.Pairs(layout)
        self.allowed: dict[Position, list[int]] = {}
        """The digits that the givens leave in each cell."""
        self.marked: dict[str, list[Constraint]] = {}
        self.seen: set[object] = set()
        self.plain = _PLAIN
        """The items that need nothing but their lowering."""
        self.ties = "only-unclued"

    def read(self, items: list[Item]) -> tuple[Rules, bytes]:
        layout = self.layout
        found: list[Constraint] = []
        for kind in self.settings:
            found += _within(kind, self._setting, kind)
        found += self._siblings(items, is_top=True, is_optional=False)
        if layout.pieces and not layout.regions():
            found += [rule for piece in layout.pieces for rule in rare.distinct(layout, piece)]
        if not _NEGATIVES.isdisjoint(self.settings):
            self._keep_negatives()
        found += self.pairs.settle(found, layout.labels)
        givens, marks = self._givens_and_marks()
        return layout.rules([*found, *marks]), givens

    def _setting(self, kind: str) -> Found:
        layout, lists = self.layout, self.settings[kind]
        self._check_grid(kind)
        if kind == "Var":
            latest = {arguments[0]: arguments[:3] for arguments in lists}
            return [rule for arguments in latest.values() for rule in layout.declare(*arguments)]
        if kind == "ChaosConstruction":
            layout.name_group("CC", tuple([(*cell, "region") for cell in layout.shape.cells()]))
            if not layout.digits[0]:
                self.plain = {}
            return [c.Chaos(layout.region_size)]
        if kind == "FullRankTies":
            self.ties = "~".join(lists[-1])
            if self.ties not in ("none", "only-unclued", "any"):
                raise ValueError(f"it is none, only-unclued or any, not {reprlib.repr(self.ties)}")
            return [UntiedRanks()] if self.ties == "none" else []
        if kind in _MARKS:
            self.plain = {name: it for name, it in self.plain.items() if name not in _MARKS[kind]}
            self.marked[kind] = []
        for labels in dict.fromkeys(it[-1] for it in lists) if kind == "Jigsaw" else ():
            layout.add_jigsaw(labels)
        return doppelganger(layout) if kind == "Doppelganger" else []

    def _check_grid(self, kind: str) -> None:
        if not self.layout.shape.grids and kind in _NEEDING_LINES:
            raise ValueError("it is not defined on a Raw grid")

    def _siblings(self, items: Sequence[Item], is_top: bool, is_optional: bool) -> list[Constraint]:
        """The rules of some items. They are optional within an Or."""
        layout = self.layout
        found: list[Constraint] = []
        placed: dict[object, Found] = {}
        if layout.shift:  # Each copy reads its arguments again, however long they are.
            for _, arguments, _ in items:
                layout.charge(1 + len(arguments) + sum(map(len, arguments)) // 100)
        for item in items:
            try:
                if lower := self.plain.get(item[0]):
                    found += lower(layout, item[1])
                else:
                    found += self._item(item, placed, is_top, is_optional)
            except (ValueError, IndexError) as error:
                raise _refusal(item[0], error) from None
        for rules in placed.values():
            found += rules
        return found

    def _item(
        self, item: Item, placed: dict[object, Found], is_top: bool, is_optional: bool
    ) -> Found:
        """An item's rules, except those in `placed`, which a later one in that place replaces."""
        (kind, arguments, children), layout = item, self.layout
        self._check_grid(kind)
        is_shifted = "CC" in layout.groups and not layout.digits[0] and kind not in _ON_LABELS
        if is_shifted and any(map(_LABEL.match, arguments)):
            raise ValueError("it cannot be read on region cells if the digits start at 0")
        if lower := LOCAL.get(kind):
            found = lower(layout, arguments)
            if kind == "Quad":
                placed[layout.cell(arguments[0])] = found
                return []
            for strict in self.marked:
                if kind in _MARKS[strict]:
                    self._mark(strict, found, is_optional)
            return found
        if kind == "Given":
            return self._givens(arguments, is_optional)
        if kind in _PAIRS:
            return self._pairs(kind, arguments, is_optional)
        if kind in OUTSIDE:
            placed |= clues(layout, kind, arguments, self.ties == "any")
            return []
        if kind == "Or":
            return [c.AnyOf(*map(self._option, children))]
        if kind == "And":
            return self._siblings(children, False, is_optional)
        if kind == "Replicate":
            return self._copies(arguments, children, is_optional)
        return self._top_level(kind, arguments, is_top)

    def _option(self, item: Item) -> Constraint:
        rules = self._siblings([item], is_top=False, is_optional=True)
        return rules[0] if len(rules) == 1 else c.AllOf(*rules)

    def _top_level(self, kind: str, arguments: list[str], is_top: bool) -> Found:
        if not (kind in WHOLE or kind in TOP_LEVEL or kind in _SETTINGS):
            raise _Refusal(f"ISS's rule {reprlib.repr(kind)} is not known to bitdoku")
        if not is_top:
            raise ValueError("it cannot stand within Or, And or Replicate")
        if kind in TOP_LEVEL:
            return TOP_LEVEL[kind](self.layout, arguments)
        key = (kind, *arguments) if kind == "Diagonal" else kind
        found = [] if key in self.seen else WHOLE[kind](self.layout, arguments)
        self.seen.add(key)
        return found

    def _givens(self, arguments: list[str], is_optional: bool) -> Found:
        layout = self.layout
        found: list[Constraint] = []
        known = {} if layout.shift else _single_givens(layout.shape)
        for argument in arguments:
            cell, digits = known.get(argument) or self._given(argument)
            if is_optional:
                found += rare.one_of(layout, cell, digits)
            elif (before := self.allowed.setdefault(cell, digits)) is not digits:
                self.allowed[cell] = [digit for digit in before if digit in digits]
        return found

    def _given(self, argument: str) -> tuple[Position, list[int]]:
        name, _, values = argument.partition("_")
        layout = self.layout
        layout.charge(len(values) // 8)
        cell, digits = layout.cell(name), sorted(set(numbers(values))) if values else []
        if digits and not (digits[0] in layout.digits and digits[-1] in layout.digits):
            stray = min(set(digits).difference(layout.digits))
            raise ValueError(f"{name} cannot hold {stray}, which is not among the digits")
        return cell, digits

    def _givens_and_marks(self) -> tuple[bytes, Found]:
        """The ranks of the cells that are left one digit, and the rules on the others."""
        shape, every = self.layout.shape, self.layout.digits
        givens, width, below = bytearray(shape.cell_count), shape.width, every.start - 1
        parities: dict[type[Marks], list[Position]] = {}
        found: list[Constraint] = []
        for cell, digits in self.allowed.items():
            if len(digits) == 1 and len(cell) == 2:
                givens[cell[0] * width + cell[1]] = digits[0] - below
            elif len(cell) == 2 and digits and digits in ([*every[::2]], [*every[1::2]]):
                parities.setdefault(c.Odd if digits[0] % 2 else c.Even, []).append(cell)
            elif len(digits) < len(every):
                found += rare.one_of(self.layout, cell, digits)
        for kind, cells in parities.items():
            found.append(kind(cells))
        return bytes(givens), found

    def _pairs(self, kind: str, arguments: list[str], is_optional: bool) -> Found:
        layout, (is_old, binds_all) = self.layout, _PAIRS[kind]
        found: list[Constraint] = []
        table = _read_table(arguments[0][:50], is_old, layout.digits)
        for name, names in lines(arguments[1:]):
            paths = [cells := layout.cells(names)]
            if binds_all:
                if (whole := pairs.on_group(layout, table, cells)) is not None:
                    found += whole
                    continue
                if not pairs.is_symmetric(layout.digits, table):
                    raise ValueError("its table must read the same both ways")
                layout.charge(len(cells) ** 2)
                paths = list(itertools.combinations(cells, 2))
            for path in paths:
                if is_optional:
                    found += pairs.on_line(layout, table, path, name)
                else:
                    found += self.pairs.add(table, path, name)
        return found

    def _copies(self, arguments: list[str], children: Sequence[Item], is_optional: bool) -> Found:
        layout = self.layout
        found: list[Constraint] = []
        outer, layout.shift = layout.shift, None
        origin = layout.cell("".join(arguments[1:2]) or "R1C1")
        cells = layout.cells_with(origin)
        targets, mask = cells[cells.index(origin) :], read_mask("".join(arguments[:1]))
        layout.charge(len(targets))
        if mask >> len(targets) or (outer and outer[2] != origin[2:]):
            raise ValueError("it reaches off the grid")
        down, across = outer[:2] if outer else (0, 0)
        for at, (row, column, *_) in enumerate(targets):
            if mask >> at & 1:
                layout.shift = down + row - origin[0], across + column - origin[1], origin[2:]
                found += self._siblings(children, False, is_optional)
        layout.shift = outer
        return found

    def _mark(self, strict: str, found: Found, is_optional: bool) -> None:
        if is_optional:
            raise ValueError(f"within an Or, it leaves {strict} undefined")
        self.marked[strict] += found

    def _keep_negatives(self) -> None:
        shape, edges = self.layout.shape, pairs.edges_of(self.layout.shape)
        steps, ratios, sums = pairs.negatives(shape.digits).values()
        if "AntiConsecutive" in self.settings:
            self.pairs.keep(steps, edges, '"AntiConsecutive"')
        for strict, tables in ("StrictKropki", [steps, ratios]), ("StrictXV", [sums]):
            if strict in self.marked:
                unmarked = edges - {getattr(rule, "cells", None) for rule in self.marked[strict]}
                for table in tables:
                    self.pairs.keep(table, unmarked, f'"{strict}"')
