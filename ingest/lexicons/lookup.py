"""The colors of words as people type them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from versehue.ingest.lemmas.cleaning import fold
from versehue.ingest.lemmas.homographs import recount
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.lexicon.catalog import SHIPPED
from versehue.lexicon.senses import split_term
from versehue.lexicon.table import Entry

_SHARED_FIELDS = ("evidence", "confidence", "pictures", "names", "explicit", "sense", "kind", "shade")
WORD_FIELDS = ("word", "lemma", "color", "ratio", "z", *_SHARED_FIELDS, "counts")


@dataclass(frozen=True)
class WordColors:
    """By word as asked: its `entries` (a compound has one for each part), and why any part has none."""

    colors: dict[str, str]
    entries: dict[str, list[Entry]]
    missing: dict[str, str]
    stopwords: list[str]

    def rows(self) -> list[dict[str, Any]]:
        """A row for each word and color, strongest first, with `WORD_FIELDS` and the color's `hex`."""
        return [row for word, entries in self.entries.items() for entry in entries for row in self._rows(word, entry)]

    def _rows(self, word: str, entry: Entry) -> list[dict[str, Any]]:
        shared = {name: getattr(entry, name) for name in ("lemma", *_SHARED_FIELDS)} | {"kind": str(entry.kind)}
        ratios = entry.ratio or [None] * len(entry.z)
        rows = [
            {"word": word, "color": color, "hex": shade, "ratio": ratio, "z": z, **shared, "counts": counted > 0}
            for (color, shade), ratio, z, counted in zip(
                self.colors.items(), ratios, entry.z, entry.counted, strict=True
            )
        ]
        return sorted(rows, key=lambda row: -row["z"])


def look_up(words: Iterable[str], vocabulary: Vocabulary, every_sense: bool = False) -> WordColors:
    """A word stands for one sense, unless `every_sense`: the one that its form tells, or else its lemma's first."""
    lemmatizer, lexicon = vocabulary.lemmatizer, vocabulary.lexicon
    terms = {word: recount(lemmatizer, {word: 1}) for word in words}
    lemmas = {word: [split_term(term)[0] for term in some] for word, some in terms.items()}
    stopwords = [word for word, content in lemmas.items() if not content and lemmatizer.lemma(word)]
    lemmas |= {word: lemmatizer.lemma(word).split() for word in stopwords}
    found = vocabulary.senses(lemma for parts in lemmas.values() for lemma in parts)
    told = vocabulary.entries(term for some in terms.values() for term in some if split_term(term)[1])
    # A user's lexicon may hold a word as it was typed: "roses", "sea foam".
    spelled = {word: as_typed(word) for word in lemmas}
    typed = {} if lexicon.name in SHIPPED else lexicon.lookup(spelled.values())
    entries, lacking = {}, {}
    for word, parts in lemmas.items():
        senses = {told[term].lemma: told[term] for term in terms[word] if term in told}
        own = [senses.get(lemma) or found[lemma][0] for lemma in parts if lemma in found]
        is_lemma = parts == [spelled[word]]
        if spelled[word] in typed and not is_lemma and not (len(parts) == 1 and own and own[0].evidence == "scholar"):
            entries[word] = [typed[spelled[word]]]
            continue
        if own:
            others = [entry for first in own for entry in found[first.lemma] if every_sense and entry != first]
            entries[word] = own + others
        if not own or len(own) < len(parts):
            lacking[word] = [lemma for lemma in parts if lemma not in found]
    left_out = lexicon.left_out() if lacking else {}
    missing = {}
    for word, parts in lacking.items():
        reasons = [left_out[form] for form in dict.fromkeys((spelled[word], *parts)) if form in left_out]
        reason = f"left out ({'; '.join(reasons)})" if reasons else "a stopword" if word in stopwords else "unknown"
        missing[word] = f"{reason} in part ({', '.join(parts)})" if word in entries else reason
    return WordColors(lexicon.colors, entries, missing, [word for word in stopwords if word in entries])


def as_typed(word: str) -> str:
    """How a lexicon lists a word that is not taken to its lemma."""
    return " ".join(map(fold, word.split()))
