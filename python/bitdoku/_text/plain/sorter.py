"""Hands each line to its reader, by its kind and by what stands above it."""

import re
from enum import Enum, auto

from ..._exchange import is_iss_text
from ..cells import as_utf8, is_region_map, miscount, quote, tidy
from ..found import Damage, Entry, refusal
from ..limits import SHORT_LINE
from ..reading import Reading
from .findings import Findings
from .grids import Blocks
from .kinds import COMMENT, PADDING, Kind, classify
from .lines import Layout, Lines
from .rows import Row, is_rule, label_of, labelled_row, plain_row
from .tables import Table, find_table, header_width, may_be_header, wide_table
from .titles import Numbers, is_empty_row, is_missing

NAME_THE_ENCODING = (
    'name the file\'s encoding, such as encoding="utf-16" (--encoding on the command line)'
)

_QUICK = Kind.ROW, Kind.GAP, Kind.COMMENT, Kind.FRAME
_BREAKS = Kind.END, Kind.SECTION, Kind.SKIPPED_SECTION
_SEPARATORS = str.maketrans("", "", ",;|")
_FORUM_MARKUP = re.compile(r"\A(?: {0,3}> ?)++|\[/?(?:code|quote)\]", re.IGNORECASE)


class State(Enum):
    OPEN = auto()
    BELOW_PUZZLE = auto()
    """Right below a one-line puzzle, where the next line should be one too."""
    BELOW_FRAME = auto()
    SKIPPING = auto()
    ENDED = auto()


def _no_puzzle(line: int, text: str) -> Damage:
    return Damage(f"{quote(text)} is not a puzzle (a comment starts with #)", line)


class Sorter:
    def __init__(self, reading: Reading) -> None:
        self.state = State.OPEN
        self.found = Findings(reading)
        self._reading = reading
        self._blocks = Blocks(self.found, reading)
        self._form: Lines | Table | None = None
        """How one-line puzzles are read, from the first of them on."""
        self._titles: list[tuple[int, str]] = []
        """The titles above that first one."""
        self._has_header = False
        self._numbers = Numbers(reading.size)
        self._letters: list[str] = []
        """The last titles, while they could be the rows of a map."""
        self._letters_count = 0
        """How many puzzles stand above those."""
        self._kinds: dict[str, tuple[Kind, Row | None]] = {}
        """Of short lines, which often repeat."""

    @property
    def is_in_preamble(self) -> bool:
        return not (self.found.count or self._form or self._is_in_grid)

    @property
    def _is_in_grid(self) -> bool:
        return self._blocks.has_rows or bool(self.found.doubtful)

    @property
    def header_width(self) -> int:
        """How many columns the last title names, if it is a table's header."""
        return header_width(self._titles[-1][1], self._reading) if self._titles else 0

    @property
    def state_between_records(self) -> object:
        """All that bears on how the next record is read, or None if one is under way."""
        form, found = self._form, self.found
        if self._blocks.has_rows or not found.is_plain or (form and form.is_open):
            return None
        stack = self._blocks.is_stacked, bool(found.doubtful)
        lead = isinstance(form, Lines) and form.solutions_lead
        return self.state, form, lead, stack, len(found.notes), self._numbers.last

    @property
    def layout(self) -> Layout | None:
        """Where the last line had its puzzle, if the next ones may be read natively."""
        return self._form.layout if self._form and self.state is State.BELOW_PUZZLE else None

    def feed(self, line: int, raw: str) -> None:
        if self._blocks.has_rows and (
            row := plain_row(line, raw, self._reading.size)
            or labelled_row(line, raw, self._reading)
        ):
            self._blocks.add(row)  # Most lines of most grids need no more thought.
            self.state = State.OPEN
            return
        if ">" in raw or "[" in raw:
            raw = _FORUM_MARKUP.sub("", raw)
        if isinstance(self._form, Table):
            self.found.spend(line, raw, is_quick=not raw.strip(PADDING), is_row=True)
            self._table_line(self._form, line, raw)
            return
        if "\0" in raw and not self.found.count and raw.count("\0") > 1:
            raise refusal(f"the text holds NUL characters: {NAME_THE_ENCODING}", line)
        kind, row = self._kinds.get(raw) or classify(line, raw, self._reading)
        if len(raw) < SHORT_LINE and len(self._kinds) < 1000:
            self._kinds[raw] = kind, row
        if row and row.line != line:
            row = Row(line, *row[1:])
        is_quick = kind in _QUICK or bool(
            row and row.cells < 2 * self._reading.size and label_of(row)
        )
        is_row = len(raw) >= SHORT_LINE and kind is Kind.PUZZLE
        self.found.spend(line, raw, is_quick=is_quick, is_row=is_row)
        if kind in _BREAKS:
            self._break(kind, line, raw)
        elif self.state is not State.SKIPPING:
            self.state = self._sort(kind, row, line, raw)

    def _break(self, kind: Kind, line: int, raw: str) -> None:
        """The end, or the heading of a section."""
        if kind is not Kind.SECTION and self._has_header and self.is_in_preamble:
            if self.state is not State.SKIPPING:  # It is a table's first row.
                self.state = self._sort(Kind.WORDS, None, line, raw)
        elif kind is Kind.END:
            self.state = State.ENDED
        else:
            self._title(line, raw)
            self.state = State.OPEN if kind is Kind.SECTION else State.SKIPPING

    def _sort(self, kind: Kind, row: Row | None, line: int, raw: str) -> State:
        size, blocks = self._reading.size, self._blocks
        if row and not row.fault:
            if '"' in raw and self._opens_table(kind, line, raw):
                return State.BELOW_PUZZLE
            if any(row.words) or not self._form or self._is_in_grid:
                blocks.add(row)
            return State.OPEN
        if kind is Kind.PUZZLE and self._is_in_grid and is_rule(raw.strip(), size):
            kind = Kind.FRAME
        if kind is Kind.GAP and not self._is_in_grid and is_empty_row(raw):
            kind = Kind.MISSING
        if kind is Kind.FRAME:
            if self.state is State.BELOW_FRAME:  # One frame closes and the next opens.
                blocks.gap()
            return self.state if self.state is State.BELOW_PUZZLE else State.BELOW_FRAME
        if kind is Kind.GAP or kind is Kind.COMMENT:
            blocks.gap()
            self.found.note_words(line, raw.strip(), is_comment=True)
        elif kind is Kind.STATEMENT:
            self._statement(line, raw.strip())
        elif is_iss_text(raw) and not self.header_width:
            blocks.close()
            cause = "ISS text must have its file to itself, with its givens as in .~R1C1_5"
            self.found.spoil(Damage(cause, line), is_above=False)
        elif self._opens_table(kind, line, raw):
            return State.BELOW_PUZZLE
        elif kind is Kind.PUZZLE:
            blocks.close()
            if not isinstance(self._form, Lines):
                self._form = Lines(raw, self._reading)
                for title in () if self.found.count else self._titles:
                    if is_missing(title[1].strip(PADDING)) or is_empty_row(title[1]):
                        self.found.add(_no_puzzle(*title))
            for item in self._form.read(line, raw):
                self.found.add(item)
            return State.BELOW_PUZZLE
        else:
            return self._words(kind, row, line, raw)
        return State.OPEN

    def _words(self, kind: Kind, row: Row | None, line: int, raw: str) -> State:
        """A line that is no puzzle and no sound row is a title, or what is left of either."""
        content = tidy(raw).strip().strip(PADDING)
        is_in_place = self.state is State.BELOW_PUZZLE
        if kind is Kind.TITLE or self._numbers.take(line, content, self.is_in_preamble):
            self._title(line, raw)
        elif row and is_in_place:
            cause = miscount(row.cells, self._reading.size**2) if row.cells else str(row.fault)
            return self._in_place(Damage(cause, line))
        elif row and not (self.is_in_preamble and self._is_table_row(row)):
            self._blocks.add(row)
        elif (kind is Kind.MISSING and self._form) or (is_in_place and not self._may_head(raw)):
            return self._in_place(_no_puzzle(line, content))
        else:
            self._title(line, raw)
        return State.OPEN

    def _in_place(self, damage: Damage) -> State:
        """A line that is nothing like a puzzle takes the place of one, as a bad item."""
        self.found.add(damage)
        self._reading.patience.spend(damage.line)
        return self.state

    def _is_table_row(self, row: Row) -> bool:
        """Whether `row` is as wide as the header above it, and too narrow for a grid."""
        return self._has_header and 1 < len(row.words) == self.header_width < self._reading.size

    def _may_head(self, text: str) -> bool:
        """Words right below a one-line puzzle may be a broken one, unless the file uses titles."""
        if isinstance(self._form, Lines) and self._form.has_same_fields(text):
            return False
        labels = self._labels(text)
        is_map = len(labels) == self._reading.size > len(set(labels)) + 2
        return ":" in tidy(text) or is_map or len(self._titles) > bool(self._numbers.opening)

    def _title(self, line: int, raw: str) -> None:
        self._blocks.close()
        if not self._form:
            self._titles.append((line, raw))
            self._has_header |= len(self._titles) <= 20 and may_be_header(raw)
        self.found.note_words(line, raw)
        size, labels = self._reading.size, self._labels(raw)
        above = self._letters if self._letters_count == self.found.count else []
        self._letters = [*above, labels] if len(labels) == size else []
        self._letters_count = self.found.count
        if len(self._letters) == size:
            labels, self._letters = "".join(self._letters), []
            if is_region_map(labels, size):
                self.found.add_map(Entry(as_utf8(labels), self._reading.rules, line))
            elif len(re.findall(r"(.)\1", labels)) >= size:
                self.found.note(line, "what may be a map of cages, which ends")

    @staticmethod
    def _labels(text: str) -> str:
        labels = "".join(text.translate(_SEPARATORS).split()) if len(text) < 200 else ""
        return labels if labels.isascii() and labels.isalnum() else ""

    def _statement(self, line: int, text: str) -> None:
        """Refuse the puzzle of a printed rule, unless the caller has stated that rule too."""
        self._blocks.close()
        rule = re.sub(r"^(?:# )?Rules\(\d+,? ?(.*)\)$|\.\.\.$", r"\1", text)
        if not self._reading.ignores_unread and rule not in repr(self._reading.rules):
            cause = (
                f"{quote(text)} states a rule that would be lost: pass it in rules=, "
                "or save the puzzle with write or to_string"
            )
            self.found.spoil(Damage(cause, line), is_above=text.startswith("#"))

    def _opens_table(self, kind: Kind, line: int, raw: str) -> bool:
        """Read the first row of a table, which may have a laid-out grid or a prompt in a field."""
        if self._form:
            return False
        if kind is not Kind.PUZZLE:
            if not (self._titles and self.is_in_preamble):
                return False
            field = rf'(?:^|[,;\t])"(?:{{""|[^",;\t][^"]{{{self._reading.size - 1}}})'
            is_quoted = '"' in raw and re.search(field, raw) and self.header_width
            if not (is_quoted or wide_table(self._titles[-1][1], raw, self._reading)):
                return False
        self._blocks.close()
        if not (found := find_table(self._titles, line, raw, self._reading)):
            return False
        self._form, header_line = found
        # Rows too damaged to look like any have passed for titles until now.
        self.found.notes = {at: part for at, part in self.found.notes.items() if at < header_line}
        for row in [*(row for row in self._titles if row[0] > header_line), (line, raw)]:
            self._table_line(self._form, *row)
        return True

    def _table_line(self, table: Table, line: int, raw: str) -> None:
        if not table.open_row and COMMENT.match(tidy(raw).lstrip()):
            self.found.note_words(line, raw, is_comment=True)
        elif item := table.read(line, raw):
            self.found.add(item)
        self.state = State.OPEN if table.open_row else State.BELOW_PUZZLE

    def pause(self, is_whole: bool) -> None:
        """A live text has stopped. After a whole line, its writer may be waiting for an answer."""
        self._reading.is_amid_grid = self._blocks.has_rows
        if is_whole:
            self.found.release_early(is_one_line=self._form is not None)

    def close(self) -> None:
        """The text has ended."""
        for item in self._form.close() if self._form else ():
            self.found.add(item)
        self._blocks.close()
        self.found.close()

    def check_whole(self) -> None:
        """Raise for the faults that belong to no one puzzle."""
        opening, column, count = self._numbers.opening, self._reading.column, self.found.count
        if self.found.late_note:
            raise self.found.late_note
        if opening and self._numbers.may_be_cut and self._form and opening[1] != count:
            cause = f"{opening[1]} is not the number of puzzles below it, which is {count}"
            raise refusal(f"{cause} (a comment starts with #)", opening[0])
        if not count and self._titles and not self.header_width:
            line, text = self._titles[-1]
            if text.strip() not in ("0", "solution"):
                raise refusal(f"no puzzle found, only text such as {quote(text)}", line)
        if column is not None and count and not self._form:
            raise refusal(f"column {column!r} was asked for, but this is not a table")
