"""The puzzles that a block of rows makes."""

from collections import Counter
from collections.abc import Iterator

from ..._native import SYMBOLS
from ..cells import Stray, cell_words, count_of, marks_of, miscount, quote, read_cells
from ..found import Damage, Entry
from ..reading import Reading
from .labels import is_ruler, without_labels
from .rows import Row, Spacing


def read_grids(rows: list[Row], reading: Reading) -> Iterator[Entry | Damage]:
    """Read one grid, or several with no gap between them."""
    if _has_walls(rows) and reading.rules.regions is None:
        cause = "the walls show a jigsaw's regions, which are not read from a drawing"
        yield Damage(f"{cause}: put a map of them below a plain grid", rows[0].line)
        return
    rows, parts = _without_clues(without_labels(rows, reading), reading.size)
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
    if len(rows) <= size:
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
    if _is_pencil_marks([w for row in rows if len(row.words) == size for w in row.words], size):
        return b"".join(_read_marks(row, size) for row in rows)
    # A row that was cut short may look like one with spaces for blanks.
    bars = max(row.bars for row in rows)
    for row in rows:
        if row.spacing is Spacing.POSITION and (row.bars < bars or any(r.blanks for r in rows)):
            raise Damage(miscount(sum(map(bool, row.words)), size), row.line)
    cells = (row.words if len(row.words) == size else "".join(row.words) for row in rows)
    try:
        return read_cells([word.removeprefix("u") or word for row in cells for word in row], size)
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
    lists = sum(len(word) > 1 and word not in cell_words(size) for word in words)
    return lists > 0 and lists >= sum(marks_of(word, size) is None for word in words)


def _read_marks(row: Row, size: int) -> bytes:
    if len(row.words) != size:
        raise Damage(miscount(len(row.words), size), row.line)
    flags = b""
    for word in row.words:
        if (digits := "" if word == "_" else marks_of(word, size)) is None:
            raise Damage(f"a cell among pencil marks holds {quote(word)}", row.line)
        flags += bytes(digit in digits for digit in SYMBOLS[:size])
    return flags
