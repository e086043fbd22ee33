"""New names: the network proposes many, and the one whose words best fit the color is kept."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from versehue.color.spaces import Floats, srgb_to_lab
from versehue.errors import VersehueError
from versehue.names import phrases
from versehue.names.decency import is_decent
from versehue.names.features import Singles
from versehue.names.model import Model
from versehue.names.notation import Rgb
from versehue.names.phrases import CENTER, CLOSES, OPENS, PRECISION
from versehue.names.prefixes import Indexes
from versehue.names.spelling import MOST_WORDS, Trie, build_trie, spell
from versehue.names.text import positions, spelling, words_of
from versehue.progress import track
from versehue.terms import BASIC_COLORS

CANDIDATES = 16
_COLORS_A_BATCH = 96
_MOST_FAILURES = 20
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "with"}
K = dict(
    reach=12.0,
    tail=5.0,
    sharp=1.0,
    basic_w=0.3,
    comp=0.5,
    rival=1.0,
    basic=2.0,
    role=1.0,
    anchor=0.5,
    clash=1.0,
    flat=0.3,
    long=0.0,
)


class NoNewNameError(VersehueError):
    """The words at hand make no further name."""


@dataclass(frozen=True)
class Vocabulary:
    """The sorted words that names are made of, with their rows of the word table and their uses in training."""

    words: list[str]
    rows: Singles
    uses: Floats
    basic: Floats
    trie: Trie


def vocabulary_of(model: Model, chosen: Iterable[str] | None = None) -> Vocabulary:
    """The model's own words, or those of `chosen` that have a known color."""
    own = {word: place for place, word in enumerate(model.labels)}
    letters = set(model.network.alphabet)
    bare = {
        word: parts[0]
        for word in (own if chosen is None else map(spelling, chosen))
        if len(parts := words_of(word)) == 1 and letters.issuperset(word) and is_decent(word)
    }
    known = phrases.shipped_words().lookup(list(bare.values()))
    words = sorted(word for word in bare if bare[word] in known or word in own)
    if len(words) < 2:
        raise NoNewNameError("A name takes two words whose colors are known. Give a larger vocabulary.")
    rows = [known[bare[w]] if bare[w] in known else phrases.row_at(model.centers[own[w]]) for w in words]
    uses = np.array([model.uses[own[word]] if word in own else 1 for word in words], np.float64)
    basic = np.array([bare[word] in BASIC_COLORS for word in words], np.float64)
    return Vocabulary(words, np.array(rows), uses, basic, build_trie(words, model.network.alphabet))


def invent_names(
    model: Model, vocabulary: Vocabulary, colors: Sequence[Rgb], count: int, temperature: float, seed: int
) -> list[list[str]]:
    """`count` different names for each color. They depend on that color and the seed, not on the others."""
    names: dict[Rgb, list[str]] = {color: [] for color in colors}
    # Like colors begin their names alike, which `spell` turns to account.
    ordered = sorted(names, key=lambda color: [value // 52 for value in color])
    starts = range(0, len(ordered), _COLORS_A_BATCH)
    for start in track(starts, "Naming", len(starts)) if len(starts) > 1 else starts:
        batch = ordered[start : start + _COLORS_A_BATCH]
        for turn in range(count):
            waiting = batch
            for failures in range(_MOST_FAILURES):
                # A cold network keeps to the names that it was taught, so each further try is warmer.
                warmth = max(temperature, 0.05) + 0.1 * failures
                proposed = _propose(model, vocabulary, waiting, warmth, (seed, turn, failures))
                for color, candidates in zip(waiting, proposed, strict=True):
                    allowed = (n for n in candidates if n not in names[color] and is_new(model, n) and is_decent(n))
                    names[color] += [name] if (name := next(allowed, None)) else []
                if not (waiting := [color for color in waiting if len(names[color]) == turn]):
                    break
            else:
                raise NoNewNameError("These words make too few new names. Give more words, or ask for fewer names.")
    return [names[color] for color in colors]


def is_new(model: Model, name: str) -> bool:
    return bool(positions(model.seen, [" ".join(words_of(name))])[0] < 0)


def guides(vocabulary: Vocabulary, lab: Singles) -> Floats:
    """(colors, 2, words): weights for the anchor, the word that carries the color, and for its companions.

    An anchor stands near the color and is seldom used for others. A companion only must not contradict it.
    """
    rows = vocabulary.rows
    sharpness = np.exp(rows[:, PRECISION].mean(axis=1) + 6)
    distance = phrases.difference(lab[:, None], rows[:, CENTER])
    common = vocabulary.uses ** -K["flat"] * K["basic_w"] ** vocabulary.basic
    anchor = (1 + (distance / K["reach"]) ** 2) ** -K["tail"] * np.minimum(sharpness, 4) ** K["sharp"]
    companion = (
        np.exp(-K["comp"] * phrases.surprise(rows, lab)) / (1 + sharpness**2) ** K["rival"] * 0.1**vocabulary.basic
    )
    weights = np.stack([anchor, companion], axis=1) * common
    return np.maximum(weights / weights.max(axis=2, keepdims=True), 1e-7)


def costs(vocabulary: Vocabulary, names: Indexes, anchors: Indexes, lab: Singles) -> Floats:
    """How badly each name suits its color, in units of color difference."""
    rows, present, each = vocabulary.rows[names], (names >= 0).astype(np.float32), np.arange(len(names))
    lengths = (names >= 0).sum(axis=1)
    misplaced = np.logaddexp(0, -rows[:, 0, OPENS]) + np.logaddexp(0, -rows[each, lengths - 1, CLOSES])
    return np.asarray(
        phrases.difference(lab, phrases.blend(rows, present))
        + K["anchor"] * phrases.difference(lab, rows[each, anchors, CENTER])
        + K["role"] * misplaced**2
        + K["basic"] * (vocabulary.basic[names] * present).sum(axis=1)
        + K["long"] * lengths
    )


def _propose(
    model: Model, vocabulary: Vocabulary, colors: list[Rgb], temperature: float, seeds: tuple[int, ...]
) -> Iterator[Iterator[str]]:
    """For each color, its candidates from best to worst."""
    lab = srgb_to_lab(colors).astype(np.float32)
    owners = np.repeat(np.arange(len(colors)), CANDIDATES)
    shape = (CANDIDATES, MOST_WORDS * (vocabulary.trie.longest + 1))
    draws = np.vstack([np.random.default_rng([*color, *seeds]).random(shape) for color in colors])
    # The anchor is the first word of half of the candidates, and the second of the rest.
    anchors = np.arange(len(owners)) % 2
    plans = 2 * owners[:, None] + (np.arange(MOST_WORDS) != anchors[:, None])
    weights = guides(vocabulary, lab).reshape(-1, len(vocabulary.words))
    gains = model.network.condition(colors)[owners]
    names = spell(model.network, vocabulary.trie, gains, vocabulary.uses, weights, plans, draws, temperature)
    ranks = costs(vocabulary, names, anchors, lab[owners]).reshape(len(colors), -1).argsort(axis=1, kind="stable")
    for candidates, order in zip(names.reshape(len(colors), CANDIDATES, -1), ranks, strict=True):
        spelled = ([vocabulary.words[n] for n in name if n >= 0] for name in candidates[order].tolist())
        yield (_titled(words) for words in spelled if not _repeats(words))


def _repeats(words: list[str]) -> bool:
    """As "Rose Roses" and "Sea Seafoam" do."""
    return len({word[:3] for word in words}) < len(words)


def _titled(words: list[str]) -> str:
    return " ".join(w if place and w in _SMALL_WORDS else w.capitalize() for place, w in enumerate(words))
