"""Links to f-puzzles, SudokuPad and SudokuMaker, which carry JSON packed with lz-string."""

import re

from .. import _native

LONGEST = 1_000_000
"""The most characters in a link, and in the JSON that it unpacks to."""

START = re.compile(
    r"""<?(?:
        (?i:(?:https?://)?(?:\w+\.)?
            (?:f-puzzles\.com|sudoku(?:pad|maker)\.app|crackingthecryptic\.com)/)
        | (?:https?://\S{1,200}?(?:load=|fpuz(?:zles)?) | fpuz(?:zles)?)? N4Ig
    )""",
    re.VERBOSE,
)

_PAYLOAD = re.compile(
    r"(?:^(?=N4Ig)|[?&](?:load|puzzle)=|(?:^|/|[?&]puzzleid=)fpuz(?:zles)?)([^?&#]*)"
)
_DRAWN_ONLY = re.compile(r"(?:\.app/|\.com/|puzzleid=)(?:scl|ctc|scf)[^?&#]{40}")


def unpack(link: str) -> str:
    """The JSON in a link, or in its bare payload."""
    import urllib.parse

    if _DRAWN_ONLY.search(link):
        raise ValueError(
            "the link is in SudokuPad's own format, which keeps drawings and not their rules: "
            "use a link with 'fpuzzles' in it"
        )
    match = _PAYLOAD.search(link.strip("<>.,)"))
    if match is None:
        raise ValueError(
            "the link holds no puzzle, only its name on a server, and bitdoku does not go to the "
            "network: use the long link, with 'fpuzzles', '?load=' or '?puzzle=' in it"
        )
    # Not `unquote_plus`: a plus is data, and a space is one that was mistaken.
    payload = urllib.parse.unquote(match[1]).replace(" ", "+")
    # SudokuMaker's alphabet differs in its last letter and its padding.
    payload = payload.replace("-", "/").replace("$", "=")
    return _native.unpack_link(payload.encode("ascii", "replace").decode(), LONGEST)


def within_limit(text: str) -> str:
    """Refuse to write what would not be read."""
    if len(text) > LONGEST:
        raise ValueError(
            f"the puzzle takes {len(text):,} characters, and a link or JSON may have {LONGEST:,}: "
            "pickle it, or give its largest Custom or Automaton a shorter form or a text="
        )
    return text


def as_json(puzzle: object) -> str:
    import json

    return within_limit(json.dumps(puzzle, separators=(",", ":")))


def pack(puzzle: object) -> str:
    """A link to SudokuPad for an f-puzzles object."""
    text = as_json(puzzle)
    # A double slash would not survive every server.
    return "https://sudokupad.app/fpuzzles" + _native.pack_link(text).replace("//", "/%2F")
