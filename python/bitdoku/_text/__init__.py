"""Text to cells. docs/files.md gives the rules.

A text is plain lines, unless a document opens before its first puzzle.

stream     the way in
plain      cuts lines, and leaves runs of ordinary ones to the native scanner
sorter     what each line is: one of the `titles`, a puzzle in `lines` or `tables`, or one of the
           `rows` that `blocks` group and `grids` read, once their `labels` are dropped
documents  `json_text`, Python `literals` and `markup`
series     their values, a batch at a time; `records` finds the puzzles among them, which are
           `values` in lists or `strings`, where a grid may lie in `prose`
cells      words to values, which is how every form ends
reading    what the caller asked for, which all of them consult
"""

from typing import Any

from numpy.typing import NDArray

from .._rules import Rules
from .cells import as_utf8
from .found import Run, collect
from .reading import CountSolutions, Reading
from .stream import scan_text

__all__ = ["parse_text"]


def parse_text(text: str, rules: Rules, count_solutions: CountSolutions) -> NDArray[Any]:
    """Read text as uint8 (n, size, size), or bool (n, size, size, size) if it has pencil marks."""
    found = list(scan_text([as_utf8(text)], Reading(rules, count_solutions)))
    return collect(found, rules.size, any(isinstance(i, Run) and i.has_marks for i in found))
