"""BiRank beside birankpy and networkx, on real projections. Each is handed the network in its own form."""

import networkx as nx
import numpy as np
import scipy
from scipy import sparse

from benchmarks.harness import timed
from benchmarks.studies import CORPORA, loaded
from versehue.analysis.birank import birank

ACCURACY = 1e-9


def run(report):
    # birankpy uses names that SciPy has dropped.
    scipy.array, scipy.sqrt = np.array, np.sqrt
    import birankpy

    for corpus in CORPORA:
        with loaded(corpus) as study:
            weights = study.weights().to_numpy()
        weights = np.ascontiguousarray(weights[weights.any(axis=1)])
        ours, exact = timed(lambda weights=weights: birank(weights), 200)
        expected = np.concatenate([exact.works, exact.colors])
        peers = {"birankpy": _birankpy(birankpy, weights), "networkx": _networkx(weights)}
        seconds = {name: _time_at_accuracy(peer, expected) for name, peer in peers.items()}
        fastest = min(seconds, key=seconds.get)
        report.add("BiRank", corpus, ours, f"{fastest}, to {ACCURACY:g}", seconds[fastest])


def _time_at_accuracy(peer, expected):
    """The peer's time at the loosest tolerance that is accurate enough."""
    tolerance = next(t for t in 10.0 ** -np.arange(4, 16) if np.abs(peer(t) - expected).max() < ACCURACY)
    return timed(lambda: peer(tolerance), 5)[0]


def _birankpy(birankpy, weights):
    matrix = sparse.csr_matrix(weights)
    return lambda tol: np.concatenate(birankpy.birank(matrix, normalizer="BiRank", tol=tol, max_iter=1000))


def _networkx(weights):
    works, colors = range(len(weights)), range(len(weights), sum(weights.shape))
    graph = nx.Graph((i, colors[j], {"weight": weights[i, j]}) for i, j in np.argwhere(weights).tolist())
    top, bottom = (dict.fromkeys(side, 1 / len(side)) for side in (works, colors))
    priors = {"top_personalization": top, "bottom_personalization": bottom}

    def peer(tol):
        found = nx.bipartite.birank(graph, works, alpha=0.85, beta=0.85, tol=tol, max_iter=1000, **priors)
        return np.array([found[node] for node in (*works, *colors)])

    return peer
