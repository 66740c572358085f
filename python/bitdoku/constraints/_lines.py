"""Rules on a line of cells."""

from collections.abc import Sequence
from typing import Self, SupportsIndex

from .._constraint import (
    CellsLike,
    Constraint,
    GapLine,
    Line,
    OnCells,
)
from .._shape import Path, Shape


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

    def _covered(self, shape: Shape) -> Path:
        return self.bulb + self.shaft

    def _values(self, shape: Shape) -> Sequence[int]:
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

    def _usual_gap(self, shape: Shape) -> int:
        return (len(shape.digits) + 1) // 2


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

    def _usual_gap(self, shape: Shape) -> int:
        return len(shape.digits) // 2


class Lunchbox(Line):
    """No digit repeats in a lunchbox, and its clue is the sum between its lowest and highest."""

    _kind = "lunchbox"
    sum: int

    def __init__(self, cells: CellsLike, sum: SupportsIndex) -> None:
        super().__init__(cells)
        self._keep(sum=self._read_number("the sum", sum))

    def _values(self, shape: Shape) -> Sequence[int]:
        return (self.sum,)

    def _label(self) -> str:
        return str(self.sum)
