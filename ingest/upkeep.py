"""Keeping what is derived in step: words' colors, the projection, repeated poems and ranks.

Every change of books calls on these inside its own transaction, so nothing stale is ever committed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from versehue.errors import VersehueError
from versehue.graph import clusters, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.lexicon import catalog, in_use
from versehue.lexicon.table import Lexicon

if TYPE_CHECKING:
    from versehue.app.words import Vocabulary


def vocabulary(tx: Transaction) -> Vocabulary:
    """The very lexicon and scholar's file that the graph was made with."""
    name, version = tx.state.lexicon, tx.state.lexicon_version
    for path in (in_use.kept_copy(version), catalog.lexicon_paths().get(name)):
        if path and path.exists() and Lexicon(path).version == version:
            return _vocabulary(path, version, tx.state.overrides)
    raise VersehueError(
        f"The study uses the lexicon {name!r} at version {version}, which is not on this computer. "
        "Import it, or choose another with `versehue lexicon use NAME`."
    )


def describer(tx: Transaction) -> word_nodes.Describe:
    return partial(_describe, vocabulary(tx))


def rerank(tx: Transaction, author_keys: Iterable[str]) -> None:
    """After a change to these poets' works: mark repeated poems, and replace their stored analyses."""
    from versehue.ingest.editions import find_repeats

    clusters.clear(tx)
    poets = {row["name"]: row["poems"] for row in tx.read("authors/poems", keys=sorted(set(author_keys)))}
    tx.write("ranks/clear", authors=list(poets))
    if gone := [name for name, poems in poets.items() if not poems]:
        tx.write("authors/delete", names=gone)
    marks = []
    for poems in poets.values():
        repeats = find_repeats(poems, partial(word_nodes.counts_of, tx))
        marks += [
            {"id": p["id"], "repeats": repeats.get(p["id"])} for p in poems if p["repeats"] != repeats.get(p["id"])
        ]
    if marks:
        tx.write("works/update", works=marks)


def delete_works(tx: Transaction, ids: Sequence[str]) -> list[str]:
    """Delete works with the words that only they had; gives the keys of the authors to rerank."""
    if not ids:
        return []
    lemmas = tx.column("words/of_works", ids=list(ids))[0]
    (deleted,) = tx.write("works/delete", ids=list(ids))
    tx.write("words/delete_unused", lemmas=lemmas)
    return list(deleted["authors"])


@lru_cache(maxsize=2)
def _vocabulary(path: Path, version: str, overrides: str) -> Vocabulary:
    from versehue.app.words import Vocabulary
    from versehue.lexicon.overrides import parse_overrides

    return Vocabulary(Lexicon(path), parse_overrides(overrides, "the study's own file"))


def _describe(known: Vocabulary, lemmas: Sequence[str]) -> list[Row]:
    entries = known.entries(lemmas)
    rows = []
    for lemma in lemmas:
        about: Row = dict.fromkeys(("evidence", "confidence", "explicit", "peak"))
        links = []
        if entry := entries.get(lemma):
            about = dict(zip(about, (entry.evidence, entry.confidence, entry.explicit, max(entry.z)), strict=True))
            links = [(at, z, entry.ratio and entry.ratio[at]) for at, z in enumerate(entry.z) if z > 0]
        rows.append({"lemma": lemma, "about": about, "colors": links})
    return rows
