"""The packed form of ISS's automata. Its symbols are the digits from the lowest, then the break."""

import functools
from collections import defaultdict
from collections.abc import Iterator

from ...constraints import Automaton
from ...constraints._machine import BREAK, Machine, Step
from .syntax import bits_of, write_bits

_WIDEST = 16
"""The most bits in the number of a state, and the most symbols."""


class _Bits:
    def __init__(self, text: str) -> None:
        bits = bits_of(text)
        self._bits, self._at = bits[: len(bits) // 8 * 8], 0

    def has(self, width: int) -> bool:
        return self._at + width <= len(self._bits)

    def take(self, width: int) -> int:
        start, self._at = self._at, self._at + width
        if self._at > len(self._bits):
            raise ValueError("the machine is cut short")
        return int(self._bits[start : self._at] or "0", 2)


@functools.lru_cache(16)
def read(text: str, digits: range) -> Automaton:
    """A machine, on a line that is yet to be chosen."""
    if not text:
        return Automaton("r1c1", (), (), ())
    bits = _Bits(text)
    form, width, symbols = bits.take(2), bits.take(4) + 1, bits.take(4) + 1
    if form > 1:
        raise ValueError(f"the machine is in an unknown form, {form}")
    starts, ends = bits.take(width), bits.take(width)
    accepting = f"{bits.take(starts):b}"[::-1]
    read_as = dict(enumerate([*digits, BREAK]))
    moves = (_packed if form else _plain)(bits, width, symbols)
    steps = [(state, read_as[symbol], to) for state, symbol, to in moves if symbol in read_as]
    accept = {target for _, _, target in steps if starts <= target < starts + ends}
    accept.update(state for state, bit in enumerate(accepting) if bit == "1")
    return Automaton("r1c1", range(starts), steps, accept)


def _plain(bits: _Bits, width: int, symbols: int) -> Iterator[Step]:
    count_width, symbol_width, state = bits.take(4), (symbols - 1).bit_length(), 0
    while count_width and bits.has(count_width):
        for _ in range(bits.take(count_width)):
            yield state, *divmod(bits.take(symbol_width + width), 1 << width)
        state += 1


def _packed(bits: _Bits, width: int, symbols: int) -> Iterator[Step]:
    state = 0
    while bits.has(symbols):
        mask = bits.take(symbols)
        yield from ((state, at, bits.take(width)) for at in range(symbols) if mask >> at & 1)
        state += 1


def write(machine: Machine, digits: range) -> str:
    """The plain form of a machine."""
    symbol_of = {digit: at for at, digit in enumerate([*digits, BREAK])}
    steps = [step for step in machine.steps if step[1] in symbol_of]
    others = (state for source, _, target in steps for state in (source, target))
    order = dict.fromkeys([*machine.starts, *machine.ends, *others])
    numbers, ends = {state: at for at, state in enumerate(order)}, set(machine.ends)
    moves: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for source, digit, target in steps:
        moves[source].append((symbol_of[digit], numbers[target]))
    symbols = 1 + max((symbol_of[digit] for _, digit, _ in steps), default=0)
    width, count_width = (
        len(order).bit_length(),
        max(map(len, moves.values()), default=0).bit_length(),
    )
    if max(width, symbols, count_width + 1) > _WIDEST:
        raise ValueError("its machine is too large")
    if not (machine.starts and ends):
        return ""
    starts = len(machine.starts)
    fields = [(0, 2), (width - 1, 4), (symbols - 1, 4), (starts, width)]
    fields += [(len(ends.difference(machine.starts)), width)]
    fields += [*((state in ends, 1) for state in reversed(machine.starts)), (count_width, 4)]
    for state in order:
        fields.append((len(moves[state]), count_width))
        for symbol, target in moves[state]:
            fields += [(symbol, (symbols - 1).bit_length()), (target, width)]
    return write_bits("".join(f"{value:0{length}b}" for value, length in fields if length))
