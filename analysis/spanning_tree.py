"""The backbone of a work-color network, as in the paper's Figure 6."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis.birank import Array, birank
from versehue.analysis.projection import colored_works
from versehue.analysis.ranks import DECIMALS
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.scope import Lens, Normalizer, Selection


def edges(tx: Transaction, selection: Selection, lens: Lens, normalizer: Normalizer) -> pd.DataFrame:
    works, weights = colored_works(tx, selection, lens)
    colors, ranks = list(word_nodes.colors(tx)), birank(weights, normalizer)
    names = [(work["id"], work["author"], work["title"]) for work in works]
    rows = [
        (*names[i], colors[j], weights[i, j], ranks.works[i], ranks.colors[j])
        for i, j in zip(*spanning_tree(weights), strict=True)
    ]
    columns = ["id", "author", "title", "color", "weight", "work_birank", "color_birank"]
    return pd.DataFrame(rows, columns=columns).round(DECIMALS)


def spanning_tree(weights: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the heaviest edges that join all works and colors without a loop."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    works, colors = np.nonzero(weights)
    # An edge's length is its place among the weights, so that no two tie and there is only one such tree.
    heaviest_first = np.argsort(-weights[works, colors], kind="stable")
    lengths, size = np.argsort(heaviest_first) + 1.0, sum(weights.shape)
    tree = minimum_spanning_tree(coo_array((lengths, (works, len(weights) + colors)), shape=(size, size)).tocsr())
    kept = heaviest_first[np.sort(tree.data).astype(np.intp) - 1]
    return works[kept], colors[kept]
