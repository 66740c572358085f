"""Drawings in an f-puzzles object, which are either the twins of constraints or mere pictures.

f-puzzles cannot draw the constraints that extensions add, so each is exported with a twin made of
lines and shapes. Any other drawing may be a rule that only the prose explains.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .. import constraints as c
from .._constraint import Constraint, Line, Outside
from .._rules import Rules
from .._shape import Path, cell_name
from . import keys

_TAGS = ("fromConstraint", "isNewConstraint")
_NOTE = re.compile(r"\s*([A-Za-z]\w*):(.*)", re.DOTALL)
_FOG = ("fow", "foglight")
_END_SHAPES: dict[type[Constraint], tuple[str, tuple[int, ...]]] = {
    c.SlowThermo: ("circle", (0,)),
    c.DoubleArrow: ("circle", (0, -1)),
    c.Lockout: ("rectangle", (0, -1)),
}


def names(cells: Path) -> list[str]:
    return [cell_name(cell).upper() for cell in cells]


def twins(rule: Constraint) -> Iterator[tuple[str, dict[str, Any]]]:
    """The key and object of each drawing that shows a constraint which f-puzzles cannot draw."""
    look = {"outlineC": rule._colour, "fromConstraint": type(rule).__name__}
    shape = {"baseC": "#ffffff", "fontC": "#000000", "width": 0.75, "height": 0.75, **look}
    match rule:
        case c.Palindrome() | c.Between():
            pass
        case Line() | c.SlowThermo() if type(rule) in keys.LINES.values():
            yield "line", {"lines": [names(rule.cells)], "width": 0.25, **look}
            key, ends = _END_SHAPES.get(type(rule), ("", ()))
            if key == "rectangle":
                shape |= {"width": 0.55, "height": 0.55, "angle": 45}
            for end in ends:
                yield key, {"cells": names((rule.cells[end],)), **shape}
        case c.XSum() | c.Skyscraper():
            key = "circle" if isinstance(rule, c.XSum) else "rectangle"
            yield key, {"cells": names((rule.cell,)), "value": str(rule.value), **shape}
        case c.RowIndexer() | c.ColumnIndexer() | c.BoxIndexer():
            # SudokuPad shades them only under these names.
            name = type(rule).__name__.replace("Indexer", " Indexer")
            yield "cage", {"cells": names(rule.cells), **look, "fromConstraint": name}


def is_fog(cage: dict[str, Any]) -> bool:
    """Whether a cage only says where SudokuPad's fog lifts."""
    value = cage.get("value")
    return isinstance(value, str) and value.strip().lower() in _FOG


def note_in(cage: object) -> tuple[str, str] | None:
    """The name and text of a note such as "title: Killer", if a cage only carries that."""
    value = cage.get("value") if isinstance(cage, dict) else None
    found = _NOTE.match(value) if isinstance(value, str) else None
    return (found[1], found[2].strip()) if found else None


def unread(puzzle: dict[str, Any], rules: Rules, bare_bulbs: int) -> list[str]:
    """The drawings that have no rule behind them, counted by key."""
    unexplained = Counter({"arrow": bare_bulbs})
    if any(puzzle.get(key) for key in keys.DRAWINGS):
        shown = _shown(rules)
        covered = frozenset().union(*shown)
        for key in keys.DRAWINGS:
            drawings = puzzle.get(key) or []
            for drawing in drawings if isinstance(drawings, list) else [drawings]:
                unexplained[key] += not _is_explained(key, drawing, shown, covered)
    counts = (+unexplained).items()
    return [f"{count} drawing{'s' * (count > 1)} under {key!r}" for key, count in counts]


def _shown(rules: Rules) -> set[frozenset[str]]:
    """The sets of cells on which a drawing would only show a constraint."""
    parts: list[Path] = []
    for rule in rules.constraints:
        if isinstance(rule, c.Clone):
            parts += [rule.cells, rule.clones]
        elif isinstance(rule, c.Thermo) or any(twins(rule)):
            cells = (rule.cell,) if isinstance(rule, Outside) else rule._covered(rules._shape)
            _, ends = _END_SHAPES.get(type(rule), ("", ()))
            parts += [cells, *((cells[end],) for end in ends)]
    return {frozenset(names(part)) for part in parts}


def _is_explained(
    key: str, drawing: object, shown: set[frozenset[str]], covered: frozenset[str]
) -> bool:
    if not isinstance(drawing, dict):
        return False
    if key == "cage" and (is_fog(drawing) or note_in(drawing)):
        return True
    parts = drawing.get("lines") if key == "line" else [drawing.get("cells")]
    if not isinstance(parts, list) or not all(isinstance(part, list) for part in parts):
        return False
    sets = (frozenset(cell.upper() if isinstance(cell, str) else "" for cell in p) for p in parts)
    if any(drawing.get(tag) for tag in _TAGS):
        return all(cells <= covered for cells in sets)
    return all(cells in shown for cells in sets)
