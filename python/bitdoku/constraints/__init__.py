"""The rules of variant Sudoku, to pass to `Rules`.

A cell is `(row, column)` counted from 0, or a name such as `"r1c2"` counted from 1. Several cells
are a list of those, or one string such as `"r1c1 r1c2"`. Digits may repeat unless a rule says not.
"""

from .._constraint import Constraint
from ._areas import Cage, Clone, ExtraRegion, Quadruple
from ._automata import Automaton, Regex
from ._composites import AllOf, AnyOf
from ._connected import Chaos, Connected
from ._counts import Contains, CountingCircles, Given, SameDigits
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
from ._sums import EqualSums, Sum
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

# isort: split
# Rare rules that readers of other formats make. They are here for pickles to find.
from ._connected import ChaosArrow, ChaosCount  # noqa: F401
from ._counts import CountDistinct  # noqa: F401
from ._lines import Lunchbox  # noqa: F401
from ._outside import FullRank  # noqa: F401
from ._whole_grid import UntiedRanks  # noqa: F401

# fmt: off
__all__ = [
    "XV", "AllOf", "AntiKing", "AntiKnight", "AnyOf", "Arrow", "Automaton", "Between", "BoxIndexer",
    "Cage", "Chaos", "Clone", "ColumnIndexer", "Connected", "Constraint", "Contains",
    "CountingCircles", "Custom", "Diagonal", "Difference", "DisjointGroups", "DoubleArrow",
    "Entropic", "EqualSums", "Even", "ExtraRegion", "Given", "Hidden", "LittleKiller", "Lockout",
    "Maximum", "Minimum", "Modular", "Nabner", "NegativeRatio", "NegativeXV", "NonConsecutive",
    "Odd", "Palindrome", "Quadruple", "Ratio", "Regex", "RegionSum", "Renban", "RowIndexer",
    "SameDigits", "Sandwich", "Skyscraper", "SlowThermo", "Sum", "Thermo", "Whispers", "Windoku",
    "XSum", "Zipper",
]
# fmt: on
