"""NumPy's `.npy` files."""

import io
import math
import sys
from collections.abc import Iterator
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from .._kinds import as_batch
from .._text.found import Damage, Run, patched, refusal
from .._text.reading import Reading

NPY_MAGIC = b"\x93NUMPY"

_LONGEST_HEADER = 1 << 14


def scan_npy(chunks: Iterator[bytes], reading: Reading) -> Iterator[Run | Damage]:
    """Read an array of any kind that `solve` takes, except one of pickled objects."""
    if reading.column is not None:
        raise refusal(f"column {reading.column!r} was asked for, but this is not a table")
    array, rules = _load(chunks), reading.stated
    if array.dtype == np.bool_ and array.shape[-3:] == (cube := (*rules.shape, len(rules.digits))):
        yield Run(array.reshape(-1, *cube), rules)
    else:
        yield from scan_cells(array, reading)


def scan_cells(array: object, reading: Reading) -> Iterator[Run | Damage]:
    """Read an array or a table that holds nothing but puzzles."""
    rules, size = reading.stated, len(reading.stated.digits)
    try:
        batch = as_batch(array, rules, givens_for="read")
    except TypeError as error:
        raise refusal(str(error)) from None
    for start, stop in batch.spans():
        grids = batch.chunk(start, stop).givens.reshape(-1, *rules.shape)
        malformed = np.flatnonzero(grids.max(axis=(1, 2)) > size).tolist()
        causes = (Damage(str(batch.describe(start + row))) for row in malformed)
        yield from patched(Run(grids, rules), malformed, lambda _: [next(causes)])  # noqa: B023


def npy_header(shape: tuple[int, ...]) -> bytes:
    """What goes before the bytes of a uint8 array. `numpy.save` cannot write to a pipe."""
    header = io.BytesIO()
    npy.write_array_header_1_0(header, {"descr": "|u1", "fortran_order": False, "shape": shape})
    return header.getvalue()


def _load(chunks: Iterator[bytes]) -> NDArray[Any]:
    """Like `numpy.load`, but memory is taken only as data arrives, whatever the header claims."""
    data = bytearray()
    while len(data) < _LONGEST_HEADER and (chunk := next(chunks, b"")):
        data += chunk
    header = io.BytesIO(data[:_LONGEST_HEADER])
    try:
        is_first_version = npy.read_magic(header) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, is_fortran, dtype = read_header(header)
    except (ValueError, TypeError, SyntaxError, TokenError, RecursionError, MemoryError) as error:
        raise refusal(f"the .npy header is damaged: {error}") from None
    if dtype.kind not in "biufSU" or not dtype.itemsize:
        raise refusal(f"an array of {dtype} cannot be read: save numbers or strings")

    end = header.tell() + math.prod(shape) * dtype.itemsize
    while len(data) <= end and (chunk := next(chunks, b"")):
        data += chunk
    if len(data) != end:
        raise refusal(f"the .npy file is not the size of its shape, {shape}")
    if dtype.kind == "U":  # NumPy would pass any number to Python as a character.
        codes = np.frombuffer(data, f"{dtype.byteorder}u4", offset=header.tell())
        if codes.max(initial=0) > sys.maxunicode:
            raise refusal("the .npy file's strings are damaged")
    try:
        return np.ndarray(shape, dtype, data, header.tell(), order="F" if is_fortran else "C")
    except (ValueError, TypeError) as error:
        raise refusal(f"the .npy header is damaged: {error}") from None
