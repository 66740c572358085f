"""Showing puzzles: a picture in a notebook, text in a terminal."""

import sys

from . import _kinds, _picture, _scene
from ._errors import InvalidPuzzleError
from ._kinds.objects import Objects

MOST_SHOWN = 12


def show(puzzles: object, solutions: object = None) -> None:
    """Show puzzles of any kind: as a picture in a notebook, as text anywhere else.

    With `solutions`, a picture fills in each puzzle, and text puts the two side by side.
    Of a large batch, the first 12 are shown and the rest are counted.
    """
    batch = _kinds.as_batch(puzzles)
    scenes = _scenes(batch)
    texts = list(map(_scene.as_text, scenes))
    if solutions is not None:
        answers = _kinds.as_batch(solutions)
        if answers.size != batch.size:
            raise InvalidPuzzleError(f"{batch.size} puzzles came with {answers.size} solutions")
        solved = _scenes(answers)
        texts = list(map(_side_by_side, texts, map(_scene.as_text, solved)))
        scenes = list(map(_filled_in, scenes, solved))

    captions = [f"puzzle {index}" for index in range(len(scenes))]
    more = batch.size - len(scenes)
    footer = f"... and {more:,} more" if more else "" if scenes else "no puzzles"
    if batch.shape:
        texts = [*map("{}\n{}".format, captions, texts), footer]
    text = "\n\n".join(filter(None, texts))

    # Only a running IPython has been imported, and only a notebook's has a kernel.
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        svg = (
            _picture.draw_sheet(scenes, captions, footer) if batch.shape else _picture.draw(*scenes)
        )
        ipython.display.display({"image/svg+xml": svg, "text/plain": text}, raw=True)
    else:
        print(text)


def _scenes(batch: _kinds.Batch) -> list[_picture.Scene]:
    cells = batch.checked_cells(0, min(batch.size, MOST_SHOWN))
    if isinstance(batch, Objects):
        return [item._as_scene() for item in batch.objects[:MOST_SHOWN]]
    return list(map(_scene.scene_of, cells))


def _filled_in(puzzle: _picture.Scene, solution: _picture.Scene) -> _picture.Scene:
    """The solution, with the digits that the puzzle gave as givens."""
    kept = [given == digit for given, digit in zip(puzzle.cells, solution.cells, strict=True)]
    # A puzzle that got no answer is more use to look at than an empty grid.
    return solution._replace(givens=kept) if any(solution.cells) else puzzle


def _side_by_side(left: str, right: str) -> str:
    return "\n".join(map("{}   {}".format, left.splitlines(), right.splitlines()))
