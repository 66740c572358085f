"""The puzzles among parsed values. A record's puzzle is its unfinished grid, wherever that is."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from ..cells import is_full, is_region_map, quote
from ..found import Damage, Entry, refusal
from ..limits import NESTING, TOO_DEEP
from ..plain.lines import is_mostly_cells
from ..plain.tables import names_a_puzzle
from ..reading import NAME_THE_COLUMN, Reading
from .strings import parse_record, read_string
from .values import (
    Finding,
    Flaw,
    Held,
    Path,
    is_cell,
    is_grid_like,
    is_row,
    mostly,
    plain_cells,
    read_flat,
    read_rows,
    with_lines,
)

_SOLUTION_NAME = "solution|(?<!un)solved|answer"
_REPLY_NAME = "assistant|gpt|model|output|completion|response|reply|ideal|target|label|reason|think"
_MESSAGE_KEYS = ({"role", "content"}, {"from", "value"})
_MOST_VIEWS = 4
"""So few grids in one record may be views of one puzzle. More are a collection."""


class Rank(IntEnum):
    """A field's claim to be the puzzle, strongest first."""

    ASKED = auto()
    NAMED = auto()
    UNFINISHED = auto()
    REPLY = auto()
    """A language model's reply, which may quote the puzzle or work on it."""
    FULL = auto()
    SOLUTION = auto()


class Field(NamedTuple):
    name: str
    rank: Rank
    found: list[Finding]
    value: object


def names_a_solution(name: str) -> bool:
    return re.search(_SOLUTION_NAME, name.casefold()) is not None


@lru_cache(256)
def rank_of(name: str, column: str | int | None) -> Rank:
    """What a field's name alone says."""
    name = name.casefold()
    if name == str(column).casefold() and column is not None:
        return Rank.ASKED
    if names_a_puzzle(name):
        return Rank.NAMED
    if names_a_solution(name):
        return Rank.SOLUTION
    return Rank.REPLY if re.match(_REPLY_NAME, name) else Rank.UNFINISHED


class Records:
    """Finds the puzzles of one document."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.has_used_column = False
        self._size = reading.size
        self._solution_names: set[str] = set()
        """Fields that have held a full grid beside a puzzle."""

    def visit(self, value: object, line: int, path: Path, depth: int) -> Iterator[Finding]:
        """What `value` holds. A list is a table's row only from `depth` 2 on."""
        if len(path) > NESTING:
            raise refusal(TOO_DEEP, line)
        try:
            if isinstance(value, Held):
                yield from value
            elif cells := plain_cells(value, self._size):
                yield Entry(cells, self.reading.rules, line)
            elif variant := self.reading.variant(value, line):
                yield variant
            elif isinstance(value, str) and (record := parse_record(value)):
                yield from self.visit(record, line, (*path, 0), depth)
            elif isinstance(value, str):
                for entry in read_string(value, self.reading):
                    yield Entry(entry.cells, entry.rules, line)
            elif isinstance(value, dict):
                yield from self._visit_object(value, line, path)
            elif isinstance(value, list):
                yield from self._visit_list(value, line, path, depth)
            else:
                raise Flaw(f"{quote(value)} is not a puzzle", is_absence=True)
        except Damage as damage:
            inner = damage if isinstance(damage, Flaw) else Flaw(damage.cause)
            flaw = Flaw(inner.cause, (*path, *inner.path), is_absence=inner.is_absence)
            flaw.line = _line_at(value, inner.path, line)
            yield flaw

    def _visit_list(
        self, values: list[Any], line: int, path: Path, depth: int
    ) -> Iterator[Finding]:
        size = self._size
        if not values and depth > 1:
            raise Flaw("an empty list is not a puzzle", is_absence=True)
        if any(map(_is_message, values[:3])):
            yield from self._visit_fields(list(map(_named_by_role, values)), line, path)
        elif depth > 1 and (fields := self._fields_of_row(values)):
            yield from self._visit_fields(fields, line, path)
        elif (is_flat := mostly(values, is_cell)) or mostly(values, lambda row: is_row(row, size)):
            read = read_flat if is_flat else read_rows
            try:
                yield Entry(read(values, size), self.reading.rules, line)
            except Flaw as flaw:
                flaw.is_absence = not is_grid_like(values, size)
                raise
        else:
            for at, (item, item_line) in enumerate(with_lines(values, line)):
                yield from self.visit(item, item_line, (*path, at), depth + 1)

    def _fields_of_row(self, values: list[Any]) -> list[tuple[str, object]]:
        """The fields, if a list is a table's row such as `[id, puzzle, solution]`."""
        size, column = self._size, self.reading.column
        if any(isinstance(item, list | dict) for item in values):
            return []
        grids = [item for item in values if isinstance(item, str) and is_mostly_cells(item, size)]
        if grids and isinstance(column, int) and -len(values) <= column < len(values):
            asked = column % len(values)
            return [(str(column) if at == asked else "", item) for at, item in enumerate(values)]
        puzzles = [grid for grid in grids if not (is_full(grid, size) or is_region_map(grid, size))]
        if grids and not puzzles and len(grids) < len(values):
            raise Damage("no puzzle, only a full grid that may be its solution")
        return [("", item) for item in values] if len(puzzles) == 1 else []

    def _visit_object(self, record: dict[str, Any], line: int, path: Path) -> Iterator[Finding]:
        if record and all(map(str.isdigit, record)):  # A column, as pandas writes it.
            yield from self.visit(list(record.values()), line, path, depth=1)
        else:
            yield from self._visit_fields(list(record.items()), line, path)

    def _visit_fields(self, items: list[tuple[str, Any]], line: int, path: Path) -> list[Finding]:
        """The puzzles of a record: those of its fields that have the strongest claim."""
        fields: list[Field] = []
        labels: list[Finding] = []
        regions: str | bytes | None = None
        for at, (name, value) in enumerate(items):
            rank = rank_of(name, self.reading.column)
            is_long = len(value) >= 2 * self._size if isinstance(value, str) else not is_cell(value)
            found = []
            if is_long or rank <= Rank.NAMED:
                found = list(self.visit(value, line, (*path, at), depth=1))
            if region_map := self._region_map(value, found):
                regions = region_map
                continue
            self.reading.heed(name, value)
            if not all(map(is_absence, found)):
                fields.append(Field(name, self._rank_with(name, rank, found), found, value))
            elif rank is Rank.NAMED and _is_label(value):
                labels += [] if isinstance(value, int) else found
            elif rank is Rank.ASKED or (rank is Rank.NAMED and (found or name.endswith("s"))):
                fields.append(Field(name, rank, [_as_fault(item) for item in found], value))
        best = min((field.rank for field in fields), default=Rank.SOLUTION)
        if labels and best > Rank.UNFINISHED:
            # Beside its solution, a missing puzzle is a lost one.
            return [_as_fault(labels[0]) if fields else labels[0]]
        if best is Rank.SOLUTION:
            raise Flaw("the record holds no puzzle", is_absence=True)
        self.has_used_column |= best is Rank.ASKED
        if best < Rank.FULL:
            self._solution_names.update(f.name for f in fields if f.rank is Rank.FULL and f.name)
        found = self._choose(fields, best, line)
        if regions is None:
            return found
        return [self.reading.jigsaw(i, regions) if isinstance(i, Entry) else i for i in found]

    def _rank_with(self, name: str, rank: Rank, found: list[Finding]) -> Rank:
        """A field's rank once its grids are known. A damaged one may have been the puzzle."""
        entries = [item for item in found if isinstance(item, Entry)]
        if rank not in (Rank.UNFINISHED, Rank.REPLY) or any(e.is_unfinished for e in entries):
            return rank
        if rank is Rank.REPLY or name in self._solution_names:
            return Rank.SOLUTION
        return Rank.FULL if len(entries) == len(found) else rank

    def _region_map(self, value: object, found: list[Finding]) -> str | bytes | None:
        labels = found[0].cells if len(found) == 1 and isinstance(found[0], Entry) else value
        is_map = isinstance(labels, str | bytes) and is_region_map(labels, self._size)
        return labels if is_map and isinstance(labels, str | bytes) else None

    def _choose(self, fields: list[Field], best: Rank, line: int) -> list[Finding]:
        """Take each puzzle of the best fields once, and warn of any other unfinished grid."""
        chosen = [field for field in fields if field.rank is best]
        found = [item for field in chosen for item in field.found]
        entries = [item for item in found if isinstance(item, Entry)]
        if 1 < len(found) == len(entries) == len(chosen) <= _MOST_VIEWS:
            if best > Rank.NAMED and not all(self.reading.is_legal(e.cells) for e in entries):
                names = f"{quote(chosen[0].name)} and {quote(chosen[1].name)}"
                raise Damage(f"{names} both hold grids: {NAME_THE_COLUMN}")
            entries = list(dict.fromkeys(entries))
            if best is not Rank.NAMED:
                entries = [e for e in entries if not any(e != o and e.extends(o) for o in entries)]
            found = list(entries)
        if best is not Rank.ASKED and len(fields) > 1 and not self.reading.has_passed_over:
            taken = {entry.cells for entry in entries}
            for field in fields:
                if field.rank is not best:
                    self.reading.heed_link(field.name, field.value, chosen[0].value)
                for item in field.found:
                    if isinstance(item, Entry) and item.is_unfinished and item.cells not in taken:
                        self.reading.pass_over(f"under {quote(field.name)} on line {line}")
        return found


def is_absence(item: Finding) -> bool:
    return isinstance(item, Flaw) and item.is_absence


def _as_fault(item: Finding) -> Finding:
    if isinstance(item, Flaw):
        item.is_absence = False
    return item


def _is_label(value: object) -> bool:
    """Whether a field that is named like a puzzle only numbers it, or speaks of it."""
    if isinstance(value, str):
        return not value or re.search(r"[^\W\d_]|\A\d{1,7}\Z", value) is not None
    return value is None or isinstance(value, dict) or (isinstance(value, int) and value < 10**8)


def _is_message(value: object) -> bool:
    return isinstance(value, dict) and any(value.keys() >= keys for keys in _MESSAGE_KEYS)


def _named_by_role(message: object) -> tuple[str, object]:
    """A conversation is one record, whose roles name its fields."""
    if not isinstance(message, dict):
        return "", message
    content = message.get("content", message.get("value", message))
    if isinstance(content, list) and all(isinstance(part, dict) for part in content):
        content = "\n\n".join(str(part.get("text", "")) for part in content)
    return str(message.get("role", message.get("from"))), content


def _line_at(value: object, path: Path, line: int) -> int:
    for at in path:
        if isinstance(value, list):
            value, line = list(with_lines(value, line))[at]
    return line
