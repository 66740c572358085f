"""What the readers find: runs of puzzles, and the damaged ones between them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from .._errors import CandidatesError, InvalidPuzzleError
from .._heading import Heading
from .._rules import Rules
from .._unread import Unread
from .limits import FREE_EFFORT, IDLE_ITEMS, ITEMS_A_PUZZLE

REGION_MAP = "this is a map of regions, with no puzzle of its own beside it"


class Damage(Exception):
    """One puzzle cannot be read. The puzzles after it still can."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


class Patience:
    """Bounds the time that a text can take for its length, in points. See `limits`."""

    def __init__(self, points: int = IDLE_ITEMS) -> None:
        self._points = points
        self._left = float(points)
        self._effort = 0.0
        """Since the last sound puzzle."""
        self._names: set[str] = set()

    def earn(self, puzzles: int) -> None:
        if puzzles:
            self._left += ITEMS_A_PUZZLE * puzzles
            self._effort = 0

    def spend(self, line: int | None, items: float = 1, effort: float = 0) -> None:
        """Count some items. The `effort` that they took counts too, once far from any puzzle."""
        self._effort += effort
        self._left -= items + effort if self._effort > FREE_EFFORT else items
        if self._left < 0:
            limit = f"{self._points:,} points, and {ITEMS_A_PUZZLE} more for each sound puzzle"
            raise refusal(f"short lines and bad items are over the limit of {limit}", line)

    def meet(self, line: int | None, name: str) -> None:
        """Count a key or a tag if it is new, since it takes long to judge what a name means."""
        if name not in self._names:
            if len(self._names) < IDLE_ITEMS:
                self._names.add(name)
            self.spend(line, 2)


class Entry(NamedTuple):
    """One puzzle: a value for each cell with 0 for a blank, or a flag for each candidate."""

    cells: bytes
    rules: Rules
    line: int = 0
    unread: Unread | None = None
    heading: Heading | None = None

    @property
    def has_marks(self) -> bool:
        return len(self.cells) > self.rules._shape.cell_count

    @property
    def is_full(self) -> bool:
        return self.cells.count(0) == len(self.rules._shape.holes)

    @property
    def is_unfinished(self) -> bool:
        """A full grid may be a solution, and an empty one may stand for a solution not found."""
        return len(self.rules._shape.holes) < self.cells.count(0) < len(self.cells)

    def extends(self, other: "Entry") -> bool:
        """Whether this has all the givens of `other`, as a game in progress has its puzzle's."""
        pairs = zip(self.cells, other.cells, strict=False)
        return not self.has_marks and all(theirs in (0, ours) for ours, theirs in pairs)


class Run(NamedTuple):
    """Consecutive puzzles, as (n, rows, columns) givens, or candidates with an axis of digits."""

    puzzles: NDArray[Any]
    rules: Rules
    lines: NDArray[np.int64] | None = None
    """Where each puzzle starts, if the file is text."""
    unread: Sequence[Unread | None] | None = None
    """What each puzzle has unread, if any has something."""
    headings: Sequence[Heading | None] | None = None

    @property
    def has_marks(self) -> bool:
        return self.puzzles.dtype == np.bool_

    def line_of(self, index: int) -> int | None:
        return None if self.lines is None else int(self.lines[index]) or None

    def part(self, start: int, stop: int) -> "Run":
        columns: Any = (each if each is None else each[start:stop] for each in self[2:])
        return Run(self.puzzles[start:stop], self.rules, *columns)


def entries_of(run: Run) -> Iterator[Entry]:
    """Undo `gather`."""
    for at, puzzle in enumerate(run.puzzles):
        unread, heading = run.unread and run.unread[at], run.headings and run.headings[at]
        yield Entry(
            puzzle.tobytes(), run.rules, run.line_of(at) or 0, unread or None, heading or None
        )


def gather(items: Iterable[Entry | Run | Damage]) -> Iterator[Run | Damage]:
    """Join neighbouring entries of one kind into runs."""
    for kind, group in groupby(items, lambda i: isinstance(i, Entry) and (i.rules, len(i.cells))):
        if not kind:
            yield from cast("Iterator[Run | Damage]", group)
            continue
        cells, (rules, *_), lines, unread, headings = zip(
            *cast("Iterator[Entry]", group), strict=True
        )
        puzzles = np.frombuffer(bytearray().join(cells), np.uint8).reshape(-1, *rules.shape)
        if len(puzzles) > len(cells):
            puzzles = puzzles.reshape(len(cells), *rules.shape, -1) != 0
        notes = unread if any(unread) else None, headings if any(headings) else None
        yield Run(puzzles, rules, np.array(lines, np.int64), *notes)


def patched(
    run: Run, gaps: Iterable[int], read_gap: Callable[[int], Iterable[Run | Damage]]
) -> Iterator[Run | Damage]:
    """A run that was read in bulk, with its rows at `gaps` read again one by one."""
    start = 0
    for gap in (*gaps, len(run.puzzles)):
        if start < gap:
            yield run.part(start, gap)
        if gap < len(run.puzzles):
            yield from read_gap(gap)
        start = gap + 1


def intact(found: Iterable[Run | Damage], *, allows_marks: bool) -> Iterator[Run]:
    """Pass runs on, and raise for the first damaged puzzle."""
    count = 0
    for item in found:
        if isinstance(item, Damage):
            raise InvalidPuzzleError(item.cause, count, item.line)
        if item.has_marks and not allows_marks:
            cause = "these are pencil marks: read them with candidates=True"
            raise CandidatesError(cause, count, item.line_of(0))
        yield item
        count += len(item.puzzles)


def collect(found: Iterable[Run | Damage], rules: Rules, candidates: bool) -> NDArray[Any]:
    """Join runs into one array."""
    # A bytearray grows in place, where joining blocks would take twice the memory.
    data, size = bytearray(), len(rules.digits)
    for run in intact(found, allows_marks=candidates):
        puzzles = candidates_of(run.puzzles, size) if candidates > run.has_marks else run.puzzles
        data += puzzles.reshape(-1).data
    if candidates:
        flags = np.frombuffer(data, np.bool_).reshape(-1, rules._shape.cell_count, size)
        flags[:, list(rules._shape.holes)] = False
        return flags.reshape(-1, *rules.shape, size)
    return np.frombuffer(data, np.uint8).reshape(-1, *rules.shape)


def candidates_of(givens: NDArray[np.uint8], size: int) -> NDArray[np.bool_]:
    """A flag for each digit of each cell. A blank has them all."""
    return _flags_by_value(size).take(givens, axis=0)


@cache
def _flags_by_value(size: int) -> NDArray[np.bool_]:
    return np.vstack([np.ones(size, np.bool_), np.eye(size, dtype=np.bool_)])


def refusal(cause: str, line: int | None = None) -> InvalidPuzzleError:
    """The error for a fault after which nothing more can be read."""
    return InvalidPuzzleError(cause, line=line)
