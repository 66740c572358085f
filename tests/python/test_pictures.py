"""SVG, `show` and the tour notebook."""

import re
from urllib.parse import unquote
from xml.etree import ElementTree

import nbclient
import nbformat
import numpy as np
import pytest

import bitdoku
from bitdoku import Board, Grid
from bitdoku._draw.scene import Scene
from bitdoku._draw.svg import CELL, draw
from support import CLASHING, PROPER, PUZZLE, ROOT, SOLUTION, cells, marks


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
    scene = Scene(bitdoku.Rules(), cells(PUZZLE), candidates=[0x1FF] * 81)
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
