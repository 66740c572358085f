"""`play`, with the messages of its browser. test_play_browser.py has a real one."""

import json
import pickle
import sys

import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Rules
from helpers.support import AMBIGUOUS, marks

pytest.importorskip("anywidget")

PUZZLE = "5.73.......4.1..2..8......627..8........6..5.31.2..87..52....1474.......8.......3"


def act(player, action, cell=0, rank=1):
    player._handle_custom_msg({"action": action, "cell": cell, "rank": rank}, [])
    return json.loads(json.dumps(player._view))


def test_a_digit_replaces_another_in_one_turn():
    player = bitdoku.play(PUZZLE)
    act(player, "place", 1, 6)
    assert act(player, "place", 1, 2)["labels"][1] == "row 1, column 2, 2"
    assert act(player, "place", 1, 5)["status"] == "Digit 5 is already in row 1 (r1c1)."
    assert act(player, "place", 0, 2)["status"] == "r1c1 is a given."
    copy = pickle.loads(pickle.dumps(player.board))
    for board in player.board, copy:
        assert board.grid[0, 1] == 2
        board.undo()
        assert board.grid[0, 1] == 6


def test_marks_are_the_boards_candidates():
    player, seen = bitdoku.play(PUZZLE), []
    for rank in 2, 6, 9, 2, 6, 9:
        label = act(player, "mark", 1, rank)["labels"][1].removeprefix("row 1, column 2, empty")
        seen.append((label.removeprefix(", marks "), player.board.candidates(0, 1)))
    assert seen == [
        ("2", (2,)),
        ("2 6", (2, 6)),
        ("2 6 9", (2, 6, 9)),
        ("6 9", (6, 9)),
        ("9", (9,)),
        ("", (2, 6, 9)),
    ]
    assert str(pickle.loads(pickle.dumps(player.board))) == str(player.board)
    for shown, _ in seen[-2::-1]:
        assert act(player, "undo")["labels"][1].endswith(f"marks {shown}")
    assert act(player, "undo")["labels"][1].endswith("empty")
    assert act(player, "mark", 1, 5)["status"] == "Digit 5 is already in row 1 (r1c1)."


def test_all_marks_can_be_shown_and_struck_out():
    player = bitdoku.play(PUZZLE)
    assert act(player, "all")["labels"][1].endswith("marks 2 6 9")
    act(player, "mark", 1, 2)
    assert player.board.candidates(0, 1) == (6, 9)
    assert act(player, "check")["status"] == "The marks leave out the right digit in r1c2."
    assert "eliminating 2 from r1c2" in act(player, "hint")["status"]
    act(player, "place", 1, 2)
    assert act(player, "check")["status"] == "No mistakes so far."


def test_a_puzzle_of_pencil_marks_shows_them():
    candidates = marks(PUZZLE)
    candidates[0, 1, 8] = False
    assert bitdoku.play(candidates)._view["labels"][1].endswith("marks 2 6")


def test_a_board_is_shared_until_the_widget_closes():
    board = Board(PUZZLE)
    player, other = bitdoku.play(board), bitdoku.play(board)
    assert act(player, "hint")["has_hint"]
    board.place("r1c2", 2)
    assert not player._view["has_hint"]
    other.close()
    board.place("r1c5", 9)
    assert player._view["labels"][4].endswith(", 9")
    assert other._view["labels"][1].endswith(", 2")
    assert other._view["labels"][4].endswith("empty")


def test_hints_alone_solve_it():
    player = bitdoku.play(PUZZLE)
    while act(player, "hint")["has_hint"]:
        act(player, "apply")
    assert (player._view["status"], player.board.solved) == ("Solved!", True)


def test_what_cannot_be_answered_is_said():
    player = bitdoku.play(AMBIGUOUS)
    for action in "check", "hint":
        assert "more than one solution" in act(player, action)["status"]
    assert act(player, "undo")["status"] == "There is no move to undo."


def test_holes_and_other_digits():
    rules = Rules(4, grids=[(0, 0), (2, 2)], digits=range(4))
    player = bitdoku.play(np.zeros((6, 6), np.uint8), rules=rules)
    labels = act(player, "place", 35, 1)["labels"]
    assert (labels.count(None), labels[35]) == (8, "row 6, column 6, 0")
    assert player.board.grid[5, 5] == 0


def test_without_the_extra_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ImportError, match=r"pip install 'bitdoku\[notebook\]'"):
        bitdoku.play(PUZZLE)
