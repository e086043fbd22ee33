"""The work-word edges as arrays, in an order that owes nothing to how books were loaded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from versehue.graph.connection import Transaction


@dataclass(frozen=True)
class Usage:
    """Edge e says that the work `ids[works[e]]` has `terms[words[e]]` `frequencies[e]` times."""

    ids: list[str]
    terms: list[str]
    works: NDArray[np.int32]
    words: NDArray[np.int32]
    frequencies: NDArray[np.int32]

    @classmethod
    def of(cls, ids: Sequence[str], counts: Iterable[Mapping[str, int]]) -> Self:
        edges = [(row, *pair) for row, own in enumerate(counts) for pair in sorted(own.items())]
        places = {term: place for place, term in enumerate(sorted({edge[1] for edge in edges}))}
        columns = np.array([(row, places[term], n) for row, term, n in edges], np.int32).reshape(-1, 3).T
        return cls(list(ids), list(places), *columns)


def usage(tx: Transaction, ids: Sequence[str]) -> Usage:
    counts: list[dict[str, int]] = [{} for _ in ids]
    for row in tx.read("words/uses", ids=list(ids)):
        for place, frequency in zip(row["places"], row["frequencies"], strict=True):
            counts[place][row["lemma"]] = frequency
    return Usage.of(ids, counts)
