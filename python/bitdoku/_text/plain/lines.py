"""One puzzle a line: alone, or among labels and comments."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ... import _exchange
from ..cells import (
    cell_words,
    count_symbols,
    is_full,
    is_puzzle_like,
    is_region_map,
    marks_of,
    read_cells,
    read_word,
    shortest_puzzle,
    symbols_of,
    tidy,
)
from ..found import Damage, Entry, candidates_of
from ..reading import NAME_THE_COLUMN, Reading

_LONG_WORD = re.compile(r"""[^\s,;:|#="'`]{5,}""")  # A spreadsheet may have made it "4E+80".
_GROUP = re.compile(r"""[^\s,;|/"']+""")
_HODOKU = r"\s*:[\w-]*:\w*:([0-9.+]++):([0-9 ]*+)(?::.*)?"


class Layout(NamedTuple):
    """Where the native scanner is to find a line's puzzle. See src/scan.rs."""

    delimiter: int
    field: int
    columns: int | None


def is_one_line_puzzle(text: str, reading: Reading) -> bool:
    """Whether a line holds a puzzle, damaged or not."""
    size = reading.size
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
    words = [text] if text.startswith("{") else re.findall(r"""[^\s,;"'<>()|]{20,}""", text)
    # A short address among other words only says where a puzzle is from.
    return [w for w in words if (len(w) > 70 or w == text.strip()) and _exchange.recognizes(w)]


def spread_cells(text: str, reading: Reading) -> str | list[str] | None:
    """The cells of a line that has separators between them, or spaces for blanks."""
    size, cells = reading.size, reading.size**2
    if len(text) < cells - 1:
        return None
    groups = _GROUP.findall(text)
    marks = [marks_of(group, size) for group in groups] if len(groups) == size else []
    if any(marks) and None not in marks:
        return None  # A row of pencil marks.
    words: str | list[str]
    if len(groups) == cells:
        words = groups
    elif set(map(len, groups)) in ({size}, {reading.box_width}) and len("".join(groups)) == cells:
        words = "".join(groups)
    elif text.count(",") == cells - 1:
        words = [field.strip() or "." for field in text.split(",")]
    else:
        is_spaced = groups and len(text) == cells and re.fullmatch("[1-9 ]+", text)
        return text.replace(" ", ".") if is_spaced else None
    return words if cell_words(size).issuperset(words) else None


def unfinished_words(words: Iterable[str], size: int) -> list[str]:
    """The words that are, or were, puzzles with both givens and blanks."""
    return [
        word
        for word in words
        if size**2 // 2 < len(word) <= size**2 + 1
        and is_puzzle_like(word, size)
        and symbols_of(size).issuperset(word)
        and re.search(r"[-.0_*xX]", word)
        and re.search(r"[1-9A-Wa-w]", word)
        and not is_full(word, size)
    ]


class Lines:
    """Lines without a header. A line's puzzle is its first puzzle-like word that is not full."""

    def __init__(self, first_line: str, reading: Reading) -> None:
        self.layout: Layout | None = None
        self._first_line = first_line
        self._reading = reading
        self._solutions_lead = False
        self._count = 0
        self._others: list[str] = []
        """The first line's other puzzles. They count only if it proves to be the only line."""
        self._line = 0

    def has_same_fields(self, text: str) -> bool:
        """Whether `text` is delimited like these lines, and so is one of them."""
        return any(0 < text.count(mark) == self._first_line.count(mark) for mark in ",;\t")

    def read(self, line: int, text: str) -> Entry:
        """Read a line for which `is_one_line_puzzle` holds."""
        reading, text = self._reading, tidy(text)
        self._count += 1
        self.layout = None
        self._pass_over_others()
        if (links := _variants_in(text)) and (variant := reading.variant(links[0], line)):
            if len(set(links)) > 1:
                reading.pass_over(f"in another link on line {line}")
            return variant
        if cells := spread_cells(text, reading):
            return Entry(read_cells(cells, reading.size), reading.rules)
        if hodoku := re.fullmatch(_HODOKU, text):
            return Entry(_read_hodoku(hodoku[1], hodoku[2].split(), reading), reading.rules)
        parts = text.splitlines()
        if len(parts) > 1 and sum(is_one_line_puzzle(part, reading) for part in parts) > 1:
            raise Damage("several puzzles, with a line break that is not LF, CRLF or CR")
        return self._read_words(line, text)

    def _read_words(self, line: int, text: str) -> Entry:
        reading, size = self._reading, self._reading.size
        words = list(_words(text, size))
        regions = next((word for word in words if is_region_map(word[0], size)), None)
        words = [w for w in words if is_puzzle_like(w[0], size) and w is not regions] or words
        word = words[0]
        if is_full(word[0], size):
            # An empty grid after it stands for a solution that was not found.
            word = next(
                (w for w in words if w[0] != "." * size**2 and not is_full(w[0], size)), word
            )
            self._solutions_lead |= word is not words[0]
        before, after = text[: word.start()], text[word.end() :]
        is_labelled = before.strip(" \"'") and "://" not in before
        if (self._solutions_lead or is_labelled) and is_full(word[0], size):
            raise Damage(
                "no puzzle, only a full grid that may be its solution; "
                f"if full grids are wanted, {NAME_THE_COLUMN}"
            )
        cells = _without_moves(word[0], size, fewest=2)  # One `+` alone may be a slip.
        entry = Entry(read_word(cells, size, word.start() + 1), reading.rules)
        self._line = line
        self._others = unfinished_words((w[0] for w in words if w[0] != word[0]), size)
        if self._count > 1 or any(_extends(other, entry, size) for other in self._others):
            self._pass_over_others()
        if regions and regions is not word:
            return reading.jigsaw(entry, regions[0])
        if not (self._solutions_lead or self._others):
            beside = before.rstrip('"')[-1:] or after.lstrip('"')[:1]
            delimiter = beside if beside in list(" \t,;:|") else ","
            self.layout = Layout(ord(delimiter), before.count(delimiter), None)
        return entry

    def _pass_over_others(self) -> None:
        if self._others:
            self._reading.pass_over(f"beside the puzzle on line {self._line}")
        self._others = []

    def close(self) -> Iterator[Entry | Damage]:
        """The other puzzles of the only line."""
        for word in self._others:
            try:
                yield Entry(read_word(word, self._reading.size), self._reading.rules, self._line)
            except Damage as damage:
                yield Damage(damage.cause, self._line)


def _extends(word: str, entry: Entry, size: int) -> bool:
    try:
        return Entry(read_word(word, size), entry.rules).extends(entry)
    except Damage:
        return False


def _without_moves(word: str, size: int, fewest: int) -> str:
    """HoDoKu writes `+` before each digit that the player placed."""
    givens, moves = re.subn(r"\+[1-9]", ".", word) if "+" in word else (word, 0)
    return givens if len(givens) == size**2 and moves >= fewest else word


def _read_hodoku(word: str, deleted: list[str], reading: Reading) -> bytes:
    """A line of HoDoKu's library. Each deleted candidate is a digit, a row and a column."""
    size = reading.size
    givens = read_word(_without_moves(word, size, fewest=1), size)
    if not deleted or len(givens) != size**2:
        return givens
    if reading.candidates is False:
        reading.warn("deleted candidates were left out", "read them with candidates=True")
        return givens
    flags = candidates_of(np.frombuffer(givens, np.uint8), size).reshape(size, size, size)
    for code in deleted:
        if not re.fullmatch(f"[1-{min(size, 9)}]{{3}}", code):
            raise Damage(f"the deleted candidate {code:.9} is not a digit, a row and a column")
        digit, row, column = (int(char) - 1 for char in code)
        flags[row, column, digit] = False
    return flags.tobytes()


def is_mostly_cells(word: str, size: int) -> bool:
    """Whether `word` is long, and more like a grid than like other text."""
    return len(word) >= shortest_puzzle(size) and 2 * count_symbols(word, size) > len(word)
