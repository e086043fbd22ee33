"""What the last changes would take to undo. It is kept in the database, and committed with each batch."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any

from versehue.graph import annotations, values
from versehue.graph.connection import Row, Transaction

CHANGES_KEPT = 10


def begin(tx: Transaction, heading: Row) -> None:
    """Until the change is done, whoever comes next takes it back."""
    tx.update(reverting=last(tx) + 1)
    add(tx, heading)


def add(tx: Transaction, data: object) -> None:
    part = sum(row["change"] == tx.state.reverting for row in tx.read("journal/parts"))
    tx.write("journal/write", part=node(tx.state.reverting, part, data))


def node(change: int, part: int, data: object) -> Row:
    """The properties of one part. Part 0 says what the change was."""
    packed = zlib.compress(values.dumps(data).encode(), 1)
    return {"change": change, "part": part, "data": base64.b64encode(packed).decode()}


def last(tx: Transaction) -> int:
    """The number of the last change that can be undone, or 0."""
    return int(next(iter(tx.column("journal/parts")), 0))


def read(tx: Transaction, change: int) -> Iterator[Any]:
    """A change's heading, and then its other parts."""
    for row in tx.read("journal/parts"):
        if row["change"] == change:
            (packed,) = tx.column("journal/read", element=row["element"])
            yield values.loads(zlib.decompress(base64.b64decode(packed)))


def forget(tx: Transaction, change: int) -> None:
    """Delete a change that has been taken back, or else those too old to keep. The heading goes last."""
    parts = tx.read("journal/parts")[::-1]
    gone = [
        row["element"]
        for row in parts
        if row["change"] == change or row["change"] <= parts[-1]["change"] - CHANGES_KEPT
    ]
    tx.in_batches(
        gone, lambda some: annotations.delete_nodes(tx, "annotations/by_element", elements=some), lambda _: 2000
    )
