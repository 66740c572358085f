"""Telling a setter what is wrong with a puzzle, or what it could do without."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from . import _native
from ._board import Board
from ._chunk import Chunk
from ._constraint import Constraint, Marks
from ._draw import svg
from ._draw.marked import Marking
from ._draw.scene import Scene, digits_of
from ._heading import Heading
from ._kinds import as_single, well_formed
from ._rules import Rules, RulesLike
from ._shape import Cell, Shape
from ._solve import Status
from ._steps import beside
from ._words import name_of
from ._words.clues import clue_of, named
from .constraints import AllOf, AnyOf, Custom, Given

_MOST_LISTED = 100
_LONGEST_LINE = 200


class Diagnosis:
    """What `diagnose` found: immutable and picklable.

    `str(diagnosis)` says it in words. In a notebook it also draws the puzzle, with what it names
    marked. A given digit, or a cell's pencil marks, appears as a `Given`.
    """

    __module__ = "bitdoku"
    __slots__ = ("_state",)

    _state: dict[str, Any]

    def __init__(self) -> None:
        raise TypeError("a Diagnosis comes from diagnose")

    @property
    def status(self) -> Status:
        """Whether the puzzle has no solution, one or several. INVALID if its givens clash."""
        return Status(self._state["status"])

    @property
    def conflict(self) -> tuple[Constraint, ...]:
        """With no solution: constraints and givens that have none, and from which none can go."""
        return tuple(self._state["conflict"])

    @property
    def redundant(self) -> tuple[Constraint, ...]:
        """With one solution: each constraint and given that can go alone, and leave just that."""
        return tuple(self._state["redundant"])

    @property
    def open(self) -> tuple[Cell, ...]:
        """With several solutions: the (row, column) of each cell that differs between them.

        A hidden cell has its group's name as a third item.
        """
        return tuple(self._state["open"])

    def to_dict(self) -> dict[str, Any]:
        """The diagnosis as plain JSON, with its words. A constraint is its `repr`."""
        return {
            "status": self.status.name,
            "text": str(self),
            "conflict": list(map(repr, self.conflict)),
            "redundant": list(map(repr, self.redundant)),
            "open": list(map(list, self.open)),
        }

    def to_svg(self, *, theme: svg.Theme = "auto") -> str:
        """Draw the puzzle, with its conflict, its redundant parts or its open cells marked."""
        return self._picture(theme)

    def _picture(self, theme: svg.Theme, *, inline: bool = False) -> str:
        state, shape = self._state, self._shape
        if self.status == Status.UNIQUE:
            marking = Marking(shape, self.redundant, (), "set-a", "filled", "that can go")
        elif self.status == Status.MULTIPLE:
            marking = Marking(shape, (), self.open, "pattern-cell", "cover", "that differ")
        else:
            marking = Marking(shape, state["cause"], (), "clash-cell", "clash", "in conflict")
        heading = state["heading"] and Heading(*state["heading"])
        scene = Scene(state["rules"], state["givens"], None, state["marks"], (), heading)
        return svg.draw(scene, theme=theme, axes=True, inline=inline, overlay=marking)

    @property
    def _shape(self) -> Shape:
        rules: Rules = self._state["rules"]
        return rules._shape

    def _summary(self) -> str:
        if self.status == Status.MULTIPLE:
            return f"Several solutions. They differ in {_counted(self.open, 'cell')}"
        if self.status == Status.UNIQUE:
            which = "Any one of these" if self.redundant[1:] else "This"
            spare = f"{which} {_counted(self.redundant, 'clue')} can go".replace(" 1 ", " ")
            return f"One solution. {spare if self.redundant else 'No clue can go'}"
        if not self.conflict:
            return "No solution. The grid cannot be filled even with no clue"
        if self.conflict[1:]:
            return f"No solution. These {len(self.conflict)} clues cannot hold together"
        return "No solution. This clue cannot hold"

    def _lines(self) -> list[str]:
        if self.open:
            return [named(cells) for cells in _rows(self.open)]
        lines = _listed(self.conflict + self.redundant, self._shape)
        if more := [part for part in self._state["cause"] if part not in self.conflict]:
            lines.append("In the puzzle some marks exempt cells from them, and it takes these too:")
            lines += _listed(more, self._shape)
        return lines

    def __str__(self) -> str:
        lines = self._lines()
        return "\n".join([self._summary() + (":" if lines else "."), *lines])

    def __repr__(self) -> str:
        return f"<Diagnosis: {self._summary()}>"

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        body = beside(self._picture("auto", inline=True), self._lines())
        return f"<div><p>{html.escape(self._summary())}.</p>{body}</div>"

    def _key(self) -> tuple[object, ...]:
        return self.status, self.conflict, self.redundant, self.open

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Diagnosis) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __getstate__(self) -> dict[str, Any]:
        # A stored format: see docs/internals/stored-formats.md.
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state


def diagnose(
    puzzle: object,
    *,
    rules: RulesLike = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> Diagnosis:
    """Say why a puzzle has no solution, where its solutions differ, or what it could do without.

    The puzzle may have any rules, and pencil marks. Its grid, regions and `Hidden` cells are taken
    as fixed. `threads` and `timeout` are as for `solve`.

    Raises:
        InvalidPuzzleError: The puzzle is malformed. Givens that clash are only a conflict.
    """
    batch = as_single(puzzle, "diagnose", rules)
    job = batch.job(threads, timeout)
    prepared = _with_own_marks if isinstance(puzzle, Board) else well_formed
    return batch.call(lambda chunk: _diagnosis(prepared(chunk), job))


def _with_own_marks(board: Chunk) -> Chunk:
    """A board, whose marks no longer repeat what its digits rule out."""
    if board.marks is None:
        return board
    flags = _native.candidates(board._replace(marks=None)).reshape(*board.marks.shape, -1)
    barred = (~flags @ (1 << np.arange(flags.shape[-1]))).astype(np.uint32)
    return board._replace(marks=board.marks | barred)


def _diagnosis(puzzle: Chunk, job: _native.Job) -> Diagnosis:
    rules = puzzle.rules_of(0)
    status, conflict, cause, redundant, open_cells = _native.diagnose(job, puzzle)
    diagnosis = object.__new__(Diagnosis)
    diagnosis._state = {
        "status": status,
        "conflict": [_part(rules, *part) for part in conflict],
        "cause": [_part(rules, *part) for part in cause],
        "redundant": [_part(rules, *part) for part in redundant],
        "open": list(map(rules._shape.position_of, open_cells)),
        "rules": rules,
        "givens": puzzle.givens.tobytes(),
        "marks": None if puzzle.marks is None else puzzle.marks[0].tolist(),
        "heading": puzzle.headings and puzzle.headings[0] and tuple(puzzle.headings[0]),
    }
    return diagnosis


def _part(rules: Rules, index: int | None, number: int | None, ranks: int) -> Constraint:
    """A part of a puzzle, as `Grid.remove` takes it."""
    cells = [] if number is None else [rules._shape.position_of(number)]
    if index is None:
        digits = [rules.digits[rank - 1] for rank in digits_of(ranks)]
        return Given(cells[0], *digits) if digits else Custom(cells, [])
    # The groups of hidden cells come first among the constraints, and have no index.
    constraint = rules.constraints[index - len(rules._wire)]
    return type(constraint)(cells) if isinstance(constraint, Marks) else constraint


def _counted(items: Sequence[object], noun: str) -> str:
    return f"{len(items):,} {noun}{'s' * (len(items) != 1)}"


def _rows(cells: Iterable[Cell]) -> Iterable[list[Cell]]:
    rows: dict[object, list[Cell]] = {}
    for cell in cells:
        rows.setdefault((cell[0], cell[2:]), []).append(cell)
    return rows.values()


def _worded(part: Constraint, shape: Shape) -> str:
    """Enough to find a part in its puzzle."""
    if isinstance(part, AllOf | AnyOf) and part.text is None:
        return " ".join([name_of(part), *(f"[{_worded(it, shape)}]" for it in part.constraints)])
    name = "Given" if isinstance(part, Given) and not part.digits[1:] else name_of(part)
    return " ".join(filter(None, [name, *(part.text or "").split(), clue_of(part, shape)]))


def _listed(parts: Sequence[Constraint], shape: Shape) -> list[str]:
    lines = []
    for part in parts[:_MOST_LISTED]:
        line = f"- {_worded(part, shape)}"
        lines.append(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} ...")
    return lines + [f"and {len(parts) - _MOST_LISTED:,} more"] * (len(parts) > _MOST_LISTED)
