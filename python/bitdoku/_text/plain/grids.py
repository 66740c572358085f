"""Which rows belong together, and the puzzles that they make."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, filterfalse, repeat

from ..._native import SYMBOLS
from ..cells import Stray, cell_words, count_of, marks_of, miscount, plain_cells, quote, read_cells
from ..found import Damage, Entry
from ..limits import ITEMS_A_PUZZLE
from ..reading import Reading
from .findings import MOST_HELD, Findings
from .rows import Row, Spacing, is_ruler, label_of, last_labels, without_labels


class Blocks:
    """Collects rows. A grid is sound only once its end is seen, so an extra row cannot slip by."""

    def __init__(self, found: Findings, reading: Reading) -> None:
        self.is_stacked = False
        """Whether the paragraph has had grids with nothing between them."""
        self._found = found
        self._reading = reading
        self._size = reading.size
        self._unfinished: list[Row] = []
        self._paragraph: list[Row] = []
        self._widest_gap = 0
        self._heights: list[int] = []
        """How many rows each paragraph gave to the unfinished grid."""
        self._doubtful_heights: set[int] = set()
        self._last_label = ""

    @property
    def has_rows(self) -> bool:
        return bool(self._unfinished or self._paragraph)

    def add(self, row: Row) -> None:
        size, rows = self._size, self._paragraph
        label, label_above = label_of(row) if row.fault else "", self._last_label
        self._last_label, above = label, rows or self._unfinished
        if label in ("a", "1") and len(above) % size == 1 and is_ruler(above[-1], size):
            above.pop()
        elif label_above and label_above in last_labels(size) and is_ruler(row, size):
            return
        rows.append(row)
        if len(rows) == (size if self.is_stacked else 2 * size) and all(map(_is_sure, rows)):
            self._finish()
            if not self.is_stacked:
                self._found.settle()
            self._paragraph, self.is_stacked = [], True
            for item in _read_grids(rows, self._reading):
                self._pass_on(item, is_doubtful=True)
        # A long stretch with a fault in it is lost already, and its fault should not wait.
        elif len(rows) % (20 * size) == 0 and (
            len(rows) >= size * MOST_HELD or _is_lost(rows[-size:])
        ):
            self.close()

    def gap(self) -> None:
        """A blank line, which may stand between two grids or between two bands of one."""
        paragraph, self._paragraph, size = self._paragraph, [], self._size
        if self.is_stacked:
            self._unfinished = paragraph
            self._finish()
            self.is_stacked = False
            self._found.settle()
            return
        if not paragraph:
            return
        if not self._unfinished and (entry := _plain_grid(paragraph, self._reading)):
            self._pass_on(entry, is_doubtful=False)
            self._doubtful_heights = {size}
            return
        held, new = (len(_without_rules(rows, size)) for rows in (self._unfinished, paragraph))
        gap = paragraph[0].line - self._unfinished[-1].line if self._unfinished else 0
        # Join what brings the count nearer to a grid's, except over a gap unlike the grid's own.
        is_new_grid = new >= size or (3 * held >= 2 * size and gap > self._widest_gap > 0)
        if is_new_grid or abs(held + new - size) > abs(held - size):
            self._finish()
        self._widest_gap = max(self._widest_gap, gap) if self._unfinished else 0
        self._heights = [*self._heights, new] if self._unfinished else [new]
        self._unfinished += paragraph
        if len(_without_rules(self._unfinished, size)) >= size or len(self._unfinished) > 5 * size:
            self._finish()

    def close(self) -> None:
        """Something that no grid goes on past: a title, a one-line puzzle, the end."""
        if self.has_rows or self._found.doubtful or self.is_stacked:
            self.gap()
            self._finish()
            self._found.settle()
        self._last_label = ""

    def _finish(self) -> None:
        if not self._unfinished:
            return
        rows, self._unfinished = _without_rules(self._unfinished, self._size), []
        items = [*_read_grids(rows, self._reading)] if rows else []
        if self.is_stacked:
            is_short = len(rows) % self._size and any(isinstance(it, Damage) for it in items)
        else:  # Whole paragraphs may be missing, and nothing shows from which grid.
            is_short = 0 < len(rows) < self._size and self._doubtful_heights >= {*self._heights}
        if is_short and self._found.fall_short(rows[0].line, rows[-1].line):
            return
        is_joined = len(self._heights) > 1 and not self.is_stacked
        for item in items:
            self._pass_on(item, is_doubtful=is_joined and isinstance(item, Entry))
            self._doubtful_heights = {*self._heights}

    def _pass_on(self, item: Entry | Damage, *, is_doubtful: bool) -> None:
        is_noise = isinstance(item, Entry) and self._reading.is_noise(item)
        self._found.add(item, is_doubtful=is_doubtful)
        if is_noise:  # It is read as it stands, but costs more than it earned.
            self._reading.patience.spend(item.line, ITEMS_A_PUZZLE + 3 * self._size // 2)
        elif isinstance(item, Damage):
            self._reading.patience.spend(item.line, effort=self._size)


def _is_sure(row: Row) -> bool:
    """Whether a row is neither damaged, nor perhaps a margin or a border."""
    return not row.fault and any(row.words) and not row.may_be_rule


def _is_lost(rows: list[Row]) -> bool:
    """Whether a grid's worth of rows have faults that no labels can explain."""
    labels = [label_of(row) for row in rows if row.fault]
    return len({*labels} - {""}) < len(labels)


def _plain_grid(rows: list[Row], reading: Reading) -> Entry | None:
    """The puzzle, if these are just its rows, with a digit or a blank for each cell and no bars."""
    size = reading.size
    if len(rows) != size or size > 9:
        return None
    lines, words, spacings, faults, _, bars, _ = zip(*rows, strict=True)
    if any(faults) or any(bars) or {*map(len, words)} != {size}:
        return None
    written = "".join(map("".join, words))
    blanks = "" if Spacing.POSITION in spacings else ".0"  # Beside spaces, they show a cut row.
    if written.strip(SYMBOLS[:size] + blanks):
        return None
    if not all(map(all, words)):
        written = "".join([word or "." for word in chain(*words)])
    cells = plain_cells(written, size)
    return Entry(cells, reading.rules, lines[0]) if cells else None


def _without_rules(rows: list[Row], size: int) -> list[Row]:
    """Keep a row of dashes, say, only if the other rows write their blanks as dashes."""
    if not any(row.may_be_rule for row in rows):
        return rows
    for height in range(2, size // 2 + 1):  # Of a band.
        extra = len(rows) - size - size // height
        first_rule = height if extra < 0 else 0
        rules = rows[first_rule :: height + 1]
        if size % height == 0 and abs(extra) == 1 and all(row.may_be_rule for row in rules):
            return [row for at, row in enumerate(rows) if at % (height + 1) != first_rule]
    blanks = set[str]().union(*(row.blanks for row in rows if not row.may_be_rule))
    if not blanks and len(rows) == size and all(r.spacing is not Spacing.POSITION for r in rows):
        return rows
    return [row for row in rows if not row.may_be_rule or row.blanks <= blanks]


def _read_grids(rows: list[Row], reading: Reading) -> Iterator[Entry | Damage]:
    """Read one grid, or several with no gap between them."""
    if entry := _plain_grid(rows, reading):
        yield entry
        return
    if _has_walls(rows) and reading.rules.regions is None:
        cause = "the walls show a jigsaw's regions, which are not read from a drawing"
        yield Damage(f"{cause}: put a map of them below a plain grid", rows[0].line)
        return
    rows, parts = _without_clues(without_labels(rows, reading), reading.size)
    if len(rows) == 1 and rows[0].cells > reading.size + 2:  # It was meant as a whole puzzle.
        rows = [rows[0]._replace(fault=miscount(rows[0].cells, reading.size**2))]
    if all(row.fault for row in rows) and len(rows) != reading.size:
        yield from (Damage(str(row.fault), row.line) for row in rows)
        return
    try:
        grids = _split_grids(_without_ruler(rows, reading), reading)
    except Damage as damage:
        yield damage
        return
    for grid in grids:
        try:
            entry = Entry(_read_grid(grid, reading), reading.rules, grid[0].line)
            yield reading.with_unread(entry, parts) if parts else entry
        except Damage as damage:
            yield damage.with_traceback(None)


def _has_walls(rows: list[Row]) -> bool:
    """Whether aligned rows have their bars in different places, and not by one slip."""
    texts = [row.text.rstrip() for row in rows if row.bars and row.spacing is not Spacing.FIELDS]
    if len(texts) < 3 or len(set(map(len, texts))) > 1 or not all(t[-1] == "|" for t in texts):
        return False
    places = Counter(tuple(map(len, text.split("|"))) for text in texts)
    return max(places.values()) < len(texts) - 1


def _without_clues(rows: list[Row], size: int) -> tuple[list[Row], list[str]]:
    """Set aside lines of numbers too large for cells, such as sums, if just a grid is left."""
    if not size < len(rows) <= 3 * size:
        return rows, []
    is_clues = [2 * sum(w.isdecimal() and len(w) == 2 for w in r.words) > size for r in rows]
    first = is_clues.index(False) if size <= 9 and is_clues.count(False) == size else None
    if first is None or any(is_clues[first : first + size]):
        return rows, []
    return rows[first : first + size], [f"the numbers on line {rows[is_clues.index(True)].line}"]


def _without_ruler(rows: list[Row], reading: Reading) -> list[Row]:
    """An extra first row of 1, 2, 3... numbers the columns if it alone makes the givens clash."""
    size = reading.size
    if len(rows) != size + 1 or not is_ruler(rows[0], size):
        return rows
    cells = _read_grid(rows[1:], reading)
    fits = len(cells) == size**2 and reading.is_legal(bytes(range(1, size + 1)) + cells[:-size])
    return rows[1:] if reading.is_legal(cells) and not fits else rows


def _split_grids(rows: list[Row], reading: Reading) -> list[list[Row]]:
    size = reading.size
    used = [bool(row.fault) or any(row.words) for row in rows]
    if len(rows) == size:
        return [rows]
    if not any(used):
        return []
    # A spreadsheet's empty row may be a row of blanks, or a margin.
    step = size + 1
    if chosen := _span_of(used, size):
        grids = [[rows[index] for index in chosen]]
    elif len(rows) % step in (0, size) and len(rows) > step and not any(used[size::step]):
        grids = [rows[start : start + size] for start in range(0, len(rows), step)]
    elif len(rows) % size == 0:
        grids = [rows[start : start + size] for start in range(0, len(rows), size)]
    else:
        raise _miscount(rows, size)
    if not all(used) and not all(
        any(any(row.words) for row in grid) and reading.is_legal(_read_grid(grid, reading))
        for grid in grids
    ):
        raise _miscount(rows, size)
    return grids


def _miscount(rows: list[Row], size: int) -> Damage:
    faulty = next((row for row in rows if row.fault), None)
    if faulty and len(rows) > size:
        return Damage(str(faulty.fault), faulty.line)
    first, last = rows[0].line, rows[-1].line
    if len(rows) == 1:
        return Damage(f"{size} cells: one row of a grid, or a puzzle cut short of {size**2}", first)
    cause = f"the grid on lines {first}-{last} has {count_of(len(rows), 'row')}, not {size}"
    if len(rows) > size and not all(any(row.words) for row in rows):
        cause += ", and it is not clear which empty rows belong to it"
    return Damage(cause, first)


def _span_of(used: list[bool], size: int) -> list[int] | None:
    """Which rows or columns make the grid, if only one choice holds all that are used."""
    indices = [index for index, is_used in enumerate(used) if is_used]
    if len(indices) == size:
        return indices
    if not indices:
        return None
    starts = range(max(indices[-1] - size + 1, 0), min(indices[0], len(used) - size) + 1)
    return list(range(starts[0], starts[0] + size)) if len(starts) == 1 else None


def _read_grid(rows: list[Row], reading: Reading) -> bytes:
    size = reading.size
    for row in rows:
        if row.fault:
            raise Damage(row.fault, row.line)
    if any(row.spacing is Spacing.FIELDS and len(row.words) > size for row in rows):
        return _read_wide_grid(rows, reading)
    words = [*chain.from_iterable(row.words for row in rows if len(row.words) == size)]
    if _is_pencil_marks(words, size):
        return b"".join(_read_marks(row, size) for row in rows)
    # A row that was cut short may look like one with spaces for blanks.
    if spaced := [row for row in rows if row.spacing is Spacing.POSITION]:
        bars, has_blanks = max(row.bars for row in rows), any(row.blanks for row in rows)
        if short := next((row for row in spaced if has_blanks or row.bars < bars), None):
            raise Damage(miscount(sum(map(bool, short.words)), size), short.line)
    if len(words) < size**2:
        cells = (row.words if len(row.words) == size else "".join(row.words) for row in rows)
        words = [*chain.from_iterable(cells)]
    try:
        has_moves = "u" in "".join(words)
        return read_cells([w.removeprefix("u") or w for w in words] if has_moves else words, size)
    except Stray as stray:
        raise Damage(stray.cause, rows[stray.cell // size].line) from None


def _read_wide_grid(rows: list[Row], reading: Reading) -> bytes:
    """Read a range that has empty columns around or within it."""
    size = reading.size
    widths = [len(row.words) for row in rows]
    width = max(widths, key=widths.count)
    if all(sum(map(bool, row.words)) == size for row in rows):
        return _read_grid([Row(r.line, [*filter(None, r.words)], r.spacing) for r in rows], reading)
    for row in rows:
        if len(row.words) != width:
            raise Damage(f"{len(row.words)} fields, where other rows have {width}", row.line)
    if columns := _span_of([any(row.words[at] for row in rows) for at in range(width)], size):
        narrow = [Row(row.line, [row.words[at] for at in columns], row.spacing) for row in rows]
        if reading.is_legal(cells := _read_grid(narrow, reading)):
            return cells
    cause = f"the grid has {width} columns, and it is not clear which {size} count"
    raise Damage(cause, rows[0].line)


def _is_pencil_marks(words: list[str], size: int) -> bool:
    """Pencil marks have lists and no blanks. One list among blanks is a slip of the finger."""
    if max(map(len, words), default=0) <= 1:
        return False
    lists = sum(len(word) > 1 for word in filterfalse(cell_words(size).__contains__, words))
    return lists > 0 and lists >= [*map(marks_of, words, repeat(size))].count(None)


def _read_marks(row: Row, size: int) -> bytes:
    if len(row.words) != size:
        raise Damage(miscount(len(row.words), size), row.line)
    flags = [*map(_flags_of, row.words, repeat(size))]
    if not all(flags):
        stray = row.words[flags.index(b"")]
        raise Damage(f"a cell among pencil marks holds {quote(stray)}", row.line)
    return b"".join(flags)


@lru_cache(4096)
def _flags_of(word: str, size: int) -> bytes:
    digits = "" if word == "_" else marks_of(word, size)
    return b"" if digits is None else bytes(digit in digits for digit in SYMBOLS[:size])
