"""The parts of an input that a reader did not understand, and that may therefore be rules."""

from typing import NamedTuple

_MOST_NAMED = 8


class Unread(NamedTuple):
    """What stood beside one puzzle's grid, and was not understood.

    Attributes:
        parts: Each as a message names it, such as "the key 'sums'". There is at least one.
        solution: The cells of the solution that was stored with the puzzle, if one was. A
            cell that it leaves open is 0.
    """

    parts: tuple[str, ...]
    solution: bytes | None = None

    def __str__(self) -> str:
        more = len(self.parts) - _MOST_NAMED
        return ", ".join(self.parts[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
