"""The study as tidy tables, and as a network for Gephi."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from versehue.analysis import amounts, concordance, contents, epithets, projection
from versehue.analysis.birank import Array, birank, shares
from versehue.analysis.clusters import members
from versehue.analysis.measures import PER, measured
from versehue.app import references
from versehue.errors import unknown
from versehue.graph import clusters, word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import saved_groups, some
from versehue.lexicon.overrides import USUAL
from versehue.lexicon.senses import split_term
from versehue.scope import DEFAULT_REFERENCE, Lens, Measure, Selection

TABLES = (
    "works",
    "work_colors",
    "work_words",
    "word_colors",
    "ranks",
    "signature",
    "amount",
    "tone",
    "epithets",
    "groups",
    "communities",
    "topics",
    "settings",
)
ON_REQUEST = ("lines",)  # it quotes the poems, and is several times as large as they are
_NO_COLOR = "#cccccc"


class Contents:
    """What the tables and networks are made of, each part read once."""

    def __init__(self, tx: Transaction, selection: Selection, lens: Lens) -> None:
        some(tx, selection)
        self.tx, self.selection, self.lens = tx, selection, lens.over(tx.state.lens)
        self.colors = word_nodes.colors(tx)

    @cached_property
    def works(self) -> pd.DataFrame:
        return contents.works(self.tx, self.selection, repeats=False)

    @cached_property
    def weights(self) -> Array:
        return projection.weights(self.tx, list(self.works["id"]), self.lens)

    @cached_property
    def words(self) -> projection.Network:
        return projection.network(self.tx, list(self.works["id"]), self.lens)

    def table(self, name: str) -> pd.DataFrame:
        if name not in (*TABLES, *ON_REQUEST):
            raise unknown("table", name, (*TABLES, *ON_REQUEST))
        if name in clusters.KINDS:
            return members(self.tx, name)
        table: pd.DataFrame = getattr(self, f"_{name}")()
        return table

    def network(self, with_words: bool) -> tuple[list[dict[str, Any]], Iterator[tuple[str, str, float]]]:
        ranks, names = birank(self.weights), list(self.colors)
        stored = clusters.read(self.tx, "communities")
        community = {
            (s, n): g["about"]["number"] for g in stored for s in ("works", "words", "colors") for n, _ in g[s]
        }

        def node(kind: str, key: str, name: str, weights: Array, **more: object) -> dict[str, Any]:
            color = names[weights.argmax()] if weights.any() else None
            look = {"label": name, "leading_color": color, "hex": self.colors.get(color or "", _NO_COLOR)}
            return look | more | {"id": key, "kind": kind, "community": community.get((f"{kind}s", name))}

        ids, color_ids = list(self.works["id"]), [f"color-{place}" for place in range(len(names))]
        works = self.works.astype(object).where(self.works.notna(), None).to_dict("records")
        nodes = [
            node("color", key, name, itself, birank=rank)
            for key, name, itself, rank in zip(color_ids, names, np.eye(len(names)), ranks.colors, strict=True)
        ]
        for work, weights, rank in zip(works, self.weights, ranks.works, strict=True):
            about = {name: work[name] for name in ("author", "collection", "year", "tokens")}
            nodes.append(node("work", work["id"], work["id"], weights, label=work["title"], birank=rank, **about))
        if not with_words:
            return nodes, _edges(ids, color_ids, self.weights)
        used, z = self.words.colored.usage, self.words.colored.z
        word_ids = [f"word-{place}" for place in range(len(used.terms))]
        nodes += [node("word", *parts) for parts in zip(word_ids, used.terms, z, strict=True)]

        def edges() -> Iterator[tuple[str, str, float]]:
            yield from (
                (ids[i], word_ids[k], f) for i, k, f in zip(used.works, used.words, used.frequencies, strict=True)
            )
            yield from _edges(word_ids, color_ids, z)

        return nodes, edges()

    def _works(self) -> pd.DataFrame:
        return contents.works(self.tx, self.selection, repeats=True).drop(columns="demo")

    def _work_colors(self) -> pd.DataFrame:
        rows = self.works.loc[
            self.works.index.repeat(len(self.colors)), ["id", "author", "collection", "title", "year"]
        ]
        numbers = {"weight": self.weights.ravel(), "share": shares(self.weights).round(10).ravel()}
        counts = measured(self.tx, self.words, Measure.AMOUNT).counts[:, 1:]
        rates = PER * counts / np.maximum(self.words.usage.tokens, 1)[:, None]
        numbers |= {"count": counts.ravel().astype(int), "rate": rates.round(10).ravel()}
        return rows.assign(color=list(self.colors) * len(self.works), **numbers, share_of="weight").reset_index(
            drop=True
        )

    def _work_words(self) -> pd.DataFrame:
        used = self.words.usage
        order = np.lexsort((used.words, used.works))
        ids = pd.Categorical.from_codes(used.works[order], pd.Index(self.works["id"]))
        lemma, sense = self._names(used.words[order])
        return pd.DataFrame({"id": ids, "lemma": lemma, "frequency": used.frequencies[order], "sense": sense})

    def _word_colors(self) -> pd.DataFrame:
        words, colors = np.nonzero(self.words.z)
        lemma, sense = self._names(words)
        frame = pd.DataFrame({"lemma": lemma, "color": np.array(list(self.colors))[colors]})
        return frame.assign(z=self.words.z[words, colors], sense=sense, kind=self.words.links.kinds[words])

    def _names(self, words: NDArray[Any]) -> Iterator[Any]:
        """The lemmas of some words, and then their senses."""
        for names in (self.words.lemmas, [split_term(term)[1] or USUAL for term in self.words.usage.terms]):
            yield pd.Categorical(names)[words]

    def _ranks(self) -> pd.DataFrame:
        if not self.weights.any():
            return pd.DataFrame(columns=["author", "threshold", "color", "birank", "share", "lexicon"])
        return references.rank(self.tx, self.selection, self.lens)

    def _signature(self) -> pd.DataFrame:
        return references.signature_of(self.tx, self.selection, self.lens, "author", DEFAULT_REFERENCE, None)

    def _amount(self) -> pd.DataFrame:
        return amounts.by_group(self.tx, self.selection, self.lens, Measure.AMOUNT, "author")

    def _tone(self) -> pd.DataFrame:
        return amounts.by_group(self.tx, self.selection, self.lens, Measure.TONE, "author")

    def _epithets(self) -> pd.DataFrame:
        return epithets.listed(self.tx, concordance.Wanted(), self.selection, self.lens, "id").drop(
            columns=["poems", "poets"]
        )

    def _lines(self) -> pd.DataFrame:
        return concordance.lines(self.tx, concordance.Wanted(), self.selection, self.lens, "poem", None, 0)

    def _groups(self) -> pd.DataFrame:
        groups, chosen = saved_groups(self.tx) if self.tx.state.groups else {}, set(self.works["id"])
        return pd.DataFrame(
            [(name, work) for name, ids in groups.items() for work in sorted(ids & chosen)], columns=["group", "id"]
        )

    def _settings(self) -> pd.DataFrame:
        from importlib.metadata import version

        values = self.tx.state.settings() | self.lens.chosen() | {"poems": str(self.selection) or "all"}
        values |= {"versehue": version("versehue")} | {
            kind: getattr(self.tx.state, kind) or None for kind in clusters.KINDS
        }
        return pd.DataFrame(values.items(), columns=["setting", "value"])


def _edges(sources: list[str], targets: list[str], weights: Array) -> Iterator[tuple[str, str, float]]:
    return ((sources[row], targets[column], weights[row, column]) for row, column in np.argwhere(weights))
