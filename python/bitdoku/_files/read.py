"""Reading every puzzle of a file or of pasted text."""

import io
import operator
import os
import re
import sys
from collections.abc import Generator
from contextlib import closing
from itertools import chain, repeat
from typing import IO, Any, Literal

import numpy as np
from numpy.typing import NDArray

from .. import _exchange
from .._grid import Grid
from .._options import is_lenient
from .._rules import RulesLike, as_rules
from .._text.cells import tidy, without_symbols
from .._text.found import Damage, Run, collect, intact
from .._text.reading import Reading
from .sources import proven, scan, start_reading
from .streams import Path

_LONGEST_NAME = 255
"""Of a file or a folder. A whole path may have sixteen times as many characters."""


def read(
    source: Path | IO[Any],
    *,
    rules: RulesLike = None,
    column: str | int | None = None,
    candidates: bool = False,
    unread: Literal["keep", "ignore"] = "keep",
    errors: Literal["raise", "blank"] = "raise",
    encoding: str = "utf-8-sig",
) -> NDArray[Any]:
    """Read every puzzle of a path, an open file or pasted text, as a uint8 array (n, 9, 9).

    The form is recognised from the content: one puzzle a line, CSV, laid-out grids, a spreadsheet's
    range, JSON, Python lists, XML, `.npy`, Parquet or a workbook, any of them compressed.

    `rules` gives another size or shape, which is never guessed. `column` picks a table's column, by
    name or by index from 0. `candidates=True` gives a bool array (n, 9, 9, 9), and is needed for
    pencil marks. `encoding` decodes a path or a binary file.

    A damaged puzzle raises `InvalidPuzzleError` with its line and cause, and so does one with
    constraints, which needs `load`. So does one with parts that were not understood, unless it has
    exactly one solution without them, or `unread="ignore"` or `column` is given. With
    `errors="blank"`, each of these keeps its place as an empty grid. Givens that clash are read as
    they stand.
    """
    reading = start_reading(
        as_rules(rules),
        _as_column(column),
        candidates=bool(candidates),
        keeps_rules=False,
        unread=unread,
    )
    lenient, rules = is_lenient(errors, "blank"), reading.stated
    blank = Run(np.zeros((1, *rules.shape), np.uint8), rules)
    with closing(_scan(source, reading, encoding)) as found:
        items = chain.from_iterable(map(proven, found))
        kept = (blank if lenient and isinstance(item, Damage) else item for item in items)
        return collect(kept, rules, bool(candidates))


def load(
    source: Path | IO[Any] | dict[str, Any] | list[dict[str, Any]],
    *,
    rules: RulesLike = None,
    column: str | int | None = None,
    unread: Literal["keep", "ignore"] = "keep",
    encoding: str = "utf-8-sig",
) -> list[Grid]:
    """Read as `read` does, but give a `Grid` for each puzzle, so that it keeps its rules.

    f-puzzles JSON, ISS text, JSudoku killers and links to f-puzzles, SudokuPad, SudokuMaker or ISS
    state their own size and constraints. Any other puzzle gets `rules`. The JSON may be parsed
    already. Nothing goes to the network.

    `Grid.unread` names any parts that were not understood, and so may be rules. `unread="ignore"`
    takes what was read as the whole puzzle, and so does `column`.
    """
    if isinstance(source, dict | list):
        import json

        source = io.StringIO(json.dumps(source))
    reading = start_reading(
        as_rules(rules), _as_column(column), candidates=False, keeps_rules=True, unread=unread
    )
    with closing(_scan(source, reading, encoding)) as found:
        return [
            Grid._of(run.rules, puzzle.tobytes(), None, parts, heading)
            for run in intact(found, allows_marks=False)
            for puzzle, parts, heading in zip(
                run.puzzles, run.unread or repeat(None), run.headings or repeat(None), strict=False
            )
        ]


def _as_column(column: str | int | None) -> str | int | None:
    return column if column is None or isinstance(column, str) else operator.index(column)


def _scan(
    source: Path | IO[Any], reading: Reading, encoding: str
) -> Generator[Run | Damage, None, None]:
    if isinstance(source, str) and is_pasted(source, reading.stated.size):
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
    # Windows drops the dots at the end of a name, so an empty grid would be the current folder.
    if os.path.exists(source) and not (sys.platform == "win32" and source.endswith(".")):
        return False
    if re.search(r"[\r\n]|\A\s*(\[[\[\"'{]|\{[\"']|<|https?://)", source):
        return True
    if (
        max(map(len, re.split(r"[/\\]", source))) > _LONGEST_NAME
        or len(source) > 16 * _LONGEST_NAME
    ):
        return True
    start = tidy(source[:1000]).strip()
    # These are puzzles too, if of another size, and are owed a better error than a missing file's.
    if re.fullmatch(r"[0-9.]{16,}|[0-9.A-Ya-y]{100,}|.*[0-9.]{81}.*", start):
        return True
    others = start.translate(without_symbols(size))
    cells, letters = len(start) - len(others), sum(map(str.isalpha, others))
    return (cells >= min(50, size**2 - size) and cells > 4 * letters) or _exchange.recognizes(
        source
    )
