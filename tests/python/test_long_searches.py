"""Searches that use symmetry, split into strands or run on several threads."""

import functools
from itertools import islice, product

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules, Status
from bitdoku import constraints as c
from helpers.plans import rules_of
from oracles.meanings import Judge
from oracles.shapes import Plan, is_solved, solutions


def diagonals(size):
    falling, rising = zip(*[((at, at), (at, size - 1 - at)) for at in range(size)], strict=True)
    return [c.ExtraRegion(falling), c.ExtraRegion(rising)]


DIAGONALS = diagonals(9)
MIRACLE = [c.AntiKnight(), c.AntiKing(), c.NonConsecutive()]
NINE = Plan((9, 9), range(1, 10), box=(3, 3))
SIX = Plan((6, 6), range(1, 7), box=(2, 3))
SMALL = [Plan((4, 4), range(1, 5), box=(2, 2)), Plan((4, 4), range(4), box=(2, 2))]
SMALL += [Plan((3, 3), range(1, 5)), Plan((2, 3), range(1, 6))]


def empty(plan, constraints):
    return Grid(np.zeros(plan.extent, np.uint8), rules=rules_of(plan, *constraints))


def judge_of(plan, ranks):
    return Judge(plan, {}, {cell: plan.digits[ranks[cell] - 1] for cell in plan.cells()})


def keeps(plan, constraints, grid):
    ranks = np.asarray(grid)
    return is_solved(plan, ranks) and all(map(judge_of(plan, ranks), constraints))


@functools.cache
def every_grid(plan):
    return [(grid, judge_of(plan, grid)) for grid in solutions(plan, np.zeros(plan.extent))]


def symmetric_rules(plan):
    """Rules with many symmetries, and some that only look so."""
    top, side = [(0, 0), (0, 1), (0, 2)], [(0, 0), (1, 0)]
    bent, across = [(1, 0), (0, 1), (1, 2)], [(0, 0), (1, 1)]
    yield from ([], [c.AntiKing()], [c.NonConsecutive()], [c.Cage(across)], [c.Cage(across, 5)])
    for line in c.Renban, c.Between, c.Entropic, c.Modular, c.Palindrome, c.Thermo:
        yield from ([line(top)], [line(bent)], [line([(0, 0), (1, 1), (0, 2)])])
    yield from ([c.Whispers(bent, 2)], [c.Difference(side)], [c.Nabner(side)], [c.Ratio(side)])
    yield from ([c.Odd([(0, 1)])], [c.Even([(0, 0), (0, 2)]), c.Renban(bent)], [c.Lockout(bent, 2)])
    if plan.box:
        yield from (diagonals(4), diagonals(4)[:1], [c.AntiKnight()], [c.DisjointGroups()])


@pytest.mark.parametrize("plan", SMALL, ids=lambda plan: f"{plan.size}, {plan.digits}")
def test_exact_candidates_use_only_true_symmetries(plan):
    ranks = np.arange(1, len(plan.digits) + 1)
    for constraints in symmetric_rules(plan):
        kept = [grid for grid, judge in every_grid(plan) if all(map(judge, constraints))]
        for given in 0, 1:
            grids = np.array([grid for grid in kept if given in (0, grid[0, 1])])
            expected = (grids.reshape(-1, *plan.extent, 1) == ranks).any(axis=0)
            puzzle = np.zeros(plan.extent, np.uint8)
            puzzle[0, 1] = given
            flags = bitdoku.candidates(puzzle, rules=rules_of(plan, *constraints), exact=True)
            assert (flags == expected).all(), constraints


def test_the_miracle_rules_have_72_grids_however_they_are_asked_for():
    puzzle = empty(NINE, MIRACLE)
    listed = list(bitdoku.solutions(puzzle))
    assert len({np.asarray(grid).tobytes() for grid in listed}) == len(listed) == 72
    assert all(keeps(NINE, MIRACLE, grid) for grid in listed)
    assert listed[0] == bitdoku.solve(puzzle)
    for limit in 1, 2, 3, 72, 1000:
        assert bitdoku.count_solutions(puzzle, limit=limit) == min(limit, 72)


@pytest.mark.parametrize(
    ("constraints", "status"),
    [
        ([c.AntiKnight(), *DIAGONALS], Status.MULTIPLE),
        ([c.AntiKnight(), c.AntiKing(), *DIAGONALS], Status.UNSOLVABLE),
        ([c.AntiKnight(), c.Windoku(), c.NonConsecutive()], Status.UNSOLVABLE),
    ],
)
def test_an_empty_grid_with_whole_grid_rules(constraints, status):
    found = bitdoku.analyze(empty(NINE, constraints))
    assert found.status == status
    assert status == Status.UNSOLVABLE or keeps(NINE, constraints, found.solution)


@pytest.mark.parametrize("constraints", [[c.Cage([(0, 0), (0, 1)])], []])
def test_strands_find_each_solution_once(constraints):
    # There are 28,200,960 grids. A hidden cell with one value keeps this from the small lanes.
    expected = 28_200_960 // 720
    puzzle = np.zeros((6, 6), np.uint8)
    puzzle[0] = range(1, 7)
    rules = rules_of(SIX, c.Hidden("idle", 1, range(1, 2)), *constraints)
    for threads, limit in product([1, 2, 4], [30_000, 10**6]):
        count = bitdoku.count_solutions(puzzle, rules=rules, limit=limit, threads=threads)
        assert count == min(limit, expected)
    listed = [np.asarray(grid).tobytes() for grid in bitdoku.solutions(puzzle, rules=rules)]
    assert len(set(listed)) == len(listed) == expected


def test_the_learner_counts_on_several_threads():
    # Two rows of a Latin square are left. Each cycle between them can be filled in two ways, and
    # the hidden cells multiply that.
    rows = np.add.outer(range(18), range(18)) % 18 + 1
    rows[[0, 9]] = 0
    plan = Plan((18, 18), range(1, 19))
    rules = rules_of(plan, c.Hidden("free", 4, range(3)))
    for threads in 1, 3:
        count = bitdoku.count_solutions(rows, rules=rules, limit=10**6, threads=threads)
        assert count == 2**9 * 3**4


def test_the_first_solution_of_a_long_search_is_the_same_on_any_threads():
    constraints = [c.NonConsecutive(), c.DisjointGroups(), *DIAGONALS]
    for digit in 2, 4:
        givens = np.zeros((9, 9), np.uint8)
        givens[0, 1] = digit
        puzzle = Grid(givens, rules=Rules(9, *constraints))
        [first] = islice(bitdoku.solutions(puzzle), 1)
        assert keeps(NINE, constraints, first)
        assert all(bitdoku.solve(puzzle, threads=threads) == first for threads in (1, 2, 5))


@pytest.mark.parametrize("variant", ["killer", "thermo", "arrow"])
def test_short_reasons_lose_no_solution(variant):
    # A hidden cell with over 16 values sends a puzzle to the learner.
    wide = c.Hidden("wide", 1, range(1, 21))
    for grid in bitdoku.generate(3, variant=variant, seed=4):
        loose = list(grid.rules.constraints)[2:]
        givens = np.asarray(grid)
        expected = bitdoku.count_solutions(givens, rules=Rules(9, *loose), limit=2000)
        rules = Rules(9, wide, c.Given(wide.cells[0], 1), *loose)
        assert bitdoku.count_solutions(givens, rules=rules, limit=2000) == expected
