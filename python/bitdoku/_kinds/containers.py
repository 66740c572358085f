"""What holds a batch's items: lists, an array or a column."""

import math
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._chunk import mixed_sizes
from .._errors import InvalidPuzzleError

Shape: TypeAlias = tuple[int, ...]
Block: TypeAlias = list[Any] | NDArray[Any]
"""Some items, one after another."""
Fetch: TypeAlias = Callable[[int, int], Block]
"""Makes the block of the items from a start up to a stop."""


class Container:
    """The items of a batch. Results come back as nested lists.

    Attributes:
        values: A flat list, a way to fetch one, or an array whose leading axes are `shape`.
        shape: The batch's own axes: () for one puzzle.
        column: The column of strings that `values` fetches from, if it is one.
    """

    column: Any = None

    def __init__(self, values: Block | Fetch, shape: Shape) -> None:
        self.values = values
        self.shape = shape

    def take(self, start: int, stop: int) -> Any:
        """The items from flat index `start` up to `stop`, copying no others."""
        values, shape = self.values, self.shape
        if isinstance(values, list):
            return values[start:stop]
        if callable(values):
            return values(start, stop)
        if len(shape) == 1:
            block = values[start:stop]
        elif values.flags.c_contiguous or stop - start == math.prod(shape):
            block = values.reshape(math.prod(shape), *values.shape[len(shape) :])[start:stop]
        else:
            block = values[np.unravel_index(np.arange(start, stop), shape)]
        return block if type(block) is np.ndarray else unmasked(block)

    def window(self, start: int, stop: int) -> tuple[list[Any], int, int]:
        """A list and where those items lie in it. A slice would touch each of them twice more."""
        if isinstance(self.values, list):
            return self.values, start, stop
        return as_list(self.take(start, stop)), 0, stop - start

    def gather(self, results: Any, count: int, start: int, part: Block) -> Any:
        """Add a part to the `count` results, which are None at first."""
        return gather(results, count, start, as_list(part))

    def arrange(self, results: Any, copies: Shape) -> Any:
        """Give the gathered results the input's form, behind an axis of copies if any."""
        return nest(results, copies + self.shape)

    def for_text(self) -> "Container":
        """What holds a string in place of each item."""
        return Container([], self.shape)


class Array(Container):
    """Results come back as an array."""

    def gather(self, results: Any, count: int, start: int, part: Block) -> Any:
        if isinstance(part, list):
            part = np.fromiter(part, object, len(part))
        return gather(results, count, start, part)

    def arrange(self, results: Any, copies: Shape) -> Any:
        return results.reshape(copies + self.shape + results.shape[1:])


class Series(Array):
    """Results come back as a pandas Series of `dtype`, under the input's index and name."""

    def __init__(self, values: Block | Fetch, shape: Shape, series: Any, dtype: Any) -> None:
        super().__init__(values, shape)
        self.series = series
        self.dtype = dtype

    def gather(self, results: Any, count: int, start: int, part: Block) -> Any:
        if isinstance(self.dtype, np.dtype):
            return super().gather(results, count, start, part)
        # Arrow's strings take less room than Python's, so each part is converted at once.
        parts = results or {}
        parts[start] = sys.modules["pandas"].Series(
            np.ravel(np.array(part, object)), None, self.dtype
        )
        return parts

    def arrange(self, results: Any, copies: Shape) -> Any:
        pandas, index, name = sys.modules["pandas"], self.series.index, self.series.name
        if isinstance(results, dict):
            results = pandas.concat([results[start] for start in sorted(results)]).array
        else:
            results = results.ravel()

        def wrap(copy: int) -> Any:
            values = results[copy * len(index) : (copy + 1) * len(index)]
            return pandas.Series(values, index, values.dtype, name, copy=False)

        return list(map(wrap, range(*copies))) if copies else wrap(0)

    def for_text(self) -> Container:
        return Series([], self.shape, self.series, None) if self.shape else super().for_text()


def as_list(block: Block) -> list[Any]:
    return block if isinstance(block, list) else block.tolist()


def unmasked(puzzles: Any) -> Any:
    """An array or nested lists of arrays, where what a mask hides is blank or may be any digit."""
    if type(puzzles) is np.ndarray:
        return puzzles
    if getattr(puzzles, "_exceeds_digits", False):
        raise InvalidPuzzleError("a Grid in a list of arrays would lose its rules: pass only Grids")
    if isinstance(puzzles, list | tuple):
        return list(map(unmasked, puzzles))
    if isinstance(puzzles, np.ma.MaskedArray):
        return np.asarray(puzzles.filled(int(puzzles.dtype == bool)))
    return puzzles


def gather(whole: Any, count: int, start: int, part: Block) -> Any:
    """Put a part into the whole, which is made for the first part unless that is all."""
    if len(part) == count:
        return part
    if isinstance(part, list):
        whole = whole or [None] * count
    elif whole is None:
        whole = np.empty((count, *part.shape[1:]), part.dtype)
    elif whole.shape[1:] != part.shape[1:]:
        raise mixed_sizes()
    elif whole.itemsize < part.itemsize:  # Longer strings.
        whole = whole.astype(part.dtype)
    whole[start : start + len(part)] = part
    return whole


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
