"""Every sample file, through every kind of source."""

import gzip
import io
import json
import re

import numpy as np
import pytest

import bitdoku
from helpers.reading import EXPECTED, READABLE, SAMPLES, Trickle, as_lines
from helpers.support import DATA, SHARED, needs_shared

CAUSES = {
    "refuse_cut_line_among_good_ones.txt": "58 cells, not 81",
    "refuse_excel_scientific_notation.csv": "turned into the number 4.3E+80",
    "refuse_grid_missing_row.txt": "lines 1-8 has 8 rows",
    "refuse_leading_zeros_stripped.csv": "79 digits, not 81: were leading zeros lost",
    "refuse_line_80_cells.txt": "80 cells, not 81",
    "refuse_line_82_cells.txt": "82 cells, not 81",
    "refuse_spreadsheet_digit_typed_twice.csv": "a cell holds '11'",
    "refuse_stray_letter.txt": "r3c3 is 't'",
}


def sources(name, folder):
    data = (SAMPLES / name).read_bytes()
    renamed = folder / "renamed.csv"
    renamed.write_bytes(data)
    yield SAMPLES / name
    yield str(renamed)
    yield data.decode()
    yield io.StringIO(data.decode(), newline="")
    yield io.BytesIO(gzip.compress(data))
    yield Trickle(data, 1)
    yield Trickle(gzip.compress(data), 7)
    with renamed.open(encoding="utf-8") as file:
        yield file
    for end in b"\n", b"\r\n", b"\r":
        yield io.BytesIO(end.join(data.splitlines()))
        yield Trickle(end.join([*data.splitlines(), b"", b""]), 5)


def test_every_sample_has_an_expectation():
    assert {path.name for path in SAMPLES.iterdir()} == {"expected.json", *READABLE, *CAUSES}
    assert len(EXPECTED) == 43


@pytest.mark.parametrize("name", READABLE)
def test_sample_reads_as_expected(name, tmp_path):
    has_marks = "candidates" in EXPECTED[name]
    for source in sources(name, tmp_path):
        array = bitdoku.read(source, candidates=has_marks)
        assert as_lines(array) == EXPECTED[name]["candidates" if has_marks else "puzzles"]
        assert (array.dtype, array.shape[1:]) == (("?", (9, 9, 9)) if has_marks else ("u1", (9, 9)))
        assert array.flags.writeable


@pytest.mark.parametrize("name", CAUSES)
def test_damaged_sample_is_refused_with_its_line_and_cause(name, tmp_path):
    for source in sources(name, tmp_path):
        with pytest.raises(bitdoku.InvalidPuzzleError) as caught:
            bitdoku.read(source)
        assert caught.value.line == EXPECTED[name]["error_line"]
        assert CAUSES[name] in str(caught.value)


@pytest.mark.parametrize("name", [name for name in READABLE if "candidates" in EXPECTED[name]])
def test_pencil_marks_need_the_option(name):
    with pytest.raises(bitdoku.InvalidPuzzleError, match="candidates=True"):
        bitdoku.read(SAMPLES / name)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "shift_jis"])
def test_another_encoding_is_named_and_never_guessed(encoding):
    name = "fullwidth_japanese.txt"
    data = (SAMPLES / name).read_bytes().decode().encode(encoding)
    with pytest.raises(bitdoku.InvalidPuzzleError, match='encoding="utf-16"'):
        bitdoku.read(io.BytesIO(data))
    assert as_lines(bitdoku.read(Trickle(data, 3), encoding=encoding)) == EXPECTED[name]["puzzles"]


MORE, SIZES = (
    json.loads((DATA / name / "expected.json").read_text()) for name in ("more", "sizes")
)


@pytest.mark.parametrize("name", MORE)
@pytest.mark.filterwarnings("error")
def test_real_file_reads_as_expected(name):
    expected, data = MORE[name], (DATA / "more" / name).read_bytes()
    has_marks = "candidates" in expected
    encoding = "utf-16" if "utf16" in name else "utf-8"
    packed = data if name.endswith(".bz2") else gzip.compress(data)
    for source in DATA / "more" / name, Trickle(data, 3), io.BytesIO(packed):
        array = bitdoku.read(source, candidates=has_marks, encoding=encoding)
        assert as_lines(array) == expected["candidates" if has_marks else "puzzles"]


def test_deleted_candidates_are_kept_or_unread():
    path = DATA / "more" / "hodoku_deleted_candidates.txt"
    [grid] = bitdoku.load(path)
    assert "candidates=True" in grid.unread[0]
    givens = np.asarray(grid)
    expected = (givens[..., None] == 0) | (givens[..., None] == range(1, 10))
    for digit, row, column in MORE[path.name]["deleted"]:
        expected[row - 1, column - 1, digit - 1] = False
    assert (bitdoku.read(path, candidates=True) == expected).all()


@pytest.mark.parametrize("name", SIZES)
def test_other_size_reads_as_expected_and_is_never_guessed(name):
    size, path = SIZES[name]["size"], DATA / "sizes" / name
    for source in path, path.read_text(), Trickle(path.read_bytes(), 3):
        assert (
            bitdoku.read(source, rules=size).reshape(-1, size**2).tolist() == SIZES[name]["puzzles"]
        )
    for wrong in {None, 4, 6, 16, 25} - {size}:
        if (name, wrong) != ("16_hex_0-F_stars.txt", 4):  # Its rows are as long as 4x4 lines.
            with pytest.raises(bitdoku.InvalidPuzzleError, match=f"rules={size}"):
                bitdoku.read(path, rules=wrong)


@needs_shared
def test_public_sets_read_as_published():
    paths = [
        *SHARED.glob("corpus/*.txt"),
        *SHARED.glob("corpus/*.csv"),
        *SHARED.glob("ratings/*.txt"),
    ]
    assert len(paths) >= 12
    for path in paths:
        lines = re.findall(rb"^[0-9.]{81}", path.read_bytes(), re.MULTILINE)
        expected = b"".join(lines).replace(b".", b"0")
        column = 0 if path.name == "minlex_pairs.txt" else None
        assert (bitdoku.read(path, column=column) + ord("0")).tobytes() == expected, path.name


def test_string_that_is_neither_a_file_nor_puzzles():
    for name in "puzzles.txt", "2024-03-09/" * 8 + "puzzles_for_the_train/week_12/easy_ones.txt":
        with pytest.raises(FileNotFoundError):
            bitdoku.read(name)
    with pytest.raises(bitdoku.InvalidPuzzleError, match="80 cells"):
        bitdoku.read("." * 80)
    with pytest.raises(bitdoku.InvalidPuzzleError, match="no puzzle"):
        bitdoku.read("too long for a name " * 20)
    with pytest.raises(TypeError, match="to_array"):
        bitdoku.read(["." * 81])
