"""Ratings: against Sudoku Explainer's, in every kind, and for puzzles that are not proper."""

import math

import numpy as np
import pytest

import bitdoku
from helpers.support import (
    AMBIGUOUS,
    CLASHING,
    PENCIL_MARKS,
    PUZZLE,
    RATED,
    SHARED,
    SOLUTION,
    UNSOLVABLE,
    cells,
    marks,
    needs_shared,
    rated,
)

FAULTS = [
    ("not a puzzle", bitdoku.InvalidPuzzleError),
    (CLASHING, bitdoku.InvalidPuzzleError),
    (UNSOLVABLE, bitdoku.NoSolutionError),
    (AMBIGUOUS, bitdoku.MultipleSolutionsError),
]


@pytest.mark.parametrize("threads", [1, 3])
def test_ratings_are_sudoku_explainers(threads):
    assert bitdoku.rate(list(RATED), threads=threads).tolist() == list(RATED.values())


def errors_in_tenths(name, every):
    """The published ratings of a sample of a shared file, and how far off ours are."""
    known = rated(SHARED / name)
    puzzles, ratings = list(known)[::every], np.array(list(known.values()))[::every]
    return ratings, np.rint(10 * abs(bitdoku.rate(puzzles) - ratings))


@needs_shared
@pytest.mark.parametrize(
    ("name", "every"), [("corpus/typical.txt", 10), ("ratings/by_rating.txt", 9)]
)
def test_public_ratings_agree(name, every):
    ratings, errors = errors_in_tenths(name, every)
    assert (errors == 0).mean() >= 0.999
    assert all((errors[ratings == rating] == 0).mean() >= 0.95 for rating in set(ratings))


@needs_shared
@pytest.mark.parametrize(
    ("name", "every"), [("ratings/18_clue.txt", 4), ("ratings/extreme.txt", 33)]
)
def test_the_hardest_public_ratings_nearly_agree(name, every):
    _, errors = errors_in_tenths(name, every)
    assert errors.max() <= 2
    assert (errors == 0).mean() >= 0.75


def test_every_kind_rates_alike():
    for puzzle, rating in list(RATED.items())[::9]:
        grid = cells(puzzle).reshape(9, 9)
        kinds = puzzle, grid, grid.tolist(), marks(puzzle), bitdoku.Grid(grid), bitdoku.Board(grid)
        found = [bitdoku.rate(kind) for kind in kinds]
        assert found == [rating] * len(kinds)
        assert {type(value) for value in found} == {float}


def test_a_batch_keeps_its_shape():
    ratings = bitdoku.rate(cells(list(RATED)[:6]).reshape(2, 3, 9, 9))
    assert (ratings.shape, ratings.dtype) == ((2, 3), np.float64)
    assert bitdoku.rate([]).shape == (0,)


def test_a_full_grid_rates_zero_and_one_blank_one():
    assert bitdoku.rate([SOLUTION, "." + SOLUTION[1:]]).tolist() == [0.0, 1.0]


def test_a_boards_lone_candidate_is_still_to_be_placed():
    board = bitdoku.Board("." + SOLUTION[1:])
    assert bitdoku.rate([board, bitdoku.Grid(SOLUTION)]).tolist() == [1.0, 0.0]


def test_a_boards_eliminations_make_it_easier():
    puzzle = next(puzzle for puzzle, rating in RATED.items() if rating > 8)
    board, solution = bitdoku.Board(puzzle), cells(bitdoku.solve(puzzle)).reshape(9, 9)
    for row, column in np.ndindex(9, 9):
        for digit in set(board.candidates(row, column)) - {solution[row, column]}:
            board.eliminate(row, column, digit)
    assert bitdoku.rate(board) == 1.2


@pytest.mark.parametrize("function", [bitdoku.rate, bitdoku.hint, bitdoku.explain])
@pytest.mark.parametrize(("puzzle", "error"), FAULTS)
def test_an_improper_puzzle_raises(function, puzzle, error):
    with pytest.raises(error) as raised:
        function(puzzle)
    assert raised.value.index is None


def test_a_bad_row_is_named_or_gets_nan():
    batch = [PUZZLE, *(puzzle for puzzle, _ in FAULTS), PUZZLE]
    with pytest.raises(bitdoku.InvalidPuzzleError) as raised:
        bitdoku.rate(batch)
    assert raised.value.index == 1
    ratings = bitdoku.rate(batch, errors="nan")
    assert np.isnan(ratings).tolist() == [False, True, True, True, True, False]
    assert ratings[-1] == bitdoku.rate(PUZZLE)
    assert math.isnan(bitdoku.rate(AMBIGUOUS, errors="nan"))
    with pytest.raises(ValueError, match="'raise' or 'nan'"):
        bitdoku.rate(PUZZLE, errors="blank")


@pytest.mark.parametrize("function", [bitdoku.rate, bitdoku.explain])
def test_a_timeout_reaches_inside_one_puzzle(function):
    with pytest.raises(TimeoutError):
        function(PENCIL_MARKS[-1], timeout=0.01)


def test_progress_counts_the_puzzles(capsys):
    bitdoku.rate([PUZZLE] * 7, progress=True)
    assert "7/7" in capsys.readouterr().err
