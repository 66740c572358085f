"""Excel's `.xlsx` workbooks, by python-calamine. Each sheet reads as its CSV would."""

import csv
import io
import re
from collections.abc import Iterator
from typing import IO, Any

from .._errors import InvalidPuzzleError
from .._text.cells import as_utf8
from .._text.found import Damage, Run, refusal
from .._text.reading import Reading
from .._text.stream import scan_text
from .._text.structured.records import names_a_solution
from .extra import table_library
from .streams import CHUNK_BYTES

ZIP_MAGIC = b"PK\x03\x04"
OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"

UNPACKED_BYTES = 384 << 20
SHEET_CELLS = 12_000_000
"""Cells from A1 to a sheet's last row and column, all of which calamine keeps in memory."""


def scan_workbook(file: IO[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read each sheet in turn, but for those of notes or solutions."""
    _check_archive(file)
    refusals: list[InvalidPuzzleError] = []
    has_puzzles = False
    for name, rows in _sheets(file):
        where = f"sheet {name!r}"
        if has_puzzles and names_a_solution(name):
            continue
        try:
            for item in scan_text(_as_csv(rows), reading.of_part(reading.column)):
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


def _sheets(file: IO[bytes]) -> Iterator[tuple[str, list[list[Any]]]]:
    calamine = table_library("python_calamine", "reading a workbook")
    file.seek(0)
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(file)
        for name in workbook.sheet_names:
            yield name, workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    except BaseException as error:
        # A panic in Rust is not an `Exception`.
        is_damage = isinstance(error, calamine.CalamineError | ValueError | OverflowError | OSError)
        if is_damage or type(error).__name__ == "PanicException":
            raise refusal(f"the workbook is damaged: {error}") from None
        raise


def _as_csv(rows: list[list[Any]]) -> Iterator[bytes]:
    for start in range(0, len(rows), 1000):
        text = io.StringIO()
        csv.writer(text).writerows(map(_shown, row) for row in rows[start : start + 1000])
        yield as_utf8(text.getvalue())


def _shown(value: object) -> object:
    """A number as a spreadsheet shows it. It keeps only 15 digits."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.15g}" if abs(value) < 1e15 else f"{value:.6G}"
    return value


def _check_archive(file: IO[bytes]) -> None:
    """Refuse a ZIP file that is no workbook, or one that would take too much memory."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(file) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise zipfile.BadZipFile("it has no Excel sheets")
            if sum(part.file_size for part in archive.infolist()) > UNPACKED_BYTES:
                raise refusal(f"the workbook unpacks past the limit of {UNPACKED_BYTES >> 20} MiB")
            for part in archive.infolist():
                with archive.open(part) as content:
                    _check_extent(content)
    except InvalidPuzzleError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        cause = f"this ZIP archive is not an .xlsx workbook ({error})"
        raise refusal(f"{cause}: unpack it, or save it as .xlsx or CSV") from None


def _check_extent(content: IO[bytes]) -> None:
    rows = columns = count = 0
    text = b""
    while chunk := content.read(CHUNK_BYTES):
        text = text[-32:] + chunk
        if cells := re.findall(rb"""\sr=["']([A-Za-z]{0,9})(\d{1,12})""", text):
            letters, numbers = zip(*cells, strict=True)
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *map(_column_number, set(letters)))
        count += chunk.count(b"</c>")  # A cell need not say where it is.
        if max(rows * columns, count) > SHEET_CELLS:
            raise refusal(f"a sheet spans over {SHEET_CELLS:,} cells, which is the limit")


def _column_number(letters: bytes) -> int:
    return sum((code - 64) * 26**place for place, code in enumerate(letters.upper()[::-1]))
