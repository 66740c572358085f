"""Calls every public function where the process is in trouble, each time in a forked child.

`python -m helpers.survival exits 50` exits so many times with a daemon thread in every call, and
`python -m helpers.survival memory 3000000` runs each on so many puzzles with ever more room.
Both print what ended badly.
"""

import contextlib
import functools
import gc
import io
import os
import resource
import sys
import threading
import time
from fractions import Fraction

import numpy as np

import bitdoku
from helpers.support import PUZZLE, SOLUTION

BATCH_CALLS = [
    "solve(lines)",
    "solve(array)",
    "solve(wide)",
    "solve(grids)",
    "solve(small, rules=4)",
    "solve(lines, progress=True)",
    "analyze(lines)",
    "count_solutions(array, limit=2)",
    "check(lines, array)",
    "score(lines, PUZZLE)",
    "conflicts(array)",
    "candidates(array)",
    "candidates(array, exact=True)",
    "to_array(lines)",
    "to_string(array)",
    "to_string(array, style='boxed')",
    "shuffle(lines, copies=2)",
    "canonical(array)",
    "minimize(array)",
    "rate(array)",
    "solving_order(array)",
    "generate(len(array), clues=70)",
    "generate(len(array), rules=4)",
    "read(io.BytesIO(text))",
    "write(io.BytesIO(), array)",
]
SINGLE_CALLS = [
    "solve(PUZZLE)",
    "solve(grids[0])",
    "solve(wide[0])",
    "solve([list(map(Fraction, wide[0].ravel().tolist()))])",
    "next(solutions(PUZZLE))",
    "hint(PUZZLE)",
    "hints(PUZZLE)",
    "explain(PUZZLE)",
    "show(PUZZLE)",
    "load(grids[0].link())",
    "Board(PUZZLE).singles()",
    "Rules(9, 'antiking')",
    "backend()",
]


def prepare(call, count):
    # Nearly full, so that even slow functions get through many.
    line = "." * 9 + SOLUTION[9:]
    array = np.tile(bitdoku.to_array(line), (count, 1, 1))
    inputs = {
        "lines": lambda: [line] * count,
        "array": lambda: array,
        "wide": lambda: array.astype(np.int64),
        "grids": lambda: [bitdoku.Grid(line)] * count,
        "small": lambda: ["1234341221434..."] * count,
        "text": lambda: f"{line}\n".encode() * count,
    }
    names = {name: make() for name, make in inputs.items() if name in call}
    names |= vars(bitdoku) | {"PUZZLE": PUZZLE, "io": io, "Fraction": Fraction}
    return functools.partial(eval, compile(call, call, "eval"), names)


def survives(child):
    if os.fork() == 0:
        sys.stdout = sys.stderr = io.StringIO()
        child()
    return os.wait()[1] == 0


def exit_under(runs, delay):
    go = threading.Event()

    def loop(run):
        go.wait()
        while True:
            run()

    sys.setswitchinterval(1e-3)
    for run in runs:
        threading.Thread(target=loop, args=[run], daemon=True).start()
    go.set()
    time.sleep(delay)
    sys.exit()


def run_within(run, megabytes):
    with open("/proc/self/statm") as sizes:
        limit = int(sizes.read().split()[0]) * resource.getpagesize() + int(megabytes * 2**20)
    resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
    try:
        run()
    except MemoryError:
        pass
    except BaseException:
        os._exit(1)
    os._exit(0)


def exits(times):
    runs = [prepare(call, 300) for call in BATCH_CALLS + SINGLE_CALLS]
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        for run in runs:
            run()
    gc.freeze()  # Spares each exit a walk through every module.
    delays = np.linspace(0.01, 0.05, times)
    yield "exit", [d for d in delays if not survives(functools.partial(exit_under, runs, d))]


def memory(count):
    rooms = [0, *np.geomspace(1, count / 10_000 + 100, 4 + count // 100_000)]
    for call in BATCH_CALLS:
        run = prepare(call, count)
        yield call, [mb for mb in rooms if not survives(functools.partial(run_within, run, mb))]


if __name__ == "__main__":
    __import__("tqdm.auto")
    for call, failures in {"exits": exits, "memory": memory}[sys.argv[1]](int(sys.argv[2])):
        if failures:
            print(call, np.round(failures, 3), flush=True)
