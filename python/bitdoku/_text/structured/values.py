"""Parsed values that are one grid: a list of cells, or a list of rows."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, repeat
from operator import eq
from types import NoneType
from typing import Any, TypeAlias

from ..._exchange import is_iss_text
from ..._native import nesting
from ..cells import (
    Stray,
    as_utf8,
    cell_words,
    count_of,
    is_region_map,
    miscount,
    quote,
    read_cells,
    shortest_puzzle,
    wrong_length,
)
from ..found import Damage, Entry
from ..limits import IDLE_VALUES, NESTING, WHOLE_LENGTH

TOO_MANY_FLAWS = f"a list has over {IDLE_VALUES:,} more bad items than puzzles, which is the limit"

_NUMBERS: dict[object, str] = {None: "", **{number: str(number) for number in range(-1, 100)}}
_CONTAINERS = list, dict
_NO_CELL = "no cell"
_CUT_SHORT = "the array was cut short when it was printed: save it with bitdoku.write"

Path: TypeAlias = tuple[int, ...]
"""The place of a value in each list or object that leads to it."""


class Flaw(Damage):
    """Damage among parsed values, where the line is not known until the path is followed."""

    def __init__(
        self, cause: str, path: Path = (), line: int | None = None, *, is_absence: bool = False
    ) -> None:
        super().__init__(cause, line)
        self.path = path
        self.is_absence = is_absence
        """Whether nothing here is like a grid. That is no fault in a record's other fields."""


Finding: TypeAlias = Entry | Flaw


def until_idle(search: Iterable[Finding]) -> list[Finding]:
    """What a search finds, until its flaws far outnumber its puzzles. A last flaw then says so."""
    found, excess = [], 0
    for item in search:
        found.append(item)
        excess += 1 if isinstance(item, Flaw) else -1
        if excess > IDLE_VALUES:
            return [*found, Flaw(TOO_MANY_FLAWS, is_absence=True)]
    return found


class Held(list[Finding]):
    """Stands for a value that was read already, since it was too large to keep."""

    keys: tuple[str, ...] = ()


def is_slight(value: object, size: int, depth: int) -> bool:
    """Whether a value is too small for even a damaged grid, and no deeper than `depth`."""
    level, room = [value], min(shortest_puzzle(size), 20)
    for _ in range(depth):
        below: list[object] = []
        for item in level:
            if isinstance(item, str):
                room -= len(item)
                if item.startswith(".") and is_iss_text(item):
                    return False
            elif isinstance(item, Held) or (isinstance(item, dict) and "grid" in item):
                return False  # An f-puzzles object may be of any size.
            elif item and isinstance(item, _CONTAINERS):
                below += item.values() if isinstance(item, dict) else item
            else:
                room -= 1
            if room <= 0:
                return False
        if not (level := below):
            return True
    return False


def is_map(entry: Entry) -> bool:
    """Whether a grid repeats its numbers as no puzzle does, even with a slip or two."""
    cells, size = entry.cells, entry.rules.size
    if entry.has_marks or not entry.rules._shape.is_square:
        return False
    if 0 not in cells:
        return sum(map(eq, cells, cells[1:])) > size
    return max(map(cells.count, range(1, size + 1))) > size + 2 or is_region_map(cells, size)


def mostly(values: list[Any], test: Callable[[Any], bool]) -> bool:
    """Judge a list by most of its first items, so that one damaged item does not mislead."""
    sample = values[:9]
    return 2 * sum(map(test, sample)) > len(sample)


def is_cell(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= 1 or (len(value) == 2 and value[1].isdigit())
    return not isinstance(value, _CONTAINERS)


def _are_numbers(values: Iterable[object]) -> bool:
    return {int, NoneType}.issuperset(map(type, values))


def is_row(value: object, size: int) -> bool:
    """Whether `value` is a row of a grid, or was one before it was damaged."""
    if isinstance(value, str):
        return len(value) < max(shortest_puzzle(size), 4 * size * (" " in value and size > 9))
    if not isinstance(value, list) or not size // 2 < len(value) < 2 * size + 2:
        return False
    if _are_numbers(value):
        return True
    has_puzzle = any(isinstance(item, str) and len(item) > 2 * size for item in value)
    return mostly(value, is_cell) and not has_puzzle and not isinstance(value, Held)


def is_grid_like(values: list[Any], size: int) -> bool:
    """Whether a list that is no grid may have been one, and is not other numbers or words."""
    cells = values[: 2 * size**2]
    if not _are_numbers(cells):
        cells = [*chain(*(_cells_of_row(it, size) if is_row(it, size) else [it] for it in cells))]
    words = _words_of(cells)
    count = sum(map(cell_words(size).__contains__, words)) + words.count("")
    return size**2 < 2 * count < 4 * size**2 - 2 and 5 * count > 4 * len(words)


def read_rows(rows: list[Any], size: int) -> bytes:
    """Read a list of rows, each a list or a string."""
    cells = [_cells_of_row(row, size) for row in rows[: 2 * size]]
    for at, row in enumerate(cells):
        if not isinstance(row, list):
            raise Flaw(f"{quote(row)} is not a row", (at,))
        if len(row) != size:
            raise Flaw(_CUT_SHORT if "..." in row else miscount(len(row), size), (at,))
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
        raise Flaw(_CUT_SHORT if "..." in cells else wrong_length(len(cells), size))
    try:
        return read_cells(_words_of(cells), size)
    except Stray as stray:
        cell = cells[stray.cell]
        cause = _CUT_SHORT if cell == "..." else Stray(size, stray.cell, cell).cause
        raise Flaw(cause, (stray.cell,)) from None


def _words_of(cells: Sequence[object]) -> list[str]:
    if _are_numbers(cells):
        return [*map(_NUMBERS.get, cells, repeat(_NO_CELL))]
    return [*map(_word_of, cells)]


def _word_of(cell: object) -> str:
    if isinstance(cell, str):
        return "" if cell == " " else cell
    is_number = isinstance(cell, int | float | NoneType) and not isinstance(cell, bool)
    return _NUMBERS.get(cell, _NO_CELL) if is_number else _NO_CELL


def as_record(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """An object's fields. A repeated key is numbered, where `dict` would drop a value."""
    record = dict(pairs)
    if len(record) < len(pairs):
        record.clear()
        for at, (key, value) in enumerate(pairs):
            record[f"{key}_{at}" if key in record else key] = value
    return record


def parse_record(text: str) -> dict[str, object] | None:
    """The JSON object that a short string holds, if it does."""
    import json

    if not text.startswith("{") or len(text) > WHOLE_LENGTH or nesting(as_utf8(text)) > NESTING:
        return None
    try:
        return dict(json.loads(text, object_pairs_hook=as_record))
    except ValueError:
        return None
