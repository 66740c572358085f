"""Lines that speak of puzzles and hold none. A damaged puzzle must never pass for one."""

import re

from ..._native import BLANKS
from ..words import NOT_PUZZLE_TEXT

_WORD = re.compile(r"""[^\s,;:|#="'`]+""")
_CELLS = frozenset(f"123456789{BLANKS}")
_NO_CELLS = dict.fromkeys(map(ord, _CELLS))
_MISSING = re.compile(
    r"(?i)-|<?n/?an?>?|null|none|nil|missing|failed|time[d ]*out|\w*error(?::.*)?"
)
_EMPTY_ROW = re.compile(r'[,;\s]*+(?:""(?!")[,;\s]*+)++')
_SENTENCE = re.compile(r"(?:[\w.']++ ){2,}+[A-Za-z]++[.!]")
_SIDES = re.compile(r"([0-9]{1,2})[\s,]++([0-9]{1,2})")
_NUMBER = re.compile(r"([1-9][0-9]{0,7}|0[0-9]?)\.?")
_NUMBERING = r"\(?\d{1,4}[):]|\[\d{1,4}\]|[-*=]+ \d{1,4} [-*=]+|\d{1,3} ?/ ?\d{1,3}|[★☆]+ ?\d{1,4}"


def is_title(text: str) -> bool:
    """Whether `text` is words about a puzzle, and too unlike cells to be what is left of one."""
    if text.replace(" ", "").isalpha() and "x" not in text.lower():
        return True
    rest = NOT_PUZZLE_TEXT.sub(" ", text)
    words = _WORD.findall(rest)
    if sum(map(_CELLS.__contains__, words)) >= 7 or any(map(_is_run_of_cells, set(words))):
        return False
    others = rest.translate(_NO_CELLS)
    cells, letters = len(rest) - len(others), sum(map(str.isalpha, others))
    if not cells and "|" not in text:  # But dots alone are cells, and not an ornament.
        return bool(text.strip("-*_.,;\"' \t"))
    if not letters:
        return re.fullmatch(_NUMBERING, text.strip()) is not None
    if letters == 1:  # "Q12" is a title, but a row with one stray letter is not.
        return len(text.strip()) <= 5 and "|" not in text
    # A row with two slips still has seven cells, and a title has words around its numbers.
    return cells < (7 if letters == 2 else 8 + 2 * letters)


def _is_run_of_cells(word: str) -> bool:
    """A number of up to twelve digits may be an id, unless it has blanks in it."""
    if len(word) < 9 or not _CELLS.issuperset(word):
        return False
    return len(word) > 12 or len(word) - sum(map(str.isdigit, word)) >= 2


def is_sentence(text: str) -> bool:
    """Whether `text` is a remark, such as a solver prints below a puzzle or a table."""
    return _SENTENCE.fullmatch(text) is not None and is_title(text)


def is_missing(text: str) -> bool:
    """Whether `text` is what a program writes where it has no value."""
    return _MISSING.fullmatch(text) is not None


def is_empty_row(text: str) -> bool:
    """Whether `text` is just empty fields in quotes, as CSV tells a row from an empty line."""
    return _EMPTY_ROW.fullmatch(text) is not None


def is_size(text: str, size: int) -> bool:
    """Whether `text` gives the sides of the grid or of a box, as `9 9` and `3 3` do."""
    match = _SIDES.fullmatch(text)
    return match is not None and int(match[1]) * int(match[2]) in (size, size * size)


class Numbers:
    """Numbers alone on a line. They give the size, count the puzzles, or number the next one."""

    def __init__(self, size: int) -> None:
        self.opening: tuple[int, int] | None = None
        """The line and value of a number that opens the file, and that no other follows."""
        self.may_be_cut = False
        """Whether it is unlike a count, and so must prove to be one."""
        self._size = size
        self.last: int | None = None

    def take(self, line: int, text: str, is_in_preamble: bool) -> bool:
        """Note `text` if it is such a number."""
        if not (match := _NUMBER.fullmatch(text)):
            return False
        number, last = int(match[1]), self.last
        is_first = is_in_preamble and last is None
        is_side = last is not None and self._size in (last, last * last, last * number)
        if not (is_first or number - 1 == last or (is_in_preamble and (number == 1 or is_side))):
            return False
        self.last = number
        self.opening = (line, number) if is_first else None
        self.may_be_cut = not re.fullmatch(r"[1-9][0-9]{0,5}", text)
        return True
