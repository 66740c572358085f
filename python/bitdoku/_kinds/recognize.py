"""Which container an input is, and which items it holds."""

import io
import math
import numbers
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _exchange
from .._arrangements import read_rows, rows_in
from .._errors import InvalidPuzzleError
from .._rules import Rules
from .cells import Candidates, Cells, CellsByGrid, as_lists, cube_of, describe_nesting, stack
from .columns import fetch_from, is_a
from .containers import Array, Block, Container, Fetch, Series, Shape, unmasked
from .items import Items, size_hint
from .objects import Objects, Puzzle
from .parsing import AS_TEXT, FROM_FILE, is_long_number
from .strings import Parts, Rows, Strings

Kind: TypeAlias = tuple[Container, Items]

_DEEPEST_NESTING = 16


def recognize(puzzles: Any, rules: Rules) -> Kind:
    if type(puzzles) is np.ndarray:
        return _from_array(puzzles, rules, Array)
    if isinstance(puzzles, str):
        return Container([puzzles], ()), Strings(rules)
    if isinstance(puzzles, Puzzle):
        return Container([puzzles], ()), Objects(puzzles, rules)
    if isinstance(puzzles, list | tuple):
        return _from_sequence(puzzles, rules)
    if fetch := fetch_from(puzzles):
        container, items = _from_column(puzzles, fetch, rules)
        if type(items) is Strings and container.values is fetch:
            container.column = puzzles
        return container, items
    if hasattr(puzzles, "__array__") and not isinstance(puzzles, np.generic):
        is_masked = isinstance(puzzles, np.ma.MaskedArray)
        return _from_array(puzzles if is_masked else np.asarray(puzzles), rules, Array)
    if _exchange.recognizes(puzzles):
        return Container([puzzles], ()), Strings(rules)
    is_sequence = hasattr(puzzles, "__len__") and hasattr(puzzles, "__getitem__")
    if is_sequence and not isinstance(puzzles, Mapping | bytes | bytearray | np.generic | type):
        first = puzzles[0] if len(puzzles) else None
        if isinstance(first, Mapping) and not _exchange.recognizes(first):
            raise _not_puzzles(f"the records of a {type(puzzles).__name__}: pass one column")
        return _from_sequence([puzzles[index] for index in range(len(puzzles))], rules)
    is_file = isinstance(puzzles, os.PathLike | io.IOBase)
    raise _not_puzzles(type(puzzles).__name__ + (FROM_FILE if is_file else ""))


def _not_puzzles(found: str) -> TypeError:
    return TypeError(f"expected a puzzle string, Grid, Board, array or list, not {found}")


def is_missing(item: object) -> bool:
    return item is None or item is getattr(sys.modules.get("pandas"), "NA", None)


def _shortest_line(rules: Rules) -> int:
    shape = rules._shape
    return shape.cell_count - (len(shape.holes) if shape.grids[1:] else 0)


def _is_long_string(item: object, rules: Rules) -> bool:
    """Whether this is too long to be a cell or a row."""
    return isinstance(item, str) and len(item) >= _shortest_line(rules)


def _by_head(fetch: Fetch, count: int, rules: Rules, judge: Callable[[Block], Kind]) -> Kind:
    """Go by the first entries of many, if each is one puzzle, so that none is converted early."""
    head = rules._shape.cell_count + 1  # Too many to be one puzzle's.
    if count > 4 * head:
        with suppress(InvalidPuzzleError):  # The whole has its own error, with the true shape.
            container, items = judge(fetch(0, head))
            if container.shape == (head,):
                return type(container)(fetch, (count,)), items
    return judge(fetch(0, count))


def _from_sequence(puzzles: Sequence[Any], rules: Rules) -> Kind:
    first = puzzles[0] if puzzles else ""
    if isinstance(puzzles, list) and _is_long_string(first, rules):
        return Container(puzzles, (len(puzzles),)), Strings(rules)

    def fetch(start: int, stop: int) -> Block:
        entries = list(puzzles[start:stop])
        if isinstance(first, np.ndarray):
            with suppress(InvalidPuzzleError):
                return stack(unmasked(entries))
        return entries

    def judge(block: Block) -> Kind:
        if isinstance(block, list):
            return _from_list(block, rules)
        return _from_array(block, rules, Array)

    return _by_head(fetch, len(puzzles), rules, judge)


def _from_column(column: Any, fetch: Fetch, rules: Rules) -> Kind:
    def judge(block: Block) -> Kind:
        if isinstance(block, list) or (block.dtype == object and block.ndim == 1):
            if any(isinstance(entry, list | tuple | np.ndarray) for entry in block):
                return _from_list([as_lists(entry, 3) for entry in block], rules)
            block = np.fromiter(block, object, len(block))
        return _from_array(block, rules, holder)

    # Hugging Face has its values as lists, unless it was asked for arrays.
    is_listed = is_a(column, "datasets", "Column") and column.source.format["type"] is None
    holder = Container if is_listed else Array
    container, items = _by_head(fetch, len(column), rules, judge)
    values, shape = container.values, container.shape
    if is_a(column, "pandas", "Series"):
        if isinstance(items, Objects) or not len(column):
            items = items if len(column) else Strings(rules)
            return Series(values, shape, column, np.dtype(object)), items
        if type(items) is Strings or (isinstance(items, Cells) and items.text):
            dtype = np.dtype(object) if column.dtype == "category" else column.dtype
            return Series(values, shape, column, dtype), items
    return (Container if isinstance(items, Objects) else holder)(values, shape), items


def _layout(shape: Shape, rules: Rules) -> Shape | None:
    """The axes at the end of a shape that hold one puzzle's cells, if any do."""
    if shape[-2:] == rules.shape:
        return shape[-2:]
    if shape[-1:] == (rules._shape.cell_count,):
        return shape[-1:]
    count, (rows, columns) = len(rules.grids), rules._sides
    by_grid = [(count, rows, columns), (count, rows * columns)] * (count > 1)
    return next((axes for axes in by_grid if shape[-len(axes) :] == axes), None)


def _from_array(array: NDArray[Any], rules: Rules, holder: type[Container]) -> Kind:
    """`holder` is `Array`, or `Container` for an array that was made of the caller's lists."""
    kind, size = array.dtype.kind, rules.size
    if kind in "uif":
        return _from_cells(array, rules, holder)
    if kind == "b":
        if array.shape[-3:] != cube_of(rules):
            expected = f"(..., {', '.join(map(str, cube_of(rules)))})"
            is_cube = array.ndim >= 3 and len(set(array.shape[-3:])) == 1
            hint = size_hint(array.shape[-1] ** 2, rules) if is_cube else ""
            raise InvalidPuzzleError(
                f"bool means candidates, so expected the shape {expected}, not {array.shape}{hint}"
            )
        return holder(array, array.shape[:-3]), Candidates(rules)
    if kind not in "SUTO":
        raise _not_puzzles(f"an array of {array.dtype}")

    # One puzzle's worth of items tells cells, rows and whole puzzles apart.
    head = Container(array, array.shape).take(0, min(array.size, rules._shape.cell_count)).tolist()
    for item in head:
        if isinstance(item, Puzzle):
            return Container(array, array.shape), Objects(item, rules)
    lengths = [len(item) for item in head if isinstance(item, str | bytes)]
    are_rows = array.shape[-1:] == (size,) and 2 * lengths[:size].count(size) > size
    if not rules._shape.is_square:
        if lengths and _are_parts(head, array.shape, rules):
            return holder(array, array.shape[:-1]), Parts(rules, array.dtype, array.shape[-1])
    elif are_rows and max(lengths) < size * size:
        return holder(array, array.shape[:-1]), Rows(rules, array.dtype)
    if _are_cells(head, lengths, array.shape, rules):
        is_text = holder is Array and (kind != "O" or lengths)
        return _from_cells(array, rules, holder, array.dtype if is_text else None)
    return holder(array, array.shape), Strings(rules, array.dtype if holder is Array else None)


def _are_parts(head: list[Any], shape: Shape, rules: Rules) -> bool:
    """Whether strings are the rows of a shape that is no square, or its grids."""
    (height, width), text = rules.shape, head[0]
    text = text.decode(errors="replace") if isinstance(text, bytes) else text
    cells = sum(map(len, rows_in(text, rules._shape))) if isinstance(text, str) else 0
    if shape[-1:] == (height,) and height > 1 and 1 < cells < 2 * width:
        return True
    return shape[-1:] == (len(rules.grids),) != (1,) and cells == math.prod(rules._sides)


def _from_cells(
    array: NDArray[Any], rules: Rules, holder: type[Container], text: np.dtype[Any] | None = None
) -> Kind:
    (rows, columns), count = rules.shape, rules._shape.cell_count
    if array.shape == (0,):  # No puzzles, with no axes for their cells.
        return holder(array, (0,)), Cells(rules, ())
    layout = _layout(array.shape, rules)
    if layout is None:
        raise InvalidPuzzleError(
            f"expected the shape (..., {count}) or (..., {rows}, {columns}), not {array.shape}"
            + _shape_hint(array, rules)
        )
    kind = Cells if layout in ((count,), rules.shape) else CellsByGrid
    return holder(array, array.shape[: -len(layout)]), kind(rules, layout, text)


def _shape_hint(array: NDArray[Any], rules: Rules) -> str:
    if any(map(is_long_number, array.flat[:9].tolist())):
        return AS_TEXT
    shape = array.shape
    is_square = len(shape) >= 2 and shape[-1] == shape[-2]
    return size_hint(math.prod(shape[-2 if is_square else -1 :]), rules)


def _are_cells(head: list[Any], lengths: list[int], shape: Shape, rules: Rules) -> bool:
    """Whether items are cells. A stray "10" among cells, or None among puzzles, changes nothing."""
    longest, size = max(lengths, default=0), rules.digits[-1]
    if longest >= _shortest_line(rules) or not head:
        return not head and len(shape) > 1 and _layout(shape, rules) is not None
    if _layout(shape, rules) is not None:
        return 2 * sum(length > len(str(size)) for length in lengths) < len(head)
    if lengths or any(map(is_long_number, head)):
        return longest == 1
    return any(isinstance(item, numbers.Integral) for item in head)


def _from_list(puzzles: list[Any], rules: Rules) -> Kind:
    first = puzzles[0] if puzzles else None
    if not puzzles or _is_long_string(first, rules) or _exchange.recognizes(first):
        return Container(puzzles, (len(puzzles),)), Strings(rules)

    leaf, depth = first, 1
    while isinstance(leaf, list | tuple) and leaf and depth < _DEEPEST_NESTING:
        leaf, depth = leaf[0], depth + 1
    if isinstance(leaf, Puzzle):
        return _flatten(puzzles, depth), Objects(leaf, rules)
    if isinstance(leaf, bool | np.bool_) and (array := stack(puzzles)).dtype == bool:
        return _from_array(array, rules, Container)
    if hasattr(leaf, "__array__") and not isinstance(leaf, np.generic):
        return _from_array(stack(unmasked(puzzles)), rules, Array)
    if not (is_missing(leaf) or isinstance(leaf, str | numbers.Real) or leaf in ([], ())):
        raise _not_puzzles(f"a list of {type(leaf).__name__}")

    array = stack(puzzles, object)
    head = array.flat[: rules._shape.cell_count]
    is_ragged = any(isinstance(item, list | tuple) for item in head)
    if is_ragged and not any(_is_long_string(item, rules) for item in head):
        return _from_ragged(puzzles, rules)
    return _from_array(array, rules, Container)


def _flatten(puzzles: list[Any], depth: int) -> Container:
    shape = [len(puzzles)]
    for _ in range(depth - 1):
        shape.append(len(puzzles[0]))
        if any(not isinstance(part, list | tuple) or len(part) != shape[-1] for part in puzzles):
            raise InvalidPuzzleError("the items of the list differ in shape")
        puzzles = [item for part in puzzles for item in part]
    return Container(puzzles, tuple(shape))


def _from_ragged(puzzles: list[Any], rules: Rules) -> Kind:
    """If any item is a whole puzzle, the others are malformed ones. Else this is one puzzle."""
    if rules._shape.holes:  # Rows that leave out their holes, of one puzzle or of several.
        is_one = len(rows_in(puzzles, rules._shape)) == len(puzzles)
        rows = (rows_in(each, rules._shape) for each in ([puzzles] if is_one else puzzles))
        cells = b"".join(read_rows(each, rules._shape) for each in rows)
        array = np.frombuffer(cells, np.uint8).reshape(-1, *rules.shape)
        return _from_cells(array[0] if is_one else array, rules, Container)
    for layout in (rules._shape.cell_count,), rules.shape:
        if any(describe_nesting(puzzle, layout) is None for puzzle in puzzles):
            return Container(puzzles, (len(puzzles),)), Cells(rules, layout)
    raise InvalidPuzzleError(describe_nesting(puzzles, rules.shape) or "the rows differ in length")
