"""What stands above a puzzle. It goes wherever the puzzle goes, and is no part of it."""

import reprlib
from collections.abc import Callable
from typing import NamedTuple


class Heading(NamedTuple):
    """A title and an author, of which there is at least one."""

    title: str | None = None
    author: str | None = None


def heading_of(title: object, author: object, old: Heading | None = None) -> Heading | None:
    """A heading with these in place of the old ones. None keeps one, and "" takes it away."""
    if title is None and author is None:
        return old
    texts = []
    for name, text, before in zip(Heading._fields, (title, author), old or Heading(), strict=True):
        if not isinstance(text, str | None):
            raise TypeError(f"{name} must be a string, not {reprlib.repr(text)}")
        texts.append(before if text is None else str(text) or None)
    return Heading(*texts) if any(texts) else None


def heading_in(get: Callable[[str], object], old: Heading | None = None) -> Heading | None:
    """The heading among a record's values, of which only strings count."""
    title, author = (it if isinstance(it, str) and it else None for it in map(get, Heading._fields))
    return heading_of(title, author, old) if title or author else old


def as_field(text: str | None) -> str:
    """Text for a table: on one line, and behind an apostrophe if it could pass for a formula."""
    text = " ".join((text or "").split())
    return f"'{text}" if text.startswith(tuple("=+-@'")) else text
