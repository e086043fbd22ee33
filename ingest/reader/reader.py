"""One pass over texts, from which counts, tints, the concordance and epithets all come."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from versehue.ingest.lemmas.cleaning import Cleaner, plain_marks
from versehue.ingest.lemmas.homographs import amended, recount
from versehue.ingest.reader.corrections import corrected
from versehue.ingest.reader.cues import other_readings
from versehue.ingest.reader.forms import Forms
from versehue.ingest.reader.reading import Reading
from versehue.ingest.reader.tokens import Gap, Ints, Tokens
from versehue.lexicon.overrides import Correction
from versehue.lexicon.senses import NAME, OVERRULED

_CHARACTERS_A_BATCH = 1_000_000
_CACHED_CHUNKS = 400_000


class Reader:
    """Reads texts into terms. `colored` are lemmas that the scholar gave a color, beside those that have one."""

    def __init__(
        self, cleaner: Cleaner | None = None, corrections: Iterable[Correction] = (), colored: Iterable[str] = ()
    ) -> None:
        self._cleaner, self._colored = cleaner or Cleaner(), frozenset(colored)
        self._corrections: dict[str, list[Correction]] = {}
        for correction in corrections:
            self._corrections.setdefault(correction.place.work, []).append(correction)
        self._forms = Forms(self._cleaner, self._colored)
        self._lock = threading.Lock()

    def read(self, texts: Sequence[str], ids: Sequence[str] = ()) -> list[Reading]:
        """A reading of each text, which does not depend on the others. `ids` are the works', for corrections."""
        with self._lock:
            readings = [reading for batch in _batches(texts) for reading in self._read(batch)]
        for at, work in enumerate(ids):
            if work in self._corrections:
                readings[at] = corrected(self._cleaner, texts[at], readings[at], self._corrections[work])
        return readings

    def recount(self, counts: Mapping[str, int]) -> dict[str, int]:
        """Counts of word forms as counts of terms. A form takes its commonest sense in verse, and a term stays."""
        return recount(self._cleaner, counts)

    def _read(self, texts: Sequence[str]) -> list[Reading]:
        if len(self._forms.tokenizer) > _CACHED_CHUNKS:
            self._forms = Forms(self._cleaner, self._colored)
        forms = self._forms
        tokens = forms.tokenizer.tokenize(texts)
        terms = forms.usual(tokens.forms)
        words = np.flatnonzero(tokens.forms)
        edges = np.searchsorted(tokens.texts[words], np.arange(len(texts) + 1))
        for text, (first, last) in zip(texts, pairwise(edges), strict=True):
            for start, form, meaning in other_readings(plain_marks(text)):
                if form not in self._cleaner.respelled:
                    at = words[first + np.searchsorted(tokens.starts[words[first:last]], start)]
                    terms[at] = forms.term(amended(self._cleaner, meaning))
        at = words[tokens.capitals[words] & forms.is_colored(terms[words])]
        at = at[(tokens.gaps[at - 1] & ~np.uint8(Gap.STOP) == 0) & (terms[at - 1] == 0) & tokens.capitals[at - 1]]
        at = at[[forms.lemmas[form] in ("mr", "mrs", "dr") for form in tokens.forms[at - 1]]]
        terms[at] = forms.in_sense(terms[at], NAME)
        at = np.flatnonzero(forms.is_explicit(terms))
        at = at[(tokens.gaps[at] == 0) & (terms[at + 1] > 0) & ~forms.is_explicit(terms[at + 1])]
        things = at[forms.overrules(terms[at], terms[at + 1])] + 1
        terms[things] = forms.in_sense(terms[things], OVERRULED)
        return _readings(tokens, terms, np.column_stack([at, at + 1]), forms.terms, len(texts))


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for last, text in enumerate(texts, 1):
        size += len(text) + 100
        if size >= _CHARACTERS_A_BATCH or last == len(texts):
            yield texts[first:last]
            first, size = last, 0


def _readings(tokens: Tokens, terms: Ints, ties: Ints, names: Sequence[str], size: int) -> list[Reading]:
    content = np.flatnonzero(terms)
    owners, texts = tokens.texts[content], np.arange(size + 1)
    _, firsts, inverse = np.unique(owners * len(names) + terms[content], return_index=True, return_inverse=True)
    is_first = np.zeros(len(content), bool)
    is_first[firsts] = True
    word_edges, term_edges = np.searchsorted(owners, texts), np.searchsorted(owners[is_first], texts)
    indexes = ((np.cumsum(is_first) - 1)[firsts][inverse] - term_edges[owners]).astype(np.int32)
    used = [names[term] for term in terms[content[is_first]].tolist()]
    starts, ends = tokens.starts[content].astype(np.int32), tokens.ends[content].astype(np.int32)
    tie_owners = tokens.texts[ties[:, 0]]
    places = (np.searchsorted(content, ties) - word_edges[tie_owners, None]).astype(np.int32)
    slices = (
        [slice(*pair) for pair in pairwise(edges.tolist())]
        for edges in (word_edges, term_edges, np.searchsorted(tie_owners, texts))
    )
    return [
        Reading(used[some], starts[words], ends[words], indexes[words], places[tied])
        for words, some, tied in zip(*slices, strict=True)
    ]
