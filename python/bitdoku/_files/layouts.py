"""Where the cells of a workbook's sheets lie, which calamine does not tell.

It knows only the values, so it cannot see an empty row at the edge of a grid. It also makes room
for the whole rectangle around them, and copies every shared string, so both are measured first.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import IO, TYPE_CHECKING, NamedTuple

from .._errors import InvalidPuzzleError
from .._text.found import refusal

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element
    from zipfile import ZipFile

UNPACKED_BYTES = 384 << 20
SHEET_CELLS = 12_000_000
"""Cells from A1 to a sheet's last value."""

SPARE_CELLS = 100_000
"""Such cells that a workbook may have, beyond one for every two of its unpacked bytes."""

TEXT_RATIO = 20
"""How many times a workbook's unpacked size its cells' text may be, once past `TEXT_ALLOWANCE`."""

TEXT_ALLOWANCE = 16 << 20

_CELL_NAME = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,9})")


class Area(NamedTuple):
    """Rows and columns of a sheet, counted from 0."""

    rows: range
    columns: range


class Layout(NamedTuple):
    """One visible sheet.

    Attributes:
        stated: Its dimension, and every cell that has a value or a format.
        frames: The rectangles of such cells that have the size of a grid.
    """

    name: str
    stated: Area
    frames: list[Area]


def survey(file: IO[bytes], size: int) -> list[Layout]:
    """Refuse a ZIP file that is no workbook, or one that would take too much memory."""
    import zipfile
    import zlib

    damage = zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, SyntaxError
    try:
        with zipfile.ZipFile(file) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise zipfile.BadZipFile("it has no Excel sheets")
            workbook = _Workbook(archive)
            return [workbook.layout(name, part, size) for name, part in workbook.visible_sheets()]
    except InvalidPuzzleError:
        raise
    except (*damage, ValueError, LookupError) as error:
        cause = f"this ZIP archive is not an .xlsx workbook ({error})"
        raise refusal(f"{cause}: unpack it, or save it as .xlsx or CSV") from None


class _Workbook:
    def __init__(self, archive: "ZipFile") -> None:
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > UNPACKED_BYTES:
            raise refusal(f"the workbook unpacks past the limit of {UNPACKED_BYTES >> 20} MiB")
        self._archive = archive
        self._parts = {part.filename.lower(): part for part in archive.infolist()}
        self._cells_left = SPARE_CELLS + unpacked // 2
        self._text_left = max(TEXT_ALLOWANCE, TEXT_RATIO * unpacked)
        strings = "xl/sharedstrings.xml"
        shared = self._elements(strings, "si") if strings in self._parts else ()
        self._lengths = [sum(map(len, string.itertext())) for string in shared]

    def _elements(self, part: str, *tags: str) -> Iterator["Element"]:
        from xml.etree.ElementTree import iterparse

        with self._archive.open(self._parts[part]) as content:
            for _, element in iterparse(content):
                if _local(element.tag) in tags:
                    yield element
                    element.clear()

    def visible_sheets(self) -> Iterator[tuple[str, str]]:
        """The name and the part of each."""
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            fields = {_local(key): value for key, value in sheet.items()}
            if fields.get("state", "visible") == "visible":
                target = targets.pop(fields["id"]).lower().lstrip("/").removeprefix("xl/")
                yield fields["name"], posixpath.normpath(f"xl/{target}")

    def layout(self, name: str, part: str, size: int) -> Layout:
        corners: list[tuple[int, int]] = []
        spans: dict[int, range] = {}  # Of each row that is as wide as a grid.
        row, height, width = -1, 0, 0
        for element in self._elements(part, "dimension", "row"):
            if ":" in (dimension := element.get("ref", "")):  # Some programs write "A1" for any.
                corners += map(_place, dimension.split(":"))
                continue
            row, column, columns = int(element.get("r") or row + 2) - 1, -1, []
            for cell in element:
                row, column = _place(at) if (at := cell.get("r")) else (row, column + 1)
                columns.append(column)
                if len(cell):
                    height, width = max(height, row + 1), max(width, column + 1)
                    self._count_text(cell)
            if columns:
                corners += (row, columns[0]), (row, columns[-1])
                if len(columns) == size == columns[-1] - columns[0] + 1:
                    spans[row] = range(columns[0], columns[-1] + 1)
        if height * width > (most := min(self._cells_left, SHEET_CELLS)):
            raise refusal(
                f"sheet {name!r}: the sheet spans over {most:,} cells, which is the limit for "
                f"this workbook: is there a stray cell in row {height:,} or column {width:,}?"
            )
        self._cells_left -= height * width
        rows, across = (
            range(min(axis), max(axis) + 1) for axis in zip(*corners or [(0, 0)], strict=True)
        )
        return Layout(name, Area(rows, across), list(_frames(spans, size)))

    def _count_text(self, cell: "Element") -> None:
        if cell.get("t") == "s":
            self._text_left -= self._lengths[int(cell[-1].text or 0)]
            if self._text_left < 0:
                raise refusal(f"the workbook's text repeats to over {TEXT_RATIO} times its size")


def _frames(spans: dict[int, range], size: int) -> Iterator[Area]:
    for (_, columns), run in groupby(enumerate(spans), lambda at: (at[1] - at[0], spans[at[1]])):
        rows = [row for _, row in run]
        if len(rows) == size:
            yield Area(range(rows[0], rows[-1] + 1), columns)


@lru_cache(256)
def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _place(name: str) -> tuple[int, int]:
    """The row and column of a cell such as B2."""
    if not (match := _CELL_NAME.fullmatch(name)):
        raise ValueError(f"there is no cell {name[:20]!r}")
    return int(match[2]) - 1, _column(match[1])


@lru_cache(256)
def _column(letters: str) -> int:
    return sum((ord(char) - 64) * 26**place for place, char in enumerate(letters.upper()[::-1])) - 1
