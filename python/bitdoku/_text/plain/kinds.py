"""What a line is, going by that line alone."""

import re
from enum import Enum, auto

from ..cells import tidy
from ..reading import Reading
from ..words import PRINTED_RULE
from .lines import is_one_line_puzzle
from .rows import Row, is_rule, marks_row, plain_row, split_row
from .titles import is_missing, is_sentence, is_size

PADDING = ',;|" \t'

# "#1,..." is a row with a number, and "#REF!" a spreadsheet's failed cell: neither is a comment.
COMMENT = re.compile(r"#(?!\d*[,;\t]|(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!))|//|```|% ")
_SECTION = re.compile(r"(?i)\[(?:(state|pencilmarks|colou?rs|solution)|[a-z]{3,})\]")


class Kind(Enum):
    GAP = auto()
    COMMENT = auto()
    END = auto()
    SECTION = auto()
    """The heading of a part of an `.sdk` file."""
    SKIPPED_SECTION = auto()
    STATEMENT = auto()
    """A rule as `show` prints it."""
    FRAME = auto()
    PUZZLE = auto()
    """A one-line puzzle, damaged or not."""
    ROW = auto()
    BROKEN_ROW = auto()
    MISSING = auto()
    """What a program writes where it has no value."""
    TITLE = auto()
    WORDS = auto()
    """A title, unless it stands where a puzzle should."""


def classify(line: int, raw: str, reading: Reading) -> tuple[Kind, Row | None]:
    """The kind of a line, and its cells if it is a row."""
    size, text = reading.size, tidy(raw)
    if row := plain_row(line, text, size) or marks_row(line, text, reading):
        return Kind.ROW, row
    bare = text.strip()
    if len(bare) == size**2 and bare.replace(".", "0").isdigit():
        return Kind.PUZZLE, None
    if not bare and text.count("\t") < size - 1:
        return Kind.GAP, None
    if PRINTED_RULE.match(bare):
        return Kind.STATEMENT, None
    if COMMENT.match(bare):
        return Kind.COMMENT, None
    content = bare.strip(PADDING)
    if content.lower() == "end":
        return Kind.END, None
    if section := _SECTION.fullmatch(bare):
        return Kind.SKIPPED_SECTION if section[1] else Kind.SECTION, None
    # A grid's worth of dashes is an empty puzzle.
    is_frame = is_rule(bare, size) and (len(bare) != size**2 or len(set(bare)) > 1)
    if not is_frame and is_one_line_puzzle(text, reading):
        return Kind.PUZZLE, None
    row = split_row(line, text, reading)
    if row and not row.fault:
        return Kind.ROW, row
    if not row and is_missing(content):
        return Kind.MISSING, None
    if not content:
        return Kind.GAP, None
    if is_rule(content, size):
        return Kind.FRAME, None
    if is_size(content, size) or is_sentence(content):
        return Kind.TITLE, None
    return Kind.BROKEN_ROW if row else Kind.WORDS, row
