"""The built-in ways to rate a partition, as whole numbers so that ties are exact."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

SHORTEST = 2048  # of a table of weights, so that most jobs share one
RATINGS = ("knuth", "expected_size", "most_parts", "entropy")
SHAPE = "shape"  # random weights, whose sum tells partitions with different sizes apart


class Rating(NamedTuple):
    """A guess costs the sum, or else the largest, of its parts' weights. Lower is better."""

    weights: NDArray[np.int64]  # by the size of a part
    by_largest: bool

    def costs(self, sizes: NDArray[np.integer]) -> NDArray[np.int64]:
        weights = self.weights.take(sizes)
        return weights.max(axis=-1) if self.by_largest else weights.sum(axis=-1)


def rating(name: str, num_codes: int) -> Rating:
    return _rating(name, max(1 << (num_codes + 1).bit_length(), SHORTEST))


@lru_cache(maxsize=8)
def _rating(name: str, length: int) -> Rating:
    n = np.arange(length, dtype=np.int64)
    weights = {
        "knuth": lambda: n,
        "expected_size": lambda: n * n,
        "most_parts": lambda: np.maximum(n - 1, 0),
        "entropy": lambda: n * _logarithms(length),
        SHAPE: lambda: np.random.default_rng(0).integers(2**56, size=length) * (n > 0) // 256,
    }[name]()
    return Rating(weights, name == "knuth")


def _logarithms(length: int) -> NDArray[np.int64]:
    """Fixed-point log2, summed over prime factors, so that equal products have equal sums."""
    n = np.arange(length)
    factor = n.copy()
    for divisor in range(math.isqrt(length), 1, -1):
        factor[divisor * divisor :: divisor] = divisor
    logs = np.zeros(length, np.int64)
    for bit in range(1, length.bit_length()):
        band = slice(1 << bit, 2 << bit)
        of_prime = np.rint(np.log2(factor[band]) * 2**35).astype(np.int64)
        logs[band] = of_prime + logs[n[band] // factor[band]]
    return logs
