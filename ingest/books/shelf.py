"""From paths to books, one at a time. A bad file is named, and the rest are read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from versehue.authors import author_key
from versehue.errors import VersehueError
from versehue.ingest.books import folders, formats
from versehue.ingest.books.columns import check_roles
from versehue.ingest.books.completion import UNKNOWN_AUTHOR, check, complete
from versehue.ingest.books.folders import File, Folder
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Doubt, Failure, LeftOut, Reading
from versehue.progress import note

Outcome = Reading | Failure

_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|copying|citation|changelog)(\.(txt|md))?", re.I)
_READABLE = {*formats.DOCUMENTS, *formats.TABLES, *formats.UNREADABLE, ".zip", ".gz"}


def read_books(paths: Iterable[str | Path], options: Options | None = None) -> Iterator[Outcome]:
    """Each book in these files and folders, or a Failure for each file that cannot be read.

    Skipped files and unknown authors are noted on standard error.
    """
    options = options or Options()
    check_roles(options.columns)
    shelf = _Shelf(options)
    for path in paths:
        yield from shelf.path(Path(path).expanduser())
    _note_some(shelf.skipped, "Skipped {} file(s) that are no books: {}.")
    _note_some(
        shelf.unattributed,
        f"{{}} book(s) have poems filed under {UNKNOWN_AUTHOR!r}: {{}}. Name the poet with --author.",
    )


class _Shelf:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.seen: set[str] = set()
        self.skipped: list[str] = []
        self.unattributed: list[str] = []

    def path(self, path: Path) -> Iterator[Outcome]:
        if path.is_dir():
            errors: list[OSError] = []
            yield from self._folders(folders.disk_folders(path, errors.append), str(path), errors)
        elif path.is_file():
            yield from self._file(folders.disk_file(path), None)
        else:
            yield Failure(str(path), f"There is no file or folder {path}. Check the path.")

    def _folders(
        self, found: Iterable[Folder], name: str, errors: Sequence[OSError] = ()
    ) -> Iterator[Outcome]:
        web_pages: set[str] = set()
        has_books = False
        for folder in found:
            images = [file for file in folder.files if file.suffix in formats.IMAGES]
            books = [
                f for f in folder.files if f.suffix in _READABLE and not _ABOUT_THE_FOLDER.fullmatch(f.base)
            ]
            if any(file.suffix in (".htm", ".html") for file in books):
                web_pages.add(folder.source)
            # A cover, or the pictures of a saved web page, are no scan.
            illustrates = re.fullmatch(r"images?|img|.*_files", folder.title, re.I)
            if illustrates and folder.source.removesuffix(folder.title)[:-1] in web_pages:
                books, images = [], []
            elif len(images) <= len(books) or folder.source in web_pages:
                images = []
            read = {file.source for file in (*books, *images)}
            self.skipped += [file.name for file in folder.files if file.source not in read]
            has_books |= bool(read)
            yield from self._folder(folder, books, images)
        yield from (_failure(str(error.filename), error) for error in errors)
        if not has_books and not errors:
            self.skipped = [file for file in self.skipped if not file.startswith(name)]
            yield Failure(name, f"{name} holds no books. {formats.ANY_FORMAT}")

    def _folder(self, folder: Folder, books: list[File], images: list[File]) -> Iterator[Outcome]:
        singles: list[Reading] = []
        for file in books:
            yield from self._file(file, singles)
        for reading in _bind(singles, self.options):
            yield self._finish(reading, folder.title, folder.source)
        if images and self._is_new(folder.source):
            try:
                reading = check(formats.read_pages(images, folder.name), folder.name, self.options)
                yield self._finish(reading, folder.title, folder.source)
            except (VersehueError, OSError) as error:
                yield _failure(folder.name, error)

    def _file(self, file: File, singles: list[Reading] | None) -> Iterator[Outcome]:
        """The books in `file`. If it is a single poem in a folder, that goes to `singles` instead."""
        if not self._is_new(file.source):
            return
        try:
            while file.suffix == ".gz":
                file = folders.gunzipped(file)
            if file.suffix == ".zip":
                with folders.zip_folders(file) as inside:
                    yield from self._folders(inside, file.name)
                return
            readings = formats.read_file(file, self.options)
            head = list(islice(readings, 2))
            is_single = len(head) == 1 and len(head[0].book.poems) == 1 and not head[0].book.source
            for reading in chain(head, readings):
                try:
                    reading = check(reading, file.name, self.options)
                except VersehueError as error:
                    yield _failure(file.name, error)
                    continue
                if is_single and singles is not None:
                    singles.append(_as_single(reading, file))
                else:
                    yield self._finish(
                        _titled(reading, file) if is_single else reading, file.stem, file.source
                    )
        except (VersehueError, OSError) as error:
            yield _failure(file.name, error)

    def _is_new(self, source: str) -> bool:
        is_new = source not in self.seen
        self.seen.add(source)
        return is_new

    def _finish(self, reading: Reading, title: str, source: str) -> Reading:
        reading = complete(reading, title, source, self.options)
        if any(poem.author == UNKNOWN_AUTHOR for poem in reading.book.poems):
            self.unattributed.append(reading.book.title)
        return reading


def _titled(reading: Reading, file: File) -> Reading:
    """A file that is one untitled poem names it."""
    (poem,) = reading.book.poems
    if poem.title or file.suffix in formats.TABLES:
        return reading
    return replace(reading, book=replace(reading.book, poems=(replace(poem, title=file.stem),)))


def _as_single(reading: Reading, file: File) -> Reading:
    """A file's own title names a collection only if it is not just its poem's."""
    book = _titled(reading, file).book
    is_own = book.title.casefold() == book.poems[0].title.casefold()
    return replace(reading, book=replace(book, title="" if is_own else book.title))


def _bind(singles: list[Reading], options: Options) -> Iterator[Reading]:
    """One book for each poet and collection among a folder's single poems."""
    authors = [reading.book.poems[0].author or reading.book.author for reading in singles]
    is_anthology = len({author_key(author) for author in authors if author}) > 1
    groups: dict[tuple[str, str], list[Reading]] = {}
    for reading, author in zip(singles, authors, strict=True):
        author = (author if is_anthology else "") or options.author or author
        groups.setdefault((author_key(author), options.collection or reading.book.title), []).append(reading)
    for group in groups.values():
        poems = tuple(reading.book.poems[0] for reading in group)
        left_out = [
            LeftOut(s.reason, s.text, at + s.before) for at, r in enumerate(group) for s in r.left_out
        ]
        doubts = [Doubt(at, doubt.reason) for at, reading in enumerate(group) for doubt in reading.doubts]
        yield Reading(replace(group[0].book, poems=poems), tuple(left_out), tuple(doubts))


def _failure(name: str, error: VersehueError | OSError) -> Failure:
    message = (
        str(error)
        if isinstance(error, VersehueError)
        else f"{error.strerror or error}. Check it and try again."
    )
    return Failure(name, " ".join((message if name in message else f"{name}: {message}").split()))


def _note_some(names: list[str], template: str) -> None:
    if names:
        note(template.format(len(names), ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")))
