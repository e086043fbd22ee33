"""How much color groups of poems have, and how light, saturated and warm it is."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

import numpy as np
import pandas as pd

from versehue.analysis import designs, jackknife, projection
from versehue.analysis.birank import Array
from versehue.analysis.designs import Codes
from versehue.analysis.groups import grouped
from versehue.analysis.measures import HEADINGS, Measured, measured
from versehue.analysis.projection import DECIMALS
from versehue.analysis.resampling import FEWEST
from versehue.graph.connection import Row, Transaction
from versehue.progress import checkpoint
from versehue.scope import KINDS, Lens, Measure, Selection

Name = TypeVar("Name")
NO_INTERVAL = f"Where an interval is missing, there are fewer than {FEWEST} poems."


def by_group(tx: Transaction, selection: Selection, lens: Lens, measure: Measure, by: str) -> pd.DataFrame:
    by, groups = grouped(tx, selection, by)
    frame = table(tx, groups, lens, measure).rename(columns={"": by})
    frame.attrs["notes"] = [NO_INTERVAL] * bool(frame["low"].isna().any())
    return frame


def table(tx: Transaction, groups: Mapping[Name, Sequence[Row]], lens: Lens, measure: Measure) -> pd.DataFrame:
    """The amount or the tone of each group, whose name is in a column without a heading."""
    works, rows = pooled(groups)
    found = measured(tx, projection.colored_network(tx, [work["id"] for work in works], lens), measure)
    (label, value), by_kind = HEADINGS[measure], found.by_kind() if measure == Measure.AMOUNT else None
    records: list[tuple[object, ...]] = []
    for name, own, numbers, poets in estimates(found, works, rows):
        counts = found.counts[own].sum(axis=0).astype(int).tolist()
        if by_kind is None:
            counts = counts[:1] * len(numbers)
        else:
            numbers = np.column_stack([numbers, by_kind[own].sum(axis=0) / (found.poems.sizes[own].sum() or np.inf)])
        sizes = len(own), poets, int(found.network.usage.tokens[own].sum())
        each = zip(found.names, counts, numbers.round(DECIMALS).tolist(), strict=True)
        records += [(name, column, count, *cells, *sizes) for column, count, cells in each]
    columns = [
        "",
        label,
        "count",
        value,
        "low",
        "high",
        *(() if by_kind is None else KINDS),
        "poems",
        "poets",
        "tokens",
    ]
    return pd.DataFrame(records, columns=columns).assign(**tx.state.provenance)


def pooled(groups: Mapping[Name, Sequence[Row]]) -> tuple[list[Row], dict[Name, Codes]]:
    """The works of all groups, each once, and the places of each group's among them."""
    works = list({work["id"]: work for own in groups.values() for work in own}.values())
    places = {work["id"]: place for place, work in enumerate(works)}
    return works, {name: np.array([places[work["id"]] for work in own], np.intp) for name, own in groups.items()}


def estimates(
    found: Measured, works: Sequence[Row], rows: Mapping[Name, Codes]
) -> Iterator[tuple[Name, Codes, Array, int]]:
    """Each group's name and rows, a value and its interval for each of the measure's names, and its poets' number."""
    poets = designs.poets_of(works)[0]
    for name, own in rows.items():
        checkpoint()
        poems = found.poems[own]
        ratios = poems.ratios if poems.sizes.any() or found.measure == Measure.AMOUNT else poems.ratios * np.nan
        numbers = np.column_stack([ratios, *jackknife.interval(designs.independent(poets[own], poems))])
        yield name, own, numbers, len(set(poets[own].tolist()))
