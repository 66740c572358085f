"""Explanations under any rules: every step is true, and together they solve the puzzle."""

import contextlib
import json
import os
import pickle
import random
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, Rules
from bitdoku import constraints as c
from bitdoku._options import Variant
from helpers.plans import PLANS, rules_of
from helpers.random_rules import MAKERS, WHOLE_GRID, Dice
from oracles.meanings import Judge
from oracles.shapes import Plan, solutions

ROUNDS = int(os.environ.get("BITDOKU_TEST_ROUNDS", "1"))
SIX = Plan((6, 6), range(1, 7), box=(2, 3))
GROUPS = [c.Hidden("low", 2, range(3)), c.Hidden("high", 2, range(3, 8))]
WORLDS = {name: (plan, []) for name, (plan, _) in PLANS.items() if 3 < len(plan.cells()) < 80}
WORLDS |= {"six": (SIX, []), "hidden": (SIX, GROUPS)}


def random_puzzle(plan, groups, seed, kinds):
    """A sparse puzzle with some constraints of these kinds, and the digit of each of its cells."""
    rng = random.Random(seed)
    grid = next(solutions(plan, np.zeros(plan.extent), np.random.default_rng(seed)))
    truth = {cell: plan.digits[grid[cell] - 1] for cell in plan.cells()}
    truth |= {cell: rng.choice(group.digits) for group in groups for cell in group}
    ranges = {group.name: group.digits for group in groups}
    judge, dice = Judge(plan, ranges, truth), Dice(rng, plan, ranges, [*truth], [*truth])
    kept = []
    for kind in kinds:
        for _ in range(25):
            with contextlib.suppress(ValueError):
                made = kind if kind in WHOLE_GRID else MAKERS[kind](dice, dice.line(2))
                if rules_of(plan, *groups, made) and judge(made):
                    kept.append(c.AnyOf(made, c.AnyOf()) if rng.random() < 0.1 else made)
                    break

    def is_proper():
        puzzle = Grid(grid, rules=rules_of(plan, *groups, *kept))
        return bitdoku.count_solutions(puzzle, limit=2) == 1

    for cell in (cell for cell in truth if cell[2:] and not is_proper()):
        kept.append(c.Sum([cell, plan.cells()[0]], truth[cell] + truth[plan.cells()[0]]))
    rules = rules_of(plan, *groups, *kept)
    for cell in rng.sample(plan.cells(), len(plan.cells())):
        rank, grid[cell] = grid[cell], 0
        if bitdoku.count_solutions(Grid(grid, rules=rules), limit=2) != 1:
            grid[cell] = rank
    return Grid(grid, rules=rules), truth


def assert_true(steps, truth):
    for step in steps:
        assert all(truth[cell[:2]] == cell[2] for cell in step.placements), step
        assert all(truth[cell[:2]] != cell[2] for cell in step.eliminations), step
        for effect in step.to_dict().get("hidden", ()):
            held = truth[c.Given(effect["cell"], 0).cell]
            assert (held == effect["digit"]) == effect["placed"], step


def assert_explained(puzzle, truth):
    steps, board = bitdoku.explain(puzzle), Board(puzzle)
    assert_true(steps, truth)
    assert bitdoku.rate(puzzle) == steps.rating
    assert_true(bitdoku.hints(puzzle), truth)
    for step in steps:
        assert set(step.constraints) <= set(puzzle.rules.constraints)
        board.apply(step)
    assert board.solved
    return steps


@pytest.mark.parametrize("name", WORLDS)
def test_any_constraints_on_any_shape_are_explained(name):
    for seed in range(3 * ROUNDS):
        rng = random.Random(f"{name} {seed}")
        kinds = rng.choices([*MAKERS, *WHOLE_GRID], k=rng.choice([0, 3, 12]))
        puzzle, truth = random_puzzle(*WORLDS[name], seed, kinds)
        for step in sorted(assert_explained(puzzle, truth), key=lambda step: step.rating)[-1:]:
            ElementTree.fromstring(step.to_svg())
            copy = pickle.loads(pickle.dumps(step))
            assert (copy, copy.constraints) == (step, step.constraints)
            assert json.loads(json.dumps(copy.to_dict())) == step.to_dict()


@pytest.mark.parametrize("kind", MAKERS, ids=lambda kind: kind.__name__)
def test_each_kind_of_constraint_is_explained(kind):
    for seed in range(ROUNDS):
        assert_explained(*random_puzzle(SIX, GROUPS * (seed % 2), seed, [kind] * 6))


@pytest.mark.parametrize("variant", get_args(Variant))
def test_generated_variants_are_explained(variant):
    for puzzle in bitdoku.generate(3 * ROUNDS, rules=6, variant=variant, seed=1):
        assert_explained(puzzle, np.asarray(bitdoku.solve(puzzle)))


def test_hints_alone_lead_through_hidden_cells():
    first = c.Hidden("first", 1, range(10, 20))
    rules = Rules(4, first, c.Sum([first[0, 0]], 13), c.Sum([first[0, 0], "r1c1"], 14))
    board = Board(Grid(".......2...3.4..", rules=rules))
    step = bitdoku.hint(board, techniques="last_cell")
    assert (step.placements, len(step.constraints)) == ([(0, 0, 1)], 2)
    assert "Place 13 in first.r1c1" in str(step)
    while step := bitdoku.hint(board):
        board.apply(step)
    assert board.solved


def test_a_grid_of_over_a_thousand_cells_is_traced():
    puzzle = bitdoku.generate(rules="sumo", clues=520, seed=1)
    order, rating = bitdoku.solving_order(puzzle)
    is_blank = np.asarray(bitdoku.solve(puzzle)) != np.asarray(puzzle)
    assert (order.dtype, order.shape) == (np.uint16, (33, 33))
    assert sorted(order[is_blank]) == list(range(1, is_blank.sum() + 1))
    assert rating.max() == bitdoku.rate(puzzle)


def test_a_batch_may_mix_rules():
    puzzles = [bitdoku.generate(seed=1), *bitdoku.generate(2, rules=6, variant="killer", seed=1)]
    ratings = bitdoku.rate([*puzzles, Grid("." * 16, rules=4)], errors="nan")
    assert ratings[:3].tolist() == [bitdoku.explain(puzzle).rating for puzzle in puzzles]
    assert np.isnan(ratings[3])


@pytest.mark.parametrize("name", ["rate", "hint", "explain", "solving_order"])
def test_sudoku_explainers_ladder_is_for_classic_puzzles(name):
    with pytest.raises(ValueError, match="ladder='explainer' is for classic 9x9"):
        getattr(bitdoku, name)(bitdoku.generate(rules=6, seed=1), ladder="explainer")


def test_a_step_is_for_its_own_rules():
    puzzle = bitdoku.generate(rules=Rules(6, "diagonals"), seed=1)
    with pytest.raises(bitdoku.SudokuError, match="another puzzle"):
        Board(np.asarray(puzzle), rules=6).apply(bitdoku.hint(puzzle))


def test_a_wrong_move_is_named_as_it_is_written():
    puzzle = bitdoku.generate(rules=Rules(6, digits=range(4, 10)), seed=1)
    board, [(row, column, digit)] = Board(puzzle), bitdoku.hint(puzzle).placements
    board.eliminate(row, column, digit)
    with pytest.raises(bitdoku.NoSolutionError, match=f"eliminating {digit} from r{row + 1}"):
        bitdoku.hint(board)


def test_a_long_trial_can_be_stopped():
    puzzle = bitdoku.generate(rules=16, seed=1)
    with pytest.raises(TimeoutError):
        bitdoku.explain(puzzle, techniques="nested_forcing_net", timeout=0.05)
