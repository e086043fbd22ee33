"""HAS_COLOR: the projection of works, words and colors onto works and colors. The sum is in cypher/projection/."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from versehue.graph import annotations
from versehue.graph.connection import Transaction

# A score is weight / (tokens + SHRINKAGE), as if every poem had a sonnet's worth of colorless words more.
# Being a constant, it lets a poem's score stay the same whatever else is in the study.
SHRINKAGE = 60


def project(tx: Transaction, ids: Sequence[str]) -> None:
    """Write HAS_COLOR for works that have none."""
    if ids:
        tx.write("projection/write", ids=list(ids), study=tx.state.lens.chosen(), shrinkage=SHRINKAGE)


def clear(tx: Transaction, ids: Sequence[str]) -> None:
    if ids:
        annotations.delete_edges(tx, "projection/edges", ids=ids)


def stored(
    tx: Transaction, ids: Sequence[str] | None, colors: Sequence[str], measure: str
) -> tuple[list[str], NDArray[np.float64]]:
    """The "weight" or "score" of works, by colors. Without `ids`, of all that have these colors and are no reprints."""
    query = "projection/read_all" if ids is None else "projection/read_some"
    found = tx.read(query, ids=ids and list(dict.fromkeys(ids)), colors=list(colors), measure=measure)
    ids = sorted({work for row in found for work in row["ids"]}) if ids is None else list(ids)
    places = {work: place for place, work in enumerate(ids)}
    values = np.zeros((len(ids), len(colors)))
    for row in found:
        if row["color"] in colors:
            values[[places[work] for work in row["ids"]], colors.index(row["color"])] = row["values"]
    return ids, values[[places[work] for work in ids]]


def best(tx: Transaction, color: str, limit: int) -> dict[str, float]:
    """The scores of the poems with most of one color, by id."""
    return {row["id"]: row["score"] for row in tx.read("projection/best", color=color, limit=limit)}
