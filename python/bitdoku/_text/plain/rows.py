"""The rows of a laid-out grid: packed, spaced, framed or in fields, and perhaps labelled."""

import csv
import re
from enum import Enum, auto
from functools import cache
from itertools import chain, combinations, filterfalse
from string import ascii_lowercase
from typing import NamedTuple

from ..._native import BLANKS, SYMBOLS
from ..cells import cell_words, count_of, count_symbols, marks_of, miscount, quote, without_symbols
from ..found import Damage
from ..reading import Reading
from .titles import is_title

# Within a frame, "#267" is a cell that a forum post points at.
_TRAILING_COMMENT = re.compile(r"(?<=\S)\s++(?:#(?!\d++\s++[|\d])|//).*")
_PROSE = re.compile(r"[A-Za-w][a-w]{2}")
_SPACED_DIGITS = re.compile(r"[1-9| ]+")
_SPACED_SYMBOLS = re.compile(r"(?:[1-9A-Wa-w| ]|\B0|0\B)++")
_RULE = re.compile(r"[-=+|:.'*_~^`/\\!\s]*")
_SPACES = str.maketrans("|,;\"'", "     ")
_WHOLE_FLOAT = re.compile(r"-?\d\d?\.0+|\d(?:\.\d+)?[eE]\+0[01]?|-1(?:\.0+)?[eE]\+0+")
_FAILED_VALUE = re.compile(r"(?i)nan|-?inf|#?n/?a|null|none|#[\w/]+[!?]")
# In a Markdown table the label has a column of its own, and may be bold.
_LABEL = re.compile(
    r"\s*+(?:\| *+\**+)?((?:[Rr]ow ?|[Rr])?([1-9][0-9]?)|[A-Za-z])(?:\*\*)?(?:[,;\t]|[:)]? |(?=\|))"
)
_PLAIN_ROW = re.compile(r" *+[0-9.][0-9. ]*+|(?:[0-9.]?,)++[0-9.]?")
_WRITTEN_BLANKS = frozenset(f"{BLANKS}?")


class Spacing(Enum):
    """What tells one cell from the next."""

    WORDS = auto()
    """Every cell is written out, blanks too."""
    FIELDS = auto()
    """A delimiter: an empty field is a blank."""
    POSITION = auto()
    """Its place in the line: a space is a blank."""


class Row(NamedTuple):
    """A line that is, or should have been, a row of a grid."""

    line: int
    words: list[str]
    spacing: Spacing
    fault: str | None = None
    cells: int = 0
    """How many cells there are, if that is the fault."""
    bars: int = 0
    text: str = ""

    @property
    def blanks(self) -> set[str]:
        return set("".join({*self.words} - {"10", "20"})) & _WRITTEN_BLANKS

    @property
    def may_be_rule(self) -> bool:
        """Nine dashes are an empty row in one grid, and a line between bands in another."""
        text = "" if self.fault else "".join(self.words).strip(".")
        return text != "" and not text.strip("-*_.")


def is_rule(text: str, size: int) -> bool:
    """Whether `text` could be a horizontal line of a frame."""
    has_stroke = _RULE.fullmatch(text) and any(stroke in text for stroke in "-=+*_~")
    return bool(has_stroke) and "." * max(size, 9) not in text


def split_fields(text: str, delimiter: str) -> list[str]:
    """One record of CSV."""
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise Damage(f"not valid CSV: {error}") from None


def plain_row(line: int, text: str, size: int) -> Row | None:
    """The row if it is short and has just digits and blanks: packed, spaced or between commas."""
    if len(text) >= 2 * size or not _PLAIN_ROW.fullmatch(text):
        return None
    if "," in text:
        words, spacing = text.split(","), Spacing.FIELDS
    elif len(text) == size <= 9 and " " in text and _SPACED_DIGITS.fullmatch(text):
        words, spacing = [*map(str.strip, text)], Spacing.POSITION
    else:
        words, spacing = list(text.replace(" ", "")), Spacing.WORDS
        if size > 9 and len(text.split()) not in (1, size):
            return None  # Some may be numbers of two digits.
    return Row(line, words, spacing, None, 0, 0, text) if len(words) == size else None


def labelled_row(line: int, text: str, reading: Reading) -> Row | None:
    """The row if it is short and has just a label, digits and blanks."""
    is_row = len(text) < 4 * reading.size and text.isascii() and _is_labelled(text, reading.size)
    return split_row(line, text, reading) if is_row else None


def marks_row(line: int, text: str, reading: Reading) -> Row | None:
    """The row if it is long and has just lists of candidates in order, and perhaps a few bars."""
    size = reading.size
    if size > 9 or len(text) < 2 * size or "\t" in text:
        return None
    words, bars = text.replace("|", " ").split(), text.count("|")
    if len(words) != size or bars >= size - 1 or not _candidate_lists(size).issuperset(words):
        return None
    is_sound = not (bars and _other_boxes(text, reading))
    return Row(line, words, Spacing.WORDS, None, 0, bars, text) if is_sound else None


@cache
def _candidate_lists(size: int) -> frozenset[str]:
    lists = (combinations(SYMBOLS[:size], count) for count in range(1, size + 1))
    return frozenset(map("".join, chain.from_iterable(lists)))


def split_row(line: int, text: str, reading: Reading) -> Row | None:
    """Split `text` into cells, or give `None` if it is a title."""
    if "#" in text or "//" in text:
        text = _TRAILING_COMMENT.sub("", text)
    delimiter = max(",;\t", key=text.count)
    content = text.strip(f"{delimiter} ")
    # A row that is one word, with empty fields after it, is read like the word alone.
    is_one_word = delimiter not in content and len(content) >= reading.size
    if text.count(delimiter) >= reading.size // 2 and "|" not in text and not is_one_word:
        return _by_fields(line, text, delimiter, reading.size)
    return _by_spaces(line, text, reading)


def _by_fields(line: int, text: str, delimiter: str, size: int) -> Row | None:
    try:
        fields = split_fields(text, delimiter)
    except Damage as damage:
        return Row(line, [], Spacing.FIELDS, damage.cause, text=text)
    are_cells = cell_words(size).issuperset(filter(None, fields))
    words = fields if are_cells else [whole(field.strip(" '")) for field in fields]
    has_cells = not cell_words(size).isdisjoint(words) or any(
        map(_FAILED_VALUE.fullmatch, {*words})
    )
    if (len(words) < size or (not has_cells and len("".join(words)) > 1)) and is_title(text):
        return None
    cells, fault = size * size, None
    if len(words) > max(cells // 2, size + 6):  # Too many for a range with margins.
        if ",".join(_numbers(1, cells - 1)) in ",".join(words):
            return None  # The numbers of the columns.
        fault = _stray_word(words, size) or f"{len(words):,} fields, not {cells}"
    elif len(words) < size:
        fault = f"{count_of(len(words), 'field')}, not {size}"
    elif not are_cells:
        fault = _stray_word(words, size)
    return Row(line, words, Spacing.FIELDS, fault, text=text)


def _by_spaces(line: int, written: str, reading: Reading) -> Row | None:
    size, text = reading.size, written.replace(":", "|").replace("!", "|")
    if size <= 9 and _PROSE.match(written) and is_title(written):
        return None
    bars = text.count("|")
    if cells := _by_position(text, reading):
        return Row(line, cells, Spacing.POSITION, bars=bars, text=written)
    bays = _bays(text, reading) if bars else [text]
    if len(bays) == size and all(len(bay.split()) <= 1 for bay in bays):
        words, spacing = [bay.strip() for bay in bays], Spacing.FIELDS
    else:
        words, spacing = text.translate(_SPACES).split(), Spacing.WORDS
    if len(words) == size:
        words = [*map(whole, words)] if "." in text or "+" in text else words
        fault, count = _stray_word(words, size), 0
    else:
        fault, count = _packing_fault(words, bays, reading)
    if fault and not _is_labelled(written, size) and (is_rule(written, size) or is_title(written)):
        return None
    if bars and not fault:
        fault = _other_boxes(text, reading)
    return Row(line, words, spacing, fault, count, bars, written)


def _is_labelled(text: str, size: int) -> bool:
    """Whether `text` is a label and a row. Without clues, that looks like a title's ornament."""
    return _labelled_row(size).fullmatch(text) is not None


@cache
def _labelled_row(size: int) -> re.Pattern[str]:
    return re.compile(rf"""(?>{_LABEL.pattern})(?:[ |,;"']*+[0-9.]){{{size}}}[ |,;"']*+""")


def whole(word: str) -> str:
    """A number that went through a float, as pandas and `numpy.savetxt` write it."""
    is_whole = len(word) > 2 and _WHOLE_FLOAT.fullmatch(word) and float(word).is_integer()
    return str(int(float(word))) if is_whole else word


def _stray_word(words: list[str], size: int) -> str | None:
    for word in filterfalse(cell_words(size).__contains__, words):
        if word and marks_of(word, size) is None:
            return f"a cell holds {quote(word)}"
    return None


def _packing_fault(words: list[str], bays: list[str], reading: Reading) -> tuple[str | None, int]:
    """Any fault of a row with one character a cell, and the count of cells if that is the fault."""
    size, width, text = reading.size, reading.box_width, "".join(words)
    # Numbers of two digits could make up for a lost cell.
    is_numbers = size > 9 and len(words) > size // 2 and cell_words(size).issuperset(words)
    if not is_numbers and (strays := text.translate(without_symbols(size))):
        return f"{strays[0]!r} is not a digit or a blank", 0
    if is_numbers or len(text) != size:
        is_marks = len(words) > size // 2 and all(marks_of(w, size) is not None for w in {*words})
        count = len(words) if is_numbers or is_marks else len(text)
        return miscount(count, size * size if count > 2 * size else size), count
    if len(bays) * width == size and any(count_symbols(bay, size) != width for bay in bays):
        return f"the bars do not split the row into groups of {width}", 0
    return None, 0


def _other_boxes(text: str, reading: Reading) -> str | None:
    """Bars may show that the boxes are not the shape that the rules say."""
    size, box = reading.size, reading.rules.box
    bays = [bay for bay in text.split("|") if bay.strip()]
    if not box or len(bays) in (1, size // box[1]) or not 1 < len(bays) <= size // 2:
        return None
    width = size // len(bays)
    if size % width or any(width not in (len(bay.split()), len(bay.strip())) for bay in bays):
        return None
    shape = f"Rules({size}, box=({len(bays)}, {width}))"
    return f"the bars make boxes {width} wide, not {box[1]}: pass rules={shape}"


def _bays(text: str, reading: Reading) -> list[str]:
    """The stretches between a row's bars. Two bars together are one, or an empty cell."""
    bays = _inside_frame(text.split("|"), reading)
    if "||" not in text:
        return bays
    if len(bays) == reading.size and all(len(bay.strip()) <= 1 for bay in bays):
        return bays
    return _inside_frame(re.split(r"\|+", text), reading)


def _inside_frame(bays: list[str], reading: Reading) -> list[str]:
    is_framed = len(bays) - 2 in (reading.size, reading.size // reading.box_width)
    return bays[1:-1] if is_framed and not bays[0].strip() and not bays[-1].strip() else bays


def _by_position(text: str, reading: Reading) -> list[str] | None:
    """The cells of a row whose blanks are spaces, if it has any."""
    size, width = reading.size, reading.box_width
    if "|" in text:
        text = text.strip("\t")
    elif len(text) not in (size, 2 * size - 1):
        return None
    if not (_SPACED_DIGITS if size <= 9 else _SPACED_SYMBOLS).fullmatch(text):
        return None
    if "|" not in text:
        cells = _evenly_spaced(text, size, size)
    elif len(bays := _bays(text, reading)) * width == size:
        length = max(map(len, bays[1:-1]), default=len(bays[0]))
        if text.count("|") == len(bays) - 1:
            # Without an outer frame a row may be indented, lack its margin, or be trimmed.
            length = length if len(bays) > 2 else width if length == width else 2 * width + 1
            left = f" {bays[0]}" if length >= 2 * width else bays[0]
            bays[0] = left if left[:-length].strip() else left[-length:]
            bays[-1] = bays[-1].rstrip().ljust(length)
        cells = [c for bay in bays if len(bay) == length for c in _evenly_spaced(bay, width, size)]
    else:
        return None
    is_row = len(cells) == size and "" in cells and cell_words(size).issuperset(filter(None, cells))
    # Above 9, words such as "a nice one" could be cells too.
    return cells if is_row and (size <= 9 or "|" in text or len(text) > size) else None


def _evenly_spaced(text: str, count: int, size: int) -> list[str]:
    """`count` cells spread around the middle of `text`, with only spaces between them."""
    if len(text) == count:
        return [*map(str.strip, text)]
    step = (len(text) + 1) // count
    for digits in (1, 2) if size > 9 and step > 2 else (1,):
        margin = len(text) - digits - step * (count - 1)
        if step == 0 or (step == 1 and margin):
            return []
        for first in {margin // 2, (margin + 1) // 2}:
            cells = [text[at : at + digits].strip() for at in range(first, len(text), step)][:count]
            if "".join(cells) == text.replace(" ", ""):
                return cells
    return []


@cache
def _sequences(size: int) -> list[list[str]]:
    """The ways to label rows. Some leave out the letters that look like digits or like them."""
    alphabets = (re.sub(f"[ {left_out}]", "", ascii_lowercase) for left_out in ("", "i", "hi"))
    return [_numbers(1, size), *(list(letters[:size]) for letters in alphabets)]


@cache
def last_labels(size: int) -> set[str]:
    return {labels[-1] for labels in _sequences(size)}


@cache
def _numbers(first: int, size: int) -> list[str]:
    return [str(number) for number in range(first, first + size)]


def is_ruler(row: Row, size: int) -> bool:
    """Whether `row` could be the numbers of the columns."""
    return "".join(row.words) == "".join(_numbers(1, size))


def label_of(row: Row) -> str:
    """The letter or number that opens `row`, if the row is no good with it."""
    match = _LABEL.match(row.text) if row.fault else None
    return (match[2] or match[1].lower()) if match else ""


def without_labels(rows: list[Row], reading: Reading) -> list[Row]:
    """Drop the rows' labels, if they run in order. One letter alone is a stray character."""
    size = reading.size
    if len(rows) == size + 1 and rows[0].spacing is Spacing.FIELDS:
        return _without_index(rows, size)
    labels = list(map(label_of, rows))
    if not all(labels) or 3 * len(rows) < 2 * size:
        return rows
    # A grid that lost a row is stripped too, so that the error is about the count.
    for sequence in _sequences(size):
        if labels == sequence * (len(rows) // size) or (
            len(rows) < size and labels == [label for label in sequence if label in labels]
        ):
            return [_unlabelled(row, reading) for row in rows]
    return rows


def _unlabelled(row: Row, reading: Reading) -> Row:
    match = _LABEL.match(row.text)
    assert match is not None
    text = row.text[match.end() :]
    # A digit after the last bar is the label again only if that bar closes a frame.
    if "|" in text and (text.lstrip().startswith("|") or not match[1].isdigit()):
        text = re.sub(rf"(?<=\|) *{match[1]}\s*$", "", text, count=1)
    found = plain_row(row.line, text, reading.size) or split_row(row.line, text, reading)
    return found or row._replace(fault=f"{quote(text)} is not a row")


def _without_index(rows: list[Row], size: int) -> list[Row]:
    """Drop a spreadsheet's numbers of columns and rows, which pandas writes by default."""
    numbers = [word for word in rows[0].words if word]
    has_index = [row.words[:1] for row in rows] == [[""], *([number] for number in numbers)]
    if has_index and numbers in (_numbers(0, size), _numbers(1, size)):
        return [row._replace(words=row.words[1:]) for row in rows[1:]]
    return rows[1:] if numbers == _numbers(0, size) else rows
