"""Threads, timeout, progress, Ctrl-C, fork and the GIL."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import bitdoku
from bitdoku._kinds import strings
from helpers.support import (
    CLASHING,
    EMPTY,
    PROPER,
    PUZZLE,
    ROOT,
    SOLUTION,
    UNSOLVABLE,
    cells,
    corpus,
    needs_posix,
    run_python,
)

HARD = PROPER[-1].puzzle
MIXED = np.tile(cells([c.puzzle for c in PROPER + corpus("ambiguous", "unsolvable")]), (10, 1))


def test_any_thread_count_gives_the_same_answers():
    expected = bitdoku.analyze(MIXED, threads=1)
    for threads in None, 2, 5, 10**6:
        actual = bitdoku.analyze(MIXED, threads=threads)
        assert all(map(np.array_equal, actual, expected))


def test_python_threads_may_share_an_array():
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: bitdoku.analyze(MIXED).solution, range(4))
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize("threads", [1, 4])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
@pytest.mark.parametrize("method", ["auto", "lists"])
def test_the_lowest_failure_is_reported(threads, dtype, method):
    puzzles = np.tile(cells(SOLUTION), (40_000, 1)).astype(dtype)
    puzzles[20_001] = cells(corpus("unsolvable")[-1].puzzle)  # Slow to refute.
    puzzles[20_002:] = cells(CLASHING)
    with pytest.raises(bitdoku.NoSolutionError) as raised:
        bitdoku.solve(puzzles, threads=threads, method=method)
    assert raised.value.index == 20_001


def test_a_failure_ends_the_batch_early(capsys):
    puzzles = np.tile(cells(HARD), (1_000_000, 1))
    puzzles[0] = cells(UNSOLVABLE)
    with pytest.raises(bitdoku.NoSolutionError):
        bitdoku.solve(puzzles, progress=True, threads=1)
    assert "1000000/1000000" not in capsys.readouterr().err


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("puzzles", [EMPTY, [PUZZLE, EMPTY] * 50], ids=["one", "many"])
def test_timeout_inside_an_endless_puzzle(puzzles, threads):
    with pytest.raises(TimeoutError, match=r"0\.05 s"):
        bitdoku.count_solutions(puzzles, limit=None, timeout=0.05, threads=threads)


@pytest.mark.parametrize("method", ["auto", "bitmask", "lists"])
def test_one_timeout_covers_all_chunks(method):
    endless = np.broadcast_to(cells(HARD), (10_000_000, 81))
    with pytest.raises(TimeoutError):
        bitdoku.solve(endless, timeout=0.05, method=method)


@pytest.mark.parametrize("timeout", [60, 1e300, float("inf")])
def test_a_long_timeout_changes_nothing(timeout):
    assert bitdoku.solve(PUZZLE, timeout=timeout) == SOLUTION


@pytest.mark.parametrize("method", ["auto", "bitmask"])
def test_progress_counts_every_puzzle(capsys, method):
    bitdoku.solve([SOLUTION] * 20_001, method=method)
    assert capsys.readouterr() == ("", "")
    bitdoku.solve([SOLUTION] * 20_001, method=method, progress=True)
    output = capsys.readouterr()
    assert not output.out
    assert "20001/20001" in output.err.split("\r")[-1]


def test_the_gil_is_released():
    solving = False
    seen = []
    go = threading.Event()
    other = threading.Thread(target=lambda: go.wait() and seen.append(solving))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # Now only a release lets the other thread run.
    try:
        solving = True
        go.set()
        for _ in range(100_000):
            if seen or not bitdoku.solve(HARD):
                break
        solving = False
    finally:
        sys.setswitchinterval(interval)
    other.join()
    assert seen == [True]


@needs_posix
@pytest.mark.parametrize(
    "call",
    [
        f"count_solutions('{EMPTY}', limit=None)",
        f"count_solutions(['{EMPTY}'] * 999, limit=None, threads=3)",
        f"solve(['{HARD}'] * 10**7, method='lists')",
    ],
    ids=["one", "many", "classic"],
)
def test_ctrl_c(call):
    # The timer's thread can only send the signal if the call has released the GIL.
    result = run_python(f"""
import os, signal, threading, bitdoku
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    bitdoku.{call}
except KeyboardInterrupt:
    print(bitdoku.solve("{PUZZLE}"))
""")
    assert (result.stdout, result.stderr) == (SOLUTION + "\n", "")


@needs_posix
def test_a_forked_child_can_use_threads():
    result = run_python(f"""
import os, bitdoku
puzzles = ["{HARD}"] * 2000
expected = bitdoku.solve(puzzles, threads=2)
if os.fork() == 0:
    os._exit(7 if bitdoku.solve(puzzles, threads=2) == expected else 1)
print(os.waitstatus_to_exitcode(os.wait()[1]))
""")
    assert result.stdout == "7\n"


def test_the_interpreter_exits_cleanly_under_a_daemon_thread():
    result = run_python(f"""
import threading, time, bitdoku
count = lambda: bitdoku.count_solutions("{EMPTY}", limit=None)
threading.Thread(target=count, daemon=True).start()
time.sleep(0.1)
""")
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork and /proc")
@pytest.mark.parametrize("trouble", [["exits", "5"], ["memory", "5000"]], ids=["exits", "memory"])
def test_no_function_aborts(trouble):
    command, folder = [sys.executable, "-m", "helpers.survival", *trouble], ROOT / "tests/python"
    result = subprocess.run(command, capture_output=True, text=True, timeout=600, cwd=folder)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr


def test_threads_may_share_an_iterator():
    shared = bitdoku.solutions("." * 16, rules=4)
    with ThreadPoolExecutor(4) as pool:
        found = [line for share in pool.map(list, [shared] * 4) for line in share]
    assert len(found) == len(set(found)) == 288


@pytest.mark.parametrize(
    "make",
    [
        lambda: [bitdoku.to_string(PUZZLE, style="boxed")] * 10**6,
        lambda: [cells(PUZZLE).tolist()] * 10**7,
        lambda: [cells(PUZZLE)] * 10**7,
        lambda: [bitdoku.Board(PUZZLE)] * 10**7,
    ],
    ids=["boxed", "lists", "arrays", "boards"],
)
def test_the_timeout_covers_conversion(make, monkeypatch):
    converted = []
    parse = strings.parse_string
    monkeypatch.setattr(strings, "parse_string", lambda *a: converted.append(1) or parse(*a))
    with pytest.raises(TimeoutError):
        bitdoku.solve(make(), timeout=0)
    assert not converted


def test_an_output_too_large_for_memory_raises():
    with pytest.raises(MemoryError):
        bitdoku.solve(np.broadcast_to(cells(SOLUTION), (10**15, 81)))


def test_importing_is_light():
    result = run_python(
        "import sys, bitdoku; print({'pandas', 'tqdm', 'IPython'} & {*sys.modules})"
    )
    assert result.stdout == "set()\n"
