"""The commands: each is one public function, and how its answers are written."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _datasets, _describe, _diagnose, _logic, _native, _solve, _transforms
from .._diagnose import Diagnosis
from .._explanation import Explanation
from .._files.read import read
from .._grid import Grid
from .._rules import Rules
from .._steps import Step
from .output import Output
from .stream import Pace, answer_files

_Report: TypeAlias = Step | Explanation | Diagnosis | None

_RECIPE = ("seed", "clues", "symmetry", "difficulty", "variant", "technique", "rules", "threads")


def solve(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        unique, threads = options.unique, options.threads
        solutions = _native.solve(puzzles, rules=rules, unique=unique, threads=threads)
        output.solved(puzzles, solutions, rules)

    output.header("solution")
    answer_files(options, output, answer, output.no_grid)


def count(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        limit, threads = options.limit, options.threads
        counts = _solve.count_solutions(puzzles, rules=rules, limit=limit, threads=threads)
        output.text("%d\n" * len(counts) % tuple(counts.tolist()))

    output.header("count")
    answer_files(options, output, answer, lambda _: output.text("-\n"))


def generate(options: Namespace, output: Output) -> None:
    total = next((n for n in (options.count, options.n) if n is not None), 1)
    recipe = {name: value for name in _RECIPE if (value := getattr(options, name)) is not None}
    if options.pattern is not None:
        recipe["pattern"] = _pattern(options.pattern)
    pace = Pace()
    done = 0
    output.header("puzzle")
    with output.progress("generate"):
        while done < total:
            count = min(pace.size, total - done)
            puzzles = _datasets.generate(count, start=options.start + done, **recipe)
            if isinstance(puzzles, np.ndarray):
                output.puzzles(puzzles, options.rules)
            else:
                for grid in puzzles:
                    output.puzzles(np.asarray(grid), grid.rules)
            output.advance(count, total)
            pace.note_success(count)
            done += count


def _pattern(source: str) -> NDArray[np.bool_]:
    """Where the clues go: at the marks among 81 characters, or at the givens of a puzzle."""
    text = source
    if os.path.isfile(source):
        with open(source, encoding="utf-8-sig", errors="replace") as file:
            text = file.read(1000)
    if len(cells := "".join(text.split())) == 81:
        return np.array([cell not in ".0_-" for cell in cells]).reshape(9, 9)
    if len(puzzles := read(source)) != 1:
        raise ValueError(f"the pattern must be one grid, not {len(puzzles)}")
    return np.array(puzzles[0], np.bool_)


def canonical(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        output.grids(_transforms.canonical(puzzles, rules=rules, threads=options.threads), rules)

    output.header("puzzle")
    answer_files(options, output, answer, output.no_grid)


def rate(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        ratings = _logic.rate(puzzles, ladder=options.ladder, rules=rules, threads=options.threads)
        output.text("%.1f\n" * len(ratings) % tuple(ratings.tolist()))

    output.header("rating")
    answer_files(options, output, answer, lambda _: output.text("nan\n"))


def hint(options: Namespace, output: Output) -> None:
    _report(options, output, partial(_logic.hint, ladder=options.ladder), "No hint", "\n")


def explain(options: Namespace, output: Output) -> None:
    _report(options, output, partial(_logic.explain, ladder=options.ladder), "No explanation")


def diagnose(options: Namespace, output: Output) -> None:
    _report(options, output, partial(_diagnose.diagnose, threads=options.threads), "No diagnosis")


def _report(
    options: Namespace,
    output: Output,
    function: Callable[..., _Report],
    lacking: str,
    end: str = "\n\n",
) -> None:
    """Write what a function says of each puzzle, in words or as JSON."""

    def put(report: _Report) -> None:
        if options.json:
            output.record(_as_json(report))
        else:
            output.text(f"{lacking if report is None else report}{end}")

    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        put(function(puzzles[0], rules=rules))

    answer_files(options, output, answer, lambda _: put(None), most=1)


def describe(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        title, author = output.next_heading() or (None, None)
        puzzle = Grid(puzzles[0], rules=rules, title=title, author=author)
        output.text(f"{_describe.describe(puzzle)}\n\n")

    answer_files(options, output, answer, lambda _: output.text("No description\n\n"), most=1)


def _as_json(report: _Report) -> str:
    import json

    return json.dumps(None if report is None else report.to_dict())


def show(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any], rules: Rules) -> None:
        if puzzles.dtype == np.bool_:
            output.pencil_marks(puzzles, rules)
        else:
            output.puzzles(puzzles, rules)

    output.header("puzzle")
    answer_files(options, output, answer, output.no_grid)
