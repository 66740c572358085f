"""Rules that cover the whole grid."""

import reprlib
from typing import Literal

from .._constraint import (
    Constraint,
)
from .._shape import Path, Shape


class AntiKnight(Constraint):
    """Cells a knight's move apart differ."""

    _kind = "antiknight"
    _unseen = "antiknight"


class AntiKing(Constraint):
    """Cells a king's move apart differ."""

    _kind = "antiking"
    _unseen = "antiking"


class DisjointGroups(Constraint):
    """Cells in the same place in their regions differ."""

    _kind = "disjoint"
    _unseen = "disjoint groups"


class Windoku(Constraint):
    """No digit repeats in a shaded window."""

    _kind = "windoku"


class NonConsecutive(Constraint):
    """Cells that share an edge never differ by 1, unless a dot joins them."""

    _kind = "nonconsecutive"
    _unseen = "nonconsecutive"


class NegativeRatio(Constraint):
    """Cells that share an edge are never in a black dot's ratio, unless a dot joins them.

    That is each ratio that the puzzle uses, or 2 if it uses none.
    """

    _kind = "negative_ratio"
    _unseen = "negative ratio"


class NegativeXV(Constraint):
    """Cells that share an edge never sum to 5 or 10, unless an X or V joins them."""

    _kind = "negative_xv"
    _unseen = "negative XV"


class Diagonal(Constraint):
    """No digit repeats on a marked diagonal.

    `direction` is "falling" from the top left, or "rising" from the bottom left.
    """

    _kind = "diagonal"
    _colour = "#34a0e0"
    direction: Literal["falling", "rising"]

    def __init__(self, direction: Literal["falling", "rising"]) -> None:
        if direction not in ("falling", "rising"):
            raise self._error(
                f"the direction is 'falling' or 'rising', not {reprlib.repr(direction)}"
            )
        self._keep(direction=direction)

    def _covered(self, shape: Shape) -> Path:
        if shape.height != shape.width or len(shape.grids) > 1:
            raise self._error("only one square grid has diagonals: ExtraRegion can state others")
        return tuple(enumerate(range(shape.width)[:: 1 if self.direction == "falling" else -1]))


class UntiedRanks(Constraint):
    """No two rows or columns, read either way, hold the same digits in the same order."""

    _kind = "untied_ranks"
    _unseen = "no tied ranks"
