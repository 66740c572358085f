"""Plain text as it arrives, in lines, with runs of ordinary ones left to the native scanner."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from ... import _native
from ..._errors import InvalidPuzzleError
from ..._exchange import is_iss_text
from ..cells import shortest_puzzle
from ..found import Damage, Entry, Run, refusal
from ..limits import LINE_LENGTH
from ..reading import Reading
from .beside import may_hold_rule
from .sorter import NAME_THE_ENCODING, Sorter, State

ScanDocument: TypeAlias = Callable[[Iterator[bytes], int], Iterator[Run | Damage]]
"""Reads the rest of a text, from the line that it is given on."""

_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n)?")
_DOCUMENT = re.compile(
    r"""\ufeff?\s*+(?:
        <(?!https?://)[?!A-Za-z]
      | (?:[A-Za-z_][\w\s:.,\[\]]{0,80}=\s*+|-\ (?=\[))?   # board =, or a dash in YAML
        (?:[A-Za-z_][\w.]{0,40}(?=\([\[(]|\($|\(.*\[\s*+$))? # array([, np.array([, tensor([
        [\[({]\s*+
        (?:$|\|$|[\[\](){}"'\#,]|//|None|null|nan|-?\d\d?(?:\.\d*+)?(?:,|\.\.|\s++[-\dn]|$))
    )""",
    re.VERBOSE,
)


def scan_plain(
    chunks: Iterable[bytes],
    reading: Reading,
    scan_document: ScanDocument | None = None,
    watch: Callable[[bytes], object] | None = None,
) -> Iterator[Run | Damage]:
    """Read UTF-8. All that a chunk settles is yielded before the next chunk is asked for.

    `watch` sees the lines up to the first puzzle, which are the same however the chunks are cut.
    """
    sorter = Sorter(reading)
    found, blocks = sorter.found, _whole_lines(chunks)
    line = longest = 0
    try:
        for block, is_whole in blocks:
            start = vetted = 0
            while start < len(block) and sorter.state is not State.ENDED:
                if start >= vetted and (layout := sorter.layout):
                    # The scanner overlooks what is beside a puzzle, so it is given no line that is
                    # longer than those found harmless, and its words are checked afterwards.
                    limits = longest, shortest_puzzle(reading.size)
                    is_wary = reading.column is None
                    run = _native.scan_lines(block, start, reading.size, layout, limits, is_wary)
                    if run and is_wary and may_hold_rule(memoryview(block)[start : run[2]]):
                        vetted = run[2]
                    elif run:
                        puzzles, lines, start = run
                        lines += line
                        line = int(lines[-1])
                        yield from _pass_on(sorter, Run(puzzles, reading.rules, lines))
                        continue
                match = _LINE.match(block, start)
                assert match is not None
                text = match[1][:LINE_LENGTH].decode(errors="replace")
                is_iss = sorter.is_in_preamble and is_iss_text(text)
                opens_document = is_iss or (sorter.is_in_preamble and _DOCUMENT.match(text))
                # Below a header of one name, each line of ISS text is a row.
                if scan_document and opens_document and sorter.header_width < 2 - is_iss:
                    rest = chain([block[start:]], (later for later, _ in blocks))
                    items = scan_document(rest, line + 1)
                    # ISS's own comments are known to state no rule.
                    yield from items if is_iss else map(found.with_notes, items)
                    return
                line += 1
                if len(match[1]) > LINE_LENGTH:
                    raise refusal(f"the line is over the limit of {LINE_LENGTH:,} bytes", line)
                if watch and not found.count:
                    watch(match[1] + b"\n")
                sorter.feed(line, text)
                start = match.end()
                if len(match[1]) > longest and found.last_line == line and sorter.layout:
                    longest = len(match[1])
                # A caller may want only the first puzzle, or the first fault.
                if found.ready and (found.count <= 2 or isinstance(found.ready[-1], Damage)):
                    yield from found.take()
            if sorter.state is State.ENDED:
                break
            if is_whole:
                sorter.pause()
            yield from found.take()
    except (UnicodeError, InvalidPuzzleError) as error:
        found.release()
        yield from found.take()
        raise (not_text(error, line) if isinstance(error, UnicodeError) else error) from None
    sorter.close()
    yield from found.take()
    sorter.check_whole()


def _pass_on(sorter: Sorter, run: Run) -> Iterator[Run | Damage]:
    """Yield puzzles that were read natively. The last is held like any other."""
    found, (puzzles, rules, lines, *_), count = sorter.found, run, len(run.puzzles) - 1
    assert lines is not None
    if count:
        found.release()
        yield from found.take()
        yield found.with_notes(Run(puzzles[:-1], rules, lines[:-1]))
        found.count += count
    found.add(Entry(puzzles[-1].tobytes(), rules, int(lines[-1])))


def lines_of(chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """Each line with its number, for a reader that needs no more."""
    line = 0
    try:
        for block, _ in _whole_lines(chunks):
            for text in block.splitlines():
                line += 1
                if len(text) > LINE_LENGTH:
                    raise refusal(f"the line is over the limit of {LINE_LENGTH:,} bytes", line)
                yield line, text.decode(errors="replace").lstrip("\ufeff")
    except UnicodeError as error:
        raise not_text(error, line) from None


def not_text(error: UnicodeError, lines_above: int) -> InvalidPuzzleError:
    """The refusal of bytes that cannot be decoded."""
    if not isinstance(error, UnicodeDecodeError):
        return refusal(f"{error}: {NAME_THE_ENCODING}")
    line = lines_above + len((error.object[: error.start] + b".").splitlines())
    return refusal(f"the text is not {error.encoding.upper()}: {NAME_THE_ENCODING}", line)


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[tuple[bytes, bool]]:
    """Recut chunks at line ends, and say if each ended in one. A line past the limit is cut."""
    rest = b""
    ended_in_return = False
    for chunk in filter(None, chunks):
        if ended_in_return:
            chunk = chunk.removeprefix(b"\n")
        ended_in_return = chunk.endswith(b"\r")
        cut = chunk.rfind(b"\n") + 1
        cut = chunk.rfind(b"\r", cut) + 1 or cut
        if cut:
            yield b"".join([rest, memoryview(chunk)[:cut]]), cut == len(chunk)
            rest = b""
        rest += chunk[cut:]
        if len(rest) > LINE_LENGTH:
            yield rest, False
            rest = b""
    yield rest, False
