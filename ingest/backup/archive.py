"""A whole study as one zip file, written and read a poem at a time.

    study.json         the format's version, settings, overrides, books, and which analyses were stored
    study.lexicon      the lexicon that the study uses
    works.jsonl        a line for each work: its poet, book, properties and reading
    groups.json        communities and topics
    nodes.jsonl        the scholar's own nodes
    annotations.jsonl  her properties, labels and relationships

Version 1 has neither of the last two, and a work's `lemmas` and `frequencies` in place of its reading.

What follows from these (words' colors, the projection, ranks) is made again on restoring.
"""

import re
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from versehue.errors import VersehueError
from versehue.graph import readings, values
from versehue.graph.connection import Row
from versehue.graph.works import Record
from versehue.ingest.books.limits import MAX_FILE_BYTES, MAX_JSON_BYTES, check_size, unpacking
from versehue.lexicon.table import Lexicon
from versehue.state import State

FORMAT_VERSION = 2
SUFFIX = ".versehue"
_STUDY, _LEXICON, _WORKS, _GROUPS = "study.json", "study.lexicon", "works.jsonl", "groups.json"
_NODES, _NOTES = "nodes.jsonl", "annotations.jsonl"


def write_archive(
    path: Path, study: Row, lexicon: Path, works: Iterable[Row], groups: Row, nodes: Iterable[Row], notes: Iterable[Row]
) -> None:
    members = {
        _STUDY: [{"format": FORMAT_VERSION, **study}],
        _WORKS: works,
        _GROUPS: [groups],
        _NODES: nodes,
        _NOTES: notes,
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=4) as archive:
        for name, records in members.items():
            with archive.open(name, "w", force_zip64=True) as out:
                for record in records:
                    out.write(values.dumps(record).encode() + b"\n")
        with archive.open(_LEXICON, "w") as out, lexicon.open("rb") as source:
            shutil.copyfileobj(source, out)


class Archive:
    """An archive that was read to its end and found whole, before anything is done with it."""

    def __init__(self, packed: zipfile.ZipFile, name: str, folder: Path) -> None:
        self._packed, self._name = packed, name
        (self.study,) = self._records(_STUDY)
        if self.study["format"] > FORMAT_VERSION:
            raise VersehueError(f"{name} was written by a newer versehue. Upgrade versehue to restore it.")
        check_size(packed.getinfo(_LEXICON).file_size, MAX_FILE_BYTES, name)
        self.lexicon = Lexicon(Path(packed.extract(_LEXICON, folder)))
        (self.groups,) = self._records(_GROUPS)
        self.nodes, self.annotations = (
            list(self._records(m)) if self.study["format"] > 1 else [] for m in (_NODES, _NOTES)
        )
        self._check()

    def works(self) -> Iterator[tuple[Record, dict[str, int]]]:
        """Each work with its counts. One of version 1 has no reading yet."""
        for work in self._records(_WORKS):
            if self.study["format"] == 1:
                properties, counts = work["properties"], dict(zip(work["lemmas"], work["frequencies"], strict=True))
                properties.pop("repeats", None)
                yield (
                    Record(properties.pop("id"), self.study["authors"][work["author"]], work["book"], properties),
                    counts,
                )
            else:
                yield Record(**work), readings.counts_in(work["reading"])

    def _records(self, member: str) -> Iterator[Any]:
        stream: IO[bytes]
        with self._packed.open(member) as stream:
            while line := stream.readline(MAX_JSON_BYTES + 1):
                check_size(len(line), MAX_JSON_BYTES, f"A record in {self._name}")
                yield values.loads(line)

    def _check(self) -> None:
        settings, books = self.study["settings"], {book["id"] for book in self.study["books"]}
        State.of(settings)
        ids = [w.id for w, counts in self.works() if w.book in books and sum(counts.values()) == w.properties["tokens"]]
        ends = [end for record in self.annotations for end in record["ends"] if record["properties"] is not None]
        if any(not end["label"] and not self.nodes[end["element"]].keys() >= {"labels", "properties"} for end in ends):
            raise ValueError("a node is not whole")
        # The lexicon's name and version become file names.
        is_named = re.fullmatch(r"\w[\w-]*/[0-9a-f]+", f"{settings['lexicon']}/{self.lexicon.version}")
        is_whole = len(set(ids)) == len(ids) == self.study["works"] and isinstance(settings["overrides"], str)
        if not (is_named and is_whole and settings["lexicon_version"] == self.lexicon.version):
            raise ValueError("its parts do not agree")


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    if not path.is_file():
        raise VersehueError(f"There is no file {path}. Check the path.")
    with unpacking(str(path)):
        packed = zipfile.ZipFile(path) if path.suffix == SUFFIX or zipfile.is_zipfile(path) else None
    if packed is None or _STUDY not in packed.namelist():
        raise VersehueError(f"{path} is no study archive. Make one with: versehue export study{SUFFIX}")
    with packed, TemporaryDirectory() as folder:
        try:
            with unpacking(str(path)):
                archive = Archive(packed, str(path), Path(folder))
        except (ValueError, LookupError, TypeError, AttributeError, RuntimeError) as error:
            raise VersehueError(f"{path} is not a whole study archive. Export it again.") from error
        yield archive
