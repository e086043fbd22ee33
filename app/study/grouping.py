"""Communities of poems, words and colors, and topics with their colors. Both are written to the graph."""

import hashlib
import json
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from versehue.analysis.birank import Array
from versehue.analysis.resampling import check_seed
from versehue.app.study.base import StudyBase
from versehue.app.study.groups import describe
from versehue.app.study.ranking import no_edges, provenance
from versehue.errors import VersehueError, unknown
from versehue.graph import groupings, projection
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, distinct, select
from versehue.graph.usage import usage
from versehue.scope import EVERYTHING, STUDY_LENS, Lens, Selection

_WORDS_SHOWN, _POEMS_SHOWN, _COLORS_SHOWN = 10, 3, 3
_WORDS_A_TOPIC = 50
_LEAST_PART_OF_A_POEM = 0.1
_MOST_TOPICS = 100
_DECIMALS = 6
_SIDES = {"colors": "color", "words": "word", "works": "poem"}

Finder = Callable[[Transaction, list[str], Lens], list[Row]]


class Grouping(StudyBase):
    def communities(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, resolution: float = 1.0, seed: int = 0
    ) -> pd.DataFrame:
        """Groups of poems, words and colors, by Leiden, largest first. A higher `resolution` gives more."""
        check_seed(seed)
        if not 0.01 <= resolution <= 100:
            raise VersehueError(f"A resolution is between 0.01 and 100, not {resolution:g}. Try 1.")

        def find(tx: Transaction, ids: list[str], lens: Lens) -> list[Row]:
            return _communities(tx, ids, lens, resolution, seed)

        with self.transaction() as tx:
            groups = _stored(tx, "communities", selection, lens, {"resolution": float(resolution), "seed": seed}, find)
            rows = [
                {"community": group["about"]["number"], "colors": _names(group["colors"], None)}
                | {"size": len(group["works"]), **shown, "word_count": len(group["words"])}
                | {"modularity": group["about"]["modularity"], **provenance(tx)}
                for group, shown in zip(groups, _shown(tx, groups), strict=True)
            ]
        return pd.DataFrame(rows)

    def topics(
        self, selection: Selection = EVERYTHING, lens: Lens = STUDY_LENS, *, count: int | None = None, seed: int = 0
    ) -> pd.DataFrame:
        """Topics, largest first, with the `colors` that each has more of than the others do.

        `size` is how many poems' worth of text a topic holds. There are 10 unless the poems are few.
        """
        check_seed(seed)
        if count is not None and not 2 <= count <= _MOST_TOPICS:
            raise VersehueError(f"Ask for 2 to {_MOST_TOPICS} topics, not {count}.")

        def find(tx: Transaction, ids: list[str], lens: Lens) -> list[Row]:
            return _topics(tx, ids, lens, count or min(10, max(2, len(ids) // 10)), seed)

        with self.transaction() as tx:
            groups = _stored(tx, "topics", selection, lens, {"count": count, "seed": seed}, find)
            rows = [
                {"topic": group["about"]["number"], "colors": ", ".join(group["about"]["leans_to"])}
                | {"size": group["about"]["size"], **shown, **provenance(tx)}
                for group, shown in zip(groups, _shown(tx, groups), strict=True)
            ]
        return pd.DataFrame(rows)

    def members(self, of: str = "communities") -> pd.DataFrame:
        """Every color, word and poem of the "communities" or "topics" that were found last, with its `weight`."""
        if of not in groupings.KINDS:
            raise unknown("kind of group", of, groupings.KINDS)
        with self.transaction() as tx:
            groups = groupings.read(tx, of)
            works = _works(tx, [work for group in groups for work, _ in group["works"]])
        rows = []
        for group in groups:
            for side, kind in _SIDES.items():
                for name, weight in group[side]:
                    names = (
                        (works[name]["title"], name, works[name]["author"]) if kind == "poem" else (name, None, None)
                    )
                    rows.append((group["about"]["number"], kind, *names, weight))
        return pd.DataFrame(rows, columns=[groupings.KINDS[of][0].lower(), "kind", "name", "id", "author", "weight"])


def is_stored_for(tx: Transaction, kind: str, ids: list[str], lens: Lens) -> bool:
    """Whether the graph's communities or topics are of these works, in the order of their ids, under this lens."""
    recipe = json.loads(tx.settings.get(kind) or "{}")
    return bool((lens.chosen() | {"poems": _digest(ids)}).items() <= recipe.items())


def _digest(ids: list[str]) -> str:
    return hashlib.sha256(" ".join(ids).encode()).hexdigest()[:12]


def _stored(tx: Transaction, kind: str, selection: Selection, lens: Lens, options: Row, find: Finder) -> list[Row]:
    """The groups in the graph, found anew unless they were found in just this way."""
    authors(tx)
    ids, lens = sorted(work["id"] for work in distinct(select(tx, selection))), projection.study_lens(tx, lens)
    settings = lens.chosen() | options | {"scope": describe(selection) or "all poems"}
    recipe = json.dumps(settings | {"poems": _digest(ids)}, sort_keys=True)
    if tx.settings.get(kind) != recipe:
        groups = find(tx, ids, lens)
        for number, group in enumerate(groups, 1):
            group["about"] |= settings | {"number": number}
        groupings.write(tx, kind, recipe, groups)
    return groupings.read(tx, kind)


def _communities(tx: Transaction, ids: list[str], lens: Lens, resolution: float, seed: int) -> list[Row]:
    from versehue.analysis.communities import find_communities

    used = usage(tx, ids, lens)
    if not used.z.any():
        raise no_edges(lens)
    found = find_communities(used, len(ids), resolution, seed)
    nodes = [*(("works", i) for i in ids), *(("words", w) for w in used.lemmas)]
    nodes += [("colors", color) for color in projection.colors(tx)]
    groups: dict[int, Row] = {}
    for node in np.argsort(-found.weights.round(_DECIMALS), kind="stable"):
        if found.labels[node] >= 0:
            group = groups.setdefault(found.labels[node], {side: [] for side in _SIDES})
            group[nodes[node][0]].append((nodes[node][1], round(float(found.weights[node]), _DECIMALS)))
    for group in groups.values():
        name = _names(group["colors"], None) or _names(group["words"], _COLORS_SHOWN)
        group["about"] = {"name": name, "size": len(group["works"]), "modularity": round(found.modularity, _DECIMALS)}
    return sorted(groups.values(), key=lambda group: -len(group["works"]))


def _topics(tx: Transaction, ids: list[str], lens: Lens, count: int, seed: int) -> list[Row]:
    from versehue.analysis.topics import find_topics

    found, colors = find_topics(usage(tx, ids, lens, colored_only=False), len(ids), count, seed), projection.colors(tx)
    sizes = found.works.sum(axis=0)
    usual = np.average(found.colors, axis=0, weights=sizes)
    groups = []
    for topic, size in enumerate(sizes):
        words = _strongest(found.lemmas, found.words[topic])[:_WORDS_A_TOPIC]
        leanings = [color for color, _ in _strongest(list(colors), found.colors[topic] - usual)[:_COLORS_SHOWN]]
        groups.append(
            {
                "about": {"name": _names(words, _COLORS_SHOWN), "size": round(float(size), 1), "leans_to": leanings},
                "colors": _strongest(list(colors), found.colors[topic]),
                "words": words,
                "works": _strongest(ids, found.works[:, topic], _LEAST_PART_OF_A_POEM),
            }
        )
    return groups


def _strongest(names: Sequence[str], weights: Array, least: float = 0) -> list[tuple[str, float]]:
    rounded = weights.round(_DECIMALS)
    return [(names[at], float(rounded[at])) for at in np.argsort(-rounded, kind="stable") if rounded[at] > least]


def _names(links: Sequence[tuple[str, float]], limit: int | None) -> str:
    return ", ".join(name for name, _ in links[:limit])


def _works(tx: Transaction, ids: list[str]) -> dict[str, Row]:
    return {work["id"]: work for work in select(tx, Selection(ids=sorted(set(ids))))} if ids else {}


def _shown(tx: Transaction, groups: list[Row]) -> list[dict[str, str]]:
    """Each group's leading words and poems."""
    leading = [[work for work, _ in group["works"][:_POEMS_SHOWN]] for group in groups]
    works = _works(tx, [work for ids in leading for work in ids])
    return [
        {"words": _names(group["words"], _WORDS_SHOWN), "poems": "; ".join(works[work]["title"] for work in ids)}
        for group, ids in zip(groups, leading, strict=True)
    ]
