"""Searching and judging every kind of shape, against brute force."""

import functools
import json

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, Rules, Status, SudokuError
from bitdoku.constraints import Hidden
from helpers.plans import PLANS, puzzles_of, rules_of
from helpers.support import SHARED, needs_shared
from oracles.shapes import is_solved, solutions

each_shape = pytest.mark.parametrize("name", PLANS)


@functools.cache
def cases(name):
    """Some puzzles, and all the solutions of each."""
    puzzles = np.array(list(puzzles_of(name, 3 if name == "samurai" else 9)))
    return puzzles, [list(solutions(PLANS[name][0], puzzle)) for puzzle in puzzles]


def listed(grids):
    return sorted(np.asarray(grid, np.uint8).tobytes() for grid in grids)


@each_shape
def test_counts_and_solutions(name):
    (puzzles, expected), rules = cases(name), rules_of(PLANS[name][0])
    counts = bitdoku.count_solutions(puzzles, rules=rules, limit=10**6)
    assert counts.ravel().tolist() == list(map(len, expected))
    firsts = bitdoku.analyze(puzzles, rules=rules).solution
    for puzzle, first, wanted in zip(puzzles, firsts, expected, strict=True):
        assert listed(bitdoku.solutions(puzzle.ravel(), rules=rules)) == listed(wanted)
        assert first.tobytes() in listed(wanted or [np.zeros_like(first)])


@each_shape
@pytest.mark.parametrize("digits", [3, 17], ids=["backtracking", "learning"])
def test_a_free_hidden_cell_multiplies_the_count(name, digits):
    puzzles, expected = cases(name)
    rules = rules_of(PLANS[name][0], Hidden("free", 1, range(digits)))
    counts = bitdoku.count_solutions(puzzles, rules=rules, limit=10**6)
    assert counts.ravel().tolist() == [digits * len(each) for each in expected]


def test_free_hidden_cells_do_not_repeat_a_refutation():
    puzzles, expected = cases("twodoku")
    rules = rules_of(PLANS["twodoku"][0], Hidden("free", (64, 64), range(2)))
    counts = bitdoku.count_solutions(puzzles, rules=rules, limit=2, timeout=30)
    assert counts.tolist() == [2 * bool(each) for each in expected]


@each_shape
def test_candidates_and_conflicts(name):
    (puzzles, expected), plan = cases(name), PLANS[name][0]
    rules, peers, ranks = rules_of(plan), plan.peers(), np.arange(len(plan.digits)) + 1
    for puzzle, wanted in zip(puzzles, expected, strict=True):
        exact = np.zeros((*plan.extent, len(ranks)), bool)
        plain, clashes = exact.copy(), np.zeros(plan.extent, bool)
        for solution in wanted:
            exact |= solution[..., None] == ranks
        for cell, others in peers.items():
            seen = [puzzle[other] for other in others]
            plain[cell] = ranks == puzzle[cell] if puzzle[cell] else ~np.isin(ranks, seen)
            clashes[cell] = puzzle[cell] and puzzle[cell] in seen
        grid = Grid(puzzle.ravel(), rules=rules)
        assert np.array_equal(bitdoku.candidates(grid, exact=True), exact)
        assert np.array_equal(bitdoku.candidates(grid), plain)
        assert np.array_equal(bitdoku.conflicts(grid), clashes)
        assert (bitdoku.analyze(grid).status == Status.INVALID) == clashes.any()


@each_shape
def test_check(name):
    plan, rng = PLANS[name][0], np.random.default_rng(1)
    answers = np.array([cases(name)[1][0][0]] * 40)
    for answer in answers[1:]:
        answer.flat[rng.integers(answer.size)] = rng.integers(len(plan.digits) + 2)
    verdicts = bitdoku.check(answers, rules=rules_of(plan))
    assert verdicts.ravel().tolist() == [is_solved(plan, answer) for answer in answers]


def test_messages_name_the_grid_and_the_written_digit():
    rules, puzzle = Rules("samurai"), np.zeros((21, 21), np.uint8)
    puzzle[14, 0] = puzzle[14, 4] = 5
    with pytest.raises(InvalidPuzzleError, match=r"5 appears twice in row 3 of grid 4 \(r15c1, r"):
        bitdoku.solve(puzzle, rules=rules)
    puzzle[14, 4], puzzle[0, 10] = 0, 1
    with pytest.raises(InvalidPuzzleError, match="r1c11 is in no"):
        bitdoku.solve(puzzle, rules=rules)
    with pytest.raises(InvalidPuzzleError, match="digit 0 appears twice in row 1"):
        bitdoku.solve(np.pad([[1, 0, 1, 0]], [(0, 3), (0, 0)]), rules=Rules(4, digits=range(4)))


def test_a_board_bars_a_digit_in_both_grids():
    board = Board(Grid(np.zeros((15, 15), np.uint8), rules=Rules("twodoku")))
    board.place("r7c7", 4)
    for cell, house in ("r7c1", "row 7 of grid 1"), ("r15c7", "column 1 of grid 2"):
        with pytest.raises(SudokuError, match=f"digit 4 is already in {house}"):
            board.place(cell, 4)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rules(9, grids=[(at, at) for at in range(33)]), "at most 32 grids"),
        (lambda: Rules(9, grids=[(0, 0), (0, 92)]), "100 rows and columns"),
        (lambda: Rules(25, grids=[(0, 0), (20, 20), (40, 40)]), "from 1 to 32000"),
        (lambda: Rules(9, *(Hidden(name, (50, 50), range(2)) for name in "ab")), "4,?096"),
    ],
)
def test_limits(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@needs_shared
def test_published_overlapping_puzzles():
    lines = (SHARED / "rules" / "overlapping.jsonl").read_text().splitlines()
    for case in map(json.loads, lines):
        puzzle, solution = (
            [[int(c) if c.isdigit() else 0 for c in row] for row in case[key]]
            for key in ("puzzle", "solution")
        )
        found = bitdoku.analyze(np.array(puzzle), rules=Rules(9, grids=case["grids"]))
        assert (found.status, found.solution.tolist()) == (Status.UNIQUE, solution), case["name"]
