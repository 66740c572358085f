"""Items made of strings: one for each puzzle, or one for each row."""

import reprlib
from itertools import cycle
from typing import Any

import numpy as np

from .. import _exchange, _native
from .._arrangements import by_grid
from .._chunk import Chunk, Grids
from .._errors import InvalidPuzzleError
from .._lines import format_lines, parse_lines
from .._native import Job
from .._rules import CLASSIC, Rules
from .cells import as_lists, cut_lines
from .columns import packed_text
from .containers import Block, Container
from .items import Items, size_hint
from .objects import Puzzle, chunk_of
from .parsing import as_text, parse_string


class Strings(Items):
    """A string for each puzzle. They come back in an array of `dtype` if there is one."""

    def __init__(self, rules: Rules, dtype: np.dtype[Any] | None = None) -> None:
        super().__init__(rules)
        self.dtype = dtype
        self.chunks_at_once = 4 if dtype is None else 1

    def window(self, container: Container, start: int, stop: int) -> tuple[list[Any], int, int]:
        return container.window(start, stop)

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        shape = self.rules._shape
        if container.column is not None and shape.is_square:
            text = packed_text(container.column, start, stop, shape.cell_count)
            if text is not None and (grids := _native.parse_packed(text, shape.width)) is not None:
                return Chunk(self.rules, grids)
        strings, start, stop = self.window(container, start, stop)
        givens, others = parse_lines(strings, start, stop, shape)
        if not others:
            return Chunk(self.rules, givens)
        rows = {}
        for row in others:
            if job:
                job.check()
            try:
                rows[row] = self._parse(strings[start + row])
            except InvalidPuzzleError:
                continue  # The row stays malformed, and `describe` says why if anyone asks.
        return Chunk(self.rules, givens).patched(rows)

    def _parse(self, item: object) -> Chunk:
        return chunk_of([item]) if isinstance(item, Puzzle) else parse_string(item, self.rules)

    def describe(self, container: Container, index: int) -> str | None:
        strings, index, _ = self.window(container, index, index + 1)
        try:
            if parse_lines(strings, index, index + 1, self.rules._shape)[1]:
                self._parse(strings[index])
        except InvalidPuzzleError as error:
            string = strings[index]
            is_row = isinstance(string, str) and container.shape[-1:] == (len(string),)
            hint = size_hint(len(string) ** 2, self.rules) if is_row else ""
            return error.cause + (hint and f"; if these strings are rows{hint.replace(':', ',')}")
        return None

    def symbol(self, container: Container, index: int, digit: int) -> str:
        strings, index, _ = self.window(container, index, index + 1)
        text, size = strings[index], self.rules.size
        is_lettered = size > 9 and self.rules._shape.is_square
        if is_lettered and isinstance(text, str | bytes) and not _exchange.recognizes(text):
            line = _native.format_lines(np.full((1, size**2), digit, np.uint8), [text], size)[0]
            if len(line) == size**2 and line[0] in as_text(text):
                return line[0]
        return str(digit)

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        if source.rules is self.rules:
            return self.render_solutions(grids, container, start, source)
        lines = self._lines(grids, container, start, source)
        # An item that stated its own rules gives a puzzle that states them too.
        copies = len(grids) // max(len(source.givens), 1)
        rules = source.rules * copies if isinstance(source.rules, list) else source.rules
        made = Chunk(rules, grids)
        for row in made.needing_rules(self.rules):
            heading = source.headings[row % len(source.givens)] if source.headings else None
            givens = made.row(row).givens.tobytes()
            lines[row] = _exchange.to_json(made.rules_of(row), givens, heading=heading)
        return self._held(lines, grids)

    def render_solutions(
        self, grids: Grids, container: Container, start: int, source: Chunk
    ) -> Block:
        is_fixed = type(self) is Strings and self.dtype is not None and self.dtype.kind == "U"
        if is_fixed and source.rules is CLASSIC:  # NumPy's characters need no Python strings.
            text = np.frombuffer(_native.format_text(grids), np.uint8).reshape(-1, 82)
            return text[:, :81].astype(np.uint32).view("U81").ravel()
        return self._held(self._lines(grids, container, start, source), grids)

    def _held(self, lines: list[str], grids: Grids) -> Block:
        if self.dtype is None:
            return lines
        if self.dtype.kind in "SU":
            width = max(map(len, lines), default=grids.shape[1])
            return np.array(lines, f"{self.dtype.kind}{width}")
        return (
            np.fromiter(lines, object, len(lines))
            if self.dtype == object
            else np.array(lines, self.dtype)
        )

    def _lines(self, grids: Grids, container: Container, start: int, source: Chunk) -> list[str]:
        """Above 9x9, each is in the symbols of its item."""
        models = None
        if grids.shape[1] > 81:
            strings, first, last = self.window(container, start, start + len(source.givens))
            models = [None if _exchange.recognizes(it) else it for it in strings[first:last]]
        if not isinstance(source.rules, list):
            return _like(grids, source.rules, models)
        return [
            _like(grid[None, : rules._shape.cell_count], rules, [model])[0]
            for grid, rules, model in zip(grids, cycle(source.rules), cycle(models or [None]))
        ]


def _like(grids: Grids, rules: Rules, models: list[Any] | None) -> list[str]:
    if rules._shape.is_square:
        return _native.format_lines(grids, models if rules.size > 9 else None, rules.size)
    lines, holes = format_lines(grids, rules._shape), rules._shape.holes
    for at, model in zip(range(len(lines)), cycle(models or ()), strict=False):
        if isinstance(model, str) and len(model) == len(lines[at]) and holes:
            lines[at] = _with_holes(lines[at], model[min(holes)], rules)
    return lines


def _with_holes(line: str, hole: str, rules: Rules) -> str:
    if hole == ".":
        return line
    symbols = np.array([*line])
    symbols[list(rules._shape.holes)] = hole
    return "".join(symbols.tolist())


class Rows(Strings):
    """A string for each row, in a list or along the last axis of an array."""

    dtype: np.dtype[Any]

    def _describe_rows(self, rows: Any) -> str | None:
        size = self.rules.size
        if not isinstance(rows, list | tuple) or len(rows) != size:
            return f"expected {size} rows, found {reprlib.repr(rows)}"
        for number, row in enumerate(rows, 1):
            if not isinstance(row, str | bytes) or len(row) != size:
                return f"row {number}: expected {size} cells, found {reprlib.repr(row)}"
        return None

    def window(self, container: Container, start: int, stop: int) -> tuple[list[Any], int, int]:
        puzzles = (as_lists(rows, 1) for rows in container.take(start, stop))
        lines = [None if self._describe_rows(it) else "".join(map(as_text, it)) for it in puzzles]
        return lines, 0, len(lines)

    def describe(self, container: Container, index: int) -> str | None:
        rows = as_lists(container.take(index, index + 1)[0], 1)
        return self._describe_rows(rows) or super().describe(container, index)

    def _held(self, lines: list[str], grids: Grids) -> Block:
        return cut_lines(lines, self.rules.size, self.dtype).reshape(-1, self.rules.size)


class Parts(Strings):
    """For a shape that is no square: `count` strings, one for each row or for each grid."""

    dtype: np.dtype[Any]

    def __init__(self, rules: Rules, dtype: np.dtype[Any], count: int) -> None:
        super().__init__(rules, dtype)
        self._count = count

    def window(self, container: Container, start: int, stop: int) -> tuple[list[Any], int, int]:
        texts = [self._joined(as_lists(parts, 1)) for parts in container.take(start, stop)]
        return texts, 0, len(texts)

    def _joined(self, parts: Any) -> str | None:
        if not (isinstance(parts, list) and all(isinstance(it, str | bytes) for it in parts)):
            return None
        is_rectangle = [*map(len, parts)] == [self.rules.shape[1]] * self.rules.shape[0]
        return ("" if is_rectangle else "\n").join(map(as_text, parts))

    def _held(self, lines: list[str], grids: Grids) -> Block:
        if self._count != self.rules.shape[0]:
            places = by_grid(self.rules._shape).ravel().tolist()
            lines = ["".join(map(line.__getitem__, places)) for line in lines]
        width = len(lines[0]) // self._count if lines else 1
        return cut_lines(lines, width, self.dtype).reshape(-1, self._count)
