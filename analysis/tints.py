"""A poem with each colored word located in its text, and its color line by line."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

import pandas as pd

from versehue.analysis.projection import Network, network
from versehue.errors import VersehueError
from versehue.graph import readings
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import find_poem
from versehue.lexicon.senses import split_term
from versehue.occurrences import Occurrences
from versehue.scope import Lens, Selection

_NAMES = ("id", "author", "collection", "title", "year")


@dataclass(frozen=True)
class Tint:
    """The word at text[start:end], and the color that it calls up most there. Its usual `sense` has no name."""

    start: int
    end: int
    lemma: str
    color: str
    z: float
    sense: str = ""
    kind: str = ""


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


def poem(tx: Transaction, name: str, selection: Selection, lens: Lens) -> TintedPoem:
    work = find_poem(tx, name, selection)
    text, found = readings.occurrences(tx, [work["id"]]).get(work["id"], (None, None))
    return tinted(work, text, found, network(tx, [work["id"]], lens))


def tinted(work: Row, text: str | None, found: Occurrences | None, words: Network) -> TintedPoem:
    """`words` is the network of this one work."""
    own = words.colored
    strongest = {
        term: (lemma, own.colors[z.argmax()], float(z.max()), split_term(term)[1], str(kind))
        for term, lemma, z, kind in zip(own.usage.terms, own.lemmas, own.z, own.links.kinds, strict=True)
    }
    spans = ((start, end, own.word_of(term)) for start, end, term in (found.spans() if found else ()))
    tints = (Tint(start, end, *strongest[term]) for start, end, term in spans if term in strongest)
    return TintedPoem(**{name: work[name] for name in _NAMES}, text=text, tints=tuple(tints), words=own.contributions())


def along(found: TintedPoem) -> pd.DataFrame:
    if found.text is None:
        raise VersehueError(f"The study has the word counts of {found.title!r}, not its lines. Ingest its book.")
    colors = defaultdict(list)
    for lemma, sense, color, z in found.words[["lemma", "sense", "color", "z"]].itertuples(index=False):
        colors[lemma, sense].append((color, z))
    lines = found.text.split("\n")
    ends = list(accumulate(len(line) + 1 for line in lines))
    earned: list[dict[str, list[tuple[str, float]]]] = [defaultdict(list) for _ in lines]
    for tint in found.tints:
        for color, z in colors[tint.lemma, tint.sense]:
            earned[bisect_right(ends, tint.start)][color].append((tint.lemma, z))
    rows: list[tuple[object, ...]] = []
    written = (pair for pair in zip(map(str.strip, lines), earned, strict=True) if pair[0])
    for number, (text, by_color) in enumerate(written, 1):
        sums = [(c, sum(z for _, z in uses), ", ".join(w for w, _ in uses)) for c, uses in by_color.items()]
        rows += [(number, *row, text) for row in sorted(sums, key=lambda row: (-row[1], row[0]))]
        rows += [] if sums else [(number, None, 0.0, "", text)]
    frame = pd.DataFrame(rows, columns=["line", "color", "weight", "words", "text"]).round(13)
    return frame.assign(id=found.id, author=found.author, title=found.title)
