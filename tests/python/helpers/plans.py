"""A small shape of every kind, and random puzzles on it."""

import numpy as np

from bitdoku import Rules
from oracles.shapes import Plan, solutions

FOUR, SIX, NINE = range(1, 5), range(1, 7), range(1, 10)

# With how many blanks leave a puzzle some solutions, but not thousands.
PLANS = {
    "wide": (Plan((4, 6), SIX, box=(2, 3)), 15),
    "tall": (Plan((5, 3), range(1, 6)), 9),
    "one row": (Plan((1, 4), FOUR), 3),
    "one cell": (Plan((1, 1), range(1, 4)), 1),
    "tiny": (Plan((3, 3), range(1, 4)), 8),
    "from zero": (Plan((6, 6), range(6), box=(2, 3)), 25),
    "nine from zero": (Plan((9, 9), range(9), box=(3, 3)), 50),
    "a spare digit": (Plan((4, 4), range(5), box=(2, 2)), 8),
    "ten digits": (Plan((9, 9), range(1, 11), box=(3, 3)), 20),
    "many digits": (Plan((2, 2), range(1, 19)), 2),
    "short boxes": (Plan((6, 6), SIX, box=(2, 2)), 22),
    "short regions": (Plan((4, 4), FOUR, regions="AAAB CDBB CDD. C..."), 13),
    "no lines": (Plan((4, 4), FOUR, (), (2, 2)), 8),
    "no houses": (Plan((2, 5), range(2), ()), 6),
    "regions alone": (Plan((3, 4), range(1, 4), (), regions="AAAB CCBB C..."), 6),
    "two grids": (Plan((4, 4), FOUR, ((0, 0), (2, 2)), (2, 2)), 22),
    "boxes astray": (Plan((6, 6), SIX, ((0, 0), (3, 4)), (2, 3)), 42),
    "shared rows": (Plan((4, 4), FOUR, ((0, 0), (0, 2), (2, 0), (2, 2)), (2, 2)), 33),
    "apart": (Plan((4, 4), FOUR, ((0, 5), (5, 0)), (2, 2)), 22),
    "two rectangles": (Plan((2, 4), FOUR, ((0, 0), (1, 2)), (2, 2)), 11),
    "two jigsaws": (
        Plan((3, 3), range(1, 4), ((0, 0), (2, 2)), regions="AA... A.... ..... ....B ...BB"),
        15,
    ),
    "twodoku": (Plan((9, 9), NINE, ((0, 0), (6, 6)), (3, 3)), 80),
    "samurai": (Plan((9, 9), NINE, ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12)), (3, 3)), 150),
}


def rules_of(plan, *constraints):
    houses = {"regions": plan.regions} if plan.regions else {"box": plan.box or (1, plan.size[1])}
    if not (plan.grids or plan.box or plan.regions):
        houses = {}
    return Rules(plan.size, *constraints, digits=plan.digits, grids=list(plan.grids), **houses)


def puzzles_of(name, count):
    """Arrays of ranks. Every third has a random digit put in, which may leave it no solution."""
    plan, blanks = PLANS[name]
    rng, cells = np.random.default_rng(list(name.encode())), plan.cells()
    full = next(solutions(plan, np.zeros(plan.extent), rng))
    for index in range(count):
        puzzle, order = full.copy(), rng.permutation(len(cells))
        for at in order[:blanks]:
            puzzle[cells[at]] = 0
        if index % 3 == 2:
            puzzle[cells[order[0]]] = rng.integers(len(plan.digits)) + 1
        yield puzzle
