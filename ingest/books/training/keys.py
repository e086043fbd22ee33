"""Keys: where the poems of a book start, in a form that fits any edition of it."""

import csv
import gzip
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from versehue.ingest.books.split.contents import entry_key
from versehue.ingest.books.split.places import Place
from versehue.ingest.books.split.sections import Section
from versehue.ingest.books.split.typography import key

KEYS = Path(__file__).parent / "data" / "keys.tsv.gz"
OPENING_WORDS = 4
_REACH = 1500  # words from a title to its verse, which a preface may part
_NEAR = 40


@dataclass(frozen=True, slots=True)
class Start:
    """A poem's title, which may be empty, and the first words of its text."""

    title: str
    opening: str


def read_keys(path: Path = KEYS) -> dict[str, list[Start]]:
    """Each book's poems in order. A book goes by its number in Project Gutenberg, or by its file's name."""
    keys = defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            keys[row["book"]].append(Start(row["title"], row["opening"]))
    return keys


def locate(starts: list[Start], sections: list[Section], places: list[Place]) -> dict[int, int]:
    """The index in `places` of each start that has one, in order."""
    words: list[str] = []
    top = {}
    for block in (block for section in sections for block in section.blocks):
        top[block] = len(words)
        words += key(block.text)
    tops = [top[place.block] for place in places]
    titles = [entry_key(place.text) for place in places]
    openings: dict[str, list[int]] = {start.opening: [] for start in starts}
    for at in range(len(words)):
        if (opening := " ".join(words[at : at + OPENING_WORDS])) in openings:
            openings[opening].append(at)
    # For each place, the worth of the best match that ends there, and its pairs.
    chains: dict[int, tuple[float, tuple[tuple[int, int], ...]]] = {-1: (0, ())}
    for number, start in enumerate(starts):
        title = entry_key(start.title)
        worths: dict[int, float] = {}
        for at in openings[start.opening]:
            for n in range(bisect_left(tops, at - _REACH), bisect_left(tops, at + 1)):
                if worth := _worth(title, titles[n], at - tops[n]):
                    worths[n] = max(worths.get(n, 0), worth)
        if not worths:
            worths = {n: 1 for n, other in enumerate(titles) if title and other == title}
        for n, worth in sorted(worths.items(), reverse=True):
            total, pairs = max(chain for end, chain in chains.items() if end < n)
            chains[n] = max(chains.get(n, (0, ())), (total + worth, (*pairs, (number, n))))
    return dict(max(chains.values())[1])


def _worth(title: tuple[str, ...], other: tuple[str, ...], distance: int) -> float:
    nearness = 1 - distance / (2 * _REACH)
    if title and other and title[: len(other)] == other[: len(title)]:
        return (4 if title == other else 3) + nearness
    if distance > _NEAR:
        return 0
    return 1 + nearness + len(set(title) & set(other)) / max(len(title), 1)
