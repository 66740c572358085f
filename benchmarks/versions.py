"""A little of every job, beside another version of bitdoku."""

import tempfile
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from .frame import Bench, Grids, Table, load, require, sample

Jobs = Iterator[tuple[str, Callable[[], object]]]


def add_options(parser: ArgumentParser) -> None:
    """This part takes --baseline, and adds the puzzles of --marks and --variants."""


def _each(function: Callable[..., object], items: Sequence[Any], **options: Any) -> list[object]:
    return [function(item, **options) for item in items]


def _solving(version: ModuleType, bench: Bench, typical: Grids) -> Jobs:
    analyze = partial(version.analyze, threads=1)
    solve = partial(version.solve, threads=1)
    for name, puzzles in bench.sets.items():
        yield f"analyze {name}", partial(analyze, sample(puzzles, 10_000))
        lines = version.to_string(sample(puzzles, 1000))
        yield f"solve(str) {name}", partial(_each, version.solve, lines)
    if (traps := bench.options.folder / "traps.txt").exists():
        yield "analyze traps", partial(_each, analyze, list(load(traps)))
    few = sample(typical, 100)
    yield "solve a list", partial(solve, version.to_string(typical))
    yield "solve 100", partial(solve, few)
    yield "solve one array", partial(_each, version.solve, list(few))
    yield "analyze(str)", partial(_each, version.analyze, version.to_string(few))
    for method in "bitmask", "lists":
        yield f"solve by {method}", partial(solve, few, method=method)
    loose = few.copy()
    loose[:, :9] = 0
    count = partial(version.count_solutions, limit=10_000, threads=1)
    yield "count a batch", partial(count, loose)
    yield "count singly", partial(_each, count, list(loose[:30]))
    for size, puzzles_of_size in (4, 5000), (6, 2000), (12, 20), (16, 5):
        grids = version.generate(puzzles_of_size, rules=size, seed=1)
        yield f"analyze {size}x{size}", partial(analyze, grids, rules=size)
    for path in sorted(bench.options.marks.glob("*.txt")) if bench.options.marks else []:
        yield f"marks {path.stem}", partial(_each, analyze, path.read_text().split()[-3:])
    for path in bench.options.variants or []:
        yield f"analyze {path.stem}", partial(analyze, version.load(path))


def _making(version: ModuleType, typical: Grids) -> Jobs:
    generate = partial(version.generate, seed=1, threads=1)
    yield "generate", partial(generate, 1000)
    yield "generate one", partial(generate, 1)
    yield "generate 22 clues", partial(generate, 20, clues=22)
    yield "generate hard", partial(generate, 100, difficulty="hard")
    yield "generate 6x6", partial(generate, 1000, rules=6)
    yield "generate 16x16", partial(generate, 3, rules=16)
    for variant in "killer", "jigsaw", "thermo":
        yield f"generate {variant}", partial(generate, 10, variant=variant)
    yield "minimize", partial(version.minimize, version.solve(typical[:1000]), seed=1, threads=1)
    yield "shuffle", partial(version.shuffle, typical, seed=1)
    yield "canonical", partial(version.canonical, typical[:5000], threads=1)


def _judging(version: ModuleType, typical: Grids) -> Jobs:
    solutions = version.solve(typical)
    yield "check", partial(version.check, solutions, typical)
    yield "conflicts", partial(version.conflicts, typical)
    yield "candidates", partial(version.candidates, typical)
    yield "rate", partial(version.rate, sample(typical, 200), threads=1)
    yield "explain", partial(_each, version.explain, list(sample(typical, 30)))
    boxed = version.to_string(solutions[:2000], style="boxed")
    answers = ["Row 3 lacks 1, 4 and 7, so r3c5 = 7.\n" * 50 + grid for grid in boxed]
    yield "score", partial(version.score, answers, typical[:2000], threads=1)


def _filing(version: ModuleType, typical: Grids, folder: Path) -> Jobs:
    yield "to_string", partial(version.to_string, typical)
    yield "to_array", partial(version.to_array, version.to_string(typical))
    for suffix in "txt", "csv", "jsonl":
        path = folder / f"{version.__name__}.{suffix}"
        version.write(path, typical)
        yield f"write {suffix}", partial(version.write, path, typical)
        yield f"read {suffix}", partial(version.read, path)


def versions(bench: Bench) -> None:
    """ms for each of many jobs, here and in --baseline. A ratio over 1 is slower here."""
    if not bench.options.baseline:
        print("No --baseline was given.")
        return
    typical = bench.sets.get("typical")
    if typical is None:
        print("The sets do not include typical.")
        return
    table = Table("job".ljust(24), *bench.versions, "ratio")
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = (
            [
                *_solving(version, bench, typical),
                *_making(version, typical),
                *_judging(version, typical),
                *_filing(version, typical, Path(folder)),
            ]
            for version in bench.versions.values()
        )
        for (name, new), (_, old) in zip(ours, theirs, strict=True):
            if isinstance(answer := new(), np.ndarray):
                require(np.array_equal(answer, np.asarray(old())), f"the versions differ on {name}")
            now, before = bench.race({"new": new, "old": old}).values()
            table.row(name, 1000 * now, 1000 * before, now / before)


PARTS = [versions]
