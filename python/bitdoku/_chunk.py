"""`Chunk`: puzzles in the form that the native functions take."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._heading import Heading
from ._lines import MALFORMED as MALFORMED
from ._regions import usual_box
from ._rules import CLASSIC, Rules
from ._unread import Unread

Grids: TypeAlias = NDArray[np.uint8]
"""C-contiguous (n, width) ranks of digits, with 0 for a blank or a hole."""

_FLAWS = ("has no solution", None, "has more than one solution", "breaks its rules")
"""For each status that `analyze` gives."""


class Chunk(NamedTuple):
    """Some puzzles, a row for each.

    Attributes:
        rules: Of every row, or a list with those of each. Sizes may then differ: a row uses its
            first `cell_count` columns, and the rest are 0.
        givens: The filled cells. A malformed puzzle keeps its row, with a value over its size.
        marks: None, or for each cell bit d - 1 if it may hold digit d.
        unread: None, or what each row has unread. See `doubts`.
        headings: None, or the title and author of each row.
    """

    rules: Rules | list[Rules]
    givens: Grids
    marks: NDArray[np.uint32] | None = None
    unread: Sequence[Unread | None] | None = None
    headings: Sequence[Heading | None] | None = None

    @classmethod
    def of_candidates(cls, rules: Rules, candidates: NDArray[np.bool_]) -> "Chunk":
        """The chunk of bool (..., rows, columns, digits). A cell's only candidate is given."""
        flags, shape = np.ascontiguousarray(candidates).view(np.uint8), rules._shape
        if shape.is_square:
            return cls(rules, *_native.pack_marks(flags, shape.width))
        flags = flags.reshape(-1, shape.cell_count, len(shape.digits)) != 0
        flags[:, list(shape.holes)] = False
        givens = np.where(flags.sum(axis=2) == 1, flags.argmax(axis=2) + 1, 0)
        marks = flags @ (1 << np.arange(len(shape.digits)))
        return cls(rules, givens.astype(np.uint8), marks.astype(np.uint32))

    def rules_of(self, row: int) -> Rules:
        return self.rules[row] if isinstance(self.rules, list) else self.rules

    def each_rules(self) -> list[Rules]:
        """The rules of each row."""
        return self.rules if isinstance(self.rules, list) else [self.rules] * len(self.givens)

    def distinct_rules(self) -> list[Rules]:
        """The rules of each row, or just those that all share."""
        return self.rules if isinstance(self.rules, list) else [self.rules]

    def row(self, row: int) -> "Chunk":
        """One puzzle as a chunk of its own."""
        rules = self.rules_of(row)
        cells = np.s_[row : row + 1, : rules._shape.cell_count]
        marks = None if self.marks is None else self.marks[cells]
        unread, headings = (
            self.unread and [self.unread[row]],
            self.headings and [self.headings[row]],
        )
        return Chunk(rules, self.givens[cells], marks, unread, headings)

    def take(self, rows: NDArray[np.intp]) -> "Chunk":
        """Some puzzles, in any order and any number of times."""
        rules = [self.rules[row] for row in rows] if isinstance(self.rules, list) else self.rules
        marks = None if self.marks is None else self.marks[rows]
        unread = self.unread and [self.unread[row] for row in rows]
        headings = self.headings and [self.headings[row] for row in rows]
        return Chunk(rules, self.givens[rows], marks, unread, headings)

    def needing_rules(self, stated: Rules | None = None) -> list[int]:
        """The rows whose bare digits would pass for another puzzle, unless read under `stated`.

        Every way from a puzzle to its digits asks this. A full grid has nothing left to answer.
        """
        if self.rules is CLASSIC or all(
            is_plain(it) or it == stated for it in self.distinct_rules()
        ):
            return []
        filled = np.count_nonzero(self.givens, axis=1).tolist()
        return [
            row
            for row, rules in enumerate(self.each_rules())
            if filled[row] < rules._shape.cell_count - len(rules._shape.holes)
            and not is_plain(rules)
            and rules != stated
        ]

    def doubts(
        self, job: _native.Job | None = None, solutions: Grids | None = None
    ) -> dict[int, str]:
        """The rows whose unread parts may matter, in order, each with the cause for an error.

        Such parts are shown not to matter if the puzzle, as read, has exactly one solution, and
        that is the stored one if there is one. The rows that were solved go into `solutions`.
        """
        marked = {row: unread for row, unread in enumerate(self.unread or ()) if unread}
        if not marked:
            return {}
        rows = np.array([*marked])
        grids, statuses = _native.analyze(job or _native.Job(), self.take(rows))
        if solutions is not None:
            solutions[rows] = grids
        return {
            row: f"what was not read may be a rule ({unread}), and without it the puzzle {flaw}; "
            'unread="ignore" on load or read (--unread ignore) takes the rest as the whole puzzle'
            for (row, unread), grid, status in zip(marked.items(), grids, statuses, strict=True)
            if (flaw := _FLAWS[status] or _mismatch(grid.tobytes(), unread.solution))
        }

    def patched(self, rows: dict[int, "Chunk"]) -> "Chunk":
        """This new chunk of givens, with some rows replaced by chunks of one puzzle."""
        if not rows or len(self.givens) == 1:
            return rows.get(0, self)
        rules, givens = list(self.each_rules()), self.givens
        for row, puzzle in rows.items():
            rules[row] = puzzle.rules_of(0)
        width = max(each._shape.cell_count for each in rules)
        givens = np.pad(givens[:, :width], ((0, 0), (0, max(width - givens.shape[1], 0))))
        for row, puzzle in rows.items():
            givens[row] = 0
            givens[row, : puzzle.givens.size] = puzzle.givens
        marks, unread, headings = None, None, None
        if marked := {row: each.marks for row, each in rows.items() if each.marks is not None}:
            marks = _plain_marks(rules, givens)
            for row, bits in marked.items():
                marks[row, : bits.size] = bits
        if parts := {row: each.unread[0] for row, each in rows.items() if each.unread}:
            unread = list(map(parts.get, range(len(givens))))
        if titled := {row: each.headings[0] for row, each in rows.items() if each.headings}:
            headings = list(map(titled.get, range(len(givens))))
        return Chunk(shared(rules), givens, marks, unread, headings)

    def sides(self) -> tuple[int, int]:
        """The rows and columns of every puzzle, for a result that is one array."""
        if not isinstance(self.rules, list):
            return self.rules.shape
        sides = {rules.shape for rules in self.distinct_rules()}
        if len(sides) > 1:
            raise mixed_sizes()
        return sides.pop()


def is_plain(rules: Rules) -> bool:
    """Whether the size of a grid tells all of its rules."""
    if rules.is_classic:
        return True
    is_bare = rules._shape.is_ordinary and not (rules.constraints or rules._jigsaw)
    return is_bare and rules._box == usual_box(rules.size)


def shared(rules: list[Rules]) -> Rules | list[Rules]:
    """The rules of some rows, as one if they are all the same."""
    first = rules[0]
    # Comparing rules that differ is slow, and the last is the likeliest to.
    return first if rules[-1] == first and rules.count(first) == len(rules) else rules


def mixed_sizes() -> ValueError:
    return ValueError("puzzles of different sizes do not fit one array: pass each size by itself")


def _mismatch(found: bytes, stored: bytes | None) -> str | None:
    if not stored or found.startswith(stored):
        return None
    differs = any(theirs not in (0, ours) for ours, theirs in zip(found, stored, strict=False))
    return "has another solution than the stored one" if differs else None


def _plain_marks(rules: list[Rules], givens: Grids) -> NDArray[np.uint32]:
    """The marks that add nothing to the givens."""
    sizes = np.array([len(each.digits) for each in rules], np.uint32)[:, None]
    counts = np.array([each._shape.cell_count for each in rules])[:, None]
    every = np.where(np.arange(givens.shape[1]) < counts, (1 << sizes) - 1, 0)
    lone = np.uint32(1) << np.minimum(givens, sizes) >> 1
    return np.where(givens, lone, every).astype(np.uint32)
