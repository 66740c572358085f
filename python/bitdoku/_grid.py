"""`Grid`: one puzzle or solution as a value."""

import operator
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _exchange, _native
from ._chunk import Chunk, Grids, is_plain
from ._constraint import Constraint
from ._draw.pen import Theme
from ._draw.scene import Scene, scene_of
from ._edits import with_constraints, without_constraints
from ._errors import InvalidPuzzleError
from ._heading import Heading, heading_of
from ._kinds import Puzzle, as_single, plain_classic
from ._lines import line_of
from ._rules import Rules, RulesLike
from ._shape import Shape, read_cell
from ._unread import Unread


def cell_at(shape: Shape, row: SupportsIndex, column: SupportsIndex) -> int:
    """The flat index of a place in the rectangle. Rows and columns count from 0."""
    row, column = operator.index(row), operator.index(column)
    if not (0 <= row < shape.height and 0 <= column < shape.width):
        ends = dict.fromkeys([str(shape.height - 1), str(shape.width - 1)])
        raise IndexError(
            f"rows and columns count from 0 to {' and '.join(ends)}, "
            f"so there is no ({row}, {column})"
        )
    return shape.width * row + column


def named_cell(shape: Shape, name: str) -> tuple[int, int]:
    """The row and column of a name such as "r1c2"."""
    if (cell := read_cell(name)) is None or len(cell) != 2:
        raise ValueError(f"a cell of the grid is named like 'r1c2', not {name!r:.80}")
    if not (0 <= cell[0] < shape.height and 0 <= cell[1] < shape.width):
        raise IndexError(shape.describe_missing(cell))
    return cell


class Grid(Puzzle):
    """One puzzle or solution, with its rules: immutable, hashable and picklable.

    `grid[row, column]` or `grid["r1c2"]` is a digit, or 0 for a blank (None where 0 is a digit).
    `str(grid)` is one line of text that reads back equal, and `numpy.asarray(grid)` the array of
    its digits alone. A solution remembers its givens, only to draw them.

    `title` and `author` replace any that the puzzle has, and "" takes one away. They go with the
    grid into solutions, links, files and pickles, and are no part of equality.
    """

    __module__ = "bitdoku"
    __slots__ = ("_cells", "_givens", "_heading", "_hidden", "_rules", "_unread")

    _cells: bytes
    _hidden: bytes | None
    """The ranks in the hidden cells, once they are known."""
    _marks = None

    def __new__(
        cls,
        puzzle: object,
        *,
        rules: RulesLike = None,
        title: str | None = None,
        author: str | None = None,
    ) -> "Grid":
        chunk = (
            plain_classic(puzzle, rules)
            or as_single(puzzle, "Grid", rules, candidates=False, keeps_unread=True).checked()
        )
        grid = object.__new__(cls)
        grid._rules, grid._cells = chunk.rules_of(0), chunk.givens.tobytes()
        grid._givens, grid._hidden = grid._cells, None
        if isinstance(puzzle, Grid):
            grid._givens, grid._hidden = puzzle._givens, puzzle._hidden
        grid._unread = chunk.unread[0] if chunk.unread else None
        grid._heading = heading_of(title, author, chunk.headings[0] if chunk.headings else None)
        return grid

    @staticmethod
    def _of(
        rules: Rules,
        cells: bytes,
        givens: bytes | None = None,
        unread: Unread | None = None,
        heading: Heading | None = None,
    ) -> "Grid":
        grid = object.__new__(Grid)
        grid._rules = rules
        grid._cells = cells
        grid._givens = cells if givens is None or not any(cells) else givens
        grid._unread = unread
        grid._heading = heading
        grid._hidden = None
        return grid

    def _filled(self, cells: bytes) -> "Grid":
        """The solution that has these cells."""
        return Grid._of(self._rules, cells, self._givens, None, self._heading)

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

    @property
    def title(self) -> str | None:
        """The puzzle's name, if it has one."""
        return self._heading.title if self._heading else None

    @property
    def author(self) -> str | None:
        """Who set the puzzle, if that is known."""
        return self._heading.author if self._heading else None

    @property
    def hidden(self) -> Mapping[str, NDArray[np.uint8]]:
        """For each name of a `Hidden`, an array of its digits. Empty unless the grid is solved.

        If several fillings suit the grid, this is one of them; `solutions` gives each in turn.
        """
        shape = self._rules._shape
        if self._hidden is None and shape.hidden and self._cells.count(0) == len(shape.holes):
            self._hidden = _native.hidden_values(self._as_chunk(), _native.Job()) or b""
        groups, ranks = {}, np.frombuffer(self._hidden or b"", np.uint8)
        for name, height, width, digits in shape.hidden if len(ranks) else ():
            own, ranks = np.split(ranks, [height * width])
            groups[name] = own.reshape(height, width) - np.uint8(1) + np.uint8(digits.start)
        return MappingProxyType(groups)

    def add(self, *constraints: Constraint | str) -> "Grid":
        """A new grid with these constraints too, and nothing unread.

        A `Given` of one digit fills a blank cell.
        """
        rules, cells = with_constraints(self._rules, self._cells, constraints)
        return Grid._of(rules, cells, heading=self._heading)

    def remove(self, *constraints: Constraint | str) -> "Grid":
        """A new grid without these constraints, and with nothing unread.

        A `Given` of one digit takes away that clue. One that the grid lacks raises `ValueError`.
        """
        rules, cells = without_constraints(self._rules, self._cells, constraints)
        return Grid._of(rules, cells, heading=self._heading)

    def to_svg(self, *, theme: Theme = "auto") -> str:
        """Draw the grid, with any clashes marked. `theme` is "auto", "light" or "dark"."""
        from ._draw.svg import draw

        return draw(self._as_scene(), theme=theme)

    def to_fpuzzles(self) -> dict[str, Any]:
        """The grid and its rules in the JSON form of f-puzzles. Each filled cell is a given."""
        return _exchange.to_fpuzzles(self._rules, self._proven_cells(), heading=self._heading)

    def link(self, site: _exchange.Site = "sudokupad") -> str:
        """An address that holds the whole puzzle, and opens it in SudokuPad or in "iss".

        A rule that Interactive Sudoku Solver cannot express raises a `ValueError` that names it.
        """
        return _exchange.to_link(self._rules, self._proven_cells(), site, self._heading)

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
        unread, headings = self._unread and [self._unread], self._heading and [self._heading]
        return Chunk(self._rules, self._as_row(), None, unread, headings)

    def _as_row(self) -> Grids:
        return np.frombuffer(self._cells, np.uint8)[None]

    def _as_scene(self) -> Scene:
        return scene_of(self._as_chunk())._replace(givens=self._givens, hidden=self.hidden)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __getitem__(self, position: tuple[SupportsIndex, SupportsIndex] | str) -> int | Any:
        shape = self._rules._shape
        if isinstance(position, str):
            position = named_cell(shape, position)
        if not isinstance(position, tuple) or len(position) != 2:
            raise TypeError("index a Grid as grid[row, column] or grid['r1c2']")
        # Negative indices count from the end, as in an array.
        row, column = map(operator.index, position)
        row += shape.height if -shape.height <= row < 0 else 0
        column += shape.width if -shape.width <= column < 0 else 0
        if rank := self._cells[cell_at(shape, row, column)]:
            return shape.digits[rank - 1]
        return 0 if shape.digits.start else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        return (self._cells, self._rules) == (other._cells, other._rules)

    def __hash__(self) -> int:
        return hash(self._cells if self._rules.is_classic else (self._cells, self._rules))

    def __str__(self) -> str:
        if self._exceeds_digits and ((chunk := self._as_chunk()).needing_rules() or chunk.doubts()):
            try:
                return _exchange.to_json(
                    self._rules, self._cells, self._unread, heading=self._heading
                )
            except ValueError:  # Its tables are too large for text.
                return repr(self)
        return line_of(self._cells, self._rules._shape)

    def __repr__(self) -> str:
        rules = "" if self._rules.is_classic else f", rules={self._rules!r}"
        unread = f", unread={self.unread!r}" if self._unread else ""
        heading = "".join(f", {name}={text!r}" for name, text in self._heading_keywords().items())
        return f"Grid('{line_of(self._cells, self._rules._shape)}'{rules}{heading}{unread})"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if dtype is not None and np.dtype(dtype) == object and self._exceeds_digits:
            # So that np.array(grids, dtype=object) holds the grids, and not their digits.
            whole = np.empty((), object)
            whole[()] = self
            return whole
        view = self._as_row().reshape(self._rules.shape)
        return view if copy is False else np.array(view, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/internals/stored-formats.md.
        line, givens = (line_of(cells, self._rules._shape) for cells in (self._cells, self._givens))
        call = self._maker(), (line,)
        if self._hidden:
            return *call, {
                "givens": givens,
                "hidden": self._hidden,
                "unread": self._unread and (*self._unread,),
            }
        if self._unread:
            return *call, (givens, *self._unread)
        return call if givens == line else (*call, givens)

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, dict):
            self._hidden, self._unread = (
                state["hidden"],
                state["unread"] and Unread(*state["unread"]),
            )
            state = state["givens"]
        elif isinstance(state, tuple):
            state, self._unread = state[0], Unread(*state[1:])
        self._givens = Grid(state, rules=self._rules)._cells
