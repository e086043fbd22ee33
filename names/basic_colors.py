"""The basic colors that a shade counts as: those of the names that people would give it."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from versehue.color.spaces import Floats, parse_hex
from versehue.names.decency import is_decent
from versehue.names.features import Singles
from versehue.names.model import shipped_model
from versehue.names.notation import Rgb
from versehue.names.plain import log_probabilities
from versehue.terms import BASIC_COLORS

# The survey's names that are plainly kinds of a basic color, or lie between two (model-labelled).
_KINDS = {
    "red": "maroon burgundy crimson scarlet brick wine cranberry vermillion cherry blood merlot claret ruby tomato",
    "orange": "pumpkin tangerine apricot",
    "yellow": "mustard gold golden goldenrod lemon maize banana sunflower butter canary dandelion",
    "green": "olive lime seafoam chartreuse mint sage moss grass avocado jade evergreen emerald forest pistachio pine",
    "blue": "navy cerulean cobalt azure cornflower sky denim ultramarine sapphire",
    "purple": "lavender violet lilac plum eggplant grape aubergine amethyst wisteria heliotrope",
    "pink": "rose salmon blush bubblegum carnation",
    "brown": "tan beige taupe sienna umber chocolate mahogany russet mocha camel coffee sepia auburn chestnut caramel",
    "grey": "charcoal silver gunmetal",
    "white": "ivory eggshell",
    "blue green": "teal turquoise aqua aquamarine",
    "blue purple": "indigo periwinkle blurple",
    "pink purple": "magenta fuchsia mauve orchid",
    "orange pink": "peach coral",
    "orange brown": "rust terracotta copper",
    "yellow brown": "ochre sand",
    "yellow white": "cream",
}
_COLORS_OF_WORD = {word: kind.split() for kind, words in _KINDS.items() for word in words.split()}
_LEAST_SHARE = 0.2


def basic_colors(shade: str) -> dict[str, float]:
    """For a hex value, one basic color or a few, the leading one first, with shares that sum to 1.

    >>> basic_colors("#d2b48c"), list(basic_colors("#008080"))
    ({'brown': 1.0}, ['blue', 'green'])
    """
    shares = dict(zip(BASIC_COLORS, basic_shares([parse_hex(shade)])[0].tolist(), strict=True))
    return {color: shares[color] for color in sorted(shares, key=lambda color: -shares[color]) if shares[color]}


def basic_shares(colors: Sequence[Rgb]) -> Floats:
    """(colors, 11). A shade is the color of its likeliest name: navy is blue. If that name lies between colors, as
    teal does, the shade is shared out as its other names are.
    """
    vectors, named = _plain_names()
    chances = np.exp(log_probabilities(shipped_model("plain").network.condition(colors), vectors), dtype=np.float64)
    likeliest, votes = named[chances.argmax(axis=1)], chances @ named
    votes /= votes.sum(axis=1, keepdims=True)
    votes[votes < np.minimum(_LEAST_SHARE, votes.max(axis=1, keepdims=True))] = 0
    shares = np.where(likeliest.max(axis=1, keepdims=True) == 1, likeliest, votes)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def colors_in_name(name: str) -> list[str]:
    """
    >>> [colors_in_name(name) for name in ("navy", "reddish brown", "mustard green", "blue-grey", "ugly")]
    [['blue'], ['brown'], ['green'], ['blue', 'grey'], []]
    """
    *before, head = re.split("[ -]", name)
    colors = [head] if head in BASIC_COLORS else _COLORS_OF_WORD.get(head, [])
    return colors and list(dict.fromkeys([*(word for word in before if word in BASIC_COLORS), *colors]))


@cache
def _plain_names() -> tuple[Singles, Floats]:
    """For each name of the plain namer, its vector, and its part in each basic color."""
    model = shipped_model("plain")
    names = list(filter(is_decent, model.labels))
    named = [[(color in some) / (len(some) or 1) for color in BASIC_COLORS] for some in map(colors_in_name, names)]
    return model.network.name_vectors(names), np.array(named)
