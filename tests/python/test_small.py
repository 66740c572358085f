"""Grids up to 8x8 without constraints, which have a kernel of their own."""

import itertools
import os
import subprocess
import sys

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules
from helpers.support import houses_of

LAYOUTS = {
    "4x4": Rules(4),
    "latin 5x5": Rules(5),
    "jigsaw 5x5": Rules(5, regions="AAABB AACBB DCCCB DDCEE DDEEE"),
    "6x6": Rules(6),
    "tall 6x6": Rules(6, box=(3, 2)),
    "latin 7x7": Rules(7),
    "8x8": Rules(8),
}


def count_plainly(grid, rules, limit):
    """By backtracking over sets, with no deduction."""
    grid, houses = list(grid), [house.tolist() for house in houses_of(rules)]
    peers = [
        {other for house in houses if cell in house for other in house} - {cell}
        for cell in range(len(grid))
    ]

    def options(cell):
        return set(range(1, rules.size + 1)) - {grid[peer] for peer in peers[cell]}

    def fillings():
        blanks = [cell for cell, digit in enumerate(grid) if not digit]
        if not blanks:
            yield
            return
        cell = min(blanks, key=lambda cell: len(options(cell)))
        for digit in options(cell):
            grid[cell] = digit
            yield from fillings()
        grid[cell] = 0

    if any(digit and digit not in options(cell) for cell, digit in enumerate(grid)):
        return 0
    return len(list(itertools.islice(fillings(), limit)))


def puzzles_under(rules, count):
    """From empty to full, and a third of them with a random digit in a random cell."""
    rng, cells = np.random.default_rng(rules.size), rules.size**2
    full = bitdoku.solve(np.zeros(cells, np.uint8), rules=rules)
    labels = rng.permuted(np.tile(np.arange(1, rules.size + 1), (count, 1)), axis=1)
    grids = labels[:, full - 1] * (rng.random((count, cells)) < np.linspace(0, 0.8, count)[:, None])
    for grid in grids[::3]:
        grid[rng.integers(cells)] = rng.integers(1, rules.size + 1)
    return grids.astype(np.uint8)


@pytest.mark.parametrize("rules", LAYOUTS.values(), ids=LAYOUTS)
def test_counts_are_those_of_a_plain_search(rules):
    puzzles = puzzles_under(rules, 60)[15:]
    expected = [count_plainly(puzzle.tolist(), rules, 5) for puzzle in puzzles]
    assert bitdoku.count_solutions(puzzles, limit=5, rules=rules).tolist() == expected
    answers = bitdoku.analyze(puzzles, rules=rules).solution
    assert bitdoku.check(answers, puzzles, rules=rules).tolist() == list(map(bool, expected))


@pytest.mark.parametrize(
    ("rules", "count"), [(Rules(4), 288), (Rules(4, box=(1, 4)), 576), (Rules(5), 161_280)]
)
def test_a_long_count_goes_on_beyond_the_lanes(rules, count):
    empty = np.zeros((2, rules.size**2), np.uint8)
    assert bitdoku.count_solutions(empty, limit=None, rules=rules).tolist() == [count, count]


def test_a_contradiction_that_singles_miss_is_found():
    marks = np.ones((8, 8, 8), bool)
    marks[7, :5, 4:] = False
    marks[0, 0, 3:] = False
    assert bitdoku.count_solutions(marks, limit=1, rules=8) == 0


def test_the_first_solution_is_the_same_in_any_company():
    mixed, expected = [Grid("." * 81)], [bitdoku.solve(Grid("." * 81))]
    for rules in LAYOUTS.values():
        puzzles = puzzles_under(rules, 300)
        answers = bitdoku.analyze(puzzles, rules=rules, threads=1).solution
        backwards = bitdoku.solve(puzzles[::-1], rules=rules, errors="blank", threads=3)
        assert np.array_equal(backwards[::-1], answers)
        for puzzle, answer in zip(puzzles[::7], answers[::7], strict=True):
            assert np.array_equal(bitdoku.solve(puzzle, rules=rules, errors="blank"), answer)
            assert np.array_equal(next(bitdoku.solutions(puzzle, rules=rules), answer), answer)
            mixed.append(Grid(puzzle, rules=rules))
            expected.append(Grid(answer, rules=rules))
    assert bitdoku.analyze(mixed).solution == expected


def test_each_solution_is_listed_once():
    assert len(found := list(bitdoku.solutions("." * 16, rules=4))) == len(set(found)) == 288


@pytest.mark.parametrize("backend", ["avx2", "portable"])
def test_the_first_solution_is_the_same_on_every_backend(backend):
    puzzles = puzzles_under(Rules(6), 300)
    code = """import sys, numpy, bitdoku
puzzles = numpy.frombuffer(sys.stdin.buffer.read(), "u1").reshape(-1, 36)
sys.stdout.buffer.write(bitdoku.analyze(puzzles, rules=6).solution.tobytes())"""
    environment = {**os.environ, "BITDOKU_BACKEND": backend}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], input=puzzles.tobytes(), env=environment
    )
    assert printed == bitdoku.analyze(puzzles, rules=6).solution.tobytes()
