from collections.abc import Sequence
from typing import Any, Literal, Self, TypedDict, Unpack, final, overload

import numpy as np
from numpy.typing import NDArray

from ._grid import Grid
from ._kinds import Cells, Grids

VERSION: str

@final
class Job:
    def __new__(
        cls,
        total: int = 0,
        threads: int | None = None,
        timeout: float | None = None,
        progress: bool = False,
    ) -> Self: ...
    def __enter__(self) -> Self: ...
    def __exit__(self, *exception: object) -> None: ...

def check_values(puzzles: Cells) -> None: ...
def parse_lines(lines: list[Any], start: int, stop: int) -> tuple[Grids, list[int]]: ...
def parse_cells(objects: list[Any]) -> NDArray[np.uint8]: ...
def format_lines(grids: Grids) -> list[str]: ...

class _SolveOptions(TypedDict, total=False):
    unique: bool
    errors: Literal["raise", "blank"]
    method: Literal["auto", "bitmask", "lists"]
    threads: int | None
    timeout: float | None
    progress: bool

@overload
def solve(puzzles: str, **options: Unpack[_SolveOptions]) -> str: ...  # type: ignore[overload-overlap]
@overload
def solve(puzzles: Grid, **options: Unpack[_SolveOptions]) -> Grid: ...
@overload
def solve(
    puzzles: NDArray[np.number[Any] | np.bool_], **options: Unpack[_SolveOptions]
) -> NDArray[np.uint8]: ...
@overload
def solve(puzzles: Sequence[str], **options: Unpack[_SolveOptions]) -> list[str]: ...
@overload
def solve(puzzles: Sequence[Grid], **options: Unpack[_SolveOptions]) -> list[Grid]: ...
@overload
def solve(puzzles: object, **options: Unpack[_SolveOptions]) -> Any: ...
def solve_cells(job: Job, puzzles: Cells, unique: bool, blank: bool, method: str) -> Grids: ...
def analyze(job: Job, puzzles: Cells) -> tuple[Grids, NDArray[np.uint8]]: ...
def count_solutions(job: Job, puzzles: Cells, limit: int) -> NDArray[np.int64]: ...
