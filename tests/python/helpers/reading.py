"""What the tests of reading share."""

import io
import json
from pathlib import Path

import numpy as np
import pytest

import bitdoku
from bitdoku._files.sources import scan, start_reading
from bitdoku._rules import CLASSIC
from bitdoku._text.found import Damage

SAMPLES = Path(__file__).parents[2] / "data" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name, expected in EXPECTED.items() if "error_line" not in expected]

PUZZLES = EXPECTED["kaggle_id_clues_difficulty.csv"]["puzzles"][:3]
SOLUTIONS = [
    row.split(",")[2]
    for row in (SAMPLES / "kaggle_id_clues_difficulty.csv").read_text().splitlines()[1:4]
]


def as_lines(array):
    """Givens as 81 characters each or candidates as 729, without the library's formatting."""
    if array.dtype == bool:
        array = array * np.arange(1, 10)
    return ["".join(map(str, puzzle.ravel())).replace("0", ".") for puzzle in array]


def read_text(text, **options):
    return as_lines(bitdoku.read(io.BytesIO(text.encode()), **options))


def error_of(text, **options):
    with pytest.raises(bitdoku.InvalidPuzzleError) as caught:
        read_text(text, **options)
    return caught.value


def outcome(file, column=None):
    """Every puzzle and fault with its line, as the command line would see them."""
    found = []
    try:
        for item in scan(
            file, start_reading(CLASSIC, column, candidates=None, keeps_rules=True), "utf-8-sig"
        ):
            if isinstance(item, Damage):
                found.append((item.line, item.cause))
            else:
                found += [
                    (item.line_of(i), (p.tobytes(), item.rules, item.unread and item.unread[i]))
                    for i, p in enumerate(item.puzzles)
                ]
    except bitdoku.SudokuError as error:
        found.append(str(error))
    return found


class Trickle(io.RawIOBase):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, size):
        self.data = io.BytesIO(data)
        self.size = size

    def readinto(self, buffer):
        return self.data.readinto(memoryview(buffer)[: self.size])
