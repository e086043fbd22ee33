"""The word-count format: JSON Lines with each poem's counts and none of its text. `json_poems` reads it."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.ingest.books.columns import HEADINGS, genre_cell
from versehue.ingest.books.limits import unpacking
from versehue.records import Book, Poem

if TYPE_CHECKING:
    from versehue.ingest.reader.reader import Reader

# Version 1 has lemmas alone. Version 2 has terms, which tell senses apart.
VERSION = 2
_VERSIONS = range(1, VERSION + 1)
_HEADER = {"format": "versehue word counts", "version": VERSION}


def is_header(record: Mapping[str, object], place: str) -> bool:
    if record.get("format") != _HEADER["format"]:
        return False
    if str(record.get("version")) not in map(str, _VERSIONS):
        raise VersehueError(f"{place}: these word counts are from a newer versehue. Upgrade to read them.")
    return True


def write_counts(books: Iterable[Book], path: Path) -> int:
    """Save the poems as counts of terms, and say how many there are. The same books give the same bytes."""
    from versehue.ingest.reader.reader import Reader

    if not path.name.casefold().endswith((".jsonl", ".jsonl.gz")):
        raise VersehueError(f"Word counts are JSON Lines. End the name {path} in .jsonl or .jsonl.gz.")
    packed = path.suffix.casefold() == ".gz"
    if path.exists() and not _holds_counts(path, packed):
        raise VersehueError(f"{path} exists, and holds no saved word counts. Choose another name.")
    reader = Reader()
    written = 0
    with (
        replacing(path) as scratch,
        scratch.open("wb") as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0) if packed else nullcontext(file) as out,
    ):
        out.write(_line(_HEADER))
        for book in books:
            out.writelines(map(_line, _records(book, reader)))
            written += len(book.poems)
    return written


def _holds_counts(path: Path, packed: bool) -> bool:
    with unpacking(str(path)), gzip.open(path) if packed else path.open("rb") as file:
        return file.readline(100) in (b"", *(_line(_HEADER | {"version": version}) for version in _VERSIONS))


def _records(book: Book, reader: Reader) -> Iterator[dict[str, object]]:
    for poem, reading in zip(book.poems, reader.read([poem.text for poem in book.poems]), strict=True):
        yield _record(book, poem, reading.counts if poem.counts is None else reader.recount(poem.counts))


def _record(book: Book, poem: Poem, counts: Mapping[str, int]) -> dict[str, object]:
    about = {"author": poem.author, "collection": book.title, "title": poem.title, "year": poem.year}
    # An extra column can hold the poem again, or its first line.
    fields = {
        key: value
        for key, value in poem.fields.items()
        if key not in {*about, *HEADINGS["text"], "first_line"} and "\n" not in value
    }
    return {**about, **fields, **genre_cell(poem), "counts": dict(sorted(counts.items()))}


def _line(record: Mapping[str, object]) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
