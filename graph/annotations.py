"""What a scholar adds to versehue's graph: properties, labels and relationships.

versehue deletes nodes and edges only through this module, which first sets aside whatever of hers they hold. When
the same node or edge is there again, be it after `undo`, a new ingest or another lexicon, she gets it back.

A record has `ends`, which refer to one node or to an edge's two, and `properties`; a node's has `labels`, an
edge's `type` and `is_ours`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from versehue.graph import connection, values
from versehue.graph.connection import Row, Transaction
from versehue.graph.model import EDGE_PROPERTIES, KEYS, NODE_PROPERTIES, color_label

_KEY_NAMES = sorted({name for names in KEYS.values() for name in names})
_INTERNAL = {"VersehueReading", "VersehueUndo", "VersehueAside"}
MODEL = {"node_properties": NODE_PROPERTIES, "edge_properties": EDGE_PROPERTIES, "keys": _KEY_NAMES}
_EDGES_A_RECORD = 10


def delete_edges(tx: Transaction, source: str, **parameters: Any) -> int:
    """Delete the edges that a query's rows have as `edge`; gives their number."""
    (found,) = tx.write("annotations/delete_edges", source, **parameters, **MODEL)
    set_aside(tx, records([], found["edges"]))
    return int(found["deleted"])


def delete_nodes(tx: Transaction, source: str, gone: Collection[str] = (), **parameters: Any) -> None:
    """Delete the nodes that a query's rows have as `node`. `gone` has the ids of the works among them."""
    (found,) = tx.write("annotations/delete_nodes", source, **parameters, **MODEL)
    set_aside(tx, records(found["nodes"], found["edges"], gone))


def delete_in_batches(tx: Transaction, source: str, **parameters: Any) -> None:
    """As `delete_nodes`, for any number of nodes with any number of edges."""
    nodes = {row["node"]: row["edges"] + 1 for row in tx.read("annotations/degrees", source, **parameters)}
    piece = max(connection.EDGES_A_TRANSACTION // 20, 1)
    pieces = [node for node, edges in nodes.items() for _ in range(edges // piece)]

    def thin(some: Sequence[str]) -> None:
        for node in some:
            delete_edges(tx, "annotations/some_edges", element=node, limit=piece)

    tx.in_batches(pieces, thin, lambda _: piece)
    tx.in_batches(
        nodes,
        lambda some: delete_nodes(tx, "annotations/by_element", elements=some),
        lambda node: nodes[node] % piece + 2,
    )


def set_aside(tx: Transaction, found: Iterable[Row]) -> None:
    if texts := [values.dumps(record) for record in found]:
        tx.write("annotations/set_aside", records=texts)


def aside(tx: Transaction) -> dict[str, Row]:
    return {row["element"]: values.loads(row["record"]) for row in tx.read("annotations/aside")}


def absent_works(tx: Transaction) -> dict[str, str]:
    """The openings, by id, of the works that are gone and had something of hers."""
    ends = (end["keys"] for record in aside(tx).values() for end in record["ends"])
    return {keys["id"]: keys["opening"] for keys in ends if "opening" in keys}


def bequeath(tx: Transaction, heirs: Mapping[str, str]) -> None:
    """What is set aside of these poets, by key, is for the poets that they have become."""
    for element, record in aside(tx).items() if heirs else ():
        if ends := [end for end in record["ends"] if end["label"] == "Author" and end["keys"]["key"] in heirs]:
            for end in ends:
                end["keys"]["key"] = heirs[end["keys"]["key"]]
            delete_nodes(tx, "annotations/by_element", elements=[element])
            set_aside(tx, [record])


def put_back(tx: Transaction) -> None:
    """Give back all that is set aside and has a place again."""

    def put(some: Sequence[tuple[str, Row]]) -> None:
        ends = [end for _, record in some for end in record["ends"]]
        found = {row["place"]: row["element"] for row in tx.read("annotations/find", references=ends)}
        places, rows = iter(range(len(ends))), []
        for element, record in some:
            elements = [found.get(next(places)) for _ in record["ends"]]
            if all(elements):
                rows.append(record | {"ends": elements, "aside": element})
        tx.write("annotations/put_back", rows=rows)

    tx.in_batches(aside(tx).items(), put, lambda _: _EDGES_A_RECORD)


def records(nodes: Iterable[Row], edges: Iterable[Row], gone: Collection[str] = ()) -> list[Row]:
    """From the rows of annotations/of_node and annotations/of_edge."""
    found = []
    for node in (node for node in nodes if not _INTERNAL.intersection(node["labels"])):
        end, properties = _reference(node, gone), node["properties"]
        ours = {*NODE_PROPERTIES.get(end["label"], ()), *(properties.get("columns") or ())}
        labels = set(node["labels"]) - {"Versehue", end["label"]}
        labels -= {color_label(properties["name"])} if end["label"] == "Color" else set()
        if (own := {name: properties[name] for name in properties.keys() - ours}) or labels:
            found.append({"ends": [end], "labels": sorted(labels), "properties": own})
    for edge in {edge["element"]: edge for edge in edges}.values():
        ours = set(EDGE_PROPERTIES[edge["type"]] if edge["is_ours"] else ())
        own = {name: value for name, value in edge["properties"].items() if name not in ours}
        ends = [_reference(end, gone) for end in edge["ends"]]
        found.append({"ends": ends, "type": edge["type"], "is_ours": edge["is_ours"], "properties": own})
    return found


def _reference(node: Row, gone: Collection[str]) -> Row:
    labels = node["labels"]
    label = next((label for label in KEYS if label in labels), None) if "Versehue" in labels else None
    if label is None:
        return {"label": "", "keys": {}, "element": node.get("element"), "labels": sorted(labels)}
    known = dict(zip(_KEY_NAMES, node["keys"], strict=True))
    # A work that is gone leaves its id free, and only the same poem may inherit from it.
    names = [name for name in KEYS[label] if name != "opening" or known["id"] in gone]
    return {"label": label, "keys": {name: known[name] for name in names if known[name] is not None}}
