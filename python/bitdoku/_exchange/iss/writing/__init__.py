"""Rules and givens to ISS's text. What it cannot express is a `ValueError` that names it."""

import textwrap

from .... import constraints as c
from ...._constraint import Constraint, Outside, Pair
from ...._rules import Rules
from ...._shape import Path
from ....constraints._connected import ChaosArrow, ChaosCount
from ....constraints._counts import CountDistinct
from ..layout import group_of
from .local import by_machine, on_area, on_line, on_marks, on_pair
from .sheet import Inexpressible, Sheet, item
from .whole import at_top_level, on_whole_grid, outside

_SAME = {
    "thermo": "Thermo",
    "palindrome": "Palindrome",
    "between": "Between",
    "zipper": "Zipper",
    "double_arrow": "DoubleArrow",
    "extra_region": "AllDifferent",
    "counting_circles": "CountingCircles",
    "count_distinct": "CountDistinct",
}
"""The types that take a constraint's cells and nothing else."""


def write(rules: Rules, givens: bytes) -> str:
    sheet = Sheet(rules)
    items = list(sheet.opening())
    clues = [(rules._shape.position_of(at), rank) for at, rank in enumerate(givens) if rank]
    if clues:
        items.append(
            item("", *(f"{sheet.names([it])[0]}_{rules.digits[rank - 1]}" for it, rank in clues))
        )
    for rule in rules.constraints:
        try:
            items.append(_text_of(sheet, rule, is_top=True))
        except Inexpressible as cause:
            shown = textwrap.shorten(repr(rule)[:200], 80, placeholder=" ...")
            raise ValueError(f"ISS cannot express {shown}: {cause}") from None
    return "".join(dict.fromkeys(items)) + sheet.ties()


def _text_of(sheet: Sheet, rule: Constraint, is_top: bool) -> str:
    """`is_top` unless it is within an alternative."""
    if isinstance(rule, c.AllOf):
        return "".join(_text_of(sheet, child, is_top) for child in rule.constraints)
    if isinstance(rule, c.AnyOf):
        options = (f".And{_text_of(sheet, child, False)}.End" for child in rule.constraints)
        return f".Or{''.join(options)}.End"
    cells = rule._covered(sheet.shape)
    _check_labels(sheet, rule, cells)
    if isinstance(rule, c.Contains | c.CountingCircles) and len(set(cells)) < len(cells):
        raise Inexpressible("it cannot count the digits of a cell twice")
    if kind := _SAME.get(rule._kind):
        return sheet.line(kind, cells)
    if isinstance(rule, Outside):
        return outside(sheet, rule, cells)
    if isinstance(rule, Pair):
        return on_pair(sheet, rule, is_top)
    if isinstance(rule, c.Custom | c.Regex | c.Automaton):
        return by_machine(sheet, rule)
    for text in (
        on_line(sheet, rule, cells),
        on_area(sheet, rule, cells),
        on_marks(sheet, rule, cells),
        on_whole_grid(sheet, rule, cells, is_top),
    ):
        if text is not None:
            return text
    if not is_top:
        raise Inexpressible(f"a {type(rule).__name__} cannot be an alternative there")
    return at_top_level(sheet, rule, cells)


def _check_labels(sheet: Sheet, rule: Constraint, cells: Path) -> None:
    labels = [group_of(cell) == "region" for cell in cells] if sheet.chaos else []
    counts = isinstance(rule, c.Chaos | ChaosArrow | ChaosCount | CountDistinct)
    is_distinct = isinstance(rule, c.ExtraRegion | c.Cage) and not rule._values(sheet.shape)
    compares = is_distinct or isinstance(rule, c.Clone | c.SameDigits)
    if any(labels) and not (counts or (compares and all(labels))):
        raise Inexpressible("it numbers the regions of a Chaos in another order")
