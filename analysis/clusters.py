"""What communities and topics share: they are stored in the graph, and listed from there."""

import hashlib
import json
from collections.abc import Callable, Sequence

import pandas as pd

from versehue.errors import unknown
from versehue.graph import clusters
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import by_id, counted
from versehue.lexicon.senses import split_term
from versehue.scope import Lens, Selection

DECIMALS = 6
SIDES = {"colors": "color", "words": "word", "works": "poem"}
_WORDS_SHOWN, _POEMS_SHOWN = 10, 3


def members(tx: Transaction, kind: str) -> pd.DataFrame:
    if kind not in clusters.KINDS:
        raise unknown("kind of group", kind, clusters.KINDS)
    groups = clusters.read(tx, kind)
    works, rows = by_id(tx, (work for group in groups for work, _ in group["works"])), []
    for group in groups:
        for side, member in SIDES.items():
            for name, weight in group[side]:
                names = (works[name]["title"], name, works[name]["author"]) if member == "poem" else (name, None, None)
                rows.append((group["about"]["number"], member, *names, weight))
    return pd.DataFrame(rows, columns=[clusters.KINDS[kind][0].lower(), "kind", "name", "id", "author", "weight"])


def is_stored_for(tx: Transaction, kind: str, ids: list[str], lens: Lens) -> bool:
    """Whether the graph's communities or topics are of these works, in the order of their ids, under this lens."""
    recipe = json.loads(clusters.recipe(tx, kind) or "{}")
    return bool((lens.chosen() | {"poems": _digest(ids)}).items() <= recipe.items())


def stored(
    tx: Transaction, kind: str, selection: Selection, lens: Lens, options: Row, find: Callable[[list[str]], list[Row]]
) -> list[Row]:
    """The groups in the graph, found anew unless they were found in just this way. Each says what is `shown`."""
    ids = sorted(work["id"] for work in counted(tx, selection))
    settings = lens.over(tx.state.lens).chosen() | options | {"scope": str(selection) or "all poems"}
    recipe = json.dumps(settings | {"poems": _digest(ids)}, sort_keys=True)
    if clusters.recipe(tx, kind) != recipe:
        groups = find(ids)
        for number, group in enumerate(groups, 1):
            group["about"] |= settings | {"number": number}
            for side in SIDES:
                group[side].sort(key=lambda link: (-link[1], link[0]))
        clusters.keep(tx, kind, recipe, groups)
    groups = clusters.read(tx, kind)
    works = by_id(tx, (work for group in groups for work, _ in group["works"][:_POEMS_SHOWN]))
    for group in groups:
        titles = (works[work]["title"] for work, _ in group["works"][:_POEMS_SHOWN])
        group["shown"] = {"words": names(group["words"], _WORDS_SHOWN), "poems": "; ".join(titles)}
    return groups


def names(links: Sequence[tuple[str, float]], limit: int | None = None) -> str:
    return ", ".join(dict.fromkeys(split_term(name)[0] for name, _ in links[:limit]))


def _digest(ids: list[str]) -> str:
    return hashlib.sha256(" ".join(ids).encode()).hexdigest()[:12]
