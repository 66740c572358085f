"""The files of ../shared that have rules beside their grids, and those that releases wrote."""

import json
import pickle
import re

import pytest

import bitdoku
from helpers.shapes import grids_of
from helpers.support import SHARED, needs_shared

pytestmark = [needs_shared, pytest.mark.filterwarnings("error")]

RULES = SHARED / "inputs" / "rules"
EXPECTED = json.loads((RULES / "expected.json").read_text()) if SHARED.is_dir() else {}
SAMURAI = "samurai_21_columns.txt"


def solutions_in(name):
    expected = EXPECTED[name]
    rules = None if expected["size"] == 9 else expected["size"]
    if expected.get("candidates"):
        puzzles = bitdoku.read(RULES / name, rules=rules, candidates=True)
    else:
        puzzles = bitdoku.load(RULES / name, rules=rules)
    return bitdoku.to_string(bitdoku.solve(puzzles, unique=True))


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {SAMURAI}))
def test_a_file_with_rules_is_solved_or_refused_with_its_cause(name):
    expected = EXPECTED[name]
    try:
        assert solutions_in(name) == expected["solutions"]
    except bitdoku.InvalidPuzzleError as error:
        if not (expected.get("may_refuse") and re.search(expected["naming"], str(error), re.I)):
            raise


def test_the_samurai_is_solved_under_its_rules_alone():
    [solution] = bitdoku.solve(bitdoku.load(RULES / SAMURAI, rules="samurai"), unique=True)
    assert bitdoku.to_string(grids_of(solution)) == EXPECTED[SAMURAI]["solutions"]
    for reader in bitdoku.load, bitdoku.read:
        with pytest.raises(bitdoku.InvalidPuzzleError, match='rules="samurai"'):
            reader(RULES / SAMURAI)


def test_each_overlapping_puzzle_is_proved_unique_and_survives_storage():
    path = SHARED / "rules" / "overlapping.jsonl"
    records = list(map(json.loads, path.read_text().splitlines()))
    assert len(records) == 540
    for record in records:
        rules = bitdoku.Rules(9, grids=record["grids"])
        assert rules == bitdoku.Rules(record["kind"])
        assert bitdoku.solve(record["puzzle"], rules=rules, unique=True) == record["solution"]
        grid = bitdoku.Grid("\n".join(record["puzzle"]), rules=rules)
        assert pickle.loads(pickle.dumps(grid)) == bitdoku.Grid(bitdoku.to_string(grid)) == grid


@pytest.mark.parametrize("release", ["eb21c1c", "700044b"])
def test_what_a_release_wrote_loads(release):
    folder = SHARED / "releases" / release
    rows = [line.split(",") for line in (folder / "a.txt").read_text().split()]
    puzzles, solutions = map(list, zip(*rows, strict=True))
    for path in folder.glob("a.*"):
        grids = bitdoku.load(path)
        assert list(map(str, grids)) == bitdoku.to_string(bitdoku.read(path)) == puzzles, path.name
        assert not any(grid.unread for grid in grids)
        if path.suffix not in (".npy", ".txt", ".gz"):
            assert bitdoku.to_string(bitdoku.read(path, column="solution")) == solutions
    grid, board, explanation, error = pickle.loads((folder / "objects.pickle").read_bytes())
    assert (str(grid), str(board.grid)[:9]) == (solutions[1], "1.3.5..8.")
    assert (len(explanation), type(error)) == (86, bitdoku.NoSolutionError)


def test_the_variants_that_a_release_wrote_load():
    folder = SHARED / "releases" / "700044b"
    stored = pickle.loads((folder / "variants.pickle").read_bytes())[0]
    for path in [*folder.glob("v.*"), folder / "links.txt"]:
        grids = bitdoku.load(path)
        assert grids == stored, path.name
        assert len(grids) == 9
        assert not any(grid.unread for grid in grids)


def test_the_names_and_sources_of_variants_are_no_rules():
    paths = [*SHARED.glob("**/variants/*.jsonl"), *SHARED.glob("graded/*.jsonl")]
    for path in [*paths, SHARED / "rules/half_built.jsonl", SHARED / "rules/iss_text.jsonl"]:
        lines = path.read_text().splitlines()
        for grid in bitdoku.load("\n".join(lines[:: len(lines) // 20 + 1] + lines[40:41])):
            assert not re.search("the key '(name|source|url|set)'", str(grid.unread)), path.name


def test_the_answers_get_their_verdicts():
    for case in map(json.loads, (RULES / "answers.jsonl").read_text().splitlines()):
        result = bitdoku.score(case["text"], case["puzzle"], rules=case["size"])
        assert result.verdict.name == case["verdict"], case["why"]
