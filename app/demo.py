"""The paper's study of Amy Lowell and Georgia Douglas Johnson, from word counts that ship with versehue."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from versehue.app.study import Study
from versehue.errors import VersehueError
from versehue.graph import works
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books
from versehue.records import Book
from versehue.scope import Selection

COUNTS = Path(__file__).parent / "data" / "demo.counts.jsonl.gz"


@dataclass(frozen=True)
class Demo:
    """`is_kept` is false when the study has the user's own books, which the demo's must not join."""

    ranks: pd.DataFrame
    reddest: pd.DataFrame
    colors: dict[str, str]
    poems: int
    is_kept: bool


def demo_books() -> list[Book]:
    books = []
    for outcome in read_books([COUNTS]):
        if isinstance(outcome, Failure):
            raise VersehueError(f"{outcome.message} Install versehue again.")
        books.append(outcome.book)
    return books


def run_demo(study: Study) -> Demo:
    books = demo_books()
    poets = Selection(author=sorted({poem.author for book in books for poem in book.poems}))
    with study.transaction() as tx:
        is_kept = all(book["demo"] for book in works.books(tx))
        tx.update(demo=True)
        summary = study.add_books(books, demo=True)
        demo = Demo(study.rank(poets), study.poems("red", poets, limit=5), study.colors(), len(summary.works), is_kept)
        if not is_kept:
            tx.discard()
    return demo
