"""A step on constraints states its rule, and every number in it can be checked on the board."""

# Steps write products with the multiplication sign.
# ruff: noqa: RUF001, RUF002

import re
from collections import Counter

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku import constraints as c
from helpers.random_rules import MAKERS
from test_explain_rules import GROUPS, SIX, WORLDS, random_puzzle

CELL = r"r\d+c\d+"
SIDE = rf"(?:\d+×)?(?:{CELL}|\d+)(?: \+ (?:\d+×)?(?:{CELL}|\d+))*"
SUMS = [c.Cage, c.Arrow, c.Sum, c.EqualSums, c.Zipper, c.DoubleArrow, c.RegionSum, c.LittleKiller]


def name_of(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def weights(side):
    """The weight of each cell in "2×r1c1 + r1c2 + 3", and under None the constant."""
    found = Counter()
    for term in side.split("+"):
        times, _, what = term.strip().rpartition("×")
        if what.isdigit():
            found[None] += int(times or 1) * int(what)
        else:
            found[what] += int(times or 1)
    return found


def value(side, digits):
    return sum(times * (digits[cell] if cell else 1) for cell, times in weights(side).items())


def check_house_total(step, filled, solution):
    """Work out anew each number that a step derives from the total of some houses."""
    told = step.to_dict()
    facts, left, right, working = re.match(
        rf"(.*?)\. So ({SIDE}) = ({SIDE})(?: \((.*?)\))?\.", told["text"]
    ).groups()
    inside = {name_of(cell) for house in told["houses"] for cell in house["cells"]}
    stated = [int(re.search(r"totals? (\d+)", facts)[1])]
    assert stated[0] == sum(solution[cell] for cell in inside)

    cages = [rule for rule in step.constraints if isinstance(rule, c.Cage)]
    summed = {name_of(cell) for cage in cages for cell in cage.cells}
    if cages:
        stated.append(int(re.search(r"cages? [^.]*?totals? (\d+)", facts)[1]))
        assert stated[-1] == sum(cage.sum for cage in cages)
    for one, other in re.findall(rf"has ({SIDE}) = ({SIDE})", facts):
        assert value(one, solution) == value(other, solution)
        summed |= set(re.findall(CELL, f"{one} {other}"))
        stated.append(weights(one)[None] + weights(other)[None])
    named = {cell: int(digit) for cell, digit in re.findall(rf"({CELL}) is (\d+)", facts)}
    assert named.items() <= filled.items()
    for place, cells in [("left inside", inside - summed), ("that stick out", summed - inside)]:
        said = re.search(rf"filled cells {place} make (\d+)", facts)
        stated.append(int(said[1]) if said else 0)
        assert stated[-1] == sum(filled.get(cell, 0) for cell in cells - named.keys())

    assert value(left, solution) == value(right, solution)
    if working:
        added, *taken = (value(part, {}) for part in working.split(" - "))
        assert added - sum(taken) == weights(left)[None] + weights(right)[None]
        used = Counter(map(int, re.findall(r"\d+\b(?!×)", working)))
        assert used <= Counter([*stated, *named.values()])


def check_bounds(line):
    """Each bound is what its working makes, and the two leave no number between them."""
    bounds = re.findall(r"at (least|most) (\d+)(?: \((.*?)\))?", line)
    assert all(int(bound) == value(working, {}) for _, bound, working in bounds if working)
    limits = dict.fromkeys(["least", "most"], line.rpartition(", not ")[2].rstrip("."))
    limits |= {which: bound for which, bound, _ in bounds}
    assert int(limits["least"]) > int(limits["most"])


def check_numbers(puzzle):
    """Check the steps of a puzzle, and count those of each sort."""
    digits = puzzle.rules.digits

    def digits_in(grid):
        ranks = np.ndenumerate(np.asarray(grid))
        return {name_of(cell): digits[rank - 1] for cell, rank in ranks if rank}

    filled, solution, checked = digits_in(puzzle), digits_in(bitdoku.solve(puzzle)), Counter()
    for step in bitdoku.explain(puzzle):
        text, *lines = str(step).splitlines()
        try:
            if re.search(r"\): (Box|Row|Column|Region)\w* [^.]*? totals? \d+, ", text):
                check_house_total(step, filled, solution)
                checked["totals"] += 1
            for line in lines:
                if re.match(r"\s*With .* would be at ", line):
                    check_bounds(line)
                    checked["bounds"] += 1
        except AssertionError as error:
            error.add_note(str(step))
            raise
        filled |= {name_of(placed): placed[2] for placed in step.placements}
    return checked


@pytest.mark.parametrize("variant", ["arrow", "killer", "killer arrow"])
def test_the_numbers_of_generated_puzzles_are_true(variant):
    puzzles = bitdoku.generate(6, variant=variant, seed=1)
    assert sum(map(check_numbers, puzzles), Counter())["totals"]


@pytest.mark.parametrize("world", ["six", "from zero", "two grids"])
def test_the_numbers_of_any_sums_are_true(world):
    puzzles = [random_puzzle(*WORLDS[world], seed, SUMS)[0] for seed in range(25)]
    assert sum(map(check_numbers, puzzles), Counter()).keys() == {"totals", "bounds"}


def test_a_bulb_is_named_apart_from_the_cells_of_the_house():
    steps = bitdoku.explain(bitdoku.generate(variant="arrow", seed=1, start=2))
    assert "and r1c2 is 9. So " in str(steps[24])
    assert " = 27 (45 - 2×9)." in str(steps[24])
    words = "r3c4 is 9, and the other filled cells left inside make 40. So r4c4 = 4 (9 + 40 - 45)."
    assert words in str(steps[220])


def test_a_bound_includes_the_constant_of_its_side():
    total = c.Sum("r5c4 r5c5 r6c4", -6, (-1, -1, 3))
    rules = Rules(6, c.Modular("r4c5 r5c4"), total, c.Thermo("r2c2 r3c3"), digits=range(1, 8))
    words = str(bitdoku.explain(Grid("...5.2....13....5.237.4.6.1.....4..5", rules=rules)))
    assert "3×r6c4 + 6 would be at least 15 (3×3+6), and r5c4 + r5c5 at most 13 (7+6)." in words
    assert "r4c5 and r5c4 leave different remainders on division by 3. r4c5 is 4, so" in words


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (c.Entropic("r1c1 r2c2"), "r1c1 and r2c2 lie in different thirds (1/2, 3/4 and 5/6)"),
        (c.Modular("r1c1 r2c2 r3c3 r4c4"), "any three successive cells leave different remainders"),
        (c.Between("r1c1 r2c2 r3c3"), "each inner digit lies strictly between r1c1 and r3c3"),
        (c.Zipper("r1c1 r2c2 r3c3"), "from its middle total the middle digit, so r1c1 + r3c3 ="),
        (c.RegionSum("r2c1 r2c2 r3c3"), "in each box total the same, so r2c1 + r2c2 = r3c3"),
        (c.Even("r1c1"), "r1c1 is even. That rule would be broken by 1, 3 or 5 in r1c1."),
        (c.Connected("r1c1 r1c2 r1c3", [1, 2], 2), "cells with 1 or 2 form one area of 2, joined"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_step_states_the_rule_that_it_uses(rule, words):
    puzzles = bitdoku.generate(10, rules=Rules(6, rule), seed=1)
    assert any(words in str(bitdoku.explain(puzzle)) for puzzle in puzzles)


def test_a_shared_exclusion_states_the_rules_that_it_names():
    puzzles = bitdoku.generate(30, rules=Rules(6, c.Palindrome("r1c1 r2c2 r3c3 r4c4")), seed=1)
    steps = [step for it in puzzles for step in bitdoku.explain(it)]
    exclusions = [str(step) for step in steps if step.technique == "shared_exclusion"]
    assert exclusions
    assert all(re.search(r"By the palindrome at r1c1, .* are equal\.", it) for it in exclusions)


@pytest.mark.parametrize("kind", MAKERS, ids=lambda kind: kind.__name__)
def test_each_kind_of_constraint_has_words_for_its_rule(kind):
    puzzle, _ = random_puzzle(SIX, GROUPS, 1, [kind] * 6)
    assert " binds " not in str(bitdoku.explain(puzzle))
