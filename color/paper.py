"""The constants of Wang and Park (2024), measured by them on screenshots of Google Images."""

from versehue.color.intervals import IntervalPalette
from versehue.color.wildtype import Wildtype
from versehue.terms import BASIC_COLORS

# Table 1
SYNONYMS = {
    "red": ("scarlet", "vermilion", "ruby", "carmine"),
    "orange": ("tangerine", "marmalade", "orangish", "apricot"),
    "yellow": ("yellowish", "yellowy", "gold", "golden"),
    "green": ("greenish", "verdant", "leafy", "greenery"),
    "blue": ("azure", "cobalt", "cerulean", "ultramarine"),
    "purple": ("violet", "purply", "purplish", "amethyst"),
    "pink": ("rosy", "blushing", "shellpink", "rose"),
    "black": ("pitchblack", "pitchdark", "jetblack", "blackish"),
    "grey": ("silver", "slategray", "smokegray", "silvery"),
    "white": ("snowywhite", "milkwhite", "milkywhite", "chalkwhite"),
}

# Table 3
PAPER = IntervalPalette(
    name="paper",
    colors={color: BASIC_COLORS[color] for color in SYNONYMS},
    hues={
        "red": 19.3270,
        "orange": 45.6767,
        "yellow": 80.9054,
        "green": 120.1811,
        "blue": 203.2800,
        "purple": 293.8690,
        "pink": 331.2452,
    },
    lightness={"black": 0.0, "grey": 41.6539, "white": 82.8975},
)

# Section 4.2
GRID_SHARE = 0.1272

# Table 4
WILDTYPE = Wildtype(
    mean=(0.0351, 0.0685, 0.1421, 0.0925, 0.2963, 0.0243, 0.0154, 0.1485, 0.5328, 0.2554),
    std=(0.0237, 0.0382, 0.0721, 0.0447, 0.1620, 0.0163, 0.0118, 0.0609, 0.1621, 0.1101),
    lambdas=(-11.3730, -6.1276, -1.8217, -5.1438, -0.0635, -16.7988, -24.7169, -2.2434, 1.9217, -0.6978),
)
