"""Regular expressions over digits, as machines.

A state is the stack of what is left to match: one of Antimirov's partial derivatives. Repeats are
counted in it rather than written out, so only the states that a line can reach are ever made.
"""

import functools
import re
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ._machine import MOST_STEPS, Machine, TooLarge, explore

_LONGEST = 10_000
_DEEPEST = 50
_ANY = frozenset(range(36))
_ENDLESS = 10**9
_TOKEN = re.compile(r"\(\?:|\[\^?[^]]*]|\{[0-9]{1,9}(?:,[0-9]{0,9})?}|.")
_RANGE = re.compile(r"(.)(?:-(.))?")
_REPEATS = {"*": (0, _ENDLESS), "+": (1, _ENDLESS), "?": (0, 1)}


@dataclass(frozen=True, eq=False)
class _Choice:
    """A bracket's alternatives."""

    stacks: list["_Stack"]
    may_be_empty: bool


class _Repeat(NamedTuple):
    """So many matches of one digit or bracket, none of them empty."""

    part: frozenset[int] | _Choice
    least: int
    most: int


_Stack: TypeAlias = tuple[_Repeat, ...]


class Pattern:
    """A parsed expression. One that is malformed raises a ValueError with the cause."""

    def __init__(self, text: str) -> None:
        if len(text) > _LONGEST:
            raise ValueError(f"a pattern may have {_LONGEST:,} characters")
        self.literals: set[int] = set()
        self.steps_tried = 0
        """In all its machines so far, with those that led nowhere."""
        self._tokens = _TOKEN.findall("".join(text.split()))[::-1]
        self._whole = _repeated(self._read_choice(0), 1, 1)
        if self._tokens:
            raise ValueError("a ')' has no '('")

    def machine(self, alphabets: tuple[range, ...]) -> Machine:
        """The machine for a line, given the digits that each place may hold."""
        work = 0

        @functools.cache
        def moves(stack: _Stack) -> list[tuple[frozenset[int], _Stack]]:
            """The digits that can come next, each with what it leaves."""
            nonlocal work
            found = []
            for at, (part, least, most) in enumerate(stack):
                again = _Repeat(part, max(least - 1, 0), most if most == _ENDLESS else most - 1)
                rest = (again, *stack[at + 1 :]) if again.most else stack[at + 1 :]
                inner = [(part, ())] if isinstance(part, frozenset) else moves_within(part)
                if (work := work + len(inner) * (1 + len(rest) // 4)) > MOST_STEPS:
                    raise TooLarge(f"it may have {MOST_STEPS:,} steps between its states")
                found += [(digits, left + rest) for digits, left in inner]
                if least:
                    break
            return found

        def moves_within(choice: _Choice) -> list[tuple[frozenset[int], _Stack]]:
            return [move for stack in choice.stacks for move in moves(stack)]

        def follow(stack: _Stack, digit: int) -> list[_Stack]:
            self.steps_tried += 1 + len(moves(stack)) // 4
            return [rest for digits, rest in moves(stack) if digit in digits]

        start: _Stack = (self._whole,)
        return explore(start, follow, _may_be_empty, alphabets)

    def _read_choice(self, depth: int) -> _Choice:
        if depth > _DEEPEST:
            raise ValueError(f"brackets may be nested {_DEEPEST} deep")
        stacks: list[list[_Repeat]] = [[]]
        while self._tokens and self._tokens[-1] != ")":
            if (token := self._tokens.pop()) == "|":
                stacks.append([])
            elif (repeat := _repeated(self._read_part(token, depth), *self._read_counts())).most:
                stacks[-1].append(repeat)
        alternatives = list(map(tuple, stacks))
        return _Choice(alternatives, any(map(_may_be_empty, alternatives)))

    def _read_part(self, token: str, depth: int) -> frozenset[int] | _Choice:
        if token[0] == "(":
            choice = self._read_choice(depth + 1)
            if not self._tokens:
                raise ValueError("a '(' has no ')'")
            self._tokens.pop()
            return choice
        if token == ".":
            return _ANY
        if len(token) == 1 or token[0] != "[":
            self.literals.add(digit := _digit(token))
            return frozenset([digit])
        digits: set[int] = set()
        for first, last in _RANGE.findall(token[1:-1].removeprefix("^")):
            if not (run := range(_digit(first), _digit(last or first) + 1)):
                raise ValueError(f"the range {first}-{last} runs backwards")
            digits.update(run)
        if not digits:
            raise ValueError(f"{token} lists no digits")
        return _ANY - digits if token[1] == "^" else frozenset(digits)

    def _read_counts(self) -> tuple[int, int]:
        token = self._tokens[-1] if self._tokens else ""
        if token in _REPEATS:
            return _REPEATS[self._tokens.pop()]
        if len(token) < 2 or token[0] != "{":
            return 1, 1
        least, comma, most = self._tokens.pop()[1:-1].partition(",")
        counts = int(least), int(most or _ENDLESS) if comma else int(least)
        if counts[0] > counts[1]:
            raise ValueError(f"the repeat {token} runs backwards")
        return counts


def _digit(token: str) -> int:
    if len(token) > 1 or not (token.isascii() and token.isalnum()):
        raise ValueError(f"expected a digit, not {token!r}")
    return int(token, 36)


def _repeated(part: frozenset[int] | _Choice, least: int, most: int) -> _Repeat:
    return _Repeat(part, 0 if isinstance(part, _Choice) and part.may_be_empty else least, most)


def _may_be_empty(stack: _Stack) -> bool:
    return not any(repeat.least for repeat in stack)
