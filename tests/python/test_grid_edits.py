"""A grid's title and author, its cells by name, and adding and removing its constraints."""

import pickle

import pytest

import bitdoku
from bitdoku import Board, Grid, Rules, load, solve
from bitdoku import constraints as c
from bitdoku._cli import main

PUZZLE = bitdoku.generate(seed=1)
TITLED = Grid(PUZZLE, title='=Dawn, "early"', author="Zoë")
SMALL = Grid("1" + "." * 15, rules=4, title="Small")


def heading(grid):
    return grid.title, grid.author


def test_a_heading_is_no_part_of_equality():
    assert (TITLED, hash(TITLED), heading(PUZZLE)) == (PUZZLE, hash(PUZZLE), (None, None))
    assert heading(Grid(TITLED, title="Dusk")) == ("Dusk", "Zoë")
    assert heading(Grid(TITLED, author="")) == (TITLED.title, None)
    with pytest.raises(TypeError, match="title must be a string"):
        Grid(PUZZLE, title=7)


@pytest.mark.parametrize(
    "way",
    [
        Grid,
        solve,
        lambda grid: solve([PUZZLE, grid])[1],
        lambda grid: bitdoku.analyze(grid).solution,
        lambda grid: next(bitdoku.solutions(grid)),
        lambda grid: bitdoku.minimize(grid, seed=1),
        lambda grid: bitdoku.shuffle([grid], seed=1, copies=2)[1][0],
        lambda grid: grid.add(c.AntiKing()).remove("antiking"),
        lambda grid: Grid(grid.link()),
        lambda grid: load(grid.to_fpuzzles())[0],
        lambda grid: eval(repr(grid)),
        lambda grid: pickle.loads(pickle.dumps(grid)),
        lambda grid: solve(pickle.loads(pickle.dumps(Board(grid)))),
        lambda grid: Board(Board(grid)).grid,
    ],
)
def test_a_heading_goes_with_the_grid(way):
    assert heading(way(TITLED)) == heading(TITLED)


@pytest.mark.parametrize("count", [1, 60])
@pytest.mark.parametrize("suffix", ["csv", "tsv", "json", "jsonl", "parquet", "txt"])
def test_a_file_keeps_the_headings(suffix, count, tmp_path):
    path, puzzles = tmp_path / f"puzzles.{suffix}", [PUZZLE, TITLED] * count
    bitdoku.write(path, puzzles, solutions=solve(puzzles))
    assert [(it, it.unread, *heading(it)) for it in load(path)] == [
        (it, (), *heading(it)) for it in puzzles
    ]
    assert len(bitdoku.read(path)) == len(puzzles)
    assert b',"=' not in path.read_bytes()


def test_the_command_keeps_the_heading_of_a_variant(tmp_path):
    path = tmp_path / "shown.jsonl"
    assert main(["show", SMALL.add("diagonals").link(), "-o", str(path)]) == 0
    assert load(path)[0].title == "Small"


def test_a_cell_may_be_named():
    assert (SMALL["r1c1"], SMALL["R4C4"]) == (1, 0)
    board = Board(SMALL)
    board.place("r1c2", 2)
    board.eliminate("r1c3", digit=3)
    assert board.candidates("r1c3") == board.candidates(0, 2) == (4,)
    board.erase("r1c2")
    assert board.grid == SMALL
    with pytest.raises(IndexError, match="r5c1 is off the 4x4 grid"):
        board.place("r5c1", 1)
    with pytest.raises(ValueError, match="like 'r1c2'"):
        SMALL["a1"]


def test_a_given_of_one_digit_is_a_clue():
    grid = SMALL.add(c.Given("r1c2", 2), c.Given("r1c1", 1), c.Cage("r4c1 r4c2", 7), "diagonals")
    assert grid == Grid("12" + "." * 14, rules=Rules(4, c.Cage("r4c1 r4c2", 7), "diagonals"))
    assert grid.remove("diagonals", c.Cage("r4c2 r4c1", 7), c.Given("r1c2", 2)) == SMALL


def test_one_mark_can_go_from_among_others():
    grid = SMALL.add(c.Odd("r1c1"), c.Odd("r2c2"))
    assert grid.remove(c.Odd("r2c2")) == SMALL.add(c.Odd("r1c1"))


@pytest.mark.parametrize("rule", [c.Given("r1c1", 2), c.Given("r2c2", 2), c.AntiKing()])
def test_only_what_is_there_can_be_removed(rule):
    with pytest.raises(ValueError, match="the puzzle has no"):
        SMALL.remove(rule)


def test_an_edited_grid_has_nothing_unread():
    [grid] = load({"grid": "1" + "." * 15, "sums": [[3, 4]]}, rules=4)
    assert grid.unread
    assert grid.add().unread == grid.remove(c.Given("r1c1", 1)).unread == ()


def test_what_rules_respell_can_still_be_removed():
    one, other = c.Odd("r1c2"), c.Even("r2c2")
    assert SMALL.add(c.AnyOf(one, other)).remove(c.AnyOf(other, one)) == SMALL
    window = c.ExtraRegion("r2c2 r2c3 r3c2 r3c3")
    assert SMALL.add(window).remove(window) == SMALL
