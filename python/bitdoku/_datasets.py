"""Generating puzzles."""

from collections.abc import Iterator
from typing import Any, NamedTuple, SupportsIndex, Unpack, overload

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._chunk import is_plain
from ._grid import Grid
from ._kinds import require_classic
from ._native import Job
from ._options import (
    Clues,
    Difficulty,
    Origin,
    Symmetry,
    Variants,
    check_fits,
    clue_range,
    natural,
    origin,
    rating_range,
    variant_names,
)
from ._pattern import as_pattern
from ._rules import Rules, RulesLike, as_rules, is_rule_word

_VARIANTS_AT_ONCE = 4096
"""Until they become `Grid`s, puzzles with constraints take some kilobytes each."""


class _Request(NamedTuple):
    """The first arguments of each native generator."""

    total: int
    key: int
    start: int
    symmetry: str | None
    clues: tuple[int, int] | None
    ratings: tuple[int, int] | None
    technique: str | None


class _Recipe(Origin, total=False):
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
            and above 12x12 with most constraints, that would take hours, so more clues are left.
            A classic puzzle may have as few as 17, which takes about a second.
        symmetry: Of the pattern of clues: "rotate180", "rotate90", "mirror" (left to right),
            "flip" (top to bottom) or "diagonal".
        difficulty: An inclusive range of the ratings that `rate` gives, or "easy" (below 1.5),
            "medium" (below 2.5), "hard" (below 5) or "diabolical". From 9.5 on, each puzzle
            takes a second or much more. Unless it is classic 9x9, a puzzle made for a
            difficulty or a technique need not be minimal, and a killer may have givens.
        technique: The hardest step of each puzzle's modern explanation, such as "x_wing".
        pattern: A (9, 9) mask, or a puzzle, with clues exactly where they are to be. It is for
            classic 9x9 only.
        rules: As for `solve`.
        variant: One or a list of "killer", "jigsaw", "thermo", "arrow", "kropki", "xv",
            "sandwich", "renban" and "whispers". Each puzzle gets constraints of its own, beyond
            `rules`. A jigsaw needs one square grid, and a sandwich one grid.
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
    if pattern is not None:
        require_classic(rules, "pattern=")
        if variant is not None:
            raise ValueError("pattern= is for classic 9x9 Sudoku only, not for variants")
    wishes = clue_range(clues), rating_range(difficulty), technique
    request = _Request(count, key, first, symmetry, *wishes)

    with Job(count, threads, timeout, progress) as job:
        if variant is not None:
            grids = list(_with_variants(job, request, rules, variant_names(variant)))
            return grids[0] if n is None else grids
        if not rules.is_classic:
            puzzles, _ = _native.generate_general(job, *request, rules, [])
        else:
            mask = None if pattern is None else as_pattern(pattern)
            puzzles = _native.generate_classic(job, *request[:-1], mask, technique)
    if n is not None and is_plain(rules):
        return puzzles
    grids = [Grid._of(rules, puzzle.tobytes()) for puzzle in puzzles]
    return grids[0] if n is None else grids


def _with_variants(job: Job, request: _Request, rules: Rules, names: list[str]) -> Iterator[Grid]:
    for name in names:
        if is_rule_word(name):
            raise ValueError(f"{name!r} is the same in every puzzle, so pass it as rules={name!r}")
    # Even a request for no puzzles is checked.
    for at in range(0, max(request.total, 1), _VARIANTS_AT_ONCE):
        some = min(request.total - at, _VARIANTS_AT_ONCE)
        part = request._replace(total=some, start=request.start + at)
        puzzles, additions = _native.generate_general(job, *part, rules, names)
        for puzzle, (constraints, regions) in zip(puzzles, additions, strict=True):
            yield Grid._of(rules._extended(constraints, regions), puzzle.tobytes())
