"""The dropped files that this home keeps. Each has a folder, which gives its books the path that they lacked."""

import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from versehue import settings
from versehue.errors import NotFoundError, VersehueError
from versehue.files import replacing
from versehue.ingest import identity
from versehue.ingest.books.options import Options
from versehue.ingest.drops.copies import Upload, copy_apart
from versehue.ingest.drops.edits import Edit, replay
from versehue.ingest.drops.split import Split, open_split, read_split, save_split
from versehue.ingest.identity import Version
from versehue.ingest.works import book_key
from versehue.progress import note, track
from versehue.records import Poem

FORMAT_VERSION = 1
_HALF = 0.5
_COPY_MARK = re.compile(r"(?: ?\(\d+\)|(?: -)? copy(?: \d+)?)(?=\.|$)")


@dataclass(frozen=True)
class Drop:
    """A file or a folder. `keys` and `size` are of its books and poems as read. `revision` is new at each change."""

    id: str
    name: str = ""
    dropped: str = ""
    options: Options = field(default_factory=Options)
    edits: Sequence[Edit] = ()
    keys: Sequence[str] = ()
    size: int = 0
    is_waiting: bool = True
    revision: str = ""

    @property
    def folder(self) -> Path:
        return _root() / self.id

    def split(self) -> Split:
        """Before her edits."""
        return open_split(self.folder / "split.json", self.folder / "files")

    def edited(self) -> tuple[Split, list[Edit]]:
        """After her edits, and those of them that find no place in the file as it is now."""
        readings, lost = replay((split := self.split()).readings, self.edits)
        return replace(split, readings=readings), lost


def drops() -> list[Drop]:
    return sorted(map(_opened, _root().glob("*/drop.json")), key=lambda drop: (drop.name.casefold(), drop.dropped))


def find_drop(name: str) -> Drop:
    if not (name.isascii() and name.isalnum() and len(name) < 99 and (file := _root() / name / "drop.json").exists()):
        raise NotFoundError("That file is no longer kept. Drop it in again.")
    return _opened(file)


def take(uploads: Sequence[Upload]) -> None:
    """Read and keep what was dropped. A corrected file takes its earlier self's place, and her edits go on to it."""
    with _locked(), tempfile.TemporaryDirectory(prefix=".", dir=_root()) as scratch:
        paths, earlier = copy_apart(uploads, Path(scratch)), drops()
        for path in track(paths, "Reading books", len(paths)):
            drop, split = _recognized(path, earlier)
            # Files that arrive together are not the same.
            earlier = [other for other in earlier if other.id != drop.id]
            drop.folder.mkdir(exist_ok=True)
            if (files := drop.folder / "files").exists():
                files.rename(Path(scratch, drop.id))
            path.parent.rename(files)
            now = datetime.now().isoformat(" ", "minutes")
            edits = [*drop.edits, *_edits_elsewhere(drop, split, earlier)]
            kept = _keep(replace(drop, name=path.name, dropped=now, edits=edits), split, path.parent)
            if kept.edits:
                made = len(kept.edits) - len(kept.edited()[1])
                note(f"{kept.name} was dropped before. {made} of your {len(kept.edits)} edit(s) were made again.")


def read_again(drop: Drop, options: Options) -> None:
    with _unchanged(drop):
        files = drop.folder / "files"
        _keep(replace(drop, options=options), read_split(files / drop.name, options), files)


def update(drop: Drop, **changes: Any) -> None:
    with _unchanged(drop):
        _save(replace(drop, **changes))


def forget(drop: Drop) -> None:
    """Delete the copy and her edits. Its poems stay in the study."""
    with _unchanged(drop):
        (drop.folder / "drop.json").unlink()
        shutil.rmtree(drop.folder)


def _recognized(path: Path, earlier: Sequence[Drop]) -> tuple[Drop, Split]:
    """The drop that this file corrects, or else a new one, and the file as read with that one's options."""
    usual = read_split(path, Options())
    keys, size = set(_keys(usual)), len(usual.poems)
    for drop in sorted(earlier, key=lambda drop: drop.name != path.name):
        is_namesake = _COPY_MARK.sub("", drop.name.casefold()) == _COPY_MARK.sub("", path.name.casefold())
        is_named_alike = is_namesake or (drop.keys and keys.issuperset(drop.keys))
        if is_named_alike or 0 < drop.size == size:
            split = usual if drop.options == Options() else read_split(path, drop.options)
            # In doubt it is another file.
            if _part_kept(drop.split().poems, split.poems) >= (_HALF if is_named_alike else 1):
                return drop, split
    return Drop(os.urandom(6).hex()), usual


def _edits_elsewhere(drop: Drop, split: Split, others: Sequence[Drop]) -> Iterator[Edit]:
    """Her edits to the same books in other drops: one may have come in a folder then, and alone now."""
    edited = {edit.book for edit in drop.edits}
    for place, new in ((place, each.book) for place, each in enumerate(split.readings) if place not in edited):
        key = book_key(new)
        having = [other for other in others if other.edits and key in other.keys]
        olds = ((other, at, each.book) for other in having for at, each in enumerate(other.split().readings))
        for other, at, old in olds:
            if book_key(old) == key and _part_kept(old.poems, new.poems) >= _HALF:
                yield from (replace(edit, book=place) for edit in other.edits if edit.book == at)
                break


def _part_kept(old: Sequence[Poem], new: Sequence[Poem]) -> float:
    """A file that could not be read has no poems to lose."""
    found = identity.match(list(map(Version, new)), list(map(Version, old)), lambda poem: poem.counts or {})
    return len(found) / len(old) if old else 1


def _keys(split: Split) -> list[str]:
    return sorted({book_key(reading.book) for reading in split.readings})


def _keep(drop: Drop, split: Split, within: Path) -> Drop:
    save_split(split, drop.folder / "split.json", within)
    return _save(replace(drop, keys=_keys(split), size=len(split.poems), is_waiting=True))


def _save(drop: Drop) -> Drop:
    drop = replace(drop, revision=os.urandom(6).hex())
    with replacing(drop.folder / "drop.json") as scratch:
        scratch.write_text(json.dumps({"format": FORMAT_VERSION, **asdict(drop)}), encoding="utf-8")
    return drop


def _opened(file: Path) -> Drop:
    stored = json.loads(file.read_text(encoding="utf-8"))
    if stored.pop("format") > FORMAT_VERSION:
        raise VersehueError(f"{file} was written by a newer versehue. Upgrade versehue.")
    return Drop(**stored | {"options": Options(**stored["options"]), "edits": [Edit(**e) for e in stored["edits"]]})


@contextmanager
def _unchanged(drop: Drop) -> Iterator[None]:
    with _locked():
        if find_drop(drop.id).revision != drop.revision:
            raise VersehueError(f"{drop.name} has changed since that page was shown, so nothing was done. Look again.")
        yield


def _locked() -> FileLock:
    _root().mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(_root() / "lock")


def _root() -> Path:
    return settings.home().resolve() / "dropped"
