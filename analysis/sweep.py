"""The paper's Table 5 for one poet: color centralities at each threshold, with bootstrap intervals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from versehue.analysis.birank import Array, birank, resampled_colors, shares
from versehue.analysis.resampling import bootstrap_interval
from versehue.scope import Normalizer


@dataclass(frozen=True)
class Sweep:
    """Arrays of thresholds by colors. `low` and `high` bound the `share`."""

    birank: Array
    share: Array
    low: Array
    high: Array


def sweep(projections: Sequence[Array], normalizer: Normalizer, resamples: int, seed: int) -> Sweep:
    """`projections` has the same poems' weights at each threshold; each resample is used at all of them."""

    def resampled_shares(copies: Array) -> Array:
        return shares(np.stack([resampled_colors(weights, copies, normalizer) for weights in projections], axis=1))

    centralities = np.stack([birank(weights, normalizer).colors for weights in projections])
    low, high = bootstrap_interval(resampled_shares, len(projections[0]), resamples, seed)
    return Sweep(centralities, shares(centralities), low, high)
