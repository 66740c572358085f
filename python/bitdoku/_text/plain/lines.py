"""One puzzle a line, and what stands beside it: its solution or regions, another, or a rule."""

import re
from collections.abc import Iterable, Iterator
from operator import eq
from typing import NamedTuple

import numpy as np

from ... import _exchange
from ..cells import (
    cell_words,
    grids_in,
    is_full,
    is_puzzle_like,
    is_region_map,
    marks_of,
    plain_cells,
    quote,
    read_cells,
    read_word,
    shortest_puzzle,
    tidy,
)
from ..found import Damage, Entry, candidates_of
from ..reading import NAME_THE_COLUMN, Reading
from ..words import is_harmless, names_a_rule, names_a_solution, names_a_variant, rule_in, value_of

_SHORTEST_PROSE = 10
_REPR = re.compile(r"Grid\('[^']*', (?:rules=(?!Rules\(\d+\))|unread=)")
_LONG_WORD = re.compile(r"""[^\s,;:|#="'`]{5,}""")  # A spreadsheet may have made it "4E+80".
_MAY_BE_LINK = re.compile(r"""[^\s,;"'<>()|]{9,}""")
_SIGN = re.compile(r"[+~{]")  # Of a number in scientific notation, of ISS text, or of JSON.
_GROUP = re.compile(r"""[^\s,;|/"'`]+""")
_HODOKU = re.compile(r"\s*:[\w-]*:\w*:([0-9.+]++):([0-9 ]*+)(?::.*)?")
# Without HoDoKu's prefix, one number alone is likelier a count of solutions or an id.
_DELETIONS = re.compile(r"\s*([0-9.+]++):((?:[1-9]{3} )+[1-9]{3})\s*")
_ONE_DELETION = re.compile(r"\s*([0-9.+]++):([1-9]{3})\s*")


class Layout(NamedTuple):
    """Where the native scanner is to find a line's puzzle. See src/text/scan.rs."""

    delimiter: int
    field: int
    columns: int | None


def is_one_line_puzzle(text: str, reading: Reading) -> bool:
    """Whether a line holds a puzzle, damaged or not."""
    size = reading.size
    shortest = min(shortest_puzzle(size), 20)
    if max(map(len, text.split()), default=0) < shortest and not _SIGN.search(text):
        return spread_cells(text, reading) is not None
    if any(is_puzzle_like(word[0], size) for word in _words(text, size)):
        return True
    return spread_cells(text, reading) is not None or bool(_variants_in(text))


def _words(text: str, size: int) -> Iterator[re.Match[str]]:
    """The longer words of a line. An address is one word, unless it holds a run of cells."""
    if "://" in text and re.search(rf"[0-9.{'A-Ya-y' * (size > 9)}]{{{3 * size**2 // 4}}}", text):
        text = re.sub(r"://\S+", lambda address: re.sub("[/?&]", " ", address[0]), text)
    return _LONG_WORD.finditer(text)


def _variants_in(text: str) -> list[str]:
    """The links and other strings in a line that are puzzles with their own rules."""
    words = [text] if text.startswith("{") else _MAY_BE_LINK.findall(text)
    whole = text.strip() if len(text) >= 20 else None
    return [w for w in words if is_link(w) or (w == whole and _exchange.recognizes(w))]


def spread_cells(text: str, reading: Reading) -> str | list[str] | None:
    """The cells of a line that has separators between them, or spaces for blanks."""
    size, cells = reading.size, reading.size**2
    if not cells - 1 <= len(text) < 30 * cells:
        return None
    groups = _GROUP.findall(text)
    words: str | list[str]
    if len(groups) == cells:
        words = groups
    elif delimiter := next((mark for mark in ",;\t" if text.count(mark) == cells - 1), None):
        words = [field.strip(' "') or "." for field in text.split(delimiter)]
    elif len(groups) == size and all(marks_of(group, size) for group in groups):
        return None  # A row of pencil marks.
    elif set(map(len, groups)) in ({size}, {reading.box_width}) and len("".join(groups)) == cells:
        words = "".join(groups)
    else:
        is_spaced = groups and len(text) == cells and re.fullmatch("[1-9 ]+", text)
        return text.replace(" ", ".") if is_spaced else None
    return words if cell_words(size).issuperset(words) else None


class Lines:
    """Lines without a header. A line's puzzle is its first puzzle-like word that is not full."""

    def __init__(self, first_line: str, reading: Reading) -> None:
        self.layout: Layout | None = None
        self._first_line = first_line
        self._reading = reading
        self.solutions_lead = False
        self._first: list[Entry] | None = None
        """The first line's puzzles, if it has several. They count only if no line follows."""

    @property
    def is_open(self) -> bool:
        return bool(self._first)

    def has_same_fields(self, text: str) -> bool:
        """Whether `text` is delimited like these lines, and so is one of them."""
        return any(0 < text.count(mark) == self._first_line.count(mark) for mark in ",;\t")

    def read(self, line: int, text: str) -> list[Entry | Damage]:
        """Read a line for which `is_one_line_puzzle` holds."""
        found: list[Entry | Damage] = [several(self._first[0].line)] if self._first else []
        is_first, self._first, self.layout = self._first is None, [], None
        try:
            entries = self._read(line, tidy(text))
        except Damage as damage:
            return [*found, Damage(damage.cause, line)]
        if len(entries) == 1:
            return [*found, *entries]
        self._first, self.layout = entries if is_first else [], None
        return found if is_first else [*found, several(line)]

    def close(self) -> list[Entry]:
        return self._first or []

    def _read(self, line: int, text: str) -> list[Entry]:
        reading, size = self._reading, self._reading.size
        if (bare := plain_cells(text, size)) and 0 in bare and " " not in text:
            self.layout = None if self.solutions_lead else Layout(ord(","), 0, None)
            return [Entry(bare, reading.rules, line)]
        refuse_repr(text, reading)
        links = _variants_in(text)
        for link in links:
            text = text.replace(link, " " * len(link))
        if links and not any(_is_unfinished(word[0], size) for word in _words(text, size)):
            variant = reading.variant(links[0], line)
            assert variant is not None
            return weigh(variant, [("", link) for link in links[1:]], reading)
        if cells := spread_cells(text, reading):
            return [Entry(read_cells(cells, size), reading.rules, line)]
        deletions = _HODOKU.fullmatch(text) or _DELETIONS.fullmatch(text)
        if not deletions and (reading.candidates or "+" in text):
            deletions = _ONE_DELETION.fullmatch(text)
        if deletions:
            return [_with_deletions(deletions[1], deletions[2].split(), line, reading)]
        parts = text.splitlines()
        if len(parts) > 1 and sum(is_one_line_puzzle(part, reading) for part in parts) > 1:
            raise Damage("several puzzles, with a line break that is not LF, CRLF or CR")
        return self._read_words(line, text, links)

    def _read_words(self, line: int, text: str, links: list[str]) -> list[Entry]:
        reading, size = self._reading, self._reading.size
        words = list(_words(text, size))
        grids = [word for word in words if is_puzzle_like(word[0], size)] or words
        words = [word for word in grids if not is_region_map(word[0], size)] or grids
        word = words[0]
        if word[0].isascii() and is_region_map(word[0], size):
            return [Entry(word[0].encode(), reading.rules, line)]
        if is_full(word[0], size):
            # An empty grid after it stands for a solution that was not found.
            word = next(
                (w for w in words if w[0] != "." * size**2 and not is_full(w[0], size)), word
            )
            self.solutions_lead |= word is not words[0]
        before, after = text[: word.start()], text[word.end() :]
        is_labelled = before.strip(" \"'") and "://" not in before
        if (self.solutions_lead or is_labelled) and is_full(word[0], size):
            raise Damage(
                "no puzzle, only a full grid that may be its solution; "
                f"if full grids are wanted, {NAME_THE_COLUMN}"
            )
        cells = _without_moves(word[0], size, fewest=2)  # One `+` alone may be a slip.
        entry = Entry(read_word(cells, size, word.start() + 1), reading.rules, line)
        others = [other[0] for other in grids if other is not word]
        entries = weigh(entry, [("", t) for t in (*others, *links, f"{before}\n{after}")], reading)
        if entries[0] == entry and not self.solutions_lead:
            beside = before.rstrip('"')[-1:] or after.lstrip('"')[:1]
            delimiter = beside if beside in list(" \t,;:|") else ","
            self.layout = Layout(ord(delimiter), before.count(delimiter), None)
        return entries


def _is_unfinished(word: str, size: int) -> bool:
    return len(word) == size**2 and is_puzzle_like(word, size) and not is_full(word, size)


def _without_moves(word: str, size: int, fewest: int) -> str:
    """HoDoKu writes `+` before each digit that the player placed."""
    givens, moves = re.subn(r"\+[1-9]", ".", word) if "+" in word else (word, 0)
    return givens if len(givens) == size**2 and moves >= fewest else word


def _with_deletions(word: str, deleted: list[str], line: int, reading: Reading) -> Entry:
    """A line as HoDoKu writes it. Each deleted candidate is a digit, a row and a column."""
    size = reading.size
    entry = Entry(read_word(_without_moves(word, size, fewest=1), size), reading.rules, line)
    if not deleted or entry.has_marks:
        return entry
    if reading.candidates is False:
        return reading.with_unread(entry, ["the deleted candidates (pass candidates=True)"])
    flags = candidates_of(np.frombuffer(entry.cells, np.uint8), size).reshape(size, size, size)
    for code in deleted:
        if not re.fullmatch(f"[1-{min(size, 9)}]{{3}}", code):
            raise Damage(f"the deleted candidate {code:.9} is not a digit, a row and a column")
        digit, row, column = (int(char) - 1 for char in code)
        flags[row, column, digit] = False
    return entry._replace(cells=flags.tobytes())


def refuse_repr(text: str, reading: Reading) -> None:
    if _REPR.search(text) and not reading.ignores_unread:
        raise Damage("the rules in a Grid's repr would be lost: save it with write or to_string")


def is_link(word: str) -> bool:
    """Whether `word` holds a puzzle with its rules. A short address only says where one is."""
    return (
        _exchange.recognizes(word)
        if len(word) > 70
        else "~" in word and _exchange.is_iss_text(word)
    )


def weigh(entry: Entry, fields: Iterable[tuple[str, str]], reading: Reading) -> list[Entry]:
    """`entry` as the named or nameless texts beside it leave it, then their other puzzles."""
    size = entry.rules.size
    others, parts, solution = [], [], None
    for name, text in fields:
        if not text or (len(text) < 4 and not name):  # No rule or grid is so short.
            continue
        where = f"in column {quote(name)}" if name else f"on line {entry.line}"
        if is_region_map(text, size):
            entry = reading.jigsaw(entry, text)
        elif reading.column is not None:
            continue
        elif other := _puzzle_in(text, entry, reading):
            if 0 not in other.cells and other.rules == entry.rules:
                solution = solution or other.cells
            elif other.cells == entry.cells and is_link(text):
                entry = other
            elif _exchange.is_iss_text(text) and not any(other.cells):
                parts.append(f"the ISS text {where}")
            elif other.rules != entry.rules or _is_another(other, entry, name):
                others.append(other)
        elif len(text) == size**2 and text.isalpha() and sum(map(eq, text, text[1:])) >= size:
            parts.append(f"what may be a map of cages {where}")
        elif not names_a_solution(name) and (part := rule_in(text, entry.rules)):
            parts.append(f"{part} {where}")
        elif name and not _is_remark(name, text, entry):
            parts.append(f"the column {quote(name)}")
    return [reading.with_unread(entry, parts, solution) if parts else entry, *others]


def _is_remark(name: str, text: str, entry: Entry) -> bool:
    """A table's field is judged as a record's is, unless it is a scrap or holds a grid."""
    if is_harmless(name, value := value_of(text), entry.rules):
        return True
    if names_a_rule(name) or not isinstance(value, str) or names_a_variant(text):
        return False
    return len(text) < _SHORTEST_PROSE or bool(grids_in(text, entry.rules.size)[0])


def several(line: int) -> Damage:
    return Damage(f"there is more than one puzzle on this line: {NAME_THE_COLUMN}", line)


def _puzzle_in(text: str, entry: Entry, reading: Reading) -> Entry | None:
    size = entry.rules.size
    if is_link(text):
        try:
            return reading.variant(text, entry.line)
        except Damage as damage:
            raise Damage(f"{damage.cause}; for the grid alone, {NAME_THE_COLUMN}") from None
    cells = " " not in text and is_puzzle_like(text, size) and plain_cells(text, size)
    return Entry(cells, entry.rules, entry.line) if cells else None


def _is_another(other: Entry, entry: Entry, name: str) -> bool:
    """An attempt at a puzzle is no other puzzle, unless its column's name says so."""
    if not other.is_unfinished or other.cells == entry.cells or names_a_solution(name):
        return False
    return name.lower().startswith(("puzzle", "quiz")) or not other.extends(entry)
