"""BiRank and its kin on a works-by-colors network (He, Gao, Kan and Wang 2016).

With W the weights, and Kw and Kc its row and column sums, each mode repeats

    colors = alpha * Kc^-p W' Kw^-q works + (1 - alpha) * color prior
    works  = beta  * Kw^-p W  Kc^-q colors + (1 - beta) * work prior

Putting the second line into the first leaves a system as small as the palette, which is solved exactly.
HITS rescales both sides at every step; its fixed point is found in that same small space.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from versehue.errors import VersehueError
from versehue.scope import Normalizer

Array = NDArray[np.float64]

DAMPING = 0.85
_POWERS = {
    Normalizer.BIRANK: (0.5, 0.5),
    Normalizer.HITS: (0.0, 0.0),
    Normalizer.COHITS: (0.0, 1.0),
    Normalizer.BGRM: (1.0, 1.0),
}
_TOLERANCE = 1e-14
_MOST_SQUARINGS = 60


@dataclass(frozen=True)
class Centralities:
    """One value for each row and each column of the weights. A node without an edge has 0."""

    works: Array
    colors: Array


def birank(
    weights: Array,
    normalizer: Normalizer = Normalizer.BIRANK,
    work_prior: Array | None = None,
    color_prior: Array | None = None,
    alpha: float = DAMPING,
    beta: float = DAMPING,
) -> Centralities:
    """The centralities of works and colors. Priors are uniform unless given, and are scaled to sum to 1.

    >>> birank(np.array([[1.0, 1.0]])).colors.round(4)
    array([0.5952, 0.5952])
    """
    p, q = _POWERS[normalizer]
    work_sums, color_sums = weights @ np.ones(weights.shape[1]), np.ones(len(weights)) @ weights
    work_prior, color_prior = _prior(work_prior, work_sums), _prior(color_prior, color_sums)
    gram = (weights.T * _inverse(work_sums, p + q)) @ weights
    pull = (_inverse(work_sums, q) * work_prior) @ weights
    colors = _solve(gram[None], pull[None], color_sums[None], color_prior[None], normalizer, alpha, beta)[0]
    works = beta * _inverse(work_sums, p) * (weights @ (_inverse(color_sums, q) * colors))
    works += (1 - beta) * work_prior
    return Centralities(shares(works) if normalizer == Normalizer.HITS else works, colors)


def resampled_colors(weights: Array, copies: Array, normalizer: Normalizer = Normalizer.BIRANK) -> Array:
    """Color centralities for many networks at once: row r has copies[r, i] copies of work i."""
    p, q = _POWERS[normalizer]
    work_sums, color_sums = weights.sum(axis=1), copies @ weights
    size = weights.shape[1]
    products = (weights * _inverse(work_sums, p + q)[:, None])[:, :, None] * weights[:, None, :]
    gram = (copies @ products.reshape(len(weights), size * size)).reshape(-1, size, size)
    pull = copies @ (weights * _inverse(work_sums, q)[:, None]) * _inverse(copies @ (work_sums > 0), 1)[:, None]
    return _solve(gram, pull, color_sums, _prior(None, color_sums), normalizer, DAMPING, DAMPING)


def shares(values: Array) -> Array:
    """Values over their sum, along the last axis; zeros stay zeros."""
    return values * _inverse(values.sum(axis=-1, keepdims=True), 1)


def _solve(
    gram: Array, pull: Array, sums: Array, prior: Array, normalizer: Normalizer, alpha: float, beta: float
) -> Array:
    if normalizer == Normalizer.HITS:
        return _iterate_hits(gram, pull, sums, prior, alpha, beta)
    p, q = _POWERS[normalizer]
    left = _inverse(sums, p)
    loop = alpha * beta * left[:, :, None] * gram * _inverse(sums, q)[:, None, :]
    # Only BGRM can feed back more than it gets: its loop grows as the weights shrink.
    if normalizer == Normalizer.BGRM and (np.linalg.eigvalsh(loop) >= 1).any():
        raise VersehueError("The bgrm normalizer does not converge on weights this small. Choose another.")
    constant = alpha * (1 - beta) * left * pull + (1 - alpha) * prior
    colors = np.linalg.solve(np.eye(sums.shape[1]) - loop, constant[:, :, None])[:, :, 0]
    return np.asarray(colors, dtype=np.float64)


def _iterate_hits(gram: Array, pull: Array, sums: Array, prior: Array, alpha: float, beta: float) -> Array:
    # A step is linear up to its scale, which is divided out anyway, so steps can be taken by squaring.
    scale = beta * sums + (1 - beta)
    step = alpha * (beta * gram + (1 - beta) * pull[:, :, None]) + (1 - alpha) * prior[:, :, None] * scale[:, None]
    colors = prior
    for _ in range(_MOST_SQUARINGS):
        step = step * _inverse(step.max(axis=(1, 2), keepdims=True), 1)
        before, colors = colors, shares((step @ colors[:, :, None])[:, :, 0])
        if np.abs(colors - before).max() < _TOLERANCE:
            break
        step = step @ step
    return colors


def _prior(given: Array | None, sums: Array) -> Array:
    if given is None:
        return shares((sums > 0).astype(np.float64))
    if not (np.isfinite(given).all() and (given >= 0).all() and (given * sums).any()):
        raise VersehueError("Priors are numbers of 0 or more, and not all 0. Check them.")
    return shares(given * (sums > 0))


def _inverse(values: Array, power: float) -> Array:
    """values ** -power, and 0 for a node without an edge."""
    has_edge = values > 0
    powered = np.sqrt(values) if power == 0.5 else values**power
    return np.asarray(has_edge / (powered + ~has_edge), dtype=np.float64)
