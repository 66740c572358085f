"""Clues beside the grid."""

import reprlib
from collections.abc import Sequence
from typing import SupportsIndex

from .._constraint import (
    CellLike,
    Outside,
)
from .._shape import Path, Position, Shape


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

    def _step(self, shape: Shape) -> Position:
        return -1 if "U" in self.direction else 1, -1 if "L" in self.direction else 1

    def _line(self, shape: Shape) -> Path:
        is_outside = len(self.cell) == 2 and self.cell not in shape.numbers
        return shape.ray(self.cell, self._step(shape)) if is_outside else ()


class Sandwich(Outside):
    """A sandwich clue is the sum of the digits between the 1 and the highest digit of its line.

    Where a line need not hold a 1, or may hold a 0, its lowest digit takes the place of the 1.
    """

    _kind = "sandwich"


class XSum(Outside):
    """An X-sum clue, in a circle, is the sum of the first X digits, where X is the first."""

    _kind = "x_sum"


class Skyscraper(Outside):
    """A skyscraper clue, in a square, counts the digits that are higher than all before them.

    A 0 is no building, and is never counted.
    """

    _kind = "skyscraper"


class FullRank(Outside):
    """A rank clue is its line's place from the lowest, with every line read both ways as a number.

    Its place is one more than the count of those that are lower. Unless it `may_tie`, no other is
    equal to it.
    """

    _kind = "full_rank"
    may_tie: bool

    def __init__(self, cell: CellLike, value: SupportsIndex, may_tie: bool = False) -> None:
        super().__init__(cell, value)
        self._keep(may_tie=bool(may_tie))

    def _values(self, shape: Shape) -> Sequence[int]:
        return self.value, int(self.may_tie)
