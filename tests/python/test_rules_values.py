"""`Rules` and constraints as values: their spellings, errors, reprs and pickles."""

import copy
import pickle
import pickletools
import weakref

import numpy as np
import pytest

import bitdoku
from bitdoku import Rules
from bitdoku import constraints as c
from helpers.every_constraint import EVERY, GENERAL

JIGSAW = "AAAB ABBB CCCD CDDD"
SOME_RULES = [
    *(Rules(9, rule) for rule in EVERY),
    Rules(6, box=(3, 2)),
    Rules(9, box=(1, 9)),
    Rules(7),
    Rules(4, c.Cage("r1c1", 2), regions=JIGSAW),
    Rules(4, regions="AAA. A... BBB. B..."),
]


def test_the_examples_cover_every_constraint():
    assert {type(rule).__name__ for rule in EVERY + GENERAL} == set(c.__all__) - {
        "Constraint",
        "Hidden",
    }


def test_boxes_are_near_square_and_wide():
    boxes = {4: (2, 2), 5: None, 6: (2, 3), 8: (2, 4), 10: (2, 5), 12: (3, 4), 25: (5, 5)}
    assert {size: Rules(size).box for size in boxes} == boxes


@pytest.mark.parametrize(
    "spellings",
    [
        [Rules(), Rules("9x9"), Rules(np.int64(9), box=[3, 3]), Rules("")],
        [Rules(4), Rules(4, regions="ZZYY ZZYY 1122 1122")],
        [
            Rules(6, box=(3, 2)),
            Rules(6, regions=np.arange(6).reshape(2, 3).repeat(3, 0).repeat(2, 1)),
        ],
        [Rules(5), Rules(5, box=(5, 1)), Rules(5, regions=[None] * 25)],
        [
            Rules(4, regions=JIGSAW),
            Rules(4, regions=JIGSAW.split()),
            Rules(4, regions="10,10,10,7\n10,7,7,7\n0,0,0,1\n0,1,1,1"),
            Rules(4, regions=[[3, 3, 3, 2], [3, 2, 2, 2], [1, 1, 1, 0], [1, 0, 0, 0]]),
        ],
        [
            Rules("6x6 diagonals antiking"),
            Rules("Anti-King, diagonals, 6"),
            Rules(6, c.Diagonal("rising"), "antiking diagonals", c.AntiKing()),
        ],
        [
            Rules(9, c.Cage("r1c1 r1c2", 3)),
            Rules(9, c.Cage(np.array([[0, 1], [0, 0]]), np.uint8(3))),
        ],
        [Rules(9, c.Odd("R1C1"), c.Odd((1, 1))), Rules(9, c.Odd(["r2c2", (0, 0), "r1c1"]))],
        [Rules(9, c.Whispers("r1c1 r1c2 r1c3")), Rules(9, c.Whispers("r1c3 r1c2 r1c1", 5))],
        [Rules(9, c.Clone("r1c1 r1c2", "r5c5 r5c6")), Rules(9, c.Clone("r5c6 r5c5", "r1c2 r1c1"))],
        [Rules("4 windoku"), Rules(4, c.ExtraRegion("r2c2 r2c3 r3c2 r3c3"))],
        [
            Rules(4, c.Custom("r1c1 r1c2", lambda a, b: a == b + 2)),
            Rules(4, c.Custom("r1c2 r1c1", [(2, 4), (1, 3), (1, 3)])),
        ],
    ],
)
def test_equal_rules_are_equal_however_they_are_spelt(spellings):
    assert len(set(spellings)) == len(set(map(repr, spellings))) == 1


def test_different_rules_differ():
    assert len(set(SOME_RULES)) == len(SOME_RULES)
    assert Rules(9, c.Thermo("r1c1 r1c2")) != Rules(9, c.Thermo("r1c2 r1c1"))


@pytest.mark.parametrize("rules", SOME_RULES, ids=repr)
def test_rules_come_back_from_their_repr_and_their_pickle(rules):
    assert eval(repr(rules), {"Rules": Rules, **vars(c)}) == rules == copy.deepcopy(rules)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(rules, protocol)) == rules
    words = {word for _, word, _ in pickletools.genops(pickle.dumps(rules))}
    assert not [word for word in words if isinstance(word, str) and "_" in word]


def test_a_stored_pickle_keeps_its_meaning():
    stored = (
        b"\x80\x04cbitdoku\nRules\n(K\x04cbitdoku.constraints\nCage\n(Vr1c1 r1c2\nK\x03tRt"
        b"(Vregions\nVAAAB ABBB CCCD CDDD\nd\x92."
    )
    assert pickle.loads(stored) == Rules(4, c.Cage([(0, 0), (0, 1)], 3), regions=JIGSAW)


def test_nothing_can_be_changed():
    cage = c.Cage("r1c1", 1)
    for target, name in (cage, "sum"), (cage, "other"), (Rules(), "size"), (Rules(), "constraints"):
        with pytest.raises(AttributeError):
            setattr(target, name, 2)


def test_a_predicate_is_called_once_for_each_filling_and_then_let_go():
    calls = []

    def rises(a, b):
        calls.append((a, b))
        return a < b

    rules, watched = Rules(4, c.Custom("r1c1 r1c2", rises)), weakref.ref(rises)
    del rises
    assert watched() is None
    assert bitdoku.count_solutions("." * 16, rules=rules, limit=None) == 288 // 2
    assert sorted(calls) == [(a, b) for a in range(1, 5) for b in range(1, 5)]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("Rules(3)", "from 4 to 25, not 3"),
        ("Rules(-1)", "from 4 to 25, not -1"),
        ("Rules('6x6 9x9')", "more than one size"),
        ("Rules('6x40')", "sides from 1 to 25"),
        ("Rules('killer')", "no rule 'killer'.*'diagonals'"),
        ("Rules(6, box=(3, 3))", "6 cells, not 3x3"),
        ("Rules(6, box=(-2, -3))", "-2x-3 do not tile"),
        ("Rules(4, box=(2, 2), regions='A' * 16)", "not both"),
        ("Rules(4, regions='AABB')", "16 cells at 4x4, not 4"),
        ("Rules(4, regions='AAAA ABBB CCCD CDDD')", "region of r1c1 has 5 cells"),
        ("Rules(25, regions=range(625))", "region of r1c1 has 1 cell"),
        ("Rules(6, 'windoku')", "windoku.*size"),
        ("Rules(4, Cage('r1c1 r1c5'))", "Cage: r1c5 is off the 4x4 grid"),
        ("Rules(9, Thermo([(0, 0), (0, -1)]))", "Thermo: r1c0 is off"),
        ("Rules(9, Cage('r1c1 r1c2', 30))", "cage at r1c1.*not 30"),
        ("Rules(9, Sandwich('r1c1', 3))", "Sandwich: r1c1 must lie just outside"),
        ("Rules(9, XSum('r0c0', 3))", "XSum: r0c0"),
        ("Rules(9, LittleKiller('r0c1', 3, 'DL'))", "LittleKiller: r0c1"),
        ("Rules(9, Custom([(0, i) for i in range(7)], max))", "Custom: 7 cells.*1,000,000"),
        ("Cage('a1')", "Cage: .*not 'a1'"),
        ("Cage([0, 1, 2])", r"Cage: a cell is \(row, column\)"),
        ("Cage([])", "Cage: there are no cells"),
        ("Cage('r1c1', -1)", "Cage: the sum cannot be -1"),
        ("XV('r1c1 r1c2', 'Y')", "XV: .*'Y'"),
        ("Clone('r1c1', 'r2c2 r3c3')", "Clone: 1 cell"),
        ("Custom('r1c1 r1c2', [(1, 2, 3)])", "Custom: .*2 digits"),
        ("Diagonal('+')", "Diagonal: .*'rising'"),
    ],
)
def test_what_is_impossible_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        eval(call, {"Rules": Rules, **vars(c)})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("Rules(Odd('r1c1'))", "start with a size"),
        ("Rules(9, [Odd('r1c1')])", r"\*constraints"),
        ("Rules(9, AntiKing)", "expected a constraint"),
        ("Rules(9, Constraint())", "expected a constraint"),
        ("Rules(9, box=3)", r"\(rows, columns\)"),
        ("Cage('r1c1', 1.5)", "Cage: the sum must be a whole number"),
        ("Cage(15, ['r1c1'])", "Cage: expected cells"),
        ("Thermo('r1c1', 'r1c2')", "^Thermo: the cells go in one list"),
        ("Whispers('r1c1', 'r1c2', 'r1c3')", "^Whispers: the cells go in one list"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        eval(call, {"Rules": Rules, **vars(c)})
