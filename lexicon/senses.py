"""Terms, which name the senses of a lemma, and the kinds of color that a sense can have."""

from collections.abc import Mapping
from enum import StrEnum

# Senses that any word with a color can have. Neither counts.
NAME = "name"
OVERRULED = "overruled"


class Kind(StrEnum):
    """A sense names a color ("scarlet"), is seen in one ("snow"), stands for one ("envy"), or does not count."""

    EXPLICIT = "explicit"
    SEEN = "seen"
    SYMBOLIC = "symbolic"
    FAINT = "faint"


def split_term(term: str) -> tuple[str, str]:
    """A term's lemma and sense. The usual sense has no name.

    >>> split_term("rose#name"), split_term("rose")
    (('rose', 'name'), ('rose', ''))
    """
    lemma, _, sense = term.partition("#")
    return lemma, sense


def by_lemma(counts: Mapping[str, int]) -> dict[str, int]:
    """Counts of terms as counts of lemmas, in alphabetical order."""
    lemmas: dict[str, int] = {}
    for term, times in counts.items():
        lemma = term.partition("#")[0]
        lemmas[lemma] = lemmas.get(lemma, 0) + times
    return dict(sorted(lemmas.items()))


def join_term(lemma: str, sense: str) -> str:
    return f"{lemma}#{sense}" if sense else lemma
