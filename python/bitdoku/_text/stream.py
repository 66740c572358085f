"""Any text to puzzles."""

from collections.abc import Iterable, Iterator

from .._errors import InvalidPuzzleError
from .documents import scan_document
from .found import Damage, Run, refusal
from .plain import scan_plain
from .reading import Reading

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
        text = b"\n".join(line[:_HEAD_WIDTH] for line in head.splitlines()[:_HEAD_LINES])
        return reading.advise(
            cause, lambda trial: scan_plain([text], trial, scan_document), most_cells=len(text)
        )

    found = scan_plain(watched(), reading, scan_document)
    try:
        first = next(found, None)
    except InvalidPuzzleError as error:
        raise refusal(advised(error.cause), error.line) from None
    if first is not None:
        yield Damage(advised(first.cause), first.line) if isinstance(first, Damage) else first
        yield from found
