"""The whole study to one file."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from versehue.graph import clusters
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, select
from versehue.ingest import upkeep
from versehue.ingest.backup.archive import write_archive
from versehue.progress import note, progress
from versehue.scope import EVERYTHING

_WORDS_A_BATCH = 100_000
_WORKS_A_BATCH = 1000


def save(tx: Transaction, path: Path) -> int:
    if not tx.state.lexicon:
        authors(tx)
    works = select(tx, EVERYTHING)
    study = tx.read("archive/outline")[0] | {
        "settings": {name: value for name, value in tx.state.properties().items() if value is not None},
        "authors": {row["key"]: row["name"] for row in tx.read("authors/all")},
        "works": len(works),
    }
    if linked := tx.column("archive/foreign_edges")[0]:
        note(f"{linked:,} node(s) have relationships that you made in Cypher. An archive does not hold those.")
    groups = {kind: clusters.read(tx, kind) for kind in clusters.KINDS}
    write_archive(Path(path), study, upkeep.vocabulary(tx).lexicon.path, _contents(tx, works), groups)
    return len(works)


def batches(works: Iterable[Row], tokens: Callable[[Row], int]) -> Iterator[list[Row]]:
    """Works in groups of a size that keeps both the client's memory and the server's flat."""
    batch: list[Row] = []
    size = 0
    for work in works:
        batch.append(work)
        size += tokens(work)
        if size >= _WORDS_A_BATCH or len(batch) == _WORKS_A_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _contents(tx: Transaction, works: list[Row]) -> Iterator[Row]:
    with progress("Writing poems", len(works)) as advance:
        for batch in batches(works, lambda work: work["tokens"]):
            yield from tx.read("archive/works", ids=[work["id"] for work in batch])
            advance(len(batch))
