"""`Grid`: one puzzle or solution as a value."""

import operator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _exchange, _native
from ._chunk import Chunk, Grids, is_plain
from ._draw.scene import Scene, scene_of
from ._draw.svg import Theme, draw
from ._errors import InvalidPuzzleError
from ._kinds import Puzzle, as_single
from ._rules import Rules, RulesLike
from ._unread import Unread


def cell_at(row: SupportsIndex, column: SupportsIndex, size: int) -> int:
    """The flat index of a cell. Rows and columns count from 0."""
    row, column = operator.index(row), operator.index(column)
    if not (0 <= row < size and 0 <= column < size):
        raise IndexError(
            f"rows and columns count from 0 to {size - 1}, so there is no ({row}, {column})"
        )
    return size * row + column


class Grid(Puzzle):
    """One puzzle or solution, with its rules: immutable, hashable and picklable.

    `grid[row, column]` is a digit, or 0 for a blank. `str(grid)` is one line of text that reads
    back equal, and `numpy.asarray(grid)` the square array of its digits alone. A solution remembers
    its givens, only to draw them.
    """

    __module__ = "bitdoku"
    __slots__ = ("_cells", "_givens", "_rules", "_unread")

    _cells: bytes
    _marks = None

    def __new__(cls, puzzle: object, *, rules: RulesLike = None) -> "Grid":
        chunk = as_single(puzzle, "Grid", rules, candidates=False, keeps_unread=True).checked()
        grid = object.__new__(cls)
        grid._rules, grid._cells = chunk.rules_of(0), chunk.givens.tobytes()
        grid._givens = puzzle._givens if isinstance(puzzle, Grid) else grid._cells
        grid._unread = chunk.unread[0] if chunk.unread else None
        return grid

    @staticmethod
    def _of(
        rules: Rules, cells: bytes, givens: bytes | None = None, unread: Unread | None = None
    ) -> "Grid":
        grid = object.__new__(Grid)
        grid._rules = rules
        grid._cells = cells
        grid._givens = cells if givens is None or not any(cells) else givens
        grid._unread = unread
        return grid

    @property
    def rules(self) -> Rules:
        """The grid's size, regions and constraints."""
        return self._rules

    @property
    def unread(self) -> tuple[str, ...]:
        """The parts of its source that were not understood, and so may be rules.

        If there are any, functions answer for the grid only if it has exactly one solution, and
        that is the stored one if its source has one.
        """
        return self._unread.parts if self._unread else ()

    def to_svg(self, *, theme: Theme = "auto") -> str:
        """Draw the grid, with any clashes marked. `theme` is "auto", "light" or "dark"."""
        return draw(self._as_scene(), theme=theme)

    def to_fpuzzles(self) -> dict[str, Any]:
        """The grid and its rules in the JSON form of f-puzzles. Each filled cell is a given."""
        return _exchange.to_fpuzzles(self._rules, self._proven_cells())

    def link(self) -> str:
        """An address that opens the grid in SudokuPad. It holds the whole puzzle."""
        return _exchange.to_link(self._rules, self._proven_cells())

    @property
    def _exceeds_digits(self) -> bool:
        """Whether the grid holds anything that its array does not."""
        return self._unread is not None or not is_plain(self._rules)

    def _proven_cells(self) -> bytes:
        """The cells, for a form that cannot say what is unread."""
        for cause in self._as_chunk().doubts().values():
            raise InvalidPuzzleError(cause)
        return self._cells

    def _as_chunk(self) -> Chunk:
        return Chunk(self._rules, self._as_row(), None, self._unread and [self._unread])

    def _as_row(self) -> Grids:
        return np.frombuffer(self._cells, np.uint8)[None]

    def _as_scene(self) -> Scene:
        return scene_of(self._as_chunk())._replace(givens=self._givens)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __getitem__(self, position: tuple[SupportsIndex, SupportsIndex]) -> int:
        if not isinstance(position, tuple) or len(position) != 2:
            raise TypeError("index a Grid as grid[row, column]")
        # Negative indices count from the end, as in an array.
        size = self._rules.size
        row, column = (i + size if -size <= i < 0 else i for i in map(operator.index, position))
        return self._cells[cell_at(row, column, size)]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self._cells, self._rules) == (other._cells, other._rules)

    def __hash__(self) -> int:
        return hash(self._cells if self._rules.is_classic else (self._cells, self._rules))

    def __str__(self) -> str:
        if self._exceeds_digits and ((chunk := self._as_chunk()).needing_rules() or chunk.doubts()):
            try:
                return _exchange.to_json(self._rules, self._cells, self._unread)
            except ValueError:  # f-puzzles has no form for one of its rules.
                return repr(self)
        return line_of(self._cells)

    def __repr__(self) -> str:
        rules = "" if self._rules.is_classic else f", rules={self._rules!r}"
        unread = f", unread={self.unread!r}" if self._unread else ""
        return f"Grid('{line_of(self._cells)}'{rules}{unread})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if dtype is not None and np.dtype(dtype) == object and self._exceeds_digits:
            # So that np.array(grids, dtype=object) holds the grids, and not their digits.
            whole = np.empty((), object)
            whole[()] = self
            return whole
        view = self._as_row().reshape(self._rules.size, -1)
        return view if copy is False else np.array(view, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/development.md.
        call, givens = (self._maker(), (line_of(self._cells),)), line_of(self._givens)
        if self._unread:
            return *call, (givens, *self._unread)
        return call if self._givens == self._cells else (*call, givens)

    def __setstate__(self, state: str | tuple[str, tuple[str, ...], bytes | None]) -> None:
        if isinstance(state, tuple):
            state, self._unread = state[0], Unread(*state[1:])
        self._givens = Grid(state, rules=self._rules)._cells


def line_of(cells: bytes) -> str:
    """A symbol for each cell, and nothing of the rules."""
    return _native.format_lines(np.frombuffer(cells, np.uint8)[None])[0]
