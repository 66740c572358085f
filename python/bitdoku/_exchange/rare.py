"""Other sites' rules, stated by ours. Those with no class of their own keep their name in `text`.

A rule that no digits could keep is refused by its class, as a slip of the setter's. Other sites
take it as a puzzle with no solution, and so do these.
"""

import functools
import itertools
import re
import reprlib
from collections.abc import Iterator, Sequence

from .. import constraints as c
from .._constraint import Constraint
from .._shape import Path, Shape, cell_name
from .._words.meanings import listed
from . import recipes
from .draft import Draft, never
from .recipes import Groups

Found = Sequence[Constraint]

_LARGEST_RUN = 60


def unkept(name: str, cells: Path) -> Found:
    return [never(f"the {name} at {cell_name(cells[0])}")]


def distinct(draft: Draft, cells: Path) -> Found:
    cells, most = tuple(dict.fromkeys(cells)), len(draft.digits)
    if len(cells) > most:
        return unkept("group of different digits", cells)
    if len(cells) == 1:
        return []
    return [
        c.ExtraRegion._through(cells) if len(cells) == most else c.Cage._through(cells, sum=None)
    ]


def cage(draft: Draft, cells: Path, total: int) -> Found:
    count, digits = len(cells), draft.digits
    least = count * digits.start + count * (count - 1) // 2
    if least <= total <= least + count * (len(digits) - count) and len(set(cells)) == count:
        return [c.Cage._through(cells, sum=total)]
    return [c.Sum(cells, total), *distinct(draft, cells)]


def thermo(draft: Draft, cells: Path) -> Found:
    has_room = len(set(cells)) == len(cells) <= len(draft.digits)
    return [c.Thermo._through(cells)] if has_room else unkept("thermometer", cells)


def renban(draft: Draft, cells: Path) -> Found:
    has_room = len(set(cells)) == len(cells) <= len(draft.digits)
    return [c.Renban._through(cells)] if has_room else unkept("renban line", cells)


def nabner(draft: Draft, cells: Path) -> Found:
    has_room = len(set(cells)) == len(cells) <= (len(draft.digits) + 1) // 2
    return [c.Nabner(cells)] if has_room else unkept("nabner line", cells)


def whispers(draft: Draft, cells: Path, gap: int) -> Found:
    if len(cells) == 1 or gap <= 0:
        return []
    has_room = gap < len(draft.digits)
    return [c.Whispers._through(cells, gap=gap)] if has_room else unkept("whispers line", cells)


def pair_sum(draft: Draft, cells: Path, total: int) -> Found:
    is_xv = total in (5, 10) and 2 * draft.digits[0] <= total <= 2 * draft.digits[-1]
    return [c.XV._through(cells, value=total) if is_xv else c.Sum(cells, total)]


def white_dot(draft: Draft, cells: Path, difference: int = 1) -> Found:
    return [c.Difference._through(cells, value=difference)]


def black_dot(draft: Draft, cells: Path, ratio: int = 2) -> Found:
    return [c.Ratio._through(cells, value=ratio)]


def one_of(draft: Draft, cell: tuple[int, int], digits: Sequence[int]) -> Found:
    """The digits must be in order, each once."""
    return (
        [c.Given._of(cell=cell, digits=(*digits,))] if digits else unkept("pencil marks", (cell,))
    )


def can_hold(draft: Draft, cells: Path, digits: Sequence[int]) -> bool:
    return len(digits) <= len(cells) and all(map(draft.digits.__contains__, digits))


@functools.lru_cache(64)
def largest_filling(digits: range, length: int) -> int:
    """The most that so many different digits can have between their lowest and their highest."""
    return sum(digits[1:-1][::-1][: max(length - 2, 0)])


def look_and_say(draft: Draft, cells: Path, clue: str) -> Found:
    if not re.fullmatch("(?:[0-9]{2}){1,10}", clue):
        raise ValueError(f"the clue is pairs of a count and a digit, not {reprlib.repr(clue)}")
    counts = [(int(count), int(digit)) for count, digit in zip(clue[::2], clue[1::2], strict=True)]
    if len(set(clue[1::2])) < len(counts):
        raise ValueError(f"the clue {clue} counts a digit twice")
    held = [digit for count, digit in counts for _ in range(count)]
    allowed = [digit for digit in draft.digits if (0, digit) not in counts]
    if not (allowed and can_hold(draft, cells, held)):
        return unkept("look-and-say clue", cells)
    parts: list[Constraint] = [c.Contains(cells, held, exact=True)] if held else []
    parts += [c.Given(cell, *allowed) for cell in cells if len(allowed) < len(draft.digits)]
    said = listed([f"{count} of the digit {digit}" for count, digit in counts])
    return [c.AllOf(*parts, text=f"Look-and-say {clue}: The cells hold exactly {said}.")]


def numbered_room(draft: Draft, line: Path, digit: int) -> Found:
    text = f"Numbered room {digit}: The first digit tells which cell of the line holds {digit}."
    return [draft.line(line, recipes.pointer, digit, True, text=text)]


def indexer(draft: Draft, cell: tuple[int, int], line: Path, digit: int) -> Found:
    text = f"Indexer {digit}: The first cell tells which of the cells after it holds {digit}."
    return [draft.line((cell, *line), recipes.pointer, digit, False, text=text)]


def value_indexing(draft: Draft, cells: Path) -> Found:
    text = "Value indexing: The second cell tells which of the cells after it equals the first."
    return [draft.line(cells, recipes.pointer, None, False, text=text)]


def hidden_skyscraper(draft: Draft, line: Path, digit: int) -> Found:
    text = (
        f"Hidden skyscraper {digit}: The first digit that is lower than an earlier one is {digit}."
    )
    return [draft.line(line, recipes.first_hidden, digit, text=text)]


def sum_line(draft: Draft, cells: Path, total: int, is_loop: bool) -> Found:
    if not 1 <= total <= _LARGEST_RUN:
        raise ValueError(f"the sum must be from 1 to {_LARGEST_RUN}, not {total}")
    shape = "line, whose ends are joined," if is_loop else "line"
    text = f"Sum line {total}: The {shape} can be cut into runs that each add up to {total}."
    return [draft.line(cells, recipes.runs, total, is_loop, text=text)]


def rellik(draft: Draft, cells: Path, total: int) -> Found:
    cells = tuple(sorted(set(cells)))
    text = f"Rellik cage {total}: No choice of one or more of the cells adds up to {total}."
    if not 0 <= total <= sum(draft.digits):
        return distinct(draft, cells)
    return [*distinct(draft, cells), draft.line(cells, recipes.no_subset, total, text=text)]


def equality_cage(draft: Draft, cells: Path) -> Found:
    low, high = draft.digits[: len(draft.digits) // 2], draft.digits[(len(draft.digits) + 1) // 2 :]
    text = (
        "Equality cage: The cells hold as many odd digits as even, and as many below "
        f"{low.stop} as above {high.start - 1}, with none between."
    )
    return [*distinct(draft, cells), draft.line(cells, recipes.balanced, draft.digits, text=text)]


def constant_step(draft: Draft, cells: Path) -> Found:
    text = "Sequence line: The digits go up or down in equal steps, which may be 0."
    return [draft.line(cells, recipes.constant_step, text=text)]


@functools.lru_cache(16)
def residues(digits: range, modulus: int) -> Groups:
    return tuple(tuple(d for d in digits if d % modulus == rest) for rest in range(modulus))


@functools.lru_cache(16)
def _spelled(groups: Groups) -> str:
    return listed([f"({' '.join(map(str, group))})" for group in groups if group])


def group_line(draft: Draft, cells: Path, groups: Groups, name: str) -> Found:
    """Any cells in a row, as many as there are groups of digits, are in different groups."""
    count = len(groups)
    if (groups, draft.digits) == (((1, 2, 3), (4, 5, 6), (7, 8, 9)), range(1, 10)):
        return [c.Entropic(cells)]
    if sorted(groups) == sorted(residues(draft.digits, 3)):
        return [c.Modular(cells)]
    text = f"{name}: Within any {count} successive cells, no two share a group: {_spelled(groups)}."
    if count <= 5:
        return [draft.line(cells, recipes.rotating, groups, text=text)]
    # The orders of more groups are too many for one machine.
    pairs = [(cell, it) for at, cell in enumerate(cells) for it in cells[at + 1 : at + count]]
    draft.charge(len(pairs))
    parts = (draft.line(pair, recipes.rotating, groups) for pair in pairs)
    return [c.AllOf(*parts, text=f"{text} The line runs {' '.join(map(cell_name, cells))}.")]


def squares(shape: Shape) -> Iterator[Path]:
    for row, column in itertools.product(range(shape.height - 1), range(shape.width - 1)):
        square = tuple(itertools.product((row, row + 1), (column, column + 1)))
        if all(map(shape.has, square)):
            yield square


def in_every_square(draft: Draft, groups: Groups, name: str) -> Found:
    draft.charge(4 * draft.shape.cell_count)
    draft.machine(4, recipes.each_group, groups)  # For its charge.
    return [_in_every_square(draft.shape, groups, name)]


@functools.lru_cache(8)
def _in_every_square(shape: Shape, groups: Groups, name: str) -> Constraint:
    machine = Draft(shape).machine(4, recipes.each_group, groups)
    text = f"{name}: Every 2x2 square holds a digit from each of {_spelled(groups)}."
    return c.AllOf(*map(machine._along, squares(shape)), text=text)


def flatmates(draft: Draft) -> Found:
    columns = (draft.shape.ray((-1, column), (1, 0)) for column in range(draft.shape.width))
    text = "Dutch flatmates: Every 5 has a 1 directly above it, or a 9 directly below."
    return [c.AllOf(*(draft.line(column, recipes.flatmates) for column in columns), text=text)]


def anti_taxicab(draft: Draft) -> Found:
    cells, parts = draft.shape.cells(), []
    count, has_lines = draft.digits[-1], bool(draft.shape.grids)
    # One machine serves every cell, if it is explored for a cell at each distance.
    ring_starts = tuple(range(1, count + 1))
    machine = draft.machine(count + 1, recipes.taxicab, breaks=ring_starts)
    for at, (row, column) in enumerate(cells):
        rings: list[list[tuple[int, int]]] = [[] for _ in range(count)]
        for other in cells[at + 1 :]:
            down, across = other[0] - row, abs(other[1] - column)
            if down + across <= count and not (has_lines and 0 in (down, across)):
                rings[down + across - 1].append(other)
        breaks = itertools.accumulate(map(len, rings[:-1]), initial=1)
        parts.append(machine._on([(row, column), *itertools.chain(*rings)], breaks))
    text = "Anti-taxicab: Two Xs are never exactly X steps apart, counted along rows and columns."
    return [c.AllOf(*parts, text=text)]
