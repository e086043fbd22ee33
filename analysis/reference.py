"""A reference: many poets' poems as word counts, so that it follows any lexicon and settings.

The file is a NumPy archive. `about` is JSON with the format's version and the poets, `titles` JSON with each poem's
book and title, and `terms` the words, commonest first. The other members have a number for each poem, but `steps`
and `frequencies`, which have one for each word of a poem: how far on in `terms` it is, and how often it is used.
"""

import hashlib
import json
import re
import zipfile
import zlib
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue import settings
from versehue.analysis import designs
from versehue.errors import VersehueError, unknown
from versehue.files import replacing
from versehue.graph import metadata, readings, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.readings import Usage
from versehue.graph.selection import book_labels, counted
from versehue.records import GENRES
from versehue.scope import DEFAULT_REFERENCE, Selection

FORMAT_VERSION = 1
SUFFIX = ".reference"
STUDY = "study"  # no file: the study's own poets
NO_YEAR = -(2**15)
SHIPPED_FOLDER = Path(__file__).parent / "data"


class Reference:
    """`poets` have a `name`, and the metadata that was added by poet. Semicolons part their `other_names`."""

    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        about = json.loads(self._member("about").tobytes())
        if about["format"] > FORMAT_VERSION:
            raise VersehueError(f"{path} was written by a newer versehue. Upgrade versehue to read it.")
        self.version: str = about["version"]
        self.poets: list[Row] = about["poets"]

    def column(self, name: str) -> NDArray[np.int64]:
        """Each poem's `poet`, `year`, `genre`, `tokens` or `opening`, a mark of its first words."""
        return np.ascontiguousarray(self._member(name).T).view("<i4")[:, 0].astype(np.int64)

    @property
    def titles(self) -> list[tuple[str, str]]:
        return [(book, title) for book, title in json.loads(self._member("titles").tobytes())]

    @cached_property
    def usage(self) -> Usage:
        sizes, steps, frequencies = map(self.column, ("words", "steps", "frequencies"))
        poems, places = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes), np.cumsum(steps)
        places -= np.append(0, places)[np.cumsum(sizes) - sizes][poems]
        terms, ids = self._member("terms").tobytes().decode().split(), list(map(str, range(len(sizes))))
        return Usage(ids, self.column("tokens"), terms, poems, places.astype(np.int32), frequencies.astype(np.int32))

    def who(self) -> pd.DataFrame:
        years = pd.Series(self.column("year"), dtype="Int64").replace(NO_YEAR, pd.NA)
        poems = pd.DataFrame({"year": years, "tokens": self.column("tokens")}).groupby(self.column("poet"))
        sizes = poems.agg(
            poems=("tokens", "size"), tokens=("tokens", "sum"), first_year=("year", "min"), last_year=("year", "max")
        )
        return (
            pd.DataFrame(self.poets)
            .rename(columns={"name": "author"})
            .assign(**{name: sizes[name] for name in map(str, sizes)})
        )

    def _member(self, name: str) -> NDArray[np.uint8]:
        try:
            with np.load(self.path) as archive:
                return np.asarray(archive[name], np.uint8)
        except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise VersehueError(f"{self.path} is not a whole reference. Make it again.") from error


def paths() -> dict[str, Path]:
    folders = (settings.home() / "references", SHIPPED_FOLDER)
    return {path.stem: path for folder in folders for path in sorted(folder.glob(f"[!.]*{SUFFIX}"))}


def open_reference(name: str) -> Reference:
    """By its name, or the path of its file."""
    if name.endswith(SUFFIX) and Path(name).is_file():
        return Reference(Path(name))
    if name.lower() not in (known := paths()):
        raise unknown("reference", name, [*known, STUDY])
    return Reference(known[name.lower()])


def listed() -> pd.DataFrame:
    rows = [
        (
            found.name,
            len(who),
            who["poems"].sum(),
            who["tokens"].sum(),
            who["first_year"].min(),
            who["last_year"].max(),
            found.version,
        )
        for found in map(Reference, paths().values())
        for who in [found.who()]
    ]
    frame = pd.DataFrame(rows, columns=["name", "poets", "poems", "tokens", "first_year", "last_year", "version"])
    return frame.astype({"first_year": "Int64", "last_year": "Int64"})


def own_path(name: str) -> Path:
    """Where a reference of this name is written. A path that ends as theirs do is taken as it is."""
    if name.endswith(SUFFIX):
        return Path(name)
    if not re.fullmatch(r"\w[\w-]{0,63}", name) or name.lower() in (DEFAULT_REFERENCE, STUDY):
        raise VersehueError(
            f"{name!r} cannot name a reference of yours. Choose up to 64 other letters, digits, - and _."
        )
    return settings.home() / "references" / f"{name.lower()}{SUFFIX}"


def check_free(path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise VersehueError(f"The reference {path.stem!r} exists. Choose another name, or add --overwrite.")


def make(tx: Transaction, selection: Selection, path: Path) -> Reference:
    """Of the selected poems. The same poems give the same file."""
    chosen, labels = [work for work in counted(tx, selection) if work["tokens"]], book_labels(tx)
    (codes, names), ids = designs.poets_of(chosen), [work["id"] for work in chosen]
    used, openings = readings.usage(tx, ids), works.openings(tx, ids)
    commonest = np.argsort(-np.bincount(used.words, minlength=len(used.terms)), kind="stable")
    places = np.argsort(commonest)[used.words]
    order, sizes = np.lexsort((places, used.works)), np.bincount(used.works, minlength=len(ids))
    steps = np.diff(places[order], prepend=0)
    steps[np.cumsum(sizes) - sizes] = places[order][np.cumsum(sizes) - sizes]
    numbers: dict[str, Any] = {
        "poet": codes,
        "year": [NO_YEAR if work["year"] is None else work["year"] for work in chosen],
        "genre": [GENRES.index(work["genre"]) if work["genre"] in GENRES else 0 for work in chosen],
        "tokens": used.tokens,
        "opening": [opening_mark(openings[work]) for work in ids],
    } | {"words": sizes, "steps": steps, "frequencies": used.frequencies[order]}
    # Each of a number's bytes stands with its like, which halves the file.
    members = {name: np.array(own, "<i4")[:, None].view(np.uint8).T.copy() for name, own in numbers.items()}
    members["terms"] = _bytes(" ".join(used.terms[word] for word in commonest))
    members["titles"] = _bytes(json.dumps([(labels[work["book"]], work["title"]) for work in chosen]))
    poets = [{"name": name} | metadata.added(tx)["poet"].get(name, {}) for name in names]
    version = hashlib.sha256(b"".join([*map(bytes, members.values()), json.dumps(poets).encode()])).hexdigest()[:12]
    members["about"] = _bytes(json.dumps({"format": FORMAT_VERSION, "version": version, "poets": poets}))
    with replacing(path) as scratch, scratch.open("wb") as out:
        np.savez_compressed(out, allow_pickle=False, **members)
    return Reference(path)


def opening_mark(opening: str) -> int:
    return zlib.crc32(opening.encode()) >> 1


def _bytes(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(text.encode(), np.uint8)
