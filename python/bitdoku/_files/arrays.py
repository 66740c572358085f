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

from .. import _kinds
from .._text.found import Damage, Run, refusal

NPY_MAGIC = b"\x93NUMPY"

_LONGEST_HEADER = 1 << 14
_PUZZLES_A_RUN = 1 << 12


def scan_npy(chunks: Iterator[bytes]) -> Iterator[Run | Damage]:
    """Read an array of any kind that `solve` takes, except one of pickled objects."""
    array = _load(chunks)
    if array.dtype == np.bool_ and array.shape[-3:] == (9, 9, 9):
        yield Run(array.reshape(-1, 9, 9, 9), None)
        return
    try:
        batch = _kinds.as_batch(array, givens_for="read")
    except TypeError as error:
        raise refusal(str(error)) from None
    for first in range(0, batch.count, _PUZZLES_A_RUN):
        grids = batch.chunk(first, min(first + _PUZZLES_A_RUN, batch.count)).givens.reshape(
            -1, 9, 9
        )
        start = 0
        for bad in [*np.flatnonzero(grids.max(axis=(1, 2)) > 9), len(grids)]:
            if start < bad:
                yield Run(grids[start:bad], None)
            if bad < len(grids):
                yield Damage(str(batch.describe(first + bad)))
            start = bad + 1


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
