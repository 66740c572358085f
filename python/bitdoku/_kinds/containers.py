"""What holds a batch's items: lists, an array or a column."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Shape: TypeAlias = tuple[int, ...]
Block: TypeAlias = list[Any] | NDArray[Any]
"""Some items, one after another."""


class Container:
    """Items in a list, or in the leading axes of an array. Results come back as nested lists.

    Attributes:
        values: A flat list, or an array whose leading axes are `shape`.
        shape: The batch's own axes: () for one puzzle.
    """

    def __init__(self, values: Block, shape: Shape) -> None:
        self.values = values
        self.shape = shape

    def take(self, start: int, stop: int) -> Any:
        """The items from flat index `start` up to `stop`, copying no others."""
        values, shape = self.values, self.shape
        if isinstance(values, list) or len(shape) == 1:
            return values[start:stop]
        if values.flags.c_contiguous or stop - start == math.prod(shape):
            return values.reshape(math.prod(shape), *values.shape[len(shape) :])[start:stop]
        return values[np.unravel_index(np.arange(start, stop), shape)]

    def window(self, start: int, stop: int) -> tuple[list[Any], int, int]:
        """A list and where those items lie in it. A slice would touch each of them twice more."""
        if isinstance(self.values, list):
            return self.values, start, stop
        return self.take(start, stop).tolist(), 0, stop - start

    def arrange(self, results: Block, copies: Shape) -> Any:
        """Give a result for each item the input's form, behind an axis of copies if any."""
        return nest(results if isinstance(results, list) else results.tolist(), copies + self.shape)

    def arrange_text(self, strings: list[str]) -> Any:
        """The same for a string in place of each item."""
        return nest(strings, self.shape)


class Array(Container):
    """An array, which comes back as one."""

    def arrange(self, results: Any, copies: Shape) -> Any:
        return results.reshape(copies + self.shape + results.shape[1:])


class Series(Container):
    """A pandas Series, which comes back under the same index and name."""

    def __init__(self, series: Any, values: Block) -> None:
        super().__init__(values, series.shape)
        self.series = series

    def arrange(self, results: Block, copies: Shape) -> Any:
        dtype = self.series.dtype
        dtype = object if dtype == "category" or not len(results) else dtype
        count = self.shape[0]
        if not copies:
            return self._wrap(results, dtype)
        return [self._wrap(results[i * count : (i + 1) * count], dtype) for i in range(*copies)]

    def arrange_text(self, strings: list[str]) -> Any:
        return self._wrap(strings, None)

    def _wrap(self, results: Block, dtype: object) -> Any:
        return type(self.series)(results, self.series.index, dtype, self.series.name, copy=False)


def nest(items: list[Any], shape: Shape) -> Any:
    """Arrange a flat list as nested lists. The shape () gives the only item."""
    if len(shape) <= 1:
        return items if shape else items[0]
    step = math.prod(shape[1:])
    # Asking for the room first refuses a vast number of empty lists at once.
    parts: list[Any] = [None] * shape[0]
    for i in range(shape[0]):
        parts[i] = nest(items[i * step : (i + 1) * step], shape[1:])
    return parts
