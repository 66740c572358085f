"""Every kind of input, and the kind that comes back."""

import io
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError
from bitdoku._kinds import batch
from helpers.support import EMPTY, PROPER, PUZZLE, SOLUTION, cells, marks

PUZZLES = [case.puzzle for case in PROPER[:12]]
SOLUTIONS = [case.solution for case in PROPER[:12]]
STRING_DTYPES = ["S", "U", object, *(["T"] if hasattr(np.dtypes, "StringDType") else [])]


@pytest.fixture(params=[5, batch.CHUNK], ids=["chunked", "whole"])
def chunks(request, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", request.param)


def rows(line):
    return [line[start : start + 9] for start in range(0, 81, 9)]


def assert_same(actual, expected):
    assert type(actual) is type(expected)
    if isinstance(expected, np.ndarray):
        assert_array_equal(actual, expected, strict=True)
    elif isinstance(expected, pd.Series):
        pd.testing.assert_series_equal(actual, expected)
    else:
        assert actual == expected


KINDS = {
    "str": (lambda lines: lines[0], ()),
    "Grid": (lambda lines: Grid(lines[0]), ()),
    "(81,)": (lambda lines: cells(lines[0]), ()),
    "(9, 9)": (lambda lines: cells(lines[0]).reshape(9, 9), ()),
    "(n, 81)": (cells, (12,)),
    "(a, b, 9, 9)": (lambda lines: cells(lines).reshape(3, 4, 9, 9), (3, 4)),
    "(1, 9, 9, 9)": (lambda lines: cells(lines[:9]).reshape(1, 9, 9, 9), (1, 9)),
    "list of ints": (lambda lines: cells(lines[0]).tolist(), ()),
    "lists of ints": (lambda lines: cells(lines).reshape(12, 9, 9).tolist(), (12,)),
    "list of str": (list, (12,)),
    "nine str": (lambda lines: lines[:9], (9,)),
    "lists of str": (lambda lines: [lines[:6], lines[6:]], (2, 6)),
    "list of Grid": (lambda lines: list(map(Grid, lines)), (12,)),
    "lists of Grid": (lambda lines: [list(map(Grid, lines))], (1, 12)),
    "rows": (lambda lines: rows(lines[0]), ()),
    "lists of rows": (lambda lines: list(map(rows, lines)), (12,)),
    "array of rows": (lambda lines: np.array(rows(lines[0])), ()),
    "array of characters": (lambda lines: np.array(list(map(list, lines))), (12,)),
    "0-d string array": (lambda lines: np.array(lines[0]), ()),
    "Series": (lambda lines: pd.Series(lines, range(24, 0, -2), name="quiz"), (12,)),
    "object Series": (lambda lines: pd.Series(lines, [7] * 12, object), (12,)),
    "empty list": (lambda lines: [], (0,)),
    "empty array": (lambda lines: cells([]).reshape(2, 0, 9, 9), (2, 0)),
    "empty strings": (lambda lines: np.array([], "U81"), (0,)),
    "empty Series": (lambda lines: pd.Series([], dtype=object), (0,)),
} | {
    f"{dtype} array": (lambda lines, dtype=dtype: np.array(lines, dtype).reshape(4, 3).T, (3, 4))
    for dtype in STRING_DTYPES
}


@pytest.mark.parametrize(("make", "shape"), KINDS.values(), ids=KINDS)
def test_the_same_kind_comes_back(make, shape, chunks):
    puzzles, expected = make(PUZZLES), make(SOLUTIONS)
    assert_same(bitdoku.solve(puzzles), expected)
    assert_same(bitdoku.solve(puzzles, progress=True), expected)  # Takes no native shortcut.
    solution, status = bitdoku.analyze(puzzles)
    assert_same(solution, expected)
    assert_same(status, np.ones(shape, np.uint8) if shape else bitdoku.Status.UNIQUE)
    counts = bitdoku.count_solutions(puzzles, limit=2)
    assert_same(counts, np.ones(shape, np.int64) if shape else 1)
    assert bitdoku.to_array(puzzles).shape == (*shape, 9, 9)


class ArrayLike:
    def __array__(self, dtype=None, copy=None):
        return cells(PUZZLE).reshape(9, 9)


SQUARE = cells(SOLUTION).reshape(9, 9)
CONVERSIONS = {
    "tuple": (tuple(PUZZLES), SOLUTIONS),
    "Board": (Board(PUZZLE), Grid(SOLUTION)),
    "Boards among Grids": ([Grid(PUZZLES[0]), Board(PUZZLES[1])], list(map(Grid, SOLUTIONS[:2]))),
    "None": ([[int(c) if c != "." else None for c in r] for r in rows(PUZZLE)], SQUARE.tolist()),
    "characters": (list(map(list, rows(PUZZLE))), SQUARE.tolist()),
    "empty strings": ([c.strip(".") for c in PUZZLE], SQUARE.ravel().tolist()),
    "floats in lists": (cells(PUZZLE).astype(float).tolist(), SQUARE.ravel().tolist()),
    "NumPy scalars": (list(cells(PUZZLE)), SQUARE.ravel().tolist()),
    "list of arrays": (list(cells(PUZZLES)), cells(SOLUTIONS)),
    "__array__": (ArrayLike(), SQUARE),
    "DataFrame": (pd.DataFrame(cells(PUZZLES)), cells(SOLUTIONS)),
    "masked": (np.ma.masked_array(SQUARE % 9 + 1, mask=True), bitdoku.solve(SQUARE * 0)),
    "categories": (pd.Series(PUZZLES, dtype="category"), pd.Series(SOLUTIONS, dtype=object)),
    "candidates": (marks(PUZZLE), SQUARE),
    "many candidates": (np.array(list(map(marks, PUZZLES))), cells(SOLUTIONS).reshape(12, 9, 9)),
    "Fortran candidates": (np.asfortranarray(marks(PUZZLE)), SQUARE),
    "lists of bool": (marks(PUZZLE).tolist(), SQUARE.tolist()),
}


@pytest.mark.parametrize(("puzzles", "expected"), CONVERSIONS.values(), ids=CONVERSIONS)
def test_kinds_that_come_back_as_another(puzzles, expected, chunks):
    assert_same(bitdoku.solve(puzzles), expected)


@pytest.mark.parametrize("blank", ".0_-*xX ")
def test_blanks(blank):
    line = PUZZLE.replace(".", blank)
    assert bitdoku.solve(line) == SOLUTION
    assert bitdoku.solve([line + "\r\n"]) == [SOLUTION]


def test_a_stray_space_does_not_pad_a_short_line():
    assert bitdoku.analyze([PUZZLE[:80] + " ", f" {PUZZLE} "]).status.tolist() == [3, 1]


def test_laid_out_and_pencil_mark_text(chunks):
    sukaku = "".join(str(d + 1) if on else "." for (*_, d), on in np.ndenumerate(marks(PUZZLE)))
    wide = PUZZLE.translate({ord(str(digit)): 0xFF10 + digit for digit in range(10)})
    texts = ["\n".join(rows(PUZZLE)), sukaku, wide, f"{PUZZLE} # a comment", PUZZLE]
    assert [bitdoku.solve(text) for text in texts] == [SOLUTION] * 5
    assert bitdoku.solve([*texts, "bad", sukaku], errors="blank") == [SOLUTION] * 5 + [
        EMPTY,
        SOLUTION,
    ]
    assert bitdoku.analyze([sukaku, "bad"]).status.tolist() == [1, 3]
    with pytest.raises(InvalidPuzzleError, match="holds 2 puzzles"):
        bitdoku.solve(f"{PUZZLE}\n{PUZZLE}")


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u4", "i8", ">u8", "f2", "f4", ">f8", "O"])
def test_any_dtype_and_stride(dtype, chunks):
    puzzles = cells(PUZZLES).reshape(3, 4, 9, 9).astype(dtype)
    solutions = cells(SOLUTIONS).reshape(3, 4, 9, 9)
    puzzles.flags.writeable = False
    for view in np.asarray, np.asfortranarray, np.flip, lambda a: a.transpose(1, 0, 3, 2)[::2]:
        assert_same(bitdoku.solve(view(puzzles)), view(solutions))
        assert_same(bitdoku.analyze(view(puzzles)).solution, view(solutions))


def test_a_memory_map(tmp_path):
    np.save(tmp_path / "puzzles.npy", cells(PUZZLES))
    assert_same(bitdoku.solve(np.load(tmp_path / "puzzles.npy", mmap_mode="r")), cells(SOLUTIONS))


@pytest.mark.parametrize("value", [10, 255, 256, 257, -1, -255, 1.5, np.nan, np.inf, 2**70, "12"])
@pytest.mark.parametrize("as_lists", [False, True])
def test_nothing_is_cast_before_it_is_checked(value, as_lists, chunks):
    puzzles = cells(PUZZLES).astype(object if value == "12" else np.array(value).dtype)
    puzzles[[7, 11], 12] = value
    if as_lists:
        puzzles = puzzles.tolist()
    for function in bitdoku.solve, bitdoku.to_array:
        with pytest.raises(InvalidPuzzleError) as raised:
            function(puzzles)
        assert str(raised.value).startswith(f"puzzle 7: r2c4 is {value!r},")
    assert bitdoku.analyze(puzzles).status.tolist() == [1] * 7 + [3, 1, 1, 1, 3]


@pytest.mark.parametrize("bad", [None, np.nan, 5, "", "1", PUZZLE + "1", "\ud800" * 81, [1, 2]])
@pytest.mark.parametrize("make", [list, lambda items: pd.Series(items, dtype=object)])
def test_a_bad_first_row_costs_no_other_its_answer(bad, make):
    solution, status = bitdoku.analyze(make([bad, PUZZLE]))
    assert (list(solution), status.tolist()) == ([EMPTY, SOLUTION], [3, 1])


def test_a_column_read_as_numbers_names_the_cure():
    with pytest.raises(InvalidPuzzleError, match=r"^puzzle 0: .*dtype=str"):
        bitdoku.solve(pd.Series([int(SOLUTION)] * 2))
    with pytest.raises(InvalidPuzzleError, match="dtype=str"):
        bitdoku.solve(pd.Series([1234341221434321] * 2), rules=4)


@pytest.mark.parametrize("cell", [0, 5])
def test_a_bool_among_numbers_is_malformed(cell):
    puzzle = [0] * 81
    puzzle[cell] = True
    assert bitdoku.analyze(puzzle).status is bitdoku.Status.INVALID


def test_a_ragged_puzzle_among_nested_lists():
    good = cells(PUZZLE).reshape(9, 9).tolist()
    short_row = [*good[:3], good[3][:8], *good[4:]]
    assert bitdoku.analyze([good[:8], good, short_row, None]).status.tolist() == [3, 1, 3, 3]
    with pytest.raises(InvalidPuzzleError, match=r"^puzzle 1: row 4: expected 9 cells, found 8"):
        bitdoku.solve([good, short_row])
    with pytest.raises(InvalidPuzzleError, match=r"^row 4: expected 9 cells, found 8"):
        bitdoku.solve(short_row)


@pytest.mark.parametrize(
    "puzzles",
    [
        np.zeros(80),
        np.zeros((9, 8)),
        np.array(5),
        np.zeros((9, 9), bool),
        [0] * 80,
        ["1"] * 80,
        [np.zeros(81), np.zeros(80)],
    ],
)
def test_a_wrong_shape_always_raises(puzzles):
    with pytest.raises(InvalidPuzzleError, match="shape"):
        bitdoku.analyze(puzzles)


@pytest.mark.parametrize(
    "puzzles",
    [None, 5, PUZZLE.encode(), {PUZZLE}, {}, iter(PUZZLES), np.zeros(81, complex), [object()]],
)
def test_anything_else_is_a_type_error(puzzles):
    with pytest.raises(TypeError, match="expected a puzzle"):
        bitdoku.analyze(puzzles)


@pytest.mark.parametrize("file", ["data/hard.txt", "SUDOKU.CSV", Path("hard"), io.StringIO(PUZZLE)])
def test_a_file_in_place_of_a_puzzle_points_to_read(file):
    with pytest.raises((TypeError, InvalidPuzzleError), match=r"read\(\) gives the puzzles"):
        bitdoku.solve(file)


def test_a_list_that_holds_itself():
    loop = []
    loop += [loop, loop]
    for puzzles in loop, [[0] * 81, loop], [None, loop]:
        with pytest.raises((TypeError, InvalidPuzzleError)):
            bitdoku.solve(puzzles)


LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9)
PARTS = st.sampled_from([PUZZLE, rows(PUZZLE), list(PUZZLE), SQUARE, SQUARE.tolist(), Grid(PUZZLE)])


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.recursive(LEAVES | PARTS, lambda part: st.lists(part, max_size=9), max_leaves=12))
def test_any_input_gives_an_answer_or_a_clear_refusal(puzzles):
    try:
        solutions = bitdoku.solve(puzzles)
    except (bitdoku.SudokuError, TypeError) as error:
        if isinstance(error, TypeError) and "expected a puzzle" not in str(error):
            raise
    else:
        assert bitdoku.to_array(solutions).all()


def test_to_array_is_a_copy_and_refuses_candidates():
    array = cells(PUZZLE).reshape(9, 9)
    assert_same(bitdoku.to_array(PUZZLE), array)
    assert not np.shares_memory(bitdoku.to_array(array), array)
    for puzzle in marks(PUZZLE), Board(PUZZLE):
        with pytest.raises(InvalidPuzzleError, match="to_array would drop the candidates"):
            bitdoku.to_array(puzzle)


@pytest.mark.parametrize(
    "puzzles",
    [
        np.tile(cells(SOLUTION), (20_000, 1)),
        np.broadcast_to(cells(SOLUTION).astype(float), (2, 10_000, 81)),
        np.broadcast_to(np.array(SOLUTION), (2, 10_000)),
        np.broadcast_to(np.array(rows(SOLUTION)), (20_000, 9)),
        np.broadcast_to(marks(SOLUTION), (20_000, 9, 9, 9)),
    ],
    ids=["uint8", "float", "strings", "rows", "candidates"],
)
def test_no_whole_copy_of_the_input_is_made(puzzles, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", 100)
    tracemalloc.start()
    solutions = bitdoku.solve(puzzles)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak - solutions.nbytes < 20_000 * 81 / 2


def test_masks_hold_inside_lists():
    masked = np.ma.masked_array(cells([SOLUTION])[0], mask=cells([PUZZLE])[0] == 0)
    assert bitdoku.to_string([masked]) == [PUZZLE]
    assert bitdoku.to_string([[masked.data, masked]]) == [[SOLUTION, PUZZLE]]


def test_a_list_may_start_with_the_missing_value_of_pandas():
    column = pd.Series([None, PUZZLE], dtype="string")
    assert bitdoku.solve(column.tolist(), errors="blank") == [EMPTY, SOLUTION]


@pytest.mark.usefixtures("chunks")
def test_refused_candidates_are_located():
    grids = [Grid(PUZZLE)] * 7
    for puzzles, index in ([*grids, Board(PUZZLE), *grids], 7), (Board(PUZZLE), None):
        with pytest.raises(InvalidPuzzleError, match="would drop") as caught:
            bitdoku.to_array(puzzles)
        assert caught.value.index == index


def test_a_vast_number_of_empty_lists_is_refused():
    with pytest.raises(MemoryError):
        bitdoku.shuffle([], copies=10**17)


@pytest.mark.parametrize("truth", [True, np.True_])
def test_a_truth_value_among_numbers_is_no_digit(truth):
    assert bitdoku.analyze([0] * 80 + [truth]).status == bitdoku.Status.INVALID


def test_strings_and_grids_in_one_list_are_each_read_as_themselves():
    killer, large = (
        bitdoku.generate(seed=1, **it) for it in [{"variant": "killer"}, {"rules": 16}]
    )
    large = Grid(large, rules=16)
    answer = bitdoku.solve(killer)
    assert bitdoku.solve([PUZZLE, Grid(PUZZLE), Board(PUZZLE), killer, large]) == [
        *[SOLUTION] * 3,
        str(answer),
        str(bitdoku.solve(large)),
    ]
    assert bitdoku.solve([Grid(PUZZLE), PUZZLE, str(killer)]) == [*[Grid(SOLUTION)] * 2, answer]
    unique, invalid = bitdoku.Status.UNIQUE, bitdoku.Status.INVALID
    assert bitdoku.analyze([killer, "junk", PUZZLE]).status.tolist() == [unique, invalid, unique]
    with pytest.raises(InvalidPuzzleError, match="puzzle 1: expected 81 cells, found 4"):
        bitdoku.solve([killer, "junk"])
