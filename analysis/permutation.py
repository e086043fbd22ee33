"""The test of whether two groups of poems differ in color, by shuffling whole poems between them.

A color's share is its part of all the weight of a group's poems. What is shuffled is the difference in
shares over its standard error: a shuffled plain difference is too sure of itself when one group's poems
are longer or fewer than the other's (Chung and Romano 2013).
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from versehue.analysis.birank import Array, shares
from versehue.analysis.resampling import FEWEST_POEMS, LEVEL, random_subsets

Mask = NDArray[np.bool_]

_LEAST_VARIANCE = 1e-12  # above rounding error, so that identical poems give a finite statistic
_TIE = 1e-6
_MOST_LONG_POEMS = 5
_TIMES_THE_USUAL = 4
_LONG_POEMS_PART = 0.2


@dataclass(frozen=True)
class Differences:
    """One value for each color. The interval holds every difference that the test would not reject."""

    difference: Array
    low: Array
    high: Array
    p: Array
    p_adjusted: Array


def compare(weights: Array, in_a: Mask, permutations: int, seed: int) -> Differences:
    """Group A against the other rows of `weights`. Every row needs some weight."""
    terms = _terms(weights)
    totals, size = terms.sum(axis=0), min(in_a.sum(), (~in_a).sum())
    (difference,), (error,) = _difference(in_a[None].astype(np.float64) @ terms, totals)
    sums = (subsets @ terms for subsets in random_subsets(len(weights), int(size), permutations, seed))
    shuffled = np.concatenate([np.abs(np.divide(*_difference(block, totals))) for block in sums])
    p = (1 + (shuffled >= np.abs(difference / error) * (1 - _TIE) - _TIE).sum(axis=0)) / (1 + permutations)
    rank = permutations - math.ceil(LEVEL * (permutations + 1)) + 1
    margin = np.partition(shuffled, rank, axis=0)[rank] * error
    if _least_p(in_a) >= LEVEL:
        margin += np.inf
    low, high = np.clip([difference - margin, difference + margin], -1, 1)
    return Differences(difference, low, high, p, holm(p))


def holm(p: Array) -> Array:
    """p-values corrected for there being several (Holm 1979).

    >>> holm(np.array([0.01, 0.04, 0.03]))
    array([0.03, 0.06, 0.06])
    """
    order = np.argsort(p, kind="stable")
    stepped = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.asarray(np.minimum(stepped, 1)[np.argsort(order)])


def effective_poems(weights: Array) -> float:
    """How many poems of equal weight would tell as much as these (Kish's effective sample size)."""
    sizes = weights.sum(axis=1)
    return float(sizes.sum() ** 2 / (sizes @ sizes))


def are_too_few(weights: Array, in_a: Mask) -> bool:
    """Whether a group is in effect a handful of poems, or no difference at all could pass Holm's correction."""
    fewest = min(effective_poems(weights[in_a]), effective_poems(weights[~in_a]))
    return round(fewest) < FEWEST_POEMS or _least_p(in_a) * weights.shape[1] >= LEVEL


def share_difference(weights: Array, in_a: Mask) -> Array:
    return np.asarray(shares(weights[in_a].sum(axis=0)) - shares(weights[~in_a].sum(axis=0)))


def signed_scale(weights: Array, in_a: Mask) -> Array:
    """For each poem, what a unit of its weight adds to a difference: 1 over its group's total, negative in B."""
    return np.asarray(np.where(in_a, 1 / weights[in_a].sum(), -1 / weights[~in_a].sum()), dtype=np.float64)


def poem_contributions(weights: Array, in_a: Mask) -> Array:
    """Poems by colors: how far each poem's departure from the common palette moves each difference.

    A column sums to that color's difference.
    """
    expected = np.outer(weights.sum(axis=1), shares(weights.sum(axis=0)))
    return np.asarray((weights - expected) * signed_scale(weights, in_a)[:, None])


def long_poems(weights: Array, group: Mask) -> list[int]:
    """The rows of the few outsize poems of a group, if together they hold a fifth of its weight or more."""
    sizes = weights.sum(axis=1) * group
    heaviest = np.argsort(-sizes, kind="stable")[:_MOST_LONG_POEMS]
    outsize = heaviest[sizes[heaviest] > _TIMES_THE_USUAL * np.quantile(sizes[group], 0.75, method="lower")]
    return [int(row) for row in outsize] if sizes[outsize].sum() >= _LONG_POEMS_PART * sizes.sum() else []


def _least_p(in_a: Mask) -> float:
    poems, size = len(in_a), int(min(in_a.sum(), (~in_a).sum()))
    return (2 if 2 * size == poems else 1) / math.comb(poems, size)


def _terms(weights: Array) -> Array:
    """For each poem, the terms whose sums over a group give its shares and their variances."""
    sizes = weights.sum(axis=1, keepdims=True)
    # Measured from the common palette, the sums below lose fewer digits.
    excess = weights - sizes * shares(weights.sum(axis=0))
    return np.hstack([excess, excess**2, excess * sizes, sizes, sizes**2])


def _difference(sums: Array, totals: Array) -> tuple[Array, Array]:
    (a, variance_a), (b, variance_b) = _share(sums), _share(totals - sums)
    return a - b, np.sqrt(np.maximum(variance_a + variance_b, _LEAST_VARIANCE))


def _share(sums: Array) -> tuple[Array, Array]:
    """A ratio of sums, and its variance over poems by the delta method."""
    excess, squares, products = np.split(sums[:, :-2], 3, axis=1)
    size, size_squares = sums[:, -2:-1], sums[:, -1:]
    share = excess / size
    return share, (squares - 2 * share * products + share**2 * size_squares) / size**2
