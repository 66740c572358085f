"""The seed format of docs/internals/seeds.md under other rules, in plain Python."""

import itertools

import numpy as np

from oracles.seed_reference import SYMMETRIES, Stream, dig


class Layout:
    """Rules as the format sees them.

    `clashes` has (cell, cell, test of two digits), and `bound` the cells that are settled first.
    """

    def __init__(self, size, houses, clashes=(), bound=(), box=None):
        self.size, self.houses, self.bound, self.box = size, houses, sorted(bound), box
        self.area = size**2
        self.clashes = [
            *((a, b, int.__eq__) for house in houses for a, b in itertools.permutations(house, 2)),
            *clashes,
            *((b, a, test) for a, b, test in clashes),
        ]


def propagated(cells, layout):
    """The candidates once nothing follows, or None at a dead end."""
    cells, before = list(cells), None
    while cells != before:
        before = list(cells)
        for a, b, clash in layout.clashes:
            if len(cells[a]) == 1:
                cells[b] = {digit for digit in cells[b] if not clash(min(cells[a]), digit)}
        for house, digit in itertools.product(layout.houses, range(1, layout.size + 1)):
            places = [cell for cell in house if digit in cells[cell]]
            if not places or not all(cells):
                return None
            if len(places) == 1:
                cells[places[0]] = {digit}
    return cells


def one_try(cells, layout, stream):
    pending, dead_ends = [], 0
    while open_cells := [cell for cell, digits in enumerate(cells) if len(digits) > 1]:
        cell = min(open_cells, key=lambda cell: len(cells[cell]))
        guess = {sorted(cells[cell])[stream.below(len(cells[cell]))]}
        pending.append([*cells[:cell], cells[cell] - guess, *cells[cell + 1 :]])
        cells = propagated([*cells[:cell], guess, *cells[cell + 1 :]], layout)
        while cells is None:
            dead_ends += 1
            if dead_ends == layout.area or not pending:
                return None
            cells = propagated(pending.pop(), layout)
    return np.array([min(digits) for digits in cells], np.uint8)


def line_order(size, thickness, stream):
    bands = stream.shuffled(np.arange(size).reshape(-1, thickness))
    return [line for band in bands for line in stream.shuffled(band)]


def transformed(grid, box, stream):
    size = len(grid)
    grid = grid.T if box[0] == box[1] and stream.below(2) else grid
    rows, columns = (line_order(size, thickness, stream) for thickness in box)
    labels = np.array([0, *stream.shuffled(range(1, size + 1))], np.uint8)
    return labels[grid[np.ix_(rows, columns)]]


def full_grid(layout, stream, count):
    size = layout.size
    grid, digits = np.zeros((size, size), np.uint8), range(1, size + 1)
    for cell in layout.bound:
        for grid.flat[cell] in stream.shuffled(digits):
            if count(grid):
                break
    start = propagated([{int(given)} if given else set(digits) for given in grid.flat], layout)
    while (grid := one_try(start, layout, stream)) is None:
        pass
    grid = grid.reshape(size, size)
    return transformed(grid, layout.box, stream) if layout.box else grid


def groups_of(symmetry, size):
    cells = np.arange(size**2).reshape(size, size)
    move = {None: np.copy, "rotate90": np.rot90, "mirror": np.fliplr}[symmetry]
    images = itertools.accumulate(range(3), lambda grid, _: move(grid), initial=cells)
    orbits = np.stack(list(images), axis=-1).reshape(-1, 4).tolist()
    return sorted(map(sorted, set(map(frozenset, orbits))))


def generate(seed, index, layout, count, symmetry=None, counts=()):
    """`count` gives the number of solutions of a grid, up to 2."""
    code = list(SYMMETRIES).index(symmetry) << 8 | layout.size << 40
    code |= min(counts, default=0) << 16 | max(counts, default=0) << 28
    floor = counts[Stream(seed, index, 0, 7 | code).below(len(counts))] if counts else 0
    for attempt in itertools.count():
        stream = Stream(seed, index, attempt, 6 | code)
        grid = full_grid(layout, stream, count)
        groups = stream.shuffled(groups_of(symmetry, layout.size))
        if counts and symmetry == "rotate90" and layout.size % 2:
            groups.remove(centre := [grid.size // 2])
            groups = groups if floor % 2 else [centre, *groups]
        grid = dig(grid, groups, floor, lambda grid: count(grid) == 1)
        if not counts or np.count_nonzero(grid) == floor:
            break
    return grid


def generate_shaped(seed, index, plan, count):
    """A minimal puzzle with no symmetry on a shape of `oracles.shapes`, which is not ordinary."""
    (height, width), size = plan.extent, len(plan.digits)
    houses = [[row * width + column for row, column in house] for house in plan.houses()]
    cells = [row * width + column for row, column in plan.cells()]
    layout = Layout(size, houses)
    layout.houses, layout.area = [it for it in houses if len(it) == size], height * width
    stream = Stream(seed, index, 0, 6 | size << 40)
    start = [set(range(1, size + 1)) if at in cells else {1} for at in range(layout.area)]
    while (filled := one_try(start, layout, stream)) is None:
        pass
    grid = np.zeros(plan.extent, np.uint8)
    grid.flat[cells] = filled[cells]
    return dig(grid, stream.shuffled([[cell] for cell in cells]), 0, lambda it: count(it) == 1)
