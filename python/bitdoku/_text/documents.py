"""Structured text: JSON, Python literals and printed arrays, each parsed by its library."""

import ast
import json
import re
import warnings
from collections.abc import Iterator

import numpy as np

from .cells import tidy
from .found import Damage, Run, gather, refusal
from .limits import LITERAL_LENGTH, NESTING, TOO_DEEP
from .markup import read_xml
from .values import Name, Placed, Walk, is_solution_name

_DECLARATION = r"\A[\w\[\]]++(?: ++[\w\[\]]++)++ *+=\s*+"  # As in C, Java or JavaScript.
_NOT_CODE = re.compile(r"^[ \t]*+(?://.*|```.*|end[ \t]*$)", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(r""""(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#.*""")
_SPACE_BETWEEN_ITEMS = re.compile(r"(?<=[\d.\]'n])(?=\s++[-\d\['n.])")
_NOT_SPACE = re.compile(r"\S")


def scan_document(text: str, first_line: int, column: str | int | None) -> Iterator[Run | Damage]:
    """Read the structured text that fills a file from `first_line` on."""
    text = text.lstrip("\ufeff").strip().replace("\r\n", "\n").replace("\r", "\n")
    text = _NOT_CODE.sub("", text)
    if text.startswith("<"):
        return gather(read_xml(text, first_line))
    _check_nesting(text, first_line)
    is_small = len(text) <= LITERAL_LENGTH
    try:
        values = _json_values(text, first_line)
    except ValueError as error:
        if not is_small:
            cause = f"not JSON, and over the limit of {LITERAL_LENGTH >> 20} MiB for Python lists"
            raise refusal(cause, first_line + getattr(error, "lineno", 1) - 1) from None
    else:
        found = Walk(column).read(values)
        # JSON is Python too, and only Python's parser tells the line of each value.
        if not (is_small and any(isinstance(item, Damage) for item in found)):
            return gather(found)
    return gather(Walk(column).read(_python_values(text, first_line)))


def _check_nesting(text: str, first_line: int) -> None:
    code = np.frombuffer(_STRING_OR_COMMENT.sub("", text).encode(), np.uint8)
    steps = np.zeros(256, np.int8)
    steps[list(b"[({")], steps[list(b"])}")] = 1, -1
    moves = steps[code]
    if np.cumsum(moves[moves != 0], dtype=np.int32).max(initial=0) > NESTING:
        raise refusal(TOO_DEEP, first_line)


def _json_values(text: str, line: int) -> Placed:
    """One JSON value or several, as in JSON Lines."""
    decoder = json.JSONDecoder()
    values = Placed()
    start = 0
    while start < len(text):
        value, end = decoder.raw_decode(text, start)
        values.add(value, line)
        following = _NOT_SPACE.search(text, end)
        end = following.start() if following else len(text)
        line += text.count("\n", start, end)
        start = end
    return values


def _python_values(text: str, first_line: int) -> Placed:
    text = re.sub(_DECLARATION, "", tidy(text))
    text = re.sub(r"^[^\S\n]+|(?<=[,\]}])[ \t]*+//[^\"'\n]*$", "", text, flags=re.MULTILINE)
    if not re.search(r"[\d\]'.],", text):  # NumPy prints no commas.
        text = _SPACE_BETWEEN_ITEMS.sub(",", text)
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(text).body
    except SyntaxError as error:
        line = first_line + (error.lineno or 1) - 1
        raise refusal(f"not valid JSON or Python: {error.msg}", line) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise refusal(f"not valid JSON or Python: {error}", first_line) from None
    values = Placed()
    for statement in statements:
        if not isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr) or not statement.value:
            raise refusal("this is code, not a list", first_line + statement.lineno - 1)
        if isinstance(statement, ast.Assign) and _names_a_solution(statement):
            continue
        # Lists with only commas between them parse as a tuple.
        node = statement.value
        is_series = isinstance(node, ast.Tuple) and all(isinstance(i, ast.List) for i in node.elts)
        for item in node.elts if isinstance(node, ast.Tuple) and is_series else [node]:
            values.add(_literal(item, first_line), first_line + item.lineno - 1)
    return values


def _names_a_solution(assignment: ast.Assign) -> bool:
    target = assignment.targets[0]
    return isinstance(target, ast.Name) and is_solution_name(target.id)


def _literal(node: ast.expr, first_line: int) -> object:
    """Like `ast.literal_eval`, but lists keep their lines, and `array(...)` is its argument."""
    match node:
        case ast.Constant(int(value)) | ast.UnaryOp(_, ast.Constant(int(value))) if value > 10**99:
            return Name("a huge number")
        case ast.Constant(value):
            return value
        case ast.Name("null"):
            return None
        case ast.Name(name):
            return Name(name)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return -value
        case ast.Call(ast.Name() | ast.Attribute(ast.Name()), [argument, *_]):
            return _literal(argument, first_line)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            values = Placed()
            for item in items:
                values.add(_literal(item, first_line), first_line + item.lineno - 1)
            return values
        case ast.Dict(keys, items):
            pairs = zip(keys, items, strict=True)
            return {str(_literal(k, first_line)): _literal(v, first_line) for k, v in pairs if k}
    raise refusal("this is code, not a list", first_line + node.lineno - 1)
