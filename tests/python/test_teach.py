"""Both ladders from Python: lists of hints, JSON, pictures, pages and the order of solving."""

import json
import pickle
import re
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

import bitdoku
from bitdoku._draw.pen import CELL
from helpers.released import RECORD
from helpers.support import AMBIGUOUS, PUZZLE, RATED, ROOT, SOLUTION, cells
from oracles.reasoning import HOUSES, PEERS

SKYSCRAPER = "..48...37...7.3.59...51.6..91................58796...3....8......3......46......1"
SINGLES = ["full_house", "hidden_single", "naked_single"]


@cache
def samples():
    """The first step of each technique, on both ladders."""
    puzzles = [puzzle for puzzle, rating in RATED.items() if rating < 8.6]
    explanations = [bitdoku.explain(p, ladder=x) for x in ("modern", "explainer") for p in puzzles]
    return {step.technique: step for steps in explanations[::-1] for step in steps[::-1]}


def paths(step, ink):
    found = ElementTree.fromstring(step.to_svg()).iterfind(f"./{{*}}path[@class='{ink}']")
    return list(found)


def starts(step, ink):
    """The cell in which each shape of an ink starts."""
    points = re.findall(r"M([\d.]+) ([\d.]+)", "".join(path.get("d") for path in paths(step, ink)))
    return [(int(float(y) // CELL), int(float(x) // CELL)) for x, y in points]


def test_each_ladder_has_its_own_techniques():
    assert "skyscraper" not in {step.technique for step in bitdoku.explain(SKYSCRAPER)}
    assert "skyscraper" in {s.technique for s in bitdoku.explain(SKYSCRAPER, ladder="modern")}
    with pytest.raises(ValueError, match="'skyscraper' without ladder='modern'"):
        bitdoku.hint(PUZZLE, techniques="skyscraper")
    with pytest.raises(ValueError, match="'direct_pointing' on the modern ladder"):
        bitdoku.hints(PUZZLE, techniques="direct_pointing")
    with pytest.raises(ValueError, match="ladder must be"):
        bitdoku.explain(PUZZLE, ladder="hodoku")


def test_an_explanation_stops_where_its_techniques_do():
    board = bitdoku.Board(SKYSCRAPER)
    for step in bitdoku.explain(board, techniques=SINGLES, ladder="modern"):
        assert step.technique in SINGLES
        board.apply(step)
    assert not board.solved
    assert bitdoku.hints(board, techniques=SINGLES) == bitdoku.hints(SOLUTION) == []
    steps = bitdoku.hints(board)
    assert steps[0] == bitdoku.hint(board, ladder="modern")
    assert [step.rating for step in steps] == sorted(step.rating for step in steps)


@pytest.mark.parametrize("name", ["rate", "hint", "hints", "explain", "solving_order"])
def test_only_proper_puzzles_are_taken(name):
    function = getattr(bitdoku, name)
    assert str(function(PUZZLE, rules=9)) == str(function(PUZZLE))
    with pytest.raises(bitdoku.InvalidPuzzleError, match="break the diagonal"):
        function(PUZZLE, rules="diagonals")
    with pytest.raises(bitdoku.MultipleSolutionsError):
        function(bitdoku.Board("." * 16, rules=4))
    with pytest.raises(bitdoku.MultipleSolutionsError):
        function(AMBIGUOUS)
    with pytest.raises(TimeoutError):
        function(PUZZLE, timeout=0)


def test_the_order_of_solving_is_that_of_explain():
    puzzles = [*list(RATED)[:90:3], SOLUTION, PUZZLE]
    traced = bitdoku.solving_order(cells(puzzles).reshape(2, -1, 81))
    assert traced.order.shape == traced.rating.shape == (2, 16, 9, 9)
    orders, ratings = (array.reshape(-1, 9, 9) for array in traced)
    for puzzle, order, rating in zip(puzzles, orders, ratings, strict=True):
        steps, expected = bitdoku.explain(puzzle), np.zeros((2, 9, 9))
        ends = [end for end, step in enumerate(steps, 1) if step.placements]
        for turn, (start, end) in enumerate(zip([0, *ends], ends, strict=False), 1):
            row, column, _ = steps[end - 1].placements[0]
            expected[:, row, column] = turn, steps[start:end].rating
        assert (expected == [order, rating]).all()
    assert bitdoku.solving_order(PUZZLE).order.tolist() == orders[-1].tolist()
    assert bitdoku.solving_order([]).rating.shape == (0, 9, 9)
    assert type(pickle.loads(pickle.dumps(traced))) is bitdoku.SolvingOrder


def test_a_step_is_plain_json():
    steps = bitdoku.Explanation(samples().values())
    data = steps.to_dict()
    assert json.loads(json.dumps(data)) == data
    assert (data["rating"], len(data["steps"])) == (steps.rating, len(steps))

    fish = samples()["x_wing"].to_dict()
    bases, covers = (
        set().union(*(HOUSES[f"{house['kind']} {house['index'] + 1}"] for house in fish[key]))
        for key in ("houses", "covers")
    )
    assert set(map(tuple, fish["cells"])) == bases & covers
    assert all(
        (r, c) in covers - bases and [d] == fish["digits"] for r, c, d in fish["eliminations"]
    )

    chain = samples()["xy_chain"].to_dict()
    assert chain["notation"] in str(samples()["xy_chain"])
    for link in chain["links"]:
        ((*tail, _),), ((*tip, _),) = link["from"], link["to"]
        assert tail == tip if link["strong"] else tuple(tip) in PEERS[tuple(tail)]


def test_a_released_pickle_draws_and_gives_a_dict():
    stored = json.loads(RECORD.read_text())["pickles"]["explain(puzzle)[:2]"]
    steps = pickle.loads(stored.encode("latin-1"))
    for old, new in zip(steps, bitdoku.explain(PUZZLE), strict=False):
        assert old.to_dict() == new.to_dict() | {"houses": []}
        assert old.to_svg() == new.to_svg()


def test_links_are_solid_if_strong_and_dashed_if_weak():
    for step in samples().values():
        strengths = [link["strong"] for link in step.to_dict()["links"]]
        drawn = {True: 0, False: 0}
        for path in paths(step, "link-line"):
            drawn[path.get("stroke-dasharray") is None] += path.get("d").count("M")
        assert drawn == {strong: strengths.count(strong) for strong in drawn}
        assert len(starts(step, "eliminated")) == len(step.eliminations)
    for technique in "forcing_chain", "aic":
        assert all(starts(samples()[technique], ink) for ink in ("link", "true", "false"))


def test_a_hidden_single_rings_the_digits_that_block_the_other_cells():
    grid = cells(PUZZLE).reshape(9, 9)
    for step in bitdoku.hints(PUZZLE, techniques="hidden_single"):
        ((*placed, digit),) = step.placements
        marked = set(starts(step, "clash-line"))
        blockers = {cell for cell in marked if grid[cell]}
        others = {cell for cell in step.cells if not grid[cell]} - {tuple(placed)}
        assert marked - blockers == others
        assert all(grid[cell] == digit for cell in blockers)
        assert all(PEERS[cell] & blockers for cell in others)


def test_a_page_opens_with_its_key_steps_and_folds_its_singles():
    steps = bitdoku.explain(SKYSCRAPER, ladder="modern")
    key, listed = ElementTree.fromstring(steps._repr_html_()).findall("ol")
    assert key[0].find("b").text == "Skyscraper (3.9)"
    assert steps[int(key[0].get("value")) - 1].technique == "skyscraper"
    assert [fold.find("summary/b").text for fold in listed.findall(".//*[@open]")] == [
        "Skyscraper (3.9)"
    ]
    folded = listed.findall("li/details/ol/li")
    assert all(steps[int(item.get("value")) - 1].technique in SINGLES for item in folded)
    assert len(listed) < len(steps) / 4


@pytest.mark.parametrize("technique", ["hidden_single", "x_wing", "xy_wing", "aic"])
def test_markup_in_a_steps_state_never_reaches_a_picture(technique):
    markup, state = '"><script>', samples()[technique].__getstate__()
    triple = (markup, markup, markup)
    values = [markup, [markup], [triple[:2]], [triple], [(0, 0, markup)], [(markup, [(0, 0, 1)])]]
    for key in state:
        for value in [*values, [markup] * 81, [([triple], [triple], markup)]]:
            step = bitdoku.Step.__new__(bitdoku.Step)
            step.__setstate__(state | {key: value})
            for draw in step.to_svg, step._repr_html_, bitdoku.Explanation([step])._repr_html_:
                try:
                    drawn = draw()
                except Exception:
                    continue
                assert "<script" not in drawn


def test_the_manual_shows_every_technique():
    page = (ROOT / "docs" / "techniques.md").read_text("utf-8")
    shown = set(re.findall(r'<img src="techniques/(\w+)\.svg"', page))
    for ladder in "explainer", "modern":
        with pytest.raises(ValueError, match="choose from") as raised:
            bitdoku.hint(PUZZLE, techniques="?", ladder=ladder)
        assert set(str(raised.value).split("from ")[1].split(", ")) <= shown
    assert shown == {path.stem for path in (ROOT / "docs" / "techniques").iterdir()}
