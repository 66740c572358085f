"""Random constraints of every class, on any shape and its hidden cells."""

from itertools import product

from bitdoku import constraints as c

SYMBOLS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Dice:
    """Draws the parts of a constraint. Its cells are mostly the `open` ones."""

    def __init__(self, rng, plan, ranges, cells, open_cells):
        self.rng, self.plan, self.ranges = rng, plan, ranges
        self.all, self.open = cells, open_cells

    def digits_at(self, cell):
        return self.ranges[cell[2]] if cell[2:] else self.plan.digits

    def cell(self):
        return self.rng.choice(self.open if self.rng.random() < 0.8 else self.all)

    def line(self, least=1, most=5):
        return [self.cell() for _ in range(self.rng.randint(least, most))]

    def area(self, least=1, most=4):
        cells = list(dict.fromkeys(self.line(least, most)))
        return cells if len(cells) >= least else self.area(least, most)

    def digit(self, cells):
        return self.rng.choice(self.digits_at(self.rng.choice(cells)))

    def digits(self, cells, most=3):
        return [self.digit(cells) for _ in range(self.rng.randint(1, most))]

    def total(self, cells):
        return sum(self.digit([cell]) for cell in cells)

    def small(self, least=0):
        return self.rng.randint(least, max(least, self.plan.digits[-1]))

    def flip(self):
        return self.rng.random() < 0.5

    def outside(self):
        height, width = self.plan.extent
        row, column = self.rng.randrange(height), self.rng.randrange(width)
        return self.rng.choice([(row, -1), (row, width), (-1, column), (height, column)])

    def grid_line(self, least=1):
        return [cell[:2] for cell in self.line(least)]

    def pattern(self, cells, depth=2):
        symbols = [SYMBOLS[self.digit(cells)] for _ in range(2)]
        atoms = [".", symbols[0], "[{}{}]".format(*symbols), f"[^{symbols[1]}]"]
        atoms.append("[{}-{}]".format(*sorted(symbols)))
        if depth:
            inner = (self.pattern(cells, depth - 1) for _ in range(self.rng.randint(1, 2)))
            atoms += [f"({'|'.join(inner)})"] * 2
        repeats = ["", "", "*", "*", "+", "?", "{2}", "{0,2}", "{1,}", "{0}"]
        parts = range(self.rng.randint(1, 3))
        return "".join(self.rng.choice(atoms) + self.rng.choice(repeats) for _ in parts)

    def table(self, cells):
        fillings = product(*map(self.digits_at, cells))
        return [filling for filling in fillings if self.flip()]

    def automaton(self, cells):
        """Small, or too wide for a vector, and with several ways on."""
        count, alphabet = self.rng.choice([3, 40]), {-1}.union(*map(self.digits_at, cells))
        ways = (step for step in product(range(count), sorted(alphabet)) for _ in range(2))
        steps = [(*step, self.rng.randrange(count)) for step in ways if self.rng.random() < 0.45]
        breaks = self.rng.choices(range(len(cells) + 1), k=self.rng.choice([0, 0, 1, 2]))
        starts = range(1 + count // 2)
        return c.Automaton(cells, starts, steps, range(1, count, 2), breaks=breaks)

    def weighted_sum(self, cells):
        weights = self.rng.choice([[1], [1, -1], [1, -1, 2, -3, 0, 10], [1, 100, -99]])
        weights = self.rng.choices(weights, k=len(cells))
        terms = zip(weights, cells, strict=True)
        return c.Sum(cells, sum(weight * self.digit([cell]) for weight, cell in terms), weights)

    def connected(self):
        group = self.cell()[2:]
        cells = [cell for cell in self.all if cell[2:] == group and self.rng.random() < 0.9]
        cells = cells or [next(cell for cell in self.all if cell[2:] == group)]
        size = self.rng.choice([None, self.rng.randint(1, len(cells))])
        return c.Connected(cells, self.digits(cells, 2 * len(self.digits_at(cells[0]))), size)

    def groups(self, length=None):
        return [self.line(length or 1, length or 3) for _ in range(self.rng.randint(2, 3))]


# Each takes the dice, and a line of cells that it may use.
MAKERS = {
    c.Given: lambda d, line: c.Given(line[0], *d.digits(line[:1])),
    c.Sum: Dice.weighted_sum,
    c.EqualSums: lambda d, _: c.EqualSums(*d.groups()),
    c.Contains: lambda d, line: c.Contains(line, d.digits(line), d.flip()),
    c.SameDigits: lambda d, _: c.SameDigits(*d.groups(d.rng.randint(1, 4))),
    c.CountingCircles: lambda d, _: c.CountingCircles(d.area(1, 7)),
    c.CountDistinct: lambda d, line: c.CountDistinct(d.cell(), line),
    c.Regex: lambda d, line: c.Regex(line, d.pattern(line)),
    c.Automaton: Dice.automaton,
    c.Custom: lambda d, _: c.Custom(cells := d.area(1, 3), d.table(cells)),
    c.Connected: lambda d, _: d.connected(),
    c.Lunchbox: lambda d, _: c.Lunchbox(cells := d.area(1, 5), d.total(cells[2:][d.flip() :])),
    c.FullRank: lambda d, _: c.FullRank(d.outside(), 4 * d.small(1) - d.rng.randrange(4), d.flip()),
    c.Cage: lambda d, _: c.Cage(cells := d.area(), d.rng.choice([None, d.total(cells)])),
    c.Clone: lambda d, _: c.Clone(*d.groups(d.rng.randint(1, 2))[:2]),
    c.Quadruple: lambda d, _: c.Quadruple(cells := d.area(3), d.digits(cells)),
    c.Arrow: lambda d, line: c.Arrow(d.line(1, 2), line),
    c.Difference: lambda d, _: c.Difference(d.area(2, 2), d.small(1)),
    c.Ratio: lambda d, _: c.Ratio(d.area(2, 2), d.small(2)),
    c.XV: lambda d, _: c.XV(d.area(2, 2), d.rng.choice("XV")),
    c.Whispers: lambda d, line: c.Whispers(line, d.small()),
    c.Lockout: lambda d, _: c.Lockout(d.line(2), d.small()),
    c.Sandwich: lambda d, _: c.Sandwich(d.outside(), d.small() + d.small() * d.flip()),
    c.XSum: lambda d, _: c.XSum(d.outside(), d.small(1) + d.small() * d.rng.randrange(3)),
    c.Skyscraper: lambda d, _: c.Skyscraper(d.outside(), d.small(1)),
    c.LittleKiller: lambda d, _: c.LittleKiller(d.outside(), d.small() + d.small(), "DR"),
}
for kind in (c.ExtraRegion, c.Thermo, c.Renban, c.Nabner, c.Odd, c.Even, c.Minimum, c.Maximum):
    MAKERS[kind] = lambda d, _, kind=kind: kind(d.area())
for kind in (c.RowIndexer, c.ColumnIndexer, c.BoxIndexer):
    MAKERS[kind] = lambda d, line, kind=kind: kind(line[:1])
for kind in (c.SlowThermo, c.Palindrome, c.Entropic, c.Modular, c.Zipper, c.RegionSum):
    MAKERS[kind] = lambda _, line, kind=kind: kind(line)
for kind in (c.Between, c.DoubleArrow):
    MAKERS[kind] = lambda d, _, kind=kind: kind(d.line(3))

WHOLE_GRID = [c.AntiKing(), c.AntiKnight(), c.DisjointGroups(), c.UntiedRanks()]
WHOLE_GRID += [c.NonConsecutive(), c.NegativeRatio(), c.NegativeXV()]
