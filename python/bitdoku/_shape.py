"""`Shape`: a grid's digits, and where its cells lie."""

from typing import NamedTuple, TypeAlias

Position: TypeAlias = tuple[int, int]
"""A row and a column, from 0. A clue outside the grid has -1, or the height or width."""
Path: TypeAlias = tuple[Position, ...]


class Shape(NamedTuple):
    """All that a constraint needs to know of its grid."""

    height: int
    width: int
    digits: range

    @classmethod
    def square(cls, side: int) -> "Shape":
        return cls(side, side, range(1, side + 1))

    def has(self, cell: Position) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def number_of(self, cell: Position) -> int:
        """A cell as the native code numbers it: row by row from 0."""
        return cell[0] * self.width + cell[1]

    def position_of(self, number: int) -> Position:
        return divmod(number, self.width)

    def ray(self, start: Position, step: Position) -> Path:
        """The cells that a clue outside the grid points along."""
        distances = range(1, max(self.height, self.width) + 1)
        cells = ((start[0] + step[0] * i, start[1] + step[1] * i) for i in distances)
        return tuple(filter(self.has, cells))

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"


def cell_name(cell: Position) -> str:
    return f"r{cell[0] + 1}c{cell[1] + 1}"
