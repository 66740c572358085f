"""The widget, which passes actions from the browser to a `Game`, and its views back."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .._board import Board
from .._draw.legend import legend_of
from .._draw.pen import CELL, printable
from .game import Game

_HERE = Path(__file__).parent


class Player(anywidget.AnyWidget):
    """A puzzle to play in a notebook, as `play` returns it."""

    _esm = (_HERE / "widget.js").read_text("utf-8")
    _css = (_HERE / "widget.css").read_text("utf-8")
    _puzzle = traitlets.Dict().tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, board: Board) -> None:
        self._game = Game(board, lambda view: self.set_trait("_view", view))
        shape = board.rules._shape
        title, author = board._heading or (None, None)
        puzzle = {
            "heading": printable(" ".join(filter(None, [title, author and f"by {author}"]))),
            "width": shape.width,
            "height": shape.height,
            "pitch": CELL,
            "symbols": shape.symbols,
            "rules": list(map(printable, legend_of(board.rules, False).paragraphs())),
        }
        super().__init__(_puzzle=puzzle, _view=self._game.view())
        board._watchers.append(self._game.refresh)
        self.on_msg(lambda _widget, message, _buffers: self._game.act(**message))

    @property
    def board(self) -> Board:
        """The game so far. Moves made on it show in the widget."""
        return self._game.board

    def close(self) -> None:
        """Take the widget off the page. Its board plays on."""
        if self._game.refresh in self.board._watchers:
            self.board._watchers.remove(self._game.refresh)
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # A page with no kernel behind it shows the picture.
        bundle = super()._repr_mimebundle_(**options)
        return bundle and ({**bundle[0], "image/svg+xml": self.board.to_svg()}, bundle[1])

    def __repr__(self) -> str:
        return str(self.board)
