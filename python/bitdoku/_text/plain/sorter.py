"""What each line of a text is: a comment, a title, a one-line puzzle or a row of a grid."""

import re
from collections import deque
from collections.abc import Iterator

from ..cells import is_region_map, miscount, quote, tidy
from ..found import Damage, Entry, Run, gather, refusal
from ..limits import IDLE_LINES, LINE_LENGTH, ROW_LINES
from ..reading import Reading
from .blocks import Blocks
from .lines import Layout, Lines, is_one_line_puzzle
from .rows import is_rule, split_row
from .tables import Table, find_table, header_width
from .titles import Numbers, is_sentence, is_size

NAME_THE_ENCODING = (
    'name the file\'s encoding, such as encoding="utf-16" (--encoding on the command line)'
)
REGION_MAP = (
    "this is a map of regions: put it beside its puzzle on one line or in one record, and use load"
)

# "#1,..." is a row with a number, and "#REF!" a spreadsheet's failed cell: neither is a comment.
_COMMENT = re.compile(r"#(?!\d*[,;\t]|(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!))|//|```|% ")
_SECTION = re.compile(r"\[(puzzle|state|pencilmarks|colou?rs|solution)\]", re.IGNORECASE)
_FORUM_MARKUP = re.compile(r"\A(?: {0,3}> ?)++|\[/?(?:code|quote)\]", re.IGNORECASE)
_PADDING = ',;|" \t'


class Sorter:
    """Takes lines one by one, hands each to its reader, and collects what they find."""

    def __init__(self, reading: Reading) -> None:
        self.has_ended = False
        self._reading = reading
        self._found: list[Entry | Damage] = []
        self._count = 0
        self._last_find = 0
        self._blocks = Blocks(self._emit, reading)
        self._form: Lines | Table | None = None
        """How one-line puzzles are read, from the first of them on."""
        self._titles: deque[tuple[int, str]] = deque(maxlen=20)
        """The last titles above that first one."""
        self._numbers = Numbers(reading.size)
        self._open_row: tuple[int, str] | None = None
        self._is_below_puzzle = False
        self._is_below_rule = False
        self._is_skipping = False

    @property
    def is_in_preamble(self) -> bool:
        return not (self._count or self._form or self._blocks.is_open)

    @property
    def header_width(self) -> int:
        """How many columns the last title names, if it is a table's header."""
        return header_width(self._titles[-1][1], self._reading) if self._titles else 0

    @property
    def layout(self) -> Layout | None:
        """How the next lines may be read natively, if more puzzles would only add to the count."""
        # The second line may yet be a map of regions.
        is_steady = self._is_below_puzzle and not self._open_row and self._count > 1
        return self._form.layout if self._form and is_steady else None

    @property
    def has_news(self) -> bool:
        """Whether a caller that wants only the first puzzle, or the first fault, could stop now."""
        return bool(self._found) and (self._count == 1 or isinstance(self._found[-1], Damage))

    def passed(self, puzzles: int, last_line: int) -> None:
        """Note puzzles that were read natively."""
        self._count += puzzles
        self._last_find = last_line

    def take(self) -> Iterator[Run | Damage]:
        """All that was found since the last call."""
        found, self._found = self._found, []
        return gather(found)

    def feed(self, line: int, raw: str) -> None:
        if line - self._last_find > IDLE_LINES:
            raise refusal(f"no puzzle in {IDLE_LINES:,} lines, which is the limit", line)
        if self._open_row:
            self._table_row(line, raw)
            return
        raw = _FORUM_MARKUP.sub("", raw)
        text = tidy(raw)
        bare = text.strip()
        is_empty = not bare and (self._form or text.count("\t") < self._reading.size - 1)
        if bare.strip(_PADDING).lower() == "end":
            self.has_ended = True
        elif is_empty or _COMMENT.match(bare):
            if bare.startswith("# Rules("):  # As the command writes above a laid-out variant.
                self._reading.warn("a comment states rules", f"line {line} was not read")
            self._blocks.gap()
            self._is_below_puzzle = False
        elif section := _SECTION.fullmatch(bare):
            self._title(line, raw)
            self._is_skipping = section[1].lower() != "puzzle"
        elif self._is_skipping:
            pass
        elif not self._count and text.count("\0") > 1:
            raise refusal(f"the text holds NUL characters: {NAME_THE_ENCODING}", line)
        elif self._is_frame(bare):
            self._laid_out(line, raw, text)
        elif self._form and is_sentence(bare.strip(_PADDING)):
            self._title(line, raw)
        elif isinstance(self._form, Table):
            self._table_row(line, raw)
        elif is_one_line_puzzle(text, self._reading) or self._opens_a_quoted_grid(text):
            self._one_line(line, raw)
        else:
            self._laid_out(line, raw, text)

    def close(self) -> None:
        """The text has ended."""
        if self._open_row:
            self._emit(Damage("a quote is left open", self._open_row[0]))
        for item in self._form.close() if isinstance(self._form, Lines) else ():
            self._emit(item)
        self._blocks.close()

    def check_whole(self) -> None:
        """Raise for the faults that belong to no one puzzle."""
        opening, column = self._numbers.opening, self._reading.column
        if opening and self._numbers.may_be_cut and self._form and opening[1] != self._count:
            cause = f"{opening[1]} is not the number of puzzles below it, which is {self._count}"
            raise refusal(f"{cause} (a comment starts with #)", opening[0])
        if not self._count and self._titles and not self.header_width:
            line, text = self._titles[-1]
            if text.strip() not in ("0", "solution"):
                raise refusal(f"no puzzle found, only text such as {quote(text)}", line)
        if column is not None and self._count and not self._form:
            raise refusal(f"column {column!r} was asked for, but this is not a table")

    def _emit(self, item: Entry | Damage) -> None:
        if isinstance(item, Entry) and is_region_map(item.cells, item.rules.size):
            item = Damage(REGION_MAP, item.line)
        self._found.append(item)
        self._count += 1
        self._last_find = item.line or self._last_find

    def _is_frame(self, bare: str) -> bool:
        """A grid's worth of dashes is an empty puzzle, except within a grid."""
        size = self._reading.size
        is_empty_puzzle = len(bare) == size**2 and len(set(bare)) == 1 and not self._blocks.is_open
        return is_rule(bare, size) and not is_empty_puzzle

    def _opens_a_quoted_grid(self, text: str) -> bool:
        """Whether this is a table's first row, with a laid-out grid or a prompt in a field."""
        field = rf'(?:^|[,;\t])"[^",;\t][^"]{{{self._reading.size - 1}}}'
        if not self.is_in_preamble or not re.search(field, text):
            return False
        return self.header_width > (not text.startswith('"'))

    def _one_line(self, line: int, raw: str) -> None:
        self._blocks.close()
        if not self._form and (found := find_table(self._titles, line, raw, self._reading)):
            self._form, header_line = found
            # Rows too damaged to look like any have passed for titles until now.
            for row in [*(row for row in self._titles if row[0] > header_line), (line, raw)]:
                self._table_row(*row)
        elif is_one_line_puzzle(tidy(raw), self._reading):
            self._form = self._form or Lines(raw, self._reading)
            self._read_line(self._form, line, raw)
        else:
            self._laid_out(line, raw, tidy(raw))

    def _table_row(self, line: int, raw: str) -> None:
        assert isinstance(self._form, Table)
        if self._open_row:
            line, raw = self._open_row[0], f"{self._open_row[1]}\n{raw}"
            if len(raw) > LINE_LENGTH or raw.count("\n") >= ROW_LINES:
                limits = f"{ROW_LINES} lines or {LINE_LENGTH:,} characters"
                raise refusal(f"a quote is left open past a row's limit of {limits}", line)
        self._open_row = (line, raw) if self._form.is_unfinished(raw) else None
        if not self._open_row:
            self._read_line(self._form, line, raw)

    def _read_line(self, form: Lines | Table, line: int, raw: str) -> None:
        try:
            if entry := form.read(line, raw):
                self._emit(Entry(entry.cells, entry.rules, line))
        except Damage as damage:
            self._emit(Damage(damage.cause, line))
        self._is_below_puzzle = True

    def _laid_out(self, line: int, raw: str, text: str) -> None:
        size = self._reading.size
        content = text.strip().strip(_PADDING)
        row = split_row(line, text, self._reading)
        was_below_rule, self._is_below_rule = self._is_below_rule, False
        if row and not row.fault and (any(row.words) or not self._form or self._blocks.is_open):
            self._blocks.add(row)
            self._is_below_puzzle = False
        elif is_rule(content, size):
            self._is_below_rule = True
            if was_below_rule:  # One frame closes and the next opens.
                self._blocks.gap()
        elif not content:
            self._blocks.gap()
        elif is_size(content, size) or self._numbers.take(line, content, self.is_in_preamble):
            self._title(line, raw)
        elif row and self._is_below_puzzle:
            self._emit(Damage(miscount(row.count, size**2) if row.count else str(row.fault), line))
        elif row:
            self._blocks.add(row)
        elif self._is_below_puzzle and not self._may_be_heading(text):
            self._emit(Damage(f"{quote(content)} is not a puzzle (a comment starts with #)", line))
        else:
            self._title(line, raw)

    def _may_be_heading(self, text: str) -> bool:
        """Words right below a one-line puzzle may be a broken one, unless the file uses titles."""
        if isinstance(self._form, Lines) and self._form.has_same_fields(text):
            return False
        return ":" in text or len(self._titles) > (self._numbers.opening is not None)

    def _title(self, line: int, raw: str) -> None:
        self._blocks.close()
        self._is_below_puzzle = False
        if not self._form:
            self._titles.append((line, raw))
