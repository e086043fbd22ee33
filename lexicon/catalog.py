"""Lexicons by name: those that ship with versehue, and the user's own."""

import re
from pathlib import Path

from versehue import settings
from versehue.errors import VersehueError, unknown
from versehue.lexicon.table import Lexicon

SHIPPED_FOLDER = Path(__file__).parent / "data"
SHIPPED = ("default", "paper")
SUFFIX = ".lexicon"


def lexicon_paths() -> dict[str, Path]:
    folders = (settings.home() / "lexicons", SHIPPED_FOLDER)
    return {path.stem: path for folder in folders for path in sorted(folder.glob(f"[!.]*{SUFFIX}"))}


def open_lexicon(name: str) -> Lexicon:
    paths = lexicon_paths()
    if name.lower() not in paths:
        raise unknown("lexicon", name, paths)
    return Lexicon(paths[name.lower()])


def own_path(name: str) -> Path:
    """Where the user's lexicon of this name is written."""
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise VersehueError(f"{name!r} cannot name a lexicon. Use up to 64 letters, digits, - and _.")
    if name.lower() in SHIPPED:
        raise VersehueError(f"The lexicon {name!r} ships with versehue and cannot change. Choose another name.")
    return settings.home() / "lexicons" / f"{name.lower()}{SUFFIX}"
