"""Positions from real solutions, where each technique must fire and where it must not.

A line of tests/data/techniques.txt has the technique, `fires` or `silent`, a puzzle, the
candidates that are gone besides, and the technique's outcome: `=931` places 1 in r9c3, and
`931,941` removes 1 from r9c3 and r9c4. `-` is nothing.
"""

from typing import NamedTuple

import bitdoku
from helpers.support import DATA


class TechniqueCase(NamedTuple):
    technique: str
    fires: bool
    puzzle: str
    gone: list
    placements: list
    eliminations: list

    @property
    def ladder(self):
        """The modern ladder, unless only Sudoku Explainer's would use the technique."""
        is_old = self.technique.startswith("direct_") or self.technique.endswith("_cycle")
        return "explainer" if is_old or self.technique == "forcing_chain" else "modern"

    def board(self):
        board = bitdoku.Board(self.puzzle)
        for candidate in self.gone:
            board.eliminate(*candidate)
        return board

    def step(self):
        return bitdoku.hint(self.board(), techniques=[self.technique], ladder=self.ladder)


def technique_cases():
    for line in (DATA / "techniques.txt").read_text().splitlines():
        technique, verdict, puzzle, gone, outcome = line.split()
        effects = _candidates(outcome.lstrip("="))
        split = (effects, []) if outcome.startswith("=") else ([], effects)
        yield TechniqueCase(technique, verdict == "fires", puzzle, _candidates(gone), *split)


def _candidates(text):
    triples = [] if text == "-" else text.split(",")
    return [(int(row) - 1, int(column) - 1, int(digit)) for row, column, digit in triples]
