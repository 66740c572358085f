"""The `bitdoku` command. docs/command-line.md describes it."""

import sys
from collections.abc import Sequence

from .arguments import parse_arguments
from .output import open_output

# As a shell reports a program that these signals end.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. The status is 0 if all is done, 1 if some puzzle failed, and else 2."""
    options = parse_arguments(argv)
    try:
        with open_output(options) as output:
            options.run(options, output)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:
        where = "" if error.filename is None else f"{error.filename}: "
        return _fail(f"{where}{error.strerror or error}")
    except ValueError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory")
    return 1 if output.has_failures else 0


def _fail(message: str) -> int:
    print(f"bitdoku: {message}", file=sys.stderr)
    return 2
