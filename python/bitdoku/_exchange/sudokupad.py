"""Links to SudokuPad, which shows a player drawings and prose, and few of f-puzzles' other keys."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

from .. import constraints as c
from .._constraint import Constraint, OnCells, Outside, Pair
from .._heading import Heading
from .._rules import Rules
from .._shape import ONE_GRID, Path, Position, Shape
from .._words import rule_lines
from ..constraints._lines import Lunchbox
from . import extension, links, notes
from .drawings import names
from .writer import to_fpuzzles

Drawing: TypeAlias = tuple[str, dict[str, Any]]

_INK, _GREY, _PAPER = "#000000", "#8c929c", "#ffffff"
_CLONE_COLOURS = "#d04040", "#3070d0", "#209050", "#c07000", "#9040c0", "#008c9c"


def to_link(rules: Rules, givens: bytes, heading: Heading | None = None) -> str:
    """The prose states every rule in full, and nothing is drawn in a way that would mislead."""
    shape, dots = rules._shape, _dots_by_edge(rules)
    crowded = [dot for shared in dots.values() if len(shared) > 1 for dot in shared]
    misdrawn = {rule for rule in rules.constraints if _is_misdrawn(rule, shape)}
    puzzle = to_fpuzzles(rules, givens, heading=heading, withheld={*misdrawn, *crowded})
    drawings = [
        *(it for rule in rules.constraints for it in _drawings(rule, shape, rule in misdrawn)),
        *(it for shared in dots.values() if len(shared) > 1 for it in _side_by_side(shared)),
        *_clones([rule for rule in rules.constraints if isinstance(rule, c.Clone)]),
    ]
    for key, drawing in drawings:
        puzzle.setdefault(key, []).append(drawing)
    for row, column in map(shape.position_of, shape.holes):
        puzzle["grid"][row][column]["c"] = _INK
    if shape.grids != ONE_GRID:
        puzzle["metadata"] = {"norowcol": True}
    puzzle["ruleset"] = "\n".join(rule_lines(rules))
    own = puzzle.setdefault(extension.KEY, {"version": extension.VERSION})
    own["checksum"] = notes.checksum(puzzle)
    return links.pack(puzzle)


def _touch(cells: Path) -> bool:
    one, other = cells
    return len(one) == len(other) == 2 and abs(one[0] - other[0]) + abs(one[1] - other[1]) == 1


def _dots_by_edge(rules: Rules) -> dict[Path, list[Pair]]:
    dots = defaultdict(list)
    for rule in rules.constraints:
        if isinstance(rule, Pair) and _touch(rule.cells):
            dots[rule.cells].append(rule)
    return dots


def _is_misdrawn(rule: Constraint, shape: Shape) -> bool:
    """Whether SudokuPad would make something false of its f-puzzles entry."""
    if isinstance(rule, c.ExtraRegion):  # It is given the sum of 1, 2, 3 and so on.
        return shape.digits != range(1, len(rule.cells) + 1)
    if isinstance(rule, c.Quadruple):
        row, column = rule.cells[0][:2]
        return rule.cells != tuple(itertools.product((row, row + 1), (column, column + 1)))
    return isinstance(rule, Pair) and not _touch(rule.cells)


def _near(cells: Path, down: int, across: int, share: int) -> list[str]:
    """Cells whose mean is off that of `cells` by one `share` of a step: drawings go at the mean."""
    return names((*cells * (share - 1), *((row + down, column + across) for row, column in cells)))


def _small_text(cell: Position, text: str) -> Drawing:
    return "text", {"cells": _near((cell,), 1, 0, 3), "value": text, "fontC": _INK, "size": 0.4}


def _side_by_side(dots: list[Pair]) -> Iterator[Drawing]:
    """Up to three marks along one edge."""
    (row, _), (other_row, _) = cells = dots[0].cells
    down, across = (1, 0) if row == other_row else (0, 1)
    for dot, side in zip(dots, (-1, 1, 0), strict=False):
        paper, ink = (_INK, _PAPER) if isinstance(dot, c.Ratio) else (_PAPER, _INK)
        outline = _PAPER if isinstance(dot, c.XV) else _INK
        look = {"baseC": paper, "outlineC": outline, "fontC": ink, "width": 0.3, "height": 0.3}
        place = _near(cells, side * down, side * across, 4 if len(dots) == 2 else 3)
        yield "circle", {"cells": place, "value": dot._label(), **look}


def _clones(clones: list[c.Clone]) -> Iterator[Drawing]:
    """SudokuPad shades all clones alike, so each of several gets a letter and a colour."""
    for at, clone in enumerate(clones if len(clones) > 1 else ()):
        colour, letter = (
            _CLONE_COLOURS[at % len(_CLONE_COLOURS)],
            chr(65 + at % 26) * (at // 26 + 1),
        )
        for cells in clone.cells, clone.clones:
            if all(len(cell) == 2 for cell in cells):
                look = {"outlineC": colour, "fontC": colour}
                yield "cage", {"cells": names(cells), "value": letter, **look}


def _drawings(rule: Constraint, shape: Shape, is_misdrawn: bool) -> Iterator[Drawing]:
    """What shows where a rule lies, if its f-puzzles entry does not."""
    if isinstance(rule, c.AnyOf | c.AllOf) or any(cell[2:] for cell in rule._covered(shape)):
        return
    cells, grey = rule._covered(shape), {"outlineC": _GREY, "fontC": _INK}
    ring = {"baseC": "#ffffff00", "width": 0.8, "height": 0.8, **grey}
    match rule:
        case c.Given() | c.Custom() if len(cells) == 1:
            gap = " " * (shape.digits[-1] > 9)
            yield _small_text(cells[0], gap.join(map(str, rule._values(shape))))
        case c.ExtraRegion() if is_misdrawn:
            yield "cage", {"cells": names(cells), "style": "extraregion", "unique": True}
        case c.Arrow() if rule.bulb != tuple(sorted(rule.bulb)):
            places = enumerate(reversed(rule.bulb))
            yield from (_small_text(cell, f"x{10**power}") for power, cell in places)
        case c.Sum() if not rule.weights and len(set(cells)) == len(cells):
            yield "cage", {"cells": names(cells), "value": f"sum {rule.total}", **grey}
        case c.CountingCircles():
            yield from (("circle", {"cells": [name], **ring}) for name in names(cells))
        case Outside() if rule._kind == "full_rank":
            yield "text", {"cells": names((rule.cell,)), "value": f"#{rule.value}", "fontC": _INK}
        case OnCells() if isinstance(rule, c.Regex | c.Automaton | c.Custom | Lunchbox):
            if all(
                max(abs(a - r), abs(b - k)) == 1 for (a, b), (r, k) in itertools.pairwise(cells)
            ):
                yield "line", {"lines": [names(cells)], "width": 0.1, **grey}
