"""Palettes by name: the two that ship with versehue, and the user's own."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from versehue import settings
from versehue.color.palette import Palette, palette_from_dict, palette_to_dict
from versehue.color.paper import PAPER
from versehue.color.perceptual import PERCEPTUAL, PerceptualPalette
from versehue.color.regions import region_around, surveyed_regions
from versehue.color.spaces import lab_to_srgb, to_hex
from versehue.errors import VersehueError, unknown
from versehue.files import read_text, replacing
from versehue.progress import note
from versehue.terms import color_name

FORMAT_VERSION = 1
MAX_COLORS = 30
SHIPPED: dict[str, Palette] = {"perceptual": PERCEPTUAL, "paper": PAPER}


def palette_names() -> list[str]:
    return [*SHIPPED, *sorted(path.stem for path in (settings.home() / "palettes").glob("[!.]*.json"))]


def open_palette(name: str) -> Palette:
    if name.lower() in SHIPPED:
        return SHIPPED[name.lower()]
    if name.lower() not in palette_names():
        raise unknown("palette", name, palette_names())
    path = own_palette_path(name)
    try:
        values = json.loads(read_text(path))
        if values.pop("format") > FORMAT_VERSION:
            raise VersehueError(f"{path} was written by a newer versehue. Upgrade versehue to read it.")
        return palette_from_dict(values | {"name": path.stem})
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise VersehueError(f"{path} is not a whole palette. Delete it, and make the palette again.") from error


def own_palette_path(name: str) -> Path:
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise VersehueError(f"{name!r} cannot name a palette. Use up to 64 letters, digits, - and _.")
    if name.lower() in SHIPPED:
        raise VersehueError(f"The palette {name!r} ships with versehue and cannot change. Choose another name.")
    return settings.home() / "palettes" / f"{name.lower()}.json"


def save_palette(palette: Palette) -> None:
    values = {"format": FORMAT_VERSION, **palette_to_dict(palette), "derivation": palette.derivation}
    with replacing(own_palette_path(palette.name)) as scratch:
        scratch.write_text(json.dumps(values), encoding="utf-8")


def new_color(typed: str, base: Palette) -> str:
    """The name of a color to be added to `base`. One that the user added before may be given again."""
    color = color_name(typed)
    if not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|[ -]){0,39}", color):
        raise VersehueError(f"{typed!r} cannot name a color. Use up to 40 letters, spaces and hyphens.")
    if color in (PERCEPTUAL if isinstance(base, PerceptualPalette) else PAPER).colors:
        raise VersehueError(f"{color!r} is a basic color, which the palette has already. Name another.")
    if len({*base.colors, color}) > MAX_COLORS:
        raise VersehueError(f"A palette holds at most {MAX_COLORS} colors. Start another with --palette.")
    return color


def with_named_color(base: PerceptualPalette, name: str, typed: str, synonyms: Sequence[str]) -> PerceptualPalette:
    """`base` with a color that takes what people call by its name or a synonym. A synonym may be "#rrggbb"."""
    color, surveyed = new_color(typed, base), surveyed_regions()
    words = list(dict.fromkeys(color_name(word).replace("-", " ") for word in (color, *synonyms)))
    regions = [surveyed.get(word) or region_around(word) for word in words if word in surveyed or word[:1] == "#"]
    if not regions:
        raise VersehueError(
            f"The color survey has no name {color!r}, nor any of its synonyms. "
            "Add a commoner synonym, or a hex value such as '#df73ff'."
        )
    if unheard := [word for word in words if word not in surveyed and word[:1] != "#"]:
        note(f"The color survey lacks {', '.join(map(repr, unheard))}, so the other names alone define {color}.")
    colors = {**base.colors, color: to_hex(lab_to_srgb(regions[0]["center"]))}
    derivation = {"synonyms": {**base.derivation.get("synonyms", {}), color: words[1:]}}
    return PerceptualPalette(name.lower(), colors, {**base.added, color: regions}, derivation)
