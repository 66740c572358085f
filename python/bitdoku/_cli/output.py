"""Where answers, failures and progress go."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any

import numpy as np

from .._chunk import Grids
from .._draw.text import file_text
from .._files.write import replacing, suffix_of, write_npy
from .._rules import CLASSIC

if TYPE_CHECKING:
    from tqdm import tqdm


class Output:
    """Writes each answer through at once, since whoever asked may be waiting for it."""

    def __init__(self, file: IO[bytes], options: Namespace) -> None:
        self.has_failures = False
        self.array: bytearray | None = None
        """Grids held back for a `.npy` file, whose header must count them."""
        self._file = file
        self._options = options
        self._bar: tqdm[Any] | None = None

    def grids(self, grids: Grids) -> None:
        if self.array is None:
            self._put(
                file_text(grids, CLASSIC, blank=self._options.blank, style=self._options.style)
            )
        else:
            self.array += grids.tobytes()

    def text(self, text: str) -> None:
        self._put(text.encode())

    def failure(self, message: str) -> None:
        self.has_failures = True
        if self._bar is None:
            print(message, file=sys.stderr)
        else:
            self._bar.write(message, file=sys.stderr)

    @contextmanager
    def progress(self, name: str, *, is_typed: bool = False) -> Iterator[None]:
        """Show a bar on a terminal, unless it would run into typing or the answers."""
        if is_typed or not sys.stderr.isatty() or self._file.isatty():
            yield
            return
        from tqdm import tqdm

        with tqdm(desc=name, unit=" puzzles", unit_scale=True, leave=False) as self._bar:
            yield
        self._bar = None

    def advance(self, count: int, total: int | None) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(count)

    def _put(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:  # A signal can cut an unbuffered write short.
            rest = rest[self._file.write(rest) :]
        self._file.flush()


def _standard_output() -> IO[bytes]:
    """Unbuffered, so that after Ctrl-C or a closed pipe there is nothing left to flush."""
    return open(sys.stdout.fileno(), "wb", buffering=0, closefd=False)


@contextmanager
def open_output(options: Namespace) -> Iterator[Output]:
    """Standard output, or the file of `-o`, which appears only once it is complete."""
    is_npy = suffix_of(options.output) == ".npy"
    if is_npy and "style" not in options:
        raise ValueError(f"{options.command} writes text, so its output cannot be a .npy file")
    with _standard_output() if options.output == "-" else replacing(options.output) as file:
        output = Output(file, options)
        output.array = bytearray() if is_npy else None
        yield output
        if output.array is not None:
            write_npy(file, np.frombuffer(output.array, np.uint8))
