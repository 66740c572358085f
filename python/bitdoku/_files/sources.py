"""An open file to puzzles: unpacked, decoded, and sent to a reader by its first bytes."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

import numpy as np

from .._chunk import Chunk
from .._rules import Rules
from .._text.cells import as_utf8
from .._text.found import Damage, Run, patched, refusal
from .._text.reading import Reading
from .arrays import NPY_MAGIC, scan_npy
from .packing import packing_of, unpack
from .parquet import PARQUET_MAGIC, scan_parquet
from .streams import CHUNK_BYTES, chunks_of, first_burst

ZIP_MAGIC = b"PK\x03\x04"
UNREAD = ("keep", "ignore")

HELD_BYTES = 512 << 20
"""The limit on a file that is read from its end, where that means holding it in memory."""

_ARROW = "a Feather or Arrow file: save it as Parquet, or open it with pyarrow and pass its column"
_PICTURE = "a picture, and puzzles are read only from text, arrays and tables"
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or encrypted Office file: save it as .xlsx or CSV",
    b"ARROW1": _ARROW,
    b"FEA1\0": _ARROW,
    b"\xff\xff\xff\xff": _ARROW,
    b"\x28\xb5\x2f\xfd": "a Zstandard file: unpack it first",
    b"\x89HDF": "an HDF5 file: open it with h5py and pass its array",
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"%PDF-": "a PDF file, and puzzles are read only from text, arrays and tables",
}
"""The first bytes of forms that are not read, which would otherwise be taken for bad text."""

_MAGIC_STARTS = b"\x1f\xfdB" + bytes(m[0] for m in (NPY_MAGIC, PARQUET_MAGIC, ZIP_MAGIC, *_FOREIGN))
"""The first byte of each form that is not text, packings too."""


def start_reading(
    rules: Rules,
    column: str | int | None,
    *,
    candidates: bool | None,
    keeps_rules: bool,
    unread: str = "keep",
    is_live: bool = False,
) -> Reading:
    if unread not in UNREAD:
        raise ValueError(f"unread must be 'keep' or 'ignore', not {unread!r}")
    return Reading(
        rules,
        column,
        candidates=candidates,
        keeps_rules=keeps_rules,
        ignores_unread=unread == "ignore",
        is_live=is_live,
    )


def proven(item: Run | Damage) -> Iterable[Run | Damage]:
    """For where no mark can be carried: a puzzle whose unread parts may matter is damaged."""
    if isinstance(item, Damage) or item.unread is None:
        return [item]
    if item.has_marks:
        chunk = Chunk.of_candidates(item.rules, item.puzzles)
    else:
        chunk = Chunk(item.rules, item.puzzles.reshape(len(item.puzzles), -1))
    doubts = chunk._replace(unread=item.unread).doubts()
    run = item._replace(unread=None)
    return patched(run, doubts, lambda row: [Damage(doubts[row], run.line_of(row))])


def scan(file: IO[Any], reading: Reading, encoding: str) -> Iterator[Run | Damage]:
    """Read an open file as it arrives. A fault that ends the reading raises."""
    found = _scan(file, reading, encoding)
    if not reading.ignores_unread:
        return found
    return (item if isinstance(item, Damage) else item._replace(unread=None) for item in found)


def _scan(file: IO[Any], reading: Reading, encoding: str) -> Iterator[Run | Damage]:
    from .._text.stream import scan_text, with_overlaps  # Only a program that reads waits for it.

    "".encode(encoding)  # Raises LookupError unless this is a text encoding.
    # Once glibc has freed a block this large, it keeps the chunks' memory instead of returning it
    # to the system and faulting it in again for every chunk. The block itself is never touched.
    np.empty(16 * CHUNK_BYTES, np.uint8)
    if isinstance(file, io.TextIOBase) or isinstance(file.read(0), str):
        return scan_text(map(as_utf8, chunks_of(file)), reading)
    is_at_start = isinstance(file, io.BufferedReader) and file.seekable() and not file.tell()
    chunks = chunks_of(file)
    if reading.is_live:  # A pipe that ends without a pause reads just as its file would.
        burst, has_ended = first_burst(file)
        reading.is_live = not has_ended
        chunks = chain([burst] if burst else [], () if has_ended else chunks)
    head, chunks = _peek(chunks)
    if packing := packing_of(head):
        head, chunks = _peek(unpack(chunks, packing))
    if head.startswith(NPY_MAGIC):
        return with_overlaps(scan_npy(chunks, reading), reading)
    if head.startswith(PARQUET_MAGIC):
        table = file if is_at_start and not packing else _held(chunks)
        return with_overlaps(scan_parquet(table, reading), reading)
    for magic, cause in _FOREIGN.items():
        if head.startswith(magic):
            raise refusal(f"this is {cause}")
    if head.startswith(ZIP_MAGIC):
        from .workbooks import scan_workbook

        return scan_workbook(_held(chunks), reading)
    return scan_text(_recoded(chunks, encoding), reading)


def _recoded(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    """A text in any encoding as UTF-8."""
    decoder = codecs.getincrementaldecoder(encoding)()
    is_utf8 = codecs.lookup(encoding).name.startswith("utf-8")
    for chunk in chunks:
        if is_utf8 and chunk.isascii():
            decoder.decode(chunk[:1])  # This raises if the last chunk ended within a character.
            yield chunk
        else:
            yield as_utf8(decoder.decode(chunk))
    yield as_utf8(decoder.decode(b"", final=True))


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell the form, and the whole stream again."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 8 or head[0] not in _MAGIC_STARTS or b"\n" in head:
            break
    return head, chain([head], chunks)


def _held(chunks: Iterator[bytes]) -> IO[bytes]:
    file = io.BytesIO()
    for chunk in chunks:
        if file.write(chunk) and file.tell() > HELD_BYTES:
            raise refusal(f"the file is over the limit of {HELD_BYTES >> 20} MiB for its form")
    file.seek(0)
    return file
