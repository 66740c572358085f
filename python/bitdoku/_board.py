"""`Board`: a puzzle in play."""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

from . import _grid, _kinds, _native, _picture, _scene
from ._errors import SudokuError


class Board:
    """A puzzle in play: place digits, eliminate candidates and undo.

    Rows and columns count from 0. An illegal move raises `SudokuError` and changes nothing; a
    legal one may still be wrong. `solve`, `hint` and the like respect the eliminations.
    `Board(board)` and `copy.copy` make an independent copy, moves and all.
    """

    __module__ = "bitdoku"
    __slots__ = ("_givens", "_lists")

    _givens: bytes
    _lists: _native.Lists

    def __init__(self, puzzle: object) -> None:
        if isinstance(puzzle, Board):
            self._givens, self._lists = puzzle._givens, puzzle._lists.copy()
            return
        batch = _kinds.as_single(puzzle, "Board")
        self._lists = batch.call(lambda cells, _: _native.Lists(cells), 0, 1)
        self._givens = self._lists.grid()

    def place(self, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex) -> None:
        """Fill a cell with one of its candidates, which leaves the cell's row, column and box."""
        self._play(True, row, column, digit)

    def eliminate(self, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex) -> None:
        """Strike out one of a cell's candidates."""
        self._play(False, row, column, digit)

    def _play(
        self, place: bool, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex
    ) -> None:
        cell, digit = _grid.cell_at(row, column), operator.index(digit)
        if not 1 <= digit <= 9:
            raise SudokuError(f"a digit is from 1 to 9, not {digit}")
        self._lists.play(place, cell, digit)

    def undo(self) -> None:
        """Take back the last placement or elimination."""
        if not self._lists.undo():
            raise SudokuError("there is no move to undo")

    def candidates(self, row: SupportsIndex, column: SupportsIndex) -> tuple[int, ...]:
        """The digits that a cell may still hold, in order. A filled cell has none."""
        return _scene.digits_of(self._lists.candidates()[_grid.cell_at(row, column)])

    def singles(self) -> list[tuple[int, int, int]]:
        """The (row, column, digit) of each empty cell with one candidate, in reading order."""
        return [(cell // 9, cell % 9, digit) for cell, digit in sorted(self._lists.singles())]

    @property
    def grid(self) -> "_grid.Grid":
        """The givens and the digits placed so far, without the candidates."""
        return _grid.Grid._of(self._lists.grid(), self._givens)

    @property
    def solved(self) -> bool:
        """Whether every cell is filled. A board never holds a clash, so it is then a solution."""
        return all(self._lists.grid())

    def to_svg(self, *, theme: _picture.Theme = "auto") -> str:
        """Draw the board with its pencil marks. `theme` is "auto", "light" or "dark"."""
        return _picture.draw(self._as_scene(), theme=theme)

    def _as_scene(self) -> _picture.Scene:
        return _picture.Scene(self._lists.grid(), self._givens, self._lists.candidates())

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return _scene.as_text(self._as_scene())

    def __repr__(self) -> str:
        return f"<Board {self.grid}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/development.md.
        givens = _grid.Grid._of(self._givens)
        start = self._lists.copy()
        while start.undo():
            pass
        plain = Board(givens)._lists.candidates()
        struck = [
            (*divmod(cell, 9), digit)
            for cell, bits in enumerate(start.candidates())
            for digit in _scene.digits_of(plain[cell] & ~bits)
        ]
        moves = [
            ("place" if place else "eliminate", *divmod(cell, 9), digit)
            for place, cell, digit in self._lists.moves()
        ]
        return type(self), (str(givens),), (struck, moves)

    def __setstate__(
        self, state: tuple[Iterable[tuple[int, int, int]], Iterable[tuple[str, int, int, int]]]
    ) -> None:
        struck, moves = state
        for candidate in struck:
            self.eliminate(*candidate)
        self._lists.forget_moves()
        for verb, row, column, digit in moves:
            self._play(verb == "place", row, column, digit)
