"""A poem with each colored word located in its text."""

from dataclasses import dataclass

import pandas as pd

from versehue.analysis.projection import Network, network
from versehue.graph import readings
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import find_poem
from versehue.lexicon.senses import split_term
from versehue.occurrences import Occurrences
from versehue.records import VERSE
from versehue.scope import Lens, Selection
from versehue.verse_lines import number_lines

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
    """`text` is None for a work given as word counts. `words` is as `Study.contributions` gives it.

    `spans` has the start, end, lemma and sense of every content word, tinted or not.
    """

    id: str
    author: str
    collection: str
    title: str
    year: int | None
    text: str | None
    tints: tuple[Tint, ...]
    words: pd.DataFrame
    genre: str = VERSE
    spans: tuple[tuple[int, int, str, str], ...] = ()

    @property
    def numbers(self) -> list[int | None]:
        """The number to cite for each line of `text.split("\\n")`. A wrapped line has that of the one before."""
        return [number or None for number in number_lines(self.text, self.genre)] if self.text else []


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
    every = tuple((start, end, *split_term(term)) for start, end, term in (found.spans() if found else ()))
    names: Row = {name: work[name] for name in _NAMES} | {"genre": work.get("genre") or VERSE}
    return TintedPoem(**names, text=text, tints=tuple(tints), words=own.contributions(), spans=every)
