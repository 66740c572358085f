"""A batch: any kind of input, seen as chunks of cells, and the way back to that kind."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._errors import CandidatesError, InvalidPuzzleError, SudokuError

T = TypeVar("T")

Grids: TypeAlias = NDArray[np.uint8]
Cells: TypeAlias = NDArray[Any]
"""A C-contiguous (n, 81) chunk: uint8 givens, or uint16 pencil marks with bit d - 1 for digit d.

A malformed puzzle keeps its row, and has a value over 9 there (or a bit above the ninth).
"""
Items: TypeAlias = list[Any] | NDArray[Any]
Shape: TypeAlias = tuple[int, ...]

CHUNK = 1 << 14
"""How many puzzles are converted at a time."""
MALFORMED = 255

_MARKS_OF_VALUE = np.full(256, 0xFFFF, np.uint16)
_MARKS_OF_VALUE[:10] = [0x1FF, *(1 << bit for bit in range(9))]


class Batch(ABC):
    """One puzzle or many. Each kind of input is a subclass.

    Attributes:
        shape: The batch's own axes: () for one puzzle.
        size: How many puzzles there are.
        givens_for: The name of the calling function, if it refuses candidates.
    """

    givens_for: str | None = None
    is_contiguous = False
    """Whether `cells` costs no copy, so that the whole batch can be one chunk."""
    chunks_at_once = 1
    """Each chunk ends with idle lanes, so a kind that converts without large copies takes more."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.size = math.prod(shape)

    @abstractmethod
    def read(self, start: int, stop: int) -> Cells:
        """Convert the puzzles from flat index `start` up to `stop`."""

    @abstractmethod
    def describe(self, index: int) -> str | None:
        """Say how a puzzle is malformed, in terms of what the caller passed. None if it is not."""

    def render(self, grids: Grids, solved: range | None) -> Items:
        """Turn grids into one item each. `solved` holds the puzzles that they solve, if they do."""
        return grids

    @abstractmethod
    def arrange(self, items: Any, copies: Shape) -> Any:
        """Give all rendered items the input's type and shape, behind an axis of copies if any."""

    def spans(self, *others: "Batch") -> Iterable[tuple[int, int]]:
        """The start and stop of each chunk, to suit `others` too. There is always at least one."""
        size, batches = self.size, (self, *others)
        step = CHUNK * min(batch.chunks_at_once for batch in batches)
        if size <= step or all(batch.is_contiguous for batch in batches):
            return ((0, size),)
        return ((start, min(start + step, size)) for start in range(0, size, step))

    def cells(self, start: int, stop: int) -> Cells:
        """A chunk. It may be the caller's own memory: never write to it or return it."""
        cells = self.read(start, stop)
        if self.givens_for and cells.itemsize > 1:
            marked = (at for at in range(start, stop) if self.read(at, at + 1).itemsize > 1)
            raise CandidatesError(
                f"{self.givens_for} would drop the candidates: pass givens, such as board.grid",
                next(marked, None) if self.shape else None,
            )
        return cells

    def call(self, function: Callable[[Cells, int], T], start: int, stop: int) -> T:
        """Return `function(cells, start)` for a chunk, and place its error in the whole batch."""
        cells = self.cells(start, stop)
        try:
            return function(cells, start)
        except SudokuError as error:
            index = start + (error.index or 0)
            cause = isinstance(error, InvalidPuzzleError) and self.describe(index)
            raise type(error)(cause or error.cause, index if self.shape else None) from None

    def checked_cells(self, start: int, stop: int) -> Cells:
        """A chunk as `cells` gives it, but a malformed puzzle raises."""
        return self.call(_checked, start, stop)

    def all_grids(self) -> Grids:
        """Every puzzle's checked givens as a new (n, 81) array, if the batch refuses candidates."""
        grids = np.empty((self.size, 81), np.uint8)
        for start, stop in self.spans():
            grids[start:stop] = self.checked_cells(start, stop)
        return grids

    def map_grids(self, function: Callable[[Cells, int], Grids], *, solves: bool = False) -> Any:
        """Call `function(cells, start)` on each chunk, and return its grids in the input's kind."""
        output = Output(self, solves=solves)
        for start, stop in self.spans():
            output.put(start, stop, self.call(function, start, stop))
        return output.result()

    def map_facts(self, function: Callable[[Cells, int], NDArray[Any]], *others: "Batch") -> Any:
        """Call `function(cells, start)` on each chunk, and return its (n, ...) rows as `facts`."""
        facts = None
        for start, stop in self.spans(*others):
            part = self.call(function, start, stop)
            if stop - start == self.size:
                return self.facts(part)
            if facts is None:
                facts = np.empty((self.size, *part.shape[1:]), part.dtype)
            facts[start:stop] = part
        assert facts is not None
        return self.facts(facts)

    def facts(self, rows: NDArray[Any]) -> Any:
        """Give a row for each puzzle the batch's shape. One puzzle's one value becomes a scalar."""
        shape = self.shape + rows.shape[1:]
        return rows.reshape(shape) if shape else rows.item()


class Output:
    """Collects chunks of grids, and returns them in a batch's kind.

    With `copies`, each chunk is (copies, n, 81). With `solves`, the grids are the batch's
    solutions, and each `Grid` remembers its givens.
    """

    def __init__(self, batch: Batch, copies: int | None = None, *, solves: bool = False) -> None:
        self._batch = batch
        self._copies = () if copies is None else (copies,)
        self._solves = solves
        self._items: Any = None

    def put(self, start: int, stop: int, grids: Grids) -> None:
        """Take the next chunk: the grids made from puzzles `start` up to `stop`. It may be kept."""
        size, count = self._batch.size, stop - start
        solved = range(start, stop) if self._solves else None
        part = self._batch.render(grids.reshape(-1, 81), solved)
        if count == size:
            self._items = part
            return
        copies = math.prod(self._copies)
        if copies == 1 and isinstance(part, list):
            self._items = self._items or []
            self._items += part
            return
        if self._items is None:
            if isinstance(part, list):
                self._items = [None] * (copies * size)
            else:
                self._items = np.empty((copies * size, *part.shape[1:]), part.dtype)
        for copy in range(copies):
            first = copy * size + start
            self._items[first : first + count] = part[copy * count : (copy + 1) * count]

    def result(self) -> Any:
        """All the grids, once every chunk has been put."""
        return self._batch.arrange(self._items, self._copies)


def _checked(cells: Cells, start: int) -> Cells:
    _native.check_values(cells)
    return cells


def nest(items: list[Any], shape: Shape) -> Any:
    """Arrange a flat list as nested lists. The shape () gives the only item."""
    if len(shape) <= 1:
        return items if shape else items[0]
    step = math.prod(shape[1:])
    # Asking for the room first refuses a vast number of empty lists at once.
    parts: list[Any] = [None] * shape[0]
    for i in range(shape[0]):
        parts[i] = nest(items[i * step : (i + 1) * step], shape[1:])
    return parts


def take(array: NDArray[Any], shape: Shape, start: int, stop: int) -> NDArray[Any]:
    """Rows `start` to `stop` of an array whose leading axes are `shape`, copying no others."""
    if len(shape) == 1:
        return array[start:stop]
    if array.flags.c_contiguous or stop - start == math.prod(shape):
        return array.reshape(math.prod(shape), *array.shape[len(shape) :])[start:stop]
    return array[np.unravel_index(np.arange(start, stop), shape)]


def pack_marks(candidates: NDArray[np.bool_]) -> Cells:
    """Turn bool (..., 9, 9, 9) into a chunk of pencil marks."""
    pairs = np.packbits(candidates.reshape(-1, 81, 9), axis=-1, bitorder="little")
    return np.ascontiguousarray(pairs).view("<u2").astype(np.uint16, copy=False).reshape(-1, 81)


def patch(cells: Cells, rows: dict[int, Cells]) -> Cells:
    """Replace rows of a new chunk of givens. Pencil marks in any turn all into pencil marks."""
    has_marks = any(row.itemsize > 1 for row in rows.values())
    if has_marks:
        cells = _MARKS_OF_VALUE[cells]
    for index, row in rows.items():
        cells[index] = _MARKS_OF_VALUE[row] if has_marks and row.itemsize == 1 else row
    return cells
