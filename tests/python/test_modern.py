"""The modern ladder: where its techniques fire, and that every step and link is sound."""

import json
import random
import re
from collections import defaultdict
from itertools import product

import numpy as np
import pytest

import bitdoku
from bitdoku import explain, hint, hints
from helpers.support import PENCIL_MARKS, RATED, SHARED, needs_shared
from helpers.technique_cases import technique_cases
from oracles.eureka import Eureka
from oracles.reasoning import CELLS, PEERS, Notes

CASES = list(technique_cases())
FORCING = ("nishio", "multiple_forcing_chain", "dynamic_forcing_chain")
TURBOTS = {"skyscraper", "two_string_kite", "turbot_fish", "empty_rectangle"}
CHAINS = TURBOTS | {"w_wing", "x_chain", "xy_chain", "aic"}
HARD = [puzzle for puzzle, rating in RATED.items() if rating > 6]


def solution_of(puzzle):
    return bitdoku.to_string(bitdoku.solve(puzzle))


def assert_agrees(step, solution):
    assert step.placements or step.eliminations
    assert all(solution[9 * r + c] == str(digit) for r, c, digit in step.placements), step
    assert all(solution[9 * r + c] != str(digit) for r, c, digit in step.eliminations), step


def pencil_marks(notes, solution):
    left = (notes.open.get(cell, {int(digit)}) for cell, digit in zip(CELLS, solution, strict=True))
    return "".join(str(d) if d in digits else "." for digits in left for d in range(1, 10))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.technique}-{case.fires}")
def test_a_technique_fires_only_where_it_should(case):
    step = case.step()
    assert (step is not None) == case.fires
    if step:
        assert step.technique == case.technique
        assert (step.placements, step.eliminations) == (case.placements, case.eliminations)
        assert_agrees(step, solution_of(case.puzzle))


def test_every_technique_has_both_cases():
    names = set()
    for ladder in "explainer", "modern":
        with pytest.raises(ValueError, match="choose from") as raised:
            hint(HARD[0], techniques=["none"], ladder=ladder)
        names.update(str(raised.value).split("choose from ")[1].split(", "))
    assert {case[:2] for case in CASES} == set(product(names, [True, False]))


def our_name(name):
    """The technique that covers one of HoDoKu's."""
    name = re.sub(r"^(siamese|dual)_|_type_\d$|_plus_1$", "", name)
    name = re.sub(r".*(nice_loop|aic)$", "aic", name)
    name = re.sub(r"colors_.*", "coloring", name)
    return name.replace("sashimi", "finned").replace("locked", "naked")


@needs_shared
def test_hints_find_the_eliminations_of_hodokus_cases():
    found = defaultdict(list)
    for line in (SHARED / "ratings" / "techniques.jsonl").read_text().splitlines():
        case = json.loads(line)
        if (name := our_name(case["technique"])) not in {ours.technique for ours in CASES}:
            continue
        filled = "".join(map(max, case["givens"], case["placed"]))
        board = bitdoku.Board(filled)
        for row, column, index in np.argwhere(bitdoku.candidates(filled)).tolist():
            if case["candidates"][81 * row + 9 * column + index] == ".":
                board.eliminate(row, column, index + 1)
        effects = {
            c for s in hints(board, techniques=[name]) for c in s.placements + s.eliminations
        }
        found[name].append(set(map(tuple, case["placements"] + case["eliminations"])) <= effects)
    assert sum(map(len, found.values())) > 480
    assert {name for name, hits in found.items() if sum(hits) < 0.95 * len(hits)} == set()


@pytest.mark.parametrize("puzzle", HARD[::6])
def test_every_open_step_is_sound_and_the_first_is_the_next(puzzle):
    solution, notes, board = solution_of(puzzle), Notes(puzzle), bitdoku.Board(puzzle)
    for step in explain(puzzle, ladder="modern"):
        if step.rating > 3:
            steps = hints(board)
            assert str(steps[0]) == str(step)
            assert [s.rating for s in steps] == sorted(s.rating for s in steps)
            assert len({(s.technique, *s.placements, *s.eliminations) for s in steps}) == len(steps)
            for other in steps:
                assert_agrees(other, solution)
                if other.technique in CHAINS:
                    Eureka(notes).check(other)
        notes.apply(step, solution)
        board.apply(step)
    assert not notes.open


def shortest_xy_chains(notes):
    """By elimination: the fewest bivalue cells that give it, found by trying every path."""
    pairs = {cell: digits for cell, digits in notes.open.items() if len(digits) == 2}
    paths, fewest = [([cell], z, z) for cell in pairs for z in pairs[cell]], {}
    while paths and len(paths[0][0]) <= 7:
        longer = []
        for path, z, off in paths:
            (on,) = pairs[path[-1]] - {off}
            for cell in PEERS[path[0]] & PEERS[path[-1]] if on == z else ():
                if z in notes.open.get(cell, ()):
                    fewest.setdefault((*cell, z), len(path))
            nexts = (PEERS[path[-1]] & pairs.keys()) - set(path)
            longer += [([*path, cell], z, on) for cell in nexts if on in pairs[cell]]
        paths = longer
    return fewest


def test_each_elimination_comes_with_its_shortest_chain():
    count = 0
    for puzzle in HARD[::2]:
        solution, notes = solution_of(puzzle), Notes(puzzle)
        for step in explain(puzzle, ladder="modern"):
            if step.rating > 4:
                steps = hints(pencil_marks(notes, solution), techniques=["xy_chain"])
                for victim, fewest in shortest_xy_chains(notes).items():
                    lengths = [len(s.cells) for s in steps if victim in s.eliminations]
                    assert min(lengths, default=99) <= fewest, (puzzle, victim)
                    count += 1
            notes.apply(step, solution)
    assert count > 200


def test_a_missing_candidate_counts_only_where_the_digits_alone_are_unique():
    """Each solution has two digits crosswise, and only a pencil mark forbids their swap."""
    rng, rectangles = random.Random(1), 0
    for solution in bitdoku.to_string(bitdoku.solve(bitdoku.generate(40, seed=1))):
        grid = {cell: int(digit) for cell, digit in zip(CELLS, solution, strict=True)}
        for (a, b), (c, d) in product(CELLS, CELLS):
            corners = [(a, b), (c, d), (a, d), (c, b)]
            x, also_x, y, also_y = (grid[corner] for corner in corners)
            if (
                a < c
                and b < d
                and (x, y) == (also_x, also_y)
                and (a // 3 == c // 3 or b // 3 == d // 3)
            ):
                left = {cell: {digit} for cell, digit in grid.items()}
                left |= {cell: {grid[cell], rng.randint(1, 9)} for cell in rng.sample(CELLS, 45)}
                left |= {corner: {x, y} for corner in corners[:3]}
                left[c, b] = {y, *rng.sample(sorted(set(range(1, 10)) - {x}), 4)}
                marks = "".join(
                    str(n) if n in left[cell] else "." for cell in CELLS for n in range(1, 10)
                )
                if bitdoku.count_solutions(marks, limit=2) == 1:
                    rectangles += 1
                    for step in hints(marks, techniques=["unique_rectangle", "hidden_rectangle"]):
                        assert_agrees(step, solution)
    assert rectangles > 100


@pytest.mark.parametrize("marks", PENCIL_MARKS[:3])
def test_pencil_marks_are_explained_soundly(marks):
    solution, notes = solution_of(marks), Notes(marks)
    for step in explain(marks, ladder="modern"):
        notes.apply(step, solution)
    assert not notes.open


def test_a_forcing_chain_is_listed_only_as_the_last_resort():
    case = next(case for case in CASES if case[:2] == ("multiple_forcing_chain", True))
    assert [step.technique for step in hints(case.board())] == ["multiple_forcing_chain"]
    assert not {step.technique for step in hints(HARD[0])} & set(FORCING)


def test_the_default_ladder_names_a_pattern():
    case = next(case for case in CASES if case[:2] == ("skyscraper", True))
    step = hint(case.board(), techniques=["x_chain"])
    assert (step.technique, step.rating) == ("x_chain", 6.6)
    assert re.search("In this (skyscraper|turbot fish|two-string kite)", str(step))
    assert [link["strong"] for link in step.to_dict()["links"]] == [False, True] * 2 + [False]
