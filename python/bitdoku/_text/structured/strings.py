"""A string among parsed values. It reads as a text would, and its grids may lie inside prose."""

import re

from ..._errors import InvalidPuzzleError
from ..cells import (
    as_utf8,
    grids_in,
    is_mostly_cells,
    is_puzzle_like,
    is_region_map,
    quote,
    read_word,
    symbols_of,
    tidy,
)
from ..found import Damage, Entry, entries_of, intact
from ..limits import IDLE_VALUES
from ..plain import scan_plain
from ..reading import Reading
from ..words import contradiction, count_digits, left_in
from .values import Flaw, is_map

_COST_OF_A_TEXT = 11
"""A damaged grid in a string takes as long as so many other bad items."""
_LETTER = re.compile("[a-wyz]")
_REMAINS = "numbers beside the grid make no grid: they are a damaged one, or clues such as sums"


def read_string(text: str, reading: Reading) -> list[Entry]:
    """The puzzles of a string, each with all else in it as unread."""
    size, text = reading.size, tidy(text)
    if not text:
        raise Flaw("'' is not a puzzle", is_absence=True)
    # White space may fall anywhere, unless it parts numbers of two digits.
    word = "".join(text.split()) if size <= 9 else text.strip()
    if len(word) in (size**2, size**3) and symbols_of(size).issuperset(word):
        return [Entry(read_word(word, size), reading.rules)]
    if size <= 9 and word and re.fullmatch(rf"(?:[1-9 ]{{{size}}}(?:\n|\Z)){{{size}}}", text):
        return [Entry(read_word(text.replace("\n", "").replace(" ", "."), size), reading.rules)]
    if "- -" in text:  # So many dashes are a row of blanks, and no frame.
        text = re.sub(rf"(?m)^ *(?:- +){{{size - 1}}}- *$", lambda m: m[0].replace("-", "."), text)
    found, rest, has_remains = grids_in(text, size)
    if not found and "://" in text:  # An address may have long numbers.
        return read_string(re.sub(r"://\S*", "", text), reading)
    grids = [Entry(cells, reading.rules) for cells in found]
    is_one_word = len(text.split(maxsplit=1)) == 1
    is_grid_like = has_remains or (2 * len(word) > size**2 and is_mostly_cells(word[:999], size))
    has_puzzle = any(grid.is_unfinished for grid in grids)
    if is_one_word and not grids:
        is_grid_like = is_grid_like and is_puzzle_like(word, size)
    # Spaces for blanks, and pencil marks, are more than prose can hold.
    elif has_remains or (not has_puzzle and count_digits(rest) + rest.count("|") >= size // 2):
        try:
            if laid_out := _read_as_text(text, reading):
                grids, rest = laid_out, " ".join(re.findall(r"[^\W\d_]{3,}", text))
        except Damage:
            reading.patience.spend(None, _COST_OF_A_TEXT * (has_puzzle or is_grid_like))
            if has_puzzle:
                raise Damage(_REMAINS) from None
            if is_grid_like:
                raise
    if grids:
        left = "words" if contradiction(rest.lower(), reading.stated) else left_in(rest)
        return _puzzles_among(grids, left, reading)
    try:
        if is_one_word or is_grid_like:
            read_word(word, size)
    except Damage as damage:
        raise Flaw(damage.cause, is_absence=not is_grid_like) from None
    raise Flaw(f"{quote(text)} is not a puzzle", is_absence=not is_grid_like)


def _puzzles_among(found: list[Entry], left: str | None, reading: Reading) -> list[Entry]:
    """Beside a puzzle, a grid may be its solution, its regions, or some other map."""
    grids: list[Entry] = []
    maps: list[Entry] = []
    for entry in found:
        (maps if len(found) > 1 and is_map(entry) else grids).append(entry)
    puzzles = [e for e in grids if e.is_unfinished] or [e for e in grids if 0 in e.cells]
    if len(maps) == len(puzzles) == 1 and is_region_map(maps[0].cells, reading.size):
        puzzles = [reading.jigsaw(puzzles[0], maps.pop().cells)]
    parts = [f"the {left or 'numbers'} beside the grid"] if left or maps else []
    solutions = [entry.cells for entry in grids if 0 not in entry.cells]
    solution = solutions[0] if len(solutions) == len(puzzles) == 1 else None
    return [reading.with_unread(puzzle, parts, solution) for puzzle in puzzles or found]


def _read_as_text(text: str, reading: Reading) -> list[Entry]:
    size, lines = reading.size, text.splitlines()
    wide = [line for line in lines if len(line) - line.count("|") >= size]
    is_prose = size <= 9 and all(3 * len(_LETTER.findall(line)) > len(line) for line in wide)
    if len(text) < size**2 or 4 * len(wide) < len(lines) or is_prose:
        raise Damage(f"{quote(text)} is not a puzzle")
    if len(lines) > IDLE_VALUES:
        raise Damage(f"a string's grids are damaged, or laid out on over {IDLE_VALUES:,} lines")
    try:
        runs = intact(scan_plain([as_utf8(text)], reading.of_part(None)), allows_marks=True)
        return [entry for run in runs for entry in entries_of(run)]
    except InvalidPuzzleError as error:
        raise Damage(error.cause) from None
