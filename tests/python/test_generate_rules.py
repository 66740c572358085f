"""`generate`, `minimize` and `shuffle` at other sizes and under other rules."""

import itertools
import math

import numpy as np
import pytest
from pysat.solvers import Minisat22

import bitdoku
from bitdoku import Grid, Rules, Status, generate, minimize, shuffle
from bitdoku.constraints import Cage, Custom, Thermo
from helpers.support import houses_of

JIGSAW = Rules(5, regions="AAABB AACBB DCCCB DDCEE DDEEE")


def count_by_sat(puzzle, rules):
    """Up to 2, under the houses alone."""
    size, givens, houses = rules.size, np.ravel(puzzle), houses_of(rules)
    variables = np.arange(1, size**3 + 1).reshape(-1, size)
    is_open = (givens[:, None] == 0) | (givens[:, None] == np.arange(1, size + 1))
    for house in houses:
        is_open[np.ix_(house[givens[house] == 0], givens[house][givens[house] > 0] - 1)] = False
    variables *= is_open
    with Minisat22() as solver:
        for group in [*variables, *(group for house in houses for group in variables[house].T)]:
            solver.add_clause(group := group[group > 0].tolist())
            solver.append_formula([-a, -b] for a, b in itertools.combinations(group, 2))
        if not solver.solve():
            return 0
        solver.add_clause([-literal for literal in solver.get_model() if literal > 0])
        return 1 + solver.solve()


def is_minimal(puzzle, rules):
    cells = np.flatnonzero(puzzle)
    fewer = np.tile(np.ravel(puzzle), (len(cells), 1))
    fewer[np.arange(len(cells)), cells] = 0
    return (bitdoku.analyze(fewer, rules=rules).status == Status.MULTIPLE).all()


@pytest.mark.parametrize(
    "rules", [*map(Rules, range(4, 26)), Rules(9, box=(1, 9)), JIGSAW], ids=repr
)
def test_a_sat_solver_finds_one_solution_at_every_size(rules):
    size = rules.size
    for puzzle in generate(5 if size <= 8 else 1, seed=size, rules=rules):
        assert count_by_sat(puzzle, rules) == 1
        if size <= 16:
            assert is_minimal(puzzle, rules)
        else:
            share = math.ceil(size**2 * (50 if rules.box else 60) / 100)
            assert share <= np.count_nonzero(puzzle) < share + size


@pytest.mark.parametrize(
    "rules",
    [
        "diagonals",
        "antiknight",
        "windoku disjoint",
        "6x6 nonconsecutive",
        "12x12 diagonals",
        Rules(9, Cage("r1c1 r1c2", 3), Thermo("r5c1 r5c2 r5c3 r5c4")),
        Rules(6, Custom("r1c1 r6c6", lambda a, b: a * b == 12)),
    ],
    ids=repr,
)
def test_puzzles_are_unique_and_minimal_under_constraints(rules):
    puzzles = np.array(generate(3, seed=1, rules=rules))
    assert (bitdoku.analyze(puzzles, rules=rules).status == Status.UNIQUE).all()
    assert all(is_minimal(puzzle, rules) for puzzle in puzzles)
    assert len({puzzle.tobytes() for puzzle in puzzles}) == 3


@pytest.mark.parametrize(
    ("rules", "clues"),
    [("12x12 nonconsecutive", 51), ("16x16 disjoint", 90), ("24x24 disjoint", 288)],
)
def test_digging_stops_at_its_share_where_minimal_is_out_of_reach(rules, clues):
    puzzle = generate(seed=1, rules=rules)
    assert np.count_nonzero(puzzle) == clues
    assert bitdoku.analyze(puzzle).status == Status.UNIQUE


@pytest.mark.parametrize(
    "rules",
    [
        "4x4 antiking",
        "6x6 antiknight antiking nonconsecutive",
        Rules(4, regions="AAAB BBBA CCDD CCDD"),
        Rules(9, Cage("r1c1 r1c2", 3), Cage("r1c3 r1c4", 4)),
        Rules(25, Cage("r1c1 r1c2", 3), Cage("r1c3 r1c4", 4)),
    ],
    ids=repr,
)
@pytest.mark.parametrize("options", [{}, {"clues": 12}, {"variant": "killer"}], ids=repr)
def test_rules_that_allow_no_grid_are_refused(rules, options):
    with pytest.raises(ValueError, match="allow no grid"):
        generate(600, rules=rules, **options)


@pytest.mark.parametrize("size", [5, 6, 10])
@pytest.mark.parametrize(
    ("symmetry", "move"),
    [
        ("rotate180", np.flip),
        ("rotate90", np.rot90),
        ("mirror", np.fliplr),
        ("flip", np.flipud),
        ("diagonal", np.transpose),
    ],
)
def test_every_count_that_a_symmetry_allows_comes_up(size, symmetry, move):
    low = size**2 // 2
    puzzles = generate(60, seed=1, rules=size, symmetry=symmetry, clues=(low, low + 4))
    assert all(np.array_equal(move(clues), clues) for clues in puzzles > 0)
    assert (bitdoku.analyze(puzzles, rules=size).status == Status.UNIQUE).all()
    step = 4 if symmetry == "rotate90" else 2
    spare = size if symmetry == "diagonal" else size % 2
    possible = {count for count in range(low, low + 5) if count % step <= spare}
    assert set(np.count_nonzero(puzzles, axis=(1, 2)).tolist()) == possible


def test_a_count_may_pass_255():
    assert np.count_nonzero(generate(rules=16, clues=256)) == 256
    assert np.count_nonzero(generate(rules=25, clues=500)) == 500


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": 6, "clues": 5}, "from 8 to 36"),
        ({"rules": 6, "clues": 37}, "from 8 to 36"),
        ({"rules": 6, "clues": 15, "symmetry": "rotate180"}, "and even"),
        ({"rules": 18, "clues": 100}, "from 162 to 324"),
        ({"variant": "xv", "pattern": "." * 81}, "pattern= is for classic"),
    ],
)
def test_a_request_out_of_reach_is_refused_with_its_cause(options, message):
    with pytest.raises(ValueError, match=message):
        generate(**options)


@pytest.mark.parametrize(
    "options", [{"rules": 6}, {"rules": 6, "clues": 9}, {"rules": "6x6 antiking"}]
)
def test_results_depend_on_neither_threads_nor_the_split(options):
    whole = generate(600, seed=2, threads=3, **options)
    assert np.array_equal(generate(300, seed=2, start=300, threads=1, **options), whole[300:])
    assert np.array_equal(generate(seed=2, start=599, **options), whole[599])


def test_rules_9_are_the_default():
    assert generate(seed=1, rules=9) == generate(seed=1)


def test_a_timeout_ends_a_long_request():
    with pytest.raises(TimeoutError):
        generate(10_000, rules=16, timeout=0.05)


def test_each_grid_of_a_mixed_list_is_treated_as_if_alone():
    grids = [generate(seed=3, rules=size, clues=size**2) for size in (4, 9, 12, 6)]
    for function in minimize, shuffle:
        alone = [function(grid, seed=4, start=at) for at, grid in enumerate(grids)]
        assert function(grids, seed=4) == alone
        assert [grid.rules for grid in alone] == [grid.rules for grid in grids]


def test_minimize_keeps_the_constraints_and_the_solution():
    puzzles = generate(3, seed=5, variant="thermo", clues=40)
    minimal = minimize(puzzles, seed=1)
    assert bitdoku.solve(minimal, unique=True) == bitdoku.solve(puzzles)
    assert all(is_minimal(np.array(puzzle), puzzle.rules) for puzzle in minimal)


@pytest.mark.parametrize("size", [6, 12])
def test_minimize_names_the_first_improper_puzzle(size):
    puzzles = np.repeat(generate(1, seed=6, rules=size), 5, axis=0)
    puzzles[4, 0, :2] = 1
    with pytest.raises(bitdoku.InvalidPuzzleError, match="puzzle 4"):
        minimize(puzzles, rules=size)
    puzzles[2] = 0
    with pytest.raises(bitdoku.MultipleSolutionsError, match="puzzle 2"):
        minimize(puzzles, rules=size)


@pytest.mark.parametrize("rules", [Rules(4), Rules(6, box=(3, 2)), Rules(16), Rules(24)], ids=repr)
def test_shuffle_keeps_a_puzzle_with_its_solution(rules):
    puzzles = np.array(generate(2, seed=7, rules=rules, clues=rules.size**2 * 3 // 4))
    pair = shuffle(puzzles, bitdoku.solve(puzzles, rules=rules), seed=1, copies=20, rules=rules)
    assert np.array_equal(bitdoku.solve(pair[0], rules=rules, unique=True), pair[1])
    assert len({grid.tobytes() for grid in pair[0][:, 0]}) > 15


def test_shuffle_reaches_a_whole_class_of_4x4_grids():
    copies = shuffle(["1234341221434321", "1234341223414123"], seed=1, copies=3000, rules=4)
    assert sorted(len(set(column)) for column in zip(*copies, strict=True)) == [96, 192]


@pytest.mark.parametrize("rules", [Rules(5), JIGSAW, Rules("diagonals")], ids=repr)
def test_shuffle_and_canonical_refuse_rules_that_they_would_break(rules):
    grid = Grid("." * rules.size**2, rules=rules)
    for function in shuffle, bitdoku.canonical:
        for puzzles, options in ([grid], {}), (str(grid), {"rules": rules}):
            with pytest.raises(ValueError, match="needs boxes and no constraints"):
                function(puzzles, **options)
