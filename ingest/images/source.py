"""What every source of pictures gives."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from versehue.errors import VersehueError

# How many pictures stand for a word, and how many the paper's gate asks for.
PICTURES_PER_WORD = 30


class SourceError(VersehueError):
    """A source gave no true answer: a block, a rate limit, a stall. It says nothing about the word."""

    def __init__(self, cause: str, remedy: str = "Run the same command later") -> None:
        super().__init__(f"{cause}. {remedy}: it goes on where it stopped.")
        self.cause = cause


class DownloadError(SourceError):
    """A search was answered, but too many of its pictures could not be had. Other words may fare better."""


class Picture(NamedTuple):
    """`digest` is the SHA-256 of its bytes; `origin` is the web page or the file that it came from."""

    digest: str
    title: str = ""
    creator: str = ""
    license: str = ""
    origin: str = ""


@dataclass(frozen=True, slots=True)
class Search:
    """A source's answer for a word: `count` pictures found, and the best of them first.

    Where there is a `screenshot`, that is what is measured. A saved screenshot has no `count`.
    """

    count: int | None
    pictures: tuple[Picture, ...] = ()
    screenshot: Picture | None = None

    @property
    def measured(self) -> tuple[Picture, ...]:
        return (self.screenshot,) if self.screenshot else self.pictures


@dataclass(frozen=True)
class Pace:
    """How fast an online source may be asked. `remedy` says how to be rid of a daily quota."""

    service: str
    seconds_a_word: float
    words_a_day: int | None = None
    remedy: str = ""


class Source(Protocol):
    """`id` differs wherever pictures would differ in kind. An online source has a `pace`."""

    id: str
    pace: Pace | None

    def search(self, words: Sequence[str]) -> Iterator[Search]: ...

    def close(self) -> None: ...
