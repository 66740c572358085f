"""`Rules`: the size of a grid, its regions and its constraints."""

import functools
import operator
from typing import Any, Protocol, Self, SupportsIndex, TypeAlias

import numpy as np

from . import _native


class Constraint(Protocol):
    def _encode(self, size: int) -> list[tuple[str, list[int], list[int]]]:
        """The kind, flat cells and values of each native constraint that this stands for."""


class Rules(_native.Rules):
    """What a solution must satisfy: immutable, hashable and picklable.

    Args:
        size: The side of the grid, from 4 to 25.
        constraints: Further rules.
        box: The (rows, columns) of a box. By default boxes are as near square as they can be, and
            wider than tall. A prime size has none.
        regions: A label for each cell, as text or an array, for a jigsaw.
    """

    __module__ = "bitdoku"
    __slots__ = ("_box", "_constraints", "_regions")

    _box: tuple[int, int] | None
    _constraints: tuple[Constraint, ...]
    _regions: bytes | None

    def __new__(
        cls,
        size: SupportsIndex = 9,
        *constraints: Constraint,
        box: tuple[int, int] | None = None,
        regions: object = None,
    ) -> Self:
        size = operator.index(size)
        labels = None if regions is None else _number_regions(regions)
        if box is not None:
            box = operator.index(box[0]), operator.index(box[1])
        elif labels is None:
            box = _usual_box(size)
        encoded = [part for constraint in constraints for part in constraint._encode(size)]
        rules = super().__new__(cls, size, box, labels, encoded)
        rules._box, rules._constraints, rules._regions = box, constraints, labels
        return rules

    @property
    def box(self) -> tuple[int, int] | None:
        """The (rows, columns) of a box, or None if there are no boxes."""
        return self._box

    def _options(self) -> dict[str, Any]:
        if self._regions is not None:
            return {"regions": list(self._regions)}
        return {} if self._box == _usual_box(self.size) else {"box": self._box}

    def _key(self) -> tuple[object, ...]:
        return self.size, self._box, self._regions, self._constraints

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        options = (f"{name}={value!r}" for name, value in self._options().items())
        return f"Rules({', '.join([str(self.size), *map(repr, self._constraints), *options])})"

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self), **self._options()), (self.size, *self._constraints)


def _usual_box(size: int) -> tuple[int, int] | None:
    rows = max((rows for rows in range(2, 6) if size % rows == 0 and rows**2 <= size), default=0)
    return (rows, size // rows) if rows else None


def _number_regions(regions: object) -> bytes:
    """Each cell's region, numbered from 0 in the order that they first appear."""
    labels = "".join(regions.split()) if isinstance(regions, str) else np.ravel(np.asarray(regions))
    numbers: dict[object, int] = {}
    return bytes(min(numbers.setdefault(label, len(numbers)), 254) for label in labels)


RulesLike: TypeAlias = Rules | SupportsIndex | str | None
"""What `rules=` takes."""

_of_size = functools.cache(Rules)
CLASSIC = _of_size(9)


def as_rules(rules: RulesLike) -> Rules:
    """The `Rules` that a `rules=` argument stands for."""
    if rules is None:
        return CLASSIC
    if isinstance(rules, Rules):
        return rules
    if not isinstance(rules, SupportsIndex):
        raise TypeError(f"rules must be a Rules or a size, not {rules!r}")
    return _of_size(operator.index(rules))
