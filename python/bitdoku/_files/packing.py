"""gzip, bzip2 and xz, each by its standard module."""

import importlib
import io
import re
from collections.abc import Iterator
from typing import IO, NamedTuple, cast

from .._text.found import refusal
from .streams import CHUNK_BYTES, ChunkFile

RATIO = 100
"""How many times its size a file may unpack to, once past `ALLOWANCE` bytes."""

ALLOWANCE = 1 << 30


class Packing(NamedTuple):
    name: str
    module: str
    suffix: str
    magic: bytes
    """A pattern for the file's first bytes."""


PACKINGS = [
    Packing("gzip", "gzip", ".gz", rb"\x1f\x8b"),
    Packing("bzip2", "bz2", ".bz2", rb"BZh[1-9][1\x17]"),
    Packing("xz", "lzma", ".xz", rb"\xfd7zXZ"),
]


def packing_named(name: str) -> Packing | None:
    return next((packing for packing in PACKINGS if name.lower().endswith(packing.suffix)), None)


def packing_of(head: bytes) -> Packing | None:
    return next((packing for packing in PACKINGS if re.match(packing.magic, head)), None)


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(ALLOWANCE, RATIO * packed):
        raise refusal(f"the {name} file unpacks to over {RATIO} times its size")


def unpack(chunks: Iterator[bytes], packing: Packing) -> Iterator[bytes]:
    import zlib

    module = importlib.import_module(packing.module)
    packed = ChunkFile(chunks)
    try:
        with module.open(io.BufferedReader(packed), "rb") as file:
            while chunk := file.read(CHUNK_BYTES):
                check_unpacked(packing.name, file.tell(), packed.bytes_read)
                yield chunk
    except (OSError, EOFError, zlib.error, getattr(module, "LZMAError", OSError)) as error:
        if getattr(error, "errno", None):  # The system failed, and not the data.
            raise
        raise refusal(f"the {packing.name} file is damaged: {error}") from None


def pack(file: IO[bytes], packing: Packing) -> IO[bytes]:
    module = importlib.import_module(packing.module)
    if packing.name == "gzip":
        # No name and no time, so that the same puzzles give the same bytes.
        return cast("IO[bytes]", module.GzipFile("", "wb", 6, file, mtime=0))
    return cast("IO[bytes]", module.open(file, "wb"))
