"""What the words beside a grid mean: which name a puzzle, a solution or a rule, and which none.

Plain text may hold any title, and only what looks like a rule is unread there. In a record, all is
unread that is not known to be harmless.
"""

import re
import string
from functools import cache, lru_cache

import numpy as np

from .. import constraints
from .._rules import Rules

PRINTED_RULE = re.compile(rf"(?:(?:# )?Rules|{'|'.join(constraints.__all__)})\(|Not read: ")
NOT_PUZZLE_TEXT = re.compile(
    r"""
      //\S+                                   # the rest of an address
    | \b\d{1,4}([-./])\d\d?\1\d{2,4}\b        # a date
    | \b\d\d?:\d\d(?::\d\d)?\b                # a time
    | \bNo\.\ ?\d{1,8}\b | \b(\d\d?)x\2\b     # a serial number, the size
    | (?<!\S)([-*_.])\3++(?!\S)               # an ornament
    | (?<!\S)([-*_])\4++(?=[^\W\d_xX]{3})     # one that touches a word
    | (?<=[^\W\d_xX]{3})([-*_])\5++(?!\S)
    | \bED=[\d./]{3,14}+(?!\S)                # Sudoku Explainer's ratings
    | (?<=[a-z]{3}):?\ 1,?\ 2,?\ 3(?:,?\ \d\d?\b)++   # words, then the digits in order
    | \A[A-Z]\d{3,5}\s*+\Z                    # a move in a Simple Sudoku game
    """,
    re.VERBOSE,
)

_RULE_TERMS = (
    "killer|cage|knight|anti king|king s move|thermo|thermometer|kropki|renban|whisper|consecutive"
    "|jigsaw|irregular|windoku|hyper sudoku|sudoku x|x sudoku|diagonal|sandwich|arrow|palindrome"
    "|disjoint|sum to|sums to|add up to|adds up to|skyscraper|inequality|inequalities|greater than"
    "|odd even|even odd|odd digit|even digit|odd number|even number|extra region|adjacent|shaded"
    "|grey cell|gray cell|black dot|white dot|argyle|girandola|toroidal|center dot|centre dot"
)
_TERM = _RULE_TERMS.replace(" ", ".?")
_RULE_WORD = re.compile(rf"\b(?:anti.?|non)?(?:{_TERM})s?\b(?!\W*symmetr)(?<!symmetry: diagonal)")
_RULE_COLUMN = (
    r"^(?:rule(s|set)?|variants?|constraints?|dots|sandwiches"
    rf"|(killer.?)?(cage|region)s?.?(sums|map|ids)?|{_RULE_WORD.pattern})$"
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
VARIANT = (
    _TERM.replace("arrow", "(?<![a-z])arrow").replace("sudoku.?x|x.?", r"sudoku.?x\b|\bx.?")
    + r"|region|greater|hyper|parity|palindrom|samurai|\bxv\b|asterisk|toroid"
)
"""A record's keys and labels are terse, so there a part of a word is enough."""
_PUZZLE_KEY = r"^(?:puzzles?|quiz(?:zes)?|questions?|problems?)(?:[ _-]?\d+)?$"
_RULE_KEY = (
    rf"{VARIANT}|rule|variant|constraint|^(?:(?:puzzle|game|sudoku)_)?(?:type|kind)$"
    r"|(?<![a-z])(?:dots|sums?|box(?:es)?|blocks?|subgrids?|even|odd)(?![a-z])"
)
_SOLUTION_KEY = r"solution|(?<!un)solved|answer|ground.?truth"
_WORK_KEY = (
    r"^(?:assistant|gpt|model$|model_\w\w|tool|output|completion|response|reply|ideal|target(?!s)"
    r"|reason|think|predict|generat(?:ion|ed_)|extracted|hardest)"
    r"|(?:^|_)(?:steps|moves|trace|history|strateg\w+|symmetry|mask|blanks|empty)$|technique"
)
_PLAY_KEY = r"^(?:current|progress)"
_CREDIT_KEY = (
    r"(?:^|_)(?:author|creator|setter|by|copyright|licen[cs]e|user|publisher|source|url)s?$"
)
_LABEL_KEY = (
    rf"{_CREDIT_KEY}|(?:^|[_ ])(?:u?u?id|index|name|title|source|url|path|date|time|timestamp|at"
    r"|created|updated|published|hash|seed|tag|difficulty|rating|level|score|stats|usage|size"
    r"|shape|dim|split|version|count|schema|features|image|correct|valid|unique|minimal|symmetric"
    r"|done|success)s?$"
)
_METADATA_KEY = r"meta|info|extra$|config|reward"
_SCALAR = r"[\w.:/+@#-]{1,64}(?: [\w.:+#-]{1,20}){0,2}|https?://\S+"
_CELLS = r"r\d\d?c\d|\b[a-i][1-9]\W{1,3}[a-i][1-9]\b"
_NO_RULE = r"none|null|false|no|\[\]"
_DENIAL = rf"(?i)classic|standard|normal|nan|\d{{1,6}}|{_NO_RULE}"
_LONGEST_TASK = 1 << 16
_CLASSIC_NUMBERS = r"\A\s*(\d\d?)(?:[ ,]\1)?\n|\b\d\d? ?[x\xd7] ?\d\d?\b|(?<![\d.-])1-\d\d?\b(?!-)"
_CLASSIC_WORDS = frozenset(
    """a all an and answer any apply are as assistant at be below blank blanks board box boxes brief
    by can cell cells character characters classic column columns complete completed contain
    contains digit digits do dot dots each easy empty every exactly expert explanation fill filled
    final find finish following for format formatted from give given grid hard helpful here in input
    is it its line lines mark marks medium missing must newlines no none normal null number numbers
    of once only or output please provide puzzle puzzles question represent represented represents
    respond return row rows rules s separated so solution solve solved solver space spaces standard
    step string subgrid subgrids sudoku that the this through to use using where with x you your
    zero zeros
    """.split()  # noqa: SIM905
)
"""Enough to ask for a classic's solution, and too few to state another rule."""

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_compiled = cache(re.compile)
"""Patterns are compiled only when needed, since most programs need few of them."""


@lru_cache(1024)
def _has(pattern: str, name: str) -> bool:
    words = name if name.islower() else _CAMEL_HUMP.sub("_", name)
    return _compiled(pattern).search(words.casefold()) is not None


def names_a_puzzle(name: str) -> bool:
    return _has(_PUZZLE_KEY, name)


def names_a_solution(name: str) -> bool:
    return _has(_SOLUTION_KEY, name)


def names_work(name: str) -> bool:
    """Whether a field is work on the puzzle, such as a model's reply or a list of moves."""
    return _has(_WORK_KEY, name)


def names_play(name: str) -> bool:
    """Whether a field may be the puzzle beside it, partly filled."""
    return _has(_PLAY_KEY, name)


def names_a_label(name: str) -> bool:
    return _has(_LABEL_KEY, name)


def names_a_rule(name: str) -> bool:
    return _has(_RULE_KEY, name)


def names_a_variant(text: str) -> bool:
    return _compiled(VARIANT).search(text.casefold()) is not None


def states_a_rule(column: str, text: str | None = None) -> bool:
    """Whether a table's column is named for a rule, and its field does not deny having one."""
    if not (column and _has(_RULE_COLUMN, column)):
        return False
    return text is None or not re.fullmatch(_DENIAL, text)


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


def is_harmless(name: str, value: object, rules: Rules) -> bool:
    """Whether a field that holds no puzzle is known to be no rule either."""
    if layout := rules._layout_name:
        pattern = "-?".join(layout)
        value = re.sub(f"(?i){pattern}", "", value).strip() if isinstance(value, str) else value
    if not value or (rules.grids[1:] and value == list(map(list, rules.grids))):
        return True
    if isinstance(value, dict) and all(map(str.isdigit, value)) and not names_a_rule(name):
        return is_harmless(name, [*value.values()], rules)  # A column from pandas.
    if names_a_rule(name):
        if isinstance(value, str):
            is_plain = value.casefold() != "x" and not left_in(value, slack=0)
            return is_plain or bool(re.fullmatch(_NO_RULE, value.casefold()))
        sides = rules.box or ()
        is_box = _has("box|block|subgrid", name)
        return is_box and (value in (rules.size, list(sides)) or sides == (value, value))
    is_work = names_a_solution(name) or names_work(name)
    if isinstance(value, dict):
        if is_work or names_a_label(name):
            return not any(names_a_rule(k) and v and type(v) is list for k, v in value.items())
        return _has(_METADATA_KEY, name) and all(is_harmless(*f, rules) for f in value.items())
    if is_work or _has(_CREDIT_KEY, name):
        return True
    if names_a_label(name):
        is_nested = isinstance(value, list) and list in map(type, value)
        return not (is_nested or names_a_variant(str(value)))
    if isinstance(value, str):
        is_scalar = len(value) != rules.size**2 and _compiled(_SCALAR).fullmatch(value)
        return not (_hints_at_rule(value) if is_scalar else left_in(value))
    if isinstance(value, list):
        return name == "columns" and set(map(type, value)) == {str}
    return value is not True  # A flag may switch a rule on.


def is_label(name: str, value: object) -> bool:
    """Whether a field names or files its puzzle, in words that may be those of its rules."""
    is_word = isinstance(value, str) and re.fullmatch(r"[A-Za-z_ -]{1,40}", value)
    return names_a_label(name) or (bool(is_word) and not names_a_rule(name))


def _hints_at_rule(text: str) -> bool:
    return names_a_variant(text) or _compiled(_CELLS).search(text.casefold()) is not None


def are_labels(name: str, texts: set[str], size: int) -> bool:
    """Whether texts are each a word or three, an id or an address, and too short for a grid."""
    is_short = names_a_label(name) or all(map(_compiled(_SCALAR).fullmatch, texts))
    longest = max(map(len, texts), default=0)
    return is_short and longest < min(size**2, 70) and not _hints_at_rule("\n".join(texts))


def left_in(text: str, slack: int = 12) -> str | None:
    """What may be a rule in a text that holds no grid: "words", "numbers" or nothing.

    A sentence may have `slack` digits, to count the cells or list the digits.
    """
    if len(text) > _LONGEST_TASK and not text.isspace():
        return "words"
    text = re.sub(r"</?[a-z_]+>", " ", text.casefold())
    words = set(re.findall(r"[^\W\d_]+|[<>^]", text))
    if not words <= _CLASSIC_WORDS:
        return "words"
    digits = count_digits(re.sub(_CLASSIC_NUMBERS, "", text))
    return "numbers" if digits > slack * bool(words) else None


def count_digits(text: str) -> int:
    return sum(map(text.count, "123456789"))
