"""What stands beside a puzzle: its solution, its regions, another puzzle, or perhaps a rule."""

import re
import string
from collections.abc import Iterable
from operator import eq

import numpy as np

from ... import _exchange, constraints
from ..cells import is_puzzle_like, is_region_map, quote, read_word
from ..found import Damage, Entry
from ..reading import NAME_THE_COLUMN, Reading
from .titles import NOT_PUZZLE_TEXT

PRINTED_RULE = re.compile(rf"(?:(?:# )?Rules|{'|'.join(constraints.__all__)})\(|Not read: ")
_REPR = re.compile(r"Grid\('[^']*', (?:rules=(?!Rules\(\d+\))|unread=)")
_RULE_TERMS = (
    "killer|cage|knight|anti king|king s move|thermo|thermometer|kropki|renban|whisper|consecutive"
    "|jigsaw|irregular|windoku|hyper sudoku|sudoku x|x sudoku|diagonal|sandwich|arrow|palindrome"
    "|disjoint|sum to|sums to|add up to|adds up to|skyscraper|inequality|inequalities|greater than"
    "|odd even|even odd|odd digit|even digit|odd number|even number|extra region|adjacent|shaded"
    "|grey cell|gray cell|black dot|white dot"
)
_RULE_WORD = re.compile(
    rf"\b(?:anti.?|non)?(?:{_RULE_TERMS.replace(' ', '.?')})s?\b"
    r"(?!\W*symmetr)(?<!symmetry: diagonal)"
)
_RULE_NAME = re.compile(
    r"rule(s|set)?|variants?|constraints?|dots|sandwiches|(killer.?)?(cage|region)s?.?(sums|map|ids)?"
    rf"|{_RULE_WORD.pattern}"
)
_SIGNS = (
    f"{_RULE_TERMS}|[|{{|grid(|fpuzzles|sudokupad|cryptic".replace(" ", "").encode().split(b"|")
)
_NO_SIGN = bytes(range(256)).translate(None, f"{string.ascii_letters}[{{(".encode())
_CLUES = re.compile(
    r"[\[{(] ?['\"]?\w{1,4}['\"]? ?[,: ] ?[\[(]?\d"  # A list or a map.
    r"|\br\d\d?c\d\d?\W{0,3}r\d\d?c\d"
    r"|(?:\b[a-z]?\d{1,3}[ ,;:=|/+-]{1,3}+(?:[a-z][=:])?){8}"
)
_NO_RULE = re.compile(r"(?i)classic|standard|normal|none|null|nan|false|no|\d{1,6}|\[\]")
_SOLUTION_NAME = re.compile("solution|(?<!un)solved|answer")


def names_a_rule(name: str) -> bool:
    return _RULE_NAME.fullmatch(name) is not None


def refuse_repr(text: str, reading: Reading) -> None:
    if _REPR.search(text) and not reading.ignores_unread:
        raise Damage("the rules in a Grid's repr would be lost: save it with write or to_string")


def rule_in(text: str, *, only_words: bool = False) -> str | None:
    """The name for `text` as an unread part, unless it is harmless."""
    if "(" in text and not only_words and (rule := PRINTED_RULE.search(text)):
        return f"the rule {rule[0].strip('# (')!r}"
    text = text.lower().replace("_", " ")
    if word := _RULE_WORD.search(re.sub(r"://\S+", "", text) if "://" in text else text):
        return f"the rule {word[0]!r}"
    if not only_words and _CLUES.search(text) and _CLUES.search(NOT_PUZZLE_TEXT.sub(" ", text)):
        return "what may be cages or other clues"
    return None


def may_hold_rule(lines: memoryview) -> bool:
    """A quick test of many lines, for the words and brackets that `rule_in` would find."""
    if np.frombuffer(lines, np.uint8).max() < ord("A"):
        return False
    words = lines.tobytes().translate(None, _NO_SIGN).lower()
    return any(sign in words for sign in _SIGNS)


def is_link(word: str) -> bool:
    """Whether `word` holds a puzzle with its rules. A short address only says where one is."""
    return (
        _exchange.recognizes(word)
        if len(word) > 70
        else "~" in word and _exchange.is_iss_text(word)
    )


def weigh(entry: Entry, fields: Iterable[tuple[str, str]], reading: Reading) -> list[Entry]:
    """`entry` as the named or nameless texts beside it leave it, then their other puzzles."""
    size = entry.rules.size
    others, parts, solution = [], [], None
    for name, text in fields:
        where = f"in column {quote(name)}" if name else f"on line {entry.line}"
        if is_region_map(text, size):
            entry = reading.jigsaw(entry, text)
        elif reading.column is not None or not text:
            continue
        elif other := _puzzle_in(text, entry, reading):
            if 0 not in other.cells and other.rules == entry.rules:
                solution = solution or other.cells
            elif other.cells == entry.cells and is_link(text):
                entry = other
            elif _exchange.is_iss_text(text) and not any(other.cells):
                parts.append(f"the ISS text {where}")
            elif other.rules != entry.rules or _is_another(other, entry, name):
                others.append(other)
        elif names_a_rule(name) and not _NO_RULE.fullmatch(text):
            parts.append(f"the column {quote(name)}")
        elif len(text) == size**2 and text.isalpha() and sum(map(eq, text, text[1:])) >= size:
            parts.append(f"what may be a map of cages {where}")
        elif not _SOLUTION_NAME.search(name) and (part := rule_in(text)):
            parts.append(f"{part} {where}")
    return [reading.with_unread(entry, parts, solution) if parts else entry, *others]


def several(line: int) -> Damage:
    return Damage(f"there is more than one puzzle on this line: {NAME_THE_COLUMN}", line)


def _puzzle_in(text: str, entry: Entry, reading: Reading) -> Entry | None:
    size = entry.rules.size
    if is_link(text):
        try:
            return reading.variant(text, entry.line)
        except Damage as damage:
            raise Damage(f"{damage.cause}; for the grid alone, {NAME_THE_COLUMN}") from None
    if len(text) != size**2 or not is_puzzle_like(text, size):
        return None
    try:
        return Entry(read_word(text, size), entry.rules, entry.line)
    except Damage:
        return None


def _is_another(other: Entry, entry: Entry, name: str) -> bool:
    """An attempt at a puzzle is no other puzzle, unless its column's name says so."""
    if not other.is_unfinished or other.cells == entry.cells or _SOLUTION_NAME.search(name):
        return False
    return name.startswith(("puzzle", "quiz")) or not other.extends(entry)
