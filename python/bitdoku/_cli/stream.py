"""Puzzles from the files named, answered in order as they arrive."""

import io
import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import IO, Any, TypeVar

from numpy.typing import NDArray

from .._errors import SudokuError
from .._files.formats import UnfitOutput
from .._files.read import is_pasted
from .._files.sources import proven, scan, start_reading
from .._files.streams import CHUNK_BYTES
from .._rules import Rules
from .._text.found import Damage, Run
from .output import Output

T = TypeVar("T")

_MOST_AT_ONCE = 1 << 16
_LARGE_FILE = 8 << 20

Answer = Callable[[NDArray[Any], Rules], None]
"""Writes the answers to some puzzles, or raises for the first that fails and writes nothing."""


class Pace:
    """How many puzzles to take at once.

    It grows while calls are quick, so that slow work still shows its answers early, and it falls
    after a failure, so that a file full of them does not start the same work over and over.
    """

    def __init__(self, most: int = _MOST_AT_ONCE) -> None:
        self.size = min(16, most)
        self._most = most
        self._last_call = time.monotonic()

    def note_success(self, count: int) -> None:
        now = time.monotonic()
        if count == self.size and now - self._last_call < 0.2:
            self.size = min(2 * self.size, self._most)
        self._last_call = now

    def note_failure(self, successes: int) -> None:
        self.size = successes + 1


def answer_files(
    options: Namespace,
    output: Output,
    answer: Answer,
    keep_place: Callable[[Rules], None],
    most: int = _MOST_AT_ONCE,
) -> None:
    """Answer every puzzle. For one that fails, call `keep_place` and report it."""
    pace = Pace(most)
    for source in options.files or ["-"]:
        name, opened, encoding = _open(source, options)
        with opened as file, output.progress(name, is_typed=file.isatty()):
            output.refuse_as_input(name, file)
            done = 0
            try:
                for item, share_read in _read(file, options, encoding):
                    count = 1 if isinstance(item, Damage) else len(item.puzzles)
                    total = round((done + count) / share_read) if share_read else None
                    rules = options.rules if isinstance(item, Damage) else item.rules
                    output.expect(() if isinstance(item, Damage) else item.headings or ())
                    for step in _steps(answer, item, pace, options):
                        if isinstance(step, Damage):
                            keep_place(rules)
                            output.failure(f"{name}: {SudokuError(step.cause, done, step.line)}")
                        count = 1 if isinstance(step, Damage) else step
                        output.advance(count, total)
                        done += count
            except SudokuError as error:
                raise ValueError(f"{name}: {error}") from None


def _steps(
    answer: Answer, item: Run | Damage, pace: Pace, options: Namespace
) -> Iterator[int | Damage]:
    for part in proven(item):
        yield from [part] if isinstance(part, Damage) else _try(answer, part, pace, options)


def _try(answer: Answer, run: Run, pace: Pace, options: Namespace) -> Iterator[int | Damage]:
    """Answer a run, and yield the size of each part answered and each failure, in order."""
    start = 0
    while start < len(run.puzzles):
        puzzles = run.puzzles[start : start + pace.size]
        try:
            answer(puzzles, run.rules)
        except UnfitOutput:
            raise
        except ValueError as failure:
            # A command that is not for a puzzle's own rules fails for that puzzle alone.
            if not isinstance(failure, SudokuError) and run.rules == options.rules:
                raise
            error = failure if isinstance(failure, SudokuError) else SudokuError(str(failure))
            successes = error.index or 0
            if successes:
                answer(puzzles[:successes], run.rules)
                yield successes
            cause = error.cause
            if (
                run.rules.size > 9 and run.rules._shape.is_square
            ):  # The file may count from 0, or spell its digits as letters.
                cause = re.sub(r"^digit \d+(?= appears)", "one digit", cause)
            yield Damage(cause, run.line_of(start + successes))
            pace.note_failure(successes)
            start += successes + 1
        else:
            yield len(puzzles)
            pace.note_success(len(puzzles))
            start += len(puzzles)


def _open(source: str, options: Namespace) -> tuple[str, AbstractContextManager[IO[bytes]], str]:
    if source == "-":
        if sys.stdin is None:
            raise ValueError("standard input is closed")
        _widen_pipe(sys.stdin)
        return "<stdin>", nullcontext(sys.stdin.buffer), options.encoding
    if is_pasted(source, options.rules.size):
        return "<argument>", io.BytesIO(source.encode(errors="replace")), "utf-8"
    return source, open(source, "rb"), options.encoding


def _widen_pipe(file: IO[str]) -> None:
    """A pipe's usual 64 KiB hold too few puzzles to share among threads."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # It is no pipe, or may not grow.
            fcntl.fcntl(file, fcntl.F_SETPIPE_SZ, CHUNK_BYTES)


def _read(
    file: IO[bytes], options: Namespace, encoding: str
) -> Iterator[tuple[Run | Damage, float]]:
    """What a file holds, each with the share of the file read so far, or 0 if that is unknown."""
    size = 0
    with suppress(OSError):
        size = os.fstat(file.fileno()).st_size if file.seekable() else 0
    reading = start_reading(
        options.rules,
        options.column,
        candidates=None,
        keeps_rules=True,
        unread=options.unread,
        is_live=not file.seekable(),
    )
    found = scan(file, reading, encoding)
    items = ((item, file.tell() / size if size else 0) for item in found)
    # Never a pipe or a keyboard, which could keep the thread waiting after `end`.
    is_worth_a_thread = size > _LARGE_FILE and getattr(options, "threads", 1) != 1
    return _ahead(items) if is_worth_a_thread else items


def _ahead(items: Iterator[T]) -> Iterator[T]:
    """Make each item on another thread while the one before it is in use."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, items, None)
        while (item := coming.result()) is not None:
            coming = pool.submit(next, items, None)
            yield item
