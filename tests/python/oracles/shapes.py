"""Grids of any shape, by their definition and plain backtracking."""

from itertools import product
from typing import NamedTuple

import numpy as np


class Plan(NamedTuple):
    """A shape, with every default spelt out."""

    size: tuple[int, int]
    digits: range
    grids: tuple = ((0, 0),)
    box: tuple[int, int] | None = None
    regions: str | None = None

    @property
    def extent(self):
        corners = self.grids or [(0, 0)]
        return tuple(max(corner[at] for corner in corners) + self.size[at] for at in (0, 1))

    def blocks(self, corners, rows, columns):
        starts = product(corners, range(0, self.size[0], rows), range(0, self.size[1], columns))
        return [
            [(top + down + r, left + right + c) for r in range(rows) for c in range(columns)]
            for (top, left), down, right in starts
        ]

    def cells(self):
        return sorted({c for grid in self.blocks(self.grids or [(0, 0)], *self.size) for c in grid})

    def houses(self):
        houses = self.blocks(self.grids, 1, self.size[1]) + self.blocks(self.grids, self.size[0], 1)
        if self.box:
            houses += self.blocks(self.grids or [(0, 0)], *self.box)
        rows = (self.regions or "").split()
        for label in sorted(set("".join(rows)) - {"."}):
            houses.append([(r, c) for r, c in self.cells() if rows[r][c] == label])
        return houses

    def peers(self):
        peers = {cell: set() for cell in self.cells()}
        for house in self.houses():
            for cell in house:
                peers[cell] |= set(house) - {cell}
        return peers


def is_solved(plan, grid):
    """Whether an array of ranks has a digit in each cell alone, and none twice in a house."""
    cells = plan.cells()
    return (
        np.count_nonzero(grid) == len(cells)
        and all(1 <= grid[cell] <= len(plan.digits) for cell in cells)
        and all(len({grid[cell] for cell in house}) == len(house) for house in plan.houses())
    )


def solutions(plan, puzzle, rng=None):
    """Each array of ranks that completes a puzzle, in a random order if there is an `rng`."""
    peers, ranks = plan.peers(), set(range(1, len(plan.digits) + 1))
    grid = {cell: int(puzzle[cell]) for cell in peers}

    def search():
        blanks = (cell for cell, rank in grid.items() if not rank)
        options = {cell: ranks - {grid[peer] for peer in peers[cell]} for cell in blanks}
        if not options:
            solution = np.zeros(plan.extent, np.uint8)
            solution[tuple(zip(*grid, strict=True))] = list(grid.values())
            yield solution
            return
        cell = min(options, key=lambda cell: len(options[cell]))
        choices = sorted(options[cell])
        for grid[cell] in rng.permutation(choices).tolist() if rng else choices:
            yield from search()
        grid[cell] = 0

    if not any(grid[cell] and grid[cell] == grid[peer] for cell in peers for peer in peers[cell]):
        yield from search()
