"""Rules of a setter's own."""

import itertools
import math
import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import SupportsIndex

from .._constraint import (
    CellsLike,
    OnCells,
    Wire,
)
from .._shape import Shape

_MOST_FILLINGS = 1_000_000


class Custom(OnCells):
    """Any rule on a few cells, as in `Custom("r1c1 r9c9", lambda a, b: a * b == 12)`.

    `Rules` call `predicate` once for each way to fill the cells, of which there may be 1,000,000
    (six cells at 9x9), and keep only the table of those allowed. Such a table, a list of tuples,
    may stand in place of the predicate. `text` is the rule in words, for messages and pictures.
    """

    _kind = "custom"
    predicate: Callable[..., object] | tuple[tuple[int, ...], ...]

    def __init__(
        self,
        cells: CellsLike,
        predicate: Callable[..., object] | Iterable[Sequence[SupportsIndex]],
        *,
        text: str | None = None,
    ) -> None:
        super().__init__(cells)
        self._keep(predicate=())
        self._keep_text(text)
        if callable(predicate):
            self._keep(predicate=predicate)
            return
        count, table = len(self.cells), []
        for filling in predicate if isinstance(predicate, Iterable) else [predicate]:
            if not hasattr(filling, "__len__") or len(filling) != count:
                shown = reprlib.repr(filling)
                raise self._error(f"expected a function, or tuples of {count} digits, not {shown}")
            table.append([self._read_number("a digit", digit) for digit in filling])
        self._keep_table(table)

    def _keep_table(self, fillings: Iterable[Sequence[int]]) -> None:
        """The cells are sorted, unless a text may speak of their order."""
        order = list(range(len(self.cells)))
        if not self.text:
            order.sort(key=self.cells.__getitem__)
        table = dict.fromkeys(tuple([filling[i] for i in order]) for filling in fillings)
        self._keep(cells=tuple([self.cells[i] for i in order]), predicate=tuple(sorted(table)))

    def _fitted(self, shape: Shape) -> "Custom":
        allows, count = self.predicate, len(self._flat(self.cells, shape))
        if not callable(allows):
            return self
        ranges = list(map(shape.digits_at, self.cells))
        if math.prod(map(len, ranges)) > _MOST_FILLINGS:
            raise self._error(f"{count} cells at {shape} have over {_MOST_FILLINGS:,} fillings")
        fillings = itertools.product(*ranges)
        fitted = Custom(self.cells, allows, text=self.text)
        fitted._keep_table(filling for filling in fillings if allows(*filling))
        return fitted

    def _lower(self, shape: Shape) -> Wire:
        wire = super()._lower(shape)
        return (*wire, self.text) if self.text else wire

    def _values(self, shape: Shape) -> Sequence[int]:
        assert not callable(self.predicate)
        return tuple(itertools.chain.from_iterable(self.predicate))
