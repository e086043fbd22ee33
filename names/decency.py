"""Keeps slurs and vulgar words out of names.

data/blocked.txt holds only digests, one a line. To block a word or a pair of words, add the line that
`blocked_line` gives for it.
"""

from functools import cache
from itertools import pairwise
from pathlib import Path

from versehue.names.text import digest, words_of

_BLOCKED = Path(__file__).parent / "data" / "blocked.txt"


def blocked_line(phrase: str) -> str:
    return f"{digest(' '.join(words_of(phrase))):016x}"


def is_decent(name: str) -> bool:
    """False if any word is blocked, or any two neighbors are, apart or run together."""
    words = words_of(name)
    pairs = [gap.join(pair) for pair in pairwise(words) for gap in (" ", "")]
    return _blocked().isdisjoint(map(digest, words + pairs))


@cache
def _blocked() -> frozenset[int]:
    return frozenset(int(line, 16) for line in _BLOCKED.read_text().split())
