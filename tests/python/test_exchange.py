"""f-puzzles objects, links and JSudoku killers."""

import contextlib
import json
import pickle
import random
import urllib.parse

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bitdoku
from bitdoku import Grid, InvalidPuzzleError, Rules, Status, _native
from bitdoku import constraints as c
from bitdoku._exchange import Decoded, decode, links, recognizes, to_fpuzzles, to_link
from helpers.every_constraint import EVERY, LINE, PAIR, SPELLINGS
from helpers.support import PUZZLE, SHARED, cells, needs_shared

pytestmark = pytest.mark.filterwarnings("error")

BLANK = bytes(81)
CROWDED = Rules(9, *EVERY[:-1]), cells(PUZZLE).tobytes()
KILLER = "3x3::k:769:769:" + "2:" * 79


def fpuzzles(size=9, first=None, **keys):
    grid = [[{} for _ in range(size)] for _ in range(size)]
    grid[0][0] = first or {}
    return {"size": size, "grid": grid, **keys}


@pytest.mark.parametrize(("rule", "keys"), SPELLINGS, ids=[repr(rule) for rule, _ in SPELLINGS])
def test_each_constraint_is_read_and_written(rule, keys):
    rules = Rules(9, rule)
    assert decode(fpuzzles(**keys)) == decode(to_link(rules, BLANK)) == Decoded(rules, BLANK)
    written = to_fpuzzles(rules, BLANK)
    twins = {
        key: written.pop(key) for key in ("line", "circle", "rectangle", "cage") & written.keys()
    }
    assert written == fpuzzles(**keys)
    assert all(twin["fromConstraint"] for group in twins.values() for twin in group)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(6, box=(3, 2)),
        Rules(9, box=(1, 9)),
        Rules(7),
        Rules("25 windoku"),
        Rules(5, regions="AAABB AABBB CCCCC DDDEE DDEEE"),
        Rules(4, regions="AAA. A... BBB. B..."),
        Rules(9, c.Custom("r1c1", lambda digit: digit > 6)),
    ],
    ids=repr,
)
def test_regions_givens_and_pencil_marks_survive_a_link(rules):
    givens = bytes([rules.size]).rjust(rules.size**2, b"\0")
    assert decode(to_link(rules, givens)) == Decoded(rules, givens)


def test_only_what_is_given_counts():
    notes = {"value": 5, "centerPencilMarks": [1], "cornerPencilMarks": [2], "c": "#fff"}
    noted = fpuzzles(first=notes, antiking=True, ruleset="Anti-knight. No repeats.")
    assert decode(noted)[:2] == (Rules("antiking"), BLANK)
    assert decode(fpuzzles(first={"value": "5", "given": True})).givens[0] == 5


def test_a_grid_whose_digits_are_not_given_is_not_emptied_in_silence():
    assert Grid(fpuzzles(first={"value": 5})).unread == ("the digits that lack 'given': true",)


def test_minimizing_a_link_keeps_its_rules_unless_the_caller_states_them():
    full = bitdoku.solve(Grid("." * 16, rules="4 diagonals"))
    minimal = bitdoku.minimize(full, seed=1)
    assert Grid(bitdoku.minimize(full.link(), seed=1)) == minimal
    line = bitdoku.minimize(full.link(), seed=1, rules=full.rules)
    assert (len(line), Grid(line, rules=full.rules)) == (16, minimal)


def test_blank_clues_are_ignored():
    blank = fpuzzles(
        xv=[{"cells": PAIR, "value": ""}],
        sandwichsum=[{"cell": "R0C1"}],
        littlekillersum=[{"cell": "R0C1", "direction": "DR", "value": None}],
        quadruple=[{"cells": PAIR, "values": []}],
        killercage=[{"cells": PAIR, "value": "0"}],
        antiking=False,
    )
    assert decode(blank).rules == Rules(9, c.Cage(PAIR))


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (fpuzzles(killercage=[{"cells": PAIR, "value": "<9"}]), r"killercage\[0\].*'<9'"),
        (fpuzzles(killercage=[{"cells": ["R1C10"]}]), "Cage: r1c10 is off"),
        (fpuzzles(thermometer=[{"cells": PAIR}]), r"thermometer\[0\].*no 'lines'"),
        (fpuzzles(renban=[{"lines": [LINE], "value": 3}]), r"renban\[0\].*takes no value"),
        (fpuzzles(odd=[{"cell": "R1C1"}] * 30_000), "20000 cells in all"),
        (fpuzzles(negative=["difference"]), "'difference'"),
        (fpuzzles(antiking="false"), "'antiking' must be true or false"),
        (fpuzzles(first={"value": 10, "given": True}), "r1c1 must be from 1 to 9, not 10"),
        (fpuzzles(first={"region": 1}), "region of r1c1 has 10 cells"),
        (fpuzzles() | {"size": 6}, "6 rows of 6 cells"),
        (fpuzzles(3), "from 4 to 25"),
        (
            fpuzzles(
                littlekillersum=[{"cell": "R0C3", "direction": "DL", "cells": PAIR, "value": 5}]
            ),
            "not the diagonal",
        ),
        ("https://sudokupad.app/abc123", "network"),
        ("https://f-puzzles.com/?id=abc123", "network"),
        ("https://sudokupad.app/scl" + "N4Ig" * 20, "SudokuPad's own format"),
        (to_link(*CROWDED)[:-40], "cut short"),
        (KILLER[:-2], "81 numbers, not 80"),
        (KILLER.replace("769", "x", 1), "'x' in place of a number"),
        (KILLER.replace("3x3", "2x3"), "'2x3::k:'"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_what_is_wrong_is_named(puzzle, message):
    assert recognizes(puzzle)
    with pytest.raises(InvalidPuzzleError, match=message):
        decode(puzzle)


@pytest.mark.parametrize(
    "keys",
    [
        {"line": [{"lines": [LINE]}]},
        {"line": [{"lines": [LINE], "fromConstraint": "Renban"}]},
        {"line": [{"lines": [LINE]}], "killercage": [{"cells": LINE}]},
        {"text": [{"cells": PAIR, "value": "X"}]},
        {"cage": [{"cells": PAIR, "value": "A"}]},
        {"arrow": [{"cells": ["R1C1"], "lines": []}]},
    ],
)
def test_a_drawing_with_no_rule_is_unread(keys):
    assert Grid(fpuzzles(**keys)).unread == (f"1 drawing under '{next(iter(keys))}'",)


@pytest.mark.parametrize(
    ("keys", "part"),
    [
        ({"dutchflatmates": True}, "the key 'dutchflatmates'"),
        ({"first": {"doubler": True}}, "the key 'doubler' of a cell"),
        ({"killercage": [{"cells": PAIR, "unique": False}]}, "the key 'unique' under 'killercage'"),
        ({"ruleset": "Digits a knight's move apart differ."}, "the prose under 'ruleset'"),
        ({"cage": [{"value": "norowcol: true"}]}, "'norowcol' in a cage"),
        ({"cage": [{"cells": [], "value": "rules: Odd ones out."}]}, "'rules' in a cage"),
        ({"metadata": {"title": "A", "norowcol": True}}, "'norowcol' under 'metadata'"),
        ({"metadata": {"cages": [[0, 1]]}}, "'cages' under 'metadata'"),
    ],
)
def test_what_may_be_a_rule_is_unread(keys, part):
    assert Grid(fpuzzles(**keys)).unread == (part,)


def test_prose_added_to_our_own_link_is_unread():
    puzzle = json.loads(links.unpack(to_link(Rules("antiking"), BLANK)))
    assert not Grid(puzzle).unread
    assert Grid(puzzle | {"ruleset": puzzle["ruleset"] + "\nNo 5 touches a 6."}).unread


def test_colours_messages_and_fog_are_no_rules():
    puzzle = fpuzzles(
        first={"cArray": ["#fff"], "highlightArray": ["#000"]},
        successMessage="Well done",
        triggereffect=[{"trigger": {"cell": "R1C1"}}],
        metadata={"title": "Fog", "author": "A setter", "source": "An editor", "norowcol": False},
        foglight=["R1C1"],
        killercage=[{"cells": PAIR, "value": "FOW"}],
        cage=[{"cells": PAIR, "value": "FOW"}, {"cells": PAIR, "value": "FOGLIGHT"}],
        ruleset=" ",
        unheard=[],
    )
    assert decode(puzzle) == Decoded(Rules(), BLANK, None, ("Fog", "A setter"))


def test_twins_and_notes_are_not_unread():
    puzzle = fpuzzles(
        renban=[{"lines": [LINE]}],
        line=[{"lines": [LINE[::-1]]}],
        cage=[{"cells": [], "value": "msgcorrect: Well done"}],
    )
    assert decode(puzzle) == Decoded(Rules(9, c.Renban(LINE)), BLANK)


def test_a_jsudoku_killer():
    assert decode(KILLER) == Decoded(Rules(9, c.Cage(PAIR, 3)), BLANK)
    assert decode(KILLER.replace("::", ":d:")[:-1]).rules == Rules("diagonals", c.Cage(PAIR, 3))


@pytest.mark.parametrize(
    "carrier",
    [
        "{}",
        "https://www.f-puzzles.com/?load={}",
        "f-puzzles.com/?load={}&x=1",
        "https://sudokupad.app/fpuzzles{}?setting-nogrid=1",
        " <https://sudokupad.app/fpuz{}>\n",
        "https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{}#top",
    ],
)
def test_a_link_as_it_really_arrives(carrier):
    # The title's letters give the payload double slashes.
    texts = (
        json.dumps({"title": "\xff\uffff" * n} | to_fpuzzles(*CROWDED), ensure_ascii=False)
        for n in range(9)
    )
    payload = next(each for each in map(_native.pack_link, texts) if "//" in each)
    assert "+" in payload
    for arrived in (
        payload,
        payload.rstrip("="),
        payload.replace("+", " "),
        payload.replace("//", "/"),
        urllib.parse.quote(payload, safe=""),
    ):
        assert recognizes(carrier.format(arrived))
        assert decode(carrier.format(arrived))[:2] == CROWDED


def test_ordinary_input_is_left_alone():
    record = {"size": 9, "grid": cells(PUZZLE).reshape(9, 9).tolist()}
    others = [PUZZLE, f"https://example.com/?load={PUZZLE}", record, json.dumps(record), None]
    assert not any(map(recognizes, others))


# As lz-string 1.5.0 packs them in JavaScript.
@pytest.mark.parametrize(
    ("text", "payload"),
    [
        ("", "Q==="),
        ("aaaaaaaaaa", "IY1o"),
        ('{"size":9}', "N4IgzglgXgpiBcBOAvkA"),
        ("\xe9\u6570\u72ec\U0001f642\u6570\u72ec", "JeB1NDdOi8G4QnvkA==="),
    ],
)
def test_payloads_are_lz_strings(text, payload):
    assert (_native.pack_link(text), _native.unpack_link(payload, 100)) == (payload, text)


@settings(derandomize=True, deadline=None)
@given(st.text("{a\xff\u0100\U0001f642") | st.text("ab", max_size=300))
def test_any_text_survives_packing(text):
    assert _native.unpack_link(_native.pack_link(text), 1000) == text


def test_a_small_link_cannot_unpack_to_much():
    bomb = _native.pack_link(json.dumps(fpuzzles(title="a" * 1_000_000)))
    assert len(bomb) < 3000
    with pytest.raises(InvalidPuzzleError, match="more than 1000000 characters"):
        decode(bomb)


def mutate(value, rng):
    """A copy of some JSON with one part replaced or removed."""
    junk = [None, True, -1, 10**30, 1.5, float("nan"), "", "R0C0", "\ud800", [], [[]], {}, PAIR]
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(junk)
    value = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.1:
        del value[key]
    else:
        value[key] = mutate(value[key], rng)
    return value


def test_damage_raises_only_the_documented_error():
    rng, whole = random.Random(1), to_fpuzzles(*CROWDED)
    sources = [mutate(whole, rng) for _ in range(1000)]
    for text in [to_link(*CROWDED), json.dumps(whole), KILLER] * 200:
        at = rng.randrange(len(text))
        sources.append(text[:at] + rng.choice(["", *'/A9:%["\xe9\ud800']) + text[at + 1 :])
    read = 0
    for source in sources:
        with contextlib.suppress(InvalidPuzzleError):
            read += bool(decode(source))
    assert 0 < read < len(sources) / 2


def shared(name):
    lines = (SHARED / "variants" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


SETS = ["killer", "jigsaw", "consecutive", "evenodd", "skyscraper", "other_sizes", "mixed", "links"]
SETS += ["killer_hard"]
SLOW_SETS = ["killer_extreme", "mixed_hard"]


@needs_shared
@pytest.mark.parametrize("name", SETS + SLOW_SETS)
def test_public_puzzles_are_solved_and_survive_every_form(name):
    rows = shared(name)
    grids = [Grid(row.get("link") or row["puzzle"]) for row in rows]
    for grid in grids:
        copies = Grid(grid.link()), Grid(grid.to_fpuzzles())
        assert {*copies, pickle.loads(pickle.dumps(grid))} == {grid}
    solutions = [
        Grid(row["solution"], rules=grid.rules) for row, grid in zip(rows, grids, strict=True)
    ]
    assert bitdoku.check(solutions, grids).all()
    if name not in SLOW_SETS:
        found, status = bitdoku.analyze(grids, timeout=60)
        assert (found, set(status)) == (solutions, {Status.UNIQUE})


@needs_shared
def test_public_links_with_rules_in_prose_are_refused():
    for row in shared("links_text_rules"):
        with pytest.raises(InvalidPuzzleError, match=r"not read.*drawing"):
            bitdoku.solve(row["link"])


@pytest.mark.parametrize(
    "rules",
    [Rules(4, digits=range(4)), Rules(4, digits=range(2, 6)), Rules((4, 6)), Rules("twodoku")],
    ids=repr,
)
def test_the_solutions_of_other_shapes_load_as_they_were_written(rules, tmp_path):
    puzzles = bitdoku.generate(2, rules=rules, seed=1)
    solutions = bitdoku.solve(puzzles)
    bitdoku.write(tmp_path / "a.jsonl", puzzles, solutions=solutions)
    assert bitdoku.load(tmp_path / "a.jsonl", column="solution") == solutions
