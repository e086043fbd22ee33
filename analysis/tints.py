"""A poem with each colored word located in its text, and its color line by line."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import pandas as pd

from versehue.analysis.projection import Network
from versehue.errors import VersehueError
from versehue.graph.connection import Row

_NAMES = ("id", "author", "collection", "title", "year")


@dataclass(frozen=True)
class Tint:
    """The word at text[start:end], and the color that it calls up most."""

    start: int
    end: int
    lemma: str
    color: str
    z: float


@dataclass(frozen=True)
class TintedPoem:
    """`text` is None for a work given as word counts. `words` is as `Study.contributions` gives it."""

    id: str
    author: str
    collection: str
    title: str
    year: int | None
    text: str | None
    tints: tuple[Tint, ...]
    words: pd.DataFrame


def tinted(work: Row, text: str | None, spans: Iterable[tuple[int, int, str]], network: Network) -> TintedPoem:
    """`network` is that of this one work."""
    own = network.colored
    strongest = {term: (own.colors[z.argmax()], z.max()) for term, z in zip(own.usage.terms, own.z, strict=True)}
    tints = tuple(Tint(*span, *strongest[span[2]]) for span in spans if span[2] in strongest)
    return TintedPoem(*(work[name] for name in _NAMES), text, tints, network.contributions())  # type: ignore[call-arg]


def along(found: TintedPoem) -> pd.DataFrame:
    if found.text is None:
        raise VersehueError(f"The study has the word counts of {found.title!r}, not its lines. Ingest its book.")
    colors = defaultdict(list)
    for lemma, color, z in zip(found.words["lemma"], found.words["color"], found.words["z"], strict=True):
        colors[lemma].append((color, z))
    lines = found.text.split("\n")
    ends = list(accumulate(len(line) + 1 for line in lines))
    earned: list[dict[str, list[tuple[str, float]]]] = [defaultdict(list) for _ in lines]
    for tint in found.tints:
        for color, z in colors[tint.lemma]:
            earned[bisect_right(ends, tint.start)][color].append((tint.lemma, z))
    rows: list[tuple[object, ...]] = []
    written = (pair for pair in zip(map(str.strip, lines), earned, strict=True) if pair[0])
    for number, (text, by_color) in enumerate(written, 1):
        sums = [(c, sum(z for _, z in uses), ", ".join(w for w, _ in uses)) for c, uses in by_color.items()]
        rows += [(number, *row, text) for row in sorted(sums, key=lambda row: (-row[1], row[0]))]
        rows += [] if sums else [(number, None, 0.0, "", text)]
    frame = pd.DataFrame(rows, columns=["line", "color", "weight", "words", "text"]).round(13)
    return frame.assign(id=found.id, author=found.author, title=found.title)
