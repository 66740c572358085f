"""Where answers, failures and progress go."""

import errno
import os
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from .._chunk import Chunk, Grids, is_plain
from .._draw.text import Style, file_text, pencil_mark_texts, rule_lines
from .._files.book import BOOK_SUFFIXES
from .._files.formats import (
    BINARY_SUFFIXES,
    DELIMITERS,
    JSON_SUFFIXES,
    UnfitOutput,
    encode,
    encode_with_rules,
    suffix_of,
)
from .._files.streams import writer_of
from .._files.targets import replacing
from .._format import to_string
from .._grid import Grid
from .._heading import Heading
from .._rules import Rules, as_rules


class Output:
    """Writes each answer through at once, since whoever asked may be waiting for it."""

    def __init__(self, file: IO[bytes], options: Namespace) -> None:
        self.has_failures = False
        self._file = file
        self._write = writer_of(file)
        self._options = options
        self._suffix = suffix_of(options.output)
        self._style: Style = (
            "line" if self._suffix in DELIMITERS else getattr(options, "style", "line")
        )
        self._is_held = "style" in options and self._suffix in (*BINARY_SUFFIXES, *JSON_SUFFIXES)
        self._held: list[Chunk] = []
        """The grids for a format that is written whole."""
        self._has_variants = False
        self._has_record = False
        self._headings: Iterator[Heading | None] = iter(())
        self._bar: Any = None

    def header(self, name: str) -> None:
        """A table needs one, or other programs take its first answer for it."""
        if self._suffix in DELIMITERS:
            self.text(f"{name}\n")

    def expect(self, headings: Sequence[Heading | None]) -> None:
        """Take note of the titles of the next puzzles, for a form that has a place for them."""
        self._headings = iter(headings)

    def next_heading(self) -> Heading | None:
        return next(self._headings, None)

    def _headed(self, chunk: Chunk) -> Chunk:
        return chunk._replace(headings=list(islice(self._headings, len(chunk.givens))) or None)

    def solved(self, puzzles: NDArray[Any], solutions: Grids, rules: Rules) -> None:
        self.grids(solutions, rules)

    def grids(self, grids: Grids, rules: Rules) -> None:
        """Write grids that need no rules with them, such as solutions."""
        if self._is_held:
            self._held.append(
                Chunk(_bare(rules), grids.reshape(-1, rules._shape.cell_count).copy())
            )
        else:
            self._put(file_text(grids, rules, blank=self._options.blank, style=self._style))

    def puzzles(self, grids: Grids, rules: Rules) -> None:
        """Write puzzles, with any rules of their own."""
        chunk = self._headed(Chunk(rules, grids.reshape(-1, rules._shape.cell_count)))
        style = self._style
        # Once a line is JSON, the file reads as JSON, and so the rest must be too.
        self._has_variants |= not is_plain(rules)
        if not self._has_variants:
            self.grids(grids, rules)
        elif self._is_held:
            self._held.append(chunk)
        elif style == "line":
            self._put(b"".join(encode_with_rules([[chunk]], self._suffix)))
        else:
            each = [Grid._of(rules, cells.tobytes()) for cells in chunk.givens]
            texts = to_string(each, blank=self._options.blank, style=style)
            self.text("".join(f"{text}\n\n" for text in texts))

    def pencil_marks(self, candidates: NDArray[np.bool_], rules: Rules) -> None:
        if self._is_held or self._suffix in DELIMITERS:
            raise UnfitOutput(f"a {self._suffix} file cannot hold pencil marks")
        below = "".join(f"{line}\n" for line in rule_lines(rules, has_frame=False))
        self.text("".join(f"{text}\n{below}\n" for text in pencil_mark_texts(candidates, rules)))

    def record(self, line: str) -> None:
        """Write one answer as a line of JSON."""
        if self._suffix == ".json" and self._has_record:
            raise UnfitOutput("a .json file holds one answer: write several to a .jsonl file")
        self._has_record = True
        self.text(f"{line}\n")

    def no_grid(self, rules: Rules) -> None:
        """Keep the place of a puzzle that failed."""
        put = self.puzzles if self._has_variants else self.grids
        put(np.zeros(rules._shape.cell_count, np.uint8), _bare(rules))

    def text(self, text: str) -> None:
        self._put(text.encode())

    def finish(self) -> None:
        if self._is_held:
            self.grids(
                np.zeros(0, np.uint8),
                self._held[0].rules_of(0) if self._held else self._options.rules,
            )
            parts = [[chunk] for chunk in self._held]
            for block in encode(parts, self._suffix, is_bare=not self._has_variants):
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


def _bare(rules: Rules) -> Rules:
    """As much of some rules as it takes to write a grid's digits."""
    if rules._shape.is_square:
        return as_rules(rules.size)
    return Rules(rules._size, digits=rules.digits, grids=rules.grids)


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


def _check_name(options: Namespace) -> None:
    """Refuse a name for the output that promises a format which it would not have."""
    suffix = suffix_of(options.output)
    if "style" in options:
        if suffix in DELIMITERS and options.blank in ',;|"#':
            raise ValueError(f"--blank {options.blank} would break the rows of a {suffix} file")
        return
    if "json" in options:
        fitting: tuple[str, ...] = JSON_SUFFIXES if options.json else ()
    else:
        fitting = () if options.command == "describe" else tuple(DELIMITERS)
    if (
        suffix in (*DELIMITERS, *JSON_SUFFIXES, *BINARY_SUFFIXES, *BOOK_SUFFIXES)
        and suffix not in fitting
    ):
        names = ", ".join([".txt", *fitting])
        raise ValueError(f"{options.command} writes text, and no {suffix} file: use {names}")


def open_target(options: Namespace) -> AbstractContextManager[IO[bytes]]:
    """Standard output, or the file of `-o`, which appears only once it is complete."""
    _check_name(options)
    return _standard_output() if options.output == "-" else replacing(options.output)
