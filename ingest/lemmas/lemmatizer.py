"""Text to counts of content lemmas, whatever their senses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from versehue.ingest.lemmas.cleaning import Cleaner, Span
from versehue.ingest.lemmas.homographs import recount
from versehue.lexicon.senses import split_term

if TYPE_CHECKING:
    from versehue.ingest.reader.reader import Reader

# Changes whenever the same text could give other counts.
CLEANING_VERSION = "2"


class Lemmatizer(Cleaner):
    def count(self, text: str) -> dict[str, int]:
        """How often each content lemma occurs."""
        return _by_lemma(self._reader.read_lemmas(text).counts)

    def spans(self, text: str) -> Iterator[Span]:
        """Start, end and lemma of each word of `text` that `count` counts."""
        return ((start, end, split_term(term)[0]) for start, end, term in self._reader.read_lemmas(text).spans())

    def recount(self, counts: Mapping[str, int]) -> dict[str, int]:
        """Counts of word forms as counts of content lemmas. What `count` gave comes back unchanged."""
        return _by_lemma(recount(self, counts))

    @cached_property
    def _reader(self) -> Reader:
        # It needs NumPy, which looking a word up does not.
        from versehue.ingest.reader.reader import Reader

        return Reader(self)


def _by_lemma(counts: Mapping[str, int]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for term, times in counts.items():
        total[split_term(term)[0]] += times
    return dict(total)
