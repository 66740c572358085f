"""Some constraints and cells, marked on their puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from .. import constraints as c
from .._constraint import Constraint, Outside
from .._shape import Cell, Position, Shape
from .captions import Sign
from .pen import Pen, centre, circle, rectangle


class Marking(NamedTuple):
    """An overlay. It tints `cells` and those of `parts`, but rings a part that is a `Given`.

    Attributes:
        tint, ring: The two inks.
        caption: What the marks say of their cells.
    """

    shape: Shape
    parts: Sequence[Constraint]
    cells: Sequence[Cell]
    tint: str
    ring: str
    caption: str

    def _tinted(self) -> list[Position]:
        areas = (part for part in self.parts if not isinstance(part, c.Given | c.Chaos))
        cells = {*self.cells}
        for part in areas:
            # A tint on its whole line would hide which clue is meant.
            cells.update([part.cell] if isinstance(part, Outside) else part._covered(self.shape))
        return sorted(cell for cell in cells if len(cell) == 2)

    def _ringed(self) -> list[Position]:
        cells = (part.cell for part in self.parts if isinstance(part, c.Given))
        return [cell for cell in cells if len(cell) == 2]

    def under(self, pen: Pen) -> str:
        return pen.tint(self.tint, self._tinted())

    def over(self, pen: Pen) -> str:
        return pen.stroke(self.ring, "".join(circle(centre(it), 15) for it in self._ringed()), 1.5)

    def signs(self, pen: Pen) -> list[Sign]:
        signs = []
        if self._tinted():
            noun = "cells" if self.cells else "constraints"
            signs.append((pen.fill(self.tint, rectangle(-6, -6, 12, 12)), f"{noun} {self.caption}"))
        if self._ringed():
            signs.append((pen.stroke(self.ring, circle((0, 0), 5), 1.5), f"givens {self.caption}"))
        if unseen := [part._unseen for part in self.parts if part._unseen]:
            signs.append(("", f"Rules {self.caption}: {', '.join(unseen)}"))
        return signs
