"""The seed format of docs/internals/seeds.md, in plain Python over NumPy's Philox.

It shares no code with the generator, and none of its shortcuts.
"""

import itertools

import numpy as np

ORDERS = list(itertools.permutations(range(3)))
SYMMETRIES = {
    None: lambda r, c: (r, c),
    "rotate180": lambda r, c: (8 - r, 8 - c),
    "rotate90": lambda r, c: (c, 8 - r),
    "mirror": lambda r, c: (r, 8 - c),
    "flip": lambda r, c: (8 - r, c),
    "diagonal": lambda r, c: (c, r),
}


class Stream:
    def __init__(self, seed, index, variant, purpose):
        counter = np.array([0, index, variant, purpose], dtype=np.uint64)
        self.philox = np.random.Philox(key=seed, counter=counter)
        self.words = []

    def below(self, bound):
        while True:
            if not self.words:
                self.words = list(divmod(int(self.philox.random_raw()), 2**32))
            number, fraction = divmod(self.words.pop() * bound, 2**32)
            if fraction >= 2**32 % bound:
                return number

    def shuffled(self, items):
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items


def line_order(code):
    bands, *within = (ORDERS[code // 6**place % 6] for place in range(4))
    return [3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines]


def transformed(grid, stream):
    grid = grid.T if stream.below(2) else grid
    rows, columns = line_order(stream.below(1296)), line_order(stream.below(1296))
    labels, code = np.arange(10, dtype=np.uint8), stream.below(362_880)
    for last in range(9, 1, -1):
        code, other = divmod(code, last)
        labels[[last, other + 1]] = labels[[other + 1, last]]
    return labels[grid[np.ix_(rows, columns)]]


def fill(grid, stream, cell=0):
    if cell == 81:
        return True
    r, c = divmod(cell, 9)
    seen = {*grid[r], *grid[:, c], *grid[r - r % 3 :, c - c % 3 :][:3, :3].flat}
    untried = [digit for digit in range(1, 10) if digit not in seen]
    while untried:
        grid[r, c] = untried.pop(stream.below(len(untried)) if len(untried) > 1 else 0)
        if fill(grid, stream, cell + 1):
            return True
    grid[r, c] = 0
    return False


def dig(grid, groups, floor, is_unique):
    for group in groups:
        fewer = grid.copy()
        fewer.flat[group] = 0
        if np.count_nonzero(fewer) >= floor and is_unique(fewer):
            grid = fewer
    return grid


def groups_of(symmetry):
    groups = set()
    for cell in itertools.product(range(9), repeat=2):
        images = itertools.accumulate(
            range(3), lambda at, _: SYMMETRIES[symmetry](*at), initial=cell
        )
        groups.add(frozenset(9 * r + c for r, c in images))
    return sorted(map(sorted, groups))


def shuffle(grid, seed, index, copy):
    return transformed(grid, Stream(seed, index, copy, 0))


def minimize(grid, seed, index, is_unique):
    return dig(grid, Stream(seed, index, 0, 1).shuffled(np.flatnonzero(grid)), 0, is_unique)


def generate(seed, index, is_unique, symmetry=None, counts=(), has_difficulty=None):
    code = list(SYMMETRIES).index(symmetry) << 8
    code |= min(counts, default=0) << 16 | max(counts, default=0) << 24
    for attempt in itertools.count():
        stream = Stream(seed, index, attempt, 2 | code)
        grid = np.zeros((9, 9), dtype=np.uint8)
        fill(grid, stream)
        grid = transformed(grid, stream)
        groups, floor = stream.shuffled(groups_of(symmetry)), 0
        if counts:
            draw = Stream(seed, index, attempt if has_difficulty else 0, 3 | code)
            floor = counts[draw.below(len(counts))]
            if symmetry in ("rotate180", "rotate90"):
                groups.remove([40])
                groups = groups if floor % 2 else [[40], *groups]
        grid = dig(grid, groups, floor, is_unique)
        if floor in (0, np.count_nonzero(grid)) and (not has_difficulty or has_difficulty(grid)):
            break
    return grid
