"""Color over the years."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from versehue.analysis import amounts, designs, projection
from versehue.analysis.birank import Array, shares
from versehue.analysis.jackknife import Sample
from versehue.analysis.ranks import DECIMALS
from versehue.analysis.resampling import bootstrap_interval, check_draws
from versehue.errors import NotFoundError, VersehueError
from versehue.graph import word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import counted
from versehue.scope import Lens, Measure, Selection

_MOST_PERIODS = 16
_STEPS = (1, 2, 5, 10, 25, 50, 100, 250)


def timeline(
    tx: Transaction, selection: Selection, lens: Lens, measure: Measure, step: int | None, resamples: int, seed: int
) -> pd.DataFrame:
    check_draws(resamples, "resamples", seed)
    if step is not None and not 1 <= step <= 1000:
        raise VersehueError(f"A period is 1 to 1000 years long, not {step}. Try --step 10.")
    works, weights = projection.colored_works(tx, selection, lens) if measure == Measure.SHARE else (None, None)
    works = works or counted(tx, selection)
    if not (dated := [work for work in works if work["year"] is not None]):
        raise NotFoundError("None of these poems has a year. Ingest them with --year, or add years as metadata.")
    span = max(work["year"] for work in dated) - min(work["year"] for work in dated)
    step = step or next((size for size in _STEPS if span < size * _MOST_PERIODS), 1000)
    periods = defaultdict(list)
    for work in sorted(dated, key=lambda work: work["year"] // step):
        periods[work["year"] // step * step].append(work)
    if weights is None:
        frame = amounts.table(tx, periods, lens, measure).rename(columns={"": "start"})
    else:
        frame = _shares(tx, periods, dict(zip((work["id"] for work in works), weights, strict=True)), resamples, seed)
    frame.insert(1, "end", frame["start"] + step - 1)
    undated = len(works) - len(dated)
    frame.attrs["notes"] = [f"{undated:,} poem(s) have no year, and play no part."] if undated else []
    frame.attrs["poets"] = sorted({work["author"] for work in dated})
    return frame


def _shares(
    tx: Transaction, periods: Mapping[int, Sequence[Row]], weights: Mapping[str, Array], resamples: int, seed: int
) -> pd.DataFrame:
    rows = []
    for start, works in periods.items():
        own, (poets, names) = np.array([weights[work["id"]] for work in works]), designs.poets_of(works)
        units = designs.independent(poets, Sample(own, own.sum(axis=1), None)).values
        numbers = np.column_stack([shares(own.sum(axis=0)), *_interval(units, resamples, seed)]).round(DECIMALS)
        each = zip(word_nodes.colors(tx), numbers, strict=True)
        rows += [(start, color, *cells, len(works), len(names)) for color, cells in each]
    frame = pd.DataFrame(rows, columns=["start", "color", "share", "low", "high", "poems", "poets"])
    return frame.assign(**tx.state.provenance, share_of="weight")


def _interval(weights: Array, resamples: int, seed: int) -> Array:
    return bootstrap_interval(lambda copies: shares(copies @ weights), len(weights), resamples, seed)
