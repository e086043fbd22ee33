"""The projection in NumPy, for any lens. Under the study's own lens it equals the one that Cypher stores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis.birank import Array
from versehue.errors import VersehueError
from versehue.graph import projection, readings, word_nodes, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.readings import Usage
from versehue.graph.selection import counted
from versehue.graph.word_nodes import Links
from versehue.lexicon.senses import split_term
from versehue.scope import KINDS, Evidence, Lens, Selection, Weighting, Words

DECIMALS = 10  # hides the last bits, which depend on the order of a sum
_MANY_EDGES = 200_000  # from here on it pays to import SciPy
_WORKS_A_PRODUCT = 20_000


class Hue(NamedTuple):
    """A word's strongest color through a lens, if it has any."""

    lemma: str
    kind: str | None
    color: str | None
    z: float | None


@dataclass(frozen=True)
class Network:
    """The paper's network of works, words and colors, seen through a lens that leaves no setting open.

    A sense with just the colors of its lemma is that lemma here, and `aliases` says so. Make one with `joined`.
    """

    usage: Usage
    links: Links
    lens: Lens
    aliases: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def joined(cls, used: Usage, links: Links, lens: Lens) -> "Network":
        places, into, aliases = {term: place for place, term in enumerate(used.terms)}, np.arange(len(used.terms)), {}
        for term, place in places.items():
            usual = places.get(split_term(term)[0], place) if "#" in term else place
            is_colored = usual != place and links.z[place].any()
            if is_colored and links.kinds[place] == links.kinds[usual] and (links.z[place] == links.z[usual]).all():
                into[place], aliases[term] = usual, used.terms[usual]
        found = cls(used.merged(into) if aliases else used, links, lens, aliases)
        return found.of_words(into == np.arange(len(into)))

    @property
    def colors(self) -> list[str]:
        return self.links.colors

    @cached_property
    def z(self) -> Array:
        """Words by colors; 0 where the lens drops the tie."""
        return z_through(self.links, self.lens)

    @cached_property
    def colored(self) -> "Network":
        """Without the words that count for no color."""
        return self.of_words(self.z.any(axis=1))

    @cached_property
    def lemmas(self) -> list[str]:
        """Each word's lemma. The senses of one have the same."""
        return [split_term(term)[0] for term in self.usage.terms]

    @cached_property
    def totals(self) -> Array:
        """Works by colors: the sum of frequency x z."""
        return self.colored.sums(self.colored.z).round(DECIMALS)

    def sums(self, values: Array) -> Array:
        """From words by anything to works by the same: the sum of frequency x value."""
        used, sums = self.usage, np.zeros((len(self.usage.ids), values.shape[1]))
        if len(used.words) < _MANY_EDGES:
            for column, own in enumerate(values.T):
                sums[:, column] = np.bincount(used.works, used.frequencies * own[used.words], len(sums))
            return sums
        from scipy.sparse import csr_array

        for start in range(0, len(sums), _WORKS_A_PRODUCT):
            firsts = used.firsts[start : start + _WORKS_A_PRODUCT + 1]
            edges, shape = slice(firsts[0], firsts[-1]), (len(firsts) - 1, len(values))
            some = csr_array((used.frequencies[edges].astype(np.float64), used.words[edges], firsts - firsts[0]), shape)
            sums[start : start + shape[0]] = some @ values
        return sums

    @property
    def divisors(self) -> Array:
        """What the weighting divides each work's totals by."""
        tokens = np.maximum(self.usage.tokens, 1.0)
        return tokens if self.lens.weighting == Weighting.EQUAL else np.ones_like(tokens)

    @property
    def weights(self) -> Array:
        return self.totals / self.divisors[:, None]

    @property
    def scores(self) -> Array:
        return self.totals / (self.usage.tokens[:, None] + projection.SHRINKAGE)

    @property
    def weights_by_kind(self) -> Array:
        """Works by colors by the `KINDS` of word."""
        own = self.colored
        return np.stack([own.of_words(own.links.kinds == kind).weights for kind in KINDS], axis=-1)

    def frequencies(self, scale: Array | None = None) -> Array:
        """How often each word occurs in all, with each work counted `scale` times."""
        used = self.usage
        scaled = used.frequencies if scale is None else used.frequencies * scale[used.works]
        return np.bincount(used.words, scaled, len(used.terms)).astype(np.float64)

    def word_totals(self, scale: Array | None = None) -> Array:
        """Words by colors: what each gives all the works together."""
        return self.frequencies(scale)[:, None] * self.z

    def by_lemma(self, values: Array) -> tuple[list[str], Array]:
        """The lemmas, and the sum of their senses' rows of `values`."""
        places, lemmas = pd.factorize(np.array(self.lemmas, object))
        sums = np.zeros((len(lemmas), *values.shape[1:]))
        np.add.at(sums, places, values)
        return list(lemmas), sums

    def contributions(self, colors: Sequence[str] | None = None) -> pd.DataFrame:
        """What each word, in each sense, adds to each color of each work, largest first."""
        own = self.colored
        used, z = own.usage, own.z * [colors is None or color in colors for color in self.colors]
        edges, columns = np.nonzero(z[used.words])
        words, frequencies = used.words[edges], used.frequencies[edges].astype(np.int64)
        frame = pd.DataFrame(
            {
                "id": np.array(used.ids, object)[used.works[edges]],
                "lemma": np.array(own.lemmas, object)[words],
                "color": np.array(self.colors, object)[columns],
                "frequency": frequencies,
                "z": z[words, columns],
                "weight": frequencies * z[words, columns],
                "sense": np.array([split_term(term)[1] for term in used.terms], object)[words],
                "kind": own.links.kinds[words].astype(object),
            }
        )
        order = ["weight", "lemma", "color", "id", "sense"]
        return frame.sort_values(order, ascending=[name != "weight" for name in order], ignore_index=True)

    def word_of(self, term: str) -> str:
        """The term under which an occurrence is counted here."""
        return self.aliases.get(term, term)

    def through(self, lens: Lens) -> "Network":
        """With another threshold, weighting, kind of word or evidence. Another `reading` takes other links."""
        return replace(self, lens=lens.over(self.lens))

    def of_words(self, kept: NDArray[np.bool_] | np.bool_) -> "Network":
        kept = np.asarray(kept)
        return self if kept.all() else replace(self, usage=self.usage.of_words(kept), links=self.links[kept])

    def of_colors(self, colors: Sequence[str]) -> "Network":
        z = self.links.z[:, [self.colors.index(color) for color in colors]]
        return replace(self, links=replace(self.links, colors=list(colors), z=z))


def z_through(links: Links, lens: Lens) -> Array:
    counts = np.ones(len(links.z), bool)
    if lens.words != Words.ALL:
        counts &= links.kinds != Words.EXPLICIT if lens.words == Words.EVOKED else links.kinds == lens.words
    if lens.evidence == Evidence.OBSERVED:
        counts &= links.evidence != "inferred"
    return np.where(counts[:, None] & (links.z >= (lens.threshold or 0)), links.z, 0)


def hues(tx: Transaction, terms: Sequence[str], lens: Lens) -> dict[str, Hue]:
    found = links(tx, terms, lens)
    z = z_through(found, lens)
    each = zip(terms, found.kinds.tolist(), z.argmax(axis=1).tolist(), z.max(axis=1).tolist(), strict=True)
    return {
        term: Hue(split_term(term)[0], kind or None, found.colors[at] if peak else None, peak or None)
        for term, kind, at, peak in each
    }


def network(tx: Transaction, ids: Sequence[str], lens: Lens) -> Network:
    """Of some of the study's works, in this order, with all their words."""
    used, lens = readings.usage(tx, ids), lens.over(tx.state.lens)
    return Network.joined(used, links(tx, used.terms, lens), lens)


def colored_network(tx: Transaction, ids: Sequence[str] | None, lens: Lens) -> Network:
    """As `network`, but quicker: it may lack the words that have no color under any setting, and have some unused.

    Without `ids`, it is of all works that are no reprints.
    """
    lens = lens.over(tx.state.lens)
    if ids is not None and len(ids) < readings.MANY_WORKS:
        return network(tx, ids, lens)

    def load() -> Network:
        used = readings.whole_usage(tx)
        if lens.reading == tx.state.lens.reading:
            places, found = word_nodes.colored_links(tx)
            found = found[np.array([places.get(term, -1) for term in used.terms], np.intp)]
        else:
            found = links(tx, used.terms, lens)
        return Network.joined(used.of_words(found.is_colored), found[found.is_colored], lens)

    whole = tx.cached(("colored", lens.reading), load)
    if ids is None:
        used = tx.cached(("counted", lens.reading), lambda: whole.usage.of_works(works.all_ids(tx, repeats=False)))
    else:
        used = whole.usage.of_works(ids)
    return replace(whole, usage=used, lens=lens)


def under_lexicon(tx: Transaction, ids: Sequence[str], lens: Lens, lexicon: str) -> Network:
    """With the colors of another lexicon than the study's. For many works, it is of the whole study."""
    if len(ids) < readings.MANY_WORKS:
        used = readings.usage(tx, ids)
        return Network(used, tx.look_up(tx.state, used.terms, lens.reading, lexicon), lens)
    used = readings.whole_usage(tx)
    found = tx.cached((lexicon, lens.reading), lambda: tx.look_up(tx.state, used.terms, lens.reading, lexicon))
    return Network(used, found, lens)


def links(tx: Transaction, terms: Sequence[str], lens: Lens) -> Links:
    found: Links = (
        word_nodes.links(tx, terms)
        if lens.reading == tx.state.lens.reading
        else tx.look_up(tx.state, terms, lens.reading)
    )
    return found


def measure(
    tx: Transaction, ids: Sequence[str] | None, lens: Lens, name: str, colors: Sequence[str] | None = None
) -> tuple[list[str], Array]:
    """Works' "weight" or "score" by colors, and their ids. Without `ids`, all that may have any and are no reprints."""
    colors = tuple(colors or word_nodes.colors(tx))
    if lens.over(tx.state.lens) != tx.state.lens:
        found = colored_network(tx, ids, lens).of_colors(colors)
        return found.usage.ids, found.weights if name == "weight" else found.scores
    if ids is None and len(colors) > 2:
        return tx.cached((name, colors), lambda: projection.stored(tx, None, colors, name))
    return projection.stored(tx, ids, colors, name)


def weights(tx: Transaction, ids: Sequence[str], lens: Lens) -> Array:
    return measure(tx, ids, lens, "weight")[1]


def colored_works(tx: Transaction, selection: Selection, lens: Lens) -> tuple[list[Row], Array]:
    """The selected poems that have any color, in the order of their ids, and their weights."""
    chosen = sorted(counted(tx, selection), key=lambda work: work["id"])
    found = weights(tx, [work["id"] for work in chosen], lens)
    rows = np.flatnonzero(found.any(axis=1))
    if not len(rows):
        raise no_edges(tx, lens)
    return [chosen[row] for row in rows], found[rows]


def no_edges(tx: Transaction, lens: Lens) -> VersehueError:
    threshold = lens.over(tx.state.lens).threshold
    return VersehueError(f"No word of these poems has a color at the threshold {threshold:g}. Try a lower one.")
