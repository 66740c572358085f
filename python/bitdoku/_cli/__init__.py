"""The `bitdoku` command. docs/command-line.md describes it."""

import gc
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from .._files.book import Book
from .._files.formats import suffix_of
from .arguments import parse_arguments
from .book import BookOutput
from .output import Output, open_target, tell

# As a shell reports a program that a signal ends.
_SIGNALLED = 128
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 if all is done, 1 if some puzzle failed, and else 2."""
    if argv is None:  # The process is the command's, and its exit need not sweep the imports.
        gc.freeze()
    options = parse_arguments(argv)
    try:
        book = Book.planned(suffix_of(options.output), options.per_page, options.paper)
        with _ending_cleanly(), open_target(options) as file:
            output = BookOutput(file, options, book) if book else Output(file, options)
            options.run(options, output)
            output.finish()
    except KeyboardInterrupt:
        return _SIGNALLED + signal.SIGINT
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:
        where = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{where}{error.strerror or error}")
    except (ValueError, OverflowError, ImportError) as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory")
    return 1 if output.has_failures else 0


@contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Unwind when told to end, so that no draft of the output is left behind."""

    def end(number: int, _: object) -> None:
        raise SystemExit(_SIGNALLED + number)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = []
    with suppress(ValueError):  # Only the main thread may handle signals.
        for number in numbers:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, end)
                taken.append(number)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _fail(message: str) -> int:
    tell(f"bitdoku: {message}")
    return 2
