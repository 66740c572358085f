"""The rules of variant Sudoku, to pass to `Rules`.

A cell is `(row, column)` counted from 0, or a name such as `"r1c2"` counted from 1. Several cells
are a list of those, or one string such as `"r1c1 r1c2"`. Digits may repeat unless a rule says not.
"""

import itertools
import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, Self, SupportsIndex

from ._constraint import (
    CellLike,
    CellsLike,
    Constraint,
    GapLine,
    Group,
    Line,
    Marks,
    OnCells,
    Outside,
    Pair,
    Path,
    Position,
)

# fmt: off
__all__ = [
    "XV", "AntiKing", "AntiKnight", "Arrow", "Between", "BoxIndexer", "Cage", "Clone",
    "ColumnIndexer", "Constraint", "Custom", "Diagonal", "Difference", "DisjointGroups",
    "DoubleArrow", "Entropic", "Even", "ExtraRegion", "LittleKiller", "Lockout", "Maximum",
    "Minimum", "Modular", "Nabner", "NegativeRatio", "NegativeXV", "NonConsecutive", "Odd",
    "Palindrome", "Quadruple", "Ratio", "RegionSum", "Renban", "RowIndexer", "Sandwich",
    "Skyscraper", "SlowThermo", "Thermo", "Whispers", "Windoku", "XSum", "Zipper",
]
# fmt: on

# The first paragraph of each docstring is also what a link tells the player.


class AntiKnight(Constraint):
    """Cells a knight's move apart differ."""

    _kind = "antiknight"
    _unseen = "antiknight"


class AntiKing(Constraint):
    """Cells a king's move apart differ."""

    _kind = "antiking"
    _unseen = "antiking"


class DisjointGroups(Constraint):
    """Cells in the same place in their regions differ."""

    _kind = "disjoint"
    _unseen = "disjoint groups"


class Windoku(Constraint):
    """No digit repeats in a shaded window."""

    _kind = "windoku"


class NonConsecutive(Constraint):
    """Cells that share an edge never differ by 1, unless a dot joins them."""

    _kind = "nonconsecutive"
    _unseen = "nonconsecutive"


class NegativeRatio(Constraint):
    """Cells that share an edge are never in a black dot's ratio, unless a dot joins them.

    That is each ratio that the puzzle uses, or 2 if it uses none.
    """

    _kind = "negative_ratio"
    _unseen = "negative ratio"


class NegativeXV(Constraint):
    """Cells that share an edge never sum to 5 or 10, unless an X or V joins them."""

    _kind = "negative_xv"
    _unseen = "negative XV"


class Diagonal(Constraint):
    """No digit repeats on a marked diagonal.

    `direction` is "falling" from the top left, or "rising" from the bottom left.
    """

    _kind = "diagonal"
    _colour = "#34a0e0"
    direction: Literal["falling", "rising"]

    def __init__(self, direction: Literal["falling", "rising"]) -> None:
        if direction not in ("falling", "rising"):
            raise self._error(
                f"the direction is 'falling' or 'rising', not {reprlib.repr(direction)}"
            )
        self._keep(direction=direction)

    def _covered(self, size: int) -> Path:
        return tuple((i, i if self.direction == "falling" else size - 1 - i) for i in range(size))


class ExtraRegion(Group):
    """No digit repeats in a shaded region."""

    _kind = "extra_region"


class Cage(Group):
    """No digit repeats in a cage, and its digits add up to its sum if it has one."""

    _kind = "cage"
    sum: int | None

    def __init__(self, cells: CellsLike, sum: SupportsIndex | None = None) -> None:
        super().__init__(cells)
        self._keep(sum=None if sum is None else self._read_number("the sum", sum))

    def _values(self, size: int) -> Sequence[int]:
        return () if self.sum is None else (self.sum,)

    def _label(self) -> str:
        return "" if self.sum is None else str(self.sum)


class Arrow(Constraint):
    """The digits along an arrow add up to the number in its bulb.

    A bulb of several cells is a decimal number, read in the order given. The shaft leaves the
    bulb out. A bulb with two shafts is two arrows.
    """

    _kind = "arrow"
    bulb: Path
    shaft: Path

    def __init__(self, bulb: CellsLike, shaft: CellsLike) -> None:
        self._keep(bulb=self._read_cells(bulb), shaft=self._read_cells(shaft))

    def _covered(self, size: int) -> Path:
        return self.bulb + self.shaft

    def _values(self, size: int) -> Sequence[int]:
        return (len(self.bulb),)

    @classmethod
    def _lift(cls, cells: Path, values: Sequence[int]) -> Self:
        return cls(cells[: values[0]], cells[values[0] :])

    def _drawn(self) -> Path:
        """The shaft, from the nearest cell of the bulb."""
        row, column = self.shaft[0]
        nearest = min(self.bulb, key=lambda cell: (cell[0] - row) ** 2 + (cell[1] - column) ** 2)
        return nearest, *self.shaft


class Thermo(OnCells):
    """Digits rise along a thermometer, from its bulb.

    The bulb is the first cell. Two cells make a greater-than sign.
    """

    _kind = "thermo"


class SlowThermo(OnCells):
    """Digits never fall along a blue thermometer, from its bulb."""

    _kind = "slow_thermo"
    _colour = "#6495ed"


class Palindrome(Line):
    """A grey line reads the same from either end."""

    _kind = "palindrome"


class Between(Line):
    """Digits on a line between two circles lie strictly between the circled digits."""

    _kind = "between"


class Renban(Line):
    """A purple line holds consecutive digits in any order, with no repeat."""

    _kind = "renban"
    _colour = "#c060d8"


class Whispers(GapLine):
    """Neighbours on a green or orange line differ by at least its gap.

    By default that is half the size, rounded up: 5 at 9x9. A line with any other gap is orange.
    Dutch whispers have `gap=4`.
    """

    _kind = "whispers"

    @property
    def _colour(self) -> str:  # type: ignore[override]
        return "#30c040" if self.gap is None else "#ff8800"

    def _usual_gap(self, size: int) -> int:
        return (size + 1) // 2


class RegionSum(Line):
    """Each run of a blue line within one region has the same sum."""

    _kind = "region_sum"
    _colour = "#22b0f0"


class Entropic(Line):
    """Any three cells in a row on a peach line hold a low, a middle and a high digit."""

    _kind = "entropic"
    _colour = "#ff9a70"


class Modular(Line):
    """Any three cells in a row on a teal line leave different remainders on division by 3."""

    _kind = "modular"
    _colour = "#14b0a0"


class Nabner(Line):
    """Any two digits on a yellow line differ by at least 2."""

    _kind = "nabner"
    _colour = "#e0c000"


class Zipper(Line):
    """Cells equally far from the middle of a lilac line have one sum: the middle digit, if any."""

    _kind = "zipper"
    _colour = "#9a8cf0"


class DoubleArrow(Line):
    """The digits on a red line add up to the sum of its two circled ends."""

    _kind = "double_arrow"
    _colour = "#e05060"


class Lockout(GapLine):
    """Two diamonds differ by at least a gap, and the line between them avoids their range.

    By default the gap is half the size, rounded down: 4 at 9x9.
    """

    _kind = "lockout"
    _colour = "#4070e0"

    def _usual_gap(self, size: int) -> int:
        return size // 2


class Difference(Pair):
    """Digits joined by a white dot differ by its value, or by 1."""

    _kind = "difference"

    def __init__(self, cells: CellsLike, value: SupportsIndex = 1) -> None:
        super().__init__(cells, value)

    def _label(self) -> str:
        return "" if self.value == 1 else str(self.value)


class Ratio(Pair):
    """Of digits joined by a black dot, one is its value times the other, or twice."""

    _kind = "ratio"

    def __init__(self, cells: CellsLike, value: SupportsIndex = 2) -> None:
        super().__init__(cells, value)

    def _label(self) -> str:
        return "" if self.value == 2 else str(self.value)


class XV(Pair):
    """Digits joined by an X add up to 10, and by a V to 5.

    `value` is 10 or "X", or 5 or "V".
    """

    _kind = "xv"

    def __init__(self, cells: CellsLike, value: SupportsIndex | str) -> None:
        if isinstance(value, str):
            if value.upper() not in ("X", "V"):
                raise self._error(f"the mark is 'X' or 'V', not {reprlib.repr(value)}")
            value = 10 if value.upper() == "X" else 5
        super().__init__(cells, value)

    def _label(self) -> str:
        return "X" if self.value == 10 else "V"


class LittleKiller(Outside):
    """A clue with a small arrow is the sum of the diagonal that it points along.

    `direction` is "UL", "UR", "DL" or "DR": up or down, then left or right.
    """

    _kind = "little_killer"
    direction: str

    def __init__(self, cell: CellLike, value: SupportsIndex, direction: str) -> None:
        super().__init__(cell, value)
        if not isinstance(direction, str) or direction.upper() not in ("UL", "UR", "DL", "DR"):
            raise self._error(f"the direction is UL, UR, DL or DR, not {reprlib.repr(direction)}")
        self._keep(direction=direction.upper())

    def _step(self, size: int) -> Position:
        return -1 if "U" in self.direction else 1, -1 if "L" in self.direction else 1


class Sandwich(Outside):
    """A sandwich clue is the sum of the digits between the 1 and the highest digit of its line."""

    _kind = "sandwich"


class XSum(Outside):
    """An X-sum clue, in a circle, is the sum of the first X digits, where X is the first."""

    _kind = "x_sum"


class Skyscraper(Outside):
    """A skyscraper clue, in a square, counts the digits that are higher than all before them."""

    _kind = "skyscraper"


class Odd(Marks):
    """A cell with a grey circle is odd."""

    _kind = "odd"


class Even(Marks):
    """A cell with a grey square is even."""

    _kind = "even"


class Minimum(Marks):
    """A cell with arrows pointing in is lower than each neighbour without them."""

    _kind = "minimum"


class Maximum(Marks):
    """A cell with arrows pointing out is higher than each neighbour without them."""

    _kind = "maximum"


class RowIndexer(Marks):
    """A blue cell tells the row in which its column holds the cell's own row number."""

    _kind = "row_indexer"
    _colour = "#4890f0"


class ColumnIndexer(Marks):
    """A red cell tells the column in which its row holds the cell's own column number."""

    _kind = "column_indexer"
    _colour = "#f06060"


class BoxIndexer(Marks):
    """A green cell tells the place in its region that holds the number of the cell's own place."""

    _kind = "box_indexer"
    _colour = "#40c060"


class Clone(Constraint):
    """Cloned areas hold the same digits in the same places.

    `cells` and `clones` are paired in order.
    """

    _kind = "clone"
    cells: Path
    clones: Path

    def __init__(self, cells: CellsLike, clones: CellsLike) -> None:
        one, other = self._read_cells(cells), self._read_cells(clones)
        if len(one) != len(other):
            raise self._error(f"{len(one)} cells cannot be paired with {len(other)} clones")
        pairs = min(sorted(zip(one, other, strict=True)), sorted(zip(other, one, strict=True)))
        one, other = zip(*pairs, strict=True)
        self._keep(cells=one, clones=other)

    def _covered(self, size: int) -> Path:
        return self.cells + self.clones


class Quadruple(Group):
    """The cells around a circle hold each of its digits, as often as it is listed."""

    _kind = "quadruple"
    digits: tuple[int, ...]

    def __init__(self, cells: CellsLike, digits: Iterable[SupportsIndex]) -> None:
        super().__init__(cells)
        if not isinstance(digits, Iterable):
            raise self._error(f"expected a list of digits, not {reprlib.repr(digits)}", TypeError)
        self._keep(digits=tuple(sorted(self._read_number("a digit", digit) for digit in digits)))

    def _values(self, size: int) -> Sequence[int]:
        return self.digits


_MOST_FILLINGS = 1_000_000


class Custom(OnCells):
    """A cell with small digits along its foot holds one of them.

    That is the case of one cell. In general this is any rule, as in
    `Custom("r1c1 r9c9", lambda a, b: a * b == 12)`. `Rules` call `predicate` once for each way to
    fill the cells, of which there may be 1,000,000 (six cells at 9x9), and keep only the table of
    those allowed. Such a table, a list of tuples, may stand in place of the predicate.
    """

    _kind = "custom"
    predicate: Callable[..., object] | tuple[tuple[int, ...], ...]

    def __init__(
        self, cells: CellsLike, predicate: Callable[..., object] | Iterable[Sequence[SupportsIndex]]
    ) -> None:
        super().__init__(cells)
        if callable(predicate):
            self._keep(predicate=predicate)
            return
        count, table = len(self.cells), []
        for filling in predicate if isinstance(predicate, Iterable) else [predicate]:
            if not hasattr(filling, "__len__") or len(filling) != count:
                shown = reprlib.repr(filling)
                raise self._error(f"expected a function, or tuples of {count} digits, not {shown}")
            table.append([self._read_number("a digit", digit) for digit in filling])
        self._keep_table(table)

    def _keep_table(self, fillings: Iterable[Sequence[int]]) -> None:
        order = sorted(range(len(self.cells)), key=self.cells.__getitem__)
        table = dict.fromkeys(tuple([filling[i] for i in order]) for filling in fillings)
        self._keep(cells=tuple(sorted(self.cells)), predicate=tuple(sorted(table)))

    def _fitted(self, size: int) -> "Custom":
        allows, count = self.predicate, len(self._flat(self.cells, size))
        if not callable(allows):
            return self
        if size**count > _MOST_FILLINGS:
            raise self._error(
                f"{count} cells at {size}x{size} have over {_MOST_FILLINGS:,} fillings"
            )
        fillings = itertools.product(range(1, size + 1), repeat=count)
        fitted = Custom(self.cells, allows)
        fitted._keep_table(filling for filling in fillings if allows(*filling))
        return fitted

    def _values(self, size: int) -> Sequence[int]:
        assert not callable(self.predicate)
        return tuple(itertools.chain.from_iterable(self.predicate))
