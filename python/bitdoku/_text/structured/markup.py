"""XML: OpenSudoku's `<game data="..."/>`, or a puzzle as the text of an element."""

import re
from collections.abc import Iterator

from ..cells import is_puzzle_like, plain_cells
from ..found import Damage, Entry, Run, gather, refusal
from ..limits import IDLE_LENGTH, NESTING, TOO_DEEP
from ..reading import Reading
from ..words import is_harmless, names_a_label, names_a_rule, names_a_solution
from .strings import read_string

_GAMES = ("game", "puzzle", "sudoku", "grid", "board")
_HELD_BACK = 100
"""Puzzles that wait for the elements after them, which may be their rules."""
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
            count = games.count
            parser.Parse(re.sub(_NOT_XML, "", part), False)
            idle = 0 if games.count > count else idle + len(part)
            if idle > IDLE_LENGTH:
                raise refusal(f"no puzzle in {IDLE_LENGTH >> 20} MiB, which is the limit", line())
            yield from games.take(-_HELD_BACK)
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
        self._unread: dict[str, None] = {}
        self._open: list[tuple[int, str | None, int, int, bool]] = []
        """Each open element's line and data, the puzzles and pieces of text before it, and
        whether it is in a game."""

    def take(self, stop: int | None = None) -> Iterator[Run | Damage]:
        found, parts = self.found[:stop], [*self._unread][:9]
        del self.found[:stop]
        mark = self._reading.with_unread
        return gather(mark(item, parts) if isinstance(item, Entry) else item for item in found)

    def start(self, name: str, attributes: dict[str, str], line: int) -> None:
        if len(self._open) == NESTING:
            raise refusal(TOO_DEEP, line)
        self.root = self.root or name
        for word in name, *attributes:
            self._reading.patience.meet(line, word)
        data = attributes.pop("data", attributes.pop("cells_data", None))
        is_in_game = name.lower() in _GAMES or bool(self._open and self._open[-1][-1])
        if not is_in_game:  # A game may have an element for each cell.
            self._reading.patience.spend(line, 0, effort=0.25)
        self._open.append((line, data, self.count, len(self.text), is_in_game))
        if names_a_rule(name) or (
            attributes
            and not all(is_harmless(*field, self._reading.rules) for field in attributes.items())
        ):
            self._unread[f"the element <{name:.30}>"] = None

    def end(self, name: str) -> None:
        line, data, count, start, is_in_game = self._open.pop()
        is_game = name.lower() in _GAMES or bool(data and is_puzzle_like(data, self._reading.size))
        is_aside = names_a_solution(name) or names_a_label(name)
        if is_in_game and not (is_game or is_aside or self.count > count):
            self.text.append(" " if name.lower() in ("cell", "td", "c") else "\n")
            return
        text = "".join(self.text[start:]).strip()
        del self.text[start:]
        is_game = is_game or (not is_aside and self._is_puzzle(text))
        if is_game and self.count == count:
            grid, text = (text, "") if data is None else (_without_play(data), text)
            try:
                self.found += [e._replace(line=line) for e in read_string(grid, self._reading)]
                self._reading.patience.earn(1)
            except Damage as damage:
                self._reading.patience.spend(line)
                self.found.append(Damage(damage.cause, line))
            self.count += 1
        if text and not is_harmless(name, text, self._reading.rules):
            self._unread[f"the element <{name:.30}>"] = None

    def _is_puzzle(self, text: str) -> bool:
        """Whether a text is a legal, unfinished grid, which is a puzzle under any name."""
        cells = plain_cells(text, self._reading.size)
        return bool(cells and 0 in cells and any(cells) and self._reading.is_legal(cells))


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
