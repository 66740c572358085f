"""Puzzles of any kind as an array, or as text."""

import re
import string
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _exchange
from ._chunk import Chunk
from ._draw.text import STYLES, Style, check_blank, grid_strings, rule_lines
from ._kinds import as_batch
from ._rules import RulesLike


def to_array(puzzles: object, *, rules: RulesLike = None) -> NDArray[np.uint8]:
    """Return puzzles of any kind as a new uint8 array (..., rows, columns), with 0 for a blank.

    An array holds no rules, so an unfinished puzzle that has its own is refused, unless `rules`
    states them. `numpy.asarray(grid)` gives the digits of any `Grid`.
    """
    return as_batch(puzzles, rules, givens_for="to_array").array()


def to_string(
    puzzles: object,
    *,
    rules: RulesLike = None,
    blank: str = ".",
    style: Style = "line",
    symbols: str | None = None,
) -> Any:
    """Write puzzles as text: a `str` for one, a list of them for a batch, a Series for a Series.

    An unfinished puzzle with constraints, regions or an unusual shape keeps them: its line is
    f-puzzles JSON, which reads back equal, and the other styles list them under the grid.

    Args:
        puzzles: One puzzle or many, of any kind.
        rules: As for `solve`.
        blank: The character for an empty cell.
        style: "line" (a character for each cell), "grid" (a line for each row) or "boxed" (spaced,
            in a frame). There is no final line end.
        symbols: A character for each digit in order, or ranges such as "0-F" or "a-p". By default
            "1-9A-P".
    """
    if style not in STYLES:
        raise ValueError(f"style must be 'line', 'grid' or 'boxed', not {style!r}")
    alphabet = None if symbols is None else _spelled_out(symbols)
    if blank != "." and blank not in tuple(
        string.digits
    ):  # Whether a numeral is free depends on the symbols.
        check_blank(blank)
    batch = as_batch(puzzles, rules, givens_for="to_string")
    container, results = batch.container.for_text(), None
    for start, stop in batch.spans(count=batch.count):
        chunk = batch.checked(start, stop)
        if isinstance(chunk.rules, list):
            rows = map(chunk.row, range(stop - start))
            strings = [_texts(row, blank, style, alphabet)[0] for row in rows]
        else:
            strings = _texts(chunk, blank, style, alphabet)
        results = container.gather(results, batch.count, start, strings)
    return container.arrange(results, ())


def _texts(chunk: Chunk, blank: str, style: Style, alphabet: str | None) -> list[str]:
    texts, rules = _digit_texts(chunk, blank, style, alphabet), chunk.rules_of(0)
    for row in chunk.needing_rules():
        if style == "line":
            heading = chunk.headings[row] if chunk.headings else None
            texts[row] = _exchange.to_json(rules, chunk.givens[row].tobytes(), heading=heading)
        else:
            texts[row] = "\n".join([texts[row], *rule_lines(rules, has_frame=style == "boxed")])
    return texts


def _digit_texts(chunk: Chunk, blank: str, style: Style, alphabet: str | None) -> list[str]:
    rules = chunk.rules_of(0)
    standard = rules._shape.symbols
    if alphabet is None and blank == ".":
        return grid_strings(chunk.givens, rules, style=style)
    symbols = standard if alphabet is None else alphabet[: len(standard)]
    if len(set(symbols)) < len(standard):
        raise ValueError(f"symbols must be {len(standard)} different characters, not {alphabet!r}")
    if blank in symbols:
        raise ValueError(f"blank cannot be the digit {blank}")
    if symbols == standard:
        return grid_strings(chunk.givens, rules, blank=blank, style=style)
    table = str.maketrans(f".{standard}", blank + symbols)
    return [text.translate(table) for text in grid_strings(chunk.givens, rules, style=style)]


def _spelled_out(symbols: str) -> str:
    """Symbols with each range in full. A range runs on from 9 to A."""

    def spell(found: re.Match[str]) -> str:
        first, last = (int(end, 36) for end in found.groups())
        run = (string.digits + string.ascii_uppercase)[first : last + 1]
        return run.lower() if found[0].islower() else run

    if not isinstance(symbols, str) or not symbols.isprintable():
        raise ValueError(f"symbols must be a string of characters, not {symbols!r}")
    return re.sub("([0-9A-Za-z])-([0-9A-Za-z])", spell, symbols)
