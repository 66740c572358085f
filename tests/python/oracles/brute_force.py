"""Random constraints, each with a test in NumPy written from its definition, and grids to try.

A maker takes a `Pool` and returns a constraint and a flag for each grid of the pool that keeps it.
"""

import itertools
import math
import random

import numpy as np

from bitdoku import Rules
from bitdoku import constraints as c

MOST_GRIDS = 600


class Pool:
    """A puzzle with no constraints, and all its solutions, by plain backtracking."""

    def __init__(self, size, box=None, regions=None):
        self.rng, self.size = random.Random(size), size
        self.options = {"box": box} if regions is None else {"regions": regions}
        height, width = box or (1, size)
        self.row, self.column = np.divmod(np.arange(size * size), size)
        self.region = self.row // height * height + self.column // width
        start = (self.row % height * width + self.row // height + self.column) % size
        self.puzzle = np.array(self.rng.sample(range(1, size + 1), size))[start]
        if regions is not None:
            self.region = np.array([int(label) for label in regions])
            self.puzzle = np.array(next(self.completions([0] * size * size)))
        self.has_regions = regions is not None or height > 1
        order = np.argsort([row + 3 * self.rng.random() for row in self.row])
        for count in range(size, size * size + 1, 1 + size // 8):
            emptier = self.puzzle.copy()
            emptier[order[:count]] = 0
            grids = list(itertools.islice(self.completions(emptier.tolist()), MOST_GRIDS + 1))
            if len(grids) > MOST_GRIDS:
                break
            self.puzzle, self.grids = emptier, np.array(grids)
            if size > 9 and len(grids) > 20:
                break
        self.blanks = np.flatnonzero(self.puzzle == 0).tolist()

    def completions(self, grid):
        labels = zip(self.row, self.column + 100, self.region + 200, strict=True)
        houses = [tuple(map(int, each)) for each in labels]
        used = {house: set() for each in houses for house in each}
        for digit, each in zip(grid, houses, strict=True):
            for house in each:
                used[house].add(digit)
        digits = set(range(1, self.size + 1))

        def allowed(cell):
            return digits.difference(*map(used.get, houses[cell]))

        def fill(blanks):
            if not blanks:
                yield grid.copy()
                return
            cell = min(blanks, key=lambda cell: len(allowed(cell)))
            taken = [used[house] for house in houses[cell]]
            for digit in sorted(allowed(cell)):
                grid[cell] = digit
                for each in taken:
                    each.add(digit)
                yield from fill([other for other in blanks if other != cell])
                for each in taken:
                    each.remove(digit)

        return fill([cell for cell, digit in enumerate(grid) if not digit])

    def rules(self, *constraints):
        return Rules(self.size, *constraints, **self.options)

    def names(self, cells):
        return [divmod(cell, self.size) for cell in cells]

    def scatter(self, least, most):
        """Some blanks, and their digits in each grid."""
        cells = self.rng.sample(self.blanks, self.rng.randint(least, most))
        return cells, self.grids[:, cells]

    def walk(self, least, most, revisits=True):
        """A line of king's moves from a blank, and its digits in each grid."""
        cells = [self.rng.choice(self.blanks)]
        for _ in range(self.rng.randint(least, most) - 1):
            down, across = self.row - self.row[cells[-1]], self.column - self.column[cells[-1]]
            near = np.flatnonzero(np.maximum(abs(down), abs(across)) == 1).tolist()
            fresh = [cell for cell in near if cell not in cells]
            if not fresh:
                return self.walk(least, most, revisits)
            cells.append(self.rng.choice(near if revisits and self.rng.random() < 0.2 else fresh))
        return cells, self.grids[:, cells]

    def pairs(self, *distances):
        """The first and second cells of all pairs at these squared distances."""
        apart = (self.row[:, None] - self.row) ** 2 + (self.column[:, None] - self.column) ** 2
        return np.nonzero(np.isin(apart, distances))

    def clue(self, values):
        """The value of one grid, and which grids have it."""
        value = int(self.rng.choice(values))
        return value, np.asarray(values) == value

    def outside(self):
        """A place outside the grid, and the digits seen from there."""
        row, column = divmod(self.rng.choice(self.blanks), self.size)
        squares = self.grids.reshape(-1, self.size, self.size)
        across, down = squares[:, row], squares[:, :, column]
        return self.rng.choice([
            (f"r{row + 1}c0", across),
            (f"r{row + 1}c{self.size + 1}", across[:, ::-1]),
            (f"r0c{column + 1}", down),
            (f"r{self.size + 1}c{column + 1}", down[:, ::-1]),
        ])  # fmt: skip


def every(flags):
    return flags.reshape(len(flags), -1).all(axis=1)


def gaps(digits):
    return np.diff(np.sort(digits))


def distinct(digits):
    return every(gaps(digits) > 0)


def same(sums):
    return every(sums[0][:, None] == np.array(sums).T)


def extra_region(pool):
    cells, digits = pool.scatter(2, pool.size if pool.rng.random() < 0.3 else 4)
    return c.ExtraRegion(pool.names(cells)), distinct(digits)


def cage(pool):
    cells, digits = pool.walk(1, min(pool.size, 7), revisits=False)
    if not distinct(digits).any():
        return c.Cage(pool.names(cells)), distinct(digits)
    total = int(pool.rng.choice(digits[distinct(digits)]).sum())
    return c.Cage(pool.names(cells), total), distinct(digits) & (digits.sum(axis=1) == total)


def arrow(pool):
    bulb = pool.rng.choice([1, 1, 2])
    cells, digits = pool.walk(2 * bulb, 4 * bulb, revisits=False)
    number = digits[:, :bulb] @ [10, 1][-bulb:]
    made = c.Arrow(pool.names(cells[:bulb]), pool.names(cells[bulb:]))
    return made, number == digits[:, bulb:].sum(axis=1)


def line(kind, test, least=2, most=5, revisits=True):
    def make(pool):
        cells, digits = pool.walk(least, min(most, pool.size), revisits)
        return kind(pool.names(cells)), test(digits, pool, cells)

    return make


def once(digits, cells):
    return digits[:, np.unique(cells, return_index=True)[1]]


def in_turn(classes):
    return every(classes[:, 1:] != classes[:, :-1]) & every(classes[:, 2:] != classes[:, :-2])


def thirds(size):
    outer = round(size / 3)
    return np.repeat([-1, 0, 1, 2], [1, outer, size - 2 * outer, outer])


def against_ends(digits):
    """Negative for an inner digit between the ends, and positive for one outside them."""
    return (digits[:, 1:-1] - digits[:, :1]) * (digits[:, 1:-1] - digits[:, -1:])


def region_sums(digits, pool, cells):
    runs = itertools.groupby(range(len(cells)), key=lambda at: pool.region[cells[at]])
    return same([digits[:, list(run)].sum(axis=1) for _, run in runs])


def zipped(digits, *_):
    last = digits.shape[1] - 1
    return same([digits[:, list({at, last - at})].sum(axis=1) for at in range(last + 1)])


def nabner(pool):
    cells, digits = pool.walk(2, min(4, (pool.size + 1) // 2))
    return c.Nabner(pool.names(cells)), every(gaps(once(digits, cells)) > 1)


def whispers(pool):
    (cells, digits), gap = pool.walk(2, 5), pool.rng.randint(1, pool.size // 2 + 1)
    return c.Whispers(pool.names(cells), gap), every(abs(np.diff(digits)) >= gap)


def lockout(pool):
    (cells, digits), gap = pool.walk(3, 5), pool.rng.randint(1, pool.size // 2)
    kept = every(against_ends(digits) > 0) & (abs(digits[:, 0] - digits[:, -1]) >= gap)
    return c.Lockout(pool.names(cells), gap), kept


def dot(kind, values, test):
    def make(pool):
        first = pool.rng.choice([cell for cell in pool.blanks if (cell + 1) % pool.size])
        low, high = np.sort(pool.grids[:, [first, first + 1]]).T
        value = pool.rng.choice(values if pool.size > 4 else values[:1])
        return kind(pool.names([first, first + 1]), value), test(low, high, value)

    return make


def little_killer(pool):
    column, step = pool.rng.randrange(pool.size), pool.rng.choice([-1, 1])
    cells = np.flatnonzero(pool.column == column + step * pool.row)
    value, kept = pool.clue(pool.grids[:, cells].sum(axis=1))
    return c.LittleKiller(f"r0c{column + 1 - step}", value, "DR" if step > 0 else "DL"), kept


def outside(kind, clue_of):
    def make(pool):
        place, lines = pool.outside()
        value, kept = pool.clue([clue_of(digits) for digits in lines.tolist()])
        return kind(place, value), kept

    return make


def filling(digits):
    left, right = sorted([digits.index(1), digits.index(len(digits))])
    return sum(digits[left + 1 : right])


def parity(kind, remainder):
    def make(pool):
        cells, digits = pool.scatter(1, 3)
        return kind(pool.names(cells)), every(digits % 2 == remainder)

    return make


def extreme(kind, sign):
    def make(pool):
        (cells, _), (marked, other) = pool.walk(1, 3, revisits=False), pool.pairs(1)
        edges = np.isin(marked, cells) & ~np.isin(other, cells)
        rises = pool.grids[:, marked[edges]] - pool.grids[:, other[edges]]
        return kind(pool.names(cells)), every(sign * rises > 0)

    return make


def indexer(kind, house):
    def make(pool):
        cells, labels = pool.scatter(1, 2)[0], getattr(pool, house)
        kept = []
        for cell in cells:
            members = np.flatnonzero(labels == labels[cell])
            named = pool.grids[np.arange(len(pool.grids)), members[pool.grids[:, cell] - 1]]
            kept.append(named == members.tolist().index(cell) + 1)
        return kind(pool.names(cells)), np.all(kept, axis=0)

    return make


def clone(pool):
    count = pool.rng.randint(1, 2)
    cells, digits = pool.scatter(2 * count, 2 * count)
    made = c.Clone(pool.names(cells[:count]), pool.names(cells[count:]))
    return made, every(digits[:, :count] == digits[:, count:])


def quadruple(pool):
    inner = [cell for cell in pool.blanks if max(divmod(cell, pool.size)) < pool.size - 1]
    cells = pool.rng.choice(inner) + np.array([0, 1, pool.size, pool.size + 1])
    digits = pool.grids[:, cells]
    listed = pool.rng.sample(pool.rng.choice(digits).tolist(), pool.rng.randint(1, 4))
    kept = [(digits == digit).sum(axis=1) >= listed.count(digit) for digit in listed]
    return c.Quadruple(pool.names(cells.tolist()), listed), np.all(kept, axis=0)


def custom(pool):
    (cells, digits), modulus = pool.scatter(1, 3 if pool.size < 10 else 2), pool.rng.randint(2, 4)
    made = c.Custom(pool.names(cells), lambda *held: (held[0] + math.prod(held)) % modulus == 0)
    return made, (digits[:, 0] + digits.prod(axis=1)) % modulus == 0


def diagonal(pool):
    direction = pool.rng.choice(["falling", "rising"])
    cells = pool.column == (pool.row if direction == "falling" else pool.size - 1 - pool.row)
    return c.Diagonal(direction), distinct(pool.grids[:, cells])


def moves(kind, distance):
    def make(pool):
        first, second = pool.pairs(distance)
        return kind(), every(pool.grids[:, first] != pool.grids[:, second])

    return make


def disjoint(pool):
    groups = np.argsort(pool.region, kind="stable").reshape(pool.size, pool.size).T
    return c.DisjointGroups(), distinct(pool.grids[:, groups])


def windoku(pool):
    side = math.isqrt(pool.size)
    inside = np.flatnonzero(np.arange(pool.size) % (side + 1))[: side * (side - 1)]
    bands = inside.reshape(-1, side)
    windows = [(rows[:, None] * pool.size + columns).ravel() for rows in bands for columns in bands]
    return c.Windoku(), distinct(pool.grids[:, np.array(windows)])


MAKERS = {
    "antiknight": moves(c.AntiKnight, 5),
    "antiking": moves(c.AntiKing, 2),
    "disjoint": disjoint,
    "windoku": windoku,
    "diagonal": diagonal,
    "extra_region": extra_region,
    "cage": cage,
    "arrow": arrow,
    "thermo": line(c.Thermo, lambda d, *_: every(np.diff(d) > 0), revisits=False),
    "slow_thermo": line(c.SlowThermo, lambda d, *_: every(np.diff(d) >= 0), revisits=False),
    "palindrome": line(c.Palindrome, lambda d, *_: every(d == d[:, ::-1])),
    "between": line(c.Between, lambda d, *_: every(against_ends(d) < 0), 3),
    "renban": line(c.Renban, lambda d, _, cells: every(gaps(once(d, cells)) == 1)),
    "region_sum": line(c.RegionSum, region_sums, most=7),
    "entropic": line(c.Entropic, lambda d, pool, _: in_turn(thirds(pool.size)[d])),
    "modular": line(c.Modular, lambda d, *_: in_turn(d % 3)),
    "nabner": nabner,
    "zipper": line(c.Zipper, zipped, 3, 6),
    "double_arrow": line(c.DoubleArrow, lambda d, *_: 2 * (d[:, 0] + d[:, -1]) == d.sum(1), 3),
    "whispers": whispers,
    "lockout": lockout,
    "difference": dot(c.Difference, [1, 2, 3], lambda low, high, value: high - low == value),
    "ratio": dot(c.Ratio, [2, 3], lambda low, high, value: high == low * value),
    "xv": dot(c.XV, [5, 10], lambda low, high, value: low + high == value),
    "little_killer": little_killer,
    "sandwich": outside(c.Sandwich, filling),
    "x_sum": outside(c.XSum, lambda digits: sum(digits[: digits[0]])),
    "skyscraper": outside(c.Skyscraper, lambda digits: len({*itertools.accumulate(digits, max)})),
    "odd": parity(c.Odd, 1),
    "even": parity(c.Even, 0),
    "minimum": extreme(c.Minimum, -1),
    "maximum": extreme(c.Maximum, 1),
    "row_indexer": indexer(c.RowIndexer, "column"),
    "column_indexer": indexer(c.ColumnIndexer, "row"),
    "box_indexer": indexer(c.BoxIndexer, "region"),
    "clone": clone,
    "quadruple": quadruple,
    "custom": custom,
}


def applies(kind, pool):
    if kind == "windoku":
        return math.isqrt(pool.size) ** 2 == pool.size
    return pool.has_regions or kind not in ("disjoint", "region_sum", "box_indexer")
