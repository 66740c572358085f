"""The commands: each is one public function, and how its answers are written."""

from argparse import Namespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _datasets, _logic, _native, _solve
from .._draw.text import pencil_mark_texts
from .._files.write import DELIMITERS, suffix_of
from .._rules import CLASSIC
from .output import Output
from .stream import Pace, answer_files

_EMPTY = np.zeros((1, 9, 9), np.uint8)


def _name_column(options: Namespace, output: Output, name: str) -> None:
    """A table needs a header, or other programs take its first answer for one."""
    if suffix_of(options.output) in DELIMITERS and getattr(options, "style", "line") == "line":
        output.text(f"{name}\n")


def solve(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any]) -> None:
        output.grids(_native.solve(puzzles, unique=options.unique, threads=options.threads))

    _name_column(options, output, "solution")
    answer_files(options, output, answer, lambda: output.grids(_EMPTY))


def count(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any]) -> None:
        counts = _solve.count_solutions(puzzles, limit=options.limit, threads=options.threads)
        output.text("%d\n" * len(counts) % tuple(counts.tolist()))

    _name_column(options, output, "count")
    answer_files(options, output, answer, lambda: output.text("-\n"))


def generate(options: Namespace, output: Output) -> None:
    total = next((n for n in (options.count, options.n) if n is not None), 1)
    pace = Pace()
    done = 0
    _name_column(options, output, "puzzle")
    with output.progress("generate"):
        while done < total:
            count = min(pace.size, total - done)
            puzzles = _datasets.generate(
                count,
                seed=options.seed,
                start=options.start + done,
                clues=options.clues,
                symmetry=options.symmetry,
                difficulty=options.difficulty,
                threads=options.threads,
            )
            output.grids(puzzles)
            output.advance(count, total)
            pace.note_success(count)
            done += count


def canonical(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any]) -> None:
        output.grids(_datasets.canonical(puzzles, threads=options.threads))

    _name_column(options, output, "puzzle")
    answer_files(options, output, answer, lambda: output.grids(_EMPTY))


def rate(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any]) -> None:
        ratings = _logic.rate(puzzles, threads=options.threads)
        output.text("%.1f\n" * len(ratings) % tuple(ratings.tolist()))

    _name_column(options, output, "rating")
    answer_files(options, output, answer, lambda: output.text("nan\n"))


def explain(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any]) -> None:
        output.text(f"{_logic.explain(puzzles[0])}\n\n")

    answer_files(options, output, answer, lambda: output.text("No explanation\n\n"), most=1)


def show(options: Namespace, output: Output) -> None:
    def answer(puzzles: NDArray[Any]) -> None:
        if puzzles.dtype == np.bool_:
            output.text("".join(f"{text}\n\n" for text in pencil_mark_texts(puzzles, CLASSIC)))
        else:
            output.grids(puzzles)

    _name_column(options, output, "puzzle")
    answer_files(options, output, answer, lambda: output.grids(_EMPTY))
