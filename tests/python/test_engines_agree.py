"""The general engine against the classic one, on classic puzzles.

A constraint that only repeats a row sends a puzzle to the general engine.
"""

import numpy as np
import pytest

import bitdoku
from bitdoku.constraints import ExtraRegion
from helpers.support import RATED
from helpers.technique_cases import technique_cases

DISGUISE = bitdoku.Rules(9, ExtraRegion([(0, column) for column in range(9)]))
ONLY_CLASSIC = ("direct_", "_cycle", "forcing_chain", "nishio", "aligned_triple")
CASES = [case for case in technique_cases() if not any(map(case.technique.count, ONLY_CLASSIC))]
SHARED = sorted({case.technique for case in CASES})
# A list has the shortest chain for each elimination, and each engine breaks ties its own way.
CHAINS = {"x_chain", "xy_chain", "aic", "als_xz", "als_xy_wing"}


def disguised(case):
    board = bitdoku.Board(case.puzzle, rules=DISGUISE)
    for candidate in case.gone:
        board.eliminate(*candidate)
    return board


def findings(board, techniques):
    return {
        (step.technique, step.rating, effect)
        for step in bitdoku.hints(board, techniques=techniques)
        for effect in step.placements + step.eliminations
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.technique} {case.fires}")
def test_a_technique_fires_in_both_or_in_neither(case):
    step = bitdoku.hint(disguised(case), techniques=case.technique)
    assert (step is not None) == case.fires
    assert not step or step.rating == case.step().rating


def test_the_patterns_find_the_same():
    patterns = [technique for technique in SHARED if technique not in CHAINS]
    for case in CASES:
        assert findings(disguised(case), patterns) == findings(case.board(), patterns), case


def test_ratings_are_the_same_below_trial():
    puzzles = [puzzle for puzzle, rating in RATED.items() if rating < 9]
    classic, general = bitdoku.rate(puzzles, ladder="modern"), bitdoku.rate(puzzles, rules=DISGUISE)
    assert len(np.unique(classic)) > 20
    assert np.minimum(classic, 7.5).tolist() == np.minimum(general, 7.5).tolist()
