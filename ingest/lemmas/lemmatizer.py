"""Text to counts of content lemmas: drop stopwords, digits and signs; lower case; lemmatize."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from versehue.ingest.lemmas.dictionary import STOPWORDS, look_up
from versehue.ingest.lemmas.respelling import respell

CLEANING_VERSION = "1"

_WORD = re.compile(r"'?[^\W\d_]+(?:'[^\W\d_]+)*'?")


class Lemmatizer:
    def __init__(self, spellings: Mapping[str, str] = {}, stopwords: Collection[str] = ()) -> None:
        self._spellings = dict(spellings)
        self._stopwords = STOPWORDS | {self.lemma(word) for word in stopwords}
        self._cache: dict[str, str] = {}

    def count(self, text: str) -> dict[str, int]:
        return dict(Counter(lemma for _, _, lemma in self.spans(text)))

    def spans(self, text: str) -> Iterator[tuple[int, int, str]]:
        for match in _WORD.finditer(text.replace("’", "'").replace("\ufffd", "'")):
            lemma = self._cache.get(match[0]) or self._cache.setdefault(match[0], self.lemma(match[0]))
            if len(lemma) > 1 and lemma not in self._stopwords:
                yield *match.span(), lemma

    def lemma(self, word: str) -> str:
        form = unicodedata.normalize("NFKD", word.casefold().replace("’", "'"))
        form = "".join(letter for letter in form if not unicodedata.combining(letter))
        form = self._spellings.get(form, form)
        return look_up(form) or respell(form) or form.removesuffix("'s").strip("'")

    def is_stopword(self, word: str) -> bool:
        return self.lemma(word) in self._stopwords

    def recount(self, counts: Mapping[str, int]) -> dict[str, int]:
        total: Counter[str] = Counter()
        for word, times in counts.items():
            for _, _, lemma in self.spans(word):
                total[lemma] += times
        return dict(total)
