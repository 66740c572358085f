"""Scoring answers, in the forms that models write.

"spaced" and "think and answer" are the forms that the prompts of open-thought/reasoning-gym ask
for. "element" and "second element" are what the reward functions of dllm-reasoning/d1 read.
"""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, Verdict, score
from bitdoku.constraints import Cage
from helpers.support import AMBIGUOUS, PUZZLE, SOLUTION, cells, marks

SIXTEEN = [(row % 4 * 4 + row // 4 + column) % 16 + 1 for row in range(16) for column in range(16)]
CAGES = [
    Cage("r1c1 r1c2", 3),
    Cage("r1c3 r2c3", 4),
    Cage("r3c1 r3c2 r4c1", 7),
    Cage("r2c1", 3),
    Cage("r1c2 r2c2", 6),
    Cage("r3c3", 4),
    Cage("r4c1 r4c2", 7),
]
CASES = {
    "4x4": (Grid("1..4.4...1.34..1", rules=4), "1234341221434321"),
    "6x6": (
        Grid("1...564.......45...6........1...23..", rules=6),
        "123456456123234561561234345612612345",
    ),
    "9x9": (Grid(PUZZLE), SOLUTION),
    "killer": (Grid("." * 15 + "1", rules=Rules(4, *CAGES)), "1234341221434321"),
}


class Written:
    """A grid, to be written in several ways."""

    def __init__(self, line, rules):
        size = rules.size
        self.line, self.rules = line, rules
        self.rows = [line[start : start + size] for start in range(0, len(line), size)]
        self.lists = [[int(cell.replace(".", "0")) for cell in row] for row in self.rows]
        self.spaced = self.table(" ")

    def table(self, between, row="{cells}", end="\n"):
        rows = enumerate(self.rows, 1)
        return end.join(row.format(cells=between.join(cells), n=n) for n, cells in rows)

    def boxed(self):
        return bitdoku.to_string(self.line, rules=self.rules, style="boxed")

    def headed(self, rule):
        """A Markdown table whose header is the first row."""
        rule = "|" + f"{rule}|" * len(self.rows)
        return self.table(" | ", "| {cells} |").replace("\n", f"\n{rule}\n", 1)

    def each(self, cell, between):
        return "\n".join(between.join(cell.replace("#", it) for it in row) for row in self.rows)

    def header(self, between):
        return between.join(map(str, range(1, len(self.rows) + 1)))


# Each takes the answer, and another grid that must not count.
FORMS = {
    "bare": lambda g, _: g.line,
    "prefixed": lambda g, _: f"Answer: {g.line}",
    "in a sentence": lambda g, _: f"After 12 steps the solution is {g.line}. I am 100% sure.",
    "bold": lambda g, _: f"**Final answer:** **{g.line}**",
    "italic": lambda g, _: f"It is _{g.line}_.",
    "italic rows": lambda g, _: g.table(" ", "_{cells}_"),
    "trailing off": lambda g, _: f"The answer is {g.line}...",
    "rows trailing off": lambda g, _: f"{g.spaced}...",
    "between signs": lambda g, _: f"As a<b we have grid = {g.line} -> done",
    "quoted": lambda g, _: f'The answer is "{g.line}".',
    "inline code": lambda g, _: f"The 9x9 grid is `{g.line}`.",
    "rows": lambda g, _: g.table(""),
    "spaced": lambda g, _: g.spaced,
    "spaced with a full stop": lambda g, _: f"The completed grid:\n{g.spaced}.",
    "spaced on one line": lambda g, _: " ".join(g.line),
    "rows on one line": lambda g, _: "Solution: " + g.table("", end=" / "),
    "commas": lambda g, _: g.table(", "),
    "Windows line ends": lambda g, _: g.table(" ", end="\r\n") + "\r\n",
    "double-spaced": lambda g, _: g.table(" ", end="\n\n"),
    "fenced": lambda g, _: f"Here it is:\n```text\n{g.spaced}\n```\nEach row has 1, 2, 3, 4.",
    "framed": lambda g, _: g.boxed(),
    "drawn frame": lambda g, _: g.boxed().translate(str.maketrans("+-|", "┼─│")),
    "bands": lambda g, _: g.boxed().translate(str.maketrans("", "", "+-|")),
    "numbered rows": lambda g, _: g.table(" ", "Row {n}: {cells}"),
    "bold labels": lambda g, _: g.table(", ", "- **Row {n}:** [{cells}]"),
    "short labels": lambda g, _: g.table(" ", "R{n} | {cells}"),
    "ordered list": lambda g, _: g.table(" ", "{n}. {cells}"),
    "bullets": lambda g, _: g.table(" ", "* {cells}"),
    "axes": lambda g, _: f"    {g.header(' ')}\n   ------\n" + g.table(" ", "{n} | {cells}"),
    "Markdown": lambda g, _: (
        f"| | {g.header(' | ')} |\n|---|:-:|\n" + g.table(" | ", "| {n} | {cells} |")
    ),
    "first row as header": lambda g, _: "Solved:\n\n" + g.headed("---"),
    "centred header": lambda g, o: o.headed(" :-: ") + "\n\n" + g.headed(" :-: "),
    "ruled rows": lambda g, _: g.table(" | ", end="\n-------\n"),
    "bold cells": lambda g, _: g.table("** | **", "| **{cells}** |"),
    "JSON": lambda g, _: json.dumps(g.lists),
    "indented JSON": lambda g, _: json.dumps({"answer": g.lists}, indent=2),
    "JSON of both": lambda g, o: json.dumps({"puzzle": o.lists, "solution": g.lists, "steps": 3}),
    "JSON of characters": lambda g, _: json.dumps(list(map(list, g.rows))),
    "JSON by row": lambda g, _: json.dumps({f"row_{n}": r for n, r in enumerate(g.lists, 1)}),
    "escaped line ends": lambda g, _: json.dumps({"answer": g.spaced}),
    "tuples": lambda g, _: f"grid = {tuple(map(tuple, g.lists))}",
    "NumPy": lambda g, _: repr(np.array(g.lists)),
    "NumPy floats": lambda g, _: str(np.array(g.lists, float)),
    "JSON floats": lambda g, _: json.dumps(np.array(g.lists, float).tolist()),
    "boxed": lambda g, _: f"Thus $\\boxed{{{g.line}}}$.",
    "LaTeX": lambda g, _: (
        "\\[\n\\boxed{\\begin{array}{|c|c|}\n\\hline\n"
        + g.table(" & ", "{cells} \\\\ \\hline")
        + "\n\\end{array}}\n\\]"
    ),
    "coloured": lambda g, _: g.each("\\color{blue}{#}", " & "),
    "shaded": lambda g, _: g.each("\\cellcolor{gray!20}\\textcolor{red}{#}", " & "),
    "partial rules": lambda g, _: g.table(" & ", "{cells} \\\\ \\cline{{1-4}}"),
    "matrix": lambda g, _: "$\\begin{bmatrix}" + g.table("&", end="\\\\") + "\\end{bmatrix}$",
    "HTML": lambda g, _: "<table>" + g.table("</td><td>", "<tr><td>{cells}</td></tr>") + "</table>",
    "attributes": lambda g, _: g.each('<td class="given r1" style="width: 2em">#</td>', ""),
    "bare attributes": lambda g, _: g.each("<td colspan=1><font color='red'>#</font></td>", ""),
    "think and answer": lambda g, o: f"<think>{o.spaced}</think>\n<answer>{g.spaced}</answer>",
    "element": lambda g, o: f"<reasoning>\n{o.line}\n</reasoning>\n<answer>\n{g.line}\n</answer>",
    "element first": lambda g, o: f"<answer>{g.spaced}</answer>\nNot {o.line}, or <answer> tags",
    "second element": lambda g, o: f"<answer>{o.line}</answer> Wait. <ANSWER>{g.line}</ANSWER>",
    "open element": lambda g, o: f"{o.spaced}\n<answer>\n{g.spaced}",
    "after thinking": lambda g, o: f"<think>Try\n{o.spaced}\n</think>\n{g.spaced}",
    "after an echo": lambda g, o: f"Puzzle:\n{o.boxed()}\n\nSolution:\n{g.boxed()}",
    "last of many": lambda g, o: "\n".join([o.line] * 30 + [g.line]),
    "back to back": lambda g, o: f"{o.spaced}\n{g.spaced}",
    "arrow": lambda g, o: f"{o.line} -> {g.line}",
    "then its columns": lambda g, o: (
        f"{g.spaced}\n\nCheck:\n" + o.table(" ", "Column {n}: {cells}")
    ),
    "then a stray row": lambda g, o: f"{g.spaced}\n\n{' '.join(o.rows[0])}",
    "then a cut grid": lambda g, o: f"{g.spaced}\nOr perhaps\n{o.spaced[:-12]}",
    "not ASCII": lambda g, _: f"答案 ✓ \ud800\n{g.spaced}\n🎉",
}


def changed(line, cell, value):
    return line[:cell] + value + line[cell + 1 :]


@pytest.mark.parametrize(("puzzle", "solution"), CASES.values(), ids=CASES)
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_form_gets_its_verdict_and_credit(form, puzzle, solution):
    line = bitdoku.to_string(np.asarray(puzzle), rules=puzzle.rules.size)
    blank, given, blanks = line.index("."), line.index("1"), line.count(".")
    wrong = changed(solution, blank, "4" if solution[blank] != "4" else "3")
    expected = {
        solution: (Verdict.CORRECT, 1),
        wrong: (Verdict.WRONG, (blanks - 1) / blanks),
        changed(solution, blank, "0"): (Verdict.INCOMPLETE, (blanks - 1) / blanks),
        changed(wrong, given, "2"): (Verdict.CHANGED_GIVENS, 0),
    }
    assert bitdoku.solve(puzzle, unique=True) == Grid(solution, rules=puzzle.rules)
    for answer, (verdict, credit) in expected.items():
        decoy = wrong if answer == solution else solution
        result = score(form(Written(answer, puzzle.rules), Written(decoy, puzzle.rules)), puzzle)
        assert result[:3] == (verdict is Verdict.CORRECT, pytest.approx(credit), verdict)
        assert np.array_equal(result.grid.ravel(), cells(answer))


PROSE = "so the cell must hold 4, as row 2 has a 3 already.\nThat settles it for the box " * 3


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_grid_is_found_wherever_it_lies_in_prose(form):
    puzzle, solution = CASES["4x4"]
    text = form(Written(solution, puzzle.rules), Written(solution[::-1], puzzle.rules))
    assert score([f"{PROSE}\n{text}\n{PROSE[:cut]}" for cut in range(200)], puzzle).correct.all()


@pytest.mark.parametrize("blank", [*"._?*-x", "-1", "null", "\\_", "\\cdot", " "])
def test_blanks(blank):
    text = Written("12.4341221434..1", Rules(4)).table(" | ", "| {cells} |").replace(".", blank)
    for answer in text, f"{PROSE}\n{text}\n{PROSE}":
        assert score(answer, CASES["4x4"][0])[1:3] == (6 / 9, Verdict.INCOMPLETE)


@pytest.mark.parametrize(
    "answer",
    [
        *["", "I cannot solve this.", "1234", SOLUTION[:80], SOLUTION + "1", SOLUTION[:36]],
        f"<think>{SOLUTION}</think>I give up.",
        f"{SOLUTION} <answer>unsolvable</answer>",
        f"<answer>{SOLUTION}</answer><answer>none</answer>",
        "\n".join(Written(SOLUTION, Rules()).rows[1:]),
        "\n".join(Written(SOLUTION, Rules()).headed("---").splitlines()[:-1]),
        Written(SOLUTION, Rules()).spaced.replace("\n", "\n\n", 1),
        SOLUTION[:78] + "..",
        *[None, 5, 1.5, {}, object(), [1, 2], [[1], [2, 3]], np.zeros((9, 8)), np.zeros(9, bool)],
        Grid("1234341221434321", rules=4),
    ],
)
def test_no_answer(answer):
    correct, credit, verdict, grid = score(answer, PUZZLE)
    assert (correct, credit, verdict) == (False, 0.0, Verdict.NO_ANSWER)
    assert np.array_equal(grid, np.zeros((9, 9)))


def test_a_digit_out_of_range_is_wrong():
    puzzle, solution = CASES["4x4"]
    for answer in changed(solution, 1, "7"), cells(changed(solution, 1, "7")).astype(int):
        result = score(answer, puzzle)
        assert (result.verdict, result.credit, result.grid[0, 1]) == (Verdict.WRONG, 8 / 9, 0)


def test_any_valid_completion_is_correct():
    assert score(list(bitdoku.solutions(AMBIGUOUS)), AMBIGUOUS).credit.tolist() == [1, 1]
    assert score("1243341221344321", CASES["killer"][0]).verdict is Verdict.WRONG
    assert score(SOLUTION, PUZZLE, rules="antiknight")[1:3] == (0, Verdict.WRONG)
    assert score(Grid(SOLUTION, rules="antiknight"), PUZZLE, rules=9).verdict is Verdict.WRONG


@pytest.mark.parametrize("symbols", ["1-9A-G", "0-F", "a-p", None])
@pytest.mark.parametrize("style", ["line", "grid", "boxed"])
def test_large_grids(symbols, style):
    solution = np.reshape(SIXTEEN, (16, 16))
    if symbols:
        text = bitdoku.to_string(solution, rules=16, symbols=symbols, style=style)
    else:
        text = {"line": str(SIXTEEN), "grid": str(solution), "boxed": str(solution.tolist())}[style]
    answer = f"Done. I think I have a good idea:\n{text}\nbe a bad face"
    assert score(answer, solution * (solution > 3), rules=16).correct is True


def test_kinds_and_broadcasting():
    grid = Grid(SOLUTION)
    answers = [f"It is {SOLUTION}", grid, cells(SOLUTION), cells(SOLUTION).tolist(), None]
    for kind in list, tuple, pd.Series:
        assert score(kind(answers), PUZZLE).verdict.tolist() == [4, 4, 4, 4, 0]
    result = score([[SOLUTION, PUZZLE, "no"]] * 2, [[PUZZLE], [AMBIGUOUS]])
    assert result.verdict.tolist() == [[4, 2, 0], [1, 1, 0]]
    assert (result.correct.dtype, result.grid.shape) == (bool, (2, 3, 9, 9))
    assert score(["no answer"] * 9, [PUZZLE] * 9).verdict.tolist() == [0] * 9
    assert score([], []).grid.shape == (0, 9, 9)


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, lambda it: np.array(it, "S")])
def test_only_cells_make_rows(kind):
    prose, rows = ["I give up"] * 9, Written(SOLUTION, Rules()).rows
    assert score(kind(prose), PUZZLE).verdict.tolist() == [0] * 9
    assert bitdoku.check(kind(prose), PUZZLE).tolist() == [False] * 9
    assert bitdoku.check(kind(prose)).tolist() == [False] * 9
    assert score(kind(rows), PUZZLE).correct is True
    assert bitdoku.check(kind([*rows[:8], prose[0]]), PUZZLE) is False


@pytest.mark.parametrize("good", [cells(SOLUTION), cells(SOLUTION).tolist(), marks(SOLUTION)])
@pytest.mark.parametrize("count", [2, 400])
def test_a_failure_among_grids_is_no_answer(good, count):
    answers = [good] * count + [None, good[1:]]
    assert score(answers, [PUZZLE] * len(answers)).verdict.tolist() == [4] * count + [0, 0]


def test_puzzles_of_several_sizes():
    puzzles, solutions = zip(*CASES.values(), strict=True)
    result = score([f"Answer: {solution}" for solution in solutions[:3]] + ["?"], puzzles)
    assert result.credit.tolist() == [1, 1, 1, 0]
    assert [grid.shape for grid in result.grid] == [(4, 4), (6, 6), (9, 9), (4, 4)]
    assert score([cells(solution).tolist() for solution in solutions], puzzles).correct.all()


def test_a_bad_puzzle_or_shape_raises():
    with pytest.raises(InvalidPuzzleError, match="puzzle 1: expected 81 cells"):
        score([SOLUTION] * 2, [PUZZLE, PUZZLE[1:]])
    with pytest.raises(InvalidPuzzleError, match="does not match"):
        score([SOLUTION] * 2, [PUZZLE] * 3)


PIECES = [*"1234.-*|\\n \n<>:", "1234", "1 2 3 4\n", "12", "Row ", "<answer>", "</answer>", "\\n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join))
def test_no_text_raises_or_hides_a_later_answer(text):
    puzzle, solution = CASES["4x4"]
    assert 0 <= score(text, puzzle).credit <= 1
    assert score(text * 40, "." * 100, rules=10).verdict is not Verdict.CORRECT
    assert score(f"{text}<answer>{solution}</answer>", puzzle).correct


def test_an_answer_in_bytes_is_read_like_a_string():
    answer = SOLUTION.encode()
    assert bitdoku.check(answer, PUZZLE) is True
    assert bitdoku.check([answer, b"\xff"], PUZZLE).tolist() == [True, False]
    assert bitdoku.score([b"It is " + answer, b"\xff"], PUZZLE).correct.tolist() == [True, False]
