"""Books as a study would hold them, without a study."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from versehue.errors import VersehueError
from versehue.ingest.books.reading import Failure
from versehue.ingest.books.shelf import read_books
from versehue.ingest.editions import find_repeats
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.ingest.works import Work, book_key, count, fingerprint, works_of


def read_works(paths: Sequence[str | Path]) -> list[Work]:
    """Reprints are left out, and the rest come in the order of their ids."""
    lemmatizer, works, volumes = Lemmatizer(), {}, defaultdict[str, int](int)
    poems = defaultdict(list)
    for outcome in read_books(paths):
        if isinstance(outcome, Failure):
            raise VersehueError(outcome.message)
        book = outcome.book
        book_id = fingerprint(book_key(book), volumes[book_key(book)])
        volumes[book_key(book)] += 1
        for work in works_of(book, book_id, [count(lemmatizer, p.text, p.counts) for p in book.poems], demo=False):
            works[work.id] = work
            poems[work.author].append(work.properties | {"book": book_id})
    for own in poems.values():
        for reprint in find_repeats(own, lambda ids: {work: works[work].counts for work in ids}):
            del works[reprint]
    return [works[work] for work in sorted(works)]
