"""`Rules`: the size of a grid, its regions and its constraints."""

import copyreg
import functools
import operator
import re
import reprlib
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any, Self, SupportsIndex, TypeAlias

from . import _native, constraints
from ._constraint import Constraint, Marks, Wire
from ._regions import NO_REGION, Box, box_labels, read_layout, usual_box, windows
from ._shape import Shape
from .constraints import Diagonal, ExtraRegion, Windoku

SIZES = range(4, len(_native.SYMBOLS) + 1)

_WORDS: dict[str, list[Constraint]] = {
    "diagonals": [Diagonal("falling"), Diagonal("rising")],
    "antiknight": [constraints.AntiKnight()],
    "antiking": [constraints.AntiKing()],
    "windoku": [Windoku()],
    "disjoint": [constraints.DisjointGroups()],
    "nonconsecutive": [constraints.NonConsecutive()],
}
_SIZE_WORD = re.compile(r"([0-9]{1,4})(?:[x\N{MULTIPLICATION SIGN}]\1)?")
_KINDS: dict[str, type[Constraint]] = {
    kind._kind: kind for kind in vars(constraints).values() if hasattr(kind, "_kind")
}


class Rules(_native.Rules):
    """What a solution must satisfy: immutable, hashable and picklable.

    Args:
        size: The side of the grid, from 4 to 25, or words such as "6x6 diagonals".
        constraints: Further rules, from `bitdoku.constraints` or as words. Their order and any
            repeats make no difference.
        box: The (rows, columns) of a box. By default boxes are as near square as they can be, and
            wider than tall. A prime size has none, and nor has `box=(1, size)`.
        regions: A label for each cell, as text or an array, for a jigsaw. A cell labelled "." or
            None is in no region.
    """

    __module__ = "bitdoku"
    __slots__ = ("_box", "_constraints", "_hash", "_jigsaw", "_shape", "_wire")

    _box: Box | None
    _constraints: tuple[Constraint, ...]
    _hash: int
    _jigsaw: bytes | None
    _shape: Shape
    _wire: tuple[Wire, ...]

    def __new__(
        cls,
        size: SupportsIndex | str = 9,
        *constraints: Constraint | str,
        box: tuple[int, int] | None = None,
        regions: object = None,
    ) -> Self:
        if isinstance(size, str):
            size, words = _split_size(size)
            constraints = (words, *constraints)
        elif not hasattr(size, "__index__"):
            raise TypeError(f"Rules start with a size, such as 9, not {reprlib.repr(size)}")
        size = check_size(operator.index(size))
        box, jigsaw = read_layout(size, box, regions)
        shape = Shape.square(size)
        lowered = {each._lower(shape): each for each in _gather(constraints, shape)}
        # Sorted, so that equal rules are searched alike.
        wire = tuple(sorted(lowered))

        rules = super().__new__(cls, (size, size), box, jigsaw, wire)
        rules._shape, rules._box, rules._jigsaw, rules._wire = shape, box, jigsaw, wire
        rules._constraints = tuple(lowered[each] for each in wire)
        rules._hash = hash(rules._key())
        return rules

    @property
    def box(self) -> tuple[int, int] | None:
        """The (rows, columns) of a box, or None if there are no boxes."""
        return self._box

    @property
    def regions(self) -> str | None:
        """A jigsaw's labels, a word for each row, or None if it is not a jigsaw."""
        if self._jigsaw is None:
            return None
        text = "".join("." if label == NO_REGION else chr(65 + label) for label in self._jigsaw)
        return " ".join(text[at : at + self.size] for at in range(0, len(text), self.size))

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """The constraints, in a standard order."""
        return self._constraints

    @property
    def _labels(self) -> bytes:
        """Each cell's box or jigsaw region, or `NO_REGION`."""
        return self._jigsaw or box_labels(self.size, self._box)

    def _extended(self, wire: Iterable[Wire], regions: bytes | None = None) -> "Rules":
        """These rules with what the generator made: more constraints, and perhaps a jigsaw."""
        more = (
            _KINDS[kind]._lift(tuple(map(self._shape.position_of, cells)), values)
            for kind, cells, values in wire
        )
        layout = self._layout() if regions is None else {"regions": list(regions)}
        return Rules(self.size, *self._constraints, *more, **layout)

    def _layout(self) -> dict[str, Any]:
        if self._jigsaw is not None:
            return {"regions": self.regions}
        return {} if self._box == usual_box(self.size) else {"box": self._box or (1, self.size)}

    def _key(self) -> tuple[object, ...]:
        return self.size, self._box, self._jigsaw, self._wire

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self._hash == other._hash and self._key() == other._key()

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        layout = (f"{name}={value!r}" for name, value in self._layout().items())
        return f"Rules({', '.join([str(self.size), *map(repr, self._constraints), *layout])})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/variants.md.
        call = type(self), (self.size, *self._constraints), self._layout()
        return copyreg.__newobj_ex__, call  # type: ignore[attr-defined]


def brief(rules: Rules) -> str:
    """Rules, cut to fit in a message."""
    return textwrap.shorten(repr(rules), 80, placeholder=" ...")


def check_size(size: int) -> int:
    if size not in SIZES:
        raise ValueError(f"size must be from {SIZES[0]} to {SIZES[-1]}, not {reprlib.repr(size)}")
    return size


def _split_words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _split_size(text: str) -> tuple[int, str]:
    """The size that some words state, or 9, and the other words."""
    words = _split_words(text)
    sizes = {int(match[1]) for word in words if (match := _SIZE_WORD.fullmatch(word))}
    if len(sizes) > 1:
        raise ValueError(f"the rules {reprlib.repr(text)} state more than one size")
    return min(sizes, default=9), " ".join(w for w in words if not _SIZE_WORD.fullmatch(w))


def _spell_out(item: Constraint | str) -> Iterator[Constraint]:
    if isinstance(item, Constraint) and hasattr(item, "_kind"):
        yield item
    elif isinstance(item, str):
        for word in _split_words(item):
            if (known := _WORDS.get(word.replace("-", ""))) is None:
                raise ValueError(
                    f"there is no rule {reprlib.repr(word)}: "
                    f"the words are a size such as '6x6', {', '.join(map(repr, _WORDS))}"
                )
            yield from known
    else:
        raise TypeError(
            f"expected a constraint, not {reprlib.repr(item)}: "
            "pass instances one by one, as in Rules(9, AntiKing()) or Rules(9, *constraints)"
        )


def _gather(items: Iterable[Constraint | str], shape: Shape) -> list[Constraint]:
    """Constraints in one spelling: marks of a kind together, and windoku's windows by its name."""
    gathered: list[Constraint] = []
    marks: dict[type[Marks], list[tuple[int, int]]] = {}
    for item in items:
        for constraint in _spell_out(item):
            if isinstance(constraint, Marks):
                marks.setdefault(type(constraint), []).extend(constraint.cells)
            else:
                gathered.append(constraint._fitted(shape))
    if any(isinstance(each, ExtraRegion) for each in gathered):
        panes = {ExtraRegion(window) for window in windows(shape.width)}
        if panes and (Windoku() in gathered or panes.issubset(gathered)):
            gathered = [Windoku(), *(each for each in gathered if each not in panes)]
    return gathered + [kind(cells) for kind, cells in marks.items()]


RulesLike: TypeAlias = Rules | SupportsIndex | str | None
"""What `rules=` takes."""

CLASSIC = Rules()


@functools.lru_cache(64)
def _named(name: int | str) -> Rules:
    rules = Rules(name)
    return CLASSIC if rules.is_classic else rules


def as_rules(rules: RulesLike) -> Rules:
    """The `Rules` that a `rules=` argument stands for."""
    if rules is None:
        return CLASSIC
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return _named(rules)
    if not hasattr(rules, "__index__"):
        raise TypeError(f"rules must be a Rules, a size or words, not {reprlib.repr(rules)}")
    return _named(operator.index(rules))
