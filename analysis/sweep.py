"""The paper's Table 5: color centralities at each threshold, with bootstrap intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.analysis.birank import Array, birank, resampled_colors, shares
from versehue.analysis.groups import group_by
from versehue.analysis.ranks import DECIMALS
from versehue.analysis.resampling import bootstrap_interval, check_draws
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.scope import Lens, Normalizer, Selection
from versehue.settings import PAPER_THRESHOLDS

COLUMNS = ("threshold", "rank", "color", "birank", "share", "low", "high")


def sweep(
    tx: Transaction,
    selection: Selection,
    lens: Lens,
    thresholds: Sequence[float],
    normalizer: Normalizer,
    by: str,
    resamples: int,
    seed: int,
) -> pd.DataFrame:
    check_draws(resamples, "resamples", seed)
    lenses = {
        threshold: replace(lens, threshold=threshold) for threshold in sorted(set(thresholds or PAPER_THRESHOLDS))
    }
    by, groups = group_by(tx, selection, by)
    colors, tables = list(word_nodes.colors(tx)), []
    for name, ids in groups.items():
        if len(lenses) > 1:
            found = projection.colored_network(tx, ids, lens)
            projections = {threshold: found.through(each).weights for threshold, each in lenses.items()}
        else:
            projections = {threshold: projection.weights(tx, ids, each) for threshold, each in lenses.items()}
        tables += [(name, *row, len(ids)) for row in rows_of(projections, colors, normalizer, resamples, seed)]
    if not tables:
        raise projection.no_edges(tx, lenses[min(lenses)])
    frame = pd.DataFrame(tables, columns=[by, *COLUMNS, "poems"])
    return frame.assign(normalizer=str(normalizer), seed=seed, **tx.state.provenance, share_of="birank")


def rows_of(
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
    numbers = np.stack([centralities, shares(centralities), low, high], axis=-1).round(DECIMALS)
    rows: list[tuple[object, ...]] = []
    for threshold, block in zip(projections, numbers.tolist(), strict=True):
        ranked = sorted(zip(colors, block, strict=True), key=lambda row: (-row[1][0], row[0]))
        rows += [(threshold, rank, color, *values) for rank, (color, values) in enumerate(ranked, 1) if values[0] > 0]
    return rows
