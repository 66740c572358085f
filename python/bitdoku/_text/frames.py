"""Records that repeat one frame are read natively, however their cells are laid out.

A reader shows `Frames` the text of a record with the puzzle that it read there. The cells are found
again in that text, and what is left is the frame. Its words may be any that were seen in their
place, and its numbers any of the lengths seen. See src/text/frame.rs.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

from .. import _native
from .cells import as_utf8
from .found import Entry, Run
from .reading import Reading

Span: TypeAlias = tuple[int, int]

FEWEST_RECORDS = 30
"""With fewer still to come, learning their frame takes longer than reading them."""
_MOST_MISSES = 16
_MOST_FRAMES = 8
_MOST_WORDS = 100
LONGEST_RECORD = 1 << 14

_EMPTY_FIELD = r'(?<=[,;\t])(?=[,;\t\r\n])|(?<![^\r\n])(?=[,;\t])|(?<=")(?=")'
_BLANKS = (r"\.", _EMPTY_FIELD, "null|None", "-1", "-", "_", r"\*", "[xX]", "[・·•□]")
# The keys of JSON belong to the frame.
_LABEL = re.compile(r'(\b[0-9a-f]{4,}+\b|[0-9]++|[A-Za-z]++)(?!\w*+" ?:)')
_NUMBER = re.compile(r"[0-9]+|(?=.*[0-9])[0-9a-f]{4,}")


@dataclass
class _Seen:
    """What the records with one frame have shown."""

    labels: list[set[str]]
    empty_rows: int
    native: _native.Frame | None = None


class Frames:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._misses = 0
        """Records that were read slowly, less some for those that were not."""
        self._seen: dict[object, _Seen] = {}
        self._native: list[_native.Frame] = []

    @property
    def is_promising(self) -> bool:
        return self._misses < _MOST_MISSES

    @property
    def are_known(self) -> bool:
        return bool(self._native)

    def scan(self, text: bytes, start: int, line: int) -> tuple[Run, int, int] | None:
        """The records at `start`, which is below `line`, and how many bytes and lines they take."""
        size, rules = self._reading.size, self._reading.rules
        if not (found := self._native and _native.scan_frames(text, start, size, self._native)):
            return None
        puzzles, lines, length, height = found
        self._misses = max(self._misses - len(puzzles) // 4, 0)
        return Run(puzzles, rules, lines + line), length, height

    def learn(self, text: str, entry: Entry, line: int) -> None:
        """Note the record that starts below `line`. A frame counts from its second record on."""
        reading, size = self._reading, self._reading.size
        self._misses += 1
        if not self.is_promising and self._misses.bit_count() > 1:
            return
        is_bare = not (entry.unread or entry.has_marks or (entry.heading and reading.keeps_rules))
        is_usual = entry.rules == reading.rules and len({*entry.cells} - {0}) == size
        if not (is_bare and is_usual and len(text) < LONGEST_RECORD) or reading.has_shape:
            return
        if not (found := _find_cells(text, entry.cells, size)):
            return
        spelling, cells = found
        texts, slots = _cut(text, cells)
        labels = [slot for slot in slots if isinstance(slot, str)]
        rows = (entry.cells[row * size :][:size] for row in range(size))
        empty_rows = sum((not any(cells)) << row for row, cells in enumerate(rows))
        if spelling.keys() & {".", "0", "null"} or not re.search("[\r\n]", text.strip()):
            empty_rows = (1 << size) - 1  # Such rows cannot pass for a margin or a border.
        kinds = (None if isinstance(slot, str) else slot for slot in slots)
        key = *texts, *kinds, frozenset(spelling.items()), entry.line - line
        if not (seen := self._seen.get(key)):
            if len(self._seen) == _MOST_FRAMES:
                del self._seen[min(self._seen, key=lambda it: bool(self._seen[it].native))]
            self._seen[key] = _Seen([{label} for label in labels], empty_rows)
            return
        seen.empty_rows |= empty_rows
        for words, label in zip(seen.labels, labels, strict=True):
            words.update([label] * (len(words) < _MOST_WORDS))
        if _may_be_grid(seen.labels, size):
            return
        stated = map(_stated, seen.labels)
        native_slots = [slot if isinstance(slot, bool) else next(stated) for slot in slots]
        seen.native = _native.Frame(
            as_utf8(texts[0]),
            [*zip(native_slots, map(as_utf8, texts[1:]), strict=True)],
            [(as_utf8(word), value) for word, value in spelling.items()],
            seen.empty_rows,
            len(re.findall(r"\r\n?|\n", text)),
            entry.line - line,
        )
        self._native = [it.native for it in self._seen.values() if it.native]


def _find_cells(
    text: str, cells: bytes, size: int
) -> tuple[dict[str, int], dict[Span, bool]] | None:
    """The value of each word for a cell, and the cells' places. Those of a solution are True."""
    count, kinds = len(cells), len(set(cells))
    for spans in _cuttings(text, size):
        words = [text[start:end] for start, end in spans]
        windows = (words[at : at + count] for at in range(len(words) - count + 1))
        # Whatever the alphabet, each value has one word and each word one value.
        starts = [
            at
            for at, window in enumerate(windows)
            if len(set(window)) == kinds == len(set(zip(window, cells, strict=True)))
        ]
        if len(starts) != 1:
            continue
        spelling = dict(zip(words[starts[0] :], cells, strict=False))
        places = dict.fromkeys(spans[starts[0] :][:count], False)
        values = bytes(0 if it in places else spelling.get(text[slice(*it)], 0) for it in spans)
        for at in range(len(values) - count + 1):
            other = values[at : at + count]
            if 0 not in other and all(c in (0, o) for c, o in zip(cells, other, strict=True)):
                return spelling, places | dict.fromkeys(spans[at : at + count], True)
        return spelling, places
    return None


def _cuttings(text: str, size: int) -> Iterator[list[Span]]:
    """Ways to cut a text into what may be cells: characters, numbers, or the columns of digits."""
    symbol = r"\d" if size <= 9 else r"[\dA-Za-z]"
    padded = [r" ?(?:{})|[ \d]\d(?!\d)"] * (size > 9)
    ways = ["{}|" + symbol, *padded, r"{}|\d+(?:\.0+)?"]
    for blank, way in product((it for it in _BLANKS if it == r"\." or re.search(it, text)), ways):
        yield [match.span() for match in re.finditer(way.format(blank), text)]
    rows = [*re.finditer(r"(?m)^(?=.*[|│┃║])(?:[\d |│┃║]|(?<=[ |])[A-P])++", text)]
    columns = sorted({at for row in rows for at, char in enumerate(row[0]) if char.isalnum()})
    if len(rows) == len(columns) == size and min(len(row[0]) for row in rows) > columns[-1]:
        yield [(row.start() + at, row.start() + at + 1) for row in rows for at in columns]


def _cut(text: str, cells: dict[Span, bool]) -> tuple[list[str], list[bool | str]]:
    """The fixed texts of a record, and the cell or label between each and the next."""
    texts, slots, at = list[str](), list[bool | str](), 0
    for start, end in [*sorted(cells), (len(text), -1)]:
        parts = _LABEL.split(text[at:start])
        texts += parts[::2]
        slots += [*parts[1::2], cells.get((start, end), False)]
        at = end
    return texts, slots[:-1]


def _may_be_grid(labels: list[set[str]], size: int) -> bool:
    """Whether labels have so many digits that they could come to hold another puzzle."""
    numbers = [words for words in labels if any(map(_NUMBER.fullmatch, words))]
    changing = sum(max(map(len, words)) for words in numbers if len(words) > 1)
    return max(len(numbers), changing) >= size**2


def _stated(words: set[str]) -> tuple[list[bytes], int, int, int, bool]:
    """A label for the scanner. Three different numbers stand for all that are as long."""
    numbers = [word for word in words if _NUMBER.fullmatch(word)]
    lengths = sorted(map(len, numbers)) if len(numbers) > 2 else [1, 0]
    radix = 10 if all(map(str.isdigit, numbers)) else 16
    is_padded = radix == 16 or any(word.startswith("0") and word != "0" for word in numbers)
    known = sorted(map(str.encode, words), key=len, reverse=True)
    return known, lengths[0], lengths[-1], radix, is_padded
