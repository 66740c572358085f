"""`Board`: a puzzle in play."""

import operator
from collections.abc import Iterable
from typing import Any, SupportsIndex

from . import _native
from ._draw.scene import Scene, digits_of
from ._draw.svg import Theme, draw
from ._draw.text import as_text
from ._errors import SudokuError
from ._grid import Grid, cell_at
from ._kinds import Puzzle, as_single
from ._rules import Rules, RulesLike


class Board(Puzzle):
    """A puzzle in play: place digits, eliminate candidates and undo.

    Rows and columns count from 0. An illegal move raises `SudokuError` and changes nothing; a
    legal one may still be wrong. `solve`, `hint` and the like respect the eliminations.
    `Board(board)` and `copy.copy` make an independent copy, moves and all.
    """

    __module__ = "bitdoku"
    __slots__ = ("_givens", "_lists", "_rules")

    _lists: _native.Board

    def __init__(self, puzzle: object, *, rules: RulesLike = None) -> None:
        batch = as_single(puzzle, "Board", rules)
        self._rules, self._lists = batch.call(lambda c: (c.rules_of(0), _native.Board(c)))
        self._givens = self._cells
        if isinstance(puzzle, Board):
            self._givens, self._lists = puzzle._givens, puzzle._lists.copy()

    @property
    def _cells(self) -> bytes:
        return self._lists.grid()

    @property
    def _marks(self) -> list[int]:
        return self._lists.marks()

    _of = Grid._of

    @property
    def rules(self) -> Rules:
        """The rules that the board is played by."""
        return self._rules

    def place(self, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex) -> None:
        """Fill a cell with one of its candidates, which leaves the cell's row, column and box."""
        self._play(True, row, column, digit)

    def eliminate(self, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex) -> None:
        """Strike out one of a cell's candidates."""
        self._play(False, row, column, digit)

    def _play(
        self, place: bool, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex
    ) -> None:
        cell, digit = cell_at(row, column, self._rules.size), operator.index(digit)
        if not 1 <= digit <= self._rules.size:
            raise SudokuError(f"a digit is from 1 to {self._rules.size}, not {digit}")
        self._lists.play(place, cell, digit)

    def undo(self) -> None:
        """Take back the last placement or elimination."""
        if not self._lists.undo():
            raise SudokuError("there is no move to undo")

    def candidates(self, row: SupportsIndex, column: SupportsIndex) -> tuple[int, ...]:
        """The digits that a cell may still hold, in order. A filled cell has none."""
        return digits_of(self._lists.candidates()[cell_at(row, column, self._rules.size)])

    def singles(self) -> list[tuple[int, int, int]]:
        """The (row, column, digit) of each empty cell with one candidate, in reading order."""
        size = self._rules.size
        return [(cell // size, cell % size, digit) for cell, digit in sorted(self._lists.singles())]

    @property
    def grid(self) -> Grid:
        """The givens and the digits placed so far, without the candidates."""
        return Grid._of(self._rules, self._lists.grid(), self._givens)

    @property
    def solved(self) -> bool:
        """Whether every cell is filled. A board never holds a clash, so it is then a solution."""
        return all(self._lists.grid())

    def to_svg(self, *, theme: Theme = "auto") -> str:
        """Draw the board with its pencil marks. `theme` is "auto", "light" or "dark"."""
        return draw(self._as_scene(), theme=theme)

    def _as_scene(self) -> Scene:
        return Scene(self._rules, self._lists.grid(), self._givens, self._lists.candidates())

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return as_text(self._as_scene())

    def __repr__(self) -> str:
        return f"<Board {self.grid}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/development.md.
        givens = Grid._of(self._rules, self._givens)
        start = self._lists.copy()
        while start.undo():
            pass
        plain = Board(givens)._lists.candidates()
        struck = [
            (*divmod(cell, self._rules.size), digit)
            for cell, bits in enumerate(start.candidates())
            for digit in digits_of(plain[cell] & ~bits)
        ]
        moves = [
            ("place" if place else "eliminate", *divmod(cell, self._rules.size), digit)
            for place, cell, digit in self._lists.moves()
        ]
        return self._maker(), (str(givens),), (struck, moves)

    def __setstate__(
        self, state: tuple[Iterable[tuple[int, int, int]], Iterable[tuple[str, int, int, int]]]
    ) -> None:
        struck, moves = state
        for candidate in struck:
            self.eliminate(*candidate)
        self._lists.forget_moves()
        for verb, row, column, digit in moves:
            self._play(verb == "place", row, column, digit)
