"""Reading every puzzle of a file or of pasted text."""

import io
import operator
import os
import re
from collections.abc import Generator
from contextlib import closing
from typing import IO, Any

from numpy.typing import NDArray

from .. import _exchange
from .._grid import Grid
from .._rules import RulesLike, as_rules
from .._text.cells import count_symbols, tidy
from .._text.found import Damage, Run, collect, intact
from .._text.reading import Reading
from .sources import scan, start_reading
from .streams import Path


def read(
    source: Path | IO[Any],
    *,
    rules: RulesLike = None,
    column: str | int | None = None,
    candidates: bool = False,
    encoding: str = "utf-8-sig",
) -> NDArray[Any]:
    """Read every puzzle of a path, an open file or pasted text, as a uint8 array (n, 9, 9).

    The form is recognised from the content: one puzzle a line, CSV, laid-out grids, a spreadsheet's
    range, JSON, Python lists, XML, `.npy`, Parquet or a workbook, any of them compressed.

    `rules` gives another size, which is never guessed. `column` picks a table's column, by name or
    by index from 0. `candidates=True` gives a bool array (n, 9, 9, 9), and is needed for pencil
    marks. `encoding` decodes a path or a binary file.

    A damaged puzzle raises `InvalidPuzzleError` with its line and cause, and so does one with
    constraints, which needs `load`. Givens that clash are read as they stand.
    """
    reading = start_reading(
        as_rules(rules), _as_column(column), candidates=bool(candidates), keeps_rules=False
    )
    with closing(_scan(source, reading, encoding)) as found:
        return collect(found, reading.size, bool(candidates))


def load(
    source: Path | IO[Any] | dict[str, Any] | list[dict[str, Any]],
    *,
    rules: RulesLike = None,
    column: str | int | None = None,
    encoding: str = "utf-8-sig",
) -> list[Grid]:
    """Read as `read` does, but give a `Grid` for each puzzle, so that it keeps its rules.

    f-puzzles JSON, f-puzzles and SudokuPad links, and JSudoku killers state their own size and
    constraints. Any other puzzle gets `rules`. The JSON may be parsed already. Nothing goes to
    the network.
    """
    if isinstance(source, dict | list):
        import json

        source = io.StringIO(json.dumps(source))
    reading = start_reading(as_rules(rules), _as_column(column), candidates=False, keeps_rules=True)
    with closing(_scan(source, reading, encoding)) as found:
        runs = intact(found, allows_marks=False)
        return [Grid._of(run.rules, puzzle.tobytes()) for run in runs for puzzle in run.puzzles]


def _as_column(column: str | int | None) -> str | int | None:
    return column if column is None or isinstance(column, str) else operator.index(column)


def _scan(
    source: Path | IO[Any], reading: Reading, encoding: str
) -> Generator[Run | Damage, None, None]:
    if isinstance(source, str) and is_pasted(source, reading.size):
        yield from scan(io.StringIO(source, newline=""), reading, encoding)
    elif isinstance(source, str | bytes | os.PathLike):
        with open(source, "rb") as file:
            yield from scan(file, reading, encoding)
    elif hasattr(source, "read"):
        yield from scan(source, reading, encoding)
    else:
        raise TypeError(
            f"expected a path, an open file or text, not {type(source).__name__}; "
            "to_array converts puzzles that are already in memory"
        )


def is_pasted(source: str, size: int) -> bool:
    """Whether a string is puzzles, and not the name of a file."""
    if os.path.exists(source):
        return False
    start = tidy(source[:1000]).strip()
    cells = count_symbols(start, size)
    letters = sum(char.isalpha() for char in start) - count_symbols(
        re.sub(r"[\W\d_]", "", start), size
    )
    is_mostly_cells = cells >= min(50, size**2 - size) and cells > 4 * letters
    # These are puzzles too, if of another size, and are owed a better error than a missing file's.
    is_one_grid = re.fullmatch(r"[0-9.]{16,}|[0-9.A-Ya-y]{100,}|.*[0-9.]{81}.*", start) is not None
    is_text = re.search(r"[\r\n]|\A\s*(\[[\[\"'{]|\{[\"']|<|https?://)", source) is not None
    return is_mostly_cells or is_one_grid or is_text or _exchange.recognizes(source)
