"""Excel's `.xlsx` workbooks, by python-calamine. Each visible sheet reads as its CSV would."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Any, TypeAlias

from .._errors import InvalidPuzzleError
from .._text.cells import as_utf8
from .._text.found import Damage, Run, refusal
from .._text.reading import Reading
from .._text.stream import scan_text
from .._text.words import names_a_solution
from .extra import optional_library
from .layouts import Area, Layout, survey

Values: TypeAlias = list[list[Any]]
"""A sheet's rows, from A1 to its last value."""

_NOT_PLACED = "the grid lacks a row or a column: if that is an empty one, give the grid borders"


def scan_workbook(file: IO[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read each sheet in turn, but for those of notes or solutions."""
    refusals: list[InvalidPuzzleError] = []
    has_puzzles = False
    for layout, values in _sheets(file, survey(file, reading.size)):
        where = f"sheet {layout.name!r}"
        if has_puzzles and names_a_solution(layout.name):
            continue
        try:
            for item in _scan_sheet(values, layout, reading.of_part(reading.column)):
                has_puzzles = True
                yield (
                    Damage(f"{where}: {item.cause}", item.line)
                    if isinstance(item, Damage)
                    else item
                )
        except InvalidPuzzleError as error:
            refusals.append(refusal(f"{where}: {error.cause}", error.line))
            if not error.cause.startswith(("no puzzle found", "no column")):
                raise refusals[-1] from None
    if refusals and not has_puzzles:
        raise refusals[0]


def _sheets(file: IO[bytes], layouts: list[Layout]) -> Iterator[tuple[Layout, Values]]:
    calamine = optional_library("python_calamine", "reading a workbook")
    file.seek(0)
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(file)
        for layout in layouts:
            sheet = workbook.get_sheet_by_name(layout.name, load_merged_cells=False)
            if values := sheet.to_python(skip_empty_area=False):
                yield layout, values
    except BaseException as error:
        # A panic in Rust is not an `Exception`.
        is_damage = isinstance(error, calamine.CalamineError | ValueError | OverflowError | OSError)
        if is_damage or type(error).__name__ == "PanicException":
            raise refusal(f"the workbook is damaged: {error}") from None
        raise


def _scan_sheet(values: Values, layout: Layout, reading: Reading) -> Iterator[Run | Damage]:
    if reading.column is not None:  # A table, whose columns count from A.
        yield from scan_text(_as_csv(values), reading)
        return
    size, area = reading.size, layout.stated
    is_grid = all(size < 2 * len(axis) <= 2 * size for axis in area) and all(
        len(str(_shown(value))) <= 2 for row in values for value in row
    )
    if is_grid:  # Without borders, an empty first row or column leaves no trace.
        area = Area(*(range(max(axis.stop - size, 0), axis.stop) for axis in area))
    for item in scan_text(_as_csv(_rows(values, area, layout.frames, size)), reading):
        # Nor does an empty last one, and then the grid would be shifted.
        is_guess = area != layout.stated
        if is_guess and isinstance(item, Run) and not reading.is_proper(item.puzzles.tobytes()):
            yield Damage(_NOT_PLACED, layout.stated.rows.start + 1)
        else:
            yield item


def _rows(values: Values, area: Area, frames: list[Area], size: int) -> Iterator[list[Any]]:
    """Each row of the sheet, cut to its frame or else to the area. A margin is an empty line."""
    framed = {row: frame.columns for frame in frames for row in frame.rows}
    # Empty cells further than a grid from every value can be part of none.
    usual = range(area.columns.start, min(area.columns.stop, len(values[0]) + size))
    for row in range(min(area.rows.stop, len(values) + size)):
        cells = values[row] if row < len(values) else []
        is_empty = cells.count("") == len(cells)
        is_margin = (
            row not in area.rows or len(usual) == 1 or row - 1 in framed or row + 1 in framed
        )
        if is_empty and is_margin and row not in framed:
            yield []
        else:
            columns = framed.get(row, usual)
            cells = cells[columns.start : columns.stop]
            yield cells + [""] * (len(columns) - len(cells))


def _as_csv(rows: Iterable[list[Any]]) -> Iterator[bytes]:
    rest = iter(rows)
    while some := list(islice(rest, 1000)):
        text = io.StringIO()
        # A lone empty cell would be quoted, and so become a row without its puzzle.
        csv.writer(text).writerows([] if row == [""] else map(_shown, row) for row in some)
        yield as_utf8(text.getvalue())


def _shown(value: object) -> object:
    """A number as a spreadsheet shows it. It keeps only 15 digits."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.15g}" if abs(value) < 1e15 else f"{value:.6G}"
    return value
