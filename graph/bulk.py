"""A large first load into versehue's own server, from the rows that a transaction would take."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, islice

import numpy as np

from versehue.authors import author_key
from versehue.graph import annotations, epithets, readings, word_nodes
from versehue.graph.connection import Graph, Row, Transaction
from versehue.graph.local.importer import Tables
from versehue.graph.works import Record
from versehue.state import State

_WORKS_A_PORTION = 500
_WORK = dict.fromkeys(("id", "title", "text", "genre", "opening", "digest", "word_counts"), str)
_WORK_NUMBERS: dict[str, type] = {"year": int, "tokens": int, "position": int, "columns": list, "demo": bool}
_READING = dict.fromkeys(
    ("work", "title", "file", "basis", "terms", "frequencies", "starts", "lengths", "indexes", "ties"), str
)
_WORD = dict.fromkeys(("term", "lemma", "sense", "kind", "shade", "evidence"), str)
_WORD_NUMBERS: dict[str, type] = {"confidence": float, "explicit": bool, "peak": float, "entry": int}
_PLAIN_NAME = re.compile(r"\w+")
# The importer would drop or misread these, which a transaction takes as they are.
_ODD = re.compile("[\0\x1f\ud800-\udfff]")


def is_bare(graph: Graph, tx: Transaction) -> bool:
    """Whether nothing would be lost with the database."""
    if not tx.column("study/is_bare")[0]:
        return False
    (found,) = tx.read("annotations/collect", **annotations.MODEL)
    with graph.session() as session:
        return not annotations.records(found["nodes"], []) and not Transaction(session, tx.look_up).column(
            "study/indexes"
        )


def takes(records: Iterable[Record]) -> bool:
    for record in records:
        for name, value in record.properties.items():
            kind = _WORK_NUMBERS.get(name, str)
            is_odd = isinstance(value, str) and _ODD.search(value)
            if is_odd or not (_PLAIN_NAME.fullmatch(name) and type(value) is kind):
                return False
    return True


def write(
    tables: Tables,
    state: State,
    colors: Mapping[str, str],
    books: Sequence[Row],
    records: Iterable[Record],
    columns: Iterable[str],
    describe: word_nodes.Describe,
    journal: Sequence[Row],
) -> None:
    """All but the projection and the ranks. `columns` are the names of the works' metadata."""
    numbers = count()

    def numbered(labels: str, rows: Sequence[Row]) -> list[int]:
        nodes = list(islice(numbers, len(rows)))
        kinds = {name: type(value) for row in rows for name, value in row.items() if value is not None}
        tables.nodes(f"{labels}:Versehue", kinds, zip(nodes, rows, strict=True))
        return nodes

    numbered("VersehueStudy", [state.properties() | {"id": 1}])
    numbered("VersehueUndo", journal)
    color_nodes = [numbered(f"Color:{row.pop('label')}", [row])[0] for row in word_nodes.color_rows(colors)]
    book_nodes = dict(zip((book["id"] for book in books), numbered("Collection", books), strict=True))
    poets: dict[str, tuple[int, str]] = {}
    words: dict[str, int] = {}
    of_work = dict.fromkeys(columns, str) | _WORK | _WORK_NUMBERS
    waiting = iter(records)
    while some := list(islice(waiting, _WORKS_A_PORTION)):
        works = dict(zip(numbers, some, strict=False))
        tables.nodes("Work:Versehue", of_work, ((node, r.properties | {"id": r.id}) for node, r in works.items()))
        packed = [record.reading | {"work": record.id, "id": record.id} for record in some]
        tables.nodes("VersehueReading:Versehue", _READING | {"mark": int}, zip(numbers, packed, strict=False))
        for record in some:
            poets.setdefault(author_key(record.author), (next(numbers), record.author))
        tables.edges("WROTE", {}, ((poets[author_key(record.author)][0], node) for node, record in works.items()))
        tables.edges("IN", {}, ((node, book_nodes[record.book]) for node, record in works.items()))
        used = readings.Usage.of(packed)
        new = describe([term for term in used.terms if term not in words])
        words.update(zip((row["term"] for row in new), numbers, strict=False))
        tables.nodes("Word:Versehue", _WORD | _WORD_NUMBERS, ((words[r["term"]], r | r["about"]) for r in new))
        ties = (
            (words[r["term"]], color_nodes[at], *rest, r["about"]["evidence"]) for r in new for at, *rest in r["colors"]
        )
        tables.edges("EVOKES", {"z": float, "ratio": float, "evidence": str}, ties)
        ends = np.array(list(works))[used.works], np.array([words[term] for term in used.terms], np.int64)[used.words]
        tables.counted_edges("CONTAINS", "frequency", np.column_stack([*ends, used.frequencies]))
        said = (
            (node, words[thing], word, n) for node, r in works.items() for word, thing, n in epithets.rows(r.reading)
        )
        tables.edges("HAS_EPITHET", {"word": str, "frequency": int}, said)
    of_poets = ((node, {"key": key, "name": name}) for key, (node, name) in poets.items())
    tables.nodes("Author:Versehue", {"key": str, "name": str}, of_poets)
