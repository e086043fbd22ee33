"""Groups of poems, words and colors that keep to one another, by Leiden (Traag, Waltman and van Eck 2019).

The network is the paper's, with weights under which neither long poems nor ubiquitous words decide the
groups: each poem has one unit, which it deals to its words by tf-idf times z, and each word passes on
what it gets to its colors by z.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis import clusters, projection
from versehue.analysis.birank import Array, shares
from versehue.analysis.clusters import DECIMALS, SIDES, names
from versehue.analysis.resampling import check_seed
from versehue.errors import VersehueError
from versehue.graph.connection import Row, Transaction
from versehue.graph.readings import Usage
from versehue.scope import Lens, Selection

_ITERATIONS = 3
_WORDS_A_NAME = 3


def communities(tx: Transaction, selection: Selection, lens: Lens, resolution: float, seed: int) -> pd.DataFrame:
    check_seed(seed)
    if not 0.01 <= resolution <= 100:
        raise VersehueError(f"A resolution is between 0.01 and 100, not {resolution:g}. Try 1.")
    options = {"resolution": float(resolution), "seed": seed}
    groups = clusters.stored(
        tx, "communities", selection, lens, options, lambda ids: _find(tx, ids, lens, resolution, seed)
    )
    rows = [
        {"community": group["about"]["number"], "colors": names(group["colors"]), "size": len(group["works"])}
        | {**group["shown"], "word_count": len(group["words"]), "modularity": group["about"]["modularity"]}
        for group in groups
    ]
    return pd.DataFrame(rows).assign(**tx.state.provenance)


def _find(tx: Transaction, ids: list[str], lens: Lens, resolution: float, seed: int) -> list[Row]:
    found = projection.colored_network(tx, ids, lens).colored
    found = found.of_words(found.usage.is_used)
    if not found.z.any():
        raise projection.no_edges(tx, lens)
    labels, weights, modularity = _leiden(found.usage, found.z, resolution, seed)
    sides = {"works": ids, "words": found.usage.terms, "colors": found.colors}
    nodes = [(side, name) for side, members in sides.items() for name in members]
    groups: dict[int, Row] = {}
    for node in np.argsort(-weights.round(DECIMALS), kind="stable").tolist():
        if labels[node] >= 0:
            group = groups.setdefault(labels[node], {side: [] for side in SIDES})
            group[nodes[node][0]].append((nodes[node][1], round(float(weights[node]), DECIMALS)))
    for group in groups.values():
        name = names(group["colors"]) or names(group["words"], _WORDS_A_NAME)
        group["about"] = {"name": name, "size": len(group["works"]), "modularity": round(modularity, DECIMALS)}
    return sorted(groups.values(), key=lambda group: -len(group["works"]))


def _leiden(usage: Usage, z: Array, resolution: float, seed: int) -> tuple[NDArray[np.int64], Array, float]:
    """For works, then words, then colors: a community's number (-1 without an edge), and the node's weight in it."""
    import graspologic_native
    from scipy import sparse

    poems, (words, colors) = len(usage.ids), z.shape
    rarity = np.log1p(poems / np.bincount(usage.words, minlength=words))
    dealt = (1 + np.log(usage.frequencies)) * (rarity * z.sum(axis=1))[usage.words]
    dealt /= np.bincount(usage.works, dealt)[usage.works]
    passed = np.bincount(usage.words, dealt, minlength=words)[:, None] * shares(z)
    word, color = np.nonzero(passed)
    starts = np.concatenate([usage.works, poems + word])
    ends = np.concatenate([poems + usage.words, poems + words + color])
    # Rounding hides the last bits, in which processors differ.
    weights, size = np.concatenate([dealt, passed[word, color]]).round(10), poems + words + colors
    half = sparse.csr_array((weights, (starts, ends)), shape=(size, size))
    network = (half + half.T).tocsr()
    modularity, found = graspologic_native.leiden_csr(
        network.indptr.astype(np.int64),
        network.indices.astype(np.int32),
        network.data,
        size,
        resolution=resolution,
        iterations=_ITERATIONS,
        seed=seed,
    )
    labels = np.where(np.diff(network.indptr) > 0, [found[node] for node in range(size)], -1)
    inside = weights * (labels[starts] == labels[ends])
    held = np.bincount(starts, inside, size) + np.bincount(ends, inside, size)
    return labels, held.astype(np.float64), modularity
