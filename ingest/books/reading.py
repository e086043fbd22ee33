"""What a reader of books hands over: the poems, what it left out, and what it is unsure of."""

import re
from dataclasses import dataclass

from versehue.records import Book

_PART_NUMBER = re.compile(r"(?:I|1)\.?[^\S\n]*\n\s*(?=\S)")


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A stretch that is not counted as verse. It stood before the poem with the index `before`."""

    reason: str
    text: str
    before: int = 0

    @property
    def lines(self) -> int:
        return count_lines(self.text)


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why the poem with the index `poem` may have been split wrongly."""

    poem: int
    reason: str


@dataclass(frozen=True, slots=True)
class Reading:
    """A reader leaves empty what the file does not say (title, authors, source); the shelf fills that in."""

    book: Book
    left_out: tuple[LeftOut, ...] = ()
    doubts: tuple[Doubt, ...] = ()


@dataclass(frozen=True, slots=True)
class Failure:
    """A file that could not be read. `message` is one line that names it, the cause and the remedy.

    `path` is absolute, as a book's source is, so that what the file gave before is not taken for deleted.
    """

    source: str
    message: str
    path: str = ""


def count_lines(text: str) -> int:
    """The lines that hold something."""
    return sum(1 for line in text.split("\n") if line.strip())


def first_line(text: str) -> str:
    """The first line that is more than the number of a part."""
    text = text.lstrip()
    number = _PART_NUMBER.match(text)
    return text[number.end() if number else 0 :].partition("\n")[0].strip()
