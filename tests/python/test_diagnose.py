"""`diagnose`, held against every filling of a small grid, and on puzzles as setters have them."""

import json
import pickle
import random
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules, Status, diagnose
from bitdoku import constraints as c
from bitdoku._cli import main
from helpers.random_rules import MAKERS, Dice
from oracles.meanings import Judge, differ, divisions, moved
from oracles.shapes import Plan, solutions

FOUR = Plan((4, 4), range(1, 5), box=(2, 2))
GRIDS = [
    dict(zip(FOUR.cells(), grid.ravel().tolist(), strict=True))
    for grid in solutions(FOUR, np.zeros((4, 4)))
]
EDGES = [(cell, moved(cell, *side)) for cell in FOUR.cells() for side in [(0, 1), (1, 0)]]
EDGES = [edge for edge in EDGES if max(edge[1]) < 4]
MARKS = (c.Odd, c.Even, c.Minimum, c.Maximum, c.RowIndexer, c.ColumnIndexer, c.BoxIndexer)
EMPTY = Grid("." * 81)


def parts_of(puzzle):
    """Each constraint, each mark and each given."""
    parts = []
    for rule in puzzle.rules.constraints:
        if isinstance(rule, MARKS):
            parts += [type(rule)([cell]) for cell in rule.cells]
        elif not isinstance(rule, c.Hidden):
            parts.append(rule)
    cells = zip(*np.nonzero(np.asarray(puzzle)), strict=True)
    return parts + [c.Given(cell, puzzle[cell]) for cell in cells]


def keeps(judge, rule, parts):
    """Whether a filling keeps a rule, as the marks among some parts qualify it."""

    def unmarked(*kinds):
        marked = {part.cells for part in parts if isinstance(part, kinds)}
        return [sorted(judge.read(edge)) for edge in EDGES if edge not in marked]

    match rule:
        case c.NonConsecutive():
            return all(b != a + 1 for a, b in unmarked(c.Difference, c.Ratio))
        case c.NegativeRatio():
            ratios = {part.value for part in parts if isinstance(part, c.Ratio)} or {2}
            return all(b / a not in ratios for a, b in unmarked(c.Difference, c.Ratio))
        case c.NegativeXV():
            return all(a + b not in (5, 10) for a, b in unmarked(c.XV))
        case c.Minimum() | c.Maximum():
            return judge(type(rule)([it.cells[0] for it in parts if type(it) is type(rule)]))
    return judge(rule)


class Oracle:
    """Every filling of the 4x4 grid and some hidden cells."""

    def __init__(self, *hidden):
        self.hidden, ranges = hidden, {group.name: group.digits for group in hidden}
        secret = [cell for group in hidden for cell in group]
        extras = product(*(ranges[cell[2]] for cell in secret))
        fillings = (grid | dict(zip(secret, it, strict=True)) for it in extras for grid in GRIDS)
        self.judges = [Judge(FOUR, ranges, filling) for filling in fillings]
        self.dice = Dice(random.Random(1), FOUR, ranges, *[FOUR.cells() + secret] * 2)

    def solutions(self, parts):
        judges = self.judges
        for rule in sorted(parts, key=lambda rule: not isinstance(rule, c.Given)):
            judges = [judge for judge in judges if keeps(judge, rule, parts)]
        return [judge.filling for judge in judges]

    def verify(self, puzzle, parts=None, rules=None):
        parts, found = parts or parts_of(puzzle), diagnose(puzzle, rules=rules)
        fillings = self.solutions(parts)

        def without(some, part):
            return self.solutions([other for other in some if other != part])

        assert found.status % 3 == min(len(fillings), 2), puzzle
        assert found.status == bitdoku.analyze(puzzle, rules=rules).status
        assert bool(found.conflict) == (not fillings)
        if not fillings:
            assert set(found.conflict) <= set(parts)
            assert not self.solutions(found.conflict), puzzle
            assert all(without(found.conflict, part) for part in found.conflict), puzzle
        spare = [it for it in parts if len(fillings) == 1 and without(parts, it) == fillings]
        assert sorted(map(repr, found.redundant)) == sorted(map(repr, spare)), puzzle
        varied = {cell for other in fillings for cell in other if other[cell] != fillings[0][cell]}
        assert set(found.open) == varied, puzzle
        return found

    def draw(self, judge):
        """A constraint, which a filling keeps unless that is None."""
        while True:
            try:
                rule = self.dice.rng.choice(list(MAKERS.values()))(self.dice, self.dice.line())
                Rules(4, *self.hidden, rule)
            except ValueError:
                continue
            # The oracle's whispers and lockouts need a gap that is not the default.
            if not isinstance(rule, c.Whispers | c.Lockout) and (judge is None or judge(rule)):
                return rule

    def puzzle(self, *rules):
        return Grid("." * 16, rules=Rules(4, *self.hidden)).add(*rules)


@pytest.mark.parametrize("hidden", [(), (c.Hidden("shade", 2, range(2)),)], ids=["plain", "hidden"])
def test_random_puzzles_agree_with_brute_force(hidden):
    oracle, statuses = Oracle(*hidden), set()
    rng = oracle.dice.rng
    for round_ in range(60):
        judge = rng.choice(oracle.judges)
        cells = rng.sample(sorted(judge.filling, key=str), rng.randrange(12))
        rules = [c.Given(cell, judge.filling[cell]) for cell in cells]
        rules += [oracle.draw(judge) for _ in range(rng.randrange(5))]
        rules += [oracle.draw(None) for _ in range(round_ % 3 == 0)]
        puzzle = oracle.puzzle(*rules)
        if len(set(parts := parts_of(puzzle))) == len(parts):
            statuses.add(oracle.verify(puzzle).status)
    assert statuses == set(Status)


def test_marks_that_exempt_cells_agree_with_brute_force():
    oracle, rng, statuses = Oracle(), random.Random(2), set()
    for round_ in range(40):
        grid = rng.choice(GRIDS)
        negative, marks = [
            (c.NonConsecutive(), lambda e, a, b: [c.Difference(e)] * (b == a + 1)),
            (c.NegativeRatio(), lambda e, a, b: [c.Ratio(e, 3)] * (b == 3 * a)),
            (c.NegativeRatio(), lambda e, a, b: [c.Ratio(e)] * (b == 2 * a)),
            (c.NegativeXV(), lambda e, a, b: [c.XV(e, 5)] * (a + b == 5)),
        ][round_ % 4]
        rules = [it for edge in EDGES for it in marks(edge, *sorted(map(grid.get, edge)))]
        rules += [c.Given(cell, grid[cell]) for cell in rng.sample(FOUR.cells(), 3)]
        rules += [c.Minimum(rng.choice(EDGES))] * (round_ % 5 == 0)
        rules = rng.sample(rules, len(rules) - rng.randrange(2))
        statuses.add(oracle.verify(oracle.puzzle(negative, *rules)).status)
    assert {Status.UNIQUE, Status.UNSOLVABLE} <= statuses


def test_a_dot_under_a_negative_rule_is_not_blamed_for_its_absence():
    dotted = [c.Difference("r1c1 r1c2"), c.Given("r1c1", 1), c.Given("r1c2", 2)]
    fault = [c.Given("r9c8", 5), c.Given("r9c9", 6)]
    found = diagnose(EMPTY.add("nonconsecutive", *dotted, *fault))
    assert set(found.conflict) == {c.NonConsecutive(), *fault}


def test_pencil_marks_are_givens_of_several_digits():
    oracle, rng, statuses = Oracle(), np.random.default_rng(3), set()
    for round_ in range(40):
        marks = rng.random((4, 4, 4)) < 0.65
        for cell, digit in GRIDS[round_].items() if round_ % 2 else ():
            marks[*cell, digit - 1] = True
        digits = {cell: np.flatnonzero(marks[cell]) + 1 for cell in FOUR.cells()}
        parts = [
            c.Given(cell, *own) if len(own) else c.Custom([cell], [])
            for cell, own in digits.items()
            if len(own) < 4
        ]
        statuses.add(oracle.verify(marks, parts, rules=4).status)
    assert len(statuses) >= 3


def test_a_board_adds_only_the_candidates_that_were_struck():
    puzzle = bitdoku.generate(seed=1)
    board = bitdoku.Board(puzzle)
    assert diagnose(board) == diagnose(puzzle)
    cell = tuple(np.argwhere(np.asarray(puzzle) == 0)[0])
    digit = bitdoku.solve(puzzle)[cell]
    board.eliminate(*cell, digit)
    assert c.Given(cell, *set(range(1, 10)) - {digit}) in diagnose(board).conflict


def test_chaos_counts_as_a_clue_and_its_regions_as_cells():
    latin = Plan((3, 3), range(1, 4))
    empty = Grid(np.zeros((3, 3), int), rules=Rules((3, 3), c.Chaos()))
    grid = next(solutions(latin, np.zeros((3, 3))))
    givens = [c.Given(cell, grid[cell]) for cell in latin.cells()]
    ways = divisions(frozenset(latin.cells()), 3)
    ways = [way for way in ways if all(differ([grid[cell] for cell in it]) for it in way)]
    labels = [{cell: at for at, it in enumerate(way) for cell in it} for way in ways]
    varied = {(*cell, "region") for cell in latin.cells() if len({it[cell] for it in labels}) > 1}
    assert set(diagnose(empty.add(*givens)).open) == varied

    apart = c.Given("region.r1c1", 2)
    assert set(diagnose(empty.add(*givens, apart)).conflict) == {c.Chaos(), apart}
    clash = [c.Given("r1c1", 1), c.Given("r1c2", 1)]
    assert set(diagnose(empty.add(*clash)).conflict) == set(clash)
    rows = [c.Given((*cell, "region"), cell[0] + 1) for cell in latin.cells()]
    assert set(diagnose(empty.add(*givens, *rows)).redundant) >= set(givens)
    assert c.Chaos() not in diagnose(empty.add(*givens, *rows)).redundant
    row = Grid([[1, 2, 3]], rules=Rules((1, 3), c.Chaos()))
    assert c.Chaos() in diagnose(row).redundant


@pytest.mark.parametrize(
    "options", [{}, {"rules": "samurai"}, {"variant": "thermo"}, {"rules": 6, "variant": "killer"}]
)
def test_each_conflict_of_a_spoiled_puzzle_is_minimal(options):
    puzzle = bitdoku.generate(seed=4, **options)
    solution, bare = bitdoku.solve(puzzle), puzzle.remove(*parts_of(puzzle))
    blanks = np.argwhere((np.asarray(puzzle) == 0) & (np.asarray(solution) != 0))
    for cell in map(tuple, blanks[:: len(blanks) // 3]):
        wrong = c.Given(cell, solution[cell] % puzzle.rules.size + 1)
        conflict = diagnose(puzzle.add(wrong)).conflict
        assert wrong in conflict
        assert bitdoku.count_solutions(bare.add(*conflict), limit=1) == 0
        for part in conflict:
            rest = bare.add(*conflict).remove(part)
            assert bitdoku.check(bitdoku.solve(rest), rest)


def test_two_clashing_thermometers_are_found_among_many_clues():
    puzzle = bitdoku.generate(variant="kropki", seed=1)
    pair = c.Thermo("r5c4 r5c5"), c.Thermo("r5c5 r5c4")
    assert len(diagnose(puzzle.add(*pair)).conflict) == 2


def test_a_grid_that_cannot_be_filled_has_an_empty_conflict():
    regions = "AAAB ACBB CCDB CDDD"
    assert not list(solutions(Plan((4, 4), range(1, 5), regions=regions), np.zeros((4, 4))))
    found = diagnose("1" + "." * 15, rules=Rules(4, regions=regions))
    assert (found.status, found.conflict) == (Status.UNSOLVABLE, ())
    assert "cannot be filled" in str(found)


def test_a_diagnosis_prints_draws_and_pickles():
    broken = EMPTY.add(c.Sum("r1c1 r1c2", 3), c.Given("r1c9", 1), c.Odd("r5c5 r6c6"))
    spare = bitdoku.generate(seed=1, clues=40)
    for puzzle, words in [
        (broken, "No solution. These 2 clues cannot hold together:\n- Sum r1c1 r1c2: total 3\n"),
        (spare, "One solution. Any one of these "),
        (bitdoku.generate(seed=1), "One solution. No clue can go."),
        (EMPTY, "Several solutions. They differ in 81 cells:\nr1c1 r1c2 "),
    ]:
        found = diagnose(puzzle)
        assert str(found).startswith(words)
        copy = pickle.loads(pickle.dumps(found))
        assert (copy, str(copy), copy.to_svg()) == (found, str(found), found.to_svg())
        assert ElementTree.fromstring(found.to_svg(theme="dark")).tag.endswith("svg")
        assert json.loads(json.dumps(found.to_dict()))["status"] == found.status.name
    assert "givens in conflict" in diagnose(broken).to_svg()


def test_a_choice_is_told_by_its_alternatives():
    choice = c.AnyOf(c.Given("r1c1", 1), c.Given("r1c1", 2))
    found = diagnose(EMPTY.add(choice, c.Given("r1c1", 3)))
    assert str(found).endswith("[Given r1c1: 1] [Given r1c1: 2]\n- Given r1c1: 3")


def test_a_setters_words_stay_text():
    found = diagnose(EMPTY.add(c.Custom("r1c1 r1c2", [(1, 1)], text="<b>alike</b>")))
    assert "<b>alike</b>" in str(found)
    assert "<b>" not in found._repr_html_() + found.to_svg()


def test_bad_input_is_refused():
    with pytest.raises(bitdoku.InvalidPuzzleError, match="r1c1"):
        diagnose(np.full((9, 9), 10))
    with pytest.raises(bitdoku.InvalidPuzzleError, match="takes one puzzle"):
        diagnose([EMPTY, EMPTY])
    with pytest.raises(TimeoutError):
        diagnose(bitdoku.generate(rules=16, clues=120, seed=1), timeout=0)


def test_the_commands(tmp_path, capfd):
    broken = Grid(EMPTY.add(c.Thermo("r1c1 r1c2"), c.Given("r1c1", 9)), title="Draft")
    bitdoku.write(path := tmp_path / "draft.jsonl", [broken])
    for command, expected in [
        (["diagnose"], f"{diagnose(broken)}\n\n"),
        (["diagnose", "--json"], f"{json.dumps(diagnose(broken).to_dict())}\n"),
        (["describe"], f"{bitdoku.describe(broken)}\n\n"),
    ]:
        assert main([*command, str(path)]) == 0
        assert capfd.readouterr().out == expected
    assert main(["describe", str(path), "-o", str(tmp_path / "words.csv")]) == 2
