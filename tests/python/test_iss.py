"""The text and links of Interactive Sudoku Solver."""

import io
import itertools
import json
import pickle
import urllib.parse

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, Status
from bitdoku import constraints as c
from helpers.every_constraint import EVERY, GENERAL
from helpers.iss_texts import bit_string, packed, random_text
from helpers.support import DATA, PUZZLE, SHARED, needs_shared
from oracles import iss

TEXT = ".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R3C4~R2C4~R1C4~R1C3.BlackDot~R2C1~R3C1.~R1C1_1"
GRID = Grid(
    "1" + "." * 15,
    rules=Rules(4, c.Cage("r1c1 r1c2", 3), c.Thermo("r3c4 r2c4 r1c4 r1c3"), c.Ratio("r2c1 r3c1")),
)
SITE = "https://sigh.github.io/Interactive-Sudoku-Solver/"
MOST = 500


def rows_of(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def key(relation):
    return bit_string(itertools.starmap(relation, itertools.product(range(1, 10), repeat=2)))


def count(source):
    return bitdoku.count_solutions(source, limit=MOST, threads=1)


@pytest.mark.parametrize(
    "source",
    [
        TEXT,
        f"\ufeff# A killer\r\n{TEXT.replace('.', chr(10) + ' .')}\r\n  # The end\r\n",
        f"```\n{TEXT}\n```\n",
        TEXT.replace("R1C2", "r1c2"),
        f".{TEXT}",
        f"{SITE}?mode=all&q={urllib.parse.quote_plus(TEXT + ' ')}#top",
        f" <{SITE}?q={TEXT}>\n",
    ],
)
def test_text_and_links_read_as_they_arrive(source):
    assert [Grid(source)] == bitdoku.load(source) == [GRID]
    assert bitdoku.load(io.BytesIO(source.encode())) == [GRID]
    assert not Grid(source).unread


@pytest.mark.parametrize(
    "form",
    [
        json.dumps,
        lambda texts: "\n".join(json.dumps({"name": "a", "iss": text}) for text in texts),
        lambda texts: "\n".join(["puzzle", *texts]),
        lambda texts: "id,puzzle\n" + "".join(f"7,{text}\n" for text in texts),
        lambda texts: "".join(f"{SITE}?q={text}\n" for text in texts),
    ],
)
def test_a_list_or_table_has_a_puzzle_for_each_text(form):
    texts = [TEXT, ".Shape~6x6.AntiKing"]
    assert bitdoku.load(form(texts)) == [GRID, Grid("." * 36, rules="6 antiking")]
    assert bitdoku.solve(texts)[0] == "1243431224313124"


def test_a_grid_is_not_answered_without_the_rules_beside_it():
    with pytest.raises(InvalidPuzzleError, match="ISS text must have its file to itself"):
        bitdoku.load(f"{PUZZLE}\n\n.Thermo~R1C3~R2C3\n")
    [grid] = bitdoku.load(f"{PUZZLE} .Thermo~R1C3~R2C3\n")
    assert grid.unread == ("the ISS text on line 1",)


def test_a_link_may_hold_a_classic_line_or_javascript():
    assert Grid(f"{SITE}?q={PUZZLE}") == Grid(PUZZLE)
    with pytest.raises(InvalidPuzzleError, match=r"not read.*JavaScript"):
        bitdoku.solve(f"{SITE}?q=.AntiKing&code=cmV0dXJu")


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (".Shape~4x6~0-6.NoBoxes", Rules((4, 6), box=(1, 6), digits=range(7))),
        (".Shape~4x4~2~Raw", Rules(4, digits=range(1, 3), grids=[])),
        (".Shape~6x6~9.RegionSize~9", Rules(6, box=(3, 3), digits=range(1, 10))),
        (".Shape~4x4.NoBoxes.Jigsaw~4x4~0001021123312233", Rules(4, regions="0001 0211 2331 2233")),
        (".Shape~4x4.NoBoxes.Jigsaw~4x4~3311331100220022", Rules(4)),
        (
            ".Shape~4x4.NoBoxes.Jigsaw~4x4~0001001100010000.Jigsaw~4x4~1110100000000000",
            Rules(4, regions="aaab a.bb ...b ...."),
        ),
        (".Var~A~shade~2x3.~VA4_1_2", Rules(9, c.Hidden("A", (2, 3)), c.Given("A.r2c1", 1, 2))),
        (".~R1C1_2_4_6_8~R1C2_1_2_3.~R1C2_2_3_4", Rules(9, c.Even("r1c1"), c.Given("r1c2", 2, 3))),
        (
            ".Skyscraper~R1~2~3.Skyscraper~R1~4",
            Rules(9, c.Skyscraper("r1c0", 4), c.Skyscraper("r1c10", 3)),
        ),
        (".Shape~16x16.Whisper~RaC1~RACg", Rules(16, c.Whispers("r10c1 r10c16", 5))),
        (".Replicate~F.V~R1C1~R2C1.End", Rules(9, c.XV("r1c1 r2c1", 5), c.XV("r1c3 r2c3", 5))),
        (
            ".StrictKropki.WhiteDot~R1C1~R1C2",
            Rules(9, "nonconsecutive", c.NegativeRatio(), c.Difference("r1c1 r1c2")),
        ),
    ],
)
def test_items_become_our_rules(text, rules):
    assert Grid(text).rules == rules


EDGES = [
    f"R{r}C{k}~R{r + down}C{k + 1 - down}"
    for down in (0, 1)
    for r in range(1, 10 - down)
    for k in range(1, 9 + down)
]
TRIANGLE = "R1C1~R1C2~~R1C2~R2C3~~R2C3~R1C1"
SPACED, UNSTEPPED = key(lambda a, b: abs(a - b) > 1), key(lambda a, b: abs(a - b) != 1)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (f".PairX~{SPACED}~_Nabner~R1C1~R1C2~R2C3", c.Nabner("r1c1 r1c2 r2c3")),
        (".BinaryX~8H-xf8H-xf8H-B~~R1C1~R1C2~R2C3", c.Nabner("r1c1 r1c2 r2c3")),
        (f".Pair~{SPACED}~_~{TRIANGLE}", c.Nabner("r1c1 r1c2 r2c3")),
        (f".Pair~{UNSTEPPED}~_~{TRIANGLE}", c.Nabner("r1c1 r1c2 r2c3")),
        (f".Pair~{key(int.__ne__)}~_~{TRIANGLE}", c.Cage("r1c1 r1c2 r2c3")),
        (f".Pair~{UNSTEPPED}~_~{'~~'.join(EDGES)}", c.NonConsecutive()),
        (f".Pair~{key(int.__ge__)}~_~R1C1~R1C2~R2C3", c.SlowThermo("r2c3 r1c2 r1c1")),
        (".Pair~EAEBEAAQAAAAE~_1%3A3~R2C6~R3C6", c.Ratio("r2c6 r3c6", 3)),
        (
            f".Pair~{key(lambda a, b: a == b * b)}~_square~R1C2~R1C1",
            c.Custom("r1c2 r1c1", [(1, 1), (4, 2), (9, 3)], text='"square"'),
        ),
    ],
    ids=lambda value: "" if isinstance(value, str) else type(value).__name__,
)
def test_pair_tables_are_recognised(text, rule):
    assert Grid(text).rules == Rules(9, rule)


def test_a_rare_rule_keeps_its_name():
    with pytest.raises(InvalidPuzzleError, match="Numbered room 3"):
        bitdoku.solve(".Shape~4x4.NumberedRoom~R1~3.~R1C1_2~R1C2_1~R1C3_3~R1C4_4")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (".YinYang.~R1C1_1", "'YinYang' is not known"),
        (".Cage~x~R1C1", "Cage: expected a whole number, not 'x'"),
        (".Shape~4x4.Thermo~R1C1~R5C1", "Thermo: the 4x4 grid has no cell 'R5C1'"),
        (".~R1C1_10", "Given: R1C1 cannot hold 10"),
        (".Sandwich~3", "Sandwich: "),
        (".Or.AntiKing.End", "AntiKing: it cannot stand within"),
        (".Or.~R1C1_1", "Or has no End"),
        (".Shape~4x4~~Raw.AntiKing", "AntiKing: it is not defined on a Raw grid"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "X: within an Or, it leaves StrictXV undefined"),
        (".WhiteDot~R1C1~R1C3", "WhiteDot: no two of its cells share an edge"),
        (".Replicate~AQ.Thermo~R1C1~R9C1.End", "reaches off the grid"),
        (".NFA~VgGv_wQ~_~R1C1", "NFA: the machine is cut short"),
        (".Shape~17x17", "Shape: the sides"),
        (".Or" * 99 + ".End" * 99, "nested 70 deep"),
        (".Shape~16x16" + ".Replicate~DAQ" * 14 + ".~R1C1_1" + ".End" * 14, "100,000 cells"),
        (".Var~A~~999999999", "Var: Hidden: "),
        (".Shape~16x16.RellikCage~130~" + "~".join(f"R1C{k}" for k in "123456789abcdefg"), "steps"),
        (".SumLine~999999~R1C1~R1C2~LOOP", "SumLine: "),
        (f".Regex~{packed(b'(' * 99)}~R1C1", "Regex: .*nested"),
        (
            "".join(
                f".Regex~{packed(b'((.{0,9}){0,5}1){0,%d}.{999}' % n)}" + "~R1C1" * 40
                for n in range(2, 60)
            ),
            "Regex: .*steps",
        ),
        (SITE, "holds no puzzle"),
    ],
    ids=lambda text: text[:24],
)
def test_what_is_wrong_or_too_large_is_named(text, message):
    with pytest.raises(InvalidPuzzleError, match=message):
        Grid(text)


def test_counts_agree_with_those_of_iss():
    rows = rows_of(DATA / "iss_counts.jsonl")
    counts = bitdoku.count_solutions([row["iss"] for row in rows], limit=10**6)
    assert counts.tolist() == [row["count"] for row in rows]


@pytest.mark.parametrize(
    ("text", "as_in_iss"),
    [
        (".Shape~4x4.Renban~R1C1~R1C2~R1C1", 0),
        (".Shape~4x4~0-3.SumLine~3~R1C1~R2C3", 120),
        (".Shape~4x4~0-3.SumLine~3~R1C1~R2C3~LOOP", 84),
    ],
)
def test_repeated_cells_and_zeros_count_as_in_iss(text, as_in_iss):
    assert count(text) == as_in_iss


@iss.needs_iss
def test_random_texts_mean_the_same_to_iss_and_so_do_our_links_to_them():
    texts = list(map(random_text, range(150)))
    known = [(text, n) for text, (n, _) in zip(texts, iss.solve(texts, MOST), strict=True) if n]
    assert len(known) > 50
    assert [(text, count(text)) for text, _ in known] == known
    links = [Grid(text).link("iss") for text, _ in known]
    assert [n for n, _ in iss.solve(links, MOST)] == [n for _, n in known]


def pinned(rules):
    """A puzzle that leaves the top two rows open, and so has a few solutions."""
    cells = np.array(bitdoku.solve(np.zeros(rules.shape, np.uint8), rules=rules))
    cells[:2] = 0
    return Grid(cells, rules=rules)


LINKED = [
    *(Rules(9, rule) for rule in EVERY + GENERAL[:-1] if not isinstance(rule, c.Palindrome)),
    Rules(9, c.Palindrome("r1c1 r1c2 r2c4")),
    Rules(4, c.Chaos(), c.Given("r4c4", 1)),
    Rules(9, "nonconsecutive", c.Ratio("r1c1 r1c2"), c.Difference("r2c1 r2c3", 2)),
    Rules(9, c.NegativeRatio(), c.Ratio("r1c1 r1c2", 3), c.NegativeXV(), c.XV("r2c1 r2c2", 5)),
    Rules(9, c.Arrow("r1c2 r1c1", "r2c1 r2c2 r2c3"), c.Lockout("r1c4 r1c5 r2c7", 0)),
    Rules(9, c.Quadruple("r1c1 r1c2 r2c1 r2c2", [1]), c.Quadruple("r1c1 r1c2 r2c1 r2c2", [2])),
    Rules(6, c.Custom("r1c1 r1c2 r2c5", lambda a, b, d: a * b == d), c.Entropic("r2c1 r2c2 r2c3")),
    Rules(6, c.AnyOf(c.AntiKing(), c.Diagonal("rising")), box=(3, 2)),
    Rules(6, c.Hidden("shade", 2, range(2)), c.Sum("shade.r1c1 shade.r1c2 r1c1", 3)),
    Rules(4, c.Sandwich("r1c0", 3), c.XSum("r0c2", 5), digits=range(2, 6)),
    Rules(4, c.Sandwich("r1c0", 1), digits=range(4)),
    Grid(".Shape~4x4~0-4.Sandwich~4~R1.Lunchbox~1~R2C2~R2C3~R2C4").rules,
    Rules(4, "antiking", c.RegionSum("r1c1 r1c2 r1c3"), box=(2, 2), grids=[]),
    Rules(4, c.Minimum("r1c1"), c.AnyOf(c.Minimum("r1c2"))),
    Rules(4, c.Hidden("h", 1, range(9)), c.Entropic("h.r1c1 r1c1 r2c3")),
    Rules(4, c.Hidden("h", 1), c.RegionSum("r1c1 r1c2 h.r1c1")),
    Rules(4, c.Lunchbox("r1c1", 0)),
    Rules(4, c.Custom("r2c2 r1c1 r1c4", lambda a, b, d: a < b < d, text="They rise")),
    Rules((4, 6), c.LittleKiller("r0c1", 12, "DR"), c.Regex("r1c1 r1c2", "(?:[1-9]|)+3")),
]


@iss.needs_iss
def test_iss_finds_the_same_solutions_in_our_links():
    variants = ("killer", "jigsaw", "thermo", "arrow", "kropki", "sandwich", "whispers", "renban")
    made = [bitdoku.generate(1, rules=6, variant=variant, seed=1)[0] for variant in variants]
    grids = [*made, *map(pinned, LINKED)]
    answers = iss.solve([grid.link("iss") for grid in grids], MOST)
    for grid, (found, first) in zip(grids, answers, strict=True):
        assert found == count(grid) == count(grid.link("iss")), (grid.rules, first)
        ranks = np.reshape(first, grid.rules.shape) - grid.rules.digits[0] + 1
        assert bitdoku.check(Grid(ranks, rules=grid.rules), grid)


def test_a_link_reads_back_however_deep_its_alternatives():
    rule = c.Given("r1c1", 1)
    for _ in range(32):
        rule = c.AnyOf(rule, c.Given("r1c1", 2))
    assert count(Grid("." * 16, rules=Rules(4, rule)).link("iss")) == 288 // 2


def test_a_link_reads_back_with_its_title_and_author():
    back = Grid(Grid(GRID, title="A & B.", author="Zoë").link(site="iss"))
    assert (back, back.title, back.author, back.unread) == (GRID, "A & B.", "Zoë", ())


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (Rules("samurai"), "overlapping grids"),
        (Rules(25), "more than 16"),
        (Rules(4, c.Sum("r1c1 r1c2", 1, [1000, -999])), r"Sum\('r1c1 r1c2'.*weights go up to 100"),
        (Rules(4, c.AnyOf(c.Connected("r1c1 r1c2", [1]))), r"AnyOf\(Connected\('r1c1 r1c2'"),
        (Rules(4, c.Contains("r1c1 r1c1", [1, 1])), r"Contains\('r1c1 r1c1'.*twice"),
        (Rules(4, c.Chaos(), c.Given("region.r2c2", 1)), r"Given\('region.r2c2'"),
    ],
)
def test_what_iss_cannot_express_is_named(rules, message):
    with pytest.raises(ValueError, match=f"ISS cannot express.*{message}"):
        Grid(np.zeros(rules.shape, np.uint8), rules=rules).link("iss")


@needs_shared
def test_public_puzzles_are_solved_and_survive_text_and_pickling():
    rows = rows_of(SHARED / "rules" / "iss_text.jsonl")
    grids = [Grid(row["iss"]) for row in rows]
    texts = zip(bitdoku.to_string(grids), grids, strict=True)
    copies = [Grid(text, rules=None if text[0] == "{" else it.rules.size) for text, it in texts]
    assert copies == pickle.loads(pickle.dumps(grids)) == grids
    # The reader makes many constraints without their constructors, which a pickle calls.
    constraints = [grid.rules.constraints for grid in grids]
    assert pickle.loads(pickle.dumps(constraints)) == constraints
    quick = [(grid, row) for grid, row in zip(grids, rows, strict=True) if row["iss_ms"] < 10]
    for grid, row in quick:
        found, status = bitdoku.analyze(grid, timeout=60)
        digits = [str(grid.rules.digits[rank - 1]) for rank in np.ravel(found)]
        solution = ("," * (grid.rules.digits[-1] > 9)).join(digits)
        assert (status, solution) == (Status.UNIQUE, row["solution"]), row["name"]
