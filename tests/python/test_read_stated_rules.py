"""A rule that a column or a sentence states is unread, and what we write is not."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import Grid, Rules
from helpers.reading import PUZZLES, SOLUTIONS, error_of, read_text

P, Q, _ = PUZZLES
S = SOLUTIONS[0]
OPEN = S[:9] + "." * 72
"""It has many solutions, so any further rule matters."""
MAP = "111223333141222333141222233141555666444555666444555666778889999777788999777888899"


def load(text, **options):
    return bitdoku.load(io.StringIO(text), **options)


@pytest.mark.parametrize(
    ("name", "usual", "value"),
    [
        ("is_diagonal", False, True),
        ("has_diagonals", 0, 1),
        ("anti_knight", "no", "yes"),
        ("corner_sum", 0, 20),
        ("cornerSum", 0, 20),
        ("box_rows", 3, 1),
        ("wraps", False, True),
        ("type", "classic", "mosaic"),
        ("note", "fine", "Cells side by side never make ten."),
        ("note", "digits 1 to 9", "Use the digits 0 to 8"),
    ],
)
@pytest.mark.parametrize("above", [0, 200])
def test_a_column_is_judged_as_a_key_is(name, usual, value, above):
    records = [{"puzzle": OPEN, name: it} for it in [*[usual] * above, value, usual]]
    table = pd.DataFrame(records).to_csv(index=False)
    for text in table, json.dumps(records):
        assert [at for at, grid in enumerate(load(text)) if grid.unread] == [above]
    assert len(read_text(table, column="puzzle")) == len(records)


def test_ordinary_columns_are_harmless():
    header = "id,puzzle,solution,clues,rating,difficulty,source,is_valid,Box/Line Intersections"
    row = f'7,{OPEN},{S},9,2.5,very hard,"a forum, in 2009",True,2'
    assert not any(grid.unread for grid in load("\n".join([header, *[row] * 50])))


@pytest.mark.parametrize(
    "words",
    [
        "Extra rule: the four corners are all even",
        "# Special rule: no 5 may touch a 6",
        "Rules: normal sudoku rules do not apply to boxes",
        "Rules: no boxes",
        "Rules:\n- Each row has the digits 1-9.\n- The middle cell is prime.",
        "## Rules\n\nThe middle cell is prime.",
        "Miracle Sudoku",
        "Asterisk sudoku",
        "# Fortress Sudoku #12",
        "Use the numbers 0-8",
    ],
)
def test_words_that_announce_a_rule_are_unread(words):
    [grid] = load(f"{words}\n{OPEN}")
    assert grid.unread
    assert read_text(f"{words}\n{P}") == [P]


@pytest.mark.parametrize(
    "words",
    [
        "Rules: normal sudoku rules apply.",
        "Rules: each row, column and 3x3 box must contain the digits 1-9 without repetition.",
        "Rules:\n1. Each row must contain the numbers 1 to 9 exactly once.\n"
        "2. No digit may appear twice in any of the nine 3x3 sub-grids.\n\nGood luck, friend!",
        "Solve this Sudoku by the usual rules, and think carefully before you reply.",
        "The grid has the digits 0-9, where 0 is an empty cell.",
        "Follow the standard Sudoku rules:",
        "There are no special rules.",
        "Remember the rules: each number appears only once in every row, column and box.",
        "Sunday Sudoku 12",
        "Very hard Sudoku",
        "Today's Sudoku",
    ],
)
def test_words_that_restate_the_classic_rules_are_harmless(words):
    assert [(it, it.unread) for it in load(f"{words}\n{OPEN}")] == [(Grid(OPEN), ())]


@pytest.mark.parametrize(
    "rules",
    [Rules(9, digits=range(9)), Rules(9, digits=range(10)), Rules(6, box=(3, 2))],
    ids=repr,
)
def test_a_description_keeps_its_digits_and_boxes(rules):
    cells = np.zeros(rules.shape, np.uint8)
    cells[0, 0] = 2
    text = bitdoku.describe(Grid(cells, rules=rules))
    assert load(text, rules=rules.shape[0])[0].unread
    assert [(it, it.unread) for it in load(text, rules=rules)] == [(Grid(cells, rules=rules), ())]


def test_a_classic_description_reads_back():
    assert [(it, it.unread) for it in load(bitdoku.describe(OPEN))] == [(Grid(OPEN), ())]


def test_a_prompt_in_a_record_keeps_its_digits():
    assert load(json.dumps({"prompt": f"Fill the grid with the digits 0 to 8: {OPEN}"}))[0].unread


@pytest.mark.parametrize("title", ["Thermo draft", "Rules: mine", "Digits 0 to 8", Q])
@pytest.mark.parametrize("count", [1, 60])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "parquet", "txt"])
def test_any_title_reads_back(title, count, suffix, tmp_path):
    grids = [Grid(OPEN), Grid(OPEN, title=title, author="Tom Knight")] * count
    bitdoku.write(path := tmp_path / f"drafts.{suffix}", grids)
    assert [(it, it.title, it.author, it.unread) for it in bitdoku.load(path)] == [
        (it, it.title, it.author, ()) for it in grids
    ]
    assert np.array_equal(bitdoku.read(path), np.array(grids))


def test_a_title_beside_bare_digits_may_name_their_rules():
    record = {"puzzle": OPEN, "title": "Killer", "author": "Ann"}
    for text in json.dumps(record), pd.DataFrame([record]).to_csv(index=False):
        assert load(text)[0].unread


@pytest.mark.parametrize("at", [0, 1, 50])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("quoting", [0, 1])
def test_a_quoted_empty_field_is_a_row(at, header, quoting):
    puzzles = [*[P] * at, None, *[Q] * (50 - at)]
    text = pd.DataFrame({"puzzle": puzzles}).to_csv(index=False, header=header, quoting=quoting)
    assert read_text(text, errors="blank") == [it or "." * 81 for it in puzzles]
    assert error_of(text).index == at


@pytest.mark.parametrize("header", ["", "puzzle,other\n"])
@pytest.mark.parametrize("labels", ["123456789", "ABCDEFGHI"])
def test_a_map_below_solutions_is_no_solution(header, labels):
    regions = MAP.translate(str.maketrans("123456789", labels))
    grids = load(header + f"{P},{S}\n" * 50 + f"{OPEN},{regions}\n" + f"{P},{S}\n" * 50)
    assert [at for at, grid in enumerate(grids) if grid.rules.regions] == [50]
