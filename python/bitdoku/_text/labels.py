"""The letters and numbers that name a grid's rows and columns."""

import re
from dataclasses import replace

from .cells import quote
from .rows import Row, Spacing, split_row

_LABEL = re.compile(r"\s*+((?:[Rr]ow ?|[Rr])?[1-9]|[A-Ka-k])(?:[,;\t]|[:)]? |(?=\|))")
_SEQUENCES = ("123456789", "abcdefghi", "abcdefghj", "abcdefgjk")


def is_ruler(row: Row) -> bool:
    """Whether `row` could be the numbers of the columns."""
    return "".join(row.words) == "123456789"


def label_of(row: Row) -> str:
    """The letter or digit that opens `row`, if the row is no good with it."""
    match = _LABEL.match(row.text) if row.fault else None
    return match[1][-1].lower() if match else ""


def without_labels(rows: list[Row]) -> list[Row]:
    """Drop the rows' labels, if they run in order. One letter alone is a stray character."""
    if len(rows) == 10 and rows[0].spacing is Spacing.FIELDS:
        return _without_index(rows)
    labels = "".join(map(label_of, rows))
    if len(labels) != len(rows) or len(rows) < 6:
        return rows
    # A grid that lost a row is stripped too, so that the error is about the count.
    for sequence in _SEQUENCES:
        if labels == sequence * (len(rows) // 9) or (
            len(rows) < 9 and labels == "".join(label for label in sequence if label in labels)
        ):
            return list(map(_unlabelled, rows))
    return rows


def _unlabelled(row: Row) -> Row:
    match = _LABEL.match(row.text)
    assert match is not None
    text = re.sub(rf"(?<=\|) *{match[1]}\s*$", "", row.text[match.end() :], count=1)
    # A digit after the last bar is the label again only if that bar closes a frame.
    if not text.lstrip().startswith("|") and match[1].isdigit():
        text = row.text[match.end() :]
    return split_row(row.line, text) or replace(row, fault=f"{quote(text)} is not a row")


def _without_index(rows: list[Row]) -> list[Row]:
    """Drop a spreadsheet's numbers of columns and rows, which pandas writes by default."""
    numbers = "".join(rows[0].words)
    has_index = [row.words[:1] for row in rows] == [[""], *map(list, numbers)]
    if has_index and numbers in ("012345678", "123456789"):
        return [replace(row, words=row.words[1:]) for row in rows[1:]]
    return rows[1:] if numbers == "012345678" else rows
