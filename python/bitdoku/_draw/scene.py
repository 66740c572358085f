"""What to draw."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from .. import _native
from .._chunk import Chunk
from .._rules import Rules
from .._shape import Position

Candidate: TypeAlias = tuple[int, int, int]


class Scene(NamedTuple):
    """One puzzle as it is to be seen. Rows and columns count from 0.

    Attributes:
        rules: The grid's size, regions and constraints.
        cells: A digit for each cell, 0 for a blank.
        givens: A value for each cell, nonzero where a digit is given. By default all are.
        candidates: A mask for each cell, with bit d - 1 for digit d, drawn in the blank ones.
        clashes: Cells to mark in red.
    """

    rules: Rules
    cells: Sequence[int]
    givens: Sequence[int] | None = None
    candidates: Sequence[int] | None = None
    clashes: Iterable[Position] = ()


def digits_of(bits: int) -> tuple[int, ...]:
    """The digits in a mask of candidates."""
    return tuple(digit for digit in range(1, bits.bit_length() + 1) if bits >> (digit - 1) & 1)


def walls(rules: Rules) -> tuple[list[list[bool]], list[list[bool]]]:
    """Where regions meet or the grid ends: along each line across, and along each line down."""
    labels = np.frombuffer(rules._labels, np.uint8).reshape(rules.size, -1).astype(int)
    across, down = (
        np.diff(each, axis=0, prepend=-1, append=-1) != 0 for each in (labels, labels.T)
    )
    return across.tolist(), down.tolist()


def scene_of(puzzle: Chunk) -> Scene:
    """The scene of a chunk of one well-formed puzzle, with its clashes marked."""
    rules = puzzle.rules_of(0)
    clashing = np.flatnonzero(_native.conflicts(puzzle)).tolist()
    return Scene(
        rules,
        puzzle.givens[0].tolist(),
        candidates=None if puzzle.marks is None else puzzle.marks[0].tolist(),
        clashes=[divmod(cell, rules.size) for cell in clashing],
    )
