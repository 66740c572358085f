"""Minimising, shuffling and deduplicating puzzles."""

import math
from typing import Any, Literal, SupportsIndex, Unpack, overload

from . import _native
from ._chunk import Chunk, Grids
from ._errors import InvalidPuzzleError
from ._grid import Grid
from ._kinds import Output, as_batch
from ._native import Job
from ._options import (
    Limits,
    Origin,
    check_fits,
    is_lenient,
    natural,
    origin,
)
from ._rules import RulesLike, brief

_LARGEST_CANONICAL = 9


class _Lenient(Limits, total=False):
    rules: RulesLike
    errors: Literal["raise", "blank"]


class _Seeded(Origin, total=False):
    rules: RulesLike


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
    rules: RulesLike = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Remove clues in a random order until none can go, and return the kind that came in.

    Each puzzle must have exactly one solution, and keeps it. A full grid will do. On large grids,
    where that would take hours, it stops early, as `generate` does.

    `seed` and `start` are as for `generate`, and the other options as for `solve`.
    """
    batch = as_batch(puzzles, rules, givens_for="minimize")
    key, first = origin(seed, start, batch.count)
    with batch.job(threads, timeout, progress) as job:
        return batch.map_grids(lambda chunk, at: _native.minimize(job, chunk, key, first + at))


def shuffle(
    puzzles: object,
    solutions: object = None,
    *,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    copies: SupportsIndex | None = None,
    rules: RulesLike = None,
) -> Any:
    """Turn each puzzle into a random equivalent one, and return the kind that came in.

    Each puzzle and copy gets its own transform, uniform over relabelling the digits, reordering
    bands, stacks, rows and columns, and transposing where boxes are square.

    Args:
        puzzles: One puzzle or many, of any kind.
        solutions: A grid for each puzzle, to get the same transform. The result is then a pair.
        seed, start: As for `generate`.
        copies: How many copies to make of each. This adds a first axis, or an outer list.
        rules: As for `solve`. They must have boxes, and no constraints.
    """
    inputs = [puzzles] if solutions is None else [puzzles, solutions]
    batches = [as_batch(grids, rules, givens_for="shuffle") for grids in inputs]
    batch, other = batches[0], batches[-1]
    if other.shape != batch.shape:
        raise InvalidPuzzleError(
            f"a batch of solutions of shape {other.shape} does not match puzzles of {batch.shape}"
        )
    count = 1 if copies is None else natural("copies", copies)
    check_fits(count * max(batch.count, 1), batch.rules.size)
    key, first = origin(seed, start, batch.count)

    outputs = [Output(each, None if copies is None else count) for each in batches]
    for at, stop in batch.spans(other):
        chunks = [each.checked(at, stop) for each in batches]
        _check_shuffles(chunks[0], chunks[-1])
        shuffled = _native.shuffle(Job(), chunks, key, first + at, count)
        for output, chunk, grids in zip(outputs, chunks, shuffled, strict=True):
            output.put(at, chunk, grids)
    results = tuple(output.result() for output in outputs)
    return results[0] if solutions is None else results


def _require_boxes(puzzles: Chunk, caller: str) -> None:
    """Refuse rules that a transform would break."""
    for rules in puzzles.distinct_rules():
        if rules.box is None or rules.constraints:
            raise ValueError(f"{caller} needs boxes and no constraints, unlike {brief(rules)}")
        if not rules._shape.is_ordinary or math.prod(rules.box) != rules.size:
            raise ValueError(
                f"{caller} needs one square grid in which every row, column and box holds the "
                f"digits from 1 to its size, unlike {brief(rules)}"
            )


def _check_shuffles(puzzles: Chunk, solutions: Chunk) -> None:
    _require_boxes(puzzles, "shuffle")
    if solutions.rules != puzzles.rules:
        raise ValueError("each solution must have the rules of its puzzle")


@overload
def canonical(puzzles: str, **options: Unpack[_Lenient]) -> str: ...
@overload
def canonical(puzzles: Grid, **options: Unpack[_Lenient]) -> Grid: ...
@overload
def canonical(puzzles: object, **options: Unpack[_Lenient]) -> Any: ...
def canonical(
    puzzles: object,
    *,
    rules: RulesLike = None,
    errors: Literal["raise", "blank"] = "raise",
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Any:
    """Return each grid's minlex form, in the kind that came in.

    That is the least of all that `shuffle` can make of it, read row by row with blanks lowest. So
    two grids are equivalent exactly if their forms are equal. Any grid without a clash has one.

    The options, `errors="blank"` among them, are as for `solve`. The rules must have boxes, no
    constraints, and a size of at most 9.
    """
    lenient = is_lenient(errors, "blank")
    batch = as_batch(puzzles, rules, givens_for="canonical")

    def forms(chunk: Chunk, _: int) -> Grids:
        _require_boxes(chunk, "canonical")
        for each in chunk.distinct_rules():
            if each.size > _LARGEST_CANONICAL:
                raise ValueError(f"canonical is for sizes up to 9x9, unlike {brief(each)}")
        return _native.canonical(job, chunk, lenient)

    with batch.job(threads, timeout, progress) as job:
        return batch.map_grids(forms)
