"""The states of an automaton: finding them, and their native form."""

import array
import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple, TypeAlias, TypeVar

MOST_STATES = 100_000
MOST_STEPS = 1_000_000
_MOST_UNROLLED = 10_000_000
BREAK = -1
"""What an automaton reads in place of a digit, between two parts of its line."""

Step: TypeAlias = tuple[int, int, int]
"""A state, a digit, and a state to which that digit leads."""

_State = TypeVar("_State", bound=Hashable)


class TooLarge(Exception):
    """A machine would pass a limit, which the message states."""


class Machine(NamedTuple):
    """Numbered states, and the steps between them."""

    starts: tuple[int, ...]
    steps: tuple[Step, ...]
    ends: tuple[int, ...]

    def packed(self) -> bytes:
        """What the native code reads: the counts of starts and ends, and then all three lists."""
        counts = len(self.starts), len(self.ends)
        numbers = itertools.chain(counts, self.starts, self.ends, *self.steps)
        return array.array("i", numbers).tobytes()


def explore(
    start: _State,
    follow: Callable[[_State, int], Iterable[_State]],
    accept: Callable[[_State], object],
    alphabets: Sequence[range],
) -> Machine:
    """The machine of the states that a line reaches, given the digits that each place may hold."""
    numbers, states = {start: 0}, [start]
    known: dict[tuple[int, range], set[int]] = {}
    steps: set[Step] = set()

    def targets(source: int, alphabet: range) -> set[int]:
        found = known[source, alphabet] = set()
        for digit in alphabet:
            for state in follow(states[source], digit):
                if (target := numbers.setdefault(state, len(states))) == len(states):
                    states.append(state)
                found.add(target)
                steps.add((source, digit, target))
        if len(states) > MOST_STATES:
            raise TooLarge(f"it may have {MOST_STATES:,} states")
        if len(steps) > MOST_STEPS:
            raise TooLarge(f"it may have {MOST_STEPS:,} steps between its states")
        return found

    reached, tried = {0}, 0
    for alphabet in alphabets:
        if (tried := tried + len(reached) * len(alphabet)) > _MOST_UNROLLED:
            raise TooLarge(f"it may have {_MOST_UNROLLED:,} steps to try along its line")
        reached = set().union(
            *[known.get((state, alphabet)) or targets(state, alphabet) for state in sorted(reached)]
        )
    return _trimmed(steps, [state for state in sorted(reached) if accept(states[state])])


def _trimmed(steps: set[Step], ends: list[int]) -> Machine:
    """The machine that starts at 0, without the states that lead to no end."""
    sources: dict[int, set[int]] = {}
    for source, _, target in steps:
        sources.setdefault(target, set()).add(source)
    useful, pending = set(ends), list(ends)
    while pending:
        new = sources.get(pending.pop(), set()) - useful
        useful |= new
        pending += new
    number = {state: at for at, state in enumerate(sorted(useful | {0}))}
    kept = [(number[a], digit, number[b]) for a, digit, b in steps if b in useful]
    return Machine((0,), tuple(sorted(kept)), tuple([number[end] for end in ends]))
