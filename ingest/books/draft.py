"""A dry run saved as plain text, which a scholar corrects in an editor and ingests."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mode

from versehue.errors import VersehueError, unknown
from versehue.files import decode, replacing
from versehue.ingest.books.reading import LeftOut, Reading
from versehue.ingest.books.years import find_year
from versehue.records import GENRES, VERSE, Book, Poem
from versehue.tables import column_key

VERSION = 2  # version 1 lacks the genre
_SIGNATURE = "@@ versehue draft"
_OPENING = f"""{_SIGNATURE}: {VERSION}
@@ note: Each "poem" marker starts a poem. Add one to divide a poem, or delete one to join two.
@@ note: Text under "left out" is not counted. Turn that marker into a "poem" one to count it.
@@ note: Then run: versehue ingest poems THIS_FILE
"""
_MARKER = re.compile(r"\s*@@\s*([^:]*):?(.*)")
_LOOKS_MARKED = re.compile(r"^([^\S\n]*)(\\*@@)", re.M)
_ESCAPED = re.compile(r"^([^\S\n]*)\\(\\*@@)")
_STARTERS = ("book", "poem", "left out")
_MARKERS = (*_STARTERS, "author", "year", "genre", "source", "field", "doubt", "note")


@dataclass(slots=True)
class _Block:
    kind: str
    title: str
    line: int
    said: dict[str, str] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return re.sub(r"\A\s*\n", "", "\n".join(self.lines)).rstrip()


def is_draft(opening: bytes) -> bool:
    return _SIGNATURE.encode() in opening


def write_draft(readings: Iterable[Reading], path: Path) -> None:
    if path.suffix.casefold() != ".txt":
        raise VersehueError(f"A draft is plain text. End the name {path} in .txt.")
    if path.exists():
        raise VersehueError(f"{path} exists, and may hold your corrections. Delete it, or choose another name.")
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as out:
        out.write(_OPENING)
        for reading in readings:
            out.writelines(_book_lines(reading))


def read_draft(raw: bytes, name: str) -> list[Reading]:
    books: list[tuple[_Block, list[Poem], list[LeftOut]]] = []
    for block in _blocks(decode(raw, name), name):
        place = f"{name}, line {block.line}"
        if block.kind == "book":
            if block.text:
                raise VersehueError(f"{place}: text follows this marker. Put '@@ poem: TITLE' above the text.")
            books.append((block, [], []))
        elif not books:
            raise VersehueError(f"{place}: this is in no book. Put '@@ book: TITLE' above it.")
        elif block.kind == "left out":
            books[-1][2].append(LeftOut(block.title, block.text, len(books[-1][1])))
        elif not block.text:
            raise VersehueError(f"{place}: the poem {block.title!r} has no text. Delete its marker.")
        else:
            books[-1][1].append(_poem(block, books[-1][0], place))
    if not books:
        raise VersehueError(f"{name} holds no book. Save the draft again with --dry-run --save.")
    return [
        Reading(
            Book(head.title, head.said.get("author", ""), head.said.get("source", ""), tuple(poems)),
            tuple(left_out),
        )
        for head, poems, left_out in books
    ]


def _book_lines(reading: Reading) -> Iterator[str]:
    book = reading.book
    years = {poem.year for poem in book.poems}
    year = years.pop() if len(years) == 1 else None
    yield ("\n\n" + _marker("book", book.title) + _marker("author", book.author) + _marker("source", book.source))
    if year is not None:
        yield _marker("year", _year_text(year))
    genre = mode([poem.genre for poem in book.poems] or [VERSE])
    yield _marker("genre", genre)
    above = [""] * (len(book.poems) + 1)
    for stretch in reading.left_out:
        above[min(stretch.before, len(book.poems))] += f"\n{_marker('left out', stretch.reason)}{_body(stretch.text)}"
    doubts = [""] * len(book.poems)
    for doubt in reading.doubts:
        doubts[doubt.poem] += _marker("doubt", doubt.reason)
    for index, poem in enumerate(book.poems):
        if poem.counts is not None:
            raise VersehueError(f"{book.source} holds word counts, so it has no text to save. Edit it directly.")
        yield f"{above[index]}\n{_marker('poem', poem.title)}"
        if poem.author != book.author:
            yield _marker("author", poem.author)
        if poem.year is not None and year is None:
            yield _marker("year", _year_text(poem.year))
        if poem.genre != genre:
            yield _marker("genre", poem.genre)
        yield from (_marker(f"field {key}", value) for key, value in poem.fields.items())
        yield doubts[index] + _body(poem.text)
    yield above[-1]


def _marker(kind: str, value: str) -> str:
    return f"@@ {kind}: {' '.join(value.split())}\n"


def _body(text: str) -> str:
    return _LOOKS_MARKED.sub(r"\1\\\2", text) + "\n"


def _year_text(year: int) -> str:
    return str(year) if year > 0 else f"{-year} BC"


def _blocks(text: str, name: str) -> list[_Block]:
    blocks: list[_Block] = []
    for number, line in enumerate(text.split("\n"), 1):
        place = f"{name}, line {number}"
        if not (marker := _MARKER.match(line)):
            if blocks:
                blocks[-1].lines.append(_ESCAPED.sub(r"\1\2", line))
            elif line.strip():
                raise VersehueError(f"{place}: this is in no book. Put '@@ book: TITLE' above it.")
            continue
        kind, value = " ".join(marker[1].casefold().split()), marker[2].strip()
        if kind == "versehue draft":
            if value not in map(str, range(1, VERSION + 1)):
                raise VersehueError(f"{name} is a draft from a newer versehue. Upgrade to read it.")
        elif kind in _STARTERS:
            blocks.append(_Block(kind, value, number))
        elif kind not in _MARKERS and not kind.startswith("field "):
            raise VersehueError(f"{place}: {unknown('marker', kind[:40], _MARKERS)}")
        elif blocks and not any(map(str.strip, reversed(blocks[-1].lines))):
            if kind.startswith("field "):
                blocks[-1].fields[column_key(kind.removeprefix("field "))] = value
            else:
                blocks[-1].said[kind] = value
        elif blocks and kind not in ("doubt", "note"):
            raise VersehueError(
                f"{place}: '@@ {kind}' stands below text. Move it under its 'poem' marker, or delete it."
            )
    return blocks


def _poem(block: _Block, book: _Block, place: str) -> Poem:
    date = block.said.get("year", book.said.get("year", ""))
    if date and find_year(date) is None:
        raise VersehueError(f"{place}: {date!r} is no year. Write it with four digits.")
    genre = (block.said.get("genre") or book.said.get("genre") or VERSE).casefold()
    if genre not in GENRES:
        raise VersehueError(f"{place}: {unknown('genre', genre[:40], GENRES)}")
    fields = {**book.fields, **block.fields}
    return Poem(block.said.get("author", ""), block.title, block.text, find_year(date), fields, genre=genre)
