"""SudokuMaker's links, and the forms that are refused by name."""

import json
import pickle

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, _native
from bitdoku import constraints as c
from helpers.support import SHARED, needs_shared

BOXES = {"type": 1, "regions": [r // 2 * 2 + k // 2 for r in range(4) for k in range(4)]}
LINE = "r1c1 r1c2 r2c3"


def link(*constraints, cells=({},) * 16, **keys):
    puzzle = {"cells": cells, "constraints": [{"type": 0}, *constraints], **keys}
    payload = _native.pack_link(json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle}))
    return "https://sudokumaker.app/?puzzle=" + payload.replace("/", "-").rstrip("=")


@pytest.mark.parametrize(
    ("entry", "rules"),
    [
        ({"type": 11}, [c.Diagonal("rising")]),
        ({"type": 15}, [c.NonConsecutive()]),
        ({"type": 13, "disabled": True}, []),
        ({"type": 102, "cells": [5]}, [c.Maximum("r2c2")]),
        (
            {"type": 200, "clues": [{"edge": 1, "value": 2}], "negative": []},
            [c.Difference("r1c1 r1c2", 2)],
        ),
        (
            {"type": 201, "clues": [{"edge": 4, "value": 2}], "negative": [2]},
            [c.Ratio("r1c1 r2c1"), c.NegativeRatio()],
        ),
        (
            {"type": 202, "clues": [{"edge": 9, "value": 5}], "negative": [5, 10]},
            [c.XV("r2c1 r2c2", 5), c.NegativeXV()],
        ),
        ({"type": 300, "thermometers": [[0, 1, 6]], "slow": True}, [c.SlowThermo(LINE)]),
        ({"type": 301, "cages": [{"cells": [0, 1, 6], "value": 0}]}, [c.Cage(LINE)]),
        (
            {"type": 302, "groups": [[0, 14], [1, 15]]},
            [c.Clone("r1c1", "r4c3"), c.Clone("r1c2", "r4c4")],
        ),
        ({"type": 303, "clues": [{"corner": 1, "digits": [2]}]}, [c.Quadruple("r1c1 r1c2", [2])]),
        ({"type": 401, "lines": [[0, 1, 6], [3]], "minDifference": 3}, [c.Whispers(LINE, 3)]),
        ({"type": 404, "lines": [[0, 1, 6]]}, [c.RegionSum(LINE)]),
        (
            {"type": 404, "lines": [[1, 6, 5]], "singleRegionTotals": True},
            [c.EqualSums("r1c2 r2c2", "r2c3")],
        ),
        (
            {"type": 406, "lines": [[0, 1, 6]], "groups": [0b10010, 0b100, 0b1000]},
            [c.Modular(LINE)],
        ),
        (
            {"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 6]]}]},
            [c.Arrow("r1c1", "r1c2 r2c3")],
        ),
        (
            {"type": 500, "clues": [{"outerCell": 18, "diagonal": 1, "value": 4}]},
            [c.LittleKiller("r3c0", 4, "UR")],
        ),
        (
            {"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 4}]},
            [c.LittleKiller("r0c3", 4, "DL")],
        ),
        (
            {"type": 500, "clues": [{"outerCell": 23, "diagonal": -1, "value": 4}]},
            [c.LittleKiller("r3c5", 4, "UL")],
        ),
        (
            {"type": 503, "clues": [{"outerCell": 1, "value": 2}, {"outerCell": 2}]},
            [c.Skyscraper("r0c1", 2)],
        ),
        ({"type": 4000, "cells": [0]}, []),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_a_constraint_becomes_ours(entry, rules):
    grid = Grid(link(BOXES, entry))
    assert (grid.rules, grid.unread) == (Rules(4, *rules), ())


def squares_of(grid):
    return [grid[r : r + 2, k : k + 2].ravel() for r in range(3) for k in range(3)]


@pytest.mark.parametrize(
    ("entry", "holds"),
    [
        ({"type": 16, "groups": [0b110]}, lambda g: all(min(it) < 3 for it in squares_of(g))),
        (
            {"type": 304, "cages": [{"cells": [0, 6, 9], "value": "2103"}]},
            lambda g: sorted(g.flat[[0, 6, 9]]) in ([1, 1, 2], [1, 1, 4]),
        ),
        ({"type": 405, "lines": [[0, 6, 9]]}, lambda g: g[0, 0] + g[2, 1] == 2 * g[1, 2]),
        (
            {"type": 406, "lines": [[0, 1, 6]], "groups": [0b1010, 0b10100]},
            lambda g: g[0, 0] % 2 != g[0, 1] % 2 != g[1, 2] % 2,
        ),
        ({"type": 504, "clues": [{"outerCell": 6, "value": 3}]}, lambda g: g[0, g[0, 0] - 1] == 3),
        ({"type": 200, "clues": [], "negative": [3]}, lambda g: 3 not in abs(np.diff([*g, *g.T]))),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_a_rule_with_no_class_keeps_just_the_right_grids(entry, holds):
    every = [
        np.array([*map(int, line)]).reshape(4, 4) for line in bitdoku.solutions("." * 16, rules=4)
    ]
    found = {
        np.asarray(grid).astype(int).tobytes()
        for grid in bitdoku.solutions(Grid(link(BOXES, entry)))
    }
    assert found == {grid.tobytes() for grid in every if holds(grid)}


def test_shapes_are_read():
    assert Grid(link()).rules == Rules(4, box=(1, 4))
    custom = {"type": "custom", "minDigit": 0, "maxDigit": 3}
    assert Grid(link(BOXES, **custom)).rules == Rules(4, box=(2, 2), digits=range(4), grids=[])
    assert Grid(link(BOXES, {"type": 2003}, **custom)).rules == Rules(4, digits=range(4))
    areas = [{"x": at, "y": at, "width": 4, "height": 4} for at in (0, 2)]
    pair = Grid(link({"type": 2003, "areas": areas}, cells=[{}] * 36, type="custom", maxDigit=4))
    assert pair.rules == Rules(4, box=(1, 4), grids=[(0, 0), (2, 2)])


def test_givens_and_names_are_read_and_other_digits_are_the_solution():
    cells = [{"value": int(it), "given": at < 12} for at, it in enumerate("1234341221434321")]
    grid = Grid(link(BOXES, cells=cells, name="Easy", author="Ann", comment="Normal rules."))
    assert (str(Grid(grid)), grid.title, grid.author) == ("123434122143....", "Easy", "Ann")
    assert grid.unread == ("the prose under 'comment'",)
    cells[-1]["value"] = 2
    with pytest.raises(InvalidPuzzleError, match="another solution than the stored one"):
        bitdoku.solve(link(BOXES, cells=cells, comment="Normal rules."))


@pytest.mark.parametrize(
    ("entry", "part"),
    [
        ({"type": 1000, "definition": {"backend": {"code": "while (1);"}}}, "rule in JavaScript"),
        ({"type": 2000, "lines": []}, "drawing"),
        ({"type": 13, "solverIgnored": True}, "rule that its solver ignores"),
        ({"type": 777}, "constraint of type 777"),
    ],
)
def test_what_may_be_a_rule_is_unread(entry, part):
    assert Grid(link(BOXES, entry)).unread == (f"1 {part}",)
    with pytest.raises(InvalidPuzzleError, match=part):
        bitdoku.solve(link(BOXES, entry))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (link({"type": 301}), "SudokuMaker is malformed: it lacks 'cages'"),
        (link({"type": 100, "cells": [16]}), "type 100: .* 16 for a number from 0 to 15"),
        (link(cells=[{}] * 17), "cannot have 17 cells"),
        (link()[:-9], "cut short"),
        ("https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRNb9pAEL3zK6I9z8Fer7Hx", "Penpa"),
        ("https://sudokustudio.app/?b=N4IgJg9gxgrg", "Sudoku Studio"),
        ("3x3:5b1_3b4e4a9f2_5_8a3a5d3a1b4b1e2_3c7_9_1i4_7b9c9a8_4_1d", "Tatham"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#3x3%23123", "Tatham"),
    ],
    ids=lambda text: text[:24],
)
def test_what_cannot_be_read_is_named(source, message):
    for function in bitdoku.solve, bitdoku.load:
        with pytest.raises(InvalidPuzzleError, match=message):
            function(source)


@needs_shared
def test_public_links_are_solved_and_survive_text_and_pickling():
    lines = (SHARED / "rules" / "sudokumaker_links.jsonl").read_text(encoding="utf-8").splitlines()
    rows = list(map(json.loads, lines))
    grids = [Grid(row["link"]) for row in rows]
    solutions = bitdoku.solve(grids, unique=True, timeout=60)
    assert list(map(str, solutions)) == [row["solution"] for row in rows]
    assert list(map(Grid, bitdoku.to_string(grids))) == pickle.loads(pickle.dumps(grids)) == grids


def test_an_unknown_key_of_a_constraint_is_unread():
    thermo = {"type": 300, "thermometers": [[0, 1]], "style": {"thickness": 1}}
    assert not Grid(link(BOXES, thermo)).unread
    assert Grid(link(BOXES, thermo | {"step": 2})).unread == ("the key 'step' of a constraint",)
