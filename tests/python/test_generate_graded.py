"""`generate` for a difficulty or a technique, under other rules than classic."""

import numpy as np
import pytest

import bitdoku
from bitdoku import Rules, generate
from bitdoku import constraints as c
from bitdoku._cli import main

BANDS = {"easy": (1, 1.4), "medium": (1.5, 2.4), "hard": (2.5, 4.9), "diabolical": (5, 7.5)}
KINDS = {
    "6x6": {"rules": 6},
    "X": {"rules": "diagonals"},
    "from zero": {"rules": Rules(6, digits=range(6))},
    "twodoku": {"rules": "twodoku"},
    "own rules": {"rules": Rules(6, c.Odd("r1c1"), c.Cage("r6c5 r6c6", 7)), "variant": "renban"},
    "jigsaw": {"variant": "jigsaw"},
    "killer": {"variant": "killer"},
    "thermo": {"variant": "thermo"},
    "killer from zero": {"rules": Rules(6, digits=range(6)), "variant": "killer jigsaw"},
    "mixed": {"rules": 6, "variant": "jigsaw arrow whispers"},
}


def hardest(puzzle):
    return max(bitdoku.explain(puzzle), key=lambda step: step.rating)


@pytest.mark.parametrize("band", BANDS)
@pytest.mark.parametrize("kind", KINDS)
def test_each_puzzle_is_proper_and_in_its_band(kind, band):
    low, high = BANDS[band]
    for start in range(2):
        puzzle = generate(difficulty=band, seed=1, start=start, **KINDS[kind])
        assert bitdoku.count_solutions(puzzle, limit=2) == 1
        assert low <= bitdoku.rate(puzzle) <= high
        assert np.count_nonzero(puzzle) < np.count_nonzero(bitdoku.solve(puzzle)) * 0.6


@pytest.mark.parametrize(
    ("technique", "options"),
    [
        ("naked_single", {"rules": 6}),
        ("xy_wing", {"rules": 6}),
        ("naked_pair", {"rules": "diagonals", "difficulty": "hard"}),
        ("law_of_leftovers", {"variant": "jigsaw"}),
        ("cage_combination", {"rules": 6, "variant": "killer"}),
        ("innie", {"rules": 6, "variant": "killer"}),
        ("thermometer_bounds", {"variant": "thermo"}),
        ("forcing_net", {"variant": "jigsaw"}),
    ],
)
def test_the_technique_is_that_of_the_hardest_step(technique, options):
    for start in range(2):
        puzzle = generate(technique=technique, seed=2, start=start, **options)
        assert hardest(puzzle).technique == technique


def test_clues_and_symmetry_go_with_a_band():
    puzzles = generate(10, rules=6, difficulty="hard", clues=(11, 14), symmetry="rotate180", seed=3)
    assert set(np.count_nonzero(puzzles, axis=(1, 2))) <= {12, 14}
    assert np.array_equal(puzzles != 0, puzzles[:, ::-1, ::-1] != 0)
    assert (bitdoku.rate(puzzles, rules=6) >= 2.5).all()


def test_a_hard_killer_has_cages_over_the_grid_and_no_givens():
    for killer in generate(3, variant="killer", difficulty="hard", seed=4):
        cells = [cell for cage in killer.rules.constraints for cell in cage.cells]
        assert sorted(cells) == list(np.ndindex(9, 9))
        assert not np.any(killer)


def test_marks_go_where_all_of_them_would_be_too_easy():
    puzzle = generate(rules=6, variant="kropki xv sandwich", difficulty="diabolical", seed=5)
    assert bitdoku.rate(puzzle) >= 5
    assert {c.Difference, c.Sandwich, c.XV} <= set(map(type, puzzle.rules.constraints))


def test_a_result_depends_only_on_its_number():
    options = {"rules": 6, "variant": "killer", "difficulty": "hard", "seed": 6}
    whole = generate(12, threads=2, **options)
    assert whole[7:] == generate(5, start=7, threads=1, **options)
    assert len(set(whole)) == 12


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"rules": 6, "difficulty": "easy"}, "15...6..2..4.........2.3.6.....1..6."),
        ({"rules": 6, "difficulty": "hard"}, ".....2..1......5..4...3652...3..6..."),
        (
            {"rules": 6, "variant": "jigsaw", "technique": "naked_single"},
            "....3........136......4.......52....",
        ),
    ],
)
def test_a_seed_keeps_its_puzzle(options, line):
    """Only a corrected rating of one of the classic techniques may change these."""
    assert bitdoku.to_string(np.asarray(generate(seed=1, **options)), rules=6) == line


def test_bands_of_one_seed_have_unrelated_solutions():
    easy, hard = (generate(rules="diagonals", difficulty=band, seed=7) for band in ("easy", "hard"))
    assert bitdoku.solve(easy) != bitdoku.solve(hard)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": 4, "difficulty": "hard"}, r"rated 2.5 to 4.9 is impossible .* met only 1\.\d"),
        (
            {"rules": Rules(4, digits=range(1, 6)), "difficulty": "easy"},
            r"options: no step rated up to 1\.4 could fill a cell",
        ),
        (
            {"rules": 4, "difficulty": "easy", "clues": 16},
            "rated 1.0 to 1.4 is impossible .* options$",
        ),
        (
            {"rules": 6, "variant": "killer", "difficulty": (1.0, 1.1), "clues": 0},
            r"options: the search met none with fewer than \d+ clues",
        ),
        ({"rules": 6, "difficulty": 0.5}, "no puzzle rated 0.5: ratings in reach are 1.0 to"),
        ({"rules": 6, "difficulty": "easy", "technique": "x_wing"}, "those of x_wing are 3.2"),
        ({"rules": 4, "technique": "innie"}, "hardest step is innie needs a variant"),
        ({"rules": 6, "technique": "nishio"}, "no technique 'nishio' outside classic"),
        ({"rules": "4x4 antiking", "difficulty": "easy"}, "these rules allow no grid"),
    ],
)
def test_a_goal_that_cannot_be_had_is_refused(options, words):
    with pytest.raises(ValueError, match=words):
        generate(3, seed=8, **options)


def test_the_search_heeds_its_timeout():
    with pytest.raises(TimeoutError):
        generate(rules=16, difficulty=(11, 12), seed=9, timeout=0.05)


def test_the_command_prints_the_same_puzzles(capfd):
    command = "generate 2 --rules 6 --variant thermo --difficulty medium --seed 1"
    assert main(command.split()) == 0
    expected = generate(2, rules=6, variant="thermo", difficulty="medium", seed=1)
    assert bitdoku.load(capfd.readouterr().out) == expected
