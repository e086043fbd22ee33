"""Embeddings of texts and pictures, each computed once and kept in the cache folder.

All come back as float32 rows of unit length. torch is imported only when the cache lacks something.
"""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from versehue import settings
from versehue.errors import VersehueError
from versehue.progress import progress

SIGLIP = "google/siglip-base-patch16-224"
MPNET = "sentence-transformers/all-mpnet-base-v2"
REVISIONS = {
    SIGLIP: "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    MPNET: "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}

Vectors = NDArray[np.float32]

_VERSION = 2
_SIGLIP, _MPNET = REVISIONS.items()
_WIDTH = 768


def embed_texts(texts: Sequence[str]) -> Vectors:
    """SigLIP's embeddings of short texts, comparable with those of `embed_images`."""
    return cached("siglip-text", texts, lambda rows: _encoders().siglip_texts(_SIGLIP, [texts[row] for row in rows]))


def embed_images(paths: Sequence[Path], open_picture: Callable[[Path], Image.Image] = Image.open) -> Vectors:
    """SigLIP's embeddings of picture files, which are known by their content wherever they lie."""

    def compute(rows: list[int]) -> Vectors:
        vectors: Vectors = _encoders().siglip_images(_SIGLIP, (open_picture(paths[row]) for row in rows))
        return vectors

    return cached("siglip-image", [hashlib.sha256(path.read_bytes()).hexdigest() for path in paths], compute, 16)


def embed_sentences(texts: Sequence[str]) -> Vectors:
    """mpnet's embeddings, which know abstract words better than SigLIP's do."""
    return cached("mpnet", texts, lambda rows: _encoders().sentences(_MPNET, [texts[row] for row in rows]))


def cached(kind: str, keys: Sequence[str], compute: Callable[[list[int]], Vectors], step: int = 512) -> Vectors:
    """The vectors of `keys`. `compute` is given the positions of those that the cache lacks, `step` at most.

    Each step is stored at once, so a stopped run resumes, and a second process uses what the first has done.
    """
    path = settings.cache() / f"embeddings-{_VERSION}" / f"{kind}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    vectors = np.empty((len(keys), _WIDTH), dtype=np.float32)
    with (
        closing(sqlite3.connect(path, timeout=120)) as store,
        progress(f"Embedding ({kind})", len(keys)) as advance,
    ):
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL)")
        for start in range(0, len(keys), step):
            some = keys[start : start + step]
            query = f"SELECT key, vector FROM vectors WHERE key IN ({','.join('?' * len(some))})"
            known = dict(store.execute(query, some))
            if missing := {key: row for row, key in enumerate(some, start) if key not in known}:
                computed = unit(compute(list(missing.values()))).astype("<f2")
                fresh = {key: vector.tobytes() for key, vector in zip(missing, computed, strict=True)}
                with store:
                    store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", fresh.items())
                known = dict(store.execute(query, some))
            vectors[start : start + step] = [np.frombuffer(known[key], "<f2") for key in some]
            advance(len(some))
    return vectors


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), dtype=np.float32)


def _encoders() -> ModuleType:
    try:
        from versehue.lexicon import encoders
    except ImportError as error:
        raise VersehueError(
            'This needs torch and transformers. In versehue\'s folder, run: pip install ".[models]"'
        ) from error
    return encoders
