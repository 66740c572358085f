"""Items that are the library's own: `Grid` and `Board`."""

import functools
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import cycle, repeat

import numpy as np

from .._chunk import MALFORMED, Chunk, Grids, shared
from .._errors import InvalidPuzzleError
from .._heading import Heading
from .._native import Job
from .._rules import Rules
from .._unread import Unread
from .containers import Block, Container, as_list
from .items import Items
from .parsing import parse_string


class Puzzle:
    """What a `Grid` or a `Board` shows of itself, so that this package need know neither.

    Attributes:
        _cells: The digit in each cell, or 0.
        _givens: The same, as the puzzle was set.
        _marks: None, or the digits that each cell may hold, as in a chunk.
        _unread: None, or what its reader did not understand.
        _heading: None, or its title and author.
    """

    __slots__ = ()

    _rules: Rules
    _givens: bytes
    _unread: Unread | None = None
    _heading: Heading | None

    @property
    def _cells(self) -> bytes:
        raise NotImplementedError

    @property
    def _marks(self) -> list[int] | None:
        raise NotImplementedError

    def _maker(self) -> Callable[[str], "Puzzle"]:
        """What a pickle calls with the puzzle's line: see docs/internals/stored-formats.md."""
        maker: Callable[..., Puzzle] = type(self)
        keywords = (
            {} if self._rules.is_classic else {"rules": self._rules}
        ) | self._heading_keywords()
        return functools.partial(maker, **keywords) if keywords else maker

    def _heading_keywords(self) -> dict[str, str]:
        return {name: text for name, text in (self._heading or Heading())._asdict().items() if text}

    @staticmethod
    def _of(
        rules: Rules,
        cells: bytes,
        givens: bytes | None = None,
        unread: Unread | None = None,
        heading: Heading | None = None,
    ) -> "Puzzle":
        """The `Grid` of well-formed cells."""
        raise NotImplementedError


def chunk_of(objects: list[Puzzle]) -> Chunk:
    rules, rows = shared([item._rules for item in objects]), [item._cells for item in objects]
    if isinstance(rules, list):
        width = max(map(len, rows))
        rows = [row.ljust(width, b"\0") for row in rows]
    givens = np.frombuffer(bytearray().join(rows), np.uint8).reshape(len(rows), -1)
    chunk = Chunk(rules, givens)
    if not any(True for item in objects if item._marks or item._unread or item._heading):
        return chunk
    boards = {
        row: chunk.row(row)._replace(marks=np.array([marks], np.uint32))
        for row, item in enumerate(objects)
        if (marks := item._marks)
    }
    unread, headings = [it._unread for it in objects], [it._heading for it in objects]
    notes = unread if any(unread) else None, headings if any(headings) else None
    return Chunk(*chunk.patched(boards)[:3], *notes)


class Objects(Items):
    """`Grid`s and `Board`s, which both come back as `Grid`s."""

    chunks_at_once = 1 / 4

    def __init__(self, sample: Puzzle, stated: Rules) -> None:
        super().__init__(stated)
        self.sample = sample

    @staticmethod
    def holds_only_objects(items: list[object]) -> bool:
        return all(issubclass(kind, Puzzle) for kind in set(map(type, items)))

    def _take(self, container: Container, start: int, stop: int) -> list[Puzzle]:
        objects = as_list(container.take(start, stop))
        if self.holds_only_objects(objects):
            return objects
        rules = self.sample._rules
        malformed = self.sample._of(rules, bytes([MALFORMED]) * rules._shape.cell_count)
        taken = [malformed] * len(objects)
        for row, item in enumerate(objects):
            with suppress(InvalidPuzzleError):  # The row stays malformed, and `describe` says why.
                taken[row] = self._as_object(item)
        return taken

    def _as_object(self, item: object) -> Puzzle:
        if isinstance(item, Puzzle):
            return item
        if not isinstance(item, str):
            raise InvalidPuzzleError(f"expected a Grid, found {type(item).__name__}")
        chunk = parse_string(item, self.rules)
        if chunk.marks is not None:
            raise InvalidPuzzleError("expected a Grid, found a string of pencil marks")
        [unread], [heading] = chunk.unread or [None], chunk.headings or [None]
        return self.sample._of(chunk.rules_of(0), chunk.givens.tobytes(), None, unread, heading)

    def read(self, container: Container, start: int, stop: int, job: Job | None) -> Chunk:
        return chunk_of(self._take(container, start, stop))

    def describe(self, container: Container, index: int) -> str | None:
        try:
            self._as_object(container.take(index, index + 1)[0])
        except InvalidPuzzleError as error:
            return error.cause
        return None

    def render(self, grids: Grids, container: Container, start: int, source: Chunk) -> Block:
        return self._grids(grids, source, repeat(None))

    def render_solutions(
        self, grids: Grids, container: Container, start: int, source: Chunk
    ) -> Block:
        puzzles = self._take(container, start, start + len(grids))
        return self._grids(grids, source, [puzzle._givens for puzzle in puzzles])

    def _grids(self, grids: Grids, source: Chunk, givens: Iterable[bytes | None]) -> Block:
        rows = grids.view(f"V{grids.shape[1]}").ravel().tolist()
        if isinstance(source.rules, list):
            rows = [row[: own._shape.cell_count] for row, own in zip(rows, cycle(source.rules))]
        headings = (repeat(None), cycle(source.headings)) if source.headings else ()
        return list(map(self.sample._of, cycle(source.each_rules()), rows, givens, *headings))
