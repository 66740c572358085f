import itertools
import random

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, generate, minimize
from helpers.support import AMBIGUOUS, CLASHING, UNSOLVABLE

IMAGES = {
    None: lambda pattern: pattern,
    "rotate180": lambda pattern: pattern[..., ::-1, ::-1],
    "rotate90": lambda pattern: np.rot90(pattern, axes=(-2, -1)),
    "mirror": lambda pattern: pattern[..., ::-1],
    "flip": lambda pattern: pattern[..., ::-1, :],
    "diagonal": lambda pattern: pattern.swapaxes(-2, -1),
}
FEWEST = {None: 17, "rotate180": 19, "rotate90": 24, "mirror": 18, "flip": 18, "diagonal": 18}


def clue_counts(puzzles):
    return np.count_nonzero(puzzles, axis=(-2, -1))


def are_unique(puzzles):
    """By the classic solver, which the generator does not use."""
    solutions = bitdoku.solve(puzzles, unique=True, errors="blank", method="bitmask")
    return solutions.all(axis=(-2, -1))


def is_minimal(puzzle, symmetry=None):
    groups = np.eye(81, dtype=bool)[puzzle.ravel() > 0].reshape(-1, 9, 9)
    for _ in range(3):
        groups = groups | IMAGES[symmetry](groups)
    return not are_unique(np.where(groups, 0, puzzle)).any()


@pytest.mark.parametrize("symmetry", IMAGES)
def test_puzzles_are_unique_symmetric_and_minimal(symmetry):
    puzzles = generate(200, seed=1, symmetry=symmetry)
    assert (puzzles.shape, puzzles.dtype) == ((200, 9, 9), np.uint8)
    assert are_unique(puzzles).all()
    assert np.array_equal(IMAGES[symmetry](puzzles > 0), puzzles > 0)
    assert all(is_minimal(puzzle, symmetry) for puzzle in puzzles[:10])
    assert len(np.unique(bitdoku.canonical(puzzles), axis=0)) == 200


@pytest.mark.parametrize("symmetry", IMAGES)
def test_every_clue_count_is_met_exactly_or_refused_with_the_range(symmetry):
    for clues in range(-1, 84):
        if FEWEST[symmetry] <= clues < 20:
            continue  # These take seconds.
        if FEWEST[symmetry] <= clues <= 81 and (symmetry != "rotate90" or clues % 4 < 2):
            puzzles = generate(2, seed=clues, clues=clues, symmetry=symmetry)
            assert clue_counts(puzzles).tolist() == [clues, clues]
            assert are_unique(puzzles).all()
            assert np.array_equal(IMAGES[symmetry](puzzles > 0), puzzles > 0)
        else:
            with pytest.raises(ValueError, match=f"from {FEWEST[symmetry]} to 81"):
                generate(clues=clues, symmetry=symmetry)


def test_each_count_of_a_range_is_equally_likely():
    counts = np.bincount(clue_counts(generate(1200, seed=2, clues=(23, 28))))
    assert len(counts) == 29
    assert not counts[:23].any()
    assert (abs(counts[23:] - 200) < 50).all()


def test_a_range_is_narrowed_to_the_counts_that_work():
    wide = generate(20, seed=3, clues=(70, 10**30), symmetry="rotate90")
    assert set(clue_counts(wide)) == {72, 73, 76, 77, 80, 81}
    assert np.array_equal(wide, generate(20, seed=3, clues=np.array([72, 81]), symmetry="rotate90"))


def test_81_clues_are_full_grids():
    assert bitdoku.check(generate(500, seed=4, clues=81)).all()


def test_one_puzzle_is_a_grid_and_none_is_an_empty_batch():
    assert generate(seed=5, start=2) == Grid(generate(3, seed=5)[2])
    assert generate(0).shape == (0, 9, 9)
    assert generate(0, difficulty="hard", symmetry="flip").shape == (0, 9, 9)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"n": -1}, ValueError, "n must be 0 or more"),
        ({"n": 2.0}, TypeError, "n must be a whole number"),
        ({"n": 10**13}, MemoryError, "allocate"),
        ({"n": 10**30}, MemoryError, "do not fit"),
        ({"seed": -1}, ValueError, "seed must be 0 or more"),
        ({"seed": "1"}, TypeError, "seed must be a whole number"),
        ({"seed": 1.5}, TypeError, "seed must be a whole number"),
        ({"start": -1}, ValueError, "start must be 0 or more"),
        ({"start": 2**64}, ValueError, "start is too large"),
        ({"n": 2, "start": 2**64 - 1}, ValueError, "start is too large"),
        ({"clues": (30, 25)}, ValueError, "low at most high"),
        ({"clues": (10, 16)}, ValueError, "from 17 to 81"),
        ({"clues": (25, 26, 27)}, ValueError, "a number or a pair"),
        ({"clues": range(25, 27)}, TypeError, "inclusive pair"),
        ({"clues": 30.5}, TypeError, "clues must be a whole number"),
        ({"clues": (26, 27), "symmetry": "rotate90"}, ValueError, "multiple of 4"),
        ({"symmetry": "spiral"}, ValueError, "'rotate180', 'rotate90', .* not 'spiral'"),
        ({"symmetry": True}, TypeError, "symmetry must be a name"),
        ({"difficulty": "evil"}, ValueError, "'easy', .* not 'evil'"),
        ({"difficulty": (3, 2)}, ValueError, "low at most high"),
        ({"difficulty": (float("nan"), 2)}, ValueError, "low at most high"),
        ({"difficulty": (11.8, 11.9)}, ValueError, r"9\.1 to 1\d\.\d"),
        ({"difficulty": (12, 13), "clues": 24}, ValueError, r"9\.1 to 1\d\.\d"),
        ({"difficulty": (1.0, 1.1)}, ValueError, r"one of 1\.2, 1\.5"),
        ({"difficulty": (9.5, 11), "clues": 60}, ValueError, "with those clues"),
        ({"difficulty": (5.8, 6.1)}, ValueError, r"5\.6 to 5\.7"),
        ({"difficulty": (7.11, 7.19)}, ValueError, "out of practical reach"),
        ({"difficulty": "diabolical", "clues": 75}, ValueError, "with those clues"),
        ({"difficulty": "easy", "clues": 81}, ValueError, "with those clues"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(options, error, message):
    with pytest.raises(error, match=message):
        generate(**options)


def test_unseeded_calls_are_fresh_and_leave_global_randomness_alone():
    def global_state():
        return random.getstate(), repr(np.random.get_state())  # noqa: NPY002

    before, grid = global_state(), generate(seed=0, clues=81)
    for call in generate, lambda: minimize(grid), lambda: bitdoku.shuffle(grid):
        assert len({call() for _ in range(5)}) == 5
    assert global_state() == before


def test_every_seed_finishes():
    puzzles = [generate(seed=seed) for seed in range(500)]
    assert len(set(puzzles)) == 500
    assert are_unique(bitdoku.to_array(puzzles)).all()


def test_sixty_percent_blank_is_unique_for_each_seed():
    assert are_unique(bitdoku.to_array([generate(seed=s, clues=32) for s in range(20)])).all()


@pytest.mark.parametrize(
    "call",
    [
        lambda: generate(10**6, timeout=0.05),
        lambda: generate(10**6, clues=81, timeout=0.05),
        lambda: generate(1000, clues=21, threads=2, timeout=0.05),
        lambda: generate(clues=21, difficulty=(9, 9), timeout=0.05),
        lambda: minimize(np.broadcast_to(generate(clues=81), (10**6, 9, 9)), timeout=0.05),
    ],
)
def test_a_long_call_can_be_stopped(call):
    with pytest.raises(TimeoutError):
        call()


def test_progress_counts_each_result_once(capsys):
    puzzles = generate(40, seed=6, clues=30, difficulty="medium", progress=True)
    assert "40/40" in capsys.readouterr().err.splitlines()[-1]
    minimize(puzzles, progress=True)
    assert "40/40" in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.parametrize(
    ("difficulty", "low", "high"),
    [
        ("easy", 1.0, 1.4),
        ("medium", 1.5, 2.4),
        ("hard", 2.5, 4.9),
        ("diabolical", 5.0, 11.9),
        ((7.1, 7.2), 7.1, 7.2),
        (np.float32(4.2), 4.2, 4.2),
        ((8.3, float("inf")), 8.3, 11.9),
    ],
)
def test_a_difficulty_selects_by_rating(difficulty, low, high):
    puzzles = generate(30, seed=7, difficulty=difficulty)
    ratings = bitdoku.rate(puzzles)
    assert low - 0.01 < ratings.min() <= ratings.max() < high + 0.01
    assert are_unique(puzzles).all()
    assert is_minimal(puzzles[0])


def test_a_difficulty_combines_with_clues_and_symmetry():
    puzzles = generate(20, seed=8, clues=(28, 81), symmetry="mirror", difficulty=(2.5, 4.9))
    assert ((bitdoku.rate(puzzles) >= 2.5) & (bitdoku.rate(puzzles) < 5)).all()
    assert (clue_counts(puzzles) >= 28).all()
    assert np.array_equal(IMAGES["mirror"](puzzles > 0), puzzles > 0)
    assert bitdoku.rate(generate(seed=8, clues=75, difficulty=1.0)) == 1.0


def test_minimize_keeps_the_solution_and_leaves_a_minimal_subset():
    puzzles = generate(60, seed=9, clues=(24, 81)).reshape(3, 20, 9, 9)
    before = puzzles.copy()
    minimal = minimize(puzzles, seed=1)
    assert np.array_equal(puzzles, before)
    assert ((minimal == puzzles) | (minimal == 0)).all()
    assert are_unique(minimal).all()
    assert all(map(is_minimal, minimal[0]))
    assert np.array_equal(minimize(minimal), minimal)


def test_minimize_returns_the_kind_that_came_in():
    grid = generate(seed=10, clues=50)
    minimal = minimize(grid, seed=1)
    assert isinstance(minimal, Grid)
    assert minimize(str(grid), seed=1) == str(minimal)
    assert minimize([]) == []


@pytest.mark.parametrize(
    ("bad", "error"),
    [
        ("123", bitdoku.InvalidPuzzleError),
        (CLASHING, bitdoku.InvalidPuzzleError),
        (UNSOLVABLE, bitdoku.NoSolutionError),
        (AMBIGUOUS, bitdoku.MultipleSolutionsError),
    ],
)
def test_minimize_names_the_first_puzzle_that_is_not_proper(bad, error):
    good = itertools.repeat(str(generate(seed=11)), 1500)
    with pytest.raises(error) as raised:
        minimize([*good, bad, "." * 81, *[bad] * 2000], threads=3)
    assert raised.value.index == 1500


def test_a_difficulty_goes_with_a_clue_count_that_few_attempts_reach():
    puzzle = generate(clues=24, symmetry="rotate90", difficulty="easy", seed=1)
    assert np.count_nonzero(puzzle) == 24
    assert bitdoku.rate(puzzle) < 1.5
