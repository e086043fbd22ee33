"""From a poem to a work: its properties, the marks that tell it from others, and its reading."""

import base64
import hashlib
import json
import zlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

from versehue.authors import author_key
from versehue.graph import readings
from versehue.graph.connection import Row
from versehue.graph.works import Record
from versehue.ingest.reader.reader import Reader
from versehue.occurrences import Occurrences
from versehue.progress import note
from versehue.records import VERSE, Book, Poem
from versehue.titles import plain

_CHARACTERS_A_READING = 300_000
_READINGS_AHEAD = 3
_OPENING_WORDS = 8
# What versehue itself keeps on a work or prints beside it. A table's column of such a name gets a suffix.
OWN_NAMES = frozenset(
    {"id", "title", "text", "year", "tokens", "position", "opening", "digest", "word_counts", "columns", "repeats"}
    | {"demo", "author", "collection", "book", "color", "score", "words", "share", "birank", "threshold", "lexicon"}
)


def fingerprint(*parts: object) -> str:
    """Twelve characters that depend on `parts` alone, so that ids are the same on every machine."""
    digest = hashlib.blake2b(json.dumps(parts).encode(), digest_size=10).digest()
    return base64.b32encode(digest).decode().lower()[:12]


def book_key(book: Book) -> str:
    return fingerprint(author_key(book.author), plain(book.title))


def mark(value: object) -> int:
    """Changes when the value does."""
    return zlib.crc32(str(value).encode(errors="replace"))


def opening(poem: Poem) -> str:
    """A mark of the poem's first words, which outlast most corrections; of all its words if it has no text."""
    if not poem.text:
        return fingerprint(sorted((poem.counts or {}).items()))
    return fingerprint(*islice(plain(poem.text[:400]).split(), _OPENING_WORDS))


def properties_of(poem: Poem) -> Row:
    """What a file says of a work. Its `columns` are the names of its metadata."""
    fields: Row = {}
    for name, value in poem.fields.items():
        key = name
        # A table's own "genre", such as "sonnet", says more than "verse" would.
        while key in OWN_NAMES or (key == "genre" and poem.genre != VERSE) or (key != name and key in poem.fields):
            key += "_column"
        fields[key] = value
    counts = None if poem.text else json.dumps(dict(poem.counts or {}), sort_keys=True)
    own = {"title": poem.title, "text": poem.text or None, "year": poem.year, "genre": poem.genre}
    return own | fields | {"word_counts": counts, "columns": list(fields) or None}


def poem_of(record: Record) -> Poem:
    """As much of a stored work as tells which poem it is."""
    text, counts = record.properties.get("text") or "", record.properties.get("word_counts")
    return Poem(record.author, str(record.properties.get("title", "")), text, counts=json.loads(counts or "{}"))


def needs_reading(record: Record) -> bool:
    return "terms" not in record.reading and bool(_source_of(record))


def with_readings(records: Iterable[Record], reader: Reader) -> Iterator[Record]:
    """The records, with a reading for each new text. The next ones are read while the server writes these."""
    with ThreadPoolExecutor(1) as pool:
        ahead: deque[Future[list[Record]]] = deque()
        for some in _in_portions(records):
            ahead.append(pool.submit(_read, some, reader))
            if len(ahead) > _READINGS_AHEAD:
                yield from ahead.popleft().result()
        while ahead:
            yield from ahead.popleft().result()


def with_counts(record: Record, counts: Mapping[str, int], found: Occurrences | None) -> Record:
    terms = sorted(counts)
    digest = fingerprint(" ".join(terms), [counts[term] for term in terms])
    properties = record.properties | {"tokens": sum(counts.values()), "digest": digest}
    reading = record.reading | readings.pack(counts, found) | {"mark": mark(_source_of(record))}
    return replace(record, properties=properties, reading=reading)


def _source_of(record: Record) -> str:
    return str(record.properties.get("text") or record.properties.get("word_counts") or "")


def _in_portions(records: Iterable[Record]) -> Iterator[list[Record]]:
    portion, size = list[Record](), 0
    for record in records:
        portion.append(record)
        size += len(_source_of(record)) + 100
        if size > _CHARACTERS_A_READING:
            yield portion
            portion, size = [], 0
    yield portion


def _read(records: Sequence[Record], reader: Reader) -> list[Record]:
    texts = {r.id: r.properties["text"] for r in records if needs_reading(r) and r.properties.get("text")}
    found = dict(zip(texts, reader.read(list(texts.values()), list(texts)), strict=True))
    for correction in (correction for reading in found.values() for correction in reading.lost):
        note(f"Your correction of {correction.place} is not applied: that word is no longer there.")

    def read(record: Record) -> Record:
        if reading := found.get(record.id):
            return with_counts(record, reading.counts, reading)
        return with_counts(record, dict(sorted(reader.recount(poem_of(record).counts or {}).items())), None)

    return [read(record) if needs_reading(record) else record for record in records]
