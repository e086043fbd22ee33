"""What an ingest would do: a pure function from the books read and the study's state to the works' changes."""

import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import PurePath

import pandas as pd

from versehue.authors import author_key, display_name
from versehue.errors import VersehueError
from versehue.graph.connection import Row
from versehue.graph.works import Record
from versehue.ingest import editions, identity
from versehue.ingest.books.completion import check_names
from versehue.ingest.identity import Count, Version
from versehue.ingest.stored import Stored, StoredBook
from versehue.ingest.works import book_key, fingerprint, mark, properties_of
from versehue.records import VERSE, Book, Poem
from versehue.titles import title_key

CHANGES = ADDED, CHANGED, MOVED, REMOVED, KEPT, UNCHANGED = "added", "changed", "moved", "removed", "kept", "unchanged"
_FIELDS = ["change", "id", "author", "collection", "title", "was"]


@dataclass(frozen=True, slots=True)
class Step:
    """What becomes of one work. One is `kept` when its file could not be read, and `was` has any earlier names.

    `poem` is as the file has it, `status` is its book's, and `record` has what is to be written.
    """

    change: str
    id: str
    author: str
    collection: str
    title: str
    was: str = ""
    status: str = ""
    poem: Poem | None = field(default=None, repr=False)
    record: Record | None = field(default=None, repr=False)
    is_demo: bool = False


@dataclass(frozen=True)
class Plan:
    """`books` counts the books by status, `rows` are the nodes to write, and `touched` the stored ones' ids."""

    steps: list[Step] = field(default_factory=list, repr=False)
    books: Counter[str] = field(default_factory=Counter)
    rows: list[Row] = field(default_factory=list, repr=False)
    touched: frozenset[str] = field(default=frozenset(), repr=False)
    superseded: int = 0

    added = property(lambda self: self.of(ADDED))
    changed = property(lambda self: self.of(CHANGED))
    moved = property(lambda self: self.of(MOVED))
    removed = property(lambda self: self.of(REMOVED))

    def of(self, change: str) -> list[Step]:
        return [step for step in self.steps if step.change == change]

    @property
    def works(self) -> pd.DataFrame:
        """A row for each work of these books, and for each that goes."""
        return pd.DataFrame([[getattr(step, name) for name in _FIELDS] for step in self.steps], columns=_FIELDS)

    def notes(self) -> list[str]:
        """How many poems change in which way, and each one that goes or is kept, by name."""
        steps = [step for step in self.steps if not (step.is_demo and step.change == REMOVED)]
        tally = Counter(step.change for step in steps)
        notes = [f"Poems: {', '.join(f'{tally[change]:,} {change}' for change in CHANGES if tally[change]) or 'none'}."]
        for change, said in ((REMOVED, "No longer in its file"), (KEPT, "Kept, since its file could not be read")):
            notes += [f"{said}: {s.title} ({s.author}, {s.collection}; {s.id})" for s in steps if s.change == change]
        return notes


def make_plan(books: Sequence[Book], stored: Stored, count: Count, is_demo: bool = False) -> Plan:
    books = [_checked(book) for book in books if book.poems]
    earlier = editions.earlier_editions(books, stored.books, count)
    if (remembered := editions.as_given_before(books, earlier)) != books:
        earlier = editions.earlier_editions(remembered, stored.books, count)
    books = remembered
    # Word counts from another file never replace a text.
    spared = {place: old for place, old in earlier.items() if _would_lose_text(books[place], old)}
    ids = _book_ids(books, earlier, stored)
    new = {place: [Version(poem, ids[place]) for poem in books[place].poems] for place in ids if place not in spared}
    others = _of_the_same_files(books, earlier, stored, is_demo)
    pool = {v: r for old in (*(earlier[p] for p in new if p in earlier), *others) for v, r in old.versions.items()}
    same = _same_poems([version for versions in new.values() for version in versions], pool, stored, count)

    titles, namer = {row["id"]: row["title"] for row in stored.rows}, _Namer(stored)
    steps, statuses, rows = list[Step](), Counter[str](), list[Row]()
    for place, book in enumerate(books):
        old = earlier.get(place)
        if place in spared:
            steps += [_left(UNCHANGED, r, titles, v.poem) for v, r in spared[place].versions.items()]
            statuses[UNCHANGED] += 1
            continue
        row = _row(book, ids[place], is_demo)
        records = list(_records(book, new[place], same, namer, is_demo, stored.poet))
        status = _status(row, old, records, stored)
        for version, record in zip(new[place], records, strict=True):
            steps.append(_step(version.poem, book.title, record, same.get(version), titles, status))
        statuses[status] += 1
        rows += [row] if not old or row != old.row else []

    found = {record.id for record in same.values()}
    marks = {fingerprint(book.source) for book in books}
    # A file that has none of its former poems is another file under the old name, and replaces nothing.
    corrected = {old.id for old in earlier.values()} | {record.book for record in same.values()}
    still = {old.row["source"] for old in stored.books if old.id in corrected}
    apart = {old.id for old in others if old.row["source"] in marks - still and not old.row["demo"]}
    rows += [{"id": book, "source": None} for book in sorted(apart)]
    left = [record for record in pool.values() if record.id not in found and record.book not in apart]
    steps += [_left(KEPT if record.id in stored.unread else REMOVED, record, titles) for record in left]
    emptied = [old for old in others if old.id not in apart and not old.row["demo"]]
    superseded = sum(stored.unread.isdisjoint(record.id for record in old.records) for old in emptied)
    return Plan(steps, statuses, rows, frozenset(old.id for old in stored.books), superseded)


def _checked(book: Book) -> Book:
    check_names(book, book.title[:40])
    for poem in book.poems:
        if not (poem.author or book.author).strip():
            raise VersehueError(f"The poem {poem.title!r} in {book.title!r} has no author. Give it one.")
    return book


def _would_lose_text(book: Book, old: StoredBook) -> bool:
    has_text = any(record.properties.get("text") for record in old.records)
    return has_text and not any(poem.text for poem in book.poems) and old.row["source"] != fingerprint(book.source)


def _book_ids(books: Sequence[Book], earlier: Mapping[int, StoredBook], stored: Stored) -> dict[int, str]:
    ids, taken = {}, {row["id"] for row in stored.rows}
    for place, book in enumerate(books):
        free = (new for volume in itertools.count() if (new := fingerprint(book_key(book), volume)) not in taken)
        ids[place] = earlier[place].id if place in earlier else next(free)
        taken.add(ids[place])
    return ids


def _of_the_same_files(
    books: Sequence[Book], earlier: Mapping[int, StoredBook], stored: Stored, is_demo: bool
) -> list[StoredBook]:
    """The stored books that these files gave and no longer give, and the demo's, which make way for any others."""
    marks, corrected = {fingerprint(book.source) for book in books if book.source}, set(earlier.values())
    sizes, kept = Counter[str](), Counter[str]()
    for old in stored.books:
        sizes[old.row["source"]] += len(old.records)
        kept[old.row["source"]] += len(old.records) * (old in corrected)
    for place, old in earlier.items():
        # Part of a table, saved apart, is not the table in a new place.
        is_namesake = old.row["file"] == PurePath(books[place].source).name
        is_most = 2 * kept[old.row["source"]] >= sizes[old.row["source"]]
        if old.row["source"] and old.is_gone is not False and (is_namesake or (old.is_gone and is_most)):
            marks.add(old.row["source"])
    return [
        old
        for old in stored.books
        if old not in corrected and (old.row["source"] in marks or (old.row["demo"] and not is_demo))
    ]


def _same_poems(
    new: Sequence[Version], pool: Mapping[Version, Record], stored: Stored, count: Count
) -> dict[Version, Record]:
    found = identity.match(new, list(pool), count)
    loose = {v: r for old in stored.books for v, r in old.versions.items() if r.id in stored.loose and v not in pool}
    sizes = Counter(version.book for version in new)
    of_own_files = [v for v in new if v not in found and (v.poem.file or sizes[v.book] == 1)]
    found |= identity.match(of_own_files, list(loose), count)
    found |= identity.rewritten(new, [v for v, record in pool.items() if record.id not in stored.unread], found)
    return {version: pool.get(old) or loose[old] for version, old in found.items()}


class _Namer:
    """A new work's id comes from its book, author and title, and so is the same on every machine.

    A poem that was removed with annotations has its old id again, wherever it comes back.
    """

    def __init__(self, stored: Stored) -> None:
        self._taken = {*stored.work_ids, *stored.absent}
        self._tried = Counter[tuple[str, ...]]()
        self._absent = defaultdict[str, list[str]](list)
        for work, opening in sorted(stored.absent.items()):
            self._absent[opening] += [] if work in stored.work_ids else [work]

    def id_for(self, version: Version, author: str) -> str:
        name = (version.book, author_key(author), version.title)
        self._tried[name] += 1
        work = fingerprint(*name, self._tried[name])
        if waiting := self._absent.get(version.opening):
            return waiting.pop(waiting.index(work) if work in waiting else 0)
        while work in self._taken:
            self._tried[name] += 1
            work = fingerprint(*name, self._tried[name])
        self._taken.add(work)
        return work


def _records(
    book: Book,
    versions: Sequence[Version],
    same: Mapping[Version, Record],
    namer: _Namer,
    is_demo: bool,
    poet: Callable[[str], str],
) -> Iterator[Record]:
    """For a stored work, only what its file now says otherwise than last time: the scholar's own edits stay."""
    for position, version in enumerate(versions):
        poem, old = version.poem, same.get(version)
        author = display_name(poem.author or book.author)
        said: Row = {**properties_of(poem), "demo": is_demo or None}
        columns = said.pop("columns") or []
        basis = {name: mark(value) for name, value in said.items() if value is not None}
        before, had = (_basis(old), old.properties) if old else ({}, {})
        properties = {name: said.get(name) for name in (*before, *basis) if before.get(name) != basis.get(name)}
        if "text" in properties or "word_counts" in properties:
            properties["opening"] = version.opening
        hers = [name for name in had.get("columns", ()) if name not in before and name not in columns]
        properties |= {"position": position, "columns": [*columns, *hers] or None}
        properties = {name: value for name, value in properties.items() if had.get(name) != value}
        reading = {"basis": json.dumps(basis, sort_keys=True), "file": poem.file or None}
        reading |= {"title": title_key(poem.title)} if "title" in properties else {}
        reading = {name: value for name, value in reading.items() if (old.reading if old else {}).get(name) != value}
        yield Record(old.id if old else namer.id_for(version, author), poet(author), version.book, properties, reading)


def _basis(old: Record) -> dict[str, int]:
    """Marks of what the file said last time. Format 1 has none, and its years may have come from --year."""
    if basis := old.reading.get("basis"):
        return dict(json.loads(basis))
    names = ("title", "text", "word_counts", "demo", *old.properties.get("columns", ()))
    return {"genre": mark(VERSE)} | {name: mark(old.properties[name]) for name in names if name in old.properties}


def _row(book: Book, book_id: str, is_demo: bool) -> Row:
    given = {name: value for name, value in asdict(book.given).items() if value is not None} if book.given else {}
    names = {"id": book_id, "key": book_key(book), "title": book.title, "author": display_name(book.author)}
    source = {"file": PurePath(book.source).name, "source": fingerprint(book.source) if book.source else None}
    return names | source | {"given": json.dumps(given, sort_keys=True), "demo": is_demo or None}


def _status(row: Row, old: StoredBook | None, records: Sequence[Record], stored: Stored) -> str:
    if not old or old.row["demo"] != row["demo"]:
        has_namesake = any(other.row["key"] == row["key"] and not other.row["demo"] for other in stored.books)
        return "added beside a namesake" if has_namesake else ADDED
    if any(record.properties for record in records) or [r.id for r in records] != [r.id for r in old.records]:
        return "replaced"
    return UNCHANGED if (old.row["key"], old.row["title"]) == (row["key"], row["title"]) else MOVED


def _step(poem: Poem, book: str, record: Record, old: Record | None, titles: Mapping[str, str], status: str) -> Step:
    names = (record.author, book, poem.title)
    if old is None or (old.properties.get("demo") and "demo" in record.properties):
        return Step(ADDED, record.id, *names, "", status, poem, record, is_demo=old is not None)
    before = (old.author, titles[old.book], str(old.properties.get("title")))
    is_placed = (author_key(old.author), old.book) == (author_key(record.author), record.book)
    if not is_placed or before[1] != book:
        change = MOVED
    else:
        change = CHANGED if record.properties.keys() - {"position"} else UNCHANGED
    was = ", ".join(then for then, now in zip(before, names, strict=True) if then != now and change != UNCHANGED)
    is_written = record.properties or record.reading or not is_placed
    return Step(change, record.id, *names, was, status, poem, record if is_written else None)


def _left(change: str, record: Record, titles: Mapping[str, str], poem: Poem | None = None) -> Step:
    names = (record.author, titles[record.book], str(record.properties.get("title")))
    return Step(change, record.id, *names, "", change, poem, is_demo=bool(record.properties.get("demo")))
