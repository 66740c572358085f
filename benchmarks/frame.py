"""What all parts share: puzzle sets, timing, tables and an independent check of answers."""

import importlib.util
import math
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

import bitdoku

from .tdoku import Tdoku

Grids = NDArray[np.uint8]
Clock = Callable[[], float]

_SHORTEST_RUN = 0.05


class Bench:
    """One run of the benchmark. `options` holds its command line."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.clock: Clock = time.process_time if options.cpu_time else time.perf_counter

    @cached_property
    def sets(self) -> dict[str, Grids]:
        """The chosen sets by name, each uint8 (n, 81)."""
        paths = sorted(p for p in self.options.folder.iterdir() if p.suffix in (".txt", ".csv"))
        sets = {path.stem: load(path) for path in paths}
        names = self.options.sets or [name for name in sets if len(sets[name]) > 1000]
        require(bool(names) and set(names) <= set(sets), f"choose --sets from {', '.join(sets)}")
        if self.options.shuffle:
            sets = {name: bitdoku.shuffle(sets[name], seed=1) for name in names}
        return {name: sample(sets[name], self.options.sample) for name in names}

    @cached_property
    def tdoku(self) -> Tdoku | None:
        return Tdoku(self.options.tdoku) if self.options.tdoku else None

    @cached_property
    def versions(self) -> dict[str, ModuleType]:
        """The installed package, and the one in --baseline, imported under that name."""
        if not self.options.baseline:
            return {"bitdoku": bitdoku}
        start = self.options.baseline / "__init__.py"
        spec = importlib.util.spec_from_file_location("baseline", start)
        if not (start.exists() and spec and spec.loader):
            raise SystemExit(f"error: {self.options.baseline} is not a package")
        sys.modules["baseline"] = baseline = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(baseline)
        return {"bitdoku": bitdoku, "baseline": baseline}

    def race(
        self, runners: Mapping[str, Callable[[], object]], clock: Clock | None = None
    ) -> dict[str, float]:
        """Each runner's best time in seconds. They take turns, so that drift hits all alike."""
        clock = clock or self.clock
        best = dict.fromkeys(runners, math.inf)
        calls = dict.fromkeys(runners, 1)
        for _ in range(self.options.repeats):
            for name, runner in runners.items():
                # A quick runner is called ever more often, until the clock can measure it.
                while (elapsed := timed(runner, clock, calls[name])) < _SHORTEST_RUN:
                    calls[name] *= 4
                best[name] = min(best[name], elapsed / calls[name])
        return best

    def beside_typical(
        self, runner: Callable[[], object], count: int
    ) -> tuple[float, float | None]:
        """A runner's µs for each of its `count` puzzles, and tdoku's to prove a typical 9x9."""
        runners, path = {"ours": runner}, self.options.folder / "typical.txt"
        if not (self.tdoku and path.exists()):
            return 1e6 * self.race(runners)["ours"] / count, None
        typical = load(path)
        best = self.race(runners | {"tdoku": self.tdoku.counter(typical, 2)})
        return 1e6 * best["ours"] / count, 1e6 * best["tdoku"] / len(typical)


def timed(runner: Callable[[], object], clock: Clock, calls: int = 1) -> float:
    """Seconds for so many calls."""
    start = clock()
    for _ in range(calls):
        runner()
    return clock() - start


def load(path: Path) -> Grids:
    """The puzzle that starts each line of a file, as uint8 (n, 81)."""
    lines = re.findall(rb"^[0-9.]{81}(?![0-9.])", path.read_bytes(), re.MULTILINE)
    return np.frombuffer(b"".join(lines).replace(b".", b"0"), np.uint8).reshape(-1, 81) - ord("0")


def sample(grids: Grids, size: int | None) -> Grids:
    """At most `size` grids, spread evenly over a set."""
    if size is None or size >= len(grids):
        return grids
    return grids[np.linspace(0, len(grids) - 1, size, dtype=int)]


def require(condition: bool | np.bool_, complaint: str) -> None:
    """End the run with a failing status: a time for wrong answers is worthless."""
    if not condition:
        raise SystemExit(f"error: {complaint}")


def solves(answers: Grids, puzzles: Grids, size: int = 9) -> NDArray[np.bool_]:
    """Whether each answer is complete, legal and keeps its givens, by NumPy alone."""
    answers, puzzles = answers.reshape(-1, size**2), puzzles.reshape(-1, size**2)
    right = ((puzzles == 0) | (puzzles == answers)).all(axis=1)
    height = max(rows for rows in range(2, math.isqrt(size) + 1) if size % rows == 0)
    bits = np.left_shift(1, np.minimum(answers, size + 1), dtype=np.uint32)
    bits = bits.reshape(-1, size // height, height, height, size // height)
    for house in (3, 4), (1, 2), (2, 4):
        right &= (np.bitwise_or.reduce(bits, axis=house) == (2 << size) - 2).all(axis=(1, 2))
    return np.asarray(right)


class Table:
    """A Markdown table, printed a row at a time. A float gets three significant digits."""

    def __init__(self, *headings: str) -> None:
        self.widths = [max(len(heading), 10) for heading in headings]
        self.row(*headings)
        self.row(*("-" * width for width in self.widths))

    def row(self, *values: object) -> None:
        texts = map(str.rjust, map(_format, values), self.widths)
        print("|", " | ".join(texts), "|", flush=True)


def _format(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:#.3g}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
