"""The whole study to one file, and back into any server."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from versehue.app.study import upkeep
from versehue.app.study.base import StudyBase
from versehue.errors import VersehueError
from versehue.graph import groupings
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import authors, select
from versehue.progress import note, progress
from versehue.scope import EVERYTHING

_WORDS_A_BATCH = 100_000
_WORKS_A_BATCH = 1000


class Archiving(StudyBase):
    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Calls inside this block see one state of the study; other commands wait until it ends."""
        with super().transaction() as tx:
            if unfinished := tx.settings.get("restoring"):
                raise VersehueError(
                    f"The restore of {unfinished[0]} has not finished. If it was stopped, run `versehue restore` "
                    "on that file again, or `versehue restore --abandon` for an empty study."
                )
            yield tx

    def backup(self, path: str | Path) -> int:
        """Write the poems, settings, lexicon and scholar's file to one archive; gives the number of poems."""
        from versehue.app.export.archive import write_archive

        with self.transaction() as tx:
            if "lexicon" not in tx.settings:
                authors(tx)
            works = select(tx, EVERYTHING)
            study = tx.read("archive/outline")[0] | {
                "settings": {name: value for name, value in tx.settings.items() if name not in ("id", "format")},
                "authors": {row["key"]: row["name"] for row in tx.read("authors/all")},
                "works": len(works),
            }
            if linked := tx.column("archive/foreign_edges")[0]:
                note(f"{linked:,} node(s) have relationships that you made in Cypher. An archive does not hold those.")
            groups = {kind: groupings.read(tx, kind) for kind in groupings.KINDS}
            write_archive(Path(path), study, upkeep.vocabulary(tx).lexicon.path, _contents(tx, works), groups)
        return len(works)

    def restore(self, path: str | Path, replace: bool = False) -> list[str]:
        """Make this study the one in an archive; gives notes on what was done.

        A study that holds the user's own work is refused, unless `replace`; then it is backed up first.
        """
        from versehue.app.study.restoring import restore

        return restore(self, Path(path), replace)

    def abandon_restore(self) -> None:
        """Delete what an unfinished restore has loaded, leaving an empty study."""
        from versehue.app.study.restoring import abandon

        abandon(self.graph)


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
