"""Keeping what is derived in step: words' colors, the projection, repeated poems and ranks.

Every change calls on these inside its own transaction, so nothing stale is ever committed.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from versehue import settings
from versehue.analysis import ranks
from versehue.errors import VersehueError
from versehue.graph import groupings, projection, words
from versehue.graph.connection import Row, Transaction
from versehue.lexicon import catalog, in_use
from versehue.lexicon.table import Lexicon

if TYPE_CHECKING:
    from versehue.app.words import Vocabulary

_WORKS_A_QUERY = 500


def vocabulary(tx: Transaction) -> Vocabulary:
    """The very lexicon and scholar's file that the graph was made with."""
    name, version = tx.settings["lexicon"], tx.settings["lexicon_version"]
    for path in (in_use.kept_copy(version), catalog.lexicon_paths().get(name)):
        if path and path.exists() and Lexicon(path).version == version:
            return _vocabulary(path, version, tx.settings["overrides"])
    raise VersehueError(
        f"The study uses the lexicon {name!r} at version {version}, which is not on this computer. "
        "Import it, or choose another with `versehue lexicon use NAME`."
    )


def describer(tx: Transaction) -> words.Describe:
    return partial(_describe, vocabulary(tx))


def follow_own_lexicon(tx: Transaction) -> None:
    """Take up changes to the user's own lexicon. A shipped one stays as it was until the user asks."""
    name = tx.settings.get("lexicon")
    if name and name not in catalog.SHIPPED and (path := catalog.lexicon_paths().get(name)):
        lexicon = Lexicon(path)
        if lexicon.version != tx.settings["lexicon_version"]:
            adopt(tx, lexicon, tx.settings["overrides"])


def prepare_for_books(tx: Transaction) -> None:
    """Give a new study its lexicon, and see that old and new books are cleaned by the same rules."""
    from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION

    if "lexicon" not in tx.settings:
        adopt(tx, catalog.open_lexicon(settings.DEFAULT_LEXICON), tx.settings["overrides"])
    elif tx.settings["cleaning"] != CLEANING_VERSION:
        from versehue.progress import note

        note("This versehue cleans words differently from the one that made the study, so all are recounted.")
        adopt(tx, vocabulary(tx).lexicon, tx.settings["overrides"], tx.settings["lexicon"])


def adopt(tx: Transaction, lexicon: Lexicon, overrides: str, name: str | None = None) -> None:
    """Make the graph what it would be had it been built with this lexicon and scholar's file."""
    from versehue.ingest.lemmas.lemmatizer import CLEANING_VERSION

    in_use.keep_copy(lexicon)
    is_recounted = (tx.settings.get("cleaning"), tx.settings["overrides"]) != (CLEANING_VERSION, overrides)
    tx.set(
        lexicon=name or lexicon.path.stem,
        lexicon_version=lexicon.version,
        overrides=overrides,
        cleaning=CLEANING_VERSION,
    )
    tx.after_commit.append(partial(in_use.remember, tx.settings["lexicon"], lexicon.version, overrides))
    words.set_colors(tx, lexicon.colors)
    words.relink(tx, tx.column("words/all")[0], describer(tx))
    if is_recounted:
        recount(tx)
    reproject(tx)


def reproject(tx: Transaction) -> None:
    projection.clear(tx, None)
    projection.project(tx, None)
    rerank(tx, [row["key"] for row in tx.read("authors/all")])


def rerank(tx: Transaction, author_keys: Iterable[str]) -> None:
    """After a change to these poets' works: mark repeated poems, and replace their stored analyses."""
    from versehue.ingest.editions import find_repeats

    groupings.clear(tx)
    poets = {row["name"]: row["poems"] for row in tx.read("authors/poems", keys=sorted(set(author_keys)))}
    tx.write("ranks/clear", authors=list(poets))
    if gone := [name for name, poems in poets.items() if not poems]:
        tx.write("authors/delete", names=gone)
    groups, marks = {}, []
    for name, poems in poets.items():
        repeats = find_repeats(poems, partial(words.counts_of, tx))
        marks += [
            {"id": p["id"], "repeats": repeats.get(p["id"])} for p in poems if p["repeats"] != repeats.get(p["id"])
        ]
        if poems:
            groups[name] = [poem["id"] for poem in poems if poem["id"] not in repeats]
    if marks:
        tx.write("works/update", works=marks)
    if groups:
        ranks.store(tx, groups)


def delete_works(tx: Transaction, ids: Sequence[str]) -> list[str]:
    """Delete works with the words that only they had; gives the keys of the authors to rerank."""
    if not ids:
        return []
    lemmas = tx.column("words/of_works", ids=list(ids))[0]
    (deleted,) = tx.write("works/delete", ids=list(ids))
    tx.write("words/delete_unused", lemmas=lemmas)
    return list(deleted["authors"])


def recount(tx: Transaction) -> None:
    """Count every work's words again from what it was made of."""
    from versehue.graph.selection import select
    from versehue.ingest.works import count, counted
    from versehue.scope import EVERYTHING

    lemmatizer = vocabulary(tx).lemmatizer
    for ids in words.chunks([row["id"] for row in select(tx, EVERYTHING)], _WORKS_A_QUERY):
        changed, updates = {}, []
        for work in tx.column("works/stored", ids=ids):
            counts = count(lemmatizer, work["text"], json.loads(work["word_counts"] or "{}"))
            if (properties := counted(counts))["digest"] != work["digest"]:
                changed[work["id"]] = counts
                updates.append({"id": work["id"], **properties})
        tx.write("works/update", works=updates)
        words.recontain(tx, changed, describer(tx))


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
