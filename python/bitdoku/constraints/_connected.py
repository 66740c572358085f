"""Areas that the solver must find."""

from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

from .._constraint import CellLike, CellsLike, Constraint, OnCells
from .._shape import SIZES, HiddenGroup, Path, Position, Shape

_REGION = "region"


class Connected(OnCells):
    """The cells that hold these digits form one area, joined by their edges.

    There is at least one such cell, or just `size` of them. Only the listed cells count.
    """

    _kind = "connected"
    digits: tuple[int, ...]
    size: int | None

    def __init__(
        self, cells: CellsLike, digits: Iterable[SupportsIndex], size: SupportsIndex | None = None
    ) -> None:
        super().__init__(cells)
        self._keep(
            digits=tuple(sorted(set(self._read_numbers("digit", digits)))),
            size=None if size is None else self._read_count("the size", size),
        )

    def _arrange(self, cells: Path) -> Path:
        return tuple(sorted(set(cells)))

    def _values(self, shape: Shape) -> Sequence[int]:
        return self.size or 0, *self.digits


class Chaos(Constraint):
    """The grid divides into connected regions of one size, in which no digit repeats.

    By default a region has as many cells as the grid's longer side. The hidden cells "region" hold
    each cell's region. These are numbered from 1, in the reading order of their first cells.
    """

    _kind = "chaos"
    _unseen = "chaos construction"
    size: int | None

    def __init__(self, size: SupportsIndex | None = None) -> None:
        self._keep(size=None if size is None else self._read_count("the size", size))

    def _fitted(self, shape: Shape) -> Constraint:
        return Chaos() if self.size == max(shape.size) else self

    def _values(self, shape: Shape) -> Sequence[int]:
        return (self.size or max(shape.size),)

    def _groups(self, shape: Shape) -> Iterable[HiddenGroup]:
        [size] = self._values(shape)
        count, spare = divmod(shape.cell_count, size)
        if len(shape.grids) > 1:
            raise self._error("overlapping grids cannot be divided")
        if spare or count > SIZES[-1]:
            raise self._error(
                f"the {shape} grid does not divide into {SIZES[-1]} or fewer regions of {size}"
            )
        return [HiddenGroup(_REGION, shape.height, shape.width, range(1, count + 1))]

    def _covered(self, shape: Shape) -> Path:
        return *shape.cells(), *_labels(shape.cells())


class ChaosCount(Constraint):
    """A digit counts how many of some cells lie in the region of the first of them.

    The first counts too, and the digit in `cell` is the count less `offset`.
    """

    _kind = "chaos_count"
    cell: Position
    cells: Path
    offset: int

    def __init__(self, cell: CellLike, cells: CellsLike, offset: SupportsIndex = 0) -> None:
        first, *others = [each[:2] for each in self._read_cells(cells)]
        offset = self._read_number("the offset", offset)
        self._keep(cell=self._read_cell(cell), cells=(first, *sorted(others)), offset=offset)

    def _covered(self, shape: Shape) -> Path:
        return self.cell, *_labels(self.cells)

    def _values(self, shape: Shape) -> Sequence[int]:
        return (self.offset,)


class ChaosArrow(Constraint):
    """A digit counts the cells along its arrows, up to where each leaves their first cell's region.

    The `arms` share that cell, which counts once. The digit in `cell` is the count less `offset`.
    """

    _kind = "chaos_arrow"
    cell: Position
    arms: tuple[Path, ...]
    offset: int

    def __init__(
        self, cell: CellLike, arms: Iterable[CellsLike], offset: SupportsIndex = 0
    ) -> None:
        paths = tuple(sorted(tuple([each[:2] for each in self._read_cells(arm)]) for arm in arms))
        if len({path[0] for path in paths}) != 1:
            raise self._error("the arms must start in one cell")
        offset = self._read_number("the offset", offset)
        self._keep(cell=self._read_cell(cell), arms=paths, offset=offset)

    def _covered(self, shape: Shape) -> Path:
        rest = [cell for arm in self.arms for cell in arm[1:]]
        return self.cell, *_labels([self.arms[0][0], *rest])

    def _values(self, shape: Shape) -> Sequence[int]:
        return self.offset, *[len(arm) - 1 for arm in self.arms]


def _labels(cells: Iterable[Position]) -> Any:
    """The hidden cells that hold the regions of some cells."""
    return tuple([(row, column, _REGION) for row, column in cells])
