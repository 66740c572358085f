"""Reading puzzles from files and text. docs/files.md gives the rules.

sources    an open file to chunks: gzip and decoding
text       chunks to lines; runs of plain ones go to the native scanner
sorter     what each line is; `lines` reads one-line puzzles, `rows` and `grids` the others,
           whose `labels` are dropped
documents  JSON and Python, whose `values` hold the puzzles; `markup` is XML, `arrays` .npy
"""

import operator
import os
import re
from collections.abc import Iterable
from typing import IO, TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._errors import CandidatesError, InvalidPuzzleError
from .cells import CELLS, tidy
from .found import Damage, Run
from .sources import as_utf8, scan
from .text import scan_text

if TYPE_CHECKING:
    from .._write import Path

__all__ = ["Damage", "Run", "is_pasted", "parse_text", "read", "scan"]

_CANDIDATES_OF_VALUE = np.vstack([np.ones(9, np.bool_), np.eye(9, dtype=np.bool_)])


def read(
    source: "Path | IO[Any]",
    *,
    column: str | int | None = None,
    candidates: bool = False,
    encoding: str = "utf-8-sig",
) -> NDArray[Any]:
    """Read every puzzle of a path, an open file or pasted text, as a uint8 array (n, 9, 9).

    The form is recognised from the content: one puzzle a line, CSV, laid-out grids, a spreadsheet's
    range, JSON, Python lists, OpenSudoku XML or `.npy`, any of them gzipped.

    `column` picks a table's column, by name or by index from 0. `candidates=True` gives a bool
    array (n, 9, 9, 9), and is needed for pencil marks. `encoding` decodes a path or a binary file.

    A damaged puzzle raises `InvalidPuzzleError` with its line and cause. Givens that clash are read
    as they stand.
    """
    if column is not None and not isinstance(column, str):
        column = operator.index(column)
    if isinstance(source, str) and is_pasted(source):
        return _collect(scan_text(iter([as_utf8(source)]), column), candidates)
    if isinstance(source, str | bytes | os.PathLike):
        with open(source, "rb") as file:
            return _collect(scan(file, column, encoding), candidates)
    if not hasattr(source, "read"):
        raise TypeError(
            f"expected a path, an open file or text, not {type(source).__name__}; "
            "to_array converts puzzles that are already in memory"
        )
    return _collect(scan(source, column, encoding), candidates)


def parse_text(text: str) -> NDArray[Any]:
    """Read text as uint8 (n, 9, 9), or as bool (n, 9, 9, 9) if it holds any pencil marks."""
    found = list(scan_text(iter([as_utf8(text)]), None))
    return _collect(found, any(isinstance(item, Run) and item.has_marks for item in found))


def is_pasted(source: str) -> bool:
    """Whether a string is puzzles, and not the name of a file."""
    if os.path.exists(source):
        return False
    start = tidy(source[:1000])
    cells = sum(char in CELLS for char in start)
    is_mostly_cells = cells >= 50 and cells > 4 * len(re.findall("[A-WYZa-wyz]", start))
    return is_mostly_cells or re.search(r"[\r\n]|\A\s*(\[[\[\"']|\{[\"']|<)", source) is not None


def _collect(found: Iterable[Run | Damage], candidates: bool) -> NDArray[Any]:
    # A bytearray grows in place, where joining blocks would take twice the memory.
    data = bytearray()
    count = 0
    for item in found:
        if isinstance(item, Damage):
            raise InvalidPuzzleError(item.cause, count, item.line)
        puzzles = item.puzzles
        if item.has_marks and not candidates:
            cause = "these are pencil marks: read them with candidates=True"
            raise CandidatesError(cause, count, item.line_of(0))
        if candidates and not item.has_marks:
            puzzles = _CANDIDATES_OF_VALUE[puzzles]
        data += puzzles.reshape(-1).data
        count += len(puzzles)
    if candidates:
        return np.frombuffer(data, np.bool_).reshape(-1, 9, 9, 9)
    return np.frombuffer(data, np.uint8).reshape(-1, 9, 9)
