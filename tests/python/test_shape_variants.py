"""`generate(variant=...)` on overlapping grids, rectangles and other ranges of digits."""

import hashlib
from itertools import islice

import numpy as np
import pytest

import bitdoku
from bitdoku import Rules, generate
from bitdoku import constraints as c
from helpers.plans import PLANS, rules_of
from oracles.meanings import Judge, is_one_piece
from oracles.shapes import Plan, is_solved

SHAPES = {
    name: PLANS[name][0]
    for name in ["wide", "tall", "tiny", "a spare digit", "no lines", "two grids"]
}
SHAPES |= {"from zero": Plan((5, 5), range(5)), "from two": Plan((5, 5), range(2, 7))}
ANYWHERE = ["killer", "thermo", "arrow", "kropki", "xv", "renban", "whispers"]
CASES = [(name, variant) for name in SHAPES for variant in ANYWHERE]
CASES += [(name, "sandwich") for name in ["wide", "tall", "from zero", "a spare digit", "from two"]]
CASES += [("from zero", "jigsaw"), ("from two", "jigsaw killer")]


def fillings(plan, puzzle):
    """Each solution, by plain backtracking. A constraint is judged once its cells are filled."""
    rules, peers, filling = puzzle.rules, plan.peers(), {}
    judge, ranks = Judge(plan, {}, filling), np.asarray(puzzle)
    gap = (len(plan.digits) + 1) // 2
    stated = [
        c.Whispers(it.cells, gap) if type(it) is c.Whispers else it for it in rules.constraints
    ]
    covered = {rule: set(rule._covered(rules._shape)) for rule in stated}
    own = {cell: [rule for rule in covered if cell in covered[rule]] for cell in peers}

    def fits(cell, digit):
        if any(filling.get(peer) == digit for peer in peers[cell]):
            return False
        filling[cell] = digit
        is_kept = all(judge(rule) for rule in own[cell] if covered[rule] <= filling.keys())
        del filling[cell]
        return is_kept

    def options(cell):
        digits = [plan.digits[ranks[cell] - 1]] if ranks[cell] else plan.digits
        return [digit for digit in digits if fits(cell, digit)]

    def search():
        choices = {cell: options(cell) for cell in peers if cell not in filling}
        if not choices:
            yield dict(filling)
            return
        cell = min(choices, key=lambda cell: len(choices[cell]))
        for digit in choices[cell]:
            filling[cell] = digit
            yield from search()
        filling.pop(cell, None)

    return search()


@pytest.mark.parametrize(("name", "variant"), CASES)
def test_each_variant_gives_one_solution_on_each_shape(name, variant):
    plan = SHAPES[name]
    puzzle = generate(rules=rules_of(plan), variant=variant, seed=1)
    assert puzzle.rules.digits == plan.digits
    if "jigsaw" in variant:
        plan = plan._replace(box=None, regions=puzzle.rules.regions)
    assert puzzle.rules.constraints or plan.regions
    assert len(list(islice(fillings(plan, puzzle), 2))) == 1


def test_a_killer_samurai_has_cages_over_every_cell_and_no_givens():
    plan, puzzle = PLANS["samurai"][0], generate(rules="samurai", variant="killer", seed=1)
    cages, solution = puzzle.rules.constraints, np.asarray(bitdoku.solve(puzzle, unique=True))
    assert sorted(cell for cage in cages for cell in cage.cells) == plan.cells()
    assert all(is_one_piece(cage.cells) for cage in cages)
    assert not np.any(puzzle)
    assert is_solved(plan, solution)
    assert all(map(Judge(plan, {}, dict(np.ndenumerate(solution))), cages))


def test_digging_stops_early_where_a_house_of_many_digits_lacks_one():
    rules = Rules(9, digits=range(1, 11))
    sandwich, killer = (generate(rules=rules, variant=it, seed=11) for it in ("sandwich", "killer"))
    assert (np.count_nonzero(sandwich), np.count_nonzero(killer)) == (21, 0)
    assert max(len(cage.cells) for cage in killer.rules.constraints) <= 3
    assert bitdoku.count_solutions([sandwich, killer], limit=2).tolist() == [1, 1]


def test_lines_cover_their_share_of_the_cells_and_not_of_the_holes():
    puzzle = generate(rules="twodoku", variant="thermo", clues=153, seed=1)
    assert {type(line) for line in puzzle.rules.constraints} == {c.Thermo}
    assert 0.4 <= sum(len(line.cells) for line in puzzle.rules.constraints) / 153 < 0.45


@pytest.mark.parametrize(
    ("options", "digest"),
    [
        ({"rules": "twodoku", "variant": "killer"}, "08654b3029f5abe3"),
        ({"rules": "twodoku", "variant": "thermo kropki"}, "d2280191312f9330"),
        ({"rules": Rules((4, 6)), "variant": "sandwich renban"}, "31d2f68e4e3e5fc7"),
        ({"rules": Rules(6, digits=range(6)), "variant": "jigsaw arrow xv"}, "0c7787d68c451878"),
    ],
)
def test_a_seed_keeps_its_puzzles_at_any_thread_count(options, digest):
    puzzles = generate(3, seed=7, threads=2, **options)
    stored = [(np.asarray(it).tolist(), it.rules.regions, it.rules._wire) for it in puzzles]
    assert hashlib.sha256(repr(stored).encode()).hexdigest()[:16] == digest
    assert generate(seed=7, start=2, threads=1, **options) == puzzles[2]
