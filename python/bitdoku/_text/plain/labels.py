"""The letters and numbers that name a grid's rows and columns."""

import re
from dataclasses import replace
from functools import cache
from string import ascii_lowercase

from ..cells import quote
from ..reading import Reading
from .rows import Row, Spacing, split_row

# In a Markdown table the label has a column of its own, and may be bold.
_LABEL = re.compile(
    r"\s*+(?:\| *+\**+)?((?:[Rr]ow ?|[Rr])?([1-9][0-9]?)|[A-Za-z])(?:\*\*)?(?:[,;\t]|[:)]? |(?=\|))"
)


@cache
def sequences(size: int) -> list[list[str]]:
    """The ways to label rows. Some leave out the letters that look like digits or like them."""
    alphabets = (re.sub(f"[ {left_out}]", "", ascii_lowercase) for left_out in ("", "i", "hi"))
    return [_numbers(1, size), *(list(letters[:size]) for letters in alphabets)]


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
    for sequence in sequences(size):
        if labels == sequence * (len(rows) // size) or (
            len(rows) < size and labels == [label for label in sequence if label in labels]
        ):
            return [_unlabelled(row, reading) for row in rows]
    return rows


def _unlabelled(row: Row, reading: Reading) -> Row:
    match = _LABEL.match(row.text)
    assert match is not None
    text = re.sub(rf"(?<=\|) *{match[1]}\s*$", "", row.text[match.end() :], count=1)
    # A digit after the last bar is the label again only if that bar closes a frame.
    if not text.lstrip().startswith("|") and match[1].isdigit():
        text = row.text[match.end() :]
    return split_row(row.line, text, reading) or replace(row, fault=f"{quote(text)} is not a row")


def _without_index(rows: list[Row], size: int) -> list[Row]:
    """Drop a spreadsheet's numbers of columns and rows, which pandas writes by default."""
    numbers = [word for word in rows[0].words if word]
    has_index = [row.words[:1] for row in rows] == [[""], *([number] for number in numbers)]
    if has_index and numbers in (_numbers(0, size), _numbers(1, size)):
        return [replace(row, words=row.words[1:]) for row in rows[1:]]
    return rows[1:] if numbers == _numbers(0, size) else rows
