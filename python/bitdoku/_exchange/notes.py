"""What an f-puzzles object says beside its rules: prose, metadata and a stored solution."""

import re
import reprlib
from collections.abc import Iterator
from typing import Any

from .._native import SYMBOLS
from .._rules import Rules
from .drawings import note_in
from .writer import sentences

KEYS: tuple[str, ...] = ("title", "author", "ruleset", "solution")
"""The notes that have a key of their own. SudokuPad takes more, as metadata or in cages."""

_HARMLESS = re.compile(
    r"title|author|solution|source|id|url|date|version|difficulty|tags|video|msg\w+|bgimage\w+"
)


def _notes(puzzle: dict[str, Any]) -> Iterator[tuple[str, object, str]]:
    """The name and value of each note, and how a message names it."""
    yield from ((key, puzzle.get(key), f"the prose under {key!r}") for key in KEYS)
    metadata, cages = puzzle.get("metadata"), puzzle.get("cage")
    if isinstance(metadata, dict):
        for name, value in metadata.items():
            yield str(name).lower(), value, f"{reprlib.repr(name)} under 'metadata'"
    else:
        yield "metadata", metadata, "the key 'metadata'"
    for name, text in filter(None, map(note_in, cages if isinstance(cages, list) else ())):
        yield name.lower(), text, f"{reprlib.repr(name)} in a cage"


def unread(puzzle: dict[str, Any], rules: Rules) -> Iterator[str]:
    """The notes that may be rules. The prose of our own links only tells the rules that we read."""
    ruleset = puzzle.get("ruleset")
    told = set(filter(str.strip, ruleset.splitlines())) if isinstance(ruleset, str) else None
    is_ours = told is not None and (not told or told.issubset(sentences(rules)))
    for name, value, part in _notes(puzzle):
        if value and not _HARMLESS.fullmatch(name) and not (is_ours and value is ruleset):
            yield part


def solution(puzzle: dict[str, Any], rules: Rules, cells: int) -> bytes | None:
    """The stored solution, with 0 in each cell that it leaves open."""
    digits = range(1, rules.size + 1)
    ranks = {text: digit for digit in digits for text in (str(digit), SYMBOLS[digit - 1])}
    for name, value, _ in _notes(puzzle):
        if name == "solution" and isinstance(value, str | list) and len(value) == cells:
            return bytes(
                ranks.get(str(cell).upper(), 0) if isinstance(cell, str | int) else 0
                for cell in value
            )
    return None
