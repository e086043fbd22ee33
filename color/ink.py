"""Lettering on a colored ground. It imports nothing, so that quick commands can use it."""

BLACK, WHITE = "#000000", "#ffffff"


def ink(shade: str) -> str:
    """Whichever of black and white has the higher contrast (WCAG 2) on "#rrggbb".

    >>> ink("#f2d024"), ink("#2a66c9"), ink("#757575"), ink("#767676")
    ('#000000', '#ffffff', '#ffffff', '#000000')
    """
    channels = (byte / 255 for byte in bytes.fromhex(shade.removeprefix("#")))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    brightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    return BLACK if brightness / 0.05 > 1.05 / brightness else WHITE
