"""Text to cells. docs/files.md gives the rules.

stream     chunks to lines; runs of plain ones go to the native scanner
sorter     what each line is; `lines` reads one-line puzzles, `rows` and `grids` the others,
           whose `labels` are dropped
documents  JSON and Python, whose `values` hold the puzzles; `markup` is XML
"""

from typing import Any

from numpy.typing import NDArray

from .._rules import Rules
from .found import Run, collect
from .judge import CountSolutions, Judge
from .stream import as_utf8, scan_text

__all__ = ["parse_text"]


def parse_text(text: str, rules: Rules, count_solutions: CountSolutions) -> NDArray[Any]:
    """Read text as uint8 (n, size, size), or bool (n, size, size, size) if it has pencil marks."""
    found = list(scan_text(iter([as_utf8(text)]), None, Judge(rules, count_solutions)))
    return collect(found, any(isinstance(item, Run) and item.has_marks for item in found))
