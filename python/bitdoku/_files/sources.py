"""An open file to puzzles: unpacked, decoded, and sent to a reader by its first bytes."""

import codecs
import io
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

import numpy as np

from .._rules import Rules
from .._solve import count_solutions
from .._text.cells import as_utf8
from .._text.found import Damage, Run, refusal
from .._text.reading import Reading
from .._text.stream import scan_text
from .arrays import NPY_MAGIC, scan_npy
from .packing import packing_of, unpack
from .parquet import PARQUET_MAGIC, scan_parquet
from .streams import CHUNK_BYTES, chunks_of
from .workbooks import OLD_EXCEL_MAGIC, ZIP_MAGIC, scan_workbook

HELD_BYTES = 512 << 20
"""The limit on a file that is read from its end, where that means holding it in memory."""

_MAGIC_STARTS = b"\x1f\x93\xd0\xfdBP"
"""The first bytes of the forms that are not text."""


def start_reading(
    rules: Rules, column: str | int | None, *, candidates: bool | None, keeps_rules: bool
) -> Reading:
    def count(givens: Any) -> Any:
        return count_solutions(givens, limit=2, rules=rules)

    return Reading(rules, count, column, candidates=candidates, keeps_rules=keeps_rules)


def scan(file: IO[Any], reading: Reading, encoding: str) -> Iterator[Run | Damage]:
    """Read an open file as it arrives. A fault that ends the reading raises."""
    "".encode(encoding)  # Raises LookupError unless this is a text encoding.
    # Once glibc has freed a block this large, it keeps the chunks' memory instead of returning it
    # to the system and faulting it in again for every chunk. The block itself is never touched.
    np.empty(16 * CHUNK_BYTES, np.uint8)
    if isinstance(file, io.TextIOBase) or isinstance(file.read(0), str):
        return scan_text(map(as_utf8, chunks_of(file)), reading)
    is_at_start = isinstance(file, io.BufferedReader) and file.seekable() and not file.tell()
    head, chunks = _peek(chunks_of(file))
    if packing := packing_of(head):
        head, chunks = _peek(unpack(chunks, packing))
    if head.startswith(NPY_MAGIC):
        return scan_npy(chunks, reading)
    if head.startswith(PARQUET_MAGIC):
        return scan_parquet(file if is_at_start and not packing else _held(chunks), reading)
    if head.startswith(OLD_EXCEL_MAGIC):
        raise refusal("this is an old or encrypted Office file: save it as .xlsx or CSV")
    if head.startswith(ZIP_MAGIC):
        return scan_workbook(_held(chunks), reading)
    return scan_text(map(as_utf8, codecs.iterdecode(chunks, encoding)), reading)


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell the form, and the whole stream again."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 8 or head[0] not in _MAGIC_STARTS:
            break
    return head, chain([head], chunks)


def _held(chunks: Iterator[bytes]) -> IO[bytes]:
    file = io.BytesIO()
    for chunk in chunks:
        if file.write(chunk) and file.tell() > HELD_BYTES:
            raise refusal(f"the file is over the limit of {HELD_BYTES >> 20} MiB for its form")
    file.seek(0)
    return file
