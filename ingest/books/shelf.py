"""From paths to books, one at a time. A bad file is named, and the rest are read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from versehue.authors import display_name
from versehue.errors import VersehueError, unknown
from versehue.ingest.books import folders, formats, singles
from versehue.ingest.books.columns import check_roles
from versehue.ingest.books.completion import UNKNOWN_AUTHOR, check, complete
from versehue.ingest.books.folders import File, Folder
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Failure, Reading
from versehue.ingest.books.singles import Leaf
from versehue.progress import note
from versehue.records import GENRES

Outcome = Reading | Failure

_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|copying|citation|changelog)(\.(txt|md))?", re.I)
_PAGE_ASSETS = re.compile(r"images?|img|.*_files", re.I)
_NAMED = 5
_READABLE = {*formats.DOCUMENTS, *formats.TABLES, *formats.UNREADABLE, ".zip", ".gz"}


def read_books(paths: Iterable[str | Path], options: Options | None = None) -> Iterator[Outcome]:
    """Each book in these files and folders, or a Failure for each file that cannot be read.

    Skipped files and unknown authors are noted on standard error.
    """
    options = options or Options()
    author, collection = ((given or "").strip() or None for given in (options.author, options.collection))
    genre = (options.genre or "").strip().casefold() or None
    if genre and genre not in GENRES:
        raise unknown("genre", genre, GENRES)
    options = replace(options, author=author, collection=collection, genre=genre)
    check_roles(options.columns)
    shelf = _Shelf(options)
    for path in paths:
        yield from shelf.path(Path(path).expanduser())
    for remark, names in shelf.remarks.items():
        more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
        note(f"{remark}: {', '.join(list(names)[:_NAMED])}{more}")


class _Shelf:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.seen: set[str] = set()
        self.corrected: set[str] = set()
        self.remarks: dict[str, dict[str, None]] = {}

    def path(self, path: Path) -> Iterator[Outcome]:
        if path.is_dir():
            errors: list[OSError] = []
            yield from self._folders(folders.disk_folders(path, errors.append), str(path), errors)
        elif path.is_file():
            yield from self._file(folders.disk_file(path), None)
        else:
            yield Failure(str(path), f"There is no file or folder {path}. Check the path.")

    def _folders(self, found: Iterable[Folder], name: str, errors: Sequence[OSError] = ()) -> Iterator[Outcome]:
        web_pages: set[str] = set()
        has_books = False
        skipped = []
        for folder in found:
            images = [file for file in folder.files if file.suffix in formats.IMAGES]
            books = [file for file in folder.files if _is_book(file)]
            if any(file.suffix in (".htm", ".html") for file in books):
                web_pages.add(folder.source)
            # A cover, or the pictures of a saved web page, are no scan.
            if _PAGE_ASSETS.fullmatch(folder.title) and folder.source.removesuffix(folder.title)[:-1] in web_pages:
                books, images = [], []
            elif len(images) <= len(books) or folder.source in web_pages:
                images = []
            read = {file.source for file in (*books, *images)}
            skipped += [file.name for file in folder.files if file.source not in read]
            has_books |= bool(read)
            yield from self._folder(folder, books, images)
        yield from (_failure(str(error.filename), _beside(error.filename), error) for error in errors)
        if not has_books and not errors:
            yield Failure(name, f"{name} holds no books. {formats.ANY_FORMAT}")
        for file in skipped if has_books else ():
            self._remark("Skipped, as no books", file)

    def _folder(self, folder: Folder, books: list[File], images: list[File]) -> Iterator[Outcome]:
        leaves: list[Leaf] = []
        for file in sorted(books, key=formats.is_draft, reverse=True):
            yield from self._file(file, leaves)
        poems, small_books = singles.sort_leaves(leaves, len(books))
        for leaf in small_books:
            yield from self._finish(leaf.reading, leaf.file.stem, leaf.file.source, self.options)
        for reading in singles.bind(poems, self.options):
            yield from self._finish(reading, folder.title, folder.source, self.options)
        if images and self._is_new(folder.source):
            try:
                reading = check(formats.read_pages(images, folder.name, self.options.genre), folder.name, self.options)
                yield from self._finish(reading, folder.title, folder.source, self.options)
            except Exception as error:
                yield _failure(folder.name, folder.source, error)

    def _file(self, file: File, leaves: list[Leaf] | None) -> Iterator[Outcome]:
        """The books in `file`. In a folder, what may be a single poem goes to `leaves` instead."""
        if not self._is_new(file.source):
            return
        try:
            while file.suffix == ".gz":
                file = folders.gunzipped(file)
            if file.suffix == ".zip":
                with folders.zip_folders(file) as inside:
                    yield from self._folders(inside, file.name)
            else:
                yield from self._books(file, leaves)
        except Exception as error:
            yield _failure(file.name, file.source, error)

    def _books(self, file: File, leaves: list[Leaf] | None) -> Iterator[Outcome]:
        readings = formats.read_file(file, self.options)
        head = list(islice(readings, 2))
        # A file of several books has settled whose each is.
        options = self.options if len(head) == 1 else replace(self.options, author=None)
        for reading in chain(head, readings):
            try:
                reading = check(singles.titled(reading, file), file.name, options)
            except VersehueError as error:
                yield _failure(file.name, file.source, error)
                continue
            if leaves is not None and len(head) == 1 and singles.may_be_single(file, reading):
                leaves.append(Leaf(file, reading))
            else:
                yield from self._finish(reading, file.stem, file.source, options)

    def _is_new(self, source: str) -> bool:
        is_new = source not in self.seen
        self.seen.add(source)
        return is_new

    def _finish(self, reading: Reading, title: str, source: str, options: Options) -> Iterator[Reading]:
        if reading.book.source:
            self.corrected.add(reading.book.source)
        elif source in self.corrected:
            self._remark("Read from a corrected draft instead", source)
            return
        reading = complete(reading, title, source, options)
        authors = {poem.author for poem in reading.book.poems}
        if UNKNOWN_AUTHOR in authors:
            self._remark(f"Filed under {UNKNOWN_AUTHOR!r}, since no poet is named (add --author)", reading.book.title)
        if self.options.author and authors != {display_name(self.options.author)}:
            self._remark("Several poets are named, so --author went only to unsigned poems", reading.book.title)
        yield reading

    def _remark(self, remark: str, name: str) -> None:
        self.remarks.setdefault(remark, {})[name] = None


def _is_book(file: File) -> bool:
    return file.suffix in _READABLE and not _ABOUT_THE_FOLDER.fullmatch(file.base)


def _beside(path: str) -> str:
    """A path as it stands in its folder, even if it is a link that leads nowhere."""
    return str(Path(path).parent.resolve() / Path(path).name)


def _failure(name: str, path: str, error: Exception) -> Failure:
    """Whatever a library raises on one odd file must not keep the others from loading."""
    if isinstance(error, VersehueError):
        message = str(error)
    elif isinstance(error, OSError) and error.strerror:
        message = f"{error.strerror}. Check it and try again."
    else:
        message = f"it could not be read ({type(error).__name__}: {error!s:.200}). Save it again."
    return Failure(name, " ".join((message if name in message else f"{name}: {message}").split()), path)
