"""The ways in which people arrange the cells of any shape: in rows, in one line, or grid by grid.

Each comes down to rows of values, which `read_rows` puts in the rectangle. A row may have its
holes, or leave them out. What does not fit raises `InvalidPuzzleError`.
"""

import functools
import re
import reprlib
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import InvalidPuzzleError
from ._lines import MALFORMED, values_of_symbols
from ._shape import Shape, cell_name

Row: TypeAlias = Sequence[object]
"""A string has a symbol for each cell. In a list, a number is a rank and a word is a digit."""

_FRAME = re.compile(r"[\s|:]*+(?:[+=][-+=|:\s]*+|---++[\s:]*+[|+][-+=|:\s]*+)?")


def split_row(line: str, shape: Shape) -> str | list[str]:
    """The cells of a line of text. A frame has none."""
    if _FRAME.fullmatch(line) and line.count("\t") < max(shape.width - 1, 1):
        return ""
    if delimiter := next((mark for mark in ",;\t" if mark in line), None):
        fields = [field.strip(" \"'\r\n") for field in line.split(delimiter)]
        # Tabs may also indent, or part one grid's packed row from the next.
        if max(map(len, fields)) <= 3:
            return fields
    fields = [field.strip() for field in line.strip().removeprefix("|").split("|")]
    if len(fields) > shape.width and max(map(len, fields)) <= 2:  # A table in Markdown.
        return fields[:-1] if line.rstrip().endswith("|") else fields
    words = re.sub("[|,;]", " ", line).split()
    are_numbers = shape.digits[-1] > 9 and all(len(word) <= 2 for word in words)
    return words if (are_numbers and len(words) > 1) or "-1" in words else "".join(words)


def value_of(cell: object, shape: Shape) -> object:
    """The rank that a word stands for. Anything else is left as it is."""
    if isinstance(cell, bytes):
        cell = cell.decode(errors="replace")
    return _values_of_words(shape).get(cell, MALFORMED) if isinstance(cell, str) else cell


@functools.lru_cache(64)
def _values_of_words(shape: Shape) -> dict[str, int]:
    symbols = {chr(code): value for code, value in enumerate(values_of_symbols(shape)[:128])}
    ranks = enumerate(shape.digits, 1)
    numbers = {format(digit, form): rank for rank, digit in ranks for form in ("d", "02d", ".1f")}
    return symbols | dict.fromkeys(["", " ", "-1", "00", "0.0"], 0) | numbers


def _values(row: Row, shape: Shape) -> bytes:
    if isinstance(row, str):
        return row.encode("ascii", "replace").translate(values_of_symbols(shape))
    ranks: dict[object, int] = {None: 0, -1: 0, **{n: n for n in range(len(shape.digits) + 1)}}
    values = (value_of(cell, shape) for cell in row)
    return bytes(
        ranks.get(it, MALFORMED) if it is None or type(it) in (int, float) else MALFORMED
        for it in values
    )


@functools.lru_cache(64)
def _places(shape: Shape) -> list[dict[int, Sequence[int]]]:
    """For each row and last for the whole puzzle, the cells that a row of each length has."""
    holes, rows = shape.holes, list[dict[int, Sequence[int]]]()
    for start in range(0, shape.cell_count, shape.width):
        whole = range(start, start + shape.width)
        cells = [cell for cell in whole if cell not in holes] or [start]
        # Holes may be left out at the right, at both ends, or everywhere.
        ways = range(start, cells[-1] + 1), range(cells[0], cells[-1] + 1), cells, whole
        rows.append({len(way): way for way in ways})
    every = range(shape.cell_count)
    lines = by_grid(shape).ravel().tolist(), [cell for cell in every if cell not in holes], every
    return [*rows, {len(line): line for line in lines}]


@functools.lru_cache(64)
def by_grid(shape: Shape) -> NDArray[np.intp]:
    """The cells of each grid, as (grids, rows, columns)."""
    numbers, (rows, columns) = np.arange(shape.cell_count).reshape(shape[:2]), shape.size
    return np.array([numbers[r : r + rows, c : c + columns] for r, c in shape.grids or [(0, 0)]])


def is_whole(row: Row, shape: Shape) -> bool:
    """Whether a row is long enough to be a whole puzzle, and not one of its rows."""
    return len(row) > shape.width and len(row) in _places(shape)[-1]


def has_row(shape: Shape, number: int, row: Row) -> bool:
    """Whether a row has a length that row `number` may have."""
    return number < shape.height and len(row) in _places(shape)[number]


def _place_row(cells: bytearray, row: Row, number: int, shape: Shape) -> None:
    """Put row `number` among the cells of the rectangle. Row -1 is the whole puzzle."""
    ways = _places(shape)[number]
    if (places := ways.get(len(row))) is None:
        lengths = " or ".join(map(str, sorted({min(ways), max(ways)}, reverse=True)))
        where = f"row {number + 1}: " * (number >= 0)
        raise InvalidPuzzleError(f"{where}expected {lengths} cells, found {len(row)}")
    holes = shape.holes
    for cell, value, word in zip(places, _values(row, shape), row, strict=True):
        if not value:
            continue
        if cell in holes:
            if value != MALFORMED and word != "0":
                name = cell_name(shape.position_of(cell))
                raise InvalidPuzzleError(f"{name} is in none of the grids, but holds a digit")
        elif value == MALFORMED:
            name, digits = cell_name(shape.position_of(cell)), shape.digits
            raise InvalidPuzzleError(
                f"{name} holds {reprlib.repr(word)}, "
                f"which is neither a blank nor a digit from {digits[0]} to {digits[-1]}"
            )
        elif cells[cell] not in (0, value):
            name = cell_name(shape.position_of(cell))
            raise InvalidPuzzleError(
                f"the grids that share {name} disagree: list them in reading order"
            )
        else:
            cells[cell] = value


def read_rows(rows: Sequence[Row], shape: Shape, lines: Sequence[str] = ()) -> bytes:
    """The rectangle of one puzzle: from one row of all its cells, its rows, or those of its grids.

    `lines` has the text of each row, whose indentation tells a layout from its mirror image.
    """
    cells, (height, width), count = bytearray(shape.cell_count), shape.size, len(shape.grids)
    lengths = {len(row) for row in rows}
    are_grids = (len(rows), *lengths) in ((count * height, width), (count, height * width))
    if len(rows) == 1 or (count > 1 and are_grids):
        is_text = all(isinstance(row, str) for row in rows)
        line = "".join(map(str, rows)) if is_text else [cell for row in rows for cell in row]
        _place_row(cells, line, -1, shape)
    elif len(rows) != shape.height:
        raise InvalidPuzzleError(f"expected {shape.height} rows, found {len(rows)}")
    else:
        indents = [len(line) - len(line.lstrip(" ")) for line in lines]
        for number, indent in enumerate(indents if shape.holes else ()):
            if indent > min(indents[1:]) + 1 and number * shape.width not in shape.holes:
                raise InvalidPuzzleError(f"row {number + 1}: it is indented, but starts in a grid")
        for number, row in enumerate(rows):
            _place_row(cells, row, number, shape)
    return bytes(cells)


def rows_in(value: Any, shape: Shape) -> list[Row]:
    """The rows of a text, or of a list of cells, rows or grids. Other values have none."""
    if isinstance(value, str):
        return [row for line in value.splitlines() if (row := split_row(line, shape))]
    if not isinstance(value, list | tuple) or len(value) > 4 * shape.cell_count:
        return []
    if len(value) != shape.height and not any(
        isinstance(it, list | tuple | dict) or (isinstance(it, str) and len(it) > 3) for it in value
    ):
        return [value]
    if len(value) not in (shape.height, len(shape.grids)):
        return []
    rows: list[Row] = []
    for part in value:
        is_list = isinstance(part, list | tuple)
        if is_list and all(isinstance(row, list | tuple) for row in part):
            rows += part
        else:
            rows += (
                [part] if is_list else rows_in(part, shape) if isinstance(part, str) else [[part]]
            )
    return rows


def read_value(value: Any, shape: Shape) -> bytes:
    """The rectangle of the one puzzle in a text or a list."""
    rows, lines = rows_in(value, shape), []
    if len(rows) == shape.height and shape.holes:
        texts = value.splitlines() if isinstance(value, str) else value
        lines = [it for it in texts if isinstance(it, str) and not _FRAME.fullmatch(it)]
    return read_rows(rows, shape, lines if len(lines) == len(rows) else ())


def overlap(grids: Sequence[bytes], shape: Shape) -> tuple[bytes, int] | None:
    """The grids in reading order and how many clues they share, if shared cells are the same.

    Of five, the middle one may also come first or last. Any that are missing agree with all.
    """
    count, missing = len(shape.grids), bytes([MALFORMED]) * len(grids[0])
    for order in [range(count), *[(1, 2, 0, 3, 4), (0, 1, 4, 2, 3)] * (count == 5)]:
        values = b"".join([grids[at] if at < len(grids) else missing for at in order])
        shared = 0
        for one, other in _twins(shape):
            if values[one] != values[other] and MALFORMED not in (values[one], values[other]):
                break
            shared += 0 < values[one] == values[other] < MALFORMED
        else:
            return values, shared
    return None


def join_grids(grids: Sequence[bytes], shape: Shape) -> bytes:
    """The rectangle of some grids. In reading order, one may leave the shared cells blank."""
    found = overlap(grids, shape)
    return read_rows([[*(found[0] if found else b"".join(grids))]], shape)


@functools.lru_cache(64)
def _twins(shape: Shape) -> list[tuple[int, int]]:
    """The pairs of places that are one cell, among those of all the grids."""
    firsts: dict[int, int] = {}
    places = enumerate(by_grid(shape).ravel().tolist())
    return [(firsts[cell], at) for at, cell in places if firsts.setdefault(cell, at) != at]
