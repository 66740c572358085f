"""Hints and explanations: sound, complete, readable and lasting."""

import pickle
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

import bitdoku
from helpers.support import PENCIL_MARKS, PROPER, PUZZLE, RATED, ROOT, SOLUTION
from oracles.reasoning import Notes, follow

explain = cache(bitdoku.explain)

TECHNIQUES = re.findall(
    r"^\| `(\w+)` \| \d\.\d", (ROOT / "docs/rating.md").read_text("utf-8"), re.M
)
ONE_BLANK = "." + SOLUTION[1:]
HARDEST = PENCIL_MARKS[-1]


def play(board, step):
    for candidate in step.eliminations:
        board.eliminate(*candidate)
    for candidate in step.placements:
        board.place(*candidate)


def test_every_step_agrees_with_an_outside_solution():
    for puzzle, _, solution in PROPER:
        follow(puzzle, explain(puzzle), solution)


@pytest.mark.parametrize("puzzles", [RATED, PENCIL_MARKS], ids=["givens", "pencil marks"])
def test_every_link_follows_and_the_path_is_complete(puzzles):
    for puzzle in puzzles:
        follow(puzzle, explain(puzzle), bitdoku.solve(puzzle))


def test_an_explanation_has_the_puzzles_rating():
    assert [explain(puzzle).rating for puzzle in RATED] == list(RATED.values())
    assert explain(PENCIL_MARKS[-2]).rating == bitdoku.rate(PENCIL_MARKS[-2]) > 10


def test_hints_on_a_board_retrace_the_explanation():
    for puzzle in list(RATED)[::4]:
        board = bitdoku.Board(puzzle)
        for step in explain(puzzle):
            assert bitdoku.hint(board) == step
            play(board, step)
        assert board.solved
        assert bitdoku.hint(board) is None


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_one_technique_alone_is_sound(technique):
    """Easier steps are left undone, so it meets positions that the ladder never shows it."""
    every = 70 if technique == "nested_forcing_chain" else 7
    for puzzle in list(RATED)[20::every]:
        board, notes, solution = bitdoku.Board(puzzle), Notes(puzzle), bitdoku.solve(puzzle)
        for _ in range(12):
            step = bitdoku.hint(board, techniques=technique)
            assert step is None or step.technique == technique
            if step := step or bitdoku.hint(board):
                notes.apply(step, solution)
                play(board, step)


def test_a_nested_chain_is_found_only_where_nothing_simpler_is():
    board = bitdoku.Board(PENCIL_MARKS[-2])
    while (step := bitdoku.hint(board, techniques=TECHNIQUES[:-1])) is not None:
        play(board, step)
    step = bitdoku.hint(board)
    assert step.technique == "nested_forcing_chain"
    assert re.search(r"by a nested chain.\n +if r\dc\d", str(step))
    assert bitdoku.hint(ONE_BLANK, techniques=["nested_forcing_chain"]) is None


def test_techniques_are_chosen_by_name():
    assert bitdoku.hint(ONE_BLANK, techniques=iter(["x_wing", "naked_single"])).rating == 2.3
    assert bitdoku.hint(PUZZLE, techniques=[]) is None
    with pytest.raises(ValueError, match="no technique 'xwing'") as raised:
        bitdoku.hint(PUZZLE, techniques=["xwing"])
    assert str(raised.value).endswith("choose from " + ", ".join(TECHNIQUES))
    with pytest.raises(TypeError):
        bitdoku.hint(PUZZLE, techniques=[3])


def test_a_wrong_move_leaves_no_hint():
    board = bitdoku.Board(PUZZLE)
    board.eliminate(*bitdoku.hint(board).placements[0])
    with pytest.raises(bitdoku.NoSolutionError):
        bitdoku.hint(board)


@pytest.mark.parametrize("function", [bitdoku.hint, bitdoku.explain])
def test_a_batch_is_refused(function):
    with pytest.raises(bitdoku.InvalidPuzzleError, match="one puzzle"):
        function([PUZZLE, PUZZLE])


def test_a_step_as_data_and_words():
    step, digit = bitdoku.hint(ONE_BLANK), int(SOLUTION[0])
    assert (step.technique, step.rating) == ("full_house", 1.0)
    assert (step.placements, step.eliminations) == ([(0, 0, digit)], [])
    assert step.cells == list(np.ndindex(3, 3))
    words = f"Full house (1.0): Only one cell of box 1 is still empty, so place {digit} in r1c1."
    assert (str(step), repr(step)) == (words, f"<Step {words}>")
    step.placements.clear()
    assert {step} == {bitdoku.hint(ONE_BLANK)}


def test_every_step_says_what_follows_in_two_sentences():
    for step in (step for puzzle in RATED for step in explain(puzzle)):
        text = str(step).splitlines()[0]
        outcome = re.search(r"(place \d in|remove) [^.]*\.$", text)[0]
        assert text.count(". ") <= 1
        assert str(step).isascii()
        assert step.cells
        for row, column, digit in step.placements + step.eliminations:
            assert re.search(rf"\b{digit}\b.* r{row + 1}c{column + 1}", outcome)


def test_an_explanation_is_a_sequence():
    steps = explain(PUZZLE)
    assert len(steps) == PUZZLE.count(".")
    assert list(steps[1:3]) == [steps[1], steps[2]]
    assert steps.index(steps[-1]) == len(steps) - 1
    assert str(steps).splitlines()[:2] == [
        f"{len(steps)} steps, rated {steps.rating}",
        f"1. {steps[0]}",
    ]
    assert repr(explain(SOLUTION)) == "<Explanation: 0 steps, rated 0.0>"


def test_a_picture_marks_the_pattern_and_what_follows():
    step = next(s for puzzle in RATED for s in explain(puzzle) if s.technique == "x_wing")
    paths = ElementTree.fromstring(step._repr_svg_()).iterfind(".//{*}path")
    shapes = {path.get("class"): path.get("d").count("M") for path in paths}
    assert (shapes["pattern"], shapes["pattern-cell"]) == (4, 4)
    assert shapes["eliminated"] == len(step.eliminations)
    assert "placed" not in shapes


def test_the_hardest_explanation_makes_a_page_of_modest_size():
    steps = explain(HARDEST)
    page = steps._repr_html_()
    assert len(ElementTree.fromstring(page).findall(".//details/div/{*}svg")) == len(steps)
    assert "<script" not in page
    assert len(page) < 7500 * len(steps)
    hardest = max(steps, key=lambda step: step.rating)
    links = ElementTree.fromstring(hardest._repr_html_()).find(".//pre").text
    assert len(links.splitlines()) == len(str(hardest).splitlines()) - 1


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_pickles_round_trip(protocol):
    steps = explain(list(RATED)[-1])
    copy = pickle.loads(pickle.dumps(steps, protocol))
    assert (copy, str(copy), copy._repr_html_()) == (steps, str(steps), steps._repr_html_())


def test_a_stored_pickle_still_loads():
    (step,) = steps = pickle.loads((ROOT / "tests/data/corpus/explanation.pickle").read_bytes())
    assert steps == explain(ONE_BLANK)
    assert str(step).startswith("Full house (1.0): Only one cell of box 1")
    assert step.to_svg() == bitdoku.hint(ONE_BLANK).to_svg()
