"""All of a scholar's annotations, with her own nodes that are joined to the study, for a backup and back."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from versehue.graph import annotations, values
from versehue.graph.connection import Row, Transaction


def collect(tx: Transaction) -> tuple[list[Row], list[Row]]:
    """Her nodes, and the records of `annotations`. These refer to her nodes by their places in the first list."""
    (found,) = tx.read("annotations/collect", **annotations.MODEL)
    records = [*annotations.records(found["nodes"], found["edges"]), *annotations.aside(tx).values()]
    nodes: dict[str, Row] = {}
    edges: list[Row] = []
    tried, waiting = set[str](), _own_ends(records)
    while waiting := waiting - tried:
        tried |= waiting
        rows = _read(tx, waiting)
        nodes |= {row["element"]: {"labels": sorted(row["labels"]), "properties": row["properties"]} for row in rows}
        edges += [edge for row in rows for edge in row["edges"]]
        waiting = {end["element"] for row in rows for edge in row["edges"] for end in edge["ends"]}
    places = {element: place for place, element in enumerate(sorted(nodes, key=lambda e: values.dumps(nodes[e])))}
    # An edge that is set aside may lead to a node that she has since deleted.
    records = [r for r in (*records, *annotations.records([], edges)) if _own_ends([r]) <= places.keys()]
    return [nodes[element] for element in places], sorted(_moved(records, places), key=values.dumps)


def restore(tx: Transaction, nodes: Sequence[Row], records: Sequence[Row]) -> None:
    """Make her nodes, and set all else aside. A node or an edge of hers that the database has is not made twice."""
    label_sets = list({tuple(node["labels"]) for node in nodes})
    present = _read(tx, tx.column("annotations/like_nodes", label_sets=label_sets)) if nodes else []
    alike = defaultdict(list)
    for row in present:
        alike[values.dumps({"labels": sorted(row["labels"]), "properties": row["properties"]})].append(row["element"])
    elements = {place: same.pop(0) for place, node in enumerate(nodes) if (same := alike[values.dumps(node)])}

    def create(places: Sequence[int]) -> None:
        made = tx.write("annotations/create_nodes", nodes=[nodes[place] for place in places])
        elements.update(zip(places, (row["element"] for row in made), strict=True))

    tx.in_batches([place for place in range(len(nodes)) if place not in elements], create, lambda _: 10)
    there = Counter(map(values.dumps, annotations.records([], (edge for row in present for edge in row["edges"]))))
    lacking = Counter(map(values.dumps, _moved(records, elements))) - there
    tx.in_batches(map(values.loads, lacking.elements()), lambda some: annotations.set_aside(tx, some), lambda _: 10)


def _read(tx: Transaction, elements: Iterable[str]) -> list[Row]:
    rows = tx.read("annotations/own_nodes", elements=sorted(elements), **annotations.MODEL)
    return [row for row in rows if "Versehue" not in row["labels"]]


def _own_ends(records: Iterable[Row]) -> set[str]:
    return {end["element"] for record in records for end in record["ends"] if not end["label"]}


def _moved(records: Iterable[Row], to: "dict[str, int] | dict[int, str]") -> list[Row]:
    return [
        record | {"ends": [end if end["label"] else end | {"element": to[end["element"]]} for end in record["ends"]]}
        for record in records
    ]
