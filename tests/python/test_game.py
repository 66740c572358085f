"""A player's game: erasing, applying steps and finding mistakes, under any rules."""

import copy
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Rules, SudokuError
from bitdoku.constraints import Cage
from helpers.support import AMBIGUOUS, PUZZLE, RATED, SOLUTION, UNSOLVABLE, cells

ANSWER = cells(SOLUTION).reshape(9, 9).tolist()
BLANKS = [divmod(cell, 9) for cell in range(81) if PUZZLE[cell] == "."]


def position(board):
    return board.rules, str(board)


def wrong_digit(board, row, column):
    return next(digit for digit in board.candidates(row, column) if digit != ANSWER[row][column])


def before_an_elimination():
    """A board, and its hint, which removes several candidates."""
    for puzzle in RATED:
        board = Board(puzzle)
        while step := bitdoku.hint(board):
            if len(step.eliminations) > 1:
                return board, step
            board.apply(step)
    raise AssertionError


@pytest.mark.parametrize(
    "rules", [Rules(4), Rules(9), Rules(16), Rules(6, "antiking", Cage("r1c1 r1c2 r2c1", 8))]
)
def test_a_game_shows_just_the_moves_that_stand(rules):
    rng, size = random.Random(1), rules.size
    board, history = Board("." * size**2, rules=rules), [({}, set())]
    for _ in range(200):
        placed, struck = history[-1]
        grid = np.zeros((size, size), np.uint8)
        for at, digit in placed.items():
            grid[at] = digit
        expected = bitdoku.candidates(grid, rules=rules) & (grid == 0)[..., None]
        for row, column, digit in struck:
            expected[row, column, digit - 1] = False
        assert board.grid == bitdoku.Grid(grid, rules=rules)
        for at in np.ndindex(3, 4):
            assert board.candidates(*at) == tuple(np.flatnonzero(expected[at]) + 1)

        at, choice = (rng.randrange(3), rng.randrange(4)), rng.random()
        notes = {candidate for candidate in struck if candidate[:2] == at}
        if choice < 0.05:
            board = pickle.loads(pickle.dumps(board))
        elif choice < 0.2 and len(history) > 1:
            board.undo()
            history.pop()
        elif at in placed:
            board.erase(*at)
            history.append(({k: v for k, v in placed.items() if k != at}, struck))
        elif notes and choice < 0.5:
            board.erase(*at)
            history.append((placed, struck - notes))
        elif left := board.candidates(*at):
            digit = rng.choice(left)
            if choice < 0.7:
                board.place(*at, digit)
                history.append((placed | {at: digit}, struck))
            else:
                board.eliminate(*at, digit)
                history.append((placed, struck | {(*at, digit)}))


def test_only_a_players_own_moves_can_be_erased():
    board = Board(PUZZLE)
    with pytest.raises(SudokuError, match="r1c1 is a given"):
        Board(SOLUTION).erase(0, 0)
    with pytest.raises(SudokuError, match="nothing to erase"):
        board.erase(*BLANKS[0])
    with pytest.raises(IndexError):
        board.erase(0, 9)
    with pytest.raises(SudokuError, match="no move"):
        board.undo()


def test_a_step_is_one_move():
    board, step = before_an_elimination()
    before = copy.copy(board)
    board.apply(step)
    assert not any(digit in board.candidates(r, c) for r, c, digit in step.eliminations)
    with pytest.raises(SudokuError, match="already been made"):
        board.apply(step)
    for each in pickle.loads(pickle.dumps(board)), board:
        assert position(each) != position(before)
        each.undo()
        assert position(each) == position(before)


def test_a_step_that_is_partly_made_is_finished():
    board, step = before_an_elimination()
    whole = copy.copy(board)
    whole.apply(step)
    board.eliminate(*step.eliminations[-1])
    board.apply(step)
    assert position(board) == position(whole)


def test_a_step_that_does_not_fit_changes_nothing():
    board, step = before_an_elimination()
    board.place(*step.eliminations[-1])
    before = pickle.dumps(board), str(board)
    with pytest.raises(SudokuError, match="already holds"):
        board.apply(step)
    assert (pickle.dumps(board), str(board)) == before
    for other in Board(PUZZLE), Board("." * 16, rules=4):
        with pytest.raises(SudokuError, match="another puzzle"):
            other.apply(step)
    with pytest.raises(TypeError, match="takes a Step"):
        board.apply(None)


def test_mistakes_come_oldest_first_and_a_hint_names_the_first():
    board = Board(PUZZLE)
    right, last, *_, first = (at for at in BLANKS if len(board.candidates(*at)) > 2)
    board.eliminate(*right, wrong_digit(board, *right))
    board.place(*right, ANSWER[right[0]][right[1]])
    assert board.mistakes() == []
    placed = (*first, wrong_digit(board, *first))
    board.place(*placed)
    struck = (*last, ANSWER[last[0]][last[1]])
    board.eliminate(*struck)
    assert board.mistakes() == [placed, struck]

    for (row, column, digit), words in (placed, "placing {} in"), (struck, "eliminating {} from"):
        message = f"first wrong move was {words.format(digit)} r{row + 1}c{column + 1}"
        for function in bitdoku.hint, bitdoku.explain:
            with pytest.raises(bitdoku.NoSolutionError, match=message):
                function(board)
        board.erase(row, column)
    assert board.mistakes() == []
    assert bitdoku.hint(board)


def test_mistakes_need_one_solution():
    with pytest.raises(bitdoku.MultipleSolutionsError):
        Board(AMBIGUOUS).mistakes()
    with pytest.raises(bitdoku.NoSolutionError):
        Board(UNSOLVABLE).mistakes()
    with pytest.raises(bitdoku.NoSolutionError) as raised:
        bitdoku.hint(Board(UNSOLVABLE))
    assert "move" not in str(raised.value)


def test_a_board_keeps_its_rules_and_is_equal_only_to_itself():
    plain, diagonal = Board("." * 81), Board("." * 81, rules="diagonals")
    assert position(plain) != position(diagonal) == position(pickle.loads(pickle.dumps(diagonal)))
    assert plain != Board(plain)
    players = {plain: "first", Board(plain): "second"}
    plain.place(0, 0, 1)
    assert (len(players), players[plain]) == (2, "first")


def test_the_stored_form_of_an_erasure_and_a_step():
    moves = [
        ("place", 4, 4, 4),
        [("eliminate", 0, 0, 1), ("eliminate", 0, 0, 2)],
        ("eliminate", 8, 8, 1),
        ("erase", 4, 4, 4),
        ("erase", 8, 8, 0),
    ]
    board = Board("." * 81)
    board.__setstate__(([], moves))
    assert [len(board.candidates(at, at)) for at in (0, 4, 8)] == [7, 9, 9]
    assert board.__reduce__() == (Board, ("." * 81,), ([], moves))


def test_threads_may_share_a_board(request):
    board = Board(bitdoku.generate(seed=1, variant="killer"))
    start = bitdoku.candidates(board)

    def play(seed):
        rng = random.Random(seed)
        for _ in range(300):
            row, column, digit = rng.randrange(9), rng.randrange(9), rng.randint(1, 9)
            move = rng.choice([board.place, board.eliminate, board.erase, board.undo])
            with suppress(SudokuError):
                move(*(row, column, digit)[: {"erase": 2, "undo": 0}.get(move.__name__, 3)])

    interval = sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(interval))
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(play, range(8)))
    replayed = pickle.loads(pickle.dumps(board))
    assert np.array_equal(bitdoku.candidates(replayed), bitdoku.candidates(board))
    with suppress(SudokuError):
        while True:
            board.undo()
    assert np.array_equal(bitdoku.candidates(board), start)
