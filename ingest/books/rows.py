"""Rows, from a table or from JSON, to books: one for each poet and collection."""

import pickle
import re
import tempfile
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from html import unescape
from itertools import groupby
from typing import IO

from versehue.authors import author_key
from versehue.errors import VersehueError
from versehue.ingest.books import columns
from versehue.ingest.books.mending import encoded_once
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.ingest.books.years import find_year, is_ambiguous
from versehue.progress import note
from versehue.records import Book, Poem
from versehue.tables import Table, column_key, read_tables

MAX_COUNT = 10_000_000
_TAG = re.compile(r"(?i)<br\s*/?>|</?p>|</(?:div|span|i|b|u|em|strong|a|font|pre|blockquote|h\d)>")
_ENTITY = re.compile(r"&(?:amp;)?#?\w{2,10};")
_FULL_CELL = 32_767
_NOTHING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "-", "–", "—", "?"})


@dataclass(frozen=True, slots=True)
class Entry:
    """A poem, or a line or word of one, with its collection and the place in the file where it stands."""

    place: str
    collection: str
    poem: Poem


def read_table_file(stream: IO[bytes], name: str, options: Options) -> Iterator[Reading]:
    tables = read_tables(stream, name, columns.expected_keys(options.columns))
    sheets, failures = [], []
    for table in tables:
        try:
            sheets.append((table, _layout(table, options)))
        except VersehueError as error:
            failures.append(error)
    if not sheets:
        raise failures[0]
    for failure in failures:
        note(f"Skipped a sheet. {failure}")
    return gather((entry for table, layout in sheets for entry in _entries(table, layout)), name, options)


def make_entry(
    place: str, cells: Mapping[str, str], layout: columns.Layout, counts: Mapping[str, int] | None = None
) -> Entry:
    value = {role: cells[heading] for role, heading in layout.roles.items()}
    text = "" if value.get("text", "") in _NOTHING else value.get("text", "")
    if text.isdecimal() and column_key(layout.roles["text"]) in ("lines", "verses", "stanzas"):
        raise VersehueError(
            f"{place} gives a poem's number of lines, not its text: this is a listing of poems. "
            "To correct a book and read it back, save it with --dry-run --save FILE."
        )
    text = _as_meant(text if "\n" in text else re.sub(r"(?:\\r)?\\n", "\n", text))
    if value.get("word"):
        counts = {value["word"]: whole_count(value.get("count", ""), value["word"], place)}
    said = {role: " ".join(_as_meant(cell).split()) for role, cell in value.items() if role != "text"}
    known = {role: cell for role, cell in said.items() if cell not in _NOTHING}
    fields = {key: cells[heading] for heading, key in layout.extras.items() if cells[heading]}
    date = known.get("year", "")
    year = _year(date, place) if date else None
    if date and date != str(year):
        fields.setdefault("date", date)
    author = known.get("author") or f"{known.get('first_name', '')} {known.get('last_name', '')}".strip()
    genre = columns.take_genre(fields)
    poem = Poem(author, said.get("title", ""), text, year, fields, None if text else counts, genre)
    return Entry(place, known.get("collection", ""), poem)


def _as_meant(cell: str) -> str:
    """A cell that was scraped from a web page may hold its tags and entities."""
    cell = encoded_once(cell)
    if "<" in cell and _TAG.search(cell):
        from versehue.ingest.books.layout.html import text_of_html

        return text_of_html(cell)
    # Only whole entities: "&c." and "&not" are text. A scraper may have escaped them twice.
    return _ENTITY.sub(lambda entity: unescape(unescape(entity[0])).replace("\xa0", " "), cell) if "&" in cell else cell


def _year(date: str, place: str) -> int | None:
    if is_ambiguous(date):
        raise VersehueError(
            f"{place}: the date {date!r} does not plainly say its year. "
            f"Write years with four digits, or do without them: --column year={columns.NO_COLUMN}."
        )
    return find_year(date)


def whole_count(count: object, word: str, place: str) -> int:
    digits = re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", re.sub(r"[,\s](?=\d{3}\b)", "", str(count)))
    if not digits or int(digits[1]) > MAX_COUNT:
        raise VersehueError(
            f"{place}: the count of {word[:40]!r} is {str(count)[:40]!r}. "
            f"Give a whole number from 0 to {MAX_COUNT}, without separators."
        )
    return int(digits[1])


def gather(entries: Iterable[Entry], name: str, options: Options) -> Iterator[Reading]:
    """The books among `entries`. All are read before the first is given, and wait on disk meanwhile."""
    places: dict[tuple[str, str], array[int]] = {}
    left_out = []
    with tempfile.TemporaryFile() as spool:
        for entry in entries:
            poem = entry.poem
            if not poem.text and poem.counts is None:
                left_out.append(LeftOut("row without text", f"{entry.place}: {poem.title or poem.author}"))
                continue
            collection = options.collection or entry.collection
            places.setdefault((author_key(poem.author), collection.casefold()), array("q")).append(spool.tell())
            row = collection, poem.author, poem.title, poem.text, poem.year, poem.fields, poem.counts, poem.genre
            pickle.dump(row, spool)
        if not places:
            raise VersehueError(f"{name} holds no poems. Check that it is the file you meant.")
        if left_out:
            note(f"Left out {len(left_out)} row(s) without text; the first is {left_out[0].text}")
        # Only now is it known whether --author renames the one poet or names those who have no name.
        is_anthology = len({author for author, _ in places if author}) > 1
        books: dict[tuple[str, str], array[int]] = {}
        for (author, collection), offsets in places.items():
            if options.author and not (author and is_anthology):
                author = author_key(options.author)
            books.setdefault((author, collection), array("q")).extend(offsets)
        for (key, _), offsets in books.items():
            rows = []
            for offset in sorted(offsets):
                spool.seek(offset)
                rows.append(pickle.load(spool))
            collection = rows[0][0]
            author = options.author if options.author and key == author_key(options.author) else rows[0][1]
            poems = tuple(Poem(author, *row[2:]) for row in rows)
            doubts = (
                Doubt(index, "it fills a spreadsheet's cell, so its end was probably cut off")
                for index, poem in enumerate(poems)
                if len(poem.text) == _FULL_CELL
            )
            yield Reading(Book(collection, author, "", poems), tuple(left_out), tuple(doubts))
            left_out = []


def _layout(table: Table, options: Options) -> columns.Layout:
    layout = columns.recognize(table.columns, options.columns, table.name)
    if not columns.holds_poems(layout) or ("counts" in layout.roles and "text" not in layout.roles):
        raise columns.no_poems(table.name, table.columns)
    for key, times in Counter(table.keys).items():
        if key and times > 1:
            raise VersehueError(f"{table.name} has {times} columns called {key!r}. Rename all but one.")
    return layout


def _entries(table: Table, layout: columns.Layout) -> Iterator[Entry]:
    rows = ((number, dict(zip(table.columns, cells, strict=True))) for number, cells in table.rows)
    entries = (make_entry(f"{table.name}, row {number}", cells, layout) for number, cells in rows)
    if "word" in layout.roles:
        return _join_words(entries)
    if "line_number" in layout.roles or column_key(layout.roles["text"]) in ("line", "line_text"):
        return _join_lines(entries) if "title" in layout.roles else entries
    return entries


def _identity(entry: Entry) -> tuple[str | None, ...]:
    poem = entry.poem
    return entry.collection, author_key(poem.author), poem.title, poem.fields.get("poem_id")


def _join_lines(entries: Iterable[Entry]) -> Iterator[Entry]:
    for _, group in groupby(entries, _identity):
        lines = list(group)
        first = lines[0].poem
        shared = {k: v for k, v in first.fields.items() if all(line.poem.fields.get(k) == v for line in lines)}
        text = "\n".join(line.poem.text for line in lines).strip("\n")
        yield replace(lines[0], poem=replace(first, text=text, fields=shared))


def _join_words(entries: Iterable[Entry]) -> Iterator[Entry]:
    poems: dict[tuple[str | None, ...], tuple[Entry, Counter[str]]] = {}
    for entry in entries:
        poems.setdefault(_identity(entry), (entry, Counter()))[1].update(entry.poem.counts or {})
    for entry, counts in poems.values():
        yield replace(entry, poem=replace(entry.poem, counts=dict(counts) or None))
