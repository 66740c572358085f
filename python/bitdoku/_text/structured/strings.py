"""A string among parsed values. It reads as a text would, and its grids may lie inside prose."""

import re

from ..._errors import InvalidPuzzleError
from ..._native import find_grids
from ..cells import as_utf8, is_puzzle_like, quote, read_word, symbols_of, tidy
from ..found import Damage, Entry
from ..plain import scan_plain
from ..plain.lines import is_mostly_cells
from ..reading import Reading
from .values import Flaw, parse_json


def parse_record(text: str) -> dict[str, object] | None:
    """The JSON object that a string holds, if it does."""
    record = parse_json(text) if text.startswith("{") else None
    return record if isinstance(record, dict) else None


def read_string(text: str, reading: Reading) -> list[Entry]:
    """The puzzles of a string. Beside an unfinished grid, a full one is its solution."""
    size, text = reading.size, tidy(text)
    # White space may fall anywhere, unless it parts numbers of two digits.
    word = "".join(text.split()) if size <= 9 else text.strip()
    if len(word) in (size**2, size**3) and symbols_of(size).issuperset(word):
        return [Entry(read_word(word, size), reading.rules)]
    grids, has_remains = find_grids(text, size)
    entries = [Entry(grid, reading.rules) for grid, _, _ in grids]
    is_grid_like = has_remains or (2 * len(word) > size**2 and is_mostly_cells(word, size))
    # Spaces for blanks, and pencil marks, are more than prose can hold.
    other_digits = len(re.findall("[1-9]", text)) - len(entries) * size * min(size, 9)
    may_hold_more = not any(entry.is_unfinished for entry in entries) and other_digits >= size // 2
    if len(text.split()) == 1 and word == text.strip() and not entries:
        is_grid_like = is_grid_like and is_puzzle_like(word, size)
    elif has_remains or may_hold_more or (not entries and "|" in text):
        try:
            entries = _read_as_text(text, reading) or entries
        except Damage:
            if is_grid_like:
                raise
    if entries:
        return [entry for entry in entries if entry.is_unfinished] or entries
    try:
        if len(text.split()) == 1 or is_grid_like:
            read_word(word, size)
    except Damage as damage:
        raise Flaw(damage.cause, is_absence=not is_grid_like) from None
    raise Flaw(f"{quote(text)} is not a puzzle", is_absence=not is_grid_like)


def _read_as_text(text: str, reading: Reading) -> list[Entry]:
    entries = []
    try:
        for item in scan_plain([as_utf8(text)], reading.of_part(None)):
            if isinstance(item, Damage):
                raise Damage(item.cause)
            entries += [Entry(puzzle.tobytes(), item.rules) for puzzle in item.puzzles]
    except InvalidPuzzleError as error:
        raise Damage(error.cause) from None
    return entries
