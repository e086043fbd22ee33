"""The network of torch_network.py in NumPy, for naming."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from versehue.names.features import Singles, features
from versehue.names.prefixes import Indexes, prefix_tree

State = list[tuple[Singles, Singles]]


@dataclass(frozen=True)
class Network:
    """A two-layer character LSTM whose output is gated by the color. `weights` go by torch's names."""

    alphabet: str
    spaces: Sequence[str]
    weights: Mapping[str, Singles]

    def condition(self, rgb: ArrayLike) -> Singles:
        """What each color multiplies the readout by."""
        first = _silu(3 * self._linear("color.0", features(rgb, self.spaces)))
        return 1 + self._linear("color.2", _silu(self._linear("color.1", first)))

    def start(self) -> State:
        blank = np.zeros((1, len(self.weights["readout.bias"])), np.float32)
        return [(blank, blank)] * sum(name.endswith("gates.weight") for name in self.weights)

    def step(self, state: State, parents: Indexes, symbols: Indexes) -> tuple[Singles, State]:
        """Read one more symbol after each of the `parents` rows of `state`."""
        below, after = self.weights["embedding.weight"][symbols], []
        for layer, (hidden, memory) in enumerate(state):
            gates = np.hstack([below, hidden[parents]]) @ self.weights[f"cells.{layer}.gates.weight"].T
            keep, write, show, candidate = np.hsplit(self._normalized(f"cells.{layer}.gates_norm", gates), 4)
            kept = _sigmoid(keep) * memory[parents] + _sigmoid(write) * np.tanh(candidate)
            below = _sigmoid(show) * np.tanh(self._normalized(f"cells.{layer}.memory_norm", kept.copy()))
            after.append((below, kept))
        return self._linear("readout", below), after

    def scores(self, readouts: Singles, gains: Singles) -> Singles:
        """Of every symbol, as the next one."""
        return (readouts * gains) @ self.weights["output.weight"].T

    def name_vectors(self, names: Sequence[str]) -> Singles:
        """`condition(rgb) @ vector` is the sum of the scores of that name's characters."""
        tree = prefix_tree(names, self.alphabet)
        state, readouts = self.start(), []
        for parents, symbols in tree.levels:
            readout, state = self.step(state, parents, symbols)
            readouts.append(readout)
        parts = np.vstack(readouts)[tree.nodes] * self.weights["output.weight"][tree.symbols]
        return np.add.reduceat(parts, np.searchsorted(tree.owners, range(len(names))))

    def _linear(self, name: str, values: Singles) -> Singles:
        return values @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _normalized(self, name: str, values: Singles) -> Singles:
        """Layer normalization, in place."""
        values -= values.mean(axis=1, keepdims=True)
        values /= np.sqrt(np.vecdot(values, values) / values.shape[1] + 1e-5)[:, None]
        values *= self.weights[f"{name}.weight"]
        values += self.weights[f"{name}.bias"]
        return values


def _sigmoid(values: Singles) -> Singles:
    half = values * np.float32(0.5)
    np.tanh(half, out=half)
    half += 1
    half *= 0.5
    return half


def _silu(values: Singles) -> Singles:
    return values * _sigmoid(values)
