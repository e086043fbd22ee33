"""The explorer: 4,000 named colors on a wheel, as one HTML page that needs no network."""

import base64
import colorsys
import hashlib
import json
import math
from pathlib import Path
from string import Template

from versehue.color.spaces import to_hex

COLORS = 4000
# The names for seed 0, made beforehand so that the page opens at once.
SHIPPED_NAMES = Path(__file__).parent / "data" / "wheel.tsv"

_TEMPLATES = Path(__file__).parent / "templates"
_PAGE, _STYLE, _SCRIPT = ((_TEMPLATES / f"wheel.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; style-src {_allowed(_STYLE)}; script-src {_allowed(_SCRIPT)}; img-src data:"
)


def wheel_page(served: bool = False, seed: int = 0, model: Path | None = None) -> str:
    """On a `served` page a color links to its poems; otherwise it shows the command that finds them."""
    names = invent_wheel_names(seed, model) if seed or model else shipped_names()
    swatches = [[*point, *pair] for point, pair in zip(layout(), names, strict=True)]
    return Template(_PAGE).substitute(
        policy=CONTENT_SECURITY_POLICY,
        style=_STYLE,
        script=_SCRIPT,
        mode="served" if served else "file",
        swatches=json.dumps(swatches, separators=(",", ":")).replace("<", "\\u003c"),
    )


def invent_wheel_names(seed: int = 0, model: Path | None = None) -> list[tuple[str, str]]:
    """The new name and the plain name of each color of `layout`."""
    from versehue.app.naming import name_colors

    hexes = [color for _, _, color in layout()]
    invented = name_colors(hexes, None if model else "inventive", seed=seed, model=model)
    return [(new["name"], plain["name"]) for new, plain in zip(invented, name_colors(hexes), strict=True)]


def write_shipped_names() -> None:
    """To be run after any change to the namer or the layout."""
    SHIPPED_NAMES.write_text("".join(f"{new}\t{plain}\n" for new, plain in invent_wheel_names()), "utf-8")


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
