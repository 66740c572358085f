"""Paths and open files as chunks: unpacked, decoded, and sent to the right reader."""

import codecs
import io
import os
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any, TypeAlias

import numpy as np

from .._rules import CLASSIC
from .._solve import count_solutions
from .._text.found import Damage, Run, refusal
from .._text.judge import Judge
from .._text.limits import GZIP_ALLOWANCE, GZIP_RATIO
from .._text.stream import as_utf8, scan_text
from .arrays import NPY_MAGIC, scan_npy

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]

CHUNK_BYTES = 1 << 20
JUDGE = Judge(CLASSIC, lambda givens: count_solutions(givens, limit=2))

_GZIP_MAGIC = b"\x1f\x8b"
_ZIP_MAGIC = b"PK\x03\x04"


def scan(file: IO[Any], column: str | int | None, encoding: str) -> Iterator[Run | Damage]:
    """Read an open file as it arrives. A fault that ends the reading raises."""
    "".encode(encoding)  # Raises LookupError unless this is a text encoding.
    # Once glibc has freed a block this large, it keeps the chunks' memory instead of returning it
    # to the system and faulting it in again for every chunk. The block itself is never touched.
    np.empty(16 * CHUNK_BYTES, np.uint8)
    if isinstance(file.read(0), str):
        return scan_text(map(as_utf8, iter(lambda: file.read(CHUNK_BYTES), "")), column, JUDGE)
    read = getattr(file, "read1", file.read)  # A pipe gives what it has, without waiting for more.
    head, chunks = _peek(iter(lambda: read(CHUNK_BYTES), b""))
    if head.startswith(_GZIP_MAGIC):
        head, chunks = _peek(_unpack(chunks))
    if head.startswith(_ZIP_MAGIC):
        raise refusal("this is a ZIP archive, a workbook or .npz: unpack it, or save it as CSV")
    if head.startswith(NPY_MAGIC):
        if column is not None:
            raise refusal(f"column {column!r} was asked for, but this is not a table")
        return scan_npy(chunks)
    return scan_text(map(as_utf8, codecs.iterdecode(chunks, encoding)), column, JUDGE)


def _peek(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Enough of the start to tell the form, and the whole stream again."""
    head = b""
    for chunk in chunks:
        head += chunk
        if not any(magic.startswith(head) for magic in (_GZIP_MAGIC, _ZIP_MAGIC, NPY_MAGIC)):
            break
    return head, chain([head], chunks)


class _Packed(io.RawIOBase):
    """Chunks as the file that `gzip` wants."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.bytes_read = 0
        self._chunks = chunks
        self._chunk = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._chunk.readinto(buffer)):
            self._chunk = io.BytesIO(next(self._chunks, b""))
            size = self._chunk.readinto(buffer)
        self.bytes_read += size
        return size


def _unpack(chunks: Iterator[bytes]) -> Iterator[bytes]:
    import gzip
    import zlib

    packed = _Packed(chunks)
    try:
        with gzip.GzipFile(fileobj=io.BufferedReader(packed), mode="rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                if file.tell() > max(GZIP_ALLOWANCE, GZIP_RATIO * packed.bytes_read):
                    raise refusal(f"the gzip file unpacks to over {GZIP_RATIO} times its size")
                yield chunk
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise refusal(f"the gzip file is damaged: {error}") from None
