"""Forms with more than one reading, and the reading that a form takes when it has no line."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache

from versehue.ingest.lemmas.cleaning import Cleaner, fold, plain_marks
from versehue.ingest.lemmas.dictionary import word_lines
from versehue.lexicon.senses import join_term, split_term

_TERM = re.compile(r"[^\s#]+#[a-z]\S*")


@cache
def homographs() -> dict[str, tuple[str, ...]]:
    """Each form with its terms, the commonest in verse first."""
    lines = ((" ".join(words).split(" = ")) for words in word_lines("homographs.txt"))
    return {form: tuple(terms.split()) for forms, terms in lines for form in forms.split()}


@cache
def sense_names() -> dict[str, list[str]]:
    """The names of the senses, beside the usual one, that the reader can give a lemma."""
    names: dict[str, list[str]] = {}
    for lemma, sense in map(split_term, sorted({term for terms in homographs().values() for term in terms})):
        if sense:
            names.setdefault(lemma, []).append(sense)
    return names


def listed_form(cleaner: Cleaner, written: str, lemma: str) -> str | None:
    """The form under which `homographs` has a word. An old spelling goes with its lemma, unless it is inflected."""
    form = fold(written).removesuffix("'s").replace("'d", "ed").replace("in'", "ing")
    if form not in homographs() and not form.endswith(("s", "ed", "ing", "eth", "est", "er")):
        form = lemma
    terms = homographs().get(form, ())
    if form in cleaner.respelled or fold(written) in cleaner.respelled:
        return form if terms and all(split_term(term)[0] == lemma for term in terms) else None
    return form if terms else None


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
            form = listed_form(cleaner, plain[start:end], lemma)
            total[amended(cleaner, homographs()[form][0] if form else lemma)] += times
    return {term: times for term, times in total.items() if term and times > 0}
