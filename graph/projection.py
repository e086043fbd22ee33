"""HAS_COLOR: the projection of works, words and colors onto works and colors. The sum is in cypher/projection/."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from versehue.graph import annotations, migration, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.progress import track

# A score is weight / (tokens + SHRINKAGE), as if every poem had a sonnet's worth of colorless words more.
# Being a constant, it lets a poem's score stay the same whatever else is in the study.
SHRINKAGE = 60
_WORKS_A_SUM = 3000


def project(tx: Transaction, ids: Collection[str] | None = None) -> None:
    """Bring HAS_COLOR up to date, for some works or all. Only what differs is written.

    From the colors' side the sum takes a sixth of the time for each work, but it is always over all of them.
    """
    if ids is None or (ids and 6 * len(ids) > migration.sizes(tx)["work"]):
        for color in track(colors := word_nodes.colors(tx), "Coloring poems", len(colors)):
            _project(tx, "projection/of_color", color=color)
        return
    listed = sorted(ids)
    for start in range(0, len(listed), _WORKS_A_SUM):
        _project(tx, "works/by_id", ids=listed[start : start + _WORKS_A_SUM])


def _project(tx: Transaction, source: str, **parameters: object) -> None:
    sums = tx.read("projection/compute", source, study=tx.state.lens.chosen(), shrinkage=SHRINKAGE, **parameters)
    new, old = _ties(sums), _ties(tx.read("projection/written", source, **parameters))

    def write(some: Sequence[tuple[str, str]]) -> None:
        for color, ties in groupby(some, itemgetter(0)):
            gone, made, changed = (list[tuple[object, ...]]() for _ in range(3))
            for tie in ties:
                (gone if tie not in new else changed if tie in old else made).append((tie[1], *new.get(tie, ())))
            if gone:
                annotations.delete_edges(tx, "projection/edges", color=color, rows=gone)
            for query, rows in (("projection/update", changed), ("projection/write", made)):
                if rows:
                    tx.write(query, color=color, rows=rows)

    tx.in_batches(sorted(tie for tie in new.keys() | old.keys() if new.get(tie) != old.get(tie)), write, lambda _: 2)


def _ties(rows: Iterable[Row]) -> dict[tuple[str, str], tuple[float, float]]:
    """Weights and scores, by color and work."""
    return {
        (row["color"], work): (weight, score)
        for row in rows
        for work, weight, score in zip(row["ids"], row["weights"], row["scores"], strict=True)
    }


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
