"""Records of any form and size: a puzzle is found wherever it lies, and nothing is lost unsaid."""

import io
import json
import sys
import tracemalloc

import numpy as np
import openpyxl
import pandas as pd
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku.constraints import Cage
from helpers.reading import PUZZLES, SOLUTIONS, as_lines, error_of, read_text
from helpers.support import SHARED, needs_shared

pytestmark = pytest.mark.filterwarnings("error")

P, Q, R = PUZZLES
S, T, U = SOLUTIONS
SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
PATCHES = "111222333111222333111222333444555666444555666444558666777588999777888999777888999"


def pair(size):
    """A puzzle and its solution, as arrays. They are a shifted pattern, and need no solver."""
    height, width = Rules(size).box or (1, size)
    rows, columns = np.indices((size, size))
    solution = (width * (rows % height) + rows // height + columns) % size + 1
    return solution * (np.random.default_rng(size).random((size, size)) < 0.6), solution


def line(grid):
    return "".join(SYMBOLS[value] for value in grid.ravel())


def rows(grid, between=" ", blank="0", form="{}"):
    return "\n".join(form.format(between.join(str(v or blank) for v in row)) for row in grid)


def boxed(grid, blank="."):
    return bitdoku.to_string(grid, rules=len(grid), style="boxed", blank=blank)


def markdown(grid):
    head = [["", *range(1, len(grid) + 1)], ["---"] * (len(grid) + 1)]
    body = [[f"**{chr(65 + at)}**", *row] for at, row in enumerate(grid)]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in head + body)


def table(save, **columns):
    getattr(pd.DataFrame(columns), save)(file := io.BytesIO(), index=False)
    return file.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets:
        sheet = book.create_sheet(name)
        for row in cells:
            sheet.append([value or None for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


WRITINGS = {
    "line": line,
    "spaced": rows,
    "barred": lambda grid: rows(grid, "|", "*"),
    "boxed": boxed,
    "boxed spaces": lambda grid: boxed(grid, " "),
    "list": lambda grid: str(grid.tolist()),
    "numbers": lambda grid: ",".join(map(str, grid.ravel())),
}
RECORDS = {
    "alone": lambda p, s: p,
    "named": lambda p, s: {"id": 7, "solution": s, "Puzzle": p},
    "unnamed": lambda p, s: {"y": s, "x": p},
    "prompt": lambda p, s: {"prompt": f"Use the digits 1 2 3 4.\n{p}\nBe brief.", "completion": s},
    "one text": lambda p, s: {"text": f"Question:\n{p}\nAnswer:\n{s}"},
    "twice": lambda p, s: {"question": f"Solve this:\n{p}", "meta": {"grid": p, "solution": s}},
    "chat": lambda p, s: {
        "messages": [
            {"role": "system", "content": "You are a helpful assistant."},
            {"role": "user", "content": [{"type": "text", "text": p}]},
            {"role": "assistant", "content": f"The grid is\n{p}\nso the answer is\n{s}"},
        ]
    },
}
FILES = {
    "lines": lambda p, s: f"{line(p)}\n" * 2,
    "lines with solutions": lambda p, s: f"7,{line(p)},{line(s)}\n" * 2,
    "question marks": lambda p, s: rows(p, ",", "?"),
    "minus ones": lambda p, s: f"{len(p)} {len(p)}\n" + rows(p, "\t", "-1"),
    "range": lambda p, s: rows(p, ";", ""),
    "floats": lambda p, s: "\n".join(" ".join(f"{v:.18e}" for v in row) for row in p),
    "boxed": lambda p, s: f"Puzzle 1\n{boxed(p)}\n\n{boxed(p, ' ')}",
    "markdown": lambda p, s: markdown(p),
    "printed": lambda p, s: np.array2string(p, max_line_width=200),
    "python": lambda p, s: f"board = {p.tolist()}\nsolution = {s.tolist()}",
    "yaml": lambda p, s: "board:\n" + rows(p, ", ", form="  - [{}]"),
    "levels": lambda p, s: json.dumps(
        {"easy": [{"b": p.tolist(), "a": s.tolist()}], "hard": [line(p)]}
    ),
    "xml": lambda p, s: f"<sudoku>{rows(p, form='<row>{}</row>')}</sudoku>",
    "link": lambda p, s: f"https://example.org/play?grid={line(p)}&level=2",
    "csv of grids": lambda p, s: table("to_csv", puzzle=[rows(p)] * 2, solution=[rows(s)] * 2),
    "csv of lists": lambda p, s: table("to_csv", id=[1], puzzle=[str(p.tolist())]),
    "parquet": lambda p, s: table("to_parquet", y=[line(s)] * 3, x=[line(p)] * 3),
    "parquet of lists": lambda p, s: table("to_parquet", puzzle=[p.tolist()] * 3),
    "workbook": lambda p, s: workbook(
        ("Notes", [["Week 12"]]), ("Grid", [[], *p.tolist()]), ("Solution", s.tolist())
    ),
}


@pytest.mark.parametrize("size", [4, 6, 7, 9, 12, 16, 25])
@pytest.mark.parametrize("writing", WRITINGS)
def test_a_record_gives_its_unfinished_grid(size, writing):
    puzzle, solution = pair(size)
    for record in RECORDS.values():
        text = json.dumps([record(WRITINGS[writing](puzzle), WRITINGS[writing](solution))] * 2)
        assert bitdoku.read(text, rules=size).tolist() == [puzzle.tolist()] * 2, text


@pytest.mark.parametrize("size", [4, 6, 7, 9, 12, 16, 25])
@pytest.mark.parametrize("form", FILES)
def test_every_form_at_every_size(size, form):
    puzzle, solution = pair(size)
    data = FILES[form](puzzle, solution)
    data = data.encode() if isinstance(data, str) else data
    found = bitdoku.read(io.BytesIO(data), rules=size).tolist()
    assert found in ([puzzle.tolist()] * count for count in (1, 2, 3))
    if size != 9:
        with pytest.raises(bitdoku.InvalidPuzzleError, match=f"rules={size}"):
            bitdoku.read(io.BytesIO(data))


@pytest.mark.parametrize("writing", WRITINGS)
def test_a_damaged_grid_is_never_replaced_by_its_solution(writing):
    puzzle, solution = map(WRITINGS[writing], pair(9))
    for record in RECORDS.values():
        for damaged in puzzle.replace("5", "55", 1), puzzle[: len(puzzle) // 2], "n/a":
            text = json.dumps([record(puzzle, solution), record(damaged, solution)])
            if record is not RECORDS["one text"] or damaged != "n/a":
                with pytest.raises(bitdoku.InvalidPuzzleError) as caught:
                    pytest.fail(f"{text} gave {read_text(text)}")
                assert caught.value.index == 1, text


def test_numbers_may_count_from_zero():
    puzzle, _ = pair(16)
    text = "\n".join(" ".join(map(str, row)) for row in puzzle - 1)
    assert (bitdoku.read(text, rules=16) == puzzle).all()


def test_a_lost_number_is_not_made_up_by_two_digits():
    text = "\n".join(["10" + " 0" * 8, *[" ".join("0" * 10)] * 9])
    assert error_of(text, rules=10).cause.startswith("9 cells, not 10")


def test_bars_that_show_other_boxes_are_heeded():
    tall = Rules(6, box=(3, 2))
    text = bitdoku.to_string("12" + "." * 34, rules=tall, style="boxed")
    assert read_text(text, rules=tall) == ["12" + "." * 34]
    assert "box=(3, 2)" in error_of(text, rules=6).cause


def test_many_records_read_in_bulk_as_they_would_one_by_one():
    records = [{"x": P, "y": S, "z": None}] * 150
    records[60] = {"x": " ".join(Q), "y": T, "z": None}
    records[70] = {"x": U, "y": R, "z": None}
    expected = [P] * 60 + [Q] + [P] * 9 + [R] + [P] * 79
    assert read_text("\n".join(map(json.dumps, records))) == expected
    parquet = io.BytesIO(table("to_parquet", **pd.DataFrame(records)))
    assert as_lines(bitdoku.read(parquet)) == expected
    records[80] = {"x": P, "y": S, "z": Q}
    assert read_text("\n".join(map(json.dumps, records)))[80:83] == [P, Q, P]
    records[75] = {"x": P[1:], "y": S, "z": None}
    assert error_of("\n".join(map(json.dumps, records))).line == 76


@pytest.mark.parametrize(
    "labels", [PATCHES, PATCHES.replace("9", "0"), PATCHES.translate({49: "A"})]
)
def test_a_map_of_regions_makes_a_jigsaw(labels):
    grid = Grid(P, rules=Rules(9, regions=labels))
    for text in f"{P} {labels}", f"puzzle,map\n{P},{labels}", json.dumps({"a": labels, "b": P}):
        assert bitdoku.load(io.StringIO(text)) == [grid]
        assert "load" in error_of(text).cause
        assert read_text(text, rules=grid.rules) == [P]


KILLER = Grid("1" + "." * 35, rules=Rules(6, Cage("r1c1 r1c2", 3)))


@pytest.mark.parametrize(
    "text",
    [
        KILLER.link(),
        f"# Week 12\nTry [this]({KILLER.link()})\n",
        f"name,puzzle\nfirst,{KILLER.link()}",
        json.dumps(KILLER.to_fpuzzles(), indent=2),
        json.dumps([KILLER.to_fpuzzles()]),
        json.dumps({"name": "first", "puzzle": KILLER.to_fpuzzles(), "solution": "1" * 36}),
        json.dumps({"link": KILLER.link()}),
    ],
    ids=range(7),
)
def test_load_keeps_the_rules_that_read_refuses(text):
    assert bitdoku.load(text) == bitdoku.load(text, rules=KILLER.rules) == [KILLER]
    assert "use load" in error_of(text).cause
    with pytest.raises(ValueError, match="contradicts"):
        bitdoku.load(text, rules=4)


def test_plain_puzzles_load_and_read_from_any_form():
    assert bitdoku.load(f"{P}\n{Grid(Q).link()}") == [Grid(P), Grid(Q)]
    assert read_text(Grid(P).link()) == as_lines(bitdoku.read(f"https://example.org/{P}")) == [P]
    assert "rules=6" in error_of(Grid("." * 36, rules=6).link()).cause
    assert bitdoku.load(P, rules="antiking") == [Grid(P, rules="antiking")]


def test_write_keeps_rules_or_refuses(tmp_path):
    grids = [KILLER, Grid(P), Grid("." * 16, rules=Rules(4, regions="AAABABBBCDDDCCCD"))]
    for name in "a.jsonl", "a.txt", "a.json.gz":
        bitdoku.write(tmp_path / name, grids)
        assert bitdoku.load(tmp_path / name) == grids
    assert list(map(json.loads, (tmp_path / "a.txt").read_text().splitlines())) == [
        grid.to_fpuzzles() for grid in grids
    ]
    bitdoku.write(tmp_path / "a.txt", P, solutions=S, rules="antiking")
    assert bitdoku.load(tmp_path / "a.txt") == [Grid(P, rules="antiking")]
    for name in "b.csv", "b.npy", "b.parquet":
        with pytest.raises(ValueError, match="cannot hold constraints"):
            bitdoku.write(tmp_path / name, KILLER)
        assert not (tmp_path / name).exists()


@pytest.mark.parametrize("size", [4, 6, 11, 16, 25])
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.npy", "a.json", "a.parquet"])
def test_other_sizes_read_back(tmp_path, size, name):
    puzzle, solution = pair(size)
    grids = np.array([puzzle, solution, puzzle * 0, puzzle * (puzzle == size), puzzle] * 30)
    solutions = None if "npy" in name else [line(solution)] * len(grids)
    bitdoku.write(tmp_path / name, grids, solutions=solutions, rules=size)
    assert (bitdoku.read(tmp_path / name, rules=size) == grids).all()


def test_parquet_rows_may_be_long_up_to_the_limit():
    def with_pictures(length):
        pictures = [bytes([0x89, row]) * (length // 2) for row in range(3)]
        return io.BytesIO(table("to_parquet", puzzle=[P] * 3, picture=pictures))

    assert as_lines(bitdoku.read(with_pictures(9 << 20))) == [P] * 3
    with pytest.raises(bitdoku.InvalidPuzzleError, match="16 MiB each"):
        bitdoku.read(with_pictures(17 << 20))


@pytest.mark.parametrize("module", ["pyarrow.parquet", "python_calamine"])
def test_a_missing_extra_is_named(monkeypatch, module):
    data = table("to_parquet", puzzle=[P]) if "arrow" in module else workbook()
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(ImportError, match=r"bitdoku\[tables\]"):
        bitdoku.read(io.BytesIO(data))


def test_workbook_faults_name_their_cause():
    with pytest.raises(bitdoku.InvalidPuzzleError, match=r"line 2: sheet 'A': .*number 4.3E\+80"):
        bitdoku.read(io.BytesIO(workbook(("A", [["puzzle"], [4.3e80]]))))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(bitdoku.InvalidPuzzleError, match="sheet spans over"):
        bitdoku.read(io.BytesIO(file.getvalue()))


@needs_shared
def test_public_variants_load():
    for path in (SHARED / "variants").glob("*.jsonl"):
        assert len(bitdoku.load(path)) == len(path.read_bytes().splitlines()), path.name


def test_other_fields_are_no_grids_but_a_named_one_is_never_skipped():
    record = {"grid": P, "blanks": list(range(55)), "steps": ["naked single"] * 9, "problem": "B7"}
    assert read_text(json.dumps(record)) == [P]
    assert error_of(json.dumps({"puzzle": P, "puzzle2": "4..3"})).index == 1
    assert (
        error_of(json.dumps({"a": {"problem": P}, "b": {"problem": "", "solution": T}})).index == 1
    )


def test_an_address_with_long_numbers_is_no_damaged_puzzle():
    source = "https://example.org/channels/" + "/".join(["709370620642852885"] * 3)
    assert read_text(json.dumps({"source": source, "x": P})) == [P]


def test_a_conversation_is_told_by_its_keys():
    messages = [{"content": P}, {"role": "assistant", "content": S}]
    assert read_text(json.dumps({"messages": messages})) == [P]
    assert error_of(json.dumps([{"from": "a", "grid": P}, {"from": "b", "grid": ""}])).index == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: json.dumps({f"k{n}": "1.2\n" * 250 for n in range(25)}), "not a puzzle"),
        (lambda: "[[" + "None," * 400_000 + "]]", "400,000 cells"),
        (lambda: json.dumps({"puzzle": P, "note": "a" * 17_000_000}), "limit of 16 MiB"),
        (lambda: json.dumps([P, "a" * 17_000_000]), "limit of 16 MiB"),
    ],
    ids=range(4),
)
def test_junk_is_refused_in_little_memory(make, cause):
    file = io.BytesIO(make().encode())
    tracemalloc.start()
    try:
        with pytest.raises(bitdoku.InvalidPuzzleError, match=cause):
            bitdoku.read(file)
        assert tracemalloc.get_traced_memory()[1] < 200e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("whole", [2000, 2 << 20], ids=["in parts", "at once"])
def test_bad_items_keep_their_places_up_to_the_limit(monkeypatch, whole):
    monkeypatch.setattr("bitdoku._text.structured.json_cursor.WHOLE_LENGTH", whole)

    def read(count):
        text = json.dumps({"puzzles": [P] * 50 + [{"id": 1}] * count + [Q]})
        return as_lines(bitdoku.read(text, errors="blank"))

    assert read(30) == [P] * 50 + ["." * 81] * 30 + [Q]
    with pytest.raises(bitdoku.InvalidPuzzleError, match="1,000 more bad items"):
        read(1100)
