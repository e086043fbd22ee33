"""From words to tallies: search, gate and measure; and the same for the wildtype's random words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from versehue.color.palette import Baseline, Palette, fit_baseline, palette_version
from versehue.color.reference import content_words
from versehue.color.spaces import Floats
from versehue.downloads import duration
from versehue.errors import VersehueError
from versehue.ingest.images.folder import FolderSource
from versehue.ingest.images.gate import gate
from versehue.ingest.images.parallel import in_parallel
from versehue.ingest.images.source import PICTURES_PER_WORD, DownloadError, Picture, Search, Source
from versehue.ingest.images.store import Store, digest_of
from versehue.progress import note, track

WILDTYPE_WORDS = 100
# With fewer, no member of the sample could lie much beyond the strictest threshold.
LEAST_SAMPLE = 10
_WORDS_TRIED = 2000
_WORDS_AT_ONCE = 128
_FAILURES_IN_AN_OUTAGE = 3


@dataclass(frozen=True, slots=True)
class Finding:
    """A word has either the mean `tally` of its pictures, or a `reason` for being left out."""

    word: str
    search: Search
    tally: Floats | None
    reason: str | None


@dataclass(frozen=True)
class Survey:
    source: Source
    store: Store
    palette: Palette
    min_pictures: int = PICTURES_PER_WORD

    def announce(self, words: Sequence[str], refresh: bool = False, wildtype: Sequence[str] = ()) -> None:
        """Say how long an online source will take over those of the words that it has not answered yet."""
        if not (pace := self.source.pace):
            return
        new = {w for w in (*words, *wildtype) if not self.store.saved_search(self.source.id, w)}
        count, extra = len(new.union(words) if refresh else new), len(new.difference(words))
        asking = f"Asking {pace.service} for {count:,} word(s)" + (
            f", {extra} of them for the wildtype," if extra else ""
        )
        if pace.words_a_day and count > pace.words_a_day:
            note(
                f"{asking} takes at least {math.ceil(count / pace.words_a_day)} days: it allows {pace.words_a_day:,} "
                f"words a day, so run the same command each day. {pace.remedy}"
            )
        elif count:
            note(f"{asking} takes {duration(count * pace.seconds_a_word)} or more.")

    def searches(self, words: Sequence[str], refresh: bool = False) -> Iterator[Search]:
        if not self.source.pace:
            yield from self.source.search(words)
            return
        for word in words:
            search = None if refresh else self.store.saved_search(self.source.id, word)
            if search is None:
                (search,) = self.source.search([word])
                self.store.save_searches(self.source.id, {word: search})
            yield search

    def findings(self, words: Sequence[str], refresh: bool = False) -> Iterator[Finding]:
        """A word whose pictures fail to download is passed over, and the error is raised after the others."""
        step = 1 if self.source.pace else _WORDS_AT_ONCE
        failure, in_a_row = None, 0
        for start in range(0, len(words), step):
            try:
                yield from self._findings(words[start : start + step], refresh)
                in_a_row = 0
            except DownloadError as error:
                note(f"Passed over {words[start]!r}, whose pictures could not be downloaded.")
                failure, in_a_row = error, in_a_row + 1
                if in_a_row == _FAILURES_IN_AN_OUTAGE:
                    break
        if failure:
            raise failure

    def _findings(self, words: Sequence[str], refresh: bool) -> Iterator[Finding]:
        searches = list(self.searches(words, refresh))
        reasons = gate(searches, self.store, self.min_pictures)
        passed = [search.measured for search, reason in zip(searches, reasons, strict=True) if not reason]
        tallies = picture_tallies(self.store, self.palette, (p for pictures in passed for p in pictures))
        groups = iter(np.split(tallies, np.cumsum([len(pictures) for pictures in passed], dtype=int)))
        for word, search, reason in zip(words, searches, reasons, strict=True):
            yield Finding(word, search, None if reason else next(groups).mean(axis=0), reason)

    def random_words(self, seed: int) -> list[str]:
        words = self.source.words if isinstance(self.source, FolderSource) else None
        # Unlike a random generator's, a hash's order is the same in every version of Python.
        return sorted(words or content_words(), key=lambda word: digest_of(f"{seed} {word}".encode()))

    def baseline(self, seed: int = 0, size: int = WILDTYPE_WORDS) -> Baseline:
        """The wildtype of this source: the first `size` random words that pass the gate."""
        drawn = self.random_words(seed)
        passed = (finding for finding in self.findings(drawn[:_WORDS_TRIED]) if not finding.reason)
        sample = list(track(islice(passed, size), "Measuring the wildtype", size))
        if len(sample) >= LEAST_SAMPLE:
            tallies = np.array([finding.tally for finding in sample])
            return fit_baseline(self.source.id, self.palette, tallies, [finding.word for finding in sample])
        if not isinstance(self.source, FolderSource):
            raise VersehueError(
                f"Only {len(sample)} random words pass the gate, and a wildtype needs {LEAST_SAMPLE}. "
                f"The source needs at least {self.min_pictures} pictures without text."
            )
        return self._baseline_of_pictures(drawn)

    def _baseline_of_pictures(self, words: Sequence[str]) -> Baseline:
        pictures = {p.digest: p for search in self.searches(words) for p in search.measured}
        if len(pictures) < LEAST_SAMPLE:
            raise VersehueError(
                f"A wildtype needs {LEAST_SAMPLE} pictures, and the folder has {len(pictures)}. Add more, or "
                "score them against the palette's reference pictures with --reference-wildtype."
            )
        note(
            f"Fewer than {LEAST_SAMPLE} of the folder's words pass the gate, so z-scores compare a word "
            f"with the folder's {len(pictures)} single pictures."
        )
        tallies = picture_tallies(self.store, self.palette, pictures.values())
        return fit_baseline(self.source.id, self.palette, tallies)


def picture_tallies(store: Store, palette: Palette, pictures: Iterable[Picture]) -> Floats:
    """A row for each picture. A picture is measured once under each palette."""
    digests = [picture.digest for picture in pictures]
    known = store.readings(
        f"tally-{palette_version(palette)}",
        digests,
        lambda some: in_parallel(lambda digest: palette.tally(store.open(digest)).tolist(), some),
    )
    return np.array([known[digest] for digest in digests])
