"""Intervals and a t-test for a ratio of sums, by leaving out one poem or one poet at a time.

Counts of words are taken on the scale of their square roots. There, a group that happens to have little of a color
does not also seem to vary little, which is what makes other tests too sure of themselves about rare colors.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from versehue.analysis.birank import Array
from versehue.analysis.resampling import FEWEST, LEVEL

# What is left of that effect on the square root's scale, as a power of the group's shortfall; set by simulation.
SKEW = 0.5
_LEAST_VARIANCE, _LEAST_P = 1e-24, 1e-10


@dataclass(frozen=True)
class Sample:
    """Each column of `values` over `sizes` is one quantity, and each row a poem or a poet.

    `grains` has each row's size times what one word adds to it. It is None for what is no count of words.
    """

    values: Array
    sizes: Array
    grains: Array | None

    def __getitem__(self, rows: NDArray[np.bool_] | NDArray[np.intp] | slice) -> "Sample":
        return Sample(self.values[rows], self.sizes[rows], None if self.grains is None else self.grains[rows])

    def summed(self, into: NDArray[np.intp]) -> "Sample":
        """With each row added to the row that `into` gives it."""
        values = np.column_stack([np.bincount(into, column) for column in self.values.T]).astype(np.float64)
        sizes = np.bincount(into, self.sizes).astype(np.float64)
        return Sample(values, sizes, None if self.grains is None else np.bincount(into, self.grains).astype(np.float64))

    @property
    def ratios(self) -> Array:
        return np.asarray(self.values.sum(axis=0) / (self.sizes.sum() or np.inf))

    @property
    def step(self) -> float:
        """What one more word would add to a ratio."""
        return 0 if self.grains is None else float(self.grains.sum() / self.sizes.sum() ** 2)


def effective(sizes: Array) -> float:
    """How many of equal size would tell as much as these (Kish's effective sample size)."""
    return float(sizes.sum() ** 2 / (sizes @ sizes)) if sizes.any() else 0


def interval(sample: Sample) -> tuple[Array, Array]:
    """The ends of the ratios' 95% intervals. Too few rows have none, which shows as NaN."""
    from scipy.special import stdtrit

    ratios = sample.ratios
    if np.count_nonzero(sample.sizes) < FEWEST:
        return ratios * np.nan, ratios * np.nan
    variance = np.maximum((_deviations(sample) ** 2).sum(axis=0), sample.step / 4)
    margin = stdtrit(max(effective(sample.sizes) - 1, 1), 1 - LEVEL / 2) * np.sqrt(variance)
    if sample.grains is None:
        return ratios - margin, ratios + margin
    return (np.sqrt(ratios) - margin).clip(0) ** 2, (np.sqrt(ratios + sample.step) + margin) ** 2


def welch(a: Sample, b: Sample, pairs: int = 0, skew: float = SKEW / 2) -> tuple[Array, Array, Array]:
    """The difference in each ratio, its 95% margin, and p. The first `pairs` rows of both are of the same poets."""
    from scipy.special import stdtr, stdtrit

    common = (a.values.sum(axis=0) + b.values.sum(axis=0)) / (a.sizes.sum() + b.sizes.sum())
    (root_a, left_a, variance_a), (root_b, left_b, variance_b) = _side(a, common, skew), _side(b, common, skew)
    apart = variance_a + variance_b
    error = np.sqrt(np.maximum(apart - 2 * (left_a[:pairs] * left_b[:pairs]).sum(axis=0), _LEAST_VARIANCE))
    freedom_a, freedom_b = (max(effective(side.sizes) - 1, 1) for side in (a, b))
    freedom = apart**2 / (variance_a**2 / freedom_a + variance_b**2 / freedom_b)
    if pairs:
        part_a, part_b = a.sizes / a.sizes.sum(), b.sizes / b.sizes.sum()
        poets = effective(np.concatenate([part_a[:pairs] + part_b[:pairs], part_a[pairs:], part_b[pairs:]]))
        freedom = np.minimum(freedom, max(poets - 1, 1))
    difference, margin = a.ratios - b.ratios, stdtrit(freedom, 1 - LEVEL / 2) * error
    gap = np.where(np.sign(root_a - root_b) == np.sign(difference.round(11)), np.abs(root_a - root_b), 0)
    if a.grains is not None:
        margin = margin * (root_a + root_b) + np.abs(difference - (root_a**2 - root_b**2))
    return difference, margin, np.maximum(2 * stdtr(freedom, -gap / error), _LEAST_P)


def _side(sample: Sample, common: Array, skew: float) -> tuple[Array, Array, Array]:
    """Its ratios on the scale of the test, how far each row moves them, and their variance."""
    ratios, deviations, half = sample.ratios, _deviations(sample), sample.step / 2
    if sample.grains is not None:
        # A group without one word of a color may well have come near to one.
        ratios = np.where(common > half, np.maximum(ratios, half), ratios)
        deviations *= np.maximum(common / np.maximum(ratios, half), 1) ** (skew / 2)
        ratios = np.sqrt(ratios)
    return ratios, deviations, np.maximum((deviations**2).sum(axis=0), max(half / 2, _LEAST_VARIANCE))


def _deviations(sample: Sample) -> Array:
    """Their squares add up to the variance."""
    rest, rows = sample.sizes.sum() - sample.sizes, np.count_nonzero(sample.sizes)
    without, ratios = (
        (sample.values.sum(axis=0) - sample.values) / np.where(rest > 0, rest, np.inf)[:, None],
        sample.ratios,
    )
    moved = without - ratios if sample.grains is None else np.sqrt(without.clip(0)) - np.sqrt(ratios)
    return np.asarray(moved * np.sqrt((rows - 1) / rows))
