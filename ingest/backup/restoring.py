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
from versehue.app.words import Vocabulary
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.graph import clusters, projection, word_nodes
from versehue.graph.connection import Graph, Transaction
from versehue.ingest import refresh, upkeep
from versehue.ingest.backup.archive import SUFFIX, Archive, open_archive
from versehue.ingest.backup.saving import batches
from versehue.lexicon import catalog, in_use
from versehue.lexicon.overrides import parse_overrides
from versehue.lexicon.table import Lexicon
from versehue.progress import note, progress
from versehue.scope import Lens, Normalizer
from versehue.state import State

Turn = Callable[[], AbstractContextManager[Transaction]]
Backup = Callable[[Path], int]
Rank = Callable[[Transaction, list[str], Lens, Normalizer], None]

# Works go first: until they are gone, a common word or a color has too many edges for one transaction.
_NODES_A_DELETION = {"Work": 500, "Word": 10_000, None: 10_000}


def restore(graph: Graph, path: Path, replace: bool, backup: Backup, rank: Rank) -> list[str]:
    with open_archive(path) as archive:
        saved = archive.study["settings"]
        Vocabulary(archive.lexicon, parse_overrides(saved["overrides"], str(path)))
        with graph.transaction() as tx:
            _make_way(backup, tx, replace)
            turn = _claim(graph, tx, path.name)
        _empty(turn)
        name = _install_lexicon(archive.lexicon, saved["lexicon"])
        with turn() as tx:
            tx.update(lens=State.of(saved).lens)
            refresh.adopt(tx, archive.lexicon, saved["overrides"], name)
            tx.write("books/save", books=archive.study["books"])
        _load_works(turn, archive)
        _rank(turn, archive, rank)
        with turn() as tx:
            for kind in filter(saved.get, clusters.KINDS):
                clusters.write(tx, kind, saved[kind], archive.groups[kind])
            tx.update(cleaning=saved["cleaning"], demo=saved.get("demo"), restoring=None)
    notes = [f"Restored {archive.study['works']:,} poem(s), with the lexicon {name!r} at {archive.lexicon.version}."]
    if name != saved["lexicon"]:
        notes.append(f"You have another lexicon called {saved['lexicon']!r}, which was left as it is.")
    return notes


def abandon(graph: Graph) -> None:
    with graph.transaction() as tx:
        if not tx.state.restoring:
            raise VersehueError("No restore is unfinished, so there is nothing to abandon.")
        turn = _claim(graph, tx, tx.state.restoring[0])
    _empty(turn)
    with turn() as tx:
        tx.update(restoring=None)
    in_use.forget()


def _make_way(backup: Backup, tx: Transaction, replace: bool) -> None:
    """Nothing of the user's may be lost. The demo and an unfinished restore are not theirs."""
    books = [book for book in tx.column("books/all") if not book["demo"]]
    if tx.state.restoring:
        return
    if tx.column("archive/foreign_edges")[0]:
        raise VersehueError(
            "This study has relationships that you made in Cypher, which no backup would keep. "
            "Delete them, or set VERSEHUE_HOME to a new folder and restore there."
        )
    if not (books or tx.state.overrides.strip()):
        return
    if not replace:
        held = f"{len(books):,} book(s)" if books else "your own colors or stopwords"
        raise VersehueError(
            f"This study already holds {held}, and a restore never mixes two studies. Add --replace to back it up "
            "and replace it, or set VERSEHUE_HOME to a new folder."
        )
    kept = settings.home() / "backups" / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}{SUFFIX}"
    backup(kept)
    note(f"The study that was here is saved as {kept}.")


def _claim(graph: Graph, tx: Transaction, name: str) -> Turn:
    """Mark the study, and give the way to take further turns at it for as long as the mark is ours."""
    mark = [name, os.urandom(8).hex()]
    tx.update(State(), restoring=mark)

    @contextmanager
    def turn() -> Iterator[Transaction]:
        with graph.transaction() as tx:
            if tx.state.restoring != mark:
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
                word_nodes.contain(tx, counts, upkeep.describer(tx))
                projection.project(tx, list(counts))
            advance(len(batch))


def _rank(turn: Turn, archive: Archive, rank: Rank) -> None:
    poets: dict[tuple[Lens, Normalizer], list[str]] = defaultdict(list)
    for analysis in archive.study["analyses"]:
        lens = State.of(analysis).lens
        poets[lens, Normalizer(analysis["normalizer"])].append(analysis["author"])
    for (lens, normalizer), names in poets.items():
        with turn() as tx:
            rank(tx, names, lens, normalizer)
