"""Puzzles of unusual shapes, made without the solver."""

import numpy as np

from bitdoku import Grid, Rules

LAYOUTS = ["samurai", "twodoku", "butterfly", "flower", "sohei", "windmill"]
LAYOUTS += ["gattai8", "shogun", "sumo"]


def covered(rules):
    """Whether each place of the rectangle is in a grid of 9x9."""
    mask = np.zeros(rules.shape, bool)
    for top, left in rules.grids:
        mask[top : top + 9, left : left + 9] = True
    return mask


def overlapping(rules, seed=1, share=0.45):
    """A puzzle and one solution. Each 9x9 of the pattern that starts at a box is a Sudoku."""
    rules = Rules(rules) if isinstance(rules, str) else rules
    rng, (rows, columns) = np.random.default_rng(seed), np.indices(rules.shape)
    solution = (rng.permutation(9) + 1)[(3 * rows + rows // 3 + columns) % 9] * covered(rules)
    puzzle = solution * (rng.random(rules.shape) < share)
    return Grid(puzzle, rules=rules), Grid(solution, rules=rules)


def rows_of(grid, blank=".", hole=" "):
    """A list of words for each row. With `hole=None`, the holes are left out."""
    return [
        [
            (str(digit) if digit else blank) if is_cell else hole
            for digit, is_cell in zip(digits, cells, strict=True)
            if is_cell or hole is not None
        ]
        for digits, cells in zip(np.asarray(grid).tolist(), covered(grid.rules), strict=True)
    ]


def grids_of(grid):
    return np.array([np.asarray(grid)[r : r + 9, c : c + 9] for r, c in grid.rules.grids])
