"""The word lists that ship with versehue."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
FORMS = DATA / "forms.txt.gz"


def _lines(name: str) -> list[list[str]]:
    text = (DATA / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


STOPWORDS = frozenset(word for line in _lines("stopwords.txt") for word in line)
_EXCEPTIONS = {form: line[0].rstrip(":") for line in _lines("exceptions.txt") for form in line[1:]}
_EXCEPTIONS = {lemma: lemma for lemma in _EXCEPTIONS.values()} | _EXCEPTIONS
_EXCEPTIONS |= {word: word for word in STOPWORDS - _EXCEPTIONS.keys()}


@cache
def _forms() -> list[str]:
    # Bisecting the lines spares building a dict, which would double the time of `versehue word`.
    return gzip.decompress(FORMS.read_bytes()).decode().split("\n")


def _listed(form: str) -> str | None:
    lines = _forms()
    key = form + " "
    line = lines[bisect_left(lines, key, hi=len(lines) - 1)]
    return line[len(key) :] if line.startswith(key) else None


def look_up(form: str) -> str | None:
    """The lemma of a known form, in lower case without accents."""
    if form in _EXCEPTIONS:
        return _EXCEPTIONS[form]
    lemma = _listed(form)
    if lemma is None:
        return None
    # "mines" and "wilted" mean something, though "mine" and "wilt" are stopwords.
    if lemma in ("", "*") or lemma in STOPWORDS:
        return form
    return look_up(lemma)


def is_common(lemma: str) -> bool:
    """Whether WordNet's tagged texts use the lemma: a doubtful respelling must reach such a word."""
    return lemma in _EXCEPTIONS or _listed(lemma) == "*"
