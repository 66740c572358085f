"""Writing puzzles to a file."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, cast

import numpy as np

from .._chunk import Grids
from .._draw.text import file_text
from .._kinds import as_batch
from .._kinds.batch import CHUNK
from .._rules import CLASSIC
from .sources import Path

DELIMITERS = {".csv": ",", ".tsv": "\t"}
_OPEN_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


def write(target: Path | IO[Any], puzzles: object, *, solutions: object = None) -> None:
    """Write puzzles of any kind to a path or an open file, so that `read` gives them back.

    Each puzzle is a line of 81 characters, with `.` for a blank, followed by a comma and its
    solution if `solutions` are given. A name that ends in `.csv` or `.tsv` gets a header, and one
    that ends in `.npy` NumPy's format. A path with a further `.gz` is compressed.

    A file at the path is replaced only once the new one is complete.
    """
    columns = {"puzzle": _grids(puzzles)}
    if solutions is not None:
        columns["solution"] = _grids(solutions)
        counts = [len(grids) for grids in columns.values()]
        if counts[0] != counts[1]:
            raise ValueError(f"there are {counts[0]} puzzles but {counts[1]} solutions")

    is_path = isinstance(target, str | bytes | os.PathLike)
    if not (is_path or hasattr(target, "write")):
        raise TypeError(f"expected a path or an open file, not {type(target).__name__}")
    suffix = suffix_of(target if is_path else getattr(target, "name", ""))
    if suffix == ".npy" and solutions is not None:
        raise ValueError("a .npy file holds one array: write the solutions to a file of their own")

    if isinstance(target, str | bytes | os.PathLike):
        with replacing(target) as file:
            _write_columns(file, columns, suffix)
    else:
        _write_columns(target, columns, suffix)


def suffix_of(name: object) -> str:
    """The extension that chooses a file's form, which is the one before any `.gz`."""
    if not isinstance(name, str | bytes | os.PathLike):
        return ""
    return os.path.splitext(os.fsdecode(name).lower().removesuffix(".gz"))[1]


def _grids(puzzles: object) -> Grids:
    return as_batch(puzzles, givens_for="write").all_grids()


def _write_columns(file: IO[Any], columns: dict[str, Grids], suffix: str) -> None:
    if suffix == ".npy":
        write_npy(file, columns["puzzle"])
        return
    put = _byte_writer(file)
    delimiter = DELIMITERS.get(suffix, ",")
    if suffix in DELIMITERS:
        put(f"{delimiter.join(columns)}\n".encode())
    for start in range(0, len(columns["puzzle"]), CHUNK):
        rows = np.stack([grids[start : start + CHUNK] for grids in columns.values()], axis=1)
        text = np.frombuffer(bytearray(file_text(rows, CLASSIC)), np.uint8).reshape(
            len(rows), -1, 82
        )
        text[:, :-1, 81] = ord(delimiter)
        put(text.tobytes())


def write_npy(file: IO[bytes], grids: Grids) -> None:
    """Write `(n, 9, 9)` `uint8`. Unlike `numpy.save`, this works on a pipe."""
    grids = grids.reshape(-1, 9, 9)
    np.lib.format.write_array_header_1_0(file, np.lib.format.header_data_from_array_1_0(grids))
    file.write(grids.reshape(-1).data)


def _byte_writer(file: IO[Any]) -> Callable[[bytes], object]:
    try:
        file.write(b"")
    except TypeError:
        return lambda text: file.write(text.decode())
    return file.write


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `target` if the block ends well. `.gz` compresses."""
    path = os.fsdecode(target)
    with _replacement(path) as file:
        if path.lower().endswith(".gz"):
            import gzip

            # No name and no time, so that the same puzzles give the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
                yield cast("IO[bytes]", packed)
        else:
            yield file


@contextmanager
def _replacement(path: str) -> Iterator[IO[bytes]]:
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old and (not stat.S_ISREG(old.st_mode) or path.startswith(_OPEN_DESCRIPTORS)):
        with open(path, "ab") as file:  # A pipe or a device cannot be replaced.
            yield file
        return
    if old and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)

    final = os.path.realpath(path)  # A link stays a link.
    draft = os.path.join(os.path.dirname(final), f".bitdoku-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if old:
                with suppress(OSError, AttributeError):  # It takes privilege, and Windows has none.
                    os.chown(draft, old.st_uid, old.st_gid)
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            yield file
            if old:  # A crash must not lose both the old and the new.
                file.flush()
                os.fsync(file.fileno())
        os.replace(draft, final)
    except BaseException as error:
        with suppress(OSError):
            os.remove(draft)
        if isinstance(error, OSError) and error.filename == draft:
            error.filename = path
        raise
