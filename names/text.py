"""How names are split into words, compared and hashed."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

Digests = NDArray[np.uint64]


def spelling(name: str) -> str:
    """A name as the network reads it."""
    return " ".join(unicodedata.normalize("NFC", name).lower().replace("gray", "grey").replace("’", "'").split())


def words_of(name: str) -> list[str]:
    """Two names are the same name when these are equal.

    >>> words_of("Raven’s Blue-Gray")
    ['raven', 'blue', 'grey']
    """
    return re.findall(r"[^\W_]+", re.sub(r"'s\b", "", spelling(name)))


def digest(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())


def digests(texts: Iterable[str]) -> Digests:
    return np.fromiter(map(digest, texts), np.uint64)


def positions(table: Digests, texts: Iterable[str]) -> NDArray[np.intp]:
    """Where each text's digest stands in the sorted `table`; -1 for one that it lacks."""
    wanted = digests(texts)
    found = np.searchsorted(table, wanted) % len(table)
    return np.where(table[found] == wanted, found, -1)
