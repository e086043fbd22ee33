"""Words' colors, from a lexicon and the scholar's own file. Nothing here needs a server."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from versehue.errors import VersehueError, unknown
from versehue.files import read_text
from versehue.ingest.lemmas.lemmatizer import Lemmatizer, fold
from versehue.lexicon.catalog import SHIPPED, open_lexicon
from versehue.lexicon.in_use import lexicon_in_use, overrides_path
from versehue.lexicon.overrides import Overrides, parse_overrides
from versehue.lexicon.table import Entry, Lexicon

WORD_FIELDS = (
    "word",
    "lemma",
    "color",
    "ratio",
    "z",
    "evidence",
    "confidence",
    "pictures",
    "names",
    "explicit",
)


@dataclass(frozen=True)
class Vocabulary:
    """A lexicon as the scholar has amended it. Overrides that do not fit the lexicon are refused at once."""

    lexicon: Lexicon
    overrides: Overrides = field(default_factory=Overrides)
    _own: dict[str, Entry] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_own", self._scholars_entries())

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        overrides = self.overrides
        # A compound that the scholar names is one word from then on.
        compounds = {word: word for word in (*overrides.colors, *overrides.stopwords) if "-" in word}
        spellings = {word: word for word in compounds if " " in Lemmatizer().lemma(word)}
        return Lemmatizer(spellings | dict(overrides.spellings), overrides.stopwords)

    def entries(self, lemmas: Iterable[str]) -> dict[str, Entry]:
        """The entries that there are for `lemmas`. A silenced word has z = 0 for every color."""
        wanted = list(lemmas)
        return self.lexicon.lookup(wanted) | {lemma: self._own[lemma] for lemma in wanted if lemma in self._own}

    def _scholars_entries(self) -> dict[str, Entry]:
        name, colors = self.overrides.name, self.lexicon.colors
        scores: dict[str, tuple[float, ...]] = {}
        for word, given in self.overrides.colors.items():
            for color in given:
                if color not in colors:
                    place = f"{name}, word {word!r}, lexicon {self.lexicon.name}"
                    raise VersehueError(f"{place}: {unknown('color', color, colors)}")
            if given and self.lemmatizer.is_stopword(word):
                raise VersehueError(f"{name}: {word!r} is a stopword, which no poem counts. Remove its colors.")
            lemma, z = self.lemmatizer.lemma(word), tuple(given.get(color, 0.0) for color in colors)
            if scores.setdefault(lemma, z) != z:
                raise VersehueError(f"{name}: two forms of {lemma!r} have different colors. Keep one of them.")
        explicit = {lemma for lemma, entry in self.lexicon.lookup(scores).items() if entry.explicit}
        return {
            lemma: Entry(lemma, z, None, "scholar", explicit=lemma in explicit and any(z))
            for lemma, z in scores.items()
        }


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


def open_vocabulary(lexicon: str | None = None) -> Vocabulary:
    """The lexicon of that name or else the study's, with the scholar's current file if there is one."""
    path = overrides_path()
    overrides = parse_overrides(read_text(path), str(path)) if path.is_file() else Overrides()
    return Vocabulary(open_lexicon(lexicon) if lexicon else lexicon_in_use(), overrides)


def word_colors(words: Iterable[str], vocabulary: Vocabulary | None = None) -> WordColors:
    """The colors of words as people type them. For example, `word_colors(["lilacs"]).rows()`."""
    vocabulary = vocabulary or open_vocabulary()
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
