import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, canonical, generate, shuffle
from helpers.support import SHARED, needs_shared

CORPUS = SHARED / "corpus"


@pytest.fixture(scope="module")
def puzzles():
    return generate(120, seed=1)


def test_a_puzzle_and_its_solution_get_the_same_transform(puzzles):
    solutions = bitdoku.solve(puzzles)
    before = puzzles.copy(), solutions.copy()
    new_puzzles, new_solutions = shuffle(puzzles, solutions, seed=2, copies=7)
    assert new_puzzles.shape == new_solutions.shape == (7, 120, 9, 9)
    assert np.array_equal(bitdoku.solve(new_puzzles, unique=True), new_solutions)
    assert np.array_equal(shuffle(puzzles, seed=2), new_puzzles[0])
    assert np.array_equal(shuffle(puzzles[50:], seed=2, start=50, copies=3), new_puzzles[:3, 50:])
    assert np.array_equal(before, (puzzles, solutions))


def test_each_puzzle_and_copy_gets_a_fresh_transform(puzzles):
    copies = shuffle(np.broadcast_to(puzzles[0], (100, 9, 9)), seed=3, copies=50)
    assert len(np.unique(copies.reshape(-1, 81), axis=0)) == 5000


def test_two_clues_land_on_every_pair_of_cells_like_theirs_equally_often():
    grid = np.zeros((9, 9), np.uint8)
    grid[0, 0] = grid[1, 3] = 5  # They share a band, and nothing else.
    cells = np.nonzero(shuffle(grid.ravel(), seed=4, copies=97_200))[1].reshape(-1, 2)
    pairs, counts = np.unique(cells, axis=0, return_counts=True)
    assert len(pairs) == 81 * 24 // 2
    # The mean is 971 and the standard deviation 44.
    assert 820 < ((counts - 100) ** 2 / 100).sum() < 1120


def test_shuffle_returns_the_kinds_that_came_in(puzzles):
    copies = shuffle(puzzles[:3], seed=5, copies=2)
    lines, expected = bitdoku.to_string(puzzles[:3]), [list(bitdoku.to_string(c)) for c in copies]
    lines = list(map(str, lines))
    assert shuffle(lines, seed=5, copies=2) == expected
    assert shuffle(lines[0], seed=5, copies=2) == [expected[0][0], expected[1][0]]
    assert shuffle(Grid(lines[0]), lines[0], seed=5) == (Grid(expected[0][0]), expected[0][0])
    assert shuffle(puzzles[:3].tolist(), seed=5, copies=2) == copies.tolist()
    assert shuffle(puzzles[:3].reshape(3, 81).astype(float), seed=5, copies=2).shape == (2, 3, 81)
    series = shuffle(pd.Series(lines, index=list("abc")), seed=5, copies=2)[1]
    assert series.to_dict() == dict(zip("abc", expected[1], strict=True))


def test_nothing_to_shuffle(puzzles):
    assert shuffle([]) == []
    assert shuffle(puzzles[:0], copies=4).shape == (4, 0, 9, 9)
    assert shuffle(puzzles, copies=0).shape == (0, 120, 9, 9)
    assert shuffle(Grid(puzzles[0]), copies=0) == []


def test_shuffle_takes_clashes_but_nothing_malformed(puzzles):
    assert len(set(shuffle("4" * 81))) == 1
    solutions = bitdoku.solve(puzzles).astype(np.int64)
    solutions[7, 0, 1] = 257
    with pytest.raises(InvalidPuzzleError, match="puzzle 7: r1c2 is 257"):
        shuffle(puzzles, solutions)
    with pytest.raises(InvalidPuzzleError, match=r"\(5,\) does not match .*\(120,\)"):
        shuffle(puzzles, solutions[:5])
    with pytest.raises(ValueError, match="copies must be 0 or more"):
        shuffle(puzzles, copies=-1)


@pytest.mark.parametrize("copies", [10**12, 2**63, 10**30])
def test_too_many_copies_raise(puzzles, copies):
    with pytest.raises(MemoryError):
        shuffle(puzzles, puzzles, copies=copies)


@pytest.mark.parametrize("function", [shuffle, canonical, bitdoku.minimize])
def test_candidates_are_refused(puzzles, function):
    for marks in bitdoku.candidates(puzzles), Board(puzzles[0]):
        with pytest.raises(InvalidPuzzleError, match="would drop the candidates"):
            function(marks)


def test_shuffled_copies_share_one_form(puzzles):
    grids = np.concatenate([puzzles, generate(120, seed=6, clues=(30, 81))])
    forms = canonical(grids, threads=1)
    assert len(np.unique(forms, axis=0)) == 240
    assert (canonical(shuffle(grids, seed=7, copies=5), threads=3) == forms).all()


@pytest.mark.parametrize(
    ("grid", "form"),
    [
        ("", ""),
        ("7", "1"),
        ("975318642", "123456789"),
        ("5...........5", "1.....1..."),
    ],
)
def test_forms_of_sparse_grids(grid, form):
    assert canonical(grid.ljust(81, ".")) == form.rjust(81, ".")


def test_canonical_names_the_first_bad_puzzle(puzzles):
    bad = puzzles.copy()
    bad[41, 8, [0, 4]], bad[90, 0, 0] = 4, 10
    with pytest.raises(InvalidPuzzleError, match="puzzle 41: digit 4 appears twice"):
        canonical(bad)
    with pytest.raises(InvalidPuzzleError, match="puzzle 40: r1c1 is 10"):
        canonical(bad[50:])
    with pytest.raises(TimeoutError):
        canonical(np.zeros((10**6, 81), np.uint8), timeout=0.05)


@needs_shared
def test_published_minlex_forms():
    words = (CORPUS / "minlex_pairs.txt").read_text().replace("0", ".").split()
    assert canonical(words[::2]) == words[1::2]


@needs_shared
def test_the_17_clue_puzzles_are_49158_classes():
    forms = canonical(shuffle(bitdoku.read(CORPUS / "17_clue.txt"), seed=8, copies=2))
    assert np.array_equal(*forms)
    assert len(np.unique(forms[0].reshape(-1, 81).view("V81"))) == 49_158


def test_canonical_and_solving_order_can_keep_a_bad_puzzles_place():
    good = bitdoku.generate(seed=1)
    dirty = ["55" + "." * 79, str(good), "N/A", None]
    forms = bitdoku.canonical(dirty, errors="blank")
    assert forms == ["." * 81, str(bitdoku.canonical(good)), "." * 81, "." * 81]
    order, rating = bitdoku.solving_order([*dirty, "." * 81], errors="blank")
    assert np.array_equal(order[1], bitdoku.solving_order(good).order)
    assert not np.delete(order + rating, 1, axis=0).any()
    for function in bitdoku.canonical, bitdoku.solving_order:
        with pytest.raises(bitdoku.InvalidPuzzleError, match="puzzle 0"):
            function(dirty)
        with pytest.raises(ValueError, match="errors must be"):
            function(dirty, errors="nan")
