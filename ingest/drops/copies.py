"""Writing files whose names came from a web browser, each inside the folder that it is meant for."""

import itertools
import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import IO

from pathvalidate import sanitize_filename

from versehue.errors import VersehueError

MOST_FILES = 5000
MOST_FOLDERS_DEEP = 10
_LONGEST_STEM, _LONGEST_SUFFIX = 200, 12

Upload = tuple[str, IO[bytes]]  # a file's name, after those of the folders that were dropped with it, and its bytes


def copy_apart(uploads: Sequence[Upload], folder: Path) -> list[Path]:
    """Each file or folder that was dropped, alone in a new folder within `folder`, so that namesakes do not meet."""
    if not 0 < len(uploads) <= MOST_FILES:
        raise VersehueError(f"Choose from 1 to {MOST_FILES:,} files at a time, or pack them in a zip file.")
    dropped: dict[object, Path] = {}
    for place, (name, content) in enumerate(uploads):
        top, *within = [safe_name(part) for part in re.split(r"[/\\]", name) if part.strip(". ")] or ["untitled"]
        if len(within) > MOST_FOLDERS_DEEP:
            raise VersehueError(f"{top} has folders more than {MOST_FOLDERS_DEEP} deep. Drop one of the inner ones.")
        root = dropped.setdefault(top if within else place, folder / str(place) / top)
        try:
            _write(root.joinpath(*within), content)
        except OSError as error:
            raise VersehueError(
                f"{name[:100]} could not be copied ({error.strerror}). Rename it or make room."
            ) from error
    return list(dropped.values())


def safe_name(name: str) -> str:
    """As much of a name as this computer allows, with its ending, since those give the title and the format."""
    suffix = PurePath(name).suffix if len(PurePath(name).suffix) <= _LONGEST_SUFFIX else ""
    stem = name.removesuffix(suffix).encode(errors="replace")[:_LONGEST_STEM].decode(errors="ignore")
    safe = str(sanitize_filename(stem + suffix, "_", platform="auto"))
    return safe if safe.strip(". ") else "untitled"


def _write(path: Path, content: IO[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Names that differ in a browser may be one name here.
    names = itertools.chain([path], (path.with_stem(f"{path.stem} {number}") for number in itertools.count(2)))
    with next(free for free in names if not free.exists()).open("xb") as out:
        shutil.copyfileobj(content, out)
