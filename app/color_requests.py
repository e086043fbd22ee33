"""What a request such as "violet", "#c8a2c8" or "blue without white" means, in the colors of the study's lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from versehue.errors import NotFoundError, VersehueError, unknown
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import authors
from versehue.ingest.word_colors import vocabulary
from versehue.lexicon.table import Entry
from versehue.scope import several
from versehue.terms import color_name

# The commas of "rgb(1, 2, 3)" part no colors.
_AND = re.compile(r"[-\s](?:and|with|on|plus)[-\s]|[,;&+/](?![^(]*\))")
_WITHOUT = re.compile(r"(?:^|[\s,]+)(?:(?:but|and|with) )?(?:without|not|no|minus|except)\s+")
_NEARLY_AS_STRONG = 0.8  # of a word's strongest color, for another to be asked for too: turquoise is blue and green


def read(
    tx: Transaction, color: str | Sequence[str], without: str | Sequence[str]
) -> tuple[dict[str, float], list[str]]:
    """The colors wanted, with shares that sum to 1, and those that count against."""
    authors(tx)
    colors, wanted, unwanted = word_nodes.colors(tx), list[str](), list[str]()
    for typed in map(color_name, several(color)):
        first, *others = [typed] if typed in colors else _WITHOUT.split(typed)
        wanted += _parts([first], colors)
        unwanted += _parts(others, colors)
    unwanted += _parts(map(color_name, several(without)), colors)
    mixture = defaultdict[str, float](float)
    for parts in (_meaning(tx, part) for part in wanted):
        for name, share in parts.items():
            mixture[name] += share / sum(parts.values()) / len(wanted)
    return dict(mixture), list(dict.fromkeys(name for part in unwanted for name in _meaning(tx, part)))


def shade(tx: Transaction, color: str) -> str:
    """Of the first color, if several are asked for."""
    colors, typed = word_nodes.colors(tx), color_name(color)
    name = next(iter(_parts([typed if typed in colors else _WITHOUT.split(typed)[0]], colors)), typed)
    if name in colors:
        return colors[name]
    if entry := _color_word(tx, name):
        return entry.shade or colors[next(iter(_meaning(tx, name)))]
    from versehue.names.phrase_colors import color_of

    return color_of(name)


def _parts(typed: Iterable[str], colors: Iterable[str]) -> list[str]:
    parts = [part.strip() for text in typed for part in ([text] if text in colors else _AND.split(text))]
    for part in parts:
        if " or " in part and part not in colors:
            raise VersehueError(f"{part[:80]!r} asks for either color. Ask for one at a time, or for both with 'and'.")
    return [part.removeprefix("and ") for part in parts if part]


def _meaning(tx: Transaction, name: str) -> dict[str, float]:
    """A word has the color that it has in poems. Anything else has the basic colors that people would call it."""
    colors = word_nodes.colors(tx)
    if name in colors:
        return {name: 1.0}
    if entry := _color_word(tx, name):
        strengths = entry.counted if max(entry.counted) > 0 else entry.z
        ordered = sorted(zip(colors, strengths, strict=True), key=lambda pair: -pair[1])
        return {color: z for color, z in ordered if z >= _NEARLY_AS_STRONG * max(strengths)}
    from versehue.names.basic_colors import basic_colors
    from versehue.names.phrase_colors import color_of

    try:
        shares = basic_colors(color_of(name))
    except NotFoundError:
        raise unknown("color", name, colors) from None
    if (leading := next(iter(shares))) not in colors:
        raise NotFoundError(f"The study's lexicon has no {leading}. Choose from: {', '.join(colors)}.")
    return {color: share for color, share in shares.items() if color in colors}


def _color_word(tx: Transaction, name: str) -> Entry | None:
    """The lexicon's entry for one word, or for the color word that a phrase such as "deep sable" ends in."""
    *before, last = name.replace("-", " ").split() or [""]
    if not last.isalpha() or last in word_nodes.colors(tx):
        return None
    known = vocabulary(tx.state)
    lemma = known.lemmatizer.lemma(last)
    entry = known.color_sense(last) or next(iter(known.senses([lemma]).get(lemma, ())), None)
    is_meant = (
        entry and max(entry.z) > 0 and (entry.explicit or not before) and not set(before) & set(known.lexicon.colors)
    )
    return entry if is_meant else None
