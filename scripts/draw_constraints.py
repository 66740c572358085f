"""Draw the picture beside each example in the tables of docs/variants.md."""

import re
from pathlib import Path

import numpy as np

import bitdoku
from bitdoku import Grid, Rules
from bitdoku import constraints as c
from bitdoku._draw.svg import draw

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
# Left to itself, the solver would find regions that are just the rows, and shade nothing.
COMPANIONS = {
    "Chaos": [c.Given(f"region.{cell}", 1) for cell in ("r1c2", "r1c3", "r2c1")],
    "Hidden": [
        c.Given((*divmod(at, 4), "shade"), int(digit))
        for at, digit in enumerate("0000111000110000")
    ],
}
REACH_FURTHER = (c.Minimum, c.Maximum, c.RowIndexer, c.ColumnIndexer, c.BoxIndexer)


def illustrate(example: str) -> Grid:
    """A 4x4 grid with some constraints, and digits that keep them in the cells they concern."""
    constraints = eval(f"[{example}]", dict(vars(c)))
    name = type(constraints[0]).__name__
    rules = Rules(4, *constraints, *COMPANIONS.get(name, ()))
    if breach := BREACHES.get(name):
        return Grid(breach.split(), rules=rules)
    solution = bitdoku.solve(np.zeros((4, 4), np.uint8), rules=rules)
    cells = {cell for rule in constraints for cell in rule._covered(rules._shape)}
    if not cells or rules._shape.hidden or isinstance(constraints[0], REACH_FURTHER):
        return Grid(solution, rules=rules)
    shown = [[(row, column) in cells for column in range(4)] for row in range(4)]
    return Grid(solution * shown, rules=rules)


if __name__ == "__main__":
    (DOCS / "constraints").mkdir(exist_ok=True)
    for name, example in ROW.findall((DOCS / "variants.md").read_text(encoding="utf-8")):
        # The table's row says what a legend would.
        picture = draw(illustrate(example)._as_scene(), theme="light", has_key=False)
        (DOCS / name).write_text(picture, encoding="utf-8")
