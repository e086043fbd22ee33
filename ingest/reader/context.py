"""A small network that sums up a word's neighbors. It never sees the word itself.

All its numbers are whole and every sum stays under 2**24, so float32 is exact in any order of adding, and
every machine gets the same answer.
"""

from collections.abc import Mapping
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versehue.ingest.reader.tokens import MARGIN, Ints, Tokens

DATA = Path(__file__).parent / "data"
NETWORK, SENSES = DATA / "network.npz", DATA / "senses.npz"

Scores = NDArray[np.float32]

WINDOW = np.arange(-4, 4)
CENTER = 4
CAPITAL = 32
# A word that the network does not know goes by its ending.
ENDINGS = ("'s", "ing", "ed", "ly", "less", "ful", "ous", "s", "")
# Scores are in 256ths of a unit of log odds.
UNIT = 256
# So many places at a time fit the processor's cache, and bound the memory that a long text takes.
STEP = 1024
_TOPIC_LENGTH = 250


class Tag(IntEnum):
    NOUN = 0
    PLURAL = 1
    VERB = 2
    THIRD_PERSON = 3
    PAST = 4
    GERUND = 5
    ADJECTIVE = 6
    ADVERB = 7
    NAME = 8


class Network:
    """Row 0 of its tables is the blank's."""

    def __init__(self, arrays: Mapping[str, Any]) -> None:
        self.rows = {form: row for row, form in enumerate(arrays["forms"].tobytes().decode().split("\n"))}
        self._vectors, self._marks = arrays["vectors"], arrays["marks"]
        self._topics = arrays["topics"][arrays["lemmas"]]
        self._priors: NDArray[np.int8] = arrays["priors"]
        self._layers = [
            (
                arrays[f"{name}_weights"].astype(np.float32),
                arrays[f"{name}_biases"].astype(np.float32),
                arrays[f"{name}_scale"],
            )
            for name in ("first", "second", "tags")
        ]

    def row(self, form: str, lemma: str) -> int:
        is_inflected = form != lemma and form.endswith(("s", "ing", "ed"))
        return self.rows.get(form) or (not is_inflected and self.rows.get(lemma)) or self.rows[ending(form)]

    def priors(self, rows: Ints) -> Scores:
        """The log odds of each tag for these words, wherever they stand."""
        return self._priors.take(rows, axis=0).astype(np.float32) * (UNIT // 8)

    def tag_scores(self, tokens: Tokens, rows: Ints, at: Ints) -> Scores:
        """How well each tag would fit at these places, whatever word stood there. `rows` are the tokens'."""
        steps = (at[first : first + STEP] for first in range(0, max(len(at), 1), STEP))
        return np.vstack([self._layer(2, self._hidden(self._window(tokens, rows, some))) for some in steps])

    def features(self, tokens: Tokens, rows: Ints, at: Ints) -> Scores:
        """What a sense is chosen by: the network's summary, each next word, the near words, and the topic."""
        window = self._window(tokens, rows, at)
        near = window.sum(axis=1, dtype=np.int16) >> 1
        parts = (window[:, CENTER - 1], window[:, CENTER + 1], near, self._topic(rows, at))
        return np.hstack([self._hidden(window), *parts], dtype=np.float32)

    def _topic(self, rows: Ints, at: Ints) -> Scores:
        """The direction of the meanings around each place, in which the four nearest words a side count double."""
        total = np.zeros((len(at), self._topics.shape[1]), np.int16)
        for distance in range(1, MARGIN + 1):
            total += self._topics.take(rows[at - distance], axis=0) + self._topics.take(rows[at + distance], axis=0)
            total <<= distance == CENTER
        values = total.astype(np.float32)
        # A root and a quotient are rounded alike everywhere.
        lengths = np.sqrt(np.einsum("ij,ij->i", values, values) + 1)
        return np.asarray(np.rint(values * _TOPIC_LENGTH / lengths[:, None]))

    def _window(self, tokens: Tokens, rows: Ints, at: Ints) -> NDArray[np.int8]:
        words, marks = window_of(tokens, rows, at)
        return np.asarray(self._vectors.take(words, axis=0) + self._marks.take(marks, axis=0))

    def _hidden(self, window: NDArray[np.int8]) -> Scores:
        values = window.reshape(len(window), window.shape[1] * window.shape[2]).astype(np.float32)
        for layer in (0, 1):
            values = self._layer(layer, values).clip(0, 255)
        return values

    def _layer(self, layer: int, values: Scores) -> Scores:
        weights, biases, scale = self._layers[layer]
        return np.asarray(np.floor((values @ weights + biases) * scale))


def ending(form: str) -> str:
    """The name of the row that stands for an unknown form."""
    return "-" + next(filter(form.endswith, ENDINGS))


def window_of(tokens: Tokens, rows: Ints, at: Ints) -> tuple[Ints, NDArray[np.uint8]]:
    """The rows and the marks around each place, with the word itself and its capital hidden."""
    places = at[:, None] + WINDOW
    words, marks = rows[places], tokens.gaps[places] + tokens.capitals[places] * np.uint8(CAPITAL)
    words[:, CENTER], marks[:, CENTER] = 0, tokens.gaps[at]
    return words, marks


@cache
def network() -> Network:
    with np.load(NETWORK) as arrays:
        return Network(arrays)


@cache
def classifiers() -> dict[str, Scores]:
    """For each form of `homographs` with a choice: features, and then the bias, by its terms."""
    with np.load(SENSES) as arrays:
        weights = np.split(arrays["weights"].astype(np.float32), np.cumsum(arrays["sizes"])[:-1], axis=1)
        return dict(zip(arrays["forms"].tolist(), weights, strict=True))
