"""Books, read back with a PDF library and an HTML parser."""

import io
import itertools
import json
import re
import sys
from html.parser import HTMLParser

import numpy as np
import pytest

import bitdoku
from bitdoku import Grid, Rules
from bitdoku import constraints as c
from bitdoku._cli import main
from bitdoku._files.book.figures import figures_of
from bitdoku._files.book.pages import HEIGHT, WIDTH, paginate
from helpers.support import AMBIGUOUS, EMPTY, PUZZLE, SOLUTION, UNSOLVABLE

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("typst")

TITLE = '<b>Zoë</b> & *Å* #let x = $1$ "q" -- \\ ] Ελλάς Москва'
KILLER = bitdoku.generate(variant="killer", seed=1)
SAMURAI = Grid(np.zeros((21, 21), np.uint8), rules="samurai")
MIXED = [Grid(PUZZLE), KILLER, Grid("." * 256, rules=16), SAMURAI, Grid("." * 16, rules=4)]


class Words(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.words = set(), []
        self.feed(page.split("</style>")[1])

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.words.append(data)


def words_of(path):
    """The text of a book without its spaces, which depend on where lines break."""
    if path.suffix == ".html":
        parts = Words(path.read_text("utf-8")).words
    else:
        parts = [page.extract_text() for page in pypdf.PdfReader(path).pages]
    return squeezed("".join(parts))


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize("name", ["book.pdf", "book.html"])
def test_a_book_has_headings_ratings_rules_and_solutions(tmp_path, name):
    puzzles = [Grid(PUZZLE, title=TITLE, author="A <i> B"), KILLER]
    bitdoku.write(tmp_path / name, puzzles, solutions=bitdoku.solve(puzzles))
    front, back = words_of(tmp_path / name).split("Solutions")
    for words in TITLE, "by A <i> B", f", {bitdoku.rate(PUZZLE)}", PUZZLE.replace(".", ""):
        assert squeezed(words) in front
    assert (front.count("Killercage"), front.count("Fillthe")) == (1, 1)
    filled = "".join(digit for digit, given in zip(SOLUTION, PUZZLE, strict=True) if given == ".")
    assert filled in back
    assert filled not in front


def test_html_holds_no_markup_of_a_users_and_needs_no_other_file(tmp_path):
    bitdoku.write(tmp_path / "a.html", Grid(PUZZLE, title="<script>\0\ud800", author="<img src=x>"))
    page = (tmp_path / "a.html").read_text("utf-8")
    assert not Words(page).tags & {"script", "img", "link"}
    assert set(re.findall(r"\w+://[\w.]+", page)) == {"http://www.w3.org"}


@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("Letter", (612, 792))])
def test_a_pdf_is_drawn_in_vectors_within_its_margins(tmp_path, paper, points):
    wordy = Grid(PUZZLE, title="W" * 300, author="long " * 3000)
    bitdoku.write(tmp_path / "a.pdf", [*MIXED, Grid(KILLER, title="W" * 90), wordy], paper=paper)
    spots = []

    def note(text, page, line, *_):
        if text.strip():
            x, y = line[4:]
            spots.append((x * page[0] + y * page[2] + page[4], x * page[1] + y * page[3] + page[5]))

    for page in pypdf.PdfReader(tmp_path / "a.pdf").pages:
        assert tuple(round(side) for side in page.mediabox[2:]) == points
        assert not page.images
        page.extract_text(visitor_text=note)
    assert len(spots) > 50
    assert all(40 < x < points[0] - 40 and 20 < y < points[1] - 40 for x, y in spots)


@pytest.mark.parametrize("per_page", range(1, 13))
def test_boxes_keep_their_order_and_never_meet(per_page):
    puzzles = [*MIXED, *[Grid(EMPTY)] * 24]
    figures, _ = figures_of([[puzzle._as_chunk()] for puzzle in puzzles], len(puzzles))
    pages = paginate(figures, per_page)
    assert [box.figure for page in pages for box in page.boxes] == figures
    assert max(len(page.boxes) for page in pages) == per_page
    for page in pages:
        sides = [(b.left, b.top, b.left + b.width, b.top + b.height) for b in page.boxes]
        assert all(right <= WIDTH + 1e-6 and foot <= HEIGHT + 1e-6 for *_, right, foot in sides)
        assert all(a[2] < b[0] or a[3] < b[1] for a, b in itertools.combinations(sides, 2))


def test_lines_that_differ_only_in_colour_get_letters(tmp_path):
    rules = Rules(9, c.Renban("r1c1 r1c2"), c.Whispers("r5c5 r5c6"), c.Thermo("r9c1 r9c2"))
    bitdoku.write(tmp_path / "a.html", Grid(EMPTY, rules=rules))
    words = words_of(tmp_path / "a.html")
    assert re.findall(r"\[(\w)\](Renban|Whispers|Thermo)", words) == [
        ("A", "Renban"),
        ("B", "Whispers"),
    ]
    assert words.startswith("1ABFill")
    assert "Thegapis5" in words


def test_what_has_no_rating_or_solution_goes_without(tmp_path):
    puzzles = [UNSOLVABLE, AMBIGUOUS]
    bitdoku.write(tmp_path / "a.html", puzzles, solutions=[EMPTY, EMPTY])
    assert words_of(tmp_path / "a.html").isdigit()


@pytest.mark.parametrize(
    ("puzzle", "solution", "fault"),
    [
        ("12" + "." * 14, "2143341212344321", "changes the given in r1c1"),
        ("12" + "." * 14, "1234341221434.21", "leaves r4c2 blank"),
        ("12" + "." * 14, "1234341221434312", "breaks its rules"),
        (Grid("." * 16, rules=Rules(4, c.Even("r1c1"))), "1234341221434321", "breaks its rules"),
    ],
    ids=range(4),
)
@pytest.mark.parametrize("name", ["a.pdf", "a.html"])
def test_a_wrong_solution_is_refused(tmp_path, name, puzzle, solution, fault):
    puzzles = [Grid(PUZZLE), Grid(puzzle, rules=getattr(puzzle, "rules", 4), title="Tiny")]
    with pytest.raises(bitdoku.InvalidPuzzleError) as caught:
        bitdoku.write(tmp_path / name, puzzles, solutions=[Grid(SOLUTION), Grid(solution, rules=4)])
    assert str(caught.value) == f"puzzle 1: its solution {fault} (number 2 in the book, 'Tiny')"
    assert not any(tmp_path.iterdir())


def test_solutions_with_holes_or_hidden_cells_are_taken(tmp_path):
    puzzles = [SAMURAI, Grid("." * 16, rules=Rules(4, c.Chaos()))]
    bitdoku.write(tmp_path / "a.html", puzzles, solutions=bitdoku.solve(puzzles))
    assert "Solutions" in words_of(tmp_path / "a.html")


def test_an_open_file_takes_a_book():
    file = io.BytesIO()
    file.name = "a.pdf"
    bitdoku.write(file, PUZZLE)
    assert len(pypdf.PdfReader(file).pages) == 1


@pytest.mark.parametrize(
    ("name", "puzzles", "options", "cause"),
    [
        ("a.pdf", PUZZLE, {"per_page": 0}, "per_page must be from 1 to 12"),
        ("a.pdf", PUZZLE, {"paper": "a5"}, "paper must be"),
        ("a.txt", PUZZLE, {"per_page": 4}, "are for a book"),
        ("a.html", [], {}, "from 1 to 2,000 puzzles, not 0"),
        ("a.html", [PUZZLE] * 2001, {}, "not 2,001"),
        ("a.pdf", Grid(PUZZLE, title="\U000e0fff\U000a0000"), {}, "no font on this computer"),
    ],
    ids=range(6),
)
def test_a_book_that_cannot_be_made_is_refused(tmp_path, name, puzzles, options, cause):
    with pytest.raises(ValueError, match=cause):
        bitdoku.write(tmp_path / name, puzzles, **options)
    assert not any(tmp_path.iterdir())


def test_without_the_extra_the_error_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    with pytest.raises(ImportError, match=r"pip install 'bitdoku\[pdf\]'"):
        bitdoku.write(tmp_path / "a.pdf", PUZZLE)
    bitdoku.write(tmp_path / "a.html", PUZZLE)


def test_the_command_writes_books(tmp_path):
    book, source = tmp_path / "a.pdf", tmp_path / "a.jsonl"
    assert main(["generate", "7", "--seed", "1", "--per-page", "6", "-o", str(book)]) == 0
    assert len(pypdf.PdfReader(book).pages) == 3

    named = {"First": PUZZLE, "Broken": UNSOLVABLE, "Second": PUZZLE}
    source.write_text("\n".join(json.dumps({"title": it, "puzzle": named[it]}) for it in named))
    assert main(["solve", str(source), "-o", str(book)]) == 1
    assert re.findall("1First|Broken|2Second|Solutions", words_of(book)) == [
        "1First",
        "2Second",
        "Solutions",
    ]
    assert main(["show", str(source), "-o", str(book)]) == 0
    assert re.findall("Broken|Solutions", words_of(book)) == ["Broken"]
    assert main(["count", str(source), "-o", str(tmp_path / "b.pdf")]) == 2
    assert main(["show", str(source), "--paper", "letter", "-o", str(tmp_path / "b.txt")]) == 2
    assert not any(tmp_path.glob("b.*"))
