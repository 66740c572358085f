"""Grid and Board."""

import copy
import itertools
import pickle
import random

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, InvalidPuzzleError, SudokuError
from helpers.support import AMBIGUOUS, CLASHING, EMPTY, PROPER, PUZZLE, SOLUTION, cells, marks

POSITIONS = list(itertools.product(range(9), repeat=2))
ONE_GIVEN = "5" + "." * 80
COPIERS = [copy.copy, copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]


def state(board):
    return str(board.grid), [board.candidates(*at) for at in POSITIONS], board.singles()


def expected_state(line, struck):
    """The same, worked out from the rules alone."""
    grid = cells(line).reshape(9, 9)

    def candidates(r, c):
        box = grid[r - r % 3 :, c - c % 3 :][:3, :3]
        free = set(range(1, 10)) - {*grid[r], *grid[:, c], *box.flat}
        return () if grid[r, c] else tuple(d for d in sorted(free) if (r, c, d) not in struck)

    lists = [candidates(*at) for at in POSITIONS]
    singles = [(*at, *left) for at, left in zip(POSITIONS, lists, strict=True) if len(left) == 1]
    return line, lists, singles


def test_a_grid_is_a_value():
    grid = Grid(PUZZLE)
    assert grid == Grid(cells(PUZZLE)) == Grid(grid) == eval(repr(grid))
    assert grid not in (PUZZLE, Grid(SOLUTION))
    assert len({bitdoku.solve(grid), Grid(SOLUTION)}) == 1
    assert str(grid) == PUZZLE
    assert [grid[at] for at in POSITIONS] == cells(PUZZLE).tolist()
    assert grid[-1, -9] == grid[8, 0]
    with pytest.raises(IndexError):
        grid[0, 9]
    with pytest.raises(TypeError):
        grid[3]


def test_a_grid_cannot_be_changed():
    source = cells(PUZZLE)
    grid = Grid(source)
    source[:] = 0
    array = np.asarray(grid)
    assert (array.shape, array.dtype) == ((9, 9), np.uint8)
    array[:] = 0
    with pytest.raises(TypeError):
        grid[0, 0] = 1
    with pytest.raises(AttributeError):
        grid.cells = array
    assert str(grid) == PUZZLE


def test_a_subclass_makes_itself_and_gets_plain_grids():
    class Mine(Grid):
        pass

    assert (type(Mine(PUZZLE)), type(bitdoku.solve(Mine(PUZZLE)))) == (Mine, Grid)


def test_what_each_accepts():
    assert str(Grid(CLASHING)) == CLASHING
    for kind, puzzle, message in [
        (Board, CLASHING, "digit 4 appears twice"),
        (Grid, PUZZLE[1:], "found 80"),
        (Board, np.full(81, 1.5), "r1c1 is 1.5"),
        (Grid, [PUZZLE], "one puzzle"),
        (Board, [], "one puzzle"),
        (Grid, Board(PUZZLE), "board.grid"),
    ]:
        with pytest.raises(InvalidPuzzleError, match=message):
            kind(puzzle)


@pytest.mark.parametrize("seed", range(4))
def test_play_follows_the_rules_and_undo_restores_exactly(seed):
    rng = random.Random(seed)
    puzzle = rng.choice(PROPER).puzzle
    board, history = Board(puzzle), [(puzzle, frozenset())]
    for _ in range(150):
        line, struck = history[-1]
        assert state(board) == expected_state(line, struck)
        moves = [(*at, digit) for at in POSITIONS for digit in board.candidates(*at)]
        if not moves or (len(history) > 1 and rng.random() < 0.3):
            board.undo()
            history.pop()
            continue
        row, column, digit = move = rng.choice(moves)
        if rng.random() < 0.5:
            board.place(*move)
            cell = 9 * row + column
            history.append((f"{line[:cell]}{digit}{line[cell + 1 :]}", struck))
        else:
            board.eliminate(*move)
            history.append((line, struck | {move}))


@pytest.mark.parametrize("verb", ["place", "eliminate"])
@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ((0, 0, 1), SudokuError, "r1c1 already holds 5"),
        ((0, 8, 5), SudokuError, r"digit 5 is already in row 1 \(r1c1\)"),
        ((2, 2, 5), SudokuError, "box 1"),
        ((4, 4, 7), SudokuError, "digit 7 has been eliminated from r5c5"),
        ((4, 4, 0), SudokuError, "from 1 to 9"),
        ((4, 4, 257), SudokuError, "from 1 to 9"),
        ((9, 0, 1), IndexError, "0 to 8"),
        ((0, -1, 1), IndexError, "0 to 8"),
        ((1, 1, 1.0), TypeError, "integer"),
    ],
)
def test_an_illegal_move_changes_nothing(verb, move, error, message):
    board = Board(ONE_GIVEN)
    board.eliminate(4, 4, 7)
    before = state(board)
    with pytest.raises(error, match=message):
        getattr(board, verb)(*move)
    assert state(board) == before
    board.undo()
    assert state(board) == state(Board(ONE_GIVEN))
    with pytest.raises(SudokuError, match="no move"):
        board.undo()


def test_playing_singles_solves_an_easy_puzzle():
    board = Board(PUZZLE)
    assert not board.solved
    while singles := board.singles():
        board.place(*singles[0])
    assert board.solved
    assert board.grid == Grid(SOLUTION)


def test_solving_respects_eliminations():
    first, second = map(Grid, bitdoku.solutions(AMBIGUOUS))
    at = next(at for at in POSITIONS if first[at] != second[at])
    board = Board(AMBIGUOUS)
    board.eliminate(*at, first[at])
    assert bitdoku.solve(board, unique=True) == second
    board.eliminate(*at, second[at])
    assert bitdoku.count_solutions(board, limit=2) == 0


def test_two_cells_down_to_one_digit_are_a_dead_end_not_a_clash():
    board = Board(EMPTY)
    for column, digit in itertools.product((0, 8), range(2, 10)):
        board.eliminate(0, column, digit)
    assert bitdoku.analyze(board).status is bitdoku.Status.UNSOLVABLE


@pytest.mark.parametrize("clone", COPIERS)
def test_copies(clone):
    solution = bitdoku.solve(Grid(PUZZLE))
    assert clone(solution).to_svg() == solution.to_svg()

    candidates = marks(ONE_GIVEN)
    candidates[8, 8, 2:] = False
    board = Board(candidates)
    board.eliminate(8, 8, 1)
    board.place(4, 4, 4)
    for other in clone(board), Board(board):
        assert (state(other), other.to_svg()) == (state(board), board.to_svg())
        other.undo()
        other.undo()
        assert state(other) == state(Board(candidates)) != state(board)
        with pytest.raises(SudokuError, match="no move"):
            other.undo()


def test_the_stored_form_of_a_grid():
    stored = f"cbitdoku\nGrid\n(V{SOLUTION}\ntRV{PUZZLE}\nb.".encode()
    solution = bitdoku.solve(Grid(PUZZLE))
    assert pickle.loads(stored).to_svg() == solution.to_svg()
    assert solution.__reduce__() == (Grid, (SOLUTION,), PUZZLE)
    assert Grid(PUZZLE).__reduce__() == (Grid, (PUZZLE,))
    assert b"_grid" not in pickle.dumps(solution)


def test_the_stored_form_of_a_board():
    stored = (
        f"cbitdoku\nBoard\n(V{ONE_GIVEN}\ntR"
        "(((I8\nI8\nI9\ntl((Vplace\nI4\nI4\nI4\nt(Veliminate\nI8\nI8\nI1\ntltb."
    )
    board = pickle.loads(stored.encode())
    assert (board.grid[4, 4], board.candidates(8, 8)) == (4, (2, 3, 4, 5, 6, 7, 8))
    moves = [("place", 4, 4, 4), ("eliminate", 8, 8, 1)]
    assert board.__reduce__() == (Board, (ONE_GIVEN,), ([(8, 8, 9)], moves))
    assert b"_board" not in pickle.dumps(board)
