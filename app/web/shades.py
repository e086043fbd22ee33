"""Showing a lexicon's colors on a page."""

from collections.abc import Iterable

from versehue.color.ink import ink
from versehue.color.spaces import parse_hex, srgb_to_lab, to_hex

_PALE = 92  # a lightness at which a color is lost on the paper without an outline


def stylesheet(shades: Iterable[str]) -> str:
    """A class for each color by its place, since its name may be any text."""
    rules = []
    for place, shade in enumerate(to_hex(parse_hex(given)) for given in shades):
        edge, wash = ("#b9b3a5", shade) if _lightness(shade) > _PALE else (shade, f"{shade}2b")
        rules.append(f".c{place} {{ --color: {shade}; --edge: {edge}; --wash: {wash}; --on: {ink(shade)}; }}\n")
    return "".join(rules)


def _lightness(shade: str) -> float:
    return float(srgb_to_lab(parse_hex(shade))[0])
