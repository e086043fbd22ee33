"""Pictures in the user's folders, and their credits."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from versehue.errors import VersehueError
from versehue.ingest.images.decoding import FORMAT_NAMES, SUFFIXES
from versehue.ingest.images.source import Picture
from versehue.progress import note
from versehue.tables import read_table

_CREDIT_COLUMNS = ("file", "title", "creator", "license", "origin")


def picture_files(folder: Path) -> list[Path]:
    """Pictures at any depth, without hidden ones, in the order of their names: 2 before 10."""
    if not folder.is_dir():
        raise VersehueError(f"There is no folder {folder}. Check --folder.")
    found = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent).resolve()
        # A link back to a folder above would go round for ever.
        folders[:] = [f for f in folders if f[0] != "." and not here.is_relative_to((here / f).resolve())]
        found += [Path(parent, name) for name in names if name[0] != "."]
    pictures = [path for path in found if path.suffix.lower() in SUFFIXES]
    _note_unread(path for path in found if path.suffix.lower() in (".svg", ".psd", ".jp2"))
    if not pictures:
        raise VersehueError(f"{folder} holds no {FORMAT_NAMES} picture. Check --folder.")
    return sorted(pictures, key=_natural_order)


class Credits:
    """The rows of a folder's `credits.csv`, if it has one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rows: dict[str, dict[str, str]] = {}
        for path in [path for path in folder.iterdir() if path.name.casefold() == "credits.csv"]:
            table = read_table(path, _CREDIT_COLUMNS)
            keys = [key.replace("licence", "license") for key in table.keys]
            if "file" not in keys:
                raise VersehueError(f"{path} has no column 'file'. Head it: {', '.join(_CREDIT_COLUMNS)}.")
            rows = (dict(zip(keys, cells, strict=True)) for _, cells in table.rows)
            self._rows = {row["file"].replace("\\", "/").casefold(): row for row in rows}

    def picture(self, path: Path, digest: str) -> Picture:
        name = os.fsencode(path.relative_to(self._folder).as_posix()).decode(errors="replace")
        row = self._rows.get(name.casefold()) or self._rows.get(path.name.casefold(), {})
        title = row.get("title") or Path(name).stem
        return Picture(digest, title, row.get("creator", ""), row.get("license", ""), row.get("origin") or name)

    def makers(self) -> list[str]:
        """Each creator and license once."""
        return sorted({f"{row.get('creator')} ({row.get('license')})" for row in self._rows.values()})


def _note_unread(paths: Iterable[Path]) -> None:
    for path in paths:
        note(f"Skipped: {path} is in a format that versehue does not read. Save it as JPEG or PNG.")


def _natural_order(path: Path) -> tuple[list[str], str]:
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), p.casefold()) for p in path.parts], str(path)
