"""Telling a reprinted poem from a new one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from versehue.graph import readings, works
from versehue.graph.connection import Transaction
from versehue.ingest.identity import shared
from versehue.lexicon.senses import by_lemma
from versehue.titles import plain

Stored = Mapping[str, Any]
CountsOf = Callable[[Iterable[str]], Mapping[str, Mapping[str, int]]]

SAME_POEM = 0.8  # the share of their words that two printings have in common
_MOST_NAMESAKES = 20  # a title or opening shared more widely ("Sonnet") points to nothing


def mark(tx: Transaction, poets: Collection[str]) -> None:
    """Set `repeats` on these poets' works."""
    marks = []
    for poems in works.poems_of(tx, poets):
        repeats = find_repeats(poems, lambda ids: readings.counts(tx, ids))
        marks += [
            {"id": p["id"], "repeats": repeats.get(p["id"])} for p in poems if p["repeats"] != repeats.get(p["id"])
        ]
    tx.in_batches(marks, lambda some: works.update(tx, some), lambda _: 2)


def find_repeats(poems: Sequence[Stored], counts_of: CountsOf) -> dict[str, str]:
    """For each of one poet's works that another book has too, the id of the earliest printing."""
    if len({poem["book"] for poem in poems}) < 2:
        return {}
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
    counts = {work: by_lemma(own) for work, own in counts.items()}
    repeats: dict[str, str] = {}
    for later, earlier in pairs:
        if later["id"] not in repeats and (
            later["digest"] == earlier["digest"] or shared(counts[later["id"]], counts[earlier["id"]]) >= SAME_POEM
        ):
            repeats[later["id"]] = repeats.get(earlier["id"]) or earlier["id"]
    return repeats


def _could_repeat(one: Stored, other: Stored) -> bool:
    shorter, longer = sorted((one["tokens"], other["tokens"]))
    return bool(one["book"] != other["book"] and shorter >= SAME_POEM * longer)
