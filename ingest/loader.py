"""Writing works and deleting them, a batch at a time, with a journal by which the change can be taken back."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace

from versehue.authors import author_key
from versehue.graph import analyses, annotations, clusters, journal, projection, word_nodes, works
from versehue.graph.connection import Row, Transaction
from versehue.graph.works import Record
from versehue.ingest import reprints, word_colors
from versehue.ingest.works import with_readings
from versehue.progress import progress


@dataclass
class Loader:
    """One change to the works. It notes what the change touches, and `finish` sets that right."""

    tx: Transaction
    keeps_journal: bool = False
    _poets: set[str] = field(default_factory=set)
    _read: set[str] = field(default_factory=set)
    _terms: set[str] = field(default_factory=set)
    _moves: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def __post_init__(self) -> None:
        self._poets_before = set(works.poets(self.tx))

    def write(
        self,
        records: Iterable[Record],
        total: int | None = None,
        admits: Callable[[Record, Record | None], bool] | None = None,
    ) -> None:
        """Make or change works. `admits` is asked of each, with the stored one if there is any."""
        tx, describe = self.tx, word_colors.describer(self.tx.state)

        def write(some: Sequence[Record]) -> None:
            before = {record.id: record for record in works.read(tx, [record.id for record in some])}
            # `undo` may bring back a spelling that has been merged since.
            some = (
                [replace(record, author=tx.state.poet(record.author)) for record in some] if tx.state.merged else some
            )
            chosen = [record for record in some if not admits or admits(record, before.get(record.id))]
            if self.keeps_journal:
                made = [record.id for record in chosen if record.id not in before]
                changed = [asdict(_inverse(record, before[record.id])) for record in chosen if record.id in before]
                journal.add(tx, {"made": made, "changed": changed})
            self._terms |= works.write(tx, chosen, before, describe)
            self._read.update(record.id for record in chosen if "terms" in record.reading)
            for record in chosen:
                old = before.get(record.id, record)
                self._poets |= {record.author, old.author}
                self._moves[author_key(old.author)].add(author_key(record.author))
            advance(len(some))

        with progress("Loading poems", total) as advance:
            tx.in_batches(with_readings(records, word_colors.vocabulary(tx.state).reader), write, lambda r: r.edges)

    def delete(self, ids: Collection[str]) -> None:
        tx, sizes = self.tx, works.sizes(self.tx, ids) if ids else {}

        def delete(some: Sequence[str]) -> None:
            before = list(works.read(tx, some))
            if self.keeps_journal:
                journal.add(tx, {"deleted": [asdict(record) for record in before]})
            works.delete(tx, some)
            self._poets.update(record.author for record in before)
            self._terms.update(term for record in before for term in record.reading.get("terms", "").split())
            advance(len(some))

        with progress("Removing poems", len(sizes)) as advance:
            tx.in_batches(sizes, delete, sizes.__getitem__)

    def finish(self, is_thorough: bool = False, is_recolored: bool = False) -> None:
        """Project the works, and delete what no longer holds. After a stopped change, be thorough."""
        tx = self.tx
        projection.project(tx, None if is_thorough or is_recolored else self._read)
        if self._poets or is_thorough:
            clusters.clear(tx)
            poets = works.poets(tx)
            names = {poets[key] for key in map(author_key, self._poets) if key in poets}
            analyses.clear(tx, None if is_thorough else names)
            word_nodes.delete_unused(tx, None if is_thorough else self._terms)
            reprints.mark(tx, set(poets.values()) if is_thorough else names)
        works.delete_emptied(tx)
        left = works.poets(tx)
        renamed = {old: new for old, (new, *more) in self._moves.items() if not more and old not in left}
        annotations.bequeath(tx, {old: new for old, new in renamed.items() if new not in self._poets_before})


def heading(tx: Transaction, label: str, book_ids: Collection[str]) -> Row:
    """What the journal needs to know of a change as a whole."""
    books = [row for row in works.books(tx) if row["id"] in book_ids]
    return {"label": label, "books": books, "cleaning": tx.state.cleaning, "overrides": tx.state.overrides}


def _inverse(change: Record, before: Record) -> Record:
    properties = {name: before.properties.get(name) for name in change.properties}
    return Record(before.id, before.author, before.book, properties, {n: before.reading.get(n) for n in change.reading})
