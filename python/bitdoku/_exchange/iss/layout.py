"""`Layout`: the grid that ISS's top-level items describe, and its cells by name."""

import functools
import re
import reprlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ... import constraints as c
from ..._constraint import Constraint
from ..._layouts import shape_of
from ..._regions import NO_REGION, box_labels, usual_box
from ..._rules import Rules, read_jigsaw
from ..._shape import ONE_GRID, Cell, Path, Position, Shape, look_up
from ..draft import Draft
from .syntax import number

LONGEST_SIDE = 16
_COORDINATES = "123456789abcdefg"
_SHAPE = re.compile(r"([0-9]{1,2})x([0-9]{1,2})(?:~(?:([01])-)?([0-9]{1,2})?(?:~(Raw|Sudoku))?)?")
_GROUP_SIZE = re.compile(r"(?:([1-9][0-9]{0,8})x)?([1-9][0-9]{0,8})")


def name_of(cell: Position) -> str:
    return f"R{_COORDINATES[cell[0]]}C{_COORDINATES[cell[1]]}"


def group_of(cell: Cell) -> str | None:
    return cell[2] if len(cell) == 3 else None


def regions_along(shape: Shape, labels: bytes, cells: Path) -> list[int]:
    """The label of each cell. A hidden one is in no region."""
    return [NO_REGION if len(cell) > 2 else labels[shape.numbers[cell]] for cell in cells]


@functools.lru_cache(16)
def _names(shape: Shape) -> dict[str, Any]:
    return {name_of(cell): cell for cell in shape.cells()}


@functools.lru_cache(64)
def read_shape(text: str) -> Shape:
    if not (match := _SHAPE.fullmatch(text)):
        raise ValueError(f"a shape is like 9x9, 6x6~0-8 or 4x6~~Raw, not {reprlib.repr(text)}")
    height, width = int(match[1]), int(match[2])
    digits = range(int(match[3] or 1), int(match[4] or max(height, width)) + 1)
    if not all(1 <= count <= LONGEST_SIDE for count in (height, width, len(digits))):
        raise ValueError(f"the sides and the count of digits are from 1 to {LONGEST_SIDE}: {text}")
    return shape_of((height, width), digits, () if match[5] == "Raw" else ONE_GRID)


class Layout(Draft):
    """A grid with its boxes, jigsaw and other cells.

    Attributes:
        box: The box that the region size gives, whether or not the grid has boxes.
        groups: The cells of each group, by ISS's name for it.
        shift: Within a Replicate, how far its cells move down and across, and their group.
    """

    def __init__(self, shape: Shape, region_size: int | None, has_boxes: bool) -> None:
        super().__init__(shape)
        self.stated_size = region_size
        self.region_size = region_size or max(shape.height, shape.width)
        self.box = usual_box(shape.size, self.region_size) if shape.grids else None
        self.has_boxes = has_boxes and self.box is not None
        self.pieces: list[Path] = []
        self.groups: dict[str, Path] = {}
        self.shift: tuple[int, int, tuple[object, ...]] | None = None
        self._names = _names(shape)
        self._declared: set[Position] = set()

    @property
    def is_full(self) -> bool:
        """Whether each row and column holds every digit."""
        return self.shape.height == self.shape.width == len(self.digits) and bool(self.shape.grids)

    def cell(self, name: str) -> Position:
        cell: Position | None = None if self.shift else self._names.get(name)
        return cell or self.cells([name])[0]

    def cells(self, names: list[str]) -> Path:
        try:
            cells: Path = look_up(self._names, names)
        except KeyError:
            cells = tuple(map(self._spelt_otherwise, names))
        if not cells:
            raise ValueError("there are no cells")
        return self._shifted(cells, *self.shift) if self.shift else cells

    def _spelt_otherwise(self, name: str) -> Any:
        usual = name.lower().replace("r", "R", 1)[:2] + name[2:3].upper() + name[3:].lower()
        if (cell := self._names.get(name) or self._names.get(usual)) is None:
            raise ValueError(f"the {self.shape} grid has no cell {reprlib.repr(name)}")
        return cell

    def _shifted(self, cells: Path, down: int, across: int, group: tuple[object, ...]) -> Path:
        moved = []
        for cell in cells:
            if cell[2:] != group:
                raise ValueError(
                    "its cells must be in the same group as the origin of its Replicate"
                )
            moved.append(self.moved(cell, down, across))
        return tuple(moved)

    def moved(self, cell: Position, down: int, across: int) -> Position:
        to: Position = (cell[0] + down, cell[1] + across, *cell[2:])
        if not (self.shape.has(to) or to in self._declared):
            raise ValueError("it reaches off the grid")
        return to

    def cells_with(self, cell: Position) -> Path:
        """The grid or the group that a cell is in."""
        groups = (cells for cells in self.groups.values() if cells[0][2:] == cell[2:])
        return next(groups, None) or self.shape.cells()

    def name_group(self, prefix: str, cells: Any) -> None:
        self.charge(len(cells))
        if not self.groups:
            self._names = dict(self._names)
        self.groups[prefix] = cells
        self._declared.update(cells)
        numbers = range(1, len(cells) + 1) if len(cells) > 1 else [""]
        self._names.update(zip([f"{prefix}{at}" for at in numbers], cells, strict=True))

    def declare(self, prefix: str, label: str = "", size: str = "1") -> list[Constraint]:
        """A group whose last row is short is filled up with cells that hold the lowest digit."""
        if not re.fullmatch("[A-Z]+", prefix):
            raise ValueError(f"its name must be capital letters, not {reprlib.repr(prefix)}")
        if not (match := _GROUP_SIZE.fullmatch(size or "1")):
            raise ValueError(f"its size is a count or like 9x9, not {reprlib.repr(size)}")
        count = int(match[1] or 1) * int(match[2])
        width = int(match[2]) if match[1] else min(count, self.shape.width)
        hidden = c.Hidden(prefix, (-(-count // width), width))
        self.name_group(f"V{prefix}", hidden.cells[:count])
        return [hidden, *(c.Given(cell, self.digits[0]) for cell in hidden.cells[count:])]

    def add_jigsaw(self, labels: str) -> None:
        if len(labels) != self.shape.cell_count:
            raise ValueError(f"it must label {self.shape.cell_count} cells, not {len(labels)}")
        self.charge(len(labels))
        pieces = _gathered(zip(labels, self.shape.cells(), strict=True))
        whole = [piece for piece in pieces if len(piece) == self.region_size]
        if len(pieces) - len(whole) > 1:
            raise ValueError(f"its regions must have {self.region_size} cells")
        self.pieces += whole if len(pieces) > 1 else []

    def boxes(self) -> list[Path]:
        """Where the boxes lie, or would."""
        labels = box_labels(self.shape, self.box)
        return _gathered(zip(labels, self.shape.cells(), strict=True)) if self.box else []

    def rows(self) -> list[Path]:
        return [self.shape.ray((row, -1), (0, 1)) for row in range(self.shape.height)]

    def columns(self) -> list[Path]:
        return [self.shape.ray((-1, column), (1, 0)) for column in range(self.shape.width)]

    def regions(self) -> list[Path]:
        """The pieces that our rules take as their jigsaw: all of them, if there is no conflict."""
        if self.has_boxes or self.region_size == 1:
            return []
        is_one = len(set().union(*self.pieces)) == sum(map(len, self.pieces))
        return self.pieces if is_one else []

    def labels(self) -> bytes:
        """Each cell's box, or else its jigsaw piece."""
        labels = bytearray(box_labels(self.shape, self.box if self.has_boxes else None))
        for label, piece in enumerate([] if self.has_boxes else self.pieces):
            for at in look_up(self.shape.numbers, piece):
                labels[at] = label % NO_REGION
        return bytes(labels)

    def rules(self, constraints: Sequence[Constraint]) -> Rules:
        """Its grid, with some constraints."""
        if self.regions():
            return Rules._of(self.shape, *read_jigsaw(self.shape, self.labels()), constraints)
        return Rules._of(self.shape, self.box if self.has_boxes else None, None, constraints)

    def outside(self, line: str) -> tuple[Position, Position]:
        """Where the clues of a row or column, such as R10, stand: before it, and after it."""
        count, length = self.shape.size
        if not (is_row := line[:1] in ("R", "r")):
            count, length = (length, count) if line[:1] in ("C", "c") else (0, 0)
        if not 1 <= (at := number(line[1:])) <= count:
            raise ValueError(f"the {self.shape} grid has no line {reprlib.repr(line)}")
        return ((at - 1, -1), (at - 1, length)) if is_row else ((-1, at - 1), (length, at - 1))


def _gathered(labelled: Iterable[tuple[object, Position]]) -> list[Path]:
    groups: dict[object, list[Position]] = defaultdict(list)
    for label, cell in labelled:
        groups[label].append(cell)
    return list(map(tuple, groups.values()))
