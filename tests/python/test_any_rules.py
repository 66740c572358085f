"""Every constraint on every sort of shape, alone, nested and mixed, against brute force."""

import functools
import os
import random
from itertools import islice, product

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid
from bitdoku import constraints as c
from helpers.plans import PLANS, rules_of
from helpers.random_rules import MAKERS, WHOLE_GRID, Dice
from oracles.meanings import Judge, differ, divisions
from oracles.shapes import Plan, solutions

ROUNDS = int(os.environ.get("BITDOKU_TEST_ROUNDS", "1"))
FOUR = Plan((4, 4), range(1, 5), box=(2, 2))
LOW, HIGH = c.Hidden("low", 2, range(3)), c.Hidden("high", 1, range(3, 8))

# A plan, its hidden groups, and how many fillings its puzzle may have.
WORLDS = {
    "four": (FOUR, [], 288),
    "nine": (Plan((9, 9), range(1, 10), box=(3, 3)), [], 40),
    "mixed ranges": (FOUR, [LOW, HIGH], 200),
    "wide range": (FOUR, [c.Hidden("wide", 1, range(1, 21))], 160),
    "shading": (Plan((1, 3), range(1, 4)), [c.Hidden("shade", (2, 3), range(2))], 200),
    "no houses": (Plan((2, 3), range(1, 4), ()), [], 250),
    "many digits": (Plan((2, 3), range(18)), [], 250),
    **{
        name: (PLANS[name][0], [], 80)
        for name in ("wide", "from zero", "a spare digit", "ten digits", "no lines", "two grids")
    },
}


class World:
    """A puzzle with few enough fillings, hidden cells and all, to judge each."""

    def __init__(self, plan, hidden, most):
        self.plan, self.hidden, rng = plan, hidden, np.random.default_rng(most)
        ranges = {group.name: group.digits for group in hidden}
        secret = [cell for group in hidden for cell in group]
        extras = list(product(*(ranges[cell[2]] for cell in secret)))
        most //= len(extras)
        self.puzzle = next(solutions(plan, np.zeros(plan.extent), rng))
        self.grids, cells = [self.puzzle], plan.cells()
        for at in rng.permutation(len(cells))[:48]:
            wider = self.puzzle.copy()
            wider[cells[at]] = 0
            if len(grids := list(islice(solutions(plan, wider), most + 1))) <= most:
                self.puzzle, self.grids = wider, grids
        written = [[plan.digits[grid[cell] - 1] for cell in cells] for grid in self.grids]
        fillings = [[*digits, *extra] for digits in written for extra in extras]
        cells += secret
        self.judges = [Judge(plan, ranges, dict(zip(cells, it, strict=True))) for it in fillings]
        varied = [len(set(column)) > 1 for column in zip(*fillings, strict=True)]
        open_cells = [cell for cell, is_open in zip(cells, varied, strict=True) if is_open]
        self.dice = Dice(random.Random(), plan, ranges, cells, open_cells)

    def rules(self, *constraints):
        return rules_of(self.plan, *self.hidden, *constraints)

    def draw(self, kind, judge=None):
        """A constraint with a meaning here, and if it can be found one that a filling keeps."""
        found = None
        for _ in range(30):
            try:
                made = MAKERS[kind](self.dice, self.dice.line())
                self.rules(made)
            except ValueError:
                continue
            found = made
            if judge is None or judge(made):
                break
        return found

    def nested(self, judge, depth):
        rng = self.dice.rng
        if depth == 0 or rng.random() < 0.3:
            return self.draw(rng.choice(list(MAKERS)), judge) or c.AllOf()
        kind = rng.choice([c.AnyOf, c.AnyOf, c.AllOf])
        judges = [judge if kind is c.AllOf else rng.choice(self.judges) for _ in range(2)]
        return kind(
            *(self.nested(each, depth - 1) for each in [judge, *judges[rng.randrange(2) :]])
        )

    def agree(self, *constraints):
        """The solver, the checker and the candidates single out the same fillings. Counts those."""
        rules = self.rules(*constraints)
        kept = np.array([all(map(judge, constraints)) for judge in self.judges])
        assert bitdoku.count_solutions(Grid(self.puzzle, rules=rules), limit=None) == kept.sum()
        is_valid, grids = kept.reshape(len(self.grids), -1).any(axis=1), np.array(self.grids)
        flat = grids.reshape(len(grids), -1)
        assert (bitdoku.check(flat, rules=rules) == is_valid).all(), rules
        if kept.any():
            # No part of a solution is a clash, or rules out the rest of it.
            grid = self.dice.rng.choice(flat[is_valid])
            part = grid * [self.dice.rng.random() < 0.7 for _ in grid]
            allowed = bitdoku.candidates(part, rules=rules).reshape(len(grid), -1)
            assert allowed[np.arange(len(grid)), grid - 1 + (grid == 0)][grid > 0].all(), rules
            assert not bitdoku.conflicts(part, rules=rules).any(), rules
        return kept.sum()


@functools.cache
def world_of(name):
    return World(*WORLDS[name])


def seeded(name, seed):
    world = world_of(name)
    world.dice.rng.seed(f"{name} {seed}")
    return world


@pytest.mark.parametrize("kind", MAKERS)
def test_each_constraint_alone(kind):
    telling = 0
    for name in WORLDS:
        world = seeded(name, kind.__name__)
        for _ in range(2 * ROUNDS):
            if made := world.draw(kind, world.dice.rng.choice(world.judges)):
                telling += 0 < world.agree(made) < len(world.judges)
    assert telling >= 2


@pytest.mark.parametrize("name", WORLDS)
def test_constraints_nested_and_mixed(name):
    world, kept = seeded(name, "nested"), 0
    for _ in range(8 * ROUNDS):
        judge = world.dice.rng.choice(world.judges)
        constraints = [world.nested(judge, 3) for _ in range(world.dice.rng.randint(1, 3))]
        # Two sets of minimums or maximums would exempt each other's edges.
        if all(repr(constraints).count(word) < 2 for word in ("Minimum", "Maximum")):
            kept += world.agree(*constraints)
    assert kept


@pytest.mark.parametrize("name", WORLDS)
def test_sums_mixed(name):
    world, kinds = seeded(name, "sums"), [c.Cage, c.Sum, c.EqualSums, c.Arrow, c.ExtraRegion]
    for _ in range(3 * ROUNDS):
        judge = world.dice.rng.choice(world.judges)
        drawn = (world.draw(kind, judge) for kind in world.dice.rng.choices(kinds, k=4))
        assert world.agree(*filter(judge, filter(None, drawn)))


@pytest.mark.parametrize("rule", WHOLE_GRID, ids=repr)
def test_whole_grid_rules_hold_or_are_refused_by_name(rule):
    for name in WORLDS:
        world = seeded(name, rule)
        try:
            world.rules(rule)
        except ValueError as error:
            refusal = str(error)
        else:
            refusal = "the rule"
            world.agree(rule)
            world.agree(c.AnyOf(rule, world.draw(c.Given)))
        assert refusal.startswith("the ")
        assert "rule" in refusal


@pytest.mark.parametrize(
    ("plan", "size"),
    [
        (Plan((4, 4), range(1, 5)), 4),
        (Plan((3, 4), range(5)), 4),
        (Plan((4, 3), range(1, 5)), 3),
        (Plan((2, 4), range(1, 4), ()), 2),
    ],
)
def test_chaos_counts_each_division_once(plan, size):
    rng, cells = random.Random(size), plan.cells()
    puzzle = next(solutions(plan, np.zeros(plan.extent), np.random.default_rng(1)))
    for cell in rng.sample(cells, len(cells) * 2 // 3):
        puzzle[cell] = 0
    judges, ranges = [], {"region": range(1, len(cells) // size + 1)}
    for grid, regions in product(solutions(plan, puzzle), list(divisions(set(cells), size))):
        if all(differ([grid[cell] for cell in region]) for region in regions):
            labels = {(*cell, "region"): at for at, it in enumerate(regions, 1) for cell in it}
            digits = {cell: plan.digits[grid[cell] - 1] for cell in cells}
            judges.append(Judge(plan, ranges, digits | labels))
    every = list(judges[0].filling)
    dice = Dice(rng, plan, ranges, every, every)
    makers = [
        lambda: c.ChaosCount(dice.cell(), dice.grid_line(2), dice.flip() * 1),
        lambda: c.ChaosArrow(
            dice.cell(), [[first, *dice.grid_line(0)] for _ in range(rng.randint(1, 3))]
        ),
        lambda: c.SameDigits(*[[(*cell, "region")] for cell in dice.grid_line(2)[:2]]),
        lambda: MAKERS[rng.choice([c.Given, c.Sum, c.CountDistinct])](dice, dice.line()),
    ]
    for count in [0] + [1, 1, 2, 3] * 3 * ROUNDS:
        judge, first = rng.choice(judges), rng.choice(cells)
        drawn = (next(filter(judge, iter(rng.choice(makers), None))) for _ in range(count))
        constraints = list(drawn)
        grid = Grid(puzzle, rules=rules_of(plan, c.Chaos(size), *constraints))
        kept = [each.filling for each in judges if all(map(each, constraints))]
        assert bitdoku.count_solutions(grid, limit=None) == len(kept), grid.rules
        found = bitdoku.solve(grid)
        assert bitdoku.check(found), grid.rules
        labels = {(*cell, "region"): found.hidden["region"][cell] for cell in cells}
        assert any(labels.items() <= filling.items() for filling in kept), grid.rules


def test_a_state_that_cannot_be_kept_is_named():
    with pytest.raises(TypeError, match=r"Automaton: a state must be hashable, unlike \[1\]"):
        rules_of(FOUR, c.Automaton("r1c1", (), lambda seen, digit: [*seen, digit], bool))
