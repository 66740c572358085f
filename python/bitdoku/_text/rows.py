"""One row of a laid-out grid: packed, spaced, framed, or a spreadsheet's fields."""

import csv
import re
from dataclasses import dataclass
from enum import Enum, auto

from .cells import CELLS, count_of, is_title, quote

_TRAILING_COMMENT = re.compile(r"(?<=\S)\s++(?:#|//).*")
_RULE = re.compile(r"[-=+|:.'*_~^`/\\!\s]*")
_BARS = str.maketrans(":!", "||")
_SPACES = str.maketrans("|,;\"'", "     ")
_WHOLE_FLOAT = re.compile(r"\d(?:\.0+|(?:\.0+)?[eE]\+0+)")
_FAILED_VALUE = re.compile(r"nan|-?inf|#?n/?a|null|none|#[\w/]+[!?]", re.IGNORECASE)
_MARKS = re.compile(r"u?[1-9]{1,9}|" + "".join(f"[{digit}.0]" for digit in range(1, 10)))


class Spacing(Enum):
    """What tells one cell from the next."""

    WORDS = auto()
    """Every cell is written out, blanks too."""
    FIELDS = auto()
    """A delimiter: an empty field is a blank."""
    POSITION = auto()
    """Its place in the line: a space is a blank."""


@dataclass
class Row:
    """A line that is, or should have been, a row of a grid."""

    line: int
    words: list[str]
    spacing: Spacing
    fault: str | None = None
    bars: int = 0
    text: str = ""
    """The line, kept where there is a fault, which may be only the row's label."""

    @property
    def blanks(self) -> set[str]:
        return set("".join(self.words)).difference("123456789")

    @property
    def may_be_rule(self) -> bool:
        """Nine dashes are an empty row in one grid, and a line between bands in another."""
        text = "".join(self.words)
        return not self.fault and not text.strip("-*_.") and bool(text.strip("."))


def is_rule(text: str) -> bool:
    """Whether `text` could be a horizontal line of a frame."""
    has_stroke = any(stroke in text for stroke in "-=+*_~")
    return has_stroke and _RULE.fullmatch(text) is not None and "." * 9 not in text


def is_marks(word: str) -> bool:
    """Whether `word` lists a cell's candidates. A `u` marks a digit that the player placed."""
    digits = re.findall("[1-9]", word)
    return _MARKS.fullmatch(word) is not None and len(set(digits)) == len(digits)


def split_row(line: int, text: str) -> Row | None:
    """Split `text` into cells, or give `None` if it is a title."""
    text = _TRAILING_COMMENT.sub("", text)
    row = _split(line, text)
    if row and row.fault:
        row.text = text
    return row


def _split(line: int, text: str) -> Row | None:
    delimiter = max(",;\t", key=text.count)
    content = text.strip(f"{delimiter} ")
    # A row that is one word, with empty fields after it, is read like the word alone.
    is_one_word = delimiter not in content and len(content) >= 9
    if text.count(delimiter) >= 4 and "|" not in text and not is_one_word:
        return _split_fields(line, text, delimiter)
    written, text = text, text.translate(_BARS)
    if cells := _by_position(text):
        return Row(line, cells, Spacing.POSITION, bars=text.count("|"))
    bays = _bays(text)
    if len(bays) == 9 and all(len(bay.split()) <= 1 for bay in bays):
        row = Row(line, [bay.strip() for bay in bays], Spacing.FIELDS)
    else:
        row = Row(line, text.translate(_SPACES).split(), Spacing.WORDS)
    if len(row.words) == 9:
        row.words = [_whole(word) for word in row.words]
    row.fault, row.bars = _fault(row.words, bays), text.count("|")
    return None if row.fault and is_title(written) else row


def _split_fields(line: int, text: str, delimiter: str) -> Row | None:
    fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    words = [_whole(field.strip(" '")) for field in fields]
    has_cells = any(word in CELLS or _FAILED_VALUE.fullmatch(word) for word in words)
    if not has_cells and len("".join(words)) > 1 and is_title(text):
        return None
    if len(words) > 40:
        if words[-81:] in ([*map(str, range(81))], [*map(str, range(1, 82))]):
            return None  # The numbers of 81 columns.
        stray = next((word for word in words if word and word not in CELLS), "")
        cause = f"a cell holds {quote(stray)}" if stray else f"{len(words):,} fields, not 81"
        return Row(line, words, Spacing.FIELDS, cause)
    fault = f"{count_of(len(words), 'field')}, not 9" if len(words) < 9 else _stray_word(words)
    return None if len(words) < 9 and is_title(text) else Row(line, words, Spacing.FIELDS, fault)


def _whole(word: str) -> str:
    """A digit that went through a float, as pandas and `numpy.savetxt` write it."""
    return word[0] if _WHOLE_FLOAT.fullmatch(word) else word


def _bays(text: str) -> list[str]:
    """The stretches between a row's bars. Two bars together are one, or an empty cell."""
    bays = _inside_frame(text.split("|"))
    if len(bays) == 9 and all(len(bay.strip()) <= 1 for bay in bays):
        return bays
    return _inside_frame(re.split(r"\|+", text))


def _inside_frame(bays: list[str]) -> list[str]:
    is_framed = len(bays) in (5, 11) and not bays[0].strip() and not bays[-1].strip()
    return bays[1:-1] if is_framed else bays


def _by_position(text: str) -> list[str] | None:
    """The cells of a row whose blanks are spaces, if it has any."""
    if "|" in text:
        text = text.strip("\t")
    if not re.fullmatch(r"[1-9| ]+", text):
        return None
    bays = _bays(text)
    if len(bays) == 1 and len(text) in (9, 17):
        cells = _evenly_spaced(text, 9)
    elif len(bays) == 3:
        width = len(bays[1])
        if text.count("|") == 2:
            # Without an outer frame a row may be indented, lack its margin, or be trimmed.
            left = f" {bays[0]}" if width > 5 else bays[0]
            bays[0] = left if left[:-width].strip() else left[-width:]
            bays[2] = bays[2].rstrip().ljust(width)
        cells = [cell for bay in bays if len(bay) == width for cell in _evenly_spaced(bay, 3)]
    else:
        return None
    return cells if len(cells) == 9 and "" in cells else None


def _evenly_spaced(text: str, count: int) -> list[str]:
    """`count` cells spread around the middle of `text`, with only spaces between them."""
    step = (len(text) + 1) // count
    margin = len(text) - 1 - step * (count - 1)
    if step == 0 or (step == 1 and margin):
        return []
    for first in {margin // 2, (margin + 1) // 2}:
        cells = text[first::step][:count]
        if cells.replace(" ", "") == text.replace(" ", ""):
            return [cell.strip() for cell in cells]
    return []


def _fault(words: list[str], bays: list[str]) -> str | None:
    if len(words) == 9:
        return _stray_word(words)
    text = "".join(words)
    if stray := next((char for char in text if char not in CELLS), None):
        return f"{stray!r} is not a digit or a blank"
    if len(text) != 9:
        is_spaced = len(words) > 4 and all(map(is_marks, words))
        count = len(words) if is_spaced else len(text)
        return f"{count_of(count, 'cell')}, not {81 if count > 18 else 9}"
    if len(bays) == 3 and any(sum(char in CELLS for char in bay) != 3 for bay in bays):
        return "the bars do not split the row into threes"
    return None


def _stray_word(words: list[str]) -> str | None:
    for word in words:
        if word and word not in CELLS and not is_marks(word):
            return f"a cell holds {quote(word)}"
    return None
