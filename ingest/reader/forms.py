"""What the reader knows of each distinct form and term that it has met, as arrays."""

from array import array
from collections.abc import Collection

import numpy as np

from versehue.ingest.lemmas.cleaning import Cleaner
from versehue.ingest.lemmas.homographs import amended, homographs, listed_form
from versehue.ingest.reader.tokens import Flags, Ints, Tokenizer
from versehue.lexicon.labels import colored_senses
from versehue.lexicon.senses import Kind, join_term, split_term
from versehue.terms import BASIC_COLORS

_BITS = {color: 1 << place for place, color in enumerate(BASIC_COLORS)}
_OWN_COLOR = 1 << len(_BITS)


class Forms:
    """Forms and terms are numbered as they are met. Term 0 is that of every stopword."""

    def __init__(self, cleaner: Cleaner, colored: Collection[str]) -> None:
        self._cleaner, self._colored = cleaner, colored
        self.tokenizer = Tokenizer(cleaner, self._form)
        self.lemmas, self.terms = [""], [""]
        self._forms: dict[tuple[str, str], int] = {}
        self._terms: dict[str | None, int] = {None: 0}
        self._usual, self._colors, self._names = array("q", [0]), array("q", [0]), array("q", [0])

    def usual(self, forms: Ints) -> Ints:
        return _take(self._usual, forms)

    def is_colored(self, terms: Ints) -> Flags:
        return _take(self._colors, terms) > 0

    def is_explicit(self, terms: Ints) -> Flags:
        return _take(self._names, terms) > 0

    def overrules(self, colors: Ints, things: Ints) -> Flags:
        """Whether each color word gives its thing another color than its own."""
        own = _take(self._colors, things)
        return np.asarray((own > 0) & (own & _take(self._names, colors) == 0))

    def in_sense(self, terms: Ints, sense: str) -> Ints:
        distinct, places = np.unique(terms, return_inverse=True)
        others = [self.term(join_term(split_term(self.terms[term])[0], sense)) for term in distinct.tolist()]
        return np.array(others, np.intp)[places]

    def term(self, term: str | None) -> int:
        if term and term not in self._terms:
            self._terms[term] = len(self.terms)
            self.terms.append(term)
            label = colored_senses().get(term)
            bits = [_BITS[color] for color in label.colors] if label else []
            self._colors.append(_OWN_COLOR if term in self._colored else sum(bits[:1]))
            self._names.append(sum(bits) if label and label.kind == Kind.EXPLICIT else 0)
        return self._terms[term]

    def _form(self, form: str, lemma: str) -> int:
        if (form, lemma) not in self._forms:
            self._forms[form, lemma] = len(self.lemmas)
            self.lemmas.append(lemma)
            listed = listed_form(self._cleaner, form, lemma)
            self._usual.append(self.term(amended(self._cleaner, homographs()[listed][0] if listed else lemma)))
        return self._forms[form, lemma]


def _take(column: "array[int]", rows: Ints) -> Ints:
    return np.frombuffer(column, np.int64).take(rows)
