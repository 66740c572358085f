"""Each constraint, alone and mixed, against brute force; and what givens that break one cause."""

import functools
import json

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, Rules, Status, SudokuError
from bitdoku import constraints as c
from helpers.support import SHARED, needs_shared
from oracles.brute_force import MAKERS, Pool, applies, every

SHAPES = {
    "4": (4, (2, 2)),
    "4 latin": (4, (1, 4)),
    "5 jigsaw": (5, None, "0001100211322213324433444"),
    "6": (6, (2, 3)),
    "7": (7, (1, 7)),
    "9": (9, (3, 3)),
    "12": (12, (3, 4)),
    "16": (16, (4, 4)),
    "20": (20, (4, 5)),
    "25": (25, (5, 5)),
}


@functools.cache
def pool_of(shape):
    return Pool(*SHAPES[shape])


def seeded(shape, seed):
    pool = pool_of(shape)
    pool.rng.seed(f"{shape} {seed}")
    return pool


def agree(pool, constraints, kept):
    """The solver, the checker and the candidates all single out the kept grids of the pool."""
    rules, solutions = pool.rules(*constraints), pool.grids[kept]
    assert bitdoku.count_solutions(pool.puzzle, rules=rules, limit=None) == len(solutions), rules
    assert (bitdoku.check(pool.grids[:40], rules=rules) == kept[:40]).all(), rules
    if len(solutions):
        assert (solutions == bitdoku.solve(pool.puzzle, rules=rules)).all(axis=1).any(), rules
        # No part of a solution is a clash, or rules out the rest of it.
        grid = pool.rng.choice(solutions)
        part = grid * [pool.rng.random() < 0.6 for _ in grid]
        allowed = bitdoku.candidates(part, rules=rules).reshape(len(grid), -1)
        assert allowed[np.arange(len(grid)), grid - 1].all(), rules
        assert not bitdoku.conflicts(part, rules=rules).any(), rules


@pytest.mark.parametrize("kind", MAKERS)
def test_each_constraint_alone(kind):
    telling = 0
    for shape in SHAPES:
        pool = seeded(shape, kind)
        tries = [MAKERS[kind](pool) for _ in range(25 if applies(kind, pool) else 0)]
        tries = list(dict(tries).items())
        # Those that keep some grids and not others say the most.
        chosen = [(made, kept) for made, kept in tries if 0 < kept.sum() < len(kept)][:4]
        telling += len(chosen)
        for made, kept in chosen + tries[-1:]:
            agree(pool, [made], kept)
    assert telling


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kinds", [list(MAKERS), ["cage"] * 5 + ["arrow", "little_killer", "xv"]])
def test_constraints_mixed(shape, kinds):
    pool = seeded(shape, kinds)
    for _ in range(15):
        constraints, kept = [], np.ones(len(pool.grids), bool)
        for kind in pool.rng.choices(kinds, k=pool.rng.randint(2, 14)):
            # Two sets of minimums or maximums would exempt each other's edges.
            is_second = kind.endswith("imum") and kind.title() in repr(constraints)
            if applies(kind, pool) and not is_second:
                made, also_kept = MAKERS[kind](pool)
                if (kept & also_kept).any() or pool.rng.random() < 0.05:
                    constraints.append(made)
                    kept &= also_kept
        agree(pool, constraints, kept)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("negative", [c.NonConsecutive(), c.NegativeRatio(), c.NegativeXV()])
def test_negatives_spare_the_marked_edges(shape, negative):
    pool = seeded(shape, negative)
    edges = np.array([pair for pair in zip(*pool.pairs(1), strict=True) if pair[0] < pair[1]])
    low, high = np.moveaxis(np.sort(pool.grids[:, edges]), -1, 0)
    marks = [(c.Difference, 1, high - low == 1)]
    marks += [(c.Ratio, ratio, high == ratio * low) for ratio in (2, 3)]
    marks += [(c.XV, total, low + high == total) for total in (5, 10)]
    for _ in range(4):
        grid, constraints, kept = pool.rng.randrange(len(pool.grids)), [negative], []
        used = [mark for mark in marks if mark[2][grid].any() and pool.rng.random() < 0.7]
        ratios = [value for kind, value, _ in used if kind is c.Ratio] or [2]
        banned = {
            c.NonConsecutive: high - low == 1,
            c.NegativeRatio: np.any([high == ratio * low for ratio in ratios], axis=0),
            c.NegativeXV: np.isin(low + high, [5, 10]),
        }[type(negative)]
        for kind, value, holds in used:
            constraints += [kind(pool.names(edge), value) for edge in edges[holds[grid]].tolist()]
            kept.append(every(holds[:, holds[grid]]))
            if (kind is c.XV) == (negative == c.NegativeXV()):
                banned[:, holds[grid]] = False
        agree(pool, constraints, np.all([*kept, every(~banned)], axis=0))


def puzzle(constraint, **givens):
    cells = np.zeros((9, 9), np.uint8)
    for name, digit in givens.items():
        cells[int(name[1]) - 1, int(name[3]) - 1] = digit
    return Grid(cells, rules=Rules(9, constraint))


@pytest.mark.parametrize(
    ("constraint", "givens", "named"),
    [
        (c.Cage("r1c1 r1c2 r1c3", 8), {"r1c2": 6}, "cage of 8 (r1c1, r1c2, r1c3)"),
        (c.Thermo("r1c1 r1c2 r1c3"), {"r1c1": 4, "r1c3": 5}, "thermometer (r1c1, r1c2, r1c3)"),
        (c.AntiKnight(), {"r1c3": 7, "r2c5": 7}, "antiknight rule (r1c3, r2c5)"),
        (c.Odd("r1c1 r5c5"), {"r5c5": 2}, "odd cell (r5c5)"),
        (c.ColumnIndexer("r1c1"), {"r1c1": 5, "r1c5": 2}, "column indexer (r1c1, r1c5)"),
    ],
)
def test_givens_that_break_a_constraint_clash(constraint, givens, named):
    grid = puzzle(constraint, r9c9=1, **givens)
    assert bitdoku.analyze(grid).status == Status.INVALID
    flagged = np.argwhere(bitdoku.conflicts(grid).reshape(9, 9)) + 1
    assert {f"r{row}c{column}" for row, column in flagged} == set(givens)
    with pytest.raises(InvalidPuzzleError) as caught:
        bitdoku.solve(grid)
    assert f"the givens break the {named}" in str(caught.value)


def test_a_repeat_is_blamed_alone():
    grid = puzzle(c.Diagonal("falling"), r1c1=3, r5c5=4, r9c9=3)
    assert np.flatnonzero(bitdoku.conflicts(grid)).tolist() == [0, 80]


def test_a_board_keeps_to_its_constraints():
    board = Board(puzzle(c.Cage("r1c1 r1c2", 5)))
    assert set(board.candidates(0, 1)) == {1, 2, 3, 4}
    board.place(0, 0, 2)
    assert set(board.candidates(0, 1)) == {3}
    with pytest.raises(SudokuError, match=r"4 in r1c2 breaks the cage of 5 \(r1c1, r1c2\)"):
        board.place(0, 1, 4)
    board.undo()
    assert set(board.candidates(0, 1)) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("size", "make", "message"),
    [
        (9, lambda: c.Cage("r1c1 r1c2", 18), "cage at r1c1 needs a sum from 3 to 17, not 18"),
        (9, lambda: c.Cage("r1c1 r1c2", 10**30), "(?i)cage"),
        (4, lambda: c.Thermo("r1c1 r1c2 r1c3 r1c4 r2c4"), "thermometer .* from 1 to 4, not 5"),
        (9, lambda: c.Sandwich("r0c1", 36), "sandwich at r1c1 needs a sum from 0 to 35, not 36"),
        (9, lambda: c.Quadruple("r1c1 r1c2 r2c1 r2c2", [10]), "quadruple .* 1 to 9, not 10"),
        (6, c.Windoku, "windoku rule needs a size of 4, 9, 16 or 25"),
        (7, c.DisjointGroups, "disjoint groups rule needs a grid with boxes or regions"),
    ],
)
def test_impossible_constraints_are_named(size, make, message):
    with pytest.raises(ValueError, match=message):
        Rules(size, make())


@needs_shared
@pytest.mark.parametrize("name", ["killer", "killer_hard", "jigsaw", "mixed", "other_sizes"])
def test_published_puzzles_are_unique(name):
    path = SHARED / "variants" / f"{name}.jsonl"
    recorded = [json.loads(line)["solution"] for line in path.read_text("utf-8").splitlines()]
    found = bitdoku.analyze(bitdoku.load(path))
    assert (np.asarray(found.status) == Status.UNIQUE).all()
    for grid, text in zip(found.solution, recorded, strict=True):
        digits = map(int, text.split(",") if "," in text else text)
        assert np.asarray(grid).ravel().tolist() == list(digits)
