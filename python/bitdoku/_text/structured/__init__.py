"""Structured text, which fills a file from the line that opens it."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain

from ..found import Damage, Run, gather, refusal
from ..limits import WHOLE_LENGTH
from ..plain import not_text
from ..reading import Reading
from .json_text import JsonText
from .markup import scan_xml
from .series import Series


def scan_document(blocks: Iterator[bytes], line: int, reading: Reading) -> Iterator[Run | Damage]:
    """Read XML, JSON, Python lists or the text of ISS."""
    parts = _decoded(blocks, line)
    first = next(parts).lstrip("\ufeff").lstrip()
    parts = chain([first], parts)
    if first.startswith("<"):
        yield from scan_xml(parts, line, reading)
    elif first.startswith("."):
        yield from _scan_whole(parts, line, reading)
    else:
        series = Series(reading)
        yield from JsonText(parts, line, series).scan()
        series.check_whole()


def _scan_whole(parts: Iterator[str], line: int, reading: Reading) -> Iterable[Run | Damage]:
    """Read a text that is all one puzzle."""
    text = ""
    for part in parts:
        if len(text := text + part) > WHOLE_LENGTH:
            raise refusal(f"the puzzle is over the limit of {WHOLE_LENGTH >> 20} MiB", line)
    try:
        return gather([reading.variant(text, line) or Damage("this is not a puzzle", line)])
    except Damage as damage:
        return [Damage(damage.cause, line)]


def _decoded(blocks: Iterator[bytes], line: int) -> Iterator[str]:
    try:
        for part in codecs.iterdecode(blocks, "utf-8", "replace"):
            text = part.replace("\r\n", "\n").replace("\r", "\n") if "\r" in part else part
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        raise not_text(error, line - 1) from None
