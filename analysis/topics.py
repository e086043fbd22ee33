"""Topics, by non-negative matrix factorization of tf-idf, and the colors of their words."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer

from versehue.analysis.birank import Array, shares
from versehue.errors import NotFoundError
from versehue.graph.usage import Usage

_MOST_WORDS = 5000


@dataclass(frozen=True)
class Topics:
    """Largest topic first. Rows of `works` (by topics), `words` and `colors` (topics by these) sum to 1."""

    lemmas: list[str]
    works: Array
    words: Array
    colors: Array


def find_topics(usage: Usage, poems: int, count: int, seed: int) -> Topics:
    spread = np.bincount(usage.words, minlength=len(usage.lemmas))
    # A word of one poem joins it to no other.
    kept = np.sort(np.argsort(-spread, kind="stable")[: min(_MOST_WORDS, int((spread > 1).sum()))])
    if count > (most := min(poems, len(kept))):
        remedy = f"Ask for {most} or fewer" if most > 1 else "Add more poems"
        raise NotFoundError(f"These poems are too few, or share too few words, for {count} topics. {remedy}.")
    counts = sparse.csr_array((usage.frequencies, (usage.works, usage.words)), shape=(poems, len(spread)))
    model = NMF(count, init="nndsvd", random_state=seed, max_iter=400)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        loadings = model.fit_transform(TfidfTransformer(sublinear_tf=True).fit_transform(counts[:, kept]))
    works = shares(loadings * np.linalg.norm(model.components_, axis=1))
    order = [topic for topic in np.argsort(-works.sum(axis=0), kind="stable") if works[:, topic].any()]
    words = shares(model.components_[order])
    return Topics([usage.lemmas[word] for word in kept], works[:, order], words, shares(words @ usage.z[kept]))
