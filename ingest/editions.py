"""Telling a corrected book from a different one, and a reprinted poem from a new one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from versehue.ingest.works import opening
from versehue.records import Book
from versehue.titles import plain

Stored = Mapping[str, Any]
Counts = Mapping[str, int]
CountsOf = Callable[[Iterable[str]], Mapping[str, Counts]]

SAME_POEM = 0.8  # the share of their words that two printings have in common
_MOST_NAMESAKES = 20  # a title or opening shared more widely ("Sonnet") points to nothing
_CORRECTED_POEM = 0.5


def earlier_edition(
    book: Book, counts: Sequence[Counts], source: str, namesakes: Sequence[Stored], counts_of: CountsOf
) -> Stored | None:
    """Which stored book of the same author and title `book` corrects, if any. `counts` are its poems'.

    It is the one from the same file, or one with at least half its poems in `book`. Any other is
    another volume, and replacing it would lose poems.
    """
    ordered = sorted(namesakes, key=lambda stored: stored["id"])
    if same_file := [stored for stored in ordered if stored["source"] == source]:
        return same_file[0]
    if not ordered:
        return None
    openings = {opening(poem) for poem in book.poems}
    by_title = defaultdict(list)
    for poem, lemmas in zip(book.poems, counts, strict=True):
        by_title[plain(poem.title)].append(lemmas)

    def kept(stored: Stored) -> float:
        changed = [poem for poem in stored["poems"] if poem["opening"] not in openings]
        titled = {poem["id"]: by_title[plain(poem["title"])][:_MOST_NAMESAKES] for poem in changed}
        before = counts_of(work for work, versions in titled.items() if versions)
        corrected = sum(any(_shared(old, new) >= _CORRECTED_POEM for new in titled[w]) for w, old in before.items())
        return 1 - (len(changed) - corrected) / len(stored["poems"])

    share, best = max(((kept(stored), stored) for stored in ordered), key=lambda pair: pair[0])
    return best if share >= 0.5 else None


def has_moved(poems: Sequence[Stored], openings: Collection[str]) -> bool:
    """Whether at least half of a stored book's poems are among those with these openings."""
    return 2 * sum(poem["opening"] in openings for poem in poems) >= len(poems)


def find_repeats(poems: Sequence[Stored], counts_of: CountsOf) -> dict[str, str]:
    """For each of one poet's works that another book has too, the id of the earliest printing."""
    ordered = sorted((p for p in poems if p["tokens"]), key=lambda p: (p["year"] is None, p["year"], p["id"]))
    alike = defaultdict(list)
    for place, poem in enumerate(ordered):
        for mark in ("digest", "opening", "title"):
            alike[mark, plain(poem[mark])].append(place)
    suspects = {
        (later, earlier)
        for (mark, _), places in alike.items()
        if mark == "digest" or len(places) <= _MOST_NAMESAKES
        for index, later in enumerate(places)
        for earlier in places[: min(index, _MOST_NAMESAKES)]
        if _could_repeat(ordered[later], ordered[earlier])
    }
    pairs = [(ordered[later], ordered[earlier]) for later, earlier in sorted(suspects)]
    counts = counts_of({poem["id"] for pair in pairs if pair[0]["digest"] != pair[1]["digest"] for poem in pair})
    repeats: dict[str, str] = {}
    for later, earlier in pairs:
        if later["id"] not in repeats and (
            later["digest"] == earlier["digest"] or _shared(counts[later["id"]], counts[earlier["id"]]) >= SAME_POEM
        ):
            repeats[later["id"]] = repeats.get(earlier["id"]) or earlier["id"]
    return repeats


def _could_repeat(one: Stored, other: Stored) -> bool:
    shorter, longer = sorted((one["tokens"], other["tokens"]))
    return bool(one["book"] != other["book"] and shorter >= SAME_POEM * longer)


def _shared(one: Counts, other: Counts) -> float:
    common = sum(min(frequency, other.get(lemma, 0)) for lemma, frequency in one.items())
    return common / max(sum(one.values()), sum(other.values()), 1)
