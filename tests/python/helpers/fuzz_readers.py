"""A seeded fuzz of `read` and `load`: mutated samples give a result or a `SudokuError`, quickly.

python -m helpers.fuzz_readers 1000000 [--seed N] [--start N]
python -m helpers.fuzz_readers 1000 --large

With --large, each case is junk or a dictionary-encoded Parquet file of up to 1 MB, which a process
of its own must read within 1 s of CPU and 200 MB. That needs fork.
"""

import argparse
import io
import json
import os
import random
import re
import sys
import time
import traceback
import warnings
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

import bitdoku
from bitdoku.constraints import Arrow, Cage, Difference, Sandwich, Thermo
from helpers.every_constraint import GENERAL
from helpers.iss_texts import random_text
from helpers.reading import PUZZLES
from helpers.support import DATA

PIECES = [
    *"0123456789.-_*xt,;:|\t\"'#/[]{}()<>=+&\\ \n\r\0é・\uff19…\ufeff?AG",
    *["~", "~-", "~R1C1", "~99999", ".Or", ".End", ".Replicate~_", ".Var~A~~9", "~LOOP"],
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
JUNK = [
    *["1.2\n", "1 2 3\n", "123456789\n", "1,2,3,4,5,6,7,8,9\n", "| . ", "+---", "r1c1 ", "word "],
    *["12 ", "[1,2],", "{}", '"a":', "https://", "4.3E+80", "A=1 ", "\n\n", "1" * 80, "." * 81],
]
MEGABYTE = 10**6
MOST_MEMORY = 200 * MEGABYTE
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
    found += [(text.encode(), None) for text in foreign_samples()]
    killer = "3x3::k:" + "".join(f"{45 * 256 + cell // 9}:" for cell in range(81))
    np.save(array := io.BytesIO(), bitdoku.to_array(PUZZLES))
    return [*found, (killer.encode(), None), (array.getvalue(), None)]


def foreign_samples():
    """Our own key, ISS's text and links, and the JSON in SudokuMaker's links."""
    shaped = bitdoku.Rules((4, 6), Cage("r1c1 r1c2", 3), digits=range(6), grids=[(0, 0), (2, 3)])
    general = bitdoku.Grid("." * 81, rules=bitdoku.Rules(9, *GENERAL[:-1]))
    yield from [str(general), str(bitdoku.Grid("." * 54, rules=shaped))] * 3
    yield from map(random_text, range(30))
    yield f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={random_text(30)}"
    lists = {"cells": [0, 1], "lines": [[0, 1, 6]], "thermometers": [[2, 3]], "negative": [1]}
    clue = {"edge": 1, "corner": 6, "outerCell": 1, "diagonal": -1, "digits": [1], "value": 3}
    fields = lists | {
        "clues": [clue],
        "cages": [lists | clue],
        "groups": [6, 24],
        "minDifference": 2,
    }
    for kinds in (0, 1, 15, 16, 100), (200, 201, 300, 301, 303), (401, 404, 405, 406, 500, 504):
        entries = [
            {"type": kind, "regions": [0, 0, 1, 1] * 2 + [-1] * 8, **fields} for kind in kinds
        ]
        puzzle = {"cells": [{"value": 1, "given": True}] + [{}] * 15, "constraints": entries}
        yield from [json.dumps({"formatVersion": "1.5.0", "puzzle": puzzle})] * 3


def junk(rng, length):
    """Text that holds no puzzle, but is made of what might: a few pieces, repeated or shuffled."""
    pieces = rng.sample(rng.choice([JUNK, PIECES, JUNK + PIECES]), rng.randint(1, 5))
    unit = "".join(rng.choices(pieces, k=rng.choice([1, 4, 30, 1000])))
    return (unit * (length // len(unit) + 1))[:length]


def junk_file(rng, length):
    """Junk strings in one of the forms that hold strings, in at most `length` bytes."""
    width = max(1, min(rng.choice([10, 100, 1000, 10_000, length]), length // 2))
    kinds = [junk(rng, width) for _ in range(3)]
    # A number on each defeats any cache.
    strings = [f"{rng.choice(kinds)}{n}" for n in range(length // (width + 12) + 1)]
    key = rng.choice(["puzzle", "note", "prompt"])
    form = rng.choice(
        [
            "\n".join,
            json.dumps,
            repr,
            lambda texts: json.dumps({f"k{n}": text for n, text in enumerate(texts)}),
            lambda texts: "\n".join(json.dumps({"grid": PUZZLES[0], key: t}) for t in texts),
            lambda texts: "puzzle,note\n" + "".join(f'{PUZZLES[0]},"{t}"\n' for t in texts),
            lambda texts: f"<all>{''.join(f'<{key}>{text}</{key}>' for text in texts)}</all>",
        ]
    )
    while len(data := form(strings).encode()) > length and len(strings) > 1:
        strings = strings[: min(len(strings) - 1, len(strings) * length // len(data))]
    return data[:length]


def dictionary_file(rng, length):
    """Parquet whose few strings repeat to under `length` bytes, or to far past the limit."""
    width = rng.choice(
        [length // 100, length // 4] if (is_bomb := rng.random() < 0.3) else [9, 81, 999]
    )
    words = [junk(rng, width) if is_bomb or rng.random() < 0.5 else PUZZLES[0] for _ in range(3)]
    count = (4 << 30) // width if is_bomb and length > 10_000 else length // max(width, 81) // 2 + 1
    column = pa.DictionaryArray.from_arrays(np.arange(count, dtype=np.int32) % 3, words)
    if rng.random() < 0.3:
        column = pa.ListArray.from_arrays([0, count], column)
    table = pa.table({rng.choice(["puzzle", "text"]): column})
    pq.write_table(table, file := io.BytesIO(), compression="zstd", store_schema=rng.random() < 0.5)
    return file.getvalue()


def make_case(rng, data, size):
    if rng.random() < 0.1:
        data, size = rng.choice([junk_file, dictionary_file])(rng, 2000), None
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


def fuzz_large(seed, count, start=0, limit=1.0):
    """Run some large cases, each read by a child whose time and peak memory are its own."""
    import resource

    failures, slowest = [], 0.0
    for make in junk_file, dictionary_file:  # Imports are not the first case's to pay for.
        attempt(bitdoku.load, make(random.Random(0), 100), {})
    for index in range(start, start + count):
        rng = random.Random(f"{seed} large {index}")
        make = junk_file if rng.random() < 0.8 else dictionary_file
        data = make(rng, rng.choice([MEGABYTE // 30, MEGABYTE - 1]))
        options = {"errors": rng.choice(["raise", "blank"])}
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_CPU, (5 * int(limit),) * 2)
            failure = attempt(bitdoku.read, data, options)
            print(failure or "", end="", file=sys.stderr, flush=True)
            os._exit(bool(failure))
        _, status, usage = os.wait4(child, 0)
        slowest = max(slowest, seconds := usage.ru_utime + usage.ru_stime)
        memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        if status or seconds > limit or memory > MOST_MEMORY:
            cost = f"status {status}, {seconds:.1f} s, {memory // MEGABYTE} MB"
            failures.append(f"case {index}: {cost}; {options}, {len(data):,} bytes: {data[:70]}")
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
    parser.add_argument("--large", action="store_true", help="few cases, of up to 1 MB")
    arguments = parser.parse_args()
    report = (fuzz_large if arguments.large else fuzz)(
        arguments.seed, arguments.count, arguments.start
    )
    print(*report.failures, sep="\n")
    print(f"{len(report.failures)} of {arguments.count:,} failed; slowest: {report.slowest:.2f} s")
    raise SystemExit(bool(report.failures))
