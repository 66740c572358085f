"""Python lists and printed arrays, and the like in other languages. Nothing is executed."""

import ast
import re
from collections.abc import Iterator

from ..._errors import InvalidPuzzleError
from ..._native import find_grids
from ..cells import tidy
from ..found import Damage, Entry, Run, gather, refusal
from ..reading import names_a_rule
from .records import names_a_solution
from .series import Series
from .values import Name, Placed

_DECLARATION = r"\A[\w\[\]]++(?: ++[\w\[\]]++)++ *+=\s*+"  # As in C, Java or JavaScript.
_NOT_CODE = r"(?m)^[ \t]*+(?://.*|```.*|end[ \t]*$)|^[^\S\n]+|(?<=[,\]}])[ \t]*+//[^\"'\n]*$"
_SPACE_BETWEEN_ITEMS = r"(?<=[\d.\]'n])(?=\s++[-\d\['n.])"
# The parser would warn of these, and silencing it would silence every thread.
_ODD_ESCAPE = r"""(\\[\\'"nrt\n]|\\u[0-9a-fA-F]{4})|\\"""
_NUMBER_THEN_KEYWORD = r"(?<=[\d.])([a-fjJ]*?)(?=and|else|for|if|in|is|not|or)"


def scan_literals(text: str, first_line: int, series: Series) -> Iterator[Run | Damage]:
    """Read the lists in `text`. A program in any language will do if it has just one puzzle."""
    try:
        values = _values(text, first_line)
    except InvalidPuzzleError:
        reading = series.records.reading
        grids, has_remains = find_grids(text, reading.size)
        entries = (Entry(grid, reading.rules, first_line) for grid, _, _ in grids)
        puzzles = [entry for entry in entries if entry.is_unfinished]
        is_program = not text.startswith(("[", "{", "("))
        has_rules = any(map(names_a_rule, set(re.findall(r"\b\w++(?=\s*+=)", text))))
        if not is_program or has_rules or has_remains or len(puzzles) != 1:
            raise
        return gather(puzzles)
    return series.scan(values, depth=0)


def _values(text: str, first_line: int) -> Placed:
    text = re.sub(_NOT_CODE, "", re.sub(_DECLARATION, "", tidy(text)))
    text = re.sub(_ODD_ESCAPE, lambda match: match[1] or r"\\", text)
    text = re.sub(_NUMBER_THEN_KEYWORD, r"\1_", text)
    if not re.search(r"[\d\]'.],", text):  # NumPy prints no commas.
        text = re.sub(_SPACE_BETWEEN_ITEMS, ",", text)
    try:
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
        target = statement.targets[0] if isinstance(statement, ast.Assign) else None
        name = target.id if isinstance(target, ast.Name) else ""
        if names_a_solution(name):
            continue
        # Lists with only commas between them parse as a tuple.
        node = statement.value
        is_series = isinstance(node, ast.Tuple) and all(isinstance(i, ast.List) for i in node.elts)
        for item in node.elts if isinstance(node, ast.Tuple) and is_series else [node]:
            value = _literal(item, first_line)
            values.add({name: value} if names_a_rule(name) else value, first_line + item.lineno - 1)
    return values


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
