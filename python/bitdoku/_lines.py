"""A grid of any shape as one line, with a character for each place in its rectangle."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._shape import Shape

MALFORMED = 255
"""Stands for a value that is neither a digit nor a blank."""


@functools.lru_cache(64)
def values_of_symbols(shape: Shape) -> bytes:
    """For each character, a digit's rank, 0 for a blank, or `MALFORMED`. A digit beats a blank."""
    values = dict.fromkeys(_native.BLANKS, 0)
    for symbols in shape.symbols, shape.symbols.lower():
        values |= {symbol: rank for rank, symbol in enumerate(symbols, 1)}
    return bytes(values.get(chr(code), MALFORMED) for code in range(256))


def format_lines(grids: NDArray[np.uint8], shape: Shape) -> list[str]:
    """The line of each of some contiguous grids. A blank and a hole are both a dot."""
    if shape.is_square:
        return _native.format_lines(grids)
    text = line_of(grids.tobytes(), shape)
    return [text[at : at + shape.cell_count] for at in range(0, len(text), shape.cell_count)]


def format_text(grids: NDArray[np.uint8], shape: Shape) -> bytes:
    """The same as a file's text, with a line end after each."""
    if shape.is_square:
        return _native.format_text(grids.reshape(-1, shape.cell_count))
    return "".join(f"{line}\n" for line in format_lines(grids, shape)).encode()


def line_of(cells: bytes, shape: Shape) -> str:
    """A symbol for each cell, and nothing of the rules."""
    return cells.translate(_symbols_of_values(shape.symbols)).decode()


@functools.lru_cache(64)
def _symbols_of_values(symbols: str) -> bytes:
    return f".{symbols}".ljust(256, "?").encode()


def parse_lines(
    lines: list[Any], start: int, stop: int, shape: Shape
) -> tuple[NDArray[np.uint8], list[int]]:
    """Read `lines[start:stop]`. Also returns the rows that are not plain lines, left malformed."""
    if shape.is_square:
        return _native.parse_lines(lines, start, stop, shape.width)
    count = shape.cell_count
    text = "".join(
        line if isinstance(line, str) and len(line) == count else "?" * count
        for line in lines[start:stop]
    )
    values = bytearray(text, "ascii", "replace").translate(values_of_symbols(shape))
    grids = np.frombuffer(values, np.uint8).reshape(-1, count)
    # A digit in a hole suggests another order of cells, such as grid after grid.
    are_others = (grids == MALFORMED).any(axis=1) | grids[:, list(shape.holes)].any(axis=1)
    grids[are_others] = MALFORMED
    return grids, np.flatnonzero(are_others).tolist()
