"""The parts of an input that a reader did not understand, and that may therefore be rules."""

from typing import NamedTuple


class Unread(NamedTuple):
    """What stood beside one puzzle's grid, and was not understood.

    Attributes:
        parts: Each as a message names it, such as "the key 'sums'". There is at least one.
        solution: The cells of the solution that was stored with the puzzle, if one was.
    """

    parts: tuple[str, ...]
    solution: bytes | None = None
