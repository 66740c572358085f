"""Rules on a group of cells."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from .._constraint import (
    CellsLike,
    Constraint,
    Group,
)
from .._shape import Path, Shape


class ExtraRegion(Group):
    """No digit repeats in a shaded region."""

    _kind = "extra_region"


class Cage(Group):
    """No digit repeats in a cage, and its digits add up to its sum if it has one."""

    _kind = "cage"
    sum: int | None

    def __init__(self, cells: CellsLike, sum: SupportsIndex | None = None) -> None:
        path = tuple(sorted(self._read_cells(cells)))
        self._keep(cells=path, sum=None if sum is None else self._read_number("the sum", sum))

    def _values(self, shape: Shape) -> Sequence[int]:
        return () if self.sum is None else (self.sum,)

    def _label(self) -> str:
        return "" if self.sum is None else str(self.sum)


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

    def _covered(self, shape: Shape) -> Path:
        return self.cells + self.clones


class Quadruple(Group):
    """The cells around a circle hold each of its digits, as often as it is listed."""

    _kind = "quadruple"
    digits: tuple[int, ...]

    def __init__(self, cells: CellsLike, digits: Iterable[SupportsIndex]) -> None:
        super().__init__(cells)
        self._keep(digits=tuple(sorted(self._read_numbers("digit", digits))))

    def _values(self, shape: Shape) -> Sequence[int]:
        return self.digits
