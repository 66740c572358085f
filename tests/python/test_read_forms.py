"""Each form as a kind: mixtures of blanks, frames, titles and gaps, whole and damaged."""

import itertools
import json
import random

import numpy as np
import pandas as pd
import pytest

import bitdoku
from helpers.reading import EXPECTED, PUZZLES, SOLUTIONS, error_of, read_text

# The last has an empty row, which in dashes looks like a rule and in commas like a margin.
GRIDS = [*PUZZLES[:2], *EXPECTED["grid_dash_blanks_empty_row.txt"]["puzzles"]]
P, Q, R = PUZZLES
S, T, U = SOLUTIONS

# A row, then the rules above the grid, between bands, between rows and below the grid.
FRAMES = {
    "packed": ("?????????", None, None, None, None),
    "packed bands": ("??? ??? ???", None, "", None, None),
    "spaced": ("? ? ? ? ? ? ? ? ?", None, None, None, None),
    "double spaced": ("  ?  ?  ?  ?  ?  ?  ?  ?  ?", None, "", "", None),
    "short rules": ("???|???|???", None, "---|---|---", None, None),
    "crosses": ("???|???|???", None, "---+---+---", None, None),
    "norvig": ("? ? ? |? ? ? |? ? ? ", None, "------+------+------", None, None),
    "open": ("? ? ? | ? ? ? | ? ? ?", None, "- - - + - - - + - - -", None, None),
    "stars": (" |???|???|???|", " *-----------*", " |---+---+---|", None, " *-----------*"),
    "boxed": ("| ? ? ? | ? ? ? | ? ? ? |", *["+-------+-------+-------+"] * 2, None, "+" * 25),
    "wide": ("| ?  ?  ? | ?  ?  ? | ?  ?  ? |", "." + "-" * 29 + ".", "=" * 31, None, "'---'"),
    "unicode": ("┃ ? │ ? │ ? " * 3 + "┃", "┏" + "━" * 35 + "┓", "┣━╋━┫", "┠─┼─┨", "┗━┛"),
    "double bars": ("||?|?|?" * 3 + "||", "=" * 23, "=" * 23, "-" * 23, "=" * 23),
    "markdown": ("| ? " * 9 + "|", None, None, None, None),
    "commas": (",".join("?" * 9), None, None, None, None),
    "quoted": (";".join(['"?"'] * 9), None, None, None, None),
    "tabs": ("\t".join("?" * 9), None, None, None, None),
    "margins": ("," + ", ".join("?" * 9) + ",", None, None, None, None),
}
SPACE_FRAMES = ["crosses", "norvig", "open", "stars", "boxed", "wide", "unicode", "markdown"]
TITLES = ["Grid 01", "# note", "Sudoku 2024-03-09", "*** No. 7 ***", "第３問", "9.3.2024", "Easy:"]


def lay_out(puzzle, frame, blank):
    row, top, between_bands, between_rows, bottom = FRAMES[frame]
    lines = [top]
    for number in range(9):
        cells = [blank if cell == "." else cell for cell in puzzle[9 * number : 9 * number + 9]]
        lines.append(row.replace("?", "{}").format(*cells))
        lines.append(bottom if number == 8 else between_bands if number % 3 == 2 else between_rows)
    return [line for line in lines if line is not None]


def blanks_of(frame):
    return [*".0_-*x・", *" " * (frame in SPACE_FRAMES), *[""] * (frame in ("commas", "quoted"))]


@pytest.mark.parametrize("frame", FRAMES)
def test_grids_in_any_frame_with_any_blank_and_anything_between(frame):
    titles = random.Random(frame).sample(TITLES, 2)
    for blank, between in itertools.product(blanks_of(frame), [[], [""], *zip(titles)]):
        # With nothing between them, grids must have no gaps or look-alike rules of their own.
        if between or ("" not in FRAMES[frame] and (blank, frame) != ("-", "short rules")):
            lines = [line for grid in GRIDS for line in (*between, *lay_out(grid, frame, blank))]
            assert read_text("\n".join(lines)) == GRIDS, "\n".join(lines)


@pytest.mark.parametrize("frame", FRAMES)
def test_damaged_grid_is_refused_wherever_it_stands(frame):
    rng = random.Random(frame)
    separators = ["Puzzle"] if frame == "double spaced" else ["Puzzle", "", "# next"]
    for blank, damaged in itertools.product(blanks_of(frame), range(3)):
        lines = []
        for number, grid in enumerate(GRIDS):
            if number == damaged:
                first = len(lines) + 2
            lines += [rng.choice(separators), *lay_out(grid, frame, blank)]
        at = [n for n in range(first - 1, len(lines)) if any(map(str.isdigit, lines[n]))]
        at = rng.choice([at[0], at[4], at[7]])
        digit = next(char for char in lines[at] if char in "123456789")
        # In "|5  ", with no frame after it, a second digit is just the next cell.
        for damage in "t", digit * (4 if (frame, blank) == ("crosses", " ") else 2):
            copy = [*lines[:at], lines[at].replace(digit, damage, 1), *lines[at + 1 :]]
            assert error_of("\n".join(copy)).line == at + 1, "\n".join(copy)
        for rows in [], [lines[at]] * 2:
            copy = [*lines[:at], *rows, *lines[at + 1 :]]
            assert first <= error_of("\n".join(copy)).line < first + 20, "\n".join(copy)


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("quote", ["> ", "> > ", ">> "])
def test_quoted_grids(frame, quote):
    for blank in blanks_of(frame):
        lines = ["Sam wrote:", *lay_out(P, frame, blank), "", *lay_out(Q, frame, blank)]
        assert read_text("\n".join(quote + line for line in lines)) == [P, Q]


def labelled(puzzle, frame, blank, labels, form):
    labels = iter(labels)
    rules = FRAMES[frame][1:]
    return [
        f"  {line}" if line in rules else form.format(next(labels), line)
        for line in lay_out(puzzle, frame, blank)
    ]


@pytest.mark.parametrize("labels", ["ABCDEFGHI", "abcdefghj", "123456789"])
@pytest.mark.parametrize(
    ("frame", "blank", "form"),
    [
        ("packed", ".", "{} {}"),
        ("packed bands", "0", "{}: {}"),
        ("spaced", "-", "{} | {}"),
        ("norvig", ".", " {}  {}"),
        ("boxed", ".", "{0} {1} {0}"),
        ("boxed", " ", "{}{}"),
        ("unicode", " ", "{} {}"),
        ("commas", "", "{},{}"),
    ],
)
def test_labelled_rows_and_columns(labels, frame, blank, form):
    ruler = ",1,2,3,4,5,6,7,8,9" if frame == "commas" else "    1 2 3   4 5 6   7 8 9"
    first, second = (labelled(puzzle, frame, blank, labels, form) for puzzle in (P, Q))
    assert read_text("\n".join([ruler, *first, "", ruler, *second])) == [P, Q]
    if frame != "commas":
        assert read_text("\n".join([ruler, "", *first, ruler, "", *second])) == [P, Q]
    at = 1 if frame in ("boxed", "unicode") else 0
    for rows in [], [first[at]] * 2, [first[at].replace(labels[0], labels[1], 1)]:
        error_of("\n".join([ruler, *first[:at], *rows, *first[at + 1 :]]))


def test_column_numbers_alone():
    for frame, blank in ("boxed", "."), ("commas", ""):
        ruler = lay_out("123456789" * 9, frame, blank)[1]
        assert read_text("\n".join([ruler, *lay_out(P, frame, blank)])) == [P]
    rows = lay_out("123456789" + "." * 72, "packed", ".")
    assert "10 rows" in error_of("\n".join([*rows, rows[-1]])).cause


def test_grid_with_gaps_and_clashing_givens_is_read_as_it_stands():
    grids = ["99" + P[2:], Q, "99" + R[2:]]
    assert (
        read_text("\n\n".join("\n".join(lay_out(g, "packed bands", ".")) for g in grids)) == grids
    )


def test_forum_tags_and_tabs_around_a_frame():
    grid = "\n".join(f"\t{line}" for line in lay_out(P, "boxed", " "))
    assert read_text(f"[code]{grid}[/code]") == [P]


LINES = [
    ">{p}",
    "`{p}`",
    "[code]{p}[/code]",
    "{p}",
    "  {p}  # took 12 minutes, 3 hints",
    "{p},{s}",
    "{s};{p}",
    "{p}:1:{s}",
    '"{p}","{s}"',
    "7\t{p}\t2.3",
    "Puzzle #7: {p}",
    "0d2446ecf582 {p}  2.6",
    "d41d8cd98f00b204e9800998ecf8427e,{p}",
    "| {p} | {s} |",
    "https://example.org/solve?bd={p}",
]
TABLES = [
    ("puzzle,solution", "{p},{s}"),
    ("Solution ; Quizzes", "{s} ; {p}"),
    ('"id","note","question","answer"', '"1","a, ""b""","{p}","{s}"'),
    ("note,puzzle", '"two\nlines",{p}'),
    ("#\tpuzzle\tsolution", "#1\t{p}\t{s}"),
    ("source,puzzle", "<b>club</b>,{p}"),
    (",puzzle,solution", "0,{p},{s}"),
    ("Nr;Aufgabe;Lösung", "1;{p};{s}"),
    ("Puzzle,Grid,Solution", "1,{p},{s}"),
    ("Week 12, easy\n\nsep=,\npuzzle,solution", '="{p}",{s}'),
    ("| puzzle | solution |\n|---|---|", "| {p} | {s} |"),
    ("puzzle", "{p}"),
    ("3", "{p}"),
]


@pytest.mark.parametrize(("header", "row"), [*(("", row) for row in LINES), *TABLES])
def test_lines_and_tables_whole_and_damaged(header, row):
    def text(puzzles):
        rows = [row.format(p=p, s=s) for p, s in zip(puzzles, SOLUTIONS, strict=True)]
        return "\n".join(filter(None, [header, *rows]))

    for blank in ".0_-*xX":
        puzzles = [puzzle.replace(".", blank) for puzzle in PUZZLES]
        assert read_text(text(puzzles)) == PUZZLES
        for at, puzzle in enumerate(puzzles):
            damages = [puzzle[1:], puzzle + "1", puzzle[:40], puzzle[:30] + "t" + puzzle[31:]]
            damages += ["4.3E+80", puzzle[:30] + " " + puzzle[31:], "o" * 60 + puzzle[60:]]
            if "{s}" in row and (at or not row.startswith("{s}")):
                damages += ["", puzzle[:5], "n/a"]
            line = len(header.splitlines()) + at * len(row.splitlines()) + 1
            for damage in damages:
                damaged = text([*puzzles[:at], damage, *puzzles[at + 1 :]])
                error = error_of(damaged)
                assert (error.line, error.index) == (line, at), damaged


@pytest.mark.parametrize("blank", ".0")
def test_first_line_cut_to_any_length_is_no_title(blank):
    for puzzle, length in itertools.product([P, "57" + P[2:]], range(1, 81)):
        start = puzzle.replace(".", blank)[:length]
        is_count = length <= 6 and start.isdigit() and start[0] != "0"
        assert is_count or error_of(f"{start}\n{Q}\n{R}\n").line == 1


@pytest.mark.parametrize("count", [1, 3, 49151])
def test_opening_count_need_not_match(count):
    assert read_text(f"{count}\n{P}\n{Q}\n") == [P, Q]


@pytest.mark.parametrize(
    "text",
    [
        f"Easy\n{P}\nHard\n{Q}\n{R}\n\nPrinted 9 March 2024, 12:30",
        f"1\n{P}\n2\n{Q}\n3\n{R}",
        f"```text\n{P}\n{'-' * 80}\n{Q}\nDifficulty: Easy\n{R}\n```",
        f"From http://example.org/{'long-path-' * 9}\n{P}\n{Q}\n{R}\nEND\nignored",
        f"puzzle,solution\n{P},{S}\n,\n{Q},{T}\npuzzle,solution\n\ufeff{R},{U}\n,\n",
        "\n".join(puzzle.replace(".", " ") for puzzle in PUZZLES),
        "\n".join(",".join(puzzle).replace(".", "") for puzzle in PUZZLES),
        "\n".join(" ".join(puzzle) for puzzle in PUZZLES),
        "\n".join("/".join(p[i : i + 9] for i in range(0, 81, 9)) for p in PUZZLES),
        "\n".join([P, *lay_out(Q, "boxed", "."), R]),
        "\n,,,,,,,,\n".join("\n".join(lay_out(p, "commas", "")) for p in PUZZLES),
        "\n".join(
            " ".join(f"{n:.18e}" for n in r) for r in bitdoku.to_array(PUZZLES).reshape(-1, 9)
        ),
    ],
)
def test_other_mixtures(text):
    assert read_text(text) == PUZZLES


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{P}\nnot a puzzle\n{Q}", 2, "'not a puzzle' is not a puzzle"),
        (f"{P}\u2028{Q}\x85{R}", 1, "line break"),
        (f"{P}\n#REF!\n{Q}", 2, "'#REF!' is not a puzzle"),
        (f"puzzle,solution\n{P},{S}\n#N/A,{T}", 3, "'#N/A' is not a puzzle"),
        ("\n".join([",,NaN,,,,,,", *lay_out(P, "commas", "")[1:]]), 1, "'NaN'"),
        ("\n".join(["\t\t#DIV/0!" + "\t" * 6, *lay_out(P, "tabs", "")[1:]]), 1, "'#DIV/0!'"),
        ("1.....2..3.....4", 1, "16 cells, not 81; it fits 4x4"),
        (f"{P}\n123\n{Q}", 2, "3 cells, not 81"),
        (f"003\n{P}\n{Q}", 1, "3 cells, not"),
        (f"5300700\n{P}\n{Q}", 1, "5300700 is not the number of puzzles"),
        (f"puzzle,solution\nlost,lost\n{Q},{T}", 2, "'lost' is not a puzzle"),
        (f"id,puzzle,solution\n1,{P},{S}\n{Q},{T}", 3, "2 fields, not 3"),
        (f'puzzle,note\n{P},"open\n{Q},\n{R},', 2, "quote is left open"),
        (f'puzzle,note\n{P},"open\n{Q},shut"\n{R},', 2, "quote is left open"),
        (f"puzzle,solution\n{P},{S}\n{Q},{T}{R},{U}", 3, "3 fields, not 2"),
        (f"id,puzzle\n1,{P}\n2,{Q},{R}", 3, "3 fields, not 2"),
        ("\n".join([*lay_out(P, "markdown", " ")[:8], "| 4 |   |   | "]), 9, "1 cell, not 9"),
        (f"id,solution\n1,{S}", 2, "column="),
        ("Dear Sam,\nthe puzzle is attached", 2, "no puzzle found"),
        ("2" + "." * 728, 1, "candidate 1's place"),
    ],
)
def test_other_faults(text, line, cause):
    error = error_of(text)
    assert error.line == line
    assert cause in error.cause


@pytest.mark.parametrize("text", ["", "\n \n", "# none yet\n", "puzzle,solution\n", "[]", "end\n"])
def test_no_puzzles_is_an_empty_batch(text):
    assert read_text(text) == []


@pytest.mark.parametrize(
    "title",
    [
        *["9x9", "-- 3 --", "★★☆", "No. 1234567", 'p = """', "1.", "A", "1/3", "★★☆ 3"],
        *["ED=9.0/1.2/1.2", "*********Easy*********"],
    ],
)
def test_titles_with_few_letters(title):
    for lines in [P], lay_out(P, "packed", "."):
        assert read_text("\n".join([title, *lines])) == [P]


def test_what_pandas_writes_by_default():
    grid = pd.DataFrame(ARRAY[0])
    for table in grid, grid.where(grid > 0):
        assert read_text(table.to_csv()) == read_text(table.to_csv(index=False)) == [P]
    assert read_text(pd.DataFrame(ARRAY.reshape(3, 81)).to_csv(index=False)) == PUZZLES


def test_spreadsheet_margins_are_dropped_only_where_the_grid_is_certain():
    rows = lay_out(P, "commas", "")
    assert read_text("\n".join(["Week 12,,,,,,,,", ",,,,,,,,", *rows, ",,,,,,,,"])) == [P]
    assert read_text("\n".join(f",{row},," for row in rows)) == [P]
    assert "not clear" in error_of("\n".join([",,,,,,,,", *rows[:8], ",,,,,,,,"])).cause
    assert error_of("\n".join([*rows[:3], rows[3] + ",", *rows[4:]])).line == 4
    assert error_of("\n".join([*rows[:3], rows[3].replace(",", "", 1), *rows[4:]])).line == 4


@pytest.mark.parametrize("delimiter", [",", ";", "\t", " ", "|"])
def test_column_by_name_or_index(delimiter):
    rows = [delimiter.join(["7", p, s]) for p, s in zip(PUZZLES, SOLUTIONS, strict=True)]
    table = "\n".join([delimiter.join(["id", "Puzzle", "Solution"]), *rows])
    for column in "solution", "Solution", 2, -1, np.int64(2):
        assert read_text(table, column=column) == SOLUTIONS
    assert read_text("\n".join(rows), column=1) == PUZZLES
    assert "no column is named 'answer'" in error_of(table, column="answer").cause
    assert "no puzzle in a row of 3 fields" in error_of(table, column=3).cause


def saved_game(puzzle):
    cells = "".join("5|0|1|" if cell == "." else f"{cell}|-|0|" for cell in puzzle)
    return f'<game data="version: 3&#10;{cells}"/>'


ARRAY = bitdoku.to_array(PUZZLES)
RECORDS = [{"id": 1, "solution": s, "puzzle": p} for p, s in zip(PUZZLES, SOLUTIONS, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ARRAY.tolist(), indent=1),
        json.dumps(ARRAY.reshape(3, 81).tolist()).replace("0", "null"),
        json.dumps(PUZZLES),
        json.dumps([[p[i : i + 9] for i in range(0, 81, 9)] for p in PUZZLES]),
        json.dumps({"name": "Week 12", "tags": ["easy"], "set": RECORDS}),
        json.dumps([{"value": grid, "solution": grid} for grid in ARRAY.tolist()]),
        json.dumps([list(record.values()) for record in RECORDS]),
        json.dumps({"puzzle": dict(enumerate(PUZZLES)), "solution": dict(enumerate(SOLUTIONS))}),
        "\n".join(map(json.dumps, RECORDS)),
        "// saved today\n" + json.dumps(ARRAY.astype(str).tolist())[:-1] + ",]",
        str(ARRAY),
        str(ARRAY.astype(float)),
        repr(ARRAY),
        "\n\n".join(map(str, ARRAY)),
        "import numpy as np\n" + "\n".join(f"board = np.array({g})  # ok" for g in ARRAY.tolist()),
        f"const boards = {json.dumps(ARRAY.tolist())};",
        "int grids[3][9][9] = " + str(ARRAY.tolist()).translate({91: "{", 93: "}"}) + ";",
        "<set>"
        + "".join(f"<puzzle>{p}</puzzle><solution>{S}</solution>" for p in PUZZLES)
        + "</set>",
        "<opensudoku><folder>" + "".join(map(saved_game, PUZZLES)) + "</folder></opensudoku>",
    ],
)
def test_structured_text(text):
    assert read_text(text) == PUZZLES


def test_column_of_records():
    assert read_text(json.dumps(RECORDS), column="solution") == SOLUTIONS
    assert "'answer'" in error_of(json.dumps(RECORDS), column="answer").cause
    assert error_of(json.dumps([RECORDS[0], {"solution": T}])).index == 1


@pytest.mark.parametrize("cell", ["11", "-1", "1.5", "NaN", "true", '"t"', "[1]", "...", "1, 1"])
@pytest.mark.parametrize("row", [0, 4, 8])
def test_damaged_list_names_its_line(cell, row):
    rows = [str(cells) for cells in ARRAY[0].tolist()]
    rows[row] = rows[row].replace("0", cell, 1)
    assert error_of("Week 12\n[\n" + ",\n".join(rows) + "\n]").line == row + 3


def test_damaged_xml_names_its_line():
    games = f'<game data="{P}"/>\n<game data="{Q[1:]}"/>'
    assert error_of(f"<opensudoku>\n{games}\n</opensudoku>").line == 3
    assert error_of(f'<a>\n<game data="{P}"/>\n<gaem data="{Q[1:]}"/></a>').line == 3
    assert "not valid XML" in error_of(f'<opensudoku>\n<game data="{P}"/>').cause


def test_givens_read_as_candidates_allow_all_digits_in_a_blank():
    expected = "".join("123456789" if c == "." else c.rjust(int(c), ".").ljust(9, ".") for c in P)
    assert read_text(P, candidates=True) == [expected]
