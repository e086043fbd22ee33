"""Adding books to the study, and removing works from it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from versehue.app.study import rebuilding, upkeep
from versehue.app.study.base import StudyBase, works_frame
from versehue.errors import VersehueError
from versehue.graph.selection import select
from versehue.scope import Selection

if TYPE_CHECKING:
    from versehue.app.study.summary import Summary
    from versehue.records import Book


class Keeping(StudyBase):
    def ingest(self, *paths: str | Path, **options: Any) -> Summary:
        """Read files and folders as `versehue ingest poems` does, with options such as `author="..."`.

        The good files are loaded before a bad one raises its error.
        """
        from versehue.ingest.books.options import Options
        from versehue.ingest.books.reading import Failure
        from versehue.ingest.books.shelf import read_books

        failures = []

        def books() -> Iterator[Book]:
            for outcome in read_books(paths, Options(**options)):
                if isinstance(outcome, Failure):
                    failures.append(outcome.message)
                else:
                    yield outcome.book

        summary = self.add_books(books())
        if failures:
            raise VersehueError(" ".join(failures))
        return summary

    def add_books(self, books: Iterable[Book], demo: bool = False) -> Summary:
        """Load books, each whole or not at all. One that is there already is left, or replaced if it differs."""
        from versehue.app.study.loading import Loader, batches
        from versehue.progress import track

        loader = Loader(demo)
        for batch, is_last in track(batches(books), "Loading books"):
            with self.transaction() as tx:
                rebuilding.prepare_for_books(tx)
            with self.transaction() as tx:
                loader.load(tx, batch, is_last)
        return loader.summary

    def remove(self, selection: Selection) -> pd.DataFrame:
        """Delete the selected works, a book at a time, and give them. An empty selection is every work."""
        with self.transaction() as tx:
            rows = select(tx, selection)
        for _, book in groupby(sorted(rows, key=_book), _book):
            with self.transaction() as tx:
                upkeep.rerank(tx, upkeep.delete_works(tx, [row["id"] for row in book]))
        return works_frame(rows)


def _book(row: dict[str, Any]) -> str:
    return str(row["book"])
