"""The library's own kinds: `Grid` and `Board`, alone or in a list."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _board, _grid
from .batch import MALFORMED, Batch, Cells, Grids, Items, Shape, nest, patch

_NOT_A_GRID = bytes([MALFORMED] * 81)


def is_object(puzzle: object) -> bool:
    """Whether this is a `Grid` or a `Board`."""
    return isinstance(puzzle, _grid.Grid | _board.Board)


class Objects(Batch):
    """`Grid`s and `Board`s, which both come back as `Grid`s."""

    def __init__(self, objects: Sequence[Any], shape: Shape) -> None:
        super().__init__(shape)
        self.objects = objects

    def read(self, start: int, stop: int) -> Cells:
        objects = self.objects[start:stop]
        rows = [item._cells if isinstance(item, _grid.Grid) else _NOT_A_GRID for item in objects]
        boards = {
            row: np.array(item._lists.marks(), np.uint16)
            for row, item in enumerate(objects)
            if isinstance(item, _board.Board)
        }
        return patch(np.frombuffer(bytearray().join(rows), np.uint8).reshape(-1, 81), boards)

    def placed(self) -> "Objects":
        """The same batch, with each board as the digits placed so far.

        In a board's pencil marks, a blank with one candidate left looks filled.
        """
        grids = [item.grid if isinstance(item, _board.Board) else item for item in self.objects]
        return Objects(grids, self.shape)

    def describe(self, index: int) -> str | None:
        item = self.objects[index]
        return None if is_object(item) else f"expected a Grid, found {type(item).__name__}"

    def render(self, grids: Grids, solved: range | None) -> Items:
        rows = grids.view("V81").ravel().tolist()
        if solved is None:
            return list(map(_grid.Grid._of, rows))
        givens = (getattr(self.objects[index], "_givens", None) for index in solved)
        return list(map(_grid.Grid._of, rows, givens))

    def arrange(self, items: Any, copies: Shape) -> Any:
        return nest(items, copies + self.shape)
