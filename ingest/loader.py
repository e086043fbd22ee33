"""Writing books to the graph: each one whole, and a corrected one in place of the old."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from versehue.authors import author_key
from versehue.errors import VersehueError
from versehue.graph import projection, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import select
from versehue.ingest import editions, refresh, upkeep
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books
from versehue.ingest.summary import Summary
from versehue.ingest.works import Work, book_digest, book_key, count, fingerprint, works_of
from versehue.progress import track
from versehue.records import Book
from versehue.scope import Selection

# Small books share a transaction, since every commit waits for the disk.
_CHARACTERS_A_TRANSACTION = 1_000_000
Turn = Callable[[], AbstractContextManager[Transaction]]


def ingest(turn: Turn, paths: Sequence[str | Path], options: Mapping[str, Any]) -> Summary:
    outcomes = list(read_books(paths, Options(**options)))
    summary = add_books(turn, (outcome.book for outcome in outcomes if not isinstance(outcome, Failure)), False)
    if failures := [outcome.message for outcome in outcomes if isinstance(outcome, Failure)]:
        raise VersehueError(" ".join(failures))
    return summary


def add_books(turn: Turn, books: Iterable[Book], demo: bool) -> Summary:
    loader = Loader(demo)
    for batch, is_last in track(batches(books), "Loading books"):
        with turn() as tx:
            refresh.prepare_for_books(tx)
        with turn() as tx:
            loader.load(tx, batch, is_last)
    return loader.summary


def remove(turn: Turn, selection: Selection) -> list[Row]:
    with turn() as tx:
        rows = select(tx, selection)
    for book in sorted({row["book"] for row in rows}):
        with turn() as tx:
            upkeep.rerank(tx, upkeep.delete_works(tx, [row["id"] for row in rows if row["book"] == book]))
    return rows


def batches(books: Iterable[Book]) -> Iterator[tuple[list[Book], bool]]:
    """Books in groups to write together, each with whether it is the last."""
    batch: list[Book] = []
    size = 0
    for book in books:
        weight = sum(len(poem.text) or 10 * len(poem.counts or ()) for poem in book.poems)
        if batch and size + weight > _CHARACTERS_A_TRANSACTION:
            yield batch, False
            batch, size = [], 0
        if book.poems:
            batch.append(book)
            size += weight
    if batch:
        yield batch, True


@dataclass
class _Source:
    """What one file has given so far."""

    books: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    openings: set[str] = field(default_factory=set)
    was_known: bool = False


@dataclass
class _Changes:
    books: list[Row] = field(default_factory=list)
    created: dict[tuple[str, str], list[Work]] = field(default_factory=lambda: defaultdict(list))
    updated: list[Work] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)


class Loader:
    """One ingest. Its batches each run in a transaction of their own."""

    def __init__(self, demo: bool) -> None:
        self.demo = demo
        self.summary = Summary()
        self._sources: dict[str, _Source] = defaultdict(_Source)
        self._claimed: set[str] = set()
        self._lemmas: Counter[str] = Counter()

    def load(self, tx: Transaction, books: Sequence[Book], is_last: bool) -> None:
        touched = [] if self.demo else self._drop_demo(tx)
        namesakes = defaultdict(list)
        for stored in tx.column("books/namesakes", keys=list({book_key(book) for book in books})):
            namesakes[stored["key"]].append(stored)
        changes = _Changes()
        for book in books:
            self._plan(tx, book, namesakes[book_key(book)], changes)
        touched += _apply(tx, changes)
        if is_last:
            touched += self._drop_superseded(tx)
        if touched:
            upkeep.rerank(tx, touched)
        if is_last:
            self.summary.finish(tx, self._lemmas)

    def _plan(self, tx: Transaction, book: Book, namesakes: list[Row], changes: _Changes) -> None:
        key, digest, source = book_key(book), book_digest(book), fingerprint(book.source)
        lemmatizer = upkeep.vocabulary(tx).lemmatizer
        counts = [count(lemmatizer, poem.text, poem.counts) for poem in book.poems]
        # Books that arrive together never replace one another.
        unclaimed = [stored for stored in namesakes if stored["id"] not in self._claimed]
        old = editions.earlier_edition(book, counts, source, unclaimed, partial(word_nodes.counts_of, tx))
        taken = {stored["id"] for stored in namesakes}
        ids = (fingerprint(key, volume) for volume in itertools.count())
        book_id = old["id"] if old else next(i for i in ids if i not in taken and i not in self._claimed)
        self._claimed.add(book_id)
        works = works_of(book, book_id, counts, self.demo)
        given = self._sources[source]
        given.books.add(book_id)
        given.titles.add(book.title)
        given.openings.update(work.properties["opening"] for work in works)
        given.was_known |= old is not None
        for work in works:
            self._lemmas.update(work.counts)

        has_text = any(poem.text for poem in book.poems)
        would_lose_text = old is not None and old["has_text"] and not has_text and old["source"] != source
        outranks_demo = self.demo and old is not None and not old.get("demo")
        if old and (would_lose_text or outranks_demo or old.get("digest") == digest):
            self.summary.add(book, works, "unchanged")
            return
        self.summary.add(book, works, "replaced" if old else "added beside a namesake" if namesakes else "added")
        names = {"id": book_id, "key": key, "title": book.title, "file": PurePath(book.source).name}
        marks = {"source": source, "digest": digest, "has_text": has_text, "demo": self.demo or None}
        changes.books.append(names | marks)
        before = {poem["id"] for poem in old["poems"]} if old else set()
        changes.deleted += before - {work.id for work in works}
        for work in works:
            (changes.updated if work.id in before else changes.created[work.author, book_id]).append(work)

    def _drop_demo(self, tx: Transaction) -> list[str]:
        if not tx.state.demo:
            return []
        tx.update(demo=None)
        books = [book["id"] for book in tx.column("books/all") if book["demo"]]
        ids = [poem["id"] for row in tx.read("books/poems", ids=books) for poem in row["poems"]]
        self.summary.demo_works_removed = len(ids)
        return upkeep.delete_works(tx, ids)

    def _drop_superseded(self, tx: Transaction) -> list[str]:
        """Books that these files gave before, and now give under another author or title, or not at all."""
        stored = [book for book in tx.column("books/all") if book["source"] in self._sources]
        stale = {book["id"]: book for book in stored if book["id"] not in self._sources[book["source"]].books}
        ids = []
        for row in tx.read("books/poems", ids=list(stale)) if stale else ():
            book = stale[row["book"]]
            given = self._sources[book["source"]]
            left_its_table = book["among_others"] and given.was_known and book["title"] in given.titles
            if left_its_table or editions.has_moved(row["poems"], given.openings):
                ids += [poem["id"] for poem in row["poems"]]
                self.summary.superseded += 1
        tables = [b["id"] for b in stored if b["id"] not in stale and len(self._sources[b["source"]].books) > 1]
        if unmarked := set(tables) - {book["id"] for book in stored if book["among_others"]}:
            tx.write("books/save", books=[{"id": book, "among_others": True} for book in unmarked])
        return upkeep.delete_works(tx, ids)


def _apply(tx: Transaction, changes: _Changes) -> list[str]:
    """Write the changes and project them; gives the keys of the authors to rerank."""
    if not changes.books:
        return []
    created = [work for works in changes.created.values() for work in works]
    create(tx, changes.books, changes.created)
    _update(tx, changes.updated)
    touched = upkeep.delete_works(tx, changes.deleted)
    if touched:
        # Deleting works marks their book as no longer what its file holds; here it is.
        tx.write("books/save", books=changes.books)
    projection.project(tx, [work.id for work in (*created, *changes.updated)])
    return touched + [author_key(work.author) for work in (*created, *changes.updated)]


def create(tx: Transaction, books: list[Row], works: Mapping[tuple[str, str], list[Work]]) -> None:
    """Write books, and new works with their words. `works` are by author and book id."""
    tx.write("books/save", books=books)
    groups = [
        {"author": author, "author_key": author_key(author), "book": book, "works": [w.properties for w in some]}
        for (author, book), some in works.items()
    ]
    tx.write("works/create", groups=groups)
    word_nodes.contain(tx, {work.id: work.counts for some in works.values() for work in some}, upkeep.describer(tx))


def _update(tx: Transaction, works: list[Work]) -> None:
    if not works:
        return
    ids = [work.id for work in works]
    before = {work["id"]: work for work in tx.column("works/stored", ids=ids)}
    tx.write("works/update", works=[dict.fromkeys(before[w.id]["columns"] or ()) | w.properties for w in works])
    changed = {work.id: work.counts for work in works if work.properties["digest"] != before[work.id]["digest"]}
    word_nodes.recontain(tx, changed, upkeep.describer(tx))
    projection.clear(tx, ids)
