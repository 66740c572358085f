"""Our own key in an f-puzzles object, for whatever f-puzzles lacks.

A stored format, which docs/internals/stored-formats.md describes. As in a pickle, a constraint is
the name of its class and the arguments that rebuild it, so a new class needs nothing here.
"""

import base64
import itertools
import reprlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from .. import constraints as c
from .._constraint import Constraint
from .._rules import Rules

KEY = "bitdoku"
VERSION = 1
LAYOUT = ("size", "box", "regions", "digits", "grids")

_CLASSES: dict[str, type[Constraint]] = {
    name: kind for name, kind in vars(c).items() if hasattr(kind, "_kind")
}
_NAMES = {kind._kind: name for name, kind in _CLASSES.items()}
_LONGEST_INLINE = 12
_MOST_NUMBERS = 7_000_000
"""How many numbers all the uses of shared lists may come to, which bounds the time to read them."""
_WIDEST_RANGE = 256
_DEEPEST = 80


def write(rules: Rules, constraints: Iterable[Constraint], has_layout: bool) -> dict[str, Any]:
    """What goes under the key: some constraints, and perhaps the keywords of their `Rules`."""
    writer = _Writer()
    layout = {"size": rules._sides, **rules._layout()} if has_layout else {}
    fields = {name: writer.value(value, may_share=False) for name, value in layout.items()}
    lists = {"constraints": list(map(writer.value, constraints)), "shared": writer.shared}
    return {"version": VERSION, **fields, **{name: it for name, it in lists.items() if it}}


class _Writer:
    def __init__(self) -> None:
        self.shared: list[object] = []
        self._places: dict[object, int] = {}
        self._numbers = 0

    def value(self, value: Any, may_share: bool = True) -> Any:
        if isinstance(value, Constraint):
            return self._constraint(value)
        if isinstance(value, range):
            return {"range": [value.start, value.stop]}
        if not isinstance(value, tuple | list):
            return value
        if len(value) <= _LONGEST_INLINE or not may_share or isinstance(value[0], str):
            return [self.value(item) for item in value]
        if (place := self._places.setdefault(value, len(self.shared))) == len(self.shared):
            is_table = isinstance(value[0], tuple)
            self.shared.append(_as_bits(value) or [*map(list, value)] if is_table else list(value))
        return {"shared": place}

    def _constraint(self, rule: Constraint) -> dict[str, Any]:
        arguments = rule._arguments()
        if not isinstance(rule, c.Automaton):
            self._numbers += sum(map(_count, arguments))
        if self._numbers > _MOST_NUMBERS:
            raise ValueError(
                f"tables may hold {_MOST_NUMBERS:,} numbers in text: pickle it instead"
            )
        keywords = {name: self.value(value) for name, value in rule._keywords().items()}
        return {_NAMES[rule._kind]: list(map(self.value, arguments)), **keywords}


def _count(value: object) -> int:
    if not isinstance(value, tuple) or not value:
        return 0
    return len(value) * (len(value[0]) if isinstance(value[0], tuple) else 1)


def _as_bits(rows: Any) -> dict[str, Any] | None:
    """A sorted table, as a bit for each row that it might have, if that is much shorter."""
    table = np.array(rows)
    lowest, base, width = int(table.min()), int(np.ptp(table)) + 1, table.shape[1]
    if (
        len(rows) < 1000
        or width > 32
        or lowest + base > _WIDEST_RANGE
        or base**width > 3 * table.size
    ):
        return None
    flags = np.zeros(base**width, np.bool_)
    places = np.ravel_multi_index(tuple((table - lowest).T), (base,) * width)
    if (np.diff(places) <= 0).any():
        return None
    flags[places] = True
    bits = base64.b64encode(np.packbits(flags).tobytes()).decode()
    return {"bits": bits, "width": width, "numbers": {"range": [lowest, lowest + base]}}


def _from_bits(bits: str, width: int, numbers: range) -> tuple[tuple[int, ...], ...]:
    flags = np.unpackbits(np.frombuffer(base64.b64decode(bits), np.uint8))
    if not 1 <= width <= 32 or not 0 <= len(flags) - len(numbers) ** width < 8:
        raise ValueError("a table has the wrong count of bits")
    if np.count_nonzero(flags) * width > _MOST_NUMBERS:
        raise ValueError(f"tables may hold {_MOST_NUMBERS:,} numbers")
    return tuple(itertools.compress(itertools.product(numbers, repeat=width), flags.tobytes()))


def read(fields: object) -> tuple[dict[str, Any], list[Constraint]]:
    """The arguments of `Rules` by name, which are none for a plain square, and the constraints."""
    try:
        if not isinstance(fields, dict):
            raise ValueError(f"expected an object, not {reprlib.repr(fields)}")
        if (version := fields.get("version")) != VERSION:
            raise ValueError(f"version {reprlib.repr(version)} needs a later release of bitdoku")
        if strays := fields.keys() - {"version", "constraints", "shared", "checksum", *LAYOUT}:
            raise ValueError(f"the key {reprlib.repr(strays.pop())} is not known")
        reader = _Reader(fields.get("shared", []))
        found = reader.value(fields.get("constraints", []))
        if not (isinstance(found, tuple) and all(isinstance(it, Constraint) for it in found)):
            raise ValueError("'constraints' must list constraints")
        return {name: reader.value(fields[name]) for name in LAYOUT if name in fields}, list(found)
    except (ValueError, TypeError, OverflowError) as error:
        raise ValueError(f"under {KEY!r}: {error}") from None


class _Reader:
    def __init__(self, shared: Any) -> None:
        self._numbers = 0
        self._machines: dict[object, c.Automaton] = {}
        self._shared: list[Any] = []
        for item in shared:
            self._shared.append(value := self.value(item, _DEEPEST - 3))
            self._charge(_count(value))
        self._numbers = 0

    def _charge(self, numbers: int) -> None:
        self._numbers += numbers
        if self._numbers > _MOST_NUMBERS:
            raise ValueError(f"tables may hold {_MOST_NUMBERS:,} numbers")

    def value(self, value: Any, depth: int = 0) -> Any:
        if depth > _DEEPEST:
            raise ValueError("it is nested too deep")
        match value:
            case list() | tuple():
                return tuple([it if type(it) is int else self.value(it, depth + 1) for it in value])
            case {"range": [int(start), int(stop)]} if -1 <= start <= stop <= _WIDEST_RANGE:
                return range(start, stop)
            case {"shared": int(place)} if 0 <= place < len(self._shared) and depth < _DEEPEST - 3:
                return self._shared[place]
            case {"bits": str(bits), "width": int(width), "numbers": numbers}:
                return _from_bits(bits, width, self.value(numbers, depth + 1))
            case dict():
                return self._constraint(value, depth)
        return value

    def _constraint(self, fields: dict[str, Any], depth: int) -> Constraint:
        name = next((key for key in fields if key in _CLASSES), None)
        if name is None or not isinstance(fields[name], list | tuple):
            raise ValueError(f"{reprlib.repr(fields)} is not a constraint that this release knows")
        arguments = self.value(fields[name], depth + 1)
        keywords = {key: self.value(it, depth + 1) for key, it in fields.items() if key != name}
        self._charge(sum(map(_count, keywords.values())))
        # Many lines may share a large machine, which is then read once.
        key = repr(fields[name][1:]) if name == "Automaton" and arguments else None
        if key in self._machines:
            return self._machines[key]._on(arguments[0], **keywords)
        self._charge(sum(map(_count, arguments)))
        rule = _CLASSES[name](*arguments, **keywords)
        if isinstance(rule, c.Automaton):
            self._machines[key] = rule
        return rule
