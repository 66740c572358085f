"""Rules that read a line of any length, a digit at a time."""

import array
import functools
import itertools
import reprlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Self, SupportsIndex

from .._constraint import CellsLike, OnCells, Wire
from .._shape import Path, Shape
from ._machine import BREAK, MOST_STATES, MOST_STEPS, Machine, Step, TooLarge, explore
from ._regex import Pattern


class Automaton(OnCells):
    """The digits along the line lead a machine from its start to a state that it accepts.

    A state is anything hashable. `step(state, digit)` gives the next one, or None if the rule is
    broken, and `accept(state)` tells whether the line may end there. `Rules` explore both once, and
    keep only numbered states: `start` and `accept` become lists of numbers, and `step` a list of
    (state, digit, next state). Those may stand in place of the functions, and may offer several
    ways on. `breaks` are places in `cells` before which the machine reads -1.
    """

    _kind = "automaton"
    start: Any
    step: Callable[[Any, int], Hashable] | tuple[Step, ...]
    accept: Callable[[Any], object] | tuple[int, ...]
    breaks: tuple[int, ...] = ()
    _packed = b""

    def __init__(
        self,
        cells: CellsLike,
        start: Any,
        step: Callable[[Any, int], Hashable] | Iterable[Sequence[SupportsIndex]],
        accept: Callable[[Any], object] | Iterable[SupportsIndex],
        *,
        breaks: Iterable[SupportsIndex] = (),
        text: str | None = None,
    ) -> None:
        self._keep_line(cells, breaks, text)
        if callable(step) and callable(accept):
            self._keep(start=start, step=step, accept=accept)
        elif callable(step) or callable(accept):
            raise self._error("step and accept must both be functions, or both lists", TypeError)
        else:
            starts = self._read_states(start if isinstance(start, Iterable) else [start])
            self._keep_machine(Machine(starts, self._read_steps(step), self._read_states(accept)))

    def _on(
        self, cells: CellsLike, breaks: Iterable[SupportsIndex] = (), text: str | None = None
    ) -> Self:
        """The same machine on another line, at no cost for its size."""
        other = self._along(())
        other._keep_line(cells, breaks, text)
        return other

    def _along(self, cells: Path, text: str | None = None) -> Self:
        """The same for a line with no breaks, whose cells need no checking."""
        other = self._of(
            cells=cells, start=self.start, step=self.step, accept=self.accept, _packed=self._packed
        )
        other._keep_text(text)
        return other

    def _keep_line(
        self, cells: CellsLike, breaks: Iterable[SupportsIndex], text: str | None
    ) -> None:
        self._keep(cells=self._read_cells(cells))
        if places := self._read_numbers("break", breaks, range(len(self.cells) + 1)):
            self._keep(breaks=tuple(sorted(places)))
        self._keep_text(text)

    def _keep_machine(self, machine: Machine) -> None:
        start, step, accept = machine
        self._keep(start=start, step=step, accept=accept, _packed=machine.packed())

    def _read_state(self, state: Any) -> Any:
        try:
            hash(state)
        except TypeError:
            shown = reprlib.repr(state)
            raise self._error(f"a state must be hashable, unlike {shown}", TypeError) from None
        return state

    def _read_states(self, states: Iterable[SupportsIndex]) -> tuple[int, ...]:
        return tuple(sorted(set(self._read_numbers("state", states, range(MOST_STATES)))))

    def _read_steps(self, steps: Any) -> tuple[Step, ...]:
        try:
            steps = list(itertools.islice(steps, MOST_STEPS + 1))
            if set(map(len, steps)) - {3}:
                raise TypeError
            flat = array.array("i", itertools.chain.from_iterable(steps))
        except (TypeError, OverflowError):
            raise self._error(
                f"expected a function, or (state, digit, next state)s, not {reprlib.repr(steps)}"
            ) from None
        if len(steps) > MOST_STEPS:
            raise self._error(f"it may have {MOST_STEPS:,} steps between its states")
        states = flat[::3] + flat[2::3]
        if states and not 0 <= min(states) <= max(states) < MOST_STATES:
            raise self._error(f"it may have {MOST_STATES:,} states, numbered from 0")
        return tuple(sorted(dict.fromkeys(zip(flat[::3], flat[1::3], flat[2::3], strict=True))))

    def _fitted(self, shape: Shape) -> Self:
        step, accept = self.step, self.accept
        if not (callable(step) and callable(accept)):
            return self
        self._flat(self.cells, shape)
        alphabets = list(map(shape.digits_at, self.cells))
        for place in reversed(self.breaks):
            alphabets.insert(place, range(BREAK, BREAK + 1))

        def follow(state: Hashable, digit: int) -> tuple[Hashable, ...]:
            return () if (after := step(state, digit)) is None else (self._read_state(after),)

        fitted = self._on(self.cells, self.breaks, self.text)
        try:
            fitted._keep_machine(explore(self._read_state(self.start), follow, accept, alphabets))
        except TooLarge as limit:
            raise self._error(str(limit)) from None
        return fitted

    def _lower(self, shape: Shape) -> Wire:
        cells = self._flat(self.cells, shape)
        return self._kind, cells, self.breaks, self.text or "", (), self._packed

    def _arguments(self) -> tuple[object, ...]:
        return self._named(self.cells), self.start, self.step, self.accept

    def _keywords(self) -> dict[str, object]:
        return ({"breaks": self.breaks} if self.breaks else {}) | super()._keywords()

    def __hash__(self) -> int:
        return hash((self.cells, self._packed))


class Regex(OnCells):
    """The digits along the line, read from its start, match the pattern.

    The pattern must match the whole line. It has digits, with letters from A for 10, and `.`,
    `[1-3]`, `[^5]`, `(...)`, `|`, `*`, `+`, `?`, `{m}`, `{m,}` and `{m,n}`.
    """

    _kind = "regex"
    pattern: str

    def __init__(self, cells: CellsLike, pattern: str, *, text: str | None = None) -> None:
        super().__init__(cells)
        if not isinstance(pattern, str):
            raise self._error(f"the pattern must be text, not {reprlib.repr(pattern)}", TypeError)
        self._keep(pattern=pattern)
        self._keep_text(text)
        try:
            _parsed(pattern)
        except ValueError as cause:
            raise self._error(f"in {reprlib.repr(pattern)}, {cause}") from None

    def _lower(self, shape: Shape) -> Wire:
        cells = self._flat(self.cells, shape)
        alphabets, shown = tuple(map(shape.digits_at, self.cells)), reprlib.repr(self.pattern)
        if strays := _parsed(self.pattern).literals.difference(*set(alphabets)):
            raise self._error(f"in {shown}, {min(strays)} is not a digit that the cells may hold")
        try:
            packed = _compiled(self.pattern, alphabets)
        except TooLarge as limit:
            raise self._error(f"{shown} is too large: {limit}") from None
        return self._kind, cells, (), self.text or "", (), packed


_parsed = functools.lru_cache(16)(Pattern)


@functools.lru_cache(16)
def _compiled(pattern: str, alphabets: tuple[range, ...]) -> bytes:
    return _parsed(pattern).machine(alphabets).packed()
