"""The command line as a child, for pipes, terminals and signals."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

import bitdoku
from helpers.reading import PUZZLES, SAMPLES, SOLUTIONS
from helpers.shapes import grids_of, overlapping
from helpers.support import EMPTY, needs_posix

P, Q, R = PUZZLES
S, T, U = SOLUTIONS
CLASH = "99" + P[2:]


@pytest.fixture
def start():
    """Start a command as a child, which is ended after the test whatever happens."""
    with contextlib.ExitStack() as stack:

        def start(*arguments, **streams):
            streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | streams
            command = [sys.executable, "-m", "bitdoku", *map(str, arguments)]
            child = stack.enter_context(subprocess.Popen(command, bufsize=0, **streams))
            stack.callback(child.kill)
            return child

        yield start


def ask(child, line):
    child.stdin.write(f"{line}\n".encode())
    return child.stdout.readline().decode().rstrip()


def test_contest_protocol_answers_each_line_as_it_arrives(start):
    child = start("solve")
    assert [ask(child, line) for line in (P, Q + "\r", "123", R[1:], R)] == [S, T, EMPTY, EMPTY, U]
    assert ask(child, "end") == ""
    assert child.wait(30) == 1


@pytest.mark.parametrize("style", ["line", "grid", "boxed"])
def test_piped_twodoku_is_not_answered_grid_by_grid(start, style):
    twodoku = overlapping("twodoku", share=0.6)[0]
    text = "\n\n".join(bitdoku.to_string(grids_of(twodoku), style=style)).encode() + b"\n"
    output, errors = start("solve").communicate(text)
    assert output == b""
    assert b"--rules twodoku" in errors
    output, _ = start("solve", "--rules", "twodoku").communicate(text)
    assert bitdoku.check(bitdoku.Grid(output.decode(), rules="twodoku"), twodoku)


def test_a_rule_that_comes_after_its_answer_is_an_error(start):
    child = start("count", "--limit", 2)
    assert ask(child, "." * 40 + P[40:]) == "2"
    _, errors = child.communicate(b"Rules: anti-knight\n")
    assert child.returncode
    assert b"answered before the rule 'anti-knight' on line 2 arrived" in errors


@needs_posix
def test_closed_pipe_ends_quietly(start):
    child = start("solve")
    assert ask(child, P) == S
    child.stdout.close()
    child.stdin.write(f"{P}\n".encode())
    assert (child.wait(30), child.stderr.read()) == (141, b"")


@needs_posix
@pytest.mark.parametrize("then", ["", EMPTY], ids=["waiting", "counting"])
def test_ctrl_c_ends_quietly(start, then):
    child = start("count")
    assert ask(child, P) == "1"
    child.stdin.write(f"{then}\n".encode())
    with pytest.raises(subprocess.TimeoutExpired):
        child.wait(0.2)
    child.send_signal(signal.SIGINT)
    assert (child.wait(30), child.stderr.read()) == (130, b"")


@needs_posix
def test_progress_shows_on_a_terminal(start):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 200))
    child = start("solve", SAMPLES / "line_closing_end.txt", stderr=terminal)
    assert (len(child.stdout.readlines()), child.wait(30)) == (3, 0)
    assert b"puzzles/s" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)


def test_input_is_never_appended_to(start, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(f"{P}\n")
    with path.open("ab") as file:
        child = start("solve", path, stdout=file)
        assert (child.wait(30), path.read_text()) == (2, f"{P}\n")


@needs_posix
def test_pipes_that_do_not_block(start):
    (questions, asking), (answers, answering) = os.pipe(), os.pipe()
    os.set_blocking(questions, False)
    os.set_blocking(answering, False)
    child = start("solve", stdin=questions, stdout=answering)
    os.close(questions)
    os.close(answering)
    with open(asking, "wb", buffering=0) as stdin, open(answers, "rb") as stdout:
        stdin.write(f"{P}\n".encode())
        assert stdout.readline() == f"{S}\n".encode()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(0.2)
        stdin.write(f"{Q}\n".encode() * 1000)  # The answers are more than a pipe holds.
        stdin.close()
        assert stdout.read() == f"{T}\n".encode() * 1000
    assert child.wait(30) == 0


@needs_posix
def test_termination_leaves_no_draft(start, tmp_path):
    child = start("solve", "-o", tmp_path / "out.txt")
    child.stdin.write(b"123\n\n" + f"{CLASH}\n".encode())
    child.stderr.readline()
    assert len(os.listdir(tmp_path)) == 1
    child.terminate()
    assert (child.wait(30), os.listdir(tmp_path)) == (143, [])
