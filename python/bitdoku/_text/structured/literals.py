"""Python lists, printed arrays and the like in other languages, as JSON. Nothing is executed."""

import re

from ..cells import tidy
from ..words import names_a_puzzle

_COMMENT = r"(?:[\#%]|//|```).*+"
_TOKEN = rf"""(?mx)(
    "{{3}}(?:[^"]|"(?!""))*+"{{0,3}} | '{{3}}(?:[^']|'(?!''))*+'{{0,3}}
  | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'?
  | {_COMMENT} | \.reshape\([-\d, ()]{{1,20}}\)
  | ,(?=(?:\s++|{_COMMENT})*+[\])}}])                           # a trailing comma
  | ,\s*+\w++=(?:[\w.':<]++|\([\d, ]*+\))(?=\s*+[,)])           # dtype=uint8
  | ^[\ \t]*+[A-Za-z_][\w\ \[\]]*+(?::[\w\ ,.|\[\]]++)?=        # int[][] board =
  | (?<![\w.])[A-Za-z_][\w.]*+(?:\((?:1\.\.\w++,\s*+)*+)?       # a name or a call
  | (?<![\w.])\d++(?=:) | \.\.\. | (?<=\d)\.(?!\d) | \{{\}} | [(){{}}:;]
)"""
_WORDS = {"None": "null", "True": "true", "False": "false", "nan": "NaN", ".": ""}
_WORDS |= {word: word for word in ("null", "true", "false", "NaN", "{}")}
_CLOSERS = {"[": "]", "{": "}", "": ""}
_ESCAPE = r"""\\["\\nrt]|\\u[0-9a-fA-F]{4}|\\'|[\\"\n\t]"""
_ESCAPES = {"\\'": "'", "\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t"}


def as_json(text: str) -> tuple[str, str]:
    """The same values on the same lines, and the comments. Assignments become one record."""
    text = f"\n{tidy(text)}".removesuffix("\nend")[1:]
    if re.match(r"(?:var|let|const) ", text):  # JavaScript's holes are blanks.
        text = re.sub(r"(?<=[\[,])(\s*+),", r"\1null,", text)
    if not re.search(r"[\w\]'\".],", text):  # NumPy prints no commas.
        text = re.sub(r"(?<=[\d.\]'n])(?=\s++(?:[-\d\['.]|nan))", ",", text)
    parts = re.split(_TOKEN, text)
    comments = " ".join(token for token in parts[1::2] if token[0] in "#%/")
    opened: list[int] = []
    names: set[str] = set()
    for at in range(1, len(parts), 2):
        token = parts[at]
        if token in _WORDS:
            parts[at] = _WORDS[token]
        elif token in "({":
            opened.append(at)
            parts[at] = "["
        elif token in ")}":
            parts[at] = _CLOSERS[parts[opened.pop()]] if opened else token
        elif token == ":":
            if opened:
                parts[opened[-1]] = "{"
        elif token[0] in "'\"":
            parts[at] = _string(token)
        elif token[0] in "#%/`,;" or token.startswith(".r"):
            parts[at] = "\n" * token.count("\n")
        elif token[-1] == "=":
            name = re.findall(r"\b[A-Za-z_]\w*", token.partition(":")[0])[-1]
            # A variable's name gives it no precedence over the others.
            name += f" #{len(names) + 1}" * (name in names or names_a_puzzle(name.casefold()))
            parts[at] = f'{"," if names else "{"}"{name}":'
            names.add(name)
        elif "(" in token:  # `array(...)` is its argument.
            opened.append(at)
            parts[at] = ""
        else:
            parts[at] = f'"{token}"'
    return "".join(parts) + "}" * bool(names), comments


def _string(token: str) -> str:
    quotes = 3 if len(token) > 5 and token[:3] == token[0] * 3 else 1
    if len(token) == 1 or not token.endswith(token[:quotes]):
        return '"\n'
    body = token[quotes:-quotes]
    if not body.isalnum():
        body = re.sub(_ESCAPE, lambda match: _ESCAPES.get(match[0], match[0]), body)
    return f'"{body}"' + "\n" * token.count("\n")
