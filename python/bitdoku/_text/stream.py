"""Text as it arrives: cut into lines, with runs of plain ones left to the native scanner."""

import re
from collections.abc import Iterator

from .. import _native
from .documents import scan_document
from .found import Damage, Run, refusal
from .judge import Judge
from .limits import DOCUMENT_LENGTH, LINE_LENGTH
from .sorter import NAME_THE_ENCODING, Sorter

_LINE = re.compile(rb"([^\r\n]*)(?:\r\n?|\n)?")
_DOCUMENT = re.compile(
    r"""\ufeff?\s*+(?:
        <[?!A-Za-z]
      | (?:[A-Za-z_][\w\s:.,\[\]]{0,80}=\s*+)?   # board =
        (?:[A-Za-z_][\w.]{0,40}(?=\([\[(]|\($))?      # array([, np.array([, tensor([
        [\[({]\s*+
        (?:$|[\[\](){}"'\#]|//|None|null|nan|-?\d(?:\.\d*+)?(?:,|\s++[-\dn]|$))
    )""",
    re.VERBOSE,
)


def scan_text(
    chunks: Iterator[bytes], column: str | int | None, judge: Judge
) -> Iterator[Run | Damage]:
    """Read UTF-8. All that a chunk completes is yielded before the next chunk is asked for."""
    sorter = Sorter(column, judge)
    blocks = _whole_lines(chunks)
    line = 0
    document = bytearray()
    try:
        for block in blocks:
            start = 0
            while start < len(block) and not sorter.has_ended:
                layout = sorter.layout
                if layout and (run := _native.scan_lines(block, start, line, layout, LINE_LENGTH)):
                    puzzles, lines, start = run
                    yield from sorter.take()
                    yield Run(puzzles, lines)
                    line = int(lines[-1])
                    sorter.passed(len(lines), line)
                    continue
                match = _LINE.match(block, start)
                assert match is not None
                text = match[1][:LINE_LENGTH].decode(errors="replace")
                if sorter.is_in_preamble and _DOCUMENT.match(text) and not sorter.has_header:
                    document += block[start:]
                    _read_rest(blocks, document, line + 1)
                    yield from scan_document(document.decode(errors="replace"), line + 1, column)
                    return
                line += 1
                if len(match[1]) > LINE_LENGTH:
                    yield from sorter.take()
                    raise refusal(f"the line is over the limit of {LINE_LENGTH:,} bytes", line)
                sorter.feed(line, text)
                start = match.end()
            yield from sorter.take()
            if sorter.has_ended:
                break
    except UnicodeDecodeError as error:
        line += len((document + error.object[: error.start] + b".").splitlines())
        cause = f"the text is not {error.encoding.upper()}: {NAME_THE_ENCODING}"
        raise refusal(cause, line) from None
    except UnicodeError as error:
        raise refusal(f"{error}: {NAME_THE_ENCODING}") from None
    sorter.close()
    yield from sorter.take()
    sorter.check_whole()


def as_utf8(text: str) -> bytes:
    """Encode any string. A lone surrogate is later reported as a stray character."""
    return text.encode(errors="surrogatepass")


def _read_rest(blocks: Iterator[bytes], document: bytearray, first_line: int) -> None:
    for block in blocks:
        document += block
        if len(document) > DOCUMENT_LENGTH:
            cause = f"JSON or XML is over the limit of {DOCUMENT_LENGTH >> 20} MiB"
            raise refusal(f"{cause}: use one puzzle a line", first_line)


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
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
