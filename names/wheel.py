"""The 4,000 colors of the wheel. Their names for seed 0 are made beforehand, so that the page opens at once."""

import colorsys
import math
from pathlib import Path

from versehue.color.spaces import to_hex

COLORS = 4000
SHIPPED_NAMES = Path(__file__).parent / "data" / "wheel.tsv"
SHIPPED_WORDS = Path(__file__).parent / "data" / "wheel-words.tsv"

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def shipped_names() -> list[list[str]]:
    return [line.split("\t") for line in SHIPPED_NAMES.read_text("utf-8").splitlines()]


def shipped_word_colors() -> dict[str, str]:
    """The color of each word that the namers can say, for a search that no name answers."""
    return dict(line.split("\t") for line in SHIPPED_WORDS.read_text("utf-8").splitlines())


def word_colors() -> dict[str, str]:
    from versehue.names.model import STYLES, shipped_model
    from versehue.names.phrase_colors import color_of
    from versehue.names.phrases import shipped_words
    from versehue.names.text import words_of

    words = sorted({word for style in STYLES for label in shipped_model(style).labels for word in words_of(label)})
    return {word: color_of(word) for word in shipped_words().lookup(words)}


def layout() -> list[tuple[float, float, str]]:
    """Colors set like a sunflower's seeds in the unit disc: hue around, light to dark outward.

    Saturation rises and falls along spiral arms, so that every hue has its muted shades too.
    """
    points: dict[str, tuple[float, float, str]] = {}
    for number in range(COLORS):
        radius, angle = math.sqrt((number + 0.5) / COLORS), number * _GOLDEN_ANGLE % math.tau
        saturation = 1 - 0.9 * ((13 * angle / math.tau + 4 * radius) % 1) ** 1.5
        lightness = 0.98 - 0.88 * radius**1.4
        while True:
            color = to_hex([255 * part for part in colorsys.hls_to_rgb(angle / math.tau, lightness, saturation)])
            if color not in points:
                break
            lightness -= 0.002
        points[color] = round(radius * math.sin(angle), 4), round(-radius * math.cos(angle), 4), color
    return list(points.values())
