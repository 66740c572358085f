"""JSudoku's killers: a header, then for each cell 256 times its cage's sum plus the cage's id."""

import re
import reprlib
from collections import defaultdict

from .._rules import Rules
from .._shape import Position
from ..constraints import Cage

START = re.compile(r"[0-9]x[0-9]:[a-z]*:k:")

_HEADERS = {"3x3::k:": "", "3x3:d:k:": "diagonals"}
_NUMBER = re.compile(r"[0-9]{1,5}")


def read(text: str) -> Rules:
    """The rules of a killer that begins with `START`."""
    header, body = re.split("(?<=:k:)", text, maxsplit=1)
    if header not in _HEADERS:
        raise ValueError(f"a JSudoku killer starts 3x3::k: or 3x3:d:k:, not {reprlib.repr(header)}")
    body = body.removesuffix(":")
    if (count := body.count(":") + 1) != 81:
        raise ValueError(f"a JSudoku killer has 81 numbers, not {count}")

    cages: dict[int, list[Position]] = defaultdict(list)
    for cell, number in enumerate(body.split(":")):
        if not _NUMBER.fullmatch(number):
            raise ValueError(f"a JSudoku killer has {reprlib.repr(number)} in place of a number")
        cages[int(number)].append(divmod(cell, 9))
    caged = (Cage(cells, number // 256) for number, cells in cages.items() if number >= 256)
    return Rules(9, _HEADERS[header], *caged)
