"""Any kind of input as an array."""

import numpy as np
from numpy.typing import NDArray

from ._kinds import as_batch


def to_array(puzzles: object) -> NDArray[np.uint8]:
    """Return puzzles of any kind as a new uint8 array (..., 9, 9), with 0 for a blank."""
    batch = as_batch(puzzles, givens_for="to_array")
    return batch.all_grids().reshape(*batch.shape, 9, 9)
