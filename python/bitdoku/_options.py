"""The options of `generate` and its kin, checked and in their native form."""

import math
import numbers
import operator
import os
import sys
from collections.abc import Iterable, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict

Symmetry: TypeAlias = Literal["rotate180", "rotate90", "mirror", "flip", "diagonal"]
Variant: TypeAlias = Literal[
    "killer", "jigsaw", "thermo", "arrow", "kropki", "xv", "sandwich", "renban", "whispers"
]
Variants: TypeAlias = Variant | Iterable[Variant]
Clues: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "diabolical"] | float | Sequence[float]

DIFFICULTIES = {
    "easy": (1.0, 1.4),
    "medium": (1.5, 2.4),
    "hard": (2.5, 4.9),
    "diabolical": (5.0, math.inf),
}

_SEED_BYTES = 16
_NUMBERED_RESULTS = 2**64


class Limits(TypedDict, total=False):
    threads: int | None
    timeout: float | None
    progress: bool


class Origin(Limits, total=False):
    seed: SupportsIndex | None
    start: SupportsIndex


def _whole(name: str, value: Any) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None


def is_lenient(errors: object, word: str) -> bool:
    """Whether `errors` is the word that keeps a bad puzzle's place, and not "raise"."""
    if errors not in ("raise", word):
        raise ValueError(f"errors must be 'raise' or {word!r}, not {errors!r}")
    return errors == word


def natural(name: str, value: object) -> int:
    number = _whole(name, value)
    if number < 0:
        raise ValueError(f"{name} must be 0 or more, not {number}")
    return number


def check_fits(grids: int, size: int) -> None:
    """Below this size NumPy raises MemoryError itself; above it, other errors."""
    if grids * size**2 > sys.maxsize:
        raise MemoryError("that many grids do not fit in memory")


def origin(seed: object, start: object, count: int) -> tuple[int, int]:
    """The 128-bit key for a seed, and the first result's number. See docs/internals/seeds.md."""
    first = natural("start", start)
    if first + max(count, 1) > _NUMBERED_RESULTS:
        raise ValueError("results are numbered below 2**64: start is too large")
    if seed is None:
        return int.from_bytes(os.urandom(_SEED_BYTES)), first
    key = natural("seed", seed)
    if key.bit_length() > 8 * _SEED_BYTES:
        import hashlib

        key = int.from_bytes(hashlib.sha256(b"%x" % key).digest()[:_SEED_BYTES])
    return key, first


def _ends(name: str, value: Any) -> tuple[Any, Any]:
    """The ends of a range that is given as a pair, or as one number."""
    if isinstance(value, range):
        raise TypeError(f"{name} takes an inclusive pair (low, high), not {value!r}")
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        return value, value
    if len(ends := list(value)) != 2:
        raise ValueError(f"{name} must be a number or a pair (low, high), not {value!r}")
    return ends[0], ends[1]


def _narrow(name: str, low: float, high: float, *, top: int) -> tuple[float, float]:
    """Cut a range down to one from 0 to `top`, which is far beyond any that can be met."""
    if not low <= high:
        raise ValueError(f"{name} must be a pair (low, high) with low at most high")
    return min(max(low, 0), top), min(max(high, 0), top)


def clue_range(clues: object) -> tuple[int, int] | None:
    if clues is None:
        return None
    low, high = _narrow("clues", *(_whole("clues", end) for end in _ends("clues", clues)), top=9999)
    return int(low), int(high)


def rating_range(difficulty: object) -> tuple[int, int] | None:
    """The lowest and highest wanted rating, in tenths."""
    if difficulty is None:
        return None
    ends = DIFFICULTIES.get(difficulty) if isinstance(difficulty, str) else None
    ends = ends or _ends("difficulty", difficulty)
    if not all(isinstance(end, numbers.Real) for end in ends):
        names = ", ".join(map(repr, DIFFICULTIES))
        raise ValueError(f"difficulty must be {names} or a pair of ratings, not {difficulty!r}")
    # Rounding keeps 7.1 inside a range that ends at 7.1, even as a float32.
    low, high = _narrow("difficulty", *(round(10 * float(end), 3) for end in ends), top=255)
    return math.ceil(low), math.floor(high)


def variant_names(variant: object) -> list[str]:
    """The names in `variant`, of which there is at least one."""
    if isinstance(variant, str):
        variant = variant.replace(",", " ").split()
    names: list[Any] = list(variant) if isinstance(variant, Iterable) else [variant]
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"variant must be a name such as 'killer', or a list, not {variant!r}")
    if not names:
        raise ValueError("variant must name at least one, such as 'killer', or be None")
    return names
