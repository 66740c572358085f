"""The `pattern=` of `generate`."""

import numpy as np

from ._kinds import as_single


def as_pattern(pattern: object) -> bytes:
    """A byte for each cell, not 0 for a clue, from a mask or from a puzzle of any kind."""
    if not isinstance(pattern, str) and (mask := np.asarray(pattern)).dtype != object:
        if mask.shape not in ((9, 9), (81,)):
            raise ValueError(f"pattern must be a (9, 9) mask, not of shape {mask.shape}")
        if mask.dtype == bool:
            return mask.tobytes()
    return as_single(pattern, "pattern=", candidates=False, classic=True).checked().givens.tobytes()
