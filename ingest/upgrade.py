"""A study of format 1 had word counts, and no readings. It gets them, and keeps every number."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from versehue.graph import epithets, migration, readings, word_nodes, works
from versehue.graph.connection import FORMAT_VERSION, Transaction
from versehue.graph.works import Record
from versehue.ingest.lemmas.cleaning import Cleaner, fold
from versehue.ingest.reader.reader import Reader
from versehue.ingest.works import with_counts
from versehue.lexicon.overrides import parse_overrides
from versehue.lexicon.senses import split_term
from versehue.occurrences import Occurrences
from versehue.progress import note, progress
from versehue.records import VERSE
from versehue.settings import DEFAULT_LEXICON
from versehue.state import State
from versehue.titles import title_key

BETTER_READING = (
    "This study keeps the numbers that it had. versehue now reads each word in its line, which is far more accurate: "
    "to have that, run `versehue lexicon use default`."
)


def upgrade(tx: Transaction) -> None:
    note("Bringing the study up to this versehue's format. Older versions will not open it.")
    migration.upgrade_nodes(tx)
    follow_edges(tx, is_thorough=False)
    tx.update(upgraded(tx.state))
    tx.commit()
    if tx.state.lexicon == DEFAULT_LEXICON:
        note(BETTER_READING)


def upgraded(state: State) -> State:
    """A change that format 1 had left unfinished had all these steps before it, at most."""
    recipes = [
        r and json.dumps({"reading": "context"} | json.loads(r), sort_keys=True)
        for r in (state.communities, state.topics)
    ]
    pending = state.pending and ["relink", "project", *(step for step in state.pending if step == "recount")]
    return replace(state, format=FORMAT_VERSION, communities=recipes[0], topics=recipes[1], pending=pending)


def follow_edges(tx: Transaction, is_thorough: bool) -> None:
    """Give works the readings that their CONTAINS edges stand for: those that have none, or all that differ."""
    unread = migration.unread_works(tx)
    sizes = works.sizes(tx, works.all_ids(tx) if is_thorough else unread)

    def follow(ids: Sequence[str]) -> None:
        counts, packed = word_nodes.contained(tx, ids), readings.counts(tx, ids)
        records = list(works.read(tx, [work for work in ids if counts[work] != packed.get(work)], is_packed=False))
        found = with_given_counts(records, counts, tx.state)
        works.update(tx, [{"id": r.id} | {name: r.properties[name] for name in ("tokens", "genre")} for r in found])
        works.save_readings(tx, {record.id: record.reading for record in found})
        epithets.write(tx, {record.id: record.reading for record in found}, [record.id for record in found])
        advance(len(ids))

    with progress("Reading poems", len(sizes)) as advance:
        tx.in_batches(sizes, follow, lambda work: sizes[work] // 3)


def with_given_counts(records: Sequence[Record], counts: Mapping[str, Mapping[str, int]], state: State) -> list[Record]:
    """The records with readings that have just these counts, by id."""
    overrides = parse_overrides(state.overrides, "the study's overrides")
    texts = {record.id: record.properties["text"] for record in records if record.properties.get("text")}
    reader = Reader(Cleaner(overrides.spellings, overrides.stopwords))
    read = dict(zip(texts, reader.read(list(texts.values())), strict=True))
    found = []
    for record in records:
        places = _aligned(texts[record.id], read[record.id], counts[record.id]) if record.id in texts else None
        title = {"title": title_key(str(record.properties.get("title", "")))}
        record = replace(record, properties={"genre": VERSE} | record.properties, reading=record.reading | title)
        found.append(with_counts(record, counts[record.id], places))
    return found


def _aligned(text: str, read: Occurrences, counts: Mapping[str, int]) -> Occurrences:
    """Each word as what it was counted: its term, its lemma, or itself as it is spelled. Any other is left out."""
    places = {term: place for place, term in enumerate(counts)}
    by_term = np.array([places.get(term, places.get(split_term(term)[0], -1)) for term in read.terms], np.int32)
    indexes = by_term[read.indexes]
    for at in np.flatnonzero(indexes < 0):
        indexes[at] = places.get(fold(text[read.starts[at] : read.ends[at]]), -1)
    kept = indexes >= 0
    ties = (np.cumsum(kept, dtype=np.int32) - 1)[read.ties[kept[read.ties].all(axis=1)]]
    return Occurrences(list(counts), read.starts[kept], read.ends[kept], indexes[kept], ties)
