"""Every part of a record is a puzzle, is harmless, is unread, or is an error."""

import io
import json
import re

import pandas as pd
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku.constraints import Cage
from helpers.reading import PUZZLES, SOLUTIONS, error_of, read_text
from helpers.support import SHARED, needs_shared

pytestmark = pytest.mark.filterwarnings("ignore")

P, Q, R = PUZZLES
S, T, U = SOLUTIONS
OPEN = S[:20] + "." * 61
"""It has many solutions, so nothing unread beside it can be shown not to matter."""
PATCHES = "111222333111222333111222333444555666444555666444558666777588999777888999777888999"
CAGES = [{"sum": 3, "cells": [[0, 0], [0, 1]]}]
KILLERS = [Grid("." * 81, rules=Rules(9, Cage("r1c1 r1c2", total))) for total in (3, 4)]


def load(value, **options):
    text = value if isinstance(value, str) else json.dumps(value)
    return bitdoku.load(io.StringIO(text), **options)


def rows(line, blank="-"):
    return "\n".join(" ".join(line[at : at + 9]) for at in range(0, 81, 9)).replace(".", blank)


def lists(line):
    return [[int(c) for c in line[at : at + 9].replace(".", "0")] for at in range(0, 81, 9)]


def files(records):
    yield io.BytesIO(json.dumps(records).encode())
    yield io.BytesIO("\n".join(map(json.dumps, records)).encode())
    yield io.BytesIO(repr(records).encode())
    yield io.BytesIO(pd.DataFrame(records).to_parquet())


WITH_RULES = {
    "sums": lambda p: {"board": lists(p), "sums": CAGES},
    "metadata": lambda p: {"puzzle": p, "metadata": {"author": "A", "cages": CAGES}},
    "unknown list": lambda p: {"puzzle": p, "top": [3, 0, 12]},
    "unknown map": lambda p: {"puzzle": p, "totals": {"a": 3, "b": 12}},
    "numbers in a string": lambda p: {"puzzle": p, "extra": "3: 0 1; 9: 2 3"},
    "map of parity": lambda p: {"board": p, "shading": ("120" * 27)},
    "map of cages": lambda p: {"board": lists(p), "groups": [[n + 1] * 8 + [1] for n in range(9)]},
    "flag": lambda p: {"puzzle": p, "antiknight": True},
    "kind": lambda p: {"puzzle": p, "type": "diagonal"},
    "boxes": lambda p: {"puzzle": p, "box_height": 1},
    "unknown flag": lambda p: {"puzzle": p, "isX": True},
    "one letter": lambda p: {"puzzle": p, "variant": "X"},
    "unknown kind": lambda p: {"puzzle": p, "gameType": "mosaic"},
    "a number under a rule": lambda p: {"puzzle": p, "cage_size": 3},
    "a digit in the rules": lambda p: {"puzzle": p, "rules": "row 1 is 5"},
    "cells in a word": lambda p: {"puzzle": p, "line": "r1c1-r1c2"},
    "in the solution": lambda p: {"puzzle": p, "solution": {"grid": S, "cages": CAGES}},
    "under a label": lambda p: {"puzzle": p, "shape": [[0, 1], [2, 3]]},
    "sums of columns": lambda p: {"puzzle": p, "columns": [12, 14, 3]},
    "in a message": lambda p: [{"role": "user", "content": p, "cages": CAGES}],
    "a picture": lambda p: [{"role": "user", "content": [{"text": p}, {"type": "image_url"}]}],
    "comment after JSON": lambda p: f"{lists(p)}\n// Anti-knight",
    "comment": lambda p: f"board = {lists(p)}  # killer: r1c1 + r1c2 = 3",
    "prose": lambda p: {"puzzle": p, "note": "Cells that touch never add up to ten."},
    "prompt": lambda p: {"prompt": f"Cells that touch differ by two.\n{rows(p)}"},
    "numbers by the grid": lambda p: {"problem": f"{rows(p)}\n\n17 23 11"},
    "a view": lambda p: {"question": f"Solve:\n{rows(p)}", "metadata": {"grid": p, "x": CAGES}},
    "above": lambda p: {"rules": "antiking", "puzzles": [p]},
    "group": lambda p: {"windoku": [p]},
    "system": lambda p: [
        {"role": "system", "content": "The long lines from corner to corner have no repeats."},
        {"role": "user", "content": p},
    ],
    "python": lambda p: f"board = {lists(p)}\ncages = [(3, [0, 1])]",
    "java": lambda p: f"int[][] a = {lists(p)};\nsolve(a, new Thermo(0, 1)) + 1;",
    "xml": lambda p: f'<game data="{p}"><cage sum="3"/></game>',
    "xml sibling": lambda p: f"<set><grid>{p}</grid><lines>0,1,2;9,10</lines></set>",
}


@pytest.mark.parametrize("form", WITH_RULES)
def test_what_may_be_a_rule_is_unread(form):
    [grid] = load(WITH_RULES[form](OPEN))
    assert grid.unread
    with pytest.raises(bitdoku.InvalidPuzzleError):
        bitdoku.solve(grid)
    [grid] = load(WITH_RULES[form](P))
    assert bitdoku.to_string(bitdoku.solve(grid)) == S


@pytest.mark.parametrize(
    "record",
    [
        {"id": 7, "puzzle": OPEN, "rating": 2.5, "source": "a forum, in 2009", "unique": False},
        {"puzzle": OPEN, "made": "2024-03-09 10:00:00", "tags": ["easy"], "variant": "classic"},
        {"puzzle": OPEN, "symmetry": "diagonal", "steps": [[1, 2, 3]], "box_size": 3, "n": 20},
        {"clues": lists(OPEN), "y": lists(S), "sudokupad_url": "https://sudokupad.app/abc"},
        {"puzzle": OPEN, "current": S[:30] + OPEN[30:], "response": f"Knights? {Q}"},
        {"puzzle": OPEN, "puzzleId": "NYT hard 2024 03 04", "published": "March 4, 2024"},
        {"puzzle": OPEN, "author": "Tom Knight", "copyright": "(c) A Paper", "isValid": True},
        {"puzzle": OPEN, "ratings": {"se": 7.2}, "technique_counts": {"skyscraper": 1}},
        {"board": OPEN, "box_size": [3, 3], "rules": "Normal sudoku rules apply."},
        {"problem": f"9 9\n{rows(OPEN)}", "solution": f"9 9\n{rows(S)}"},
        {
            "question": f"Solve this Sudoku puzzle:\n{rows(OPEN, '_')}\nRespond with only your "
            "answer, formatted as the puzzle, a 9x9 grid with numbers separated by spaces, and "
            "rows separated by newlines.\n",
            "answer": rows(S),
            "metadata": {
                "source_dataset": "sudoku",
                "puzzle": lists(OPEN),
                "solution": lists(S),
                "num_empty": 61,
                "difficulty": {"empty": [30, 70]},
            },
        },
    ],
    ids=range(11),
)
@pytest.mark.parametrize("count", [1, 120])
def test_ordinary_metadata_is_harmless(record, count):
    for file in files([record] * count):
        grids = bitdoku.load(file)
        assert [(bitdoku.to_string(g), g.unread) for g in grids] == [(OPEN, ())] * count


@pytest.mark.parametrize("count", [2, 120])
def test_the_stored_solution_must_be_the_one_found(count):
    records = [{"puzzle": P, "lines": [[0, 1]], "solution": S}] * count
    records[-1] = {**records[0], "solution": T}
    for file in files(records):
        *sound, odd = bitdoku.load(file)
        assert len(bitdoku.solve(sound)) == count - 1
        with pytest.raises(bitdoku.InvalidPuzzleError, match="'lines'"):
            bitdoku.solve(odd)
    [grid] = load({"puzzle": P, "lines": [[0, 1]], "model_answer": T})
    assert bitdoku.to_string(bitdoku.solve(grid)) == S


@pytest.mark.parametrize("write", [rows, lambda line: line], ids=["rows", "line"])
def test_each_of_many_records_has_its_own_parts_and_solution(write):
    records = [{"puzzle": P, "lines": [[0, 1]], "y": write(S)}] * 120
    records[110] = {"puzzle": Q, "lines": [[0, 1]], "y": write(T)}
    records[111] = {"puzzle": R, "lines": [], "y": write(U)}
    for file in files(records):
        grids = bitdoku.load(file)
        assert [at for at, grid in enumerate(grids) if not grid.unread] == [111]
        assert bitdoku.to_string(bitdoku.solve(grids[109:112])) == [S, T, U]


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table", "values"])
def test_every_json_of_pandas_reads_whole(orient):
    frame = pd.DataFrame({"id": [1, 2], "puzzle": [P, Q], "solution": [S, T], "rating": [1.2, 3]})
    assert [(g, g.unread) for g in load(frame.to_json(orient=orient))] == [
        (Grid(P), ()),
        (Grid(Q), ()),
    ]


@pytest.mark.parametrize(
    "value",
    [
        {"current": P, "next": Q},
        {"generated": [P], "mined": [Q]},
        f'{{"puzzle": "{P}", "puzzle": "{Q}"}}',
        f"<set><puzzle>{P}</puzzle><bonus>{Q}</bonus></set>",
    ],
    ids=range(4),
)
def test_no_name_hides_a_puzzle(value):
    assert load(value) == [Grid(P), Grid(Q)]


def test_a_comment_among_records_marks_those_below_it():
    record = json.dumps({"puzzle": OPEN})
    grids = load(f"{record}\n// more\n{record}\n// killers\n{record}\n")
    assert [grid.unread for grid in grids] == [(), (), ("a comment",)]


def test_each_level_of_a_record_is_searched_once():
    record = {"text": "no grid, but long enough for one"}
    for _ in range(28):
        record = {"inner": record, "output": 1}
    assert "no puzzle" in error_of(json.dumps(record)).cause


def test_a_column_is_the_whole_puzzle():
    [grid] = load({"puzzle": OPEN, "sums": CAGES, "other": Q}, column="puzzle")
    assert (bitdoku.to_string(grid), grid.unread) == (OPEN, ())


def test_a_map_in_the_string_makes_a_jigsaw():
    for givens in OPEN, "." * 81:
        [grid] = load({"problem": f"9 9\n{rows(givens)}\n{rows(PATCHES)}"})
        assert (grid, grid.unread) == (Grid(givens, rules=Rules(9, regions=PATCHES)), ())


def test_variants_without_givens_are_puzzles():
    one, other = KILLERS
    assert load({"a": one.link(), "b": other.link()}) == KILLERS
    assert load({"a": one.to_fpuzzles(), "b": P}) == [one, Grid(P)]


def test_a_link_beside_its_grid_gives_the_rules():
    killer = Grid(OPEN, rules=KILLERS[0].rules)
    assert load({"puzzle": OPEN, "link": killer.link()}) == [killer]


@pytest.mark.parametrize(
    "record",
    [
        {"puzzle": P, "previous": Q},
        {"puzzle": P, "puzzle_b": Q, "puzzle_c": R},
        {"puzzle": P, "link": KILLERS[0].link()},
        {"easy": S[:9] + P[9:], "hard": P},
        {"puzzle": P, "current": Q},
    ],
    ids=range(5),
)
def test_a_second_puzzle_is_never_passed_over(record):
    with pytest.raises(bitdoku.InvalidPuzzleError, match="column="):
        load(record)


@pytest.mark.parametrize("usual", [None, "", "fine", S])
def test_late_records_are_read_as_closely_as_the_first(usual):
    records = [{"puzzle": P, "other": usual}] * 200
    records[150] = {"puzzle": P, "other": Q}
    for file in files(records):
        with pytest.raises(bitdoku.InvalidPuzzleError, match="column=") as caught:
            bitdoku.read(file)
        assert caught.value.index == 150
    records[150] = {"puzzle": P, "other": "killer"}
    for file in files(records):
        assert [at for at, grid in enumerate(bitdoku.load(file)) if grid.unread] == [150]


def test_only_a_wholly_empty_record_is_passed_over():
    first, last = json.dumps({"id": 1, "board": P}), json.dumps({"id": 3, "board": Q})
    for empty in "{}", '{"id": null, "board": ""}':
        assert read_text(f"{first}\n{empty}\n{last}\nend\n") == [P, Q]
    for row in '{"id": 2, "board": null}', '{"error": "timeout"}', '"N/A"', "null", "end":
        assert error_of(f"{first}\n{row}\n{last}").line == 2
    assert error_of(f'{{"a": {first}, "b": {{"id": 2, "board": "N/A"}}}}').index == 1


def test_solutions_are_read_back_from_variants(tmp_path):
    killers = [*KILLERS, Grid("." * 36, rules=Rules(6, Cage("r1c1 r1c2", 3)))]
    solutions = [bitdoku.solve(killer) for killer in killers]
    bitdoku.write(tmp_path / "a.jsonl", killers, solutions=solutions)
    assert bitdoku.load(tmp_path / "a.jsonl", column="solution") == solutions


@pytest.mark.parametrize(
    "text",
    [
        f"board = {lists(P)}  # it's easy\nn = 9\nsolution = {lists(S)}",
        f"int board[9][9] = {str(lists(P)).replace('[', '{').replace(']', ',}')};",
        f"board: list[list[int]] = np.array({lists(P)}, dtype=np.uint8).reshape(9, 9)",
        f"const games = [{{id: 1, puzzle: '{P}', done: false}}];",
        f"var start = [0{''.join(f'{c},' for c in P)[1:].replace('.', ' ')}]",
        f"x = array2d(1..n, 1..n, [\n% 1\n{', '.join(P).replace('.', '_')}\n]);\nn = 9;",
        f"data = {{'puzzle': '''\n{rows(P)}\n''', 'id': None}}",
    ],
    ids=range(7),
)
def test_source_code_reads_whole(text):
    assert [(bitdoku.to_string(grid), grid.unread) for grid in load(text)] == [(P, ())]


@needs_shared
def test_public_records_with_rules():
    folder = SHARED / "inputs" / "rules"
    for name, expected in json.loads((folder / "expected.json").read_text()).items():
        if not name.endswith((".json", ".js", ".dzn")):
            continue
        try:
            grids = bitdoku.load(folder / name, rules=4 if expected["size"] == 4 else None)
            solutions = [bitdoku.to_string(bitdoku.solve(grid)) for grid in grids]
        except bitdoku.InvalidPuzzleError as error:
            assert expected.get("may_refuse"), (name, error)  # noqa: PT017
            assert re.search(expected["naming"], str(error), re.I), (name, error)  # noqa: PT017
        else:
            assert solutions == expected["solutions"], name


@pytest.mark.parametrize("classic", [P, P.replace(".", "0"), OPEN, OPEN.replace(".", "0"), S])
def test_lines_of_classics_read_among_variants(classic):
    small = Grid("." * 16, rules=Rules(4, regions="AAABABBBCDDDCCCD"))
    killer, jigsaw = bitdoku.to_string([KILLERS[0], small])
    expected = [KILLERS[0], Grid(classic), small, Grid(classic)]
    assert load("\n".join([killer, classic, jigsaw, classic])) == expected
    assert load({"a": P, "b": small.to_fpuzzles()}) == [Grid(P), small]
