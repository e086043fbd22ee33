"""The scholar's corrections of single occurrences: saying where one is, and finding it again."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from versehue.errors import VersehueError
from versehue.ingest.lemmas.cleaning import Cleaner, fold, plain_marks
from versehue.ingest.lemmas.homographs import recount
from versehue.ingest.reader.reading import Reading
from versehue.lexicon.overrides import Correction, Place, Setting
from versehue.lexicon.senses import join_term, split_term
from versehue.occurrences import Occurrences
from versehue.verse_lines import verse_lines

_lines = lru_cache(maxsize=1)(verse_lines)
_QUOTED_WORDS = 16
_LEAST_LIKENESS = 0.6
# A line that was mended where it stands must outweigh its own refrain, and a line that moved its neighbor.
_COST_OF_A_LINE, _MOST_COST = 0.1, 0.35


def place_of(work: str, text: str, reading: Occurrences, start: int) -> Place:
    """The place of the content word that begins at `start` in the text of this work."""
    spans = {first: fold(text[first:last]) for first, last, _ in reading.spans()}
    if start not in spans:
        raise VersehueError("No counted word begins at that place. Choose a word of the poem that is no stopword.")
    number, opening, end = next(line for line in _lines(text) if start < line[2])
    nth = sum(opening <= first <= start and word == spans[start] for first, word in spans.items())
    return Place(work, number, spans[start], nth, " ".join(_words(text[opening:end])))


def corrected(cleaner: Cleaner, text: str, reading: Reading, corrections: Sequence[Correction]) -> Reading:
    terms, lost = [term for _, _, term in reading.spans()], []
    for correction in corrections:
        at = find(cleaner, text, reading, correction.place)
        if at is None:
            lost.append(correction)
        elif isinstance(correction.reading, Setting):
            terms[at] = join_term(split_term(terms[at])[0], correction.reading.sense)
        else:
            word, sense = correction.reading
            term = next(iter(recount(cleaner, {word: 1})))
            terms[at] = term if sense is None else join_term(split_term(term)[0], sense)
    places = {term: place for place, term in enumerate(dict.fromkeys(terms))}
    indexes = np.array([places[term] for term in terms], np.int32)
    # A word that she has read otherwise is no longer known to be an epithet.
    kept = [terms[color] == reading.terms[reading.indexes[color]] for color in reading.ties[:, 0]]
    ties = reading.ties[np.array(kept, bool)]
    return replace(reading, terms=list(places), indexes=indexes, ties=ties, lost=tuple(lost))


def find(cleaner: Cleaner, text: str, reading: Occurrences, place: Place) -> int | None:
    """Which of the reading's words `place` means, or None if it is gone."""
    if not (line := _line(text, place)):
        return None
    within = range(*np.searchsorted(reading.starts, line))
    written = {at: fold(text[reading.starts[at] : reading.ends[at]]) for at in within}
    lemma = cleaner.lemma(place.word)
    same = [at for at in within if written[at] == fold(place.word)]
    same = same or [at for at in within if cleaner.lemma(written[at]) == lemma]
    # Of two uses in a line, nobody can tell which one is left.
    is_fewer = 0 < len(same) < _words(place.quote).count(fold(place.word))
    return same[place.nth - 1] if place.nth <= len(same) and not is_fewer else None


def _line(text: str, place: Place) -> tuple[int, int] | None:
    """Where the line of `place` now starts and ends."""
    quoted, scores = _words(place.quote), {}
    for number, start, end in sorted(_lines(text), key=lambda line: abs(line[0] - place.line)):
        words = _words(text[start:end])
        is_within = f" {' '.join(quoted)} " in f" {' '.join(words)} "
        if number == place.line and (is_within or not quoted):
            return start, end
        if not set(quoted).isdisjoint(words):
            likeness = 1 if is_within else SequenceMatcher(None, quoted, words).ratio()
            if likeness >= _LEAST_LIKENESS:
                scores[start, end] = likeness - min(_COST_OF_A_LINE * abs(number - place.line), _MOST_COST)
    return max(scores, key=scores.__getitem__, default=None)


def _words(line: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W\d_]+(?:'[^\W\d_]+)*", plain_marks(line))][:_QUOTED_WORDS]
