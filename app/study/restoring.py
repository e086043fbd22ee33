"""Loading an archive. It takes many transactions, so the study is marked as unusable until the last."""

import os
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from itertools import groupby
from pathlib import Path

from versehue import settings
from versehue.analysis import ranks
from versehue.app.export.archive import SUFFIX, Archive, open_archive
from versehue.app.study import rebuilding, upkeep
from versehue.app.study.archiving import Archiving, batches
from versehue.app.study.ranking import group_ids
from versehue.app.words import Vocabulary
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.graph import groupings, projection, words
from versehue.graph.connection import Graph, Transaction
from versehue.graph.selection import select
from versehue.lexicon import catalog, in_use
from versehue.lexicon.overrides import parse_overrides
from versehue.lexicon.table import Lexicon
from versehue.progress import note, progress
from versehue.scope import DEFAULT_LENS, Lens, Normalizer, Selection

Turn = Callable[[], AbstractContextManager[Transaction]]

# Works go first: until they are gone, a common word or a color has too many edges for one transaction.
_NODES_A_DELETION = {"Work": 500, "Word": 10_000, None: 10_000}


def restore(study: Archiving, path: Path, replace: bool) -> list[str]:
    with open_archive(path) as archive:
        saved = archive.study["settings"]
        Vocabulary(archive.lexicon, parse_overrides(saved["overrides"], str(path)))
        with study.graph.transaction() as tx:
            _make_way(study, tx, replace)
            turn = _claim(study.graph, tx, path.name)
        _empty(turn)
        name = _install_lexicon(archive.lexicon, saved["lexicon"])
        with turn() as tx:
            tx.set(**{setting: saved[setting] for setting in DEFAULT_LENS.chosen()})
            rebuilding.adopt(tx, archive.lexicon, saved["overrides"], name)
            tx.write("books/save", books=archive.study["books"])
        _load_works(turn, archive)
        _rank(turn, archive)
        with turn() as tx:
            for kind in filter(saved.get, groupings.KINDS):
                groupings.write(tx, kind, saved[kind], archive.groups[kind])
            tx.set(cleaning=saved["cleaning"], demo=saved.get("demo"), restoring=None)
    notes = [f"Restored {archive.study['works']:,} poem(s), with the lexicon {name!r} at {archive.lexicon.version}."]
    if name != saved["lexicon"]:
        notes.append(f"You have another lexicon called {saved['lexicon']!r}, which was left as it is.")
    return notes


def abandon(graph: Graph) -> None:
    with graph.transaction() as tx:
        if not tx.settings.get("restoring"):
            raise VersehueError("No restore is unfinished, so there is nothing to abandon.")
        turn = _claim(graph, tx, tx.settings["restoring"][0])
    _empty(turn)
    with turn() as tx:
        tx.set(restoring=None)
    in_use.forget()


def _make_way(study: Archiving, tx: Transaction, replace: bool) -> None:
    """Nothing of the user's may be lost. The demo and an unfinished restore are not theirs."""
    books = [book for book in tx.column("books/all") if not book["demo"]]
    if tx.settings.get("restoring"):
        return
    if tx.column("archive/foreign_edges")[0]:
        raise VersehueError(
            "This study has relationships that you made in Cypher, which no backup would keep. "
            "Delete them, or set VERSEHUE_HOME to a new folder and restore there."
        )
    if not (books or tx.settings["overrides"].strip()):
        return
    if not replace:
        held = f"{len(books):,} book(s)" if books else "your own colors or stopwords"
        raise VersehueError(
            f"This study already holds {held}, and a restore never mixes two studies. Add --replace to back it up "
            "and replace it, or set VERSEHUE_HOME to a new folder."
        )
    kept = settings.home() / "backups" / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}{SUFFIX}"
    study.backup(kept)
    note(f"The study that was here is saved as {kept}.")


def _claim(graph: Graph, tx: Transaction, name: str) -> Turn:
    """Mark the study, and give the way to take further turns at it for as long as the mark is ours."""
    mark = [name, os.urandom(8).hex()]
    others = dict.fromkeys(tx.settings.keys() - {"id", "format"})
    tx.set(**others | DEFAULT_LENS.chosen() | {"overrides": "", "restoring": mark})

    @contextmanager
    def turn() -> Iterator[Transaction]:
        with graph.transaction() as tx:
            if tx.settings.get("restoring") != mark:
                raise VersehueError("Another restore has taken over this study. Let that one finish.")
            yield tx

    return turn


def _empty(turn: Turn) -> None:
    for label, limit in _NODES_A_DELETION.items():
        deleted = limit
        while deleted == limit:
            with turn() as tx:
                deleted = tx.write("archive/delete_some", label=label, limit=limit)[0]["deleted"]


def _install_lexicon(lexicon: Lexicon, name: str) -> str:
    """A study follows changes to the user's lexicon of its name, so that one must be this very lexicon."""
    if name in catalog.SHIPPED:
        return name
    for candidate in (name, f"{name[:50]}-{lexicon.version}"):
        path = catalog.own_path(candidate)
        if not path.exists():
            with replacing(path) as scratch:
                shutil.copyfile(lexicon.path, scratch)
        if Lexicon(path).version == lexicon.version:
            return candidate
    raise VersehueError(f"{path} has changed since it was restored. Rename that file, and restore again.")


def _load_works(turn: Turn, archive: Archive) -> None:
    names = archive.study["authors"]
    with progress("Loading poems", archive.study["works"]) as advance:
        for batch in batches(archive.works(), lambda work: work["properties"]["tokens"]):
            groups = [
                {"author": names[key], "author_key": key, "book": book, "works": [w["properties"] for w in works]}
                for (key, book), works in groupby(batch, lambda work: (work["author"], work["book"]))
            ]
            counts = {w["properties"]["id"]: dict(zip(w["lemmas"], w["frequencies"], strict=True)) for w in batch}
            with turn() as tx:
                tx.write("works/create", groups=groups)
                words.contain(tx, counts, upkeep.describer(tx))
                projection.project(tx, list(counts))
            advance(len(batch))


def _rank(turn: Turn, archive: Archive) -> None:
    poets: dict[tuple[Lens, Normalizer], list[str]] = defaultdict(list)
    for analysis in archive.study["analyses"]:
        lens = Lens(**{setting: analysis[setting] for setting in DEFAULT_LENS.chosen()})
        poets[lens, Normalizer(analysis["normalizer"])].append(analysis["author"])
    for (lens, normalizer), names in poets.items():
        with turn() as tx:
            ranks.store(tx, group_ids(select(tx, Selection(author=names)), "author"), lens, normalizer)
