"""A seeded fuzz of `read` and `load`: mutated samples give a result or a `SudokuError`, quickly.

python tests/python/fuzz_readers.py 1000000 [--seed N] [--start N]
"""

import argparse
import io
import json
import random
import re
import time
import traceback
import warnings
from typing import NamedTuple

import numpy as np

import bitdoku
from bitdoku.constraints import Arrow, Cage, Difference, Sandwich, Thermo
from reading import PUZZLES
from support import DATA

PIECES = [
    *"0123456789.-_*xt,;:|\t\"'#/[]{}()<>=+&\\ \n\r\0é・\uff19…\ufeff?AG",
    *["\r\n", "end", "null", "-1", "10", PUZZLES[0], "  "],
]
VALUES = [
    "null",
    "true",
    "-1",
    "26",
    "1e999",
    "9" * 30,
    '""',
    '"R0C0"',
    '"R1C1"',
    "[]",
    "{}",
    "[[]]",
]
TOKEN = re.compile(r'"[^"\n]*"|\d+|\[[^][]*\]|\{[^{}]*\}')


class Report(NamedTuple):
    failures: list[str]
    slowest: float


def mutate(rng, text, changes):
    for _ in range(changes):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*PIECES, "", ""]) + text[at + rng.choice([0, 0, 1, 1, 30]) :]
    return text


def rearrange(rng, text):
    """Change a whole value or line, so that the syntax often survives."""
    if rng.random() < 0.6 and (token := TOKEN.search(text, rng.randrange(len(text) + 1))):
        return text[: token.start()] + rng.choice(VALUES) + text[token.end() :]
    lines = text.splitlines(keepends=True) or [""]
    at = rng.randrange(len(lines))
    lines[at : at + 1] = rng.choice([[], [lines[at]] * 2, [rng.choice(lines)], ["\n", lines[at]]])
    return "".join(lines)


def samples():
    """Each sample's bytes and size."""
    sizes = json.loads((DATA / "sizes" / "expected.json").read_text())
    paths = sorted(
        path for name in ("samples", "more", "sizes") for path in (DATA / name).iterdir()
    )
    found = [
        (path.read_bytes(), sizes.get(path.name, {}).get("size"))
        for path in paths
        if path.name != "expected.json"
    ]
    constraints = [
        *[Cage("r1c1 r1c2", 3), Thermo("r2c1 r2c2 r3c2"), Arrow("r4c1", "r4c2 r4c3")],
        *[Difference("r3c3 r3c4"), Sandwich("r0c3", 5), "diagonals"],
    ]
    for size in 4, 9:
        grid = bitdoku.Grid("1".ljust(size * size, "."), rules=bitdoku.Rules(size, *constraints))
        texts = [
            grid.link(),
            json.dumps(grid.to_fpuzzles()),
            json.dumps([{"puzzle": grid.to_fpuzzles()}]),
        ]
        found += [(text.encode(), None) for text in texts * 2]
    killer = "3x3::k:" + "".join(f"{45 * 256 + cell // 9}:" for cell in range(81))
    np.save(array := io.BytesIO(), bitdoku.to_array(PUZZLES))
    return [*found, (killer.encode(), None), (array.getvalue(), None)]


def make_case(rng, data, size):
    try:
        text = data.decode()
    except UnicodeDecodeError:
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(data))] = rng.randrange(256)
        data = bytes(damaged)
    else:
        for _ in range(rng.randint(1, 4)):
            text = mutate(rng, text, 1) if rng.random() < 0.5 else rearrange(rng, text)
        data = text.encode()
    options = {
        "rules": size if rng.random() < 0.9 else rng.randint(4, 25),
        "column": rng.choice([0, 1, -1, "puzzle"]) if rng.random() < 0.1 else None,
    }
    if rng.random() < 0.5:
        return bitdoku.load, data, options
    return bitdoku.read, data, options | {"candidates": rng.random() < 0.3}


def fuzz(seed, count, start=0, limit=1.0):
    """Run some cases. Each has a seed of its own, so that it can be run again alone."""
    seeds, failures, slowest = samples(), [], 0.0
    for data, size in seeds:  # Imports are not the first case's to pay for.
        attempt(bitdoku.load, data, {"rules": size})
    for index in range(start, start + count):
        rng = random.Random(f"{seed} {index}")
        case = make_case(rng, *rng.choice(seeds))
        started = time.process_time()
        failure = attempt(*case)
        slowest = max(slowest, seconds := time.process_time() - started)
        if failure or seconds > limit:
            failures.append(f"case {index}: {failure or f'{seconds:.1f} s'}")
    return Report(failures, slowest)


def attempt(function, data, options):
    try:
        with warnings.catch_warnings(action="ignore"):
            function(io.BytesIO(data), **options)
    except bitdoku.SudokuError:
        pass
    except KeyboardInterrupt:
        raise
    except BaseException:
        return traceback.format_exc(limit=-2)
    return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=int, default=0, help="the first case")
    arguments = parser.parse_args()
    report = fuzz(arguments.seed, arguments.count, arguments.start)
    print(*report.failures, sep="\n")
    print(
        f"{len(report.failures)} of {arguments.count:,} cases failed; the slowest took "
        f"{report.slowest:.3f} s; {arguments.count / time.process_time():,.0f} a second of CPU"
    )
    raise SystemExit(bool(report.failures))
