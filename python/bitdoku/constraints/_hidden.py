"""Cells outside the grid."""

import re
import reprlib
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

from .._constraint import Constraint
from .._shape import GROUP_NAME, MOST_HIDDEN, HiddenGroup, Shape, read_cell, read_digits, read_sides


class Hidden(Constraint):
    """Cells outside the grid, such as shading, that other rules may name.

    `shape` is (rows, columns), or a count for one row. By default they hold the grid's digits.
    `hidden[row, column]` is a cell, as is a name such as "shade.r1c2". They count towards
    uniqueness, and a solved `Grid` has their digits in `.hidden[name]`.
    """

    _kind = "hidden"
    name: str
    shape: tuple[int, int]
    digits: range | None

    def __init__(
        self, name: str, shape: SupportsIndex | tuple[int, int], digits: range | None = None
    ) -> None:
        if not (isinstance(name, str) and re.fullmatch(GROUP_NAME, name)):
            raise self._error(
                "the name must be up to 40 ASCII letters, digits and underscores, with no digit "
                f"first, not {reprlib.repr(name)}"
            )
        try:
            sides = shape if isinstance(shape, Iterable) else (1, shape)
            rows, columns = read_sides("the shape", sides, MOST_HIDDEN)
            digits = None if digits is None else read_digits(digits)
        except (TypeError, ValueError) as error:
            raise self._error(str(error), type(error)) from None
        if rows * columns > MOST_HIDDEN:
            raise self._error(f"there may be {MOST_HIDDEN} hidden cells, not {rows * columns}")
        self._keep(name=name, shape=(rows, columns), digits=digits)

    @property
    def cells(self) -> tuple[tuple[int, int, str], ...]:
        """All its cells, row by row."""
        rows, columns = self.shape
        return tuple((row, column, self.name) for row in range(rows) for column in range(columns))

    def __getitem__(self, position: Any) -> tuple[int, int, str]:
        """The cell at (row, column), or "r1c2", or a place in `cells`."""
        rows, columns = self.shape
        is_place = hasattr(position, "__index__") and not isinstance(position, Iterable)
        cell = read_cell(divmod(position, columns) if is_place else position)
        if cell is None or not (0 <= cell[0] < rows and 0 <= cell[1] < columns):
            raise IndexError(f"{self!r} has no cell {reprlib.repr(position)}")
        return cell[0], cell[1], self.name

    def __iter__(self) -> Iterator[tuple[int, int, str]]:
        return iter(self.cells)

    def _fitted(self, shape: Shape) -> Constraint:
        return Hidden(self.name, self.shape) if self.digits == shape.digits else self

    def _groups(self, shape: Shape) -> Iterable[HiddenGroup]:
        return [HiddenGroup(self.name, *self.shape, self.digits or shape.digits)]
