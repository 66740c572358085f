"""Text to cells. docs/file-forms.md gives the rules.

A text is plain lines, unless a document opens before its first puzzle.

stream      the way in
plain       cuts lines. By their `kinds`, the `sorter` hands them to `lines`, `tables`, or the
            `rows` that make `grids`, and their puzzles wait among the `findings`
structured  JSON, Python literals and XML
frames      takes over from either where records repeat, and reads them natively
shapes      what is not one square: it is tried where the others fail from the start
cells       words to values, which is how every form ends
words       what the words beside a grid mean
reading     what the caller asked for, which all of them consult
"""

from .._rules import Rules
from .cells import as_utf8
from .found import Patience, Run, intact, refusal
from .limits import IDLE_ITEMS, PUZZLE_LENGTH
from .reading import Reading

__all__ = ["parse_text"]


def parse_text(text: str, rules: Rules) -> list[Run]:
    """Read a text that should be one puzzle, with its own rules and what it has unread."""
    from .stream import scan_text  # Programs that read no text need not wait for the readers.

    if len(text) > PUZZLE_LENGTH:
        limit = f"{PUZZLE_LENGTH:,} characters for one puzzle"
        raise refusal(f"the string is over the limit of {limit}: use read() for several")
    reading = Reading(rules, keeps_rules=True)
    reading.patience = Patience(IDLE_ITEMS // 2)
    return list(intact(scan_text([as_utf8(text)], reading), allows_marks=True))
