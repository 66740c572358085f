"""Characters and words: which are cells, which are a puzzle, and which are only a title."""

import re
import unicodedata

from .._native import BLANKS, describe_stray
from .found import Damage

CELLS = frozenset("123456789" + BLANKS)

_VALUES = bytes.maketrans(f"123456789{BLANKS} ".encode(), bytes(range(1, 10)).ljust(17, b"\0"))
_NOT_A_CELL = re.compile(f"[^1-9{re.escape(BLANKS)}]")

# NFKC covers full-width characters and odd spaces. These it leaves alone.
_LOOKALIKES = {
    **dict.fromkeys(range(0x2500, 0x2580), "+"),
    **dict.fromkeys(map(ord, "─━┄┅┈┉╌╍═"), "="),
    **dict.fromkeys(map(ord, "│┃┆┇┊┋╎╏║¦"), "|"),
    **dict.fromkeys(map(ord, "・·•∙⋅□"), "."),
    **dict.fromkeys([*range(0x2010, 0x2015), 0x2212], "-"),  # Dashes and the minus sign.
    **dict.fromkeys(map(ord, "“”"), '"'),
    **dict.fromkeys(map(ord, "\ufeff\u200b"), ""),
}

WORD = re.compile(r"""[^\s,;:|#="'`]+""")
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?[eE]\+[2-9]\d")
_NOT_PUZZLE_TEXT = re.compile(
    r"""
      //\S+                                   # the rest of an address
    | \b\d{1,4}([-./])\d\d?\1\d{2,4}\b        # a date
    | \b\d\d?:\d\d(?::\d\d)?\b                # a time
    | \bNo\.\ ?\d{1,8}\b | \b9x9\b              # a serial number, the size
    | (?<!\S)([-*_.])\2++(?!\S)               # an ornament
    | (?<!\S)([-*_])\3++(?=[^\W\d_xX]{3})       # one that touches a word
    | (?<=[^\W\d_xX]{3})([-*_])\4++(?!\S)
    | \bED=[\d./]{3,14}+(?!\S)                # Sudoku Explainer's ratings
    """,
    re.VERBOSE,
)
_NUMBERING = re.compile(
    r"\(?\d{1,4}[):]|\[\d{1,4}\]|[-*=]+ \d{1,4} [-*=]+|\d{1,3} ?/ ?\d{1,3}|[★☆]+ ?\d{1,4}"
)

# A shorter word beside a puzzle is a label, such as an id or a rating. src/scan.rs relies on it.
_SHORTEST_PUZZLE = 20


def tidy(text: str) -> str:
    """Replace the characters that stand for cells, spaces and frames with ASCII."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def values_of(cells: str) -> bytes:
    """The value of each cell, 0 for a blank. The characters must be cells or spaces."""
    return cells.encode().translate(_VALUES)


def is_complete(word: str) -> bool:
    """Whether `word` is a grid without blanks, as a solution is."""
    return len(word) == 81 and not word.strip("123456789")


def is_puzzle_like(word: str) -> bool:
    """Whether `word` is a one-line puzzle, or was one before it was damaged."""
    if len(word) < _SHORTEST_PUZZLE:
        return _SCIENTIFIC.fullmatch(word) is not None
    if len(set(word)) == 1 and word[0] in "-*_.+~":
        return len(word) in (81, 729) and word[0] in CELLS
    if len(word) >= 70 and not word.startswith("//"):
        return sum(map(str.isascii, word)) > len(word) // 2
    return len(_NOT_A_CELL.findall(word)) <= 1


def read_word(word: str, column: int = 1) -> bytes:
    """Read a one-line puzzle, which starts at `column` of its line."""
    if _SCIENTIFIC.fullmatch(word.replace(",", ".")):
        raise Damage(
            f"the puzzle was turned into the number {word}: "
            "a spreadsheet must import this column as text"
        )
    if stray := _NOT_A_CELL.search(word):
        if len(word) == 81:
            raise Damage(describe_stray(9, stray.start(), repr(stray[0])))
        raise Damage(f"{stray[0]!r} in column {column + stray.start()} is not a digit or a blank")
    if len(word) == 81:
        return values_of(word)
    if len(word) == 729:
        return _read_candidates(values_of(word), column)
    if 60 < len(word) < 81 and word.isdigit() and word[0] != "0":
        raise Damage(f"{len(word)} digits, not 81: were leading zeros lost in a spreadsheet?")
    raise Damage(f"{count_of(len(word), 'cell')}, not {729 if 600 < len(word) < 800 else 81}")


def _read_candidates(values: bytes, column: int) -> bytes:
    for place, value in enumerate(values):
        if value not in (0, place % 9 + 1):
            raise Damage(
                f"{value} in column {column + place} is in candidate {place % 9 + 1}'s place"
            )
    return values


def is_title(text: str) -> bool:
    """Whether `text` is words about a puzzle, and too unlike cells to be what is left of one."""
    rest = _NOT_PUZZLE_TEXT.sub(" ", text)
    words = WORD.findall(rest)
    if any(map(_is_run_of_cells, words)) or sum(word in CELLS for word in words) >= 7:
        return False
    cells = sum(char in CELLS for char in rest)
    letters = sum(char.isalpha() and char not in CELLS for char in rest)
    if not cells and "|" not in text:  # But dots alone are cells, and not an ornament.
        return bool(text.strip("-*_.,;\"' \t"))
    if not letters:
        return _NUMBERING.fullmatch(text.strip()) is not None
    if letters == 1:  # "Q12" is a title, but a row with one stray letter is not.
        return len(text.strip()) <= 5 and "|" not in text
    return cells < (7 if letters == 2 else 8 + 2 * letters)


def _is_run_of_cells(word: str) -> bool:
    if len(word) < 9 or _NOT_A_CELL.search(word):
        return False
    return len(word) > 12 or sum(not char.isdigit() for char in word) >= 2


def count_of(number: int, noun: str) -> str:
    """`1 row`, `8 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quote(value: object) -> str:
    """A value from a file, cut to fit in a message."""
    text = repr(value)
    return text if len(text) <= 30 else f"{text[:27]}..."
