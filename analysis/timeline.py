"""Color over the years."""

from collections import defaultdict

import numpy as np
import pandas as pd

from versehue.analysis.birank import Array, shares
from versehue.analysis.projection import colored_works
from versehue.analysis.ranks import DECIMALS
from versehue.analysis.resampling import bootstrap_interval, check_draws
from versehue.errors import NotFoundError, VersehueError
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.scope import Lens, Selection

_MOST_PERIODS = 16
_STEPS = (1, 2, 5, 10, 25, 50, 100, 250)


def timeline(
    tx: Transaction, selection: Selection, lens: Lens, step: int | None, resamples: int, seed: int
) -> pd.DataFrame:
    check_draws(resamples, "resamples", seed)
    if step is not None and not 1 <= step <= 1000:
        raise VersehueError(f"A period is 1 to 1000 years long, not {step}. Try --step 10.")
    works, weights = colored_works(tx, selection, lens)
    dated = {row: work["year"] for row, work in enumerate(works) if work["year"] is not None}
    if not dated:
        raise NotFoundError("None of these poems has a year. Ingest them with --year, or from a table of years.")
    span = max(dated.values()) - min(dated.values())
    step = step or next((size for size in _STEPS if span < size * _MOST_PERIODS), 1000)
    colors, periods = word_nodes.colors(tx), defaultdict(list)
    for row, year in dated.items():
        periods[year // step * step].append(row)
    rows = [
        (start, start + step - 1, color, *numbers, len(members))
        for start, members in sorted(periods.items())
        for color, numbers in zip(colors, _shares_and_interval(weights[members], resamples, seed), strict=True)
    ]
    frame = pd.DataFrame(rows, columns=["start", "end", "color", "share", "low", "high", "poems"])
    frame = frame.assign(**tx.state.provenance)
    undated = len(works) - len(dated)
    frame.attrs["notes"] = [f"{undated:,} poem(s) have no year, and play no part."] if undated else []
    frame.attrs["poets"] = sorted({works[row]["author"] for row in dated})
    return frame


def _shares_and_interval(weights: Array, resamples: int, seed: int) -> Array:
    low, high = bootstrap_interval(lambda copies: shares(copies @ weights), len(weights), resamples, seed)
    return np.stack([shares(weights.sum(axis=0)), low, high], axis=1).round(DECIMALS)
