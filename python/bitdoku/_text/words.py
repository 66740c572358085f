"""What the words beside a grid mean: which name a puzzle, a solution or a rule, and which none.

Plain text may hold any title, and only what looks like a rule is unread there. In a record, all is
unread that is not known to be harmless.
"""

import json
import re
import string
from contextlib import suppress
from functools import cache, lru_cache

from .. import constraints
from .._rules import Rules
from .cells import tidy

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
    "|miracle|asterisk|futoshiki|latin square|may repeat|corners|corner cell|touching|orthogonal"
)
_TERM = _RULE_TERMS.replace(" ", ".?")
_RULE_WORD = re.compile(
    rf"\b(?:(?:anti.?|non)?(?:{_TERM})s?\b(?!\W*symmetr)(?<!symmetry: diagonal)"
    r"|repeats in a row or column(?=\.))"  # As `describe` tells a Latin square.
)
_ANNOUNCEMENT = (
    r"\b(?:rule|ruleset|constraint|restriction|twist|variant)s?\W{0,3}:"
    r"|\b(?<!no )(?:extra|special|additional|bonus|new) (?:rule|constraint|restriction|condition)"
    r"|\brules? (?:\d\d?:|do(?:es)?(?: not|n.t))"
)
_RULE_HEADINGS = ("rule:", "rules", "rules:", "constraints", "constraints:")
_QUALIFIED = r"[\W\d]*+(?:title: )?(?:[a-z]++[ -]){0,2}([a-z]{2,}+)[ -]sudoku(?: puzzle)?[\W\d]*"
_DIGIT_RANGE = (
    r"\b(?:digit|number|value)s (?:from )?(\d\d?) ?(?:to|through|[-\u2013]) ?(\d\d?)\b(?! and)"
)
_BOX_SIDES = r"\b(\d\d?) ?[x\xd7] ?(\d\d?) (?:box|block|sub.?grid)"
_OTHER_SIGNS = "rule|constraint|variant|region|hyper|parity|[|{|grid(|fpuzzles|sudokupad|cryptic"
_SIGNS = f"{_RULE_TERMS}|{_OTHER_SIGNS}".replace(" ", "").encode().split(b"|")
_NO_SIGN = bytes(range(256)).translate(None, f"{string.ascii_letters}[{{(".encode())
_CLUES = re.compile(
    r"[\[{(] ?['\"]?\w{1,4}['\"]? ?[,: ] ?[\[(]?\d"  # A list or a map.
    r"|\br\d\d?c\d\d?\W{0,3}r\d\d?c\d"
    r"|(?:\b[a-z]?\d{1,3}[ ,;:=|/+-]{1,3}+(?:[a-z][=:])?){8}"
)
VARIANT = (
    _TERM.replace("arrow", "(?<![a-z])arrow").replace("sudoku.?x|x.?", r"sudoku.?x\b|\bx.?")
    + r"|region|greater|hyper|parity|palindrom|samurai|\bxv\b|toroid"
)
"""A record's keys and labels are terse, so there a part of a word is enough."""
_PUZZLE_KEY = r"^(?:puzzles?|quiz(?:zes)?|questions?|problems?)(?:[ _-]?\d+)?$"
_RULE_KEY = (
    rf"{VARIANT}|rule|variant|constraint|^(?:(?:puzzle|game|sudoku)_)?(?:type|kind)$"
    r"|(?<![a-z])(?:dots|sums?|box(?:es)?(?!.line)|blocks?|subgrids?|even|odd)(?![a-z])"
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
_NO_RULE = r"none|null|nan|n/a|false|no|\[\]"
_JSON_OPENINGS = (*"-0123456789[{", "true")
_LONGEST_VALUE = 1000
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
_RESTATING_WORDS = (_CLASSIC_WORDS - {"no", "only"}).union(
    """also appear appears applies block blocks constraint constraints different distinct givens
    grids has have hold holds include nine one regular rule should square squares sub such three
    unique usual variant
    """.split()  # noqa: SIM905
)
_NO_REPEATS = (
    r"\b(?:no|not|cannot|never|without)\b(?: \w+){0,3}? (?:repe\w+|duplicat\w+|twice|than once)"
    r"|\bpuzzle \d+|\bonly once|\bonce only|^\W*\d\d?[.)]|\b\d+ ?(?:[-x\xd7\u2013]|to|through) ?\d+"
)
_PLAIN_QUALIFIERS = _CLASSIC_WORDS.union(
    """another beginner best daily diabolical difficult evil extreme favorite favourite fiendish
    first free gentle hardest last master mini moderate my new next our printable random regular
    sample example second simple tough tricky unsolved valid weekend weekly
    """.split()  # noqa: SIM905
)
"""Before "Sudoku" in a heading, any other word may name a variant."""

STATED_CLASSIC = ("variant", "classic")
"""A field that says that a puzzle has no further rules, whatever its title."""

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


def value_of(field: str) -> object:
    """A table's field as a record would hold it."""
    if (text := field.lower()) == "yes" or _compiled(_NO_RULE).fullmatch(text):
        return text == "yes"
    if len(text) < _LONGEST_VALUE and text.startswith(_JSON_OPENINGS):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return field


def rule_in(text: str, rules: Rules, *, only_words: bool = False) -> str | None:
    """The name for `text` as an unread part of a puzzle with these rules, unless it is harmless."""
    if "(" in text and not only_words and (rule := PRINTED_RULE.search(text)):
        return f"the rule {rule[0].strip('# (')!r}"
    text = text.lower().replace("_", " ")
    words = re.sub(r"://\S+", "", text) if "://" in text else text
    if word := _RULE_WORD.search(words) or contradiction(words, rules):
        return f"the rule {word[0]!r}"
    announced = _compiled(_ANNOUNCEMENT).search(words)
    if announced and not restates_classic(words[announced.start() :]):
        return "what may be a rule"
    if not only_words and _CLUES.search(text) and _CLUES.search(NOT_PUZZLE_TEXT.sub(" ", text)):
        return "what may be cages or other clues"
    return None


def contradiction(text: str, rules: Rules) -> re.Match[str] | None:
    """Where a text gives other digits or boxes than the rules have."""
    counts_blank = "blank" in text or "empty" in text
    for match in _compiled(_DIGIT_RANGE).finditer(text):
        first, last = map(int, match.groups())
        if last != rules.digits[-1] or first not in (rules.digits[0], 0 if counts_blank else None):
            return match
    boxes = _compiled(_BOX_SIDES).finditer(text)
    return next((it for it in boxes if tuple(map(int, it.groups())) != rules.box), None)


def restates_classic(text: str) -> bool:
    """Whether a sentence of rules has no more than the usual ones. A lone 0 or 9 is no rule."""
    words = re.findall(r"[^\W_]+", _compiled(_NO_REPEATS).sub(" ", text.lower()))
    return {*words} - {"0", "9"} <= _RESTATING_WORDS


def heads_rules(text: str) -> bool:
    """Whether a line announces rules that follow it."""
    return text.rstrip("* \t").lower().endswith(_RULE_HEADINGS)


def variant_heading(text: str) -> str | None:
    """The name for a heading such as "Fortress Sudoku" as an unread part."""
    match = "sudoku" in (text := text.lower()) and _compiled(_QUALIFIED).fullmatch(text)
    if match and match[1] not in _PLAIN_QUALIFIERS and not match[1].endswith("day"):
        return f"the name '{match[1]} sudoku'"
    return None


def may_hold_rule(labels: bytes) -> bool:
    """A quick test of many lines, for the words and brackets that `rule_in` would find."""
    words = labels.translate(None, _NO_SIGN).lower()
    letters = bytes(filter(words.__contains__, range(128)))  # Labels have few, so few signs fit.
    return any(sign in words for sign in _SIGNS if not sign.strip(letters))


def is_harmless(name: str, value: object, rules: Rules) -> bool:
    """Whether a field that holds no puzzle is known to be no rule either."""
    if isinstance(value, str) and not names_work(name) and contradiction(value.lower(), rules):
        return False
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


def may_be_flag(name: str, field: str) -> bool:
    """Whether a column of unknown meaning holds truth values, so that a later row may set one."""
    return field.lower() in ("false", "no") and not (names_a_label(name) or names_work(name))


def is_label(name: str, value: object) -> bool:
    """Whether a field names or files its puzzle, in words that may be those of its rules."""
    is_word = isinstance(value, str) and re.fullmatch(r"[A-Za-z_ -]{1,40}", value)
    return names_a_label(name) or (bool(is_word) and not names_a_rule(name))


def may_mislead(heading: str, rules: Rules) -> bool:
    """Whether a reader could take a title or an author for a rule, or for a grid."""
    is_long, heading = len(heading) >= min(rules.size**2, 70), " ".join(tidy(heading).split())
    return is_long or names_a_variant(heading) or rule_in(heading, rules) is not None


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
