"""What is typical: a reference's poets, seen through the study's lexicon and a lens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from versehue.analysis.birank import Array, birank, shares
from versehue.analysis.designs import Codes
from versehue.analysis.measures import PER, Measured
from versehue.analysis.permutation import Mask
from versehue.analysis.projection import Network
from versehue.analysis.reference import NO_YEAR, opening_mark
from versehue.analysis.resampling import FEWEST
from versehue.authors import author_key
from versehue.errors import NotFoundError
from versehue.graph.connection import Row
from versehue.namesakes import could_be_one
from versehue.records import VERSE
from versehue.scope import Measure, Normalizer

FEWEST_WORDS = 500  # of a poet, for her rates to be more than chance
_POEMS_IN_COMMON = 2


@dataclass(frozen=True)
class Yardstick:
    """`network` has the reference's poems, and `codes`, `years` and `openings` something of each.

    `names` has every name of each poet, the usual one first. `period` narrows it to the poems of some years.
    """

    name: str
    version: str
    names: Sequence[Sequence[str]]
    network: Network
    codes: Codes
    years: NDArray[np.int64]
    openings: NDArray[np.int64]
    genres: Collection[str]
    period: tuple[int, int] | None = None

    @property
    def label(self) -> str:
        """For a column, so that a saved table says what it was made with."""
        return " ".join(filter(None, [self.name, self.version, self.period and "{}–{}".format(*self.period)]))

    def others(self, poets: Collection[str], openings: Collection[str] = ()) -> Mask:
        """The poets to set these against: not themselves, whether a name tells that or their poems' first words."""
        is_hers = np.isin(self.openings, [opening_mark(opening) for opening in openings])
        is_same = np.bincount(self.codes[is_hers], minlength=len(self.names)) >= _POEMS_IN_COMMON
        for poet in poets:
            exact = self._by_key.get(author_key(poet))
            is_same[
                exact or [at for at, names in enumerate(self.names) if any(could_be_one(poet, n) for n in names)]
            ] = True
        if (others := self.is_enough & ~is_same).sum() < FEWEST:
            raise NotFoundError(
                f"The reference {self.label} has {others.sum()} other poet(s) with {FEWEST_WORDS} content words or "
                f"more, and it takes {FEWEST}. Choose a longer --period, or another --reference."
            )
        return others

    @cached_property
    def is_enough(self) -> Mask:
        return np.bincount(self.codes, self.network.usage.tokens * self._is_within, len(self.names)) >= FEWEST_WORDS

    @cached_property
    def amounts(self) -> Measured:
        return Measured(self.network.colored, Measure.AMOUNT, {})

    @cached_property
    def word_rates(self) -> Array:
        """Poets by the words of `amounts`: uses in 1,000 content words."""
        network = self.amounts.network
        used, size, scale = network.usage, len(network.usage.terms), self._is_within / network.divisors
        lengths = np.bincount(self.codes, used.tokens * scale, len(self.names))
        cells = np.bincount(
            (self.codes * size)[used.works] + used.words, used.frequencies * scale[used.works], len(lengths) * size
        )
        return np.asarray(PER * cells.reshape(len(lengths), size) / np.maximum(lengths, 1e-9)[:, None])

    @cached_property
    def rates(self) -> Array:
        """Poets by `all` and the colors."""
        return self.word_rates @ self.amounts.of_words / PER

    def birank_shares(self, normalizer: Normalizer) -> Array:
        """Poets by colors."""
        weights = self.network.weights
        own = (weights[(self.codes == poet) & self._is_within] for poet in range(len(self.names)))
        return shares(np.array([birank(block, normalizer).colors for block in own]))

    def genre_notes(self, works: Sequence[Row]) -> list[str]:
        if not (strange := [work["genre"] for work in works if (work["genre"] or VERSE) not in self.genres]):
            return []
        return [
            f"{len(strange):,} of these works are {' or '.join(sorted(set(strange)))}, and the reference is "
            f"{' and '.join(sorted(self.genres))}: what sets them apart may be the genre, and not the writer. "
            "`versehue reference make` makes a reference of your own."
        ]

    @cached_property
    def _is_within(self) -> Mask:
        first, last = self.period or (NO_YEAR, -NO_YEAR)
        return (self.years >= first) & (self.years <= last)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, names in enumerate(self.names):
            for name in names:
                found.setdefault(author_key(name), []).append(at)
        return found
