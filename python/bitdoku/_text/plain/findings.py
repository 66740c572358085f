"""The puzzles found so far. The last is held back, since the lines below may be its rules."""

from collections.abc import Iterator

from ..._unread import Unread
from ..cells import is_region_map
from ..found import Damage, Entry, Run, gather, refusal
from ..limits import IDLE_TEXT_LINES
from ..reading import Reading

REGION_MAP = "this is a map of regions, with no puzzle of its own beside it"
_MOST_NOTES = 3


class Findings:
    def __init__(self, reading: Reading) -> None:
        self.count = 0
        self.last_line = 0
        self.ready: list[Entry | Damage] = []
        self.notes: dict[int, str] = {}
        """Unread parts by line. Nothing shows how far they reach, so they hold for all below."""
        self.has_maps = False
        self._reading = reading
        self._idle = 0
        self._held: list[Entry] = []
        """A puzzle, and perhaps its solution."""
        self._leading_map: Entry | None = None
        self._unused: Damage | None = None
        """The fault if no puzzle follows a map."""
        self._spoiler: Damage | None = None
        """The fault of the next puzzle."""

    def add(self, item: Entry | Damage) -> None:
        self.last_line = item.line or self.last_line
        if isinstance(item, Entry) and is_region_map(item.cells, item.rules.size):
            self.add_map(item)
            return
        self.count += 1
        item, self._spoiler, self._unused = self._spoiler or item, None, None
        if isinstance(item, Entry) and self._leading_map:
            item = self._jigsaw(item, self._leading_map)
        if isinstance(item, Damage):
            self.release()
            self.ready.append(item)
            return
        self._idle = 0
        if not item.is_full or len(self._held) != 1 or not self._held[0].is_unfinished:
            self.release()
        if self.notes:
            item = self._reading.with_unread(item, self.notes.values())
        self._held.append(item)

    def spend(self, line: int) -> None:
        """Count a line of text that may give no sound puzzle."""
        self._idle += 1
        if self._idle > IDLE_TEXT_LINES:
            cause = f"no sound puzzle in {IDLE_TEXT_LINES:,} lines of text, which is the limit"
            raise refusal(cause, line)

    def add_map(self, labels: Entry) -> None:
        """A map belongs to the puzzle above it, unless the text opened with a map."""
        self.has_maps = True
        if not self.count or self._leading_map:
            self.ready += [self._unused] if self._unused else []
            self._leading_map, self._unused = labels, Damage(REGION_MAP, labels.line)
        elif self._held:
            held, self._held = self._held, []
            self.ready += [self._jigsaw(entry, labels) for entry in held]
        else:
            self.ready.append(Damage(REGION_MAP, labels.line))

    def note(self, line: int, part: str | None) -> None:
        """A line that was not understood. It may speak of the puzzle above, or of those below."""
        if part and not self._reading.ignores_unread and len(self.notes) < _MOST_NOTES:
            self.notes[line] = part = f"{part} on line {line}"
            self._held = [self._reading.with_unread(entry, [part]) for entry in self._held]

    def with_notes(self, item: Run | Damage) -> Run | Damage:
        """Mark puzzles that another reader found below the notes."""
        if isinstance(item, Damage) or not self.notes:
            return item
        notes = Unread(tuple(self.notes.values()))
        own = item.unread or [None] * len(item.puzzles)
        unread = [u._replace(parts=notes.parts + u.parts) if u else notes for u in own]
        return item._replace(unread=unread)

    def spoil(self, damage: Damage, *, is_above: bool) -> None:
        """Put a fault in the place of the next puzzle, or of the last."""
        if is_above:
            self._spoiler = self._unused = damage
        elif self._held or damage.line != self.last_line + 1 or not self.count:
            self._held = []
            self.ready.append(damage)
        self.last_line = damage.line or 0

    def holds_proper(self) -> bool:
        """Whether the held puzzle has just one solution, where that is cheap to tell."""
        is_small = bool(self._held) and self._held[0].rules == self._reading.rules
        return is_small and self._reading.size <= 9 and self._reading.is_proper(self._held[0].cells)

    def release(self) -> None:
        self.ready += self._held
        self._held = []

    def close(self) -> None:
        self.release()
        self.ready += [self._unused] if self._unused else []

    def take(self) -> Iterator[Run | Damage]:
        """All that was released since the last call."""
        ready, self.ready = self.ready, []
        return gather(ready)

    def _jigsaw(self, entry: Entry, labels: Entry) -> Entry | Damage:
        try:
            return self._reading.jigsaw(entry, labels.cells)
        except Damage as damage:
            return Damage(damage.cause, labels.line)
