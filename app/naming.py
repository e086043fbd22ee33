"""Colors to names, phrases to colors, and the named palette of a poem or a poet."""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from versehue.color.spaces import lab_to_srgb, to_hex
from versehue.errors import NotFoundError, VersehueError
from versehue.lexicon.table import Entry
from versehue.names import phrases
from versehue.names.inventive import invent_names
from versehue.names.model import read_model, shipped_model
from versehue.names.notation import parse_color, written_color
from versehue.names.plain import plain_names
from versehue.names.shades import shades_of
from versehue.names.text import words_of
from versehue.names.vocabulary import NoNewNameError, vocabulary_of
from versehue.progress import note
from versehue.settings import DEFAULT_THRESHOLD
from versehue.terms import BASIC_COLORS

MOST_NAMES = 100
HIGHEST_TEMPERATURE = 5
LONGEST_PHRASE = 1000
PALETTE_COLUMNS = ("hex", "name", "color", "share", "words")

_WORDS_A_SWATCH = 5


@dataclass(frozen=True)
class PhraseColor:
    """`words` are the words that gave the color, and `unknown` those that were passed over."""

    hex: str
    words: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()


def color_of(text: str) -> str:
    """The hex value for a hex value, rgb(), a CSS name or a phrase; NotFoundError if no word is known."""
    return read_phrase(text).hex


def read_phrase(text: str) -> PhraseColor:
    if len(text) > LONGEST_PHRASE:
        raise VersehueError(f"A phrase may have {LONGEST_PHRASE} characters at the most. Shorten it.")
    words = words_of(text)
    if text.lstrip().startswith("#") or ("(" in text and words[:1] in (["rgb"], ["rgba"], ["hsl"], ["hsv"])):
        return PhraseColor(to_hex(parse_color(text)))
    known = phrases.shipped_words().lookup(words)
    # "bee" and "facade" are words before they are hex values, and "dark red" is not CSS's darkred.
    is_phrase = len(known) == len(set(words)) and (len(words) > 1 or not set(text.strip().lower()) - set("abcdef"))
    if not is_phrase and (rgb := written_color(text)):
        return PhraseColor(to_hex(rgb))
    unknown = tuple(word for word in words if word not in known)
    for word in unknown:
        # Passing over a mistyped color would make "dark purpel" merely dark.
        if nearest := difflib.get_close_matches(word, BASIC_COLORS, 1, 0.8 if known else 0.6):
            raise NotFoundError(f"Unknown color {word!r}. Did you mean {nearest[0]!r}?")
    if not known:
        raise NotFoundError(f"Unknown color {text!r}. Give English words ('dusty rose') or a hex value ('#c8a2c8').")
    used = tuple(word for word in words if word in known)
    lab = phrases.blend(np.array([known[word] for word in used]))
    return PhraseColor(to_hex(lab_to_srgb(lab)), used, unknown)


def name_colors(
    hexes: Iterable[str],
    style: str | None = None,
    count: int = 1,
    temperature: float | None = None,
    seed: int = 0,
    vocabulary: Iterable[str] | None = None,
    model: Path | None = None,
) -> list[dict[str, Any]]:
    """`count` rows of `hex` and `name` for each color; plain ones also have the name's `probability`.

    `temperature` defaults to 0 for plain names (the likeliest) and 1 for inventive ones. `vocabulary` holds the
    only words that inventive names may use. `model` is a file of `versehue namer train`, and sets the style.
    Without any of these the style is plain.
    """
    if not 1 <= count <= MOST_NAMES:
        raise VersehueError(f"The count must be from 1 to {MOST_NAMES}, not {count}.")
    if temperature is not None and not 0 <= temperature <= HIGHEST_TEMPERATURE:
        raise VersehueError(f"The temperature must be from 0 to {HIGHEST_TEMPERATURE}, not {temperature}.")
    if seed < 0:
        raise VersehueError(f"The seed must be 0 or more, not {seed}.")
    colors = [parse_color(text) for text in hexes]
    namer = read_model(model) if model else shipped_model(style or ("plain" if vocabulary is None else "inventive"))
    if style and style != namer.style:
        raise VersehueError(f"{model} gives {namer.style} names. Leave the style out, or train a {style} model.")
    if namer.style == "inventive":
        warmth = 1 if temperature is None else temperature
        names = invent_names(namer, vocabulary_of(namer, vocabulary), colors, count, warmth, seed)
        return [{"hex": to_hex(c), "name": name} for c, some in zip(colors, names, strict=True) for name in some]
    if vocabulary is not None:
        raise VersehueError("Plain names are not drawn from a vocabulary. Choose the inventive style.")
    answers = plain_names(namer, colors, count, temperature or 0, seed)
    return [
        {"hex": to_hex(color), "name": name, "probability": probability}
        for color, some in zip(colors, answers, strict=True)
        for name, probability in some
    ]


def named_palette(
    word_weights: Mapping[str, int],
    entries: Mapping[str, Entry],
    colors: Mapping[str, str],
    threshold: float = DEFAULT_THRESHOLD,
    *,
    size: int = 5,
    vocabulary: Iterable[str] | None = None,
    seed: int = 0,
) -> list[dict[str, Any]]:
    """The `size` heaviest shades of a poem or a poet, as rows of PALETTE_COLUMNS; none if no word has a color.

    A word weighs frequency × z in each of the lexicon's `colors` where z reaches `threshold`, as in the
    projection, and `share` is a shade's part of all that weight. With `vocabulary` (a poet's lemmas), names
    are made of those words, unless they are too few to make any.
    """
    shades, total = [], 0.0
    for place, (color, color_hex) in enumerate(colors.items()):
        weights = {
            word: frequency * z
            for word, frequency in word_weights.items()
            if word in entries and (z := entries[word].z[place]) >= threshold and frequency * z > 0
        }
        if weights:
            shades += shades_of(color, color_hex, weights, size)
            total += sum(sorted(weights.values()))
    shades = sorted(shades, key=lambda shade: -shade.weight)[:size]
    words = None if vocabulary is None else frozenset(vocabulary)
    names: list[str] = []
    for shade in shades:
        try:
            names.append(_another_name(shade.hex, names, words, seed))
        except NoNewNameError:
            note(f"The vocabulary is too small to name {shade.hex}, so its name has other words.")
            names.append(_another_name(shade.hex, names, None, seed))
    return [
        {
            "hex": s.hex,
            "name": name,
            "color": s.color,
            "share": s.weight / total,
            "words": ", ".join(s.words[:_WORDS_A_SWATCH]),
        }
        for s, name in zip(shades, names, strict=True)
    ]


def _another_name(color: str, taken: list[str], vocabulary: Iterable[str] | None, seed: int) -> str:
    counts = range(1, len(taken) + 2)
    names = (name_colors([color], "inventive", count, 1, seed, vocabulary)[-1]["name"] for count in counts)
    return str(next(name for name in names if name not in taken))
