"""Whole reads and writes, whether a file is buffered or not, and blocking or not."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any, TypeAlias

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]

CHUNK_BYTES = 1 << 20
_PAUSE_SECONDS = 0.05


def chunks_of(file: IO[Any]) -> Iterator[Any]:
    """Read to the end. A pipe gives what it has, without waiting for more."""
    read = getattr(file, "read1", file.read)
    while True:
        chunk = read(CHUNK_BYTES + _rest_of_line(file))
        if not chunk and _is_nonblocking(file):  # Nothing may only mean nothing yet.
            _wait(reads=[file])
            chunk = read(CHUNK_BYTES)
        if chunk:
            yield chunk
        elif chunk is not None:
            return


def _rest_of_line(file: IO[Any]) -> int:
    """The bytes from the next chunk's end to a line's. Whole lines need no copying later."""
    if sys.platform != "win32" and isinstance(file, io.BufferedReader):
        with suppress(OSError, ValueError):  # It is no file on a disk.
            return os.pread(file.fileno(), 1 << 12, file.tell() + CHUNK_BYTES).find(b"\n") + 1
    return 0


def first_burst(file: IO[bytes]) -> tuple[bytes, bool]:
    """What a pipe gives before its writer first pauses, and whether that is all."""
    burst = bytearray()
    for chunk in chunks_of(file):
        burst += chunk
        if len(burst) >= CHUNK_BYTES or not _has_more(file):
            return bytes(burst), False
    return bytes(burst), True


def _has_more(file: IO[bytes]) -> bool:
    """Whether more data, or the end, comes within a moment."""
    import select

    try:
        return bool(select.select([file], [], [], _PAUSE_SECONDS)[0])
    except (OSError, TypeError, ValueError):  # Windows can only wait for sockets.
        return False


def writer_of(file: IO[Any]) -> Callable[[bytes], object]:
    """A function that writes all the bytes that it is given, even to a text file."""
    try:
        file.write(b"")
    except TypeError:
        return lambda text: file.write(text.decode())
    if not isinstance(file, io.RawIOBase):
        return file.write

    def write(data: bytes) -> None:
        rest = memoryview(data)
        while rest:  # A signal or a full disk can cut an unbuffered write short.
            if (count := file.write(rest)) is None:
                _wait(writes=[file])
            rest = rest[count or 0 :]

    return write


def _is_nonblocking(file: IO[Any]) -> bool:
    try:
        return not os.get_blocking(file.fileno())
    except (AttributeError, OSError, ValueError):  # It is not a file of the system's.
        return False


def _wait(*, reads: list[Any] | None = None, writes: list[Any] | None = None) -> None:
    import select

    select.select(reads or [], writes or [], [])


class ChunkFile(io.RawIOBase):
    """Chunks as a file again."""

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
