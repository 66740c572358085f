"""Where answers, failures and progress go."""

import errno
import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import numpy as np

from .._chunk import Chunk, Grids
from .._draw.text import file_text
from .._errors import warn_caller
from .._files.formats import (
    BINARY_SUFFIXES,
    DELIMITERS,
    JSON_SUFFIXES,
    encode,
    encode_with_rules,
    is_plain,
    suffix_of,
)
from .._files.streams import writer_of
from .._files.targets import replacing
from .._files.write import warn_if_foreign
from .._rules import Rules, as_rules


class Output:
    """Writes each answer through at once, since whoever asked may be waiting for it."""

    def __init__(self, file: IO[bytes], options: Namespace) -> None:
        self.has_failures = False
        self._file = file
        self._write = writer_of(file)
        self._options = options
        self._suffix = suffix_of(options.output)
        self._is_held = "style" in options and self._suffix in (*BINARY_SUFFIXES, *JSON_SUFFIXES)
        self._held: list[Chunk] = []
        """The grids for a format that is written whole."""
        self._has_variants = False
        self._bar: Any = None

    def header(self, name: str) -> None:
        """A table needs one, or other programs take its first answer for it."""
        if self._suffix in DELIMITERS and getattr(self._options, "style", "line") == "line":
            self.text(f"{name}\n")

    def grids(self, grids: Grids, rules: Rules) -> None:
        """Write grids that need no rules with them, such as solutions."""
        if self._is_held:
            plain = as_rules(rules.size)
            self._held.append(Chunk(plain, grids.reshape(-1, rules.size**2).copy()))
        else:
            self._put(file_text(grids, rules, blank=self._options.blank, style=self._options.style))

    def puzzles(self, grids: Grids, rules: Rules) -> None:
        """Write puzzles, with any rules of their own."""
        chunk = Chunk(rules, grids.reshape(-1, rules.size**2))
        # Once a line is JSON, the file reads as JSON, and so the rest must be too.
        self._has_variants |= rules != self._options.rules and not is_plain(rules)
        if not self._has_variants:
            self.grids(grids, rules)
        elif self._is_held:
            self._held.append(chunk)
        elif self._options.style == "line":
            self._put(b"".join(encode_with_rules([[chunk]], self._suffix)))
        else:
            for grid in chunk.givens:
                self.text(f"# {rules!r}\n")
                self.grids(grid, rules)

    def no_grid(self, rules: Rules) -> None:
        """Keep the place of a puzzle that failed."""
        self.grids(np.zeros(rules.size**2, np.uint8), rules)

    def text(self, text: str) -> None:
        if self._is_held:
            raise ValueError(f"a {self._suffix} file cannot hold pencil marks")
        self._put(text.encode())

    def finish(self) -> None:
        if self._is_held:
            self.grids(
                np.zeros(0, np.uint8),
                self._held[0].rules_of(0) if self._held else self._options.rules,
            )
            for block in encode([[chunk] for chunk in self._held], self._suffix):
                self._put(block)

    def failure(self, message: str) -> None:
        self.has_failures = True
        if self._bar is None:
            tell(message)
        else:
            self._bar.write(message, file=sys.stderr)

    def refuse_as_input(self, name: str, file: IO[bytes]) -> None:
        """Answers that are appended to their own input would be read in turn, without end."""
        try:
            ours, theirs = os.fstat(self._file.fileno()), os.fstat(file.fileno())
        except OSError:
            return
        if stat.S_ISREG(ours.st_mode) and os.path.samestat(ours, theirs):
            raise ValueError(f"{name}: the input is also the output; -o can replace it")

    @contextmanager
    def progress(self, name: str, *, is_typed: bool = False) -> Iterator[None]:
        """Show a bar on a terminal, unless it would run into typing or the answers."""
        if is_typed or sys.stderr is None or not sys.stderr.isatty() or self._file.isatty():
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
        try:
            self._write(data)
            self._file.flush()
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # Its word for the same.
                raise BrokenPipeError from None
            raise


def tell(message: str) -> None:
    """Print to standard error. The answers go on even if nobody is listening there."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(message, file=sys.stderr)


def _standard_output() -> IO[bytes]:
    """Unbuffered, so that after Ctrl-C or a closed pipe there is nothing left to flush."""
    if sys.stdout is None:
        raise ValueError("standard output is closed")
    return open(sys.stdout.fileno(), "wb", buffering=0, closefd=False)


@contextmanager
def open_output(options: Namespace) -> Iterator[Output]:
    """Standard output, or the file of `-o`, which appears only once it is complete."""
    suffix = suffix_of(options.output)
    writes_grids = "style" in options
    if suffix == ".npy" and not writes_grids:
        raise ValueError(f"{options.command} writes text, so its output cannot be a .npy file")
    if suffix in BINARY_SUFFIXES and not writes_grids:
        warn_caller(f"{options.command} does not write {suffix}: the file holds plain text")
    warn_if_foreign(suffix)
    with _standard_output() if options.output == "-" else replacing(options.output) as file:
        output = Output(file, options)
        yield output
        output.finish()
