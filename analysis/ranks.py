"""Each poet's centralities, as they are stored in the graph."""

from collections.abc import Mapping, Sequence

import numpy as np

from versehue.analysis.birank import Array, birank, shares
from versehue.graph import projection
from versehue.graph.connection import Row, Transaction
from versehue.scope import STUDY_LENS, Lens, Normalizer

# A color's name or a work's id, its centrality, and its share of its side's total.
Rank = tuple[str, float, float]
_DECIMALS = 13  # hides the last bits, in which one processor's arithmetic differs from another's


def rank_groups(
    tx: Transaction,
    groups: Mapping[str, Sequence[str]],
    lens: Lens,
    normalizer: Normalizer,
    priors: Mapping[str, float] | None = None,
    is_most: bool = False,
) -> dict[str, dict[str, list[Rank]]]:
    """The ranks of "colors" and "works" in each group of work ids. A node that `priors` lacks has 1."""
    colors = list(projection.colors(tx))
    ordered = {name: sorted(ids) for name, ids in groups.items()}
    weights = projection.matrix(tx, [work for ids in ordered.values() for work in ids], lens, is_most)
    blocks = np.split(weights, np.cumsum([len(ids) for ids in ordered.values()]))
    ranked = {}
    for (name, ids), block in zip(ordered.items(), blocks, strict=False):
        given = priors if block.any() else None
        found = birank(block, normalizer, _prior(given, ids), _prior(given, colors))
        ranked[name] = {"colors": _ranks(colors, found.colors), "works": _ranks(ids, found.works)}
    return ranked


def store(
    tx: Transaction,
    poets: Mapping[str, Sequence[str]],
    lens: Lens = STUDY_LENS,
    normalizer: Normalizer = Normalizer.BIRANK,
    is_most: bool = False,
) -> None:
    """Rank each poet's works, given by id, and write the result as an Analysis."""
    settings = _settings(tx, lens, normalizer) | {key: tx.settings[key] for key in ("lexicon", "lexicon_version")}
    ranked = rank_groups(tx, poets, lens, normalizer, is_most=is_most)
    analyses = [{"settings": settings | {"author": name}, **sides} for name, sides in ranked.items()]
    tx.write("ranks/write", analyses=analyses)


def stored(
    tx: Transaction, authors: Sequence[str], lens: Lens, normalizer: Normalizer, side: str
) -> dict[str, list[Rank]]:
    """One side of the analyses that these poets have under these settings."""
    settings = _settings(tx, lens, normalizer)
    rows = tx.read("ranks/read", authors=list(authors), settings=settings, of_works=side == "works")
    return {row["author"]: row["ranks"] for row in rows}


def _settings(tx: Transaction, lens: Lens, normalizer: Normalizer) -> Row:
    return projection.study_lens(tx, lens).chosen() | {"normalizer": str(normalizer)}


def _prior(priors: Mapping[str, float] | None, names: Sequence[str]) -> Array | None:
    return np.array([priors.get(name, 1.0) for name in names], dtype=np.float64) if priors else None


def _ranks(names: Sequence[str], values: Array) -> list[Rank]:
    rows = zip(names, values.round(_DECIMALS).tolist(), shares(values).round(_DECIMALS).tolist(), strict=True)
    return [row for row, value in zip(rows, values, strict=True) if value > 0]
