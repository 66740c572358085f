"""Faults in solving and reading that were reported against other Sudoku programs."""

import copy
import io

import numpy as np
import pytest

import bitdoku
from bitdoku import Status
from helpers.reading import EXPECTED, SAMPLES, as_lines, read_text
from helpers.support import solves

NEEDS_LAST_CELL = (
    "..68...19......6.5..........65.31....9...8.7..3.9....6...5.91.4..9.8..5..58.1...7"
)
NO_SOLUTION = "1......5.47..9.....3....2.4.4....83............6...74..9.354.2.35.7.8.6....96..8."


@pytest.mark.parametrize("method", ["auto", "bitmask", "lists"])
def test_clashing_givens_fail_before_any_search(method):
    # https://github.com/jeffsieu/py-sudoku/issues/5
    # A search that came upon the clash only in the last row would outlast any timeout.
    line = "." * 72 + "4...4...."
    with pytest.raises(bitdoku.InvalidPuzzleError, match=r"digit 4 .* row 9 \(r9c1, r9c5\)"):
        bitdoku.solve(line, method=method, timeout=10)
    assert bitdoku.count_solutions(line, limit=None, timeout=10) == 0


def test_sparse_grid_has_several_solutions_in_any_orientation():
    # https://github.com/grantm/sudoku-web-app/issues/4
    line = "...............................6..725...........2..4............2.1..........2.1."
    grid = bitdoku.to_array(line)
    grids = [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]
    assert (bitdoku.analyze(grids, timeout=10).status == Status.MULTIPLE).all()
    assert all(bitdoku.analyze(grid, timeout=10).status == Status.MULTIPLE for grid in grids)


def test_no_solution_is_proved_and_running_out_of_time_is_something_else():
    # https://github.com/freeCodeCamp/demo-projects/pull/142
    with pytest.raises(bitdoku.NoSolutionError):
        bitdoku.solve(NO_SOLUTION, timeout=10)
    with pytest.raises(TimeoutError):
        bitdoku.count_solutions("." * 81, limit=None, timeout=0.01)


@pytest.mark.parametrize("method", ["auto", "bitmask", "lists"])
def test_repeated_digit_never_yields_a_grid(method):
    # https://github.com/freeCodeCamp/freeCodeCamp/issues/48307
    line = "2.....2..2..98..4.....3..6....4.....6..72...5.748.6....4..69..8.27...9.....2..53."
    with pytest.raises(bitdoku.InvalidPuzzleError, match="digit 2 appears twice in row 1"):
        bitdoku.solve(line, method=method)
    assert bitdoku.solve(line, method=method, errors="blank") == "." * 81


def test_no_clash_solvable_and_unique_are_three_questions():
    # https://github.com/jeffsieu/py-sudoku/pull/15
    lines = ["11" + "." * 79, NO_SOLUTION, NEEDS_LAST_CELL[:80] + ".", NEEDS_LAST_CELL]
    statuses = [Status.INVALID, Status.UNSOLVABLE, Status.MULTIPLE, Status.UNIQUE]
    assert bitdoku.analyze(lines).status.tolist() == statuses


def test_cell_without_a_candidate_means_no_solution():
    # https://github.com/kyoyama-kazusa/Sudoku/issues/763
    line = "6....................................12345789...................................."
    marks = np.ones((9, 9, 9), bool)
    marks[4, 0] = False
    for puzzle in line, marks, bitdoku.Board(line):
        assert bitdoku.analyze(puzzle, timeout=10).status == Status.UNSOLVABLE
        assert bitdoku.count_solutions(puzzle, limit=None, timeout=10) == 0


def test_argument_is_left_untouched():
    # https://github.com/UTSAVS26/PyVerse/pull/1752
    array = bitdoku.to_array(NEEDS_LAST_CELL)
    for puzzle in array, array.tolist():
        before = copy.deepcopy(puzzle)
        assert solves(bitdoku.to_string(bitdoku.solve(puzzle)), NEEDS_LAST_CELL)
        np.testing.assert_array_equal(puzzle, before)


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_last_cell_is_read(end):
    # https://github.com/dimitri/sudoku/pull/1
    puzzles = bitdoku.read(io.StringIO(f"{NEEDS_LAST_CELL}\n" * 2 + NEEDS_LAST_CELL + end))
    assert as_lines(puzzles) == [NEEDS_LAST_CELL] * 3
    assert bitdoku.count_solutions(NEEDS_LAST_CELL[:80] + ".", limit=None) == 3


def test_emptied_cell_of_pencil_marks_survives_reading_and_printing(capsys):
    # https://github.com/Emerentius/sudoku/issues/7
    name = "pencil_marks_forum_grid.txt"
    text = (SAMPLES / name).read_text().replace("2679", "_   ", 1)
    expected = ["." * 9 + EXPECTED[name]["candidates"][0][9:]]
    assert read_text(text, candidates=True) == expected
    bitdoku.show(bitdoku.read(text, candidates=True))
    assert read_text(capsys.readouterr().out, candidates=True) == expected


@pytest.mark.parametrize("name", ["collection_crlf.sdm", "collection.opensudoku"])
@pytest.mark.parametrize("new_name", ["a.txt", "a.npy", "a.json.gz"])
def test_form_is_told_from_the_content(tmp_path, name, new_name):
    # https://github.com/ogarcia/opensudoku/pull/104
    (tmp_path / new_name).write_bytes((SAMPLES / name).read_bytes())
    assert as_lines(bitdoku.read(tmp_path / new_name)) == EXPECTED[name]["puzzles"]
