"""Sums in which digits may repeat."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from .._constraint import CellsLike, Groups, OnCells
from .._shape import Shape

_NUMBERS = range(-(10**9), 10**9 + 1)


class Sum(OnCells):
    """The digits of the marked cells add up to the total, and may repeat.

    With `weights`, each digit is first multiplied by its cell's weight, which may be negative.
    A cell that is listed twice counts twice.
    """

    _kind = "sum"
    total: int
    weights: tuple[int, ...] | None

    def __init__(
        self, cells: CellsLike, total: SupportsIndex, weights: Iterable[SupportsIndex] | None = None
    ) -> None:
        path, total = self._read_cells(cells), self._read_number("the total", total, _NUMBERS)
        if weights is None:
            self._keep(cells=tuple(sorted(path)), total=total, weights=None)
            return
        factors = self._read_numbers("weight", weights, _NUMBERS)
        if len(factors) != len(path):
            raise self._error(f"{len(path)} cells cannot have {len(factors)} weights")
        path, factors = zip(*sorted(zip(path, factors, strict=True)), strict=True)
        self._keep(cells=path, total=total, weights=None if set(factors) == {1} else factors)

    def _values(self, shape: Shape) -> Sequence[int]:
        return self.total, *(self.weights or ())

    def _label(self) -> str:
        return str(self.total)


class EqualSums(Groups):
    """Each group of cells has the same sum."""

    _kind = "equal_sums"
