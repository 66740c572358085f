"""Puzzles that are sparser or harder than random ones."""

import heapq
import itertools

import numpy as np
import pytest

import bitdoku
from bitdoku import generate
from oracles import seed_reference as reference

BASICS = ["full_house", "hidden_single", "naked_single", "pointing", "claiming"]
PATTERN = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


def clue_counts(puzzles):
    return np.count_nonzero(puzzles, axis=(-2, -1))


def are_unique(puzzles):
    """By the classic solver, which the generator does not use."""
    return bitdoku.solve(puzzles, unique=True, errors="blank", method="bitmask").all()


def is_unique(grid):
    return bitdoku.count_solutions(grid, limit=2) == 1


def basic(grids):
    """Those of some grids that singles, pointing and claiming solve."""
    grids = np.array(grids, np.uint8).reshape(-1, 9, 9)
    proper = grids[bitdoku.analyze(grids).status == bitdoku.Status.UNIQUE]
    explained = (bitdoku.explain(grid, ladder="modern", techniques=BASICS) for grid in proper)
    placed = [sum(len(step.placements) for step in steps) for steps in explained]
    return list(proper[placed + clue_counts(proper) == 81])


def changed(grid, cell, digit):
    grid = grid.copy()
    grid.flat[cell] = digit
    return grid


def bases(grid):
    return [changed(grid, cell, 0) for cell in np.flatnonzero(grid)]


def thinned(count, seed, index):
    """The search among neighbours of docs/internals/seeds.md, in plain Python."""
    stream = reference.Stream(seed, index, 0, 4 | count << 16 | count << 24)
    stream.below(1)
    grids, misses, seen = [], [], set()
    for _ in range(16):
        reference.fill(full := np.zeros((9, 9), np.uint8), stream)
        full = reference.transformed(full, stream)
        grids.append(reference.dig(full, stream.shuffled(range(81)), count, is_unique))
    while True:
        for grid in grids:
            if clue_counts(grid) == count:
                return grid
            if grid.tobytes() not in seen:
                seen.add(grid.tobytes())
                heapq.heappush(misses, (clue_counts(grid), -len(seen), grid))
        near = heapq.heappop(misses)[-1]
        changes = itertools.product(bases(near), range(81), range(1, 10))
        grids = basic(
            [changed(base, at, digit) for base, at, digit in changes if not base.flat[at]]
        )
        grids = newest = [grid for grid in grids if (grid != near).any()]
        while newest and clue_counts(newest[0]) > count:
            fewer = basic([base for grid in newest for base in bases(grid)])
            newest = list({grid.tobytes(): grid for grid in fewer}.values())
            grids = grids + newest
        grids = stream.shuffled(grids)


def test_a_sparse_puzzle_follows_the_documented_format():
    assert (generate(1, clues=20, seed=5, start=7)[0] == thinned(20, 5, 7)).all()


@pytest.mark.parametrize(("clues", "count"), [(20, 20), (19, 10), (18, 4)])
def test_sparse_puzzles_are_unique_and_unrelated(clues, count):
    puzzles = generate(count, clues=clues, seed=1)
    assert (clue_counts(puzzles) == clues).all()
    assert are_unique(puzzles)
    assert len(np.unique(bitdoku.canonical(bitdoku.solve(puzzles)), axis=0)) == count


def test_17_clues():
    puzzle = generate(clues=17, seed=9)
    assert clue_counts(np.asarray(puzzle)) == 17
    assert are_unique(np.asarray(puzzle))


def test_a_range_is_sparse_only_if_it_holds_no_other_count():
    assert set(clue_counts(generate(12, clues=(19, 20), seed=1))) == {19, 20}
    assert (generate(3, clues=(17, 22), seed=1) == generate(3, clues=(21, 22), seed=1)).all()


@pytest.mark.parametrize("rating", [(9.1, 9.1), (9.3, 11.9)])
def test_hard_puzzles_are_minimal_and_rate_as_asked(rating):
    puzzles = generate(3, difficulty=rating, seed=1)
    assert are_unique(puzzles)
    assert all(rating[0] <= each <= rating[1] for each in bitdoku.rate(puzzles))
    assert (bitdoku.minimize(puzzles) == puzzles).all()


@pytest.mark.parametrize(
    ("clues", "difficulty"),
    [(19, (5, 11.9)), (20, (8.3, 9)), (32, (9.1, 11.9)), (40, (8.5, 11.9))],
)
def test_a_difficulty_goes_with_any_clues(clues, difficulty):
    puzzle = np.asarray(generate(clues=clues, difficulty=difficulty, seed=1))
    assert clue_counts(puzzle) == clues
    assert difficulty[0] <= bitdoku.rate(puzzle) <= difficulty[1]


def test_they_go_with_a_symmetry_a_pattern_and_a_technique():
    puzzle = np.asarray(generate(difficulty=(9.1, 11.9), symmetry="mirror", seed=1))
    assert ((puzzle != 0) == (puzzle[:, ::-1] != 0)).all()
    assert bitdoku.rate(puzzle) >= 9.1
    puzzle = np.asarray(generate(difficulty=(9.3, 11.9), pattern=PATTERN, seed=1))
    assert ((puzzle != 0) == (bitdoku.to_array(PATTERN) != 0)).all()
    assert bitdoku.rate(puzzle) >= 9.3
    for technique, options in [
        ("xy_wing", {"clues": 19}),
        ("dynamic_forcing_chain_plus", {"difficulty": (9.1, 11.9), "pattern": PATTERN}),
        ("nested_forcing_chain", {"difficulty": (9.1, 11.9), "pattern": PATTERN}),
    ]:
        steps = bitdoku.explain(generate(technique=technique, seed=1, **options), ladder="modern")
        assert max(steps, key=lambda step: step.rating).technique == technique


@pytest.mark.parametrize("options", [{"clues": 20}, {"difficulty": (9.1, 11.9)}])
def test_a_seed_holds_in_any_split(options):
    whole = generate(4, seed=3, threads=1, **options)
    assert (generate(2, seed=3, start=2, threads=3, **options) == whole[2:]).all()


@pytest.mark.parametrize(
    ("options", "pinned"),
    [
        (
            {"clues": 20, "seed": 1},
            "1.5.......24............79.....29..4.7.8.1.2...6........3...6.1...37...........4.",
        ),
        (
            {"clues": 18, "seed": 1},
            "...84....97.....6............8....5..6...3....5...79..7...........5.9...4.....2.8",
        ),
        (
            {"clues": (19, 20), "symmetry": "diagonal", "seed": 1},
            ".....8.....1.49....2......8.....19...5......726.5.3......3...5.......42...8.1....",
        ),
        # These also rest on the ratings.
        (
            {"clues": 20, "difficulty": "hard", "seed": 1},
            "...2.3.1.4............6...57.6.8.......6...9...3...4.......574..81.3..........9..",
        ),
        (
            {"difficulty": (9.1, 11.9), "seed": 1},
            "...2...5.....53..4..37...9...281........4...93..5.74...1.......5..63...7....7.86.",
        ),
        (
            {"difficulty": (10, 11.9), "seed": 4},
            ".3.....2.7..6..31..41.....7..4..7..8.....3.42.2..1.57..5.79....9..3.......3..8...",
        ),
        (
            {"difficulty": (10.5, 11.9), "pattern": PATTERN, "seed": 1},
            "5.......9.1.7...2...6...3...7.6.8.......9.......41..8.9.....5...8...2.1...3.....6",
        ),
    ],
)
def test_seeds_are_pinned(options, pinned):
    assert str(generate(**options)) == pinned


@pytest.mark.parametrize(
    "options",
    [
        {"clues": 17},
        {"difficulty": (11, 11.9)},
        {"technique": "nested_forcing_chain"},
        {"clues": 18, "difficulty": (10, 11)},
    ],
)
def test_a_timeout_ends_a_search(options):
    with pytest.raises(TimeoutError):
        generate(50, seed=1, timeout=0.05, **options)
