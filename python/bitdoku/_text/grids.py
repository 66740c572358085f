"""Laid-out grids: which rows belong together, and the puzzle that they make."""

from collections.abc import Callable, Iterator

from .cells import CELLS, count_of, quote, values_of
from .found import Damage, Entry
from .judge import Judge
from .labels import is_ruler, label_of, without_labels
from .rows import Row, Spacing, is_marks

_MOST_HELD = 5000
_LONGEST_PARAGRAPH = 9 * _MOST_HELD


class Grids:
    """Collects rows. A grid is read only once its end is seen, so a tenth row cannot slip by."""

    def __init__(self, emit: Callable[[Entry | Damage], None], judge: Judge) -> None:
        self._emit = emit
        self._judge = judge
        self._unfinished: list[Row] = []
        self._paragraph: list[Row] = []
        self._widest_gap = 0
        self._sizes: list[int] = []
        """How many rows each paragraph gave to the unfinished grid."""
        self._doubtful: list[Entry] = []
        """Grids joined over gaps, which a shortfall further down would show to be misjoined."""
        self._doubtful_sizes: set[int] = set()
        self._last_label = ""

    @property
    def is_open(self) -> bool:
        return bool(self._unfinished or self._paragraph or self._doubtful)

    def add(self, row: Row) -> None:
        label, label_above = label_of(row), self._last_label
        self._last_label = label
        above = self._paragraph or self._unfinished
        if label in ("a", "1") and len(above) % 9 == 1 and is_ruler(above[-1]):
            above.pop()
        elif label_above in ("i", "j", "k", "9") and is_ruler(row):
            return
        self._paragraph.append(row)
        if len(self._paragraph) == _LONGEST_PARAGRAPH:
            self.close()

    def gap(self) -> None:
        """A blank line, which may stand between two grids or between two bands of one."""
        paragraph, self._paragraph = self._paragraph, []
        if not paragraph:
            return
        held, new = len(_without_rules(self._unfinished)), len(_without_rules(paragraph))
        gap = paragraph[0].line - self._unfinished[-1].line if self._unfinished else 0
        # Join what brings the count nearer to nine, except over a gap unlike the grid's own.
        is_new_grid = new >= 9 or (held >= 6 and gap > self._widest_gap > 0)
        if is_new_grid or abs(held + new - 9) > abs(held - 9):
            self._finish()
        self._widest_gap = max(self._widest_gap, gap) if self._unfinished else 0
        self._sizes = [*self._sizes, new] if self._unfinished else [new]
        self._unfinished += paragraph
        if len(_without_rules(self._unfinished)) >= 9 or len(self._unfinished) > 40:
            self._finish()

    def close(self) -> None:
        """Something that no grid goes on past: a title, a one-line puzzle, the end."""
        self.gap()
        self._finish()
        self._release()
        self._last_label = ""

    def _finish(self) -> None:
        rows, self._unfinished = _without_rules(self._unfinished), []
        if not rows:
            return
        if len(rows) < 9 and self._doubtful and self._doubtful_sizes.issuperset(self._sizes):
            # Whole paragraphs are missing, and nothing shows from which of these grids.
            lines = f"{self._doubtful[0].line}-{rows[-1].line}"
            cause = f"rows are missing from the grids on lines {lines}, and it is not clear where"
            doubtful, self._doubtful = self._doubtful, []
            for line in [*(entry.line for entry in doubtful), rows[0].line]:
                self._emit(Damage(cause, line))
            return
        for item in _read_grids(rows, self._judge):
            if (
                isinstance(item, Entry)
                and len(self._sizes) > 1
                and not self._judge.is_proper(item.cells)
            ):
                if len(self._doubtful) == _MOST_HELD:
                    self._release()
                self._doubtful.append(item)
                self._doubtful_sizes = set(self._sizes)
            else:
                self._release()
                self._emit(item)

    def _release(self) -> None:
        for entry in self._doubtful:
            self._emit(entry)
        self._doubtful.clear()


def _read_grids(rows: list[Row], judge: Judge) -> Iterator[Entry | Damage]:
    rows = without_labels(rows)
    if all(row.fault for row in rows) and len(rows) != 9:
        yield from (Damage(str(row.fault), row.line) for row in rows)
        return
    try:
        grids = list(_split_grids(_without_ruler(rows, judge), judge))
    except Damage as damage:
        yield damage
        return
    for grid in grids:
        try:
            yield Entry(grid[0].line, _read_grid(grid, judge))
        except Damage as damage:
            yield damage


def _without_rules(rows: list[Row]) -> list[Row]:
    """Keep a row of dashes, say, only if the other rows write their blanks as dashes."""
    if len(rows) in (11, 13):
        first_rule = 3 if len(rows) == 11 else 0
        if all(row.may_be_rule for row in rows[first_rule::4]):
            return [row for at, row in enumerate(rows) if at % 4 != first_rule]
    blanks = set[str]().union(*(row.blanks for row in rows if not row.may_be_rule))
    if not blanks and len(rows) == 9 and all(row.spacing is not Spacing.POSITION for row in rows):
        return rows
    return [row for row in rows if not row.may_be_rule or row.blanks <= blanks]


def _without_ruler(rows: list[Row], judge: Judge) -> list[Row]:
    """Of ten rows, a first of 1 to 9 numbers the columns if it alone makes the givens clash."""
    if len(rows) != 10 or not is_ruler(rows[0]):
        return rows
    cells = _read_grid(rows[1:], judge)
    fits = len(cells) == 81 and judge.is_legal(bytes(range(1, 10)) + cells[:72])
    return rows[1:] if judge.is_legal(cells) and not fits else rows


def _split_grids(rows: list[Row], judge: Judge) -> Iterator[list[Row]]:
    used = [bool(row.fault) or any(row.words) for row in rows]
    if len(rows) == 9:
        yield rows
        return
    if not any(used):
        return
    # A spreadsheet's empty row may be a row of blanks, or a margin.
    if chosen := _nine_of(used):
        grids = [[rows[index] for index in chosen]]
    elif len(rows) % 10 in (0, 9) and len(rows) > 10 and not any(used[9::10]):
        grids = [rows[start : start + 9] for start in range(0, len(rows), 10)]
    elif len(rows) % 9 == 0:
        grids = [rows[start : start + 9] for start in range(0, len(rows), 9)]
    else:
        raise _miscount(rows)
    if not all(used) and not all(
        any(any(row.words) for row in grid) and judge.is_legal(_read_grid(grid, judge))
        for grid in grids
    ):
        raise _miscount(rows)
    yield from grids


def _miscount(rows: list[Row]) -> Damage:
    faulty = next((row for row in rows if row.fault), None)
    if faulty and len(rows) > 9:
        return Damage(str(faulty.fault), faulty.line)
    first, last = rows[0].line, rows[-1].line
    if len(rows) == 1:
        return Damage("9 cells: one row of a grid, or a puzzle cut short of 81", first)
    cause = f"the grid on lines {first}-{last} has {count_of(len(rows), 'row')}, not 9"
    if len(rows) > 9 and not all(any(row.words) for row in rows):
        cause += ", and it is not clear which empty rows belong to it"
    return Damage(cause, first)


def _nine_of(used: list[bool]) -> list[int] | None:
    """Which nine rows or columns make the grid, if only one choice holds all that are used."""
    indices = [index for index, is_used in enumerate(used) if is_used]
    if len(indices) == 9:
        return indices
    if not indices:
        return None
    starts = range(max(indices[-1] - 8, 0), min(indices[0], len(used) - 9) + 1)
    return list(range(starts[0], starts[0] + 9)) if len(starts) == 1 else None


def _read_grid(rows: list[Row], judge: Judge) -> bytes:
    for row in rows:
        if row.fault:
            raise Damage(row.fault, row.line)
    if any(row.spacing is Spacing.FIELDS and len(row.words) > 9 for row in rows):
        return _read_wide_grid(rows, judge)
    if _is_pencil_marks([word for row in rows if len(row.words) == 9 for word in row.words]):
        return b"".join(map(_read_marks, rows))
    # A row that was cut short may look like one with spaces for blanks.
    has_written_blanks = any(row.blanks for row in rows)
    bars = max(row.bars for row in rows)
    for row in rows:
        if row.spacing is Spacing.POSITION and (has_written_blanks or row.bars < bars):
            raise Damage(f"{count_of(sum(map(bool, row.words)), 'cell')}, not 9", row.line)
    return b"".join(map(_read_givens, rows))


def _is_pencil_marks(words: list[str]) -> bool:
    """Pencil marks have lists and no blanks. One list among blanks is a slip of the finger."""
    lists = sum(len(word) > 1 for word in words)
    return lists > 0 and lists >= sum(not is_marks(word) for word in words)


def _read_wide_grid(rows: list[Row], judge: Judge) -> bytes:
    """Read a range that has empty columns around or within it."""
    widths = [len(row.words) for row in rows]
    width = max(widths, key=widths.count)
    if all(sum(map(bool, row.words)) == 9 for row in rows):
        return _read_grid(
            [Row(row.line, [*filter(None, row.words)], row.spacing) for row in rows], judge
        )
    for row in rows:
        if len(row.words) != width:
            raise Damage(f"{len(row.words)} fields, where other rows have {width}", row.line)
    if columns := _nine_of([any(row.words[at] for row in rows) for at in range(width)]):
        cells = _read_grid(
            [Row(row.line, [row.words[at] for at in columns], row.spacing) for row in rows], judge
        )
        if judge.is_legal(cells):
            return cells
    raise Damage(f"the grid has {width} columns, and it is not clear which 9 count", rows[0].line)


def _read_givens(row: Row) -> bytes:
    if len(row.words) == 9:
        for word in row.words:
            if word and word not in CELLS and word[:-1] != "u":
                raise Damage(f"a cell holds {quote(word)}", row.line)
    return values_of("".join(word.removeprefix("u") or "." for word in row.words))


def _read_marks(row: Row) -> bytes:
    if len(row.words) != 9:
        raise Damage(f"{count_of(len(row.words), 'cell')}, not 9", row.line)
    for word in row.words:
        if word != "_" and not is_marks(word):
            raise Damage(f"a cell among pencil marks holds {quote(word)}", row.line)
    return bytes(digit in word for word in row.words for digit in "123456789")
