"""What was not understood must be shown not to matter."""

import copy
import io
import pickle

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, Status, load, solve
from helpers.support import AMBIGUOUS, CLASHING, EMPTY, PUZZLE, SHARED, UNSOLVABLE, needs_shared

pytestmark = pytest.mark.filterwarnings("ignore")

SOLUTION = solve(PUZZLE)
PROSE = "the prose under 'ruleset'"


def with_prose(line, solution=None, **keys):
    stored = {"solution": [int(digit) for digit in solution]} if solution else {}
    return Grid(line).to_fpuzzles() | {"ruleset": "Some digits are doubled."} | stored | keys


HARMLESS = [
    with_prose(PUZZLE),
    with_prose(PUZZLE, SOLUTION),
    with_prose(PUZZLE, "0" * 80 + SOLUTION[-1]),
]
DOUBTFUL = {
    "more than one solution": with_prose(AMBIGUOUS),
    "no solution": with_prose(UNSOLVABLE),
    "breaks its rules": with_prose(CLASHING),
    "than the stored one": with_prose(PUZZLE, solve(EMPTY)),
    "another solution": with_prose(PUZZLE, cage=[{"value": f"solution: {solve(EMPTY)}"}]),
}


def written(puzzle):
    bitdoku.write(text := io.StringIO(), puzzle)
    return text.getvalue()


FUNCTIONS = {
    "solve": solve,
    "solve by lists": lambda puzzle: solve(puzzle, method="lists"),
    "count_solutions": lambda puzzle: bitdoku.count_solutions(puzzle, limit=2),
    "solutions": lambda puzzle: next(bitdoku.solutions(puzzle)),
    "candidates": bitdoku.candidates,
    "exact candidates": lambda puzzle: bitdoku.candidates(puzzle, exact=True),
    "conflicts": bitdoku.conflicts,
    "check": lambda puzzle: bitdoku.check(SOLUTION, puzzle),
    "score": lambda puzzle: bitdoku.score(SOLUTION, puzzle).correct,
    "rate": bitdoku.rate,
    "solving_order": lambda puzzle: bitdoku.solving_order(puzzle).order,
    "hint": lambda puzzle: str(bitdoku.hint(puzzle)),
    "hints": lambda puzzle: len(bitdoku.hints(puzzle)),
    "explain": lambda puzzle: str(bitdoku.explain(puzzle)),
    "Board": lambda puzzle: Board(puzzle).grid,
    "canonical": bitdoku.canonical,
    "minimize": lambda puzzle: bitdoku.minimize(puzzle, seed=1),
    "shuffle": lambda puzzle: bitdoku.shuffle(puzzle, seed=1),
    "to_array": bitdoku.to_array,
    "to_string": bitdoku.to_string,
    "link": lambda puzzle: Grid(puzzle).link(),
    "to_fpuzzles": lambda puzzle: Grid(puzzle).to_fpuzzles(),
    "write": written,
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_answers_only_if_the_unread_cannot_matter(name):
    function = FUNCTIONS[name]
    for source in HARMLESS:
        assert np.array_equal(function(Grid(source)), function(Grid(PUZZLE)))
        assert np.array_equal(function(source), function(PUZZLE))
    for flaw, source in DOUBTFUL.items():
        for puzzle in source, Grid(source), load(source)[0]:
            with pytest.raises(InvalidPuzzleError, match=f"{PROSE}.*{flaw}"):
                function(puzzle)


def test_in_a_batch_it_is_one_bad_puzzle():
    grids = [Grid(AMBIGUOUS), Grid(HARMLESS[0]), *map(Grid, DOUBTFUL.values())]
    assert bitdoku.analyze(grids[2]).status is Status.INVALID
    assert bitdoku.analyze(grids).status.tolist() == [Status.MULTIPLE, Status.UNIQUE, *[3] * 5]
    assert solve(grids, errors="blank")[1:] == [Grid(SOLUTION), *[Grid(EMPTY)] * 5]
    assert np.isnan(bitdoku.rate(grids[1:], errors="nan")).tolist() == [False, *[True] * 5]
    many = [grids[0]] * 5000 + grids
    for function in solve, lambda puzzles: bitdoku.check(SOLUTION, puzzles):
        with pytest.raises(InvalidPuzzleError, match=f"puzzle 5002: .*{PROSE}"):
            function(many)
    with pytest.raises(InvalidPuzzleError, match=f"puzzle 1: .*{PROSE}"):
        solve([PUZZLE, str(grids[2])])


@pytest.mark.parametrize(
    "way",
    [
        Grid,
        copy.copy,
        copy.deepcopy,
        lambda grid: pickle.loads(pickle.dumps(grid)),
        lambda grid: np.array([grid, grid], dtype=object)[1],
        lambda grid: pd.Series([grid])[0],
        lambda grid: Grid(str(grid)),
        lambda grid: load(str(grid))[0],
    ],
)
def test_the_mark_travels_with_the_stored_solution(way):
    grid = way(Grid(DOUBTFUL["than the stored one"]))
    assert (grid, grid.unread) == (Grid(PUZZLE), (PROSE,))
    with pytest.raises(InvalidPuzzleError, match="the stored one"):
        solve(grid)


def test_nothing_that_is_printed_reads_back_without_the_mark(capsys):
    grid = Grid(with_prose(AMBIGUOUS))
    bitdoku.show(grid)
    for text in capsys.readouterr().out, repr(grid):
        assert PROSE in text
        with pytest.raises(InvalidPuzzleError):
            solve(load(io.StringIO(text)))
    with pytest.raises(InvalidPuzzleError):
        solve([np.asarray(grid), grid])


def test_what_is_shown_not_to_matter_is_not_passed_on():
    grid = Grid(HARMLESS[0])
    assert (grid.unread, solve(grid).unread, str(grid)) == ((PROSE,), (), PUZZLE)


@needs_shared
def test_the_links_of_a_release_have_nothing_unread():
    grids = load(SHARED / "releases" / "700044b" / "links.txt")
    assert grids
    assert not any(grid.unread for grid in grids)
