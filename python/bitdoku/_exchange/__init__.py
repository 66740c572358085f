"""Puzzles with their rules, in the forms that setters pass around. See docs/exchange.md.

f-puzzles objects
  keys         what f-puzzles calls each constraint
  reader       an object to rules and givens
  drawings     which of its drawings have no rule behind them
  notes        its prose, metadata and stored solution; `first_prose` knows that of our first links
  writer       rules and givens to an object
  extension    our own key, for whatever f-puzzles lacks
  links        objects in links; `sudokupad` makes ours
Other forms
  iss, sudokumaker, jsudoku
  draft, rare, recipes, pairs    how their readers state rules that we have no class for

The readers are imported on first use, since most programs need none.
"""

import re
from typing import Any, Literal, NamedTuple, TypeAlias

from .._errors import InvalidPuzzleError
from .._heading import Heading
from .._rules import Rules
from .._unread import Unread
from . import iss, jsudoku, links
from .notes import ranks_in
from .writer import to_fpuzzles, to_json

__all__ = [
    "Decoded",
    "Site",
    "decode",
    "is_iss_text",
    "ranks_in",
    "recognizes",
    "to_fpuzzles",
    "to_json",
    "to_link",
]

Site: TypeAlias = Literal["sudokupad", "iss"]

_ADDRESS = r"<?(?i:https?://)?[\w.~/-]{0,100}"
_UNKNOWN = {
    rf"{_ADDRESS}/penpa-edit/": "a link to Penpa, which keeps drawings and not their rules",
    r"<?(?:https?://)?(?:www\.)?sudokustudio\.app/": "a link to Sudoku Studio, which is not read: "
    "export the puzzle from there to f-puzzles",
    rf"{_ADDRESS}/solo\.html#|(?:[2-5]x[2-5]|[0-9]{{1,2}}j)[a-z0-9]{{0,9}}"
    r"(?::(?=[0-9,]*+[a-z_])[0-9a-z_,]{20,}+|#[0-9]{4,}+)\Z": "a game ID of Tatham's Solo, which "
    "is not read: copy the grid from the game",
}
"""The forms that are refused by name."""
_ONE_LINE = re.compile(
    "|".join([f"(?x:{links.START.pattern})", jsudoku.START.pattern, iss.LINK.pattern, *_UNKNOWN])
)


class Decoded(NamedTuple):
    rules: Rules
    givens: bytes
    unread: Unread | None = None
    heading: Heading | None = None


def is_iss_text(text: str) -> bool:
    """Whether a text starts as ISS's does, after any comments."""
    return iss.TEXT.match(text) is not None


def recognizes(source: object) -> bool:
    """Whether this is meant as one puzzle for `decode`, which may yet refuse it."""
    if not isinstance(source, str):
        return _is_object(source)
    text = source.strip()
    if text.startswith("{"):
        try:
            return ('"grid"' in text or '"formatVersion"' in text) and _is_object(_parse_json(text))
        except ValueError:
            return False
    return is_iss_text(text) or (bool(_ONE_LINE.match(text)) and "\n" not in text)


def decode(source: str | dict[str, Any]) -> Decoded:
    """Read an object, its JSON, a link, ISS's text or a JSudoku killer."""
    try:
        if isinstance(source, str):
            text = source.strip()
            if not text.startswith("{"):
                if decoded := _decode_text(text):
                    return decoded
                text = links.unpack(text)
            source = _parse_json(text)
        if not _is_sudokumaker(source):
            from . import reader

            return Decoded(*reader.read(source))
        from . import sudokumaker

        return Decoded(*sudokumaker.read(source))
    except ValueError as error:
        raise InvalidPuzzleError(str(error)) from None


def to_link(
    rules: Rules, givens: bytes, site: Site = "sudokupad", heading: Heading | None = None
) -> str:
    """An address that holds the whole puzzle. What the site cannot express is a `ValueError`."""
    from . import sudokupad

    if site not in ("sudokupad", "iss"):
        raise ValueError(f"site must be 'sudokupad' or 'iss', not {site!r:.40}")
    return links.within_limit((iss if site == "iss" else sudokupad).to_link(rules, givens, heading))


def _decode_text(text: str) -> Decoded | None:
    """The puzzle in a form that has no JSON."""
    if len(text) > links.LONGEST:
        raise ValueError(f"a link or ISS text may have {links.LONGEST} characters, not {len(text)}")
    if is_iss_text(text):
        return Decoded(*iss.read_text(text))
    if iss.LINK.match(text):
        return Decoded(*iss.read_link(text))
    if jsudoku.START.match(text):
        return Decoded(jsudoku.read(text), bytes(81))
    for start, name in _UNKNOWN.items():
        if re.match(start, text):
            raise ValueError(f"this is {name}")
    return None


def _is_sudokumaker(value: object) -> bool:
    return isinstance(value, dict) and "formatVersion" in value and "puzzle" in value


def _is_object(value: object) -> bool:
    grid = value.get("grid") if isinstance(value, dict) else None
    rows = grid[:2] if isinstance(grid, list) else []
    has_cells = any(isinstance(cell, dict) for row in rows if isinstance(row, list) for cell in row)
    return has_cells or _is_sudokumaker(value)


def _parse_json(text: str) -> Any:
    """The value of some JSON, or what a record has under the key "puzzle"."""
    import json

    if len(text) > links.LONGEST:
        raise ValueError(f"a puzzle's JSON may have {links.LONGEST} characters, not {len(text)}")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("the puzzle is not valid JSON, so it may be damaged") from None
    is_record = isinstance(value, dict) and "puzzle" in value and "grid" not in value
    return value["puzzle"] if is_record and not _is_sudokumaker(value) else value
