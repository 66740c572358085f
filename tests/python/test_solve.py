"""The answers and errors of solve, analyze, count_solutions and solutions."""

import itertools
import os
import pickle
import pydoc

import numpy as np
import pytest

import bitdoku
from bitdoku import InvalidPuzzleError, MultipleSolutionsError, NoSolutionError, Status
from helpers.support import (
    AMBIGUOUS,
    CLASHING,
    EMPTY,
    PROPER,
    PUZZLE,
    SHARED,
    SOLUTION,
    UNSOLVABLE,
    cells,
    corpus,
    marks,
    needs_shared,
    run_python,
    solves,
)

METHODS = pytest.mark.parametrize("method", ["auto", "bitmask", "lists"])
EVERYTHING = PROPER + corpus("ambiguous", "unsolvable", "invalid")
DIRTY = [PUZZLE, AMBIGUOUS, UNSOLVABLE, CLASHING, PUZZLE[:80], None, PUZZLE]


@METHODS
def test_proper_puzzles(method):
    puzzles, _, solutions = map(list, zip(*PROPER, strict=True))
    assert bitdoku.solve(puzzles, method=method, unique=True) == solutions
    assert [bitdoku.solve(puzzle, method=method) for puzzle in puzzles] == solutions


def test_plain_calls():
    for puzzle, _, solution in PROPER:
        assert bitdoku.solve(puzzle) == bitdoku.solve(puzzle, unique=True) == solution
    assert bitdoku.solve(SOLUTION) == SOLUTION
    assert solves(bitdoku.solve(EMPTY), EMPTY)


@pytest.mark.parametrize(
    "options", [{}, {"threads": 1}, {"method": "bitmask"}, {"method": "lists"}]
)
def test_each_failure_has_its_error(options):
    for name, error in [
        ("ambiguous", MultipleSolutionsError),
        ("unsolvable", NoSolutionError),
        ("invalid", InvalidPuzzleError),
    ]:
        for case in corpus(name):
            with pytest.raises(error) as raised:
                bitdoku.solve(case.puzzle, unique=True, **options)
            assert (raised.value.index, raised.value.line) == (None, None)


@pytest.mark.parametrize("options", [{}, {"timeout": 60}, {"method": "lists"}])
def test_only_a_batch_has_an_index(options):
    array = cells(UNSOLVABLE)
    for puzzles, index in (array, None), (array.reshape(9, 9), None), (array[None], 0):
        with pytest.raises(NoSolutionError) as raised:
            bitdoku.solve(puzzles, **options)
        assert raised.value.index == index


@METHODS
def test_an_ambiguous_puzzle_gets_one_of_its_solutions(method):
    puzzles = [case.puzzle for case in corpus("ambiguous")]
    assert all(map(solves, bitdoku.solve(puzzles, method=method), puzzles))


@METHODS
def test_blank_keeps_the_other_answers(method):
    answers = bitdoku.solve(DIRTY, errors="blank", unique=True, method=method)
    assert answers == [SOLUTION, *[EMPTY] * 5, SOLUTION]
    assert bitdoku.solve("nonsense", errors="blank", method=method) == EMPTY


@METHODS
def test_candidates_are_respected(method):
    first, second = bitdoku.solutions(AMBIGUOUS)
    cell = np.flatnonzero(cells(first) != cells(second))[0]
    for struck, kept in (first, second), (second, first):
        candidates = marks(AMBIGUOUS)
        candidates[cell // 9, cell % 9, int(struck[cell]) - 1] = False
        answer = bitdoku.solve(candidates, unique=True, method=method)
        assert answer.ravel().tolist() == cells(kept).tolist()


def test_analyze():
    solution, status = bitdoku.analyze(DIRTY)
    assert status.tolist() == [1, 2, 0, 3, 3, 3, 1]
    assert solves(solution.pop(1), AMBIGUOUS)
    assert solution == [SOLUTION, *[EMPTY] * 4, SOLUTION]
    assert bitdoku.analyze(PUZZLE).status is Status.UNIQUE
    assert bitdoku.analyze(UNSOLVABLE) == (EMPTY, Status.UNSOLVABLE)
    assert bitdoku.analyze("") == (EMPTY, Status.INVALID)


def test_counts_are_exact():
    puzzles, expected, _ = zip(*EVERYTHING, strict=True)
    counts = bitdoku.count_solutions(puzzles, limit=None)
    assert (counts.dtype, tuple(counts)) == (np.int64, expected)
    assert (bitdoku.count_solutions(puzzles, limit=5) == np.minimum(expected, 5)).all()
    count = bitdoku.count_solutions(AMBIGUOUS, limit=10**30)
    assert (type(count), count) == (int, 2)


@needs_shared
def test_published_counts():
    lines = (SHARED / "corpus" / "counts.txt").read_text().split()
    puzzles, counts = zip(*(line.split(":")[:2] for line in lines), strict=True)
    assert bitdoku.count_solutions(puzzles, limit=None).tolist() == list(map(int, counts))


def test_solutions_are_all_there_once():
    for puzzle, count, _ in EVERYTHING:
        if count < 100:
            found = list(bitdoku.solutions(puzzle))
            assert len(found) == len(set(found)) == count
            assert all(solves(answer, puzzle) for answer in found)


def test_solutions_are_lazy_but_errors_are_not():
    grids = list(itertools.islice(bitdoku.solutions(np.zeros((9, 9))), 3))
    assert [(grid.shape, grid.dtype) for grid in grids] == [((9, 9), np.uint8)] * 3
    with pytest.raises(InvalidPuzzleError, match="found 80"):
        bitdoku.solutions(PUZZLE[:80])
    with pytest.raises(InvalidPuzzleError, match="one puzzle"):
        bitdoku.solutions([PUZZLE])


def test_counting_refuses_only_the_malformed():
    with pytest.raises(InvalidPuzzleError, match=r"^puzzle 4: .*80"):
        bitdoku.count_solutions(DIRTY, limit=2)


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (CLASHING, "digit 4 appears twice in row 9 (r9c1, r9c5)"),
        ("7" + "." * 71 + "7" + "." * 8, "digit 7 appears twice in column 1 (r1c1, r9c1)"),
        ("." * 70 + "2" + "." * 9 + "2", "digit 2 appears twice in box 9 (r8c8, r9c9)"),
        ("." * 11 + "q" + "." * 69, "r2c3 is 'q', not a digit from 1 to 9 or a blank"),
        ("." * 80 + "é", "r9c9 is 'é', not a digit from 1 to 9 or a blank"),
        (PUZZLE[:80], "expected 81 cells, found 80"),
        (UNSOLVABLE, "the puzzle has no solution"),
    ],
)
def test_errors_name_the_puzzle_and_survive_pickling(puzzle, message):
    with pytest.raises(bitdoku.SudokuError) as raised:
        bitdoku.solve([PUZZLE] * 41 + [puzzle])
    for error in raised.value, pickle.loads(pickle.dumps(raised.value)):
        assert type(error) is raised.type
        assert (str(error), error.index, error.line) == (f"puzzle 41: {message}", 41, None)


@pytest.mark.parametrize(
    "options",
    [{"errors": "ignore"}, {"method": "dlx"}, {"threads": 0}, {"timeout": -1}, {"timeout": np.nan}],
)
@pytest.mark.parametrize("puzzles", [PUZZLE, []])
def test_bad_options(puzzles, options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must be"):
        bitdoku.solve(puzzles, **options)


def test_limit_is_required_and_positive():
    with pytest.raises(TypeError, match="limit"):
        bitdoku.count_solutions(PUZZLE)
    with pytest.raises(ValueError, match="limit"):
        bitdoku.count_solutions(PUZZLE, limit=0)


def test_public_names_have_help_and_pickle():
    for name in bitdoku.__all__:
        public = getattr(bitdoku, name)
        assert public.__doc__
        assert pickle.loads(pickle.dumps(public)) is public
    assert "errors='raise'" in pydoc.render_doc(bitdoku.solve)


def test_backend():
    program = "import bitdoku; print(bitdoku.backend())"
    lowest = run_python(program, env={**os.environ, "BITDOKU_BACKEND": "portable"})
    assert lowest.stdout == "portable\n"
    unknown = run_python(program, env={**os.environ, "BITDOKU_BACKEND": "quantum"})
    assert "ValueError" in unknown.stderr
    assert "quantum" in unknown.stderr
