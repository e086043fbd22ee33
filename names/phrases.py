"""From words to colors: where each word of English stands in CIELAB, and how words combine."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from versehue.files import replacing
from versehue.names.features import Singles
from versehue.names.text import Digests, positions

SHIPPED_WORDS = Path(__file__).parent / "data" / "words.npz"

# The columns of a word's row. A word is a bell in CIELAB: its center, and the logarithm of its precision
# on each axis. Before another word it also adds lightness ("pale") and multiplies chroma ("dusty").
# OPENS and CLOSES are the log-odds that it stands first in a name, and last. APPEAL runs from
# about -1 for a dull word ("committee") to 1 for an evocative one ("lullaby").
CENTER, PRECISION, LIGHTENS, SATURATES, OPENS, CLOSES, APPEAL = slice(0, 3), slice(3, 6), 6, 7, 8, 9, 10
COLUMNS = 11
# The last word weighs more: "greenish blue" is a blue.
HEAD_WEIGHT = 1.4


@dataclass(frozen=True)
class WordTable:
    """A row for each word, in the order of the words' sorted digests."""

    digests: Digests
    rows: Singles

    def lookup(self, words: Sequence[str]) -> dict[str, Singles]:
        """The rows of those `words` that the table has."""
        found = positions(self.digests, words)
        return {word: self.rows[place] for word, place in zip(words, found, strict=True) if place >= 0}


@cache
def shipped_words() -> WordTable:
    with np.load(SHIPPED_WORDS) as stored:
        return WordTable(stored["digests"], stored["rows"].astype(np.float32))


def write_words(table: WordTable, path: Path) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, digests=table.digests, rows=table.rows.astype(np.float16))


def blend(rows: Singles) -> Singles:
    """The Lab color of a phrase, from the rows of its words."""
    weights = np.exp(rows[:, PRECISION])
    weights[-1] *= HEAD_WEIGHT
    lab: Singles = np.average(rows[:, CENTER], axis=0, weights=weights)
    # Names are short. The modifiers of a whole line of verse would add up to white, so only two count.
    lab[0] += rows[-3:-1, LIGHTENS].sum()
    lab[1:] *= np.exp(rows[-3:-1, SATURATES].sum())
    return lab


def surprise(rows: Singles, lab: Singles) -> Singles:
    """(colors, words): the negative log-density of each color under each word's bell, with heavy tails."""
    precision, center = np.exp(rows[:, PRECISION]), rows[:, CENTER]
    squares = lab**2 @ precision.T - 2 * lab @ (precision * center).T + (precision * center**2).sum(axis=1)
    nats: Singles = 3.5 * np.log1p(squares / 4) - rows[:, PRECISION].sum(axis=1) / 2
    return nats


def row_at(center: Singles) -> Singles:
    """The row of a word of which only the color is known."""
    row = np.zeros(COLUMNS, np.float32)
    row[CENTER], row[PRECISION] = center, -6
    return row


def difference(one: Singles, other: Singles) -> Singles:
    """The CIE94 difference between Lab colors, which unlike plain distance does not overrate vivid ones."""
    chromas = np.hypot(one[..., 1], one[..., 2]), np.hypot(other[..., 1], other[..., 2])
    lightness, a, b = ((one[..., axis] - other[..., axis]) ** 2 for axis in range(3))
    chroma, mean = (chromas[0] - chromas[1]) ** 2, (chromas[0] + chromas[1]) / 2
    hue = np.maximum(a + b - chroma, 0)
    distance: Singles = np.sqrt(lightness + chroma / (1 + 0.045 * mean) ** 2 + hue / (1 + 0.015 * mean) ** 2)
    return distance
