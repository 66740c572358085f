"""Workbooks, Parquet and other files that are not text, and the options of `read` and `load`."""

import io
import json
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet as pq
import pytest
from openpyxl.styles import Border, Side

import bitdoku
from bitdoku import Grid, InvalidPuzzleError
from helpers.reading import PUZZLES, as_lines
from helpers.support import EMPTY, cells

pytestmark = pytest.mark.filterwarnings("ignore")

P, Q, R = PUZZLES
OPEN = P[:20].ljust(81, ".")
GENERATED = bitdoku.generate(200, seed=5)
EMPTY_EDGED = [g for g in GENERATED if not all(e.any() for e in (g[0], g[-1], g.T[0], g.T[-1]))]


def put(sheet, grid, top, left, has_borders=True):
    for (row, column), digit in np.ndenumerate(grid):
        if digit or has_borders:
            cell = sheet.cell(top + row, left + column, int(digit) or None)
            cell.border = Border(top=Side("thin"))


def saved(book):
    book.save(file := io.BytesIO())
    file.seek(0)
    return file


def parquet(table, **options):
    pq.write_table(pa.table(table), file := io.BytesIO(), **options)
    file.seek(0)
    return file


@pytest.mark.parametrize("corner", [(1, 1), (2, 2), (5, 3)])
@pytest.mark.parametrize("title", [None, "Daily puzzle"])
def test_a_bordered_grid_reads_wherever_it_lies(corner, title):
    assert len(EMPTY_EDGED) > 10
    for grid in [GENERATED[102], *EMPTY_EDGED]:
        book = openpyxl.Workbook()
        book.active["A1"] = title
        put(book.active, grid, corner[0] + bool(title), corner[1])
        assert as_lines(bitdoku.read(saved(book))) == as_lines(grid[None])


def test_bordered_grids_below_one_another():
    book = openpyxl.Workbook()
    for at, grid in enumerate(EMPTY_EDGED):
        put(book.active, grid, 2 + 11 * at, 2)
    assert as_lines(bitdoku.read(saved(book))) == as_lines(np.array(EMPTY_EDGED))


@pytest.mark.parametrize("corner", [(1, 1), (2, 1), (2, 2)])
def test_a_grid_without_borders_is_never_shifted(corner):
    for grid in [GENERATED[0], *EMPTY_EDGED]:
        book = openpyxl.Workbook()
        put(book.active, grid, *corner, has_borders=False)
        if grid[-1].any() and grid.T[-1].any():
            assert as_lines(bitdoku.read(saved(book))) == as_lines(grid[None])
        else:
            with pytest.raises(InvalidPuzzleError, match=r"row|fields|column"):
                bitdoku.read(saved(book))


def test_hidden_sheets_are_skipped():
    book = openpyxl.Workbook()
    for line, state in (P, "hidden"), (Q, "visible"), (R, "veryHidden"):
        sheet = book.create_sheet()
        sheet.sheet_state, sheet["A1"] = state, line
    assert as_lines(bitdoku.read(saved(book))) == [Q]


@pytest.mark.parametrize("far", ["L1000000", "XFD700", "A300000"])
def test_one_far_value_is_refused_and_a_far_format_is_nothing(far):
    book = openpyxl.Workbook()
    book.active["A1"] = P
    book.active[far].border = Border(top=Side("thin"))
    assert as_lines(bitdoku.read(saved(book))) == [P]
    book.active[far] = 1
    with pytest.raises(InvalidPuzzleError, match="stray cell"):
        bitdoku.read(saved(book))


def test_a_shared_string_may_not_repeat_without_end():
    row = '<row><c t="s"><v>0</v></c></row>'
    parts = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 300_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{row * 9000}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(saved(openpyxl.Workbook())) as old:
        parts = {name: old.read(name) for name in old.namelist()} | parts
    with zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, content in parts.items():
            new.writestr(name, content)
    with pytest.raises(InvalidPuzzleError, match="text repeats"):
        bitdoku.read(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize("index", [pd.Index([7, 3, 4]), pd.Index([*"abc"], name="id")])
def test_the_index_of_pandas_is_no_cell(index):
    table = pa.Table.from_pandas(pd.DataFrame(cells(PUZZLES), index).add_prefix("c"))
    assert as_lines(bitdoku.read(parquet(table))) == bitdoku.to_string(table) == PUZZLES
    square = pa.Table.from_pandas(pd.DataFrame(cells(P).reshape(9, 9), [*"abcdefghi"]))
    assert as_lines(bitdoku.read(parquet(square))) == [P]


@pytest.mark.parametrize(
    "column",
    [
        pa.array([line.encode() for line in PUZZLES], pa.binary(81)),
        pa.array([line.encode() for line in PUZZLES], pa.binary()),
        pa.array([row.tobytes() for row in cells(PUZZLES)], pa.binary(81)),
        pa.array(PUZZLES).dictionary_encode(),
        pa.ExtensionArray.from_storage(
            pa.fixed_shape_tensor(pa.uint8(), [9, 9], permutation=[1, 0]),
            pa.array(
                [row.reshape(9, 9).T.ravel() for row in cells(PUZZLES)], pa.list_(pa.uint8(), 81)
            ),
        ),
    ],
    ids=["fixed text", "bytes", "fixed digits", "dictionary", "tensor"],
)
def test_a_column_reads_however_arrow_stores_it(column):
    assert as_lines(bitdoku.read(parquet({"id": [1, 2, 3], "puzzle": column}))) == PUZZLES
    assert bitdoku.to_string(column[1:]) == PUZZLES[1:]
    with_gap = column.take(pa.array([0, None, 2]))
    assert bitdoku.analyze(with_gap).status.tolist() == [1, 3, 1]


@pytest.mark.parametrize("nest", [None, "list", "struct"])
def test_a_dictionary_may_not_repeat_without_end(nest):
    column = pa.DictionaryArray.from_arrays(np.arange(4000).clip(0, 1), [P, "a" * 500_000])
    if nest == "list":
        column = pa.ListArray.from_arrays([0, 4000], column)
    elif nest:
        column = pa.StructArray.from_arrays([column], ["text"])
    file = parquet({"puzzle": column}, compression="zstd", store_schema=False)
    pool = pa.proxy_memory_pool(usual := pa.default_memory_pool())
    pa.set_memory_pool(pool)
    try:
        with pytest.raises(InvalidPuzzleError, match="100 times its size"):
            bitdoku.read(file)
    finally:
        pa.set_memory_pool(usual)
        POOLS.append(pool)
    assert pool.max_memory() < 20 << 20


POOLS = []
"""A pool must outlive whatever was allocated from it."""


def test_a_form_that_is_not_read_is_named():
    table = pa.table({"puzzle": PUZZLES})
    pyarrow.feather.write_feather(table, feather := io.BytesIO())
    with pa.ipc.new_stream(stream := io.BytesIO(), table.schema) as writer:
        writer.write(table)
    forms = {feather.getvalue(): "Feather", stream.getvalue(): "Arrow", b"%PDF-1.7\n\xe2": "PDF"}
    for data, name in forms.items():
        with pytest.raises(InvalidPuzzleError, match=name):
            bitdoku.read(io.BytesIO(data))


@pytest.mark.parametrize("code", ["raise ImportError('needs NumPy 2')", "import numpy_2"])
def test_a_broken_library_keeps_its_own_error(tmp_path, monkeypatch, code):
    (tmp_path / "pyarrow.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    for name in "pyarrow", "pyarrow.parquet":
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(ImportError, match=r"(?i)numpy.2"):
        bitdoku.read(io.BytesIO(b"PAR1PAR1"))


def test_unread_parts_are_kept_tested_or_ignored():
    records = [Grid(line).to_fpuzzles() | {"ruleset": "Kings differ."} for line in (P, OPEN, Q)]
    text = "\n".join(map(json.dumps, records))
    assert all("ruleset" in grid.unread[0] for grid in bitdoku.load(text))
    assert not any(grid.unread for grid in bitdoku.load(text, unread="ignore"))
    for candidates in False, True:
        with pytest.raises(InvalidPuzzleError, match=r"line 2: .*ruleset") as caught:
            bitdoku.read(text, candidates=candidates)
        assert caught.value.index == 1
    assert as_lines(bitdoku.read(text, unread="ignore")) == [P, OPEN, Q]
    assert as_lines(bitdoku.read(text, errors="blank")) == [P, EMPTY, Q]
    beside = json.dumps([{"puzzle": record} for record in records])
    assert as_lines(bitdoku.read(beside, column="puzzle")) == [P, OPEN, Q]


def test_a_bad_row_may_keep_its_place():
    text = f"id,puzzle\n1,{P[1:]}\n2,{Q}\n3,N/A\n4,{R}\n"
    assert as_lines(bitdoku.read(text, errors="blank")) == [EMPTY, Q, EMPTY, R]
    assert bitdoku.read(text, errors="blank", candidates=True)[2].all()
    file = parquet({"puzzle": [P, None, "N/A", R]})
    assert as_lines(bitdoku.read(file, errors="blank")) == [P, EMPTY, EMPTY, R]


@pytest.mark.parametrize("option", ["errors", "unread"])
def test_a_misspelt_option_is_refused(option):
    with pytest.raises(ValueError, match=f"{option} must be"):
        bitdoku.read(P, **{option: "skip"})
