"""Each work's words, packed on a node of their own, so that a question need not walk millions of edges.

The node has the work's `terms`, their `frequencies`, and the places of its content words in its text.
"""

import base64
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from versehue.graph import kept
from versehue.graph.connection import Row, Transaction
from versehue.graph.factorizing import factorize_words
from versehue.occurrences import Occurrences

Ints = NDArray[np.int32]

MANY_WORKS = 3000  # from here on it pays to read the whole study, and keep it
_WORKS_A_SPLIT = 3000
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
    def of(cls, rows: Iterable[Row]) -> Self:
        """From rows with an `id`, and `terms` and `frequencies` as `pack` gives them."""
        seen, waiting, ids = dict[str, int](), iter(rows), list[str]()
        numbered, counts, sizes, tokens = [np.zeros(0, np.int32)], [np.zeros(0, np.int32)], list[int](), list[int]()
        while some := list(islice(waiting, _WORKS_A_SPLIT)):
            codes, distinct = factorize_words(" ".join([row["terms"] for row in some]))
            numbered.append(np.array([seen.setdefault(term, len(seen)) for term in distinct], np.int32)[codes])
            own = [_unpack(row["frequencies"]) for row in some]
            counts.append(np.concatenate(own, dtype=np.int32, casting="unsafe"))
            ids, sizes = ids + [row["id"] for row in some], sizes + list(map(len, own))
            tokens += np.bincount(np.repeat(np.arange(len(own)), sizes[-len(own) :]), counts[-1], len(own)).tolist()
        terms = sorted(seen)
        alphabetical = np.argsort([seen[term] for term in terms]).astype(np.int32)
        works, words = (
            np.repeat(np.arange(len(ids), dtype=np.int32), sizes),
            np.concatenate([alphabetical[own] for own in numbered]),
        )
        return cls(ids, np.array(tokens, np.int64), terms, works, words, np.concatenate(counts))

    @classmethod
    def of_arrays(cls, arrays: kept.Arrays) -> Self:
        ids, terms = (arrays[name].tobytes().decode().splitlines() for name in ("ids", "terms"))
        works = np.repeat(np.arange(len(ids), dtype=np.int32), np.diff(arrays["firsts"]))
        return cls(ids, arrays["tokens"], terms, works, arrays["words"], arrays["frequencies"])

    def arrays(self) -> kept.Arrays:
        texts = {name: np.frombuffer("\n".join(getattr(self, name)).encode(), np.uint8) for name in ("ids", "terms")}
        return texts | {name: getattr(self, name) for name in ("tokens", "firsts", "words", "frequencies")}

    def rows(self, ids: Sequence[str]) -> NDArray[np.intp]:
        return np.array([self._places[work] for work in ids], np.intp)

    def of_works(self, ids: Sequence[str]) -> "Usage":
        """Some of the works, in this order. `terms` stay as they are."""
        if ids == self.ids:
            return self
        rows = self.rows(ids)
        sizes = self.firsts[rows + 1] - self.firsts[rows]
        edges = np.repeat(self.firsts[rows] - (np.cumsum(sizes, dtype=np.int32) - sizes), sizes)
        edges += np.arange(len(edges), dtype=np.int32)
        works = np.repeat(np.arange(len(ids), dtype=np.int32), sizes)
        return Usage(list(ids), self.tokens[rows], self.terms, works, self.words[edges], self.frequencies[edges])

    def of_words(self, wanted: NDArray[np.bool_]) -> "Usage":
        """Only some of the words. The works keep their `tokens`."""
        edges, places = wanted[self.words], np.cumsum(wanted, dtype=np.int32) - 1
        terms = [self.terms[word] for word in np.flatnonzero(wanted).tolist()]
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
        left = frequencies > 0
        return Usage(self.ids, self.tokens, self.terms, self.works[left], words[left], frequencies[left])

    @property
    def is_used(self) -> NDArray[np.bool_]:
        return np.bincount(self.words, minlength=len(self.terms)) > 0

    @cached_property
    def _places(self) -> dict[str, int]:
        return {work: place for place, work in enumerate(self.ids)}

    @cached_property
    def firsts(self) -> Ints:
        """Where each work's edges begin, and where the last one's end."""
        return np.searchsorted(self.works, np.arange(len(self.ids) + 1, dtype=np.int32)).astype(np.int32)


def usage(tx: Transaction, ids: Sequence[str]) -> Usage:
    """The words of some works, in this order."""
    if len(ids) < MANY_WORKS:
        found = {row["id"]: row for row in tx.read("readings/counts", "readings/of_works", ids=list(set(ids)))}
        return Usage.of([found[work] for work in ids])
    some = whole_usage(tx).of_works(ids)
    return some.of_words(some.is_used)


def whole_usage(tx: Transaction) -> Usage:
    def rows() -> Iterator[Row]:
        ids = sorted(tx.column("readings/ids")[0])
        for start in range(0, len(ids), _WORKS_A_SPLIT):
            some = tx.read("readings/counts", "readings/of_works", ids=ids[start : start + _WORKS_A_SPLIT])
            yield from sorted(some, key=lambda row: row["id"])

    def load() -> Usage:
        return Usage.of_arrays(kept.for_this_revision(tx, "word-counts", lambda: Usage.of(rows()).arrays()))

    return tx.cached("usage", load)


def counts(tx: Transaction, ids: Iterable[str]) -> dict[str, dict[str, int]]:
    """How often each work has each term."""
    return {row["id"]: counts_in(row) for row in tx.read("readings/counts", "readings/of_works", ids=list(ids))}


def occurrences(tx: Transaction, ids: Iterable[str]) -> dict[str, tuple[str, Occurrences]]:
    """The text and the content words of each of these works that has a text."""
    rows = tx.read("readings/occurrences", ids=list(ids))
    return {row["id"]: (row["text"], occurrences_in(row["packed"])) for row in rows}


def sequences(tx: Transaction, ids: Sequence[str]) -> list[NDArray[Any]]:
    """Each work's content words in the order of its text, as places among its edges in a `Usage`."""

    def read(some: Sequence[str]) -> list[NDArray[Any]]:
        found = {row["id"]: row["indexes"] for row in tx.read("readings/sequences", ids=list(some))}
        return [_unpack(found.get(work) or "1") for work in some]

    if len(ids) < MANY_WORKS:
        return read(ids)
    whole = whole_usage(tx)

    def load() -> kept.Arrays:
        each = read(whole.ids)
        return {"firsts": np.cumsum([0, *map(len, each)]), "indexes": np.concatenate(each)}

    arrays = tx.cached("sequences", lambda: kept.for_this_revision(tx, "word-order", load))
    firsts, indexes = arrays["firsts"].tolist(), arrays["indexes"]
    return [indexes[firsts[row] : firsts[row + 1]] for row in whole.rows(ids).tolist()]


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
