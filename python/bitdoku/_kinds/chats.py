"""Chat messages as answers. A conversation stands for the text of its last assistant turn."""

import math
import operator
from collections.abc import Mapping
from typing import Any

import numpy as np

from .columns import fetch_from
from .containers import as_list
from .objects import Puzzle

_ASSISTANT = ("assistant", "model", "gpt")
_NO_CHATS = (str, bytes, float, type(None), Puzzle)
_DEEPEST_NESTING = 16


def without_chats(answers: Any, depth: int = _DEEPEST_NESTING) -> Any:
    """The answers, with a text in the place of each conversation or lone message."""
    if type(answers) is str:
        return answers
    if _role(answers):
        return _last_turn([answers])
    entries = _entries(answers) if depth else None
    if not entries:
        return answers
    if _role(entries[0]):
        return _last_turn(entries)
    # Many grids or texts are passed by without a step in Python for each.
    leaf = entries[0]
    for _ in range(depth):
        if isinstance(leaf, list | tuple) and leaf:
            leaf = leaf[0]
    is_numeric = isinstance(leaf, np.ndarray) and leaf.dtype != object
    is_numeric |= isinstance(leaf, int) or (isinstance(leaf, float) and not math.isnan(leaf))
    if is_numeric or all(issubclass(kind, _NO_CHATS) for kind in set(map(type, entries))):
        return answers
    changed = [without_chats(entry, depth - 1) for entry in entries]
    return answers if all(map(operator.is_, changed, entries)) else changed


def _entries(answers: Any) -> list[Any] | tuple[Any, ...] | None:
    """The entries of a container that could hold messages."""
    if isinstance(answers, list | tuple):
        return answers
    if isinstance(answers, np.ndarray):
        return list(answers) if answers.dtype == object and answers.ndim else None
    if (fetch := fetch_from(answers)) and len(answers):
        first = as_list(fetch(0, 1))[0]
        if getattr(answers, "dtype", None) == np.dtype(object) or _role(_first_of(first)):
            return as_list(fetch(0, len(answers)))
    return None


def _first_of(entry: Any) -> Any:
    return entry[0] if isinstance(entry, list | np.ndarray) and len(entry) else entry


def _role(message: object) -> object:
    role = type(message) not in (str, list) and _field(message, "role", "from")
    return role if isinstance(role, str) else None


def _field(record: object, *names: str) -> Any:
    """The first of some keys or attributes that a record has."""
    for name in names:
        value = record.get(name) if isinstance(record, Mapping) else getattr(record, name, None)
        if value is not None:
            return value
    return None


def _last_turn(messages: list[Any] | tuple[Any, ...]) -> str:
    turn = next((each for each in reversed(messages) if _role(each) in _ASSISTANT), None)
    content = _field(turn, "content", "value", "parts")
    parts = content if isinstance(content, list | tuple | np.ndarray) else [content]
    texts = (part if isinstance(part, str) else _text_of(part) for part in parts)
    return "\n".join(text for text in texts if isinstance(text, str))


def _text_of(part: object) -> object:
    """The text of a part of a message, unless it is thinking or a tool's."""
    is_said = _field(part, "type") in (None, "text", "output_text") and not _field(part, "thought")
    return _field(part, "text") if is_said else None
