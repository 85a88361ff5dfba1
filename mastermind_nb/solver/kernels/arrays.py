"""Arrays as the ranker and the search both need them. None of it needs numba."""

from typing import Any

import numpy as np

from ...core.codes import Codes

Array = Any

LINE = 64  # bytes


def aligned(size: int, dtype: Any = np.uint8) -> Array:
    """An empty array that starts on a cache line, so that no block straddles two."""
    spare = np.empty(size + LINE, dtype)
    start = -spare.ctypes.data % LINE // spare.itemsize
    return spare[start : start + size]


def places(codes: Codes) -> Array:
    """Each code as a number, so that numbers rise in colour order."""
    numbers = np.zeros(len(codes), np.int64)
    for peg in codes.T:
        numbers <<= 6
        numbers |= peg
    return numbers
