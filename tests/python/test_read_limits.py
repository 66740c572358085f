"""Hostile and random input: the limits, the fuzzing, and the fast path against the rules."""

import bz2
import gzip
import io
import json
import lzma
import random
import string
import tracemalloc
import warnings
from unittest.mock import ANY

import numpy as np
import pytest

import bitdoku
from bitdoku import _native
from bitdoku._files import packing
from helpers.fuzz_readers import PIECES, fuzz, mutate
from helpers.reading import EXPECTED, PUZZLES, SAMPLES, SOLUTIONS, Trickle, as_lines, outcome

P = PUZZLES[0]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


class Endless(io.RawIOBase):
    """A stream that only a limit can end."""

    def __init__(self, head, unit):
        self.head, self.unit = head, unit

    def read(self, size):
        head, self.head = (self.head, b"") if size else (b"", self.head)
        return head + self.unit * (size // len(self.unit))


def npy_bytes(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    ("head", "unit", "cause"),
    [
        (b"", b"1", "line is over the limit"),
        (P.encode() + b"\n" + P.encode() + b" ", b"#", "line is over the limit"),
        (b"", b"\n", "no puzzle in 100,000 lines"),
        (b"", b"# note\n", "no puzzle in 100,000 lines"),
        (b"", b"a\n", "short lines and bad items are over the limit"),
        (b"puzzle,note\n" + P.encode() + b',"', b"note " * 200 + b"\n", "quote is left open"),
        (b"puzzle,note\n" + P.encode() + b',"', b"\n", "limit of 200 lines"),
        (b"[[1,", b"1," * 500, "over the limit of 256 MiB or 400,000 values"),
        (b'{"a": [', b"[]," * 500, "no puzzle in 100,000 lists"),
        (b'["', b"a", "string is over the limit of 16 MiB"),
        (b"[[", b" ", "no value in 16 MiB"),
        (b"<a>", b"a", "no puzzle in 16 MiB"),
        (npy_bytes(np.zeros((1, 81))), b"\0", "not the size of its shape"),
    ],
    ids=range(13),
)
def test_endless_input_is_refused(head, unit, cause, monkeypatch):
    monkeypatch.setattr("bitdoku._text.structured.json_cursor.WHOLE_LENGTH", 1000)
    monkeypatch.setattr("bitdoku._text.structured.json_text.OBJECT_VALUES", 400_000)
    with pytest.raises(bitdoku.InvalidPuzzleError, match=cause):
        bitdoku.read(Endless(head, unit))


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
GRIDS = npy_bytes(np.zeros((1, 9, 9), np.uint8))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[" * 200_000, "nesting"),
        (b'{"a":' * 33 + b"1" + b"}" * 33, "nesting"),
        (b"<a>" * 200_000, "nesting"),
        (f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e10;</a>'.encode(), "entities"),
        (b"[[" + b"None," * 500_000 + b"]]", "2 MiB for Python lists"),
        (b"[[" + b"9" * 10_000 + b"]]", "not valid"),
        (b"[[0x" + b"9" * 10_000 + b"]]", "not valid"),
        (b"[[" + b"-" * 50_000 + b"1]]", "not valid"),
        (b"[[" + b"1+" * 50_000 + b"1]]", "not valid|code"),
        (b"x = [1, 2]\nimport os", "code"),
        (GRIDS.replace(b"(1, 9, 9), }" + b" " * 12, b"(1000000000000, 9, 9), }"), "shape"),
        (GRIDS[:-1], "shape"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff", "header"),
        (npy_bytes(np.array([P], object), allow_pickle=True), "object"),
        (npy_bytes(np.zeros((4, 4))), "shape"),
        (npy_bytes(np.array([[0] * 81, [257] * 81])), "puzzle 1: .*257"),
        (gzip.compress(P.encode())[:-9], "gzip file is damaged"),
        (b"PK\x03\x04", "ZIP"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx"),
        (b"PAR1PAR1", "Parquet file is damaged"),
        (("1,2,3,4," + "ﷺ" * 30000).encode(), "not valid CSV"),
        (f'[["{P}"'.encode(), "not valid JSON"),
    ],
    ids=range(22),
)
def test_hostile_file_is_refused(data, cause):
    with pytest.raises(bitdoku.InvalidPuzzleError, match=cause):
        bitdoku.read(io.BytesIO(data))


@pytest.mark.parametrize(
    "text",
    [
        (f"{P}\n" + "a\n" * 5000) * 9,
        "[" + "()," * 30_000 + "]",
        json.dumps(["123456789\n" * 8] * 3000),
    ],
    ids=["letters", "tuples", "strings"],
)
def test_junk_is_refused_even_where_bad_rows_keep_their_places(text):
    with pytest.raises(bitdoku.InvalidPuzzleError, match="bad items are over the limit"):
        bitdoku.read(io.StringIO(text), errors="blank")


JUNK_LINES = {
    "random rows": lambda rng: "".join(rng.choices(string.digits, k=9)),
    "titles": lambda rng: "".join(rng.choices(string.ascii_lowercase + "    ", k=60)),
    "numbers": lambda rng: " ".join(map(str, rng.choices(range(100), k=30))),
    "bad grids": lambda rng: json.dumps([rng.choices(range(12), k=9) for _ in range(9)]),
    "new keys": lambda rng: json.dumps({"puzzle": P} | {f"k{rng.random()}": 1 for _ in range(20)}),
    "new tags": lambda rng: f"<t{rng.randrange(10**6)}/>",
}


@pytest.mark.parametrize("kind", JUNK_LINES)
def test_junk_that_takes_long_is_refused_within_a_megabyte(kind):
    rng, lines = random.Random(kind), []
    while sum(map(len, lines)) < 900_000:
        lines.append("".join(f"{JUNK_LINES[kind](rng)}\n" for _ in range(500)))
    text = "".join(lines)
    with pytest.raises(bitdoku.InvalidPuzzleError, match="bad items are over the limit"):
        bitdoku.read(io.StringIO(f"<a>{text}</a>" if "<" in text else text), errors="blank")


def test_a_long_string_is_not_searched_for_one_puzzle():
    with pytest.raises(bitdoku.InvalidPuzzleError, match=r"for one puzzle: use read\(\)"):
        bitdoku.Grid(f"{P}\n" * 4000)


def test_prose_between_puzzles_and_answers_with_a_slip_are_no_junk():
    prose = "The next one was found by a reader, who thought that it was too easy.\n" * 60
    assert len(bitdoku.read(f"{prose}{P}\n\n" * 80)) == 80
    slip = SOLUTIONS[0][1] + SOLUTIONS[0][1:]
    assert len(bitdoku.read(f"{bitdoku.to_string(slip, style='grid')}\n\n" * 2500)) == 2500


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_bomb_is_refused_past_the_allowance(monkeypatch, module):
    data = module.compress(f"{P}\n".encode() * 1000) * 15
    assert len(bitdoku.read(io.BytesIO(data))) == 15_000
    with pytest.raises(bitdoku.InvalidPuzzleError, match="file is damaged"):
        bitdoku.read(io.BytesIO(data[:-20]))
    monkeypatch.setattr(packing, "ALLOWANCE", 1 << 20)
    with pytest.raises(bitdoku.InvalidPuzzleError, match="100 times its size"):
        bitdoku.read(io.BytesIO(data))


def test_json_may_be_one_long_line():
    assert as_lines(bitdoku.read(str(PUZZLES * 1000).replace("'", '"'))) == PUZZLES * 1000


@pytest.mark.parametrize("name", EXPECTED)
def test_mutated_sample_gives_a_result_or_a_sudoku_error(name):
    rng = random.Random(name)
    text = (SAMPLES / name).read_bytes().decode()
    for _ in range(50):
        data = mutate(rng, text, rng.randint(1, 6)).encode()
        column = rng.choice([None, None, None, 0, 1, -1, "puzzle"])
        assert outcome(io.BytesIO(data), column) == outcome(Trickle(data, 50), column), data


def test_a_slice_of_the_fuzz():
    assert fuzz(seed=0, count=600, limit=10).failures == []


def test_random_input_gives_a_result_or_a_sudoku_error():
    rng = random.Random(1)
    binary = [GRIDS, npy_bytes(np.array(PUZZLES)), gzip.compress(GRIDS)]
    for _ in range(600):
        damaged = bytearray(rng.choice(binary))
        damaged[rng.randrange(min(len(damaged), 80))] = rng.choice(b"\0\xff(),-:'19<>SUfb{ ")
        text = "".join(rng.choices(rng.sample(PIECES, 6), k=rng.randrange(120)))
        for data in damaged, text.encode(), rng.randbytes(20):
            try:
                assert bitdoku.read(io.BytesIO(data)).max(initial=0) <= 9
            except bitdoku.SudokuError as error:
                assert error.cause  # noqa: PT017


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{p}"),
        ("", "{s}"),
        ("", "{p} 2.0 x"),
        ("", "{p}:1:{s}"),
        ("", "0d2446ecf582 {p}  2.6"),
        ("6", '"7","{p}"'),
        ("Title", "{p}, {s}"),
        ("quizzes,solutions", "{p},{s}"),
        ("id;puzzle;solution", '"a b";"{p}";"{s}"'),
        ("id\tpuzzle\tnote", "1\t{s}\tfull"),
    ],
)
def test_fast_path_reads_exactly_what_the_rules_read(header, row, monkeypatch):
    rng = random.Random(row)
    rows = [row.format(p=p, s=s) for p, s in zip(PUZZLES, SOLUTIONS, strict=True)] * 2
    files = []
    for _ in range(200):
        # Most changes go to a line's ends, where the two could differ.
        lines = [
            rng.choice([line, line, line, "", mutate(rng, line, 1), "-" * 81, SOLUTIONS[0]])
            if rng.random() < 0.7
            else mutate(rng, line[:2], 1) + line[2:-1] + mutate(rng, line[-1], 1)
            for line in rows
        ]
        files.append(
            rng.choice(["\n", "\r\n", "\r"]).join([header, rows[0], *lines, *rows, *rows]).encode()
        )

    runs = []
    scan_lines = _native.scan_lines
    monkeypatch.setattr(_native, "scan_lines", lambda *a: runs.append(scan_lines(*a)) or runs[-1])
    fast = [outcome(io.BytesIO(data)) for data in files]
    assert sum(run is not None for run in runs) > 50
    monkeypatch.setattr(_native, "scan_lines", lambda *_: None)
    for data, expected in zip(files, fast, strict=True):
        assert outcome(io.BytesIO(data)) == expected, data


def peak_of(data):
    """The most memory that reading takes, and the error if there is one."""
    tracemalloc.start()
    try:
        bitdoku.read(io.BytesIO(data))
    except bitdoku.InvalidPuzzleError as error:
        return tracemalloc.get_traced_memory()[1], error
    else:
        return tracemalloc.get_traced_memory()[1], None
    finally:
        tracemalloc.stop()


def test_damaged_json_costs_what_intact_json_does():
    grids = bitdoku.to_array([P] * 1000).tolist()
    intact, _ = peak_of(json.dumps(grids).replace("]], ", "]],\n").encode())
    del grids[-1][4][0]
    damaged, error = peak_of(json.dumps(grids).replace("]], ", "]],\n").encode())
    assert (error.line, error.index, error.cause) == (1000, 999, "8 cells, not 9")
    assert damaged < 2 * intact
    for text in json.dumps(grids)[:-5], json.dumps(grids)[:-9] + "}]]]", str([[]] * 20_000):
        damaged, error = peak_of(text.encode())
        assert error
        assert damaged < 2 * intact


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda x: x,
        lambda x: [x[:15], x[15:]],
        lambda x: {"n": 3, "tags": ["a"], "set": {"easy": x}},
    ],
)
def test_large_json_reads_in_parts_as_small_json_does(monkeypatch, indent, wrap):
    records = [{"id": n, "board": g} for n, g in enumerate(bitdoku.to_array(PUZZLES * 20).tolist())]
    records[50]["board"][3][2] = "t"
    data = json.dumps(wrap(records), indent=indent).encode()
    whole = outcome(io.BytesIO(data))
    monkeypatch.setattr("bitdoku._text.structured.json_cursor.WHOLE_LENGTH", 2000)
    parts = outcome(Trickle(data, 100))
    assert [cells for _, cells in parts] == [cells for _, cells in whole]
    assert parts[50] == whole[50] == (data[: data.index(b'"t"')].count(b"\n") + 1, ANY)
    assert "not valid JSON" in outcome(Trickle(data[:-300], 100))[-1]


def test_reading_leaves_the_warning_filters_alone(monkeypatch):
    monkeypatch.setattr(warnings, "catch_warnings", None)
    warnings.simplefilter("error")
    assert as_lines(bitdoku.read(f"board = [{{'path': 'C:\\d', 'puzzle': '{P}'}}]\n")) == [P]
    with pytest.raises(bitdoku.InvalidPuzzleError):
        bitdoku.read("board = [[1if 1else 2]]\n")
