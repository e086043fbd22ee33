"""The named shades of a body of words: not "red", but the red of "rose" and the red of "blood"."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from versehue.color.basic_terms import term_shares
from versehue.color.spaces import Floats, lab_to_srgb, parse_hex, srgb_to_lab, to_hex
from versehue.names import phrases
from versehue.names.basic_colors import basic_shares
from versehue.names.features import Singles
from versehue.names.inventive import invent_names
from versehue.names.model import shipped_model
from versehue.names.vocabulary import NoNewNameError, vocabulary_of
from versehue.progress import note
from versehue.terms import BASIC_COLORS

PALETTE_COLUMNS = ("hex", "name", "color", "share", "words")

_WORDS_A_SWATCH = 5
# Words whose shades are within this CIE94 difference make one swatch.
_SWATCH_RADIUS = 7
# How far from its hex value a color reaches that is not a basic term.
_OTHER_COLOR_RADIUS = 12
_CANDIDATE_WORDS = 200


@dataclass(frozen=True)
class Shade:
    """`words` are the words that make up `weight`, heaviest first."""

    hex: str
    color: str
    weight: float
    words: list[str]


def name_shades(
    weights: Mapping[str, Mapping[str, float]],
    colors: Mapping[str, str],
    *,
    size: int = 5,
    vocabulary: Iterable[str] | None = None,
    seed: int = 0,
    including: Iterable[str] = (),
) -> list[dict[str, Any]]:
    """The `size` heaviest shades, as rows of PALETTE_COLUMNS, from the projection's `weights[color][lemma]`.

    `share` is a shade's part of all the weight. With `vocabulary` (a poet's lemmas), names are made of those
    words, unless they are too few to make any. The heaviest shade of each color in `including` is among them, however
    light it is: a leading color may be spread over many shades.
    """
    shades, total = [], 0.0
    for color, color_hex in colors.items():
        if own := {word: weight for word, weight in weights.get(color, {}).items() if weight > 0}:
            shades += _shades_of(color, color_hex, own, size)
            total += sum(sorted(own.values()))
    words = None if vocabulary is None else frozenset(vocabulary)
    rows: dict[str, dict[str, Any]] = {}
    for shade in map(_within_its_color, _heaviest(shades, size, set(including))):
        try:
            name = _another_name(shade.hex, list(rows), words, seed)
        except NoNewNameError:
            note(f"The vocabulary is too small to name {shade.hex}, so its name has other words.")
            name = _another_name(shade.hex, list(rows), None, seed)
        cells = shade.hex, name, shade.color, shade.weight / total, ", ".join(shade.words[:_WORDS_A_SWATCH])
        rows[name] = dict(zip(PALETTE_COLUMNS, cells, strict=True))
    return list(rows.values())


def _heaviest(shades: list[Shade], size: int, including: set[str]) -> list[Shade]:
    ordered = sorted(shades, key=lambda shade: -shade.weight)
    firsts = {shade.color: shade for shade in reversed(ordered) if shade.color in including}.values()
    chosen = sorted(ordered, key=lambda shade: shade not in firsts)[:size]
    return [shade for shade in ordered if shade in chosen]


def _within_its_color(shade: Shade) -> Shade:
    """A swatch leads to poems by its hex value, so a yellow that people would call tan is drawn toward yellow."""
    if shade.color not in BASIC_COLORS:
        return shade
    way = np.linspace(parse_hex(shade.hex), parse_hex(BASIC_COLORS[shade.color]), 9).round()
    belongs = basic_shares(way.tolist()).argmax(axis=1) == list(BASIC_COLORS).index(shade.color)
    return replace(shade, hex=to_hex(way[belongs.argmax()]))


def _another_name(shade: str, taken: list[str], words: Iterable[str] | None, seed: int) -> str:
    model = shipped_model("inventive")
    vocabulary, counts = vocabulary_of(model, words), range(1, len(taken) + 2)
    names = (invent_names(model, vocabulary, [parse_hex(shade)], count, 1, seed)[0][-1] for count in counts)
    return next(name for name in names if name not in taken)


def _shades_of(color: str, color_hex: str, weights: Mapping[str, float], most: int) -> list[Shade]:
    """The `most` heaviest shades that one color of a lexicon takes in these weighted words."""
    words = sorted(weights, key=lambda word: (-weights[word], word))
    mass = np.array([weights[word] for word in words], np.float64)
    lab = _word_shades(color, color_hex, words)
    near = phrases.difference(lab[:_CANDIDATE_WORDS, None], lab) < _SWATCH_RADIUS
    shades: list[Shade] = []
    while len(shades) < most and (gathered := near @ mass).any():
        members = np.flatnonzero(near[gathered.argmax()] & (mass > 0))
        # Squared weights let the chief words set the shade, where a plain mean of hundreds would be mud.
        center = np.average(lab[members], axis=0, weights=mass[members] ** 2)
        shades.append(
            Shade(to_hex(lab_to_srgb(center)), color, float(mass[members].sum()), [words[m] for m in members])
        )
        mass[members] = 0
    return shades


def _word_shades(color: str, color_hex: str, words: list[str]) -> Singles:
    """For each word, the mean of those colors that both suit it and go by the name `color`."""
    lab, belonging = _region(color, color_hex)
    known = phrases.shipped_words().lookup(words)
    swatch = phrases.row_at(srgb_to_lab(parse_hex(color_hex)).astype(np.float32))
    rows = np.array([known.get(word, swatch) for word in words])
    nats = phrases.surprise(rows, lab)
    # Cubing draws the mean toward the word's likeliest colors.
    chances = np.exp(3 * (nats.min(axis=0) - nats)) * belonging[:, None]
    return np.asarray((chances / chances.sum(axis=0)).T @ lab, np.float32)


@cache
def _region(color: str, color_hex: str) -> tuple[Singles, Floats]:
    """The Lab points of an sRGB grid that belong to a color, and how surely."""
    rgb = np.vstack([np.indices((16, 16, 16)).reshape(3, -1).T * 17, parse_hex(color_hex)])
    lab = srgb_to_lab(rgb).astype(np.float32)
    if color in BASIC_COLORS:
        belonging = term_shares(rgb)[:, list(BASIC_COLORS).index(color)]
    else:
        belonging = (phrases.difference(lab, lab[-1]) < _OTHER_COLOR_RADIUS).astype(np.float64)
    return lab[belonging > 0.5], belonging[belonging > 0.5] ** 2
