"""Rows of delimited fields, with the puzzle in a known column."""

import csv
import re
from collections.abc import Sequence
from itertools import groupby, starmap

from ..._heading import Heading, heading_in
from ..._lines import line_of
from ..cells import (
    count_of,
    grids_in,
    is_full,
    is_puzzle_like,
    quote,
    read_cells,
    read_word,
    symbols_of,
    tidy,
)
from ..found import Damage, Entry, refusal
from ..limits import LINE_LENGTH, ROW_LINES
from ..reading import Reading
from ..words import STATED_CLASSIC, may_be_flag, names_a_puzzle, names_a_rule, names_a_solution
from .lines import Layout, is_one_line_puzzle, refuse_repr, several, spread_cells, weigh
from .rows import is_rule, split_fields, whole
from .titles import is_empty_row

_DELIMITERS = "\t;,|"
_GRID_NAME = re.compile(
    r"(?:\w+_)?(?:puzzle|quiz|quizze|question|problem|grid|board|sudoku|solution|answer|input"
    r"|output|given|clue)s?(?:_\w+)?"
)
# As qqwing and psql end their tables.
_TALLY = re.compile(r"\d+ puzzles? \w+ in [\d.e-]+ seconds\.|\(\d+ rows?\)")


def may_be_header(title: str) -> bool:
    names = re.split(f"[{_DELIMITERS}]", title.casefold())
    return any(_GRID_NAME.fullmatch(name) or names_a_puzzle(name) for name in map(str.strip, names))


class Table:
    def __init__(
        self, delimiter: str, column: int, header: list[str], reading: Reading, title: str = ""
    ) -> None:
        self.delimiter = delimiter
        self.column = column
        self.header = header
        """The columns' names. Without a header there is an empty name for each column."""
        self.open_row: list[str] = []
        """The lines so far of a row whose quoted field goes on."""
        self._line = 0
        self._length = 0
        self._reading = reading
        self._keys = _try_split(title, delimiter) or header
        """The names as they are spelled, since capitals may part their words."""
        self._has_headings = header[-2:] == [*Heading._fields]
        has_rules = reading.column is None and any(map(names_a_rule, self._keys))
        keeps_headings = self._has_headings and reading.keeps_rules
        self._is_plain = not (reading.has_shape or keeps_headings or has_rules)
        """Whether the other columns have nothing to say, so that rows may be read natively."""

    @property
    def layout(self) -> Layout | None:
        if self.delimiter == " " or self.column < 0 or not self._is_plain:
            return None
        columns = len(self.header) if self.header[1:] else None  # One needs no counting.
        return Layout(ord(self.delimiter), self.column, columns)

    @property
    def is_open(self) -> bool:
        return bool(self.open_row)

    def read(self, line: int, text: str) -> Entry | Damage | None:
        """Take a line. A row is a puzzle or a fault, unless it is empty or part of a frame."""
        is_open = self._ends_in_quotes(f'"{text}' if self.open_row else text)
        if not self.open_row:
            self._line, self._length = line, 0
        self.open_row.append(text)
        self._length += len(text)
        if self._length > LINE_LENGTH or len(self.open_row) > ROW_LINES:
            limits = f"{ROW_LINES} lines or {LINE_LENGTH:,} characters"
            raise refusal(f"a quote is left open past a row's limit of {limits}", self._line)
        if is_open:
            return None
        text, self.open_row = "\n".join(self.open_row), []
        try:
            return self._read_row(self._line, text)
        except Damage as damage:
            return Damage(damage.cause, self._line)

    def close(self) -> list[Damage]:
        return [Damage("a quote is left open", self._line)] if self.open_row else []

    def _ends_in_quotes(self, text: str) -> bool:
        if text.count('"') % 2 == 0:
            return False
        # The reader asks for another line only from inside quotes.
        reader = csv.reader([text, ""], delimiter=self.delimiter, skipinitialspace=True)
        try:
            next(reader)
        except csv.Error:
            return False  # Reading the row will say what is wrong.
        return reader.line_num > 1

    def _fields(self, text: str) -> list[str]:
        return _split(text, self.delimiter)

    def _read_row(self, line: int, text: str) -> Entry | None:
        reading, size = self._reading, self._reading.size
        fields, bare = self._fields(text), tidy(text).strip()
        is_frame = ("+" in bare or "|" in bare) and "---" in bare and is_rule(bare, size)
        is_tally = _TALLY.fullmatch(bare.strip(f'{self.delimiter}"'))
        if is_empty_row(text):
            raise Damage("the puzzle's field is empty")
        if not any(fields) or _names(fields) == self.header or is_frame or is_tally:
            return None
        if bare.lower() == "solution" and len(self.header) == 1:
            return None  # Both are titles.
        if not -len(fields) <= self.column < len(fields):
            raise Damage(f"no puzzle in a row of {count_of(len(fields), 'field')}: {quote(text)}")
        if any(self._holds_a_row(field) for field in fields if "\n" in field):
            raise Damage("a quote is left open, and takes in the rows below")
        word = fields[self.column].removeprefix("=").strip("\"'")
        if not word:
            raise Damage("the puzzle's field is empty")
        width = len(self.header)
        has_extra = any(fields[width:])
        # The solution may have slid into the puzzle's column, or two rows have run together.
        extras = {*fields[width - 1 :]} - {word} if has_extra else ()
        if ((has_extra or len(fields) < width) and is_full(word, size)) or any(
            is_puzzle_like(field, size) and not is_full(field, size) for field in extras
        ):
            raise Damage(f"{count_of(len(fields), 'field')}, not {width}")

        refuse_repr(text, reading)
        variant = reading.variant(word, line)
        entry, prose = (variant, "") if variant else self._read_field(word, text)
        entry = entry._replace(line=line)
        named = zip([*self._keys, *[""] * len(fields)], fields, strict=False)
        beside = [("", prose) if it == fields[self.column] else (name, it) for name, it in named]
        if self._has_headings:  # As `write` puts them.
            written = zip(Heading._fields, fields[width - 2 :], strict=False)
            texts = {name: text.removeprefix("'") for name, text in written}
            entry = entry._replace(heading=heading_in(texts.get, entry.heading))
            del beside[width - 2 if STATED_CLASSIC in beside else width - 1 : width]
        first, *others = weigh(entry, beside, reading)
        has_flags = reading.column is None and any(starmap(may_be_flag, beside))
        self._is_plain &= first == entry and not has_flags
        if others:
            raise several(line)
        return first

    def _read_field(self, word: str, text: str) -> tuple[Entry, str]:
        """The puzzle in a field, and the text around it."""
        reading, size = self._reading, self._reading.size
        if not symbols_of(size).issuperset(word):
            if cells := spread_cells(word, reading):
                return Entry(read_cells(cells, size), reading.rules), ""
            grids, prose, has_remains = grids_in(word, size)
            entries = [Entry(grid, reading.rules) for grid in grids]
            entries = [entry for entry in entries if entry.is_unfinished] or entries
            if len(entries) == 1 and not has_remains:
                return entries[0], prose
            if not is_puzzle_like(word.replace(",", "."), size):
                raise Damage(f"{quote(word)} is not a puzzle")
        return Entry(read_word(word, size, tidy(text).find(word) + 1), reading.rules), ""

    def _holds_a_row(self, field: str) -> bool:
        """Whether a field's later lines are rows of this table, and not a prompt's own text."""
        return any(
            (self.delimiter in line or len(self.header) == 1)
            and is_one_line_puzzle(line, self._reading)
            for line in field.split("\n")[1:]
        )


class WideTable(Table):
    """Has a numbered column for each cell. Each grid's columns count as one, of their name."""

    def __init__(self, delimiter: str, names: list[str], reading: Reading) -> None:
        cells, header = reading.size**2, list[str]()
        self._names, self._parts = names, list[list[int]]()
        stems = [re.sub(r"[\W_]*\d+", "#", name) for name in names]
        for stem, group in groupby(range(len(names)), stems.__getitem__):
            places = list(group)
            if len(places) % cells == 0:
                self._parts += (
                    _in_order(places[at : at + cells], names) for at in range(0, len(places), cells)
                )
                header += [stem.replace("#", "")] * (len(places) // cells)
            elif 0 < abs(len(places) - cells) < 3 and reading.column is None:
                raise refusal(f"the header numbers {len(places):,} columns, not {cells}")
            else:
                self._parts += ([at] for at in places)
                header += (names[at] for at in places)
        grids = [at for at, part in enumerate(self._parts) if part[1:]]
        if reading.column is not None:
            grids = [at for at in grids if header[at] == str(reading.column).casefold()]
        column = min(grids, key=lambda at: names_a_solution(header[at]), default=-1)
        super().__init__(delimiter, column, header, reading)
        self._is_plain = False

    def _fields(self, text: str) -> list[str]:
        fields, size = _split(text, self.delimiter), self._reading.size
        if not any(fields) or _names(fields) == self._names:
            return []
        if len(fields) < len(self._names) or any(fields[len(self._names) :]):
            raise Damage(f"{count_of(len(fields), 'field')}, not {len(self._names)}")
        parts = [[fields[at] for at in part] for part in self._parts]
        if not "".join(parts[self.column]).strip("-"):
            raise Damage("the puzzle's fields are empty")
        shape = self._reading.rules._shape
        return [
            line_of(read_cells([*map(whole, part)], size), shape) if part[1:] else part[0]
            for part in parts
        ]


def _in_order(places: list[int], names: list[str]) -> list[int]:
    """Columns by their numbers, where those surely run row by row."""
    numbers = {at: [*map(int, re.findall(r"\d{1,9}", names[at]))] for at in places}
    is_clear = len(numbers[places[0]]) == 1 or names[places[0]].startswith("r")
    return sorted(places, key=numbers.__getitem__) if is_clear else places


def wide_table(title: str, row: str, reading: Reading) -> Table | None:
    """The table of a header that has a grid's worth of columns, if that is what this is."""
    for mark in _DELIMITERS:
        if row.count(mark) >= reading.size**2 - 1 <= title.count(mark):
            table = WideTable(mark, _names(_try_split(title, mark)), reading)
            return table if table.column >= 0 else None
    return None


def find_table(
    titles: Sequence[tuple[int, str]], line: int, row: str, reading: Reading
) -> tuple[Table, int] | None:
    """The table that `row` belongs to, if any, and the line on which its header stands."""
    column = reading.column
    delimiters = [delimiter for delimiter in _DELIMITERS if delimiter in row or row.startswith('"')]
    # A header is near the top of the text, or near its first sound row.
    headers = [*titles[:-20][:20], *titles[-20:]][::-1]
    if titles and (wide := wide_table(titles[-1][1], row, reading)):
        return wide, titles[-1][0]
    for header_line, title in headers:
        marks = f"{_DELIMITERS} " if isinstance(column, str) else "".join(delimiters)
        table = _table_with(title, marks, row, reading)
        if table and (len(table.header) > 1 or isinstance(column, str) or row.startswith('"')):
            if isinstance(column, int):
                table.column = column
            elif column is None and re.fullmatch("[0-9]{1,7}", _field(row, table)):
                break  # The column only numbers the puzzles.
            return table, header_line
    if column is None:
        return _table_by_shape(headers, delimiters, row, reading)
    if isinstance(column, str):
        seen = f"; the header is {quote(titles[-1][1])}" if titles else ""
        raise refusal(f"no column is named {column!r}{seen}", titles[-1][0] if titles else line)
    delimiter = next((mark for mark in delimiters if mark in row), ":" if ":" in row else " ")
    return Table(delimiter, column, [""] * len(_try_split(row, delimiter)), reading), line


def _table_by_shape(
    titles: list[tuple[int, str]], delimiters: list[str], row: str, reading: Reading
) -> tuple[Table, int] | None:
    """A header with other names has as many fields as the row, whose puzzle shows the column."""
    size, delimiter = reading.size, max(delimiters, key=row.count, default=",")
    fields = _try_split(row, delimiter)
    grids = [at for at, f in enumerate(fields) if re.fullmatch(r"\S+", f) and len(f) == size**2]
    grids = [at for at in grids if len(fields) == 1 or not is_full(fields[at], size)]
    headers = [
        (any(map(_GRID_NAME.fullmatch, names)), line, names, title)
        for line, title in titles
        if len(names := _try_split(title.casefold(), delimiter)) == len(fields)
        and all(re.search(r"[^\W\d]|^$", name) for name in names)
    ]
    is_named, line, names, title = max(headers, default=(False, 0, [], ""))
    if not grids or not (is_named or len(names) > 1):
        return None
    return Table(delimiter, grids[0], _names(names), reading, title), line


def header_width(title: str, reading: Reading) -> int:
    """How many columns `title` names if one of them is for puzzles, else 0."""
    table = _table_with(title, _DELIMITERS, "", reading)
    return len(table.header) if table else 0


def _table_with(title: str, delimiters: str, row: str, reading: Reading) -> Table | None:
    asked = _names([reading.column]) if isinstance(reading.column, str) else None
    tables = []
    for delimiter in delimiters:
        names = _names(_try_split(title, delimiter))
        for at, name in enumerate(names):
            if names_a_puzzle(name) if asked is None else name in asked:
                tables.append(Table(delimiter, at, names, reading, title))
    # Of "puzzle" and "quiz", say, take the one that holds a puzzle.
    return max(tables, key=lambda t: is_puzzle_like(_field(row, t), reading.size), default=None)


def _field(row: str, table: Table) -> str:
    return "".join(_try_split(row, table.delimiter)[table.column : table.column + 1])


def _split(text: str, delimiter: str) -> list[str]:
    text = text.strip() if delimiter == " " else text
    return [tidy(field).strip() for field in split_fields(text.lstrip("\ufeff"), delimiter)]


def _try_split(text: str, delimiter: str) -> list[str]:
    try:
        return _split(text, delimiter)
    except Damage:
        return []


def _names(fields: Sequence[str]) -> list[str]:
    names = [tidy(field).strip().casefold() for field in fields]
    while names and not names[-1]:
        names.pop()
    return names
