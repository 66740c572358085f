"""ISS's text as a tree of items, and the forms of their arguments."""

import base64
import re
import reprlib
import string
from collections.abc import Sequence
from typing import TypeAlias

from ..._shape import look_up

Item: TypeAlias = tuple[str, list[str], Sequence["Item"]]
"""A type, its arguments and its children."""

_BRACKETS = {"Or", "And", "Replicate", "End"}
_DEEPEST = 70
"""Enough for our own links, in which each `AnyOf` is an Or and an And."""
_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_BITS = {ord(letter): f"{value:06b}" for value, letter in enumerate(_ALPHABET)}
_BASE64 = re.compile(r"[\w-]*", re.ASCII)
_NUMBER = re.compile(r"-?[0-9]{1,9}")
_SMALL = {str(number): number for number in range(100)}


def parse(text: str) -> list[Item]:
    """The items of a text that has no comments."""
    before, *parts = "".join(text.split()).split(".")
    if before:
        raise ValueError(f"ISS text starts with a dot, not {reprlib.repr(before)}")
    items: list[Item] = []
    outer: list[list[Item]] = []
    for part in parts:
        arguments = part.split("~")
        if (kind := arguments.pop(0)) not in _BRACKETS:
            items.append((kind or "Given", arguments, ()))
        elif kind != "End":
            outer.append(items)
            items = []
            outer[-1].append((kind, arguments, items))
            if len(outer) > _DEEPEST:
                raise ValueError(f"ISS's {kind} may be nested {_DEEPEST} deep")
        elif outer:
            items = outer.pop()
        else:
            raise ValueError("the ISS text has an End that closes nothing")
    if outer:
        raise ValueError(f"ISS's {outer[-1][-1][0]} has no End, so the text may be cut short")
    return items


def number(text: str) -> int:
    if (known := _SMALL.get(text)) is not None:
        return known
    if not _NUMBER.fullmatch(text):
        raise ValueError(f"expected a whole number, not {reprlib.repr(text)}")
    return int(text)


def numbers(text: str) -> tuple[int, ...]:
    parts = text.split("_")
    try:
        return look_up(_SMALL, parts)
    except KeyError:
        return tuple(map(number, parts))


def segments(arguments: list[str]) -> list[list[str]]:
    """The parts between dashes, empty ones too."""
    parts: list[list[str]] = [[]]
    for argument in arguments:
        if argument == "-":
            parts.append([])
        else:
            parts[-1].append(argument)
    return parts


def lines(arguments: list[str]) -> list[tuple[str | None, list[str]]]:
    """The lines that share a table or a machine, each with its name in quotation marks."""
    found: list[tuple[str | None, list[str]]] = []
    name, start = None, 0
    for at, argument in enumerate([*arguments, ""]):
        if not argument or argument[0] == "_":
            if start < at:
                found.append((name, arguments[start:at]))
            start = at + 1
            if argument:
                name = f'"{unquoted(argument[1:])[:100]}"' if argument[1:] else None
    return found


def unquoted(text: str) -> str:
    if "%" not in text:
        return text
    import urllib.parse

    return urllib.parse.unquote(text)


def bits_of(text: str) -> str:
    """The bits of each character of base64, highest first."""
    if not _BASE64.fullmatch(text):
        raise ValueError(f"{reprlib.repr(text)} is not base64")
    return text.translate(_BITS)


def read_mask(text: str) -> int:
    """A bit string, whose first character has the lowest bits."""
    return int("0" + bits_of(text[::-1]), 2)


def write_mask(mask: int) -> str:
    return "".join(_ALPHABET[mask >> at & 63] for at in range(0, max(mask.bit_length(), 1), 6))


def write_bits(bits: str) -> str:
    """Undo `bits_of`, with zeros up to a whole byte."""
    bits += "0" * (-len(bits) % 8)
    return write_base64(int(bits, 2).to_bytes(len(bits) // 8))


def read_base64(text: str) -> str:
    try:
        bare = text.rstrip("=")
        return base64.b64decode(bare + "=" * (-len(bare) % 4), "-_", True).decode()
    except ValueError:
        raise ValueError(f"{reprlib.repr(text)} is not base64") from None


def write_base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
