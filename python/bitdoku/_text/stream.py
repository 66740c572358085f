"""Any text to puzzles, with a hint if it fails from the start."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from .._errors import InvalidPuzzleError
from .._native import BLANKS, SYMBOLS
from .cells import FITS, or_size, tidy
from .found import Damage, Run, refusal
from .plain import scan_plain
from .reading import Reading
from .structured import scan_document

_HEAD_BYTES = 1 << 14
"""Enough for a 25x25 grid, however it is written."""

_KILLER = re.compile(
    r"^(?:[0-9A-Za-z]{1,3}[<>^]{1,20}){8}|(?:\b[A-Za-z]\w? ?[=:] ?\d+\W+){8}", re.M
)
_GAME_ID = re.compile(r"\A\s*\d\d?(?:x\d|j)\w*:\w")
_CELL = re.compile(rf"-1|[\d{re.escape(BLANKS)}?]{{1,2}}|[A-Pa-p]|\d\.\d+(?:e\+\d+)?")


def scan_text(chunks: Iterable[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read UTF-8 as it arrives."""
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
        rows.update({len(cells), len(packed) * bool(runs), *fields})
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
