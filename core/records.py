"""What readers hand to the graph."""

from collections.abc import Mapping
from dataclasses import dataclass, field

VERSE, PROSE, DRAMA = GENRES = ("verse", "prose", "drama")


@dataclass(frozen=True, slots=True)
class Poem:
    """One work as its book has it: a poem, a chapter or a play, as `genre` says.

    A book in copyright gives `counts` of words and no `text`. In a folder of single poems, each names its `file`.
    """

    author: str
    title: str
    text: str = ""
    year: int | None = None
    fields: Mapping[str, str] = field(default_factory=dict)
    counts: Mapping[str, int] | None = None
    genre: str = VERSE
    file: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Given:
    """What the scholar said of a book, over and above its file. A study remembers it for the next ingest."""

    author: str | None = None
    collection: str | None = None
    year: int | None = None
    genre: str | None = None


@dataclass(frozen=True, slots=True)
class Book:
    """Poems that are loaded, replaced and removed together.

    `author` is the book's own (empty for an anthology), and `source` the absolute path it was read from.
    A book that she wrote out herself, in a draft or in Python, has no `given`: all in it is her word.
    """

    title: str
    author: str
    source: str
    poems: tuple[Poem, ...]
    given: Given | None = field(default=None, compare=False)
