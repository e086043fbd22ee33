"""Loading a backup. Until the last commit the study is marked as unusable."""

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice
from pathlib import Path

from versehue import settings
from versehue.errors import VersehueError
from versehue.files import replacing
from versehue.graph import clusters, migration, own_nodes, word_nodes, works
from versehue.graph.connection import FORMAT_VERSION, Transaction
from versehue.graph.works import Record
from versehue.ingest import recovery, upgrade
from versehue.ingest.backup.archive import SUFFIX, Archive, open_archive
from versehue.ingest.backup.saving import save
from versehue.ingest.lexicons.vocabulary import Vocabulary
from versehue.ingest.loader import Loader
from versehue.lexicon import catalog, in_use
from versehue.lexicon.overrides import parse_overrides
from versehue.lexicon.table import Lexicon
from versehue.progress import note
from versehue.scope import Lens, Normalizer
from versehue.state import State

# Stores an analysis for each of some poets.
Rank = Callable[[Transaction, list[str], Lens, Normalizer], None]

_WORKS_A_READING = 500


def restore(tx: Transaction, path: Path, may_replace: bool, rank: Rank) -> list[str]:
    with open_archive(path) as archive:
        saved, is_old = State.of(archive.study["settings"]), archive.study["format"] == 1
        Vocabulary(archive.lexicon, parse_overrides(saved.overrides, str(path)))
        if not tx.state.restoring:
            _make_way(tx, may_replace)
        name = _install_lexicon(archive.lexicon, saved.lexicon)
        _empty(tx, path.name)
        in_use.keep_copy(archive.lexicon)
        saved = replace(upgrade.upgraded(saved) if is_old else saved, lexicon=name, format=FORMAT_VERSION, pending=())
        tx.update(saved, restoring=[path.name], communities="", topics="")
        word_nodes.set_colors(tx, archive.lexicon.colors)
        works.save_books(tx, archive.study["books"])
        loader = Loader(tx)
        loader.write(_records(archive, saved), archive.study["works"])
        loader.finish(is_thorough=True)
        if is_old:
            migration.upgrade_nodes(tx)
        poets = defaultdict(list)
        for analysis in archive.study["analyses"]:
            poets[State.of(analysis).lens, Normalizer(analysis["normalizer"])].append(analysis["author"])
        for (lens, normalizer), names in poets.items():
            rank(tx, names, lens, normalizer)
        for kind in (kind for kind in clusters.KINDS if getattr(saved, kind)):
            clusters.write(tx, kind, getattr(saved, kind), archive.groups[kind])
        own_nodes.restore(tx, archive.nodes, archive.annotations)
        tx.update(restoring=())
        in_use.remember(name, saved.lexicon_version, saved.overrides)
    notes = [f"Restored {archive.study['works']:,} poem(s), with the lexicon {name!r} at {archive.lexicon.version}."]
    if name != archive.study["settings"]["lexicon"]:
        notes.append(
            f"You have another lexicon called {archive.study['settings']['lexicon']!r}, which was left as it is."
        )
    return [*notes, *[upgrade.BETTER_READING] * (is_old and name == settings.DEFAULT_LEXICON)]


def abandon(tx: Transaction) -> None:
    if not tx.state.restoring:
        raise VersehueError("No restore is unfinished, so there is nothing to abandon.")
    _empty(tx, tx.state.restoring[0])
    tx.update(restoring=())
    in_use.forget()


def _make_way(tx: Transaction, may_replace: bool) -> None:
    """Nothing of the user's may be lost. The demo is not hers, unless she has annotated it."""
    if tx.state.changing or tx.state.format < FORMAT_VERSION:
        recovery.settle(tx)
    books = [book for book in works.books(tx) if not book["demo"]]
    if not (books or tx.state.overrides.strip() or tx.state.groups or own_nodes.collect(tx)[1]):
        return
    if not may_replace:
        held = f"{len(books):,} book(s)" if books else "your own overrides, groups or annotations"
        raise VersehueError(
            f"This study already holds {held}, and a restore never mixes two studies. Add --replace to back it up "
            "and replace it, or set VERSEHUE_HOME to a new folder."
        )
    kept = settings.home() / "backups" / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}{SUFFIX}"
    with replacing(kept) as scratch:
        save(tx, scratch)
    note(f"The study that was here is saved as {kept}.")


def _empty(tx: Transaction, name: str) -> None:
    tx.update(State(format=FORMAT_VERSION, restoring=[name]))
    migration.empty(tx)


def _records(archive: Archive, state: State) -> Iterator[Record]:
    stored = archive.works()
    while some := list(islice(stored, _WORKS_A_READING)):
        records, counts = [record for record, _ in some], {record.id: own for record, own in some}
        yield from upgrade.with_given_counts(records, counts, state) if archive.study["format"] == 1 else records


def _install_lexicon(lexicon: Lexicon, name: str) -> str:
    """The name under which this home has this very lexicon."""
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
