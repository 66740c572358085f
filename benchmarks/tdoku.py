"""Tom Dillon's tdoku, from a shared library that you build, called in a native loop."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


class Tdoku:
    def __init__(self, library: Path) -> None:
        self._solver = ctypes.CDLL(str(library.resolve())).TdokuSolverDpllTriadSimd
        with tempfile.TemporaryDirectory() as folder:
            loop, source = Path(folder, "loop.so"), Path(__file__).with_name("loop.c")
            compiler = os.environ.get("CC", "cc")
            subprocess.run([compiler, "-O2", "-shared", "-fPIC", "-o", loop, source], check=True)
            self._solve_each = ctypes.CDLL(str(loop)).solve_each
        pointer, size = ctypes.c_void_p, ctypes.c_size_t
        self._solve_each.argtypes = [pointer, pointer, size, size, size, pointer]
        self._solve_each.restype = None

    def counter(self, puzzles: NDArray[np.uint8], limit: int) -> Callable[[], NDArray[np.uint64]]:
        """A function that counts each puzzle's solutions, with their text made beforehand.

        A row has 81 givens, or 729 pencil marks.
        """
        # tdoku takes only "." for a blank, and looks at the 82nd byte to tell the format.
        lines = np.full((len(puzzles), puzzles.shape[1] + 1), ord("\n"), np.uint8)
        lines[:, :-1] = np.where(puzzles, puzzles + ord("0"), ord("."))
        found = np.zeros(len(puzzles), np.uint64)

        def count() -> NDArray[np.uint64]:
            self._solve_each(
                self._solver, lines.ctypes.data, *lines.shape, limit, found.ctypes.data
            )
            return found

        return count
