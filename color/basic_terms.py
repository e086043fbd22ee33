"""What people call a color: a small network from CIELAB to the eleven basic terms.

It is learned from the xkcd color survey (Munroe 2010), by `versehue palette build`.
"""

import json
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from versehue.color.spaces import Floats, srgb_to_lab

SHIPPED_NETWORK = Path(__file__).parent / "data" / "basic-terms.json"

# Green was answered 130 times as often as white. Weighting each term by its count to this power keeps
# the rare terms from vanishing; the value is chosen on the training rows.
_TEMPER = -0.45
_HIDDEN_UNITS = 32


@dataclass(frozen=True)
class Network:
    """Weights and biases of one tanh layer and the output layer."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def shares(self, rgb: ArrayLike) -> Floats:
        scores = np.tanh(_inputs(rgb) @ self.hidden + self.hidden_bias) @ self.output + self.output_bias
        odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

    def to_json(self) -> str:
        return json.dumps({name: weights.round(5).tolist() for name, weights in vars(self).items()}) + "\n"


@cache
def shipped_network() -> Network:
    return Network(**{name: np.array(rows) for name, rows in json.loads(SHIPPED_NETWORK.read_text()).items()})


def term_shares(rgb: ArrayLike) -> Floats:
    """For (..., 3) sRGB from 0 to 255, (..., 11) shares that sum to 1, ordered as `BASIC_COLORS`."""
    return shipped_network().shares(rgb)


def fit_network(rgb: Floats, terms: NDArray[np.intp], weights: Floats) -> Network:
    """Learn from answers: each a color, the index of its basic term, and a weight."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    # Answers that give nearly the same color the same term are merged, which makes the fit ten times faster.
    _, first, cell = np.unique(
        np.column_stack([terms, rgb // 8]) @ [32**3, 32**2, 32, 1], return_index=True, return_inverse=True
    )
    mass = np.bincount(cell, weights)
    centers = np.column_stack([np.bincount(cell, weights * channel) / mass for channel in rgb.T])
    tempered = mass * np.bincount(terms, weights)[terms[first]] ** _TEMPER
    model = MLPClassifier([_HIDDEN_UNITS], "tanh", solver="lbfgs", alpha=0.05, max_iter=400, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(_inputs(centers), terms[first], sample_weight=tempered / tempered.mean())
    return Network(model.coefs_[0], model.intercepts_[0], model.coefs_[1], model.intercepts_[1])


def _inputs(rgb: ArrayLike) -> Floats:
    lightness, a, b = np.moveaxis(srgb_to_lab(rgb), -1, 0)
    return np.asarray(np.stack([lightness - 50, a, b, np.hypot(a, b) - 40], axis=-1) / 25)
