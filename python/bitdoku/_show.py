"""Showing puzzles: a picture in a notebook, text in a terminal."""

import sys

from ._board import Board
from ._draw.scene import Scene, scene_of
from ._draw.text import as_text
from ._errors import InvalidPuzzleError
from ._grid import Grid
from ._kinds import Batch, as_batch
from ._rules import RulesLike

MOST_SHOWN = 12


def show(puzzles: object, solutions: object = None, *, rules: RulesLike = None) -> None:
    """Show puzzles of any kind: as a picture in a notebook, as text anywhere else.

    With `solutions`, a picture fills in each puzzle, and text puts the two side by side.
    Text lists any constraints and unread parts under the grid. Of a large batch, the first 12 are
    shown and the rest are counted.
    """
    batch = as_batch(puzzles, rules, keeps_unread=True)
    scenes = _scenes(batch)
    texts = list(map(as_text, scenes))
    if solutions is not None:
        solved = _solved_scenes(solutions, scenes, batch)
        texts = list(map(as_text, scenes, solved))
        scenes = list(map(_filled_in, scenes, solved))
    for row, unread in enumerate(batch.chunk(0, len(scenes)).unread or ()):
        texts[row] += f"\nNot read: {unread}" if unread else ""

    captions = [f"puzzle {index}" for index in range(len(scenes))]
    more = batch.count - len(scenes)
    footer = f"... and {more:,} more" if more else "" if scenes else "no puzzles"
    if batch.shape:
        texts = [*map("{}\n{}".format, captions, texts), footer]
    text = "\n\n".join(filter(None, texts))

    # Only a running IPython has been imported, and only a notebook's has a kernel.
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        from ._draw.svg import draw, draw_sheet

        svg = draw_sheet(scenes, captions, footer) if batch.shape else draw(*scenes)
        ipython.display.display({"image/svg+xml": svg, "text/plain": text}, raw=True)
    else:
        print(text)


def _scenes(batch: Batch) -> list[Scene]:
    count = min(batch.count, MOST_SHOWN)
    chunk = batch.checked(0, count)
    return [
        item._as_scene() if isinstance(item, Grid | Board) else scene_of(chunk.row(row))
        for row, item in enumerate(batch.container.take(0, count))
    ]


def _solved_scenes(solutions: object, scenes: list[Scene], puzzles: Batch) -> list[Scene]:
    """The scenes of solutions, each under the rules of its puzzle."""
    answers = as_batch(solutions, scenes[0].rules if scenes else puzzles.rules)
    if answers.count != puzzles.count:
        raise InvalidPuzzleError(f"{puzzles.count} puzzles came with {answers.count} solutions")
    if any(isinstance(item, Grid | Board) for item in answers.container.take(0, len(scenes))):
        answers = as_batch(solutions)
    solved = []
    for puzzle, answer in zip(scenes, _scenes(answers), strict=True):
        shapes = puzzle.rules._shape, answer.rules._shape
        if puzzle.rules.shape != answer.rules.shape:
            raise InvalidPuzzleError("a {} puzzle came with a {} solution".format(*shapes))
        scene = Grid._of(puzzle.rules, bytes(answer.cells), heading=puzzle.heading)._as_scene()
        hidden = answer.hidden if answer.hidden and answer.rules == puzzle.rules else scene.hidden
        solved.append(scene._replace(candidates=answer.candidates, hidden=hidden))
    return solved


def _filled_in(puzzle: Scene, solution: Scene) -> Scene:
    """The solution, with the digits that the puzzle gave as givens."""
    kept = [given == digit for given, digit in zip(puzzle.cells, solution.cells, strict=True)]
    # A puzzle that got no answer is more use to look at than an empty grid.
    return solution._replace(givens=kept) if any(solution.cells) else puzzle
