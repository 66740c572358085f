"""Parsed values that are one grid: a list of cells, or a list of rows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any, TypeAlias

from ..._native import nesting, parse_cells, parse_lines
from ..cells import (
    Stray,
    as_utf8,
    cell_words,
    count_of,
    miscount,
    quote,
    read_cells,
    shortest_puzzle,
    wrong_length,
)
from ..found import Damage, Entry, refusal
from ..limits import NESTING, TOO_DEEP, WHOLE_LENGTH

Path: TypeAlias = tuple[int, ...]
"""The place of a value in each list or object that leads to it."""


class Placed(list[object]):
    """A list that knows the line of each item."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[int] = []

    def add(self, value: object, line: int) -> None:
        self.append(value)
        self.lines.append(line)


class Name:
    """A bare word where a value should be, such as `nan`."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text


class Flaw(Damage):
    """Damage among parsed values, where the line is not known until the path is followed."""

    def __init__(self, cause: str, path: Path = (), *, is_absence: bool = False) -> None:
        super().__init__(cause)
        self.path = path
        self.is_absence = is_absence
        """Whether nothing here is like a grid. That is no fault in a record's other fields."""


Finding: TypeAlias = Entry | Flaw


class Held(list[Finding]):
    """Stands for a value that was read already, since it was too large to keep."""


def with_lines(values: list[Any], line: int) -> Iterator[tuple[Any, int]]:
    return zip(values, values.lines if isinstance(values, Placed) else repeat(line), strict=False)


def mostly(values: list[Any], test: Callable[[Any], bool]) -> bool:
    """Judge a list by most of its first items, so that one damaged item does not mislead."""
    sample = values[:9]
    return 2 * sum(map(test, sample)) > len(sample)


def is_cell(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= 1 or (len(value) == 2 and value[1].isdigit())
    return not isinstance(value, list | dict)


def is_row(value: object, size: int) -> bool:
    """Whether `value` is a row of a grid, or was one before it was damaged."""
    if isinstance(value, str):
        return len(value) < max(shortest_puzzle(size), 4 * size * (" " in value and size > 9))
    if not isinstance(value, list) or not size // 2 < len(value) < 2 * size + 2:
        return False
    has_puzzle = any(isinstance(item, str) and len(item) > 2 * size for item in value)
    return mostly(value, is_cell) and not has_puzzle and not isinstance(value, Held)


def plain_cells(value: object, size: int) -> bytes | None:
    """The values of a grid that is written in one of the usual ways, read natively."""
    if type(value) is str and len(value) == size * size:
        grids, unread = parse_lines([value], 0, 1, size)
        return None if unread else grids.tobytes()
    if type(value) is not list:
        return None
    if len(value) == size and all(type(row) is list and len(row) == size for row in value):
        value = list(chain.from_iterable(value))
    # Above 9, only the whole grid tells what a letter or a zero means.
    if len(value) != size * size or (size > 9 and set(map(type, value)) != {int}):
        return None
    cells = parse_cells(value, size).tobytes()
    return None if cells.translate(None, bytes(range(size + 1))) else cells


def is_grid_like(values: list[Any], size: int) -> bool:
    """Whether a list that is no grid may have been one, and is not other numbers or words."""
    rows = (
        _cells_of_row(row, size) if is_row(row, size) else [row] for row in values[: 2 * size**2]
    )
    words = [_word_of(cell) or "." for row in rows for cell in row]
    count = sum(map(cell_words(size).__contains__, words))
    return size**2 < 2 * count < 4 * size**2 - 2 and 5 * count > 4 * len(words)


def read_rows(rows: list[Any], size: int) -> bytes:
    """Read a list of rows, each a list or a string."""
    cells = [_cells_of_row(row, size) for row in rows[: 2 * size]]
    for at, row in enumerate(cells):
        if not isinstance(row, list):
            raise Flaw(_cut_short(row) or f"{quote(row)} is not a row", (at,))
        if len(row) != size:
            raise Flaw(next(filter(None, map(_cut_short, row)), miscount(len(row), size)), (at,))
    if len(rows) != size:
        raise Flaw(f"the grid has {count_of(len(rows), 'row')}, not {size}")
    try:
        return read_flat(list(chain.from_iterable(cells)), size)
    except Flaw as flaw:
        raise Flaw(flaw.cause, divmod(flaw.path[0], size)) from None


def _cells_of_row(row: object, size: int) -> Any:
    if not isinstance(row, str):
        return row
    words = row.replace(",", " ").split()
    return list(row if len(row) == size else words if len(words) == size else "".join(words))


def read_flat(cells: Sequence[object], size: int) -> bytes:
    """Read a list of cells."""
    if len(cells) != size * size:
        raise Flaw(next(filter(None, map(_cut_short, cells)), wrong_length(len(cells), size)))
    try:
        return read_cells(list(map(_word_of, cells)), size)
    except Stray as stray:
        cell = cells[stray.cell]
        raise Flaw(_cut_short(cell) or Stray(size, stray.cell, cell).cause, (stray.cell,)) from None


def _word_of(cell: object) -> str:
    if cell is None or cell == " ":
        return ""
    if isinstance(cell, int | float) and not isinstance(cell, bool) and cell in range(-1, 100):
        return str(int(cell))
    return cell if isinstance(cell, str) else "no cell"


def _cut_short(value: object) -> str | None:
    if value is Ellipsis:
        return "the array was cut short when it was printed: save it with bitdoku.write"
    return None


def check_nesting(text: str, line: int | None = None) -> None:
    """Refuse JSON so deep that its parser could run out of stack. Lesser depths are found later."""
    if nesting(as_utf8(text)) > 8 * NESTING:
        raise refusal(TOO_DEEP, line)


def parse_json(text: str) -> object:
    """The value of a short text, or None if it is not JSON."""
    import json

    if len(text) > WHOLE_LENGTH or nesting(as_utf8(text)) > NESTING:
        return None
    try:
        return json.loads(text)
    except ValueError:
        return None
