"""Long searches under any rules: half-built puzzles, hard sets, and one puzzle on two threads."""

import json
import math
import time
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial
from pathlib import Path

import bitdoku

from .frame import Bench, Table, require, timed
from .sizes import load_sized
from .variants import time_iss

_CAP = 5
_CANDIDATES_CAP = 2
_COPIES = 4


def add_options(parser: ArgumentParser) -> None:
    """These parts also take --half-built, --variants, --sizes, --iss and --baseline."""
    add = partial(parser.add_argument, type=Path, metavar="FILE")
    add("--extreme", nargs="+", help="lines of JSON with a puzzle that takes a second or so")


def _capped(bench: Bench, run: Callable[..., object], cap: float) -> tuple[object, float]:
    """A call's result, or None if it takes longer than `cap`, and its seconds."""
    start = bench.clock()
    try:
        return run(threads=1, timeout=cap), bench.clock() - start
    except TimeoutError:
        return None, cap


def half_built(bench: Bench) -> None:
    """Seconds for a setter's unfinished puzzles, each capped at 5, or at 2 for exact candidates."""
    if not (path := bench.options.half_built):
        print("Needs --half-built.")
        return
    counts = [json.loads(line)["count"] for line in path.read_text("utf-8").splitlines()]
    table = Table("job".ljust(26), "puzzles", "seconds", "capped")
    for name, version in bench.versions.items():
        grids = version.load(path)
        runs = [_capped(bench, partial(version.analyze, grid), _CAP) for grid in grids]
        for (found, _), count in zip(runs, counts, strict=True):
            require(getattr(found, "status", count) == count, f"a wrong status from {name}")
        capped = sum(found is None for found, _ in runs)
        table.row(f"{name}, analyze", len(runs), sum(seconds for _, seconds in runs), capped)
        exact = partial(version.candidates, exact=True)
        solvable = (grid for grid, count in zip(grids, counts, strict=True) if count)
        runs = [_capped(bench, partial(exact, grid), _CANDIDATES_CAP) for grid in solvable]
        capped = sum(found is None for found, _ in runs)
        table.row(f"{name}, candidates", len(runs), sum(seconds for _, seconds in runs), capped)
    if bench.options.iss:
        summary = time_iss(*bench.options.iss, path, "--limit", str(_CAP))
        table.row("ISS", summary["n"], summary["total_ms"]["total"] / 1000, summary["timeouts"])


def hard_sets(bench: Bench) -> None:
    """Milliseconds for a puzzle of --variants, and of shuffled large grids, beside --baseline."""
    jobs: dict[str, tuple[int, dict[str, Callable[[], object]]]] = {}
    versions = bench.versions.items()
    for path in bench.options.variants or []:
        runners = {name: partial(it.analyze, it.load(path), threads=1) for name, it in versions}
        jobs["/".join(path.with_suffix("").parts[-3:])] = len(bitdoku.load(path)), dict(runners)
    for stem, task in ("16_top44", "analyze"), ("25_transition", "solve"):
        if bench.options.sizes and (path := bench.options.sizes / f"{stem}.txt").exists():
            puzzles = load_sized(path)[0]
            size = math.isqrt(puzzles.shape[1])
            copies = bitdoku.shuffle(puzzles, rules=size, seed=2, copies=_COPIES)
            runners = {
                name: partial(getattr(it, task), copies, rules=size, threads=1)
                for name, it in versions
            }
            jobs[stem] = _COPIES * len(puzzles), dict(runners)
    table = Table("set".ljust(28), "bitdoku", "baseline", "times as fast")
    for name, (count, calls) in jobs.items():
        best = {version: 1000 * seconds / count for version, seconds in bench.race(calls).items()}
        theirs = best.get("baseline")
        table.row(name, best["bitdoku"], theirs, theirs and theirs / best["bitdoku"])


def one_search(bench: Bench) -> None:
    """Seconds for one puzzle at a time of --extreme, on one thread and on two."""
    table = Table("function", "puzzles", "one thread", "two threads", "times as fast", "least")
    grids = [grid for path in bench.options.extreme or [] for grid in bitdoku.load(path)]
    for function in (bitdoku.solve, bitdoku.analyze) if grids else ():
        one, two = (
            [timed(partial(function, grid, threads=threads), time.perf_counter) for grid in grids]
            for threads in (1, 2)
        )
        least = min(alone / shared for alone, shared in zip(one, two, strict=True))
        table.row(function.__name__, len(grids), sum(one), sum(two), sum(one) / sum(two), least)


PARTS = [half_built, hard_sets, one_search]
