"""`Board`: a puzzle in play."""

import operator
import threading
from collections.abc import Callable, Iterable
from functools import wraps
from itertools import chain
from typing import Any, Concatenate, ParamSpec, SupportsIndex, TypeAlias, TypeVar

import numpy as np

from . import _native
from ._chunk import is_plain
from ._draw.pen import Theme
from ._draw.scene import Candidate, Scene, digits_of
from ._draw.text import as_text
from ._errors import SudokuError
from ._grid import Grid, cell_at, named_cell
from ._heading import heading_of
from ._kinds import Puzzle, as_single, plain_classic
from ._lines import line_of
from ._rules import Rules, RulesLike
from ._steps import Step

Move: TypeAlias = tuple[str, int, int, int]
"""("place", "eliminate" or "erase", row, column, rank). Erasing rank 0 restores eliminations."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _atomic(
    method: Callable[Concatenate["Board", _Arguments], _Result],
) -> Callable[Concatenate["Board", _Arguments], _Result]:
    """Keep other threads out, so that none sees the lists and the turns out of step."""

    @wraps(method)
    def locked(board: "Board", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        with board._lock:
            return method(board, *args, **kwargs)

    return locked


def _erases(turn: list[Move]) -> bool:
    return any(move[0] == "erase" for move in turn)


def _takes_a_name(method: Callable[..., _Result]) -> Callable[..., _Result]:
    """Let a name such as "r1c2" stand for the row and the column."""

    @wraps(method)
    def named(board: "Board", /, *args: Any, **kwargs: Any) -> _Result:
        if args and isinstance(args[0], str):
            args = *named_cell(board._rules._shape, args[0]), *args[1:]
        return method(board, *args, **kwargs)

    return named


class Board(Puzzle):
    """A puzzle in play: place digits, eliminate candidates, erase and undo.

    Rows and columns count from 0, and a name may stand for both: `board.place("r1c2", 5)`. An
    illegal move raises `SudokuError` and changes nothing; a legal one may still be wrong.
    `solve`, `hint` and the like respect the eliminations.
    `Board(board)` and `copy.copy` make an independent copy, moves and all. Threads may share
    a board: each call happens as a whole.
    """

    __module__ = "bitdoku"
    __slots__ = ("_givens", "_heading", "_lists", "_lock", "_rules", "_turns", "_watchers")

    _lists: _native.Board
    _turns: list[list[Move]]
    """What each `undo` takes back, oldest first."""
    _watchers: list[Callable[[], None]]
    """What to call after each change. A copy has none."""

    def __init__(
        self,
        puzzle: object,
        *,
        rules: RulesLike = None,
        title: str | None = None,
        author: str | None = None,
    ) -> None:
        self._lock, self._watchers = threading.RLock(), []
        if isinstance(puzzle, Board):
            puzzle = puzzle._snapshot()
        if chunk := plain_classic(puzzle, rules):
            try:
                self._lists = _native.Board(chunk)
            except SudokuError as error:  # It has no index, as it is no batch.
                raise type(error)(error.cause) from None
        else:
            batch = as_single(puzzle, "Board", rules)
            chunk, self._lists = batch.call(lambda chunk: (chunk, _native.Board(chunk)))
        self._rules = chunk.rules_of(0)
        self._heading = heading_of(title, author, chunk.headings[0] if chunk.headings else None)
        self._givens, self._turns = self._lists.grid(), []
        if isinstance(puzzle, Board):
            self._givens, self._lists = puzzle._givens, puzzle._lists
            self._turns = puzzle._turns

    @_atomic
    def _snapshot(self) -> "Board":
        twin = object.__new__(Board)
        twin._lock, twin._rules, twin._givens = threading.RLock(), self._rules, self._givens
        twin._lists, twin._turns = self._lists.copy(), self._turns.copy()
        twin._heading, twin._watchers = self._heading, []
        return twin

    @property
    @_atomic
    def _cells(self) -> bytes:
        return self._lists.grid()

    @property
    @_atomic
    def _marks(self) -> list[int]:
        return self._lists.marks()

    _of = staticmethod(Grid._of)

    @property
    def rules(self) -> Rules:
        """The rules that the board is played by."""
        return self._rules

    @_takes_a_name
    def place(self, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex) -> None:
        """Fill a cell with one of its candidates, and strike the candidates that would clash."""
        self._take([self._move("place", row, column, digit)])

    @_takes_a_name
    def eliminate(self, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex) -> None:
        """Strike out one of a cell's candidates."""
        self._take([self._move("eliminate", row, column, digit)])

    @_takes_a_name
    @_atomic
    def erase(self, row: SupportsIndex, column: SupportsIndex) -> None:
        """Take a placed digit out of its cell, however long ago it went in. Other moves stand.

        In an empty cell, bring back the candidates that were eliminated from it.
        """
        cell = cell_at(self._rules._shape, row, column)
        row, column = self._rules._shape.position_of(cell)
        digit, name = self._cells[cell], f"r{row + 1}c{column + 1}"
        if self._givens[cell]:
            raise SudokuError(f"{name} is a given, which cannot be erased")
        if all(move[1:3] != (row, column) for move in self._standing()):
            raise SudokuError(f"there is nothing to erase in {name}")
        self._take([("erase", row, column, digit)])

    @_atomic
    def apply(self, step: Step) -> None:
        """Make the eliminations and placements of a step, but for those already made."""
        if not isinstance(step, Step):
            raise TypeError(f"apply takes a Step, such as hint returns, not {step!r:.80}")
        cells = self._cells
        if not step._fits(self._rules, cells):
            raise SudokuError("the step is from another puzzle")
        marks, width, digits = self._marks, self._rules._shape.width, self._rules.digits
        turn = [
            ("eliminate", row, column, digit)
            for row, column, digit in step.eliminations
            if marks[width * row + column] >> digits.index(digit) & 1
        ] + [
            ("place", row, column, digit)
            for row, column, digit in step.placements
            if cells[width * row + column] != digits.index(digit) + 1
        ]
        # Under constraints, a board strikes some candidates by itself that take a step to explain.
        if not turn and (step.placements or not self._rules.constraints):
            raise SudokuError("the step has already been made")
        if turn:
            self._take([self._move(*move) for move in turn])

    @_atomic
    def undo(self) -> None:
        """Take back the last `place`, `eliminate`, `erase` or `apply`."""
        if not self._turns:
            raise SudokuError("there is no move to undo")
        turn = self._turns.pop()
        if _erases(turn):
            self._replay()
        else:
            for _ in turn:
                self._lists.undo()
        self._announce()

    def mistakes(self) -> list[Candidate]:
        """The (row, column, digit) of each wrong placement and elimination, oldest first.

        What was undone or erased is left out. The puzzle must have exactly one solution.
        """
        return [self._written(*move[1:]) for move in self._wrong_moves()]

    @_atomic
    def _wrong_moves(self) -> list[Move]:
        solution = np.asarray(_native.solve(self._at_start(), unique=True))
        return [
            (verb, row, column, digit)
            for verb, row, column, digit in self._standing()
            if (solution[row, column] == digit) != (verb == "place")
        ]

    def _move(
        self, verb: str, row: SupportsIndex, column: SupportsIndex, digit: SupportsIndex
    ) -> Move:
        shape = self._rules._shape
        cell, digit, digits = cell_at(shape, row, column), operator.index(digit), shape.digits
        row, column = shape.position_of(cell)
        if not shape.has((row, column)):
            raise SudokuError(shape.describe_missing((row, column)))
        if digit not in digits:
            raise SudokuError(f"a digit is from {digits[0]} to {digits[-1]}, not {digit}")
        return verb, row, column, digits.index(digit) + 1

    def _written(self, row: int, column: int, rank: int) -> Candidate:
        return row, column, self._rules.digits[rank - 1]

    @_atomic
    def _take(self, turn: list[Move]) -> None:
        """Make all of some moves, or none."""
        self._turns.append(turn)
        made = 0
        try:
            if _erases(turn):
                self._replay()
            else:
                for move in turn:
                    self._play(*move)
                    made += 1
        except SudokuError:
            self._turns.pop()
            for _ in range(made):
                self._lists.undo()
            if _erases(turn):
                self._replay()
            raise
        self._announce()

    def _announce(self) -> None:
        for watcher in self._watchers:
            watcher()

    def _play(self, verb: str, row: int, column: int, digit: int) -> None:
        self._lists.play(verb == "place", self._rules._shape.width * row + column, digit)

    def _standing(self) -> list[Move]:
        """The placements and eliminations that were not erased, oldest first."""
        moves: list[Move] = []
        for verb, row, column, digit in chain.from_iterable(self._turns):
            if verb == "erase":
                erased = "place" if digit else "eliminate", row, column
                moves = [move for move in moves if move[:3] != erased]
            else:
                moves.append((verb, row, column, digit))
        return moves

    def _replay(self) -> None:
        """Make the lists anew from the turns. Erasing only adds candidates, so all stays legal."""
        while self._lists.undo():
            pass
        for move in self._standing():
            self._play(*move)

    def _at_start(self) -> "Board":
        start = self._snapshot()
        start._turns.clear()
        start._replay()
        return start

    @_takes_a_name
    @_atomic
    def candidates(self, row: SupportsIndex, column: SupportsIndex) -> tuple[int, ...]:
        """The digits that a cell may still hold, in order. A filled cell has none."""
        shape = self._rules._shape
        bits = self._lists.candidates()[cell_at(shape, row, column)]
        return tuple([digit for at, digit in enumerate(shape.digits) if bits >> at & 1])

    @_atomic
    def singles(self) -> list[Candidate]:
        """The (row, column, digit) of each empty cell with one candidate, in reading order."""
        width, singles = self._rules._shape.width, sorted(self._lists.singles())
        return [self._written(*divmod(cell, width), rank) for cell, rank in singles]

    @property
    @_atomic
    def grid(self) -> Grid:
        """The givens and the digits placed so far, without the candidates."""
        return Grid._of(self._rules, self._lists.grid(), self._givens, None, self._heading)

    @property
    @_atomic
    def solved(self) -> bool:
        """Whether every cell is filled, and that is a solution."""
        shape = self._rules._shape
        # A board never holds a clash, so only its hidden cells can still fail.
        is_full = self._cells.count(0) == len(shape.holes)
        return is_full and (not shape.hidden or bool(self.grid.hidden))

    def to_svg(self, *, theme: Theme = "auto") -> str:
        """Draw the board with its pencil marks. `theme` is "auto", "light" or "dark"."""
        from ._draw.svg import draw

        return draw(self._as_scene(), theme=theme)

    @_atomic
    def _as_scene(self) -> Scene:
        grid, marks = self.grid, self._lists.candidates()
        return Scene(self._rules, grid._cells, self._givens, marks, (), self._heading, grid.hidden)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return as_text(self._as_scene())

    def __repr__(self) -> str:
        rules = "" if is_plain(self._rules) else f", rules={self._rules!r}"
        return f"<Board {line_of(self._cells, self._rules._shape)}{rules}>"

    @_atomic
    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/internals/stored-formats.md.
        givens = Grid._of(self._rules, self._givens)
        plain = Board(givens)._marks
        struck = [
            (*self._rules._shape.position_of(cell), digit)
            for cell, bits in enumerate(self._at_start()._marks)
            for digit in digits_of(plain[cell] & ~bits)
        ]
        turns = [turn[0] if len(turn) == 1 else turn for turn in self._turns]
        return self._maker(), (line_of(self._givens, self._rules._shape),), (struck, turns)

    def __setstate__(self, state: tuple[Iterable[Candidate], Iterable[Move | list[Move]]]) -> None:
        struck, turns = state
        for candidate in struck:
            self._play(*self._stored("eliminate", *candidate))
        self._lists.forget_moves()
        for turn in turns:
            moves = turn if isinstance(turn, list) else [turn]
            self._take([self._stored(*move) for move in moves])

    def _stored(self, verb: str, row: int, column: int, rank: int) -> Move:
        start = self._rules.digits.start
        if (verb, rank) == ("erase", 0):
            return *self._move(verb, row, column, start)[:3], 0
        return self._move(verb, row, column, rank - 1 + start)
