"""What release 0.1.0 answered, as expressions to evaluate again.

`python -m helpers.released`, with that release installed, writes tests/data/released.json.
"""

import hashlib
import inspect
import io
import json
import pickle
import tempfile
from pathlib import Path

import numpy as np

import bitdoku
from helpers import support

RECORD = support.DATA / "released.json"

RESULTS = [
    "solve(mixed, errors='blank')",
    "solve(mixed, errors='blank', unique=True)",
    "solve(cells(mixed * 4), errors='blank')",
    "solve(ambiguous, method='bitmask')",
    "solve(ambiguous, method='lists')",
    "solve(pencil_marks[:2])",
    "analyze(mixed)",
    "analyze(traps)",
    "analyze(cells(traps * 10))",
    "analyze([Grid(puzzle), played(), Grid(clashing)])",
    "count_solutions(mixed, limit=500)",
    "sorted(solutions(ambiguous[0]))",
    "[list(solutions(each))[:20] for each in ambiguous[:10]]",
    "check(solve(mixed, errors='blank'), mixed)",
    "conflicts(mixed)",
    "candidates(mixed)",
    "candidates([played(), Grid(puzzle)])",
    "candidates(pencil_marks)",
    "generate(50, seed=1)",
    "generate(20, seed=2, clues=(25, 40), symmetry='rotate180', start=7)",
    "generate(5, seed=3, difficulty='hard')",
    "generate(seed=2**200)",
    "minimize(solve(proper), seed=4)",
    "shuffle(proper, solve(proper), seed=5, copies=2)",
    "canonical(proper + ambiguous)",
    "rate(proper)",
    "rate([played(), Grid(puzzle)])",
    "[moves(explain(each)) for each in proper[::7]]",
    "moves([hint(played()), hint(puzzle, techniques='naked_single')])",
    "[to_string(proper, style=style, blank='0') for style in ('line', 'grid', 'boxed')]",
    "to_array(mixed)",
    "[repr(Grid(puzzle)), repr(played()), str(played()), played().singles()]",
    "[written(name, proper) for name in ('a.txt', 'a.csv', 'a.tsv', 'a.npy')]",
    "[written(name, proper, solutions=solve(proper)) for name in ('a.txt', 'a.csv', 'a.tsv')]",
    "read(io.BytesIO(written('a.csv.gz', proper)))",
    "failure(solve, [puzzle, clashing])",
    "failure(solve, unsolvable)",
    "failure(solve, [puzzle, ambiguous[0]], unique=True)",
]

PICKLED = [
    "Grid(puzzle)",
    "solve(Grid(puzzle))",
    "played()",
    "Board(pencil_marks[0])",
    "hint(played())",
    "explain(puzzle)[:2]",
    "analyze(puzzle)",
    "Status.INVALID",
    "InvalidPuzzleError('a cause', 3, 4)",
    "solve",
    "rate",
    "generate",
]


def played():
    board = bitdoku.Board(support.PUZZLE)
    first, second = [cell for cell in range(81) if support.PUZZLE[cell] == "."][:2]
    board.place(*divmod(first, 9), int(support.SOLUTION[first]))
    for digit in set(board.candidates(*divmod(second, 9))) - {int(support.SOLUTION[second])}:
        board.eliminate(*divmod(second, 9), digit)
    return board


def moves(steps):
    return [(s.technique, s.rating, s.placements, s.eliminations, s.cells) for s in steps if s]


def written(name, *arguments, **options):
    with tempfile.TemporaryDirectory() as folder:
        bitdoku.write(path := Path(folder, name), *arguments, **options)
        return path.read_bytes()


def failure(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except bitdoku.SudokuError as error:
        return type(error).__name__, str(error), error.index
    return None


def puzzles(*names):
    return [case.puzzle for case in support.corpus(*names)]


def evaluate(expression):
    inputs = {
        "puzzle": support.PUZZLE,
        "clashing": support.CLASHING,
        "unsolvable": support.UNSOLVABLE,
        "pencil_marks": support.PENCIL_MARKS,
        "proper": puzzles("easy", "medium", "hard"),
        "ambiguous": puzzles("ambiguous"),
        "traps": puzzles("traps"),
        "mixed": puzzles("easy", "very_hard", "ambiguous", "unsolvable", "invalid"),
        "cells": support.cells,
        "io": io,
    }
    return eval(expression, globals() | vars(bitdoku) | inputs)


def plain(value):
    """A result as built-in values, which print the same under every NumPy."""
    if isinstance(value, np.ndarray):
        return value.dtype.name, value.tolist()
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def digest(expression):
    return hashlib.sha256(repr(plain(evaluate(expression))).encode()).hexdigest()[:16]


def parameters(name):
    """The name, kind and default of each parameter of a public function or method."""
    found = inspect.signature(evaluate(name)).parameters.values()
    return [[each.name, each.kind.name, repr(each.default)] for each in found]


if __name__ == "__main__":
    classes = [name for name in bitdoku.__all__ if inspect.isclass(getattr(bitdoku, name))]
    members = [
        f"{name}.{member}"
        for name in ("Grid", "Board", "Step", "Explanation")
        for member in vars(getattr(bitdoku, name))
        if not member.startswith("_")
    ]
    functions = [name for name in bitdoku.__all__ + members if name not in classes]
    record = {
        "names": bitdoku.__all__ + members,
        "signatures": {
            name: parameters(name)
            for name in [*functions, "Grid", "Board", "Explanation", "SudokuError"]
            if callable(evaluate(name))
        },
        "results": {expression: digest(expression) for expression in RESULTS},
        "pickles": {each: pickle.dumps(evaluate(each), 0).decode("latin-1") for each in PICKLED},
    }
    lines = (
        f"{json.dumps(part)}: {json.dumps(entries, indent=None if part == 'names' else 1)}"
        for part, entries in record.items()
    )
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    RECORD.write_text(text.replace("\n   ", "").replace("\n  ", "").replace("\n ]", "]"))
