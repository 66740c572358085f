"""The command line, run in this process."""

import errno
import io
import json
import os
import re
import sys

import numpy as np
import pytest

import bitdoku
from bitdoku._cli import main
from helpers.reading import EXPECTED, PUZZLES, READABLE, SAMPLES, SOLUTIONS, as_lines
from helpers.support import DATA, EMPTY, UNSOLVABLE, solves

P, Q, R = PUZZLES
S, T, U = SOLUTIONS
CLASH = "99" + P[2:]
TWO_SOLUTIONS = "......2..2..98..4.....3..6....4.....6..72...5.748.6....4...9..8.27...9.....2..53."


@pytest.fixture
def run(capfd, monkeypatch):
    """Run a command on some lines, and give its status, output lines and error lines."""

    def run(*arguments, lines=()):
        data = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *(text.splitlines() for text in capfd.readouterr())

    return run


@pytest.mark.parametrize("name", READABLE)
def test_solves_every_readable_sample(run, name):
    status, solutions, errors = run("solve", SAMPLES / name)
    assert (status, errors) == (0, [])
    [(kind, puzzles)] = EXPECTED[name].items()
    for puzzle, solution in zip(puzzles, solutions, strict=True):
        if kind == "candidates":
            assert all(digit in puzzle[9 * at : 9 * at + 9] for at, digit in enumerate(solution))
        assert solves(solution, EMPTY if kind == "candidates" else puzzle)


def test_failing_puzzles_keep_their_lines(run):
    lines = ["# five fail", P[1:], P, CLASH, "", Q, "oops", UNSOLVABLE, TWO_SOLUTIONS, R]
    assert run("solve", "--unique", "--threads", 2, lines=lines) == (
        1,
        [EMPTY, S, EMPTY, T, EMPTY, EMPTY, EMPTY, U],
        [
            "<stdin>: line 2: 80 cells, not 81",
            "<stdin>: line 4: digit 9 appears twice in row 1 (r1c1, r1c2)",
            "<stdin>: line 7: 'oops' is not a puzzle (a comment starts with #)",
            "<stdin>: line 8: the puzzle has no solution",
            "<stdin>: line 9: the puzzle has more than one solution",
        ],
    )
    assert run("solve", lines=[TWO_SOLUTIONS])[0] == 0


def test_order_and_line_numbers_hold_across_blocks(run, tmp_path, monkeypatch):
    failing = {0, 1, 17, 5000, 12_787, 12_788, 13_999}
    lines = [CLASH if at in failing else SOLUTIONS[at % 3][:80] + "." for at in range(14_000)]
    status, solutions, errors = run("solve", lines=lines)
    assert solutions == [EMPTY if at in failing else SOLUTIONS[at % 3] for at in range(14_000)]
    assert (status, [int(e.split()[2][:-1]) - 1 for e in errors]) == (1, sorted(failing))
    # A large file is read on a thread of its own.
    monkeypatch.setattr("bitdoku._cli.stream._LARGE_FILE", 0)
    (tmp_path / "a.txt").write_text("\n".join(lines))
    assert run("solve", tmp_path / "a.txt")[:2] == (1, solutions)
    (tmp_path / "a.txt").write_bytes("\n".join(lines).encode() + b"\xff")
    status, _, errors = run("solve", tmp_path / "a.txt")
    assert status == 2
    assert "line 14000: the text is not UTF-8" in errors[-1]


def test_damaged_grid_and_array_row_cost_one_line_each(run, tmp_path):
    grids = bitdoku.to_string(PUZZLES, style="boxed")
    grids[1] = grids[1].replace("| . . . | . 8 . | . . . |\n", "")
    assert run("solve", lines=grids)[:2] == (1, [S, EMPTY, U])
    array = bitdoku.to_array(PUZZLES).astype(int)
    array[1, 0, 0] = 257
    np.save(tmp_path / "a.npy", array)
    status, solutions, [error] = run("solve", tmp_path / "a.npy")
    assert (status, solutions) == (1, [S, EMPTY, U])
    assert "a.npy: puzzle 1: " in error


def test_files_standard_input_and_a_puzzle_as_an_argument(run, tmp_path):
    (tmp_path / "a.txt").write_text(f"grid;x\n{P};{Q}\n", "utf-16")
    options = "--encoding", "utf-16", "--column", "x"
    assert run("solve", tmp_path / "a.txt", tmp_path / "a.txt", *options) == (0, [T, T], [])
    assert run("solve", R, "-", lines=[P, "end", Q]) == (0, [U, S], [])


@pytest.mark.parametrize(
    "name", ["out.txt", "out.txt.gz", "out.npy", "out.csv", "out.tsv.gz", "out.json", "out.parquet"]
)
def test_output_file(run, tmp_path, name):
    assert run("solve", "-o", tmp_path / name, lines=[P, CLASH])[:2] == (1, [])
    assert as_lines(bitdoku.read(tmp_path / name)) == [S, EMPTY]
    # An unreadable input leaves the file as it was, and the input may be the output.
    assert run("solve", P, tmp_path / "missing", "-o", tmp_path / name)[0] == 2
    assert run("show", tmp_path / name, "-o", tmp_path / name)[0] == 0
    assert as_lines(bitdoku.read(tmp_path / name)) == [S, EMPTY]
    assert os.listdir(tmp_path) == [name]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "COMMAND"),
        (["solve", "--threads", "0"], "from 1"),
        (["solve", "--encoding", "hex"], "not a text encoding"),
        (["solve", "--blank", "5"], "digit 5"),
        (["solve", "missing.txt"], "missing.txt: No such file"),
        (["solve", SAMPLES / "kaggle_quizzes_solutions.csv", "--column", "x"], "no column"),
        (["solve", SAMPLES / "fullwidth_japanese.txt", "--encoding", "ascii"], "--encoding"),
        (["generate", "--clues", "5"], "clues"),
        (["generate", "--difficulty", "evil"], "evil"),
        (["show", "--rules", "16", "--blank", "A"], "blank"),
        (["solve", "--rules", "3"], "--rules"),
        (["rate", "--ladder", "explainer", "--rules", "6", "1" + "." * 35], "classic 9x9"),
        (["count", "-o", "counts.npy"], "writes text"),
    ],
)
def test_bad_usage_and_unreadable_files(run, arguments, message):
    status, output, errors = run(*arguments)
    assert (status, output) == (2, [])
    assert message in errors[-1]


def test_csv_output_has_a_header(run, tmp_path):
    path = tmp_path / "out.csv"
    for command, expected in ("count", "count\n1\n"), ("solve", f"solution\n{S}\n"):
        assert run(command, P, "-o", path)[0] == 0
        assert path.read_text() == expected
    assert run("solve", "-o", path)[0] == 0
    assert len(bitdoku.read(path)) == 0
    assert run("generate", 2, "--seed", 1, "-o", path)[0] == 0
    bitdoku.write(tmp_path / "same.csv", bitdoku.generate(2, seed=1))
    assert path.read_text() == (tmp_path / "same.csv").read_text()


@pytest.mark.parametrize("size", [1, 3])
def test_rows_of_two_grids_are_never_answered_as_one(run, size):
    rows = [puzzle[at : at + 9] for puzzle in PUZZLES for at in range(0, 81, 9)]
    lines = ["\n".join(rows[at : at + size]) + "\n" for at in range(0, 27, size)]
    assert run("show", "--style", "line", lines=lines) == (0, PUZZLES, [])
    del lines[9 // size + 1]
    status, output, errors = run("show", "--style", "line", lines=lines)
    assert (status, output) == (1, [P, EMPTY, EMPTY])
    assert f"line {9 + 9 // size + 1}: rows are missing" in errors[0]


def test_help_and_version(run):
    assert run("--version") == (0, [f"bitdoku {bitdoku.__version__}"], [])
    for command in "", "solve", "count", "generate", "canonical", "rate", "hint", "explain", "show":
        status, output, _ = run(*command.split(), "--help")
        assert (status, "examples:" in output) == (0, True)


def test_count(run):
    lines = [P, CLASH, TWO_SOLUTIONS, P[1:], UNSOLVABLE]
    assert run("count", lines=lines)[:2] == (1, ["1", "0", "2", "-", "0"])
    assert run("count", "--limit", 5, lines=[EMPTY, CLASH]) == (0, ["5", "0"], [])


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["40", "--start", "3"], {"n": 40, "start": 3}),
        (["-n", "2", "--clues", "30-32"], {"n": 2, "clues": (30, 32)}),
        (["--clues", "81", "--symmetry", "mirror"], {"n": 1, "clues": 81, "symmetry": "mirror"}),
        (["2", "--difficulty", "easy"], {"n": 2, "difficulty": "easy"}),
        (["2", "--difficulty", "2-2.6"], {"n": 2, "difficulty": (2.0, 2.6)}),
        (["0"], {"n": 0}),
    ],
)
def test_generate_gives_what_the_function_gives(run, arguments, options):
    expected = as_lines(bitdoku.generate(seed=7, **options))
    assert run("generate", "--seed", 7, *arguments) == (0, expected, [])


def test_generate_without_a_seed_never_repeats(run):
    assert len({*run("generate", 40)[1], *run("generate", 40)[1]}) == 80


def test_canonical(run):
    lines = [P, CLASH, bitdoku.shuffle(P, seed=1)]
    form = bitdoku.canonical(P)
    assert run("canonical", lines=lines)[:2] == (1, [form, EMPTY, form])
    status, output, errors = run("canonical", SAMPLES / "sukaku_729_lines.txt")
    assert (status, output) == (1, [EMPTY, EMPTY])
    assert "candidates" in errors[1]


def test_rate(run):
    ratings = [f"{rating:.1f}" for rating in bitdoku.rate([P, R])]
    status, output, errors = run("rate", lines=[P, TWO_SOLUTIONS, Q[1:], R])
    assert (status, output, len(errors)) == (1, [ratings[0], "nan", "nan", ratings[1]], 2)


def test_explain(run):
    first, last = (str(bitdoku.explain(puzzle)).splitlines() for puzzle in (P, R))
    assert run("explain", lines=[P, UNSOLVABLE, R]) == (
        1,
        [*first, "", "No explanation", "", *last, ""],
        ["<stdin>: line 2: the puzzle has no solution"],
    )


def test_show_and_styles(run):
    boxed = (SAMPLES / "boxed_ascii_dots.txt").read_text().splitlines()
    assert run("show", lines=EXPECTED["boxed_ascii_dots.txt"]["puzzles"]) == (0, [*boxed, ""], [])
    assert run("show", "--style", "line", "--blank", "0", P)[1] == [P.replace(".", "0")]
    marks = SAMPLES / "sukaku_729_lines.txt"
    shown = "\n".join(run("show", marks)[1])
    assert as_lines(bitdoku.read(shown, candidates=True)) == EXPECTED[marks.name]["candidates"]
    assert run("solve", "--style", "grid", P)[1] == [*(S[i : i + 9] for i in range(0, 81, 9)), ""]


def test_other_sizes(run):
    path = DATA / "sizes" / "6_boxed.txt"
    puzzles = bitdoku.read(path, rules=6)
    assert run("solve", "--rules", "6x6", path) == (
        0,
        bitdoku.to_string(bitdoku.solve(puzzles, rules=6), rules=6),
        [],
    )
    assert run("count", "--rules", 4, "." * 16, "1" + "." * 15) == (0, ["288", "72"], [])
    assert run("solve", "--rules", 4, lines=["11" + "." * 14])[:2] == (1, ["." * 16])
    assert "--rules" in run("solve", path)[2][0]


def test_links_and_variant_files_keep_their_rules(run, tmp_path):
    grid = bitdoku.Grid("1" + "." * 15, rules=bitdoku.Rules(4, "diagonals"))
    assert run("count", grid.link(), f"https://example.org/play/{P}") == (0, ["12", "1"], [])
    status, shown, _ = run("show", "--style", "line", lines=[grid.link(), P])
    assert (status, bitdoku.load("\n".join(shown))) == (0, [grid, bitdoku.Grid(P)])
    assert run("show", grid.link(), "-o", tmp_path / "a.json")[0] == 0
    assert bitdoku.load(tmp_path / "a.json") == [grid]
    assert run("show", grid.link(), "-o", tmp_path / "a.npy")[0] == 2
    status, ratings, [error] = run("rate", grid.link(), P)
    assert (status, ratings[0], "more than one solution" in error) == (1, "nan", True)


def test_a_second_puzzle_on_a_line_is_never_passed_over(run):
    lines = [f"{P} {Q}", f"{Q} {R}"]
    status, output, errors = run("solve", lines=lines)
    assert (status, output) == (1, [EMPTY, EMPTY])
    assert ["--column" in error for error in errors] == [True, True]
    assert run("solve", "--column", 1, lines=lines) == (0, [T, U], [])


def test_a_clash_never_names_a_digit_that_the_file_spells_otherwise(run):
    _, _, [error] = run("solve", "--rules", 16, lines=["BB0123456789ACDE".ljust(256, ".")])
    assert error == "<stdin>: line 1: one digit appears twice in row 1 (r1c1, r1c2)"


def test_any_number_of_threads(run):
    assert run("solve", "--threads", 10**30, P) == (0, [S], [])


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        ("stdin", (2, [], ["bitdoku: standard input is closed"])),
        ("stdout", (2, [], ["bitdoku: standard output is closed"])),
        ("stderr", (1, [EMPTY, S], [])),
    ],
)
def test_closed_stream(capfd, monkeypatch, stream, expected):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        status = main(["solve", *([] if stream == "stdin" else [CLASH, P])])
    assert (status, *(text.splitlines() for text in capfd.readouterr())) == expected


def test_closed_pipe_on_windows(monkeypatch):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("bitdoku._cli.output.writer_of", lambda _: write)
    assert main(["solve", P]) == 141


@pytest.mark.parametrize("ladder", ["explainer", "modern"])
def test_hint_and_explain_as_text_and_json(run, ladder):
    step, explanation = bitdoku.hint(P, ladder=ladder), bitdoku.explain(P, ladder=ladder)
    assert run("hint", "--ladder", ladder, P, S, CLASH)[:2] == (
        1,
        [str(step), "No hint", "No hint"],
    )
    for command, lesson in ("hint", step), ("explain", explanation):
        status, output, _ = run(command, "--json", "--ladder", ladder, P, CLASH)
        assert (status, list(map(json.loads, output))) == (1, [lesson.to_dict(), None])


def test_generate_under_other_rules(run):
    expected = bitdoku.to_string(bitdoku.generate(2, seed=1, rules="6x6 diagonals"))
    assert run("generate", 2, "--seed", 1, "--rules", "6x6 diagonals") == (0, expected, [])
    status, lines, _ = run("generate", 2, "--seed", 1, "--rules", 6, "--variant", "killer,thermo")
    grids = bitdoku.generate(2, seed=1, rules=6, variant=["killer", "thermo"])
    assert (status, bitdoku.load("\n".join(lines))) == (0, grids)
    assert run("solve", "--unique", lines=lines) == (0, list(map(str, bitdoku.solve(grids))), [])


def test_generate_for_a_technique_or_a_pattern(run):
    expected = as_lines(bitdoku.generate(1, seed=1, technique="x_wing"))
    assert run("generate", "--seed", 1, "--technique", "x_wing") == (0, expected, [])
    mask = "x.x.x.x.x" * 2 + ".x.x.x.x." * 2 + "xx.....xx..xxxxx.." * 2 + "x.x.x.x.x"
    status, [puzzle], _ = run("generate", "--seed", 1, "--pattern", mask)
    assert (status, [cell == "." for cell in puzzle]) == (0, [cell == "." for cell in mask])


def test_shown_variants_read_back_or_fail(run):
    grid = bitdoku.Grid("1" + "." * 80, rules="diagonals")
    shown = run("show", "--style", "line", P, grid.link(), P[1:], Q)[1]
    puzzles = [bitdoku.Grid(P), grid, bitdoku.Grid(EMPTY), bitdoku.Grid(Q)]
    assert bitdoku.load("\n".join(shown)) == puzzles
    assert bitdoku.load([grid.to_fpuzzles()] * 2) == bitdoku.load(grid.to_fpuzzles()) * 2


def test_unread_parts_must_not_matter_or_be_ignored(run):
    puzzles = P, TWO_SOLUTIONS, Q
    lines = [json.dumps(bitdoku.Grid(p).to_fpuzzles() | {"ruleset": "Kings."}) for p in puzzles]
    status, solutions, [error] = run("solve", lines=lines)
    assert (status, solutions) == (1, [S, EMPTY, T])
    assert re.match("<stdin>: line 2: .*ruleset.*--unread ignore", error)
    assert run("count", lines=lines)[:2] == (1, ["1", "-", "1"])
    assert run("show", "--style", "line", lines=lines)[:2] == (1, [P, EMPTY, Q])
    assert run("count", "--unread", "ignore", lines=lines) == (0, ["1", "2", "1"], [])


KILLER = bitdoku.generate(seed=1, rules=4, variant="killer").link()


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["rate", P], "a.pdf"),
        (["generate"], "a.xlsx"),
        (["hint", P], "a.html"),
        (["count", P], "a.parquet"),
        (["rate", P], "a.json"),
        (["hint", P], "a.jsonl"),
        (["explain", "--json", P], "a.csv"),
        (["hint", "--json", P, Q], "a.json"),
        (["show", KILLER], "a.csv"),
        (["show", P, KILLER], "a.tsv"),
        (["show", KILLER], "a.npy"),
        (["show", "--blank", ",", P], "a.csv"),
        (["show", SAMPLES / "sukaku_729_lines.txt"], "a.csv"),
        (["show", SAMPLES / "sukaku_729_lines.txt"], "a.json"),
        (["generate", "--rules", "6 diagonals"], "a.csv"),
        (["generate", "--rules", "6 diagonals"], "a.npy"),
    ],
    ids=range(16),
)
def test_a_name_gets_its_real_format_or_an_error(run, tmp_path, arguments, name):
    status, _, [error] = run(*arguments, "-o", tmp_path / name)
    assert (status, os.listdir(tmp_path)) == (2, [])
    assert name[1:] in error


def test_a_table_is_a_table_in_any_style(run, tmp_path):
    for command in ["show"], ["show", "--style", "grid"]:
        assert run(*command, P, Q, "-o", tmp_path / "a.csv")[0] == 0
        assert (tmp_path / "a.csv").read_text() == f"puzzle\n{P}\n{Q}\n"
    assert run("hint", "--json", P, "-o", tmp_path / "a.json")[0] == 0
    assert json.loads((tmp_path / "a.json").read_text()) == bitdoku.hint(P).to_dict()


def test_dots_are_a_grid_where_they_name_a_folder(run, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os.path, "exists", lambda name: not name.strip("."))
    assert run("count", "--limit", 3, EMPTY) == (0, ["3"], [])
    assert as_lines(bitdoku.read(EMPTY)) == [EMPTY]
