"""`Sheet`: a grid as ISS will have it, and the pieces that its items are made of."""

import itertools
import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence

from .... import constraints as c
from ...._constraint import Constraint
from ...._regions import NO_REGION, usual_box
from ...._rules import Rules
from ...._shape import Cell, HiddenGroup, Path, Position, Shape
from ....constraints._whole_grid import UntiedRanks
from ... import pairs
from ..layout import LONGEST_SIDE, name_of
from ..syntax import write_mask

FALSE = ".Or.End"
"""An item that nothing keeps."""
_MOST_CELLS = 1000
_LARGEST_WEIGHT = 100


class Inexpressible(Exception):
    """Why ISS has no form for a constraint."""


def item(kind: str, *arguments: object) -> str:
    return "~".join([f".{kind}", *map(str, arguments)])


def quoted(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9 ]", lambda it: f"%{it[0].encode().hex('%').upper()}", name).replace(
        " ", "%20"
    )


class Sheet:
    """The grid as ISS will have it.

    Attributes:
        digits: ISS gives every cell the same. They are more than ours if some cells need that.
        stated: The constraints that must hold, with those of each `AllOf` in its place.
        may_tie: What the rank clues so far say of ties. ISS has one setting for them all.
        has_regions: Whether ISS knows our boxes or regions as such, and not as mere groups.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.shape = rules, rules._shape
        shape, declared = self.shape, [it for it in rules.constraints if isinstance(it, c.Hidden)]
        ranges = [shape.digits, *(it.digits or shape.digits for it in declared)]
        self.digits = range(min(1, *(it[0] for it in ranges)), max(it.stop for it in ranges))
        if len(shape.grids) > 1:
            raise ValueError("ISS cannot express overlapping grids")
        if max(shape.height, shape.width, len(self.digits)) > LONGEST_SIDE:
            raise ValueError(f"ISS cannot express more than {LONGEST_SIDE} rows, columns or digits")
        if _count_cells(shape) > _MOST_CELLS:
            raise ValueError(f"ISS cannot express more than {_MOST_CELLS} cells, Hidden ones too")
        self.prefixes = _prefixes([it.name for it in declared])
        self.chaos = next((it for it in rules.constraints if isinstance(it, c.Chaos)), None)
        self.regions = [
            tuple(shape.position_of(at) for at, own in enumerate(rules._labels) if own == label)
            for label in sorted(set(rules._labels) - {NO_REGION})
        ]
        side, length = max(shape.size), len(self.regions[0]) if self.regions else None
        self.region_size = self.chaos._values(shape)[0] if self.chaos else length or side
        self.has_regions = bool(shape.grids) and length == self.region_size >= side
        self.has_boxes = self.has_regions and rules.box == usual_box(shape.size, length) is not None
        self.stated = list(_stated(rules.constraints))
        self.may_tie: set[bool] = set()
        self._places: set[object] = set()

    def names(self, cells: Iterable[Cell]) -> list[str]:
        return [name_of(cell) if len(cell) == 2 else self._hidden_name(*cell) for cell in cells]

    def _hidden_name(self, row: int, column: int, name: str) -> str:
        group = self.shape.group(name)
        assert group
        prefix = f"V{self.prefixes[name]}" if name in self.prefixes else "CC"
        return f"{prefix}{row * group.width + column + 1}" if group[1:3] != (1, 1) else prefix

    def new_group(self, height: int, width: int) -> c.Hidden:
        """Hidden cells that only ISS will have."""
        groups = self.shape.hidden
        name = _prefixes([*self.prefixes.values(), *(it.name for it in groups), ""])[""]
        self.prefixes[name] = name
        self.shape = self.shape._replace(
            hidden=(*groups, HiddenGroup(name, height, width, self.digits))
        )
        if _count_cells(self.shape) > _MOST_CELLS:
            raise Inexpressible(f"it would take more than {_MOST_CELLS} cells")
        return c.Hidden(name, (height, width))

    def line(self, kind: str, cells: Iterable[Cell], *arguments: object) -> str:
        return item(kind, *arguments, *self.names(cells))

    def distinct(self, groups: Iterable[Iterable[Cell]]) -> str:
        return "".join(self.line("AllDifferent", group) for group in groups)

    def parts(self, groups: Iterable[Iterable[Cell]], separator: str) -> list[str]:
        return [name for group in groups for name in [separator, *self.names(group)]][1:]

    def givens(self, cells: Iterable[Cell], digits: Iterable[int]) -> str:
        values = "_".join([str(digit) for digit in digits if digit in self.digits])
        return item("", *(f"{name}_{values}" for name in self.names(cells))) if values else FALSE

    def table(
        self,
        name: str,
        allows: Callable[[int, int], object],
        lines: Iterable[Path],
        kind: str = "Pair",
    ) -> str:
        key, parts = write_mask(pairs.table_of(self.digits, allows)), self.parts(lines, "")
        return item(kind, key, f"_{quoted(name)}", *parts) if parts else ""

    def placed(self, place: object, text: str) -> str:
        """A clue that must not replace an earlier one in its place."""
        is_taken = place in self._places
        self._places.add(place)
        return f".And{text}.End" if is_taken else text

    def sum(self, cells: Path, total: int, weights: Sequence[int] | None = None) -> str:
        if weights and max(map(abs, weights)) > _LARGEST_WEIGHT:
            raise Inexpressible(f"its weights go up to {_LARGEST_WEIGHT}")
        return self.line(
            "Sum", cells, "_".join(map(str, [total, *(["=", *weights] if weights else [])]))
        )

    def check_ranks(self) -> None:
        if not self.shape.height == self.shape.width == len(self.digits):
            raise Inexpressible("it ranks only lines that hold every digit")

    def ties(self) -> str:
        if UntiedRanks() in self.stated:
            return item("FullRankTies", "none")
        if len(self.may_tie) > 1:
            raise ValueError("ISS cannot express FullRank clues of which only some may tie")
        return item("FullRankTies", "any") if True in self.may_tie else ""

    def is_edge(self, cells: Path) -> bool:
        return cells in pairs.edges_of(self.shape)

    def moves(self, steps: Iterable[Position]) -> Iterator[Path]:
        for (row, column), (down, across) in itertools.product(self.shape.cells(), steps):
            if self.shape.has(other := (row + down, column + across)):
                yield (row, column), other

    def opening(self) -> Iterator[str]:
        """The items for the grid, its regions and its hidden cells."""
        shape, digits, side = self.shape, self.digits, max(self.shape.size)
        span = "" if digits == range(1, side + 1) else f"{digits[0]}-{digits[-1]}"
        yield item("Shape", shape, span, "" if shape.grids else "Raw").rstrip("~")
        if shape.grids:
            if self.region_size != side and (self.has_regions or self.chaos):
                yield item("RegionSize", self.region_size)
            if not self.has_boxes:
                yield item("NoBoxes")
        spare = self.rules._labels.count(NO_REGION)
        if side <= spare <= len(digits) or len(self.regions) > 35:
            # ISS would take the cells in no region for one more, or we would run out of labels.
            self.has_regions = self.has_boxes
        if not self.has_regions:
            yield self.distinct(self.regions)
        elif not self.has_boxes:
            labels = (string.digits + string.ascii_lowercase)[: len(self.regions)].ljust(256, "z")
            yield item("Jigsaw", "".join(labels[label] for label in self.rules._labels))
        if shape.digits != digits:
            yield self.givens(shape.cells(), shape.digits)
        for name, height, width, own in shape.hidden:
            if name in self.prefixes:
                size = f"{height}x{width}" if width <= LONGEST_SIDE else height * width
                yield item("Var", self.prefixes[name], name, size)
                yield "" if own == digits else self.givens(c.Hidden(name, (height, width)), own)


def _count_cells(shape: Shape) -> int:
    return shape.cell_count + sum(group.height * group.width for group in shape.hidden)


def _prefixes(names: list[str]) -> dict[str, str]:
    """Capital letters for each group: its own name, if that will do."""
    letters = string.ascii_uppercase
    words = (
        "".join(it) for length in (1, 2, 3) for it in itertools.product(letters, repeat=length)
    )
    free = (word for word in words if word not in names)
    return {name: name if re.fullmatch("[A-Z]+", name) else next(free) for name in names}


def _stated(constraints: Sequence[Constraint]) -> Iterator[Constraint]:
    for rule in constraints:
        yield from _stated(rule.constraints) if isinstance(rule, c.AllOf) else [rule]
