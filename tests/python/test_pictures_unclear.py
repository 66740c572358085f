"""Where a drawing could be read as another rule, the legend names its cells."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku import constraints as c
from bitdoku._draw.legend import legend_of
from bitdoku._draw.unclear import unclear_among
from bitdoku._words.clues import clue_of
from helpers.support import EMPTY, SHARED, needs_shared

ROW, COLUMN, BEND = "r2c1 r2c2 r2c3", "r1c2 r2c2 r3c2", "r1c2 r2c2 r3c3"
LOOP = "r1c1 r1c2 r2c2 r2c1 r1c1"

UNCLEAR = {
    "one path": [c.Renban(ROW), c.Whispers(ROW)],
    "one thin path": [c.DoubleArrow(ROW), c.Lockout(ROW)],
    "one grey": [c.Thermo("r1c5 r2c5"), c.Palindrome("r2c5 r3c6 r4c6")],
    "end to end": [c.Renban("r1c1 r1c2 r1c3"), c.Renban("r1c3 r2c3 r2c4")],
    "tip to tip": [c.Thermo("r1c1 r1c2"), c.Thermo("r1c4 r1c3 r1c2")],
    "a bend at a crossing": [c.Zipper(ROW), c.Zipper(BEND)],
    "two gaps": [c.Whispers("r1c1 r1c2", 3), c.Whispers("r1c2 r1c3", 4)],
    "whose gap": [c.Lockout(ROW, 5), c.Whispers("r1c1 r2c1")],
    "a leaping thermometer": [c.Thermo("r3c1 r3c3")],
    "a leaping line": [c.Renban("r3c1 r3c3")],
    "a leaping shaft": [c.Arrow("r3c1", "r3c3")],
    "a loop with a start": [c.Entropic(LOOP)],
    "a bulb read backwards": [c.Arrow("r1c2 r1c1", "r2c1 r3c1")],
    "a shaft under a bulb": [c.Arrow("r2c1", "r2c2 r2c3"), c.Arrow("r2c2", "r3c2")],
    "shafts that merge": [c.Arrow("r1c1", "r2c2 r2c3"), c.Arrow("r3c1", "r2c2 r2c3 r2c4")],
    "a false bulb": [c.Palindrome(ROW), c.Odd("r2c1"), c.Thermo("r1c1 r2c1")],
    "a turned clone": [c.Clone("r1c1 r1c2", "r5c6 r5c5")],
    "clones that overlap": [c.Clone("r1c1", "r5c5"), c.Clone("r1c1", "r7c7")],
    "cages that overlap": [c.Cage("r1c1 r1c2", 5), c.Cage("r1c1 r2c1", 7)],
    "a region in pieces": [c.ExtraRegion("r1c1 r1c2 r5c5 r5c6")],
    "two tints": [c.RowIndexer("r1c1 r1c2"), c.ColumnIndexer("r1c1")],
    "a distant dot": [c.Difference("r1c1 r1c3")],
    "a circle on an edge": [c.Quadruple("r1c1 r1c2", [3])],
    "clues on one spot": [c.XSum("r0c1", 12), c.FullRank("r0c1", 3)],
    "a rank that may tie": [c.FullRank("r0c1", 3, True)],
    "an ordered pair": [c.Custom("r1c2 r1c1", lambda a, b: a < b, text="They rise.")],
    "an ordered area": [c.Custom(ROW, lambda a, b, total: a + b == total, text="A sum.")],
    "a leaping pattern": [c.Regex("r1c3 r1c1", "12")],
    "sums that overlap": [c.Sum("r1c1 r1c2", 5), c.Sum("r1c1 r2c1", 7)],
    "lunchboxes end to end": [c.Lunchbox(ROW, 3), c.Lunchbox("r2c3 r2c4 r2c5", 4)],
}
CLEAR = {
    "branches": [c.Thermo(ROW), c.Thermo("r2c1 r2c2 r3c3"), c.Thermo("r2c1 r1c1")],
    "one bulb": [c.Arrow("r2c1", "r2c2 r2c3"), c.Arrow("r2c1", "r2c2 r3c3")],
    "a pill": [c.Arrow("r1c1 r1c2", "r2c1 r3c1"), c.Arrow("r1c1 r1c2", "r1c3 r1c4")],
    "heads in one cell": [c.Arrow("r1c1", "r1c2 r1c3"), c.Arrow("r1c5", "r1c4 r1c3")],
    "a straight crossing": [c.Renban(ROW), c.Renban(COLUMN)],
    "thin on wide": [c.Arrow("r2c1", "r2c2 r2c3"), c.Renban(ROW)],
    "a net of whispers": [c.Whispers(ROW), c.Whispers(BEND), c.Whispers(LOOP)],
    "a loop with no start": [c.Renban(LOOP)],
    "a chain of circles": [c.Between(ROW), c.Between("r2c3 r3c3 r4c3")],
    "a shifted clone": [c.Clone("r1c1 r1c2", "r5c5 r5c6")],
    "clues side by side": [c.XSum("r0c1", 12), c.Sandwich("r0c1", 3)],
    "a chain of pairs": [
        c.Custom(pair, lambda a, b: a + b > 6, text="Over 6.")
        for pair in ("r1c1 r1c2", "r1c2 r1c3")
    ],
}


def key(*constraints):
    picture = ElementTree.fromstring(Grid(EMPTY, rules=Rules(9, *constraints)).to_svg())
    return " ".join(it.text for it in picture.iterfind(".//{*}g[@text-anchor='start']/{*}text"))


def in_print(*constraints):
    return " ".join(legend_of(Rules(9, *constraints), True).paragraphs())


def is_in_doubt(rules, for_print):
    return any(entry.unclear for entry in legend_of(rules, for_print).entries)


@pytest.mark.parametrize("words", [key, in_print])
@pytest.mark.parametrize("case", UNCLEAR)
def test_an_unclear_drawing_has_its_cells_named(case, words):
    said = words(*UNCLEAR[case], c.Renban("r9c8 r9c9"))
    assert all(clue_of(rule, Rules()._shape) in said for rule in UNCLEAR[case])
    assert "r9c8" not in said


@pytest.mark.parametrize("words", [key, in_print])
@pytest.mark.parametrize("case", CLEAR)
def test_a_clear_drawing_needs_no_cells(case, words):
    assert not re.search(r"r\dc\d", words(*CLEAR[case]))


def test_colours_tell_lines_apart_except_in_print():
    lines = c.Thermo("r1c1 r1c2"), c.Renban("r1c2 r1c3")
    assert not key(*lines)
    assert "the top row starts r1c1 r1c2" in in_print(*lines)
    assert "doubt: \N{BULLET} r1c2 r1c3" in in_print(*lines)


def test_lines_on_one_path_lie_side_by_side():
    picture = Grid(EMPTY, rules=Rules(9, c.Renban("r1c1 r1c2"), c.Whispers("r1c1 r1c2"))).to_svg()
    strokes = re.findall(r'stroke-width="([\d.]+)"[^>]* d="M18 ([\d.]+) 54 ', picture)
    (width, one), (_, other) = (map(float, stroke) for stroke in strokes)
    assert abs(one - other) > width


def test_a_rule_whose_words_hold_its_cells_is_not_listed_again():
    shade = c.Hidden("shade", 1)
    either = c.AnyOf(c.Odd("r1c1"), c.Given(shade[0], 1))
    assert "A:" not in key(shade, either)


def test_a_picture_counts_what_it_has_no_room_to_name():
    leaps = [c.Thermo([(row, column), (row, column + 2)]) for row, column in np.ndindex(9, 7)]
    assert key(*leaps) == "The picture leaves 63 rules in doubt: describe() gives the cells."
    assert in_print(*leaps).count("\N{BULLET}") == 63


def test_grey_lines_that_look_the_same_mean_the_same():
    """Every line of up to five cells in a corner, and every two of up to three."""
    shape, meanings = Rules()._shape, {}
    paths = [
        path
        for length in range(2, 6)
        for path in itertools.permutations(np.ndindex(2, 3), length)
        if all(abs(one[1] - other[1]) < 2 for one, other in itertools.pairwise(path))
    ]
    lines = list(dict.fromkeys(kind(path) for kind in (c.Thermo, c.Palindrome) for path in paths))
    short = [line for line in lines if len(line.cells) <= 3]
    for rules in [*zip(lines), *itertools.combinations(short, 2)]:
        thermometers = [rule.cells for rule in rules if type(rule) is c.Thermo]
        ink = {frozenset(step) for rule in rules for step in itertools.pairwise(rule.cells)}
        ink |= {cells[0] for cells in thermometers}
        meaning = {step for cells in thermometers for step in itertools.pairwise(cells)}
        meaning |= {rule for rule in rules if type(rule) is c.Palindrome}
        seen = frozenset(ink | unclear_among(rules, shape, False))
        assert meanings.setdefault(seen, meaning) == meaning


@needs_shared
def test_few_published_puzzles_need_cells_named():
    puzzles = bitdoku.load(SHARED / "variants" / "mixed.jsonl", unread="ignore")
    assert len(puzzles) == 74
    assert sum(is_in_doubt(puzzle.rules, False) for puzzle in puzzles) <= 7
    assert sum(is_in_doubt(puzzle.rules, True) for puzzle in puzzles) <= 9
