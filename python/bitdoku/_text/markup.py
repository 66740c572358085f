"""XML: OpenSudoku's `<game data="..."/>`, or a puzzle as the text of `<puzzle>`."""

import re
from xml.parsers import expat

from .cells import is_puzzle_like
from .found import Damage, Entry, refusal
from .limits import NESTING, TOO_DEEP
from .values import read_string


def read_xml(text: str, first_line: int) -> list[Entry | Damage]:
    """The puzzles of a document that starts on `first_line` of its file."""
    return _Xml(first_line).read(text)


class _Xml:
    def __init__(self, first_line: int) -> None:
        self._first_line = first_line
        self._found: list[Entry | Damage] = []
        self._open: list[tuple[int, str | None, int]] = []
        """Each open element's line and data, and how many puzzles came before it."""
        self._text: list[str] = []
        self._root = ""
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text.append
        self._parser.EntityDeclHandler = self._refuse_entity

    def read(self, text: str) -> list[Entry | Damage]:
        try:
            self._parser.Parse(text, True)
        except expat.ExpatError as error:
            cause = f"not valid XML: {expat.ErrorString(error.code)}"
            raise refusal(cause, self._first_line + error.lineno - 1) from None
        if not self._found and self._root != "opensudoku":
            raise refusal("no <game> or <puzzle> found in the XML", self._first_line)
        return self._found

    @property
    def _line(self) -> int:
        return self._first_line + self._parser.CurrentLineNumber - 1

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self._open) == NESTING:
            raise refusal(TOO_DEEP, self._line)
        self._root = self._root or name
        self._open.append((self._line, attributes.get("data"), len(self._found)))
        self._text.clear()

    def _end(self, name: str) -> None:
        line, data, found_before = self._open.pop()
        is_game = name.lower() in ("game", "puzzle") or is_puzzle_like(data or "")
        if is_game and len(self._found) == found_before:
            text = "".join(self._text) if data is None else _without_play(data)
            try:
                self._found.append(Entry(line, read_string(text)))
            except Damage as damage:
                self._found.append(Damage(damage.cause, line))
        self._text.clear()

    def _refuse_entity(self, *_: object) -> None:
        raise refusal("XML entities are not read, since they can expand without bound", self._line)


def _without_play(data: str) -> str:
    """The givens of a saved OpenSudoku game, which has `value|note|editable|` for each cell."""
    if match := re.fullmatch(r"version: \d\s+((?:\d\|[^|]*\|[01]\|){81})\s*", data):
        fields = match[1].split("|")
        cells = zip(fields[0:-1:3], fields[2::3], strict=True)
        return "".join("0" if editable == "1" else value for value, editable in cells)
    return data
