"""What may stand beside a grid and surely states no rule. All else is unread."""

import re
from functools import lru_cache

from ..._rules import Rules

_VARIANT = (
    r"killer|cage|jigsaw|irregular|region|thermo|(?<![a-z])arrow|kropki|sandwich|renban|whisper"
    r"|diagonal|knight|anti.?king|consecutive|inequalit|greater|windoku|hyper|skyscraper|parity"
    r"|even.?odd|odd.?even|disjoint|palindrom|samurai|\bxv\b|\bx.?sudoku|sudoku.?x\b"
)
_RULE_KEY = rf"{_VARIANT}|rule|variant|constraint|(?<![a-z])(?:dots|sums?|box|block|subgrid)(?!m)"
_SOLUTION_KEY = r"solution|(?<!un)solved|answer|ground.?truth"
_WORK_KEY = (
    r"^(?:assistant|gpt|model|tool|output|completion|response|reply|ideal|target(?!s)|reason|think"
    r"|predict|generat(?:ion|ed)|extracted|current|progress)"
    r"|(?:^|_)(?:steps|moves|trace|history|techniques?|strateg\w+|symmetry|mask|blanks|empty)$"
)
_LABEL_KEY = (
    r"(?:^|[_ ])(?:u?u?id|index|name|title|author|source|url|licen[cs]e|date|time|hash|seed|tags"
    r"|difficulty|rating|level|scores?|stats|usage|size|shape|columns|split|version)$"
)
_SCALAR = r"[\w.:/+@#-]{1,64}(?: [\w.:+#-]{1,20}){0,2}|https?://\S+"
_NO_RULE = r"none|null|false|no|\[\]"
_CLASSIC_NUMBERS = r"\A\s*(\d\d?)(?:[ ,]\1)?\n|\b\d\d? ?[x\xd7] ?\d\d?\b|(?<![\d.-])1-\d\d?\b(?!-)"
_CLASSIC_WORDS = frozenset(
    """a all an and answer any are as assistant at be below blank blanks board box boxes brief by
    can cell cells character characters classic column columns complete completed contain contains
    digit digits do dot dots each easy empty every exactly expert explanation fill filled final find
    finish following for format formatted from give given grid hard helpful here in input is it its
    line lines mark marks medium missing must newlines no none normal null number numbers of once
    only or output please provide puzzle puzzles question represent represented represents respond
    return row rows rules s separated so solution solve solved solver space spaces standard step
    string subgrid subgrids sudoku that the this through to use using where with x you your zero
    zeros""".split()  # noqa: SIM905
)
"""Enough to ask for a classic's solution, and too few to state another rule."""


@lru_cache(1024)
def _has(pattern: str, name: str) -> bool:
    return re.search(pattern, name.casefold()) is not None


def names_a_solution(name: str) -> bool:
    return _has(_SOLUTION_KEY, name)


def names_work(name: str) -> bool:
    """Whether a field is work on the puzzle, such as a model's reply or a list of moves."""
    return _has(_WORK_KEY, name)


def names_a_label(name: str) -> bool:
    return _has(_LABEL_KEY, name)


def names_a_rule(name: str) -> bool:
    return _has(_RULE_KEY, name)


def names_a_variant(text: str) -> bool:
    return (_has if len(text) < 40 else _has.__wrapped__)(_VARIANT, text)


def is_harmless(name: str, value: object, rules: Rules) -> bool:
    """Whether a field that holds no puzzle is known to be no rule either."""
    if not value:
        return True
    if names_a_rule(name):
        if isinstance(value, str):
            return bool(re.fullmatch(_NO_RULE, value.casefold())) or not left_in(value)
        return rules.box == (value, value)
    if names_a_solution(name) or names_work(name) or not isinstance(value, str | list | dict):
        return True
    if names_a_label(name):
        return not names_a_variant(str(value))
    if isinstance(value, str):
        is_scalar = len(value) != rules.size**2 and re.fullmatch(_SCALAR, value)
        return not (names_a_variant(value) if is_scalar else left_in(value))
    is_metadata = isinstance(value, dict) and _has("meta|info|extra$|config|reward", name)
    return is_metadata and all(is_harmless(*field, rules) for field in dict(value).items())


def are_labels(name: str, texts: set[str], size: int) -> bool:
    """Whether texts are each a word or three, an id or an address, and too short for a grid."""
    is_short = names_a_label(name) or all(map(re.compile(_SCALAR).fullmatch, texts))
    longest = max(map(len, texts), default=0)
    return is_short and longest < min(size**2, 70) and not names_a_variant("\n".join(texts))


def left_in(text: str) -> str | None:
    """What may be a rule in a text that holds no grid: "words", "numbers" or nothing."""
    text = re.sub(r"</?[a-z_]+>", " ", text.casefold())
    words = set(re.findall(r"[^\W\d_]+|[<>^]", text))
    if not words <= _CLASSIC_WORDS:
        return "words"
    # A sentence may count the cells or list the digits.
    slack = 12 if words else 0
    return "numbers" if count_digits(re.sub(_CLASSIC_NUMBERS, "", text)) > slack else None


def count_digits(text: str) -> int:
    return sum(map(text.count, "123456789"))
