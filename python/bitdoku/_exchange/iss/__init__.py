"""The text of Interactive Sudoku Solver (ISS), and its links.

syntax    text to a tree of items
layout    the grid, and its cells by name
local, outside, whole
          each type of item as our constraints
reader    composites, givens and pair tables; the whole puzzle
nfa       packed automata
writing   rules and givens to text
"""

import functools
import math
import re
from collections.abc import Callable

from ..._heading import Heading, heading_of
from ..._rules import Rules
from ..._unread import Unread

_TYPE = r"[A-Z][A-Za-z]*+\s*+~|~\s*+[A-Za-z]"
_FLAG = r"(?:Or|And|[A-Z][a-z][A-Za-z]{4,}+)\s*+(?:[.#`]|\Z)"
_DOT = r"(?:\.\s*+){1,2}"
"""ISS has written two where the first item was an empty list of givens."""
TEXT = re.compile(rf"(?:[\s\ufeff]|(?:#|```)[^\r\n]*+)*+{_DOT}(?:{_TYPE}|{_FLAG})")
LINK = re.compile(r"(?i:<?(?:https?://)?sigh\.github\.io/Interactive-Sudoku-Solver)")

_COMMENT = re.compile(r"(?:^|(?<=\r))[ \t]*+(?:#|```)[^\r\n]*", re.MULTILINE)
_DIGITS = re.compile(r"[0-9.]{16}|[0-9.]{36}|[0-9.]{81}")


@functools.cache
def _reader() -> Callable[[str], tuple[Rules, bytes]]:
    """Imported on first use. An import in each call would add a tenth to a short text's time."""
    from .reader import read

    return read


def read_text(text: str) -> tuple[Rules, bytes]:
    text = text.lstrip("\ufeff")
    return _reader()(_COMMENT.sub("", text) if "#" in text or "`" in text else text)


def read_link(link: str) -> tuple[Rules, bytes, Unread | None, Heading | None]:
    import urllib.parse

    query = link.strip("<>").partition("?")[2].partition("#")[0]
    fields = dict(urllib.parse.parse_qsl(query, max_num_fields=100))
    if not fields.keys() & {"q", "code"}:
        raise ValueError("the link to ISS holds no puzzle: it has no '?q='")
    # A sentence may end with the link.
    text = fields.get("q", "")
    text = _as_items(text) if _DIGITS.fullmatch(text) else text.rstrip(".,")
    unread = Unread(("the JavaScript under 'code'",)) if "code" in fields else None
    return *read_text(text), unread, heading_of(fields.get("title"), fields.get("author"))


def _as_items(line: str) -> str:
    """A classic puzzle, which a link may hold as its line."""
    side = math.isqrt(len(line))
    givens = (f"~R{at // side + 1}C{at % side + 1}_{it}" for at, it in enumerate(line) if it > "0")
    return f".Shape~{side}x{side}.{''.join(givens)}"


def to_link(rules: Rules, givens: bytes, heading: Heading | None = None) -> str:
    """ISS has no place for a title or an author, and passes over the fields that hold them."""
    import urllib.parse

    from . import writing

    notes = {name: text for name, text in (heading or Heading())._asdict().items() if text}
    query = urllib.parse.urlencode(notes | {"q": writing.write(rules, givens)}, errors="replace")
    return f"https://sigh.github.io/Interactive-Sudoku-Solver/?{query}"
