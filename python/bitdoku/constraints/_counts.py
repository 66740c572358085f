"""Rules on which digits some cells hold, and how often."""

from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from .._constraint import CellLike, CellsLike, Constraint, Group, Groups
from .._shape import Path, Position, Shape, cell_name


class Given(Constraint):
    """The cell holds one of these digits."""

    _kind = "given"
    cell: Position
    digits: tuple[int, ...]

    def __init__(self, cell: CellLike, *digits: SupportsIndex) -> None:
        if not digits:
            raise self._error("there are no digits")
        allowed = tuple(sorted(set(self._read_numbers("digit", digits))))
        self._keep(cell=self._read_cell(cell), digits=allowed)

    def _covered(self, shape: Shape) -> Path:
        return (self.cell,)

    def _values(self, shape: Shape) -> Sequence[int]:
        return self.digits

    def _arguments(self) -> tuple[object, ...]:
        return cell_name(self.cell), *self.digits


class Contains(Group):
    """The cells hold each of these digits, at least as often as it is listed.

    With `exact=True` they hold it just that often. Other digits are free either way.
    """

    _kind = "contains"
    digits: tuple[int, ...]
    exact: bool

    def __init__(
        self, cells: CellsLike, digits: Iterable[SupportsIndex], exact: bool = False
    ) -> None:
        super().__init__(cells)
        self._keep(digits=tuple(sorted(self._read_numbers("digit", digits))), exact=bool(exact))

    def _values(self, shape: Shape) -> Sequence[int]:
        return int(self.exact), *self.digits


class SameDigits(Groups):
    """Each group of cells holds the same digits, as often, in any order."""

    _kind = "same_digits"


class CountingCircles(Group):
    """A digit in a circle tells how many circles hold that digit."""

    _kind = "counting_circles"


class CountDistinct(Constraint):
    """The digit in the first cell tells how many different digits the others hold."""

    _kind = "count_distinct"
    cell: Position
    cells: Path

    def __init__(self, cell: CellLike, cells: CellsLike) -> None:
        self._keep(cell=self._read_cell(cell), cells=tuple(sorted(set(self._read_cells(cells)))))

    def _covered(self, shape: Shape) -> Path:
        return self.cell, *self.cells
