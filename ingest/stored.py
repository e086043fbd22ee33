"""What a plan needs to know of the study: the books that the new ones could be, with their works."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from versehue.graph import annotations, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.works import Record
from versehue.ingest import sources
from versehue.ingest.books.reading import Failure
from versehue.ingest.identity import Version
from versehue.ingest.works import book_key, fingerprint, opening, poem_of
from versehue.records import Book, Given


@dataclass(frozen=True, eq=False)
class StoredBook:
    """`row` is its node. `is_gone` says that its file is no longer there, and is None where nobody knows."""

    row: Row
    records: Sequence[Record]
    is_gone: bool | None = None

    @property
    def id(self) -> str:
        return str(self.row["id"])

    @property
    def given(self) -> Given:
        return Given(**json.loads(self.row["given"] or "{}"))

    @cached_property
    def versions(self) -> dict[Version, Record]:
        return {Version(poem_of(record), self.id): record for record in self.records}


@dataclass(frozen=True)
class Stored:
    """`rows` and `work_ids` are of the whole study, and `absent` has the openings of removed works with annotations.

    `unread` are the ids of works whose file failed this time, and `loose` of those whose own file has moved.
    `poet` gives the name that a spelling was merged into.
    """

    books: Sequence[StoredBook] = ()
    rows: Sequence[Row] = ()
    work_ids: frozenset[str] = frozenset()
    absent: Mapping[str, str] = field(default_factory=dict)
    unread: frozenset[str] = frozenset()
    loose: frozenset[str] = frozenset()
    poet: Callable[[str], str] = str


def stored_for(tx: Transaction, books: Sequence[Book], failures: Sequence[Failure]) -> Stored:
    rows, absent = works.books(tx), annotations.absent_works(tx)
    if not rows:
        return Stored(absent=absent, poet=tx.state.poet)
    marks, keys = {fingerprint(book.source) for book in books}, set(map(book_key, books))
    near = set(works.books_with(tx, {opening(poem) for book in books for poem in book.poems}))
    near |= {row["id"] for row in rows if row["key"] in keys or row["demo"]}
    marks |= {row["source"] for row in rows if row["id"] in near and row["source"]}
    chosen, records = [row for row in rows if row["id"] in near or row["source"] in marks], defaultdict(list)
    for record in works.read(tx, works.ids_in(tx, (row["id"] for row in chosen)), is_packed=False):
        records[record.book].append(record)
    paths = sources.known()
    found = [StoredBook(row, records[row["id"]], _is_gone(paths.get(row["source"]))) for row in chosen]
    files = {Path(book.source, poem.file) for book in books for poem in book.poems if poem.file}
    loose = {
        record.id
        for book in found
        if (path := paths.get(book.row["source"])) and (files or any(len(new.poems) == 1 for new in books))
        for record in book.records
        if (name := record.reading.get("file")) or len(book.records) == 1
        if _is_gone(own := path / (name or "")) or own in files
    }
    unread = frozenset(record.id for book in found for record in _unread(book, failures))
    return Stored(found, rows, frozenset(works.all_ids(tx)), absent, unread, frozenset(loose) - unread, tx.state.poet)


def _is_gone(path: Path | None) -> bool | None:
    return None if path is None else not os.path.lexists(path)


def _unread(book: StoredBook, failures: Sequence[Failure]) -> Sequence[Record]:
    """In a folder, the works of the files that failed. Of a file that failed in part, or if it is not known, all."""
    paths = [Path(failure.path) for failure in failures if failure.path]
    if any(fingerprint(str(path)) == book.row["source"] for path in paths):
        return book.records
    # The folder may have moved, and the file may be a link, so its name alone decides.
    elsewhere = {
        path.name for path in paths if book.is_gone is False and fingerprint(str(path.parent)) != book.row["source"]
    }
    names = {path.name for path in paths if fingerprint(str(path.parent)) == book.row["source"]}
    names |= {Path(failure.source).name for failure in failures if failure.path} - elsewhere
    names |= {name.removesuffix(".gz") for name in names}
    is_within = any(fingerprint(str(path.parent)) == book.row["source"] for path in paths)
    return [r for r in book.records if (r.reading["file"] in names if r.reading.get("file") else is_within)]
