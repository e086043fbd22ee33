"""The test of whether two groups differ in a ratio of sums, by shuffling whole poems or poets between them.

What is shuffled is the difference over its standard error: a shuffled plain difference is too sure of itself when
one group's poems are longer or fewer than the other's (Chung and Romano 2013).
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from versehue.analysis.birank import Array
from versehue.analysis.resampling import LEVEL, random_subsets

Mask = NDArray[np.bool_]

_LEAST_VARIANCE = 1e-12  # above rounding error, so that identical poems give a finite statistic
_TIE = 1e-6


@dataclass(frozen=True)
class Differences:
    """One value for each column. The interval holds every difference that the test would not reject."""

    difference: Array
    low: Array
    high: Array
    p: Array
    p_adjusted: Array

    @classmethod
    def of(
        cls, difference: Array, margin: Array, p: Array, most: float = math.inf, has_total: bool = False
    ) -> "Differences":
        """No difference can be larger than `most`."""
        low, high = np.clip([difference - margin, difference + margin], -most, most)
        return cls(difference, low, high, p, holm(p, has_total))


def shuffle(values: Array, sizes: Array, in_a: Mask, permutations: int, seed: int) -> tuple[Array, Array, Array]:
    """For each column, the difference in its sum over that of `sizes`, its 95% margin, and p."""
    terms = _terms(values, sizes[:, None])
    totals, size = terms.sum(axis=0), min(in_a.sum(), (~in_a).sum())
    (difference,), (error,) = _difference(in_a[None].astype(np.float64) @ terms, totals)
    sums = (subsets @ terms for subsets in random_subsets(len(values), int(size), permutations, seed))
    shuffled = np.concatenate([np.abs(np.divide(*_difference(block, totals))) for block in sums])
    p = (1 + (shuffled >= np.abs(difference / error) * (1 - _TIE) - _TIE).sum(axis=0)) / (1 + permutations)
    rank = permutations - math.ceil(LEVEL * (permutations + 1)) + 1
    margin = np.partition(shuffled, rank, axis=0)[rank] * error
    return difference, margin + np.inf if least_p(in_a) >= LEVEL else margin, p


def holm(p: Array, has_total: bool = False) -> Array:
    """p-values corrected for there being several (Holm 1979). A total, which is first, counts as much as all the rest.

    >>> holm(np.array([0.01, 0.04, 0.03])), holm(np.array([0.01, 0.04, 0.03]), has_total=True)
    (array([0.03, 0.06, 0.06]), array([0.02, 0.06, 0.06]))
    """
    weights = np.ones(len(p))
    weights[0] = max(len(p) - 1, 1) if has_total else 1
    order = np.argsort(p / weights, kind="stable")
    stepped = np.maximum.accumulate((p / weights)[order] * np.cumsum(weights[order][::-1])[::-1])
    return np.asarray(np.minimum(stepped, 1)[np.argsort(order)])


def least_p(in_a: Mask) -> float:
    """That of the most marked difference that groups of these sizes could have."""
    rows, size = len(in_a), int(min(in_a.sum(), (~in_a).sum()))
    return (2 if 2 * size == rows else 1) / math.comb(rows, min(size, 30))


def _terms(values: Array, sizes: Array) -> Array:
    """For each row, the terms whose sums over a group give its ratios and their variances."""
    # Measured from the common ratios, the sums below lose fewer digits.
    excess = values - sizes * values.sum(axis=0) / sizes.sum()
    return np.hstack([excess, excess**2, excess * sizes, sizes, sizes**2])


def _difference(sums: Array, totals: Array) -> tuple[Array, Array]:
    (a, variance_a), (b, variance_b) = _ratio(sums), _ratio(totals - sums)
    return a - b, np.sqrt(np.maximum(variance_a + variance_b, _LEAST_VARIANCE))


def _ratio(sums: Array) -> tuple[Array, Array]:
    """A ratio of sums, and its variance over rows by the delta method."""
    excess, squares, products = np.split(sums[:, :-2], 3, axis=1)
    size, size_squares = sums[:, -2:-1], sums[:, -1:]
    ratio = excess / size
    return ratio, (squares - 2 * ratio * products + ratio**2 * size_squares) / size**2
