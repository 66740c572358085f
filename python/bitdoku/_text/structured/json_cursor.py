"""A place in a JSON text of any length, of which only a few megabytes are held."""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from ..._errors import InvalidPuzzleError
from ..._native import nesting
from ..cells import as_utf8
from ..found import Run, refusal
from ..frames import LONGEST_RECORD, Frames
from ..limits import IDLE_LENGTH, NESTING, TOO_DEEP, WHOLE_LENGTH
from ..words import VARIANT
from .values import Flaw, as_record

# Commas, code fences and comments that name no rule may all stand between values.
_BETWEEN = rf"(?:[\s,;]++|(?://|#)(?!.*(?i:{VARIANT})).*|```.*)*+"
_BARE_PUZZLE = re.compile(r"(?m)^[\d.A-P]{16,}+(?=[ \t]*+$)")
"""`to_string` writes a classic so, and the variants around it as JSON."""
_TOO_LONG = f"a string is over the limit of {IDLE_LENGTH >> 20} MiB"
_SURELY_JSON = 1 << 16
"""Text that is JSON for so many characters is damaged JSON, and not Python, where it fails."""


class Batch(list[Any]):
    """Values from one stretch of text, in which a flaw's path can be followed to its line."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.lines: list[int] = []
        self.starts: list[int] = []
        self._text = text
        self._items: dict[int, tuple[list[tuple[int, int]], Iterator[tuple[int, int]]]] = {}

    def line_of(self, flaw: Flaw) -> int | None:
        if not flaw.path or not self.starts:
            return flaw.line
        row, *path = flaw.path
        start, line = self.starts[row], self.lines[row]
        for at in path:
            items, more = self._items.setdefault(start, ([], _items_of(self._text, start, line)))
            items += islice(more, max(at + 1 - len(items), 0))
            if at >= len(items):
                break
            start, line = items[at]
        return line


class Cursor:
    def __init__(self, parts: Iterator[str], line: int) -> None:
        self.line = line
        self.has_ended = False
        """Whether all that is left of the text is at hand."""
        self._parts = parts
        self._text = ""
        self._bytes = b""
        """The text at hand again, once the native scanner has needed it."""
        self._at = 0
        self._dropped = 0

    @property
    def position(self) -> int:
        return self._dropped + self._at

    @property
    def ahead(self) -> int:
        """How many characters are at hand."""
        return len(self._text) - self._at

    @property
    def is_on_json_line(self) -> bool:
        """Whether the line here seems to be one record, on which no comment below could bear."""
        text, at = self._text, self._at
        end = text.find("\n", at, at + LONGEST_RECORD)
        if text.endswith("]", at, max(end, 0)):
            return "#" not in text and "//" not in text
        return text.endswith("}", at, max(end, 0))

    def peek(self) -> str:
        """Move to the next character that matters and give it, or "" at the end."""
        start = self.position
        while True:
            self.advance(_next_item(self._text, self._at) - self._at)
            if self.ahead or not self._fill(1):
                return self._text[self._at : self._at + 1]
            if self.position - start > IDLE_LENGTH:
                raise refusal(f"no value in {IDLE_LENGTH >> 20} MiB, which is the limit", self.line)

    def advance(self, count: int = 1) -> None:
        self.line += self._text.count("\n", self._at, self._at + count)
        self._at += count

    def look_ahead(self) -> bool:
        """Bring any value that is not large to hand, and say whether that took more text."""
        return self._fill(WHOLE_LENGTH)

    def values(self, most: float = math.inf) -> Batch:
        """Take the values that lie whole in the text at hand."""
        text, at, line = self._text, self._at, self.line
        batch, (decode, between) = Batch(text), _parsers()
        # A number that ends the text at hand may go on.
        last_end = len(text) - (not self.has_ended)
        while at < len(text) and len(batch) < most:
            bare = text[at] not in '{["' and _BARE_PUZZLE.match(text, at)
            try:
                value, end = (bare[0], bare.end()) if bare else decode(text, at)
            except ValueError:
                break
            if end > last_end or end - at > IDLE_LENGTH + 2:
                break
            batch.append(value)
            batch.lines.append(line)
            batch.starts.append(at)
            start, at = at, between(text, end).end()
            line += text.count("\n", start, at)
        self._at, self.line = at, line
        return batch

    def text_of(self, batch: Batch) -> str:
        """What the last call of `values` took."""
        return self._text[batch.starts[0] : self._at]

    def framed(self, frames: Frames) -> Run | None:
        """Take the values here that have a known frame."""
        if not (frames.are_known and self._text.isascii()):
            return None
        self._bytes = self._bytes or self._text.encode()
        if not (found := frames.scan(self._bytes, self._at, self.line - 1)):
            return None
        self._at, self.line = self._at + found[1], self.line + found[2]
        return found[0]

    def put_back(self, batch: Batch) -> None:
        """Undo the last call of `values`."""
        if batch:
            self._at, self.line = batch.starts[0], batch.lines[0]

    def scalar(self) -> Any:
        """Take a string, a number or the like, or raise for what is wrong here."""
        for length in 1, WHOLE_LENGTH, IDLE_LENGTH:
            self._fill(length)
            if batch := self.values(1):
                return batch[0]
            if length > 1 and not self._text.startswith('"', self._at):
                break
        raise self.fault("JSON")

    def rest_as_python(self) -> str | None:
        """Take the rest, if it is short and fails as JSON early, but not by being cut short."""
        if self.ahead > WHOLE_LENGTH:
            return None
        rest = self._text[self._at :].rstrip()
        try:
            _parsers()[0](rest)
        except ValueError as error:
            if getattr(error, "pos", 0) >= min(len(rest), _SURELY_JSON):
                return None
        self._at = len(self._text)
        return rest

    def _fill(self, length: int) -> bool:
        """Have over `length` characters at hand, or any for 1, or all that are left."""
        ahead = self.ahead
        if self.has_ended or ahead > length - (length == 1):
            return False
        parts = [self._text[self._at :]]
        # Twice as much, or small values would each move the text at hand.
        while ahead < 2 * length - 1 and not self.has_ended:
            part = next(self._parts, None)
            self.has_ended = part is None
            parts.append(part or "")
            ahead += len(part or "")
        self._dropped += self._at
        self._text, self._bytes, self._at = "".join(parts), b"", 0
        if nesting(as_utf8(self._text)) > 8 * NESTING:  # The parser could run out of stack.
            raise refusal(TOO_DEEP, self.line)
        return True

    def fault(self, language: str) -> InvalidPuzzleError:
        """The error for the value here, which does not parse."""
        try:
            _parsers()[0](self._text, self._at)
            return refusal(_TOO_LONG, self.line)
        except ValueError as error:
            cause = getattr(error, "msg", "a number is too long").lower()
            end = getattr(error, "pos", 0)
        if cause.startswith("unterminated") and not self.has_ended:
            return refusal(_TOO_LONG, self.line)
        is_large = self._dropped + len(self._text) > WHOLE_LENGTH
        limit = f", and over the limit of {WHOLE_LENGTH >> 20} MiB for Python lists" * is_large
        line = self.line + self._text.count("\n", self._at, end)
        return refusal(f"not valid {language}: {cause.removesuffix(' at')}{limit}", line)


@cache
def _parsers() -> tuple[Any, Any]:
    """What takes a value, and what takes the text between two. They would slow every start."""
    import json

    return json.JSONDecoder(object_pairs_hook=as_record).raw_decode, re.compile(_BETWEEN).match


def _next_item(text: str, at: int) -> int:
    return int(_parsers()[1](text, at).end())


def _items_of(text: str, start: int, line: int) -> Iterator[tuple[int, int]]:
    """Where each item of a list or an object starts, and on which line."""
    decode, opening, end = _parsers()[0], text[start], start + 1
    while opening in "[{" and text[at := _next_item(text, end)] not in "]}":
        if opening == "{":
            at = _next_item(text, text.index(":", decode(text, at)[1]) + 1)
        line, start = line + text.count("\n", start, at), at
        yield start, line
        end = decode(text, at)[1]
