"""`Grid`: one puzzle or solution as a value."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _kinds, _picture, _scene

_CHARACTERS = bytes.maketrans(bytes(range(10)), b".123456789")


def cell_at(row: SupportsIndex, column: SupportsIndex) -> int:
    """The flat index of a cell. Rows and columns count from 0."""
    row, column = operator.index(row), operator.index(column)
    if not (0 <= row < 9 and 0 <= column < 9):
        raise IndexError(f"rows and columns count from 0 to 8, so there is no ({row}, {column})")
    return 9 * row + column


class Grid:
    """One puzzle or solution: immutable, hashable and picklable.

    `grid[row, column]` is a digit, or 0 for a blank. `str(grid)` is its 81-character line and
    `numpy.asarray(grid)` its (9, 9) array. A solution remembers its givens, only to draw them.
    """

    __module__ = "bitdoku"
    __slots__ = ("_cells", "_givens")

    _cells: bytes
    _givens: bytes

    def __new__(cls, puzzle: object) -> "Grid":
        if isinstance(puzzle, Grid):
            return cls._of(puzzle._cells, puzzle._givens)
        batch = _kinds.as_single(puzzle, "Grid", candidates=False)
        return cls._of(batch.checked_cells(0, 1).tobytes())

    @classmethod
    def _of(cls, cells: bytes, givens: bytes | None = None) -> "Grid":
        """Wrap 81 values that are known to be from 0 to 9."""
        grid = object.__new__(cls)
        grid._cells = cells
        grid._givens = cells if givens is None or not any(cells) else givens
        return grid

    def to_svg(self, *, theme: _picture.Theme = "auto") -> str:
        """Draw the grid, with any clashes marked. `theme` is "auto", "light" or "dark"."""
        return _picture.draw(self._as_scene(), theme=theme)

    def _as_scene(self) -> _picture.Scene:
        return _scene.scene_of(np.frombuffer(self._cells, np.uint8))._replace(givens=self._givens)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __getitem__(self, position: tuple[SupportsIndex, SupportsIndex]) -> int:
        if not isinstance(position, tuple) or len(position) != 2:
            raise TypeError("index a Grid as grid[row, column]")
        # Negative indices count from the end, as in an array.
        row, column = (i + 9 if -9 <= i < 0 else i for i in map(operator.index, position))
        return self._cells[cell_at(row, column)]

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        return self._cells.translate(_CHARACTERS).decode()

    def __repr__(self) -> str:
        return f"Grid('{self}')"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        view = np.frombuffer(self._cells, np.uint8).reshape(9, 9)
        return view if copy is False else np.array(view, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/development.md.
        if self._givens == self._cells:
            return type(self), (str(self),)
        return type(self), (str(self),), str(Grid._of(self._givens))

    def __setstate__(self, givens: str) -> None:
        self._givens = Grid(givens)._cells
