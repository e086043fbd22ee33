"""The eleven basic color terms (Berlin and Kay 1969), and how each is shown."""

BASIC_COLORS = {
    "red": "#d62828",
    "orange": "#f28c1b",
    "yellow": "#f2d024",
    "green": "#3a9d46",
    "blue": "#2a66c9",
    "purple": "#7e3fa8",
    "pink": "#f28ab8",
    "brown": "#80502a",
    "black": "#161616",
    "grey": "#8c8c8c",
    "white": "#ffffff",
}


def color_name(typed: str) -> str:
    """A color's name as versehue spells it: lower case, and "grey"."""
    return " ".join(typed.casefold().replace("gray", "grey").split())
