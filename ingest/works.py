"""From a book's poems to works: their ids, their lemma counts, and the marks that tell them apart."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from versehue.authors import author_key, display_name
from versehue.errors import VersehueError
from versehue.ingest.lemmas.lemmatizer import Lemmatizer
from versehue.records import Book, Poem
from versehue.titles import plain

_OPENING_WORDS = 8
# What versehue itself keeps on a work or prints beside it. A table's column of such a name gets a suffix.
_OWN_NAMES = frozenset(
    {"id", "title", "text", "year", "tokens", "position", "opening", "digest", "word_counts", "columns", "repeats"}
    | {"demo", "author", "collection", "book", "color", "score", "words", "share", "birank", "threshold", "lexicon"}
)


@dataclass(frozen=True, slots=True)
class Work:
    """A poem as it is stored. A property that is None is absent from the node."""

    author: str
    properties: dict[str, Any]
    counts: Mapping[str, int]

    @property
    def id(self) -> str:
        return str(self.properties["id"])


def fingerprint(*parts: object) -> str:
    """Twelve characters that depend on `parts` alone, so that ids are the same on every machine."""
    digest = hashlib.blake2b(json.dumps(parts).encode(), digest_size=10).digest()
    return base64.b32encode(digest).decode().lower()[:12]


def book_key(book: Book) -> str:
    return fingerprint(author_key(book.author), plain(book.title))


def book_digest(book: Book) -> str:
    """Changes when anything that is stored of the book does."""
    poems = [
        (p.author, p.title, hashlib.blake2b(p.text.encode()).hexdigest(), p.year, sorted(p.fields.items()))
        + ((sorted(p.counts.items()),) if p.counts else ())
        for p in book.poems
    ]
    return fingerprint(book.title, poems)


def opening(poem: Poem) -> str:
    """A mark of the poem's first words, which outlast most corrections; of all its words if it has no text."""
    if not poem.text:
        return fingerprint(sorted((poem.counts or {}).items()))
    return fingerprint(*islice(plain(poem.text[:400]).split(), _OPENING_WORDS))


def count(lemmatizer: Lemmatizer, text: str | None, counts: Mapping[str, int] | None) -> dict[str, int]:
    return lemmatizer.count(text) if text else lemmatizer.recount(counts or {})


def counted(counts: Mapping[str, int]) -> dict[str, Any]:
    """The properties of a work that follow from its lemma counts."""
    lemmas = sorted(counts)
    return {
        "tokens": sum(counts.values()),
        "digest": fingerprint(" ".join(lemmas), [counts[w] for w in lemmas]),
    }


def works_of(book: Book, book_id: str, lemmas: Sequence[Mapping[str, int]], demo: bool) -> list[Work]:
    """A work's id comes from its book, author and title, so correcting its text leaves the id as it was."""
    namesakes: Counter[tuple[str, str]] = Counter()
    works = []
    for position, (poem, counts) in enumerate(zip(book.poems, lemmas, strict=True)):
        author = display_name(poem.author or book.author)
        if not author:
            raise VersehueError(f"The poem {poem.title!r} in {book.title!r} has no author. Give it one.")
        name = (author_key(author), plain(poem.title))
        namesakes[name] += 1
        columns = {(f"{k}_column" if k in _OWN_NAMES else k): value for k, value in poem.fields.items()}
        properties = {
            "id": fingerprint(book_id, *name, namesakes[name]),
            "title": poem.title,
            "text": poem.text or None,
            "year": poem.year,
            "position": position,
            "opening": opening(poem),
            "word_counts": None if poem.text else json.dumps(dict(poem.counts or {}), sort_keys=True),
            "columns": list(columns) or None,
            "demo": demo or None,
        }
        works.append(Work(author, columns | properties | counted(counts), counts))
    return works
