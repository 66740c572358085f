"""What a player's actions do to a `Board`, and what there is to see afterwards."""

from collections.abc import Callable, Iterable
from typing import Any

from .._board import Board, Move
from .._draw.scene import digits_of
from .._draw.svg import draw
from .._errors import SudokuError
from .._logic import hint
from .._shape import Position, cell_name
from .._steps import Step

_SECONDS_FOR_A_HINT = 20
_MOST_LINKS = 60


class Game:
    """A board as a player sees it. It holds no move of its own, only what is on display.

    A cell's pencil marks are its candidates. They show once the player or a hint has narrowed
    them, so the first mark in a cell eliminates every other digit there.
    """

    def __init__(self, board: Board, show: Callable[[dict[str, Any]], None]) -> None:
        self.board = board
        self._shape = board.rules._shape
        self._show = show
        # A puzzle that came as pencil marks cannot be solved without them.
        start = board._at_start()
        self._shows_all = start._marks != Board(start.grid)._marks
        self._markings: dict[Position, list[list[Move]]] = {}
        """The turns that left marks in each cell, which may be all of its candidates."""
        self._forget()

    def refresh(self) -> None:
        """Show the board after a change, whoever made it."""
        self._forget()
        self._show(self.view())

    def act(self, action: str, cell: int = 0, rank: int = 1) -> None:
        """Do what the player asked, or tell them why not."""
        at = self._shape.position_of(cell)
        actions: dict[str, Callable[[], None]] = {
            "place": lambda: self._place(at, rank),
            "mark": lambda: self._mark(at, rank),
            "erase": lambda: self.board.erase(*at),
            "undo": self.board.undo,
            "check": self._check,
            "hint": self._ask,
            "apply": self._apply,
            "all": self._toggle_marks,
        }
        with self.board._lock:
            try:
                actions[action]()
            except (ValueError, TimeoutError) as error:
                self._forget()
                cause = str(error)
                is_cell = cause[1:2].isdigit()
                self._message = f"{cause[0] if is_cell else cause[0].upper()}{cause[1:]}."
            else:
                if action not in ("check", "hint", "all"):
                    return  # The board has announced its change.
            self._show(self.view())

    def view(self) -> dict[str, Any]:
        """All that the browser needs, as JSON."""
        with self.board._lock:
            scene, shape, step = self.board._as_scene(), self._shape, self._step
            shown = self._marked_cells()
            marks = [
                bits * (self._shows_all or shape.position_of(cell) in shown)
                for cell, bits in enumerate(scene.candidates or ())
            ]
            scene = scene._replace(candidates=marks, clashes=self._wrong, heading=None)
            return {
                "picture": step.to_svg() if step else draw(scene, axes=True),
                "labels": list(map(self._label, range(len(marks)), scene.cells, marks)),
                "status": self._message or self._ending(),
                "links": step._outline()[:_MOST_LINKS] if step else [],
                "has_hint": step is not None,
                "can_undo": bool(self.board._turns),
                "shows_all": self._shows_all,
            }

    def _forget(self) -> None:
        self._message = ""
        self._step: Step | None = None
        self._wrong: list[Position] = []

    def _ending(self) -> str:
        if self.board._cells.count(0) > len(self._shape.holes):
            return ""
        return "Solved!" if self.board.solved else "The grid is full, but it breaks a rule."

    def _label(self, cell: int, rank: int, marks: int) -> str | None:
        """What a screen reader says of a cell. A hole has nothing."""
        if cell in self._shape.holes:
            return None
        (row, column), symbols = self._shape.position_of(cell), self._shape.symbols
        parts = [f"row {row + 1}, column {column + 1}", symbols[rank - 1] if rank else "empty"]
        if self.board._givens[cell]:
            parts.append("given")
        if marks:
            parts.append(" ".join(["marks", *(symbols[each - 1] for each in digits_of(marks))]))
        return ", ".join(parts + ["wrong"] * ((row, column) in self._wrong))

    def _marked_cells(self) -> set[Position]:
        struck = {move[1:3] for move in self.board._standing() if move[0] == "eliminate"}
        last = {move[1:3]: turn for turn in self.board._turns for move in turn}
        return struck | {
            at for at, turns in self._markings.items() if any(last.get(at) is it for it in turns)
        }

    def _place(self, at: Position, rank: int) -> None:
        """A digit replaces the one in its cell, and may be one that the marks left out."""
        cell = self._shape.number_of(at)
        held, turn = self.board._cells[cell], list[Move]()
        if self.board._givens[cell]:
            raise SudokuError(f"{cell_name(at)} is a given")
        if held == rank:
            self.refresh()
            return
        if held:
            turn.append(("erase", *at, held))
        if ("eliminate", *at, rank) in self.board._standing():
            turn.append(("erase", *at, 0))
        self.board._take([*turn, ("place", *at, rank)])

    def _mark(self, at: Position, rank: int) -> None:
        """Add a pencil mark, or take it away."""
        if self.board._cells[self._shape.number_of(at)]:
            raise SudokuError(f"{cell_name(at)} is filled, so it takes no marks")
        restore: Move = "erase", *at, 0
        unmarked = self.board._snapshot()
        unmarked._take([restore])
        now, allowed = (_candidates(board, at) for board in (self.board, unmarked))
        if rank not in allowed:
            unmarked._take([("place", *at, rank)])  # It raises, with the reason.
        is_shown = self._shows_all or at in self._marked_cells()
        wanted = (now if is_shown else set()) ^ {rank}
        turn = [restore]
        if wanted:
            is_narrowing = wanted < now
            struck = sorted((now if is_narrowing else allowed) - wanted)
            turn = turn * (not is_narrowing) + [("eliminate", *at, each) for each in struck]
            self._markings.setdefault(at, []).append(turn)
        self.board._take(turn)

    def _check(self) -> None:
        self._forget()
        moves = self.board._wrong_moves()
        self._wrong = [move[1:3] for move in moves]
        digits, marks = (
            _listed(move[1:3] for move in moves if move[0] == verb)
            for verb in ("place", "eliminate")
        )
        found = (
            digits and f"Wrong digit in {digits}.",
            marks and f"The marks leave out the right digit in {marks}.",
        )
        self._message = " ".join(filter(None, found)) or self._ending() or "No mistakes so far."

    def _ask(self) -> None:
        self._forget()
        if self._ending():
            return
        self._step = step = hint(self.board, ladder="modern", timeout=_SECONDS_FOR_A_HINT)
        self._message = (
            f"{step._heading()}: {step._state['text']}" if step else "No hint was found."
        )

    def _apply(self) -> None:
        if self._step:
            self.board.apply(self._step)

    def _toggle_marks(self) -> None:
        self._forget()
        self._shows_all = not self._shows_all


def _candidates(board: Board, at: Position) -> set[int]:
    return set(digits_of(board._lists.candidates()[board.rules._shape.number_of(at)]))


def _listed(cells: Iterable[Position]) -> str:
    return ", ".join(map(cell_name, dict.fromkeys(cells)))
