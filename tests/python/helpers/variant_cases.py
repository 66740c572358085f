"""A small puzzle for each technique that classic Sudoku never needs."""

import bitdoku
from bitdoku import Rules
from bitdoku import constraints as c

LINES = Rules(
    6,
    c.Between("r1c1 r1c2 r2c3 r2c4"),
    c.Lockout("r4c1 r4c2 r5c3 r5c4", 3),
    c.Entropic("r2c6 r3c6 r4c6 r5c6 r6c5"),
)
OUTSIDE = Rules(
    6, c.Skyscraper("r2c0", 4), c.XSum("r0c4", 9), c.LittleKiller("r7c3", 7, "UR"), c.Even("r5c2")
)
HARD_DIAGONALS = "8......6.2...7...8.7...1..5...2..7....2..4...4...6...1.....2.................987."

# The rules, the variant and the seed that generate each puzzle.
RECIPES = {
    "common_peer_elimination": (6, "jigsaw", 18),
    "double_pointing": (6, "jigsaw", 4),
    "double_claiming": (6, "jigsaw", 23),
    "law_of_leftovers": (6, "jigsaw", 122),
    "last_cell": (6, "killer", 3),
    "cage_combination": (6, "killer", 0),
    "required_digit": (6, "killer", 95),
    "confined_digit": (9, "killer", 8),
    "blocked_combination": (6, "killer", 53),
    "killer_pair": (6, "killer", 292),
    "killer_triple": (6, "killer", 17),
    "innie": (6, "killer", 81),
    "outie": (6, "killer", 6),
    "innie_outie_difference": (9, "killer", 23),
    "cage_splitting": (6, "killer", 163),
    "sum_bounds": (OUTSIDE, None, 0),
    "arrow_bounds": (6, "arrow", 1),
    "sum_combination": (6, "arrow", 1),
    "thermometer_bounds": (6, "thermo", 0),
    "between_bounds": (LINES, None, 0),
    "lockout_bounds": (LINES, None, 0),
    "skyscraper_bounds": (OUTSIDE, None, 0),
    "line_combination": (6, "renban", 0),
    "line_classes": (LINES, None, 0),
    "sandwich_combination": (6, "sandwich", 0),
    "x_sum_combination": (OUTSIDE, None, 0),
    "partner": (6, "kropki", 0),
    "shared_exclusion": (6, "arrow", 1),
    "allowed_digits": (OUTSIDE, None, 1),
    "case_analysis": (LINES, None, 5),
    "forcing_net": ("6 diagonals", None, 7),
}
TECHNIQUES = [*RECIPES, "nested_forcing_net"]


def example(technique):
    """A puzzle, and the first step of its explanation that has the technique."""
    if technique in RECIPES:
        rules, variant, seed = RECIPES[technique]
        puzzle = bitdoku.generate(rules=rules, variant=variant, seed=seed)
    else:
        puzzle = bitdoku.Grid(HARD_DIAGONALS, rules="diagonals")
    # In so small a killer, something easier always does a triple's work.
    is_rare = technique == "killer_triple"
    allowed = ["naked_single", "last_cell", "cage_combination", technique] if is_rare else None
    steps = bitdoku.explain(puzzle, techniques=allowed)
    return puzzle, next(step for step in steps if step.technique == technique)
