"""Pictures of other shapes, of hidden cells, and of rules that need a legend."""

import contextlib
import itertools
import json
import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, Rules
from bitdoku import constraints as c
from bitdoku._draw.legend import legend_of
from bitdoku._draw.pen import CELL
from bitdoku._draw.scene import walls
from bitdoku._words import name_of
from helpers.every_constraint import GENERAL
from helpers.random_rules import MAKERS, Dice
from helpers.support import SHARED, needs_shared
from oracles.shapes import Plan


def empty(rules, **heading):
    return Grid(np.zeros(rules.shape, np.uint8), rules=rules, **heading)


def parsed(puzzle):
    return ElementTree.fromstring((empty(puzzle) if type(puzzle) is Rules else puzzle).to_svg())


def texts(puzzle):
    return [text.text for text in parsed(puzzle).iterfind(".//{*}text")]


def key(puzzle):
    return " ".join(
        t.text for t in parsed(puzzle).iterfind(".//{*}g[@text-anchor='start']/{*}text")
    )


def places(puzzle):
    found = parsed(puzzle).iterfind("{*}g/{*}text")
    return [(text.text, float(text.get("x")), float(text.get("y"))) for text in found]


@pytest.mark.parametrize(
    "rules",
    [Rules((4, 6), digits=range(1, 7)), Rules(6, digits=range(6)), Rules("samurai")],
    ids=str,
)
def test_each_digit_is_written_in_its_cell(rules):
    solution = bitdoku.solve(empty(rules))
    found = {(y // CELL, x // CELL): int(text) for text, x, y in places(solution)}
    assert found == {cell: solution[cell] for cell in rules._shape.cells()}
    marks = {(y // CELL, x // CELL) for _, x, y in places(Board(empty(rules)))}
    assert marks == set(found)


def test_holes_have_no_lines_and_each_grid_has_its_frame():
    across, down = walls(Rules(4, box=(1, 4), grids=[(0, 0), (2, 2)]))
    shown = ["".join(".#"[wall] for wall in line) for line in across]
    assert shown == ["####..", "......", "..####", "......", "####..", "......", "..####"]
    assert across == down


def test_unusual_digits_and_missing_houses_are_named():
    assert key(Rules(4, "antiking", digits=range(4))) == "digits 0 to 3, antiking"
    assert key(Rules(4, grids=[])) == "no row or column rule"


def test_a_heading_stays_text_and_within_bounds():
    title = "</text><b>Zoë\0 &"
    puzzle = empty(Rules(4), title=title, author="'A'")
    for each in puzzle, Board(puzzle), bitdoku.solve(puzzle):
        assert texts(each)[:2] == [title.replace("\0", "\ufffd"), "by 'A'"]
    assert int(parsed(empty(Rules(4), title="long " * 10**4)).get("height")) < 7 * CELL


def test_signs_on_one_spot_do_not_hide_each_other():
    pair, corner = "r1c1 r1c2", "r2c2 r2c3 r3c2 r3c3"
    signs = c.Ratio(pair, 3), c.Difference(pair, 2), c.Quadruple(corner, [5])
    at = {text: (x, y) for text, x, y in places(Rules(9, *signs, c.Cage("r3c3 r3c4", 11)))}
    assert abs(at["3"][1] - at["2"][1]) >= 12
    assert at["11"][0] - at["5"][0] >= 15


def test_every_general_rule_has_a_picture_of_its_own():
    pictures = {empty(Rules(9, rule)).to_svg() for rule in GENERAL}
    assert len(pictures - {empty(Rules(9)).to_svg()}) == len(GENERAL)


def test_rules_with_the_same_words_share_a_letter():
    def product(cells):
        return c.Custom(cells, lambda a, b: a * b == 12, text="The product is <12>.")

    rules = Rules(9, product("r1c1 r1c2"), product("r5c5 r9c9"), c.Sum("r3c1 r3c2", 7, [2, -1]))
    assert key(rules).count("The product is <12>.") == 1
    labels = [re.sub("^[AB]", "", text) for text, *_ in places(rules)]
    assert sorted(labels) == ["", "2", "2", "=7", "\xd7-1", "\xd72"]


def test_a_number_in_a_rules_name_becomes_its_label():
    lines = (
        c.Regex(f"r{n}c2 r{n}c3", f"{n}.", text=f"Start {n}: It opens with {n}.") for n in (1, 2)
    )
    rules = Rules(9, *lines)
    assert key(rules) == "Start n: It opens with n."
    assert {"A=1", "A=2"} <= set(texts(rules))


def test_a_short_table_is_spelt_out():
    assert "Allowed: 1 2, 3 4." in key(Rules(9, c.Custom("r1c1 r1c2", [(1, 2), (3, 4)])))


def test_hundreds_of_rules_make_a_small_picture():
    pairs = list(itertools.combinations(np.ndindex(9, 9), 2))[::7]
    alike = Rules(9, *(c.Regex(pair, "..", text="Anything") for pair in pairs))
    assert key(alike) == f"In {len(pairs)} places: Anything"
    unlike = Rules(9, *(c.Regex(pair, "..", text=f"Rule at {pair}") for pair in pairs))
    assert re.search(r"And \d+ more", key(unlike))
    assert int(parsed(unlike).get("height")) < 22 * CELL
    assert len(legend_of(unlike, True).paragraphs()) > 400


def test_hidden_cells_show_once_solved():
    shade, count = c.Hidden("shade", (4, 4), range(2)), c.Hidden("count", 2)
    givens = [c.Given(cell, int(cell[:2] == (1, 2))) for cell in shade.cells]
    rules = Rules(4, shade, count, *givens, c.Given(count[0], 3), c.Given(count[1], 4))
    solution = bitdoku.solve(empty(rules))
    assert key(solution).startswith("shade is 1 count is 3 4")
    square = f"M{2 * CELL} {CELL}h{CELL}v{CELL}h-{CELL}z"
    assert square in solution.to_svg()
    assert square not in empty(rules).to_svg()


def test_a_solved_chaos_construction_has_the_walls_of_its_jigsaw():
    rules = Rules(5, c.Chaos(), c.Given("region.r2c1", 1))
    solution = bitdoku.solve(empty(rules))
    jigsaw = Rules(5, regions=solution.hidden["region"])
    ours, theirs = (
        parsed(it).find("{*}path[@class='frame']").get("d") for it in (solution, jigsaw)
    )
    assert ours == theirs


@pytest.mark.parametrize("plan", [Plan((9, 9), range(1, 10)), Plan((2, 5), range(18))], ids=str)
def test_any_mixture_of_rules_is_drawn_and_worded(plan):
    shade, rng = c.Hidden("shade", (2, 3), range(2)), random.Random(1)
    cells = [*plan.cells(), *shade]
    dice = Dice(rng, plan, {"shade": shade.digits}, cells, cells)
    base = Rules(plan.extent, shade, digits=plan.digits)
    for kind in [*MAKERS] * 3:
        puzzle = empty(base)
        for each in kind, kind, rng.choice([*MAKERS]):
            with contextlib.suppress(ValueError):
                puzzle = puzzle.add(MAKERS[each](dice, dice.line()))
        assert "Hidden cells: shade (2x3)" in key(puzzle)
        words = " ".join(legend_of(puzzle.rules, True).paragraphs())
        assert all(name_of(rule) in words for rule in puzzle.rules.constraints if not rule.text)


@needs_shared
def test_real_puzzles_have_bounded_pictures():
    for line in (SHARED / "rules" / "iss_text.jsonl").read_text("utf-8").splitlines()[::6]:
        puzzle = Grid(json.loads(line)["iss"])
        assert int(parsed(puzzle).get("height")) < (puzzle.rules.shape[0] + 26) * CELL
