"""The automata of rules that have no class of their own. Each function gives a `Recipe`."""

from typing import Any, TypeAlias

from ..constraints._machine import BREAK
from .draft import Recipe

Groups: TypeAlias = tuple[tuple[int, ...], ...]
"""Some sets of digits."""

_KEPT = "kept"
"""The state of a rule that is kept whatever follows."""
_ZEROS = "zeros"
"""That of a line that has held nothing else so far."""


def _is_kept(state: object) -> bool:
    return state == _KEPT


def _always(state: object) -> bool:
    return True


def pointer(target: int | None, is_own_line: bool) -> Recipe:
    """A digit tells which later cell holds `target`, or else the digit that comes before it.

    In its own line, it is the first of the cells that it counts.
    """

    def step(state: Any, digit: int) -> Any:
        if state == _KEPT:
            return state
        wanted, left = state
        if wanted is None:
            return digit, None
        if left is None and not is_own_line:
            return (wanted, digit) if digit else None
        left = digit if left is None else left
        return (wanted, left - 1) if left > 1 else _KEPT if left and digit == wanted else None

    return (target, None), step, _is_kept


def first_hidden(target: int) -> Recipe:
    """The state is the highest digit so far."""

    def step(highest: Any, digit: int) -> Any:
        if highest == _KEPT:
            return highest
        return digit if digit > highest else _KEPT if digit == target else None

    return -1, step, _is_kept


def runs(total: int, is_loop: bool) -> Recipe:
    """The state is how far the run had come when the line began, and how far it has come now.

    Zeros alone make a line of no runs, but no loop, as in ISS.
    """

    def step(state: Any, digit: int) -> Any:
        if state == _ZEROS and digit == 0:
            return state
        if state == _ZEROS:
            starts = ((before, before) for before in range(total if is_loop else 1))
            return frozenset(filter(None, (step(start, digit) for start in starts)))
        before, so_far = state
        return None if so_far + digit > total else (before, (so_far + digit) % total)

    return _ZEROS, step, lambda state: not is_loop if state == _ZEROS else state[0] == state[1]


def no_subset(total: int) -> Recipe:
    """Among digits that differ. The state has a bit for each digit used, and for each sum."""

    def step(state: tuple[int, int], digit: int) -> Any:
        used, sums = state
        if digit > total:
            return state
        if used >> digit & 1 or sums >> (total - digit) & 1:
            return None
        return used | 1 << digit, (sums | sums << digit) & ((2 << total) - 1)

    return (0, 1), step, _always


def balanced(digits: range) -> Recipe:
    """The state is the lead of odd over even digits, and of high over low."""
    middle = digits[0] + digits[-1]

    def step(state: tuple[int, int], digit: int) -> Any:
        odd, high = 1 if digit % 2 else -1, 1 if 2 * digit > middle else -1
        return None if 2 * digit == middle else (state[0] + odd, state[1] + high)

    return (0, 0), step, lambda state: state == (0, 0)


def _marks(groups: Groups, digit: int) -> int:
    return sum(1 << at for at, group in enumerate(groups) if digit in group)


def each_group(groups: Groups) -> Recipe:
    """The state has a bit for each group that was seen."""
    return 0, lambda seen, d: seen | _marks(groups, d), lambda seen: seen + 1 == 1 << len(groups)


def rotating(groups: Groups) -> Recipe:
    """As many successive cells as there are groups are in different ones."""

    def step(recent: tuple[int, ...], digit: int) -> Any:
        if not (mark := _marks(groups, digit)) or mark in recent:
            return None
        return (*recent, mark)[len(recent) + 1 >= len(groups) :]

    return (), step, _always


def constant_step() -> Recipe:
    """The state is the last digit, and the step that led to it."""

    def step(state: Any, digit: int) -> Any:
        last, rise = state
        if last is None:
            return digit, None
        return (digit, digit - last) if rise in (None, digit - last) else None

    return (None, None), step, _always


def flatmates() -> Recipe:
    """Down a column."""

    def step(state: str, digit: int) -> str | None:
        if state == "needs 9" and digit != 9:
            return None
        return "under 1" if digit == 1 else "needs 9" if (digit, state) == (5, "free") else "free"

    return "free", step, lambda state: state != "needs 9"


def taxicab() -> Recipe:
    """A cell, then after each break those one step farther. The state is its digit and distance."""

    def step(state: Any, digit: int) -> Any:
        if state is None or state == _KEPT:
            return state or (digit, 0)
        own, distance = state
        if digit == BREAK:
            return _KEPT if distance == own else (own, distance + 1)
        return None if digit == own == distance else state

    return None, step, _always


def distinct_after_zero() -> Recipe:
    """If the first digit is 0, the others differ."""

    def step(state: Any, digit: int) -> Any:
        if state is None or state == _KEPT:
            return state or (_KEPT if digit else 0)
        return None if state >> digit & 1 else state | 1 << digit

    return None, step, _always


def sandwich(total: int, crusts: tuple[tuple[int, int], ...]) -> Recipe:
    """The state is a guess at the lowest and highest digit, those still to come, and the sum."""

    def step(state: Any, digit: int) -> Any:
        if state is None:
            return frozenset(filter(None, (step((it, it, 0), digit) for it in crusts)))
        (low, high), due, so_far = state
        if digit in due:
            return (low, high), tuple(it for it in due if it != digit), so_far
        so_far += digit * (len(due) == 1)
        return ((low, high), due, so_far) if low < digit < high and so_far <= total else None

    return None, step, lambda state: state[1:] == ((), total)
