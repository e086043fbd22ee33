"""Signals: each is a table of words by basic colors, made from one kind of evidence, on a scale of its own."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import sparse
from scipy.sparse.linalg import cg

from versehue.color.basic_terms import term_shares
from versehue.color.perceptual import PERCEPTUAL
from versehue.color.spaces import Floats
from versehue.lexicon.build.sources import COLORS, Named
from versehue.lexicon.build.vocabulary import Count, Words, ridge
from versehue.lexicon.embeddings import Vectors, embed_images
from versehue.lexicon.wordnet import Sense

_SENSES_READ = 6


def from_names(words: Words, names: Named, bags: sparse.csr_array) -> tuple[Floats, Floats]:
    """The colors that a word's meaning predicts, and what the names that hold the word add to that."""
    mixes = _rows_to_one(bags)
    roots = np.sqrt(names.shares)
    weighted = mixes.T @ sparse.diags_array(names.weights)
    gram, pulls = weighted @ mixes, weighted @ (roots - np.average(roots, 0, names.weights))
    # All words are solved for together, so that "midnight blue" does not give "blue" the dark of midnight.
    effects = _solve(gram, pulls, 0.3)
    evidence = gram.diagonal()
    seen = evidence > 0
    features = np.hstack([words.visual, 0.7 * words.verbal])
    root_weights = np.sqrt(evidence / (evidence + 3))[seen, None].astype(np.float32)
    predicted = features @ ridge(root_weights * features[seen], root_weights * effects[seen], 1.5)
    return predicted.astype(float), _solve(gram, pulls - gram @ predicted, 8)


def from_swatches(words: Words) -> Floats:
    """How like SigLIP finds a word and flat patches of each color."""
    rgb = np.array(list(product(range(0, 256, 51), repeat=3)))
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png") for number in range(len(rgb))]
        for path, color in zip(paths, rgb.tolist(), strict=True):
            Image.new("RGB", (8, 8), tuple(color)).save(path)
        patches = embed_images(paths)
    directions = np.linalg.lstsq(term_shares(rgb), patches - patches.mean(axis=0))[0].astype(np.float32)
    return np.asarray(words.siglip @ (directions - directions.mean(axis=0)).T, dtype=float)


def from_pictures(words: Words, paths: Sequence[Path], titles: sparse.csr_array) -> tuple[Floats, Floats]:
    """The colors that a picture of the word would have, and those of the pictures that are titled with it."""
    roots = np.sqrt([PERCEPTUAL.tally(Image.open(path)) for path in paths])
    roots -= roots.mean(axis=0)
    pictures = embed_images(paths)
    predicted = words.siglip @ ridge(pictures - pictures.mean(axis=0), roots, 3)
    mixes = _rows_to_one(titles)
    return predicted.astype(float), mixes.T @ roots / (mixes.sum(axis=0)[:, None] + 1)


def from_examples(words: Words, rows: NDArray[np.intp], targets: Floats, penalty: float) -> Floats:
    """Kernel ridge regression from the words in `rows` to all. Each of those is predicted from the others."""

    def kernel(some: slice | NDArray[np.intp]) -> Vectors:
        likeness = 1.4 * (words.visual[some] @ words.visual[rows].T) + 0.6 * (words.verbal[some] @ words.verbal[rows].T)
        return np.asarray(np.exp(likeness - 2))

    inverse = np.linalg.inv(kernel(rows) + penalty * np.eye(len(rows), dtype=np.float32))
    duals = inverse @ targets.astype(np.float32)
    predicted = np.vstack([kernel(slice(start, start + 4096)) @ duals for start in range(0, len(words), 4096)])
    predicted[rows] = targets - duals / inverse.diagonal()[:, None]
    return predicted.astype(float)


def gloss_bags(words: Words, senses: Mapping[str, Sequence[Sense]], count: Count) -> sparse.csr_array:
    """Words by the words that define them or are their synonyms, weighted toward the common senses."""
    bags = []
    for lemma in words.lemmas:
        some = senses.get(lemma, ())[:_SENSES_READ]
        weights = [(sense.uses + 1) ** 0.5 / rank for rank, sense in enumerate(some, 1)]
        bag: dict[str, float] = defaultdict(float)
        for sense, weight in zip(some, weights, strict=True):
            for other in count(" ".join([sense.gloss, *sense.words])):
                if other != lemma:
                    bag[other] += weight / sum(weights)
        bags.append(bag)
    return words.bags(bags)


def from_gloss_terms(words: Words, glosses: sparse.csr_array) -> Floats:
    """The basic colors that a word's definitions mention."""
    return np.asarray(np.sqrt(glosses[:, np.array([words.row[color] for color in COLORS])].toarray()))


def through_glosses(glosses: sparse.csr_array, signal: Floats) -> Floats:
    """A signal passed on to each word from those that define it, which helps rare words most."""
    return np.asarray(glosses @ signal / np.sqrt(glosses.sum(axis=1) + 2)[:, None])


def _rows_to_one(bags: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(bags.sum(axis=1), 1)) @ bags)


def _solve(gram: sparse.csr_array, pulls: Floats, penalty: float) -> Floats:
    matrix = gram + penalty * sparse.eye_array(gram.shape[0])
    return np.column_stack([cg(matrix, column, rtol=1e-5)[0] for column in pulls.T])
