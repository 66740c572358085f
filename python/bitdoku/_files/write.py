"""Writing puzzles to a file."""

import os
from collections.abc import Iterable
from typing import IO, Any

from .._chunk import Chunk
from .._kinds import Puzzle, as_batch
from .._rules import RulesLike
from .book import Book, Paper
from .formats import Columns, encode, suffix_of
from .streams import Path, writer_of
from .targets import replacing


def write(
    target: Path | IO[Any],
    puzzles: object,
    *,
    solutions: object = None,
    rules: RulesLike = None,
    per_page: int | None = None,
    paper: Paper | None = None,
) -> None:
    """Write puzzles of any kind to a path or an open file, so that `read` gives them back.

    Each puzzle is a line of its cells, with `.` for a blank, followed by a comma and its solution
    if `solutions` are given. A name that ends in `.csv`, `.tsv`, `.json`, `.jsonl`, `.npy` or
    `.parquet` gets that format. A path with a further `.gz`, `.bz2` or `.xz` is compressed. A name
    that promises another format, such as `.xlsx`, raises `ValueError`.

    Puzzles with constraints or regions are written as one f-puzzles object a line, for `load`. One
    whose unread parts may matter raises `InvalidPuzzleError`.

    A name that ends in `.pdf` or `.html` gets a book to print: numbered puzzles with their titles,
    ratings and rules, and any `solutions` at the back. A book refuses a solution that does not
    solve its puzzle. It has 4 puzzles `per_page` by default, or fewer where they need more room.
    `paper` is "a4", the default, or "letter". A PDF needs the extra `bitdoku[pdf]`.

    A file at the path is replaced only once the new one is complete.
    """
    is_path = isinstance(target, str | bytes | os.PathLike)
    parts = _parts(puzzles, solutions, rules)
    if not (is_path or hasattr(target, "write")):
        raise TypeError(f"expected a path or an open file, not {type(target).__name__}")
    name = target if is_path else getattr(target, "name", None)
    suffix = "" if name is None else suffix_of(name)
    book = Book.planned(suffix, per_page, paper)
    content = [book.encode(parts)] if book else encode(parts, suffix)
    if isinstance(target, str | bytes | os.PathLike):
        with replacing(target) as file:
            _put(file, content)
    else:
        _put(target, content)


def _parts(puzzles: object, solutions: object, rules: RulesLike) -> list[Columns]:
    batch = as_batch(puzzles, rules, givens_for="write")
    spans = list(batch.spans())
    chunks = [batch.checked(start, stop) for start, stop in spans]
    if solutions is None:
        return [[chunk] for chunk in chunks]
    # Solutions that carry no rules have their puzzles' size.
    sample = solutions[0] if isinstance(solutions, list | tuple) and solutions else solutions
    usual = (chunks[0].each_rules() or [batch.rules])[0]
    answers = as_batch(solutions, None if isinstance(sample, Puzzle) else usual, givens_for="write")
    if answers.count != batch.count:
        raise ValueError(f"there are {batch.count} puzzles but {answers.count} solutions")
    parts = [[chunk, answers.checked(*span)] for chunk, span in zip(chunks, spans, strict=True)]
    if not all(_are_alike(chunk, answer) for chunk, answer in parts):
        raise ValueError("the puzzles and their solutions differ in size")
    return list(parts)


def _are_alike(one: Chunk, other: Chunk) -> bool:
    pairs = zip(one.each_rules(), other.each_rules(), strict=True)
    return one.rules == other.rules or all(ours.shape == theirs.shape for ours, theirs in pairs)


def _put(file: IO[Any], content: Iterable[bytes]) -> None:
    put = writer_of(file)
    for block in content:
        put(block)
