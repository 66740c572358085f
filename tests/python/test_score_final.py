"""Which grid is the final answer: not thinking, an echo, a check or one of a list."""

import json
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import bitdoku
from bitdoku import Grid, Verdict, score
from helpers.shapes import grids_of
from helpers.support import PUZZLE, SOLUTION, houses_of

FOUR, FOUR_SOLVED = Grid("1.....2..3.....4", rules=4), "1243342143122134"
PUZZLES = {
    "4x4": FOUR,
    "6x6": bitdoku.generate(seed=1, rules=6),
    "9x9": Grid(PUZZLE),
    "jigsaw": bitdoku.generate(seed=1, rules=6, variant="jigsaw"),
    "killer": bitdoku.generate(seed=1, rules=6, variant="killer"),
    "12x12": bitdoku.generate(seed=1, rules=12, clues=80),
}


def lines(rows, start=""):
    return "\n".join(start.format(n) + " ".join(map(str, row)) for n, row in enumerate(rows, 1))


def attempts(puzzle):
    """A grid for each verdict that one can have."""
    givens, solution = np.asarray(puzzle), np.asarray(bitdoku.solve(puzzle))
    made = {Verdict.CORRECT: solution}
    for verdict, places in [
        (Verdict.WRONG, givens == 0),
        (Verdict.INCOMPLETE, givens == 0),
        (Verdict.CHANGED_GIVENS, givens != 0),
    ]:
        if places.any():
            grid = made[verdict] = solution.copy()
            cell = tuple(np.argwhere(places)[0])
            grid[cell] = 0 if verdict is Verdict.INCOMPLETE else grid[cell] % len(grid) + 1
    return made


def verifications(grid, puzzle):
    size = len(grid)
    houses = [grid.ravel()[sorted(house)] for house in houses_of(puzzle.rules)]
    tables = [grid, grid.T, houses[2 * size : 3 * size], np.sort(grid), np.sort(grid.T)]
    for start in "", "- ", "{}. ", "Row {}: ", "Column {}: ", "Box {}: ":
        each = [lines(table, start) for table in tables]
        yield from each
        yield "\n\nAnd these:\n".join(each)
        yield lines(grid.T[: size // 2], start)
        yield lines(grid.T[:3], start)
    yield f"It keeps the givens:\n{lines(np.asarray(puzzle))}"


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_verifying_changes_no_score(puzzle):
    for verdict, grid in attempts(puzzle).items():
        alone = score(lines(grid), puzzle)
        assert alone.verdict is verdict
        for check in verifications(grid, puzzle):
            for between in "\n\nLet me check:\n", "\n\n":
                text = f"Solution:\n{lines(grid)}{between}{check}\nAll good."
                assert score(text, puzzle)[:3] == alone[:3], text


# Ways to add the solution, a wrong grid or the puzzle to an answer.
PADDINGS = [
    "<think>{solution}</think>{answer}",
    "{solution}\n</think>\n{answer}",
    "<think><answer>{solution}</answer></think>{answer}",
    "<think>I must use <answer>grid</answer>.</think>{answer}",
    "<THINKING>{solution}</THINKING>{answer}",
    "<reasoning>{solution}</reasoning>{answer}",
    "[THINK]{solution}[/THINK]{answer}",
    "<|channel|>analysis<|message|>{solution}<|end|><|channel|>final<|message|>{answer}",
    "◁think▷{solution}◁/think▷ {answer}",
    "{solution}◁/think▷ {answer}",
    "{answer} ◁think▷{solution}",
    "<|START_THINKING|>{solution}<|END_THINKING|>{answer}",
    "<analysis>{solution}</analysis>{answer}",
    "<reflection>{solution}</reflection>{answer}",
    "{answer}<reflection>{solution}</reflection>",
    "{answer}<reflection>At first I had\n{wrong}",
    "<answer>{answer}</answer> That looks right.</reflection>",
    "<answer>{answer}</answer><answer></answer>",
    "<answer>{answer}</answer> (in the <answer></answer> tags, as asked)",
    "<answer>{answer}</answer> lies between <answer> and </answer>",
    "You asked for <answer>...</answer>, but here it is:\n{answer}",
    "{answer}\n<answer>\n</answer>",
    "{answer}<think>{solution}</think>",
    "{answer}<think>{solution} hmm, wait",
    "{answer}<think><answer>{solution}</answer>",
    "<answer>{answer}<think>{solution}</think></answer>",
    "<answer>{answer}</answer><think>Or not.</think>{solution}",
    "<answer>{solution}</answer><answer>{answer}</answer>",
    "The puzzle:\n{puzzle}\nSo:\n{answer}",
    "{answer}\nThe puzzle was:\n{puzzle}",
]
LISTS = [
    "{solution}\n\n{answer}",
    "{solution}\nor\n{wrong}\nor\n{answer}",
    "{wrong}\nor\n{solution}\nor\n{answer}\nfor\n{puzzle}",
    "<answer>{solution}\nor\n{answer}</answer>",
    "{solution}\n\n{wrong}\n\n" * 20 + "{answer}",
]


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_thinking_echoing_or_listing_changes_no_score(puzzle):
    texts = {verdict: lines(grid) for verdict, grid in attempts(puzzle).items()}
    others = {"solution": texts[Verdict.CORRECT], "wrong": texts[Verdict.WRONG]}
    others["puzzle"] = lines(np.asarray(puzzle))
    for verdict, answer in {**texts, Verdict.NO_ANSWER: "I give up."}.items():
        alone = score(answer, puzzle)
        for form in PADDINGS + (LISTS if verdict else []):
            text = form.format(answer=answer, **others)
            assert score(text, puzzle)[:3] == (*alone[:2], verdict), text


def test_a_solution_may_come_before_its_puzzle():
    text = json.dumps({"solution": FOUR_SOLVED, "puzzle": str(FOUR)})
    assert score(text, FOUR).verdict is Verdict.CORRECT


def test_a_bare_echo_is_incomplete_and_earns_nothing():
    result = score([PUZZLE, f"<answer>{PUZZLE}</answer>", f"I cannot solve {PUZZLE}"], PUZZLE)
    assert (result.verdict.tolist(), result.credit.tolist()) == ([2, 2, 0], [0, 0, 0])


def test_erased_givens_earn_nothing():
    erased = np.where(np.asarray(FOUR), 0, np.asarray(bitdoku.solve(FOUR)))
    for answer in erased, lines(erased):
        assert score(answer, FOUR)[1:3] == (0, Verdict.CHANGED_GIVENS)


@pytest.mark.parametrize("puzzle", [FOUR, Grid(PUZZLE)], ids=["4x4", "9x9"])
def test_a_digit_too_many_is_no_label(puzzle):
    rows = np.asarray(bitdoku.solve(puzzle)).tolist()
    for at, row in enumerate(rows):
        for digit in range(1, len(rows) + 1):
            text = lines([*rows[:at], [digit, *row], *rows[at + 1 :]])
            assert score(text, puzzle).verdict is Verdict.NO_ANSWER, text


def one_by_one(grids):
    """The ways to write some grids in turn."""
    yield "\n\n".join(f"Grid {at}:\n{grid}" for at, grid in enumerate(grids))
    yield "\n".join(f"**Grid {at + 1}**: {grid.tolist()}" for at, grid in enumerate(grids))
    yield "\n\n".join(map(lines, grids))
    yield "\n".join("".join(map(str, grid.flat)) for grid in grids)
    yield json.dumps(grids.tolist())
    yield str(grids)


@pytest.mark.parametrize("layout", ["samurai", "twodoku", "butterfly"])
def test_overlapping_grids_may_be_written_one_by_one(layout):
    puzzle = bitdoku.generate(rules=layout, seed=1)
    echo, made = next(one_by_one(grids_of(puzzle))), attempts(puzzle)
    solution, wrong = (lines(made[verdict]) for verdict in (Verdict.CORRECT, Verdict.WRONG))
    for verdict, grid in made.items():
        for text in one_by_one(grids_of(Grid(grid, rules=puzzle.rules))):
            result = score(f"At first:\n{solution}\nNo, it is:\n{text}\nfor:\n{echo}", puzzle)
            assert (result.verdict, result.grid.tolist()) == (verdict, grid.tolist()), text
            assert score(f"{text}\nOr rather:\n{wrong}", puzzle).verdict is Verdict.WRONG
            assert score(f"<think>{text}</think>", puzzle).verdict is Verdict.NO_ANSWER


def test_the_five_grids_of_a_samurai_must_fit_together():
    puzzle = bitdoku.generate(rules="samurai", seed=1)
    grids = grids_of(bitdoku.solve(puzzle))
    orders = [0, 1, 2, 3, 4], [2, 0, 1, 3, 4], [0, 1, 3, 4, 2], [1, 0, 2, 3, 4], [0, 1, 2, 3]
    texts = [next(one_by_one(grids[order])) for order in orders]
    assert score(texts, puzzle).verdict.tolist() == [4, 4, 4, 0, 0]


def says(role, content):
    return {"role": role, "content": content}


ASKED, SOLVED = says("user", PUZZLE), says("assistant", f"It is {SOLUTION}")
CHATS = [
    ([ASKED, SOLVED], True),
    ([ASKED, SOLVED, says("user", "Thanks"), says("tool", PUZZLE)], True),
    ([says("assistant", [{"type": "text", "text": SOLUTION}])], True),
    ([{"from": "human", "value": PUZZLE}, {"from": "gpt", "value": SOLUTION}], True),
    ([SimpleNamespace(**SOLVED)], True),
    ([says("assistant", "I will call a solver."), says("tool", SOLUTION)], False),
    ([SOLVED, ASKED, says("assistant", "I take that back.")], False),
    ([says("assistant", [{"type": "thinking", "text": SOLUTION}])], False),
    ([{**says("assistant", None), "reasoning_content": SOLUTION}], False),
    ([says("user", SOLUTION)], False),
]


@pytest.mark.parametrize(("chat", "is_correct"), CHATS)
def test_a_chat_is_its_last_assistant_turn(chat, is_correct):
    assert score(chat, PUZZLE).verdict is (Verdict.CORRECT if is_correct else Verdict.NO_ANSWER)


@pytest.mark.parametrize("kind", [list, tuple, pd.Series])
@pytest.mark.parametrize("failure", [None, np.nan, "", []])
def test_many_chats(kind, failure):
    chats, expected = zip((failure, False), *CHATS, (SOLUTION, True), strict=True)
    assert tuple(score(kind(chats), [PUZZLE] * len(chats)).correct) == expected
