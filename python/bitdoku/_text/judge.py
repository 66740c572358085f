"""Whether cells look like a real puzzle, for where the layout leaves a doubt."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._rules import Rules

CountSolutions: TypeAlias = Callable[[NDArray[np.uint8]], NDArray[Any]]
"""Counts the solutions of each of (n, cells) givens. It may stop at two."""


class Judge(NamedTuple):
    rules: Rules
    count_solutions: CountSolutions

    def is_legal(self, cells: bytes) -> bool:
        """Whether no givens clash. Rows or columns that were wrongly chosen nearly always do."""
        if len(cells) != self.rules.size**2:
            return True
        return not _native.conflicts((self.rules, self._givens(cells), None)).any()

    def is_proper(self, cells: bytes) -> bool:
        """Whether there is just one solution. Rows of two grids almost never have that."""
        return self.is_legal(cells) and bool(self.count_solutions(self._givens(cells))[0] == 1)

    def _givens(self, cells: bytes) -> NDArray[np.uint8]:
        """The cells as they are, or the lone candidates of pencil marks."""
        values = np.frombuffer(cells, np.uint8).reshape(1, self.rules.size**2, -1)
        if values.shape[-1] == 1:
            return values[..., 0]
        is_lone = np.count_nonzero(values, axis=-1) == 1
        return np.where(is_lone, values.argmax(axis=-1) + 1, 0).astype(np.uint8)
