"""Works as records, with their books and poets: reading, writing and deleting them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from versehue.authors import author_key
from versehue.graph import annotations, epithets, readings, word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.model import NODE_PROPERTIES

_WORKS_A_QUERY = 1000


@dataclass(frozen=True, slots=True)
class Record:
    """A work, or as much of one as is to change. `author` is a name, and `book` an id. None drops a property."""

    id: str
    author: str
    book: str
    properties: Row = field(default_factory=dict)
    reading: Row = field(default_factory=dict)

    @property
    def edges(self) -> int:
        """About how much of a transaction it takes to write, in edges."""
        return 20 + str(self.reading.get("terms", "")).count(" ") + len(self.properties.get("text") or "") // 100


def read(tx: Transaction, ids: Sequence[str], is_packed: bool = True) -> Iterator[Record]:
    """Those of these works that there are, without the user's annotations, and without their words unless packed."""
    for start in range(0, len(ids), _WORKS_A_QUERY):
        for row in tx.read("works/records", ids=list(ids[start : start + _WORKS_A_QUERY]), packed=is_packed):
            ours = {*NODE_PROPERTIES["Work"], *row["properties"].get("columns", ())} - {"id", "repeats"}
            properties = {name: value for name, value in row["properties"].items() if name in ours}
            reading = {name: value for name, value in (row["reading"] or {}).items() if name != "work"}
            yield Record(row["id"], row["author"], row["book"], properties, reading)


def write(
    tx: Transaction, records: Sequence[Record], before: Mapping[str, Record], describe: word_nodes.Describe
) -> set[str]:
    """Make works, and change those that are among `before`. Gives the terms that any has lost."""
    groups, old = defaultdict(list), [record for record in records if record.id in before]
    for record in records:
        if record.id not in before:
            groups[record.author, record.book].append(record.properties | {"id": record.id})
    if groups:
        tx.write("works/create", groups=[_place(*key) | {"works": works} for key, works in groups.items()])
    update(tx, [record.properties | {"id": record.id} for record in old if record.properties])
    if moved := [
        r for r in old if (author_key(r.author), r.book) != (author_key(before[r.id].author), before[r.id].book)
    ]:
        tx.write("works/move", works=[_place(record.author, record.book) | {"id": record.id} for record in moved])
    save_readings(tx, {record.id: record.reading for record in records if record.reading})
    counts = {record.id: readings.counts_in(record.reading) for record in records if "terms" in record.reading}
    recounted = {work: counts[work] for work in counts if work in before}
    lost = word_nodes.recontain(tx, recounted, describe)
    word_nodes.contain(tx, {work: counts[work] for work in counts if work not in before}, describe)
    epithets.write(tx, {record.id: record.reading for record in records if record.id in counts}, recounted)
    return lost


def update(tx: Transaction, works: Sequence[Row]) -> None:
    if works:
        tx.write("works/update", works=works)


def save_readings(tx: Transaction, by_id: Mapping[str, Row]) -> None:
    if by_id:
        tx.write("readings/save", readings=[reading | {"work": work} for work, reading in by_id.items()])


def delete(tx: Transaction, ids: Sequence[str]) -> None:
    annotations.delete_nodes(tx, "works/nodes", set(ids), ids=ids)
    annotations.delete_nodes(tx, "readings/nodes", ids=ids)


def sizes(tx: Transaction, ids: Iterable[str]) -> dict[str, int]:
    """How much of a transaction each of these works takes to delete, in edges."""
    return {row["id"]: 20 + row["edges"] for row in tx.read("works/sizes", ids=list(ids))}


def all_ids(tx: Transaction, repeats: bool = True) -> list[str]:
    (row,) = tx.read("works/ids")
    return sorted(
        work for work, is_reprint in zip(row["ids"], row["repeats"], strict=True) if repeats or not is_reprint
    )


def books(tx: Transaction) -> list[Row]:
    return tx.column("books/all")


def save_books(tx: Transaction, rows: Sequence[Row]) -> None:
    tx.in_batches(rows, lambda some: tx.write("books/save", books=some), lambda _: 10)


def ids_in(tx: Transaction, book_ids: Iterable[str]) -> list[str]:
    return tx.column("books/works", books=list(book_ids))


def books_with(tx: Transaction, openings: Iterable[str]) -> list[str]:
    return tx.column("works/opening_with", openings=list(openings))


def poets(tx: Transaction) -> dict[str, str]:
    """Their names by their keys."""
    return {row["key"]: row["name"] for row in tx.read("authors/all")}


def poet_properties(tx: Transaction, name: str, added: Row | None = None) -> Row:
    """The scholar's own properties of a poet, once these are `added`."""
    found = tx.write("metadata/of_poet", key=author_key(name), properties=added or {})
    return {k: v for row in found for k, v in row["properties"].items() if k not in NODE_PROPERTIES["Author"]}


def openings(tx: Transaction, ids: Iterable[str]) -> dict[str, str]:
    (row,) = tx.read("works/openings", ids=list(ids))
    return dict(zip(row["ids"], row["openings"], strict=True))


def poems_of(tx: Transaction, names: Collection[str]) -> list[list[Row]]:
    """For each poet, her works with what shows that two are one poem."""
    return [row["poems"] for row in tx.read("authors/poems", keys=sorted(set(map(author_key, names))))]


def reprints(tx: Transaction, names: Collection[str]) -> list[Row]:
    return tx.read("works/repeated", keys=sorted(set(map(author_key, names))))


def texts(tx: Transaction) -> Iterator[Row]:
    """Every work's `id` and `text` (or word counts), and the `mark` of what it was last read from."""
    ids = all_ids(tx)
    for start in range(0, len(ids), _WORKS_A_QUERY):
        yield from tx.read("works/texts", ids=ids[start : start + _WORKS_A_QUERY])


def delete_emptied(tx: Transaction) -> None:
    annotations.delete_in_batches(tx, "authors/emptied")


def _place(author: str, book: str) -> Row:
    return {"author": author, "author_key": author_key(author), "book": book}
