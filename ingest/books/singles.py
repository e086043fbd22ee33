"""A folder with one poem a file, bound into books."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from versehue.authors import author_key
from versehue.ingest.books import formats
from versehue.ingest.books.folders import File
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Doubt, LeftOut, Reading
from versehue.tables import column_key

_MOST_PARTS = 10
_SHARE_OF_SINGLES = 0.8


@dataclass(frozen=True, slots=True)
class Leaf:
    """A file in a folder that is one poem, or may be one poem in parts."""

    file: File
    reading: Reading


def may_be_single(file: File, reading: Reading) -> bool:
    book = reading.book
    return not book.source and (len(book.poems) == 1 or (_is_bare(file, reading) and len(book.poems) <= _MOST_PARTS))


def titled(reading: Reading, file: File) -> Reading:
    """A file that is one untitled poem names it."""
    poems = reading.book.poems
    if len(poems) != 1 or poems[0].title or file.suffix in formats.TABLES:
        return reading
    return replace(reading, book=replace(reading.book, poems=(replace(poems[0], title=file.stem),)))


def sort_leaves(leaves: list[Leaf], files: int) -> tuple[list[Leaf], list[Leaf]]:
    """The single poems and the small books. Among single poems, a file in a few parts is one poem too."""
    whole = [leaf for leaf in leaves if len(leaf.reading.book.poems) == 1]
    if len(whole) >= _SHARE_OF_SINGLES * files:
        return leaves, []
    return whole, [leaf for leaf in leaves if len(leaf.reading.book.poems) > 1]


def bind(leaves: list[Leaf], options: Options) -> Iterator[Reading]:
    """One book for each poet and collection."""
    groups: dict[tuple[str, str], list[Reading]] = {}
    for reading in map(_one_poem, leaves):
        book = reading.book
        key = author_key(options.author or book.poems[0].author or book.author), options.collection or book.title
        groups.setdefault(key, []).append(reading)
    for group in groups.values():
        author = options.author or group[0].book.poems[0].author or group[0].book.author
        poems = tuple(replace(reading.book.poems[0], author=author) for reading in group)
        left_out = [LeftOut(s.reason, s.text, at + min(s.before, 1)) for at, r in enumerate(group) for s in r.left_out]
        doubts = [Doubt(at, doubt.reason) for at, reading in enumerate(group) for doubt in reading.doubts]
        yield Reading(replace(group[0].book, author=author, poems=poems), tuple(left_out), tuple(doubts))


def _is_bare(file: File, reading: Reading) -> bool:
    """Whether only the look of the text says what is in the file: no markup, and no poet's name."""
    return file.suffix not in formats.MARKED_UP and not any(poem.author for poem in reading.book.poems)


def _one_poem(leaf: Leaf) -> Reading:
    """The file's poem, in a book whose title is empty unless the file names a collection."""
    reading = leaf.reading
    book, (poem, *parts) = reading.book, reading.book.poems
    if parts:
        texts = (p.text if p.text.lstrip().startswith(p.title.rstrip("…")) else f"{p.title}\n\n{p.text}" for p in parts)
        poem = replace(poem, text="\n\n".join([poem.text, *texts]))
        doubt = Doubt(0, f"it has {len(parts) + 1} parts; if they are poems, ingest {leaf.file.name} apart")
        reading = replace(reading, doubts=(doubt,))
    if _is_bare(leaf.file, reading):
        # What looked like a title page is the poem's title and subtitle.
        poem, collection = replace(poem, title=book.title or poem.title), ""
    else:
        collection = "" if column_key(book.title) == column_key(poem.title) else book.title
    return replace(reading, book=replace(book, title=collection, poems=(replace(poem, file=leaf.file.base),)))
