"""Groups of poems, words and colors that keep to one another, by Leiden (Traag, Waltman and van Eck 2019).

The network is the paper's, with weights under which neither long poems nor ubiquitous words decide the
groups: each poem has one unit, which it deals to its words by tf-idf times z, and each word passes on
what it gets to its colors by z.
"""

from dataclasses import dataclass

import graspologic_native
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from versehue.analysis.birank import Array, shares
from versehue.graph.usage import Usage

_ITERATIONS = 3


@dataclass(frozen=True)
class Communities:
    """For works, then words, then colors: a community's number (-1 without an edge), and the node's weight in it."""

    labels: NDArray[np.int64]
    weights: Array
    modularity: float


def find_communities(usage: Usage, poems: int, resolution: float, seed: int) -> Communities:
    words, colors = usage.z.shape
    rarity = np.log1p(poems / np.bincount(usage.words, minlength=words))
    dealt = (1 + np.log(usage.frequencies)) * (rarity * usage.z.sum(axis=1))[usage.words]
    dealt /= np.bincount(usage.works, dealt)[usage.works]
    passed = np.bincount(usage.words, dealt, minlength=words)[:, None] * shares(usage.z)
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
    return Communities(labels, held.astype(np.float64), modularity)
