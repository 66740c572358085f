"""Which container an input is, and which items it holds."""

import numbers
import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._errors import InvalidPuzzleError
from .._rules import Rules
from .cells import Bytes, Candidates, Cells, RaggedLists, describe_nesting
from .containers import Array, Container, Series, Shape
from .items import Items
from .objects import Objects, Puzzle
from .strings import Rows, Strings, is_long_number

Kind: TypeAlias = tuple[Container, Items]

_DEEPEST_NESTING = 16


def recognize(puzzles: object, rules: Rules) -> Kind:
    if type(puzzles) is np.ndarray:
        return _from_array(puzzles, rules, Array)
    if isinstance(puzzles, str):
        return Container([puzzles], ()), Strings(rules)
    if isinstance(puzzles, Puzzle):
        return Container([puzzles], ()), Objects(puzzles, rules)
    if isinstance(puzzles, list | tuple):
        return _from_list(puzzles if isinstance(puzzles, list) else list(puzzles), rules)
    if hasattr(puzzles, "__array__") and not isinstance(puzzles, np.generic):
        return _from_array_like(puzzles, rules)
    raise _not_puzzles(type(puzzles).__name__)


def _not_puzzles(found: str) -> TypeError:
    return TypeError(f"expected a puzzle string, Grid, Board, array or list, not {found}")


def _unmasked(puzzles: Any) -> Any:
    """An array or nested lists of arrays, with a blank for whatever a mask hides."""
    if isinstance(puzzles, list | tuple):
        return list(map(_unmasked, puzzles))
    return puzzles.filled(0) if isinstance(puzzles, np.ma.MaskedArray) else puzzles


def _is_missing(item: object) -> bool:
    return item is None or item is getattr(sys.modules.get("pandas"), "NA", None)


def _from_array_like(puzzles: Any, rules: Rules) -> Kind:
    array = np.asarray(_unmasked(puzzles))
    container, items = _from_array(array, rules, Array)
    pandas = sys.modules.get("pandas")  # Whoever has a Series has imported it.
    if pandas and isinstance(puzzles, pandas.Series) and container.shape:
        return Series(puzzles, container.values), items if array.size else Strings(rules)
    return container, items


def _layout(shape: Shape, size: int) -> Shape | None:
    """The axes at the end of a shape that hold one puzzle's cells, if any do."""
    if shape[-1:] == (size * size,):
        return shape[-1:]
    return shape[-2:] if shape[-2:] == (size, size) else None


def _from_array(array: NDArray[Any], rules: Rules, holder: type[Container]) -> Kind:
    """`holder` is `Array`, or `Container` for an array that was made of the caller's lists."""
    kind, size = array.dtype.kind, rules.size
    if kind in "uif":
        return _from_cells(array, rules, holder)
    if kind == "b":
        if array.shape[-3:] != (size,) * 3:
            expected = f"(..., {size}, {size}, {size})"
            raise InvalidPuzzleError(
                f"bool means candidates, so expected the shape {expected}, not {array.shape}"
            )
        return holder(array, array.shape[:-3]), Candidates(rules)
    if kind not in "SUTO":
        raise _not_puzzles(f"an array of {array.dtype}")

    # One puzzle's worth of items tells cells, rows and whole puzzles apart.
    head = Container(array, array.shape).take(0, min(array.size, size * size)).tolist()
    for item in head:
        if isinstance(item, Puzzle):
            return Container(array.ravel().tolist(), array.shape), Objects(item, rules)
    lengths = [len(item) for item in head if isinstance(item, str | bytes)]
    are_rows = array.shape[-1:] == (size,) and 2 * lengths[:size].count(size) > size
    if are_rows and max(lengths) < size * size:
        return holder(array, array.shape[:-1]), Rows(rules, array.dtype)
    if _are_cells(head, lengths, array.shape, size):
        is_text = holder is Array and (kind != "O" or lengths)
        return _from_cells(array, rules, holder, array.dtype if is_text else None)
    return holder(array, array.shape), Strings(rules, array.dtype if holder is Array else None)


def _from_cells(
    array: NDArray[Any], rules: Rules, holder: type[Container], text: np.dtype[Any] | None = None
) -> Kind:
    size = rules.size
    if array.shape == (0,):  # No puzzles, with no axes for their cells.
        return holder(array, (0,)), Cells(rules, ())
    layout = _layout(array.shape, size)
    if layout is None:
        raise InvalidPuzzleError(
            f"expected the shape (..., {size * size}) or (..., {size}, {size}), not {array.shape}"
        )
    items = Bytes if array.dtype.char == "B" and array.flags.c_contiguous else Cells
    return holder(array, array.shape[: -len(layout)]), items(rules, layout, text)


def _are_cells(head: list[Any], lengths: list[int], shape: Shape, size: int) -> bool:
    """Whether items are cells. A stray "10" among cells, or None among puzzles, changes nothing."""
    longest = max(lengths, default=0)
    if longest >= size * size or not head:
        return not head and len(shape) > 1 and _layout(shape, size) is not None
    if _layout(shape, size) is not None:
        return 2 * sum(length > len(str(size)) for length in lengths) < len(head)
    if lengths or any(map(is_long_number, head)):
        return longest == 1
    return any(isinstance(item, numbers.Integral) for item in head)


def _from_list(puzzles: list[Any], rules: Rules) -> Kind:
    cells = rules.size**2
    if not puzzles or (isinstance(puzzles[0], str) and len(puzzles[0]) >= cells):
        return Container(puzzles, (len(puzzles),)), Strings(rules)

    leaf, depth = puzzles[0], 1
    while isinstance(leaf, list | tuple) and leaf and depth < _DEEPEST_NESTING:
        leaf, depth = leaf[0], depth + 1
    if isinstance(leaf, Puzzle):
        return _flatten(puzzles, depth), Objects(leaf, rules)
    if isinstance(leaf, bool | np.bool_) and (array := _stack(puzzles)).dtype == bool:
        return _from_array(array, rules, Container)
    if hasattr(leaf, "__array__") and not isinstance(leaf, np.generic):
        return _from_array(_stack(_unmasked(puzzles)), rules, Array)
    if not (_is_missing(leaf) or isinstance(leaf, str | numbers.Real) or leaf in ([], ())):
        raise _not_puzzles(f"a list of {type(leaf).__name__}")

    array = _stack(puzzles, object)
    head = array.flat[:cells]
    is_ragged = any(isinstance(item, list | tuple) for item in head)
    if is_ragged and not any(isinstance(item, str) and len(item) >= cells for item in head):
        return _from_ragged(puzzles, rules)
    return _from_array(array, rules, Container)


def _stack(puzzles: Sequence[Any], dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.array(puzzles, dtype)
    except ValueError:
        raise InvalidPuzzleError("the items of the list differ in shape") from None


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
    size = rules.size
    for layout in (size * size,), (size, size):
        if any(describe_nesting(puzzle, layout) is None for puzzle in puzzles):
            return Container(puzzles, (len(puzzles),)), RaggedLists(rules, layout)
    raise InvalidPuzzleError(describe_nesting(puzzles, (size, size)) or "the rows differ in length")
