"""Time the installed bitdoku on a folder of puzzle sets, and verify every answer."""

import argparse
import platform
from pathlib import Path

import bitdoku

from . import (
    any_rules,
    calls,
    datasets,
    files,
    limits,
    making,
    overlapping,
    rare,
    rating,
    reasoning,
    scoring,
    searches,
    setting,
    sizes,
    small,
    teaching,
    throughput,
    variants,
    versions,
    waits,
)
from .frame import Bench

# Each module has PARTS, a list of functions that take a Bench, and add_options(parser).
MODULES = [
    throughput,
    calls,
    searches,
    setting,
    limits,
    sizes,
    small,
    datasets,
    making,
    rare,
    files,
    rating,
    reasoning,
    scoring,
    teaching,
    variants,
    any_rules,
    versions,
    waits,
    overlapping,
]


def main() -> None:
    parts = {part.__name__: part for module in MODULES for part in module.PARTS}
    summaries = (f"  {name:16}{part.__doc__.splitlines()[0]}" for name, part in parts.items())
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="\n".join(["parts:", *summaries]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", type=Path, help="holds .txt or .csv sets, one puzzle a line")
    parser.add_argument("--only", nargs="+", choices=parts, metavar="PART", help="parts to run")
    parser.add_argument("--sets", nargs="+", metavar="SET", help="by default, all with over 1,000")
    parser.add_argument("--sample", type=int, metavar="N", help="use at most N puzzles of a set")
    parser.add_argument("--shuffle", action="store_true", help="use shuffled copies of the sets")
    parser.add_argument("--repeats", type=int, default=5, help="take the best of so many runs (5)")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    parser.add_argument("--tdoku", type=Path, metavar="LIB", help="tdoku as a shared library")
    parser.add_argument("--baseline", type=Path, metavar="DIR", help="another bitdoku's package")
    for module in MODULES:
        module.add_options(parser)
    options = parser.parse_args()
    if not options.folder.is_dir():
        parser.error(f"{options.folder} is not a folder")

    bench = Bench(options)
    print(f"bitdoku {bitdoku.__version__}, {bitdoku.backend()}, Python {platform.python_version()}")
    for name in options.only or parts:
        print(f"\n## {name}\n\n{parts[name].__doc__.splitlines()[0]}\n", flush=True)
        parts[name](bench)


if __name__ == "__main__":
    main()
