"""A batch: any kind of input, seen as chunks, and the way back to that kind."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._chunk import MALFORMED, Chunk, Grids
from .._errors import CandidatesError, InvalidPuzzleError, SudokuError
from .._native import Job
from .._rules import Rules, brief
from .containers import Block, Container, Shape, gather
from .items import Items

T = TypeVar("T")

CHUNK = 1 << 14
"""How many puzzles are converted at a time, up to 9x9. Of larger ones, as many cells."""


def require_classic(rules: Rules, feature: str) -> None:
    """Refuse other rules on behalf of something that only classic 9x9 has."""
    if not rules.is_classic:
        raise ValueError(f"{feature} is for classic 9x9 Sudoku only, not for {brief(rules)}")


def well_formed(chunk: Chunk) -> Chunk:
    """Return the chunk, unless a puzzle in it is malformed."""
    _native.check_values(chunk)
    return chunk


def shaped(rows: NDArray[Any], shape: Shape) -> Any:
    """Give a row for each puzzle a batch's shape. One puzzle's one value becomes a scalar."""
    shape += rows.shape[1:]
    return rows.reshape(shape) if shape else rows.item()


class Batch:
    """One puzzle or many, as `as_batch` returns them.

    Attributes:
        shape: The batch's own axes: () for one puzzle.
        count: How many puzzles there are.
        rules: Those of each puzzle that does not carry its own. A chunk has the true ones.
    """

    def __init__(
        self,
        container: Container,
        items: Items,
        states_rules: bool,
        givens_for: str | None = None,
        classic_for: str | None = None,
        keeps_unread: bool = False,
    ) -> None:
        self.container = container
        self.items = items
        self.shape = container.shape
        self.count = math.prod(container.shape)
        self.rules = items.rules
        self._states_rules = states_rules
        self._givens_for = givens_for
        self._classic_for = classic_for
        self._keeps_unread = keeps_unread
        self._needs_givens = True
        self._job: Job | None = None
        self._doubts: dict[int, str] = {}

    def job(
        self, threads: int | None = None, timeout: float | None = None, progress: bool = False
    ) -> Job:
        """Start the job of working through this batch. Its timeout covers conversion too."""
        job = Job(self.count, threads, timeout, progress)
        # What conversion solves must not count in the bar.
        self._job = Job(self.count, threads, timeout) if progress else job
        return job

    def for_solutions(self) -> Self:
        """Let a puzzle that had to be solved, for its unread parts, come as its one solution."""
        self._needs_givens = False
        return self

    def of(self, block: Block) -> "Batch":
        """Some items that were taken from the container, as a batch of their own."""
        return Batch(Container(block, (len(block),)), self.items, self._states_rules)

    def spans(self, *others: "Batch", count: int | None = None) -> Iterable[tuple[int, int]]:
        """The start and stop of each chunk, to suit `others` too. There is always at least one.

        `count` is for a caller who makes copies of its own, of so many puzzles.
        """
        total = self.count if count is None else count
        if total <= 1:
            return ((0, total),)
        batches = self, *others
        if count is None and all(batch.items.reads_in_place(batch.container) for batch in batches):
            return ((0, total),)
        chunks = min(batch.items.chunks_at_once for batch in batches)
        step = max(1, int(CHUNK * chunks * min(1, 81 / self.rules._shape.cell_count)))
        return ((start, min(start + step, total)) for start in range(0, total, step))

    def chunk(self, start: int, stop: int) -> Chunk:
        """Some puzzles. The arrays may be the caller's own: never write to them or return them."""
        chunk = self.items.read(self.container, start, stop, self._job)
        if chunk.rules is not self.rules:
            self._admit_rules(chunk, start)
        if self._givens_for and chunk.marks is not None:
            rows = (self.items.read(self.container, at, at + 1, None) for at in range(start, stop))
            index = next(at for at, row in enumerate(rows, start) if row.marks is not None)
            raise CandidatesError(
                f"{self._givens_for} would drop the candidates: pass givens, such as board.grid",
                index if self.shape else None,
            )
        return self._proven(chunk, start) if chunk.unread and not self._keeps_unread else chunk

    def _proven(self, chunk: Chunk, start: int) -> Chunk:
        """The chunk with nothing unread. A puzzle for which that may matter becomes malformed."""
        givens = chunk.givens.copy()
        for row, cause in chunk.doubts(self._job, None if self._needs_givens else givens).items():
            givens[row, 0] = MALFORMED
            self._doubts[start + row] = cause
        return chunk._replace(givens=givens, unread=None)

    def _admit_rules(self, chunk: Chunk, start: int) -> None:
        """Refuse rules that puzzles carry, if they contradict the caller or the function."""
        if self._states_rules or self._classic_for:
            for index, rules in enumerate(chunk.distinct_rules(), start):
                if self._classic_for:
                    require_classic(rules, self._classic_for)
                elif rules != self.rules:
                    whose = f"puzzle {index}" if self.shape else "the puzzle"
                    raise ValueError(
                        f"rules={brief(self.rules)} contradicts {whose}, which has {brief(rules)}"
                    )

    def describe(self, index: int) -> str | None:
        """Say how a puzzle is malformed, in terms of what the caller passed. None if it is not."""
        return self.items.describe(self.container, index) or self._doubts.get(index)

    def call(self, function: Callable[[Chunk], T], start: int = 0, stop: int = 1) -> T:
        """Return `function(chunk)`, and place its error in the whole batch."""
        chunk = self.chunk(start, stop)
        try:
            return function(chunk)
        except SudokuError as error:
            raise self._placed(error, start) from None

    def _placed(self, error: SudokuError, start: int) -> SudokuError:
        index = start + (error.index or 0)
        cause = isinstance(error, InvalidPuzzleError) and self.describe(index)
        cause = cause or re.sub(
            r"(?<=^digit )\d+",
            lambda digit: self.items.symbol(self.container, index, int(digit[0])),
            error.cause,
        )
        return type(error)(cause, index if self.shape else None)

    def checked(self, start: int = 0, stop: int = 1) -> Chunk:
        """A chunk, where a malformed puzzle raises."""
        return self.call(well_formed, start, stop)

    def array(self) -> NDArray[np.uint8]:
        """The checked givens as a new (..., rows, columns) array, if that loses no rule."""

        def own(chunk: Chunk) -> Grids:
            givens = well_formed(chunk).givens
            for row in chunk.needing_rules(self.rules)[:1]:
                raise InvalidPuzzleError(
                    f"an array would drop its rules, {brief(chunk.rules_of(row))}: keep it as a "
                    "Grid, state them with rules=, or take just the digits with np.asarray(grid)",
                    row,
                )
            # Several chunks are copied as they are gathered.
            return givens if len(givens) < self.count or givens.flags.owndata else givens.copy()

        return self.map_cells(own)

    def map_grids(self, function: Callable[[Chunk, int], Grids], *, solves: bool = False) -> Any:
        """Call `function(chunk, start)` on each chunk, and return its grids in the input's kind."""
        output = Output(self, solves=solves)
        for start, stop in self.spans():
            chunk = self.chunk(start, stop)
            try:
                output.put(start, chunk, function(chunk, start))
            except SudokuError as error:
                raise self._placed(error, start) from None
        return output.result()

    def map_facts(self, function: Callable[[Chunk], NDArray[Any]]) -> Any:
        """Call `function(chunk)` on each chunk, and return its (n, ...) rows, `shaped`."""
        rows: Any = None
        for start, stop in self.spans():
            rows = gather(rows, self.count, start, self.call(function, start, stop))
        return shaped(rows, self.shape)

    def map_cells(self, function: Callable[[Chunk], NDArray[Any]]) -> NDArray[Any]:
        """The same for rows (n, cells, ...), which become (..., rows, columns, ...)."""

        def laid_out(chunk: Chunk) -> NDArray[Any]:
            sides, rows = chunk.sides(), function(chunk)
            return rows.reshape(len(rows), *sides, *rows.shape[2:])

        return np.asarray(self.map_facts(laid_out))


class Output:
    """Collects chunks of grids, and returns them in a batch's kind.

    With `copies`, each chunk is (copies, n, width). With `solves`, the grids are the batch's
    solutions, and each `Grid` remembers its givens.
    """

    def __init__(self, batch: Batch, copies: int | None = None, *, solves: bool = False) -> None:
        self._batch = batch
        self._copies = () if copies is None else (copies,)
        self._render = batch.items.render_solutions if solves else batch.items.render
        self._results: Any = None

    def put(self, start: int, source: Chunk, grids: Grids) -> None:
        """Take the grids that were made from the chunk at `start`. They may be kept."""
        batch, copies = self._batch, math.prod(self._copies)
        count, width = source.givens.shape
        block = self._render(grids.reshape(-1, width), batch.container, start, source)
        if count == batch.count or copies == 0:
            self._results = batch.container.gather(None, len(block), 0, block)
            return
        for copy in range(copies):
            part = block if copies == 1 else block[copy * count : (copy + 1) * count]
            at = copy * batch.count + start
            self._results = batch.container.gather(self._results, copies * batch.count, at, part)

    def result(self) -> Any:
        """All the grids, once every chunk has been put."""
        return self._batch.container.arrange(self._results, self._copies)
