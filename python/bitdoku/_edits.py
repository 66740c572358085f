"""Adding constraints to a puzzle, and taking them away. A clue counts as a `Given` of one digit."""

from collections.abc import Iterable
from typing import Any

from ._constraint import Constraint, Marks
from ._regions import windows
from ._rules import Rules, spell_out
from ._shape import Shape
from .constraints import ExtraRegion, Windoku


def with_constraints(
    rules: Rules, cells: bytes, items: Iterable[Constraint | str]
) -> tuple[Rules, bytes]:
    """A `Given` that contradicts a clue stays a constraint, so that both can be seen."""
    clues, added = bytearray(cells), []
    for item in items:
        if (clue := _as_clue(item, rules._shape)) and clues[clue[0]] in (0, clue[1]):
            clues[clue[0]] = clue[1]
        else:
            added.append(item)
    if added:
        shape, rules = rules._shape, rules._with([*rules.constraints, *added])
        if rules.grids != shape.grids:
            raise ValueError("add takes constraints, and cannot change where the grids lie")
    return rules, bytes(clues)


def without_constraints(
    rules: Rules, cells: bytes, items: Iterable[Constraint | str]
) -> tuple[Rules, bytes]:
    shape, clues, kept = rules._shape, bytearray(cells), list(rules.constraints)
    for rule in dict.fromkeys(rule._fitted(shape) for item in items for rule in spell_out(item)):
        if (
            isinstance(rule, ExtraRegion)
            and Windoku() in kept
            and rule.cells in windows(shape.width)
        ):
            # `Rules` know all the windows together only by that name.
            kept.remove(Windoku())
            kept += map(ExtraRegion, windows(shape.width))
        clue = _as_clue(rule, shape)
        marks = next((it for it in kept if isinstance(it, Marks) and type(it) is type(rule)), None)
        if rule in kept:
            kept.remove(rule)
        elif clue and clues[clue[0]] == clue[1]:
            clues[clue[0]] = 0
        elif marks and isinstance(rule, Marks) and set(rule.cells) < set(marks.cells):
            kept[kept.index(marks)] = type(marks)(set(marks.cells) - set(rule.cells))
        else:
            raise ValueError(f"the puzzle has no {rule!r:.200}")
    return rules if tuple(kept) == rules.constraints else rules._with(kept), bytes(clues)


def _as_clue(rule: Any, shape: Shape) -> tuple[int, int] | None:
    """The number of the cell and the rank of the digit, if a cell of the grid can hold them."""
    if getattr(rule, "_kind", None) == "given" and len(rule.cell) == 2 and len(rule.digits) == 1:
        (digit,) = rule.digits
        if shape.has(rule.cell) and digit in shape.digits:
            return shape.number_of(rule.cell), shape.digits.index(digit) + 1
    return None
