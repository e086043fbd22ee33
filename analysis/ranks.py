"""Which colors, and which works, are central to each poet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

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
from versehue.scope import KINDS, Lens, Normalizer, Selection, several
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
    kinds: bool = False,
) -> pd.DataFrame:
    side, frames = "works" if of_works else "colors", []
    is_whole = by == "author" and not (priors or selection.is_void or replace(selection, author=None))
    for asked in [replace(lens, threshold=threshold) for threshold in dict.fromkeys(thresholds)] or [lens]:
        each = asked.over(tx.state.lens)
        if is_whole and not kinds and (each, normalizer) == (tx.state.lens, Normalizer.BIRANK):
            found = analyses.read(tx, authors(tx, several(selection.author)), each, normalizer, side)
        else:
            by, groups = group_by(tx, selection, by)
            ranked = rank_groups(tx, groups, each, normalizer, _checked(tx, priors, groups))
            found = {group: sides[side] for group, sides in ranked.items()}
            if is_whole:
                tx.afterwards.append(partial(_write, ranked=ranked, lens=each, normalizer=normalizer))
        if not any(found.values()):
            raise projection.no_edges(tx, each)
        rows: list[tuple[Any, ...]] = [
            (group, each.threshold, *rank)
            for group, values in sorted(found.items())
            for rank in sorted(values, key=lambda rank: (-rank[1], rank[0]))
        ]
        if kinds:
            parts = _parts_by_kind(tx, groups, each, of_works)
            rows = [(*row, *parts[row[0], row[2]]) for row in rows]
        columns = [by, "threshold", "id" if of_works else "color", "birank", "share", *(KINDS if kinds else ())]
        frames.append(pd.DataFrame(rows, columns=columns))
    frame = pd.concat(frames, ignore_index=True)
    if of_works:
        frame.insert(3, "title", frame["id"].map({work["id"]: work["title"] for work in select(tx, selection)}))
    return frame.assign(**tx.state.provenance)


def store(tx: Transaction, poets: Sequence[str], lens: Lens, normalizer: Normalizer = Normalizer.BIRANK) -> None:
    """Rank these poets' works, and write each result as an Analysis."""
    _, groups = group_by(tx, Selection(author=poets), "author")
    _write(tx, rank_groups(tx, groups, lens, normalizer, {}), lens, normalizer)


def refresh(tx: Transaction) -> None:
    """Rank the poets whose analysis a change has taken away."""
    if poets := analyses.unranked(tx):
        store(tx, poets, tx.state.lens)


def _write(tx: Transaction, ranked: Mapping[str, dict[str, list[Rank]]], lens: Lens, normalizer: Normalizer) -> None:
    """Only the analysis under the study's own settings has an edge to every work."""
    if (lens, normalizer) != (tx.state.lens, Normalizer.BIRANK):
        ranked = {poet: {"colors": sides["colors"]} for poet, sides in ranked.items()}
    analyses.write(tx, ranked, lens, normalizer)


def _parts_by_kind(tx: Transaction, groups: Groups, lens: Lens, of_works: bool) -> dict[tuple[str, str], list[float]]:
    """For each group's colors or works, the part of their weight that each kind of word gives."""
    parts: dict[tuple[str, str], list[float]] = {}
    for group, ids in groups.items():
        found = projection.colored_network(tx, ids, lens)
        split = shares(found.weights_by_kind.sum(axis=int(of_works))).round(projection.DECIMALS).tolist()
        parts |= {(group, name): own for name, own in zip(ids if of_works else found.colors, split, strict=True)}
    return parts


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
