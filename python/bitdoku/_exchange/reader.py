"""An f-puzzles object to rules and givens. Whatever is malformed is a `ValueError`."""

import re
import reprlib
from collections.abc import Iterator
from typing import Any

from .. import constraints as c
from .._constraint import Constraint, GapLine
from .._heading import Heading
from .._regions import box_labels, usual_box
from .._rules import Rules, check_size
from .._shape import Shape, cell_name
from .._unread import Unread
from . import drawings, extension, keys, notes
from .draft import Draft

_NOT_RULES = {*notes.KEYS, "metadata", "successMessage", "fogofwar", "foglight", "triggereffect"}
_SETTINGS = {"disabledlogic", "truecandidatesoptions", "highlightConflicts"}
_KEYS = {"size", "grid", "negative", "unread", *keys.FLAGS, *keys.KINDS, *keys.DRAWINGS}
_KEYS |= {extension.KEY, *_NOT_RULES, *_SETTINGS}
_COLOURS = {"c", "cArray", "highlight", "highlightArray"}
_PLAYER_NOTES = {"centerPencilMarks", "cornerPencilMarks"}
_CELL_KEYS = {"value", "given", "region", "givenPencilMarks", *_COLOURS, *_PLAYER_NOTES}
_LOOKS = {"outlineC", "fontC", "baseC", "width", "height"}

_NUMBER = re.compile(r"\s*[0-9]{1,9}\s*")
_MOST_CELLS = 20_000
"""How many cells the constraints may name in all, which bounds the time to read them."""
_MOST_STEPS = 2_000_000
"""The same for the automata of the patterns under our own key."""


def read(puzzle: object) -> tuple[Rules, bytes, Unread | None, Heading | None]:
    """The rules, the givens, whatever else may be a rule, and the title and author."""
    if not isinstance(puzzle, dict):
        raise ValueError(f"an f-puzzles puzzle is an object, not {reprlib.repr(puzzle)}")
    layout, own = extension.read(puzzle[extension.KEY]) if extension.KEY in puzzle else ({}, [])
    bare = _bare_rules(layout) if layout else None
    shape = (
        bare._shape if bare else Shape.square(check_size(_number(puzzle.get("size"), "the size")))
    )
    givens, regions, found = _read_grid(puzzle.get("grid"), shape)
    found += [*own, *_read_flags(puzzle)]
    if own:
        groups = (group for rule in own for group in rule._groups(shape))
        hidden = tuple({group.name: group for group in groups}.values())
        Draft(shape._replace(hidden=hidden), _MOST_STEPS).charge_patterns(own)

    entries = _Entries(shape)
    for key in filter(keys.KINDS.__contains__, puzzle):
        for index, entry in enumerate(_list(puzzle[key], repr(key))):
            try:
                found += entries.read(key, entry)
            except ValueError as error:
                raise ValueError(f"{key}[{index}]: {error}") from None
    if bare:
        rules = Rules(bare._size, *found, **{key: layout[key] for key in layout.keys() - {"size"}})
    else:
        rules = Rules(shape.width, *found, regions=regions)

    cells = [cell for row in puzzle["grid"] for cell in row]
    parts = [
        *(_brief(part) for part in _list(puzzle.get("unread"), "'unread'")),
        *_unknown(puzzle, _KEYS),
        *(f"{part} of a cell" for cell in cells if cell for part in _unknown(cell, _CELL_KEYS)),
        *entries.unread,
    ]
    if not notes.is_as_linked(puzzle):
        parts += [*drawings.unread(puzzle, rules, entries.bare_bulbs), *notes.unread(puzzle, rules)]
    # With no clue of any sort, the digits were surely meant as the puzzle.
    if not (found or any(givens)) and any(cell.get("value") for cell in cells):
        parts.append("the digits that lack 'given': true")
    solution = notes.solution(puzzle, rules) if parts else None
    unread = Unread(tuple(dict.fromkeys(parts)), solution) if parts else None
    return rules, givens, unread, notes.heading(puzzle)


def _bare_rules(layout: dict[str, Any]) -> Rules:
    """The grid that our own key states, with no constraints."""
    try:
        return Rules(**layout)
    except TypeError as error:
        raise ValueError(f"under {extension.KEY!r}: {error}") from None


def _brief(part: object) -> str:
    """A part that was unread already when `to_json` wrote the puzzle."""
    return part[:100] if isinstance(part, str) else reprlib.repr(part)


def _unknown(fields: dict[Any, Any], known: set[str]) -> list[str]:
    """Each key that is not known, unless it holds nothing."""
    unknown = (key for key in fields if key not in known and fields[key] not in (None, "", [], {}))
    return [f"the key {reprlib.repr(key)}" for key in unknown]


def _list(value: object, name: str) -> list[Any]:
    if value is None:
        return []
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list, not {reprlib.repr(value)}")
    return value


def _number(value: object, name: str) -> int:
    if type(value) is int or (isinstance(value, str) and _NUMBER.fullmatch(value)):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    raise ValueError(f"{name} must be a whole number, not {reprlib.repr(value)}")


def _digit(value: object, name: str, digits: range) -> int:
    if (digit := _number(value, name)) not in digits:
        shown = reprlib.repr(digit)
        raise ValueError(f"{name} must be from {digits[0]} to {digits[-1]}, not {shown}")
    return digit


def _flag(value: object, name: str) -> bool:
    if value not in (True, False, None):
        raise ValueError(f"{name} must be true or false, not {reprlib.repr(value)}")
    return bool(value)


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _read_grid(grid: object, shape: Shape) -> tuple[bytes, list[int | None], list[Constraint]]:
    """The givens, each cell's region, and the pencil marks that are given."""
    rows, (height, width, digits, *_) = _list(grid, "the grid"), shape
    if len(rows) != height or any(not isinstance(row, list) or len(row) != width for row in rows):
        raise ValueError(f"the grid must be {height} rows of {width} cells, as its size says")
    givens = bytearray(shape.cell_count)
    # Where there are no boxes, a cell that states no region has its row's number.
    usual = box_labels(width, usual_box(width) or (1, width)) if shape.is_ordinary else givens
    regions: list[int | None] = list(usual)
    marks: list[Constraint] = []
    for at, cell in enumerate(cell for row in rows for cell in row):
        if cell == {}:
            continue
        name = cell_name(divmod(at, width))
        if not isinstance(cell, dict):
            raise ValueError(f"{name} must be an object, not {reprlib.repr(cell)}")
        if _flag(cell.get("given"), f"'given' of {name}") and not _is_blank(cell.get("value")):
            givens[at] = _digit(cell["value"], f"the given in {name}", digits) - digits[0] + 1
        if (region := cell.get("region", regions[at])) is not None:
            region = _number(region, f"the region of {name}")
        regions[at] = region
        if listed := _list(cell.get("givenPencilMarks"), f"the pencil marks of {name}"):
            allowed = {_digit(digit, f"a pencil mark of {name}", digits) for digit in listed}
            marks.append(c.Custom(name, [(digit,) for digit in allowed]))
    return bytes(givens), regions, marks


def _read_flags(puzzle: dict[str, Any]) -> Iterator[Constraint]:
    yield from (rule for key, rule in keys.FLAGS.items() if _flag(puzzle.get(key), repr(key)))
    negatives = _list(puzzle.get("negative"), "'negative'")
    for name in negatives:
        if not isinstance(name, str) or name not in keys.NEGATIVES:
            raise ValueError(f"'negative' may hold 'ratio' and 'xv', not {reprlib.repr(name)}")
    yield from (keys.NEGATIVES[name] for name in set(negatives))


class _Entries:
    """Reads the objects listed under the keys of constraints."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.cells_left = _MOST_CELLS
        self.bare_bulbs = 0
        self.unread: list[str] = []

    def read(self, key: str, entry: object) -> list[Constraint]:
        if not isinstance(entry, dict):
            raise ValueError(f"expected an object, not {reprlib.repr(entry)}")
        self.charge(1)
        if key == "killercage" and drawings.is_fog(entry):
            return []
        # Each field is taken out as it is read, so that what is left is unknown.
        fields = dict(entry)
        found = list(self.take(key, fields))
        if not _is_blank(value := fields.pop("value", None)):
            raise ValueError(f"it takes no value, but has {reprlib.repr(value)}")
        self.unread += (f"{part} under {key!r}" for part in _unknown(fields, _LOOKS))
        return found

    def take(self, key: str, fields: dict[str, Any]) -> Iterator[Constraint]:
        if kind := keys.LINES.get(key):
            gap: list[Any] = self.value(fields) if issubclass(kind, GapLine) else []
            yield from (kind(line, *gap) for line in self.lines(fields))
        elif key in keys.CELL_MARKS:
            yield keys.CELL_MARKS[key]([self.cell(fields)])
        elif key in keys.AREAS:
            yield keys.AREAS[key](self.cells(fields))
        elif key in keys.DOTS:
            yield keys.DOTS[key](self.cells(fields), *self.value(fields))
        elif key in keys.CLUES:
            cell = self.cell(fields)
            yield from (keys.CLUES[key](cell, value) for value in self.value(fields))
        elif key == "killercage":
            yield c.Cage(self.cells(fields), *filter(None, self.value(fields)))
        elif key == "clone":
            yield c.Clone(self.cells(fields), self.cells(fields, "cloneCells"))
        elif key == "xv":
            cells, mark = self.cells(fields), fields.pop("value", None)
            if not _is_blank(mark):
                yield c.XV(cells, mark if isinstance(mark, str) else reprlib.repr(mark))
        elif key == "quadruple":
            cells, values = self.cells(fields), _list(fields.pop("values", None), "'values'")
            self.charge(len(values))
            if values:
                yield c.Quadruple(cells, [_number(value, "a digit") for value in values])
        elif key == "arrow":
            yield from self.arrows(fields)
        else:
            yield from self.little_killer(fields)

    def arrows(self, fields: dict[str, Any]) -> Iterator[Constraint]:
        bulb = self.cells(fields)
        shafts = [line[1:] for line in self.lines(fields) if line[1:]]
        self.charge(len(bulb) * len(shafts[1:]))
        self.bare_bulbs += not shafts
        return (c.Arrow(bulb, shaft) for shaft in shafts)

    def little_killer(self, fields: dict[str, Any]) -> Iterator[Constraint]:
        cell, direction = self.cell(fields), fields.pop("direction", None)
        listed = self.names(fields.pop("cells", None), "'cells'")
        for value in self.value(fields):
            clue = c.LittleKiller(cell, value, direction)
            if listed and set(clue._read_cells(listed)) != set(clue._covered(self.shape)):
                raise ValueError(f"its cells are not the diagonal from {cell} heading {direction}")
            yield clue

    def charge(self, cells: int) -> None:
        self.cells_left -= cells
        if self.cells_left < 0:
            raise ValueError(f"constraints may name {_MOST_CELLS} cells in all")

    def names(self, value: object, name: str) -> list[str]:
        cells = _list(value, name)
        self.charge(len(cells[1:]))
        if not all(isinstance(cell, str) for cell in cells):
            raise ValueError(f"{name} must list cells like 'R1C2', not {reprlib.repr(cells)}")
        return cells

    def cells(self, fields: dict[str, Any], key: str = "cells") -> list[str]:
        return self.names(self.required(fields, key), repr(key))

    def cell(self, fields: dict[str, Any]) -> str:
        if not isinstance(cell := self.required(fields, "cell"), str):
            raise ValueError(f"'cell' must be like 'R1C2', not {reprlib.repr(cell)}")
        return cell

    def lines(self, fields: dict[str, Any]) -> list[list[str]]:
        lines = _list(self.required(fields, "lines"), "'lines'")
        self.charge(len(lines[1:]))
        return [self.names(line, "a line") for line in lines if line != []]

    @staticmethod
    def required(fields: dict[str, Any], key: str) -> object:
        if (value := fields.pop(key, None)) is None:
            raise ValueError(f"it has no {key!r}")
        return value

    @staticmethod
    def value(fields: dict[str, Any]) -> list[int]:
        """The clue, as a list that is empty if it is blank."""
        value = fields.pop("value", None)
        return [] if _is_blank(value) else [_number(value, "the value")]
