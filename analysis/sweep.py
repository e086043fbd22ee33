"""The paper's Table 5 for one poet: color centralities at each threshold, with bootstrap intervals."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from versehue.analysis.birank import Array, birank, resampled_colors, shares
from versehue.analysis.resampling import bootstrap_interval
from versehue.graph.usage import Usage
from versehue.scope import Normalizer

COLUMNS = ("threshold", "rank", "color", "birank", "share", "low", "high")
_DECIMALS = 13


def project(usage: Usage, poems: int, thresholds: Iterable[float]) -> dict[float, Array]:
    """The weights that the graph's projection gives at each threshold, from one reading of its edges."""
    from scipy import sparse

    counts = sparse.csr_array((usage.frequencies, (usage.works, usage.words)), shape=(poems, len(usage.lemmas)))
    return {threshold: np.asarray(counts @ (usage.z * (usage.z >= threshold))).round(10) for threshold in thresholds}


def sweep(
    projections: Mapping[float, Array], colors: Sequence[str], normalizer: Normalizer, resamples: int, seed: int
) -> list[tuple[object, ...]]:
    """Rows of COLUMNS for the colors that have an edge; `low` and `high` bound the share.

    `projections` has the same poems' weights at each threshold, and each resample is used at all of them.
    """
    networks = list(projections.values())

    def resampled_shares(copies: Array) -> Array:
        return shares(np.stack([resampled_colors(weights, copies, normalizer) for weights in networks], axis=1))

    centralities = np.stack([birank(weights, normalizer).colors for weights in networks])
    low, high = bootstrap_interval(resampled_shares, len(networks[0]), resamples, seed)
    numbers = np.stack([centralities, shares(centralities), low, high], axis=-1).round(_DECIMALS)
    rows: list[tuple[object, ...]] = []
    for threshold, block in zip(projections, numbers.tolist(), strict=True):
        ranked = sorted(zip(colors, block, strict=True), key=lambda row: (-row[1][0], row[0]))
        rows += [(threshold, rank, color, *values) for rank, (color, values) in enumerate(ranked, 1) if values[0] > 0]
    return rows
