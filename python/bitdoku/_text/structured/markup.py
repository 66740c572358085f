"""XML: OpenSudoku's `<game data="..."/>`, or a puzzle as the text of an element."""

import re
from collections.abc import Iterator

from ..cells import is_puzzle_like
from ..found import Damage, Entry, Run, gather, refusal
from ..limits import IDLE_LENGTH, NESTING, TOO_DEEP
from ..reading import Reading
from .records import names_a_solution
from .strings import read_string

_GAMES = ("game", "puzzle", "sudoku", "grid", "board")
_NOT_XML = r"(?m)^[ \t]*+(?://.*|```.*|end[ \t]*$)"


def scan_xml(parts: Iterator[str], first_line: int, reading: Reading) -> Iterator[Run | Damage]:
    """The puzzles of a document that starts on `first_line` of its file."""
    from xml.parsers import expat

    parser = expat.ParserCreate()
    games = _Games(reading)

    def line() -> int:
        return first_line + parser.CurrentLineNumber - 1

    def refuse_entity(*_: object) -> None:
        raise refusal("XML entities are not read, since they can expand without bound", line())

    parser.buffer_text = True
    parser.StartElementHandler = lambda name, attributes: games.start(name, attributes, line())
    parser.EndElementHandler = games.end
    parser.CharacterDataHandler = games.text.append
    parser.EntityDeclHandler = refuse_entity
    idle = 0
    try:
        for part in parts:
            parser.Parse(re.sub(_NOT_XML, "", part), False)
            idle = 0 if games.found else idle + len(part)
            if idle > IDLE_LENGTH:
                raise refusal(f"no puzzle in {IDLE_LENGTH >> 20} MiB, which is the limit", line())
            yield from games.take()
        parser.Parse("", True)
    except expat.ExpatError as error:
        yield from games.take()
        cause = f"not valid XML: {expat.ErrorString(error.code)}"
        raise refusal(cause, first_line + error.lineno - 1) from None
    yield from games.take()
    if not games.count and not games.root.startswith("opensudoku"):
        raise refusal("no <game> or <puzzle> found in the XML", first_line)


class _Games:
    """Reads each innermost element that is named like a puzzle, or has one as its data."""

    def __init__(self, reading: Reading) -> None:
        self.found: list[Entry | Damage] = []
        self.count = 0
        self.root = ""
        self.text: list[str] = []
        self._reading = reading
        self._open: list[tuple[int, str | None, int, int]] = []
        """Each open element's line and data, and the puzzles and pieces of text before it."""

    def take(self) -> Iterator[Run | Damage]:
        found, self.found = self.found, []
        return gather(found)

    def start(self, name: str, attributes: dict[str, str], line: int) -> None:
        if len(self._open) == NESTING:
            raise refusal(TOO_DEEP, line)
        self.root = self.root or name
        data = attributes.get("data", attributes.get("cells_data"))
        self._open.append((line, data, self.count, len(self.text)))
        try:
            self._reading.heed(name, [name] if name.startswith("cage") else attributes)
        except Damage as damage:
            raise refusal(damage.cause, line) from None

    def end(self, name: str) -> None:
        line, data, count, start = self._open.pop()
        is_game = name.lower() in _GAMES or is_puzzle_like(data or "", self._reading.size)
        if is_game and self.count == count:
            text = "".join(self.text[start:]) if data is None else _without_play(data)
            try:
                found = read_string(text, self._reading)
                self.found += [entry._replace(line=line) for entry in found]
            except Damage as damage:
                self.found.append(Damage(damage.cause, line))
            self.count += 1
        if self.count > count or names_a_solution(name):
            del self.text[start:]
        else:
            self.text.append(" " if name.lower() in ("cell", "td", "c") else "\n")


def _without_play(data: str) -> str:
    """The givens of a saved OpenSudoku game.

    Each cell has its value, as many notes as the version has, and 1 if it is editable.
    """
    if match := re.fullmatch(r"version: \d+\s+(.*)\|\s*", data):
        fields = match[1].split("|")
        step = len(fields) // 81
        if step >= 3 and len(fields) == 81 * step and set(fields[step - 1 :: step]) <= {"0", "1"}:
            cells = zip(fields[::step], fields[step - 1 :: step], strict=True)
            return "".join("0" if editable == "1" else value for value, editable in cells)
    return data
