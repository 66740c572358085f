"""One of every constraint at 9x9, each with the f-puzzles entry that means the same."""

from bitdoku import constraints as c

LINE = ["R1C1", "R1C2", "R2C3"]
PAIR = ["R1C1", "R1C2"]
SQUARE = ["R1C1", "R1C2", "R2C1", "R2C2"]
WINDOWS = [
    {"cells": [f"R{top + r}C{left + k}" for r in range(3) for k in range(3)]}
    for top in (2, 6)
    for left in (2, 6)
]
LINES = {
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

SPELLINGS = [
    *((kind(LINE), {key: [{"lines": [LINE]}]}) for key, kind in LINES.items()),
    (c.Whispers(LINE, 4), {"whispers": [{"lines": [LINE], "value": "4"}]}),
    (c.Lockout(LINE, 6), {"lockout": [{"lines": [LINE], "value": "6"}]}),
    (c.Diagonal("rising"), {"diagonal+": True}),
    (c.Diagonal("falling"), {"diagonal-": True}),
    (c.AntiKnight(), {"antiknight": True}),
    (c.AntiKing(), {"antiking": True}),
    (c.DisjointGroups(), {"disjointgroups": True}),
    (c.NonConsecutive(), {"nonconsecutive": True}),
    (c.NegativeRatio(), {"negative": ["ratio"]}),
    (c.NegativeXV(), {"negative": ["xv"]}),
    (c.Windoku(), {"extraregion": WINDOWS}),
    (c.ExtraRegion(LINE), {"extraregion": [{"cells": LINE}]}),
    (c.Cage(LINE, 12), {"killercage": [{"cells": LINE, "value": "12"}]}),
    (c.Cage(LINE), {"killercage": [{"cells": LINE}]}),
    (c.Arrow("r1c1", LINE[1:]), {"arrow": [{"cells": LINE[:1], "lines": [LINE]}]}),
    (
        c.Arrow(PAIR, "r2c3 r2c4"),
        {"arrow": [{"cells": PAIR, "lines": [["R1C2", "R2C3", "R2C4"]]}]},
    ),
    (c.Difference(PAIR), {"difference": [{"cells": PAIR}]}),
    (c.Difference(PAIR, 3), {"difference": [{"cells": PAIR, "value": "3"}]}),
    (c.Ratio(PAIR), {"ratio": [{"cells": PAIR}]}),
    (c.Ratio(PAIR, 3), {"ratio": [{"cells": PAIR, "value": "3"}]}),
    (c.XV(PAIR, 10), {"xv": [{"cells": PAIR, "value": "X"}]}),
    (c.XV(PAIR, 5), {"xv": [{"cells": PAIR, "value": "V"}]}),
    (
        c.LittleKiller("r0c3", 7, "DL"),
        {
            "littlekillersum": [
                {"cell": "R0C3", "direction": "DL", "cells": ["R1C2", "R2C1"], "value": "7"}
            ]
        },
    ),
    (c.Sandwich("r0c3", 0), {"sandwichsum": [{"cell": "R0C3", "value": "0"}]}),
    (c.XSum("r3c10", 20), {"xsum": [{"cell": "R3C10", "value": "20"}]}),
    (c.Skyscraper("r10c3", 4), {"skyscraper": [{"cell": "R10C3", "value": "4"}]}),
    (c.Odd(PAIR), {"odd": [{"cell": cell} for cell in PAIR]}),
    (c.Even(PAIR), {"even": [{"cell": cell} for cell in PAIR]}),
    (c.Minimum(PAIR), {"minimum": [{"cell": cell} for cell in PAIR]}),
    (c.Maximum(PAIR), {"maximum": [{"cell": cell} for cell in PAIR]}),
    (c.RowIndexer(PAIR), {"rowindexer": [{"cells": PAIR}]}),
    (c.ColumnIndexer(PAIR), {"columnindexer": [{"cells": PAIR}]}),
    (c.BoxIndexer(PAIR), {"boxindexer": [{"cells": PAIR}]}),
    (c.Clone(PAIR, "r5c5 r5c6"), {"clone": [{"cells": PAIR, "cloneCells": ["R5C5", "R5C6"]}]}),
    (c.Quadruple(SQUARE, [1, 2]), {"quadruple": [{"cells": SQUARE, "values": [1, 2]}]}),
]

EVERY = [rule for rule, _ in SPELLINGS] + [
    c.Custom("r1c1", [(2,), (3,)]),
    c.Custom(PAIR, [(1, 2), (3, 5)]),
]

# Those that f-puzzles has no entry for.
GENERAL = [
    c.Given("r1c1", 2, 3),
    c.Sum(LINE, 4, [2, -1, 1]),
    c.EqualSums(PAIR, "r5c5"),
    c.Contains(SQUARE, [1, 2], exact=True),
    c.SameDigits(PAIR, "r5c5 r5c6"),
    c.CountingCircles("r1c1 r2c4 r3c7"),
    c.Regex(LINE, "[1-3]+9?", text="Low digits, and perhaps a 9"),
    c.Automaton(LINE, 0, [(0, 1, 1), (1, -1, 1), (1, 2, 1), (1, 3, 1)], [1], breaks=[1]),
    c.AnyOf(c.Thermo(LINE), c.AllOf(c.Odd(PAIR), c.Given("r2c3", 4))),
    c.AllOf(c.Renban(LINE), c.Sum(LINE, 6), text="A run that adds up to 6"),
    c.Connected(SQUARE, [1, 2, 3], size=2),
    c.Chaos(),
]
