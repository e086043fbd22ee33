"""Showing a color on a page."""


def ink(shade: str) -> str:
    """Whichever of black and white has the higher contrast on a hex value."""
    from versehue.color.spaces import parse_hex, srgb_to_lab

    return "#000000" if srgb_to_lab(parse_hex(shade))[0] > 50 else "#ffffff"
