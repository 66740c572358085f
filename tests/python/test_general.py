"""The general engine, against published counts, the 9x9 kernels and brute force."""

import math
import re

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules, Status
from bitdoku.constraints import Arrow, Cage
from helpers.support import (
    AMBIGUOUS,
    CLASHING,
    PUZZLE,
    SHARED,
    SOLUTION,
    cells,
    corpus,
    marks,
    needs_shared,
)

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
# A cage over a whole row rules nothing out, but only the general engine takes it.
FORCED = Rules(9, Cage([(0, column) for column in range(9)]))


def are_solutions(answers, puzzles):
    size = math.isqrt(puzzles.shape[-1])
    height = max(rows for rows in range(1, math.isqrt(size) + 1) if size % rows == 0)
    grids = answers.reshape(-1, size, size)
    views = [grids, grids.swapaxes(1, 2)]
    if height > 1:
        boxes = grids.reshape(-1, size // height, height, height, size // height).swapaxes(2, 3)
        views.append(boxes.reshape(-1, size, size))
    is_legal = all((np.sort(view) == np.arange(1, size + 1)).all() for view in views)
    return is_legal and ((puzzles == 0) | (puzzles == answers)).all()


@needs_shared
@pytest.mark.parametrize("size", [4, 6, 8, 10, 12, 16, 25])
def test_every_known_count_of_the_other_sizes(size):
    texts = (path.read_text() for path in sorted(SHARED.glob(f"sizes/{size}_*.txt")))
    rows = [line.split() for text in texts for line in text.splitlines() if "?" not in line]
    puzzles = np.array([list(map(SYMBOLS.index, line)) for line, _ in rows], np.uint8)
    answers, statuses = bitdoku.analyze(puzzles, rules=size)
    assert statuses.tolist() == [int(count) for _, count in rows]
    assert are_solutions(answers, puzzles)


@pytest.mark.parametrize("size", range(4, 26))
def test_an_empty_grid_of_any_size_has_many_solutions(size):
    empty = np.zeros(size * size, np.uint8)
    found = bitdoku.solutions(empty, rules=size)
    answers = np.array([next(found) for _ in range(20)])
    assert are_solutions(answers, empty)
    assert len(np.unique(answers, axis=0)) == 20
    assert bitdoku.count_solutions(empty, rules=size, limit=250) == 250


def test_the_published_numbers_of_grids():
    assert bitdoku.count_solutions("." * 16, rules=4, limit=None) == 288
    assert bitdoku.count_solutions("." * 25, rules=5, limit=None) == 161_280


@pytest.mark.parametrize("size", [12, 25])
def test_a_timeout_reaches_inside_one_puzzle(size):
    with pytest.raises(TimeoutError):
        bitdoku.count_solutions("." * size**2, rules=size, limit=None, timeout=0.05)


def test_forced_onto_classic_puzzles_it_gives_their_counts():
    cases = corpus("easy", "hard", "very_hard", "ambiguous", "unsolvable", "invalid")
    puzzles = cells([case.puzzle for case in cases])
    counts = bitdoku.count_solutions(puzzles, rules=FORCED, limit=None)
    assert counts.tolist() == [case.count for case in cases]
    traps = corpus("traps")
    counts = bitdoku.count_solutions([case.puzzle for case in traps], rules=FORCED, limit=2)
    assert counts.tolist() == [case.count for case in traps]


@needs_shared
@pytest.mark.parametrize(
    "name", ["kaggle", "typical", "17_clue", "magictour", "hardest", "ambiguous", "counts", "traps"]
)
def test_forced_onto_the_public_sets_it_agrees_with_the_fast_kernels(name):
    (path,) = SHARED.glob(f"corpus/{name}.*")
    puzzles = bitdoku.to_array(re.findall(r"^[0-9.]{81}", path.read_text(), re.MULTILINE))
    expected, found = bitdoku.analyze(puzzles), bitdoku.analyze(puzzles, rules=FORCED)
    assert (found.status == expected.status).all()
    is_unique = expected.status == Status.UNIQUE
    assert (found.solution[is_unique] == expected.solution[is_unique]).all()
    several = puzzles[~is_unique]
    counts = bitdoku.count_solutions(several, rules=FORCED, limit=1000)
    assert (counts == bitdoku.count_solutions(several, limit=1000)).all()


def test_answers_do_not_depend_on_threads_or_neighbours():
    rng = np.random.default_rng(1)
    full = bitdoku.solve(np.zeros(144, np.uint8), rules=12)
    puzzles = np.where(rng.random((300, 144)) < 0.3, full, 0)
    together = bitdoku.solve(puzzles, rules=12, threads=2)
    assert (together == [bitdoku.solve(puzzle, rules=12) for puzzle in puzzles]).all()
    mixed = [Grid(puzzles[0], rules=12), Grid(AMBIGUOUS), Grid(AMBIGUOUS, rules=FORCED)]
    assert bitdoku.solve(mixed) == [bitdoku.solve(grid) for grid in mixed]


def test_exact_candidates_are_the_union_of_the_solutions():
    puzzles = [case.puzzle for case in corpus("ambiguous")[::4]]
    expected = [np.any(list(map(marks, bitdoku.solutions(each))), axis=0) for each in puzzles]
    assert (bitdoku.candidates(puzzles, exact=True) == expected).all()
    assert (bitdoku.candidates(PUZZLE, exact=True) == marks(SOLUTION)).all()
    assert bitdoku.candidates("." * 81, exact=True).all()
    assert not bitdoku.candidates(CLASHING, exact=True).any()


def test_exact_candidates_keep_to_the_constraints():
    rules = Rules(4, Cage(["r1c1", "r1c2"], 3))
    flags = bitdoku.candidates("." * 16, rules=rules, exact=True)
    grids = np.array(list(bitdoku.solutions(np.zeros((4, 4), np.uint8), rules=rules)))
    assert len(grids) == 288 // 6
    assert (flags == (grids[..., None] == np.arange(1, 5)).any(axis=0)).all()


@pytest.mark.parametrize("copies", [1, 20])
def test_a_timeout_reaches_inside_very_long_pill_arrows(copies):
    snake = [(row, 24 - at if row % 2 else at) for row in range(25) for at in range(25)]
    arrows = [Arrow(snake[:4], snake[4 + at : 600] + snake[4 : 4 + at]) for at in range(copies)]
    with pytest.raises(TimeoutError):
        bitdoku.solve("." * 625, rules=Rules(25, *arrows), timeout=0.05)
