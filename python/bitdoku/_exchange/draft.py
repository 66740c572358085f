"""`Draft`: what the readers of other sites' formats share while they gather a puzzle's rules."""

import functools
import reprlib
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeAlias

from .. import constraints as c
from .._constraint import Constraint
from .._shape import Path, Shape
from ..constraints._automata import _compiled, _parsed
from ..constraints._machine import BREAK, TooLarge, explore

Recipe: TypeAlias = tuple[Hashable, Callable[[Any, int], Hashable], Callable[[Any], object]]
"""The start, step and accept of an `Automaton`. A step may also give a frozenset of next states."""

_MOST_CELLS = 100_000
_LONGEST_LINE = 512
_MOST_STEPS = 100_000
"""In the machines that are built from a few characters, such as those of patterns."""


class Draft:
    """A grid, and what is left of the limits that bound the time to read its rules."""

    def __init__(self, shape: Shape, most_steps: int = _MOST_STEPS) -> None:
        self.shape = shape
        self.digits = shape.digits
        self._cells_left = _MOST_CELLS
        self._machines: dict[Hashable, c.Automaton] = {}
        self._patterns: set[Hashable] = set()
        self._most_steps = self._steps_left = most_steps

    def charge(self, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            raise ValueError(f"the rules, with their copies, may name {_MOST_CELLS:,} cells")

    def _charge_steps(self, steps: int) -> None:
        """A machine costs its steps once, however many lines share it."""
        self._steps_left -= steps
        if self._steps_left < 0:
            raise _too_many_steps(self._most_steps)

    def charge_patterns(self, constraints: Iterable[Constraint]) -> None:
        """A short pattern can take long to compile, even to a machine that accepts nothing."""
        for rule in constraints:
            if isinstance(rule, c.AnyOf | c.AllOf):
                self.charge_patterns(rule.constraints)
            elif isinstance(rule, c.Regex):
                key = rule.pattern, tuple(map(self.shape.digits_at, rule.cells))
                if key not in self._patterns:
                    self._patterns.add(key)
                    self._charge_steps(_steps_to_compile(*key))

    def line(
        self,
        cells: Path,
        recipe: Callable[..., Recipe],
        *clues: Hashable,
        text: str | None = None,
    ) -> c.Automaton:
        """The automaton of `recipe(*clues)` on some cells."""
        return self.machine(len(cells), recipe, *clues)._along(cells, text)

    def machine(
        self,
        length: int,
        recipe: Callable[..., Recipe],
        *clues: Hashable,
        breaks: tuple[int, ...] = (),
    ) -> c.Automaton:
        """The same for a line of so many cells, which are yet to be chosen."""
        key = recipe, clues, length, breaks
        if not (machine := self._machines.get(key)):
            if not 1 <= length <= _LONGEST_LINE:
                raise ValueError(f"it may have from 1 to {_LONGEST_LINE} cells, not {length}")
            machine, steps = _explored(self.digits, *key)
            self._charge_steps(steps)
            self._machines[key] = machine
        return machine


def never(cause: str) -> Constraint:
    """What stands for a well-formed rule that no digits could keep."""
    return c.AnyOf(text=f"No digits can keep {cause}.")


def _too_many_steps(most: int) -> ValueError:
    return ValueError(f"the automata built for one puzzle may have {most:,} steps in all")


@functools.lru_cache(64)
def _steps_to_compile(pattern: str, alphabets: tuple[range, ...]) -> int:
    """`Rules` then find it compiled."""
    parsed = _parsed(pattern)
    before = parsed.steps_tried
    try:
        _compiled(pattern, alphabets)
    except TooLarge as limit:
        raise ValueError(f"the pattern {reprlib.repr(pattern)} is too large: {limit}") from None
    return parsed.steps_tried - before


@functools.lru_cache(256)
def _explored(
    digits: range,
    recipe: Callable[..., Recipe],
    clues: tuple[Hashable, ...],
    length: int,
    breaks: tuple[int, ...],
) -> tuple[c.Automaton, int]:
    start, step, accept = recipe(*clues)
    steps = 0

    def follow(state: Hashable, digit: int) -> Iterable[Hashable]:
        nonlocal steps
        if (steps := steps + 1) > _MOST_STEPS:
            raise _too_many_steps(_MOST_STEPS)
        after = step(state, digit)
        return () if after is None else after if isinstance(after, frozenset) else (after,)

    alphabets = [digits] * length
    for place in reversed(breaks):
        alphabets.insert(place, range(BREAK, BREAK + 1))
    try:
        return c.Automaton("r1c1", *explore(start, follow, accept, alphabets)), steps
    except TooLarge as limit:
        raise ValueError(limit) from None
