"""The explorer: 4,000 named colors on a wheel, as one HTML page that needs no network."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from versehue.color.ink import ink
from versehue.names.wheel import SHIPPED_NAMES, SHIPPED_WORDS, layout, shipped_names, shipped_word_colors, word_colors

_TEMPLATES = Path(__file__).parent / "templates"
_PAGE, _STYLE, _SCRIPT = ((_TEMPLATES / f"wheel.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))


def _allowed(inline: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(inline.encode()).digest()).decode()}'"


CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; style-src {_allowed(_STYLE)}; script-src {_allowed(_SCRIPT)}; img-src data:"
)


def wheel_page(served: bool = False, seed: int = 0, model: Path | None = None) -> str:
    """On a `served` page a color links to its poems; otherwise it shows the command that finds them."""
    names = invent_wheel_names(seed, model) if seed or model else shipped_names()
    swatches = [[*point, *pair, ink(point[2])] for point, pair in zip(layout(), names, strict=True)]
    return Template(_PAGE).substitute(
        policy=CONTENT_SECURITY_POLICY,
        style=_STYLE,
        script=_SCRIPT,
        mode="served" if served else "file",
        data=json.dumps({"swatches": swatches, "words": shipped_word_colors()}, separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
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
    SHIPPED_WORDS.write_text("".join(f"{word}\t{color}\n" for word, color in word_colors().items()), "utf-8")
