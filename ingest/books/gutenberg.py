"""Project Gutenberg's books by number, within its rules for robots.

Its website is for people only; programs are sent to a mirror, and wait two seconds between requests.
"""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from time import sleep

import httpx2

from versehue.downloads import cause_of, new_client
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.ingest.books import limits
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure, Reading
from versehue.ingest.books.shelf import read_books
from versehue.progress import note
from versehue.settings import home

MIRROR = "https://gutenberg.pglaf.org"
PAUSE_SECONDS = 2.0
_OTHER_MIRROR = "Try again later, or name another mirror with --mirror."


class _RefusedError(VersehueError):
    """The mirror wants no more requests."""


def read_gutenberg(
    numbers: Iterable[int], options: Options | None = None, mirror: str | None = None
) -> Iterator[Reading | Failure]:
    for found in download(numbers, mirror):
        yield from [found] if isinstance(found, Failure) else read_books([found], options)


def download(numbers: Iterable[int], mirror: str | None = None) -> Iterator[Path | Failure]:
    """The plain text of each book. It is fetched once and kept, since Project Gutenberg revises its texts."""
    mirror = check_mirror(mirror or os.environ.get("VERSEHUE_GUTENBERG_MIRROR") or MIRROR)
    refusal = None
    has_asked = False
    with new_client() as client:
        for number in dict.fromkeys(numbers):
            path = home() / "gutenberg" / f"pg{number}.txt"
            try:
                if not path.exists():
                    if refusal:
                        raise refusal
                    if has_asked:
                        sleep(PAUSE_SECONDS)
                    has_asked = True
                    _fetch(client, f"{mirror}/cache/epub/{number}/pg{number}.txt", path)
                    note(f"Downloaded book {number} to {path}")
            except VersehueError as error:
                refusal = error if isinstance(error, _RefusedError) else refusal
                yield Failure(str(number), f"Project Gutenberg book {number}: {error}")
            else:
                yield path


def check_mirror(mirror: str) -> str:
    try:
        address = httpx2.URL(mirror)
    except httpx2.InvalidURL:
        address = httpx2.URL()
    if address.scheme not in ("http", "https") or not address.host:
        raise VersehueError(f"{mirror!r} is no web address. Give a mirror such as {MIRROR}.")
    if address.host.removeprefix("www.") == "gutenberg.org":
        raise VersehueError(f"Project Gutenberg blocks programs on its own website. Use a mirror such as {MIRROR}.")
    return mirror.rstrip("/")


def _fetch(client: httpx2.Client, url: str, path: Path) -> None:
    """Redirects are not followed: one could lead to the website."""
    try:
        with client.stream("GET", url) as answer:
            if answer.status_code == httpx2.codes.NOT_FOUND:
                raise VersehueError("the mirror has no plain text of it. Check the number.")
            if answer.status_code != httpx2.codes.OK:
                raise _RefusedError(f"the mirror answered {answer.status_code} {answer.reason_phrase}. {_OTHER_MIRROR}")
            if "html" in answer.headers.get("content-type", ""):
                raise _RefusedError(f"the mirror sent a web page instead of the book. {_OTHER_MIRROR}")
            with replacing(path) as scratch, scratch.open("wb") as out:
                for block in answer.iter_bytes():
                    out.write(block)
                    limits.check_size(out.tell(), limits.MAX_DOCUMENT_BYTES, "it")
                if not out.tell():
                    raise VersehueError(f"the mirror sent an empty file. {_OTHER_MIRROR}")
    except httpx2.HTTPError as error:
        raise _RefusedError(f"the download failed: the mirror {cause_of(error)}. {_OTHER_MIRROR}") from error
