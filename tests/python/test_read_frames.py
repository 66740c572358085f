"""Records that repeat a frame are read natively, and exactly as the rules would read them."""

import io
import json
import random

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import _native
from helpers.fuzz_readers import mutate, rearrange
from helpers.reading import Trickle, as_lines, error_of, outcome, read_text

PUZZLES = bitdoku.generate(90, seed=3)
SOLUTIONS = bitdoku.solve(PUZZLES)
MAP = np.repeat(np.arange(1, 10), 9).reshape(9, 9)


def rows(grid, between="", blank="."):
    return "".join(between.join(str(cell or blank) for cell in row) + "\n" for row in grid)


def boxed(grid, blank="."):
    return bitdoku.to_string(grid, rules=len(grid), style="boxed", blank=blank) + "\n"


def fields(grid, blank="0"):
    return ",".join(str(cell or blank) for cell in grid.ravel())


def names(stem):
    return ",".join(f"{stem}{cell}" for cell in range(81))


def banded(grid):
    return "".join(rows(band, " ") + "\n" for band in grid.reshape(3, 3, 9))


def record(number, puzzle, solution):
    return {"id": number, "puzzle": puzzle.tolist(), "solution": solution.tolist(), "rating": 1.5}


LEVELS = ["easy", "medium", "hard"]
FORMS = {
    "rows": ("", lambda n, p, s: rows(p) + "\n"),
    "stacked": ("", lambda n, p, s: rows(p, " ", "0")),
    "euler": ("", lambda n, p, s: f"Grid {n:02}\n{rows(p, blank='0')}".replace("\n", "\r\n")),
    "levels": ("", lambda n, p, s: f"# {LEVELS[n % 3]}, {n * 37:08x}\n{rows(p, ' ', '-')}\n\n"),
    "bands": ("", lambda n, p, s: banded(p)),
    "boxed": ("", lambda n, p, s: boxed(p)),
    "spaces": ("", lambda n, p, s: f"Puzzle {n}\n{boxed(p, ' ').replace('|', '│')}\n"),
    "range": ("", lambda n, p, s: rows(p, ";", "") + "\n"),
    "titled lines": ("", lambda n, p, s: f"Puzzle {n}:\n{bitdoku.to_string(p)}\n"),
    "columns": ("", lambda n, p, s: fields(p, "") + "\n"),
    "table": (
        f"id,{names('cell_')},{names('solution_')}\n",
        lambda n, p, s: f"{n},{fields(p)},{fields(s)}\n",
    ),
    "lists": ("", lambda n, p, s: f"{p.ravel().tolist()}\n".replace("0", "null")),
    "records": ("", lambda n, p, s: json.dumps(record(n, p, s)) + "\n"),
}


@pytest.fixture
def taken(monkeypatch):
    """How many puzzles each call of the scanner reads."""
    counts, scan = [], _native.scan_frames

    def counted(*arguments):
        found = scan(*arguments)
        counts.append(len(found[0]) if found else 0)
        return found

    monkeypatch.setattr(_native, "scan_frames", counted)
    return counts


def records_of(form):
    return [FORMS[form][1](n, *pair) for n, pair in enumerate(zip(PUZZLES, SOLUTIONS, strict=True))]


@pytest.mark.parametrize("form", FORMS)
def test_clean_records_are_read_natively(form, taken):
    text = FORMS[form][0] + "".join(records_of(form))
    assert read_text(text) == as_lines(PUZZLES)
    assert sum(taken) > 50
    assert outcome(io.BytesIO(text.encode())) == outcome(Trickle(text.encode(), 700))


@pytest.mark.parametrize("form", FORMS)
def test_the_fast_path_reads_exactly_what_the_rules_read(form, monkeypatch):
    rng, (header, write), clean = random.Random(form), FORMS[form], records_of(form)
    odd = [
        MAP,
        MAP % 9,
        SOLUTIONS[0],
        PUZZLES[0] * 0,
        PUZZLES[0] * (MAP > 1),
        PUZZLES[0].clip(0, 1),
    ]
    files = []
    for _ in range(8):
        texts = clean.copy()
        for at in rng.sample(range(12, 70), 3):
            texts[at] = rng.choice(
                [
                    mutate(rng, texts[at], 1),
                    rearrange(rng, texts[at]),
                    write(at, rng.choice(odd), SOLUTIONS[at]),
                    write(at, PUZZLES[at], rng.choice([*odd, PUZZLES[0]])),
                    "# killer\n" + texts[at],
                ]
            )
        files.append((header + "".join(texts)).encode())
    fast = [outcome(io.BytesIO(data)) for data in files]
    monkeypatch.setattr("bitdoku._text.frames.Frames.learn", lambda *_: None)
    for data, expected in zip(files, fast, strict=True):
        assert outcome(io.BytesIO(data)) == expected, data.decode()


@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_other_sizes_and_alphabets(size, taken):
    puzzle = bitdoku.solve(np.zeros((size, size), int), rules=size) * (1 - np.eye(size, dtype=int))
    puzzles = bitdoku.shuffle([puzzle] * 150, rules=size, seed=1)
    writers = [boxed, lambda p: rows(p, " ", "0") + "\n", lambda p: f"{p.tolist()}\n"]
    if size == 16:
        writers.append(lambda p: rows(np.array([*".0123456789ABCDEF"])[p]) + "\n")
        writers.append(lambda p: rows(np.char.rjust(p.astype(str), 2), " ") + "\n")
    for write in writers:
        taken.clear()
        assert np.array_equal(bitdoku.read("".join(map(write, puzzles)), rules=size), puzzles)
        assert sum(taken) > 50


def test_a_row_lost_from_a_stack_spoils_only_the_grids_below():
    lines = "".join(records_of("stacked")).splitlines(keepends=True)
    del lines[9 * 40 + 3]
    error = error_of("".join(lines))
    assert (error.index, error.line) == (40, 9 * 40 + 1)


def test_a_later_fault_does_not_free_the_shifted_grids():
    lines = "".join(records_of("stacked")[:9]).splitlines(keepends=True)
    lines[60] = lines[60].replace("0", "?", 1)
    del lines[20]
    assert read_text("".join(lines), errors="blank") == as_lines(PUZZLES[:2]) + ["." * 81] * 7


def test_numbered_titles_are_no_map_of_cages():
    text = "".join(f"Grid {11100 + n}\n{rows(p)}" for n, p in enumerate(PUZZLES[:12]))
    assert not any(grid.unread for grid in bitdoku.load(text))


def test_a_column_for_each_cell_beside_others():
    frame = pd.DataFrame(PUZZLES[:3].reshape(3, 81))
    for table in frame, frame.where(frame > 0), frame.assign(level="easy"):
        assert read_text(table.to_csv()) == as_lines(PUZZLES[:3])
    text = FORMS["table"][0] + "".join(records_of("table")[:3])
    assert read_text(text, column="solution") == as_lines(SOLUTIONS[:3])
    assert error_of(text.replace("\n1,", "\n")).line == 3
    assert error_of(text + "-," * 162 + "-").line == 5
    named = frame.add_prefix("c")
    assert read_text(named.sort_index(axis=1).to_csv(index=False)) == as_lines(PUZZLES[:3])
    assert "80 columns" in error_of(named.drop(columns="c7").to_csv()).cause
