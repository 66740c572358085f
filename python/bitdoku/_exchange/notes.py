"""What an f-puzzles object says beside its rules: prose, metadata and a stored solution."""

import re
import reprlib
import zlib
from collections.abc import Iterator
from typing import Any

from .._heading import Heading, heading_of
from .._rules import Rules
from . import extension, first_prose
from .drawings import note_in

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


def checksum(puzzle: dict[str, Any]) -> int:
    """Of all that bears on the rules, so that givens and names may change. A stored format."""
    import json

    def without(fields: dict[str, Any], *keys: str) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if key not in keys}

    rest = without(puzzle, "title", "author", "solution")
    rest["grid"] = [[without(cell, "value", "given") for cell in row] for row in puzzle["grid"]]
    rest[extension.KEY] = without(puzzle[extension.KEY], "checksum")
    return zlib.crc32(json.dumps(rest, separators=(",", ":"), sort_keys=True).encode())


def is_as_linked(puzzle: dict[str, Any]) -> bool:
    """Whether it is as `link` wrote it, so that its prose and drawings only tell its rules."""
    stated = (puzzle.get(extension.KEY) or {}).get("checksum")
    try:
        return stated is not None and stated == checksum(puzzle)
    except (TypeError, ValueError, RecursionError):  # It holds more than JSON can.
        return False


def heading(puzzle: dict[str, Any]) -> Heading | None:
    texts = {name: it for name, it, _ in reversed([*_notes(puzzle)]) if it and isinstance(it, str)}
    return heading_of(texts.get("title"), texts.get("author"))


def unread(puzzle: dict[str, Any], rules: Rules) -> Iterator[str]:
    """The notes that may be rules."""
    ruleset = puzzle.get("ruleset")
    is_ours = isinstance(ruleset, str) and first_prose.only_tells(ruleset, rules)
    for name, value, part in _notes(puzzle):
        if value and not _HARMLESS.fullmatch(name) and not (is_ours and value is ruleset):
            yield part


def solution(puzzle: dict[str, Any], rules: Rules) -> bytes | None:
    """The stored solution, with 0 in each cell that it leaves open."""
    found = (ranks_in(value, rules) for name, value, _ in _notes(puzzle) if name == "solution")
    return next(filter(None, found), None)


def ranks_in(digits: object, rules: Rules) -> bytes | None:
    """The ranks of a digit for each cell, or 0 where it is none. Arrays differ: they hold ranks."""
    if not isinstance(digits, str | list) or len(digits) != rules._shape.cell_count:
        return None
    spellings = enumerate(zip(map(str, rules.digits), rules._shape.symbols, strict=True), 1)
    ranks = {text: rank for rank, texts in spellings for text in texts}
    return bytes(ranks.get(str(it).upper(), 0) if isinstance(it, str | int) else 0 for it in digits)
