"""A lexicon as the scholar has amended it, and the reader that goes with her overrides."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from versehue.errors import VersehueError, unknown
from versehue.ingest.lemmas.homographs import sense_names
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.lexicon.overrides import USUAL, Overrides, Setting, merged
from versehue.lexicon.senses import NAME, OVERRULED, Kind, join_term, split_term
from versehue.lexicon.table import Entry, Lexicon

if TYPE_CHECKING:
    from versehue.ingest.reader.reader import Reader


@dataclass(frozen=True)
class Vocabulary:
    """Overrides that do not fit the lexicon are refused at once.

    `plain` is the paper's way: every term has its lemma's z-scores, and all of them count. A lexicon without
    senses knows no other way.
    """

    lexicon: Lexicon
    overrides: Overrides = field(default_factory=Overrides)
    plain: bool = False
    # By lemma and sense. A rule for a whole word has no sense, and one for an occurrence no lemma.
    _settings: dict[tuple[str | None, str | None], Setting] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_settings", self._checked_settings())

    @property
    def reads_senses(self) -> bool:
        return self.lexicon.has_senses and not self.plain

    @cached_property
    def lemmatizer(self) -> Lemmatizer:
        overrides = self.overrides
        # A compound that the scholar names is one word from then on.
        named = (*(word for word, _ in overrides.settings), *overrides.stopwords)
        spellings = {word: word for word in named if "-" in word and " " in Lemmatizer().lemma(word)}
        return Lemmatizer(spellings | dict(overrides.spellings), overrides.stopwords)

    @cached_property
    def reader(self) -> Reader:
        """It depends on the overrides alone, so another lexicon needs no new reading."""
        from versehue.ingest.reader.reader import Reader

        colored = (join_term(lemma, sense or "") for (lemma, sense), s in self._settings.items() if lemma and s.colors)
        return Reader(self.lemmatizer, self.overrides.corrections, colored)

    @cached_property
    def particular(self) -> set[str | None]:
        """The lemmas whose entries are not simply the lexicon's, or faint where senses are read."""
        return {*(lemma for lemma, _ in self._settings), *(self.lexicon.sensed() if self.reads_senses else ())}

    def entries(self, terms: Iterable[str]) -> dict[str, Entry]:
        """The entries that there are for `terms`. A silenced word has z = 0 for every color."""
        wanted = {term: split_term(term) for term in terms}
        words = self.lexicon.lookup({lemma for lemma, _ in wanted.values()})
        senses = self.lexicon.senses(words) if self.reads_senses else {}
        found = {term: self._entry(*parts, words.get(parts[0]), senses) for term, parts in wanted.items()}
        return {term: entry for term, entry in found.items() if entry}

    def senses(self, lemmas: Iterable[str]) -> dict[str, list[Entry]]:
        """Each known lemma's senses. The first is what the word means by itself, and counts if any does."""
        wanted = list(lemmas)
        counted = self.lexicon.senses(self.lexicon.lookup(wanted)) if self.reads_senses else {}
        names = {lemma: [entry.sense for entry in counted.get(lemma, ())] for lemma in wanted}
        terms = {
            lemma: [join_term(lemma, name) for name in dict.fromkeys([*some, "", *self._other_senses(lemma)])]
            for lemma, some in names.items()
        }
        entries = self.entries(term for some in terms.values() for term in some)
        found = {lemma: [entries[term] for term in some if term in entries] for lemma, some in terms.items()}
        return {lemma: some for lemma, some in found.items() if some}

    def color_sense(self, word: str) -> Entry | None:
        """The entry for a word that is asked for as a color: its explicit sense, or else the first that counts."""
        lemma = self.lemmatizer.lemma(word)
        counted = [entry for entry in self.senses([lemma]).get(lemma, ()) if max(entry.counted) > 0]
        return min(counted, key=lambda entry: not entry.explicit, default=None)

    def _other_senses(self, lemma: str) -> list[str]:
        set_apart = [sense for known, sense in self._settings if known == lemma and sense]
        return [*(sense_names().get(lemma, ()) if self.reads_senses else ()), *set_apart]

    def _entry(self, lemma: str, sense: str, word: Entry | None, senses: Mapping[str, list[Entry]]) -> Entry | None:
        counted = senses.get(lemma, [])
        own = self._settings.get((None, sense))
        entry = word and (replace(word, sense=sense) if sense else word)
        is_meant = True
        if self.reads_senses:
            # A corrected occurrence starts from what the word means by itself.
            found = next((entry for entry in counted if own or entry.sense == sense), None)
            entry = replace(found, sense=sense) if found else entry and entry.of_kind(Kind.FAINT)
            is_meant = bool(found or own or not (counted or sense))
        whole = self._settings.get((lemma, None))
        if whole and not is_meant and whole.colors != {}:
            whole = None
        for setting in filter(None, (whole, self._settings.get((lemma, sense)), own)):
            entry = self._set(entry, lemma, sense, setting)
        return entry

    def _set(self, entry: Entry | None, lemma: str, sense: str, setting: Setting) -> Entry | None:
        if setting.colors is not None:
            z = tuple(setting.colors.get(color, 0.0) for color in self.lexicon.colors)
            kind = Kind.FAINT if not any(z) else entry.kind if entry and entry.kind != Kind.FAINT else Kind.SEEN
            entry = Entry(lemma, z, None, "scholar", sense=sense).of_kind(kind)
        if entry and setting.kind:
            entry = entry.of_kind(setting.kind, counting=entry.counting or None)
        return entry

    def _checked_settings(self) -> dict[tuple[str | None, str | None], Setting]:
        name = self.overrides.name
        settings: dict[tuple[str | None, str | None], Setting] = {}
        for (word, sense), setting in self.overrides.settings.items():
            self._check(word, sense, setting)
            key = self.lemmatizer.lemma(word), sense
            try:
                settings[key] = merged(settings.get(key), setting, word)
            except ValueError as error:
                problem = f"two forms of {key[0]!r} have different colors or kinds"
                raise VersehueError(f"{name}: {problem}. Keep one of them.") from error
        for correction in self.overrides.corrections:
            if isinstance(reading := correction.reading, Setting):
                self._check(correction.place.word, None, reading)
                settings[None, reading.sense] = reading
            else:
                self._check(*reading, Setting(kind=Kind.SEEN))
        return settings

    def _check(self, word: str, sense: str | None, setting: Setting) -> None:
        name, colors = self.overrides.name, self.lexicon.colors
        for color in setting.colors or ():
            if color not in colors:
                place = f"{name}, word {word!r}, lexicon {self.lexicon.name}"
                raise VersehueError(f"{place}: {unknown('color', color, colors)}")
        if (setting.colors or setting.kind) and self.lemmatizer.is_stopword(word):
            raise VersehueError(f"{name}: {word!r} is a stopword, which no poem counts. Remove its rule.")
        known = [*sense_names().get(self.lemmatizer.lemma(word), ()), NAME, OVERRULED] if sense else []
        if sense and sense not in known:
            raise VersehueError(f"{name}, word {word!r}: {unknown('sense', sense, [USUAL, *known])}")
