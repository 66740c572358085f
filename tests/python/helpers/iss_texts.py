"""Seeded random puzzles in ISS's text, with every type of item and a few solutions each."""

import base64
import itertools
import random
import string

import numpy as np

import bitdoku

BASE64 = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
SHAPES = {
    "4x4": (4, 4, range(1, 5)),
    "4x4~0-3": (4, 4, range(4)),
    "4x4~6": (4, 4, range(1, 7)),
    "4x4~0-4": (4, 4, range(5)),
    "4x6": (4, 6, range(1, 7)),
    "5x5": (5, 5, range(1, 6)),
    "6x6": (6, 6, range(1, 7)),
    "3x4~3~Raw": (3, 4, range(1, 4)),
    "4x4~9": (4, 4, range(1, 10)),
}
LINES = [
    *["Thermo", "Renban", "Palindrome", "Zipper", "Between", "DoubleArrow", "AllDifferent"],
    *["Arrow", "CountingCircles", "CountDistinct", "EqualityCage", "ValueIndexing", "Entropic"],
]
NUMBERED = {
    **{"Whisper": 3, "Lockout": 3, "Cage": 12, "Sum": 12, "SumLine": 7, "Lunchbox": 5},
    **{"RellikCage": 8, "Modular": 6, "SameValues": 2},
}
OUTSIDE = {"XSum": 11, "Skyscraper": 4, "HiddenSkyscraper": 4, "NumberedRoom": 4, "FullRank": 16}
EDGE_CELLS = ["R1C3", "R2C1", "R4C2", "R3C4", "R1C4"]
WHOLE = [
    *["AntiKing", "AntiKnight", "AntiTaxicab", "AntiConsecutive", "StrictKropki", "StrictXV"],
    *["Diagonal~1", "Diagonal~-1", "DisjointSets", "Windoku", "NoBoxes", "RegionSameValues"],
    *["GlobalEntropy", "GlobalMod", "DutchFlatmates", "Doppelganger", "RegionSize~6"],
    *[
        "FullRankTies~any",
        "FullRankTies~none",
        "ConnectedValues~~1_2_3",
        "ConnectedValues~~1_3_4~9",
    ],
    *[
        "NoBoxes.Jigsaw~0001021123312233",
        "Jigsaw~0001021123312233",
        "NoBoxes.Jigsaw~0001011122222222",
    ],
]
RELATIONS = [
    *[int.__lt__, int.__ge__, int.__ne__, int.__eq__, lambda a, b: abs(a - b) > 1],
    *[lambda a, b: abs(a - b) == 1, lambda a, b: abs(a - b) != 1, lambda a, b: a + b == 5],
    *[lambda a, b: a == 2 * b or b == 2 * a, lambda a, b: 0 < abs(a - b) < 3],
    *[lambda a, b: (a + b) % 2, lambda a, b: (2 * a + b) % 3],
]


def bit_string(flags):
    flags = [*map(bool, flags), *[False] * 5]
    sixes = (flags[at : at + 6] for at in range(0, len(flags) - 5, 6))
    return "".join(BASE64[sum(bit << at for at, bit in enumerate(six))] for six in sixes)


def packed(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.shape = self.rng.choice([*SHAPES])
        self.height, self.width, self.digits = SHAPES[self.shape]
        self.extra = []

    def path(self, least=2, most=4, span=None):
        """Mostly a walk from cell to cell, which now and then comes back or leaves the grid."""
        rng, (height, width) = self.rng, span or (self.height, self.width)
        cells = [(rng.randrange(height), rng.randrange(width))]
        for _ in range(rng.randint(least, most) - 1):
            around = itertools.product(*(range(at - 1, at + 2) for at in cells[-1]))
            near = [(r, c) for r, c in around if 0 <= r < height and 0 <= c < width]
            cells.append(rng.choice([it for it in near if it not in cells] or near))
        names = [f"R{row + 1}C{column + 1}" for row, column in cells]
        if self.extra and not span and rng.random() < 0.4:
            names[rng.randrange(len(names))] = rng.choice(self.extra)
        return "~".join(names)

    def some_digits(self, most):
        return "_".join(map(str, self.rng.choices(self.digits, k=self.rng.randint(1, most))))

    def machine(self):
        """Two states with a step for most symbols, in the packed form."""
        rng, symbols = self.rng, len(self.digits) + 1
        bits = f"010000{symbols - 1:04b}11{rng.randrange(2)}"
        for _ in range(2):
            mask = [rng.random() < 0.9 for _ in range(symbols)]
            bits += "".join(f"{bit:d}" for bit in mask) + "".join(rng.choices("01", k=sum(mask)))
        bits += "0" * (-len(bits) % 8)
        return packed(int(bits, 2).to_bytes(len(bits) // 8))

    def local(self, depth=0, span=None):
        rng, path = self.rng, lambda *lengths: self.path(*lengths, span=span)
        key = bit_string(
            itertools.starmap(rng.choice(RELATIONS), itertools.product(self.digits, repeat=2))
        )
        numbered, clue = rng.choice([*NUMBERED]), rng.choice([*OUTSIDE])
        line = f"{rng.choice('RC')}{rng.randint(1, self.height)}"
        pattern = rng.choice([".*[12]", "[^1]*", "(1|2.)*3?", ".{2,3}", "[1-3]+.", "(|1).*2"])
        choices = [
            *[lambda: f".{rng.choice(LINES)}~{path(3, 4)}"] * 6,
            *[lambda: f".{numbered}~{rng.randint(1, NUMBERED[numbered])}~{path()}"] * 6,
            *[
                lambda: (
                    f".{rng.choice(['WhiteDot', 'BlackDot', 'X', 'V', 'GreaterThan'])}~{path(2, 3)}"
                )
            ]
            * 2,
            *[lambda: f".{rng.choice(['Pair', 'PairX'])}~{key}~_n~{path()}"] * 4,
            lambda: f".~{path(1, 1)}_{self.some_digits(3)}",
            lambda: f".Sum~{rng.randint(-2, 5)}_=_2_-1_1~{path(3, 3)}",
            lambda: f".SumLine~{rng.randint(3, 7)}~{path(3, 5)}~LOOP",
            lambda: f".EqualSum~{path(1, 2)}~-~{path(1, 2)}",
            lambda: f".RegionSumLine~{path(3, 5)}",
            lambda: f".PillArrow~2~R1C2~R1C1~{path(4, 6)}",
            lambda: f".Contain{rng.choice(['AtLeast', 'Exact'])}~{self.some_digits(2)}~{path()}",
            lambda: f".LookAndSay~{rng.randrange(2)}{rng.choice('12')}{rng.randrange(2)}3~{path()}",
            lambda: f".Quad~R{rng.randint(1, 2)}C1~{self.some_digits(2).replace('_', '~')}",
            lambda: f".Regex~{packed(pattern.encode())}~{path()}",
            lambda: (
                f".NFA~{self.machine()}~_m~{path(1, 2)}{rng.choice(['~', '~-~', '~-~-~'])}{path()}"
            ),
        ]
        if not span:
            choices += [
                *[lambda: f".{clue}~{line}{'~' * rng.randint(1, 2)}{rng.randint(1, OUTSIDE[clue])}"]
                * 4,
                lambda: f".Sandwich~{rng.randrange(6)}~{line}",
                lambda: f".LittleKiller~{rng.randint(3, 9)}~{rng.choice(EDGE_CELLS)}",
                lambda: f".Indexing~{rng.choice('RC')}~R{rng.randint(1, 3)}C{rng.randint(1, 4)}",
            ]
        if depth < 2:

            def children():
                return "".join(self.local(depth + 1, span) for _ in range(rng.randint(1, 2)))

            choices += [lambda: f".Or{children()}{children()}.End"] * 4 + [
                lambda: f".And{children()}.End"
            ]
        if not (depth or span):
            copies = bit_string([rng.random() < 0.7 for _ in range(2)])
            choices += [lambda: f".Replicate~{copies}{self.local(1, (3, 3))}.End"] * 2
        return rng.choice(choices)()

    def text(self):
        rng, items = self.rng, [f".Shape~{self.shape}"]
        if rng.random() < 0.2:
            items.append(".Var~A~~2")
            self.extra = ["VA1", "VA2"]
        if rng.random() < 0.35:
            items.append(f".{rng.choice(WHOLE)}")
        elif self.height == self.width == 4 and rng.random() < 0.15:
            clue = f"{rng.choice(['Arrow', 'Count'])}~{self.path(1, 1, (4, 4))}~{rng.randrange(2)}"
            items.append(f".NoBoxes.ChaosConstruction.Chaos{clue}")
        items += [self.local() for _ in range(rng.randint(0, 2))]
        rules = bitdoku.Rules(
            (self.height, self.width), digits=self.digits, grids=[] if "Raw" in self.shape else None
        )
        empty = np.zeros(rules.shape, np.uint8)
        empty[0, rng.randrange(self.width)] = rng.randint(1, len(self.digits))
        grid = np.asarray(bitdoku.solve(empty, rules=rules, threads=1)).tolist()
        cells = list(itertools.product(range(self.height), range(self.width)))
        blanks = (
            15
            if len(self.digits) == 4
            else 5
            if len(self.digits) > 6
            else len(cells) // 2 + len(cells) // 4 * (len(cells) > 16)
        )
        for row, column in rng.sample(cells, len(cells) - min(blanks, len(cells))):
            items.append(f".~R{row + 1}C{column + 1}_{self.digits[grid[row][column] - 1]}")
        return "".join(items)


def random_text(seed):
    return Writer(seed).text()
