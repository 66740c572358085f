"""Scoring a model's answers."""

from argparse import ArgumentParser
from functools import partial

import numpy as np

import bitdoku

from .frame import Bench, Table, require

_THOUGHT = (
    "Row 3 lacks 1, 4 and 7. Column 5 already has a 4, so r3c5 = 7.\n"
    "Box 2 is now:\n5 3 .\n. 7 1\n9 . 2\nWait, let me check that again.\n"
)


def add_options(parser: ArgumentParser) -> None:
    """This part has no options of its own."""


def scoring(bench: Bench) -> None:
    """Seconds for score on 100,000 answers, on one thread. Half of the grids have a wrong cell."""
    table = Table("the grid comes", "2 KB", "20 KB", "ratio")
    puzzles = bitdoku.generate(10_000, seed=1)
    grids = bitdoku.solve(puzzles)
    grids[::2, 4, 4] = grids[::2, 4, 4] % 9 + 1
    texts = bitdoku.to_string(grids, style="boxed")
    forms = {
        "last": "{0}{1}",
        "tagged": "<think>{0}</think><answer>{1}</answer>",
        "first": "{1}\n{0}",
    }
    for name, form in forms.items():
        runners = {}
        for length in 2_000, 20_000:
            thought = _THOUGHT * ((length - len(texts[0])) // len(_THOUGHT) + 1)
            answers = [form.format(thought, text) for text in texts]
            require(np.array_equal(bitdoku.score(answers, puzzles).grid, grids), "a misread answer")
            runners[str(length)] = partial(bitdoku.score, answers, puzzles, threads=1)
        short, long = (10 * best for best in bench.race(runners).values())
        table.row(name, short, long, long / short)


PARTS = [scoring]
