"""The 4,000 colors of the wheel, and their names for seed 0, made beforehand so that the page opens at once."""

import colorsys
import math
from pathlib import Path

from versehue.color.spaces import to_hex

COLORS = 4000
SHIPPED_NAMES = Path(__file__).parent / "data" / "wheel.tsv"

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def shipped_names() -> list[list[str]]:
    return [line.split("\t") for line in SHIPPED_NAMES.read_text("utf-8").splitlines()]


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
