"""Colors as they are written: hex values, rgb(), hsl() and CSS names."""

import re

from versehue.errors import VersehueError

Rgb = tuple[int, int, int]


def parse_color(text: str) -> Rgb:
    """
    >>> {parse_color(text) for text in ("#0FF", "00ffff", "rgb(0 255 255)", "rgb(0%, 100%, 100%)", "Aqua")}
    {(0, 255, 255)}
    """
    if rgb := written_color(text):
        return rgb
    raise VersehueError(
        f"{text[:60]!r} is not a color. Write it like '#c8a2c8', '#c9c', 'rgb(200, 162, 200)' or 'thistle'."
    )


def written_color(text: str) -> Rgb | None:
    from PIL import ImageColor

    css = "".join(re.sub(r"(?<=[\d%])\s+(?=\d)", ",", text).lower().split())
    if re.fullmatch(r"([0-9a-f]{3}){1,2}", css):
        css = f"#{css}"
    try:
        red, green, blue, *opacity = ImageColor.getrgb(css)
    except ValueError:
        return None
    opaque_and_in_range = opacity in ([], [255]) and all(0 <= value <= 255 for value in (red, green, blue))
    return (red, green, blue) if opaque_and_in_range else None
