"""Shapes as values, and on their way through each kind of input, function and command."""

import copy
import pickle

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, Rules, SudokuError, solve, to_string
from bitdoku import constraints as c
from bitdoku._cli import main
from helpers.plans import PLANS, puzzles_of, rules_of
from helpers.shapes import LAYOUTS, covered, grids_of, overlapping, rows_of

SAMURAI, SOLUTION = overlapping("samurai", share=0.85)
SHADE = c.Hidden("shade", (1, 2), range(2))
EVERY_SHAPE = [rules_of(plan) for plan, _ in PLANS.values()]
EVERY_SHAPE += [*map(Rules, LAYOUTS), Rules(4, SHADE, c.Hidden("a", 3)), Rules("sohei antiking")]


@pytest.mark.parametrize("rules", EVERY_SHAPE, ids=lambda rules: repr(rules)[:50])
def test_rules_are_values(rules):
    rebuilt = eval(repr(rules), {"Rules": Rules, **vars(c)})
    assert rebuilt == rules == pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules)
    assert hash(rebuilt) == hash(rules)
    assert EVERY_SHAPE.count(rules) == 1 + (rules in (Rules("samurai"), Rules("twodoku")))


def test_spellings_agree():
    assert Rules((9, 9), digits=range(1, 10), grids=[(0, 0)]).is_classic
    assert Rules("4x6") == Rules((4, 6)) == Rules([4, 6], box=(2, 3))
    assert Rules("Gattai-8") == Rules(9, "gattai8")
    assert Rules("twodoku") == Rules(9, grids=np.array([(6, 6), (0, 0)]))
    assert Rules("antiking, samurai") == Rules("samurai", c.AntiKing())
    assert Rules(4, c.Hidden("a", 2, range(1, 5))) == Rules(4, c.Hidden("a", (1, 2)))
    assert Rules((2, 4), regions="AABB AABB") == Rules((2, 4))


def test_attributes():
    rules = Rules("twodoku")
    assert (rules.size, rules.shape, rules.grids) == (9, (15, 15), ((0, 0), (6, 6)))
    assert [Rules(size).digits for size in (4, (6, 2))] == [range(1, 5), range(1, 7)]
    assert [Rules(size).box for size in ((4, 6), (6, 4), (3, 8))] == [(2, 3), (3, 2), None]
    assert (Rules(grids=[]).box, Rules(grids=[], box=(3, 3)).box) == (None, (3, 3))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("Rules((0, 4))", "sides from 1 to 25"),
        ("Rules((4, 5, 6))", r"must be \(rows, columns\)"),
        ("Rules(digits=9)", "must be a range"),
        ("Rules(digits=range(1, 10**20))", "1 to 25 consecutive numbers"),
        ("Rules(digits=range(-1, 9))", "from 0 to 35"),
        ("Rules(digits=range(1, 20, 2))", "consecutive"),
        ("Rules(digits=range(1, 9))", r"grids=\[\] lets digits repeat"),
        ("Rules(grids=[(1, 1), (3, 3)])", "row 0"),
        ("Rules(grids=[(0, 0), (-3, 3)])", "row 0"),
        ("Rules(grids=[(0, 0), (10**30, 0)])", "span 100 rows"),
        ("Rules(grids=((0, n) for n in range(10**9)))", "at most 32 grids"),
        ("Rules(grids=(0, 0))", "top-left corners"),
        ("Rules('6x6 samurai')", "are 9x9"),
        ("Rules('samurai sumo')", "more than one layout"),
        ("Rules('samurai', Odd('r1c10'))", "r1c10 is in none of the grids"),
        ("Rules(4, Odd('a.r1c1'))", "no Hidden named 'a'"),
        ("Rules(4, Hidden('a', 2), Odd('a.r2c1'))", "off the 1x2 hidden cells"),
        ("Rules(4, Hidden('a', 2), Hidden('a', 3))", "two different groups"),
        ("Rules(4, Hidden('a', 4000), Hidden('b', 4000))", "4096 hidden cells"),
        ("Hidden('a b', 2)", "Hidden: the name"),
        ("Hidden('a', (100, 100))", "4096 hidden cells"),
    ],
)
def test_what_is_impossible_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        eval(call, {"Rules": Rules, **vars(c)})


@pytest.mark.parametrize("name", PLANS)
def test_each_kind_comes_back_with_the_same_solution(name):
    rules = rules_of(PLANS[name][0])
    array = next(puzzles_of(name, 1)).astype(np.uint8)
    solution, grid = solve(array, rules=rules), Grid(array, rules=rules)
    assert solution.shape == rules.shape
    assert solve(array.ravel().tolist(), rules=rules) == solution.ravel().tolist()
    assert solve([array.tolist()] * 2, rules=rules) == [solution.tolist()] * 2
    assert np.array_equal(solve(grid), solution)
    assert pickle.loads(pickle.dumps(solve(grid))) == solve(grid)
    line = repr(grid).split("'")[1]
    assert solve([line, line], rules=rules) == [to_string(solve(grid))] * 2
    assert bitdoku.check(solve(line, rules=rules), grid)
    assert np.array_equal(bitdoku.score(solution, grid).grid, solution)
    flags = bitdoku.candidates(grid)
    assert flags.shape == (*rules.shape, len(rules.digits))
    assert bitdoku.check(solve(flags, rules=rules), grid)
    counts = (
        bitdoku.count_solutions(it, rules=rules, limit=9) for it in (flags, Board(grid), line)
    )
    assert set(counts) == {len(list(zip(range(9), bitdoku.solutions(grid), strict=False)))}
    for style in "grid", "boxed":
        assert Grid(to_string(grid, style=style).split("\nRules")[0], rules=rules) == grid


def test_a_samurai_comes_back_as_it_came():
    rows = [["".join(row) for row in rows_of(grid)] for grid in (SAMURAI, SOLUTION)]
    assert solve(rows[0], rules="samurai") == rows[1]
    assert solve(np.array([rows[0]] * 2), rules="samurai").tolist() == [rows[1]] * 2
    assert solve("".join(rows[0]), rules="samurai") == "".join(rows[1])
    assert np.array_equal(solve(grids_of(SAMURAI), rules="samurai"), grids_of(SOLUTION))
    assert solve(grids_of(SAMURAI).tolist(), rules="samurai") == grids_of(SOLUTION).tolist()
    assert solve(to_string(grids_of(SAMURAI)), rules="samurai") == to_string(grids_of(SOLUTION))
    ragged = [list(map(int, row)) for row in rows_of(SAMURAI, "0", None)]
    assert solve(ragged, rules="samurai") == np.asarray(SOLUTION).tolist()
    assert solve([ragged] * 5, rules="samurai") == [np.asarray(SOLUTION).tolist()] * 5


def test_a_malformed_samurai_says_why():
    with pytest.raises(InvalidPuzzleError, match="r1c10"):
        solve(np.where(covered(SAMURAI.rules), SAMURAI, 1), rules="samurai")
    with pytest.raises(InvalidPuzzleError, match="disagree"):
        solve(grids_of(SAMURAI)[[2, 0, 1, 3, 4]], rules="samurai")
    with pytest.raises(InvalidPuzzleError, match='rules="samurai"'):
        solve(np.asarray(SAMURAI))
    with pytest.raises(InvalidPuzzleError, match="drop its rules"):
        bitdoku.to_array(SAMURAI)


def test_shapes_may_differ_in_a_list():
    others = [
        Grid("1.....", rules=(2, 3)),
        Grid("." * 81),
        Grid("0...", rules=Rules((2, 2), digits=range(2))),
    ]
    puzzles = [SAMURAI, *others]
    solutions = solve(puzzles)
    assert solutions == list(map(solve, puzzles))
    assert bitdoku.check(solutions, puzzles).all()
    assert bitdoku.score(to_string(solutions), puzzles).correct.all()


def test_a_frame_leaves_out_the_holes():
    grid = Grid("1" + "." * 35, rules=Rules(4, grids=[(0, 0), (2, 2)]))
    assert to_string(grid, style="boxed").splitlines() == [
        "+-----+-----+",
        "| 1 . | . . |",
        "| . . | . . |",
        "+-----+-----+-----+",
        "| . . | . . | . . |",
        "| . . | . . | . . |",
        "+-----+-----+-----+",
        "      | . . | . . |",
        "      | . . | . . |",
        "      +-----+-----+",
        "Rules(4, grids=[(0, 0), (2, 2)])",
    ]


def test_zero_is_a_digit_where_the_range_has_it():
    grid = Grid("0.2." + "." * 12, rules=Rules(4, digits=range(4)))
    assert (grid[0, 0], grid["r1c2"], grid["r1c3"]) == (0, None, 2)
    assert np.asarray(grid)[0].tolist() == [1, 0, 3, 0]
    assert to_string(solve(grid), symbols="a-d")[::2][:2] == "ac"
    with pytest.raises(ValueError, match="blank cannot be the digit 0"):
        to_string(grid, blank="0")
    board = Board(grid)
    assert board.candidates("r2c4") == (0, 1, 3)
    board.place("r2c4", 0)
    board.eliminate("r1c2", 1)
    assert (0, 1, 3) in board.singles()
    assert str(pickle.loads(pickle.dumps(board))) == str(board)
    with pytest.raises(SudokuError, match="from 0 to 3, not 4"):
        board.place("r4c4", 4)


def test_a_board_is_played_around_the_holes():
    board = Board(SAMURAI)
    with pytest.raises(SudokuError, match="r1c10 is in none of the grids"):
        board.place("r1c10", 1)
    for row, column in np.argwhere(np.asarray(SAMURAI) != SOLUTION):
        assert not board.solved
        board.place(row, column, SOLUTION[row, column])
    assert (board.solved, board.mistakes(), board.grid) == (True, [], SOLUTION)


def test_hidden_cells_have_names():
    assert SHADE[0, 1] == SHADE["r1c2"] == SHADE[1] == SHADE.cells[1] == (0, 1, "shade")
    assert c.Odd(SHADE[0, 1]) == c.Odd("shade.R1C2")
    with pytest.raises(IndexError):
        SHADE[1, 0]


def test_each_solution_has_its_own_hidden_digits():
    grid = Grid("1...", rules=Rules((2, 2), SHADE))
    assert not grid.hidden
    solutions = list(bitdoku.solutions(grid))
    shades = sorted(each.hidden["shade"].tolist() for each in pickle.loads(pickle.dumps(solutions)))
    assert shades == [[[0, 0]], [[0, 1]], [[1, 0]], [[1, 1]]]
    assert solve(grid).hidden["shade"].tolist() in shades


def test_the_command_takes_a_layout(tmp_path):
    source, answers = tmp_path / "samurai.txt", tmp_path / "solutions.npy"
    source.write_text("\n".join(map("".join, rows_of(SAMURAI))))
    for rules in [], ["--rules", "samurai"]:
        assert main(["solve", str(source), *rules, "-o", str(answers)]) == 0
        assert np.array_equal(np.load(answers), [SOLUTION])
    for name, style in ("a.txt", "line"), ("b.txt", "boxed"), ("c.csv", "line"), ("d.json", "line"):
        assert main(["solve", str(source), "--style", style, "-o", str(tmp_path / name)]) == 0
        assert bitdoku.load(tmp_path / name, rules="samurai") == [SOLUTION]


def test_the_command_prints_no_classics_for_a_samurai(tmp_path, capfd):
    source = tmp_path / "grids.txt"
    source.write_text("\n".join(to_string(grids_of(SAMURAI))))
    assert main(["solve", str(source)]) == 2
    printed = capfd.readouterr()
    assert (printed.out, "--rules samurai" in printed.err) == ("", True)
