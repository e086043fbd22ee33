"""Names that could be one poet's: "W. B. Yeats" and "William Butler Yeats", "Angelina Grimke" and "Angeline Grimke"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import combinations

from versehue.authors import author_key, display_name

_TITLES = frozenset(
    {"sir", "dame", "lord", "lady", "baron", "rev", "reverend", "dr", "prof", "mr", "mrs", "miss", "jr", "sr"}
)
_LEAST_LIKENESS, _SHORTEST_MISSPELLED = 0.8, 5
_MOST_IN_A_FAMILY = 500


def could_be_one(name: str, other: str) -> bool:
    """Whether they differ only by initials, middle names, titles or a slip, or one is the other's surname alone.

    >>> could_be_one("Whitman", "Walt Whitman"), could_be_one("Helene Johnson", "Fenton Johnson")
    (True, False)
    """
    short, full = sorted((_parts(name), _parts(other)), key=lambda parts: (len(parts), len("".join(parts))))
    if author_key(name) == author_key(other):
        return True
    if not short or not full:
        return False
    if all(len(part) == 1 for part in short):
        return len(short) > 1 and list(short) == [part[0] for part in full]
    if len(short) == 1:
        return short[0] == full[-1]
    if short[-1] != full[-1]:
        # A slip in the surname leaves no room for doubt in the rest.
        return short[:-1] == full[:-1] and _is_a_slip(short[-1], full[-1])
    later = iter(full[1:-1])
    return _is_given_name(short[0], full[0]) and all(any(_is_given_name(a, b) for b in later) for a in short[1:-1])


def alike(names: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs among these that could be one poet."""
    families = defaultdict(list)
    for name in sorted(set(names)):
        parts = _parts(name) or ("",)
        for sign in (parts[-1], (parts[:-1], parts[-1][:1]), tuple(part[:1] for part in parts)):
            families[sign].append(name)
    pairs = {pair for family in families.values() for pair in combinations(family[:_MOST_IN_A_FAMILY], 2)}
    return sorted(pair for pair in pairs if could_be_one(*pair))


@lru_cache(maxsize=8192)
def _parts(name: str) -> Sequence[str]:
    shown = re.sub(r"\(.*?\)", "", display_name(name)) or name
    # "WB Yeats" has two initials.
    spaced = re.sub(r"\b[A-Z]{2,3}\b", lambda initials: " ".join(initials[0]), shown)
    letters = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", spaced.casefold()))
    return tuple(part for part in re.findall(r"[^\W\d_]+", letters) if part not in _TITLES)


def _is_given_name(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one) or _is_a_slip(one, other)


def _is_a_slip(one: str, other: str) -> bool:
    is_long = min(len(one), len(other)) >= _SHORTEST_MISSPELLED
    return is_long and one[0] == other[0] and SequenceMatcher(None, one, other).ratio() >= _LEAST_LIKENESS
