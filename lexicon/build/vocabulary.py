"""The lexicon's words: which they are, and how they lie in the models' spaces."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from versehue.lexicon.embeddings import Vectors, embed_sentences, embed_texts, unit
from versehue.terms import BASIC_COLORS

# Text to the counts of its content lemmas.
Count = Callable[[str], Mapping[str, int]]

# Embeddings are centered, and signals scaled, on this many of the commonest words.
COMMON = slice(15_000)
_LEAST_USES = 2
_LEAST_NAMES = 3


def choose_lemmas(uses: Mapping[str, int], dictionary: Iterable[str], names: Iterable[Mapping[str, int]]) -> list[str]:
    """The dictionary's words and those that poems or color names repeat, commonest in poems first."""
    repeated = (lemma for lemma, times in uses.items() if times >= _LEAST_USES)
    named = (lemma for lemma, times in Counter(chain.from_iterable(names)).items() if times >= _LEAST_NAMES)
    return sorted({*BASIC_COLORS, *dictionary, *repeated, *named}, key=lambda lemma: (-uses.get(lemma, 0), lemma))


class Words:
    """`siglip` is as the model gives it, to compare with pictures; `visual` and `verbal` are centered.

    SigLIP is thirty times slower than mpnet, so it reads only the commonest words and the `wanted` ones. Its
    vectors of the rest are regressed on mpnet's.
    """

    def __init__(self, lemmas: Sequence[str], wanted: Iterable[str]) -> None:
        self.lemmas = lemmas
        self.row = {lemma: row for row, lemma in enumerate(lemmas)}
        self.verbal = _centered(embed_sentences(lemmas))
        read = sorted({*lemmas[COMMON], *wanted} & self.row.keys(), key=self.row.__getitem__)
        self.siglip = _extended(embed_texts(read), self.rows(read), self.verbal)
        self.visual = _centered(self.siglip)

    def __len__(self) -> int:
        return len(self.lemmas)

    def rows(self, lemmas: Iterable[str]) -> NDArray[np.intp]:
        return np.array([self.row[lemma] for lemma in lemmas])

    def bags(self, texts: Sequence[Mapping[str, float]]) -> sparse.csr_array:
        """Texts by words, from each text's weights of lemmas."""
        cells = [
            (text, self.row[lemma], weight)
            for text, weights in enumerate(texts)
            for lemma, weight in weights.items()
            if lemma in self.row
        ]
        rows, columns, values = np.array(cells).reshape(-1, 3).T
        return sparse.csr_array((values, (rows.astype(int), columns.astype(int))), (len(texts), len(self)))


def ridge(features: Vectors, targets: NDArray[Any], penalty: float) -> Vectors:
    gram = features.T @ features + penalty * np.eye(features.shape[1])
    return np.linalg.solve(gram, features.T @ targets).astype(np.float32)


def _extended(known: Vectors, rows: NDArray[np.intp], features: Vectors) -> Vectors:
    center = known.mean(axis=0)
    guessed = features @ ridge(features[rows], known - center, 1)
    vectors = center + unit(guessed) * np.linalg.norm(known - center, axis=1).mean()
    vectors[rows] = known
    return np.asarray(vectors, dtype=np.float32)


def _centered(vectors: Vectors) -> Vectors:
    return unit(vectors - vectors[COMMON].mean(axis=0))
