"""Words to values. Every form comes down to one word for each cell, which `read_cells` reads."""

import math
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from operator import eq

from .._native import BLANKS, SYMBOLS, describe_stray, find_grids, parse_cells, parse_lines
from .found import Damage

FITS = "; it fits "

# Each is a blank only in a grid that has no other kind, since it could also be a slip.
_LONE_BLANKS = ("?", "-1")
_SCIENTIFIC = re.compile(r"\d(?:\.\d+)?[eE]\+[1-9]\d")
# Forums point at cells with signs or letters, and `u` marks a digit that the player placed.
_POINTERS = "*#@^%&$+-~!()[]<>"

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


class Stray(Damage):
    """A cell holds neither a digit nor a blank."""

    def __init__(self, size: int, cell: int, word: object) -> None:
        super().__init__(describe_stray(size, cell, quote(word)))
        self.cell = cell


def tidy(text: str) -> str:
    """Replace the characters that stand for cells, spaces and frames with ASCII."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def as_utf8(text: str) -> bytes:
    """Encode any string. A lone surrogate is later reported as a stray character."""
    return text.encode(errors="surrogatepass")


@cache
def symbols_of(size: int) -> frozenset[str]:
    """The characters that look like cells. Some may yet prove to be out of range."""
    letters = string.ascii_uppercase[:size] if size > 9 else ""
    return frozenset(f"{string.digits}{BLANKS}?{letters}{letters.lower()}")


@cache
def cell_words(size: int) -> frozenset[str]:
    """The words that look like one cell."""
    return symbols_of(size).union(_numbers(size), ["-1"]) - {""}


@cache
def _numbers(size: int) -> dict[str, int]:
    """The value of each word in a grid of numbers, which above 9 may be padded with zeros."""
    forms = ("d", "02d") if size > 9 else ("d",)
    numbers = {format(value, form): value for value in range(size + 1) for form in forms}
    return numbers | dict.fromkeys(["", *BLANKS], 0)


def read_cells(words: Sequence[str], size: int) -> bytes:
    """The values of a grid's cells, from a word for each. An empty word is a blank."""
    if size <= 9 and (cells := plain_cells(_spelled(words), size)):
        return cells
    distinct = set(words)
    blanks = distinct.intersection(["", *BLANKS, *_LONE_BLANKS])
    zeros = sum(map(words.count, ("0", "00"))) if size > 9 else 0
    # Beside another blank, a few zeros are a digit if the highest one is absent.
    is_from_zero = 0 < zeros <= size and len(blanks - {"0"}) == 1
    is_from_zero = is_from_zero and str(size) not in distinct
    for blank in _LONE_BLANKS:
        if blanks - ({"0"} if is_from_zero else set()) == {blank}:
            words = ["." if word == blank else word for word in words]

    if size > 9 and any(len(word) > 1 for word in distinct - {"-1"}):
        numbers = _numbers(size)
        if numbers.keys() >= set(words):
            return bytes(numbers[word] + (is_from_zero and word.isdigit()) for word in words)
        allowed = set(numbers)
    else:
        if cells := plain_cells(_spelled(words), size):
            return cells
        allowed = {"", *BLANKS, *SYMBOLS[:size], *SYMBOLS[:size].lower()}
    # A word that is wrong in every alphabet is the likelier slip.
    strays = sorted(map(words.index, set(words) - allowed))
    cell = min(strays, key=lambda cell: words[cell] in symbols_of(size), default=0)
    raise Stray(size, cell, words[cell])


def _spelled(words: Sequence[str]) -> str:
    if isinstance(words, str):
        return words
    return "".join(words if all(words) else [word or "." for word in words])


@cache
def shortest_puzzle(size: int) -> int:
    """A shorter word is a row, or a label such as an id or a rating. See src/text/scan.rs."""
    return max(2 * size + 2, size * size // 4)


def is_puzzle_like(word: str, size: int) -> bool:
    """Whether `word` is a one-line puzzle, or was one before it was damaged."""
    if "+" in word and _SCIENTIFIC.fullmatch(word):
        return True
    if len(word) < shortest_puzzle(size):
        return False
    if len(set(word)) == 1 and word[0] in "-*_.+~?":  # An empty grid, or else an ornament.
        return len(word) in (size**2, size**3) and word[0] in BLANKS
    # Few other words are nearly as long as a puzzle, and longer than a hash.
    if len(word) >= max(70, size * (size - 2)) and not word.startswith("//"):
        return len(word.encode("ascii", "ignore")) > len(word) // 2
    return len(word) - count_symbols(word, size) <= 1


def count_symbols(text: str, size: int) -> int:
    return len(text) - len(text.translate(without_symbols(size)))


@cache
def without_symbols(size: int) -> dict[int, None]:
    return dict.fromkeys(map(ord, symbols_of(size)))


def is_mostly_cells(word: str, size: int) -> bool:
    """Whether `word` is long, and more like a grid than like other text."""
    return len(word) >= shortest_puzzle(size) and 2 * count_symbols(word, size) > len(word)


def plain_cells(value: object, size: int) -> bytes | None:
    """The values of a grid that is written in one of the usual ways, read natively."""
    if type(value) is str and len(value) == size * size:
        grids, unread = parse_lines([value], 0, 1, size)
        return None if unread else grids.tobytes()
    if type(value) is not list:
        return None
    if len(value) == size and all(type(row) is list and len(row) == size for row in value):
        value = list(chain.from_iterable(value))
    # Above 9, only the whole grid tells what a letter or a zero means.
    if len(value) != size * size or (size > 9 and set(map(type, value)) != {int}):
        return None
    cells = parse_cells(value, size).tobytes()
    return None if cells.translate(None, bytes(range(size + 1))) else cells


def grids_in(text: str, size: int) -> tuple[list[bytes], str, bool]:
    """The grids in prose, the text around them, and whether that has cells that make no grid."""
    found, has_remains = find_grids(text, size)
    cuts = [0, *(at for _, *span in found for at in span), len(text)]
    rest = "\n".join(text[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [cells for cells, _, _ in found], rest, has_remains


def is_full(word: str, size: int) -> bool:
    """Whether `word` is a grid without blanks, as a solution is."""
    return 0 not in (plain_cells(word, size) or b"\0")


def read_word(word: str, size: int, column: int = 1) -> bytes:
    """Read a one-line puzzle, which starts at `column` of its line."""
    cells = size * size
    if len(word) == cells:
        return plain_cells(word, size) or read_cells(word, size)
    if _SCIENTIFIC.fullmatch(word.replace(",", ".")):
        raise Damage(
            f"the puzzle was turned into the number {word}: "
            "a spreadsheet must import this column as text"
        )
    if stray := word.translate(without_symbols(size))[:1]:
        raise Damage(f"{stray!r} in column {column + word.index(stray)} is not a digit or a blank")
    if len(word) == cells * size:
        return _read_candidates(word, size, column)
    if 3 * cells // 4 < len(word) < cells and word.isdigit() and word[0] != "0":
        raise Damage(f"{len(word)} digits, not {cells}: were leading zeros lost in a spreadsheet?")
    if abs(len(word) - cells * size) < cells:
        raise Damage(miscount(len(word), cells * size))
    raise Damage(wrong_length(len(word), size))


def _read_candidates(word: str, size: int, column: int) -> bytes:
    for place, char in enumerate(word):
        if char not in BLANKS and char.upper() != SYMBOLS[place % size]:
            raise Damage(
                f"{char} in column {column + place} is in candidate {place % size + 1}'s place"
            )
    return bytes(char not in BLANKS for char in word)


@lru_cache(4096)
def marks_of(word: str, size: int) -> str | None:
    """The digits that `word` lists as a cell's candidates, if it is such a list."""
    if len(word) == size and all(c in (".", "0", s) for c, s in zip(word, SYMBOLS, strict=False)):
        return word.replace(".", "").replace("0", "")
    digits = word.strip(_POINTERS).removeprefix("u").replace("+", "").replace("-", "").upper()
    if size <= 9 and len(lettered := digits.strip("ABCDEFGH")) > 1:
        digits = lettered if len(digits) - len(lettered) <= 2 else digits
    is_list = 0 < len(digits) == len(set(digits).intersection(SYMBOLS[:size]))
    return digits if is_list else None


def is_region_map(labels: str | bytes, size: int) -> bool:
    """Whether cells are a jigsaw's regions: as many of each label as a house has, in patches."""
    if len(labels) != size * size or labels.count(labels[-1]) != size:  # type: ignore[arg-type]
        return False
    neighbours = (sum(map(eq, labels, labels[step:])) for step in (1, size))
    return all(n >= size for n in neighbours) and set(Counter(labels).values()) == {size}


def miscount(count: int, wanted: int) -> str:
    return f"{count_of(count, 'cell')}, not {wanted}"


def wrong_length(count: int, size: int) -> str:
    """The cause for a whole puzzle's cells that are not as many as they should be."""
    side, cause = math.isqrt(count), miscount(count, size * size)
    return or_size(cause, side) if side * side == count and 4 <= side <= len(SYMBOLS) else cause


def or_size(cause: str, size: int) -> str:
    return f"{cause}{FITS}{size}x{size}: pass rules={size} (--rules on the command line)"


def count_of(number: int, noun: str) -> str:
    """`1 row`, `8 rows`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quote(value: object) -> str:
    """A value from a file, cut to fit in a message."""
    if isinstance(value, list | dict):  # Its whole text could be huge.
        value = [*value][:30] if isinstance(value, list) else dict([*value.items()][:30])
    text = repr(value)
    return text if len(text) <= 30 else f"{text[:27]}..."
