"""Words out of context to lemmas: drop stopwords, digits and signs; lower case; lemmatize."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping

from versehue.ingest.lemmas.dictionary import STOPWORDS, look_up
from versehue.ingest.lemmas.respelling import respell
from versehue.terms import BASIC_COLORS

# Accents may be separate characters, and soft hyphens and joiners hide inside words.
_LETTERS = r"[^\W\d_](?:[^\W\d_]++|[\u0300-\u036f\xad\u200c\u200d\u2060])*+"
_WORD = re.compile(rf"'?{_LETTERS}(?:'{_LETTERS})*'?")
_COMPOUND = re.compile(rf"{_WORD.pattern}(?:-{_WORD.pattern})*")
_RUN = re.compile(_LETTERS)
_NUMERAL = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_MARKS = list(zip("’‘ʼ´\ufffd\u2010\u2011\xa0“”—–…", "'''''-- ;;;;;", strict=True))
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", "ð": "th", "ø": "o"})

# A longer run of letters is no word, and too long for an index of the graph.
_LONGEST_LEMMA = 200

Span = tuple[int, int, str]


class Cleaner:
    """`spellings` maps forms to the words they stand for; `stopwords` adds to versehue's own."""

    def __init__(self, spellings: Mapping[str, str] = {}, stopwords: Collection[str] = ()) -> None:
        self._spellings = _resolved({fold(form): fold(word) for form, word in spellings.items()})
        self.respelled = frozenset(map(fold, spellings))
        self._stopwords = STOPWORDS | {self.lemma(word) for word in stopwords}

    def lemma(self, word: str) -> str:
        """The lemma of a word out of context, stopword or not. "blood-reds" gives "blood red"."""
        return " ".join(lemma for _, _, lemma in self.words(plain_marks(word)))

    def is_stopword(self, word: str) -> bool:
        """Whether nothing of `word` is counted."""
        return not any(map(self.is_content, self.lemma(word).split()))

    def is_content(self, lemma: str) -> bool:
        return 1 < len(lemma) <= _LONGEST_LEMMA and lemma not in self._stopwords and not _NUMERAL.fullmatch(lemma)

    def words(self, text: str) -> list[Span]:
        """Start, end and lemma of each word, stopwords too, in a text with `plain_marks`."""
        if text.isascii() and text.isalpha():
            return [(0, len(text), self._known(text.lower()) or text.lower())]
        if text.isascii() and text.endswith("'s") and text[:-2].isalpha() and not self._spellings:
            return [(0, len(text), look_up(text.lower()) or self.words(text[:-2])[0][2])]
        return [
            (start + (text[start] == "'"), end - (text[end - 1] == "'"), lemma)
            for start, end, lemma in self._words(text)
        ]

    def _words(self, text: str) -> Iterator[Span]:
        for compound in _COMPOUND.finditer(text):
            if "-" in compound[0] and (lemma := self.one_word(fold(compound[0]))):
                yield *compound.span(), lemma
                continue
            for word in _WORD.finditer(text, *compound.span()):
                if lemma := self._known(fold(word[0])):
                    yield *word.span(), lemma
                else:
                    yield from self._unknown(word)

    def one_word(self, compound: str) -> str | None:
        """The lemma of a compound that is listed whole ("forget-me-not") or written solid ("dragon-fly")."""
        form = compound.removesuffix("'s").strip("'")
        parts = form.split("-")
        # "a-singing" and "blood-red" are not "asinging" and "bloodred", whatever a dictionary lists.
        joins = len(parts) == 2 and len(parts[0]) > 1 and look_up(parts[1]) not in BASIC_COLORS
        return self._listed(form) or (self._listed("".join(parts)) if joins else None)

    def _unknown(self, word: re.Match[str]) -> Iterator[Span]:
        runs = list(_RUN.finditer(word.string, *word.span()))
        # "th'eternal" is two words, and so are two with a damaged dash between them.
        if len(runs) > 1 and len(runs[-1][0]) > 2 and all(look_up(fold(run[0])) for run in runs):
            forms = [(run.span(), fold(run[0])) for run in runs]
        else:
            form = fold(word[0]).removesuffix("'s").replace("e'er", "ever").replace("o'er", "over")
            forms = [(word.span(), re.sub("'d$", "ed", form).replace("'", ""))]
        for span, form in forms:
            yield *span, self._known(form) or form

    def _listed(self, form: str) -> str | None:
        lemma = self._spellings.get(form) or look_up(form)
        return lemma and self._spellings.get(lemma, lemma)

    def _known(self, form: str) -> str | None:
        if not self._spellings:
            return look_up(form) or respell(form)
        lemma = self._spellings.get(form.removesuffix("'s").strip("'")) or self._listed(form) or respell(form)
        return lemma and self._spellings.get(lemma, lemma)


def fold(word: str) -> str:
    """`word` in lower case, with plain apostrophes and without accents, ligatures or a long s."""
    if word.isascii():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", word).casefold())
    return "".join(c for c in plain_marks(decomposed).translate(_LIGATURES) if c.isalpha() or c in "'-")


def plain_marks(text: str) -> str:
    """`text` at the same length. A damaged character is most often an apostrophe, and else a lost letter."""
    if not text.isascii():
        for mark, plain in _MARKS:
            text = text.replace(mark, plain)
    return text.replace("--", ";;")


def _resolved(spellings: dict[str, str]) -> dict[str, str]:
    """Each form with its final lemma, and each such lemma with itself."""
    resolved = {}
    for form in spellings:
        path = [form]
        while (word := spellings.get(path[-1]) or look_up(path[-1]) or path[-1]) not in path:
            path.append(word)
        resolved[form] = min(path[path.index(word) :])
    return {lemma: lemma for lemma in resolved.values()} | resolved
