"""Marks between two cells."""

import reprlib
from typing import SupportsIndex

from .._constraint import (
    CellsLike,
    Pair,
)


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
