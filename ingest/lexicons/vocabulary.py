"""A lexicon as the scholar has amended it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from versehue.errors import VersehueError, unknown
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.overrides import Overrides
from versehue.lexicon.table import Entry, Lexicon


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
