"""The lexicon's words: which they are, and how they lie in the models' spaces."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from versehue.lexicon.embeddings import Vectors, embed_sentences, embed_texts, unit
from versehue.lexicon.wordnet import Sense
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


def names_a_color(lemma: str, senses: Sequence[Sense]) -> bool:
    """Whether a word is a color in at least a third of its uses: "scarlet" and "golden" are, "rose" is not."""
    as_color = sum(sense.uses + 1 for sense in senses if sense.is_color)
    return lemma in BASIC_COLORS or 0 < sum(sense.uses + 1 for sense in senses) <= 3 * as_color


class Words:
    """`siglip` is as the model gives it, to compare with pictures; `visual` and `verbal` are centered."""

    def __init__(self, lemmas: Sequence[str]) -> None:
        self.lemmas = lemmas
        self.row = {lemma: row for row, lemma in enumerate(lemmas)}
        self.siglip = embed_texts(lemmas)
        self.visual = _centered(self.siglip)
        self.verbal = _centered(embed_sentences(lemmas))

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


def _centered(vectors: Vectors) -> Vectors:
    return unit(vectors - vectors[COMMON].mean(axis=0))
