"""Forms with more than one reading, and the reading that a form takes when it has no line."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache

from versehue.ingest.lemmas.cleaning import Cleaner, fold, plain_marks
from versehue.ingest.lemmas.dictionary import look_up, word_lines
from versehue.ingest.lemmas.respelling import skeleton
from versehue.lexicon.senses import join_term, split_term

VERB = "verb"
_TERM = re.compile(r"[^\s#]+#[a-z]\S*")


@cache
def homographs() -> dict[str, tuple[str, ...]]:
    """Each form with its terms, the commonest in verse first."""
    lines = ((" ".join(words).split(" = ")) for words in word_lines("homographs.txt"))
    return {form: terms for forms, listed in lines for terms in [tuple(listed.split())] for form in forms.split()}


@cache
def sense_names() -> dict[str, list[str]]:
    """The names of the senses, beside the usual one, that the reader can give a lemma."""
    names: dict[str, list[str]] = {}
    for lemma, sense in map(split_term, sorted({term for terms in homographs().values() for term in terms})):
        if sense:
            names.setdefault(lemma, []).append(sense)
    return names


def listed_form(cleaner: Cleaner, written: str, lemma: str) -> str | None:
    """The form under which `homographs` has a word, however it is spelled."""
    form = fold(written).removesuffix("'s")
    modern = lemma + "s" * form.endswith("s")
    is_old = form not in homographs() and modern in homographs() and (form == lemma + "e" or not look_up(form))
    if is_old and (form == lemma + "e" or skeleton(form) == skeleton(modern)):
        form = modern
    terms = homographs().get(form, ())
    # The scholar's own spelling is not to be read as another word.
    if cleaner.respelled.intersection((form, fold(written))):
        return form if terms and all(split_term(term)[0] == lemma for term in terms) else None
    return form if terms else None


def choices(cleaner: Cleaner, written: str, lemma: str) -> list[str | None]:
    """The terms that a word can be, the commonest first. A stopword is None."""
    if lemma not in _lemmas() and not cleaner.respelled:
        return [lemma if cleaner.is_content(lemma) else None]
    if form := listed_form(cleaner, written, lemma):
        return [amended(cleaner, term) for term in homographs()[form]]
    is_verb = VERB in sense_names().get(lemma, ()) and _is_verb(fold(written), lemma)
    return [amended(cleaner, join_term(lemma, VERB * is_verb))]


@cache
def _lemmas() -> frozenset[str]:
    return frozenset([*(look_up(form) or form for form in homographs()), *sense_names()])


def _is_verb(form: str, lemma: str) -> bool:
    return form != lemma and form.endswith(("d", "t", "ing", "in", "eth"))


def amended(cleaner: Cleaner, term: str) -> str | None:
    """A term under the scholar's spellings, or None if it is a stopword."""
    lemma, sense = split_term(term)
    lemma = cleaner.lemma(lemma) if lemma in cleaner.respelled else lemma
    return join_term(lemma, sense) if cleaner.is_content(lemma) else None


def recount(cleaner: Cleaner, counts: Mapping[str, int]) -> dict[str, int]:
    """Counts of word forms as counts of terms. A form takes its commonest sense in verse, and a term stays."""
    total: Counter[str | None] = Counter()
    for word, times in counts.items():
        if "#" in word and _TERM.fullmatch(word):
            total[amended(cleaner, word)] += times
            continue
        for start, end, lemma in cleaner.words(plain := plain_marks(word)):
            total[choices(cleaner, plain[start:end], lemma)[0]] += times
    return {term: times for term, times in total.items() if term and times > 0}
