"""Each work's words, packed on a node of their own, so that a question need not walk millions of edges.

The node has the work's `terms`, their `frequencies`, and the places of its content words in its text.
"""

import base64
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.graph.connection import Row, Transaction
from versehue.occurrences import Occurrences

Ints = NDArray[np.int32]

MANY_WORKS = 3000  # from here on it pays to read the whole study, and keep it
_WORKS_A_SPLIT = 2000  # their terms are a string each while they are numbered
_TYPES = {"1": "<u1", "2": "<u2", "4": "<u4"}
_PLACES = ("starts", "lengths", "indexes", "ties")


@dataclass(frozen=True)
class Usage:
    """Edge e says that the work `ids[works[e]]` has `terms[words[e]]` `frequencies[e]` times.

    Edges come work by work, and `terms` in alphabetical order, so nothing depends on how books were loaded.
    """

    ids: list[str]
    tokens: NDArray[np.int64]
    terms: list[str]
    works: Ints
    words: Ints
    frequencies: Ints

    @classmethod
    def of(cls, rows: Sequence[Row]) -> Self:
        """From rows with an `id`, and `terms` and `frequencies` as `pack` gives them."""
        seen: dict[str, int] = {}
        numbered, counts = [np.zeros(0, np.int32)], [_unpack(row["frequencies"]) for row in rows]
        for start in range(0, len(rows), _WORKS_A_SPLIT):
            listed = " ".join([row["terms"] for row in rows[start : start + _WORKS_A_SPLIT]]).split()
            codes, distinct = pd.factorize(np.array(listed, object))
            numbered.append(np.array([seen.setdefault(term, len(seen)) for term in distinct], np.int32)[codes])
        terms = sorted(seen)
        alphabetical = np.argsort([seen[term] for term in terms]).astype(np.int32)
        works = np.repeat(np.arange(len(rows), dtype=np.int32), [len(own) for own in counts])
        frequencies = np.concatenate([numbered[0], *counts]).astype(np.int32)
        tokens = np.bincount(works, frequencies, len(rows)).astype(np.int64)
        return cls(
            [row["id"] for row in rows], tokens, terms, works, alphabetical[np.concatenate(numbered)], frequencies
        )

    def of_works(self, ids: Sequence[str]) -> "Usage":
        """Some of the works, in this order. `terms` stay as they are."""
        rows = np.array([self._places[work] for work in ids], np.intp)
        sizes = np.diff(self._firsts)[rows]
        edges = np.repeat(self._firsts[rows] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())
        works = np.repeat(np.arange(len(ids), dtype=np.int32), sizes)
        return Usage(list(ids), self.tokens[rows], self.terms, works, self.words[edges], self.frequencies[edges])

    def of_words(self, kept: NDArray[np.bool_]) -> "Usage":
        """Only some of the words. The works keep their `tokens`."""
        edges, places = kept[self.words], np.cumsum(kept, dtype=np.int32) - 1
        terms = [self.terms[word] for word in np.flatnonzero(kept).tolist()]
        return Usage(
            self.ids, self.tokens, terms, self.works[edges], places[self.words[edges]], self.frequencies[edges]
        )

    def merged(self, into: NDArray[np.intp]) -> "Usage":
        """With each word counted as the word `into[word]`. `terms` stay as they are."""
        words, frequencies = into[self.words].astype(np.int32), self.frequencies.copy()
        edges = np.flatnonzero((np.bincount(into, minlength=len(into)) > 1)[words])
        pairs = self.works[edges].astype(np.int64) * len(into) + words[edges]
        _, firsts, inverse = np.unique(pairs, return_index=True, return_inverse=True)
        frequencies[edges] = 0
        frequencies[edges[firsts]] = np.bincount(inverse, self.frequencies[edges])
        kept = frequencies > 0
        return Usage(self.ids, self.tokens, self.terms, self.works[kept], words[kept], frequencies[kept])

    @property
    def is_used(self) -> NDArray[np.bool_]:
        return np.bincount(self.words, minlength=len(self.terms)) > 0

    @cached_property
    def _places(self) -> dict[str, int]:
        return {work: place for place, work in enumerate(self.ids)}

    @cached_property
    def _firsts(self) -> NDArray[np.intp]:
        return np.searchsorted(self.works, np.arange(len(self.ids) + 1))


def usage(tx: Transaction, ids: Sequence[str]) -> Usage:
    """The words of some works, in this order."""
    if len(ids) < MANY_WORKS:
        found = {row["id"]: row for row in tx.read("readings/counts", "readings/of_works", ids=list(set(ids)))}
        return Usage.of([found[work] for work in ids])
    some = whole_usage(tx).of_works(ids)
    return some.of_words(some.is_used)


def whole_usage(tx: Transaction) -> Usage:
    def load() -> Usage:
        return Usage.of(sorted(tx.read("readings/counts", "readings/all"), key=lambda row: row["id"]))

    return tx.cached("usage", load)


def counts(tx: Transaction, ids: Iterable[str]) -> dict[str, dict[str, int]]:
    """How often each work has each term."""
    return {row["id"]: counts_in(row) for row in tx.read("readings/counts", "readings/of_works", ids=list(ids))}


def occurrences(tx: Transaction, ids: Iterable[str]) -> dict[str, tuple[str, Occurrences]]:
    """The text and the content words of each of these works that has a text."""
    rows = tx.read("readings/occurrences", ids=list(ids))
    return {row["id"]: (row["text"], occurrences_in(row["packed"])) for row in rows}


def without_text(tx: Transaction, ids: Sequence[str]) -> set[str]:
    if len(ids) < MANY_WORKS:
        return set(tx.column("works/textless", "works/by_id", ids=list(ids))[0])
    return set(ids).intersection(tx.cached("textless", lambda: tx.column("works/textless", "works/all")[0]))


def occurrences_in(packed: Row) -> Occurrences:
    starts, lengths, indexes, ties = (_unpack(packed[name] or "1").astype(np.int32) for name in _PLACES)
    return Occurrences(packed["terms"].split(), starts, starts + lengths, indexes, ties.reshape(-1, 2))


def pack(counted: Mapping[str, int], found: Occurrences | None = None) -> Row:
    """The properties of a reading. `found` has the terms of `counted`, in their order."""
    packed: Row = {"terms": " ".join(counted), "frequencies": _pack(np.fromiter(counted.values(), np.int64))}
    if found is None:
        return packed | dict.fromkeys(_PLACES)
    places = (found.starts, found.ends - found.starts, found.indexes, found.ties.ravel())
    return packed | dict(zip(_PLACES, map(_pack, places), strict=True))


def counts_in(packed: Row) -> dict[str, int]:
    return dict(zip(packed["terms"].split(), _unpack(packed["frequencies"]).tolist(), strict=True))


def _pack(numbers: NDArray[Any]) -> str:
    """The bytes that a number takes, then the numbers in Base64. Text can go wherever a property must."""
    most = int(numbers.max()) if len(numbers) else 0
    size = "1" if most < 1 << 8 else "2" if most < 1 << 16 else "4"
    return size + base64.b64encode(numbers.astype(_TYPES[size]).tobytes()).decode()


def _unpack(text: str) -> NDArray[Any]:
    return np.frombuffer(base64.b64decode(text[1:]), _TYPES[text[0]])
