"""Other sizes and rules through every kind: shapes, symbols, and rules that puzzles carry."""

import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, Rules
from bitdoku._kinds import batch
from bitdoku.constraints import Cage
from helpers.support import PUZZLE, SOLUTION

STANDARD = "123456789ABCDEFGHIJKLMNOP"


def full(size):
    """A solution, by shifting the first row."""
    height, width = Rules(size).box or (1, size)
    row, column = np.indices((size, size))
    return ((row % height * width + row // height + column) % size + 1).astype(np.uint8)


def dug(size):
    """A puzzle with that solution: a blank in each row, and every digit still there."""
    return np.where(np.eye(size)[::-1] * (np.arange(size) % 3 > 0), 0, full(size)).astype(np.uint8)


def line(grid, symbols=STANDARD, blank="."):
    return "".join((blank + symbols)[digit] for digit in grid.flat)


def rows(grid):
    return [line(row) for row in grid]


KINDS = {
    "line": line,
    "lines": lambda grid: [line(grid)] * 3,
    "string array": lambda grid: np.array([line(grid)] * 2),
    "Series": lambda grid: pd.Series([line(grid)] * 2),
    "flat": lambda grid: grid.ravel(),
    "stack": lambda grid: np.stack([grid] * 2),
    "lists": lambda grid: grid.tolist(),
    "rows": rows,
    "characters": lambda grid: np.array(list(line(grid))),
    "Grid": lambda grid: Grid(grid, rules=len(grid)),
}


@pytest.mark.parametrize("size", [4, 6, 7, 12, 16, 25])
@pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
def test_every_kind_at_every_size(make, size):
    puzzle, solution = make(dug(size)), make(full(size))
    for found in bitdoku.solve(puzzle, rules=size), bitdoku.analyze(puzzle, rules=size).solution:
        assert type(found) is type(solution)
        assert np.array_equal(found, solution)
    assert np.all(bitdoku.count_solutions(puzzle, limit=2, rules=size) == 1)
    assert np.all(bitdoku.check(solution, puzzle, rules=size))
    assert np.all(bitdoku.to_array(puzzle, rules=size) == dug(size))
    assert bitdoku.conflicts(puzzle, rules=size).shape[-2:] == (size, size)
    marks = bitdoku.candidates(puzzle, rules=size)
    assert np.all(bitdoku.solve(marks, rules=size) == full(size))


@pytest.mark.parametrize(
    ("size", "symbols", "blank"),
    [
        (16, STANDARD, "0"),
        (16, STANDARD.lower(), "x"),
        (16, "0123456789ABCDEF", "."),
        (16, "0123456789abcdef", "*"),
        (16, "ABCDEFGHIJKLMNOP", "0"),
        (12, "abcdefghijkl", "-"),
        (10, "0123456789", "."),
        (25, "ABCDEFGHIJKLMNOPQRSTUVWXY", "."),
    ],
)
def test_an_answer_comes_in_the_symbols_of_its_puzzle(size, symbols, blank):
    puzzle, solution = line(dug(size), symbols, blank), line(full(size), symbols)
    assert np.array_equal(bitdoku.to_array(puzzle, rules=size), dug(size))
    assert np.array_equal(bitdoku.to_array(list(puzzle), rules=size), dug(size))
    assert bitdoku.solve([puzzle, line(dug(size))], rules=size) == [solution, line(full(size))]
    assert list(bitdoku.solutions(puzzle, rules=size)) == [solution]
    assert bitdoku.check(solution, puzzle, rules=size)
    assert bitdoku.to_string(dug(size), rules=size, symbols=symbols, blank=blank) == puzzle


@pytest.mark.parametrize("separator", [" ", ","])
def test_separated_numbers(separator):
    puzzle, solution = (separator.join(map(str, grid.flat)) for grid in (dug(16), full(16)))
    assert bitdoku.solve(puzzle, rules=16) == solution
    assert bitdoku.solve(np.array([puzzle]), rules=16).tolist() == [solution]
    assert bitdoku.solve(puzzle.split(separator), rules=16) == full(16).ravel().tolist()


def test_symbols_as_ranges():
    grid = Grid(full(16), rules=16)
    assert bitdoku.to_string(grid, symbols="0-F") == line(full(16), "0123456789ABCDEF")
    assert bitdoku.to_string(grid, symbols="a-p") == line(full(16), "abcdefghijklmnop")
    assert bitdoku.to_string(grid, symbols="1-9A-P") == str(grid)
    for options in {"symbols": "0-9"}, {"symbols": "0-F", "blank": "0"}, {"blank": "A"}:
        with pytest.raises(ValueError, match=r"symbols must|blank cannot"):
            bitdoku.to_string(grid, **options)


@pytest.mark.parametrize("size", [4, 6, 16])
@pytest.mark.parametrize("name", ["line", "lines", "Series", "flat", "stack", "lists", "rows"])
def test_a_size_is_never_guessed(name, size):
    with pytest.raises(InvalidPuzzleError, match=f"rules={size}"):
        bitdoku.solve(KINDS[name](dug(size)))


def test_a_symbol_out_of_range_is_named():
    with pytest.raises(InvalidPuzzleError, match="r1c2 is '7', not a digit from 1 to 6"):
        bitdoku.solve("17" + "." * 34, rules=6)
    with pytest.raises(InvalidPuzzleError, match="r1c2 is 'H'"):
        bitdoku.solve("1H" + "." * 254, rules=16)
    with pytest.raises(InvalidPuzzleError, match="rules=9"):
        bitdoku.solve(PUZZLE, rules=6)


def test_grids_in_one_list_keep_their_own_rules(monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", 8)
    sizes = [4, 16, 9, 6, 6]
    puzzles = [Grid(dug(size), rules=size) for size in sizes]
    solutions = [Grid(full(size), rules=size) for size in sizes]
    assert bitdoku.solve(puzzles) == bitdoku.solve([*map(Board, puzzles[:2]), *puzzles[2:]])
    assert bitdoku.solve(puzzles) == solutions
    assert bitdoku.to_string(puzzles) == [line(dug(size)) for size in sizes]
    assert bitdoku.check(solutions, puzzles).all()
    assert bitdoku.check(list(map(str, solutions)), puzzles).all()
    assert bitdoku.check(solutions[::-1], puzzles).tolist() == [False, False, True, False, False]
    for function in bitdoku.to_array, bitdoku.conflicts, bitdoku.candidates:
        with pytest.raises(ValueError, match="different sizes"):
            function(puzzles)


def test_rules_count_in_a_grid():
    grid = Grid(PUZZLE, rules="diagonals")
    assert grid.rules == Rules(9, "diagonals")
    assert len({grid, Grid(PUZZLE), Grid(PUZZLE, rules=9), Grid(grid)}) == 2
    solution = bitdoku.solve(Grid(dug(16), rules=16))
    for original in grid, solution, Grid("A" + "." * 255, rules=16):
        copy = pickle.loads(pickle.dumps(original))
        assert (copy, copy.to_svg()) == (original, original.to_svg())
    assert eval(repr(solution)) == solution


def test_rules_that_contradict_a_puzzle_are_refused():
    six = Grid(dug(6), rules=6)
    assert bitdoku.solve(six, rules="6x6") == Grid(full(6), rules=6)
    for puzzles, rules in (six, 9), ([six], 4), (Grid(PUZZLE), "diagonals"), (six.link(), 4):
        for function in bitdoku.solve, bitdoku.analyze, bitdoku.to_array:
            with pytest.raises(ValueError, match="contradicts"):
                function(puzzles, rules=rules)


def test_the_textbook_methods_are_classic():
    for puzzles, rules in (dug(6), 6), (Grid(PUZZLE, rules="antiking"), None):
        with pytest.raises(ValueError, match="method= is for classic 9x9"):
            bitdoku.solve(puzzles, rules=rules, method="lists")


def test_a_link_is_a_puzzle_string_with_its_own_rules():
    cage = Cage(["r1c1", "r1c2"], 3)
    killer = Grid("." * 16, rules=Rules(4, cage))
    assert Grid(killer.link()) == Grid(killer.to_fpuzzles()) == killer
    assert bitdoku.count_solutions(killer.link(), limit=None) == 288 // 6
    first, second = bitdoku.solve([killer.link(), PUZZLE])
    assert (sorted(first[:2]), len(first), second) == (["1", "2"], 16, SOLUTION)
    assert bitdoku.check([first, "3412123441232341"], killer.link()).tolist() == [True, False]
    assert bitdoku.analyze([PUZZLE, killer.link()[:-30], killer.link()]).status.tolist() == [
        1,
        3,
        2,
    ]


@pytest.mark.parametrize(
    "make",
    [
        lambda grid, count: [grid.tolist()] * count,
        lambda grid, count: (line(grid),) * count,
        lambda grid, count: [grid] * count,
        lambda grid, count: [rows(grid)] * count,
        lambda grid, count: [Grid(grid, rules=6)] * count,
        lambda grid, count: pd.Series([line(grid)] * count, dtype="string[pyarrow]"),
        lambda grid, count: np.ma.masked_equal(np.tile(grid, (count, 1, 1)), 0),
    ],
)
def test_memory_beyond_the_result_does_not_grow(make, monkeypatch):
    monkeypatch.setattr(batch, "CHUNK", 500)  # pandas 2 takes 4 KB for each chunk of a result.

    def spare(count):
        puzzles = make(dug(6), count)
        tracemalloc.start()
        solutions = bitdoku.solve(puzzles, rules=6)
        kept, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert len(solutions) == count
        return peak - kept

    assert spare(8000) - spare(1000) < 7000 * 20


@pytest.mark.parametrize(
    ("start", "symbol"), [("BB0", "B"), ("330", "3"), ("00F", "0"), ("CCG", "C"), ("bb0", "b")]
)
def test_a_clash_names_the_symbol_as_it_was_written(start, symbol):
    line = start.ljust(256, ".")
    rows = [line[at : at + 16] for at in range(0, 256, 16)]
    for puzzle in line, [line], rows, "\n".join(rows):
        with pytest.raises(bitdoku.InvalidPuzzleError, match=f"digit {symbol} appears twice"):
            bitdoku.solve(puzzle, rules=16)


@pytest.mark.parametrize("row", ["BB0F", "BB1G", "BBAP"], ids=["0-F", "1-9A-G", "A-P"])
def test_a_clash_is_named_in_the_symbols_of_its_puzzle(row):
    with pytest.raises(bitdoku.InvalidPuzzleError, match="digit B appears twice in row 1"):
        bitdoku.solve(row.ljust(256, "."), rules=16)
