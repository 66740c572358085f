"""Any text to puzzles."""

from collections.abc import Iterable, Iterator

from .._errors import InvalidPuzzleError
from .cells import tidy
from .found import Damage, Run, refusal
from .plain import scan_plain
from .plain.rows import split_row
from .reading import Reading
from .structured import scan_document

# Enough for a 25x25 grid, however it is written.
_HEAD_BYTES = 1 << 14
_HEAD_WIDTH = 3000
_HEAD_LINES = 80


def scan_text(chunks: Iterable[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read UTF-8 as it arrives. A text that fails from the start may fit another size."""
    head = bytearray()

    def watched() -> Iterator[bytes]:
        for chunk in chunks:
            head.extend(chunk[: _HEAD_BYTES - len(head)])
            yield chunk

    def advised(cause: str) -> str:
        lines = [line[:_HEAD_WIDTH] for line in head.splitlines()[:_HEAD_LINES]]
        text = b"\n".join(lines)
        # JSON's reader gives its own advice, and a slip in a grid of the right size needs none.
        if text.lstrip().startswith((b"[", b"{")) or _has_sound_rows(lines, reading):
            return cause
        # A line at a time, so that a trial ends at its first finding.
        pieces = [bytes(line) + b"\n" for line in lines]
        # A grid takes one line, or at least a line for each row.
        most_cells = min(len(text), max([len(lines) ** 2, *map(len, lines)]))
        return reading.advise(
            cause, lambda trial: scan_plain(pieces, trial, scan_document), most_cells
        )

    found = scan_plain(watched(), reading, scan_document)
    try:
        first = next(found, None)
    except InvalidPuzzleError as error:
        raise refusal(advised(error.cause), error.line) from None
    if first is not None:
        yield Damage(advised(first.cause), first.line) if isinstance(first, Damage) else first
        yield from found


def _has_sound_rows(lines: list[bytearray], reading: Reading) -> bool:
    rows = (split_row(0, tidy(line.decode(errors="replace")), reading) for line in lines)
    sound = (row.words for row in rows if row and not row.fault and not row.may_be_rule)
    return 2 * sum(len(words) <= reading.size for words in sound) > reading.size
