"""Writing to a path, so that a failure leaves the old file as it was."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from .packing import pack, packing_named
from .streams import CHUNK_BYTES, Path

_OPEN_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")
_ACCESS_LIST = "system.posix_acl_access"


@contextmanager
def replacing(target: Path) -> Iterator[IO[bytes]]:
    """Open a file that takes the place of `target` if the block ends well. `.gz` compresses."""
    path = os.fsdecode(target)
    with _replacement(path) as file:
        if packing := packing_named(path):
            with pack(file, packing) as packed:
                yield packed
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
    mode = 0o600 if old else 0o666  # Nobody may see the draft who may not see the file.
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            if old:  # A crash must not lose both the old and the new.
                _sync(file)
        if old is None or _give_access(draft, final, old):
            os.replace(draft, final)
        else:
            _copy_over(draft, final)
    except OSError as error:
        if error.filename == draft:
            error.filename = path
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)


def _give_access(draft: str, final: str, old: os.stat_result) -> bool:
    """Give the draft the old file's owner, group, mode and access list, if that is allowed."""
    try:
        new = os.stat(draft)
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
        if (access := _access_list(final)) is not None:
            os.setxattr(draft, _ACCESS_LIST, access)
        elif _access_list(draft) is not None:  # It came from the folder.
            os.removexattr(draft, _ACCESS_LIST)
        os.chmod(draft, stat.S_IMODE(old.st_mode))
    except OSError:
        return False
    return True


def _access_list(path: str) -> bytes | None:
    try:
        return os.getxattr(path, _ACCESS_LIST)
    except (OSError, AttributeError):  # There is none, or the system has no such thing.
        return None


def _copy_over(draft: str, final: str) -> None:
    """Put the finished content into the old file itself, which keeps all its access."""
    with open(draft, "rb") as source, open(final, "r+b") as file:
        while chunk := source.read(CHUNK_BYTES):
            file.write(chunk)
        file.truncate()
        _sync(file)


def _sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())
