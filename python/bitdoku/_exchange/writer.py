"""Rules and givens to an f-puzzles object."""

from collections.abc import Collection, Iterator
from typing import Any

from .. import constraints as c
from .._constraint import Constraint, Marks, OnCells, Outside
from .._heading import Heading
from .._regions import NO_REGION, usual_box, windows
from .._rules import Rules
from .._shape import Shape, cell_name
from .._unread import Unread
from . import extension, keys, links
from .drawings import names, twins

_KEY_OF = {kind._kind: key for key, kind in keys.KINDS.items()}
_NEGATIVE_OF = {rule: name for name, rule in keys.NEGATIVES.items()}


def to_fpuzzles(
    rules: Rules,
    givens: bytes,
    solution: bytes | None = None,
    *,
    heading: Heading | None = None,
    withheld: Collection[Constraint] = (),
) -> dict[str, Any]:
    """An f-puzzles object. What it cannot say, or is `withheld`, goes under our own key."""
    shape, digits = rules._shape, rules.digits
    is_square = shape.is_square and bool(shape.grids)
    cells: list[dict[str, Any]] = [
        {"value": digits[rank - 1], "given": True} if rank else {} for rank in givens
    ]
    if rules._jigsaw or rules.box != usual_box(rules.size) or not is_square:
        for cell, label in zip(cells, rules._labels, strict=True):
            cell["region"] = None if label == NO_REGION else label
    grid = [cells[start : start + shape.width] for start in range(0, len(cells), shape.width)]

    puzzle: dict[str, Any] = {"size": max(rules.shape), "grid": grid}
    puzzle |= {name: text for name, text in (heading or Heading())._asdict().items() if text}
    puzzle |= {key: True for key, rule in keys.FLAGS.items() if rule in rules.constraints}
    others = []
    for rule in rules.constraints:
        if rule in withheld or not _has_entry(rule, shape):
            others += [] if _gives_pencil_marks(rule, shape, cells) else [rule]
            continue
        for key, entry in [*_entries(rule, shape), *twins(rule)]:
            puzzle.setdefault(key, []).append(entry)
    if others or not is_square:
        puzzle[extension.KEY] = extension.write(rules, others, has_layout=not is_square)
    if solution is not None:
        blank = 0 if digits.start else "."
        puzzle["solution"] = [digits[rank - 1] if rank else blank for rank in solution]
    return puzzle


def to_json(
    rules: Rules,
    givens: bytes,
    unread: Unread | None = None,
    *,
    solution: bytes | None = None,
    heading: Heading | None = None,
) -> str:
    """The same as one line of JSON, which reads back with whatever is unread."""
    puzzle = to_fpuzzles(rules, givens, solution or (unread and unread.solution), heading=heading)
    return links.as_json(puzzle | ({"unread": unread.parts} if unread else {}))


def _has_entry(rule: Constraint, shape: Shape) -> bool:
    """Whether f-puzzles has a form for it, which reads back equal."""
    if isinstance(rule, c.Windoku):
        return shape.is_ordinary
    if rule._kind not in _KEY_OF:
        return rule in keys.FLAGS.values() or rule in keys.NEGATIVES.values()
    is_blank = (isinstance(rule, c.Cage) and rule.sum == 0) or getattr(rule, "digits", None) == ()
    return not (is_blank or (shape.hidden and any(it[2:] for it in rule._covered(shape))))


def _gives_pencil_marks(rule: Constraint, shape: Shape, cells: list[dict[str, Any]]) -> bool:
    """Write a rule into its cell, if it is the `Custom` that such marks are read as."""
    if not isinstance(rule, c.Custom) or rule.text or len(rule.cells) > 1 or rule.cells[0][2:]:
        return False
    cell, digits = cells[shape.number_of(rule.cells[0])], list(rule._values(shape))
    return bool(digits) and cell.setdefault("givenPencilMarks", digits) is digits


def _entries(rule: Constraint, shape: Shape) -> Iterator[tuple[str, object]]:
    """The key of each list that a constraint goes in, and what it adds there."""
    if key := _KEY_OF.get(rule._kind):
        if isinstance(rule, Marks) and key in keys.CELL_MARKS:
            yield from ((key, {"cell": name}) for name in names(rule.cells))
        else:
            yield key, _fields(rule, key, shape)
    elif isinstance(rule, c.Windoku):
        yield from (("extraregion", {"cells": names(window)}) for window in windows(shape.width))
    elif rule in _NEGATIVE_OF:
        yield "negative", _NEGATIVE_OF[rule]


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
