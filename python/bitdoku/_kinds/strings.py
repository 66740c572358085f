"""Items made of strings: one for each puzzle, or one for each row."""

import reprlib
import unicodedata
from typing import Any

import numpy as np

from .. import _native
from .._chunk import Chunk, Grids
from .._errors import InvalidPuzzleError
from .._native import Job
from .._rules import Rules
from .._text import parse_text
from .cells import as_strings, describe_cells
from .containers import Block, Container
from .items import Items


def _as_text(string: str | bytes) -> str:
    return string if isinstance(string, str) else string.decode(errors="replace")


def is_long_number(item: object) -> bool:
    """Whether this looks like a puzzle that a CSV reader took for a number."""
    return isinstance(item, int) and item > 10**10


def parse_string(string: object, rules: Rules) -> Chunk:
    """Read one puzzle that is not a plain line, or say what is wrong with it."""
    if not isinstance(string, str | bytes):
        advice = ": read the column with dtype=str" if is_long_number(string) else ""
        raise InvalidPuzzleError(f"expected a string, found {reprlib.repr(string)}{advice}")
    text, size, cells = _as_text(string), rules.size, rules.size**2
    line = text.strip()
    is_one_line = "\n" not in line and "\r" not in line
    if is_one_line and len(line) < cells:
        raise InvalidPuzzleError(f"expected {cells} cells, found {len(line)}")
    is_packed = is_one_line and len(line) == cells
    if is_packed and line.isascii() and (cause := describe_cells(line, size)):
        raise InvalidPuzzleError(cause)

    try:
        puzzles = parse_text(
            text, rules, lambda grids: _native.count_solutions(Job(), Chunk(rules, grids), 2)
        )
    except InvalidPuzzleError as error:
        if is_packed:
            cause = describe_cells([unicodedata.normalize("NFKC", cell) for cell in line], size)
            raise InvalidPuzzleError(cause or error.cause) from None
        # The string is no file, so its line belongs in the cause.
        where = "" if is_one_line or error.line is None else f"line {error.line}: "
        raise InvalidPuzzleError(where + error.cause) from None
    if len(puzzles) != 1:
        advice = ": use read() for several" if len(puzzles) else ""
        raise InvalidPuzzleError(f"the string holds {len(puzzles)} puzzles, not one{advice}")
    if puzzles.dtype == bool:
        return Chunk.of_candidates(rules, puzzles)
    return Chunk(rules, puzzles.reshape(1, cells))


class Strings(Items):
    """A string for each puzzle. They come back in an array of `dtype` if there is one."""

    def __init__(self, rules: Rules, dtype: np.dtype[Any] | None = None) -> None:
        super().__init__(rules)
        self.dtype = dtype
        self.chunks_at_once = 4 if dtype is None else 1

    def window(self, container: Container, start: int, stop: int) -> tuple[list[Any], int, int]:
        return container.window(start, stop)

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        strings, start, stop = self.window(container, start, stop)
        givens, unread = _native.parse_lines(strings, start, stop, self.rules.size)
        rows = {}
        for row in unread:
            try:
                rows[row] = parse_string(strings[start + row], self.rules)
            except InvalidPuzzleError:
                continue  # The row stays malformed, and `describe` says why if anyone asks.
        chunk = Chunk(self.rules, givens)
        return chunk.patched(rows) if rows else chunk

    def describe(self, container: Container, index: int) -> str | None:
        strings, index, _ = self.window(container, index, index + 1)
        try:
            if _native.parse_lines(strings, index, index + 1, self.rules.size)[1]:
                parse_string(strings[index], self.rules)
        except InvalidPuzzleError as error:
            return error.cause
        return None

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        if self.dtype is not None and self.dtype.kind in "SU":
            return as_strings(grids, grids.shape[1], self.dtype).ravel()
        lines = _native.format_lines(grids)
        return lines if self.dtype is None else np.array(lines, self.dtype)


class Rows(Strings):
    """A string for each row, along the last axis of an array."""

    dtype: np.dtype[Any]

    def _is_row(self, row: object) -> bool:
        return isinstance(row, str | bytes) and len(row) == self.rules.size

    def window(self, container: Container, start: int, stop: int) -> tuple[list[Any], int, int]:
        lines = [
            "".join(map(_as_text, rows)) if all(map(self._is_row, rows)) else None
            for rows in container.take(start, stop).tolist()
        ]
        return lines, 0, len(lines)

    def describe(self, container: Container, index: int) -> str | None:
        for number, row in enumerate(container.take(index, index + 1)[0].tolist(), 1):
            if not self._is_row(row):
                return f"row {number}: expected {self.rules.size} cells, found {reprlib.repr(row)}"
        return super().describe(container, index)

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        return as_strings(grids, self.rules.size, self.dtype)
