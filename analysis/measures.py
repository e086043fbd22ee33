"""Share, amount and tone. Each is a sum over a group's colored words, divided by another such sum or by its length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from versehue.analysis.birank import Array
from versehue.analysis.jackknife import Sample
from versehue.analysis.permutation import Mask
from versehue.analysis.projection import Network
from versehue.color.spaces import parse_hex, srgb_to_lab
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.scope import KINDS, Measure, Words
from versehue.terms import BASIC_COLORS

ALL = "all"
PER = 1000
QUALITIES = ("lightness", "saturation", "warmth")
# What a table calls the column of names, and that of values.
HEADINGS = {Measure.SHARE: ("color", "share"), Measure.AMOUNT: ("color", "rate"), Measure.TONE: ("quality", "value")}
_WARMEST_HUE = np.radians(50)  # orange-red in CIELAB; blue-green is opposite


@dataclass(frozen=True)
class Measured:
    """One measure of a network. `shades` has hex values by color and by `term#`."""

    network: Network
    measure: Measure
    shades: Mapping[str, str]

    @property
    def names(self) -> list[str]:
        colors = self.network.colors
        return {Measure.SHARE: colors, Measure.AMOUNT: [ALL, *colors], Measure.TONE: list(QUALITIES)}[self.measure]

    @cached_property
    def of_words(self) -> Array:
        """Words by `names`: what one use adds."""
        if self.measure == Measure.TONE:
            return self._tones()
        return self.network.z if self.measure == Measure.SHARE else PER * self._tallies()

    @cached_property
    def poems(self) -> Sample:
        return self.without(np.zeros(len(self.of_words), bool), slice(None))

    @cached_property
    def counts(self) -> Array:
        """Works by `all` and the colors: how many words, each under its strongest color."""
        return self.network.sums(self._tallies())

    def by_kind(self) -> Array:
        """Works by `all` and the colors, by the `KINDS` of word: the values whose ratios are rates."""
        network, tallies = self.network, PER * self._tallies()
        sums = [network.sums(tallies * (network.links.kinds == kind)[:, None]) for kind in KINDS]
        return np.asarray(np.stack(sums, axis=-1) / network.divisors[:, None, None])

    def without(self, words: Mask, columns: slice) -> Sample:
        """Some columns, as if these words had no color."""
        network, divisors = self.network, self.network.divisors
        per_word = np.column_stack([self.of_words[:, columns], network.z.any(axis=1), network.z.sum(axis=1)])
        sums = network.sums(per_word * ~words[:, None]) / divisors[:, None]
        values, uses, weights = sums[:, :-2], sums[:, -2], sums[:, -1]
        if self.measure == Measure.TONE:
            return Sample(values, uses, None)
        if self.measure == Measure.SHARE:
            return Sample(values, weights, weights * weights.sum() / (uses.sum() or 1) / divisors)
        lengths = network.usage.tokens / divisors
        return Sample(values, lengths, lengths * PER / divisors)

    def of(self, network: Network) -> "Measured":
        return replace(self, network=network)

    def _tallies(self) -> Array:
        strongest = self.network.z.argmax(axis=1)[:, None] == np.arange(len(self.network.colors))
        is_colored = self.network.z.any(axis=1, keepdims=True)
        return np.hstack([is_colored, strongest & is_colored], dtype=np.float64)

    def _tones(self) -> Array:
        """A word that names a shade has that one, and any other that of its strongest color."""
        network = self.network
        tones = _tones_of([self.shades[color] for color in network.colors])[network.z.argmax(axis=1)]
        named = [
            at
            for at in np.flatnonzero(network.links.kinds == Words.EXPLICIT).tolist()
            if f"{network.usage.terms[at]}#" in self.shades
        ]
        tones[named] = _tones_of([self.shades[f"{network.usage.terms[at]}#"] for at in named])
        return np.asarray(tones * network.z.any(axis=1, keepdims=True))


def _tones_of(shades: Sequence[str]) -> Array:
    lightness, a, b = srgb_to_lab(np.reshape([parse_hex(shade) for shade in shades], (-1, 3))).T
    return np.column_stack([lightness, np.hypot(a, b), a * np.cos(_WARMEST_HUE) + b * np.sin(_WARMEST_HUE)]).round(4)


def measured(tx: Transaction, network: Network, measure: Measure) -> Measured:
    shades: dict[str, str] = {}
    if measure == Measure.TONE:
        named = [
            term for term, kind in zip(network.usage.terms, network.links.kinds, strict=True) if kind == "explicit"
        ]
        shades = {f"{term}#": shade for term, shade in word_nodes.shades(tx, named).items()}
        shades |= BASIC_COLORS | word_nodes.colors(tx)
    return Measured(network.colored, measure, shades)
