"""Plain text as it arrives, in lines, with runs of ordinary records left to native scanners."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeAlias

from ... import _native
from ..._errors import InvalidPuzzleError
from ..._exchange import is_iss_text
from ..cells import shortest_puzzle
from ..found import Damage, Entry, Run, refusal
from ..frames import FEWEST_RECORDS, Frames
from ..limits import LINE_LENGTH
from ..reading import MOST_GRIDS, Reading
from ..words import may_hold_rule
from .sorter import NAME_THE_ENCODING, Sorter, State

ScanDocument: TypeAlias = Callable[[Iterator[bytes], int, Reading], Iterator[Run | Damage]]
"""Reads the rest of a text, from the line that it is given on."""

_TOO_LONG = f"the line is over the limit of {LINE_LENGTH:,} bytes"
_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n)?")
_DOCUMENT = re.compile(
    r"""\ufeff?\s*+(?:
        <(?!https?://)[?!A-Za-z]
      | (?:[A-Za-z_][\w\s:.,\[\]]{0,80}=\s*+|-\ (?=\[))?   # board =, or a dash in YAML
        (?:[A-Za-z_][\w.]{0,40}(?=\([\[(]|\((?:.*\[)?\s*+$))? # array([, np.array([, tensor([
        [\[({]\s*+
        (?:$|\|\s*+$|[\[\](){}"'\#,]|//|None|null|nan|-?\d\d?(?:\.\d*+)?(?:,|\.\.|\s++[-\dn]|$))
    )""",
    re.VERBOSE,
)


def scan_plain(
    chunks: Iterable[bytes], reading: Reading, scan_document: ScanDocument | None = None
) -> Iterator[Run | Damage]:
    """Read UTF-8. All that a chunk settles is yielded before the next chunk is asked for."""
    sorter, blocks, line = Sorter(reading), _whole_lines(chunks), 0
    found, fast = sorter.found, _FastPath(sorter, reading)
    try:
        for block, is_whole in blocks:
            start = 0
            while start < len(block) and sorter.state is not State.ENDED:
                if found.fresh and (skipped := fast.scan(block, start, line)):
                    start, line = start + skipped[0], line + skipped[1]
                    continue
                match = _LINE.match(block, start)
                assert match is not None
                text = match[1][:LINE_LENGTH].decode(errors="replace")
                if scan_document and sorter.is_in_preamble:
                    is_iss = is_iss_text(text)
                    # Below a header of one name, each line of ISS text is a row.
                    if (is_iss or _DOCUMENT.match(text)) and sorter.header_width < 2 - is_iss:
                        rest = chain([block[start:]], (later for later, _ in blocks))
                        items = scan_document(rest, line + 1, reading)
                        # ISS's own comments are known to state no rule.
                        yield from items if is_iss else map(found.with_notes, items)
                        return
                start, line = match.end(), line + 1
                if len(match[1]) > LINE_LENGTH:
                    raise refusal(_TOO_LONG, line)
                sorter.feed(line, text)
                if found.has_damage:  # The caller may want no more than the first fault.
                    yield from found.take()
            if sorter.state is State.ENDED:
                break
            if reading.is_live:
                sorter.pause(is_whole)
            yield from found.take()
    except (UnicodeError, InvalidPuzzleError) as error:
        found.release()
        yield from found.take()
        raise (not_text(error, line) if isinstance(error, UnicodeError) else error) from None
    sorter.close()
    yield from found.take()
    sorter.check_whole()


class _FastPath:
    """Takes over where the sorter has just found a puzzle, and would only find more like it."""

    def __init__(self, sorter: Sorter, reading: Reading) -> None:
        self._sorter = sorter
        self._reading = reading
        self._frames: dict[object, Frames] = {}
        """For each state that the sorter has had both before and after a record."""
        self._last: tuple[bytes, int, int, object] = b"", 0, 0, None
        """The block, place, line and state after the last puzzle."""
        self._vetted = 0
        self._longest = 0

    def scan(self, block: bytes, start: int, line: int) -> tuple[int, int] | None:
        """Read on from `start`, which is below `line`, and say how many bytes and lines it took."""
        found = self._sorter.found
        fresh, found.fresh = found.fresh, []
        state = self._sorter.state_between_records if isinstance(fresh[-1], Entry) else None
        old_block, old_start, old_line, old_state = self._last
        self._last = block, start, line, state
        if block is not old_block:
            self._vetted, old_start, old_state = 0, start, None
        if state is None or len(block) - start < 2 * self._reading.size**2:
            return None
        # The first grids of a live stream are passed on together, since they may overlap.
        if found.count + len(found.doubtful) < (MOST_GRIDS if self._reading.is_live else 2):
            return None
        record = block[old_start:start]
        scanned = self._scan_lines(block, start, line, record)
        if not scanned and state == old_state and len(block) - start > FEWEST_RECORDS * len(record):
            frames = self._frames.setdefault(state, Frames(self._reading))
            if len(fresh) == 1 and isinstance(fresh[0], Entry):
                frames.learn(record.decode(errors="replace"), fresh[0], old_line)
        if not scanned and state in self._frames:
            scanned = self._frames[state].scan(block, start, line)
        if not scanned:
            return None
        run, length, height = scanned
        found.add_run(run)
        self._last = block, start + length, line + height, state
        return length, height

    def _scan_lines(
        self, block: bytes, start: int, line: int, record: bytes
    ) -> tuple[Run, int, int] | None:
        """Lines of 81 characters need no frame: they may have any labels beside them.

        The scanner overlooks those, so it is given no line that is longer than one found harmless,
        and their words are checked afterwards.
        """
        reading, layout = self._reading, self._sorter.layout
        if not layout or start < self._vetted:
            return None
        self._longest = max(self._longest, *map(len, record.splitlines()[-1:] or [b""]))
        limits, is_wary = (self._longest, shortest_puzzle(reading.size)), reading.column is None
        if not (found := _native.scan_lines(block, start, reading.size, layout, limits, is_wary)):
            return None
        (puzzles, lines, length, height), words = found
        if words and may_hold_rule(words):
            self._vetted = start + length
            return None
        return Run(puzzles, reading.rules, lines + line), length, height


def lines_of(chunks: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    """Each line with its number, for a reader that needs no more."""
    line = 0
    try:
        for text in chain.from_iterable(block.splitlines() for block, _ in _whole_lines(chunks)):
            line += 1
            if len(text) > LINE_LENGTH:
                raise refusal(_TOO_LONG, line)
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
            is_whole = cut == len(chunk)
            yield rest + chunk if is_whole else b"".join([rest, memoryview(chunk)[:cut]]), is_whole
            rest = b""
        rest += chunk[cut:]
        if len(rest) > LINE_LENGTH:
            yield rest, False
            rest = b""
    yield rest, False
