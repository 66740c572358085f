"""Our own key, links to SudokuPad, and rules in words."""

import io
import json
import pickle

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, describe
from bitdoku import constraints as c
from bitdoku._exchange import links
from bitdoku._shape import cell_name
from bitdoku._words import name_of
from helpers.every_constraint import EVERY, GENERAL
from helpers.support import DATA, PUZZLE, SHARED, needs_shared

RUNNING_SUM = (0, lambda total, digit: (total + digit) % 20, lambda total: total == 0)
SHADE = c.Hidden("shade", (2, 2), range(2))
BEYOND = [
    *(Rules(9, rule) for rule in GENERAL),
    Rules(9, *EVERY, *GENERAL[:-1]),
    Rules("samurai", c.Cage("r20c20 r20c21", 5), "antiking"),
    Rules((4, 6), c.Sandwich("r0c6", 0), c.Cage("r1c1", 0), digits=range(6)),
    Rules((2, 3), digits=range(30, 33), grids=[]),
    Rules(4, regions="AAB. ABB. CCC. ....", grids=[]),
    Rules(6, box=(2, 2)),
    Rules(4, SHADE, c.Thermo("shade.r1c1 r1c1"), c.Odd("shade.r2c2 r2c2"), c.Connected(SHADE, [1])),
    Rules(4, c.Custom("r2c2", [(1,), (2,)]), c.Custom("r2c2", [(2,), (3,)]), c.Custom("r3c3", [])),
    Rules(4, c.Custom("r2c2", [(1,)], text='<b>"One"\n</b>'), c.AnyOf(c.AllOf(), c.AnyOf())),
    Rules(9, c.Custom("r1c2 r2c4 r3c7 r4c2", lambda *digits: sum(digits) % 2)),
    Rules(9, *(c.Automaton([(r, k) for k in range(5)], *RUNNING_SUM) for r in range(9))),
    Grid(".Shape~4x4.NoBoxes.ChaosConstruction.ChaosArrow~R2C2.ChaosCount~R3C3~1").rules,
    Grid(".Shape~4x4.FullRankTies~none.FullRank~R2~7.Lunchbox~2~R2C1~R2C2~R3C2").rules,
    Grid(".CountDistinct~R1C2~R2C4~R3C7").rules,
]


def started(rules, **heading):
    cells = np.zeros(rules.shape, np.uint8)
    cells[0, -1] = 1
    return Grid(cells, rules=rules, **heading)


def linked(*constraints):
    return json.loads(links.unpack(Grid("." * 81, rules=Rules(9, *constraints)).link()))


@pytest.mark.parametrize("rules", BEYOND, ids=lambda rules: repr(rules)[:40])
def test_every_form_holds_what_fpuzzles_lacks(rules, tmp_path):
    grid = started(rules, title="Title", author="Zoë")
    bitdoku.write(path := tmp_path / "puzzles.json", [grid, grid])
    forms = str(grid), bitdoku.to_string(grid), grid.to_fpuzzles(), grid.link()
    copies = [*map(Grid, forms), *bitdoku.load(path), *bitdoku.load(io.StringIO(str(grid)))]
    for copy in *copies, pickle.loads(pickle.dumps(grid)):
        assert (copy, copy.title, copy.author, copy.unread) == (grid, "Title", "Zoë", ())


def test_the_deepest_nest_survives_a_file(tmp_path):
    rule = c.Given("r1c1", 1, 2)
    for _ in range(32):
        rule = c.AnyOf(rule)
    bitdoku.write(path := tmp_path / "deep.jsonl", grid := started(Rules(4, rule)))
    assert bitdoku.load(path) == [grid]


def test_our_key_is_a_stored_format():
    own = {
        "version": 1,
        "size": [2, 3],
        "digits": {"range": [0, 4]},
        "constraints": [
            {"Hidden": ["a", [1, 2]]},
            {"AnyOf": [{"Given": ["a.r1c1", 0]}, {"Sum": ["r1c1 r2c2", 3]}], "text": "Either"},
            {"Custom": ["r1c2 r1c3", {"shared": 0}]},
            {"Custom": ["r2c2 r2c3", {"shared": 1}]},
        ],
        "shared": [[[0, 1], [2, 3]], {"bits": "YA==", "width": 2, "numbers": {"range": [1, 3]}}],
    }
    grid = [[{"value": 0, "given": True}, {}, {}], [{}, {}, {}]]
    either = c.AnyOf(c.Given("a.r1c1", 0), c.Sum("r1c1 r2c2", 3), text="Either")
    tables = c.Custom("r1c2 r1c3", [(0, 1), (2, 3)]), c.Custom("r2c2 r2c3", [(1, 2), (2, 1)])
    rules = Rules((2, 3), c.Hidden("a", 2), either, *tables, digits=range(4))
    assert Grid({"size": 3, "grid": grid, "bitdoku": own}) == Grid("0.....", rules=rules)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"version": 2}, "version 2 needs a later release"),
        ({"version": 1, "doublers": 1}, "'doublers' is not known"),
        ({"version": 1, "constraints": [{"eval": ["1"]}]}, "not a constraint"),
        ({"version": 1, "constraints": [{"Sum": ["r1c1"]}]}, "total"),
        ({"version": 1, "digits": 5}, "digits must be a range"),
        (
            {"version": 1, "shared": [{"bits": "", "width": 30, "numbers": {"range": [0, 9]}}]},
            "bits",
        ),
    ],
)
def test_a_fault_under_our_key_is_named(own, message):
    with pytest.raises(InvalidPuzzleError, match=f"under 'bitdoku': .*{message}"):
        Grid(Grid(PUZZLE).to_fpuzzles() | {"bitdoku": own})


def test_patterns_under_our_key_cannot_take_long(monkeypatch):
    monkeypatch.setattr("bitdoku._exchange.reader._MOST_STEPS", 100)
    own = {"version": 1, "constraints": [{"AnyOf": [{"Regex": ["r1c1 " * 30, "(.{0,7}1)*.{99}"]}]}]}
    with pytest.raises(InvalidPuzzleError, match="may have 100 steps"):
        Grid(Grid(PUZZLE).to_fpuzzles() | {"bitdoku": own})


@needs_shared
def test_overlapping_puzzles_survive_text_and_pickling():
    lines = (SHARED / "rules" / "overlapping.jsonl").read_text(encoding="utf-8").splitlines()
    rows = map(json.loads, lines)
    grids = [Grid("\n".join(row["puzzle"]), rules=Rules(9, grids=row["grids"])) for row in rows]
    assert list(map(Grid, bitdoku.to_string(grids))) == pickle.loads(pickle.dumps(grids)) == grids


def test_a_link_of_the_first_release_reads_whole():
    lines = c.Whispers("r1c1 r1c2", 3), c.Whispers("r2c1 r2c2")
    rules = Rules(4, "antiknight", *lines, c.RowIndexer("r3c3"), c.Custom("r4c4", [(1,), (2,)]))
    [grid] = bitdoku.load(DATA / "first_link.txt")
    assert (grid, grid.unread) == (Grid("1" + "." * 15, rules=rules), ())


@needs_shared
def test_every_link_of_a_release_reads_whole():
    grids = bitdoku.load(SHARED / "releases" / "700044b" / "links.txt")
    assert {grid.unread for grid in grids} == {()}


def test_our_prose_is_unread_once_it_may_say_more_than_the_rules():
    puzzle = linked(c.Thermo("r1c1 r1c2"))
    puzzle["grid"][0][0] = {"value": 1, "given": True}
    assert not Grid(puzzle | {"title": "Mine"}).unread
    assert Grid(puzzle | {"thermometer": []}).unread == ("the prose under 'ruleset'",)


def test_sudokupad_is_given_nothing_that_it_would_draw_falsely():
    short, far = c.ExtraRegion("r1c1 r1c2"), c.Difference("r1c1 r1c3")
    assert not linked(short, far, c.Quadruple("r1c1 r1c9", [1])).keys() & {
        "extraregion",
        "difference",
        "quadruple",
    }
    assert "extraregion" in linked(c.Windoku())
    dots = linked(c.Difference("r1c1 r1c2"), c.Ratio("r1c1 r1c2"))
    assert len({tuple(dot["cells"]) for dot in dots["circle"]}) == 2
    assert not dots.keys() & {"difference", "ratio"}


def test_sudokupad_is_given_drawings_for_what_it_would_not_show():
    def values(key, *constraints):
        return [drawing["value"] for drawing in linked(*constraints)[key]]

    assert values("text", c.Custom("r1c1", [(2,), (3,)]), c.Given("r2c2", 7, 8)) == ["23", "78"]
    assert values("cage", c.Clone("r1c1", "r5c5"), c.Clone("r2c2", "r6c7")) == [*"AABB"]
    assert values("text", c.Arrow("r1c2 r1c1", "r2c1 r3c1")) == ["x1", "x10"]
    assert linked(c.RowIndexer("r1c1"))["cage"][0]["fromConstraint"] == "Row Indexer"


@pytest.mark.parametrize("rules", [Rules(), *BEYOND], ids=lambda rules: repr(rules)[:40])
def test_a_link_states_the_rules_as_describe_does(rules):
    grid = started(rules)
    assert describe(grid).startswith(json.loads(links.unpack(grid.link()))["ruleset"] + "\n")


def test_a_description_has_all_that_is_needed():
    rules = Rules(4, c.Cage("r1c1 r1c2", 3), c.Cage("r4c1 r4c2"), regions="AAAB ACBB CDDB CCDD")
    assert describe(Grid("1" + "." * 14 + "4", rules=rules, title="Small")).splitlines() == [
        "Title: Small",
        "Fill the 4x4 grid with the digits 1 to 4. No digit repeats in a row, column or region.",
        "Cells are named by row and column: the top row starts r1c1 r1c2. "
        "Below, digits may repeat unless some rule forbids it.",
        "The regions, with a letter for each:",
        *["AAAB", "ACBB", "CDDB", "CCDD"],
        "Killer cage: No digit repeats in the cage, "
        "and its digits add up to its sum if it has one.",
        "- r1c1 r1c2: sum 3",
        "- r4c1 r4c2",
        "The givens, row by row, with . for an empty cell:",
        *["1 . . .", ". . . .", ". . . .", ". . . 4"],
    ]


def test_different_puzzles_are_described_differently():
    grids = [*(started(Rules(9, rule)) for rule in EVERY), *map(started, BEYOND)]
    grids.remove(started(Rules(9, c.Given("r1c1", 2, 3))))  # It has a twin among the `Custom`s.
    texts = describe(grids)
    assert len(set(texts)) == len(set(grids))
    assert describe(np.zeros((2, 4, 4), np.uint8), rules=4) == [describe("." * 16, rules=4)] * 2


@pytest.mark.parametrize("rule", [*EVERY, *GENERAL[:-1]], ids=lambda rule: repr(rule)[:40])
def test_a_description_names_each_cell_and_is_never_read_as_a_classic(rule):
    grid = started(Rules(9, rule))
    text = describe(grid).partition("forbids it.")[2]
    assert all(cell_name(cell) in text for cell in rule._covered(grid.rules._shape))
    with pytest.raises(InvalidPuzzleError):
        bitdoku.solve(describe(grid))


def test_every_class_has_words():
    kinds = [kind for kind in vars(c).values() if hasattr(kind, "_kind") and kind is not c.Custom]
    assert len({name_of(object.__new__(kind)) for kind in kinds}) == len(kinds)


def told(*constraints):
    return describe(Grid("." * 16, rules=Rules(4, *constraints)))


def test_a_text_is_followed_by_the_cells_in_the_order_that_it_speaks_of():
    rule = c.Custom("r2c2 r1c1", lambda a, b: a == b + 3, text="The first is 3 higher")
    assert "The first is 3 higher\n- r2c2 r1c1\n" in told(rule)
    solved = bitdoku.solve(Grid(Grid("." * 16, rules=Rules(4, rule)).link()))
    assert (solved["r2c2"], solved["r1c1"]) == (4, 1)


def test_a_blank_text_hides_no_rule():
    assert "Allowed: 1 2." in told(c.Custom("r1c1 r1c2", [(1, 2)], text=" "))


def test_the_thirds_of_a_line_go_by_the_digits_of_its_cells():
    line = c.Hidden("h", 1, range(1, 10)), c.Entropic("r1c1 h.r1c1")
    assert "1 to 3, 4 to 6 and 7 to 9" in told(*line)
