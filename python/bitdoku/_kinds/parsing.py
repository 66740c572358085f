"""One string, in any form, to its puzzle."""

import re
import reprlib
import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np

from .. import _exchange, _native
from .._arrangements import read_value
from .._chunk import Chunk
from .._errors import InvalidPuzzleError
from .._rules import Rules
from .._text import parse_text
from .cells import describe_cells
from .items import size_hint

AS_TEXT = ": read the column with dtype=str"
FROM_FILE = ": read() gives the puzzles of a file"

_LONGEST_GRID = 10_000
"""In characters, however it is laid out."""
_FILE_NAME = r"(?i).+\.(txt|[ct]sv|jsonl?|npy|parquet|xlsx|sd[km]|gz|bz2|xz)"


def as_text(string: str | bytes) -> str:
    return string if isinstance(string, str) else string.decode(errors="replace")


def is_long_number(item: object) -> bool:
    """Whether this looks like a puzzle that a CSV reader took for a number."""
    return isinstance(item, int) and item > 10**10


def parse_string(string: Any, rules: Rules) -> Chunk:
    """Read one puzzle that is not a plain line, or say what is wrong with it."""
    is_square = rules._shape.is_square
    if marked := is_square and _native.parse_marks(string, rules.size):
        return Chunk(rules, *marked)
    if _exchange.recognizes(string):
        rules, cells, unread, heading = _exchange.decode(string)
        givens = np.frombuffer(cells, np.uint8)[None]
        return Chunk(rules, givens, None, unread and [unread], heading and [heading])
    if not isinstance(string, str | bytes):
        advice = AS_TEXT if is_long_number(string) else ""
        raise InvalidPuzzleError(f"expected a string, found {reprlib.repr(string)}{advice}")
    text = as_text(string)
    if not is_square:
        with suppress(InvalidPuzzleError):  # The reader of files knows more forms, and says why.
            cells = read_value(text, rules._shape)
            return Chunk(rules, np.frombuffer(cells, np.uint8)[None])
        return _parse_text(text, rules)
    try:
        return _parse_text(text, rules)
    except InvalidPuzzleError as error:
        if "rules=" in error.cause or len(text) > _LONGEST_GRID:
            raise
        # A string of another size has a character for each cell, or separated numbers.
        counts = (len(re.findall(cell, text)) for cell in (r"[\w.*]", r"\w+|[.*]", r"\S"))
        hint = next(filter(None, (size_hint(count, rules) for count in counts)), "")
        raise InvalidPuzzleError(error.cause + hint) from None


def _parse_text(text: str, rules: Rules) -> Chunk:
    cells = rules.size**2 if rules._shape.is_square else 0
    line = text.strip()
    is_one_line = "\n" not in line and "\r" not in line
    if is_one_line and len(line) < cells:
        advice = FROM_FILE if re.fullmatch(_FILE_NAME, line) else ""
        raise InvalidPuzzleError(f"expected {cells} cells, found {len(line)}{advice}")
    is_packed = is_one_line and len(line) == cells > 0
    if is_packed and line.isascii() and (cause := describe_cells(line, rules)):
        raise InvalidPuzzleError(cause)

    try:
        runs = parse_text(text, rules)
    except InvalidPuzzleError as error:
        if is_packed:
            cause = describe_cells([unicodedata.normalize("NFKC", cell) for cell in line], rules)
            raise InvalidPuzzleError(cause or error.cause) from None
        # The string is no file, so its line belongs in the cause.
        where = "" if is_one_line or error.line is None else f"line {error.line}: "
        raise InvalidPuzzleError(where + error.cause) from None
    if (count := sum(len(run.puzzles) for run in runs)) != 1:
        advice = ": use read() for several" if count else ""
        raise InvalidPuzzleError(f"the string holds {count} puzzles, not one{advice}")
    run = next(run for run in runs if len(run.puzzles))
    if run.has_marks:
        return Chunk.of_candidates(run.rules, run.puzzles)._replace(unread=run.unread)
    return Chunk(run.rules, run.puzzles.reshape(1, -1), None, run.unread, run.headings)
