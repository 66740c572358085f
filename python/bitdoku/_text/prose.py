"""The grids inside prose, such as a prompt, a printed list or source code."""

import re
from itertools import groupby
from typing import NamedTuple

from .cells import cell_words, read_cells, read_word, shortest_puzzle, symbols_of
from .found import Damage

_ROW_END = r"[\n\r\]})]|- \[|\\\\|\\n|</?(?:br|row|tr)\b"
# A colon stays with its word, so that the number in "Row 1:" is no cell.
_TOKEN = r"""[^\s,;|\[({"'`&=<>/:]++:?"""
_NULLS = {"null": ".", "None": "."}


class Search(NamedTuple):
    grids: list[bytes]
    has_remains: bool
    """Whether there are also cells that make no grid, as a damaged one would leave."""


def find_grids(text: str, size: int) -> Search:
    """Find each stretch of a grid's worth of cells, and each run of a grid's worth of rows."""
    grids: list[bytes] = []
    has_remains = False
    for is_rows, group in groupby(_stretches(text, size), lambda cells: len(cells) == size):
        stretches = list(group)
        if is_rows:
            if len(stretches) < 3:  # A row or two are only being talked about.
                continue
            cells = [cell for row in stretches for cell in row]
            stretches = [cells[at : at + size**2] for at in range(0, len(cells), size**2)]
        for stretch in filter(None, stretches):
            try:
                if isinstance(stretch, str):
                    grids.append(read_word(stretch, size))
                elif len(stretch) == size**2:
                    grids.append(read_cells(stretch, size))
                else:
                    has_remains = True
            except Damage:
                has_remains = True
    return Search(grids, has_remains)


def _stretches(text: str, size: int) -> list[str | list[str]]:
    """The rows and longer stretches of cells. An empty one stands for a line of words."""
    symbols, words, shortest = symbols_of(size), cell_words(size), shortest_puzzle(size)

    def width(token: str) -> int:
        return 1 if token in words else len(token) if symbols.issuperset(token) else 0

    found: list[str | list[str]] = []
    for piece in re.split(_ROW_END, text):
        tokens = [_NULLS.get(token, token) for token in re.findall(_TOKEN, piece)]
        count = len(found)
        for length, alike in groupby(tokens, width):
            group = list(alike)
            if length > size:
                is_in_sentence = len(tokens) > 1 and length == size**2 + 1
                long = (word.removesuffix(".") if is_in_sentence else word for word in group)
                found += [word for word in long if length >= shortest and _has_digit(word, size)]
            elif length:
                cells = group if length == 1 else list("".join(group))
                if len(cells) == size or (len(cells) >= shortest and _has_digit(cells, size)):
                    found.append(cells)
        if len(found) == count and any(map(str.isalpha, piece)):
            found.append("")
    return found


def _has_digit(cells: str | list[str], size: int) -> bool:
    """Without one, cells are a line of a frame, unless they are just enough for an empty grid."""
    return len(cells) == size**2 or any(map(str.isalnum, cells))
