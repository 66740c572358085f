"""`play` in JupyterLab, driven through Chromium as a player would."""

import io
import re
from urllib.parse import urlsplit

import numpy as np
import pytest

import bitdoku
from helpers.jupyterlab import CHROMIUM, open_lab
from helpers.support import PUZZLE

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
pytest.importorskip("jupyterlab")
Image = pytest.importorskip("PIL.Image")
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

PUZZLES = {"classic": bitdoku.Grid(PUZZLE), "killer": bitdoku.generate(variant="killer", seed=1)}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    players = [f"{name} = bitdoku.play({str(grid)!r})\n{name}" for name, grid in PUZZLES.items()]
    sources = ["import bitdoku", *players, "bitdoku.Grid('.' * 16, rules=4)"]
    with open_lab(tmp_path_factory.mktemp("lab"), sources) as lab:
        yield lab


def cell_of(widget, row, column):
    return widget.locator("[role=gridcell]").nth(9 * row + column)


def says(cell, ending):
    expect(cell).to_have_attribute("aria-label", re.compile(f", {ending}$"))


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_played_to_its_end(lab, name):
    puzzle, keys = PUZZLES[name], lab.page.keyboard
    start, solution = bitdoku.Board(puzzle), bitdoku.solve(puzzle)
    widget = lab.page.locator(".bitdoku-play").nth(list(PUZZLES).index(name))
    status = widget.get_by_role("status")
    at = next(at for at in np.ndindex(9, 9) if len(start.candidates(*at)) > 2)
    right = solution[at]
    wrong = next(digit for digit in start.candidates(*at) if digit != right)
    cell = cell_of(widget, *at)

    cell.click()
    keys.press(str(wrong))
    says(cell, wrong)
    assert lab.python(f"{name}.board.grid[{at}]") == str(wrong)
    widget.get_by_role("button", name="Check").click()
    expect(status).to_have_text(f"Wrong digit in r{at[0] + 1}c{at[1] + 1}.")
    keys.press("Control+z")
    says(cell, "empty")
    assert lab.python(f"{name}.board.grid[{at}]") == "0"

    keys.press(f"Shift+Digit{right}")
    widget.get_by_role("button", name="Pencil").click()
    widget.get_by_role("button", name=str(wrong), exact=True).click()
    marks = tuple(sorted([right, wrong]))
    says(cell, "marks {} {}".format(*marks))
    assert lab.python(f"{name}.board.candidates{at}") == str(marks)
    widget.get_by_role("button", name="Undo").click()
    says(cell, f"marks {right}")
    keys.press("Space")
    keys.press("Delete")
    says(cell, "empty")
    assert lab.python(f"{name}.board.candidates{at}") == str(start.candidates(*at))

    step = bitdoku.hint(start, ladder="modern")
    start.apply(step)
    widget.get_by_role("button", name="Hint").click()
    expect(status).to_contain_text(step.to_dict()["text"])
    expect(widget.locator("svg .placed, svg .eliminated").first).to_be_visible()
    widget.get_by_role("button", name="Apply hint").click()
    expect(status).to_be_empty()
    assert lab.python(f"str({name}.board)") == repr(str(start))

    lab.python(after=f"{name}.board.place(*{at}, {right})" if not start.grid[at] else "")
    says(cell, right)

    cell_of(widget, 0, 0).click()
    for row, column in np.ndindex(9, 9):
        if not start.grid[row, column]:
            keys.press(str(solution[row, column]))
        keys.press("ArrowRight")
        if column == 8:
            keys.press("ArrowDown")
    expect(status).to_have_text("Solved!")
    assert lab.python(f"str({name}.board.grid), {name}.board.solved").split() == [
        f"('{solution}',",
        "True)",
    ]
    # In command mode those digits would have made headings of the notebook's cells.
    expect(lab.page.locator(".jp-MarkdownCell")).to_have_count(0)


def test_other_keys_are_the_notebooks(lab):
    cells = lab.page.locator(".jp-CodeCell")
    count = cells.count()
    cell_of(lab.page.locator(".bitdoku-play").first, 0, 0).click()
    lab.page.keyboard.press("b")
    expect(cells).to_have_count(count + 1)


def test_the_widget_and_pictures_follow_the_notebooks_theme(lab):
    for theme, is_light in ("light", True), ("dark", False):
        lab.set_theme(theme)
        for picture in ".bitdoku-board", ".jp-RenderedSVG img":
            shot = Image.open(io.BytesIO(lab.page.locator(picture).first.screenshot()))
            assert (np.median(shot.convert("L")) > 128) == is_light, (theme, picture)


def test_nothing_comes_from_the_network(lab):
    hosts = {urlsplit(url).hostname for url in lab.requests if url.startswith("http")}
    assert hosts == {"127.0.0.1"}
