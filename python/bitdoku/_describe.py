"""Puzzles in words."""

from typing import Any

from ._chunk import Chunk
from ._kinds import as_batch
from ._rules import RulesLike


def describe(puzzles: object, *, rules: RulesLike = None) -> Any:
    """State puzzles in words, fully enough to solve from: a `str` for one, a list for a batch.

    The text has the title and author if there are any, the ordinary rules, every constraint with
    its cells and clues, and the givens. Its wording may improve from one release to the next.
    """
    from ._words import rule_lines

    batch = as_batch(puzzles, rules, givens_for="describe")
    container, results = batch.container.for_text(), None
    for start, stop in batch.spans(count=batch.count):
        chunk = batch.checked(start, stop)
        told = {each: "\n".join(rule_lines(each)) for each in chunk.distinct_rules()}
        rows = map(chunk.row, range(stop - start))
        texts = ["\n".join([*_heading(row), told[row.rules_of(0)], *_givens(row)]) for row in rows]
        results = container.gather(results, batch.count, start, texts)
    return container.arrange(results, ())


def _heading(puzzle: Chunk) -> list[str]:
    heading = puzzle.headings[0] if puzzle.headings else None
    notes = zip(("Title", "Author"), heading or (), strict=False)
    return [f"{name}: {' '.join(text.split())}" for name, text in notes if text]


def _givens(puzzle: Chunk) -> list[str]:
    shape, ranks = puzzle.rules_of(0)._shape, puzzle.givens[0].tolist()
    if not any(ranks):
        return ["No digits are given."]
    words = [word.rjust(len(str(shape.digits[-1]))) for word in [".", *map(str, shape.digits), "#"]]
    for hole in shape.holes:
        ranks[hole] = -1
    rows = (ranks[at : at + shape.width] for at in range(0, len(ranks), shape.width))
    holes = " and # for a place in no grid" * bool(shape.holes)
    opening = f"The givens, row by row, with . for an empty cell{holes}:"
    return [opening, *(" ".join([words[rank] for rank in row]) for row in rows)]
