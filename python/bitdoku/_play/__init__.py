"""Playing in a notebook: the `game` answers a player's actions, and the `widget` shows it."""

from typing import TYPE_CHECKING

from .._board import Board
from .._files.extra import optional_library
from .._rules import RulesLike, as_rules

if TYPE_CHECKING:
    from .widget import Player


def play(puzzle: object, *, rules: RulesLike = None) -> "Player":
    """Return a notebook widget in which to play a puzzle of any size and rules.

    Its `.board` is the `Board` that holds the game, and changes made there show at once. Pass a
    `Board` to play on that very one. This needs the extra `bitdoku[notebook]`.
    """
    optional_library("anywidget", "play", "notebook")
    from .widget import Player

    if isinstance(puzzle, Board) and (rules is None or as_rules(rules) == puzzle.rules):
        return Player(puzzle)
    return Player(Board(puzzle, rules=rules))
