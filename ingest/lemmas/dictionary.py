"""The word lists that ship with versehue."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
FORMS = DATA / "forms.txt.gz"


def word_lines(name: str) -> list[list[str]]:
    text = (DATA / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


STOPWORDS = frozenset(word for line in word_lines("stopwords.txt") for word in line)


def look_up(form: str) -> str | None:
    """The lemma of a known form, which is in lower case and has no accents."""
    listed = _listed(form)
    return form if listed and listed.isdigit() else listed


def frequency(lemma: str) -> int:
    """How often WordNet's tagged texts use the lemma."""
    return int(_listed(lemma) or 0)


def _listed(form: str) -> str | None:
    lines = _forms()
    key = form + " "
    line = lines[bisect_left(lines, key, hi=len(lines) - 1)]
    return line[len(key) :] if line.startswith(key) else None


@cache
def _forms() -> list[str]:
    # Bisecting the lines spares building a dict, which would be the slowest part of `versehue word`.
    return gzip.decompress(FORMS.read_bytes()).decode().split("\n")
