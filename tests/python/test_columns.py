"""Columns and tables of other libraries, and sequences that are not lists."""

import collections
import io
import sys

import datasets
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from numpy.testing import assert_array_equal

import bitdoku
from bitdoku import Grid, InvalidPuzzleError
from bitdoku._kinds import batch
from helpers.support import PROPER, PUZZLE, SOLUTION, cells, marks

# Enough that only the first rows are looked at before the work starts.
LINES = [case.puzzle for case in PROPER[:10]] * 40
SOLVED = [case.solution for case in PROPER[:10]] * 40


@pytest.fixture(params=[3, 400], ids=["few", "many"])
def count(request, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", 150)
    return request.param


def chunked(values):
    return pa.chunked_array([pa.array(values)[:2], pa.array(values)[2:]])


def hugging_face(values):
    # `datasets` cannot work out a fingerprint with every pyarrow.
    table = pa.table({"id": range(len(values)), "quiz": values})
    return datasets.Dataset(table, fingerprint="quizzes")["quiz"]


COLUMNS = {
    "pandas": pd.Series,
    "pandas from Parquet": lambda values: pa.array(values).to_pandas(),
    "pandas on Arrow": lambda values: pd.Series(pd.arrays.ArrowExtensionArray(pa.array(values))),
    "Arrow": pa.array,
    "chunked Arrow": chunked,
    "polars": pl.Series,
}


@pytest.mark.parametrize("make", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize("layout", [(81,), (9, 9)])
def test_a_column_of_lists_is_a_numeric_array(make, layout, count):
    puzzles, solutions = (cells(lines[:count]).reshape(-1, *layout) for lines in (LINES, SOLVED))
    assert_array_equal(bitdoku.solve(make(puzzles.tolist())), solutions, strict=True)
    assert bitdoku.check(make(solutions.tolist()), make(puzzles.tolist())).all()


@pytest.mark.parametrize("make", [*COLUMNS.values(), hugging_face, list])
def test_a_bad_row_of_a_column_costs_no_other_its_answer(make, count):
    rows = cells(LINES[:count]).tolist()
    rows[0], rows[-1] = None, rows[-1][:80]
    assert bitdoku.analyze(make(rows)).status.tolist() == [3] + [1] * (count - 2) + [3]
    with pytest.raises(
        InvalidPuzzleError, match=f"^puzzle {count - 2}: expected 81 cells, found 80"
    ):
        bitdoku.solve(make(rows[1:]))


@pytest.mark.parametrize(
    "make",
    [
        lambda rows: pa.array(rows, pa.list_(pa.uint8(), 81)),
        lambda rows: pa.array([[n or None for n in row] for row in rows], pa.large_list(pa.int8())),
        lambda rows: pl.Series(rows, dtype=pl.Array(pl.Int8, 81)),
        lambda rows: pd.DataFrame(rows).replace(0, None).astype("Int64"),
        lambda rows: pd.DataFrame([[str(n) if n else None for n in row] for row in rows]),
        lambda rows: pl.DataFrame([[n or None for n in row] for row in rows], orient="row"),
        lambda rows: pa.Table.from_pandas(pd.DataFrame(rows)),
    ],
)
def test_missing_cells_are_blank(make, count):
    assert bitdoku.to_string(make(cells(LINES[:count]).tolist())) == LINES[:count]


def test_one_puzzle_as_a_table():
    square = cells(PUZZLE).reshape(9, 9)
    texts = pd.DataFrame([[str(n) if n else None for n in row] for row in square])
    numbers = pd.DataFrame(square).astype("Int64").replace(0, pd.NA)
    for table in texts, numbers, numbers.values.tolist():
        assert bitdoku.to_string(bitdoku.solve(table)) == SOLUTION
    floats = pd.DataFrame(square).replace(0, np.nan)
    assert bitdoku.analyze(floats).status is bitdoku.Status.INVALID


def test_columns_of_strings(count):
    lines, solved = LINES[:count], SOLVED[:count]
    for make in pa.array, chunked, pl.Series:
        solutions = bitdoku.solve(make(lines))
        assert (type(solutions), solutions.tolist()) == (np.ndarray, solved)
    for dtype in "string", object, pd.ArrowDtype(pa.string()):
        series = pd.Series(lines, range(count, 0, -1), dtype, "quiz")
        expected = pd.Series(solved, series.index, dtype, "quiz")
        pd.testing.assert_series_equal(bitdoku.solve(series), expected)
        assert [len(copy) for copy in bitdoku.shuffle(series, copies=2)] == [count] * 2


def test_a_series_of_grids_or_of_characters_stays_a_series(count):
    series = pd.Series(map(Grid, LINES[:count]), range(5, count + 5), name="quiz")
    expected = pd.Series(map(Grid, SOLVED[:count]), series.index, name="quiz")
    pd.testing.assert_series_equal(bitdoku.solve(series), expected)
    pd.testing.assert_series_equal(
        bitdoku.solve(pd.Series(list(PUZZLE))), pd.Series(list(SOLUTION))
    )


def test_hugging_face_columns_are_lists(count):
    assert bitdoku.solve(hugging_face(LINES[:count])) == SOLVED[:count]
    column = hugging_face(cells(LINES[:count]).tolist())
    assert bitdoku.solve(column) == cells(SOLVED[:count]).tolist()
    rows = column.source.select([2, 0])
    assert_array_equal(bitdoku.solve(rows.with_format("numpy")["quiz"]), cells(SOLVED)[[2, 0]])
    assert (
        bitdoku.solve(rows.with_transform(lambda _: {"quiz": [PUZZLE]})["quiz"]) == [SOLUTION] * 2
    )
    with pytest.raises(TypeError, match="pass one column"):
        bitdoku.solve(rows)


@pytest.mark.parametrize("make", [tuple, collections.deque, collections.UserList])
def test_any_sequence_is_a_list(make, count):
    assert bitdoku.solve(make(LINES[:count])) == SOLVED[:count]
    assert bitdoku.solve(make(cells(LINES[:count]).tolist())) == cells(SOLVED[:count]).tolist()


@pytest.mark.parametrize("make", [*COLUMNS.values(), hugging_face])
def test_no_python_runs_for_each_row(make):
    def calls(repeats):
        column, events = make(cells(LINES).reshape(-1, 81).tolist() * repeats), []
        bitdoku.analyze(column)
        sys.setprofile(lambda frame, event, _: events.append(event))
        bitdoku.analyze(column)
        sys.setprofile(None)
        return events.count("call")

    assert calls(3) - calls(1) < 100


def test_a_masked_candidate_is_allowed():
    candidates = np.ma.masked_array(marks(SOLUTION))
    candidates[0, 0] = np.ma.masked
    for puzzles in candidates, [candidates]:
        assert bitdoku.check(SOLUTION, puzzles)
        assert bitdoku.count_solutions(puzzles, limit=2) == 1


@pytest.mark.parametrize("permutation", [None, [1, 0]])
def test_a_tensor_is_what_arrow_says_it_is(permutation, count):
    kind = pa.fixed_shape_tensor(pa.uint8(), [9, 9], permutation=permutation)
    storage = pa.FixedSizeListArray.from_arrays(cells(LINES[:count]).ravel(), 81)
    tensor = pa.ExtensionArray.from_storage(kind, storage)[1:]
    expected = bitdoku.solve(tensor.to_numpy_ndarray())
    for column in tensor, pa.chunked_array([tensor[:1], tensor[1:]]):
        assert_array_equal(bitdoku.solve(column), expected, strict=True)


@pytest.mark.parametrize("permutation", [[0, 1, 2], [1, 2, 0]])
def test_a_tensor_of_bools_is_candidates(permutation, count):
    stored = np.array([marks(line).transpose(np.argsort(permutation)) for line in LINES[:count]])
    kind = pa.fixed_shape_tensor(pa.bool_(), [9, 9, 9], permutation=permutation)
    tensor = pa.ExtensionArray.from_storage(
        kind, pa.FixedSizeListArray.from_arrays(stored.ravel(), 729)
    )
    assert bitdoku.to_string(bitdoku.solve(tensor)) == SOLVED[:count]


def test_damaged_parquet_metadata_raises_and_does_not_abort():
    pq.write_table(pa.table({"puzzle": LINES[:3]}), file := io.BytesIO())
    # The schema now calls the column required, which its statistics contradict.
    data = file.getvalue().replace(b"\x25\x02\x18\x06puzzle", b"\x25\x00\x18\x06puzzle")
    with pytest.raises(InvalidPuzzleError):
        bitdoku.read(io.BytesIO(data))
