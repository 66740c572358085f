"""`write` and `to_string`: the exact text, reading it back, and replacing a file safely."""

import errno
import gzip
import io
import os
import stat
import struct
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku._files import formats
from helpers.reading import PUZZLES, SAMPLES, SOLUTIONS, as_lines
from helpers.support import EMPTY, needs_posix

P, S = PUZZLES[0], SOLUTIONS[0]


@pytest.mark.parametrize(
    ("name", "solutions", "text"),
    [
        ("a.txt", None, f"{P}\n"),
        ("a", S, f"{P},{S}\n"),
        ("a.csv", None, f"puzzle\n{P}\n"),
        ("A.CSV", S, f"puzzle,solution\n{P},{S}\n"),
        ("a.tsv", S, f"puzzle\tsolution\n{P}\t{S}\n"),
    ],
)
def test_written_text_is_pinned(tmp_path, name, solutions, text):
    bitdoku.write(tmp_path / name, P, solutions=solutions)
    assert (tmp_path / name).read_bytes() == text.encode()
    bitdoku.write(tmp_path / f"{name}.gz", P, solutions=solutions)
    assert gzip.decompress((tmp_path / f"{name}.gz").read_bytes()) == text.encode()


@pytest.mark.parametrize(
    "name", ["a.txt", "a.csv", "a.tsv.gz", "a.npy", "a.npy.gz", "a.json", "a.jsonl", "a.parquet"]
)
@pytest.mark.parametrize("puzzles", [[], [S, EMPTY, "11" + P[2:], P, S], PUZZLES * 6000], ids=len)
def test_what_is_written_reads_back(tmp_path, name, puzzles):
    expected = bitdoku.to_array(puzzles)
    bitdoku.write(tmp_path / name, puzzles)
    np.testing.assert_array_equal(bitdoku.read(tmp_path / name), expected)
    if "npy" not in name:
        solutions = ([EMPTY, S] * len(puzzles))[: len(puzzles)]
        bitdoku.write(str(tmp_path / name), puzzles, solutions=solutions)
        np.testing.assert_array_equal(bitdoku.read(tmp_path / name), expected)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.parquet", "a.csv.bz2", "a.jsonl.xz"])
def test_a_name_gets_its_real_format(tmp_path, name):
    bitdoku.write(tmp_path / name, PUZZLES, solutions=SOLUTIONS)
    if "json" in name:
        table = pd.read_json(tmp_path / name, lines="jsonl" in name, dtype=False)
    else:
        table = (pd.read_csv if "csv" in name else pd.read_parquet)(tmp_path / name).astype(str)
    assert table["puzzle"].tolist() == PUZZLES
    assert table["solution"].tolist() == SOLUTIONS
    assert as_lines(bitdoku.read(tmp_path / name, column="solution")) == SOLUTIONS


@pytest.mark.parametrize("name", ["a.svg", "a.DOCX", "a.xlsx", "a.npz", "a.feather", "a.xml.gz"])
def test_a_format_that_is_not_written_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="files are not written"):
        bitdoku.write(tmp_path / name, P)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.npy", "a.parquet"])
def test_an_unread_part_that_may_matter_is_never_dropped(tmp_path, name):
    def marked(line):
        return bitdoku.load(bitdoku.Grid(line).to_fpuzzles() | {"ruleset": "Knights differ."})

    with pytest.raises(bitdoku.InvalidPuzzleError, match=r"puzzle 1: .*ruleset"):
        bitdoku.write(tmp_path / name, marked(P) + marked(P[:20].ljust(81, ".")))
    assert os.listdir(tmp_path) == []
    bitdoku.write(tmp_path / name, marked(P))
    assert as_lines(bitdoku.read(tmp_path / name)) == [P]


def test_unbuffered_file_gets_every_byte_or_an_error():
    class SmallDisk(io.RawIOBase):
        written = b""

        def write(self, data):
            if len(self.written) >= 200:
                raise OSError(errno.ENOSPC, "full")
            self.written += bytes(data[:50])
            return len(data[:50])

    bitdoku.write(file := SmallDisk(), [P, P])
    assert file.written == f"{P}\n{P}\n".encode()
    with pytest.raises(OSError, match="full"):
        bitdoku.write(SmallDisk(), PUZZLES * 2)


@needs_posix
def test_group_is_kept_even_where_it_cannot_be_given(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    path.write_text("old" * 100)
    groups = {*os.getgroups(), *([12345] if os.geteuid() == 0 else [])} - {path.stat().st_gid}
    if not groups:
        pytest.skip("needs a second group")
    os.chown(path, -1, group := groups.pop())
    for puzzle in P, S:
        bitdoku.write(path, puzzle)
        assert (path.stat().st_gid, path.read_text()) == (group, f"{puzzle}\n")
        monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    assert os.listdir(tmp_path) == ["a.txt"]


@pytest.mark.skipif(not hasattr(os, "setxattr"), reason="needs Linux")
def test_access_list_is_kept(tmp_path):
    # The owner and one more user may write, and the group has no access.
    entries = [(1, 6, -1), (2, 6, 12345), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    listed, bare = tmp_path / "listed", tmp_path / "bare"
    listed.touch()
    bare.touch()
    try:
        os.setxattr(listed, "system.posix_acl_access", access)
        os.setxattr(tmp_path, "system.posix_acl_default", access)
    except OSError:
        pytest.skip("the file system has no access lists")
    bitdoku.write(listed, P)
    bitdoku.write(bare, P)
    assert os.getxattr(listed, "system.posix_acl_access") == access
    assert "system.posix_acl_access" not in os.listxattr(bare)


def test_numpy_and_pandas_open_the_files(tmp_path):
    bitdoku.write(tmp_path / "a.npy", PUZZLES)
    array = np.load(tmp_path / "a.npy")
    assert (array.dtype, array.shape, as_lines(array)) == (np.uint8, (3, 9, 9), PUZZLES)
    bitdoku.write(tmp_path / "a.csv.gz", array, solutions=SOLUTIONS)
    table = pd.read_csv(tmp_path / "a.csv.gz", dtype=str)
    assert table.to_dict("list") == {"puzzle": PUZZLES, "solution": SOLUTIONS}


@pytest.mark.parametrize("dtype", ["u1", ">i8", "f4"])
@pytest.mark.parametrize("shape", [(3, 81), (1, 3, 9, 9)])
def test_any_numeric_npy_reads(tmp_path, dtype, shape):
    np.save(tmp_path / "a.npy", bitdoku.to_array(PUZZLES).reshape(shape).astype(dtype, order="F"))
    assert as_lines(bitdoku.read(tmp_path / "a.npy")) == PUZZLES


def test_open_files_are_written_and_left_open(tmp_path):
    text, binary = io.StringIO(), io.BytesIO()
    for file in text, binary:
        bitdoku.write(file, P)
        bitdoku.write(file, P)
    assert text.getvalue() == binary.getvalue().decode() == f"{P}\n{P}\n"
    with (tmp_path / "a.csv").open("w") as file:
        bitdoku.write(file, P)
    assert (tmp_path / "a.csv").read_text() == f"puzzle\n{P}\n"


def test_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "a.csv"
    path.write_text("old")
    with pytest.raises(bitdoku.InvalidPuzzleError, match="puzzle 1"):
        bitdoku.write(path, [P, P[1:]])
    with pytest.raises(ValueError, match="3 puzzles but 1 solutions"):
        bitdoku.write(path, PUZZLES, solutions=S)
    with pytest.raises(TypeError, match="candidates"):
        bitdoku.write(path, np.ones((9, 9, 9), bool))
    with pytest.raises(ValueError, match="one array"):
        bitdoku.write(tmp_path / "a.npy", P, solutions=S)
    with pytest.raises(FileNotFoundError, match=r"b\.txt"):
        bitdoku.write(tmp_path / "missing" / "b.txt", P)

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(formats, "_as_lines", interrupt)
    with pytest.raises(KeyboardInterrupt):
        bitdoku.write(path, P)
    assert (os.listdir(tmp_path), path.read_text()) == (["a.csv"], "old")


@needs_posix
def test_links_and_permissions_are_kept(tmp_path):
    real, link, new = tmp_path / "real", tmp_path / "link", tmp_path / "new"
    real.touch()
    usual_mode = real.stat().st_mode
    real.chmod(0o640)
    link.symlink_to(real)
    bitdoku.write(link, P)
    bitdoku.write(new, P)
    assert link.is_symlink()
    assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (f"{P}\n", 0o640)
    assert new.stat().st_mode == usual_mode


@needs_posix
def test_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        bitdoku.write(tmp_path / "pipe", P)
        assert pipe.read() == f"{P}\n".encode()


def test_styles_are_pinned():
    boxed = (SAMPLES / "boxed_ascii_dots.txt").read_text()
    assert bitdoku.to_string(bitdoku.read(boxed)[0], style="boxed") == boxed.rstrip()
    packed = (SAMPLES / "grid_dash_blanks_empty_row.txt").read_text()
    assert bitdoku.to_string(bitdoku.read(packed), style="grid", blank="-") == [packed.rstrip()]
    assert bitdoku.to_string(P, blank="0") == P.replace(".", "0")


@pytest.mark.parametrize("style", ["line", "grid", "boxed"])
@pytest.mark.parametrize("blank", [*".0_-*x ·"])
def test_every_style_reads_back(style, blank):
    for puzzle in *PUZZLES, S:
        if (style, blank) != ("grid", " "):
            text = bitdoku.to_string(puzzle, style=style, blank=blank)
            assert as_lines(bitdoku.read(io.StringIO(text))) == [puzzle]


def test_to_string_keeps_the_shape_of_a_batch():
    array = bitdoku.to_array(PUZZLES)
    assert bitdoku.to_string(array[None]) == [PUZZLES]
    assert bitdoku.to_string(array[:0], style="boxed") == []
    series = bitdoku.to_string(pd.Series(PUZZLES, [5, 6, 7]), blank="0")
    assert series[5] == P.replace(".", "0")


@pytest.mark.parametrize(
    "options", [{"blank": ""}, {"blank": "5"}, {"blank": "\n"}, {"style": "x"}]
)
def test_to_string_refuses_bad_options(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        bitdoku.to_string(P, **options)
