"""The puzzles among parsed values. A record's puzzle is its unfinished grid, wherever that is."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import permutations, repeat
from typing import Any, NamedTuple

from ... import _exchange
from ..._heading import Heading, heading_in
from ..cells import is_full, is_mostly_cells, is_region_map, plain_cells, quote
from ..found import Damage, Entry, refusal
from ..limits import IDLE_VALUES, NESTING, TOO_DEEP
from ..reading import NAME_THE_COLUMN, Reading
from ..words import (
    STATED_CLASSIC,
    is_harmless,
    is_label,
    names_a_puzzle,
    names_a_rule,
    names_a_solution,
    names_a_variant,
    names_play,
    names_work,
)
from . import values as lists
from .strings import read_string
from .values import Finding, Flaw, Held, Path, is_cell, is_map, mostly

_MESSAGE_KEYS = (("role", "content"), ("from", "value"))
_MOST_VIEWS = 4
"""So few grids in one record may be views of one puzzle. More are a collection."""
_MOST_MERGED = 100
_MOST_PARTS = 20
_LONGEST_SHORT_LINK = 70
_IDLE = f"no puzzle under {IDLE_VALUES:,} keys in a row, which is the limit"
_CAGES = "this is no grid; if it lists cages, make each a Cage, or give f-puzzles JSON"


class Rank(IntEnum):
    """A field's claim to be the puzzle, strongest first."""

    ASKED = auto()
    NAMED = auto()
    UNFINISHED = auto()
    WORK = auto()
    """Such as a language model's reply, which may quote the puzzle or work on it."""
    EMPTY = auto()
    FULL = auto()
    SOLUTION = auto()
    NONE = auto()


class Field(NamedTuple):
    name: str
    rank: Rank
    found: list[Finding]
    value: Any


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
    return Rank.WORK if names_work(name) else Rank.UNFINISHED


class Records:
    """Finds the puzzles of one document."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.has_used_column = False
        self.effort = 0
        """Points for the values that were searched, which a caller may reset."""
        self._size = reading.size
        self._solution_names: set[str] = set()
        """Fields that have held a full grid beside a puzzle."""

    def visit(self, value: object, line: int, path: Path, depth: int) -> Iterator[Finding]:
        """What `value` holds. A list is a table's row only from `depth` 2 on."""
        if len(path) > NESTING:
            raise refusal(TOO_DEEP, line)
        self.effort += 1 if isinstance(value, str) else 3
        try:
            if isinstance(value, Held):
                yield from value
            elif not self.reading.has_shape and (cells := plain_cells(value, self._size)):
                yield Entry(cells, self.reading.rules, line)
            elif variant := self._variant(value, line):
                yield variant
            elif isinstance(value, str) and (record := lists.parse_record(value)):
                yield from self.visit(record, line, (*path, 0), depth)
            elif isinstance(value, str):
                yield from (entry._replace(line=line) for entry in read_string(value, self.reading))
            elif isinstance(value, dict) and value and all(map(str.isdigit, value)):
                yield from self.visit([*value.values()], line, path, 1)  # A column from pandas.
            elif isinstance(value, dict):
                if not _is_empty(value):
                    yield from self._visit_fields([*value.items()], line, path)
            elif isinstance(value, list):
                yield from self._visit_list(value, line, path, depth)
            else:
                raise Flaw(f"{quote(value)} is not a puzzle", is_absence=True)
        except Damage as damage:
            inner = damage if isinstance(damage, Flaw) else Flaw(damage.cause)
            yield Flaw(inner.cause, (*path, *inner.path), line, is_absence=inner.is_absence)

    def is_remark(self, name: str, value: object) -> bool:
        """Whether a field adds nothing to the puzzle beside it."""
        field = self._field(name, value, 0, (), Rank.UNFINISHED)
        return field.rank is Rank.NONE and is_harmless(name, value, self.reading.stated)

    def _variant(self, value: object, line: int) -> Entry | None:
        """The puzzle of a link or an f-puzzles object, or the grid that `column` names in one."""
        column = self.reading.column
        asked = value.get(column) if isinstance(value, dict) and column != "grid" else None
        try:
            entry = self.reading.variant(value, line)
        except Damage as damage:
            if asked:
                return None
            is_source = isinstance(value, str) and len(value) <= _LONGEST_SHORT_LINK
            raise Flaw(damage.cause, is_absence=is_source) from None
        if entry and asked:
            self.has_used_column = True
            if entry.rules._shape.is_square:
                cells = plain_cells(asked, entry.rules.size)
            else:
                cells = _exchange.ranks_in(asked, entry.rules)
            return Entry(cells, entry.rules, line) if cells else None
        return entry

    def _visit_list(
        self, values: list[Any], line: int, path: Path, depth: int
    ) -> Iterator[Finding]:
        size = self._size
        if not values and depth > 1:
            raise Flaw("an empty list is not a puzzle", is_absence=True)
        if any(map(is_message, values[:3])):
            yield from self._visit_fields(_named_by_role(values), line, path)
        elif depth > 1 and (fields := self._fields_of_row(values)):
            yield from self._visit_fields(fields, line, path)
        elif (is_flat := mostly(values, is_cell)) or mostly(
            values, lambda r: lists.is_row(r, size)
        ):
            try:
                cells = (lists.read_flat if is_flat else lists.read_rows)(values, size)
            except Flaw as flaw:
                self.effort += 2 if is_flat else len(values)
                flaw.is_absence = not lists.is_grid_like(values, size)
                raise
            yield Entry(cells, self.reading.rules, line)
        elif len(values) == size**2 and mostly(values, lambda v: self._is_slight(v, path)):
            raise Flaw("the cells are objects or lists: give each cell's digit alone")
        else:
            lines = getattr(values, "lines", repeat(line))
            for at, (item, item_line) in enumerate(zip(values, lines, strict=False)):
                # Junk is not worth a search, except for the cause of a first fault.
                if at and self._is_slight(item, path) and not _is_empty(item):
                    cause = f"{quote(item)} is not a puzzle"
                    yield Flaw(cause, (*path, at), item_line, is_absence=True)
                else:
                    yield from self.visit(item, item_line, (*path, at), depth + 1)

    def _is_slight(self, value: object, path: Path) -> bool:
        return lists.is_slight(value, self._size, NESTING - len(path))

    def _fields_of_row(self, values: list[Any]) -> list[tuple[str, object]]:
        """The fields, if a list is a table's row such as `[id, puzzle, solution]`."""
        size, column = self._size, self.reading.column
        if len(values) == 2 and type(values[0]) is int and isinstance(values[1], list):
            raise Flaw(_CAGES, is_absence=not lists.is_grid_like(values[1], size))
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

    def _visit_fields(self, items: list[tuple[str, Any]], line: int, path: Path) -> list[Finding]:
        """The puzzles of a record: those of its fields that have the strongest claim."""
        fields, idle, heading = [], 0, dict(items).get
        if STATED_CLASSIC in items:
            items = [(name, None if name in Heading._fields else it) for name, it in items]
        for at, (name, value) in enumerate(items):
            fields.append(self._field(name, value, line, (*path, at), Rank.UNFINISHED))
            idle = idle + 1 if fields[-1].rank is Rank.NONE and not names_a_solution(name) else 0
            if idle:
                self.reading.patience.meet(line or None, name)
            if idle > IDLE_VALUES:
                raise Flaw(_IDLE, is_absence=min(f.rank for f in fields) is Rank.NONE)
        if min(field.rank for field in fields) > Rank.UNFINISHED:
            for at, (name, value) in enumerate(items):  # Replies are long, and seldom needed.
                if rank_of(name, self.reading.column) is Rank.WORK:
                    fields[at] = self._field(name, value, line, (*path, at), Rank.WORK)
        fields = [f for f in fields if not (names_play(f.name) and _is_in_play(f, fields))]
        best = min(field.rank for field in fields)
        named = (f for f in fields if rank_of(f.name, None) is Rank.NAMED and f.found)
        if best > Rank.UNFINISHED and (label := next((f.found[0] for f in named), None)):
            # Beside its solution, a missing puzzle is a lost one.
            is_lost = any(
                f.rank < Rank.NONE or (names_a_solution(f.name) and f.value) for f in fields
            )
            return [_as_fault(label) if is_lost else label]
        if best >= Rank.SOLUTION:
            if len(fields) == 1 and fields[0].found and all(map(is_absence, fields[0].found)):
                return fields[0].found[:1]
            has_rules = any(names_a_rule(name) and value for name, value in items)
            raise Flaw(_CAGES if has_rules else "the record holds no puzzle", is_absence=True)
        self.has_used_column |= best is Rank.ASKED
        if best < Rank.FULL:
            self._solution_names.update(f.name for f in fields if f.rank is Rank.FULL and f.name)
        # A record without a puzzle, among others with the same keys, has lost it.
        shapes = {keys_of(field.value) for field in fields if field.rank is best} - {()}
        chosen: list[Field] = []
        others: list[Field] = []
        for field in fields:
            if field.rank is Rank.NONE and keys_of(field.value) in shapes:
                lost = Flaw(f"{quote(field.name)} holds no puzzle", path, line)
                field = Field(field.name, best, [lost], None)
            (chosen if field.rank is best else others).append(field)
        found = self._with_others(chosen, others)
        if len(found) == 1 and isinstance(entry := found[0], Entry) and not entry.heading:
            return [entry._replace(heading=heading_in(heading))]
        return found

    def _field(self, name: str, value: object, line: int, path: Path, reach: Rank) -> Field:
        """A field with its grids and its claim. Names that rank after `reach` are not searched."""
        rank = rank_of(name, self.reading.column)
        if rank > reach or (rank > Rank.NAMED and self._is_slight(value, path)):
            return Field(name, Rank.NONE, [], value)
        found = lists.until_idle(self.visit(value, line, path, depth=1))
        entries = [item for item in found if isinstance(item, Entry)]
        if rank > Rank.NAMED and len(found) == 1 and self._is_clue_map(name, value, found[0]):
            rank = Rank.NONE
        elif all(map(is_absence, found)):
            is_missing = rank is Rank.NAMED and not _speaks_of_puzzle(value)
            if rank is Rank.ASKED or (is_missing and (found or name.endswith("s"))):
                return Field(name, rank, [*map(_as_fault, found)], value)
            return Field(name, Rank.NONE, [] if isinstance(value, int) else found, value)
        elif rank > Rank.NAMED and not any(map(self._is_puzzle, entries)):
            if rank is Rank.WORK or name in self._solution_names:
                rank = Rank.SOLUTION
            elif len(entries) == len(found):  # A damaged grid may have been the puzzle.
                rank = Rank.FULL if all(entry.is_full for entry in entries) else Rank.EMPTY
        if names_a_rule(name) and names_a_variant(name) and self.reading.rules.is_classic:
            for at, item in enumerate(found):
                if isinstance(item, Entry) and item.rules.is_classic and rank < Rank.FULL:
                    found[at] = self.reading.with_unread(item, [_part(name, None)])
        return Field(name, rank, found, value)

    def _is_puzzle(self, entry: Entry) -> bool:
        is_ruled = entry.rules != self.reading.rules or entry.unread is not None
        return entry.is_unfinished or (is_ruled and not entry.is_full)

    def _is_clue_map(self, name: str, value: object, item: Finding) -> bool:
        """Whether something of a grid's shape is rather regions, cages or the like."""
        if isinstance(value, dict | Held):
            return False
        if isinstance(item, Entry):
            is_like = is_map(item) or (names_a_rule(name) and not self.reading.is_legal(item.cells))
        else:
            is_like = names_a_rule(name) or (
                type(value) is str and is_region_map(value, self._size)
            )
        return is_like and not _exchange.recognizes(value)

    def _distinct(self, chosen: list[Field]) -> list[Finding]:
        """Take each puzzle once, where a few fields show the same."""
        found = [item for field in chosen for item in field.found]
        entries = [item for item in found if isinstance(item, Entry)]
        if not 1 < len(found) == len(entries) == len(chosen) <= _MOST_VIEWS:
            return found
        kept: list[Entry] = []
        for entry in entries:
            if not self._merge(kept, entry):
                kept.append(entry)
        plain = [entry for entry in kept if entry.rules == self.reading.rules]
        if len(plain) > 1 and chosen[0].rank > Rank.NAMED:
            is_in_play = any(one.extends(other) for one, other in permutations(plain, 2))
            if is_in_play or not all(self.reading.is_legal(entry.cells) for entry in plain):
                raise _two_grids(chosen[0], chosen[1])
        return list(kept)

    def _merge(self, found: list[Any], view: Entry) -> bool:
        """If `view` shows a puzzle that was found, give that its rules and unread parts."""
        for at, entry in enumerate(found[:_MOST_MERGED]):
            if isinstance(entry, Entry) and entry.cells == view.cells:
                ruled, other = (entry, view) if view.rules == self.reading.rules else (view, entry)
                if other.rules in (ruled.rules, self.reading.rules):
                    found[at] = self.reading.with_unread(ruled, *other.unread or [()])
                    return True
        return False

    def _with_others(self, chosen: list[Field], others: list[Field]) -> list[Finding]:
        """Account for each other field: it is the regions, a view, harmless, unread or a fault."""
        reading, regions, parts, found = self.reading, None, [], self._distinct(chosen)
        own = (it.rules for it in found[:1] if isinstance(it, Entry) and it.rules.grids[1:])
        rules = next(own, reading.stated)
        for field in others:
            entries = [item for item in field.found if isinstance(item, Entry)]
            labels = entries[0].cells if len(entries) == len(field.found) == 1 else field.value
            is_grid = field.found and isinstance(labels, str | bytes) and not regions
            if is_grid and is_region_map(labels, self._size):
                regions = labels
                continue
            if chosen[0].rank is Rank.ASKED or field.rank is Rank.SOLUTION:
                continue
            is_read = field.rank < Rank.NONE and len(entries) == len(field.found)
            for entry in filter(self._is_puzzle, entries if field.rank < Rank.FULL else ()):
                if not self._merge(found, entry):
                    if reading.is_legal(entry.cells):
                        raise _two_grids(chosen[0], field)
                    is_read = False
            if is_read or is_harmless(field.name, field.value, rules):
                continue
            # A name may well speak of the rules that its puzzle states.
            is_name = field.rank is Rank.NONE and is_label(field.name, field.value)
            if not (is_name and all(_exchange.recognizes(it.value) for it in chosen)):
                parts.append(_part(field.name, field.value))
        if parts or regions or any(isinstance(i, Entry) and i.unread for i in found):
            solutions = self._solutions(others, len(found))
            for at, item in enumerate(found):
                if isinstance(item, Entry):
                    entry = reading.jigsaw(item, regions) if regions else item
                    found[at] = reading.with_unread(entry, parts[:_MOST_PARTS], solutions[at])
        return found

    def _solutions(self, fields: list[Field], count: int) -> list[bytes | None]:
        """The solution that is stored for each of so many puzzles. A model's answer is none."""
        for name, rank, _, value in sorted(fields, key=lambda f: not names_a_solution(f.name)):
            if (names_a_solution(name) or rank is Rank.FULL) and not names_work(name):
                found = self.visit(value, 0, (), depth=1)
                cells = [i.cells for i in found if isinstance(i, Entry) and i.is_full]
                if len(cells) == count:
                    return list(cells)
        return [None] * count


def _part(name: str, value: object) -> str:
    hint = " (cages or other clues?)" * (
        isinstance(value, list | dict) and not names_a_variant(name)
    )
    return (f"the key {quote(name)}" if name else "another field") + hint


def _two_grids(one: Field, other: Field) -> Damage:
    return Damage(f"{quote(one.name)} and {quote(other.name)} both hold grids: {NAME_THE_COLUMN}")


def keys_of(value: object) -> tuple[str, ...]:
    """A record's keys. Numbers are none: they index a column."""
    keys = tuple(value) if isinstance(value, dict) else getattr(value, "keys", ())
    return () if all(map(str.isdigit, keys)) else keys


def _is_empty(value: object) -> bool:
    """Whether this is a table's empty row. With one column, that may be a lost puzzle."""
    items = value.values() if isinstance(value, dict) else [value]
    return len(items) != 1 and all(item in (None, "") for item in items)


def _is_in_play(field: Field, fields: list[Field]) -> bool:
    """Whether a field only fills in some of the record's puzzle."""
    puzzles = (f.found for f in fields[:_MOST_MERGED] if not names_play(f.name))
    return field.rank is Rank.UNFINISHED and any(
        isinstance(game, Entry) and isinstance(p, Entry) and p.is_unfinished and game.extends(p)
        for found in puzzles
        for game, p in zip(field.found, found, strict=False)
    )


def is_absence(item: Finding) -> bool:
    return isinstance(item, Flaw) and item.is_absence


def _as_fault(item: Finding) -> Finding:
    if isinstance(item, Flaw):
        item.is_absence = False
    return item


def _speaks_of_puzzle(value: object) -> bool:
    """Whether a field that is named like a puzzle only numbers it, or speaks of it."""
    if isinstance(value, str):
        return not value or re.search(r"[^\W\d_]|\A\d{1,7}\Z", value) is not None
    return value is None or isinstance(value, dict) or (isinstance(value, int) and value < 10**8)


def is_message(value: object) -> bool:
    return isinstance(value, dict) and any(value.keys() >= {*keys} for keys in _MESSAGE_KEYS)


def _named_by_role(messages: list[Any]) -> list[tuple[str, object]]:
    """A conversation is one record, whose roles name its fields. Its other keys follow."""
    turns, others = list[tuple[str, object]](), list[tuple[str, object]]()
    for message in messages:
        rest = dict(message) if is_message(message) else {"role": "", "content": message}
        role, content = (rest.pop(k) for k in next(k for k in _MESSAGE_KEYS if rest.keys() >= {*k}))
        if isinstance(content, list) and all(isinstance(part, dict) for part in content):
            content = "\n\n".join(str(part.get("text", part.get("type"))) for part in content)
        turns.append((str(role), content))
        others += rest.items()
    return turns + others
