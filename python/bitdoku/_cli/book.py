"""Output to a book, which is written whole at the end."""

from argparse import Namespace
from typing import IO, Any

from numpy.typing import NDArray

from .. import _native
from .._chunk import Chunk, Grids
from .._files.book import MOST_PUZZLES, Book
from .._files.formats import UnfitOutput
from .._rules import Rules
from .output import Output


class BookOutput(Output):
    """Gathers puzzles. Those of `solve` and `generate` have their solutions at the back."""

    def __init__(self, file: IO[bytes], options: Namespace, book: Book) -> None:
        super().__init__(file, options)
        self._book, self._is_held, self._count = book, True, 0
        self._parts: list[list[Chunk]] = []

    def grids(self, grids: Grids, rules: Rules) -> None:
        self.puzzles(grids, rules)

    def puzzles(self, grids: Grids, rules: Rules) -> None:
        if self._options.command == "generate":
            self._add(rules, grids, _native.solve(grids, rules=rules))
        else:
            self._add(rules, grids)

    def solved(self, puzzles: NDArray[Any], solutions: Grids, rules: Rules) -> None:
        if puzzles.dtype == bool:
            raise UnfitOutput("a book cannot hold pencil marks")
        self._add(rules, puzzles, solutions)

    def no_grid(self, rules: Rules) -> None:
        """A puzzle that failed is left out."""
        next(self._headings, None)

    def finish(self) -> None:
        self._put(self._book.encode(self._parts))

    def _add(self, rules: Rules, *columns: Grids) -> None:
        first, *others = (grids.reshape(-1, rules._shape.cell_count).copy() for grids in columns)
        self._count += len(first)
        if self._count > MOST_PUZZLES:
            raise UnfitOutput(f"a book holds at most {MOST_PUZZLES:,} puzzles")
        puzzles = self._headed(Chunk(rules, first))
        self._parts.append([puzzles, *(Chunk(rules, grids) for grids in others)])
