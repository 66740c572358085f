"""Reading every puzzle of a file or of pasted text."""

import operator
import os
import re
from typing import IO, Any

from numpy.typing import NDArray

from .._text.cells import CELLS, tidy
from .._text.found import collect
from .._text.stream import as_utf8, scan_text
from .sources import JUDGE, Path, scan


def read(
    source: Path | IO[Any],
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
        return collect(scan_text(iter([as_utf8(source)]), column, JUDGE), candidates)
    if isinstance(source, str | bytes | os.PathLike):
        with open(source, "rb") as file:
            return collect(scan(file, column, encoding), candidates)
    if not hasattr(source, "read"):
        raise TypeError(
            f"expected a path, an open file or text, not {type(source).__name__}; "
            "to_array converts puzzles that are already in memory"
        )
    return collect(scan(source, column, encoding), candidates)


def is_pasted(source: str) -> bool:
    """Whether a string is puzzles, and not the name of a file."""
    if os.path.exists(source):
        return False
    start = tidy(source[:1000])
    cells = sum(char in CELLS for char in start)
    is_mostly_cells = cells >= 50 and cells > 4 * len(re.findall("[A-WYZa-wyz]", start))
    return is_mostly_cells or re.search(r"[\r\n]|\A\s*(\[[\[\"']|\{[\"']|<)", source) is not None
