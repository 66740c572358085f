"""Plain text gives each puzzle whole, marks what it did not read, or says why not."""

import io
import json
import re

import pandas as pd
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku.constraints import Cage
from helpers.reading import PUZZLES, SOLUTIONS, Trickle, error_of, read_text
from helpers.support import SHARED, needs_shared

pytestmark = pytest.mark.filterwarnings("ignore")

P, Q, R = PUZZLES
S, T, U = SOLUTIONS
OPEN = S[:9] + "." * 72
"""It has many solutions, so any further rule matters."""
MAP = "111223333141222333141222233141555666444555666444555666778889999777788999777888899"
JIGSAW = Grid(OPEN, rules=Rules(9, regions=MAP))
KILLER = Grid(OPEN, rules=Rules(9, Cage("r2c1 r2c2", 9), Cage("r9c8 r9c9", 9)))


def load(text, **options):
    return bitdoku.load(io.StringIO(text), **options)


def rows(cells, between=""):
    return "\n".join(between.join(cells[at : at + 9]) for at in range(0, 81, 9))


@pytest.mark.parametrize("header", ["puzzle", "Quizzes", "grid", "solution", "input_board", "id,x"])
@pytest.mark.parametrize(
    "value", ["N/A", "null", "error: timeout", "end", "-", "7", "It was too hard.", "[State]"]
)
@pytest.mark.parametrize("at", [0, 1, 5, 6])
def test_a_row_below_a_header_is_a_puzzle_or_an_error(header, value, at):
    cells = [*(PUZZLES * 2)[:at], value, *(PUZZLES * 2)[at:]]
    error = error_of("\n".join([header, *("1," * ("," in header) + cell for cell in cells)]))
    assert (error.line, error.index) == (at + 2, at)


def test_bad_rows_keep_their_places_up_to_the_limit():
    text = f"puzzle\n{P}\n" + ("N/A\n" * 6000 + f"{Q}\n") * 2
    assert read_text(text, errors="blank") == [P, *(["." * 81] * 6000 + [Q]) * 2]
    assert "limit of 20,000" in error_of(text * 2, errors="blank").cause


@pytest.mark.parametrize("labels", ["ABCDEFGHI", "123456789"])
def test_a_labelled_row_without_clues_is_no_title(labels):
    puzzle = P[:27] + "." * 9 + P[36:]
    rows = (f"{label} {puzzle[9 * at :][:9]}" for at, label in enumerate(labels))
    assert read_text("\n".join(rows)) == [puzzle]


def test_a_string_may_have_spaces_for_blanks_and_a_row_without_clues():
    puzzles = [P, P[:27] + "." * 9 + P[36:]]
    records = [{"puzzle": rows(puzzle).replace(".", " ")} for puzzle in puzzles]
    assert read_text(json.dumps(records)) == puzzles


@pytest.mark.parametrize("tally", ["{},", '"{}",""'])
def test_a_tally_is_no_row_after_a_spreadsheet_has_saved_it(tally):
    last = tally.format("1 puzzle solved in 0.00024 seconds.")
    assert read_text(f"Puzzle,Solution\n{P},\n{last}\n") == [P]


def test_spaces_may_follow_the_opening_of_a_minizinc_array():
    rows = (", ".join(P[at : at + 9].replace(".", "0")) for at in range(0, 81, 9))
    assert read_text("start = [| \n" + "| \n".join(rows) + "|]; \n") == [P]


@pytest.mark.parametrize("labels", ["123456789", "012345678", "123456780"])
def test_a_jigsaw_keeps_its_map_among_many_classics(labels):
    boxes = "".join(labels[row // 3 * 3 + column // 3] for row in range(9) for column in range(9))
    regions = boxes[:3] + boxes[0] + boxes[4:20] + boxes[3] + boxes[21:]
    grids = bitdoku.load("\n".join([*[P] * 20, "1" + "." * 80, regions, *[Q] * 20]))
    assert [grid.rules.regions is not None for grid in grids] == [at == 20 for at in range(41)]


@pytest.mark.parametrize("header", ["", "puzzle,layout\n"])
def test_a_jigsaw_keeps_its_map_below_maps_of_the_usual_boxes(header):
    boxes = "".join(str(row // 3 * 3 + column // 3 + 1) for row in range(9) for column in range(9))
    regions = boxes[:3] + boxes[0] + boxes[4:20] + boxes[3] + boxes[21:]
    grids = bitdoku.load(header + f"{P},{boxes}\n" * 50 + f"1{'.' * 80},{regions}\n" * 5)
    assert [grid.rules.regions is not None for grid in grids] == [False] * 50 + [True] * 5


def test_a_row_of_units_is_no_row_of_a_grid():
    error = error_of(f"id,puzzle,solution,clues,difficulty\n-,-,-,-,%\n1,{P},{S},27,2.2")
    assert (error.line, error.cause) == (2, "1 cell, not 81")


def test_a_header_is_found_above_many_bad_rows():
    assert error_of("puzzle\n" + "lost\n" * 50 + P).line == 2


@pytest.mark.parametrize("value", ["N/A", "null", "error: timeout", "NaN", "ValueError: no"])
@pytest.mark.parametrize("at", range(4))
def test_a_missing_value_among_lines_is_no_title(value, at):
    assert error_of("\n".join([*PUZZLES[:at], value, *PUZZLES[at:]])).line == at + 1


@pytest.mark.parametrize(
    "labels", [MAP, MAP.replace("9", "0"), re.sub(r"\d", lambda d: chr(64 + int(d[0])), MAP)]
)
@pytest.mark.parametrize("form", [str, rows, lambda cells: rows(cells, " ")])
@pytest.mark.parametrize(
    "text", ["{p}\n\n{m}", "Grid:\n{p}\nRegions:\n{m}\n", "{m}\n\n{p}", "{p}\n{m}\n"]
)
def test_a_grid_and_its_map_are_a_jigsaw(labels, form, text):
    text = text.format(p=form(OPEN), m=form(labels))
    assert load(text) == [JIGSAW]
    assert load(f"{text}\n\n" * 4) == [JIGSAW] * 4
    assert "load" in error_of(text).cause
    assert read_text(text, rules=JIGSAW.rules) == [OPEN]


def test_a_map_may_come_later_or_below_the_solution():
    assert bitdoku.load(Trickle(f"{rows(OPEN)}\n\n\n{rows(MAP)}".encode(), 1)) == [JIGSAW]
    assert load(f"{rows(OPEN)}\n\n{rows(S)}\n\n{rows(MAP)}")[0] == JIGSAW
    assert "map of regions" in error_of(rows(MAP)).cause


@pytest.mark.parametrize("grid", [JIGSAW, KILLER, Grid(P, rules="antiknight")])
def test_what_is_printed_reads_back_whole_or_raises(grid, capsys):
    bitdoku.show(grid)
    shown = capsys.readouterr().out
    boxed = bitdoku.to_string(str(bitdoku.Grid(OPEN)), style="boxed")
    for text in shown, repr(grid), f"# {grid.rules!r}\n{boxed}":
        with pytest.raises(bitdoku.InvalidPuzzleError, match=r"rule|regions"):
            load(text)
    assert load(shown, rules=grid.rules) == [grid] or grid is JIGSAW


@pytest.mark.parametrize(
    "text",
    [
        "Killer Sudoku 12\n{g}",
        "# anti-knight\n{p}",
        "{g}\n\nDigits on both diagonals differ.",
        "{g}\na=29 b=1 c=8 d=9 e=17 f=7 g=24 h=3 i=20 j=14 k=13 l=16 m=12 n=12 o=23 p=19 q=9",
        "{g}\n\nsum 12: r2c1 r2c2",
        "{g}\n\n" + rows("aabbccdde" * 9),
        "17 11 17 9 18 18 20 12 13\n{g}",
        "{p} anti_king",
        "{p} [[3, 0, 1], [9, 2, 3]]",
        "{p} " + "aabbccdde" * 9,
        "{q}, from the Sunday paper\n" * 9 + "{p}, thermo",
        "{q}\n" * 9 + "{p} 12 3 4 15 6 7 18 9 10",
        "{q}\n" * 9 + "{p}\n\nRules: non-consecutive",
        'puzzle,extra\n{p},"[[0, 1], 3]"',
        'grid,sums\n{p},"{{""a"": 3}}"',
        "puzzle,cages\n{p},3:0+1",
        "puzzle,note\n" + "{q},a pleasant one for a long evening\n" * 9 + "{p},Knights differ",
        'prompt,puzzle\nx,"Solve this anti-knight Sudoku: {p}"',
        "{q}, from the Sunday paper\n" * 9 + "{p}, anti_king",
        "{g}\n\nShaded cells hold even digits.",
        '// anti-knight\n["{p}"]',
        "{p}:421 621",
        ":0000:x:{p}:421::",
    ],
)
def test_what_may_be_a_rule_is_unread(text):
    text = text.format(g=rows(OPEN), p=OPEN, q=Q)
    grid = load(text)[-1]
    assert grid.unread
    assert bitdoku.to_string(Grid(OPEN)) == "".join(map(str, grid.__array__().ravel())).replace(
        "0", "."
    )
    with pytest.raises(bitdoku.InvalidPuzzleError, match=re.escape(grid.unread[0])):
        bitdoku.solve(grid)


def test_an_unread_row_keeps_its_stored_solution():
    right, wrong = load(f"puzzle,solution,note\n{P},{S},killer\n{P},{T},killer")
    assert str(bitdoku.solve(right)) == S
    with pytest.raises(bitdoku.InvalidPuzzleError, match="killer"):
        bitdoku.solve(wrong)
    assert not load(f"puzzle,note\n{OPEN},killer", column="puzzle")[0].unread


@pytest.mark.parametrize(
    "text",
    [
        "Daily Sudoku, 14 March 2024, 12:30\nUse the digits 1 2 3 4 5 6 7 8 9\n{g}\nGood luck!",
        "# From https://example.org/killer/faq, 49151 of them\n{p} ED=9.0/1.2/1.2",
        "Symmetry: diagonal\n{p}\t2.3\t17\t(easy)\t2024-03-09 12:30:45",
        "0d2446ecf582 {p} 2.6 # with diagonal symmetry",
        'id,puzzle,solution,variant,time\n1,{p},"{l}",classic,"0:12, 3 hints"',
        "puzzle,attempt\n{p},{s}",
        "{p}:234",
        "{p},{a}",
    ],
)
def test_ordinary_files_have_nothing_unread(text):
    listed = [int(digit) for digit in S]
    [grid] = load(text.format(g=rows(OPEN), p=OPEN, s=S, l=listed, a=S[:20] + "." * 61))
    assert (grid, grid.unread) == (Grid(OPEN), ())


@pytest.mark.parametrize("index", [True, False])
def test_a_table_of_grids_with_rules_reads_back(index):
    grids = [KILLER, JIGSAW, Grid(P)]
    assert load(pd.DataFrame({"puzzle": grids}).to_csv(index=index)) == grids


def test_a_size_does_not_contradict_a_puzzles_rules():
    killer = Grid("." * 36, rules=Rules(6, Cage("r1c1 r1c2", 3)))
    assert load(killer.link(), rules=6) == [killer]


def test_deleted_candidates_after_a_colon():
    [flags] = bitdoku.read(f"{OPEN}:421 639", candidates=True)
    assert (flags[1:].size - flags[1:].sum(), flags[1, 0, 3], flags[2, 8, 5]) == (2, False, False)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{P},{Q}\n{Q},{R}", 1),
        (f"{P} {S}\n" * 9 + f"{Q} {R}", 10),
        (f"{P}\n{Q} {KILLER.link()}", 2),
        (f"puzzle,puzzle_b,puzzle_c\n{P},{Q},{R}", 2),
        (f"puzzle,puzzle_b\n{P},{S[:9]}{P[9:]}", 2),
        (f"puzzle,other\n{P},\n{P},\n{Q},{R}", 4),
        (f"puzzle,link\n{P},{KILLER.link()}", 2),
    ],
    ids=range(7),
)
def test_a_second_puzzle_on_a_line_is_never_passed_over(text, line):
    for function in bitdoku.read, bitdoku.load:
        with pytest.raises(bitdoku.InvalidPuzzleError, match="column=") as caught:
            function(io.StringIO(text))
        assert caught.value.line == line


def test_a_link_beside_a_grid_is_that_puzzle_or_another():
    assert load(f"{P} {KILLER.link()}") == [Grid(P), KILLER]
    assert (
        load(f"{OPEN} {KILLER.link()}") == load(f"puzzle,url\n{OPEN},{KILLER.link()}") == [KILLER]
    )
    assert read_text(f"puzzle,url\n{P},https://sudokupad.app/abc123") == [P]


@needs_shared
@pytest.mark.parametrize(
    "name",
    [
        "solo_game_id.txt",
        "jigsaw_grid_then_map.txt",
        "jigsaw_drawn_walls.txt",
        "killer_letter_map_with_sums.txt",
        "killer_pointer_line.txt",
        "minizinc_size_after_array.dzn",
        "inline_code_rows.md",
        "line_with_deleted_candidates.txt",
    ],
)
def test_file_with_rules(name):
    folder = SHARED / "inputs" / "rules"
    expected = json.loads((folder / "expected.json").read_text())[name]
    if expected.get("may_refuse"):
        with pytest.raises(bitdoku.InvalidPuzzleError, match=f"(?i){expected['naming']}"):
            bitdoku.load(folder / name)
        return
    has_marks = expected.get("candidates")
    found = (
        bitdoku.read(folder / name, candidates=True) if has_marks else bitdoku.load(folder / name)
    )
    assert bitdoku.to_string(bitdoku.solve(found)) == expected["solutions"]
