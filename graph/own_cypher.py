"""Running Cypher that versehue did not write, and flattening what it returns."""

import re
from collections.abc import Mapping
from typing import Any

import neo4j
import pandas as pd
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from versehue.errors import VersehueError
from versehue.graph.connection import Graph, Row, Transaction

_CAPTIONS = ("name", "title", "lemma", "author")
_PLAIN = (str, int, float, bool, type(None))


def is_name(text: str) -> bool:
    """Whether this names a query of the library. Any Cypher has a space or a bracket."""
    if not text.strip():
        raise VersehueError("The query is empty. Give some Cypher, or a name that `versehue query` lists.")
    return bool(re.fullmatch(r"[\w-]*", text.strip()))


def changes_data(graph: Graph, text: str, parameters: Mapping[str, Any]) -> bool:
    """What the server says of a query, without running it."""
    with graph.session() as session:
        return session.run(f"EXPLAIN {text}", dict(parameters)).consume().query_type in ("w", "rw")


def run_apart(graph: Graph, text: str, parameters: Mapping[str, Any], may_write: bool) -> pd.DataFrame:
    """In a transaction of its own: one that the server keeps read-only, or one that changes an index."""
    with graph.session() as session:
        try:
            return (session.execute_write if may_write else session.execute_read)(_run, text, parameters)
        except exceptions.ClientError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise VersehueError(
                    "This query would change the database. If you mean it to, add --write (in Python, write=True)."
                ) from error
            raise


def run(tx: Transaction, text: str, parameters: Mapping[str, Any]) -> pd.DataFrame:
    """A node, relationship or map has a column for each property, such as `work.title`. A path is one text."""
    answer = _run(tx.driver_transaction, text, parameters)
    tx.changed |= bool(answer.attrs["changes"])
    return answer


def _run(
    transaction: neo4j.Transaction | neo4j.ManagedTransaction, text: str, parameters: Mapping[str, Any]
) -> pd.DataFrame:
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
    names = list(dict.fromkeys(name for key in keys for name in columns[key] or [key]))
    frame = pd.DataFrame(rows, columns=names, dtype=object)
    frame = pd.DataFrame({name: _typed(frame[name]) for name in frame}, index=frame.index)
    frame.attrs["changes"] = {name: number for name, number in counters.items() if number and not name.startswith("_")}
    return frame


def _typed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Whole numbers stay whole beside a null."""
    is_whole = pd.api.types.infer_dtype(column) == "integer"
    return column.astype("Int64") if is_whole and column.hasnans else column.infer_objects()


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
