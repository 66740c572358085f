"""Seeds under other rules are a stored format. If a pin fails, mend the code: never the value."""

import hashlib
import operator
import os

import numpy as np
import pytest

import bitdoku
from bitdoku import Rules, generate, minimize, shuffle
from bitdoku.constraints import Cage, Thermo
from helpers.support import houses_of, run_python
from oracles import rules_seed_reference as reference
from oracles.seed_reference import Stream, dig

CAGED = Rules(6, Cage("r1c1 r1c2", 7), Thermo("r3c3 r4c3 r5c3"))
FULLER = generate(20, seed=7, rules=12, clues=90)
SIXES = generate(20, seed=7, rules=6)
VARIANTS = ["killer", "jigsaw", "thermo", "arrow", "kropki", "xv", "sandwich", "renban", "whispers"]

PINNED = {
    "generate(300, seed=0, rules=4)": "e55042b0d907e770",
    "generate(300, seed=0, rules=6)": "15328d53c07a7041",
    "generate(2, seed=0, rules=16)": "3aefca87b43a6086",
    "generate(1, seed=0, rules=25)": "389b36e424a8f44d",
    "generate(1, seed=0, rules=17)": "9982264f34de7a7b",
    "generate(20, seed=1, rules=6, clues=(0, 12))": "cfefaaf4ef3b20b8",
    "generate(20, seed=1, rules=10, clues=(0, 99), symmetry='rotate180')": "78e8cd01704993cf",
    "generate(20, seed=1, rules=7, clues=(0, 30), symmetry='diagonal')": "da2a1f83b96a75fa",
    "generate(5, seed=2, rules='diagonals windoku')": "eb505ff9d7489c7d",
    "generate(5, seed=2, rules='disjoint antiking')": "f516d6137c4d4cfd",
    "generate(3, seed=2, rules='antiknight antiking nonconsecutive')": "f131041033da227a",
    "generate(1, seed=2, rules='16x16 antiknight')": "ee69efa0e68296b3",
    "generate(1, seed=2, rules='25x25 windoku', clues=625)": "a8c42d2fa2d4774c",
    "generate(20, seed=3, rules=CAGED)": "1b0d01a14d49c1e6",
    "generate(8, seed=4, variant='killer')": "3dfaf7d177403375",
    "generate(8, seed=4, variant='jigsaw')": "3526b18455bc5281",
    "generate(8, seed=4, variant='thermo')": "f56cdb071b83e48f",
    "generate(8, seed=4, variant='arrow')": "cb53b4c5ee6683d2",
    "generate(8, seed=4, variant='kropki')": "c7c371e49be8e883",
    "generate(8, seed=4, variant='xv')": "b8afb8553d3e5f0f",
    "generate(8, seed=4, variant='sandwich')": "cc64c0b33adb75e6",
    "generate(8, seed=4, variant='renban')": "a23aac9a86512037",
    "generate(8, seed=4, variant='whispers')": "705c27c8e833693c",
    "generate(8, seed=5, variant=VARIANTS, rules=7)": "97293c2ea8575e86",
    "generate(8, seed=5, variant=['killer', 'arrow'], rules=CAGED, clues=2)": "c2eb7b000a6139a8",
    "generate(1, seed=5, variant='killer', rules=14)": "e715398276822ae4",
    "minimize(FULLER, seed=8, start=9, rules=12)": "4c0b2e846debe42c",
    "shuffle(SIXES, seed=8, start=9, copies=3, rules=6)": "a06d86db436f7eec",
}


def digest(call):
    """Of the cells, and of any rules in their native form, which no change of spelling affects."""
    result = eval(call, {**vars(bitdoku), **globals()})
    data = np.array(result).tobytes()
    for rules in (grid.rules for grid in result if "variant=" in call):
        wire = sorted((kind, sorted(cells), list(values)) for kind, cells, values in rules._wire)
        data += rules._labels + repr(wire).encode()
    return hashlib.sha256(data).hexdigest()[:16]


@pytest.mark.parametrize("call", PINNED)
def test_pinned_output(call):
    assert digest(call) == PINNED[call]


def test_the_portable_backend_gives_the_pinned_output():
    calls = [call for call in PINNED if "rules=6" in call or "VARIANTS" in call]
    code = f"from test_rules_seeds import digest\nfor call in {calls}: print(digest(call))"
    environment = {**os.environ, "BITDOKU_BACKEND": "portable"}
    output = run_python(code, env=environment, cwd=os.path.dirname(__file__)).stdout
    assert output.split() == [PINNED[call] for call in calls]


def counter(rules):
    return lambda grid: bitdoku.count_solutions(grid, limit=2, rules=rules)


def layout_of(rules, more_houses=(), **options):
    houses = [house.tolist() for house in houses_of(rules)]
    return reference.Layout(rules.size, [*houses, *more_houses], **options)


def plain(rules):
    return rules, layout_of(rules, box=rules.box)


EDGES = [(at, at + 1) for at in range(36) if at % 6 < 5] + [(at, at + 6) for at in range(30)]
CONSECUTIVE = [(a, b, lambda x, y: abs(x - y) == 1) for a, b in EDGES]
KINGS = [
    (at, at + 6 + by, operator.eq) for at in range(30) for by in (-1, 1) if 0 <= at % 6 + by < 6
]


@pytest.mark.parametrize(
    ("rules", "layout"),
    [
        *map(plain, [Rules(4), Rules(5), Rules(6, box=(3, 2)), Rules(10)]),
        (Rules("6x6 diagonals"), layout_of(Rules(6), [range(0, 36, 7), range(5, 31, 5)])),
        (Rules("6x6 nonconsecutive"), layout_of(Rules(6), clashes=CONSECUTIVE)),
        (Rules("6x6 antiking"), layout_of(Rules(6), clashes=KINGS)),
        (CAGED, layout_of(CAGED, bound=[0, 1, 14, 20, 26])),
    ],
)
def test_generate_follows_the_documented_format(rules, layout):
    for index, puzzle in enumerate(generate(3, seed=11, start=5, rules=rules), 5):
        assert np.array_equal(puzzle, reference.generate(11, index, layout, counter(rules)))


@pytest.mark.parametrize(
    ("size", "symmetry", "counts"), [(5, "rotate90", [12, 13, 16]), (6, "mirror", [12, 14, 16])]
)
def test_clues_and_symmetry_follow_the_documented_format(size, symmetry, counts):
    rules, layout = plain(Rules(size))
    puzzles = generate(6, seed=12, rules=rules, symmetry=symmetry, clues=(11, 16))
    for index, puzzle in enumerate(puzzles):
        expected = reference.generate(12, index, layout, counter(rules), symmetry, counts)
        assert np.array_equal(puzzle, expected)


@pytest.mark.parametrize("rules", [Rules(4), Rules(6), Rules(12, box=(4, 3))])
def test_minimize_and_shuffle_follow_the_documented_format(rules):
    full = np.array(generate(3, seed=13, rules=rules, clues=rules.size**2))
    copies = shuffle(full, seed=14, start=2, copies=2, rules=rules)
    minimal = minimize(full, seed=14, start=2, rules=rules)
    for at, grid in enumerate(full):
        stream = Stream(14, 2 + at, 1, 0)
        assert np.array_equal(copies[1, at], reference.transformed(grid, rules.box, stream))
        order = Stream(14, 2 + at, 0, 1).shuffled(range(grid.size))
        assert np.array_equal(minimal[at], dig(grid, order, 0, lambda g: counter(rules)(g) == 1))
