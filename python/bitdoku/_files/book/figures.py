"""What a book shows of each puzzle and solution."""

import contextlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

from ..._checks import check
from ..._chunk import Chunk, is_plain
from ..._draw.legend import legend_of
from ..._draw.pen import CELL, printable
from ..._draw.svg import draw_for_print
from ..._errors import InvalidPuzzleError
from ..._grid import Grid
from ..._logic import rate
from ..._options import DIFFICULTIES
from ..._rules import Rules
from ..._shape import cell_name

# The least side of a cell in mm: to write in, to read small clues in, and to read a digit in.
_TO_WRITE, _WITH_CLUES, _TO_READ = 5.5, 7.0, 2.9
_LARGEST_CELL = 18.0


@dataclass
class Figure:
    """A picture, with words above and below it.

    Attributes:
        aspect: The picture's height over its width.
        least, most: The widths in mm between which it is well printed.
    """

    number: int
    svg: str
    aspect: float
    least: float
    most: float
    title: str = ""
    author: str = ""
    rating: str = ""
    rules: Sequence[str] = ()


class _Rater:
    """Rates what can be rated quickly. A few slow puzzles may use the time that others leave."""

    def __init__(self, count: int) -> None:
        self._spare = 6 + count / 50

    def __call__(self, puzzle: Grid) -> str:
        start, rating = time.monotonic(), math.nan
        with contextlib.suppress(ValueError, TimeoutError):
            rating = rate(puzzle, timeout=min(max(self._spare / 4, 0.02), 1))
        self._spare -= time.monotonic() - start
        bands = (name for name, (least, _) in reversed(DIFFICULTIES.items()) if rating >= least)
        return next((f"{name}, {rating:.1f}" for name in bands), "")


def figures_of(parts: Sequence[Sequence[Chunk]], count: int) -> tuple[list[Figure], list[Figure]]:
    """The puzzles, and those solutions that are not blank. A wrong solution raises."""
    puzzles, solutions, rating_of = list[Figure](), list[Figure](), _Rater(count)
    for chunk, *answers in parts:
        for row, rules in enumerate(chunk.each_rules()):
            givens = chunk.row(row).givens.tobytes()
            puzzle, number = Grid._of(rules, givens), len(puzzles) + 1
            has_clues = any(not rule._unseen for rule in rules.constraints)
            figure = _figure(number, puzzle, _WITH_CLUES if has_clues else _TO_WRITE)
            heading = (chunk.headings and chunk.headings[row]) or (None, None)
            figure.title, figure.author = (_tidy(text or "") for text in heading)
            figure.rating = rating_of(puzzle)
            if not is_plain(rules) or rules.size > 9:
                figure.rules = list(map(_tidy, legend_of(rules, True).paragraphs()))
            puzzles.append(figure)
            for answer in answers:
                if any(cells := answer.row(row).givens.tobytes()):
                    if fault := _fault(rules, givens, cells):
                        title = figure.title and f", {figure.title[:80]!r}"
                        cause = f"its solution {fault} (number {number} in the book{title})"
                        raise InvalidPuzzleError(cause, number - 1)
                    solution = Grid._of(rules, cells, givens)
                    solutions.append(_figure(number, solution, _TO_READ, with_clues=False))
    return puzzles, solutions


def _fault(rules: Rules, givens: bytes, solution: bytes) -> str | None:
    """Why a grid does not solve a puzzle, if it does not."""
    shape = rules._shape
    for at, (given, digit) in enumerate(zip(givens, solution, strict=True)):
        if given and digit != given:
            return f"changes the given in {cell_name(shape.position_of(at))}"
        if not digit and at not in shape.holes:
            return f"leaves {cell_name(shape.position_of(at))} blank"
    return None if check(Grid._of(rules, solution)) else "breaks its rules"


def _figure(number: int, grid: Grid, least_cell: float, with_clues: bool = True) -> Figure:
    svg, (_, _, width, height) = draw_for_print(grid._as_scene(), with_clues)
    largest_cell = _LARGEST_CELL if with_clues else _LARGEST_CELL / 3
    return Figure(
        number, svg, height / width, width / CELL * least_cell, width / CELL * largest_cell
    )


def _tidy(text: str) -> str:
    return printable(" ".join(text.split()))
