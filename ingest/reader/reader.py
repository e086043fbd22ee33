"""One pass over texts, from which counts, tints, the concordance and epithets all come."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np

from versehue.ingest.lemmas.cleaning import Cleaner
from versehue.ingest.lemmas.homographs import recount
from versehue.ingest.reader.context import STEP, network
from versehue.ingest.reader.corrections import corrected
from versehue.ingest.reader.epithets import find_epithets
from versehue.ingest.reader.forms import Forms, Passage
from versehue.ingest.reader.names import find_names
from versehue.ingest.reader.reading import Reading
from versehue.ingest.reader.tokens import Ints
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

    def read_lemmas(self, text: str) -> Reading:
        """A quicker reading, for a caller who drops the senses: names and epithets are not looked for."""
        with self._lock:
            passage = self._passage([text])
            return _readings(passage, np.zeros((0, 2), np.intp), 1)[0]

    def recount(self, counts: Mapping[str, int]) -> dict[str, int]:
        """Counts of word forms as counts of terms. A form takes its commonest sense in verse, and a term stays."""
        return recount(self._cleaner, counts)

    def _passage(self, texts: Sequence[str]) -> Passage:
        if len(self._forms) > _CACHED_CHUNKS:
            self._forms = Forms(self._cleaner, self._colored)
        passage = self._forms.passage(texts)
        at = np.flatnonzero(passage.homographs >= 0)
        at = at[np.argsort(passage.homographs[at], kind="stable")]
        for first in range(0, len(at), STEP):
            _choose_senses(passage, at[first : first + STEP])
        return passage

    def _read(self, texts: Sequence[str]) -> list[Reading]:
        passage = self._passage(texts)
        passage.set_sense(find_names(passage), NAME)
        ties, overruled = find_epithets(passage)
        passage.set_sense(overruled, OVERRULED)
        return _readings(passage, ties, len(texts))


def _choose_senses(passage: Passage, at: Ints) -> None:
    """`at` are places of homographs, with those of one form together."""
    features = network().features(passage.tokens, passage.rows, at)
    is_alone = (passage.rows[at - 1] == 0) & (passage.rows[at + 1] == 0)
    numbers, firsts = np.unique(passage.homographs[at], return_index=True)
    for number, (first, last) in zip(numbers.tolist(), pairwise([*firsts.tolist(), len(at)]), strict=True):
        weights, terms = passage.forms.choices[number]
        chosen = (features[first:last] @ weights[:-1] + weights[-1]).argmax(axis=1)
        # A word by itself has no line to go by, and is taken as `word` takes it.
        chosen[is_alone[first:last]] = (passage.forms.own_color(terms) > 0).argmax()
        passage.terms[at[first:last]] = terms[chosen]


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for last, text in enumerate(texts, 1):
        size += len(text) + 100
        if size >= _CHARACTERS_A_BATCH or last == len(texts):
            yield texts[first:last]
            first, size = last, 0


def _readings(passage: Passage, ties: Ints, size: int) -> list[Reading]:
    tokens, terms, names = passage.tokens, passage.terms, passage.forms.terms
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
