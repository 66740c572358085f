"""JSON of any length. The standard parser takes each small value, and a large one is opened."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..found import Damage, Run, gather, refusal
from ..frames import FEWEST_RECORDS, Frames
from ..limits import IDLE_LINES, NESTING, OBJECT_LENGTH, OBJECT_VALUES, TOO_DEEP
from ..words import names_a_variant
from .json_cursor import Batch, Cursor
from .literals import as_json
from .records import is_absence, keys_of
from .series import Series
from .strings import read_string
from .values import Flaw, Held, as_record, until_idle

_LONGEST_BATCH = 1 << 12
_LONGEST_REMARK = 1 << 14
"""A value without a puzzle is kept up to this length, since it may prove harmless."""


class JsonText:
    def __init__(self, parts: Iterator[str], line: int, series: Series) -> None:
        self._cursor = Cursor(parts, line)
        self._series = series
        self._frames = Frames(series.records.reading)
        self._held_from = 0
        self._held_values = 0

    def scan(self) -> Iterator[Run | Damage]:
        """Read the top level: one value, or one after another as in JSON Lines."""
        cursor = self._cursor
        while cursor.peek():
            yield from self._scan_framed()
            if not (first := cursor.peek()):
                break
            if first != "{":  # Lists may be the rows of one grid, so all must be seen together.
                cursor.look_ahead()
            batch = cursor.values()
            if batch and (isinstance(batch[-1], dict) or not (cursor.ahead and cursor.has_ended)):
                yield from self._scan([batch], depth=0)
                continue
            cursor.put_back(batch)
            if cursor.look_ahead():
                continue
            if (rest := cursor.rest_as_python()) is not None:
                yield from self._scan_literals(rest, cursor.line)
            elif batch:
                yield from self._scan([cursor.values()], depth=0)
            elif first == "[":
                yield from self._scan(self._open_list(1), depth=1)
            else:
                yield from self._scan([self._large_value(1)], depth=0)

    def _scan_framed(self) -> Iterator[Run | Damage]:
        """Read JSON Lines natively, and one by one while that may teach their frames."""
        cursor, frames, series = self._cursor, self._frames, self._series
        while cursor.peek() in ("[", "{") and cursor.is_on_json_line:
            if run := cursor.framed(frames):
                yield series.count(run)
                continue
            if not (frames.is_promising and (batch := cursor.values(1))):
                return
            text, line = cursor.text_of(batch), batch.lines[0]
            # Records of strings are read in bulk, which only a long run of them can beat.
            fewest = FEWEST_RECORDS * (1 if "[" in text else 100)
            is_worth_it = frames.are_known or cursor.ahead > fewest * len(text)
            entry = series.lone_entry(batch[0], line) if is_worth_it else None
            if not entry:
                cursor.put_back(batch)
                return
            frames.learn(text, entry, line - 1)
            yield from (series.count(run) for run in gather([entry]) if isinstance(run, Run))

    def _scan_literals(self, text: str, line: int) -> Iterator[Run | Damage]:
        """Read the values in source code. Any other program reads as prose with one puzzle."""
        code, comments = as_json(text)
        self._series.unread = ["a comment"] * names_a_variant(comments)
        cursor = Cursor(iter([f"{code}\n"]), line)
        cursor.look_ahead()
        cursor.peek()
        batch = cursor.values()
        if not cursor.peek():
            return self._scan([batch], depth=0)
        with suppress(Damage):
            entries = [] if text[0] in "[{(" else read_string(text, self._series.records.reading)
            if len(entries) == 1 and entries[0].is_unfinished:
                return gather([entries[0]._replace(line=line)])
        raise cursor.fault("JSON, nor lists without code")

    def _scan(self, batches: Iterable[Batch], depth: int) -> Iterator[Run | Damage]:
        for batch in batches:
            yield from self._series.scan(batch, depth)
            self._held_from, self._held_values = self._cursor.position, 0

    def _open_list(self, depth: int) -> Iterator[Batch]:
        """The items of a large list, some at a time."""
        cursor = self._cursor
        cursor.advance()
        while cursor.peek() != "]":
            if batch := cursor.values(_LONGEST_BATCH):
                yield batch
            elif not cursor.look_ahead():
                yield self._large_value(depth + 1)
        cursor.advance()

    def _large_value(self, depth: int) -> Batch:
        """A value as a batch of one. Its lists are read at once, and only their puzzles held."""
        cursor, batch = self._cursor, Batch()
        first, line = cursor.peek(), cursor.line
        if depth > NESTING:
            raise refusal(TOO_DEEP, line)
        if first == "[":
            batch.append(self._hold(self._open_list(depth), depth=1))
        else:
            is_object = first == "{"
            batch.append(as_record([*self._open_object(depth)]) if is_object else cursor.scalar())
        batch.lines.append(line)
        return batch

    def _open_object(self, depth: int) -> Iterator[tuple[str, object]]:
        cursor = self._cursor
        cursor.advance()
        while cursor.peek() != "}":
            if not isinstance(key := cursor.scalar(), str) or cursor.peek() != ":":
                raise refusal("not valid JSON: expected a key and a colon", cursor.line)
            cursor.advance()
            self._count_held(1)
            if cursor.peek() not in ("[", "{"):
                yield key, cursor.scalar()
                continue
            cursor.look_ahead()
            start = cursor.position
            if not (small := cursor.values(1)):
                yield key, self._large_value(depth + 1)[0]
                continue
            held, length = self._hold([small], depth=0), cursor.position - start
            held.keys = keys_of(small[0])
            is_remark = length < _LONGEST_REMARK and all(map(is_absence, held))
            self._count_held(is_remark * length // 8)
            yield key, small[0] if is_remark else held
        cursor.advance()

    def _hold(self, batches: Iterable[Batch], depth: int) -> Held:
        """What some values hold. A batch is given up where it is mostly other things."""
        held, idle = Held(), 0
        for batch in batches:
            found = until_idle(self._series.records.visit(batch, batch.lines[0], (), depth))
            is_idle = all(map(is_absence, found)) and isinstance(batch[-1], list | dict)
            if (idle := (idle + len(batch)) * is_idle) > IDLE_LINES:
                cause = f"no puzzle in {IDLE_LINES:,} lists or objects, which is the limit"
                raise refusal(cause, self._cursor.line)
            for item in found:
                if isinstance(item, Flaw):
                    item.line, item.path = batch.line_of(item), ()
            held += found
            self._count_held(max(len(batch), len(found)))
        return held

    def _count_held(self, count: int) -> None:
        self._held_values += count
        length = self._cursor.position - self._held_from
        if self._held_values > OBJECT_VALUES or length > OBJECT_LENGTH:
            limits = f"{OBJECT_LENGTH >> 20} MiB or {OBJECT_VALUES:,} values"
            cause = f"one JSON object is over the limit of {limits}: use JSON Lines"
            raise refusal(cause, self._cursor.line)
