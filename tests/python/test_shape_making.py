"""Generating, minimising and scoring on every kind of shape."""

import hashlib
import json
from functools import partial
from itertools import islice

import numpy as np
import pytest

import bitdoku
from bitdoku import Rules, Status, Verdict
from bitdoku.constraints import Hidden
from helpers.plans import PLANS, rules_of
from oracles.rules_seed_reference import generate_shaped
from oracles.shapes import solutions

SMALL = [name for name, (plan, _) in PLANS.items() if len(plan.cells()) <= 36]
MOVES = {
    "rotate180": lambda mask: mask[::-1, ::-1],
    "rotate90": np.rot90,
    "mirror": np.fliplr,
    "flip": np.flipud,
    "diagonal": np.transpose,
}


def count(plan, puzzle):
    return len(list(islice(solutions(plan, puzzle), 2)))


@pytest.mark.parametrize("name", SMALL)
def test_new_and_minimised_puzzles_are_minimal(name):
    plan = PLANS[name][0]
    grid = bitdoku.generate(rules=rules_of(plan), seed=1)
    for puzzle in map(np.array, (grid, bitdoku.minimize(bitdoku.solve(grid), seed=2))):
        assert count(plan, puzzle) == 1
        for cell in zip(*puzzle.nonzero(), strict=True):
            fewer = puzzle.copy()
            fewer[cell] = 0
            assert count(plan, fewer) == 2


@pytest.mark.parametrize("symmetry", MOVES)
@pytest.mark.parametrize("layout", ["samurai", "sohei"])
def test_symmetry_and_clues(layout, symmetry):
    grid = bitdoku.generate(rules=layout, seed=3, symmetry=symmetry, clues=140)
    mask = np.asarray(grid) != 0
    assert mask.sum() == 140
    assert np.array_equal(mask, MOVES[symmetry](mask))
    assert bitdoku.analyze(grid).status == Status.UNIQUE


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": "twodoku", "symmetry": "mirror"}, "do not have that symmetry"),
        ({"rules": Rules((4, 6)), "symmetry": "diagonal"}, "do not have that symmetry"),
        ({"rules": "samurai", "clues": 40}, r"clues must be from \d+ to 369"),
        ({"rules": "samurai", "variant": "jigsaw"}, "'jigsaw' needs one square grid"),
        ({"rules": Rules(6, digits=range(7)), "variant": "jigsaw"}, "whose rows hold every digit"),
        ({"rules": "twodoku", "variant": "sandwich"}, "'sandwich' needs one grid"),
        ({"rules": Rules(4, digits=range(6, 10)), "variant": "xv"}, "'xv' needs two digits"),
        ({"rules": Rules(4, digits=range(6, 10)), "variant": "arrow"}, "no room"),
        ({"rules": Rules(4, Hidden("shade", 2)), "variant": "killer"}, "hidden cells"),
        ({"rules": Rules(4, Hidden("shade", 2))}, "hidden cells"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(ValueError, match=cause):
        bitdoku.generate(seed=0, **options)


@pytest.mark.parametrize("transform", [bitdoku.shuffle, bitdoku.canonical])
@pytest.mark.parametrize(
    "rules",
    [Rules(6, box=(2, 2)), Rules(6, digits=range(6)), Rules((4, 6), box=(2, 3)), Rules("twodoku")],
    ids=repr,
)
def test_other_shapes_with_boxes_have_no_transforms(transform, rules):
    puzzle = bitdoku.generate(rules=rules, seed=0)
    with pytest.raises(ValueError, match=f"{transform.__name__} needs one square grid in which"):
        transform(puzzle)


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"rules": "samurai"}, "a9e906d41091d016"),
        ({"rules": "shogun", "symmetry": "rotate180"}, "4b3273cb4ac1638b"),
        ({"rules": "flower", "clues": (50, 60), "symmetry": "rotate90"}, "ba43287ca649727e"),
        ({"rules": Rules((4, 6))}, "261ecd0aca23955a"),
        ({"rules": Rules(9, digits=range(9))}, "862138096ed1a274"),
        ({"rules": Rules(6, digits=range(7))}, "487c7e73f8d5aa49"),
    ],
)
def test_seeds_keep_their_meaning(options, digest):
    grids = bitdoku.generate(3, seed=7, threads=2, **options)
    assert hashlib.sha256(np.array(grids).tobytes()).hexdigest()[:16] == digest
    assert bitdoku.generate(seed=7, start=2, threads=1, **options) == grids[2]


@pytest.mark.parametrize("name", ["wide", "from zero", "a spare digit", "two grids", "no lines"])
def test_seeds_follow_their_definition(name):
    plan = PLANS[name][0]
    grids = bitdoku.generate(2, rules=rules_of(plan), seed=5)
    for index, grid in enumerate(grids):
        assert np.array_equal(grid, generate_shaped(5, index, plan, partial(count, plan)))


def spellings(plan, grid):
    """A grid as a model might write it."""
    cells, (height, width) = set(plan.cells()), plan.extent

    def rows(hole):
        written = {cell: str(plan.digits[grid[cell] - 1]) if grid[cell] else "." for cell in cells}
        return [[written.get((r, c), hole) for c in range(width)] for r in range(height)]

    yield "\n".join(" ".join(row) for row in rows(" "))
    yield "\n".join(f"Row {at + 1}: {', '.join(row)}" for at, row in enumerate(rows(".")))
    table = [f"| {' | '.join(row)} |" for row in rows(" ")]
    yield "\n".join([table[0], "|---" * width + "|", *table[1:]])
    if grid[tuple(zip(*cells, strict=True))].all():
        yield json.dumps([list(map(int, row)) for row in rows("0")])
    if plan.digits.stop <= 10:
        yield "\n".join("".join(row) for row in rows(" "))
        yield "".join("".join(row) for row in rows(".")) + "."


@pytest.mark.parametrize("name", ["wide", "from zero", "ten digits", "apart", "samurai"])
def test_score_finds_the_last_grid_in_prose(name):
    plan = PLANS[name][0]
    puzzle = bitdoku.generate(rules=rules_of(plan), seed=4)
    given, right = np.array(puzzle), np.array(bitdoku.solve(puzzle))
    blank = next(cell for cell in plan.cells() if not given[cell])
    wrong, unfinished = right.copy(), right.copy()
    wrong[blank], unfinished[blank] = right[blank] % len(plan.digits) + 1, 0
    first, echo = next(spellings(plan, right)), next(spellings(plan, given))
    for grid, verdict in [
        (right, Verdict.CORRECT),
        (wrong, Verdict.WRONG),
        (unfinished, Verdict.INCOMPLETE),
    ]:
        for text in spellings(plan, grid):
            answer = f"At first:\n{first}\nBut after 3 tries:\n{text}\nThe puzzle was\n{echo}"
            score = bitdoku.score(answer, puzzle)
            assert (score.verdict, score.grid.tolist()) == (verdict, grid.tolist()), text
    damaged = first.partition("\n")[2]
    assert bitdoku.score(f"Here:\n{damaged}", puzzle).verdict == Verdict.NO_ANSWER


@pytest.mark.parametrize("name", ["one cell", "wide", "ten digits", "apart"])
def test_no_text_upsets_score(name):
    puzzle, rng = bitdoku.generate(rules=rules_of(PLANS[name][0]), seed=0), np.random.default_rng(0)
    pieces = [*"0123456789..--**|| ,\n\nxA:é", "10", "5.0", "Row ", " so ", "---", "300"]
    texts = ["".join(rng.choice(pieces, rng.integers(300))) for _ in range(300)]
    score = bitdoku.score(texts, puzzle)
    assert np.array_equal(score.correct, bitdoku.check(score.grid, puzzle).ravel())
