"""The sources of pictures, by name."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from versehue.errors import VersehueError, unknown
from versehue.ingest.images.commons import CommonsSource
from versehue.ingest.images.folder import FolderSource
from versehue.ingest.images.library import LibrarySource
from versehue.ingest.images.openverse import OpenverseSource
from versehue.ingest.images.source import Source
from versehue.ingest.images.store import Store


@dataclass(frozen=True)
class SourceChoice:
    """`folder` is for the sources "folder" and "library". `contact` tells a service who is asking.

    With `watch`, the source "google" works in a visible window.
    """

    name: str | None = None
    folder: Path | None = None
    contact: str | None = None
    watch: bool = False


def open_source(choice: SourceChoice, store: Store) -> Source:
    name = (choice.name or ("folder" if choice.folder else "commons")).lower()
    if choice.watch and name != "google":
        raise VersehueError("Only the source google has a window to watch. Leave out --watch.")
    if name in _LOCAL:
        if choice.folder is None:
            raise VersehueError(f"The source {name} reads your pictures. Say where they are with --folder.")
        return _LOCAL[name](store, Path(choice.folder))
    if name not in (*_SERVICES, "google"):
        raise unknown("source", name, [*_LOCAL, *_SERVICES, "google"])
    if choice.folder:
        raise VersehueError(f"The source {name} reads no folder. Leave out --folder, or use --source folder.")
    if name == "google":
        return _google(store, choice.watch)
    return _SERVICES[name](store, choice.contact or os.environ.get("VERSEHUE_CONTACT"))


def _google(store: Store, watch: bool) -> Source:
    try:
        from versehue.ingest.images.google import GoogleSource
    except ImportError as error:
        raise VersehueError(
            'The source google needs Selenium. In versehue\'s folder, run: pip install ".[google]"'
        ) from error
    return GoogleSource(store, watch)


_LOCAL: dict[str, Callable[[Store, Path], Source]] = {"folder": FolderSource, "library": LibrarySource}
_SERVICES: dict[str, Callable[[Store, str | None], Source]] = {
    "commons": CommonsSource,
    "openverse": OpenverseSource,
}
