"""What each line of a text is: a comment, a title, a one-line puzzle or a row of a grid."""

import re
from collections import deque
from collections.abc import Iterator

from .cells import quote, tidy
from .found import Damage, Entry, Run, gather, refusal
from .grids import Grids
from .judge import Judge
from .limits import IDLE_LINES, LINE_LENGTH, ROW_LINES
from .lines import Layout, Lines, Table, find_table, header_width, is_one_line_puzzle
from .rows import is_rule, split_row

NAME_THE_ENCODING = "name the file's encoding with encoding= (--encoding on the command line)"

# "#1,..." is a row with a number, and "#REF!" a spreadsheet's failed cell: neither is a comment.
_COMMENT = re.compile(r"#(?!\d*[,;\t]|(?:DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!))|//|```")
_SECTION = re.compile(r"\[(puzzle|state|pencilmarks|colou?rs|solution)\]", re.IGNORECASE)
_NUMBER = re.compile(r"([1-9][0-9]{0,7}|0[0-9]?)\.?")
_COUNT = re.compile(r"[1-9][0-9]{0,5}")
_FORUM_MARKUP = re.compile(r"\A(?: {0,3}> ?)++|\[/?(?:code|quote)\]", re.IGNORECASE)
_PADDING = ',;|" \t'


class Sorter:
    """Takes lines one by one, hands each to its reader, and collects what they find."""

    def __init__(self, column: str | int | None, judge: Judge) -> None:
        self.has_ended = False
        self._column = column
        self._found: list[Entry | Damage] = []
        self._count = 0
        self._last_find = 0
        self._grids = Grids(self._emit, judge)
        self._form: Lines | Table | None = None
        """How one-line puzzles are read, from the first of them on."""
        self._titles: deque[tuple[int, str]] = deque(maxlen=20)
        """The last titles above that first one."""
        self._open_row: tuple[int, str] | None = None
        self._last_number: int | None = None
        self._announced: tuple[int, int] | None = None
        self._may_be_cut = False
        """Whether the opening number is unlike a count, and so must prove to be one."""
        self._is_below_puzzle = False
        self._is_below_rule = False
        self._is_skipping = False

    @property
    def is_in_preamble(self) -> bool:
        return not (self._count or self._form or self._grids.is_open)

    @property
    def has_header(self) -> bool:
        """Whether a table has begun, whatever its first row looks like."""
        return bool(self._titles) and header_width(self._titles[-1][1]) > 1

    @property
    def layout(self) -> Layout | None:
        """How the next lines may be read natively, if more puzzles would only add to the count."""
        is_steady = self._is_below_puzzle and not self._open_row
        return self._form.layout if self._form and is_steady else None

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
        if not self._open_row:
            raw = _FORUM_MARKUP.sub("", raw)
        text = tidy(raw)
        bare = text.strip()
        if self._open_row:
            self._table_row(line, raw)
        elif bare.strip(_PADDING).lower() == "end":
            self.has_ended = True
        elif _COMMENT.match(bare) or (not bare and (self._form or text.count("\t") < 8)):
            self._grids.gap()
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
        elif isinstance(self._form, Table):
            self._table_row(line, raw)
        elif is_one_line_puzzle(text):
            self._one_line(line, raw)
        else:
            self._laid_out(line, raw, text)

    def close(self) -> None:
        """The text has ended."""
        if self._open_row:
            self._emit(Damage("a quote is left open", self._open_row[0]))
        self._grids.close()

    def check_whole(self) -> None:
        """Raise for the faults that belong to no one puzzle."""
        if (
            self._announced
            and self._may_be_cut
            and self._form
            and self._announced[1] != self._count
        ):
            line, count = self._announced
            cause = f"{count} is not the number of puzzles below it, which is {self._count}"
            raise refusal(f"{cause} (a comment starts with #)", line)
        if not self._count and self._titles:
            line, text = self._titles[-1]
            if not header_width(text) and text.strip() not in ("0", "solution"):
                raise refusal(f"no puzzle found, only text such as {quote(text)}", line)
        if self._column is not None and self._count and not self._form:
            raise refusal(f"column {self._column!r} was asked for, but this is not a table")

    def _emit(self, item: Entry | Damage) -> None:
        self._found.append(item)
        self._count += 1
        self._last_find = item.line or self._last_find

    def _is_frame(self, bare: str) -> bool:
        """81 dashes are an empty puzzle, except within a grid."""
        return is_rule(bare) and (self._grids.is_open or len(bare) != 81 or len(set(bare)) > 1)

    def _one_line(self, line: int, raw: str) -> None:
        self._grids.close()
        if not self._form and (found := find_table(self._titles, line, raw, self._column)):
            self._form, header_line = found
            # Rows too damaged to look like any have passed for titles until now.
            for row in [*(row for row in self._titles if row[0] > header_line), (line, raw)]:
                self._table_row(*row)
            return
        self._form = self._form or Lines(raw)
        self._read_line(self._form, line, raw)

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
            if cells := form.read(raw):
                self._emit(Entry(line, cells))
        except Damage as damage:
            self._emit(Damage(damage.cause, line))
        self._is_below_puzzle = True

    def _laid_out(self, line: int, raw: str, text: str) -> None:
        content = text.strip().strip(_PADDING)
        row = split_row(line, text)
        was_below_rule, self._is_below_rule = self._is_below_rule, False
        if row and not row.fault and (any(row.words) or not self._form or self._grids.is_open):
            self._grids.add(row)
            self._is_below_puzzle = False
        elif is_rule(content):
            self._is_below_rule = True
            if was_below_rule:  # One frame closes and the next opens.
                self._grids.gap()
        elif not content:
            self._grids.gap()
        elif (number := _NUMBER.fullmatch(content)) and self._take_number(line, int(number[1])):
            self._may_be_cut = not _COUNT.fullmatch(content)
            self._title(line, raw)
        elif row and self._is_below_puzzle:
            self._emit(Damage(re.sub(r"(cells?, not) 9$", r"\1 81", str(row.fault)), line))
        elif row:
            self._grids.add(row)
        elif self._is_below_puzzle and not self._may_be_heading(text):
            self._emit(Damage(f"{quote(content)} is not a puzzle (a comment starts with #)", line))
        else:
            self._title(line, raw)

    def _take_number(self, line: int, number: int) -> bool:
        """Whether a number alone on its line counts the puzzles, or numbers the next one."""
        is_first = self.is_in_preamble and self._last_number is None
        is_next = number - 1 == self._last_number or (self.is_in_preamble and number == 1)
        if not (is_first or is_next):
            return False
        self._last_number = number
        self._announced = (line, number) if is_first else None
        return True

    def _may_be_heading(self, text: str) -> bool:
        """Words right below a one-line puzzle may be a broken one, unless the file uses titles."""
        if isinstance(self._form, Lines) and self._form.has_same_fields(text):
            return False
        return ":" in text or len(self._titles) > (self._announced is not None)

    def _title(self, line: int, raw: str) -> None:
        self._grids.close()
        self._is_below_puzzle = False
        if not self._form:
            self._titles.append((line, raw))
