"""The techniques on constraints: what each says, and what it rests on."""

import re

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku import constraints as c
from helpers.support import ROOT
from helpers.variant_cases import TECHNIQUES, example

REASONS = {
    "cage_combination": "11 in four cells is 1+2+3+5.",
    "confined_digit": "But 1+4 would leave row 3 no place for its 2 (r3c5 or r3c6).",
    "blocked_combination": "But 2+4 would leave r3c4 (2 or 4) with no candidate.",
    "innie": "Box 2 totals 21, and the cages of 8 and 8 total 16. So r2c6 = 5 (21 - 16).",
    "outie": "Box 6 totals 21, and the cages of 15 and 9 total 24. So r4c5 = 3 (24 - 21).",
    "arrow_bounds": "With 6 in r1c2, r1c2 + r2c2 would be at least 7 (6+1), and r1c3 at most 6.",
    "thermometer_bounds": "can in turn be only 1 to 3; 2 to 4; 3 to 5; 4 to 6.",
    "law_of_leftovers": "Rows 1, 2 and 3 hold the same digits as regions 1, 2 and 4.",
    "x_sum_combination": "only 3 and then 1+5 or 2+4.",
    "forcing_net": "r4c3 is 3, the last place in the diagonal at r1c6.",
}


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_technique_gives_a_true_step_with_its_reason(technique):
    puzzle, step = example(technique)
    solution = np.asarray(bitdoku.solve(puzzle))
    assert step.placements or step.eliminations
    assert all(solution[row, column] == digit for row, column, digit in step.placements)
    assert all(solution[row, column] != digit for row, column, digit in step.eliminations)
    assert REASONS.get(technique, "") in str(step)
    assert bool(step.constraints) == bool(puzzle.rules.constraints)


def test_a_step_lists_the_constraints_that_it_uses():
    puzzle, step = example("outie")
    box = {(row, column) for row in (4, 5) for column in (3, 4, 5)}
    assert step.constraints == [cage for cage in puzzle.rules.constraints if box & {*cage.cells}]
    [house] = step.to_dict()["houses"]
    assert (house["kind"], house["index"], {*map(tuple, house["cells"])}) == ("box", 5, box)
    assert bitdoku.hint(bitdoku.generate(seed=1)).constraints == []


def test_a_sum_says_which_digits_it_must_do_without():
    words = str(bitdoku.explain(bitdoku.generate(1, seed=3, variant="killer")[0]))
    assert "Without 4, 8 in three cells is 1+2+5." in words


def test_uniqueness_is_not_used_on_cells_that_a_constraint_concerns():
    # Without the thermometer, r1c1, r1c2, r3c1 and r3c2 could swap their 1s and 2s.
    rules = Rules(4, c.Thermo("r1c1 r1c2"))
    assert bitdoku.count_solutions("..343412..434321", rules=4, limit=3) == 2
    puzzle = Grid("...43412..434321", rules=rules)
    assert bitdoku.hints(puzzle, techniques=["unique_rectangle", "hidden_rectangle", "bug"]) == []


def test_a_line_is_read_along_where_its_fillings_are_too_many():
    rules = Rules(6, c.Regex([(0, column) for column in range(6)], "[12].*[56][34]"))
    step = bitdoku.hint(bitdoku.generate(rules=rules, seed=1), techniques="case_analysis")
    assert "read along the regular expression at r1c1" in str(step).lower()


def test_the_manual_shows_every_technique():
    page = (ROOT / "docs" / "variant-techniques.md").read_text("utf-8")
    shown = set(re.findall(r'<img src="variant-techniques/(\w+)\.svg"', page))
    drawn = {path.stem for path in (ROOT / "docs" / "variant-techniques").iterdir()}
    classic = {path.stem for path in (ROOT / "docs" / "techniques").iterdir()}
    with pytest.raises(ValueError, match="choose from") as raised:
        bitdoku.hint(example("innie")[0], techniques="?")
    known = set(str(raised.value).split("from ")[1].split(", "))
    assert shown == drawn == known - classic == set(TECHNIQUES)
