"""The colors of words as people type them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from versehue.ingest.lemmas.lemmatizer import fold
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.lexicon.catalog import SHIPPED
from versehue.lexicon.table import Entry

WORD_FIELDS = ("word", "lemma", "color", "ratio", "z", "evidence", "confidence", "pictures", "names", "explicit")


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
        shared = {name: getattr(entry, name) for name in ("lemma", *WORD_FIELDS[5:])}
        ratios = entry.ratio or [None] * len(entry.z)
        rows = [
            {"word": word, "color": color, "hex": shade, "ratio": ratio, "z": z, **shared}
            for (color, shade), ratio, z in zip(self.colors.items(), ratios, entry.z, strict=True)
        ]
        return sorted(rows, key=lambda row: -row["z"])


def look_up(words: Iterable[str], vocabulary: Vocabulary) -> WordColors:
    lemmatizer, lexicon = vocabulary.lemmatizer, vocabulary.lexicon
    lemmas = {word: list(lemmatizer.recount({word: 1})) for word in words}
    stopwords = [word for word, content in lemmas.items() if not content and lemmatizer.lemma(word)]
    lemmas |= {word: lemmatizer.lemma(word).split() for word in stopwords}
    found = vocabulary.entries(lemma for parts in lemmas.values() for lemma in parts)
    # A user's lexicon may hold a word as it was typed: "roses", "sea foam".
    spelled = {word: as_typed(word) for word in lemmas}
    typed = {} if lexicon.name in SHIPPED else lexicon.lookup(spelled.values())
    entries, lacking = {}, {}
    for word, parts in lemmas.items():
        own = [found[lemma] for lemma in parts if lemma in found]
        if spelled[word] in typed and not (len(parts) == 1 and own and own[0].evidence == "scholar"):
            entries[word] = [typed[spelled[word]]]
            continue
        if own:
            entries[word] = own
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
