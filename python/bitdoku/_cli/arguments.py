"""The command line's options and help."""

import argparse
import re
import textwrap
from collections.abc import Callable, Sequence
from functools import partial

from .._draw.text import STYLES, check_blank
from .._files.book import PAPERS
from .._files.sources import UNREAD
from .._logic import LADDERS
from .._native import VERSION
from .._rules import CLASSIC, Rules, as_rules
from . import commands
from .output import Output

_MOST_THREADS = 1 << 16
_WIDTH = 78
# Asking the terminal for its width would cost every start a few milliseconds of imports.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=_WIDTH)

_EPILOG = """\
examples:
  bitdoku solve puzzles.txt
  bitdoku solve --unique sudoku.csv -o solutions.txt
  bitdoku generate 100 --seed 1 | bitdoku rate
  bitdoku explain --help

exit status: 0 all done, 1 some puzzle failed, 2 bad usage or an unreadable file"""


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    """The options, with the command's function as `run`. Bad usage exits with status 2."""
    parser = argparse.ArgumentParser(
        prog="bitdoku",
        description="Solve, generate, rate and explain Sudoku puzzles.",
        epilog=_EPILOG,
        formatter_class=_FORMATTER,
    )
    parser.add_argument("--version", action="version", version=f"bitdoku {VERSION}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(
        run: Callable[[argparse.Namespace, Output], None],
        summary: str,
        details: str,
        *examples: str,
    ) -> argparse.ArgumentParser:
        lines = "".join(f"\n  bitdoku {run.__name__} {example}" for example in examples)
        command = subparsers.add_parser(
            run.__name__,
            help=summary,
            description=textwrap.fill(f"{summary[0].upper()}{summary[1:]}. {details}", _WIDTH),
            epilog=f"examples:{lines}",
            formatter_class=_FORMATTER,
        )
        command.set_defaults(run=run, per_page=None, paper=None)
        command.add_argument(
            "-o", "--output", default="-", metavar="FILE", help="write here, once all is done"
        )
        command.add_argument(
            "--rules",
            type=_rules,
            default=CLASSIC,
            help="a size, or words such as '6x6 diagonals' or samurai (default: classic 9x9)",
        )
        return command

    solve = add(
        commands.solve,
        "print each puzzle's solution",
        "A puzzle that fails keeps its line as dots, with the cause on standard error.",
        "puzzles.txt",
        "--unique --column quizzes sudoku.csv.gz -o solutions.npy",
        "--style boxed < pasted.txt",
        "--rules 16 large.txt",
        "killers.jsonl",
    )
    solve.add_argument("--unique", action="store_true", help="fail if there are several solutions")

    count = add(
        commands.count,
        "print how many solutions each puzzle has",
        "A damaged puzzle keeps its line as a dash.",
        "puzzles.txt",
        "--limit 2 puzzles.txt | sort | uniq -c",
    )
    count.add_argument(
        "--limit",
        type=_at_least(1),
        metavar="N",
        help="stop counting at N (default: count all, which for a sparse grid never ends)",
    )

    generate = add(
        commands.generate,
        "print new puzzles, each with one solution",
        "By default they are minimal.",
        "--style boxed --symmetry rotate180 --difficulty hard",
        "100000 --seed 1 --clues 24-28 -o train.npy",
        "10 --variant killer -o killers.jsonl",
        "10 --rules 6 --variant thermo --difficulty easy",
        "--technique x_wing",
        "40 --difficulty hard -o book.pdf",
    )
    _add_generate_options(generate)

    canonical = add(
        commands.canonical,
        "print each puzzle's canonical (minlex) form",
        "Equivalent puzzles have the same form.",
        "puzzles.txt | sort -u",
    )
    rate = add(
        commands.rate,
        "print each puzzle's difficulty",
        "The scale is Sudoku Explainer's. A puzzle without exactly one solution gets nan.",
        "puzzles.txt",
    )
    hint = add(
        commands.hint,
        "print the easiest next step for each puzzle",
        "A full grid gets 'No hint'.",
        "puzzle.txt",
        "--ladder modern --json pencil-marks.txt",
    )
    explain = add(
        commands.explain,
        "print the logical steps that solve each puzzle",
        "An empty line follows each explanation.",
        "puzzle.txt | less",
    )
    diagnose = add(
        commands.diagnose,
        "print each puzzle's conflict, open cells or redundant clues",
        "That is the clues that leave it no solution, the cells in which its solutions differ, or "
        "the clues that it could do without. An empty line follows each diagnosis.",
        "draft.json",
        "--unread ignore --json links.txt",
    )
    describe = add(
        commands.describe,
        "print each puzzle in words",
        "The text has every rule and clue. An empty line follows each description.",
        "killers.jsonl",
    )
    show = add(
        commands.show,
        "print each puzzle as it was read",
        "With --style line, this converts any form to one puzzle a line.",
        "puzzle.sdk",
        "--style line --blank 0 collection.opensudoku",
    )

    for command in solve, count, canonical, rate, hint, explain, diagnose, describe, show:
        _add_input_options(command)
    for command in rate, hint, explain:
        command.add_argument(
            "--ladder",
            choices=LADDERS,
            help="which techniques to use (default: explainer for classic 9x9, else modern)",
        )
    for command in hint, explain, diagnose:
        command.add_argument("--json", action="store_true", help="one line of JSON a puzzle")
    for command in solve, generate, canonical, show:
        _add_style_options(command, "boxed" if command is show else "line")
    for command in solve, count, generate, canonical, rate, diagnose:
        command.add_argument(
            "--threads", type=_threads, metavar="N", help="threads to use (default: all cores)"
        )
    options = parser.parse_args(argv)
    if getattr(options, "blank", ".").upper() in tuple(options.rules._shape.symbols):
        parser.error(f"--blank cannot be the digit {options.blank}")
    return options


def _add_input_options(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="puzzles in any form, read up to a line 'end'; or one puzzle or link itself "
        "(default, or '-': standard input)",
    )
    command.add_argument(
        "--column",
        type=lambda text: int(text) if re.fullmatch("-?[0-9]+", text) else text,
        help="a table's column of puzzles, by name or by index from 0",
    )
    command.add_argument(
        "--unread",
        choices=UNREAD,
        default=UNREAD[0],
        help="ignore: take what was understood as the whole puzzle (default: a puzzle with other "
        "parts, which may be rules, must have exactly one solution without them)",
    )
    command.add_argument(
        "--encoding",
        type=_encoding,
        default="utf-8-sig",
        help="the files' encoding, such as utf-16 or cp1252 (default: UTF-8)",
    )


def _add_style_options(command: argparse.ArgumentParser, style: str) -> None:
    command.add_argument(
        "--style", choices=STYLES, default=style, help=f"how grids are written (default: {style})"
    )
    command.add_argument(
        "--blank", type=_blank, default=".", metavar="CHAR", help="an empty cell (default: .)"
    )
    command.add_argument(
        "--per-page", type=_at_least(1), metavar="N", help="for -o FILE.pdf or .html (default: 4)"
    )
    command.add_argument("--paper", choices=PAPERS, help="for -o FILE.pdf (default: a4)")


def _add_generate_options(command: argparse.ArgumentParser) -> None:
    count = command.add_mutually_exclusive_group()
    count.add_argument(
        "count", nargs="?", type=_at_least(0), metavar="N", help="how many puzzles (default: 1)"
    )
    count.add_argument("-n", type=_at_least(0), help="the same as N")
    command.add_argument("--seed", type=_at_least(0), help="the same seed gives the same puzzles")
    command.add_argument(
        "--start", type=_at_least(0), default=0, metavar="I", help="skip the seed's first I puzzles"
    )
    command.add_argument("--clues", type=_clues, help="a number, or a range such as 24-28")
    command.add_argument(
        "--symmetry", choices=("rotate180", "rotate90", "mirror", "flip", "diagonal")
    )
    command.add_argument(
        "--difficulty",
        type=_difficulty,
        help="easy, medium, hard, diabolical, or a range of ratings such as 3.0-4.5",
    )
    command.add_argument("--technique", help="the hardest step that each needs, such as x_wing")
    command.add_argument(
        "--pattern",
        help="where the clues go: a puzzle, or 81 characters with . for none, or its file",
    )
    command.add_argument(
        "--variant",
        type=lambda text: re.findall(r"[^\s,]+", text),
        action="extend",
        help="constraints to make, such as killer, or thermo,arrow",
    )


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not re.fullmatch("[0-9]{1,99}", text) or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not {text!r}")
        return int(text)

    return whole_number


def _threads(text: str) -> int:
    return min(_at_least(1)(text), _MOST_THREADS)


def _rules(text: str) -> Rules:
    try:
        return as_rules(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _clues(text: str) -> int | tuple[int, int]:
    if match := re.fullmatch("([0-9]{1,3})(?:-([0-9]{1,3}))?", text):
        return (int(match[1]), int(match[2])) if match[2] else int(match[1])
    raise argparse.ArgumentTypeError(f"expected a number or a range such as 24-28, not {text!r}")


def _difficulty(text: str) -> str | tuple[float, float]:
    match = re.fullmatch(r"([0-9]+\.?[0-9]*)(?:-([0-9]+\.?[0-9]*))?", text)
    return (float(match[1]), float(match[2] or match[1])) if match else text


def _blank(text: str) -> str:
    try:
        return check_blank(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, UnicodeError):
        raise argparse.ArgumentTypeError(f"{name!r} is not a text encoding") from None
    return name
