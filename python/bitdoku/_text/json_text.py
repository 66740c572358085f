"""JSON of any length. The standard parser takes each small value, and a large one is opened."""

import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from typing import Any

from .._errors import InvalidPuzzleError
from .found import Damage, Run, refusal
from .limits import (
    IDLE_LENGTH,
    IDLE_LINES,
    NESTING,
    OBJECT_LENGTH,
    OBJECT_VALUES,
    TOO_DEEP,
    WHOLE_LENGTH,
)
from .literals import scan_literals
from .records import is_absence
from .series import Series
from .values import Flaw, Held, Placed, check_nesting

# Commas, comments, code fences and a closing `end` may all stand between values.
_BETWEEN = r"(?:[\s,;]++|//.*|#.*|```.*|end\b)*+"
_LONGEST_BATCH = 1 << 12
_SURELY_JSON = 1 << 16
"""Text that is JSON for so many characters is damaged JSON, and not Python, where it fails."""


class JsonText:
    """A cursor in a text, of which it holds a few megabytes."""

    def __init__(self, parts: Iterator[str], line: int, series: Series) -> None:
        import json

        self._decode = json.JSONDecoder().raw_decode
        self._between = re.compile(_BETWEEN).match
        self._parts = parts
        self._series = series
        self._text = ""
        self._at = 0
        self._line = line
        self._dropped = 0
        """How many characters came before those held."""
        self._has_ended = False
        self._object_start = 0
        self._object_values = 0

    def scan(self) -> Iterator[Run | Damage]:
        """Read the top level: one value, or one after another as in JSON Lines."""
        while first := self._skip():
            if first != "{":  # Lists may be the rows of one grid, so all must be seen together.
                self._fill(WHOLE_LENGTH)
            start, line = self._at, self._line
            values, starts = self._small_values()
            is_short_of_end = self._at < len(self._text) and self._has_ended
            if values and (isinstance(values[-1], dict) or not is_short_of_end):
                yield from self._scan_batch(values, starts, depth=0)
                continue
            self._at, self._line = start, line
            if self._fill(WHOLE_LENGTH):
                continue
            if len(self._text) - self._at <= WHOLE_LENGTH and self._may_be_python():
                rest, self._at = self._text[self._at :], len(self._text)
                yield from scan_literals(rest, self._line, self._series)
            elif values:
                yield from self._scan_batch(*self._small_values(), depth=0)
            else:
                self._object_start, self._object_values = self._dropped + self._at, 0
                batches = self._open_list(1) if first == "[" else [self._large_value(1)]
                for values, starts in batches:
                    yield from self._scan_batch(values, starts, depth=first == "[")
                    self._object_start, self._object_values = self._dropped + self._at, 0

    def _scan_batch(self, values: Placed, starts: list[int], depth: int) -> Iterator[Run | Damage]:
        return self._series.scan(values, depth, _Locator(self, values, starts).line_of)

    def _may_be_python(self) -> bool:
        """Whether the rest of the text fails as JSON early, and not because it is cut short."""
        rest = self._text[self._at :].rstrip()
        try:
            self._decode(rest)
        except ValueError as error:
            return getattr(error, "pos", 0) < min(len(rest), _SURELY_JSON)
        return True

    def _small_values(self, most: float = math.inf) -> tuple[Placed, list[int]]:
        """The values that lie whole in the text at hand, and where each starts."""
        values, starts = Placed(), []
        text, at, line = self._text, self._at, self._line
        decode, between = self._decode, self._between
        # A number that ends the text at hand may go on.
        last_end = len(text) - (not self._has_ended)
        while at < len(text) and len(values) < most:
            try:
                value, end = decode(text, at)
            except ValueError:
                break
            if end > last_end:
                break
            values.append(value)
            values.lines.append(line)
            starts.append(at)
            start, at = at, between(text, end).end()  # type: ignore[union-attr]
            line += text.count("\n", start, at)
        self._at, self._line = at, line
        return values, starts

    def _open_list(self, depth: int) -> Iterator[tuple[Placed, list[int]]]:
        """The items of a large list, a batch at a time."""
        self._at += 1
        while self._skip() != "]":
            values, starts = self._small_values(_LONGEST_BATCH)
            if values:
                yield values, starts
            elif not self._fill(WHOLE_LENGTH):
                yield self._large_value(depth + 1)
        self._at += 1

    def _large_value(self, depth: int) -> tuple[Placed, list[int]]:
        """A value as a batch of one. Its large parts are read, and only their puzzles are held."""
        if depth > NESTING:
            raise refusal(TOO_DEEP, self._line)
        values, line = Placed(), self._line
        first = self._text[self._at : self._at + 1]
        if first == "[":
            values.add(self._hold(self._open_list(depth)), line)
        elif first == "{":
            self._at += 1
            record = {}
            while self._skip() != "}":
                if self._skip() != '"' or (key := self._scalar()) is None or self._skip() != ":":
                    raise refusal("not valid JSON: expected a key and a colon", self._line)
                self._at += 1
                record[key] = self._field(depth + 1)
            self._at += 1
            values.add(record, line)
        else:
            values.add(self._scalar(), line)
        return values, []

    def _field(self, depth: int) -> object:
        self._count_held(1)
        if self._skip() not in ("[", "{"):
            return self._scalar()
        self._fill(WHOLE_LENGTH)
        values, start = Placed(), self._at
        try:
            value, end = self._decode(self._text, start)
        except ValueError:
            return self._large_value(depth)[0][0]
        values.add(value, self._line)
        self._move(end)
        return value and self._hold(iter([(values, [start])]), depth=0)

    def _scalar(self) -> Any:
        for length in 1, WHOLE_LENGTH, IDLE_LENGTH:
            self._fill(length)
            try:
                value, end = self._decode(self._text, self._at)
            except ValueError as error:
                longest = IDLE_LENGTH if self._text.startswith('"', self._at) else WHOLE_LENGTH
                if length == longest:
                    raise self._syntax_error(error) from None
            else:
                if end < len(self._text) or self._has_ended:
                    break
        self._move(end)
        return value

    def _hold(self, batches: Iterator[tuple[Placed, list[int]]], depth: int = 1) -> Held:
        """What some values hold. Of a long stretch of other things, the first few will do."""
        held = Held()
        idle = 0
        for values, starts in batches:
            count, locator = len(held), _Locator(self, values, starts)
            found = self._series.records.visit(values, values.lines[0], (), depth)
            for is_idle, group in groupby(found, is_absence):
                kept = list(islice(group, 10 if is_idle else None))
                dropped = sum(1 for _ in islice(group, IDLE_LINES))
                idle = idle + len(kept) + dropped if is_idle else 0
                if idle > IDLE_LINES and isinstance(values[-1], list | dict):
                    cause = f"no puzzle in {IDLE_LINES:,} lists or objects, which is the limit"
                    raise refusal(cause, self._line)
                for item in kept:
                    if isinstance(item, Flaw):
                        item.line, item.path = locator.line_of(item), ()
                held += kept
            self._count_held(max(len(values), len(held) - count))
        return held

    def _count_held(self, count: int) -> None:
        self._object_values += count
        length = self._dropped + self._at - self._object_start
        if self._object_values > OBJECT_VALUES or length > OBJECT_LENGTH:
            limits = f"{OBJECT_LENGTH >> 20} MiB or {OBJECT_VALUES:,} values"
            raise refusal(f"one JSON object is over the limit of {limits}: use a list", self._line)

    def _skip(self) -> str:
        """Move to the next character that matters and give it, or "" at the end."""
        start = self._dropped + self._at
        while True:
            self._move(self._between(self._text, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._fill(1):
                return self._text[self._at : self._at + 1]
            if self._dropped - start > IDLE_LENGTH:
                raise refusal(
                    f"no value in {IDLE_LENGTH >> 20} MiB, which is the limit", self._line
                )

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _fill(self, length: int) -> bool:
        """Hold over `length` characters ahead, or all there are. Say if that is news."""
        ahead = len(self._text) - self._at
        if self._has_ended or ahead > length - (length == 1):
            return False
        parts = [self._text[self._at :]]
        # Twice as much, or small values would each move the text at hand.
        while ahead < 2 * length - 1 and not self._has_ended:
            part = next(self._parts, None)
            self._has_ended = part is None
            parts.append(part or "")
            ahead += len(part or "")
        self._dropped += self._at
        self._text, self._at = "".join(parts), 0
        check_nesting(self._text, self._line)
        return True

    def _syntax_error(self, error: ValueError) -> InvalidPuzzleError:
        cause = getattr(error, "msg", "a number is too long").removesuffix(" at").lower()
        if cause.startswith("unterminated") and not self._has_ended:
            return refusal(f"a string is over the limit of {IDLE_LENGTH >> 20} MiB", self._line)
        is_large = self._dropped + len(self._text) > WHOLE_LENGTH
        limit = f", and over the limit of {WHOLE_LENGTH >> 20} MiB for Python lists" * is_large
        return refusal(f"not valid JSON: {cause}{limit}", self._line)


class _Locator:
    """Follows a flaw's path through the text of a batch, to find its line."""

    def __init__(self, cursor: JsonText, values: Placed, starts: list[int]) -> None:
        self._text, self._decode, self._between = cursor._text, cursor._decode, cursor._between
        self._values, self._starts = values, starts
        self._items = cache(self._items_at)

    def line_of(self, flaw: Flaw) -> int | None:
        if not flaw.path or not self._starts:
            return flaw.line
        row, *path = flaw.path
        start, line = self._starts[row], self._values.lines[row]
        for at in path:
            if at >= len(items := self._items(start, line)):
                break
            start, line = items[at]
        return line

    def _items_at(self, start: int, line: int) -> list[tuple[int, int]]:
        """Where each item of a list or an object starts, and on which line."""
        text, items = self._text, []
        if text[start] not in "[{":
            return []
        is_object, end = text[start] == "{", start + 1
        while text[at := self._between(text, end).end()] not in "]}":  # type: ignore[union-attr]
            if is_object:
                colon = text.index(":", self._decode(text, at)[1])
                at = self._between(text, colon + 1).end()  # type: ignore[union-attr]
            line, start = line + text.count("\n", start, at), at
            items.append((start, line))
            end = self._decode(text, at)[1]
        return items
