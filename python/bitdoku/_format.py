"""Puzzles of any kind as an array, or as text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._draw.text import STYLES, Style, check_blank, grid_strings
from ._kinds import as_batch, well_formed
from ._rules import RulesLike


def to_array(puzzles: object, *, rules: RulesLike = None) -> NDArray[np.uint8]:
    """Return puzzles of any kind as a new uint8 array (..., size, size), with 0 for a blank."""
    batch = as_batch(puzzles, rules, givens_for="to_array")
    return batch.map_cells(lambda chunk: well_formed(chunk).givens.copy())


def to_string(
    puzzles: object, *, rules: RulesLike = None, blank: str = ".", style: Style = "line"
) -> Any:
    """Write puzzles as text: a `str` for one, a list of them for a batch, a Series for a Series.

    `blank` is the character for an empty cell. `style` is "line" (a character for each cell),
    "grid" (a line for each row) or "boxed" (spaced, in a frame). There is no final line end.
    """
    check_blank(blank)
    if style not in STYLES:
        raise ValueError(f"style must be 'line', 'grid' or 'boxed', not {style!r}")
    batch = as_batch(puzzles, rules, givens_for="to_string")
    strings = []
    for start, stop in batch.spans():
        chunk = batch.checked(start, stop)
        parts = map(chunk.row, range(stop - start)) if isinstance(chunk.rules, list) else [chunk]
        for part in parts:
            strings += grid_strings(part.givens, part.rules_of(0), blank=blank, style=style)
    return batch.container.arrange_text(strings)
