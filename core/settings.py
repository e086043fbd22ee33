"""Where versehue keeps things, and the method's defaults."""

import os
from pathlib import Path

DEFAULT_LEXICON = "default"
DEFAULT_THRESHOLD = 1.282
PAPER_THRESHOLDS = (0.0, 1.282, 1.645, 1.960, 2.576)


def home() -> Path:
    """What cannot be fetched again: the graph, the user's lexicons, harvested pictures."""
    return _folder("VERSEHUE_HOME", "user_data_path")


def cache() -> Path:
    """What can be fetched or computed again: Neo4j's jars, OCR results, embeddings."""
    return _folder("VERSEHUE_CACHE", "user_cache_path")


def _folder(variable: str, default: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser().resolve()
    import platformdirs

    return Path(getattr(platformdirs.PlatformDirs("versehue", appauthor=False), default))
