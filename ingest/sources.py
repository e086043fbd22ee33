"""Where books were read from. The graph, which may be shared, has only a mark of each path; this home has the paths."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from versehue import settings
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.ingest.works import fingerprint

FORMAT_VERSION = 1


def known() -> dict[str, Path]:
    """The files and folders that books came from, by their marks."""
    if not _file().exists():
        return {}
    stored = json.loads(_file().read_text(encoding="utf-8"))
    if stored["format"] > FORMAT_VERSION:
        raise VersehueError(f"{_file()} was written by a newer versehue. Upgrade versehue.")
    return {mark: Path(path) for mark, path in stored["paths"].items()}


def remember(sources: Iterable[str]) -> None:
    before = known()
    paths = before | {fingerprint(source): path for source in set(sources) if (path := _on_disk(source))}
    if paths != before:
        with replacing(_file()) as scratch:
            scratch.write_text(json.dumps({"format": FORMAT_VERSION, "paths": paths}, default=str), encoding="utf-8")


def _on_disk(source: str) -> Path | None:
    """For a book in an archive, the archive."""
    path = Path(source)
    if not path.is_absolute():
        return None
    return path if os.path.exists(path) else next(filter(os.path.isfile, path.parents), None)  # noqa: PTH110


def _file() -> Path:
    return settings.home() / "sources.json"
