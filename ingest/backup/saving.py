"""The whole study to one file."""

from dataclasses import asdict, replace
from pathlib import Path

from versehue.graph import analyses, clusters, own_nodes, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors
from versehue.ingest import word_colors
from versehue.ingest.backup.archive import write_archive
from versehue.progress import track


def save(tx: Transaction, path: Path) -> int:
    """Gives the number of works."""
    if not tx.state.lexicon:
        authors(tx)
    ids, state = works.all_ids(tx), replace(tx.state, revision="", changing=False)
    study: Row = {"settings": {name: value for name, value in state.properties().items() if value is not None}}
    study |= {"books": works.books(tx), "analyses": analyses.settings(tx), "works": len(ids)}
    records = track(map(asdict, works.read(tx, ids)), "Writing poems", len(ids))
    groups = {kind: clusters.read(tx, kind) for kind in clusters.KINDS}
    write_archive(path, study, word_colors.vocabulary(state).lexicon.path, records, groups, *own_nodes.collect(tx))
    return len(ids)
