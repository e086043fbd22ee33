"""The work-word and word-color edges as matrices, in an order that owes nothing to how books were loaded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from versehue.graph import projection
from versehue.graph.connection import Transaction
from versehue.graph.words import chunks
from versehue.scope import Lens

_WORKS_A_QUERY = 3000


@dataclass(frozen=True)
class Usage:
    """Edge e says that work `works[e]` has `lemmas[words[e]]` `frequencies[e]` times. `z` is lemmas by colors."""

    lemmas: list[str]
    works: NDArray[np.int32]
    words: NDArray[np.int32]
    frequencies: NDArray[np.int32]
    z: NDArray[np.float64]


def usage(tx: Transaction, ids: Sequence[str], lens: Lens, colored_only: bool = True) -> Usage:
    """The words of some works, which are numbered by their place in `ids`. A z that the lens drops is 0."""
    settings = projection.study_lens(tx, lens).chosen()
    seen: dict[str, int] = {}
    parts = [np.zeros((3, 0), np.int32)]
    for number, chunk in enumerate(chunks(ids, _WORKS_A_QUERY)):
        rows = tx.read("findings/word_uses", ids=chunk, colored_only=colored_only, **settings)
        places, frequencies = (
            np.fromiter(chain.from_iterable(row[name] for row in rows), np.int32) for name in ("places", "frequencies")
        )
        numbers = np.array([seen.setdefault(row["lemma"], len(seen)) for row in rows], np.int32)
        repeated = np.repeat(numbers, [len(row["places"]) for row in rows])
        parts.append(np.stack([places + number * _WORKS_A_QUERY, repeated, frequencies]))
    lemmas = sorted(seen)
    alphabetical = {lemma: place for place, lemma in enumerate(lemmas)}
    works, words, frequencies = np.hstack(parts)
    words = np.array([alphabetical[lemma] for lemma in seen], np.int32)[words]
    order = np.argsort(works.astype(np.int64) * len(lemmas) + words)
    colors = list(projection.colors(tx))
    z = np.zeros((len(lemmas), len(colors)))
    for row in tx.read("findings/word_colors", lemmas=lemmas, **settings):
        z[[alphabetical[lemma] for lemma in row["lemmas"]], colors.index(row["color"])] = row["z"]
    return Usage(lemmas, works[order], words[order], frequencies[order], z)
