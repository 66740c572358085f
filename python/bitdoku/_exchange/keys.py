"""What f-puzzles, with the extensions of Rangsk's SudokuSolver, calls each constraint."""

from .. import constraints as c
from .._constraint import Constraint, Marks, OnCells, Outside

FLAGS: dict[str, Constraint] = {
    "diagonal+": c.Diagonal("rising"),
    "diagonal-": c.Diagonal("falling"),
    "antiknight": c.AntiKnight(),
    "antiking": c.AntiKing(),
    "disjointgroups": c.DisjointGroups(),
    "nonconsecutive": c.NonConsecutive(),
}
NEGATIVES: dict[str, Constraint] = {"ratio": c.NegativeRatio(), "xv": c.NegativeXV()}
"""What the list under "negative" may hold."""

LINES: dict[str, type[OnCells]] = {
    "thermometer": c.Thermo,
    "slowthermometer": c.SlowThermo,
    "palindrome": c.Palindrome,
    "betweenline": c.Between,
    "renban": c.Renban,
    "whispers": c.Whispers,
    "regionsumline": c.RegionSum,
    "entropicline": c.Entropic,
    "modularline": c.Modular,
    "nabner": c.Nabner,
    "zipperline": c.Zipper,
    "doublearrow": c.DoubleArrow,
    "lockout": c.Lockout,
}
CELL_MARKS: dict[str, type[Marks]] = {
    "odd": c.Odd,
    "even": c.Even,
    "minimum": c.Minimum,
    "maximum": c.Maximum,
}
AREAS: dict[str, type[OnCells]] = {
    "extraregion": c.ExtraRegion,
    "rowindexer": c.RowIndexer,
    "columnindexer": c.ColumnIndexer,
    "boxindexer": c.BoxIndexer,
}
DOTS: dict[str, type[c.Difference | c.Ratio]] = {"difference": c.Difference, "ratio": c.Ratio}
CLUES: dict[str, type[Outside]] = {
    "sandwichsum": c.Sandwich,
    "xsum": c.XSum,
    "skyscraper": c.Skyscraper,
}

KINDS: dict[str, type[Constraint]] = {
    **LINES,
    **CELL_MARKS,
    **AREAS,
    **DOTS,
    **CLUES,
    "killercage": c.Cage,
    "arrow": c.Arrow,
    "xv": c.XV,
    "littlekillersum": c.LittleKiller,
    "clone": c.Clone,
    "quadruple": c.Quadruple,
}
"""Every key that holds a list of constraints."""

DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
