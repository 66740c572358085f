"""Seeds are a stored format. If a pinned value fails, mend the code: never the value."""

import hashlib
import os
import subprocess
import sys

import numpy as np
import pytest

import bitdoku
from bitdoku import generate, minimize, shuffle
from oracles import seed_reference as reference

LAST = 2**64 - 1

PINNED = {
    "generate(300, seed=0)": "24f480a784d4da0f",
    "generate(300, seed=1, clues=81)": "a6fe3846e4b282c8",
    "generate(3, seed=2, clues=(0, 21))": "1e2912d2cf1e023b",
    "generate(100, seed=3, clues=(23, 60))": "d2a438c034cc62ad",
    "generate(50, seed=4, symmetry='rotate180')": "ad44bf6c524f055a",
    "generate(50, seed=4, symmetry='rotate90')": "9a10ae07645cce7e",
    "generate(50, seed=4, symmetry='mirror')": "bba3ef652bec75b4",
    "generate(50, seed=4, symmetry='flip')": "140ae6e9f92eb5f9",
    "generate(50, seed=4, symmetry='diagonal')": "34d40707f645b208",
    "generate(30, seed=5, symmetry='rotate180', clues=(0, 99))": "7e1e099b73699351",
    "generate(30, seed=5, symmetry='rotate90', clues=(0, 99))": "b5ef157a59ce109a",
    "generate(30, seed=5, symmetry='mirror', clues=(0, 99))": "02781f6c8a629d3d",
    "generate(30, seed=5, symmetry='flip', clues=(0, 99))": "9869abe496c9e990",
    "generate(30, seed=5, symmetry='diagonal', clues=(0, 99))": "4faea0ad721f54a7",
    "generate(10, seed=6, difficulty='easy')": "7c6e8ad197b4c169",
    "generate(20, seed=6, difficulty='medium', clues=(25, 40))": "5b2993ada2ab4b9c",
    "generate(5, seed=2**128 - 1, start=2**64 - 5)": "0156ea2d8078d24f",
    "generate(5, seed=2**128)": "ab28430f437b0081",
    "minimize(generate(100, seed=7, clues=50), seed=8, start=9)": "f01b2e4ca3c944e8",
    "shuffle(generate(100, seed=7), seed=8, start=9, copies=3)": "254e312278aa90b1",
}


def digest(grids):
    return hashlib.sha256(grids.tobytes()).hexdigest()[:16]


def is_unique(grid):
    return bitdoku.solve(grid, unique=True, errors="blank", method="bitmask").all()


def test_the_first_puzzle_of_seed_0():
    line = "..3.....1...8..7..94.1...2..2.6.........4...8..5..........1.....1.5.794226....5.3"
    assert str(generate(seed=0)) == line


@pytest.mark.parametrize("call", PINNED)
def test_pinned_output(call):
    assert digest(eval(call, vars(bitdoku).copy())) == PINNED[call]


@pytest.mark.parametrize("backend", ["avx2", "portable"])
def test_every_backend_gives_the_pinned_output(backend):
    calls = [next(iter(PINNED)), *list(PINNED)[-2:]]
    script = "import hashlib; from bitdoku import *\n" + "\n".join(
        f"print(hashlib.sha256({call}.tobytes()).hexdigest()[:16])" for call in calls
    )
    environment = {**os.environ, "BITDOKU_BACKEND": backend}
    output = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert output.split() == [PINNED[call] for call in calls]


@pytest.mark.parametrize(
    ("symmetry", "clues", "counts"),
    [
        (None, None, ()),
        (None, 24, [24]),
        (None, (30, 90), range(30, 82)),
        ("rotate180", (30, 33), range(30, 34)),
        ("rotate90", (30, 38), [32, 33, 36, 37]),
        ("rotate90", None, ()),
        ("mirror", 31, [31]),
        ("flip", None, ()),
        ("diagonal", (78, 80), [78, 79, 80]),
    ],
)
def test_generate_follows_the_documented_format(symmetry, clues, counts):
    seed = 2**100 + 12345
    puzzles = generate(3, seed=seed, start=LAST - 2, clues=clues, symmetry=symmetry)
    for index, puzzle in enumerate(puzzles, LAST - 2):
        assert np.array_equal(puzzle, reference.generate(seed, index, is_unique, symmetry, counts))


def test_a_difficulty_follows_the_documented_format():
    def is_medium(grid):
        return 1.5 <= bitdoku.rate(grid) < 2.5

    for index, puzzle in enumerate(generate(5, seed=1, clues=(30, 50), difficulty="medium")):
        expected = reference.generate(1, index, is_unique, None, range(30, 51), is_medium)
        assert np.array_equal(puzzle, expected)


def test_minimize_and_shuffle_follow_the_documented_format():
    puzzles = generate(8, seed=1, clues=40)
    minimal = minimize(puzzles, seed=2, start=LAST - 7)
    copies = shuffle(puzzles, seed=2, start=LAST - 7, copies=4)
    for row, puzzle in enumerate(puzzles):
        index = LAST - 7 + row
        assert np.array_equal(minimal[row], reference.minimize(puzzle, 2, index, is_unique))
        for copy in range(4):
            assert np.array_equal(copies[copy, row], reference.shuffle(puzzle, 2, index, copy))


@pytest.mark.parametrize(
    "options", [{}, {"clues": (24, 30), "symmetry": "diagonal"}, {"difficulty": "medium"}]
)
def test_threads_and_splits_change_nothing(options):
    whole = generate(1100, seed=3, threads=1, **options)
    assert np.array_equal(generate(1100, seed=3, threads=3, **options), whole)
    for start, stop in (0, 1), (1, 8), (1000, 1100):
        part = generate(stop - start, seed=3, start=start, **options)
        assert np.array_equal(part, whole[start:stop])


@pytest.mark.parametrize("function", [minimize, shuffle])
def test_a_batch_that_is_converted_in_chunks_is_numbered_throughout(function):
    puzzles = np.broadcast_to(generate(seed=4, clues=28), (17_000, 9, 9)).astype(np.int32)
    tail = function(puzzles[-50:].astype(np.uint8), seed=5, start=17_000 - 50)
    assert np.array_equal(function(puzzles, seed=5)[-50:], tail)


def test_numpy_integers_mean_what_python_integers_do():
    ours = generate(np.int8(2), seed=np.uint64(LAST), start=np.uint64(LAST - 1), clues=np.int64(40))
    assert np.array_equal(ours, generate(2, seed=LAST, start=LAST - 1, clues=(40, 40)))


def test_no_two_seeds_or_options_share_a_grid():
    seeds = [0, 1, 2**32, 2**64, 2**64 + 1, 2**128, 2**128 + 1, 10**5000]
    sets = [generate(3, seed=seed, clues=clues) for seed in seeds for clues in (None, 30, 81)]
    solutions = bitdoku.solve(np.concatenate(sets))
    assert len(np.unique(solutions, axis=0)) == len(solutions)
