"""What the reader knows of each distinct form and term that it has met, as arrays."""

from array import array
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import IntFlag, auto
from functools import cache

import numpy as np

from versehue.ingest.lemmas.cleaning import Cleaner
from versehue.ingest.lemmas.dictionary import STOPWORDS
from versehue.ingest.lemmas.homographs import choices, listed_form
from versehue.ingest.reader.context import DATA, Scores, classifiers, network
from versehue.ingest.reader.tokens import Flags, Ints, Tokenizer, Tokens
from versehue.lexicon.labels import colored_senses
from versehue.lexicon.senses import Kind, join_term, split_term
from versehue.terms import BASIC_COLORS

_BITS = {color: 1 << place for place, color in enumerate(BASIC_COLORS)}
_SCHOLARS_COLOR = 1 << len(_BITS)


class Role(IntFlag):
    """What a word can be to its neighbors. data/roles.txt lists the words of most."""

    STOPWORD = auto()
    POSSESSIVE = auto()
    INFLECTED = auto()
    RESPELLED = auto()
    GIVEN = auto()
    FAMILY = auto()
    TITLE = auto()
    HONOR = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    COPULA = auto()
    AUXILIARY = auto()
    DEGREE = auto()
    SHADING = auto()
    HUE = auto()
    AND = auto()
    AS = auto()
    OF = auto()
    PLACE = auto()
    NATION = auto()
    PERSONIFIED = auto()
    APOSTROPHE = auto()
    NOT_AN_EPITHET = auto()


# Plain numbers, which combine many times faster.
_ROLES = {role.name: role.value for role in Role}


class Forms:
    """Forms and terms are numbered as they are met. Form 0 is the blank, and term 0 that of every stopword."""

    def __init__(self, cleaner: Cleaner, colored: Collection[str]) -> None:
        self._cleaner, self._colored = cleaner, colored
        self._tokenizer = Tokenizer(cleaner, self._form)
        self._forms: dict[tuple[str, str], int] = {}
        self._terms: dict[str | None, int] = {None: 0}
        self._homographs: dict[str, int] = {}
        self.terms = [""]
        # For each homograph, its classifier and its terms.
        self.choices: list[tuple[Scores, Ints]] = []
        self._of_forms, self._of_terms = array("q", [0, 0, Role.STOPWORD, -1]), array("q", [0, 0])

    def __len__(self) -> int:
        return len(self._tokenizer)

    def passage(self, texts: Sequence[str]) -> "Passage":
        tokens = self._tokenizer.tokenize(texts)
        columns = np.frombuffer(self._of_forms, np.int64).reshape(-1, 4).T
        return Passage(self, tokens, *(column[tokens.forms] for column in columns))

    def own_color(self, terms: Ints) -> Ints:
        """The bit of each term's first color, or 0."""
        return np.frombuffer(self._of_terms, np.int64)[2 * terms]

    def named_colors(self, terms: Ints) -> Ints:
        """The bits of the colors that each term names, if it is explicit."""
        return np.frombuffer(self._of_terms, np.int64)[2 * terms + 1]

    def in_sense(self, terms: Ints, sense: str) -> Ints:
        distinct, places = np.unique(terms, return_inverse=True)
        others = [self._term(join_term(split_term(self.terms[term])[0], sense)) for term in distinct.tolist()]
        return np.array(others, np.intp)[places]

    def _term(self, term: str | None) -> int:
        if term and term not in self._terms:
            self._terms[term] = len(self.terms)
            self.terms.append(term)
            label = colored_senses().get(term)
            bits = [_BITS[color] for color in label.colors] if label else [0]
            names = sum(bits) if label and label.kind == Kind.EXPLICIT else 0
            self._of_terms.extend((_SCHOLARS_COLOR if term in self._colored else bits[0], names))
        return self._terms[term]

    def _form(self, form: str, lemma: str) -> int:
        if (form, lemma) not in self._forms:
            self._forms[form, lemma] = len(self._forms) + 1
            terms = [self._term(term) for term in choices(self._cleaner, form, lemma)]
            listed = listed_form(self._cleaner, form, lemma) if len(terms) > 1 else None
            if listed and listed not in self._homographs:
                self._homographs[listed] = len(self.choices)
                self.choices.append((classifiers()[listed], np.array(terms)))
            choice = self._homographs[listed] if listed else -1
            self._of_forms.extend((terms[0], network().row(form, lemma), _role(form, lemma), choice))
        return self._forms[form, lemma]


@dataclass(frozen=True)
class Passage:
    """Texts while they are read. By token: its term so far, its row in the network, its roles, and its homograph."""

    forms: Forms
    tokens: Tokens
    terms: Ints
    rows: Ints
    roles: Ints
    homographs: Ints

    def has(self, at: Ints, role: Role) -> Flags:
        return np.asarray(self.roles[at] & int(role) > 0)

    def is_joined(self, at: Ints, allowed: int = 0) -> Flags:
        """Whether a word follows each of these, with no other marks between than the `allowed` gaps."""
        return np.asarray((self.tokens.gaps[at] & ~np.uint8(allowed) == 0) & (self.rows[at + 1] > 0))

    def priors(self, at: Ints) -> Scores:
        return network().priors(self.rows[at])

    def tag_scores(self, at: Ints) -> Scores:
        return network().tag_scores(self.tokens, self.rows, at)

    def tags(self, at: Ints) -> Ints:
        """The likeliest `Tag` at each place, or -1 for a stopword."""
        distinct, places = np.unique(at, return_inverse=True)
        scores, is_content = self.priors(distinct), ~self.has(distinct, Role.STOPWORD)
        in_doubt = is_content & (scores.max(axis=1, initial=-np.inf) < 0)
        scores[in_doubt] += self.tag_scores(distinct[in_doubt])
        return np.asarray(np.where(is_content, scores.argmax(axis=1), -1)[places])

    def set_sense(self, at: Ints, sense: str) -> None:
        self.terms[at] = self.forms.in_sense(self.terms[at], sense)


def _role(form: str, lemma: str) -> int:
    bare = form.removesuffix("'s")
    role = _listed_roles().get(lemma, 0) | _listed_roles().get(bare, 0)
    if lemma in STOPWORDS or len(lemma) < 2:
        return role | _ROLES["STOPWORD"]
    if lemma.endswith(("ness", "ly", "dden", "cken", "iten")):
        role |= _ROLES["NOT_AN_EPITHET"]
    if lemma.endswith(("ish", "ian", "ean", "ese")):
        role |= _ROLES["NATION"]
    if bare != lemma:
        role |= _ROLES["INFLECTED" if bare.endswith(("s", "d", "ing", "er", "st")) else "RESPELLED"]
    return role | _ROLES["POSSESSIVE"] * (bare != form)


@cache
def _listed_roles() -> dict[str, int]:
    roles = {term: _ROLES["PERSONIFIED"] for term, label in colored_senses().items() if label.kind == Kind.SYMBOLIC}
    for line in (DATA / "roles.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, *words = line.split()
            roles |= {word: roles.get(word, 0) | _ROLES[name.rstrip(":").upper()] for word in words}
    return roles
