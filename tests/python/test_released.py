"""The two promises: programs for 0.1.0 keep working, and what it stored keeps its meaning."""

import json
import pickle

import pytest

from bitdoku import Board, Explanation, Step, SudokuError
from helpers.released import RECORD, digest, evaluate, parameters

RELEASED = json.loads(RECORD.read_text())


def test_every_name_is_still_there():
    assert all(evaluate(name) is not None for name in RELEASED["names"])


@pytest.mark.parametrize(("name", "released"), RELEASED["signatures"].items())
def test_a_signature_only_gains_optional_keywords(name, released):
    names = [parameter[0] for parameter in released]
    current = parameters(name)
    assert [parameter for parameter in current if parameter[0] in names] == released
    for _, kind, default in (parameter for parameter in current if parameter[0] not in names):
        assert kind == "KEYWORD_ONLY"
        assert "_empty" not in default


@pytest.mark.parametrize(("expression", "released"), RELEASED["results"].items())
def test_a_result_is_unchanged(expression, released):
    assert digest(expression) == released


@pytest.mark.parametrize(("expression", "stored"), RELEASED["pickles"].items())
def test_a_pickle_means_the_same(expression, stored):
    loaded, fresh = pickle.loads(stored.encode("latin-1")), evaluate(expression)
    assert type(loaded) is type(fresh)
    if isinstance(fresh, SudokuError):
        assert (str(loaded), vars(loaded)) == (str(fresh), vars(fresh))
    elif isinstance(fresh, Board):
        assert (str(loaded), pickle.dumps(loaded)) == (str(fresh), pickle.dumps(fresh))
    else:
        assert loaded == fresh
    if isinstance(fresh, Step | Explanation):
        assert "<svg" in loaded._repr_html_()
    elif hasattr(fresh, "to_svg"):
        assert loaded.to_svg() == fresh.to_svg()
