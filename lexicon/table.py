"""A lexicon file: an SQLite table of words, so that looking one up reads almost nothing."""

import hashlib
import json
import os
import sqlite3
from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.lexicon.senses import Kind, join_term

FORMAT_VERSION = 2
_THOUSANDTHS = 1000

_SCHEMA = """
PRAGMA user_version = 1;
CREATE TABLE about (json TEXT NOT NULL);
CREATE TABLE words (lemma TEXT PRIMARY KEY, z BLOB NOT NULL, ratio BLOB, evidence TEXT NOT NULL,
                    confidence REAL, pictures INTEGER, names INTEGER, explicit INTEGER) WITHOUT ROWID;
CREATE TABLE left_out (lemma TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;
"""
# Only a lexicon with senses needs the newer format, so an older versehue can still read the others.
_SENSES_SCHEMA = f"""
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE senses (lemma TEXT, sense TEXT, kind TEXT NOT NULL, shade TEXT, counting TEXT NOT NULL, z BLOB,
                     PRIMARY KEY (lemma, sense)) WITHOUT ROWID;
"""
_AMONG = "WHERE lemma IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class Entry:
    """The colors of a word, or of one `sense` of it, in the order of its lexicon's `colors`.

    `evidence` is "observed", "inferred", "imported" or "scholar"; `confidence` runs from 0 to 1; `explicit`
    marks a word that names a color ("scarlet"), where others only evoke one ("blood"). `counting` has the places
    of the colors that count in a poem, or is None if all do. `shade` is a color word's own hex value.
    """

    lemma: str
    z: tuple[float, ...]
    ratio: tuple[float, ...] | None
    evidence: str
    confidence: float | None = None
    pictures: int = 0
    names: int = 0
    explicit: bool = False
    symbolic: bool = False
    sense: str = ""
    counting: tuple[int, ...] | None = None
    shade: str | None = None

    @property
    def term(self) -> str:
        return join_term(self.lemma, self.sense)

    @property
    def kind(self) -> Kind:
        if self.counting == ():
            return Kind.FAINT
        return Kind.EXPLICIT if self.explicit else Kind.SYMBOLIC if self.symbolic else Kind.SEEN

    @property
    def counted(self) -> tuple[float, ...]:
        """`z` as it counts in a poem: 0 for a color that does not."""
        if self.counting is None:
            return self.z
        return tuple([z if place in self.counting else 0.0 for place, z in enumerate(self.z)])

    def of_kind(self, kind: str, **changes: Any) -> "Entry":
        changes |= {"counting": ()} if kind == Kind.FAINT else {}
        return replace(self, explicit=kind == Kind.EXPLICIT, symbolic=kind == Kind.SYMBOLIC, **changes)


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
        self.has_senses: bool = about.get("senses", 0) > 0

    def get(self, lemma: str) -> Entry | None:
        return self.lookup([lemma]).get(lemma)

    def lookup(self, lemmas: Iterable[str]) -> dict[str, Entry]:
        """The entries that the lexicon has for `lemmas`, each taken as a whole word."""
        with self._connect() as database:
            rows = database.execute(f"SELECT * FROM words {_AMONG}", [json.dumps(list(lemmas))])
            return {row[0]: self._entry(row) for row in rows}

    def columns(self, lemmas: Iterable[str]) -> tuple[list[str], "array[Any]", int, list[str], list[bool]]:
        """As `lookup`, for very many: the lemmas found, their z-scores end to end and the number to divide these by,
        their evidence, and whether each is explicit.
        """
        with self._connect() as database:
            query = f"SELECT lemma, z, evidence, explicit FROM words {_AMONG}"
            rows = database.execute(query, [json.dumps(list(lemmas))]).fetchall()
        found, z, evidence, explicit = ([row[at] for row in rows] for at in range(4))
        return (
            found,
            array("h" if self._compact else "d", b"".join(z)),
            _THOUSANDTHS if self._compact else 1,
            evidence,
            explicit,
        )

    def sensed(self) -> set[str]:
        """The lemmas that have a sense that counts."""
        with self._connect() as database:
            return {lemma for (lemma,) in database.execute("SELECT lemma FROM senses")} if self.has_senses else set()

    def senses(self, words: Mapping[str, Entry]) -> dict[str, list[Entry]]:
        """The senses of `words` that count. A word's first has the word's own z-scores."""
        found: dict[str, list[Entry]] = {}
        if self.has_senses:
            with self._connect() as database:
                query = f"SELECT * FROM senses {_AMONG} ORDER BY z IS NOT NULL, sense"
                for lemma, sense, kind, shade, counting, z in database.execute(query, [json.dumps(list(words))]):
                    own = {"z": self._unpack(z), "ratio": None} if z else {}
                    places = tuple(json.loads(counting))
                    entry = words[lemma].of_kind(kind, sense=sense, shade=shade, counting=places, **own)
                    found.setdefault(lemma, []).append(entry)
        return found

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
            with closing(sqlite3.connect(read_only_uri(self.path.resolve()), uri=True)) as database:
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


def read_only_uri(path: PurePath) -> str:
    """`Path.as_uri` names the server of a network drive as the URI's host, which SQLite refuses.

    >>> from pathlib import PureWindowsPath
    >>> read_only_uri(PureWindowsPath("//server/my share/a.lexicon"))
    'file:////server/my%20share/a.lexicon?mode=ro'
    """
    plain = path.as_posix()
    return f"file://{'' if plain.startswith('/') else '/'}{quote(os.fsencode(plain), safe='/:')}?mode=ro"


def write_lexicon(
    path: Path,
    name: str,
    colors: Mapping[str, str],
    entries: Iterable[Entry],
    manifest: Mapping[str, Any],
    left_out: Mapping[str, str] | None = None,
    senses: Iterable[Entry] = (),
) -> Lexicon:
    """Write a lexicon whole. `colors` maps names to hex values; `manifest` says where the numbers came from.

    If there are `senses`, only those count in poems. Numbers are kept exactly. When all have at most three decimals,
    they take a quarter of the room.
    """
    ordered = sorted(entries, key=lambda entry: entry.lemma)
    senses = sorted(senses, key=lambda entry: entry.term)
    numbers = (number for entry in (*ordered, *senses) for number in (*entry.z, *(entry.ratio or ())))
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
    words = {entry.lemma: entry.z for entry in ordered}
    sense_rows = [
        (e.lemma, e.sense, str(e.kind), e.shade, json.dumps(e.counting), None if e.z == words[e.lemma] else pack(e.z))
        for e in senses
    ]
    version = hashlib.sha256(repr((list(colors.items()), rows + sense_rows)).encode()).hexdigest()[:12]
    about = {"name": name, "version": version, "size": len(rows), "senses": len(sense_rows), "compact": compact}
    about |= {"colors": dict(colors), "manifest": dict(manifest)}
    with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as database:
        database.executescript(_SCHEMA + (_SENSES_SCHEMA if senses else ""))
        with database:
            database.execute("INSERT INTO about VALUES (?)", [json.dumps(about)])
            database.executemany("INSERT INTO words VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
            database.executemany("INSERT INTO left_out VALUES (?, ?)", sorted((left_out or {}).items()))
            if senses:
                database.executemany("INSERT INTO senses VALUES (?, ?, ?, ?, ?, ?)", sense_rows)
        database.execute("VACUUM")
    return Lexicon(path)
