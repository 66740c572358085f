"""A samurai and its kin, rectangles and other digits are read as people save them."""

import io
import json

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, load, read, to_string
from bitdoku._files.sources import scan, start_reading
from helpers.shapes import LAYOUTS, covered, grids_of, overlapping, rows_of

SAMURAI, SOLUTION = overlapping("samurai")


def text_of(rows, gap=""):
    return "\n".join(map(gap.join, rows))


def trimmed(text):
    return "\n".join(line.rstrip() for line in text.splitlines())


def ragged(grid):
    return [[int(word) for word in row] for row in rows_of(grid, "0", None)]


def banded(text):
    lines = text.splitlines()
    return "\r\n\r\n".join("\r\n".join(lines[at : at + 3]) for at in range(0, len(lines), 3))


SHOWN = {
    "spaces in the holes": lambda g: text_of(rows_of(g)),
    "trimmed": lambda g: trimmed(text_of(rows_of(g, "0"))),
    "ragged": lambda g: text_of(rows_of(g, hole=None)),
    "spaced": lambda g: f"Puzzle of the day\n# easy\n{text_of(rows_of(g), ' ')}\n",
    "bands": lambda g: banded(text_of(rows_of(g, "x"))),
    "ragged CSV": lambda g: text_of(rows_of(g, "0", None), ","),
    "ragged JSON": lambda g: json.dumps({"puzzle": ragged(g)}, indent=1),
    "JSON rows": lambda g: json.dumps({"board": text_of(rows_of(g)).splitlines()}),
    "rows": lambda g: to_string(g, style="grid"),
    "boxed": lambda g: to_string(g, style="boxed"),
}
"""Texts that show their layout, if it has holes."""
RECTANGLES = {
    "dots and zeros": lambda g: text_of(rows_of(g, "0", ".")),
    "dashes": lambda g: "{} {}\n".format(*g.rules.shape) + text_of(rows_of(g, "-", "-"), " "),
    "CSV": lambda g: text_of(rows_of(g, "", ""), ","),
    "TSV": lambda g: text_of(rows_of(g, "", ""), "\t"),
    "line": lambda g: "".join(map("".join, rows_of(g, ".", "."))),
}
BY_GRID = {
    "lines": lambda g: "\n".join(to_string(grids_of(g))),
    "grids": lambda g: "\n\n".join(to_string(grids_of(g), style="boxed")),
    "JSON": lambda g: json.dumps(grids_of(g).tolist()),
    "JSON strings": lambda g: json.dumps({"id": 3, "grids": to_string(grids_of(g))}),
    "JSON records": lambda g: json.dumps([{"grid": it} for it in grids_of(g).tolist()]),
}
OTHERS = {
    "JSON rectangle": lambda g: json.dumps(np.asarray(g).tolist()),
    "table": lambda g: f"id,puzzle\n7,{RECTANGLES['line'](g)}\n",
    "line without holes": lambda g: "".join(map("".join, rows_of(g, hole=None))),
    "line of grids": lambda g: "".join(to_string(grids_of(g))),
}
FORMS = SHOWN | RECTANGLES | BY_GRID | OTHERS


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_under_its_rules(form):
    for name in LAYOUTS:
        puzzle = overlapping(name)[0]
        text = FORMS[form](puzzle)
        assert load(io.StringIO(text), rules=name) == [puzzle], name
        assert Grid(text, rules=name) == puzzle
        assert np.array_equal(read(io.StringIO(f"{text}\n"), rules=name), [puzzle])


@pytest.mark.parametrize("form", SHOWN)
def test_rows_that_show_their_layout_need_no_rules(form):
    # Without indentation, this pattern fits a layout's mirror image as well.
    mirrored = ["twodoku", "windmill"] * form.startswith("ragged")
    for name in {*LAYOUTS} - {"butterfly", *mirrored}:
        puzzle = overlapping(name)[0]
        text = SHOWN[form](puzzle)
        assert load(io.StringIO(text)) == [puzzle], name
        assert Grid(text) == puzzle
        with pytest.raises(InvalidPuzzleError, match=f'rules="{name}"'):
            read(io.StringIO(text))


def test_a_mirrored_layout_is_told_by_its_clues():
    puzzle = overlapping(Rules(grids=[(0, 6), (6, 0)]))[0]
    assert load(text_of(rows_of(puzzle))) == [puzzle]


@pytest.mark.parametrize("form", RECTANGLES | BY_GRID | OTHERS)
def test_no_other_form_passes_for_classics(form):
    for name in LAYOUTS:
        hint = f'rules="{name}"' if form not in OTHERS and name in ("samurai", "sumo") else None
        with pytest.raises(InvalidPuzzleError, match=hint):
            load(io.StringIO(FORMS[form](overlapping(name, share=0.9)[0])))


EVERY_LAYOUT = [*LAYOUTS, Rules(grids=[(0, 6), (6, 0)])]


@pytest.mark.parametrize("form", ["lines", "grids", "JSON"])
@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("is_live", [False, True])
def test_no_grid_of_overlapping_puzzles_comes_out_alone(form, count, is_live):
    for layout in EVERY_LAYOUT:
        puzzles = [overlapping(layout, seed, 0.6)[0] for seed in range(1, count + 1)]
        text = "\n\n".join(map(BY_GRID[form], puzzles)) + "\n"
        reading = start_reading(Rules(), None, candidates=None, keeps_rules=True, is_live=is_live)
        with pytest.raises(InvalidPuzzleError, match="the grids overlap") as caught:
            next(scan(io.StringIO(text), reading, "utf-8"))
        assert (layout if layout in LAYOUTS else "grids=[(0, 6), (6, 0)]") in caught.value.cause


def test_separate_puzzles_can_still_be_read():
    text = BY_GRID["lines"](SAMURAI)
    assert np.array_equal(read(text, unread="ignore"), grids_of(SAMURAI))
    assert len(read("\n".join(to_string(bitdoku.generate(5, seed=1))))) == 5


@pytest.mark.parametrize("order", [[2, 0, 1, 3, 4], [0, 1, 3, 4, 2]])
def test_the_middle_grid_may_come_first_or_last(order):
    text = "\n".join(to_string(grids_of(SAMURAI)[order]))
    assert load(text, rules="samurai") == [SAMURAI]
    with pytest.raises(InvalidPuzzleError, match='rules="samurai"'):
        load(text)


@pytest.mark.parametrize("form", ["ragged", "boxed", "CSV", "line", "lines", "JSON", "JSON rows"])
def test_a_file_may_hold_several(form):
    puzzles = [overlapping("samurai", seed)[0] for seed in range(3)]
    assert load("\n".join(map(FORMS[form], puzzles)), rules="samurai") == puzzles


@pytest.mark.parametrize("suffix", ["npy", "xlsx", "parquet"])
def test_tables_and_arrays_hold_one_too(suffix, tmp_path):
    pd = pytest.importorskip("pandas")
    path = tmp_path / f"samurai.{suffix}"
    if suffix == "npy":
        np.save(path, grids_of(SAMURAI))
    elif suffix == "xlsx":
        pytest.importorskip("openpyxl")
        pd.DataFrame(np.asarray(SAMURAI)).replace(0, None).to_excel(path, header=False, index=False)
    else:
        pd.DataFrame({"puzzle": [RECTANGLES["line"](SAMURAI)]}).to_parquet(path)
    assert load(path, rules="samurai") == [SAMURAI]
    with pytest.raises(InvalidPuzzleError):
        load(path)


def test_a_record_may_name_its_layout_and_hold_its_solution():
    rows = [text_of(rows_of(grid)).splitlines() for grid in (SAMURAI, SOLUTION)]
    record = {"kind": "Samurai", "grids": SAMURAI.rules.grids, "full": rows[1], "clues": rows[0]}
    [grid] = load(record, rules="samurai")
    assert (grid, grid.unread) == (SAMURAI, ())
    assert load(record | {"cages": [[1, 2]]}, rules="samurai")[0].unread


def damaged(row, change):
    rows = text_of(rows_of(SAMURAI, hole=".")).splitlines()
    rows[row : row + 1] = change(rows[row])
    return "\n".join(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (damaged(7, lambda row: [row[1:]]), "line 8: row 8: expected 21 cells, found 20"),
        (damaged(9, lambda row: [row[1:]]), "row 10: expected 21 or 9 cells, found 20"),
        (damaged(3, lambda row: []), "expected 21 rows, found 20"),
        (damaged(9, lambda row: [f"5{row[1:]}"]), "line 10: r10c1 is in none of the grids"),
        (damaged(1, lambda row: [f"%{row[1:]}"]), "line 2: r2c1 holds '%'"),
        (damaged(20, lambda row: [row, "AntiKing()"]), "is not among the rules"),
        ("\n".join(to_string(grids_of(SAMURAI)[:4])), "found 4 grids of 9x9"),
        ("\n".join(to_string(grids_of(SAMURAI)[[1, 0, 2, 4, 3]])), "share r.* disagree"),
    ],
)
def test_damage_is_named(text, message):
    with pytest.raises(InvalidPuzzleError, match=message):
        load(text, rules="samurai")


def test_a_rule_beside_the_rows_is_unread():
    [grid] = load(f"Anti-knight\n{text_of(rows_of(SAMURAI))}")
    assert "knight" in grid.unread[0]


@pytest.mark.parametrize(
    ("rules", "text", "ranks"),
    [
        (Rules((2, 3)), "1.3\n.1x", [[1, 0, 3], [0, 1, 0]]),
        (Rules((2, 3)), "103010", [[1, 0, 3], [0, 1, 0]]),
        (Rules((2, 3), digits=range(3)), "0 . 2\n. 0 .", [[1, 0, 3], [0, 1, 0]]),
        (Rules((2, 2), digits=range(8, 12)), "8,10\n,11", [[1, 3], [0, 4]]),
        (Rules((2, 2), digits=range(8, 12)), "8A.b", [[1, 3], [0, 4]]),
        (Rules((1, 1)), "1", [[1]]),
        (Rules(digits=range(9)), "08" + "." * 79, [[1, 9] + [0] * 7] + [[0] * 9] * 8),
    ],
)
def test_text_has_digits_and_arrays_have_ranks(rules, text, ranks):
    grid = Grid(ranks, rules=rules)
    assert Grid(text, rules=rules) == grid
    assert load(io.StringIO(text), rules=rules) == [grid]
    assert load(io.StringIO(json.dumps({"puzzle": text})), rules=rules) == [grid]
    for style in "grid", "boxed":
        assert Grid(to_string(grid, style=style), rules=rules) == grid


def test_candidates_leave_the_holes_empty():
    flags = read(RECTANGLES["line"](SAMURAI), rules="samurai", candidates=True)
    assert np.array_equal(flags[0].any(axis=2), covered(SAMURAI.rules))
