"""Any kind of input to chunks, and the same kind back.

A function over puzzles takes a few lines::

    batch = as_batch(puzzles, rules, givens_for="canonical")
    with batch.job(threads, timeout, progress) as job:
        return batch.map_grids(lambda chunk, start: _native.canonical(job, chunk, False))

`Batch.map_facts` does the same for a value for each puzzle, and `Batch.map_cells` for a value for
each cell. For two inputs or `copies`, loop over `Batch.spans` with `Batch.checked` and an `Output`.
For one puzzle, use `as_single` and `Batch.call`.

containers   what holds the puzzles, and gives the results their shape; `columns` feeds it
items        how one puzzle is written: as `cells`, `strings` or `objects`; `parsing` reads a string
recognize    which container and items an input has
batch        the two together, a chunk at a time
answers      a batch of answers beside one of puzzles
"""

import numpy as np

from .._chunk import Chunk
from .._errors import InvalidPuzzleError
from .._native import parse_lines
from .._rules import CLASSIC, RulesLike, as_rules
from .answers import Pairs, as_answers, read_answers
from .batch import Batch, Output, require_classic, shaped, well_formed
from .objects import Puzzle
from .recognize import recognize

__all__ = [
    "Batch",
    "Output",
    "Pairs",
    "Puzzle",
    "as_answers",
    "as_batch",
    "as_single",
    "plain_classic",
    "read_answers",
    "require_classic",
    "shaped",
    "well_formed",
]

_VALUES = bytes(range(10))


def as_batch(
    puzzles: object,
    rules: RulesLike = None,
    *,
    givens_for: str | None = None,
    classic_for: str | None = None,
    keeps_unread: bool = False,
) -> Batch:
    """See any kind of input as a batch, under the caller's `rules=`.

    A function that refuses candidates gives its name as `givens_for`, and one that refuses all but
    classic 9x9 as `classic_for`. A puzzle whose unread parts may matter is malformed, unless the
    function answers nothing for it and `keeps_unread`.
    """
    plain = as_rules(rules)
    if classic_for:
        require_classic(plain, classic_for)
    container, items = recognize(puzzles, plain)
    return Batch(container, items, rules is not None, givens_for, classic_for, keeps_unread)


def plain_classic(puzzle: object, rules: RulesLike) -> Chunk | None:
    """The chunk of one well-formed line or uint8 array. The commonest input needs no batch."""
    if rules is None and type(puzzle) is str:
        givens, others = parse_lines([puzzle], 0, 1, 9)
        return None if others else Chunk(CLASSIC, givens)
    if rules is None and type(puzzle) is np.ndarray and puzzle.shape == (9, 9):
        is_plain = puzzle.dtype.char == "B" and not puzzle.tobytes().strip(_VALUES)
        return Chunk(CLASSIC, puzzle.copy().reshape(1, 81)) if is_plain else None
    return None


def as_single(
    puzzle: object,
    caller: str,
    rules: RulesLike = None,
    *,
    candidates: bool = True,
    classic: bool = False,
    keeps_unread: bool = False,
) -> Batch:
    """See the input as exactly one puzzle, for a function that takes no batch."""
    givens_for, classic_for = None if candidates else caller, caller if classic else None
    batch = as_batch(
        puzzle, rules, givens_for=givens_for, classic_for=classic_for, keeps_unread=keeps_unread
    )
    if batch.shape:
        raise InvalidPuzzleError(f"{caller} takes one puzzle, not a batch of shape {batch.shape}")
    return batch
