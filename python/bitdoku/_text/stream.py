"""Any text to puzzles. If it fails from the start, it may have another shape, or get a hint."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count, islice

from .._errors import InvalidPuzzleError
from .._native import BLANKS, SYMBOLS
from .cells import FITS, or_size, tidy
from .found import Damage, Patience, Run, refusal
from .plain import scan_plain
from .reading import Reading
from .shapes import Unjoined, first_overlapping, joined, kept_apart, scan_rows

HEAD_BYTES = 1 << 14
"""Enough for a 25x25 grid, however it is written."""
_REPLAYED_BYTES = 8 << 20

_KILLER = re.compile(
    r"^(?:[0-9A-Za-z]{1,3}[<>^]{1,20}){8}|(?:\b[A-Za-z]\w? ?[=:] ?\d+\W+){8}", re.M
)
_OTHER_FORM = re.compile(r"[\[{<~]|://")
_NOT_OF_SIZE = re.compile(r"rules=|no column|Cage|use load|must be|limit")
_CELL = re.compile(rf"-1|[\d{re.escape(BLANKS)}?]{{1,2}}|[A-Pa-p]|\d\.\d+(?:e\+\d+)?")


class _Replay:
    """Chunks that can be read again from the start, while `is_whole`. So can an error in them."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self.is_whole = True
        self.room = _REPLAYED_BYTES
        self.kept: list[bytes | Exception] = []
        self._rest = iter(chunks)

    def head(self, *, may_wait: bool) -> str:
        start = b""
        with suppress(UnicodeError, InvalidPuzzleError):
            for chunk in islice(self, None if may_wait and self.is_whole else len(self.kept)):
                if len(start := start + chunk[:HEAD_BYTES]) >= HEAD_BYTES:
                    break
        return tidy(start[:HEAD_BYTES].decode(errors="replace"))

    def __iter__(self) -> Iterator[bytes]:
        for at in count():
            try:
                item = self.kept[at] if at < len(self.kept) else next(self._rest, None)
            except (UnicodeError, InvalidPuzzleError) as error:
                item = error
            if item is None:
                return
            if at >= len(self.kept):
                self.is_whole &= self.room > 0
                self.kept += [item] * self.is_whole
                self.room -= 0 if isinstance(item, Exception) else len(item)
            if isinstance(item, Exception):
                raise item
            yield item


def scan_text(chunks: Iterable[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read UTF-8 as it arrives."""
    replay = _Replay(chunks)
    squares = scan_plain(replay, reading, _scan_document)
    first = _first(found := with_overlaps(squares, reading))
    if isinstance(first, Exception):
        head = replay.head(may_wait=not reading.is_live)
        is_other_form = isinstance(first, Unjoined) or bool(_OTHER_FORM.search(head))
        cause = first.cause if reading.has_shape else with_hint(first.cause, head, reading.size)
        line = first.line
        can_go_on, other = isinstance(first, Damage), None
        if replay.is_whole and reading.column is None:
            other = _as_shape(replay, reading, line, is_other_form)
            can_go_on &= replay.is_whole
        first, found = other or ((Damage if can_go_on else refusal)(cause, line), found)
    else:
        replay.kept.clear()
    replay.room = 0
    if isinstance(first, InvalidPuzzleError):
        raise first
    yield from chain([first] if first else [], found)


def _scan_document(blocks: Iterator[bytes], line: int, reading: Reading) -> Iterator[Run | Damage]:
    from .structured import scan_document  # Plain text need not wait for this import.

    return scan_document(blocks, line, reading)


def with_overlaps(found: Iterator[Run | Damage], reading: Reading) -> Iterator[Run | Damage]:
    """Square grids as the puzzles that they are parts of, if they are."""
    if reading.has_shape:
        return joined(found, reading)
    is_wary = reading.rules.is_classic and not reading.ignores_unread
    return kept_apart(found, reading) if is_wary else found


def _first(found: Iterator[Run | Damage]) -> Run | Damage | InvalidPuzzleError | None:
    try:
        return next(found, None)
    except InvalidPuzzleError as error:
        return error


def _as_shape(
    replay: _Replay, reading: Reading, line: int | None, is_other_form: bool
) -> tuple[Run | Damage | InvalidPuzzleError | None, Iterator[Run | Damage]] | None:
    """Read the text again by rows of the stated shape, or of a layout that it shows."""
    rules = reading.stated
    try:
        if rules.is_classic and (shown := first_overlapping(replay, reading)):
            rules = shown.rules
    except Damage as damage:
        return refusal(damage.cause, line), iter(())
    except InvalidPuzzleError:
        return None
    if rules._shape.is_square or not replay.is_whole:
        return None
    reading.patience = Patience()
    first = _first(found := scan_rows(replay, rules, reading))
    # Of two faults, the truer is that of the reader whose form the text has.
    return (first, found) if isinstance(first, Run) or (first and not is_other_form) else None


def with_hint(cause: str, text: str, size: int) -> str:
    """Add what the start of a text seems to be, to the cause of its first fault."""
    bare = cause.partition(FITS)[0]
    is_json = text.lstrip().startswith(("[", "{"))
    if _NOT_OF_SIZE.search(bare) or (is_json and bare.startswith("not valid")):
        return cause
    if not is_json and _KILLER.search(text):
        return (
            f"{bare}; this looks like a killer in a layout that is not read: "
            "docs/recipes.md shows how to build it"
        )
    side = _side_of(text, size, has_fields=not is_json)
    return or_size(bare, side) if side and side != size else cause


def _side_of(text: str, size: int, *, has_fields: bool) -> int | None:
    """The size that the counts of cells suggest. It is only ever a hint."""
    rows: Counter[int] = Counter()
    symbols: defaultdict[int, set[str]] = defaultdict(set)
    for piece in re.split(r"""[\r\n"'\]]|\\n|</row>""", text):
        cells = [word for word in re.split(r"[\s,;|\[\]<>]+", piece) if _CELL.fullmatch(word)]
        runs = re.findall(r"(?<![A-Za-z])[\dA-Pa-pxX.*_-]{4,}+(?![A-Za-z])", piece)
        packed = re.sub(r"[\s|]", "", piece)
        fields = (piece.strip().strip("+").count(mark) + 1 for mark in ";,\t+" * has_fields)
        is_packed = bool(runs) and "+-" not in piece and (has_fields or runs == [packed])
        rows.update({len(cells), len(packed) * is_packed, *fields})
        for grid in cells, *runs:
            symbols[len(grid)].update(grid)
    if 2 * rows[size] > size:
        return size
    for length in sorted(symbols, reverse=True):
        side = math.isqrt(length)
        if side * side == length and 4 <= side <= len(SYMBOLS) and len(symbols[length]) <= side + 1:
            return side
    sides = [n for n in range(4, len(SYMBOLS) + 1) if rows[n] >= n >= len(symbols[n]) - 2]
    if not sides and has_fields and "<" not in text:
        # Rows with letters may pass for titles, so their grid's fault comes before its last row.
        sides = [side for side in range(10, len(SYMBOLS) + 1) if rows[side] >= 3]
    return max(sides, key=rows.__getitem__, default=None)
