"""Files: reading large tables, and the command line from start to exit."""

import importlib
import json
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

import bitdoku

from .frame import Bench, Grids, Table, require, solves

# A child inherits its parent's peak memory, so a small process starts the command and measures it.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "bitdoku", "solve", sys.argv[1]], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes, file=sys.stderr)
"""


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--lines", type=int, default=10**6, metavar="N", help="a file (1 million)")


def _lines(*columns: Grids, blank: bytes) -> bytes:
    """Comma-separated rows, written without the library."""
    text = np.full((len(columns[0]), len(columns), 82), ord(","), np.uint8)
    text[:, :, :81] = np.stack(columns, axis=1) + ord("0")
    text[:, -1, 81] = ord("\n")
    return text.tobytes().replace(b"0", blank)


def _fill(path: Path, header: bytes, lines: bytes, count: int) -> None:
    """Write `count` lines, repeating those given."""
    copies, rest = divmod(count * (lines.index(b"\n") + 1), len(lines))
    with path.open("wb") as file:
        file.writelines([header, *[lines] * copies, lines[:rest]])


def read(bench: Bench) -> None:
    """Seconds for read on a Kaggle CSV with a puzzle and a solution in each row."""
    puzzles = bench.sets.get("kaggle", next(iter(bench.sets.values())))
    count = bench.options.lines
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "sudoku.csv")
        rows = _lines(puzzles, bitdoku.solve(puzzles), blank=b"0")
        _fill(path, b"quizzes,solutions\n", rows, count)
        expected = np.resize(puzzles, (count, 9, 9))
        require(np.array_equal(bitdoku.read(path), expected), "the CSV was misread")
        times = bench.race({"read": partial(bitdoku.read, path), "bytes": path.read_bytes})
        Table("rows", "read", "its bytes alone").row(count, times["read"], times["bytes"])


def records(bench: Bench) -> None:
    """Seconds for read on Parquet and JSON Lines with a puzzle and a solution in each row."""
    puzzles = bench.sets.get("kaggle", next(iter(bench.sets.values())))
    table = Table("format", "rows", "seconds", "µs a row")
    with tempfile.TemporaryDirectory() as folder:
        for count in bench.options.lines // 10, bench.options.lines:
            # Every row differs, or Parquet would keep them all in a small dictionary.
            grids = bitdoku.shuffle(np.resize(puzzles, (count, 9, 9)), seed=1)
            for suffix in "parquet", "jsonl":
                path = Path(folder, f"sudoku.{suffix}")
                bitdoku.write(path, grids, solutions=bitdoku.solve(grids))
                require(np.array_equal(bitdoku.read(path), grids), f"the {suffix} was misread")
                seconds = bench.race({"read": partial(bitdoku.read, path)})["read"]
                table.row(suffix, count, seconds, 1e6 * seconds / count)


def _rows(grid: Grids, between: str = "") -> str:
    return "".join(between.join(map(str, row)) + "\n" for row in grid.reshape(9, 9))


def _fields(*grids: Grids) -> str:
    return ",".join(map(str, np.concatenate(grids))) + "\n"


def _laid_out(puzzles: Grids) -> dict[str, str]:
    """The same puzzles in each layout."""
    pairs = [*enumerate(zip(puzzles, bitdoku.solve(puzzles), strict=True), 1)]
    boxed = bitdoku.to_string(puzzles, style="boxed")
    names = (f"{grid}_{cell}" for grid in ("puzzle", "solution") for cell in range(81))
    records = (
        {"id": n, "puzzle": p.reshape(9, 9).tolist(), "solution": s.reshape(9, 9).tolist()}
        for n, (p, s) in pairs
    )
    return {
        "nine rows": "\n".join(map(_rows, puzzles)),
        "nine rows, stacked": "".join(_rows(p, " ") for p in puzzles),
        "nine rows, titled": "".join(f"Grid {n:02}\n{_rows(p)}" for n, (p, _) in pairs),
        "boxed": "\n\n".join(boxed),
        "boxed, spaces, CRLF": "\n\n".join(boxed).replace(".", " ").replace("\n", "\r\n"),
        "81 columns": "".join(map(_fields, puzzles)),
        "with an id and a solution": f"id,{','.join(names)}\n"
        + "".join(f"{n},{_fields(p, s)}" for n, (p, s) in pairs),
        "JSON Lines of lists": "".join(f"{p.tolist()}\n" for p in puzzles),
        "JSON Lines of records": "".join(f"{json.dumps(record)}\n" for record in records),
    }


def layouts(bench: Bench) -> None:
    """µs for read on each of 20,000 puzzles in rows, columns or lists, and tdoku's to solve one."""
    puzzles = np.resize(bench.sets.get("typical", next(iter(bench.sets.values()))), (20_000, 81))
    table = Table("layout", "µs a puzzle", "tdoku's µs")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles")
        for name, text in _laid_out(puzzles).items():
            path.write_bytes(text.encode())
            require(np.array_equal(bitdoku.read(path).reshape(-1, 81), puzzles), f"misread: {name}")
            table.row(name, *bench.beside_typical(partial(bitdoku.read, path), len(puzzles)))


def columns(bench: Bench) -> None:
    """µs for each of 200,000 strings, in a list and in a column of each library that is there."""
    puzzles = bench.sets.get("kaggle", next(iter(bench.sets.values())))
    lines = bitdoku.to_string(np.resize(puzzles, (200_000, 81)))
    kinds = {"list": lines}
    for library, maker in ("polars", "Series"), ("pyarrow", "array"), ("pandas", "Series"):
        with suppress(ImportError):
            kinds[library] = getattr(importlib.import_module(library), maker)(lines)
    table = Table("function", *kinds)
    for function in bitdoku.solve, bitdoku.analyze:
        times = bench.race({name: partial(function, it, threads=1) for name, it in kinds.items()})
        table.row(function.__name__, *(1e6 * time / len(lines) for time in times.values()))


def _run_solve(source: Path, target: Path) -> tuple[float, ...]:
    """Seconds, CPU seconds and peak MB."""
    with target.open("wb") as file:
        command = [sys.executable, "-c", _MEASURE, str(source)]
        done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
    require(done.returncode == 0, f"bitdoku solve failed: {done.stderr}")
    return tuple(map(float, done.stderr.split()))


def _check_answers(path: Path, puzzles: Grids, count: int) -> None:
    require(path.stat().st_size == 82 * count, "bitdoku solve did not print a line a puzzle")
    with path.open("rb") as file:
        while text := file.read(82 * len(puzzles)):
            answers = np.frombuffer(text, np.uint8).reshape(-1, 82)[:, :81] - ord("0")
            require(solves(answers, puzzles[: len(answers)]).all(), "a wrong solution was printed")


def command(bench: Bench) -> None:
    """Seconds and peak MB for `bitdoku solve` on 17-clue lines, from start to exit, into a file."""
    puzzles = bench.sets.get("17_clue", next(iter(bench.sets.values())))
    lines, repeats = bench.options.lines, bench.options.repeats
    table = Table("lines", "seconds", "CPU seconds", "peak MB")
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "puzzles.txt"), Path(folder, "solutions.txt")
        for count, runs in (1, repeats), (lines, repeats), (10 * lines, 1):
            _fill(source, b"", _lines(puzzles, blank=b"."), count)
            best = min(_run_solve(source, target) for _ in range(runs))
            _check_answers(target, puzzles, count)
            table.row(count, *best)


PARTS = [read, records, layouts, columns, command]
