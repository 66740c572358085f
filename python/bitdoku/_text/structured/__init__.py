"""Structured text, which fills a file from the line that opens it."""

import codecs
from collections.abc import Iterator
from itertools import chain

from ..found import Damage, Run
from ..plain import not_text
from ..reading import Reading
from .json_text import JsonText
from .markup import scan_xml
from .series import Series


def scan_document(blocks: Iterator[bytes], line: int, reading: Reading) -> Iterator[Run | Damage]:
    """Read XML, JSON or Python lists."""
    parts = _decoded(blocks, line)
    first = next(parts).lstrip("\ufeff").lstrip()
    parts = chain([first], parts)
    if first.startswith("<"):
        yield from scan_xml(parts, line, reading)
    else:
        series = Series(reading)
        yield from JsonText(parts, line, series).scan()
        series.check_whole()


def _decoded(blocks: Iterator[bytes], line: int) -> Iterator[str]:
    try:
        for part in codecs.iterdecode(blocks, "utf-8", "replace"):
            text = part.replace("\r\n", "\n").replace("\r", "\n") if "\r" in part else part
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        raise not_text(error, line - 1) from None
