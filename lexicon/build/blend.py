"""From signals to z-scores, ratios and confidence."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from versehue.color.spaces import Floats
from versehue.lexicon.build.signals import from_examples, through_glosses
from versehue.lexicon.build.sources import Named
from versehue.lexicon.build.vocabulary import COMMON, Words

Signals = Mapping[str, Floats]

WEIGHTS = {
    "names": 1.0,
    "own names": 0.1,
    "swatches": 0.6,
    "pictures": 0.7,
    "own pictures": 0.1,
    "gloss terms": 0.2,
    "labels": 0.5,
    "gloss labels": 0.2,
}
# Each of these has a view of every word, and learned it from other data than the rest.
_WITNESSES = ("names", "swatches", "pictures", "labels")
# What a word's leading color gains over the colors that only go well with it.
_LEADING = 1.5
# What is left of the scores of a word with no color at all, against 1 more for a fully colored one.
_COLORLESS = 0.3
# Any word goes better with white than with pink. This much z, for a point of rating, keeps a trace of that.
_BASE_RATE = 0.15
_OWN_RATINGS, _RATED_BASE_RATE = 0.6, 0.3


@dataclass(frozen=True)
class Blend:
    """`scores` are not yet z-scores; `ratios` sum to 1 for each word; `means` are where each color's z centers."""

    scores: Floats
    ratios: Floats
    confidence: Floats
    means: Floats | float = 0.0


def blend(signals: Signals) -> Blend:
    """The weighted sum alone."""
    scaled = {name: _scaled(signal) for name, signal in signals.items()}
    scores = _sum(scaled)
    return Blend(scores, special.softmax(scores, axis=1), _agreement(scaled))


def blend_with_labels(
    signals: Signals, words: Words, glosses: sparse.csr_array, labels: Named, ratings: pd.DataFrame
) -> Blend:
    """The weighted sum, with model-labelled words as two more signals and as its calibration."""
    rows = words.rows(labels.texts)
    roots = np.sqrt(labels.shares)
    # A color that was forced on a colorless word counts half.
    colors = (roots - roots.mean(axis=0)) * np.minimum(0.5 + 0.75 * labels.weights, 1)[:, None]
    targets = np.column_stack([colors, labels.weights - labels.weights.mean()])
    from_others = from_examples(words, rows, targets, 0.3)
    with_own = from_others.copy()
    with_own[rows] = (from_others[rows] + targets) / 2

    # What is fitted must not see a word's own label, or it would trust the labels alone.
    more = {"labels": from_others[:, :-1], "gloss labels": through_glosses(glosses, with_own[:, :-1])}
    held_out = {name: _scaled(signal) for name, signal in {**signals, **more}.items()}
    final = held_out | {"labels": _scaled(with_own[:, :-1], like=from_others[:, :-1])}

    ratios = _ratios(held_out, final, rows, labels)
    scores = _sum(final) + _toward_ratings(_sum(held_out), words, ratings)
    # People's ratings level off, where a sum of signals does not.
    scores = _leveled(_standardized(scores, COMMON), 1) + _LEADING * (ratios - ratios[COMMON].mean(axis=0))
    strength = np.clip(from_others[:, -1] + labels.weights.mean(), 0, 1)
    strength[rows] = labels.weights
    means = _BASE_RATE * (ratings.to_numpy().mean(axis=0) - ratings.to_numpy().mean())
    return Blend(scores * (_COLORLESS + strength)[:, None], ratios, _agreement(final), means)


def z_scores(blended: Blend, explicit: NDArray[np.bool_], wildtype: NDArray[np.intp]) -> Floats:
    """Near to standard normal over the words in `wildtype`. `explicit` marks the words that name a color."""
    # "Sun" may evoke orange beside yellow, but a poet who writes "yellow" has not written "orange".
    own = np.sqrt(blended.ratios / blended.ratios.max(axis=1, keepdims=True))
    scores = np.where(explicit[:, None] & (blended.scores > 0), blended.scores * own, blended.scores)
    return _standardized(_leveled(_standardized(scores, wildtype), 3), wildtype) + blended.means


def with_own_ratings(z: Floats, words: Words, ratings: pd.DataFrame) -> Floats:
    """`z`, with each rated word moved toward its own ratings, which the signals have not seen."""
    rows = words.rows(ratings.index)
    rated = ratings.to_numpy() - ratings.to_numpy().mean(axis=1, keepdims=True)
    rated -= _RATED_BASE_RATE * rated.mean(axis=0)
    level = z[rows].mean(axis=1, keepdims=True)
    # The ratings say which colors lead, and the signals by how much.
    rated *= z[rows].std(axis=1, keepdims=True) / np.maximum(rated.std(axis=1, keepdims=True), 1e-9)
    moved = z.copy()
    moved[rows] += _OWN_RATINGS * (rated + level - z[rows])
    return moved


def _leveled(values: Floats, knee: float) -> Floats:
    """`values` as they are near 0, and growing ever more slowly past `knee`."""
    return knee * np.arcsinh(values / knee)


def _standardized(scores: Floats, wildtype: slice | NDArray[np.intp]) -> Floats:
    """Each color with mean 0 and standard deviation 1 over the words in `wildtype`."""
    return np.asarray((scores - scores[wildtype].mean(axis=0)) / scores[wildtype].std(axis=0))


def _scaled(signal: Floats, like: Floats | None = None) -> Floats:
    """One scale for all of a signal's colors, so that a color it knows little about stays small."""
    common = (signal if like is None else like)[COMMON]
    return np.asarray((signal - common.mean(axis=0)) / common.std(axis=0).mean())


def _sum(scaled: Signals) -> Floats:
    return _standardized(np.sum([WEIGHTS[name] * signal for name, signal in scaled.items()], axis=0), COMMON)


def _toward_ratings(scores: Floats, words: Words, ratings: pd.DataFrame) -> Floats:
    """A correction, learned from rated words, for what single colors miss: that joy is also not brown."""
    rows = words.rows(ratings.index)
    rated = ratings.to_numpy() - ratings.to_numpy().mean(axis=1, keepdims=True)
    rated -= rated.mean(axis=0)
    predicted = scores[rows] - scores[rows].mean(axis=0)
    return from_examples(words, rows, rated * np.sum(predicted**2) / np.sum(predicted * rated) - predicted, 0.7)


def _ratios(held_out: Signals, final: Signals, rows: NDArray[np.intp], labels: Named) -> Floats:
    """Conditional logit, fitted on the clearly colored words: a weight a signal, and a base rate a color."""
    clear = labels.weights > 0.5
    known, asked = (_leveled(np.stack(list(signals.values()), axis=-1), 2) for signals in (held_out, final))
    features = known[rows[clear]]
    shares, count = labels.shares[clear], len(held_out)

    def loss(values: Floats) -> tuple[float, Floats]:
        logs = special.log_softmax(features @ values[:count] + values[count:], axis=1)
        errors = np.exp(logs) - shares
        return -np.sum(shares * logs), np.concatenate([np.einsum("wc,wcs->s", errors, features), errors.sum(axis=0)])

    best = optimize.minimize(loss, np.zeros(count + shares.shape[1]), jac=True, method="L-BFGS-B").x
    return special.softmax(asked @ best[:count] + best[count:], axis=1)


def _agreement(scaled: Signals) -> Floats:
    """The mean correlation, across a word's colors, between each two witnesses; 0 where it is negative."""
    centered = (scaled[name] - scaled[name].mean(axis=1, keepdims=True) for name in _WITNESSES if name in scaled)
    views = [view / np.linalg.norm(view, axis=1, keepdims=True) for view in centered]
    return np.asarray(np.clip(np.mean([np.sum(a * b, axis=1) for a, b in combinations(views, 2)], axis=0), 0, 1))
