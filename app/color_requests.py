"""What a request for a color means, in the colors of the study's lexicon."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from versehue.errors import NotFoundError, unknown
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import authors
from versehue.scope import several
from versehue.terms import BASIC_COLORS, color_name

_LEAST_SHARE = 0.2  # of a shade's names, for a basic color to count as part of it


def read(
    tx: Transaction, color: str | Sequence[str], without: str | Sequence[str]
) -> tuple[dict[str, float], list[str]]:
    """The colors wanted, with their shares, and those that count against."""
    authors(tx)
    colors = word_nodes.colors(tx)
    return _mixture(colors, several(color)), list(_mixture(colors, several(without)))


def shade(tx: Transaction, color: str) -> str:
    if shade := word_nodes.colors(tx).get(color_name(color)):
        return shade
    from versehue.names.phrase_colors import color_of

    return color_of(color)


def _mixture(colors: Mapping[str, str], asked: Sequence[str]) -> dict[str, float]:
    """The lexicon's colors in what was asked for, with shares that sum to 1."""
    mixture: dict[str, float] = defaultdict(float)
    for typed in asked:
        name = color_name(typed)
        parts = {name: 1.0} if name in colors else _shade(typed, colors)
        for part, share in parts.items():
            mixture[part] += share / sum(parts.values()) / len(asked)
    return dict(mixture)


def _shade(typed: str, colors: Mapping[str, str]) -> dict[str, float]:
    """The basic colors that people would call a hex value or a phrase."""
    from versehue.color.basic_terms import term_shares
    from versehue.color.spaces import parse_hex
    from versehue.names.phrase_colors import color_of

    try:
        shade = color_of(typed)
    except NotFoundError:
        raise unknown("color", typed, colors) from None
    shares = dict(zip(BASIC_COLORS, term_shares(parse_hex(shade)).tolist(), strict=True))
    if (leading := max(shares, key=shares.__getitem__)) not in colors:
        raise NotFoundError(f"The study's lexicon has no {leading}. Choose from: {', '.join(colors)}.")
    return {n: share for n, share in shares.items() if n == leading or (n in colors and share >= _LEAST_SHARE)}
