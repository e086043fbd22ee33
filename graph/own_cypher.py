"""Running Cypher that versehue did not write, and flattening what it returns."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

import neo4j
import pandas as pd
from neo4j import exceptions
from neo4j.graph import Node, Path, Relationship

from versehue.errors import VersehueError
from versehue.graph import migration
from versehue.graph.connection import Graph, Row, Transaction
from versehue.graph.model import EDGE_PROPERTIES, NODE_PROPERTIES

ANYTHING = "*"
_CAPTIONS = ("name", "title", "lemma", "author")
_PLAIN = (str, int, float, bool, type(None))


def is_name(text: str) -> bool:
    """Whether this names a query of the library. Any Cypher has a space or a bracket."""
    if not text.strip():
        raise VersehueError("The query is empty. Give some Cypher, or a name that `versehue query` lists.")
    return bool(re.fullmatch(r"[\w-]*", text.strip()))


def explain(graph: Graph, text: str, parameters: Mapping[str, Any]) -> Row | None:
    """The server's plan for a query that writes data; None for one that only reads, or changes an index."""
    with graph.session() as session:
        summary = session.run(f"EXPLAIN {text}", dict(parameters)).consume()
    return dict(summary.plan or {}) if summary.query_type in ("w", "rw") else None


def write(tx: Transaction, text: str, parameters: Mapping[str, Any], plan: Row) -> tuple[pd.DataFrame, set[str]]:
    """The answer, and those of versehue's properties that may have changed. ANYTHING stands for more than that.

    Neo4j does not say which nodes a write touched. But its plan names the properties that it sets, and the server
    counts its nodes and edges by kind.
    """
    before = migration.sizes(tx)
    tx.begin_change()
    answer = run(tx, text, parameters)
    changes, touched = answer.attrs["changes"], _set_by(plan, parameters)
    is_exchanged = all(any(name.endswith(ending) for name in changes) for ending in ("_created", "_deleted"))
    if migration.sizes(tx) != before or (is_exchanged and re.search(rf"\b({'|'.join(EDGE_PROPERTIES)})\b", text)):
        touched.add(ANYTHING)
    ours = {ANYTHING, *chain(*NODE_PROPERTIES.values(), *EDGE_PROPERTIES.values())}
    return answer, touched & ours if changes else set()


def _set_by(plan: Row, parameters: Mapping[str, Any]) -> set[str]:
    names = {name for child in plan.get("children", ()) for name in _set_by(child, parameters)}
    operator, details = plan.get("operatorType", ""), plan.get("args", {}).get("Details", "")
    if operator.startswith(("Set", "Foreach")) or (
        operator.startswith(("Merge", "LockingMerge")) and " SET " in details
    ):
        details = details.partition(" SET ")[2] or details
        names |= set(re.findall(r"\.`?(\w+)`? = ", details))
        # `SET w += {...}` and `SET w += $map` say what they set; `SET w = ...` and `SET w[name] = ...` do not.
        for sign, value in re.findall(r"(?:^|SET |, |\[)`?\w+`?(?:\[.*?\])? (\+?=) (\{.*\}|\S+)", details):
            given = parameters.get(value[1:]) if value.startswith("$") else None
            keys = re.findall(r"`?(\w+)`?: ", value) if value.startswith("{") else given
            names |= set(keys) if sign == "+=" and isinstance(keys, list | dict) else {ANYTHING}
    return names | ({ANYTHING} if operator.startswith("ProcedureCall") else set())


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
    return _run(tx, text, parameters)


def _run(transaction: Transaction | neo4j.ManagedTransaction, text: str, parameters: Mapping[str, Any]) -> pd.DataFrame:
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
