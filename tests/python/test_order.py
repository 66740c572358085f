"""Puzzles to order: on a pattern, and for a technique."""

import heapq
import itertools

import numpy as np
import pytest

import bitdoku
from bitdoku import generate
from helpers.support import PUZZLE, cells
from oracles.reasoning import PEERS
from oracles.seed_reference import Stream, fill, transformed

SPARSE = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
MASK = cells(SPARSE).reshape(9, 9) != 0


def hardest(puzzle):
    return max(bitdoku.explain(puzzle, ladder="modern"), key=lambda step: step.rating).technique


def changes(near, cell):
    """The grid with each other digit in a cell, and the clues that then clash with it."""
    for digit in sorted(set(range(1, 10)) - {near[cell]}):
        grid = near.copy()
        grid[cell] = digit
        yield grid, [peer for peer in PEERS[cell] if grid[peer] == digit]


def on_pattern(mask, seed, index):
    """The search of docs/internals/seeds.md, in plain Python."""
    clues = [cell for cell in np.ndindex(9, 9) if mask[cell]]
    stream = Stream(seed ^ sum(1 << 47 + 9 * r + c for r, c in clues), index, 0, 4)
    for turn in itertools.count():
        if turn % 100 == 0:
            misses, seen = [], set()
        if misses:
            near, grids = heapq.heappop(misses)[-1], []
            for cell in clues:
                for grid, clashes in changes(near, cell):
                    if not clashes:
                        grids.append(grid)
                    elif len(clashes) == 1:
                        grids += [both for both, left in changes(grid, *clashes) if not left]
            grids = stream.shuffled(grids)
        else:
            fill(full := np.zeros((9, 9), np.uint8), stream)
            grids = [transformed(full, stream) * mask]
        for grid in grids:
            count = bitdoku.count_solutions(grid, limit=64)
            if count == 1:
                return grid
            if count and grid.tobytes() not in seen:
                seen.add(grid.tobytes())
                heapq.heappush(misses, (count, bitdoku.candidates(grid).sum(), -len(seen), grid))
    return None


@pytest.mark.parametrize(
    "mask",
    [MASK, cells(PUZZLE).reshape(9, 9) != 0, np.indices((9, 9)).sum(0) % 2 == 0, MASK | True],
    ids=["sparse", "typical", "chequered", "full"],
)
def test_the_clues_are_where_the_pattern_says(mask):
    puzzles = generate(5, pattern=mask, seed=1)
    assert ((puzzles != 0) == mask).all()
    assert (bitdoku.count_solutions(puzzles, limit=2) == 1).all()
    assert len(np.unique(bitdoku.canonical(puzzles), axis=0)) == 5
    assert (puzzles[3] == on_pattern(mask, 1, 3)).all()


def test_a_pattern_may_be_any_mask_or_a_puzzle():
    forms = MASK.tolist(), MASK.astype(int), MASK.ravel(), np.asfortranarray(MASK), SPARSE
    puzzles = {generate(pattern=form, seed=2) for form in (*forms, bitdoku.Grid(SPARSE))}
    assert puzzles == {generate(pattern=MASK, seed=2)}


@pytest.mark.parametrize(
    "technique", ["hidden_single", "x_wing", "skyscraper", "bug", "aic", "multiple_forcing_chain"]
)
def test_the_technique_is_the_hardest_step(technique):
    puzzles = generate(3, technique=technique, seed=1)
    assert list(map(hardest, puzzles)) == [technique] * 3
    assert (bitdoku.minimize(puzzles) == puzzles).all()


def test_a_technique_goes_with_the_other_options():
    puzzles = generate(3, technique="w_wing", symmetry="rotate180", clues=(28, 30), seed=1)
    assert list(map(hardest, puzzles)) == ["w_wing"] * 3
    assert ((puzzles != 0) == (puzzles[:, ::-1, ::-1] != 0)).all()
    assert set(np.count_nonzero(puzzles, axis=(1, 2))) <= {28, 29, 30}
    puzzle = generate(technique="xy_wing", pattern=MASK, seed=1)
    assert hardest(puzzle) == "xy_wing"
    assert ((np.asarray(puzzle) != 0) == MASK).all()
    assert 7.1 <= bitdoku.rate(generate(pattern=MASK, difficulty=(7.1, 7.3), seed=1)) <= 7.3


@pytest.mark.parametrize("options", [{"pattern": MASK}, {"technique": "skyscraper"}])
def test_a_seed_holds_in_any_split(options):
    whole = generate(6, seed=3, threads=1, **options)
    assert (generate(4, seed=3, start=2, threads=3, **options) == whole[2:]).all()
    assert generate(seed=3, **options) == bitdoku.Grid(whole[0]) != generate(seed=4, **options)
    assert generate(0, **options).shape == (0, 9, 9)


def test_seeds_are_pinned():
    pinned = "5.......3.1.7...8...6...9...2.6.8.......9.......15..4.3.....6...8...2.1...9.....5"
    assert str(generate(pattern=MASK, seed=1)) == pinned
    # This one also rests on the modern ladder.
    pinned = ".......5.3..9.56........1.27..3.659..4.8.........9.....18.7.....6.....21.....93.8"
    assert str(generate(technique="x_wing", seed=1)) == pinned


def without(*areas):
    mask = np.ones((9, 9), bool)
    for area in areas:
        mask[area] = False
    return mask


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pattern": np.eye(9, dtype=bool)}, "9 clues, and no puzzle has fewer than 17"),
        ({"pattern": without(np.s_[:, 3], np.s_[:, 5])}, "no clue in column 4 or column 6"),
        ({"pattern": MASK[:6, :6]}, r"\(9, 9\) mask"),
        ({"pattern": MASK, "clues": 21}, "leave out clues"),
        ({"pattern": MASK, "rules": "diagonals"}, "classic"),
        ({"pattern": MASK | True, "technique": "x_wing"}, "'x_wing' is out of practical reach"),
        ({"pattern": without((0, 0)), "difficulty": "hard"}, "out of practical reach"),
        ({"technique": "xwing"}, "no technique 'xwing'; choose from full_house"),
        ({"technique": "direct_pointing"}, "on the modern ladder"),
        ({"technique": "x_cycle"}, "easier techniques find all"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(options, message):
    with pytest.raises(ValueError, match=message):
        generate(3, **options)


def test_a_timeout_ends_a_search():
    with pytest.raises(TimeoutError):
        generate(2, technique="aligned_triple_exclusion", seed=1, timeout=0.05)
