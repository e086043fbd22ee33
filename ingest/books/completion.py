"""Filling in what a file does not say, and checking what every book must be."""

from dataclasses import replace

from versehue.authors import author_key, display_name
from versehue.errors import VersehueError
from versehue.ingest.books.language import language_of_book, language_of_poem
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Doubt, Reading, first_line
from versehue.records import Book, Given, Poem

UNKNOWN_AUTHOR = "Unknown"
LONGEST_NAME = 1000
_LONGEST_BORROWED_TITLE = 80


def check(reading: Reading, name: str, options: Options) -> Reading:
    """Refuse a book without poems or in another language, and doubt a lone poem in another language."""
    book = reading.book
    if not book.poems:
        lines = sum(stretch.lines for stretch in reading.left_out)
        among = f" among its {lines} lines" if lines else ""
        raise VersehueError(f"{name}: no poems were found{among}. Check that it is the file you meant.")
    check_names(book, name, options.author, options.collection)
    if not options.check_language:
        return reading
    if language := language_of_book(book.poems):
        whose = f"the text by {display_name(book.author)}" if book.author else "the text"
        raise VersehueError(
            f"{name}: {whose} is not in English (it looks like {language}), and versehue knows the colors "
            "of English words only. Use a translation, or --any-language if it is English after all."
        )
    doubts = [
        Doubt(index, f"it looks like {language}, not English")
        for index, poem in enumerate(book.poems)
        if (language := language_of_poem(poem))
    ]
    return replace(reading, doubts=(*reading.doubts, *doubts))


def check_names(book: Book, name: str, *given: str | None) -> None:
    longest = max(*filter(None, given), book.author, book.title, *(poem.author for poem in book.poems), key=len)
    if len(longest) > LONGEST_NAME:
        raise VersehueError(
            f"{name}: a poet's or a book's name may have {LONGEST_NAME:,} characters, and the one that begins "
            f"{longest[:40]!r} has {len(longest):,}. Shorten it, or check which column holds the names."
        )


def complete(reading: Reading, title: str, source: str, options: Options) -> Reading:
    """The reading with every author and title set. `title` and `source` serve where the book has none."""
    book = reading.book
    authors = [poem.author or book.author for poem in book.poems]
    is_anthology = len({author_key(author) for author in authors if author}) > 1
    if is_anthology:
        book_author = book.author and (options.author or book.author)
        authors = [poem.author or options.author or book.author or UNKNOWN_AUTHOR for poem in book.poems]
    else:
        book_author = options.author or next(filter(None, authors), UNKNOWN_AUTHOR)
        # One poem's byline says nothing about the poems that lack one.
        authors = [book_author if author or options.author else UNKNOWN_AUTHOR for author in authors]
    poems = tuple(
        Poem(
            display_name(author),
            " ".join((poem.title or _borrowed_title(poem.text)).split()),
            poem.text,
            options.year if poem.year is None else poem.year,
            poem.fields,
            poem.counts,
            options.genre or poem.genre,
            poem.file,
        )
        for poem, author in zip(book.poems, authors, strict=True)
    )
    title = options.collection or book.title or title
    given = None if book.source else Given(options.author, options.collection, options.year, options.genre)
    return replace(reading, book=Book(title, display_name(book_author), book.source or source, poems, given))


def _borrowed_title(text: str) -> str:
    """An untitled poem goes by its first line."""
    line = first_line(text) or "Untitled"
    return line if len(line) <= _LONGEST_BORROWED_TITLE else line[:_LONGEST_BORROWED_TITLE].rsplit(" ", 1)[0] + "…"
