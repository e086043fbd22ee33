"""Names for colors, and the named palette of a poem or a poet."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from versehue.color.spaces import to_hex
from versehue.errors import VersehueError
from versehue.lexicon.table import Entry
from versehue.names.inventive import invent_names
from versehue.names.model import read_model, shipped_model
from versehue.names.notation import parse_color
from versehue.names.palette import name_shades
from versehue.names.plain import plain_names
from versehue.names.vocabulary import vocabulary_of
from versehue.settings import DEFAULT_THRESHOLD

MOST_NAMES = 100
HIGHEST_TEMPERATURE = 5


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
    """`name_shades` for words' frequencies. A word weighs frequency × z in each color where z reaches `threshold`."""
    known = [(word, frequency, entries[word].counted) for word, frequency in word_weights.items() if word in entries]
    weights = {
        color: {word: frequency * z[place] for word, frequency, z in known if z[place] >= threshold}
        for place, color in enumerate(colors)
    }
    return name_shades(weights, colors, size=size, vocabulary=vocabulary, seed=seed)
