"""An ingest and a removal, from what is asked to what is said afterwards."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path, PurePath
from typing import Any

from versehue.errors import VersehueError
from versehue.graph import journal, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import to_remove
from versehue.graph.transactions import Transactions
from versehue.ingest import first_load, refresh, sources, word_colors
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure, Reading
from versehue.ingest.books.shelf import read_books
from versehue.ingest.loader import Loader, heading
from versehue.ingest.plan import Plan, make_plan
from versehue.ingest.stored import stored_for
from versehue.ingest.summary import Summary, summarize
from versehue.ingest.works import needs_reading
from versehue.lexicon.senses import by_lemma
from versehue.records import Book, Poem
from versehue.scope import Selection


def read(
    given: Sequence[str | Path | Book | Reading | Failure], options: Mapping[str, Any]
) -> tuple[list[Book], list[Failure]]:
    paths = [each for each in given if isinstance(each, str | Path)]
    return sort_outcomes(
        [*(each for each in given if not isinstance(each, str | Path)), *read_books(paths, Options(**options))]
    )


def raise_any(failures: Sequence[Failure]) -> None:
    if failures:
        raise VersehueError(" ".join(failure.message for failure in failures))


def sort_outcomes(outcomes: Iterable[Book | Reading | Failure]) -> tuple[list[Book], list[Failure]]:
    read = [outcome.book if isinstance(outcome, Reading) else outcome for outcome in outcomes]
    return [book for book in read if isinstance(book, Book)], [bad for bad in read if isinstance(bad, Failure)]


def plan(tx: Transaction, books: Sequence[Book], failures: Sequence[Failure], is_demo: bool = False) -> Plan:
    @cache
    def of_text(text: str) -> Mapping[str, int]:
        return by_lemma(word_colors.vocabulary(tx.state).reader.read([text])[0].counts)

    def count(poem: Poem) -> Mapping[str, int]:
        return of_text(poem.text) if poem.text else by_lemma(poem.counts or {})

    return make_plan(books, stored_for(tx, books, failures), count, is_demo) if books else Plan()


def ingest(transactions: Transactions, books: Sequence[Book], failures: Sequence[Failure], is_demo: bool) -> Summary:
    files = list(dict.fromkeys(PurePath(book.source).name or book.title for book in books))
    more = f" and {len(files) - 1:,} more" if files[1:] else ""
    label = "the demo" if is_demo else f"the ingest of {''.join(files[:1])}{more}"
    may_restart = not transactions.is_within_another
    sources.remember(book.source for book in books)
    with transactions.locked():
        with transactions.change() as tx:
            planned = plan(tx, books, failures, is_demo)
            is_imported = may_restart and first_load.load(tx, transactions.graph, planned, label)
            if not is_imported:
                _apply(tx, planned, label)
        if not is_imported:
            return summarize(tx, planned)
    with transactions.locked() as tx:
        return summarize(tx, planned)


def _apply(tx: Transaction, planned: Plan, label: str) -> None:
    records, removed = [step.record for step in planned.steps if step.record], [step.id for step in planned.removed]
    if not (records or removed or planned.rows):
        return
    refresh.prepare_for_books(tx)
    journal.begin(tx, heading(tx, label, planned.touched))
    if any(map(needs_reading, records)):
        tx.update(cleaning=refresh.with_new_rules(tx.state.cleaning))
    works.save_books(tx, planned.rows)
    loader = Loader(tx, keeps_journal=True)
    loader.write(records, len(records))
    loader.delete(removed)
    loader.finish()


def remove(tx: Transaction, selection: Selection) -> list[Row]:
    if rows := to_remove(tx, selection):
        journal.begin(tx, heading(tx, f"the removal of {len(rows):,} poem(s)", {row["book"] for row in rows}))
        loader = Loader(tx, keeps_journal=True)
        loader.delete([row["id"] for row in rows])
        loader.finish()
    return rows
