"""The puzzles among parsed values: lists of cells, lists of rows, strings, and records."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat

from .cells import CELLS, count_of, is_complete, is_puzzle_like, quote, read_word, tidy, values_of
from .found import Damage, Entry, refusal
from .lines import NAME_THE_COLUMN, PUZZLE_NAMES

_SOLUTION_NAME = re.compile("solution|(?<!un)solved|answer", re.IGNORECASE)


class Placed(list[object]):
    """A list that knows the line of each item."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[int] = []

    def add(self, value: object, line: int) -> None:
        self.append(value)
        self.lines.append(line)


@dataclass(repr=False)
class Name:
    """A bare word where a value should be, such as `nan`."""

    text: str

    def __repr__(self) -> str:
        return self.text


def is_solution_name(name: str) -> bool:
    return _SOLUTION_NAME.search(name) is not None


def read_string(text: str) -> bytes:
    """Read a string that should be one puzzle, perhaps with white space between its rows."""
    return read_word("".join(tidy(text).split()))


class Walk:
    """Finds the puzzles of one document."""

    def __init__(self, column: str | int | None) -> None:
        self._column = column
        self._has_used_column = False
        self._found: list[Entry | Damage] = []

    def read(self, values: Placed) -> list[Entry | Damage]:
        """Read the document's values. Nine of them may be the rows of one grid."""
        self._visit(values, values.lines[0] if values else 1, depth=0)
        if self._column is not None and self._found and not self._has_used_column:
            raise refusal(f"no record has a column {self._column!r}")
        return self._found

    def _visit(self, value: object, line: int, depth: int) -> None:
        try:
            if isinstance(value, str):
                self._found.append(Entry(line, read_string(value)))
            elif isinstance(value, dict):
                self._visit(self._field_of_object(value), line, depth=1)
            elif not isinstance(value, list):
                raise Damage(f"{quote(value)} is not a puzzle")
            elif not value and depth > 1:
                raise Damage("an empty list is not a puzzle")
            elif depth > 1 and (field := self._field_of_list(value)) is not None:
                self._visit(value[field], line, depth + 1)
            elif _mostly(value, _is_cell):
                self._found.append(Entry(line, _read_cells(value, 81, line)))
            elif _mostly(value, _is_row):
                self._found.append(Entry(line, _read_rows(value, line)))
            else:
                for item, item_line in _with_lines(value, line):
                    self._visit(item, item_line, depth + 1)
        except Damage as damage:
            self._found.append(Damage(damage.cause, damage.line or line))

    def _field_of_object(self, record: dict[str, object]) -> object:
        if record and all(map(str.isdigit, record)):  # A column, as pandas writes it.
            return list(record.values())
        fields = {name.casefold(): value for name, value in record.items()}
        if isinstance(self._column, str) and self._column.casefold() in fields:
            self._has_used_column = True
            return fields[self._column.casefold()]
        for name in PUZZLE_NAMES:
            if name in fields and not _is_serial_number(fields[name]):
                return fields[name]
        names = [name for name in fields if not is_solution_name(name) and _has_cells(fields[name])]
        if len(names) > 1:
            raise Damage(
                f"{quote(names[0])} and {quote(names[1])} both hold grids: {NAME_THE_COLUMN}"
            )
        if not names:
            raise Damage("the record holds no puzzle")
        return fields[names[0]]

    def _field_of_list(self, record: list[object]) -> int | None:
        """Where the puzzle is, if this is a table's row such as `[id, puzzle, solution]`."""
        wide = [at for at, item in enumerate(record) if _is_puzzle_string(item)]
        if not wide or any(isinstance(item, list | dict) for item in record):
            return None
        if isinstance(self._column, int) and -len(record) <= self._column < len(record):
            self._has_used_column = True
            return self._column
        puzzles = [at for at in wide if not is_complete(str(record[at]))]
        if not puzzles and len(wide) < len(record):
            raise Damage("no puzzle, only a full grid that may be its solution")
        return puzzles[0] if len(puzzles) == 1 else None


def _is_serial_number(value: object) -> bool:
    return isinstance(value, int) and value < 10**8


def _with_lines(values: list[object], line: int) -> Iterator[tuple[object, int]]:
    return zip(values, values.lines if isinstance(values, Placed) else repeat(line), strict=False)


def _mostly(values: list[object], test: Callable[[object], bool]) -> bool:
    """Judge a list by most of its first items, so that one damaged item does not mislead."""
    sample = values[:9]
    return 2 * sum(map(test, sample)) > len(sample)


def _is_cell(value: object) -> bool:
    return len(value) <= 1 if isinstance(value, str) else not isinstance(value, list | dict)


def _is_row(value: object) -> bool:
    if isinstance(value, list):
        return (
            4 < len(value) < 20
            and _mostly(value, _is_cell)
            and not any(map(_is_puzzle_string, value))
        )
    return isinstance(value, str) and len(value) < 20


def _is_puzzle_string(value: object) -> bool:
    if not isinstance(value, str):
        return False
    word = "".join(value.split())
    return is_puzzle_like(word) and 2 * sum(char in CELLS for char in word) > len(word)


def _has_cells(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_has_cells, value.values()))
    if not isinstance(value, list):
        return _is_puzzle_string(value)
    if len(value) >= 40 and _mostly(value, _is_cell):
        return True
    return (len(value) > 4 and _mostly(value, _is_row)) or any(map(_has_cells, value[:9]))


def _read_rows(rows: list[object], line: int) -> bytes:
    cells = [_read_row(row, row_line) for row, row_line in _with_lines(rows, line)]
    if len(rows) != 9:
        raise Damage(f"the grid has {count_of(len(rows), 'row')}, not 9")
    return b"".join(cells)


def _read_row(row: object, line: int) -> bytes:
    if isinstance(row, str):
        row = list(row if len(row) == 9 else "".join(row.split()))
    if not isinstance(row, list):
        raise Damage(_not_a(row, "row"), line)
    return _read_cells(row, 9, line)


def _read_cells(cells: list[object], count: int, line: int) -> bytes:
    values = bytearray()
    for cell, cell_line in _with_lines(cells, line):
        if cell is None or cell in ("", " "):
            values.append(0)
        elif isinstance(cell, str) and cell in CELLS:
            values += values_of(cell)
        elif isinstance(cell, int | float) and not isinstance(cell, bool) and cell in range(10):
            values.append(int(cell))
        else:
            raise Damage(_not_a(cell, "digit or a blank"), cell_line)
    if len(values) != count:
        raise Damage(f"{count_of(len(values), 'cell')}, not {count}", line)
    return bytes(values)


def _not_a(value: object, noun: str) -> str:
    if value is Ellipsis:
        return "the array was cut short when it was printed: save it with bitdoku.write"
    return f"{quote(value)} is not a {noun}"
