"""One puzzle a line: alone, among labels and comments, or in a column of a table."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .cells import (
    CELLS,
    WORD,
    count_of,
    is_complete,
    is_puzzle_like,
    quote,
    read_word,
    tidy,
    values_of,
)
from .found import Damage, refusal
from .rows import is_marks

PUZZLE_NAMES = ("puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "problem")
NAME_THE_COLUMN = "say which to read with column= (--column on the command line)"

_DELIMITERS = "\t;,|"
_SPACE_BLANKS = re.compile(r"[1-9 ]{81}")
_GROUP = re.compile(r"""[^\s,;|/"']+""")


class Layout(NamedTuple):
    """Where the native scanner is to find a line's puzzle. See src/scan.rs."""

    delimiter: int
    field: int
    columns: int | None


def is_one_line_puzzle(text: str) -> bool:
    """Whether a line holds a puzzle, damaged or not."""
    return any(map(is_puzzle_like, WORD.findall(text))) or _spread_cells(text) is not None


def _spread_cells(text: str) -> str | None:
    """The cells of a line that has separators between them, or spaces for blanks."""
    groups = _GROUP.findall(text)
    if len(groups) == 9 and all(map(is_marks, groups)) and "".join(groups).strip(".0"):
        return None  # A row of pencil marks.
    if len(groups) in (9, 27, 81) and all(len(group) * len(groups) == 81 for group in groups):
        cells = "".join(groups)
    elif text.count(",") == 80:
        cells = "".join(field.strip() or "." for field in text.split(","))
    else:
        return text if groups and _SPACE_BLANKS.fullmatch(text) else None
    return cells if len(cells) == 81 and CELLS.issuperset(cells) else None


class Lines:
    """Lines without a header. A line's puzzle is its first puzzle-like word that is not full."""

    def __init__(self, first_line: str) -> None:
        self.layout: Layout | None = None
        self._first_line = first_line
        self._solutions_lead = False

    def has_same_fields(self, text: str) -> bool:
        """Whether `text` is delimited like these lines, and so is one of them."""
        return any(0 < text.count(mark) == self._first_line.count(mark) for mark in ",;\t")

    def read(self, text: str) -> bytes:
        """Read a line for which `is_one_line_puzzle` holds."""
        text = tidy(text)
        if cells := _spread_cells(text):
            return values_of(cells)
        if sum(map(is_one_line_puzzle, text.splitlines())) > 1:
            raise Damage("several puzzles, with a line break that is not LF, CRLF or CR")
        words = [word for word in WORD.finditer(text) if is_puzzle_like(word[0])]
        word = words[0]
        if is_complete(word[0]):
            # An empty grid after it stands for a solution that was not found.
            word = next((w for w in words if not is_complete(w[0]) and w[0] != "." * 81), word)
        before, after = text[: word.start()], text[word.end() :]
        if word is not words[0]:
            self._solutions_lead = True
        if is_complete(word[0]) and (self._solutions_lead or before.strip(" \"'")):
            raise Damage(
                "no puzzle, only a full grid that may be its solution; "
                f"if full grids are wanted, {NAME_THE_COLUMN}"
            )
        self.layout = None if self._solutions_lead else self._layout(before, after)
        return read_word(word[0], word.start() + 1)

    @staticmethod
    def _layout(before: str, after: str) -> Layout:
        beside = before.rstrip('"')[-1:] or after.lstrip('"')[:1]
        delimiter = beside if beside in list(" \t,;:|") else ","
        return Layout(ord(delimiter), before.count(delimiter), None)


@dataclass
class Table:
    """Rows of delimited fields, with the puzzle in a known column."""

    delimiter: str
    column: int
    header: list[str]
    """The columns' names. Without a header there is an empty name for each column."""

    @property
    def layout(self) -> Layout | None:
        if self.delimiter == " " or self.column < 0:
            return None
        return Layout(ord(self.delimiter), self.column, len(self.header))

    def is_unfinished(self, text: str) -> bool:
        """Whether a quoted field goes on in the next line."""
        if text.count('"') % 2 == 0:
            return False
        # The reader asks for another line only from inside quotes.
        reader = csv.reader([text, ""], delimiter=self.delimiter, skipinitialspace=True)
        next(reader)
        return reader.line_num > 1

    def read(self, text: str) -> bytes | None:
        """Read one row. An empty row and a repeat of the header hold no puzzle."""
        fields = _split(text, self.delimiter)
        if not any(fields) or _names(fields) == self.header:
            return None
        if any(is_one_line_puzzle(field.partition("\n")[2]) for field in fields if "\n" in field):
            raise Damage("a quote is left open, and takes in the rows below")
        if not -len(fields) <= self.column < len(fields):
            raise Damage(f"no puzzle in a row of {count_of(len(fields), 'field')}: {quote(text)}")
        word = fields[self.column].removeprefix("=").strip("\"'")
        if not word:
            raise Damage("the puzzle's field is empty")
        width = len(self.header)
        has_extra = any(fields[width:])
        # The solution may have slid into the puzzle's column, or two rows have run together.
        may_be_solution = is_complete(word) and (has_extra or len(fields) < width)
        if may_be_solution or (has_extra and _has_second_puzzle(fields[width - 1 :], word)):
            raise Damage(f"{count_of(len(fields), 'field')}, not {width}")
        if not word.strip("0123456789") or is_puzzle_like(word.replace(",", ".")):
            return read_word(word, tidy(text).find(word) + 1)
        if cells := _spread_cells(word):
            return values_of(cells)
        if CELLS.issuperset(word):
            return read_word(word)
        raise Damage(f"{quote(word)} is not a puzzle")


def find_table(
    titles: Sequence[tuple[int, str]], line: int, row: str, column: str | int | None
) -> tuple[Table, int] | None:
    """The table that `row` belongs to, if any, and the line on which its header stands."""
    delimiters = [delimiter for delimiter in _DELIMITERS if delimiter in row]
    for header_line, title in reversed(titles):
        if isinstance(column, str):
            table = _table_with(title, _names([column]), f"{_DELIMITERS} ", row)
        else:
            table = _table_with(title, PUZZLE_NAMES, "".join(delimiters), row)
            if table and len(table.header) == 1:
                table = None
        if table:
            if isinstance(column, int):
                table.column = column
            elif column is None and _is_serial_number(_field(row, table.delimiter, table.column)):
                return None
            return table, header_line
    if isinstance(column, str):
        seen = f"; the header is {quote(titles[-1][1])}" if titles else ""
        raise refusal(f"no column is named {column!r}{seen}", titles[-1][0] if titles else line)
    if column is None:
        return None
    delimiter = next(iter(delimiters), ":" if ":" in row else " ")
    return Table(delimiter, column, [""] * len(_split(row, delimiter))), line


def header_width(title: str) -> int:
    """How many columns `title` names if one of them is for puzzles, else 0."""
    table = _table_with(title, PUZZLE_NAMES, _DELIMITERS, "")
    return len(table.header) if table else 0


def _table_with(title: str, wanted: Sequence[str], delimiters: str, row: str) -> Table | None:
    tables = []
    for delimiter in delimiters:
        names = _names(_split(title, delimiter))
        tables += [Table(delimiter, at, names) for at, name in enumerate(names) if name in wanted]
    # Of "puzzle" and "quiz", say, take the one that holds a puzzle.
    return max(
        tables,
        key=lambda table: is_puzzle_like(_field(row, table.delimiter, table.column)),
        default=None,
    )


def _has_second_puzzle(fields: list[str], first: str) -> bool:
    return any(
        is_puzzle_like(field) and not is_complete(field) for field in fields if field != first
    )


def _is_serial_number(field: str) -> bool:
    return field.isdigit() and len(field) < 8


def _field(row: str, delimiter: str, column: int) -> str:
    return "".join(_split(row, delimiter)[column : column + 1])


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        text = text.strip()
    reader = csv.reader([text.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True)
    return [tidy(field).strip() for field in next(reader)]


def _names(fields: Sequence[str]) -> list[str]:
    names = [tidy(field).strip().casefold() for field in fields]
    while names and not names[-1]:
        names.pop()
    return names
