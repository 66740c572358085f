"""`generate(variant=...)`: the constraints that it makes, and how they look."""

import itertools
from collections import Counter

import numpy as np
import pytest

import bitdoku
from bitdoku import Rules, Status, generate
from bitdoku.constraints import Cage, Thermo, Whispers
from helpers.support import houses_of
from test_generate_rules import is_minimal

KINDS = {
    "killer": {"cage"},
    "jigsaw": set(),
    "thermo": {"thermo"},
    "arrow": {"arrow"},
    "kropki": {"difference", "ratio"},
    "xv": {"xv"},
    "sandwich": {"sandwich"},
    "renban": {"renban"},
    "whispers": {"whispers"},
}
LINES = ["thermo", "arrow", "renban", "whispers"]
LINED = Rules(4, *(Whispers([(row, at) for at in range(4)], 1) for row in range(4)))


def cells_of(rules, *kinds):
    """The (row, column) cells of each constraint of these kinds."""
    wire = (cells for kind, cells, _ in rules._wire if kind in kinds)
    return [[divmod(cell, rules.size) for cell in cells] for cells in wire]


def is_connected(cells):
    reached = {cells[0]}
    for _ in cells:
        reached |= {a for a in cells for b in reached if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1}
    return len(reached) == len(cells)


@pytest.mark.parametrize("size", [4, 6, 7, 9])
@pytest.mark.parametrize("variant", KINDS)
def test_puzzles_are_unique_and_minimal_with_constraints_of_their_own(variant, size):
    puzzles = generate(6, seed=1, variant=variant, rules=size)
    assert (bitdoku.analyze(puzzles).status == Status.UNIQUE).all()
    assert bitdoku.check(bitdoku.solve(puzzles), puzzles).all()
    assert all(is_minimal(np.array(puzzle), puzzle.rules) for puzzle in puzzles)
    assert {kind for puzzle in puzzles for kind, _, _ in puzzle.rules._wire} == KINDS[variant]
    assert len({puzzle.rules for puzzle in puzzles}) > 1


def test_cages_are_connected_and_small_and_need_no_givens():
    sizes = Counter()
    for puzzle in generate(30, seed=2, variant="killer"):
        cages = cells_of(puzzle.rules, "cage")
        assert sorted(itertools.chain(*cages)) == list(np.ndindex(9, 9))
        assert all(map(is_connected, cages))
        assert not np.any(puzzle)
        sizes.update(map(len, cages))
    assert set(sizes) == {1, 2, 3, 4, 5}
    assert sizes[1] < sizes.total() / 15


@pytest.mark.parametrize("size", [5, 6, 9, 12])
def test_regions_are_connected_and_far_from_boxes(size):
    boxes = [set(house) for house in houses_of(Rules(size))[2 * size :]]
    for puzzle in generate(5, seed=3, variant="jigsaw", rules=size, clues=size**2):
        regions = houses_of(puzzle.rules)[2 * size :]
        assert len(regions) == size
        assert all(is_connected([divmod(cell, size) for cell in cells]) for cells in regions)
        shared = [max((len(box & set(cells)) for box in boxes), default=0) for cells in regions]
        assert max(shared) < size
        assert sum(shared) <= 0.8 * size**2


@pytest.mark.parametrize("rules", [Rules(6), Rules(9, Thermo("r1c1 r2c2 r3c3 r4c4")), Rules(16)])
def test_lines_neither_touch_nor_cross(rules):
    for puzzle in generate(10, seed=4, variant=LINES, rules=rules, clues=rules.size**2):
        assert {kind for kind, _, _ in puzzle.rules._wire} == set(LINES)
        lines = [np.array(line) for line in cells_of(puzzle.rules, *LINES)]
        assert all((abs(np.diff(line, axis=0)).max(axis=1) == 1).all() for line in lines)
        # Lines that cross share a cell, or the middle of a step.
        points = np.concatenate([*lines, *((line[1:] + line[:-1]) / 2 for line in lines)])
        assert len(np.unique(points, axis=0)) == len(points)


@pytest.mark.parametrize(
    ("variant", "is_marked"),
    [("kropki", lambda a, b: b in (a + 1, 2 * a)), ("xv", lambda a, b: a + b in (5, 10))],
)
def test_every_true_mark_is_shown(variant, is_marked):
    puzzle = generate(seed=5, variant=variant)
    grid = bitdoku.solve(puzzle)
    pairs = itertools.combinations(np.ndindex(9, 9), 2)
    true = [[a, b] for a, b in pairs if is_marked(*sorted([grid[a], grid[b]]))]
    assert sorted(cells_of(puzzle.rules, *KINDS[variant])) == list(filter(is_connected, true))


@pytest.mark.parametrize(
    "rules", [Rules("diagonals"), Rules("antiknight"), Rules(8, Cage("r1c1 r1c2", 3))], ids=repr
)
def test_variants_keep_the_rules_that_they_are_given(rules):
    for puzzle in generate(3, seed=6, variant=["jigsaw", "killer", "renban"], rules=rules):
        assert set(rules.constraints) < set(puzzle.rules.constraints)
        assert puzzle.rules.regions is not None
        assert sum(map(len, cells_of(puzzle.rules, "cage"))) == rules.size**2
        assert bitdoku.analyze(puzzle).status == Status.UNIQUE


def test_clues_and_symmetry_apply_to_the_givens():
    for puzzle in generate(3, seed=7, variant="arrow", clues=21, symmetry="rotate180"):
        clues = np.array(puzzle) > 0
        assert clues.sum() == 21
        assert np.array_equal(clues, np.flip(clues))


def test_results_depend_on_neither_threads_nor_the_split_nor_the_order_of_names():
    whole = generate(4200, seed=8, variant=["arrow", "thermo"], rules=4, threads=3)
    assert generate(200, seed=8, start=4000, variant=["thermo", "arrow"], rules=4) == whole[4000:]
    assert generate(seed=8, start=7, variant=("thermo", "arrow"), rules=4, threads=1) == whole[7]
    assert generate(0, variant="xv") == []


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"variant": "thermos"}, ValueError, "'thermo', .* not 'thermos'"),
        ({"variant": []}, ValueError, "at least one"),
        ({"variant": "samurai"}, ValueError, "pass it as rules='samurai'"),
        ({"variant": 3}, TypeError, "variant must be a name"),
        ({"variant": "thermo", "clues": 0}, ValueError, "clues must be from"),
        ({"variant": "xv", "pattern": "1" * 81}, ValueError, "not for variants"),
        ({"variant": "jigsaw", "rules": "disjoint"}, ValueError, "the disjoint groups rule needs"),
        (
            {"variant": "jigsaw", "rules": Rules(4, regions="AAAB CABB CCDB CDDD")},
            ValueError,
            "theirs",
        ),
        ({"variant": "arrow", "rules": LINED}, ValueError, "no room"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(options, error, message):
    with pytest.raises(error, match=message):
        generate(**options)


def test_a_jigsaw_is_found_where_the_usual_start_allows_no_grid():
    options = {"seed": 1, "rules": "5 diagonals", "variant": "jigsaw"}
    puzzles = generate(12, threads=1, **options)
    assert generate(5, start=7, threads=2, **options) == puzzles[7:]
    for puzzle in puzzles:
        grid, houses = np.asarray(bitdoku.solve(puzzle, unique=True)), houses_of(puzzle.rules)
        groups = [grid.diagonal(), grid[::-1].diagonal(), *(grid.ravel()[it] for it in houses)]
        assert [sorted(group) for group in groups] == [[1, 2, 3, 4, 5]] * 17
        rows = [house.tolist() for house in houses[:5]]
        assert any(house.tolist() not in rows for house in houses[10:])
