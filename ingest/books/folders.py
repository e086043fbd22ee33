"""Folders, zip archives and gzip files, all seen as folders of files."""

import gzip
import os
import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, cast

from versehue.errors import VersehueError
from versehue.ingest.books import limits

_SYSTEM_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "__pycache__"})


@dataclass(slots=True)
class Allowance:
    """What an archive and the archives within it may still unpack to, together."""

    name: str
    used: int = 0
    files: int = 0

    def spend(self, size: int, files: int = 0) -> None:
        self.used += size
        self.files += files
        limits.check_size(self.used, limits.MAX_FILE_BYTES, self.name)
        limits.check_file_count(self.files, self.name)


@dataclass(frozen=True, slots=True)
class File:
    """`name` is for messages, `source` is absolute, and `base` ends in the suffix that picks the reader."""

    name: str
    source: str
    base: str
    size: int
    opener: Callable[[], IO[bytes]]
    depth: int = 0
    allowance: Allowance | None = None

    @property
    def suffix(self) -> str:
        # The full stops of "To H. D" and "No. 5" start no suffix.
        found = re.search(r"(?<=.)\.(?:[a-z][a-z\d]{1,7}|7z)$", self.base.casefold())
        return found[0] if found else ""

    @property
    def stem(self) -> str:
        return self.base[: len(self.base) - len(self.suffix)]

    def read(self, limit: int) -> bytes:
        with self.open(limit) as stream:
            return stream.read()

    @contextmanager
    def open(self, limit: int) -> Iterator[IO[bytes]]:
        """The bytes, seekable. What is packed is unpacked to a temporary file, not into memory."""
        limits.check_size(self.size, limit, self.name)
        with self._unpacked(limit) if self.depth else self.opener() as stream:
            if not stream.read(1):
                raise VersehueError(f"{self.name} is empty. Check that it is the file you meant.")
            stream.seek(0)
            yield stream

    @contextmanager
    def _unpacked(self, limit: int) -> Iterator[IO[bytes]]:
        with tempfile.TemporaryFile() as copy:
            with limits.unpacking(self.name), self.opener() as packed:
                while block := packed.read(1 << 18):
                    copy.write(block)
                    limits.check_size(copy.tell(), limit, self.name)
                    # A zip states its sizes and has paid for them; gzip does not.
                    if self.allowance and not self.size:
                        self.allowance.spend(len(block))
            copy.seek(0)
            yield copy


@dataclass(frozen=True, slots=True)
class Folder:
    """The files that lie directly in one folder, in the order that people count: 9 before 10."""

    name: str
    source: str
    title: str
    files: list[File]


def disk_file(path: Path) -> File:
    source = path.resolve()
    return File(
        _readable(path),
        _readable(source),
        _readable(path.name),
        path.stat().st_size,
        lambda: path.open("rb"),
    )


def disk_folders(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Folder]:
    seen: set[Path] = set()
    for name, subfolders, bases in os.walk(root, onerror=on_error, followlinks=True):
        folder = Path(name)
        source = folder.resolve()
        subfolders[:] = [] if source in seen else _shown(subfolders)
        if source in seen:
            continue
        seen.add(source)
        files = []
        for path in (folder / base for base in _shown(bases)):
            try:
                if path.is_file() or not path.exists():
                    files.append(disk_file(path))
            except OSError as error:
                on_error(error)
        yield Folder(_readable(name), _readable(source), _readable(source.name), files)


@contextmanager
def zip_folders(file: File) -> Iterator[list[Folder]]:
    allowance = _one_deeper(file)
    with file.open(limits.MAX_FILE_BYTES) as stream, limits.open_zip(stream, file.name) as archive:
        allowance.spend(sum(entry.file_size for entry in archive.infolist()), len(archive.infolist()))
        entries: dict[PurePosixPath, list[zipfile.ZipInfo]] = defaultdict(list)
        for entry in sorted(archive.infolist(), key=lambda entry: _counting_order(entry.filename)):
            path = _inner_path(entry)
            if path.name and not entry.is_dir() and not any(map(_is_hidden, path.parts)):
                entries[path.parent].append(entry)
        yield [
            Folder(
                "/".join((file.name, *folder.parts)),
                "/".join((file.source, *folder.parts)),
                folder.name or file.stem,
                [_member(file, archive, entry, allowance) for entry in inside],
            )
            for folder, inside in sorted(entries.items(), key=lambda item: _counting_order(str(item[0])))
        ]


def gunzipped(file: File) -> File:
    @contextmanager
    def opener() -> Iterator[gzip.GzipFile]:
        with file.open(limits.MAX_FILE_BYTES) as stream, gzip.open(stream) as unpacked:
            yield unpacked

    unpack = cast(Callable[[], IO[bytes]], opener)
    return replace(file, base=file.stem, size=0, opener=unpack, depth=file.depth + 1, allowance=_one_deeper(file))


def _member(outer: File, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, allowance: Allowance) -> File:
    path = _inner_path(entry)
    name, source = f"{outer.name}/{path}", f"{outer.source}/{path}"
    return File(name, source, path.name, entry.file_size, partial(archive.open, entry), outer.depth + 1, allowance)


def _inner_path(entry: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(*(part for part in re.split(r"[/\\]", entry.filename) if part != ".."))


def _one_deeper(file: File) -> Allowance:
    if file.depth >= limits.MAX_ARCHIVE_DEPTH:
        raise VersehueError(
            f"{file.name} is packed more than {limits.MAX_ARCHIVE_DEPTH} archives deep, which is the limit. "
            "Unpack the outer ones."
        )
    return file.allowance or Allowance(file.name)


def _shown(names: Iterable[str]) -> list[str]:
    return sorted((name for name in names if not _is_hidden(name)), key=_counting_order)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name.endswith("~") or name.casefold() in _SYSTEM_NAMES


def _counting_order(name: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.casefold()), name


def _readable(path: str | Path) -> str:
    """A path as text that can be stored, whatever bytes its name has."""
    return os.fsencode(path).decode(errors="replace")
