"""The general constraints as values, their limits, and what they say when they are broken."""

import pickle
import random
import re
from itertools import product

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules
from bitdoku import constraints as c
from helpers.every_constraint import GENERAL
from oracles.meanings import Judge, is_one_piece
from oracles.shapes import Plan

ROW = [(0, column) for column in range(9)]
EVERYWHERE = list(product(range(9), repeat=2))


def count(rules, puzzle=None, limit=None):
    puzzle = np.zeros(rules.shape, np.uint8) if puzzle is None else puzzle
    return bitdoku.count_solutions(Grid(puzzle, rules=rules), limit=limit)


def nested(depth, rule):
    for level in range(depth // 2):
        rule = c.AnyOf(c.AllOf(rule, c.Thermo(ROW[level % 8 :][:2])), c.Given("r9c9", 1))
    return rule


@pytest.mark.parametrize("rule", GENERAL, ids=lambda rule: type(rule).__name__)
def test_a_general_rule_is_a_value(rule):
    rules = Rules(9, rule)
    assert eval(repr(rules), vars(c) | {"Rules": Rules}) == rules
    assert pickle.loads(pickle.dumps(rules)) == rules
    assert len({rule, pickle.loads(pickle.dumps(rule))}) == 1


def test_an_automaton_keeps_only_its_states():
    calls = []

    def step(total, digit):
        calls.append((total, digit))
        return total + digit

    rules = Rules((1, 6), c.Automaton(ROW[:6], 0, step, lambda total: total == 9), grids=[])
    assert len(calls) == len(set(calls))
    fillings = product(range(1, 7), repeat=6)
    assert count(pickle.loads(pickle.dumps(rules))) == sum(sum(it) == 9 for it in fillings)


def test_functions_get_the_digits_of_each_cell_and_the_breaks():
    hidden = c.Hidden("h", 1, range(30, 32))
    line = c.Automaton(
        ["r1c1", hidden[0]], (), lambda seen, d: (*seen, d), {(0, -1, 31)}.__contains__, breaks=[1]
    )
    rules = Rules((1, 2), hidden, line, c.Custom(hidden, lambda d: d > 29), digits=range(2))
    [solution] = bitdoku.solutions(Grid("..", rules=rules))
    assert (str(solution), solution.hidden["h"].tolist()) == ("01", [[31]])


@pytest.mark.parametrize(
    "pattern", ["(1|2)*1(1|2){12}", "((1*)*)*2", "(1?){1000000}2*", "((.{1,3}){1,4}){2,}1", "(|1)+"]
)
def test_a_pattern_cannot_blow_up(pattern):
    cells = [(0, column) for column in range(14)]
    rules = Rules((1, 14), c.Regex(cells, pattern), digits=range(1, 3), grids=[])
    plain = {"((1*)*)*2": "1*2", "(1?){1000000}2*": "1*2*", "((.{1,3}){1,4}){2,}1": ".*1"}
    matches = re.compile(plain.get(pattern, pattern)).fullmatch
    assert count(rules) == sum(bool(matches("".join(it))) for it in product("12", repeat=14))


def test_the_deepest_nesting_is_solved_and_checked():
    rules = Rules(9, nested(32, c.Given("r1c1", 1)), c.Given("r9c9", 2))
    solution = bitdoku.solve(Grid("." * 81, rules=rules), timeout=20)
    assert str(solution).startswith("123456789")
    assert bitdoku.check(solution)


def scramble(state, digit):
    return (9 * state + digit) % 499


SCRAMBLE = [(*step, scramble(*step)) for step in product(range(499), range(1, 10))]


def doubled(times):
    rule = c.Given("r1c1", 1)
    for _ in range(times):
        rule = c.AllOf(rule, rule)
    return rule


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: nested(34, c.AllOf()), "A..Of: rules may be nested 32 deep"),
        (lambda: doubled(30), "AllOf: a rule may have 100,000"),
        (lambda: c.AnyOf(c.Chaos()), "AnyOf: Chaos goes in Rules"),
        (lambda: c.AnyOf(c.Given("r1c1", 10)), "given at r1c1 needs a digit from 1 to 9, not 10"),
        (lambda: c.AllOf(c.Cage(ROW[:2], 18)), "cage at r1c1 needs a sum from 3 to 17"),
        (lambda: c.Given("r1c1"), "Given: there are no digits"),
        (lambda: c.Given("shade.r1c1", 1), "Given: there is no shade.r1c1"),
        (lambda: c.Sum(ROW, 5, [1]), "Sum: 9 cells cannot have 1 weights"),
        (lambda: c.Sum(ROW, 5, [10**9] * 9), "sum at r1c1 has weights that could take it past"),
        (lambda: c.Sum(EVERYWHERE * 1300, 5), "may name 100000 cells in all, and the sum"),
        (lambda: c.EqualSums(ROW), "EqualSums: expected two or more groups"),
        (lambda: c.SameDigits(ROW, "r5c5"), "same digits at r1c1 needs groups of one length"),
        (lambda: c.Contains(ROW, [0]), "list of digits at r1c1 needs a digit from 1 to 9"),
        (lambda: c.Connected(ROW, [1], size=0), "Connected: the size cannot be 0"),
        (lambda: c.Chaos(4), "Chaos: the 9x9 grid does not divide"),
        (lambda: c.Chaos(27), "chaos construction .* size from 1 to 9, not 27"),
        (lambda: c.Regex(ROW, "(1"), r"Regex: in '\(1', a '\(' has no '\)'"),
        (lambda: c.Regex(ROW, "1+?"), r"Regex: .* expected a digit, not '\?'"),
        (lambda: c.Regex(ROW, "1{3,2}"), "Regex: .* runs backwards"),
        (lambda: c.Regex(ROW, "A.*"), "Regex: .* 10 is not a digit"),
        (lambda: c.Regex(ROW, "(" * 60 + ")" * 60), "Regex: .* nested 50 deep"),
        (lambda: c.Regex(ROW, ".?" * 3000), "Regex: .* is too large"),
        (lambda: c.Automaton(ROW, 0, lambda n, d: 10 * n + d, bool), "Automaton: .*100,000 states"),
        (lambda: c.Automaton(ROW, 0, [(0, 1)], [0]), "Automaton: expected a function, or"),
        (lambda: c.Automaton(ROW, 0, [(0, 1, -1)], [0]), "Automaton: .* numbered from 0"),
        (lambda: c.Automaton(ROW, 0, [], [], breaks=[10]), "Automaton: a break cannot be 10"),
        (lambda: c.Automaton(EVERYWHERE * 30, 0, scramble, bool), "Automaton: .* steps to try"),
        (
            lambda: c.Automaton(EVERYWHERE * 30, 0, SCRAMBLE, [0], text="Long"),
            'automaton "Long" at r1c1 passes the 10000000 steps',
        ),
    ],
)
def test_a_malformed_or_huge_rule_is_refused_by_name(make, message):
    with pytest.raises(ValueError, match=message):
        Rules(9, make())


@pytest.mark.parametrize(
    ("layout", "rule", "message"),
    [
        ({"size": (4, 6)}, c.Diagonal("rising"), "Diagonal: only one square grid"),
        ({"size": "samurai"}, c.Windoku(), "windoku rule needs one square grid"),
        ({"size": "samurai"}, c.DisjointGroups(), "disjoint groups rule needs one grid"),
        ({"size": "samurai"}, c.RowIndexer("r7c7"), "indexer at r7c7 lies in more than one column"),
        ({"size": "samurai"}, c.Sandwich("r7c0", 5), "sandwich .* must run along a row"),
        ({"size": "samurai"}, c.Chaos(), "Chaos: overlapping grids"),
        ({"size": "samurai"}, c.Thermo("r1c9 r1c10"), "Thermo: r1c10 is in none of the grids"),
        ({"size": 4, "grids": []}, c.XSum("r0c1", 5), "X-sum .* must run along a row"),
        ({"size": 4, "digits": range(5)}, c.FullRank("r0c1", 5), "rank .* rows hold every digit"),
    ],
)
def test_a_rule_with_no_meaning_on_a_shape_is_refused_by_name(layout, rule, message):
    with pytest.raises(ValueError, match=message):
        Rules(layout["size"], rule, digits=layout.get("digits"), grids=layout.get("grids"))


def test_an_alternative_that_nothing_could_keep_is_false():
    assert count(Rules(4, c.AnyOf(c.Cage("r1c1 r1c2", 30), c.Given("r1c1", 1)))) == 72
    assert count(Rules(4, c.AnyOf(c.Cage("r1c1 r1c2", 30)))) == count(Rules(4, c.AnyOf())) == 0
    assert not bitdoku.check("1234341221434321", rules=Rules(4, c.AnyOf()))
    assert count(Rules(4, c.AnyOf(c.AllOf()), c.AllOf())) == 288


def test_a_broken_rule_is_called_by_its_text():
    rule = c.AllOf(c.Sum("r1c1 r1c2", 3), text="A low start")
    with pytest.raises(InvalidPuzzleError, match=r'break the rule "A low start" \(r1c1, r1c2\)'):
        bitdoku.solve("4" + "." * 15, rules=Rules(4, rule))


def test_a_rule_on_the_whole_grid_passes_over_holes():
    rules = Rules("samurai", "antiking")
    solution = np.asarray(bitdoku.solve(Grid(np.zeros(rules.shape, np.uint8), rules=rules)))
    solution = solution.reshape(rules.shape)
    filling = {tuple(cell): solution[tuple(cell)] for cell in np.argwhere(solution).tolist()}
    assert len(filling) == 369
    assert Judge(None, {}, filling)(c.AntiKing())


@pytest.mark.parametrize("shape", [(1, 140), (13, 11), (25, 25), (2, 300)])
def test_an_area_in_a_large_group(shape):
    rng, shade = random.Random(1), c.Hidden("shade", shape, range(2))
    dark = {cell for cell in shade if cell[1] == shape[1] - 1 or cell[0] % 2 == 0}
    for _ in range(5):
        free = rng.sample(shade.cells, 6)
        givens = [c.Given(cell, int(cell in dark)) for cell in shade if cell not in free]
        choices = product([0, 1], repeat=len(free))
        shaded = ({cell for cell, bit in zip(free, it, strict=True) if bit} for it in choices)
        expected = sum(is_one_piece(dark - set(free) | more) for more in shaded)
        assert count(Rules((1, 1), shade, c.Connected(shade, [1]), *givens)) == expected


@pytest.mark.parametrize("size", [12, 20])
def test_chaos_on_a_large_grid_finds_the_only_regions_left(size):
    plan = Plan((size, size), range(1, size + 1), box=Rules(size).box)
    boxes = plan.blocks(plan.grids, *plan.box)
    full = np.asarray(bitdoku.solve(np.zeros((size, size), np.uint8), rules=size))
    together = [c.SameDigits(*[[(*cell, "region")] for cell in box[:-1]]) for box in boxes]
    [solution] = bitdoku.solutions(Grid(full, rules=Rules(size, c.Chaos(), *together)))
    for label, box in enumerate(boxes, 1):
        assert {solution.hidden["region"][cell] for cell in box} == {label}


def test_chaos_has_no_boxes_unless_they_are_stated():
    assert Rules(4, c.Chaos()).box is None
    boxed = Rules(4, c.Chaos(), box=(2, 2))
    assert boxed.box == pickle.loads(pickle.dumps(boxed)).box == (2, 2)


@pytest.mark.parametrize(("shape", "digits"), [((3, 4), 2), ((2, 4), 3), ((1, 6), 2)])
def test_two_areas_side_by_side(shape, digits):
    shade = c.Hidden("shade", shape, range(digits))
    for cells in shade.cells, shade.cells[:5] + shade.cells[6:]:
        fillings = product(range(digits), repeat=len(cells))
        pairs = (list(zip(cells, filling, strict=True)) for filling in fillings)
        expected = sum(
            all(is_one_piece([cell for cell, digit in it if digit == own]) for own in (0, 1))
            for it in pairs
        )
        rules = Rules((1, 1), shade, c.Connected(cells, [0]), c.Connected(cells, [1]))
        assert count(rules) == expected * digits ** (len(shade.cells) - len(cells))


@pytest.mark.parametrize("variant", [None, "killer", "kropki", "jigsaw"])
def test_puzzles_are_generated_under_general_rules(variant):
    own = [c.Sum("r1c1 r6c6", 7), c.AnyOf(c.Given("r2c2", 1), c.Regex("r3c1 r3c2", "[12]."))]
    own.append(c.AllOf(c.Cage("r4c1 r4c2", 5), c.Difference("r5c1 r5c2")))
    for puzzle in bitdoku.generate(3, rules=Rules(6, *own), variant=variant, seed=1):
        solution = np.reshape(bitdoku.solve(puzzle, unique=True), (6, 6))
        assert all(map(Judge(None, {}, dict(np.ndenumerate(solution))), own))
