"""The backbone of a work-color network, as in the paper's Figure 6."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from versehue.analysis.birank import Array


def spanning_tree(weights: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the heaviest edges that join all works and colors without a loop."""
    works, colors = np.nonzero(weights)
    # An edge's length is its place among the weights, so that no two tie and there is only one such tree.
    heaviest_first = np.argsort(-weights[works, colors], kind="stable")
    lengths, size = np.argsort(heaviest_first) + 1.0, sum(weights.shape)
    tree = minimum_spanning_tree(coo_array((lengths, (works, len(weights) + colors)), shape=(size, size)).tocsr())
    kept = heaviest_first[np.sort(tree.data).astype(np.intp) - 1]
    return works[kept], colors[kept]
