"""Generating, minimising, shuffling and deduplicating puzzles."""

import math
import numbers
import operator
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import InvalidPuzzleError
from ._grid import Grid
from ._kinds import Output, as_batch
from ._native import Job
from ._rules import CLASSIC

Symmetry: TypeAlias = Literal["rotate180", "rotate90", "mirror", "flip", "diagonal"]
Clues: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "diabolical"] | float | Sequence[float]

DIFFICULTIES = {
    "easy": (1.0, 1.4),
    "medium": (1.5, 2.4),
    "hard": (2.5, 4.9),
    "diabolical": (5.0, math.inf),
}

_SEED_BYTES = 16
_NUMBERED_RESULTS = 2**64


class _Running(TypedDict, total=False):
    threads: int | None
    timeout: float | None
    progress: bool


class _Seeded(_Running, total=False):
    seed: SupportsIndex | None
    start: SupportsIndex


class _Recipe(_Seeded, total=False):
    clues: Clues | None
    symmetry: Symmetry | None
    difficulty: Difficulty | None


@overload
def generate(n: None = ..., **options: Unpack[_Recipe]) -> Grid: ...
@overload
def generate(n: SupportsIndex, **options: Unpack[_Recipe]) -> NDArray[np.uint8]: ...
def generate(
    n: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    difficulty: Difficulty | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Grid | NDArray[np.uint8]:
    """Make new puzzles, each with exactly one solution: a `Grid`, or a uint8 array (n, 9, 9).

    Args:
        n: How many puzzles. By default one, as a `Grid`.
        seed: A whole number from 0 up. It gives the same puzzles on every machine and in every
            later release. By default each call is fresh.
        start: The number of the first result, so that a long run can be made in parts.
        clues: A count from 21 to 81, or an inclusive range (low, high) to draw one from. By default
            puzzles are minimal: no clue can go, or with a symmetry no symmetric group of clues.
        symmetry: Of the pattern of clues: "rotate180", "rotate90", "mirror" (left to right),
            "flip" (top to bottom) or "diagonal".
        difficulty: An inclusive range of the ratings that `rate` gives, or "easy" (below 1.5),
            "medium" (below 2.5), "hard" (below 5) or "diabolical".
        threads, timeout, progress: As for `solve`.

    Raises:
        ValueError: The request is impossible or out of practical reach. It says what works.
    """
    count = 1 if n is None else _natural("n", n)
    _check_fits(count)
    key, first = _origin(seed, start, count)
    if not isinstance(symmetry, str | None):
        raise TypeError(f"symmetry must be a name such as 'rotate180', not {symmetry!r}")
    options = symmetry, _clue_range(clues), _rating_range(difficulty)
    with Job(count, threads, timeout, progress) as job:
        puzzles = _native.generate(job, count, key, first, *options)
    return Grid._of(CLASSIC, puzzles.tobytes()) if n is None else puzzles.reshape(-1, 9, 9)


@overload
def minimize(puzzles: str, **options: Unpack[_Seeded]) -> str: ...
@overload
def minimize(puzzles: Grid, **options: Unpack[_Seeded]) -> Grid: ...
@overload
def minimize(puzzles: object, **options: Unpack[_Seeded]) -> Any: ...
def minimize(
    puzzles: object,
    *,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Remove clues in a random order until none can go, and return the kind that came in.

    Each puzzle must have exactly one solution, and keeps it. A full grid will do.

    `seed` and `start` are as for `generate`; `threads`, `timeout` and `progress` as for `solve`.
    """
    batch = as_batch(puzzles, givens_for="minimize")
    key, first = _origin(seed, start, batch.count)
    with batch.job(threads, timeout, progress) as job:
        return batch.map_grids(lambda chunk, at: _native.minimize(job, chunk, key, first + at))


def shuffle(
    puzzles: object,
    solutions: object = None,
    *,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    copies: SupportsIndex | None = None,
) -> Any:
    """Turn each puzzle into a random equivalent one, and return the kind that came in.

    Each puzzle and copy gets its own transform, uniform over relabelling the digits, reordering
    bands, stacks, rows and columns, and transposing.

    Args:
        puzzles: One puzzle or many, of any kind.
        solutions: A grid for each puzzle, to get the same transform. The result is then a pair.
        seed, start: As for `generate`.
        copies: How many copies to make of each. This adds a first axis, or an outer list.
    """
    inputs = [puzzles] if solutions is None else [puzzles, solutions]
    batches = [as_batch(grids, givens_for="shuffle") for grids in inputs]
    batch, other = batches[0], batches[-1]
    if other.shape != batch.shape:
        raise InvalidPuzzleError(
            f"a batch of solutions of shape {other.shape} does not match puzzles of {batch.shape}"
        )
    count = 1 if copies is None else _natural("copies", copies)
    _check_fits(count * max(batch.count, 1))
    key, first = _origin(seed, start, batch.count)

    outputs = [Output(each, None if copies is None else count) for each in batches]
    for at, stop in batch.spans(other):
        chunks = [each.checked(at, stop) for each in batches]
        shuffled = _native.shuffle(Job(), chunks, key, first + at, count)
        for output, chunk, grids in zip(outputs, chunks, shuffled, strict=True):
            output.put(at, chunk, grids)
    results = tuple(output.result() for output in outputs)
    return results[0] if solutions is None else results


@overload
def canonical(puzzles: str, **options: Unpack[_Running]) -> str: ...
@overload
def canonical(puzzles: Grid, **options: Unpack[_Running]) -> Grid: ...
@overload
def canonical(puzzles: object, **options: Unpack[_Running]) -> Any: ...
def canonical(
    puzzles: object,
    *,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Return each grid's minlex form, in the kind that came in.

    That is the least of all that `shuffle` can make of it, read row by row with blanks lowest. So
    two grids are equivalent exactly if their forms are equal. Any grid without a clash has one.

    `threads`, `timeout` and `progress` are as for `solve`.
    """
    batch = as_batch(puzzles, givens_for="canonical", classic_for="canonical")
    with batch.job(threads, timeout, progress) as job:
        return batch.map_grids(lambda chunk, _: _native.canonical(job, chunk))


def _whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None


def _natural(name: str, value: object) -> int:
    number = _whole(name, value)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {number}")
    return number


def _check_fits(grids: int) -> None:
    """Below this size NumPy raises MemoryError itself; above it, other errors."""
    if grids * 81 > sys.maxsize:
        raise MemoryError("that many grids do not fit in memory")


def _origin(seed: object, start: object, count: int) -> tuple[int, int]:
    """The 128-bit key for a seed, and the first result's number. See docs/seeds.md."""
    first = _natural("start", start)
    if first + max(count, 1) > _NUMBERED_RESULTS:
        raise ValueError("results are numbered below 2**64: start is too large")
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES)), first
    key = _natural("seed", seed)
    if key.bit_length() > 8 * _SEED_BYTES:
        import hashlib

        key = int.from_bytes(hashlib.sha256(b"%x" % key).digest()[:_SEED_BYTES])
    return key, first


def _ends(name: str, value: Any) -> tuple[Any, Any]:
    """The ends of a range that is given as a pair, or as one number."""
    if isinstance(value, range):
        raise TypeError(f"{name} takes an inclusive pair (low, high), not {value!r}")
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return value, value
    if len(ends := list(value)) != 2:
        raise ValueError(f"{name} must be a number or a pair (low, high), not {value!r}")
    return ends[0], ends[1]


def _narrow(name: str, low: float, high: float) -> tuple[float, float]:
    """Cut a range down to a byte, far beyond both the counts and the ratings that there are."""
    if not low <= high:
        raise ValueError(f"{name} must be a pair (low, high) with low at most high")
    return min(max(low, 0), 255), min(max(high, 0), 255)


def _clue_range(clues: object) -> tuple[int, int] | None:
    if clues is None:
        return None
    low, high = _narrow("clues", *(_whole("clues", end) for end in _ends("clues", clues)))
    return int(low), int(high)


def _rating_range(difficulty: object) -> tuple[int, int] | None:
    """The lowest and highest wanted rating, in tenths."""
    if difficulty is None:
        return None
    ends = DIFFICULTIES.get(difficulty) if isinstance(difficulty, str) else None
    ends = ends or _ends("difficulty", difficulty)
    if not all(isinstance(end, numbers.Real) for end in ends):
        names = ", ".join(map(repr, DIFFICULTIES))
        raise ValueError(f"difficulty must be {names} or a pair of ratings, not {difficulty!r}")
    # Rounding keeps 7.1 inside a range that ends at 7.1, even as a float32.
    low, high = _narrow("difficulty", *(round(10 * float(end), 3) for end in ends))
    return math.ceil(low), math.floor(high)
