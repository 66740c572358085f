"""SVG, `show` and the tour notebook."""

import re
from urllib.parse import unquote
from xml.etree import ElementTree

import nbclient
import nbformat
import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid, Rules
from bitdoku._draw.areas import outline
from bitdoku._draw.scene import Scene
from bitdoku._draw.svg import CELL, draw, draw_sheet
from bitdoku.constraints import Cage, Sandwich
from helpers.every_constraint import EVERY, GENERAL
from helpers.support import CLASHING, EMPTY, PROPER, PUZZLE, ROOT, SOLUTION, cells, marks


def drawn(svg, ink):
    """The (row, column, digit) of everything written in one ink."""
    groups = ElementTree.fromstring(svg).iterfind(f".//{{*}}g[@class='{ink}']")
    return {
        (int(text.get("y")) // CELL, int(x) // CELL, int(digit))
        for group in groups
        for text in group
        for x, digit in zip(text.get("x").split(), text.text, strict=True)
    }


def digits(line):
    return {(*divmod(cell, 9), int(digit)) for cell, digit in enumerate(line) if digit != "."}


def test_a_solution_keeps_its_givens_apart():
    for solution in bitdoku.solve(Grid(PUZZLE)), *bitdoku.solve([Board(PUZZLE)]):
        svg = solution._repr_svg_()
        assert drawn(svg, "given") == digits(PUZZLE)
        assert drawn(svg, "filled") == digits(SOLUTION) - digits(PUZZLE)


def test_clashes_are_marked():
    svg = Grid("7" + CLASHING[1:]).to_svg()
    assert (drawn(svg, "clash"), drawn(svg, "given")) == (digits(CLASHING), {(0, 0, 7)})


def test_a_board_shows_its_moves_and_pencil_marks():
    board = Board(PUZZLE)
    move = board.singles()[0]
    board.place(*move)
    svg = board._repr_svg_()
    candidates = {(r, c, d) for r, c in np.ndindex(9, 9) for d in board.candidates(r, c)}
    assert (drawn(svg, "filled"), drawn(svg, "mark")) == ({move}, candidates)


def test_themes():
    light, dark, auto = (Grid(PUZZLE).to_svg(theme=theme) for theme in ("light", "dark", "auto"))
    light_colours, dark_colours, both = (set(re.findall(r"#\w+", s)) for s in (light, dark, auto))
    assert light_colours.isdisjoint(dark_colours)
    assert light_colours | dark_colours <= both
    assert "<style>" not in light + dark
    with pytest.raises(ValueError, match="theme"):
        Grid(PUZZLE).to_svg(theme='"><script>')


def test_an_inline_picture_says_the_same_in_less():
    scene = Scene(Rules(), cells(PUZZLE), candidates=[0x1FF] * 81)
    plain, page = draw(scene), ElementTree.fromstring(draw(scene, inline=True))
    # Where a notebook is not trusted, SVG's tags are stripped and any text in them is left.
    assert not "".join(page.itertext())
    inline = unquote(page.find(".//img").get("src").removeprefix("data:image/svg+xml,"))
    assert all(drawn(plain, ink) == drawn(inline, ink) for ink in ("given", "mark"))
    assert len(inline) < len(plain) / 3


def test_show_prints_text_that_reads_back(capsys):
    assert bitdoku.show(PUZZLE) is None
    assert Grid(capsys.readouterr().out) == Grid(PUZZLE)
    candidates = marks(PUZZLE)
    candidates[0, 1] = False
    bitdoku.show(candidates)
    assert (bitdoku.read(capsys.readouterr().out, candidates=True) == candidates).all()


def test_show_puts_a_solution_beside_its_puzzle(capsys):
    bitdoku.show(cells(PUZZLE), SOLUTION)
    halves = zip(*(line.split("   ") for line in capsys.readouterr().out.splitlines()), strict=True)
    assert [str(Grid("\n".join(half))) for half in halves] == [PUZZLE, SOLUTION]
    with pytest.raises(bitdoku.InvalidPuzzleError, match="2 puzzles came with 1 solutions"):
        bitdoku.show([PUZZLE] * 2, [SOLUTION])


def test_show_cuts_a_large_batch_short(capsys):
    bitdoku.show(np.broadcast_to(cells(PROPER[1].puzzle), (10**9, 81)))
    text = capsys.readouterr().out
    assert (text.count("puzzle "), text.splitlines()[-1]) == (12, "... and 999,999,988 more")
    bitdoku.show([])
    assert capsys.readouterr().out == "no puzzles\n"


def test_the_tour_runs_and_draws():
    tour = nbformat.read(ROOT / "examples" / "tour.ipynb", as_version=4)
    nbclient.execute(tour, cwd=ROOT / "examples", timeout=120)
    for cell in tour.cells:
        outputs = cell.get("outputs", [])
        pictures = [svg for out in outputs if (svg := out.get("data", {}).get("image/svg+xml"))]
        assert all(drawn(svg, "given") or "stroke-dasharray" in svg for svg in pictures)
        assert pictures or "show(" not in cell.source or cell.cell_type != "code"


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_every_constraint_has_a_picture_of_its_own():
    for theme in "light", "dark":
        pictures = {Grid(EMPTY, rules=Rules(9, rule)).to_svg(theme=theme) for rule in EVERY}
        assert len(pictures - {Grid(EMPTY).to_svg(theme=theme)}) == len(EVERY)
        assert all(ElementTree.fromstring(picture) is not None for picture in pictures)


def test_clues_are_written_within_the_picture():
    rules = Rules(6, Cage("r2c2 r2c3", 11), Sandwich("r0c1", 5), Sandwich("r6c7", 0), "antiking")
    svg = ElementTree.fromstring(Grid("." * 36, rules=rules).to_svg())
    left, top, width, height = map(int, svg.get("viewBox").split())
    at = {t.text: (float(t.get("x")), float(t.get("y"))) for t in svg.iterfind(".//{*}text")}
    assert at.pop("antiking")
    assert all(left < x < left + width and top < y < top + height for x, y in at.values())
    places = {text: (y // CELL, x // CELL) for text, (x, y) in at.items()}
    assert places == {"11": (1, 1), "5": (-1, 0), "0": (5, 6)}


def test_an_outline_follows_corners_and_holes():
    def loops(cells):
        paths = (re.findall(r"\d+", path) for path in outline(cells, 3).split("z")[:-1])
        return [{(int(x), int(y)) for x, y in zip(p[::2], p[1::2], strict=True)} for p in paths]

    assert loops([(0, 0), (0, 1), (1, 0)]) == [
        {(3, 3), (69, 3), (69, 33), (33, 33), (33, 69), (3, 69)}
    ]
    ring = [cell for cell in np.ndindex(3, 3) if cell != (1, 1)]
    assert loops(ring)[1] == {(33, 33), (75, 33), (75, 75), (33, 75)}


def test_text_stays_text():
    caption = '</text><script>"&'
    assert caption in texts(draw_sheet([Scene(Rules(4), bytes(16))], [caption], ""))


def test_show_draws_a_jigsaw_and_lists_constraints(capsys):
    bitdoku.show(
        "1" + "." * 15, rules=Rules(4, Cage("r1c1 r1c2", 3), regions="AAAB ABBB CCCD CDDD")
    )
    assert capsys.readouterr().out.splitlines() == [
        "+---+---+---+---+",
        "| 1   .   . | . |",
        "|   +---+---+   |",
        "| . | .   .   . |",
        "+---+---+---+---+",
        "| .   .   . | . |",
        "|   +---+---+   |",
        "| . | .   .   . |",
        "+---+---+---+---+",
        "Cage('r1c1 r1c2', 3)",
    ]


@pytest.mark.parametrize("size", [4, 5, 6, 12, 16, 25])
def test_show_takes_a_solution_of_any_kind_at_its_puzzles_size(size, capsys):
    puzzle = Grid("1".ljust(size**2, "."), rules=size)
    solution = bitdoku.solve(puzzle)
    for kind in solution, str(solution), np.asarray(solution):
        bitdoku.show(puzzle, kind)
        halves = [line.split("   ") for line in capsys.readouterr().out.splitlines()]
        assert re.sub(r"\W", "", "".join(right for _, right in halves)) == str(solution)
    assert sorted(texts(solution.to_svg())) == sorted(str(solution))


def test_the_manual_has_a_picture_of_every_constraint():
    page = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
    rows = re.findall(r'<img src="(.+?)".*?> \| `(\w+)\(', page)
    assert {name for _, name in rows} == {"Hidden", *(type(it).__name__ for it in EVERY + GENERAL)}
    assert all((ROOT / "docs" / picture).is_file() for picture, _ in rows)
