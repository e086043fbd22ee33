"""Which stored book a new one corrects, and what the scholar said of it then."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from versehue.authors import author_key, display_name
from versehue.ingest import identity
from versehue.ingest.books.completion import UNKNOWN_AUTHOR
from versehue.ingest.identity import Count, Version
from versehue.ingest.stored import StoredBook
from versehue.ingest.works import book_key, fingerprint
from versehue.records import Book, Given
from versehue.titles import is_file_name, plain

_HALF, _MOST = 0.5, 0.8
_FEW_BOOKS = 5


def earlier_editions(books: Sequence[Book], stored: Sequence[StoredBook], count: Count) -> dict[int, StoredBook]:
    """By the place of each book that corrects a stored one, that one. Books that arrive together are not the same."""
    found: dict[int, StoredBook] = {}
    of_file = defaultdict(list)
    for old in stored:
        of_file[old.row["source"], old.row["key"]].append(old)
    for place, book in enumerate(books):
        if book.source and (same := of_file[fingerprint(book.source), book_key(book)]):
            found[place] = same.pop(0)
    free = [old for olds in of_file.values() for old in olds]
    signs = defaultdict(list)
    for old in free if len(found) < len(books) else ():
        for sign in {old.row["key"], old.row["source"], *(version.opening for version in old.versions)}:
            signs[sign].append(old)
    scored = []
    for place, book in ((place, book) for place, book in enumerate(books) if place not in found and free):
        versions, neighbors = [Version(poem) for poem in book.poems], signs[fingerprint(book.source)]
        near = [
            old for sign in (book_key(book), *(version.opening for version in versions)) for old in signs.get(sign, ())
        ]
        for old in dict.fromkeys([*near, *(neighbors if len(neighbors) <= _FEW_BOOKS else ())]):
            common = len(identity.match(versions, list(old.versions), count))
            if common and _is_same(book, old, common / len(book.poems), common / len(old.records)):
                scored.append((-common, old.row["source"] != fingerprint(book.source), place, old.id, old))
    taken = set()
    for *_, place, _, old in sorted(scored, key=lambda entry: entry[:4]):
        if place not in found and old not in taken:
            found[place] = old
            taken.add(old)
    return found


def _is_same(book: Book, old: StoredBook, of_new: float, of_old: float) -> bool:
    """`of_new` and `of_old` are the parts of each that they have in common. In doubt it is another book."""
    row, of_both = old.row, min(of_new, of_old)
    if book.source and row["source"] == fingerprint(book.source):
        return max(of_new, of_old) >= _HALF
    if row["key"] == book_key(book):
        return of_old >= _HALF or (of_new >= _HALF and bool(old.is_gone))
    is_untitled, is_unsigned = is_file_name(row["title"], row["file"]), row["author"] == UNKNOWN_AUTHOR
    if plain(row["title"]) == plain(book.title) or (is_unsigned and book.author != UNKNOWN_AUTHOR):
        return of_both >= _HALF
    # Under another title, the same poems are a reprint, unless the old file is no more.
    if old.is_gone:
        return of_both >= (_HALF if is_untitled else _MOST)
    return is_untitled and of_both == 1 and (is_unsigned or row["given"] is None)


def as_given_before(books: Sequence[Book], earlier: Mapping[int, StoredBook]) -> list[Book]:
    """The books with the options that their files were last ingested with, where no new ones are given."""
    said: dict[str, dict[str, object]] = defaultdict(dict)
    for place, old in earlier.items():
        said[books[place].source] |= {name: value for name, value in asdict(old.given).items() if value is not None}
    joined: dict[object, Book] = {}
    for place, book in enumerate(books):
        key: object = place
        if book.given is not None:
            new = {name: value for name, value in asdict(book.given).items() if value is not None}
            before = Given(**{name: value for name, value in said[book.source].items() if name not in new})  # type: ignore[arg-type]
            book = _with(book, before, earlier.get(place))
            # Options can make one book of what the file has as several.
            key = (book.source, book_key(book)) if before.author or before.collection else place
        joined[key] = replace(book, poems=joined[key].poems + book.poems) if key in joined else book
    return list(joined.values())


def _with(book: Book, before: Given, old: StoredBook | None) -> Book:
    given, author = book.given or Given(), before.author
    named = {author_key(poem.author) for poem in book.poems if poem.author != UNKNOWN_AUTHOR}
    if not (author or given.author or named) and old and old.row["author"] not in ("", UNKNOWN_AUTHOR):
        author = old.row["author"]  # no poet at all is never a correction
    elif before == Given():
        return book
    is_renamed = bool(author) and (not named or (len(named) == 1 and old is not None and old.given.author == author))
    name = display_name(author or "")
    poems = tuple(
        replace(
            poem,
            author=name if name and (is_renamed or poem.author == UNKNOWN_AUTHOR) else poem.author,
            year=before.year if poem.year is None else poem.year,
            genre=before.genre or poem.genre,
        )
        for poem in book.poems
    )
    given = replace(given, **{option: value for option, value in asdict(before).items() if value is not None})
    if not (is_renamed or name in {poem.author for poem in poems}):
        given = replace(given, author=book.given.author if book.given else None)
    return Book(before.collection or book.title, name if is_renamed else book.author, book.source, poems, given)
