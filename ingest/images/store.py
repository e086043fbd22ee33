"""The picture cache: files named by their content, what each search found, and what was read in each picture."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from PIL import Image

from versehue import settings
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.ingest.images.decoding import decode_picture
from versehue.ingest.images.source import Picture, Search

FORMAT_VERSION = 1

# A search's `lexicon` is empty for an online source's latest answer. Each lexicon keeps the answers that it
# was made from, so that a later search does not change what stands behind its numbers.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS pictures (id INTEGER PRIMARY KEY, digest, title, creator, license, origin,
                                     UNIQUE (digest, title, creator, license, origin));
CREATE TABLE IF NOT EXISTS searches (source, lexicon, word, count, pictures, screenshot,
                                     PRIMARY KEY (source, lexicon, word)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS readings (kind, digest, json, PRIMARY KEY (kind, digest)) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_READING_STEP = 128


@contextmanager
def open_store() -> Iterator["Store"]:
    folder = settings.home() / "pictures"
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / "index.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=120)) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            if version > FORMAT_VERSION:
                raise VersehueError(f"{path} was written by a newer versehue. Upgrade versehue to read it.")
            if not version:
                database.executescript(_SCHEMA)
            yield Store(folder, database)
    except sqlite3.DatabaseError as error:
        raise VersehueError(
            f"The picture cache {path} failed ({error}). Free some disk space; if it is damaged, delete it."
        ) from error


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Store:
    """Every write is whole or absent, so a harvest may be killed at any point."""

    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._database = database
        self._ids: dict[Picture, int] = {}
        self._readings: dict[str, dict[str, Any]] = {}

    def path(self, digest: str) -> Path:
        return self.folder / digest[:2] / digest

    def add(self, data: bytes, name: str) -> str:
        """Keep a picture and give its digest. Raises `PictureError` if it cannot be measured."""
        digest = digest_of(data)
        path = self.path(digest)
        if not path.exists() or path.read_bytes() != data:
            decode_picture(data, name)
            with replacing(path) as scratch:
                scratch.write_bytes(data)
        return digest

    def open(self, digest: str) -> Image.Image:
        path = self.path(digest)
        if not path.exists() or digest_of(data := path.read_bytes()) != digest:
            raise VersehueError(f"The cached picture {path} is lost or damaged. Harvest again with --refresh.")
        return decode_picture(data, str(path))

    def readings(
        self, kind: str, digests: Iterable[str], read: Callable[[Sequence[str]], Iterable[Any]]
    ) -> Mapping[str, Any]:
        """What `read` says of pictures, by digest, as JSON values. It is given only those never read before."""
        known = self._readings.setdefault(kind, {})
        if wanted := [digest for digest in dict.fromkeys(digests) if digest not in known]:
            query = "SELECT digest, json FROM readings WHERE kind = ? AND digest IN (SELECT value FROM json_each(?))"
            known |= {d: json.loads(text) for d, text in self._database.execute(query, [kind, json.dumps(wanted)])}
        missing = [digest for digest in wanted if digest not in known]
        for start in range(0, len(missing), _READING_STEP):
            some = missing[start : start + _READING_STEP]
            fresh = dict(zip(some, read(some), strict=True))
            with self._database:
                rows = ((kind, digest, json.dumps(value)) for digest, value in fresh.items())
                self._database.executemany("INSERT OR REPLACE INTO readings VALUES (?, ?, ?)", rows)
            known |= fresh
        return known

    def save_searches(self, source: str, searches: Mapping[str, Search], lexicon: str = "") -> None:
        with self._database:
            for word, search in searches.items():
                pictures = json.dumps([self._id(picture) for picture in search.pictures])
                screenshot = search.screenshot and self._id(search.screenshot)
                self._database.execute(
                    "INSERT OR REPLACE INTO searches VALUES (?, ?, ?, ?, ?, ?)",
                    [source, lexicon, word, search.count, pictures, screenshot],
                )

    def saved_search(self, source: str, word: str, lexicon: str = "") -> Search | None:
        query = "SELECT count, pictures, screenshot FROM searches WHERE (source, lexicon, word) = (?, ?, ?)"
        if (row := self._database.execute(query, [source, lexicon, word]).fetchone()) is None:
            return None
        count, pictures, screenshot = row
        shot = None if screenshot is None else self._picture(screenshot)
        return Search(count, tuple(map(self._picture, json.loads(pictures))), shot)

    def _picture(self, number: int) -> Picture:
        return Picture(*self._database.execute("SELECT * FROM pictures WHERE id = ?", [number]).fetchone()[1:])

    def _id(self, picture: Picture) -> int:
        if picture not in self._ids:
            self._ids[picture] = self._database.execute(
                "INSERT INTO pictures VALUES (NULL, ?, ?, ?, ?, ?) "
                "ON CONFLICT DO UPDATE SET digest = digest RETURNING id",
                picture,
            ).fetchone()[0]
        return self._ids[picture]
