"""The rules of variant Sudoku, to pass to `Rules`.

A cell is `(row, column)` counted from 0, or a name such as `"r1c2"` counted from 1. Several cells
are a list of those, or one string such as `"r1c1 r1c2"`. Digits may repeat unless a rule says not.
"""

from .._constraint import Constraint
from ._areas import Cage, Clone, ExtraRegion, Quadruple
from ._custom import Custom
from ._dots import XV, Difference, Ratio
from ._hidden import Hidden
from ._lines import (
    Arrow,
    Between,
    DoubleArrow,
    Entropic,
    Lockout,
    Modular,
    Nabner,
    Palindrome,
    RegionSum,
    Renban,
    SlowThermo,
    Thermo,
    Whispers,
    Zipper,
)
from ._marks import BoxIndexer, ColumnIndexer, Even, Maximum, Minimum, Odd, RowIndexer
from ._outside import LittleKiller, Sandwich, Skyscraper, XSum
from ._whole_grid import (
    AntiKing,
    AntiKnight,
    Diagonal,
    DisjointGroups,
    NegativeRatio,
    NegativeXV,
    NonConsecutive,
    Windoku,
)

# fmt: off
__all__ = [
    "XV", "AntiKing", "AntiKnight", "Arrow", "Between", "BoxIndexer", "Cage", "Clone",
    "ColumnIndexer", "Constraint", "Custom", "Diagonal", "Difference", "DisjointGroups",
    "DoubleArrow", "Entropic", "Even", "ExtraRegion", "Hidden", "LittleKiller", "Lockout",
    "Maximum", "Minimum", "Modular", "Nabner", "NegativeRatio", "NegativeXV", "NonConsecutive",
    "Odd", "Palindrome", "Quadruple", "Ratio", "RegionSum", "Renban", "RowIndexer", "Sandwich",
    "Skyscraper", "SlowThermo", "Thermo", "Whispers", "Windoku", "XSum", "Zipper",
]
# fmt: on
