"""What constraints share: their cells, their behaviour as values, and their native form."""

import functools
import inspect
import itertools
import operator
import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Never, NoReturn, Self, SupportsIndex, TypeAlias, TypeVar

from ._shape import HiddenGroup, Path, Position, Shape, cell_name, look_up, read_cell

CellLike: TypeAlias = str | Sequence[SupportsIndex | str]
CellsLike: TypeAlias = CellLike | Iterable[CellLike]

Wire: TypeAlias = tuple[Any, ...]
"""A constraint as the native code has it: its kind, flat cells and values. Its text, its children
and its machine follow, as far as it has them."""

_CLUES = range(25**3 + 1)
_LONGEST_TEXT = 10_000
_PLAIN_CELLS = {cell: cell for cell in itertools.product(range(-1, 26), repeat=2)}
"""The positions that need no reading."""

_Init = TypeVar("_Init", bound=Callable[..., None])


def _hiding_strays(init: _Init) -> _Init:
    """Keep `*strays`, which is only there to word an error, out of a signature."""
    signature = inspect.signature(init)
    *parameters, _ = signature.parameters.values()
    vars(init)["__signature__"] = signature.replace(parameters=parameters)
    return init


class Constraint:
    """A rule beyond rows, columns and regions: immutable, hashable and picklable."""

    __module__ = "bitdoku.constraints"

    _kind: ClassVar[str]
    _colour = "#8c929c"
    """For pictures and links: a middle tone, which shows on light and on dark."""
    _unseen = ""
    """What a picture calls it, if it has nothing to draw."""

    text: str | None = None
    """The rule in its setter's words, for the classes that take them."""

    def __init_subclass__(cls) -> None:
        # Pickles name the public module, whichever of its files has the class.
        if cls.__module__.startswith("bitdoku.constraints."):
            cls.__module__ = "bitdoku.constraints"

    def _keep(self, **fields: object) -> None:
        """Set the attributes, which are the constructor's arguments in order."""
        self.__dict__.update(fields)

    @classmethod
    def _of(cls, **fields: object) -> Self:
        """One with these attributes, which must be as the constructor would leave them."""
        made = object.__new__(cls)
        made.__dict__.update(fields)
        return made

    def _keep_text(self, text: str | None) -> None:
        if text is None:
            return
        if not isinstance(text, str):
            raise self._error(f"text must be a string, not {reprlib.repr(text)}", TypeError)
        if len(text) > _LONGEST_TEXT:
            raise self._error(f"text may have {_LONGEST_TEXT:,} characters")
        if text.strip():
            self.__dict__["text"] = text.encode(errors="replace").decode()

    def _covered(self, shape: Shape) -> Path:
        """The cells of the native form."""
        return ()

    def _values(self, shape: Shape) -> Sequence[int]:
        """The values of the native form."""
        return ()

    def _fitted(self, shape: Shape) -> "Constraint":
        """What `Rules` of this shape keep."""
        return self

    def _groups(self, shape: Shape) -> Iterable[HiddenGroup]:
        """The hidden cells that it brings."""
        return ()

    def _lower(self, shape: Shape) -> Wire:
        return self._kind, self._flat(self._covered(shape), shape), self._values(shape)

    @classmethod
    def _lift(cls, cells: Path, values: Sequence[int]) -> Self:
        """Undo `_lower`, for the kinds that the generator makes."""
        return cls(*([cells] if cells else []), *values)

    def _flat(self, cells: Path, shape: Shape) -> tuple[int, ...]:
        try:
            return look_up(shape.numbers, cells)
        except KeyError as missing:
            raise self._error(shape.describe_missing(missing.args[0])) from None

    def _error(self, cause: str, error: type[Exception] = ValueError) -> Exception:
        return error(f"{type(self).__name__}: {cause}")

    def _read_cell(self, cell: Any) -> Position:
        if type(cell) is tuple and len(cell) == 2 and type(cell[0]) is type(cell[1]) is int:
            return cell
        if found := read_cell(cell):
            return found  # type: ignore[return-value]
        raise self._error(f"a cell is (row, column) or like 'r1c2', not {reprlib.repr(cell)}")

    def _too_many_arguments(self) -> Exception:
        example = f'{type(self).__name__}(["r1c1", "r1c2"])'
        return self._error(f"the cells go in one list, as in {example}", TypeError)

    def _read_cells(self, cells: CellsLike) -> Path:
        if type(cells) in (tuple, list) and cells:
            try:
                return look_up(_PLAIN_CELLS, cells)  # type: ignore[arg-type, misc]
            except (KeyError, TypeError):
                if set(map(type, cells)) == {tuple}:
                    return tuple(map(self._read_cell, cells))
        if isinstance(cells, str):
            cells = cells.replace(",", " ").split()
        elif not isinstance(cells, Iterable):
            raise self._error(f"expected cells, not {reprlib.repr(cells)}", TypeError)
        items = list(cells)
        if not items:
            raise self._error("there are no cells")
        if hasattr(items[0], "__index__") and not isinstance(items[0], Iterable):
            return (self._read_cell(items),)
        return tuple([self._read_cell(item) for item in items])

    def _read_number(self, name: str, value: Any, allowed: range = _CLUES) -> int:
        if type(value) is not int:
            if isinstance(value, bool) or not hasattr(value, "__index__"):
                shown = reprlib.repr(value)
                raise self._error(f"{name} must be a whole number, not {shown}", TypeError)
            return self._read_number(name, operator.index(value), allowed)
        if value not in allowed:
            raise self._error(f"{name} cannot be {reprlib.repr(value)}")
        return value

    def _read_count(self, name: str, value: Any) -> int:
        return self._read_number(name, value, _CLUES[1:])

    def _read_numbers(self, noun: str, values: Any, allowed: range = _CLUES) -> tuple[int, ...]:
        if not hasattr(values, "__iter__"):
            raise self._error(f"expected a list of {noun}s, not {reprlib.repr(values)}", TypeError)
        numbers = tuple(values)
        for number in numbers:
            if type(number) is not int or number not in allowed:
                return tuple([self._read_number(f"a {noun}", it, allowed) for it in numbers])
        return numbers

    @staticmethod
    def _named(cells: Path) -> str:
        return " ".join(map(cell_name, cells))

    def _arguments(self) -> tuple[object, ...]:
        """What rebuilds this, with cells by name."""
        arguments: list[object] = []
        for field, value in vars(self).items():
            if field == "cell":
                arguments.append(cell_name(value))
            elif field in ("cells", "clones", "bulb", "shaft"):
                arguments.append(self._named(value))
            elif field == "arms":
                arguments.append(tuple(map(self._named, value)))
            elif value is not None and field != "text":
                arguments.append(value)
        return tuple(arguments)

    def _keywords(self) -> dict[str, object]:
        """The keywords that go with those arguments."""
        return {} if self.text is None else {"text": self.text}

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    __delattr__ = __setattr__

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._kind, *vars(self).values()))

    def __repr__(self) -> str:
        keywords = [f"{name}={value!r}" for name, value in self._keywords().items()]
        return f"{type(self).__name__}({', '.join([*map(repr, self._arguments()), *keywords])})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A stored format: see docs/internals/stored-formats.md.
        keywords = self._keywords()
        make = functools.partial(type(self), **keywords) if keywords else type(self)
        return make, self._arguments()


class OnCells(Constraint):
    """A rule on some cells, in order."""

    cells: Path

    @_hiding_strays
    def __init__(self, cells: CellsLike, *strays: Never) -> None:
        if strays:
            raise self._too_many_arguments()
        self._keep(cells=self._arrange(self._read_cells(cells)))

    @classmethod
    def _through(cls, cells: Path, **clues: object) -> Self:
        """The same as the constructor, for a reader whose cells and clues need no checking."""
        made = object.__new__(cls)
        fields = made.__dict__
        fields["cells"] = made._arrange(cells)
        fields |= clues
        return made

    def _arrange(self, cells: Path) -> Path:
        """One order for all that mean the same, so that equal rules compare equal."""
        return cells

    def _covered(self, shape: Shape) -> Path:
        return self.cells

    def _lower(self, shape: Shape) -> Wire:
        return self._kind, self._flat(self.cells, shape), self._values(shape)

    def _label(self) -> str:
        """The clue that a setter would write on it, if any."""
        return ""


class Group(OnCells):
    """A rule on some cells, in any order."""

    def _arrange(self, cells: Path) -> Path:
        return tuple(sorted(cells))


class Groups(Constraint):
    """A rule on several groups of cells, in any order."""

    groups: tuple[Path, ...]

    def __init__(self, *groups: CellsLike) -> None:
        if len(groups) < 2:
            raise self._error(f"expected two or more groups of cells, not {len(groups)}")
        self._keep(groups=tuple(sorted([tuple(sorted(self._read_cells(it))) for it in groups])))

    def _covered(self, shape: Shape) -> Path:
        return tuple(itertools.chain(*self.groups))

    def _values(self, shape: Shape) -> Sequence[int]:
        return tuple(map(len, self.groups))

    def _arguments(self) -> tuple[object, ...]:
        return tuple(map(self._named, self.groups))


class Marks(OnCells):
    """A rule on each marked cell. `Rules` gather all the marks of a kind into one."""

    def _arrange(self, cells: Path) -> Path:
        return tuple(sorted(set(cells)))


class Line(OnCells):
    """A rule on a line that reads the same from either end."""

    def _arrange(self, cells: Path) -> Path:
        return cells if cells[0] < cells[-1] else min(cells, cells[::-1])


class GapLine(Line):
    """A line with a least gap between digits, whose default depends on the size."""

    gap: int | None

    @_hiding_strays
    def __init__(self, cells: CellsLike, gap: SupportsIndex | None = None, *strays: Never) -> None:
        if strays:
            raise self._too_many_arguments()
        path = self._arrange(self._read_cells(cells))
        self._keep(cells=path, gap=None if gap is None else self._read_number("the gap", gap))

    def _label(self) -> str:
        return "" if self.gap is None else str(self.gap)

    def _usual_gap(self, shape: Shape) -> int:
        raise NotImplementedError

    def _fitted(self, shape: Shape) -> Constraint:
        return self._of(cells=self.cells, gap=None) if self.gap == self._usual_gap(shape) else self

    def _values(self, shape: Shape) -> Sequence[int]:
        return (self._usual_gap(shape) if self.gap is None else self.gap,)


class Pair(Group):
    """A mark between two cells."""

    value: int

    def __init__(self, cells: CellsLike, value: SupportsIndex) -> None:
        path = tuple(sorted(self._read_cells(cells)))
        self._keep(cells=path, value=self._read_number("the value", value))

    def _values(self, shape: Shape) -> Sequence[int]:
        return (self.value,)


class Outside(Constraint):
    """A clue beside a row or column, in a cell just off the grid."""

    cell: Position
    value: int

    def __init__(self, cell: CellLike, value: SupportsIndex) -> None:
        self._keep(cell=self._read_cell(cell), value=self._read_number("the clue", value))

    def _step(self, shape: Shape) -> Position:
        row, column = self.cell[:2]
        return (row < 0) - (row >= shape.height), (column < 0) - (column >= shape.width)

    def _line(self, shape: Shape) -> Path:
        """The cells that it points along, if it lies outside the grid."""
        return shape.sights.get(self.cell, ())

    def _covered(self, shape: Shape) -> Path:
        if not (line := self._line(shape)):
            beyond = " or ".join(str(side + 1) for side in dict.fromkeys(shape[:2]))
            raise self._error(
                f"{cell_name(self.cell)} must lie just outside the {shape} grid, "
                f"in row or column 0 or {beyond}, and point into it"
            )
        return line

    def _values(self, shape: Shape) -> Sequence[int]:
        return (self.value,)

    @classmethod
    def _lift(cls, cells: Path, values: Sequence[int]) -> Self:
        return cls([2 * first - second for first, second in zip(*cells[:2], strict=True)], *values)
