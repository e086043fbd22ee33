"""How a dropped file was split. It is kept, since a scan is slow to read and a later splitter may differ."""

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from os import sep
from pathlib import Path
from typing import Any

from versehue.files import replacing
from versehue.ingest.books.options import Options
from versehue.ingest.books.reading import Doubt, Failure, LeftOut, Reading
from versehue.ingest.books.shelf import read_books
from versehue.records import Book, Given, Poem


@dataclass(frozen=True)
class Split:
    readings: tuple[Reading, ...]
    failures: tuple[Failure, ...]

    @property
    def poems(self) -> list[Poem]:
        return [poem for reading in self.readings for poem in reading.book.poems]


def read_split(path: Path, options: Options) -> Split:
    outcomes = list(read_books([path], options))
    return Split(*(tuple(each for each in outcomes if isinstance(each, kind)) for kind in (Reading, Failure)))  # type: ignore[arg-type]


def save_split(split: Split, file: Path, within: Path) -> None:
    """Paths in the folder `within` are saved without it, so that the folder can be moved."""
    stored = asdict(split)
    for names in (*(reading["book"] for reading in stored["readings"]), *stored["failures"]):
        for name in names.keys() & {"source", "message", "path"}:
            names[name] = names[name].replace(f"{within}{sep}", "")
    with replacing(file) as scratch:
        scratch.write_text(json.dumps(stored), encoding="utf-8")


def open_split(file: Path, within: Path) -> Split:
    return _opened(file, within, (status := file.stat()).st_ino, status.st_mtime_ns)


@lru_cache(maxsize=8)
def _opened(file: Path, within: Path, *_: int) -> Split:
    stored = json.loads(file.read_text(encoding="utf-8"))
    failures = (Failure(**bad | {"path": bad["path"] and str(within / bad["path"])}) for bad in stored["failures"])
    return Split(tuple(_reading(within, **reading) for reading in stored["readings"]), tuple(failures))


def _reading(within: Path, book: dict[str, Any], left_out: list[Any], doubts: list[Any]) -> Reading:
    poems, given = tuple(Poem(**poem) for poem in book["poems"]), book["given"] and Given(**book["given"])
    return Reading(
        Book(book["title"], book["author"], str(within / book["source"]), poems, given),
        tuple(LeftOut(**stretch) for stretch in left_out),
        tuple(Doubt(**doubt) for doubt in doubts),
    )
