"""What to draw."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._chunk import Chunk
from .._heading import Heading
from .._rules import Rules
from .._shape import ONE_GRID, Position

Candidate: TypeAlias = tuple[int, int, int]


class Scene(NamedTuple):
    """One puzzle as it is to be seen. Rows and columns count from 0.

    Attributes:
        rules: The grid's size, regions and constraints.
        cells: A digit's rank for each cell, 0 for a blank or a hole.
        givens: A value for each cell, nonzero where a digit is given. By default all are.
        candidates: A mask for each cell, with bit d - 1 for rank d, drawn in the blank ones.
        clashes: Cells to mark in red.
        heading: The title and the author.
        hidden: For a solved grid, the digits of each group of hidden cells.
    """

    rules: Rules
    cells: Sequence[int]
    givens: Sequence[int] | None = None
    candidates: Sequence[int] | None = None
    clashes: Iterable[Position] = ()
    heading: Heading | None = None
    hidden: Mapping[str, NDArray[np.uint8]] | None = None

    @property
    def found_regions(self) -> NDArray[np.uint8] | None:
        """Each cell's region in a solved chaos construction."""
        if self.hidden and any(rule._kind == "chaos" for rule in self.rules.constraints):
            return self.hidden["region"]
        return None


def digits_of(bits: int) -> tuple[int, ...]:
    """The digits in a mask of candidates."""
    return tuple(digit for digit in range(1, bits.bit_length() + 1) if bits >> (digit - 1) & 1)


def walls(
    rules: Rules, found_regions: NDArray[np.uint8] | None = None
) -> tuple[list[list[bool]], list[list[bool]]]:
    """Where regions meet or a grid ends: along each line across, and along each line down."""
    shape = rules._shape
    height, width = shape.size
    labels = found_regions
    if labels is None:
        labels = np.frombuffer(rules._labels, np.uint8).reshape(shape[:2])
    across = np.zeros((shape.height + 1, shape.width), bool)
    down = np.zeros((shape.width + 1, shape.height), bool)
    for top, left in shape.grids or ONE_GRID:
        own = labels[top : top + height, left : left + width].astype(int)
        if rules.box and found_regions is None:  # The boxes of overlapping grids may cross.
            rows, columns = np.indices(shape.size)
            own = rows // rules.box[0] * width + columns // rules.box[1]
        across[top : top + height + 1, left : left + width] |= _changes(own)
        down[left : left + width + 1, top : top + height] |= _changes(own.T)
    return across.tolist(), down.tolist()


def _changes(labels: NDArray[np.int_]) -> NDArray[np.bool_]:
    return np.not_equal(np.diff(labels, axis=0, prepend=-1, append=-1), 0)


def scene_of(puzzle: Chunk) -> Scene:
    """The scene of a chunk of one well-formed puzzle, with its clashes marked."""
    rules = puzzle.rules_of(0)
    clashing = np.flatnonzero(_native.conflicts(puzzle)).tolist()
    return Scene(
        rules,
        puzzle.givens[0].tolist(),
        candidates=None if puzzle.marks is None else puzzle.marks[0].tolist(),
        clashes=[divmod(cell, rules._shape.width) for cell in clashing],
        heading=puzzle.headings[0] if puzzle.headings else None,
    )
