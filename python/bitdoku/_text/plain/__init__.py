"""Plain text as it arrives, in lines, with runs of ordinary ones left to the native scanner."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from ... import _native
from ..._errors import InvalidPuzzleError
from ..cells import shortest_puzzle
from ..found import Damage, Run, refusal
from ..limits import LINE_LENGTH
from ..reading import Reading
from .sorter import NAME_THE_ENCODING, Sorter

ScanDocument: TypeAlias = Callable[[Iterator[bytes], int, Reading], Iterator[Run | Damage]]
"""Reads the rest of a text, from the line that it is given on."""

_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n)?")
_DOCUMENT = re.compile(
    r"""\ufeff?\s*+(?:
        <[?!A-Za-z]
      | (?:[A-Za-z_][\w\s:.,\[\]]{0,80}=\s*+|-\ (?=\[))?   # board =, or a dash in YAML
        (?:[A-Za-z_][\w.]{0,40}(?=\([\[(]|\($|\(.*\[$))?   # array([, np.array([, tensor([
        [\[({]\s*+
        (?:$|\|$|[\[\](){}"'\#]|//|None|null|nan|-?\d\d?(?:\.\d*+)?(?:,|\.\.|\s++[-\dn]|$))
    )""",
    re.VERBOSE,
)


def scan_plain(
    chunks: Iterable[bytes], reading: Reading, scan_document: ScanDocument | None = None
) -> Iterator[Run | Damage]:
    """Read UTF-8. All that a chunk completes is yielded before the next chunk is asked for."""
    sorter = Sorter(reading)
    blocks = _whole_lines(chunks)
    limits = LINE_LENGTH, shortest_puzzle(reading.size)
    line = 0
    try:
        for block in blocks:
            start = 0
            while start < len(block) and not sorter.has_ended:
                if layout := sorter.layout:
                    is_wary = reading.column is None and not reading.has_passed_over
                    run = _native.scan_lines(block, start, reading.size, layout, limits, is_wary)
                    if run:
                        puzzles, lines, start = run
                        lines += line
                        yield from sorter.take()
                        yield Run(puzzles, reading.rules, lines)
                        line = int(lines[-1])
                        sorter.passed(len(lines), line)
                        continue
                match = _LINE.match(block, start)
                assert match is not None
                text = match[1][:LINE_LENGTH].decode(errors="replace")
                opens_document = scan_document and sorter.is_in_preamble and _DOCUMENT.match(text)
                if scan_document and opens_document and sorter.header_width < 2:
                    yield from scan_document(chain([block[start:]], blocks), line + 1, reading)
                    return
                line += 1
                if len(match[1]) > LINE_LENGTH:
                    yield from sorter.take()
                    raise refusal(f"the line is over the limit of {LINE_LENGTH:,} bytes", line)
                sorter.feed(line, text)
                start = match.end()
                if sorter.has_news:
                    yield from sorter.take()
            yield from sorter.take()
            if sorter.has_ended:
                break
    except UnicodeError as error:
        raise not_text(error, line) from None
    sorter.close()
    yield from sorter.take()
    sorter.check_whole()


def not_text(error: UnicodeError, lines_above: int) -> InvalidPuzzleError:
    """The refusal of bytes that cannot be decoded."""
    if not isinstance(error, UnicodeDecodeError):
        return refusal(f"{error}: {NAME_THE_ENCODING}")
    line = lines_above + len((error.object[: error.start] + b".").splitlines())
    return refusal(f"the text is not {error.encoding.upper()}: {NAME_THE_ENCODING}", line)


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Recut chunks at line ends. A line past the limit comes in pieces."""
    rest = b""
    ended_in_return = False
    for chunk in filter(None, chunks):
        if ended_in_return:
            chunk = chunk.removeprefix(b"\n")
        ended_in_return = chunk.endswith(b"\r")
        cut = chunk.rfind(b"\n") + 1
        cut = chunk.rfind(b"\r", cut) + 1 or cut
        if cut:
            yield b"".join([rest, memoryview(chunk)[:cut]])
            rest = b""
        rest += chunk[cut:]
        if len(rest) > LINE_LENGTH:
            yield rest
            rest = b""
    yield rest
