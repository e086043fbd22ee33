"""A lexicon file: an SQLite table of words, so that looking one up reads almost nothing."""

import hashlib
import json
import sqlite3
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from versehue.errors import VersehueError
from versehue.files import replacing

FORMAT_VERSION = 1
_THOUSANDTHS = 1000

_SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE about (json TEXT NOT NULL);
CREATE TABLE words (lemma TEXT PRIMARY KEY, z BLOB NOT NULL, ratio BLOB, evidence TEXT NOT NULL,
                    confidence REAL, pictures INTEGER, names INTEGER, explicit INTEGER) WITHOUT ROWID;
CREATE TABLE left_out (lemma TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A word's colors, in the order of its lexicon's `colors`.

    `evidence` is "observed", "inferred", "imported" or "scholar"; `confidence` runs from 0 to 1; `explicit`
    marks a word that names a color ("scarlet"), where others only evoke one ("blood").
    """

    lemma: str
    z: tuple[float, ...]
    ratio: tuple[float, ...] | None
    evidence: str
    confidence: float | None = None
    pictures: int = 0
    names: int = 0
    explicit: bool = False


class Lexicon:
    """A lexicon file, open for reading. `version` is a digest of its colors and entries."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._connect() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT_VERSION:
                raise VersehueError(f"{path} was written by a newer versehue. Upgrade versehue to read it.")
            about = json.loads(database.execute("SELECT json FROM about").fetchone()[0])
        self.name: str = about["name"]
        self.version: str = about["version"]
        self.size: int = about["size"]
        self.colors: dict[str, str] = about["colors"]
        self.manifest: dict[str, Any] = about["manifest"]
        self._compact: bool = about["compact"]

    def get(self, lemma: str) -> Entry | None:
        return self.lookup([lemma]).get(lemma)

    def lookup(self, lemmas: Iterable[str]) -> dict[str, Entry]:
        """The entries that the lexicon has for `lemmas`."""
        query = "SELECT * FROM words WHERE lemma IN (SELECT value FROM json_each(?))"
        with self._connect() as database:
            return {row[0]: self._entry(row) for row in database.execute(query, [json.dumps(list(lemmas))])}

    def __iter__(self) -> Iterator[Entry]:
        with self._connect() as database:
            yield from map(self._entry, database.execute("SELECT * FROM words"))

    def left_out(self) -> dict[str, str]:
        """The words that were tried and given no color, each with the reason."""
        with self._connect() as database:
            return dict(database.execute("SELECT lemma, reason FROM left_out"))

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True)) as database:
                yield database
        except sqlite3.DatabaseError as error:
            raise VersehueError(f"{self.path} is not a whole lexicon ({error}). Import it again.") from error

    def _entry(self, row: tuple[Any, ...]) -> Entry:
        lemma, z, ratio, evidence, confidence, pictures, names, explicit = row
        ratios = None if ratio is None else self._unpack(ratio)
        return Entry(lemma, self._unpack(z), ratios, evidence, confidence, pictures, names, bool(explicit))

    def _unpack(self, blob: bytes) -> tuple[float, ...]:
        if self._compact:
            return tuple([value / _THOUSANDTHS for value in array("h", blob)])
        return tuple(array("d", blob))


def write_lexicon(
    path: Path,
    name: str,
    colors: Mapping[str, str],
    entries: Iterable[Entry],
    manifest: Mapping[str, Any],
    left_out: Mapping[str, str] | None = None,
) -> Lexicon:
    """Write a lexicon whole. `colors` maps names to hex values; `manifest` says where the numbers came from.

    Numbers are kept exactly. When all have at most three decimals, they take a quarter of the room.
    """
    ordered = sorted(entries, key=lambda entry: entry.lemma)
    numbers = (number for entry in ordered for number in (*entry.z, *(entry.ratio or ())))
    compact = all(abs(number) < 32 and round(number, 3) == number for number in numbers)

    def pack(values: tuple[float, ...]) -> bytes:
        if compact:
            return array("h", [round(value * _THOUSANDTHS) for value in values]).tobytes()
        return array("d", values).tobytes()

    rows = [
        (
            e.lemma,
            pack(e.z),
            e.ratio and pack(e.ratio),
            e.evidence,
            e.confidence,
            e.pictures,
            e.names,
            e.explicit,
        )
        for e in ordered
    ]
    version = hashlib.sha256(repr((list(colors.items()), rows)).encode()).hexdigest()[:12]
    about = {"name": name, "version": version, "size": len(rows), "compact": compact}
    about |= {"colors": dict(colors), "manifest": dict(manifest)}
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as database:
        database.executescript(_SCHEMA)
        with database:
            database.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])
            database.executemany("INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
            database.executemany("INSERT INTO left_out VALUES (?, ?)", sorted((left_out or {}).items()))
        database.execute("VACUUM")
    return Lexicon(path)
