"""Draw the picture beside each example in the tables of docs/variants.md."""

import re
from pathlib import Path

import numpy as np

import bitdoku
from bitdoku import Grid, Rules
from bitdoku import constraints as c

DOCS = Path(__file__).parents[1] / "docs"
ROW = re.compile(r'^\| <img src="(constraints/\w+\.svg)".*?> \| `(.+?)`', re.MULTILINE)

# A rule with nothing to draw is shown by two digits that break it.
BREACHES = {
    "AntiKnight": ".... 1... ..1. ....",
    "AntiKing": ".... .1.. ..1. ....",
    "DisjointGroups": "1... .... ..1. ....",
    "NonConsecutive": ".... .23. .... ....",
    "NegativeRatio": ".... .24. .... ....",
    "NegativeXV": ".... .14. .... ....",
}
REACH_FURTHER = (c.Minimum, c.Maximum, c.RowIndexer, c.ColumnIndexer, c.BoxIndexer)


def illustrate(example: str) -> Grid:
    """A 4x4 grid with one constraint, and digits that keep it in the cells that it concerns."""
    rule = eval(example, dict(vars(c)))
    rules = Rules(4, rule)
    if breach := BREACHES.get(type(rule).__name__):
        return Grid(breach.split(), rules=rules)
    solution = bitdoku.solve(np.zeros((4, 4), np.uint8), rules=rules)
    cells = rule._covered(Rules(4)._shape)
    if not cells or isinstance(rule, REACH_FURTHER):
        return Grid(solution, rules=rules)
    shown = [[(row, column) in cells for column in range(4)] for row in range(4)]
    return Grid(solution * shown, rules=rules)


if __name__ == "__main__":
    (DOCS / "constraints").mkdir(exist_ok=True)
    for name, example in ROW.findall((DOCS / "variants.md").read_text(encoding="utf-8")):
        (DOCS / name).write_text(illustrate(example).to_svg(theme="light"), encoding="utf-8")
