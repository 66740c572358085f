"""Puzzles with their rules, in the forms that setters pass around.

keys       what f-puzzles calls each constraint
reader     an f-puzzles object to rules and givens
drawings   which of its drawings have no rule behind them
notes      its prose, metadata and stored solution
writer     rules and givens to an f-puzzles object
links      f-puzzles objects in links
jsudoku    JSudoku's killers
"""

from typing import Any, NamedTuple

from .._errors import InvalidPuzzleError
from .._rules import Rules
from .._unread import Unread
from . import jsudoku, links, reader
from .writer import to_fpuzzles, to_json, to_link

__all__ = ["Decoded", "decode", "recognizes", "to_fpuzzles", "to_json", "to_link"]


class Decoded(NamedTuple):
    rules: Rules
    givens: bytes
    unread: Unread | None = None


def recognizes(source: object) -> bool:
    """Whether this is meant as one puzzle for `decode`, which may yet refuse it."""
    if not isinstance(source, str):
        return _is_fpuzzles(source)
    text = source.strip()
    if text.startswith("{"):
        try:
            return '"grid"' in text and _is_fpuzzles(_parse_json(text))
        except ValueError:
            return False
    return bool(links.START.match(text) or jsudoku.START.match(text)) and "\n" not in text


def decode(source: str | dict[str, Any]) -> Decoded:
    """Read an f-puzzles object, its JSON, a link or a JSudoku killer."""
    try:
        if isinstance(source, str):
            text = source.strip()
            if jsudoku.START.match(text):
                return Decoded(jsudoku.read(text), bytes(81))
            source = _parse_json(text if text.startswith("{") else links.unpack(text))
        return Decoded(*reader.read(source))
    except ValueError as error:
        raise InvalidPuzzleError(str(error)) from None


def _is_fpuzzles(value: object) -> bool:
    grid = value.get("grid") if isinstance(value, dict) else None
    rows = grid[:2] if isinstance(grid, list) else []
    return any(isinstance(cell, dict) for row in rows if isinstance(row, list) for cell in row)


def _parse_json(text: str) -> Any:
    """The value of some JSON, or what it has under the key "puzzle"."""
    import json

    if len(text) > links.LONGEST:
        raise ValueError(f"a puzzle's JSON may have {links.LONGEST} characters, not {len(text)}")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("the puzzle is not valid JSON, so it may be damaged") from None
    return (
        value["puzzle"]
        if isinstance(value, dict) and "puzzle" in value and "grid" not in value
        else value
    )
