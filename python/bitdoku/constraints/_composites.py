"""Rules made of other rules."""

import operator
import reprlib
from typing import Self

from .._constraint import Constraint, Wire
from .._shape import Path, Shape

_DEEPEST = 32
_MOST_PARTS = 100_000


class Composite(Constraint):
    """A rule on some other rules, in any order, which `text` may put in words."""

    constraints: tuple[Constraint, ...]
    _depth: int
    _parts: int

    def __init__(self, *constraints: Constraint, text: str | None = None) -> None:
        depth, parts = 1, len(constraints)
        for child in constraints:
            if isinstance(child, Composite):
                depth, parts = max(depth, child._depth + 1), parts + child._parts
            elif not (isinstance(child, Constraint) and hasattr(child, "_kind")):
                raise self._error(f"expected a constraint, not {reprlib.repr(child)}", TypeError)
            elif child._kind in ("hidden", "chaos"):
                raise self._error(f"{type(child).__name__} goes in Rules, not in another rule")
        if depth > _DEEPEST:
            raise self._error(f"rules may be nested {_DEEPEST} deep")
        if parts > _MOST_PARTS:
            raise self._error(f"a rule may have {_MOST_PARTS:,} others within it")
        self._keep(constraints=constraints, _depth=depth, _parts=parts)
        self._keep_text(text)

    def _covered(self, shape: Shape) -> Path:
        cells = (cell for child in self.constraints for cell in child._covered(shape))
        return tuple(dict.fromkeys(cells))

    def _fitted(self, shape: Shape) -> Self:
        fitted = [child._fitted(shape) for child in self.constraints]
        is_same = all(map(operator.is_, fitted, self.constraints))
        return self if is_same else type(self)(*fitted, text=self.text)

    def _lower(self, shape: Shape) -> Wire:
        children = tuple(sorted({child._lower(shape) for child in self.constraints}))
        return self._kind, (), (), self.text or "", children

    def _arguments(self) -> tuple[object, ...]:
        return self.constraints

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Composite) or type(other) is not type(self):
            return NotImplemented
        return (self.text, set(self.constraints)) == (other.text, set(other.constraints))

    def __hash__(self) -> int:
        return hash((self._kind, frozenset(self.constraints)))


class AnyOf(Composite):
    """At least one of these rules holds."""

    _kind = "any_of"


class AllOf(Composite):
    """All of these rules hold."""

    _kind = "all_of"
