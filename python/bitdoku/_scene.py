"""What a puzzle looks like: its scene, and that scene as text."""

import numpy as np
from numpy.typing import NDArray

from . import _format, _kinds, _native
from ._picture import Scene


def digits_of(bits: int) -> tuple[int, ...]:
    """The digits in a mask of candidates."""
    return tuple(digit for digit in range(1, 10) if bits >> (digit - 1) & 1)


def scene_of(row: "_kinds.Cells") -> Scene:
    """The scene of one well-formed row of a chunk, with its clashes marked."""
    clashes = [(int(r), int(c)) for r, c in np.argwhere(_native.conflicts(row)[0])]
    values = row.tolist()
    if row.itemsize == 1:
        return Scene(values, clashes=clashes)
    singles = [bits.bit_length() if bits.bit_count() == 1 else 0 for bits in values]
    return Scene(singles, candidates=values, clashes=clashes)


def as_text(scene: Scene) -> str:
    """A scene in a frame. Pencil marks are written as forums do, with `_` where none is left."""
    if scene.candidates is None:
        return _format.grid_strings(np.array(list(scene.cells), np.uint8), style="boxed")[0]
    texts = [
        str(digit or "".join(map(str, digits_of(bits))) or "_")
        for digit, bits in zip(scene.cells, scene.candidates, strict=True)
    ]
    widths = [max(map(len, texts[column::9])) for column in range(9)]
    padded = [text.ljust(widths[cell % 9]) for cell, text in enumerate(texts)]
    triples = [f" {' '.join(padded[cell : cell + 3])} " for cell in range(0, 81, 3)]
    rows = [f"|{'|'.join(triples[first : first + 3])}|" for first in range(0, 27, 3)]
    rule = f"+{'+'.join('-' * len(triple) for triple in triples[:3])}+"
    return "\n".join([rule, *rows[:3], rule, *rows[3:6], rule, *rows[6:], rule])


def pencil_mark_texts(candidates: NDArray[np.bool_]) -> list[str]:
    """The text of each puzzle in a bool array (..., 9, 9, 9)."""
    return [as_text(scene_of(row)) for row in _kinds.batch.pack_marks(candidates)]
