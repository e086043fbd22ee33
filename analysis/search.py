"""From colors to the poems that have most of them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.analysis.birank import shares
from versehue.errors import VersehueError
from versehue.graph.connection import Transaction
from versehue.graph.projection import best
from versehue.graph.selection import by_id, counted
from versehue.scope import KINDS, Lens, Selection

_WORDS_SHOWN = 8
_COLUMNS = ["id", "author", "title", "score", "words", "collection", "year", "tokens", *KINDS]


def poems(
    tx: Transaction, wanted: Mapping[str, float], unwanted: Sequence[str], selection: Selection, lens: Lens, limit: int
) -> pd.DataFrame:
    """`wanted` has each color's share in what is asked for."""
    if limit < 1 or not wanted:
        raise VersehueError("Ask for at least one color and one poem, such as: --color red --limit 10")
    if both := wanted.keys() & set(unwanted):
        raise VersehueError(f"{min(both).capitalize()} is both wanted and excluded. Drop one of the two.")
    ids = sorted(work["id"] for work in counted(tx, selection)) if selection else None
    if len(wanted) == 1 and not unwanted and ids is None and lens.over(tx.state.lens) == tx.state.lens:
        found = best(tx, next(iter(wanted)), min(limit, 2**31 - 1))
    else:
        found = _best_mixtures(tx, wanted, unwanted, ids, lens, limit)
    if not found and not projection.measure(tx, ids, lens, "score")[1].any():
        raise projection.no_edges(tx, lens)
    works, own = by_id(tx, found), projection.colored_network(tx, list(found), lens).of_colors(list(wanted))
    earned, parts = earning_words(own, wanted), shares(list(wanted.values()) @ own.weights_by_kind).round(10).tolist()
    rows = [
        works[work] | {"score": score, "words": earned[work]} | dict(zip(KINDS, by_kind, strict=True))
        for (work, score), by_kind in zip(found.items(), parts, strict=True)
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"year": "Int64"}).assign(**tx.state.provenance)


def _best_mixtures(
    tx: Transaction, wanted: Mapping[str, float], unwanted: Sequence[str], ids: list[str] | None, lens: Lens, limit: int
) -> dict[str, float]:
    ids, scores = projection.measure(tx, ids, lens, "score", [*wanted, *unwanted])
    # A geometric mean, so that plenty of one color cannot stand in for another.
    mixed = (scores[:, : len(wanted)] ** list(wanted.values())).prod(axis=1) - scores[:, len(wanted) :].sum(axis=1)
    return {ids[row]: float(mixed[row]) for row in np.argsort(-mixed, kind="stable")[:limit] if mixed[row] > 0}


def earning_words(network: projection.Network, wanted: Mapping[str, float]) -> dict[str, str]:
    earned: dict[str, dict[str, float]] = {work: {} for work in network.usage.ids}
    given = network.contributions()
    for work, lemma, color, weight in given[["id", "lemma", "color", "weight"]].itertuples(index=False):
        earned[work][lemma] = earned[work].get(lemma, 0) + weight * wanted[color]
    return {work: ", ".join(sorted(own, key=lambda lemma: -own[lemma])[:_WORDS_SHOWN]) for work, own in earned.items()}
