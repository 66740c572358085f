"""What the readers find: runs of puzzles, and the damaged ones between them."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._errors import CandidatesError, InvalidPuzzleError

_CANDIDATES_OF_VALUE = np.vstack([np.ones(9, np.bool_), np.eye(9, dtype=np.bool_)])


class Damage(Exception):
    """One puzzle cannot be read. The puzzles after it still can."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line


class Entry(NamedTuple):
    """One puzzle: 81 values with 0 for a blank, or 729 candidate flags."""

    line: int
    cells: bytes


class Run(NamedTuple):
    """Consecutive puzzles, as `(n, 9, 9)` givens or `(n, 9, 9, 9)` candidates."""

    puzzles: NDArray[Any]
    lines: NDArray[np.int64] | None
    """Where each puzzle starts, if the file is text."""

    @property
    def has_marks(self) -> bool:
        return self.puzzles.dtype == np.bool_

    def line_of(self, index: int) -> int | None:
        return None if self.lines is None else int(self.lines[index])


def gather(items: list[Entry | Damage]) -> Iterator[Run | Damage]:
    """Join neighbouring entries of one size into runs."""
    for size, group in groupby(items, lambda item: isinstance(item, Entry) and len(item.cells)):
        entries = []
        for item in group:
            if isinstance(item, Damage):
                yield item
            else:
                entries.append(item)
        if entries:
            cells = np.frombuffer(bytearray().join(entry.cells for entry in entries), np.uint8)
            puzzles = cells.reshape(-1, 9, 9) if size == 81 else cells.reshape(-1, 9, 9, 9) != 0
            yield Run(puzzles, np.array([entry.line for entry in entries], np.int64))


def collect(found: Iterable[Run | Damage], candidates: bool) -> NDArray[Any]:
    """Join runs into one array, or raise for the first damaged puzzle."""
    # A bytearray grows in place, where joining blocks would take twice the memory.
    data = bytearray()
    count = 0
    for item in found:
        if isinstance(item, Damage):
            raise InvalidPuzzleError(item.cause, count, item.line)
        puzzles = item.puzzles
        if item.has_marks and not candidates:
            cause = "these are pencil marks: read them with candidates=True"
            raise CandidatesError(cause, count, item.line_of(0))
        if candidates and not item.has_marks:
            puzzles = _CANDIDATES_OF_VALUE[puzzles]
        data += puzzles.reshape(-1).data
        count += len(puzzles)
    if candidates:
        return np.frombuffer(data, np.bool_).reshape(-1, 9, 9, 9)
    return np.frombuffer(data, np.uint8).reshape(-1, 9, 9)


def refusal(cause: str, line: int | None = None) -> InvalidPuzzleError:
    """The error for a fault after which nothing more can be read."""
    return InvalidPuzzleError(cause, line=line)
