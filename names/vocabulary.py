"""The words that new names are made of, and the parts that they can play."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from versehue.color.spaces import Floats
from versehue.errors import VersehueError
from versehue.names import phrases
from versehue.names.decency import is_decent
from versehue.names.features import Singles
from versehue.names.model import Model, shipped_model
from versehue.names.phrases import APPEAL, CENTER, CLOSES, OPENS, PRECISION
from versehue.names.prefixes import Indexes
from versehue.names.spelling import Trie, build_trie
from versehue.names.text import spelling, words_of
from versehue.terms import BASIC_COLORS

Marks = NDArray[np.bool_]

# The color difference at which an anchor has a 32nd of its full weight.
_ANCHOR_REACH = 10
# The share of the vocabulary, likeliest first, that may stand beside the anchor. With less, names recur.
_COMPANY = 0.3


class NoNewNameError(VersehueError):
    """The words at hand make no further name."""


class Role(IntEnum):
    """The anchor is the word that carries the color. The others only must not contradict it."""

    ANCHOR = 0
    MODIFIER = 1
    NOUN = 2
    LINK = 3
    ARTICLE = 4
    TERM = 5


_LINKS, _ARTICLES = ("of", "in"), ("the",)
SMALL_WORDS = (*_LINKS, *_ARTICLES)
# The forms of a name, each with its chance of being tried.
_FORMS = {
    (Role.ANCHOR, Role.NOUN): 6,  # Lime Sonata
    (Role.MODIFIER, Role.ANCHOR): 5,  # Wistful Lilac
    (Role.NOUN, Role.ANCHOR): 1,  # Goblin Jade
    (Role.MODIFIER, Role.ANCHOR, Role.NOUN): 2,  # Wizard's Plum Potion
    (Role.MODIFIER, Role.ANCHOR, Role.TERM): 2,  # Drowsy Moss Green
    (Role.NOUN, Role.LINK, Role.ANCHOR): 1.5,  # Reverie in Teal
    (Role.ANCHOR, Role.LINK, Role.ARTICLE, Role.NOUN): 0.5,  # Amber of the Tide
}


@dataclass(frozen=True)
class Vocabulary:
    """Sorted words, with their rows of the word table, their uses in training and a weight for each role.

    `is_plain` marks the words of plain names, and `is_small` the SMALL_WORDS.
    `forms` are those that these words can fill, as roles padded with -1.
    """

    words: list[str]
    rows: Singles
    uses: Floats
    roles: Singles
    is_plain: Marks
    is_small: Marks
    forms: Indexes
    form_chances: Floats
    trie: Trie


def vocabulary_of(model: Model, chosen: Iterable[str] | None = None) -> Vocabulary:
    """The model's own words, or those of `chosen` that have a known color."""
    return _vocabulary(model, None if chosen is None else frozenset(chosen))


# A report names the palettes of many poems from one vocabulary.
@lru_cache(maxsize=3)
def _vocabulary(model: Model, chosen: frozenset[str] | None) -> Vocabulary:
    own = {word: place for place, word in enumerate(model.labels)}
    letters = set(model.network.alphabet)
    bare = {
        word: parts[0]
        for word in (own if chosen is None else map(spelling, chosen))
        if len(parts := words_of(word)) == 1 and letters.issuperset(word) and is_decent(word)
    }
    known = phrases.shipped_words().lookup(list(bare.values()))
    words = sorted(word for word in bare if bare[word] in known or word in own)
    if len(set(words) - set(SMALL_WORDS)) < 2:
        raise NoNewNameError("A name takes two words whose colors are known. Give a larger vocabulary.")
    rows = np.array([known[bare[w]] if bare[w] in known else phrases.row_at(model.centers[own[w]]) for w in words])
    uses = np.array([model.uses[own[word]] if word in own else 1 for word in words], np.float64)
    plain_words = set(words_of(" ".join(shipped_model("plain").labels)))
    is_plain = np.array([word in plain_words or word.removesuffix("s") in plain_words for word in words])
    is_small = np.isin(words, SMALL_WORDS)
    roles = _roles(words, rows, uses, is_plain, is_small)
    forms = [form for form in _FORMS if roles[list(form)].any(axis=1).all()]
    padded = np.array([[*form, -1, -1][:4] for form in forms])
    chances = np.array([_FORMS[form] for form in forms])
    return Vocabulary(
        words,
        rows,
        uses,
        roles,
        is_plain,
        is_small,
        padded,
        chances / chances.sum(),
        build_trie(words, model.network.alphabet),
    )


def guides(vocabulary: Vocabulary, lab: Singles, terms: Floats) -> Floats:
    """(colors, roles, words): how well each word would play each role in a name for each color.

    `terms` are the colors' shares of the basic terms.
    """
    squares = (phrases.difference(lab[:, None], vocabulary.rows[:, CENTER]) / _ANCHOR_REACH) ** 2
    nats = phrases.surprise(vocabulary.rows, lab)
    fitting = _sigmoid(3 * (np.quantile(nats, _COMPANY, axis=1, keepdims=True) - nats))
    weights = np.tile(vocabulary.roles.astype(np.float64), (len(lab), 1, 1))
    weights[:, Role.ANCHOR] *= (1 + squares) ** -5
    # Nearness in CIELAB would call a pure blue purple, so a basic term must be one that people would use.
    for word, shares in zip(BASIC_COLORS, terms.T, strict=True):
        if word in vocabulary.words:
            weights[:, :, vocabulary.words.index(word)] *= shares[:, None] ** 3
    weights[:, Role.MODIFIER] *= fitting
    weights[:, Role.NOUN] *= fitting
    # The floor keeps every word that can play a role above the rounding error of a running sum.
    weights /= weights.max(axis=2, keepdims=True).clip(1e-300)
    return np.asarray(np.maximum(weights, 1e-8 * (vocabulary.roles > 0)))


def _roles(words: list[str], rows: Singles, uses: Floats, is_plain: Marks, is_small: Marks) -> Singles:
    """(roles, words): the part of `guides` that holds for any color."""
    is_basic = np.isin(words, list(BASIC_COLORS))
    is_owner = np.char.endswith(words, "'s")
    is_plural = np.isin(words, [f"{word}s" for word in words])
    sharpness = np.exp(rows[:, PRECISION].mean(axis=1) + 6)
    # The network favors common words; dividing by their uses gives the rare ones their turn.
    anchor = np.minimum(sharpness, 4) ** 0.5 / uses**0.4 * _sigmoid(rows[:, CLOSES] + 2)
    anchor *= np.select([is_basic, is_plural, is_plain], [0.5, 0.1, 2], 1)
    # Beside the anchor, an evocative word is welcome, and a second color word is not.
    company = np.exp(3 * rows[:, APPEAL].clip(max=0.7)) / uses / np.hypot(1, sharpness) * 0.02**is_plain
    modifier = company * np.where(is_owner, 1, _sigmoid(2 * rows[:, OPENS] - 3))
    is_participle = np.array([word.endswith(("ed", "ing")) for word in words])
    noun = company * _sigmoid(3 * rows[:, CLOSES]) * 0.1**is_participle
    content = np.array([anchor * ~is_owner, modifier, noun * ~is_owner]) * ~is_small
    return np.vstack([content, np.isin(words, _LINKS), np.isin(words, _ARTICLES), is_basic], dtype=np.float32)


def _sigmoid(values: Singles) -> Singles:
    return np.asarray(1 / (1 + np.exp(-values.clip(-30, 30))))
