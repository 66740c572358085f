"""`Shape`: a grid's digits, and where its cells lie."""

import functools
import operator
import re
import reprlib
import string
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

Position: TypeAlias = tuple[int, int]
"""A row and a column, from 0. A clue outside the grid has -1, or the height or width."""
Cell: TypeAlias = Position | tuple[int, int, str]
"""A position in the grid, or in the hidden group of that name."""
Path: TypeAlias = tuple[Position, ...]

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

SIZES = range(4, 26)
"""The sides of the squares that a bare size states."""
ONE_GRID: Path = ((0, 0),)
MOST_HIDDEN = 4096
GROUP_NAME = "[A-Za-z_][A-Za-z_0-9]{0,39}"

_SYMBOLS = string.digits + string.ascii_uppercase
_CELL_NAME = re.compile(rf"(?:({GROUP_NAME})\.)?[rR]([0-9]{{1,4}})[cC]([0-9]{{1,4}})")
_GROUP_NAME = re.compile(GROUP_NAME)


class HiddenGroup(NamedTuple):
    """A rectangle of cells outside the grid."""

    name: str
    height: int
    width: int
    digits: range


class _Parts(NamedTuple):
    height: int
    width: int
    digits: range
    grids: Path = ONE_GRID
    hidden: tuple[HiddenGroup, ...] = ()


class Shape(_Parts):
    """All that a constraint needs to know of its grid.

    Attributes:
        height, width: Of the rectangle around all the grids.
        grids: The top-left corner of each grid that has rows and columns, in reading order.
        hidden: Sorted by name, which is the order in which their cells are numbered.
    """

    @classmethod
    def square(cls, side: int) -> "Shape":
        return cls(side, side, range(1, side + 1))

    @functools.cached_property
    def size(self) -> tuple[int, int]:
        """The rows and columns of one grid."""
        top, left = map(max, zip(*self.grids or ONE_GRID, strict=True))
        return self.height - top, self.width - left

    @functools.cached_property
    def cell_count(self) -> int:
        """The length of an array's row or a line: holes count, and hidden cells do not."""
        return self.height * self.width

    @functools.cached_property
    def holes(self) -> frozenset[int]:
        """The numbers of the places in the rectangle that no grid covers."""
        if len(self.grids) < 2:
            return frozenset()
        rows, columns = self.size
        return frozenset(range(self.cell_count)).difference(
            (top + row) * self.width + left + column
            for top, left in self.grids
            for row in range(rows)
            for column in range(columns)
        )

    @functools.cached_property
    def symbols(self) -> str:
        """The character that text has for each digit."""
        return _SYMBOLS[self.digits.start : self.digits.stop]

    @functools.cached_property
    def is_square(self) -> bool:
        """Whether it is written as a classic of its size is, whatever its houses."""
        is_one = len(self.grids) < 2 and self.height == self.width in SIZES
        return is_one and self.digits == range(1, self.width + 1)

    @functools.cached_property
    def is_ordinary(self) -> bool:
        """Whether a size alone states it."""
        return self.is_square and bool(self.grids) and not self.hidden

    @functools.cached_property
    def numbers(self) -> dict[Position, int]:
        """The native number of each cell, hidden or not."""
        count = self.cell_count + sum(group.height * group.width for group in self.hidden)
        return {self.position_of(at): at for at in range(count) if at not in self.holes}

    @functools.cached_property
    def neighbours(self) -> frozenset[tuple[Position, Position]]:
        """Every two cells of the grid that share an edge, both ways round."""
        pairs = (((r, c), (r + down, c + 1 - down)) for r, c in self.cells() for down in (0, 1))
        return frozenset(it for pair in pairs if self.has(pair[1]) for it in (pair, pair[::-1]))

    @functools.cached_property
    def sights(self) -> dict[Position, Path]:
        """The row or column that a clue points along, for each place beside the grid."""
        height, width = self[:2]
        starts = [((row, -1), (0, 1)) for row in range(height)]
        starts += [((row, width), (0, -1)) for row in range(height)]
        starts += [((-1, column), (1, 0)) for column in range(width)]
        starts += [((height, column), (-1, 0)) for column in range(width)]
        return {start: line for start, step in starts if (line := self.ray(start, step))}

    def cells(self) -> Path:
        """The grid's cells in reading order, without the holes."""
        return tuple(self.numbers)[: self.cell_count - len(self.holes)]

    def group(self, name: str) -> HiddenGroup | None:
        return next((group for group in self.hidden if group.name == name), None)

    def has(self, cell: Cell) -> bool:
        return cell in self.numbers

    def describe_missing(self, cell: Cell) -> str:
        """Say why there is no such cell."""
        name = cell_name(cell)
        if len(cell) == 2:
            is_hole = 0 <= cell[0] < self.height and 0 <= cell[1] < self.width
            return (
                f"{name} is in none of the grids" if is_hole else f"{name} is off the {self} grid"
            )
        if group := self.group(cell[2]):
            return f"{name} is off the {group.height}x{group.width} hidden cells"
        return f"there is no {name}, as the rules have no Hidden named {cell[2]!r}"

    def digits_at(self, cell: Cell) -> range:
        return ((len(cell) == 3 and self.group(cell[2])) or self).digits

    def number_of(self, cell: Cell) -> int:
        """A cell as the native code numbers it: row by row from 0, then each hidden group."""
        if len(cell) == 2:
            return cell[0] * self.width + cell[1]
        first = self.cell_count
        for name, height, width, _ in self.hidden:
            if name == cell[2]:
                return first + cell[0] * width + cell[1]
            first += height * width
        raise KeyError(cell[2])

    def position_of(self, number: int) -> Any:
        """Undo `number_of`."""
        rest = number - self.cell_count
        for name, height, width, _ in self.hidden:
            if 0 <= rest < height * width:
                return *divmod(rest, width), name
            rest -= height * width
        return divmod(number, self.width)

    def ray(self, start: Position, step: Position) -> Path:
        """The cells that a clue outside the grid points along, up to an edge or a hole."""
        return _ray(self, start, step)

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"


@functools.lru_cache(1024)
def _ray(shape: Shape, start: Position, step: Position) -> Path:
    cells = [start]
    while step != (0, 0) and shape.has(cell := (cells[-1][0] + step[0], cells[-1][1] + step[1])):
        cells.append(cell)
    return tuple(cells[1:])


def look_up(table: Mapping[_Key, _Value], keys: Sequence[_Key]) -> tuple[_Value, ...]:
    """The value of each key, in half the time that `map` takes."""
    if len(keys) > 1:
        return operator.itemgetter(*keys)(table)  # type: ignore[no-any-return]
    return (table[keys[0]],) if keys else ()


def cell_name(cell: Cell) -> str:
    name = f"r{cell[0] + 1}c{cell[1] + 1}"
    return name if len(cell) == 2 else f"{cell[2]}.{name}"


def read_cell(cell: Any) -> Cell | None:
    """The cell that a name or a position stands for, if it is one."""
    if isinstance(cell, str):
        if not (match := _CELL_NAME.fullmatch(cell)):
            return None
        row, column = int(match[2]) - 1, int(match[3]) - 1
        return (row, column, match[1]) if match[1] else (row, column)
    try:
        row, column, *name = cell
        row, column = operator.index(row), operator.index(column)
    except (TypeError, ValueError):
        return None
    if not name:
        return row, column
    is_named = len(name) == 1 and isinstance(name[0], str) and _GROUP_NAME.fullmatch(name[0])
    return (row, column, name[0]) if is_named else None


def read_sides(what: str, sides: Any, most: int) -> tuple[int, int]:
    """The (rows, columns) of something."""
    try:
        rows, columns = map(operator.index, sides)
    except (TypeError, ValueError):
        raise TypeError(f"{what} must be (rows, columns), not {reprlib.repr(sides)}") from None
    if not (1 <= rows <= most and 1 <= columns <= most):
        raise ValueError(f"{what} must have sides from 1 to {most}, not {reprlib.repr(sides)}")
    return rows, columns


def read_digits(digits: object) -> range:
    if not isinstance(digits, range):
        raise TypeError(f"digits must be a range, such as range(0, 9), not {reprlib.repr(digits)}")
    last, most = len(_SYMBOLS) - 1, SIZES[-1]
    if digits.step != 1 or not 0 <= digits.start < digits.stop <= last + 1 or len(digits) > most:
        raise ValueError(
            f"digits must be 1 to {most} consecutive numbers from 0 to {last}, "
            f"not {reprlib.repr(digits)}"
        )
    return digits
