"""A puzzle's own rules survive every conversion, container, file and command, or it is an error."""

import contextlib
import copy
import io
import json
import pickle
import random
from functools import partial

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, Rules, generate, load, solve, to_string
from bitdoku import constraints as c
from bitdoku._cli import main
from helpers.every_constraint import EVERY
from helpers.support import EMPTY

pytestmark = pytest.mark.filterwarnings("ignore")

KILLER = generate(variant="killer", seed=1)
VARIANTS = ["killer", "jigsaw", "thermo", "arrow", "kropki", "xv", "sandwich", "renban", "whispers"]
RULES = ["diagonals", "6 antiking", Rules(6, box=(3, 2)), Rules(6, box=(1, 6)), "10 diagonals"]
RULES += [(4, 6), "twodoku", Rules(digits=range(9)), Rules(4, digits=range(1, 6))]
RULES += [Rules(4, grids=[], box=(2, 2)), Rules(4, grids=[(0, 0), (2, 2)])]


def seeded_puzzles():
    """Proper puzzles, each with rules that its digits do not tell."""
    rng = random.Random(17)
    yield from (generate(seed=rng.randrange(1000), rules=rules) for rules in RULES)
    yield from (generate(seed=rng.randrange(1000), variant=name) for name in VARIANTS[:2])
    for size in 4, 6, 6, 7:
        yield generate(seed=rng.randrange(1000), rules=size, variant=rng.sample(VARIANTS, 2))
    # Its one hidden cell has one digit, so it adds no solution.
    yield generate(seed=1, rules=4).add(c.Hidden("spare", 1, range(1)))
    product = c.Custom("r1c1 r4c4", lambda a, b: a * b == 6)
    yield generate(seed=rng.randrange(1000), rules=Rules(4, product))


PUZZLES = list(seeded_puzzles())


def printed(function, *arguments):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        function(*arguments)
    return text.getvalue()


def plain_like(grid):
    return np.zeros_like(np.asarray(grid))


TEXTS = {
    "str": str,
    "repr": repr,
    "repr of a list": lambda grid: repr([grid]),
    "link": Grid.link,
    "f-puzzles": lambda grid: json.dumps(grid.to_fpuzzles(), indent=1),
    "line": to_string,
    "line of a link": lambda grid: to_string(grid.link()),
    "line of an array": lambda grid: to_string(np.asarray(grid), rules=grid.rules),
    "line with zeros": partial(to_string, blank="0"),
    "rows": partial(to_string, style="grid"),
    "boxed": partial(to_string, style="boxed"),
    "show": partial(printed, bitdoku.show),
    "show a batch": lambda grid: printed(bitdoku.show, [grid]),
    "show with a solution": lambda grid: printed(bitdoku.show, grid, solve(grid)),
    "board": lambda grid: str(Board(grid)),
    "repr of a board": lambda grid: repr(Board(grid)),
    "to_csv": lambda grid: pd.DataFrame({"puzzle": [grid]}).to_csv(),
    "to_csv of a Series": lambda grid: pd.Series([grid], name="puzzle").to_csv(index=False),
    "JSON record": lambda grid: json.dumps({"puzzle": grid}, default=str),
    "minimize a link": lambda grid: bitdoku.minimize(grid.link(), seed=1),
}
CONTAINERS = {
    "pickle": lambda grid: [pickle.loads(pickle.dumps(grid))],
    "pickle of a board": lambda grid: [pickle.loads(pickle.dumps(Board(grid)))],
    "copy": lambda grid: [copy.copy(grid), copy.deepcopy(grid), Grid(grid)],
    "board": lambda grid: [Board(grid), Board(grid).grid],
    "tuple": lambda grid: (grid, grid),
    "object array": lambda grid: np.array([grid, grid], dtype=object),
    "Series": lambda grid: pd.Series([grid, grid]),
    "column": lambda grid: pd.DataFrame({"puzzle": [grid, grid]})["puzzle"],
    "strings": lambda grid: np.array(to_string([grid, grid])),
    "Series of strings": lambda grid: to_string(pd.Series([grid, grid])),
    "to_array": lambda grid: bitdoku.to_array([grid]),
    "to_array of a link": lambda grid: bitdoku.to_array([grid.link()]),
    "after an array": lambda grid: [plain_like(grid), grid],
    "after many arrays": lambda grid: [plain_like(grid)] * 500 + [grid],
    "after lists": lambda grid: [plain_like(grid).tolist(), grid],
    "after a line": lambda grid: ["." * np.size(grid), grid],
    "Series after an array": lambda grid: pd.Series([plain_like(grid), grid]),
}
WHOLE = {"str", "link", "f-puzzles", "line", "line of a link", "line of an array", "pickle", "copy"}
WHOLE |= {"pickle of a board", "tuple", "object array", "Series", "column", "strings"}
"""The ways that may not refuse a puzzle which f-puzzles can state."""


def same_or_refused(way, grid, must_arrive=False):
    """`way` gives puzzles, of which the last must be `grid`."""
    try:
        found = way()
    except (ValueError, TypeError):
        assert not must_arrive or grid.rules == PUZZLES[-1].rules
    else:
        assert found[-1:] == [grid]


@pytest.mark.parametrize("name", TEXTS)
def test_text_reads_back_whole_or_not_at_all(name):
    for grid in PUZZLES:
        try:
            text = TEXTS[name](grid)
        except ValueError:
            assert grid is PUZZLES[-1] or (name == "line with zeros" and 0 in grid.rules.digits)
            continue
        same_or_refused(lambda text=text: load(io.StringIO(text)), grid, name in WHOLE)
        for size in None, grid.rules.size:
            with contextlib.suppress(ValueError):
                assert Grid(solve(text, rules=size), rules=grid.rules) == solve(grid)
            with pytest.raises(ValueError):  # noqa: PT011
                bitdoku.read(io.StringIO(text), rules=size)


@pytest.mark.parametrize("name", CONTAINERS)
def test_a_container_gives_the_true_solution_or_an_error(name):
    for grid in PUZZLES:
        for size in None, grid.rules.size:

            def way(grid=grid, size=size):
                last = list(solve(CONTAINERS[name](grid), rules=size))[-1]
                return [Grid(last, rules=grid.rules)]

            same_or_refused(way, solve(grid), name in WHOLE and size is None)


SUFFIXES = ["txt", "csv", "tsv", "json", "jsonl", "npy", "parquet", "txt.gz", "sdk"]


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_file_holds_the_rules_or_is_refused(suffix, tmp_path):
    path = tmp_path / f"puzzles.{suffix}"
    for grid in PUZZLES:
        for puzzles, options in [
            ([grid], {}),
            ([grid], {"solutions": [solve(grid)]}),
            (np.asarray(grid), {"rules": grid.rules}),
        ]:

            def way(puzzles=puzzles, options=options):
                bitdoku.write(path, puzzles, **options)
                return load(path)

            same_or_refused(way, grid, suffix in ("txt", "json", "jsonl"))


@pytest.mark.parametrize("suffix", ["txt", "csv", "jsonl", "npy"])
@pytest.mark.parametrize("style", ["line", "grid", "boxed"])
def test_the_command_shows_the_rules_or_fails(style, suffix, tmp_path):
    path = tmp_path / f"shown.{suffix}"
    for grid in PUZZLES[:-1]:
        if main(["show", grid.link(), "--style", style, "-o", str(path)]) == 0:
            same_or_refused(lambda: load(path), grid, (style, suffix) == ("line", "txt"))


def test_the_command_generates_and_solves_under_the_rules(tmp_path):
    puzzles, solutions = str(tmp_path / "puzzles.txt"), str(tmp_path / "solutions.txt")
    assert main(["generate", "3", "--seed", "1", "--rules", "diagonals", "-o", puzzles]) == 0
    assert load(puzzles) == generate(3, seed=1, rules="diagonals")
    assert main(["solve", puzzles, "-o", solutions]) == 0
    assert bitdoku.check(bitdoku.read(solutions), load(puzzles)).all()


@pytest.mark.parametrize("rule", EVERY[:-1], ids=repr)
def test_the_line_of_each_constraint_reads_back_equal(rule):
    grid = Grid(EMPTY, rules=Rules(9, rule))
    assert Grid(str(grid)) == grid
    assert to_string(grid) == str(grid)
    assert "\n" not in str(grid)


def test_a_full_grid_gives_its_digits():
    solution = solve(KILLER)
    digits = "".join(map(str, np.asarray(solution).flat))
    assert str(solution) == to_string(solution) == solve(KILLER.link()) == digits
    assert np.array_equal(bitdoku.to_array(solution), solution)


def test_to_array_wants_the_rules_stated():
    with pytest.raises(InvalidPuzzleError, match=r"puzzle 1: .*drop its rules"):
        bitdoku.to_array([Grid(EMPTY), KILLER])
    assert np.array_equal(bitdoku.to_array(KILLER, rules=KILLER.rules), np.zeros((9, 9)))


def test_pickles_keep_their_stored_form():
    assert KILLER.__reduce__()[1:] == ((EMPTY,),)
    assert Board(KILLER).__reduce__()[1] == (EMPTY,)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_generate_gives_grids_where_an_array_would_lose_a_rule(rules):
    puzzles = generate(3, seed=1, rules=rules)
    assert puzzles[0] == generate(seed=1, rules=rules)
    assert bitdoku.check(np.array(solve(puzzles)), rules=rules).all()
    assert generate(0, rules=rules) == []


def test_shuffling_a_link_keeps_its_boxes():
    grid = PUZZLES[2]
    copies = bitdoku.shuffle([grid.link()] * 2, seed=1, copies=2)
    assert [list(map(Grid, each)) for each in copies] == bitdoku.shuffle(
        [grid] * 2, seed=1, copies=2
    )


def test_an_answer_must_keep_its_own_rules_too():
    wrong = Grid(solve(EMPTY), rules=KILLER.rules)
    assert not bitdoku.check(wrong, EMPTY)
    answers = [wrong, solve(KILLER), Grid(solve(EMPTY))]
    assert bitdoku.check(answers, EMPTY).tolist() == [False, True, True]
