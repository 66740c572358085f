"""The forms that puzzles are written in, which a file's name chooses."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import Any

import numpy as np

from .. import _exchange
from .._chunk import Chunk, is_plain
from .._heading import Heading, as_field
from .._lines import format_lines, format_text
from .._rules import Rules
from .._text.words import STATED_CLASSIC, may_mislead
from .arrays import npy_header
from .packing import packing_named
from .parquet import as_parquet

DELIMITERS = {".csv": ",", ".tsv": "\t"}
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
BINARY_SUFFIXES = (".npy", ".parquet")
_FOREIGN_SUFFIX = (
    r"\.(xhtml|svg|png|jpe?g|gif|webp|e?ps|tex|rtf|docx?|odt|epub|xls[xmb]?|ods|numbers"
    r"|xml|opensudoku|ya?ml|toml|ipynb|npz|feather|arrows?|ipc|pq|orc|avro|h5|hdf5?|mat|pkl|pickle"
    r"|pth?|safetensors|tfrecords?|db|sqlite3?|duckdb|zip|tar|tgz|7z|rar|zstd?|lz4|lzma|br)"
)
"""Names that promise a format which is not written here."""

_NAMES = ("puzzle", "solution")

Columns = Sequence[Chunk]
"""Some puzzles, and perhaps their solutions."""


class UnfitOutput(ValueError):
    """A file's format cannot hold what is to be written. That is no fault of one puzzle."""


def suffix_of(name: object) -> str:
    """The extension that chooses a file's form, which is the one before any `.gz`.

    One that promises a format which is not written raises.
    """
    if not isinstance(name, str | bytes | os.PathLike):
        return ""
    stem, suffix = os.path.splitext(os.fsdecode(name).lower())
    suffix = os.path.splitext(stem)[1] if packing_named(suffix) else suffix
    if suffix and re.fullmatch(_FOREIGN_SUFFIX, suffix):
        raise ValueError(
            f"{suffix} files are not written: use .txt, .csv, .tsv, .json, .jsonl, .npy or "
            ".parquet, or .pdf or .html for a book"
        )
    return suffix


def encode(parts: Sequence[Columns], suffix: str, *, is_bare: bool = False) -> Iterable[bytes]:
    """A whole file's content. A form that cannot hold the puzzles raises before any is made.

    With `is_bare` the grids need no rules, as solutions do not.
    """
    rules, names = parts[0][0].rules, _NAMES[: len(parts[0])]
    is_shared = all(part[0].rules == rules for part in parts)
    if not (is_shared and isinstance(rules, Rules) and (is_bare or is_plain(rules))):
        return encode_with_rules(parts, suffix)
    if suffix == ".npy":
        if len(names) > 1:
            raise ValueError(
                "a .npy file holds one array: write the solutions to a file of their own"
            )
        grids = [part[0].givens for part in parts]
        shape = sum(map(len, grids)), *rules.shape
        return chain([npy_header(shape)], (each.tobytes() for each in grids))
    if any(part[0].headings for part in parts):
        return _with_headings(parts, suffix)
    if suffix == ".parquet":
        return [
            as_parquet(
                names, [[format_lines(c.givens, rules._shape) for c in part] for part in parts]
            )
        ]
    if suffix in JSON_SUFFIXES:
        gaps = [f'{{"{names[0]}": "', *(f'", "{name}": "' for name in names[1:]), '"}\n']
        return _as_json((_as_lines(part, gaps) for part in parts), suffix)
    delimiter = DELIMITERS.get(suffix, ",")
    header = f"{delimiter.join(names)}\n" if suffix in DELIMITERS else ""
    gaps = ["", *[delimiter] * (len(names) - 1), "\n"]
    return chain([header.encode()], (_as_lines(part, gaps) for part in parts))


def encode_with_rules(parts: Sequence[Columns], suffix: str) -> Iterable[bytes]:
    """One f-puzzles object a line."""
    if suffix in DELIMITERS or suffix in BINARY_SUFFIXES:
        raise UnfitOutput(
            f"a {suffix} file cannot hold constraints, regions, shapes or several sizes: "
            "write to a .jsonl file, which load reads"
        )
    return _as_json([line for part in parts for line in _as_fpuzzles(part)], suffix)


def _with_headings(parts: Sequence[Columns], suffix: str) -> Iterable[bytes]:
    """A table or records with a title and an author too. Bare lines have no place for them."""
    import csv
    import json

    names, rows = [*_NAMES[: len(parts[0])], *Heading._fields], list[tuple[Any, ...]]()
    for part in parts:
        lines = (format_lines(chunk.givens, chunk.rules_of(0)._shape) for chunk in part)
        headings = (each or Heading() for each in part[0].headings or repeat(None))
        rows += ((*row[:-1], *row[-1]) for row in zip(*lines, headings, strict=False))
    rules, texts = parts[0][0].rules_of(0), {text for row in rows for text in row[-2:] if text}
    if any(may_mislead(text, rules) for text in texts):
        key, value = STATED_CLASSIC
        names.insert(-2, key)
        rows = [(*row[:-2], value, *row[-2:]) for row in rows]
    if suffix == ".parquet":
        return [as_parquet(names, [list(map(list, zip(*rows, strict=True)))])]
    if suffix in JSON_SUFFIXES:
        records = (json.dumps(dict(zip(names, row, strict=True))) for row in rows)
        return _as_json((f"{record}\n".encode() for record in records), suffix)
    if suffix not in DELIMITERS:
        return encode_with_rules(parts, suffix)
    table = csv.writer(text := io.StringIO(), delimiter=DELIMITERS[suffix], lineterminator="\n")
    table.writerows([names, *([*row[:-2], *map(as_field, row[-2:])] for row in rows)])
    return [text.getvalue().encode()]


def _as_fpuzzles(columns: Columns) -> Iterator[bytes]:
    headings = columns[0].headings
    for row, rules in enumerate(columns[0].each_rules()):
        givens, *solution = (chunk.row(row).givens.tobytes() for chunk in columns)
        heading = headings[row] if headings else None
        text = _exchange.to_json(
            rules, givens, solution=b"".join(solution) or None, heading=heading
        )
        yield f"{text}\n".encode()


def _as_lines(columns: Columns, gaps: list[str]) -> bytes:
    """A line for each puzzle, with its grids between the gaps."""
    count, cells = columns[0].givens.shape
    texts = [format_text(chunk.givens, chunk.rules_of(0)._shape) for chunk in columns]
    if gaps == ["", "\n"]:
        return texts[0]
    pieces = [
        np.frombuffer(gap.encode() * count, np.uint8).reshape(count, len(gap)) for gap in gaps
    ]
    for at, text in enumerate(texts):
        pieces.insert(
            2 * at + 1, np.frombuffer(text, np.uint8).reshape(count, cells + 1)[:, :cells]
        )
    return np.hstack(pieces).tobytes()


def _as_json(blocks: Iterable[bytes], suffix: str) -> Iterator[bytes]:
    """Lines of JSON as they are, or for `.json` as the items of one list."""
    if suffix != ".json":
        yield from blocks
        return
    yield b"["
    for at, block in enumerate(filter(None, blocks)):
        yield (b",\n" if at else b"\n") + block[:-1].replace(b"\n", b",\n")
    yield b"\n]\n"
