"""A very fast Sudoku solver, generator and rater.

Pass one puzzle or millions, as strings, lists or arrays, and the same kind comes back.

    >>> import bitdoku
    >>> bitdoku.solve("1.....2..3.....4", rules=4)
    '1243342143122134'

A puzzle is classic 9x9 unless `rules` says otherwise, or it carries its own, as a `Grid` or a link
does. A blank is "." or 0. Cages, thermometers and other variant rules are in `bitdoku.constraints`.

    Solve          solve, analyze, count_solutions, solutions
    Check          check, score, conflicts, candidates
    Make           generate, minimize, shuffle, canonical, diagnose
    Teach          hint, hints, explain, rate, solving_order
    Read, write    read, load, write, to_array, to_string, describe
    Show, play     show, play, Grid, Board
"""

from . import _native
from . import constraints as constraints
from ._board import Board
from ._checks import candidates, check, conflicts
from ._datasets import generate
from ._describe import describe
from ._diagnose import Diagnosis, diagnose
from ._errors import InvalidPuzzleError, MultipleSolutionsError, NoSolutionError, SudokuError
from ._explanation import Explanation
from ._files.read import load, read
from ._files.write import write
from ._format import to_array, to_string
from ._grid import Grid
from ._logic import SolvingOrder, explain, hint, hints, rate, solving_order
from ._native import backend, solve
from ._play import play
from ._rules import Rules
from ._score import Score, Verdict, score
from ._show import show
from ._solve import Analysis, Status, analyze, count_solutions, solutions
from ._steps import Step
from ._transforms import canonical, minimize, shuffle

__version__ = _native.VERSION

__all__ = [
    "Analysis",
    "Board",
    "Diagnosis",
    "Explanation",
    "Grid",
    "InvalidPuzzleError",
    "MultipleSolutionsError",
    "NoSolutionError",
    "Rules",
    "Score",
    "SolvingOrder",
    "Status",
    "Step",
    "SudokuError",
    "Verdict",
    "analyze",
    "backend",
    "candidates",
    "canonical",
    "check",
    "conflicts",
    "count_solutions",
    "describe",
    "diagnose",
    "explain",
    "generate",
    "hint",
    "hints",
    "load",
    "minimize",
    "play",
    "rate",
    "read",
    "score",
    "show",
    "shuffle",
    "solutions",
    "solve",
    "solving_order",
    "to_array",
    "to_string",
    "write",
]
