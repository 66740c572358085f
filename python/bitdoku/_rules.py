"""`Rules`: the shape of a grid, its regions and its constraints."""

import copyreg
import functools
import operator
import reprlib
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, SupportsIndex, TypeAlias

from . import _native, constraints
from ._constraint import Constraint, Marks, Wire
from ._layouts import LAYOUTS, read_grids, read_size, shape_of, spelling, split_size, split_words
from ._layouts import check_size as check_size
from ._regions import NO_REGION, Box, box_labels, default_box, label_text, read_layout, windows
from ._shape import MOST_HIDDEN, ONE_GRID, SIZES, HiddenGroup, Shape, look_up, read_digits
from .constraints import Chaos, Diagonal, ExtraRegion, Hidden, Windoku

_WORDS: dict[str, list[Constraint]] = {
    "diagonals": [Diagonal("falling"), Diagonal("rising")],
    "antiknight": [constraints.AntiKnight()],
    "antiking": [constraints.AntiKing()],
    "windoku": [Windoku()],
    "disjoint": [constraints.DisjointGroups()],
    "nonconsecutive": [constraints.NonConsecutive()],
}
_LAYOUT_NAMES = {corners: name for name, corners in LAYOUTS.items()}
_KINDS: dict[str, type[Constraint]] = {
    kind._kind: kind for kind in vars(constraints).values() if hasattr(kind, "_kind")
}
_CLASSES = frozenset(_KINDS.values())
_SETTLED = frozenset(
    kind
    for kind in _CLASSES
    if kind._fitted is Constraint._fitted and not issubclass(kind, Marks | ExtraRegion)
)
"""The classes that `Rules` keep just as they are stated."""


class Rules(_native.Rules):
    """What a solution must satisfy: immutable, hashable and picklable.

    Args:
        size: The side of a square grid, from 4 to 25; or (rows, columns), each from 1; or words
            such as "6x6 diagonals" and "samurai".
        constraints: Further rules, from `bitdoku.constraints` or as words. Their order and any
            repeats make no difference.
        box: The (rows, columns) of a box. By default a box has as many cells as the longer side,
            is as near square as it can be, and is wider than tall. A prime size has none, and nor
            has `box=(1, size)`. With `Chaos` there are none by default.
        regions: A label for each cell, as text or an array, for a jigsaw. A cell labelled "." or
            None is in no region.
        digits: A range. By default it is from 1 to the longer side.
        grids: The top-left corners of several grids of that size, which may overlap. With `[]`,
            digits may repeat in rows and columns, and there are no boxes unless `box` says so.
    """

    __module__ = "bitdoku"
    __slots__ = ("_box", "_constraints", "_hash", "_jigsaw", "_shape", "_sides", "_wire")

    _box: Box | None
    _constraints: tuple[Constraint, ...]
    _hash: int | None
    _jigsaw: bytes | None
    _shape: Shape
    _sides: tuple[int, int]
    _wire: tuple[Wire, ...]

    def __new__(
        cls,
        size: SupportsIndex | tuple[int, int] | str = 9,
        *constraints: Constraint | str,
        box: tuple[int, int] | None = None,
        regions: object = None,
        digits: range | None = None,
        grids: Iterable[tuple[int, int]] | None = None,
    ) -> Self:
        if isinstance(size, str):
            size, words = split_size(size)
            constraints = (words, *constraints)
        sides = read_size(size)
        digits = None if digits is None else read_digits(digits)
        shape = shape_of(sides, digits, read_grids(grids, constraints, sides))
        stated: Sequence[Any] = constraints
        if not (classes := set(map(type, stated))) <= _CLASSES:
            stated = [constraint for item in constraints for constraint in spell_out(item)]
            classes = set(map(type, stated))
        if box is None and regions is None and shape.grids and Chaos in classes:
            box = 1, sides[1]
        return cls._of(shape, *read_layout(shape, box, regions), stated)

    @classmethod
    def _of(
        cls, shape: Shape, box: Box | None, jigsaw: bytes | None, stated: Sequence[Constraint]
    ) -> Self:
        """The rules of what `shape_of` and `read_layout` give, with some constraints."""
        declared: list[Constraint] = []
        if not (classes := set(map(type, stated))) <= _SETTLED:
            if any(issubclass(kind, (Chaos, Hidden)) for kind in classes - _SETTLED):
                shape, declared = _declare(stated, shape)
                stated = [each for each in stated if type(each) is not Hidden]
            stated = _gather(stated, classes, shape)
        lowered = {each._lower(shape): each for each in stated}
        # Sorted, so that equal rules are searched alike.
        wire = tuple(sorted(lowered))

        hidden = [(it.name, (it.height, it.width), _span(it.digits)) for it in shape.hidden]
        rules = super().__new__(
            cls, shape.size, box, jigsaw, wire, _span(shape.digits), shape.grids, hidden
        )
        rules._shape, rules._box, rules._jigsaw, rules._wire = shape, box, jigsaw, wire
        rules._constraints = (*declared, *look_up(lowered, wire))
        rules._sides, rules._hash = shape.size, None
        return rules

    @property
    def size(self) -> int:
        """The side of one grid, or its longer side."""
        rows, columns = self._sides
        return rows if rows > columns else columns

    @property
    def shape(self) -> tuple[int, int]:
        """The (rows, columns) of a puzzle's array: the rectangle around all its grids."""
        return self._shape[:2]

    @property
    def digits(self) -> range:
        """The digits as they are written. An array holds a digit's rank among them, from 1."""
        return self._shape.digits

    @property
    def grids(self) -> tuple[tuple[int, int], ...]:
        """The top-left corner of each grid that has rows and columns, in reading order."""
        return self._shape.grids

    @property
    def box(self) -> tuple[int, int] | None:
        """The (rows, columns) of a box, or None if there are no boxes."""
        return self._box

    @property
    def regions(self) -> str | None:
        """A jigsaw's labels, a word for each row, or None if it is not a jigsaw."""
        return None if self._jigsaw is None else label_text(self._jigsaw, self._shape.width)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """The constraints, in a standard order."""
        return self._constraints

    @property
    def _labels(self) -> bytes:
        """Each cell's box or jigsaw region, or `NO_REGION`."""
        return self._jigsaw or box_labels(self._shape, self._box)

    def _extended(self, wire: Iterable[Wire], regions: bytes | None = None) -> "Rules":
        """These rules with what the generator made: more constraints, and perhaps a jigsaw."""
        more = (
            _KINDS[kind]._lift(tuple(map(self._shape.position_of, cells)), values)
            for kind, cells, values in wire
        )
        if regions is None:
            return self._with([*self._constraints, *more])
        shape = shape_of(self._sides, self.digits, self.grids)
        return Rules._of(shape, *read_jigsaw(shape, regions), [*self._constraints, *more])

    def _with(self, constraints: Iterable[Constraint | str]) -> "Rules":
        """The same grid with other constraints."""
        layout = self._layout()
        if self._jigsaw is None and self.grids:
            # Stated, since the default goes by whether there is a `Chaos`.
            layout["box"] = self._box or (1, self._sides[1])
        return Rules(self._size, *constraints, **layout)

    @property
    def _size(self) -> int | tuple[int, int]:
        """The first argument of these rules."""
        rows, columns = self._sides
        return rows if rows == columns and rows in SIZES else self._sides

    @property
    def _layout_name(self) -> str | None:
        """Such as "samurai"."""
        return _LAYOUT_NAMES.get(self.grids) if self._sides == (9, 9) else None

    def _layout(self) -> dict[str, Any]:
        """The keywords of these rules."""
        shape = self._shape
        layout: dict[str, Any] = {}
        if self._jigsaw is not None:
            layout["regions"] = self.regions
        elif self._box != (None if Chaos in map(type, self._constraints) else default_box(shape)):
            layout["box"] = self._box or (1, self._sides[1])
        if shape.digits != range(1, self.size + 1):
            layout["digits"] = shape.digits
        if shape.grids != ONE_GRID:
            layout["grids"] = list(shape.grids)
        return layout

    def _key(self) -> tuple[object, ...]:
        return self._jigsaw, self._wire, self._box, self._shape

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        if not isinstance(other, Rules):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash(self._key())
        return self._hash

    def __repr__(self) -> str:
        name, layout = self._layout_name, self._layout()
        keywords = (f"{key}={it!r}" for key, it in layout.items() if key != "grids" or not name)
        arguments = map(repr, [name or self._size, *self._constraints])
        return f"Rules({', '.join([*arguments, *keywords])})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/internals/stored-formats.md.
        call = type(self), (self._size, *self._constraints), self._layout()
        return copyreg.__newobj_ex__, call  # type: ignore[attr-defined]


def brief(rules: Rules) -> str:
    """Rules, cut to fit in a message."""
    return textwrap.shorten(repr(rules), 80, placeholder=" ...")


def read_jigsaw(shape: Shape, labels: bytes) -> tuple[Box | None, bytes | None]:
    """What `read_layout` makes of one grid's regions, if they are known to be of a fit length."""
    order = bytes(label for label in dict.fromkeys(labels) if label != NO_REGION)
    labels = labels.translate(bytes.maketrans(order, bytes(range(len(order)))))
    row, column = divmod(labels.rindex(0), shape.width)
    if labels.count(0) != (row + 1) * (column + 1):
        return None, labels
    # The first region may be a box, and so may all the others.
    return read_layout(shape, None, [None if label == NO_REGION else label for label in labels])


def _span(digits: range) -> tuple[int, int]:
    return digits.start, len(digits)


def _declare(stated: Sequence[Constraint], shape: Shape) -> tuple[Shape, list[Constraint]]:
    """The shape with the hidden cells that some constraints bring, and each `Hidden` by name."""
    shape = _with_hidden(shape, *[group for each in stated for group in each._groups(shape)])
    declared = {each.name: each._fitted(shape) for each in stated if type(each) is Hidden}
    return shape, [declared[name] for name in sorted(declared)]


@functools.lru_cache(16)
def _with_hidden(shape: Shape, *hidden: HiddenGroup) -> Shape:
    """Rules share a shape, so that its tables are made once."""
    groups: dict[str, HiddenGroup] = {}
    for group in hidden:
        if groups.setdefault(group.name, group) != group:
            raise ValueError(f"two different groups of hidden cells are named {group.name!r}")
    if (count := sum(group.height * group.width for group in groups.values())) > MOST_HIDDEN:
        raise ValueError(f"there may be {MOST_HIDDEN} hidden cells, not {count}")
    return shape._replace(hidden=tuple(groups[name] for name in sorted(groups)))


def is_rule_word(word: str) -> bool:
    """Whether a word names a rule or a layout."""
    return spelling(word) in _WORDS.keys() | LAYOUTS.keys()


def spell_out(item: Constraint | str) -> Iterator[Constraint]:
    """The constraints that an argument stands for. The name of a layout has none."""
    if isinstance(item, Constraint) and hasattr(item, "_kind"):
        yield item
    elif isinstance(item, str):
        for word in split_words(item):
            if not is_rule_word(word):
                raise ValueError(
                    f"there is no rule {reprlib.repr(word)}: the words are a size such as '6x6', "
                    + ", ".join(map(repr, [*_WORDS, *LAYOUTS]))
                    + ". Cages, lines and dots come from bitdoku.constraints, or from generate's "
                    "variant option"
                )
            yield from _WORDS.get(spelling(word), ())
    else:
        raise TypeError(
            f"expected a constraint, not {reprlib.repr(item)}: "
            "pass instances one by one, as in Rules(9, AntiKing()) or Rules(9, *constraints)"
        )


def _gather(stated: Sequence[Constraint], classes: set[type], shape: Shape) -> list[Constraint]:
    """Constraints in one spelling: marks of a kind together, and windoku's windows by its name."""
    gathered: list[Constraint] = []
    marks: dict[type[Marks], list[Marks]] = {}
    for each in stated:
        if type(each) in _SETTLED:
            gathered.append(each)
        elif isinstance(each, Marks):
            marks.setdefault(type(each), []).append(each)
        else:
            gathered.append(each._fitted(shape))
    if ExtraRegion in classes and shape.is_ordinary and (panes := _panes(shape.width)):
        regions = {each for each in gathered if type(each) is ExtraRegion}
        if Windoku in classes or panes <= regions:
            gathered = [Windoku(), *(each for each in gathered if each not in panes)]
    for kind, alike in marks.items():
        gathered += [kind([it for each in alike for it in each.cells])] if alike[1:] else alike
    return gathered


@functools.cache
def _panes(side: int) -> frozenset[ExtraRegion]:
    return frozenset(map(ExtraRegion, windows(side)))


RulesLike: TypeAlias = Rules | SupportsIndex | tuple[int, int] | str | None
"""What `rules=` takes."""

CLASSIC = Rules()


@functools.lru_cache(64)
def _named(name: int | tuple[int, int] | str) -> Rules:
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
    if isinstance(rules, tuple):
        return _named(read_size(rules))
    if not hasattr(rules, "__index__"):
        raise TypeError(
            f"rules must be a Rules, a size or words, not {reprlib.repr(rules)}: "
            "constraints go inside, as in rules=Rules(9, *constraints)"
        )
    return _named(operator.index(rules))
