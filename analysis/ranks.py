"""Which colors, and which works, are central to each poet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.analysis.birank import Array, birank, shares
from versehue.analysis.groups import group_by
from versehue.errors import unknown
from versehue.graph import analyses, word_nodes
from versehue.graph.analyses import Rank
from versehue.graph.connection import Transaction
from versehue.graph.selection import authors, select
from versehue.scope import Lens, Normalizer, Selection, several
from versehue.terms import color_name

DECIMALS = 13  # hides the last bits, in which one processor's arithmetic differs from another's
Groups = Mapping[str, Sequence[str]]


def rank(
    tx: Transaction,
    selection: Selection,
    lens: Lens,
    thresholds: Sequence[float] = (),
    normalizer: Normalizer = Normalizer.BIRANK,
    by: str = "author",
    of_works: bool = False,
    priors: Mapping[str, float] = {},
) -> pd.DataFrame:
    side, rows = "works" if of_works else "colors", []
    poets = authors(tx, several(selection.author))
    for asked in [replace(lens, threshold=threshold) for threshold in dict.fromkeys(thresholds)] or [lens]:
        each = asked.over(tx.state.lens)
        if by == "author" and not priors and not replace(selection, author=()):
            found = analyses.read(tx, poets, each, normalizer, side)
            if missing := [poet for poet in poets if poet not in found]:
                store(tx, missing, each, normalizer)
                found |= analyses.read(tx, missing, each, normalizer, side)
        else:
            by, groups = group_by(tx, selection, by)
            ranked = rank_groups(tx, groups, each, normalizer, _checked(tx, priors, groups))
            found = {group: sides[side] for group, sides in ranked.items()}
        if not any(found.values()):
            raise projection.no_edges(tx, each)
        for group, values in sorted(found.items()):
            rows += [(group, each.threshold, *rank) for rank in sorted(values, key=lambda r: (-r[1], r[0]))]
    frame = pd.DataFrame(rows, columns=[by, "threshold", "id" if of_works else "color", "birank", "share"])
    if of_works:
        frame.insert(3, "title", frame["id"].map({work["id"]: work["title"] for work in select(tx, selection)}))
    return frame.assign(**tx.state.provenance)


def store(tx: Transaction, poets: Sequence[str], lens: Lens, normalizer: Normalizer = Normalizer.BIRANK) -> None:
    """Rank these poets' works, and write each result as an Analysis."""
    _, groups = group_by(tx, Selection(author=poets), "author")
    analyses.write(tx, rank_groups(tx, groups, lens, normalizer, {}), lens, normalizer)


def refresh(tx: Transaction) -> None:
    """Rank the poets whose analysis a change has taken away."""
    if poets := analyses.unranked(tx):
        store(tx, poets, tx.state.lens)


def rank_groups(
    tx: Transaction, groups: Groups, lens: Lens, normalizer: Normalizer, priors: Mapping[str, float]
) -> dict[str, dict[str, list[Rank]]]:
    """The ranks of "colors" and "works" in each group of work ids. A node that `priors` lacks has 1."""
    colors = list(word_nodes.colors(tx))
    weights = projection.weights(tx, [work for ids in groups.values() for work in ids], lens)
    blocks = np.split(weights, np.cumsum([len(ids) for ids in groups.values()]))
    ranked = {}
    for (name, ids), block in zip(groups.items(), blocks, strict=False):
        given = priors if block.any() else {}
        found = birank(block, normalizer, _prior(given, ids), _prior(given, colors))
        ranked[name] = {"colors": _ranks(colors, found.colors), "works": _ranks(ids, found.works)}
    return ranked


def _checked(tx: Transaction, priors: Mapping[str, float], groups: Groups) -> dict[str, float]:
    colors, ids = word_nodes.colors(tx), {work for members in groups.values() for work in members}
    given = {name if name in ids else color_name(name): prior for name, prior in priors.items()}
    for name in given:
        if name not in colors and name not in ids:
            raise unknown("color or work", name, colors)
    return given


def _prior(priors: Mapping[str, float], names: Sequence[str]) -> Array | None:
    return np.array([priors.get(name, 1.0) for name in names], dtype=np.float64) if priors else None


def _ranks(names: Sequence[str], values: Array) -> list[Rank]:
    rows = zip(names, values.round(DECIMALS).tolist(), shares(values).round(DECIMALS).tolist(), strict=True)
    return [row for row, value in zip(rows, values, strict=True) if value > 0]
