"""The projection in NumPy, for any lens. Under the study's own lens it equals the one that Cypher stores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from versehue.analysis.birank import Array
from versehue.errors import VersehueError
from versehue.graph import projection, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import counted
from versehue.graph.usage import Usage, usage
from versehue.graph.word_nodes import Links
from versehue.lexicon.table import Entry
from versehue.scope import Evidence, Lens, Selection, Weighting, Words

DECIMALS = 10  # hides the last bits, which depend on the order of a sum


@dataclass(frozen=True)
class Network:
    """The paper's network of works, words and colors, seen through a lens that leaves no setting open."""

    usage: Usage
    links: Links
    colors: list[str]
    lens: Lens

    @cached_property
    def z(self) -> Array:
        """Words by colors; 0 where the lens drops the tie."""
        lens, links = self.lens, self.links
        counts = np.ones(len(links.z), bool)
        if lens.words != Words.ALL:
            counts &= links.kinds == lens.words
        if lens.evidence == Evidence.OBSERVED:
            counts &= links.evidence != "inferred"
        return np.where(counts[:, None] & (links.z >= (lens.threshold or 0)), links.z, 0)

    @cached_property
    def tokens(self) -> Array:
        return np.bincount(self.usage.works, self.usage.frequencies, len(self.usage.ids)).astype(np.float64)

    @cached_property
    def colored(self) -> "Network":
        """Without the words that count for no color. Its works are as many, but their `tokens` are fewer."""
        used, counts = self.usage, np.asarray(self.z.any(axis=1))
        edges, places = counts[used.words], np.cumsum(counts, dtype=np.int32) - 1
        terms = [used.terms[word] for word in np.flatnonzero(counts)]
        kept = Usage(used.ids, terms, used.works[edges], places[used.words[edges]], used.frequencies[edges])
        return replace(self, usage=kept, links=Links(*(part[counts] for part in vars(self.links).values())))

    @cached_property
    def totals(self) -> Array:
        """Works by colors: the sum of frequency x z."""
        used = self.colored.usage
        sums = [np.bincount(used.works, used.frequencies * z[used.words], len(used.ids)) for z in self.colored.z.T]
        return np.reshape(sums, (len(self.colors), len(used.ids))).T.astype(np.float64).round(DECIMALS)

    @property
    def divisors(self) -> Array:
        """What the weighting divides each work's totals by."""
        return np.maximum(self.tokens, 1) if self.lens.weighting == Weighting.EQUAL else np.ones_like(self.tokens)

    @property
    def weights(self) -> Array:
        return self.totals / self.divisors[:, None]

    @property
    def scores(self) -> Array:
        return self.totals / (self.tokens[:, None] + projection.SHRINKAGE)

    def frequencies(self, scale: Array | None = None) -> Array:
        """How often each word occurs in all, with each work counted `scale` times."""
        used = self.usage
        scaled = used.frequencies if scale is None else used.frequencies * scale[used.works]
        return np.bincount(used.words, scaled, len(used.terms)).astype(np.float64)

    def word_totals(self, scale: Array | None = None) -> Array:
        """Words by colors: what each gives all the works together."""
        return self.frequencies(scale)[:, None] * self.z

    def contributions(self, colors: Sequence[str] | None = None) -> pd.DataFrame:
        """What each word adds to each color of each work, largest first."""
        used, z = self.colored.usage, self.colored.z * [colors is None or color in colors for color in self.colors]
        edges, columns = np.nonzero(z[used.words])
        words = used.words[edges]
        frame = pd.DataFrame(
            {
                "id": np.array(used.ids, object)[used.works[edges]],
                "lemma": np.array(used.terms, object)[words],
                "color": np.array(self.colors, object)[columns],
                "frequency": used.frequencies[edges].astype(np.int64),
                "z": z[words, columns],
            }
        )
        frame["weight"] = frame["frequency"] * frame["z"]
        order = ["weight", "lemma", "color", "id"]
        return frame.sort_values(order, ascending=[False, True, True, True], ignore_index=True)

    def through(self, lens: Lens) -> "Network":
        return replace(self, lens=lens.over(self.lens))


def network(tx: Transaction, ids: Sequence[str], lens: Lens) -> Network:
    """Of some of the study's works, in this order."""
    used = usage(tx, ids)
    return Network(used, word_nodes.links(tx, used.terms), list(word_nodes.colors(tx)), lens.over(tx.state.lens))


def network_of(used: Usage, entries: Mapping[str, Entry], colors: Sequence[str], lens: Lens) -> Network:
    """Of works that need not be in the graph, with their words' colors from a lexicon."""
    found = [entries.get(term) or Entry(term, (0.0,) * len(colors), None, "") for term in used.terms]
    z = np.reshape([entry.z for entry in found], (len(found), len(colors))).clip(0)
    kinds = np.array(["explicit" if entry.explicit else "evoked" for entry in found], np.str_)
    return Network(used, Links(z, kinds, np.array([entry.evidence for entry in found], np.str_)), list(colors), lens)


def measure(
    tx: Transaction, ids: Sequence[str] | None, lens: Lens, name: str, colors: Sequence[str] | None = None
) -> tuple[list[str], Array]:
    """Works' "weight" or "score" by colors, and their ids. Without `ids`, all that may have any and are no reprints."""
    known = list(word_nodes.colors(tx))
    if lens.over(tx.state.lens) == tx.state.lens:
        return projection.stored(tx, ids, colors or known, name)
    found = network(tx, sorted(work["id"] for work in counted(tx, Selection())) if ids is None else ids, lens)
    values = found.weights if name == "weight" else found.scores
    return found.usage.ids, values[:, [known.index(color) for color in colors or known]]


def weights(tx: Transaction, ids: Sequence[str], lens: Lens) -> Array:
    return measure(tx, ids, lens, "weight")[1]


def colored_works(tx: Transaction, selection: Selection, lens: Lens) -> tuple[list[Row], Array]:
    """The selected poems that have any color, in the order of their ids, and their weights."""
    works = sorted(counted(tx, selection), key=lambda work: work["id"])
    found = weights(tx, [work["id"] for work in works], lens)
    rows = np.flatnonzero(found.any(axis=1))
    if not len(rows):
        raise no_edges(tx, lens)
    return [works[row] for row in rows], found[rows]


def no_edges(tx: Transaction, lens: Lens) -> VersehueError:
    threshold = lens.over(tx.state.lens).threshold
    return VersehueError(f"No word of these poems has a color at the threshold {threshold:g}. Try a lower one.")
