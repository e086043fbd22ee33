"""The color of whatever a user types: a hex value, rgb(), a CSS name or a phrase."""

import difflib
from dataclasses import dataclass

import numpy as np

from versehue.color.spaces import lab_to_srgb, to_hex
from versehue.errors import NotFoundError, VersehueError
from versehue.names import phrases
from versehue.names.notation import parse_color, written_color
from versehue.names.text import words_of
from versehue.terms import BASIC_COLORS

LONGEST_PHRASE = 1000


@dataclass(frozen=True)
class PhraseColor:
    """`words` are the words that gave the color, and `unknown` those that were passed over."""

    hex: str
    words: tuple[str, ...] = ()
    unknown: tuple[str, ...] = ()


def color_of(text: str) -> str:
    """The hex value for a hex value, rgb(), a CSS name or a phrase; NotFoundError if no word is known."""
    return read_phrase(text).hex


def read_phrase(text: str) -> PhraseColor:
    if len(text) > LONGEST_PHRASE:
        raise VersehueError(f"A phrase may have {LONGEST_PHRASE} characters at the most. Shorten it.")
    words = words_of(text)
    if text.lstrip().startswith("#") or ("(" in text and words[:1] in (["rgb"], ["rgba"], ["hsl"], ["hsv"])):
        return PhraseColor(to_hex(parse_color(text)))
    known = phrases.shipped_words().lookup(words)
    # "bee" and "facade" are words before they are hex values, and "dark red" is not CSS's darkred.
    is_phrase = len(known) == len(set(words)) and (len(words) > 1 or not set(text.strip().lower()) - set("abcdef"))
    if not is_phrase and (rgb := written_color(text)):
        return PhraseColor(to_hex(rgb))
    unknown = tuple(word for word in words if word not in known)
    for word in unknown:
        # Passing over a mistyped color would make "dark purpel" merely dark.
        if nearest := difflib.get_close_matches(word, BASIC_COLORS, 1, 0.8 if known else 0.6):
            raise NotFoundError(f"Unknown color {word!r}. Did you mean {nearest[0]!r}?")
    if not known:
        raise NotFoundError(f"Unknown color {text!r}. Give English words ('dusty rose') or a hex value ('#c8a2c8').")
    used = tuple(word for word in words if word in known)
    lab = phrases.blend(np.array([known[word] for word in used]))
    return PhraseColor(to_hex(lab_to_srgb(lab)), used, unknown)
