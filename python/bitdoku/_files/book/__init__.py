"""Books to print.

figures   each puzzle's picture, heading, rating and rules in words
pages     where each figure goes, which `html` and `pdf` then follow
"""

import operator
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

from ..._chunk import Chunk
from ..extra import optional_library

Paper: TypeAlias = Literal["a4", "letter"]
PAPERS = get_args(Paper)
BOOK_SUFFIXES = (".pdf", ".html", ".htm")
MOST_PUZZLES = 2000
"""Typst takes about 1 MB of memory for each puzzle with its solution."""

_MOST_PER_PAGE = 12


class Book(NamedTuple):
    """How a book is to be made."""

    suffix: str
    per_page: int
    paper: str

    @classmethod
    def planned(cls, suffix: str, per_page: int | None, paper: str | None) -> "Book | None":
        """The book that a file's name asks for, if any. What stands in its way raises now."""
        if suffix not in BOOK_SUFFIXES:
            if (per_page, paper) != (None, None):
                raise ValueError("per_page and paper are for a book: write to .pdf or .html")
            return None
        per_page = 4 if per_page is None else operator.index(per_page)
        if not 1 <= per_page <= _MOST_PER_PAGE:
            raise ValueError(f"per_page must be from 1 to {_MOST_PER_PAGE}, not {per_page}")
        if (paper := str(paper or PAPERS[0]).lower()) not in PAPERS:
            raise ValueError(f"paper must be 'a4' or 'letter', not {paper!r:.80}")
        if suffix == ".pdf":
            optional_library("typst", "writing a PDF", "pdf")
        return cls(suffix, per_page, paper)

    def encode(self, parts: Sequence[Sequence[Chunk]]) -> bytes:
        """The file for some chunks of puzzles, each perhaps with a chunk of their solutions."""
        # Few programs make a book, so the rest need not wait for these imports.
        from .figures import figures_of
        from .html import as_html
        from .pages import paginate

        count = sum(len(part[0].givens) for part in parts)
        if not 1 <= count <= MOST_PUZZLES:
            raise ValueError(f"a book holds from 1 to {MOST_PUZZLES:,} puzzles, not {count:,}")
        puzzles, solutions = figures_of(parts, count)
        pages = paginate(puzzles, self.per_page)
        pages += paginate(solutions, 12 if self.per_page <= 6 else 20, "Solutions")
        if self.suffix != ".pdf":
            return as_html(pages).encode()
        from .pdf import as_pdf

        return as_pdf(pages, self.paper)
