"""Generating, minimising, shuffling and deduplicating puzzles."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, SupportsIndex, TypedDict, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._chunk import Chunk, is_plain
from ._errors import InvalidPuzzleError
from ._grid import Grid
from ._kinds import Output, as_batch, require_classic
from ._native import Job
from ._options import (
    Clues,
    Difficulty,
    Symmetry,
    Variants,
    check_fits,
    clue_range,
    is_lenient,
    natural,
    origin,
    rating_range,
    variant_names,
)
from ._pattern import as_pattern
from ._rules import Rules, RulesLike, as_rules, brief

_VARIANTS_AT_ONCE = 4096
"""Until they become `Grid`s, puzzles with constraints take some kilobytes each."""


class _Request(NamedTuple):
    """The first arguments of each native generator."""

    total: int
    key: int
    start: int
    symmetry: str | None
    clues: tuple[int, int] | None


class _Limits(TypedDict, total=False):
    threads: int | None
    timeout: float | None
    progress: bool


class _Lenient(_Limits, total=False):
    rules: RulesLike
    errors: Literal["raise", "blank"]


class _Origin(_Limits, total=False):
    seed: SupportsIndex | None
    start: SupportsIndex


class _Seeded(_Origin, total=False):
    rules: RulesLike


class _Recipe(_Origin, total=False):
    clues: Clues | None
    symmetry: Symmetry | None
    difficulty: Difficulty | None
    technique: str | None
    pattern: object


@overload
def generate(
    n: None = ...,
    *,
    rules: RulesLike = ...,
    variant: Variants | None = ...,
    **options: Unpack[_Recipe],
) -> Grid: ...
@overload
def generate(
    n: SupportsIndex,
    *,
    rules: SupportsIndex | None = ...,
    variant: None = ...,
    **options: Unpack[_Recipe],
) -> NDArray[np.uint8]: ...
@overload
def generate(
    n: SupportsIndex, *, rules: RulesLike = ..., variant: Variants, **options: Unpack[_Recipe]
) -> list[Grid]: ...
@overload
def generate(
    n: SupportsIndex, *, rules: Rules | str, variant: None = ..., **options: Unpack[_Recipe]
) -> Any: ...
def generate(
    n: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
    start: SupportsIndex = 0,
    clues: Clues | None = None,
    symmetry: Symmetry | None = None,
    difficulty: Difficulty | None = None,
    technique: str | None = None,
    pattern: object = None,
    rules: RulesLike = None,
    variant: Variants | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: bool = False,
) -> Grid | NDArray[np.uint8] | list[Grid]:
    """Make new puzzles, each with exactly one solution: a `Grid`, or uint8 (n, size, size).

    Puzzles with constraints, regions or unusual boxes, which an array would lose, come as a list
    of `Grid`s.

    Args:
        n: How many puzzles. By default one, as a `Grid`.
        seed: A whole number from 0 up. It gives the same puzzles on every machine and in every
            later release. By default each call is fresh.
        start: The number of the first result, so that a long run can be made in parts.
        clues: A count, or an inclusive range (low, high) to draw one from. By default puzzles are
            minimal: no clue can go, or with a symmetry no symmetric group of clues. Above 16x16,
            and above 12x12 with most constraints, digging stops at a share of the cells instead.
        symmetry: Of the pattern of clues: "rotate180", "rotate90", "mirror" (left to right),
            "flip" (top to bottom) or "diagonal".
        difficulty: An inclusive range of the ratings that `rate` gives, or "easy" (below 1.5),
            "medium" (below 2.5), "hard" (below 5) or "diabolical".
        technique: The hardest step of each puzzle's modern explanation, such as "x_wing".
        pattern: A (9, 9) mask, or a puzzle, with clues exactly where they are to be.
        rules: As for `solve`. The three options above are for classic 9x9 only.
        variant: One or a list of "killer", "jigsaw", "thermo", "arrow", "kropki", "xv",
            "sandwich", "renban" and "whispers". Each puzzle gets constraints of its own, beyond
            `rules`.
        threads, timeout, progress: As for `solve`.

    Raises:
        ValueError: The rules allow no grid, or the request is out of practical reach.
    """
    count = 1 if n is None else natural("n", n)
    rules = as_rules(rules)
    check_fits(count, rules.size)
    key, first = origin(seed, start, count)
    if not isinstance(symmetry, str | None):
        raise TypeError(f"symmetry must be a name such as 'rotate180', not {symmetry!r}")
    for name, value in ("difficulty", difficulty), ("technique", technique), ("pattern", pattern):
        if value is not None:
            require_classic(rules, f"{name}=")
            if variant is not None:
                raise ValueError(f"{name}= is for classic 9x9 Sudoku only, not for variants")
    request = _Request(count, key, first, symmetry, clue_range(clues))
    ratings = rating_range(difficulty)

    with Job(count, threads, timeout, progress) as job:
        if variant is not None:
            grids = list(_with_variants(job, request, rules, variant_names(variant)))
            return grids[0] if n is None else grids
        if not rules.is_classic:
            puzzles, _ = _native.generate_general(job, *request, rules, [])
        elif pattern is None and technique is None:
            puzzles = _native.generate(job, *request, ratings)
        else:
            mask = None if pattern is None else as_pattern(pattern)
            puzzles = _native.generate_to_order(job, *request, ratings, mask, technique)
    if n is not None and is_plain(rules):
        return puzzles
    grids = [Grid._of(rules, puzzle.tobytes()) for puzzle in puzzles]
    return grids[0] if n is None else grids


def _with_variants(job: Job, request: _Request, rules: Rules, names: list[str]) -> Iterator[Grid]:
    # Even a request for no puzzles is checked.
    for at in range(0, max(request.total, 1), _VARIANTS_AT_ONCE):
        some = min(request.total - at, _VARIANTS_AT_ONCE)
        part = request._replace(total=some, start=request.start + at)
        puzzles, additions = _native.generate_general(job, *part, rules, names)
        for puzzle, (constraints, regions) in zip(puzzles, additions, strict=True):
            yield Grid._of(rules._extended(constraints, regions), puzzle.tobytes())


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
    it stops at the same share of the cells as `generate`.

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


def _check_shuffles(puzzles: Chunk, solutions: Chunk) -> None:
    for rules in puzzles.rules if isinstance(puzzles.rules, list) else [puzzles.rules]:
        if rules.box is None or rules.constraints:
            raise ValueError(f"shuffle needs boxes and no constraints, unlike {brief(rules)}")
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

    The options, `errors="blank"` among them, are as for `solve`. `rules` must be classic 9x9.
    """
    lenient = is_lenient(errors, "blank")
    batch = as_batch(puzzles, rules, givens_for="canonical", classic_for="canonical")
    with batch.job(threads, timeout, progress) as job:
        return batch.map_grids(lambda chunk, _: _native.canonical(job, chunk, lenient))
