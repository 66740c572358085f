"""Any kind of input to contiguous cells, and the same kind back.

A function over puzzles takes a few lines::

    batch = as_batch(puzzles, givens_for="canonical")
    with Job(batch.size, threads, timeout, progress) as job:
        return batch.map_grids(lambda cells, start: _native.canonical(job, cells))

`Batch.map_facts` does the same for scalars and arrays. For two inputs or `copies`, loop over
`Batch.spans` with `Batch.checked_cells` and an `Output`. For one puzzle, use `as_single`.
"""

import numbers
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import InvalidPuzzleError
from .batch import Batch, Cells, Grids, Output, take
from .cells import CandidateArray, CellArray, RaggedLists, batch_shape, describe_nesting
from .objects import Objects, is_object
from .strings import CharacterArray, RowArray, SeriesOf, StringArray, StringList, is_long_number

__all__ = ["Batch", "Cells", "Grids", "Output", "as_batch", "as_single"]

_DEEPEST_NESTING = 16


def as_batch(puzzles: object, *, givens_for: str | None = None) -> Batch:
    """See any kind of input as a batch. A function that refuses candidates gives its name."""
    batch: Batch
    if type(puzzles) is np.ndarray:
        batch = _from_array(puzzles)
    elif isinstance(puzzles, str):
        batch = StringList([puzzles], ())
    elif isinstance(puzzles, list | tuple):
        batch = _from_list(puzzles)
    elif is_object(puzzles):
        batch = Objects([puzzles], ())
    elif hasattr(puzzles, "__array__") and not isinstance(puzzles, np.generic):
        batch = _from_array_like(puzzles)
    else:
        raise _not_puzzles(type(puzzles).__name__)
    batch.givens_for = givens_for
    return batch


def as_single(puzzle: object, caller: str, *, candidates: bool = True) -> Batch:
    """See the input as exactly one puzzle, for a function that takes no batch."""
    batch = as_batch(puzzle, givens_for=None if candidates else caller)
    if batch.shape:
        raise InvalidPuzzleError(f"{caller} takes one puzzle, not a batch of shape {batch.shape}")
    return batch


def _not_puzzles(found: str) -> TypeError:
    return TypeError(f"expected a puzzle string, Grid, Board, array or list, not {found}")


def _unmasked(puzzles: Any) -> Any:
    """An array or nested lists of arrays, with a blank for whatever a mask hides."""
    if isinstance(puzzles, list | tuple):
        return list(map(_unmasked, puzzles))
    return puzzles.filled(0) if isinstance(puzzles, np.ma.MaskedArray) else puzzles


def _is_missing(item: object) -> bool:
    return item is None or item is getattr(sys.modules.get("pandas"), "NA", None)


def _from_array_like(puzzles: Any) -> Batch:
    array = np.asarray(_unmasked(puzzles))
    batch = _from_array(array)
    pandas = sys.modules.get("pandas")  # Whoever has a Series has imported it.
    if pandas and isinstance(puzzles, pandas.Series):
        if isinstance(batch, StringArray | CharacterArray):
            return SeriesOf(puzzles, batch)
        if not batch.size:
            return SeriesOf(puzzles.astype(object), StringArray(array.astype(object)))
    return batch


def _from_array(array: NDArray[Any], *, as_lists: bool = False) -> Batch:
    kind = array.dtype.kind
    if kind in "uif":
        return CellArray(array, as_lists=as_lists)
    if kind == "b":
        return CandidateArray(array, as_lists=as_lists)
    if kind not in "SUTO":
        raise _not_puzzles(f"an array of {array.dtype}")

    # One puzzle's worth of items tells cells, rows and whole puzzles apart.
    head = take(array, array.shape, 0, min(array.size, 81)).tolist()
    if any(map(is_object, head)):
        return Objects(array.ravel().tolist(), array.shape)
    lengths = [len(item) for item in head if isinstance(item, str | bytes)]
    if array.shape[-1:] == (9,) and lengths[:9].count(9) > 4 and max(lengths) < 81:
        return RowArray(array, as_lists=as_lists)
    if _are_cells(head, lengths, array.shape):
        if as_lists or (kind == "O" and not lengths):
            return CellArray(array, as_lists=as_lists)
        return CharacterArray(array)
    return StringList(array.ravel().tolist(), array.shape) if as_lists else StringArray(array)


def _are_cells(head: list[Any], lengths: list[int], shape: tuple[int, ...]) -> bool:
    """Whether items are cells. A stray "10" among cells, or None among puzzles, changes nothing."""
    longest = max(lengths, default=0)
    if longest >= 81 or not head:
        return not head and len(shape) > 1 and batch_shape(shape) is not None
    if batch_shape(shape) is not None:
        return 2 * sum(length > 1 for length in lengths) < len(head)
    if lengths or any(map(is_long_number, head)):
        return longest == 1
    return any(isinstance(item, numbers.Integral) for item in head)


def _from_list(puzzles: Sequence[Any]) -> Batch:
    if not puzzles or (isinstance(puzzles[0], str) and len(puzzles[0]) >= 81):
        return StringList(puzzles if isinstance(puzzles, list) else list(puzzles), (len(puzzles),))
    if is_object(puzzles[0]):
        return Objects(puzzles, (len(puzzles),))

    leaf, depth = puzzles[0], 1
    while isinstance(leaf, list | tuple) and leaf and depth < _DEEPEST_NESTING:
        leaf, depth = leaf[0], depth + 1
    if isinstance(leaf, bool | np.bool_) and (array := _stack(puzzles)).dtype == bool:
        return _from_array(array, as_lists=True)
    if hasattr(leaf, "__array__") and not (isinstance(leaf, np.generic) or is_object(leaf)):
        return _from_array(_stack(_unmasked(puzzles)))
    if is_object(leaf):
        return Objects(*_flatten(puzzles, depth))
    if not (_is_missing(leaf) or isinstance(leaf, str | numbers.Real) or leaf in ([], ())):
        raise _not_puzzles(f"a list of {type(leaf).__name__}")

    array = _stack(puzzles, object)
    head = array.flat[:81]
    is_ragged = any(isinstance(item, list | tuple) for item in head)
    if is_ragged and not any(isinstance(item, str) and len(item) >= 81 for item in head):
        return _from_ragged(puzzles)
    return _from_array(array, as_lists=True)


def _stack(puzzles: Sequence[Any], dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.array(puzzles, dtype)
    except ValueError:
        raise InvalidPuzzleError("the items of the list differ in shape") from None


def _flatten(puzzles: Sequence[Any], depth: int) -> tuple[Sequence[Any], tuple[int, ...]]:
    shape = [len(puzzles)]
    for _ in range(depth - 1):
        shape.append(len(puzzles[0]))
        if any(not isinstance(part, list | tuple) or len(part) != shape[-1] for part in puzzles):
            raise InvalidPuzzleError("the items of the list differ in shape")
        puzzles = [item for part in puzzles for item in part]
    return puzzles, tuple(shape)


def _from_ragged(puzzles: Sequence[Any]) -> Batch:
    """If any item is a whole puzzle, the others are malformed ones. Else this is one puzzle."""
    for layout in (81,), (9, 9):
        if any(describe_nesting(puzzle, layout) is None for puzzle in puzzles):
            return RaggedLists(puzzles, layout)
    raise InvalidPuzzleError(describe_nesting(puzzles, (9, 9)) or "the rows differ in length")
