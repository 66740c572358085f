"""Any text to puzzles. If it fails from the start, it may have another shape, or get a hint."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from .._errors import InvalidPuzzleError
from .._native import BLANKS, SYMBOLS
from .cells import FITS, or_size, tidy
from .found import Damage, Run, refusal
from .plain import scan_plain
from .reading import Reading
from .shapes import Unjoined, first_overlapping, joined, kept_apart, scan_rows
from .structured import scan_document

_HEAD_BYTES = 1 << 14
"""Enough for a 25x25 grid, however it is written."""
_REPLAYED_BYTES = 8 << 20

_KILLER = re.compile(
    r"^(?:[0-9A-Za-z]{1,3}[<>^]{1,20}){8}|(?:\b[A-Za-z]\w? ?[=:] ?\d+\W+){8}", re.M
)
_OTHER_FORM = re.compile(rb"[\[{<~]|://")
_GAME_ID = re.compile(r"\A\s*\d\d?(?:x\d|j)\w*:\w")
_CELL = re.compile(rf"-1|[\d{re.escape(BLANKS)}?]{{1,2}}|[A-Pa-p]|\d\.\d+(?:e\+\d+)?")


class _Replay:
    """Chunks that can be read again from the start, while `is_whole`."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self.is_whole = True
        self.room = _REPLAYED_BYTES
        self._kept: list[bytes] = []
        self._rest = iter(chunks)

    def start(self, length: int) -> bytes:
        return b"".join(chunk[:length] for chunk in self._kept[:length])[:length]

    def __iter__(self) -> Iterator[bytes]:
        at = 0
        chunk: bytes | None
        while True:
            if at < len(self._kept):
                chunk, at = self._kept[at], at + 1
            else:
                was_whole, self.is_whole = self.is_whole, False  # It stays so after an error.
                chunk = next(self._rest, None)
                self.is_whole = was_whole and (chunk is None or self.room > 0)
                if chunk is None:
                    return
                if self.is_whole:
                    self._kept.append(chunk)
                    self.room, at = self.room - len(chunk), at + 1
            yield chunk


def scan_text(chunks: Iterable[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read UTF-8 as it arrives."""
    replay = _Replay(chunks)
    found = with_overlaps(_scan_squares(replay, reading), reading)
    first = _first(found)
    if isinstance(first, Exception) and replay.is_whole and reading.column is None:
        if other := _as_shape(replay, reading, first):
            first, found = other
        elif not replay.is_whole:  # The first reader cannot go on.
            first = refusal(first.cause, first.line)
    replay.room = 0
    if isinstance(first, InvalidPuzzleError):
        raise first
    yield from chain([first] if first else [], found)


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
    replay: _Replay, reading: Reading, fault: Damage | InvalidPuzzleError
) -> tuple[Run | Damage | InvalidPuzzleError | None, Iterator[Run | Damage]] | None:
    """Read the text again by rows of the stated shape, or of a layout that it shows."""
    rules = reading.stated
    try:
        if rules.is_classic and (shown := first_overlapping(replay, reading)):
            rules = shown.rules
    except Damage as damage:
        return refusal(damage.cause, fault.line), iter(())
    except InvalidPuzzleError:
        return None
    if rules._shape.is_square or not replay.is_whole:
        return None
    is_other = isinstance(fault, Unjoined) or _OTHER_FORM.search(replay.start(_HEAD_BYTES))
    first = _first(found := scan_rows(replay, rules, reading))
    # Of two faults, the truer is that of the reader whose form the text has.
    return (first, found) if isinstance(first, Run) or (first and not is_other) else None


def _scan_squares(chunks: Iterable[bytes], reading: Reading) -> Iterator[Run | Damage]:
    head = bytearray()

    def watch(data: bytes) -> bytes:
        head.extend(data[: _HEAD_BYTES - len(head)])
        return data

    def scan_rest(rest: Iterator[bytes], line: int) -> Iterator[Run | Damage]:
        return scan_document(map(watch, rest), line, reading)

    def hinted(cause: str) -> str:
        return _with_hint(cause, tidy(head.decode(errors="replace")), reading.size)

    found = scan_plain(chunks, reading, scan_rest, watch)
    try:
        first = next(found, None)
    except InvalidPuzzleError as error:
        raise refusal(hinted(error.cause), error.line) from None
    if first is not None:
        yield Damage(hinted(first.cause), first.line) if isinstance(first, Damage) else first
        yield from found


def _with_hint(cause: str, text: str, size: int) -> str:
    bare = cause.partition(FITS)[0]
    if "rules=" in bare or text.lstrip().startswith(("[", "{")):
        return cause
    if _GAME_ID.match(text):
        return "this is a game ID of Tatham's Solo, which is not read: copy the grid from the game"
    if _KILLER.search(text):
        return (
            f"{bare}; this looks like a killer in a layout that is not read: "
            "'Unread parts' in docs/files.md shows how to build it"
        )
    side = _side_of(text, size)
    return or_size(bare, side) if side and side != size else cause


def _side_of(text: str, size: int) -> int | None:
    """The size that the counts of cells suggest. It is only ever a hint."""
    rows: Counter[int] = Counter()
    symbols: defaultdict[int, set[str]] = defaultdict(set)
    for piece in re.split(r'[\r\n"]|</row>', text):
        cells = [word for word in re.split(r"[\s,;|\[\]<>]+", piece) if _CELL.fullmatch(word)]
        runs = re.findall(r"(?<![A-Za-z])[\dA-Pa-pxX.*_-]{4,}+(?![A-Za-z])", piece)
        packed = re.sub(r"[\s|]", "", piece)
        fields = (piece.strip().strip("+").count(mark) + 1 for mark in ";,\t+")
        rows.update({len(cells), len(packed) * bool(runs) * ("+-" not in piece), *fields})
        for grid in cells, *runs:
            symbols[len(grid)].update(grid)
    if 2 * rows[size] > size:
        return size
    for count in sorted(symbols, reverse=True):
        side = math.isqrt(count)
        if side * side == count and 4 <= side <= len(SYMBOLS) and len(symbols[count]) <= side + 1:
            return side
    sides = [side for side in range(4, len(SYMBOLS) + 1) if rows[side] >= side]
    if not sides and "<" not in text:
        # Rows with letters may pass for titles, so their grid's fault comes before its last row.
        sides = [side for side in range(10, len(SYMBOLS) + 1) if rows[side] >= 3]
    return max(sides, key=rows.__getitem__, default=None)
