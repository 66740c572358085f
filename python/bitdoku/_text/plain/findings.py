"""The puzzles found so far. Some are held back, since the lines below may bear on them."""

from collections.abc import Iterator

from ..._errors import InvalidPuzzleError
from ..._unread import Unread
from ..cells import is_region_map
from ..found import REGION_MAP, Damage, Entry, Run, entries_of, gather, refusal
from ..limits import CHARACTERS_A_POINT, IDLE_LINES, SHORT_LINE
from ..reading import Reading
from ..words import heads_rules, restates_classic, rule_in, variant_heading

MOST_HELD = 5000
_MOST_NOTES = 3


class Findings:
    def __init__(self, reading: Reading) -> None:
        self.count = 0
        self.last_line = 0
        self.fresh: list[Entry | Damage] = []
        """What was found since the fast path last looked."""
        self.doubtful: list[Entry | Run | Damage] = []
        """Grids with no sure end, which a shortfall of rows further down would show to be wrong."""
        self.notes: dict[int, str] = {}
        """Unread parts by line. Nothing shows how far they reach, so they hold for all below."""
        self.has_maps = False
        self.has_damage = False
        self.late_note: InvalidPuzzleError | None = None
        """The fault if a note came too late for the puzzle above it, and might have mattered."""
        self._early: tuple[Entry, int] | None = None
        """The last puzzle that was released early, and the count with it."""
        self._reading = reading
        self._doubts = 0
        self._ready: list[Entry | Run | Damage] = []
        self._held: list[Entry] = []
        """A puzzle, and perhaps its solution."""
        self._leading_map: Entry | None = None
        self._unused: Damage | None = None
        """The fault if no puzzle follows a map."""
        self._spoiler: Damage | None = None
        """The fault of the next puzzle."""
        self._rules_end = 0
        """The last line on which a list of rules may go on."""

    def add(self, item: Entry | Damage, *, is_doubtful: bool = False) -> None:
        self.fresh.append(item)
        self.last_line = item.line or self.last_line
        self._reading.patience.earn(isinstance(item, Entry))
        if not is_doubtful:
            self.settle()
            self._keep(item)
            return
        # Rows that were wrongly grouped nearly always clash, so the wait may end at a legal grid.
        is_long = self._doubts >= MOST_HELD
        if is_long and (isinstance(item, Damage) or self._reading.is_legal(item.cells)):
            self.settle()
        self.doubtful.append(item)
        self._doubts += 1

    def add_run(self, run: Run) -> None:
        """Puzzles that were read natively, and are like the last."""
        self.last_line = run.line_of(-1) or 0
        self._reading.patience.earn(len(run.puzzles))
        is_doubtful, count = bool(self.doubtful), len(run.puzzles)
        self._doubts += count
        # The last two are kept like any others: a puzzle, and perhaps its solution.
        self.doubtful += [run.part(0, -2)] * (count > 2) + [*entries_of(run.part(-2, count))]
        if not is_doubtful:
            self.settle()

    def settle(self) -> None:
        """The doubtful grids are sound."""
        doubtful, self.doubtful, self._doubts = self.doubtful, [], 0
        for item in doubtful:
            if isinstance(item, Run):
                self.release()
                self._ready.append(self.with_notes(item))
                self.count += len(item.puzzles)
            else:
                self._keep(item)

    def fall_short(self, first: int, last: int) -> bool:
        """The rows on these lines are left over. Say whether that spoils doubtful grids."""
        parts = (entries_of(it) if isinstance(it, Run) else [it] for it in self.doubtful)
        entries, lines = [entry for part in parts for entry in part], [first]
        while entries and not self._is_proper(entries[-1]):
            lines.append(entries.pop().line or first)
        self.doubtful = [*entries]
        self.settle()
        where = f"the grids on lines {lines[-1]}-{last}"
        for line in lines[::-1] if lines[1:] else ():
            self.add(Damage(f"rows are missing from {where}, and it is not clear where", line))
        return len(lines) > 1

    def _keep(self, item: Entry | Damage) -> None:
        if isinstance(item, Entry) and is_region_map(item.cells, item.rules.size):
            self.add_map(item)
            return
        self.count += 1
        item, self._spoiler, self._unused = self._spoiler or item, None, None
        if isinstance(item, Entry) and self._leading_map:
            item = self._jigsaw(item, self._leading_map)
        if isinstance(item, Damage):
            self.release()
            self._ready.append(item)
            self.has_damage = True
            return
        if not item.is_full or len(self._held) != 1 or not self._held[0].is_unfinished:
            self.release()
        if self.notes:
            item = self._reading.with_unread(item, self.notes.values())
        self._held.append(item)

    def spend(self, line: int, text: str, *, is_quick: bool, is_row: bool = False) -> None:
        """Count a line against the limits on those that give no puzzle.

        A quick one counts less. So does a row of a list or table, which has a right to its place.
        """
        if line - self.last_line > IDLE_LINES:
            raise refusal(f"no puzzle in {IDLE_LINES:,} lines, which is the limit", line)
        lack = max(1 - len(text) / SHORT_LINE, 0)
        effort = 0 if is_quick or is_row else 1 + len(text) / CHARACTERS_A_POINT
        self._reading.patience.spend(line, lack / 10 if is_quick else lack, effort)

    def add_map(self, labels: Entry) -> None:
        """A map belongs to the puzzle above it, unless the text opened with a map."""
        self.has_maps = True
        if not self.count or self._leading_map:
            self._ready += [self._unused] if self._unused else []
            self._leading_map, self._unused = labels, Damage(REGION_MAP, labels.line)
        elif self._held:
            held, self._held = self._held, []
            self._ready += [self._jigsaw(entry, labels) for entry in held]
        else:
            self._ready.append(Damage(REGION_MAP, labels.line))

    def note_words(self, line: int, text: str, *, is_comment: bool = False) -> None:
        """A title or a comment. Right below a heading such as "Rules:", any news is a rule."""
        if not text or self._reading.ignores_unread or len(self.notes) == _MOST_NOTES:
            return
        part = rule_in(text, self._reading.stated, only_words=is_comment) or variant_heading(text)
        if heads_rules(text):
            self._rules_end = line + 2
        elif line <= self._rules_end:
            self._rules_end = line + 1
            part = part or (None if restates_classic(text) else "what may be a rule")
        self.note(line, part)

    def note(self, line: int, part: str | None) -> None:
        """A line that was not understood. It may speak of the puzzle above, or of those below."""
        if part and not self._reading.ignores_unread and len(self.notes) < _MOST_NOTES:
            self.settle()
            self.notes[line] = part = f"{part} on line {line}"
            self._held = [self._reading.with_unread(entry, [part]) for entry in self._held]
            early, count = self._early or (None, 0)
            if (
                early
                and count == self.count
                and not self._reading.is_proper(early.cells, early.rules)
            ):
                cause = f"the puzzle was answered before {part} arrived, which may bear on it"
                self.late_note = refusal(cause, early.line)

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
        self.fresh.append(damage)
        if is_above:
            self._spoiler = self._unused = damage
        elif self._held or damage.line != self.last_line + 1 or not self.count:
            self._held = []
            self._ready.append(damage)
        self.last_line = damage.line or 0

    @property
    def is_plain(self) -> bool:
        """Whether a further puzzle would be taken as it stands."""
        return not (self.has_maps or self._spoiler)

    def release_early(self, *, is_one_line: bool) -> None:
        """Let go of what someone may be waiting for, before the lines below it are seen."""
        is_map_due = self.has_maps and not self._leading_map
        if is_one_line and self._held and not is_map_due:
            self._early = self._held[0], self.count
            self.release()
        # With just one solution, nothing below can matter.
        last = self.doubtful[-1:] or self._held[:1]
        is_cheap = self._reading.size <= 9 or self.doubtful  # A large grid may be long in solving.
        if last and is_cheap and self._is_proper(last[0]):
            self.settle()
            self.release()

    def _is_proper(self, item: object) -> bool:
        reading = self._reading
        return (
            isinstance(item, Entry)
            and item.rules == reading.rules
            and reading.is_proper(item.cells)
        )

    def release(self) -> None:
        self._ready += self._held
        self._held = []

    def close(self) -> None:
        self.settle()
        self.release()
        self._ready += [self._unused] if self._unused else []

    def take(self) -> Iterator[Run | Damage]:
        """All that was released since the last call."""
        ready, self._ready, self.has_damage = self._ready, [], False
        return gather(ready)

    def _jigsaw(self, entry: Entry, labels: Entry) -> Entry | Damage:
        try:
            return self._reading.jigsaw(entry, labels.cells)
        except Damage as damage:
            return Damage(damage.cause, labels.line)
