"""Running Cypher that versehue did not write, and flattening what it returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import neo4j
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from versehue.errors import VersehueError
from versehue.graph.connection import Graph, Row, Transaction

_CAPTIONS = ("name", "title", "lemma", "author")
_PLAIN = (str, int, float, bool, type(None))


@dataclass(frozen=True)
class Answer:
    """A node, relationship or map has a column for each property, such as `work.title`. A path is one text."""

    columns: list[str]
    rows: list[Row]
    changes: dict[str, int]


def read(graph: Graph, text: str, parameters: Mapping[str, Any]) -> Answer:
    """In a transaction that the server keeps read-only, and that holds up no other command."""
    with graph.session() as session:
        try:
            return session.execute_read(_run, text, parameters)
        except exceptions.ClientError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise VersehueError(
                    "This query would change the database. If you mean it to, add --write (in Python, write=True)."
                ) from error
            raise


def kind(graph: Graph, text: str, parameters: Mapping[str, Any]) -> str:
    """What the server says that a query does, without running it: "r", "w", "rw", or "s" for schema."""
    with graph.session() as session:
        return str(session.run(f"EXPLAIN {text}", dict(parameters)).consume().query_type)


def change_schema(graph: Graph, text: str, parameters: Mapping[str, Any]) -> Answer:
    """Neo4j changes an index or a constraint only in a transaction that writes nothing else."""
    with graph.session() as session:
        return session.execute_write(_run, text, parameters)


def run(tx: Transaction, text: str, parameters: Mapping[str, Any]) -> Answer:
    """As part of a turn at the study."""
    answer = _run(tx.driver_transaction, text, parameters)
    tx.changed |= bool(answer.changes)
    return answer


def _run(transaction: neo4j.Transaction | neo4j.ManagedTransaction, text: str, parameters: Mapping[str, Any]) -> Answer:
    try:
        result = transaction.run(text, dict(parameters))
    except (OverflowError, TypeError, ValueError) as error:
        raise VersehueError(f"Neo4j cannot take this query ({error}). Check it and its parameters.") from error
    keys = result.keys()
    columns: dict[str, dict[str, None]] = {key: {} for key in keys}
    rows = []
    for record in result:
        row: Row = {}
        for key, value in zip(keys, record, strict=True):
            if isinstance(value, (Node, Relationship, dict)):
                cells = {f"{key}.{name}": _plain(part) for name, part in sorted(value.items())}
                columns[key] |= dict.fromkeys(cells)
                row |= cells
            elif value is not None:
                columns[key][key] = None
                row[key] = _plain(value)
        rows.append(row)
    counters = vars(result.consume().counters)
    changes = {name: number for name, number in counters.items() if number and not name.startswith("_")}
    return Answer(list(dict.fromkeys(name for key in keys for name in columns[key] or [key])), rows, changes)


def _plain(value: object) -> object:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, Path):
        steps = zip(value.nodes, value.relationships, value.nodes[1:], strict=False)
        return _caption(value.start_node) + "".join(
            (f"-[{edge.type}]->" if edge.start_node == before else f"<-[{edge.type}]-") + _caption(after)
            for before, edge, after in steps
        )
    if isinstance(value, (Node, Relationship, dict)):
        return {name: _plain(part) for name, part in value.items()}
    return [_plain(part) for part in value] if isinstance(value, list) else str(value)


def _caption(node: Node) -> str:
    return f"({next((node[name] for name in _CAPTIONS if name in node), ':'.join(sorted(node.labels)))})"
