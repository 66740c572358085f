"""The test corpus, and helpers that know nothing about the library's solvers."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

ROOT = Path(__file__).parents[3]
DATA = ROOT / "tests" / "data"
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork or signals")


class Case(NamedTuple):
    puzzle: str
    count: int
    solution: str | None = None


def corpus(*names):
    """The cases in some files of tests/data/corpus."""
    texts = ((DATA / "corpus" / f"{name}.txt").read_text() for name in names)
    rows = (line.split() for text in texts for line in text.splitlines())
    return [Case(puzzle, int(count), *solution) for puzzle, count, *solution in rows]


def rated(path):
    """The rating of each puzzle in a file of 'puzzle rating' lines."""
    return {row[0]: float(row[1]) for row in map(str.split, path.read_text().splitlines())}


RATED = rated(DATA / "corpus" / "rated.txt")
PENCIL_MARKS = (DATA / "corpus" / "pencil_marks.txt").read_text().split()
PROPER = corpus("easy", "medium", "hard", "very_hard")
PUZZLE, _, SOLUTION = PROPER[0]
AMBIGUOUS = corpus("ambiguous")[0].puzzle
UNSOLVABLE = corpus("unsolvable")[0].puzzle
CLASHING = "." * 72 + "4...4...."
EMPTY = "." * 81


def cells(lines):
    """A line as uint8 (81,), or a list of lines as (n, 81)."""
    if isinstance(lines, str):
        return np.array([int(character) for character in lines.replace(".", "0")], np.uint8)
    return np.array([cells(line) for line in lines], np.uint8).reshape(-1, 81)


def marks(line):
    """A line as bool (9, 9, 9), with every candidate in a blank."""
    grid = cells(line).reshape(9, 9, 1)
    return (grid == 0) | (grid == np.arange(1, 10))


def solves(answer, puzzle):
    """Whether a line is complete, legal and keeps the givens of another."""
    grid = cells(answer).reshape(9, 9)
    boxes = grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    legal = all(sorted(house) == list(range(1, 10)) for house in [*grid, *grid.T, *boxes])
    return legal and all(given in (".", digit) for given, digit in zip(puzzle, answer, strict=True))


def houses_of(rules):
    """The flat cells of each row, column and region."""
    cells = np.arange(rules.size**2).reshape(rules.size, -1)
    labels = np.frombuffer(rules._labels, np.uint8)
    regions = [np.flatnonzero(labels == label) for label in range(rules.size)]
    return [*cells, *cells.T, *filter(len, regions)]


def run_python(code, **options):
    """Run a program in a new interpreter, and return what it did."""
    command = [sys.executable, "-c", code]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
