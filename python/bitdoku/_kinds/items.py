"""What every way of writing a puzzle must offer."""

import math
from abc import ABC, abstractmethod

from .._chunk import Chunk, Grids
from .._native import Job
from .._rules import Rules
from .containers import Block, Container

_LAYOUT_OF_CELLS = {12 * 12: "butterfly", 15 * 15: "twodoku", 21 * 21: "samurai"}


def size_hint(cells: int, rules: Rules) -> str:
    """What to add to an error about input with so many cells, if that suits another size."""
    size = math.isqrt(cells)
    is_other = size * size == cells and 4 <= size <= 25 and size != rules.size
    if name := _LAYOUT_OF_CELLS.get(cells) if rules.is_classic else None:
        return f': for {size}x{size}, pass rules={size}, or rules="{name}" for overlapping grids'
    return f": for {size}x{size}, pass rules={size}" if is_other else ""


class Items(ABC):
    """How the puzzles in a container are written.

    Attributes:
        rules: Those of each item that does not carry its own.
    """

    chunks_at_once: float = 1
    """Each chunk ends with idle lanes, so items that convert without large copies take more."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        """Convert the items from flat index `start` up to `stop`, within the job's time."""

    def reads_in_place(self, container: Container) -> bool:
        """Whether `read` copies nothing, so that the whole batch can be one chunk."""
        return False

    def describe(self, container: Container, index: int) -> str | None:
        """Say how an item is malformed, in terms of what the caller passed. None if it is not."""
        return None

    def symbol(self, container: Container, index: int, digit: int) -> str:
        """How an item writes a digit."""
        return str(digit)

    @abstractmethod
    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        """Write grids as the items that they were made from, which gave `source` from `start`.

        With copies, the grids go round those items several times.
        """

    def render_solutions(
        self, grids: Grids, container: Container, start: int, source: Chunk
    ) -> Block:
        """The same for grids that solve the items."""
        return self.render(grids, container, start, source)
