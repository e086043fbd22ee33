"""Where versehue keeps things, and the method's defaults."""

import os
from pathlib import Path

from versehue.errors import VersehueError

DEFAULT_LEXICON = "default"
DEFAULT_THRESHOLD = 1.282
PAPER_THRESHOLDS = (0.0, 1.282, 1.645, 1.960, 2.576)


def home() -> Path:
    """What cannot be fetched again: the graph, the user's lexicons, harvested pictures."""
    return _folder("VERSEHUE_HOME", "user_data_path")


def cache() -> Path:
    """What can be fetched or computed again: Neo4j's jars, OCR results, embeddings."""
    return _folder("VERSEHUE_CACHE", "user_cache_path")


def idle_minutes() -> float:
    """How long versehue's own server stays on with nobody connected; 0 for good."""
    typed = os.environ.get("VERSEHUE_IDLE_MINUTES", "").strip() or "20"
    if not typed.replace(".", "", 1).isdecimal():
        raise VersehueError(f"VERSEHUE_IDLE_MINUTES is {typed!r}. Give a number of minutes, or 0 to keep Neo4j on.")
    return float(typed)


def _folder(variable: str, default: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser().resolve()
    import platformdirs

    return Path(getattr(platformdirs.PlatformDirs("versehue", appauthor=False), default))
