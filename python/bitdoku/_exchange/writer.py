"""Rules and givens to an f-puzzles object, and to a link."""

from collections.abc import Iterator
from typing import Any

from .. import constraints as c
from .._constraint import Constraint, GapLine, Marks, OnCells, Outside
from .._regions import NO_REGION, usual_box, windows
from .._rules import Rules
from .._shape import Shape, cell_name
from .._unread import Unread
from . import keys, links
from .drawings import names, twins

_KEY_OF = {kind: key for key, kind in keys.KINDS.items()}


def to_fpuzzles(rules: Rules, givens: bytes, solution: bytes | None = None) -> dict[str, Any]:
    """The f-puzzles object of a puzzle. It cannot hold a `Custom` rule on several cells."""
    size = rules.size
    cells: list[dict[str, Any]] = [{"value": d, "given": True} if d else {} for d in givens]
    if rules._jigsaw or rules.box != usual_box(size):
        for cell, label in zip(cells, rules._labels, strict=True):
            cell["region"] = None if label == NO_REGION else label
    grid = [cells[start : start + size] for start in range(0, size**2, size)]

    puzzle: dict[str, Any] = {"size": size, "grid": grid}
    puzzle |= {key: True for key, rule in keys.FLAGS.items() if rule in rules.constraints}
    for rule in rules.constraints:
        if isinstance(rule, c.Custom):
            _give_pencil_marks(rule, grid)
        else:
            for key, entry in [*_entries(rule, rules._shape), *twins(rule)]:
                puzzle.setdefault(key, []).append(entry)
    if solution is not None:
        puzzle["solution"] = list(solution)
    return puzzle


def to_json(rules: Rules, givens: bytes, unread: Unread | None = None) -> str:
    """The same as one line of JSON, which reads back with whatever is unread."""
    import json

    puzzle = to_fpuzzles(rules, givens, unread and unread.solution)
    return json.dumps(puzzle | ({"unread": unread.parts} if unread else {}), separators=(",", ":"))


def to_link(rules: Rules, givens: bytes) -> str:
    """A link to SudokuPad, with the rules also in prose for whoever plays it."""
    prose = "\n".join(sentences(rules))
    return links.pack(to_fpuzzles(rules, givens) | ({"ruleset": prose} if prose else {}))


def sentences(rules: Rules) -> list[str]:
    """The rules in words. A stored format: by these lines the reader knows a link for our own."""
    return list(dict.fromkeys(_tell(rule, rules._shape) for rule in rules.constraints))


def _tell(rule: Constraint, shape: Shape) -> str:
    sentence = (rule.__doc__ or "").partition("\n")[0]
    if not isinstance(rule, GapLine):
        return sentence
    place = "" if rule.gap is None else f" on the line from {cell_name(rule.cells[0])}"
    return f"{sentence} The gap is {rule._values(shape)[0]}{place}."


def _give_pencil_marks(rule: c.Custom, grid: list[list[dict[str, Any]]]) -> None:
    (row, column), *others = rule.cells
    cell = grid[row][column]
    allowed = set() if others else set(rule._values(Shape.square(len(grid))))
    digits = sorted(allowed.intersection(cell.get("givenPencilMarks", allowed)))
    if not digits:
        place = " ".join(map(cell_name, rule.cells))
        raise ValueError(f"f-puzzles has no form for the Custom rule on {place}: pickle it instead")
    cell["givenPencilMarks"] = digits


def _entries(rule: Constraint, shape: Shape) -> Iterator[tuple[str, object]]:
    """The key of each list that a constraint goes in, and what it adds there."""
    if key := _KEY_OF.get(type(rule)):
        if isinstance(rule, Marks) and key in keys.CELL_MARKS:
            yield from ((key, {"cell": name}) for name in names(rule.cells))
        else:
            yield key, _fields(rule, key, shape)
    elif isinstance(rule, c.Windoku):
        yield from (("extraregion", {"cells": names(window)}) for window in windows(shape.width))
    elif rule not in keys.FLAGS.values():
        yield "negative", {rule: name for name, rule in keys.NEGATIVES.items()}[rule]


def _fields(rule: Constraint, key: str, shape: Shape) -> dict[str, Any]:
    match rule:
        case c.Arrow():
            return {"cells": names(rule.bulb), "lines": [names(rule._drawn())]}
        case c.Clone():
            return {"cells": names(rule.cells), "cloneCells": names(rule.clones)}
        case c.Quadruple():
            return {"cells": names(rule.cells), "values": list(rule.digits)}
        case Outside():
            clue: dict[str, Any] = {"cell": cell_name(rule.cell).upper(), "value": str(rule.value)}
            if isinstance(rule, c.LittleKiller):
                clue |= {"direction": rule.direction, "cells": names(rule._covered(shape))}
            return clue
    assert isinstance(rule, OnCells)
    cells = names(rule.cells)
    fields: dict[str, Any] = {"lines": [cells]} if key in keys.LINES else {"cells": cells}
    value = rule._label()
    return fields | ({"value": value} if value else {})
