"""Topics, by non-negative matrix factorization of tf-idf, and the colors of their words."""

import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis import clusters, projection
from versehue.analysis.birank import Array, shares
from versehue.analysis.clusters import DECIMALS, names
from versehue.analysis.resampling import check_seed
from versehue.errors import NotFoundError, VersehueError
from versehue.graph.connection import Row, Transaction
from versehue.graph.readings import MANY_WORKS, Usage
from versehue.scope import Lens, Selection

_MOST_WORDS, _MOST_TOPICS = 5000, 100
_WORDS_A_TOPIC, _NAMED = 50, 3
# On 17,000 poems, the rounds after the first thirty take nine tenths of the time, and better the fit by half a percent.
_ROUNDS, _ROUNDS_IF_LARGE = 400, 30
_LEAST_PART_OF_A_POEM = 0.1


def topics(tx: Transaction, selection: Selection, lens: Lens, count: int | None, seed: int) -> pd.DataFrame:
    check_seed(seed)
    if count is not None and not 2 <= count <= _MOST_TOPICS:
        raise VersehueError(f"Ask for 2 to {_MOST_TOPICS} topics, not {count}.")

    def find(ids: list[str]) -> list[Row]:
        return _find(projection.network(tx, ids, lens), count or min(10, max(2, len(ids) // 10)), seed)

    rows = [
        {"topic": group["about"]["number"], "colors": ", ".join(group["about"]["leans_to"])}
        | {"size": group["about"]["size"], **group["shown"]}
        for group in clusters.stored(tx, "topics", selection, lens, {"count": count, "seed": seed}, find)
    ]
    return pd.DataFrame(rows).assign(**tx.state.provenance)


def _find(network: projection.Network, count: int, seed: int) -> list[Row]:
    kept, works, words = _factorize(network.usage, count, seed)
    terms, colors = [network.usage.terms[word] for word in kept], shares(words @ network.z[kept])
    sizes = works.sum(axis=0)
    usual = np.average(colors, axis=0, weights=sizes)
    groups = []
    for topic, size in enumerate(sizes):
        leading = _strongest(terms, words[topic])[:_WORDS_A_TOPIC]
        leanings = [color for color, _ in _strongest(network.colors, colors[topic] - usual)[:_NAMED]]
        groups.append(
            {
                "about": {"name": names(leading, _NAMED), "size": round(float(size), 1), "leans_to": leanings},
                "colors": _strongest(network.colors, colors[topic]),
                "words": leading,
                "works": _strongest(network.usage.ids, works[:, topic], _LEAST_PART_OF_A_POEM),
            }
        )
    return groups


def _factorize(usage: Usage, count: int, seed: int) -> tuple[NDArray[np.intp], Array, Array]:
    """The words used, works by topics, and topics by those words. Rows sum to 1; the largest topic is first."""
    from scipy import sparse
    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.feature_extraction.text import TfidfTransformer

    poems, spread = len(usage.ids), np.bincount(usage.words, minlength=len(usage.terms))
    # A word of one poem joins it to no other.
    kept = np.sort(np.argsort(-spread, kind="stable")[: min(_MOST_WORDS, int((spread > 1).sum()))])
    if count > (most := min(poems, len(kept))):
        remedy = f"Ask for {most} or fewer" if most > 1 else "Add more poems"
        raise NotFoundError(f"These poems are too few, or share too few words, for {count} topics. {remedy}.")
    is_large, common = poems >= MANY_WORKS, usage.of_words(np.isin(np.arange(len(spread)), kept))
    frequencies = common.frequencies.astype(np.float32 if is_large else np.float64)
    counts = sparse.csr_array((frequencies, common.words, common.firsts), shape=(poems, len(kept)))
    model = NMF(count, init="nndsvd", random_state=seed, max_iter=_ROUNDS_IF_LARGE if is_large else _ROUNDS)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        loadings = model.fit_transform(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
    words = model.components_.astype(np.float64)
    works = shares(loadings * np.linalg.norm(words, axis=1))
    order = [topic for topic in np.argsort(-works.sum(axis=0), kind="stable") if works[:, topic].any()]
    return kept, works[:, order], shares(words[order])


def _strongest(members: Sequence[str], weights: Array, least: float = 0) -> list[tuple[str, float]]:
    rounded = weights.round(DECIMALS)
    return [(members[at], float(rounded[at])) for at in np.argsort(-rounded, kind="stable") if rounded[at] > least]
