"""The exceptions for a bad puzzle."""


class SudokuError(ValueError):
    """Something is wrong with a puzzle.

    Attributes:
        cause: What is wrong, without saying where.
        index: The lowest failing flat index of a batch, else None.
        line: The line in a file, counted from 1, else None.
    """

    # Pickles and tracebacks name the public home, which will not move.
    __module__ = "bitdoku"

    def __init__(self, cause: str, index: int | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.index = index
        self.line = line

    def __str__(self) -> str:
        if self.line is not None:
            return f"line {self.line}: {self.cause}"
        if self.index is not None:
            return f"puzzle {self.index}: {self.cause}"
        return self.cause


class InvalidPuzzleError(SudokuError):
    """A puzzle is malformed, or its givens clash."""

    __module__ = "bitdoku"


class NoSolutionError(SudokuError):
    """A puzzle's givens do not clash, yet nothing completes them."""

    __module__ = "bitdoku"


class MultipleSolutionsError(SudokuError):
    """A puzzle has more than one solution, where exactly one is needed."""

    __module__ = "bitdoku"


class CandidatesError(InvalidPuzzleError, TypeError):
    """Candidates reached a function that would drop them: by type, or written in a string."""
