"""Rules in words: the one source for `describe`, links, legends and books.

meanings   what each kind is called, and what it demands
clues      where one constraint lies, and what it shows
"""

from collections.abc import Iterable, Iterator

from .. import constraints as c
from .._constraint import Constraint
from .._rules import Rules
from .._shape import Shape, cell_name
from .clues import clue_of, table_of
from .meanings import is_worded, listed, look_of, meaning, name_of, span, thirds_of

__all__ = [
    "CELL_NAMES",
    "constraint_lines",
    "legend",
    "name_of",
    "ordinary_rules",
    "rule_lines",
    "sentence",
    "thirds_of",
]

CELL_NAMES = "Cells are named by row and column: the top row starts r1c1 r1c2."


def ordinary_rules(rules: Rules) -> list[str]:
    """Sentences on the grid, its digits and its houses."""
    shape, (rows, columns) = rules._shape, rules._sides
    digits = f"the digit{'s' * (len(shape.digits) > 1)} {span(shape.digits)}"
    houses = ["row", "column"] * bool(shape.grids)
    houses += ["{}x{} box".format(*rules.box)] if rules.box else ["region"] * bool(rules.regions)
    house = f"No digit repeats in a {listed(houses, 'or')}"
    if len(shape.grids) > 1:
        corners = listed(list(map(cell_name, shape.grids)))
        return [
            f"Fill {len(shape.grids)} grids of {rows}x{columns} with {digits}.",
            f"They lie within {shape}, with their top-left cells at {corners}, and share the cells "
            "where they overlap.",
            f"{house} of any one grid.",
        ]
    said = [f"Fill the {shape} grid with {digits}.", *[f"{house}."] * bool(houses)]
    return said if shape.grids else [*said, "Digits may repeat in a row or a column."]


def legend(rule: Constraint, shape: Shape, *, with_look: bool = False) -> str:
    """One constraint without its cells or clues: the same for all that differ only in those."""
    return _told(rule, shape, look_of(rule) if with_look else "")


def sentence(rule: Constraint, shape: Shape) -> str:
    """One constraint in full, on one line."""
    if isinstance(rule, c.AnyOf | c.AllOf) and not is_worded(rule):
        parts = [f"[{sentence(child, shape)}]" for child in rule.constraints]
    else:
        parts = [table_of(rule, shape), (clue := clue_of(rule, shape)) and f"({clue})"]
    return " ".join(filter(None, [legend(rule, shape), *parts]))


def rule_lines(rules: Rules) -> list[str]:
    """Every rule, with its cells and clues."""
    lines, shape = [" ".join(ordinary_rules(rules))], rules._shape
    if rules.constraints or len(shape.grids) > 1:
        lines.append(f"{CELL_NAMES} Below, digits may repeat unless some rule forbids it.")
    if rules.regions:
        outside = ", or . for a cell in none" * ("." in rules.regions)
        lines += [f"The regions, with a letter for each{outside}:", *rules.regions.split()]
    return [*lines, *constraint_lines(rules.constraints, shape)]


def _told(rule: Constraint, shape: Shape, look: str) -> str:
    if is_worded(rule):
        return meaning(rule, shape)
    notes = [name_of(rule), " ".join((rule.text or "").split()), look and f"({look})"]
    return f"{' '.join(filter(None, notes))}: {meaning(rule, shape)}"


def constraint_lines(constraints: Iterable[Constraint], shape: Shape) -> Iterator[str]:
    """Each meaning, then a list of the places where it holds."""
    places: dict[tuple[str, int], list[str]] = {}
    for at, rule in enumerate(constraints):
        told = f"{_told(rule, shape, look_of(rule))} {table_of(rule, shape)}".strip()
        if isinstance(rule, c.AnyOf | c.AllOf) and not is_worded(rule):
            places[told, at] = [line for child in rule.constraints for line in _item(child, shape)]
        else:
            clues = places.setdefault((told, -1), [])
            clues += [f"- {clue}"] if (clue := clue_of(rule, shape)) else []
    for (told, _), clues in places.items():
        yield from (told, *clues)


def _item(rule: Constraint, shape: Shape) -> list[str]:
    """A rule within another."""
    if isinstance(rule, c.Given):
        return [f"- {clue_of(rule, shape).replace(':', ' holds')}"]
    told, *rest = constraint_lines([rule], shape)
    return [f"- {told}", *(f"  {line}" for line in rest)]
