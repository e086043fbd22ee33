"""The metadata that a scholar adds to poets, books and poems: properties such as `my_gender`.

To the rest of versehue these are annotations, so they outlast a new ingest and travel in backups.
"""

from collections.abc import Mapping
from typing import Any

from versehue.graph.connection import Row, Transaction

PREFIX = "my_"
# For each thing that can have metadata, from the widest on: the field by which a work's row names it.
LEVELS = {"poet": "author", "book": "book", "poem": "id"}


def added(tx: Transaction) -> dict[str, dict[str, Row]]:
    """For each level, the cells of its poets by name, or of its books or poems by id."""

    def load() -> dict[str, dict[str, Row]]:
        found: dict[str, dict[str, Row]] = {level: {} for level in LEVELS}
        for row in tx.read("metadata/read", names=list(tx.state.metadata), prefix=PREFIX) if tx.state.metadata else ():
            found[row["level"]][row["key"]] = dict(row["cells"])
        return found

    return tx.cached("metadata", load)


def apply(tx: Transaction, works: list[Row]) -> None:
    """Her word goes before the file's, and her word on a poem before that on its book or its poet."""
    for level, cells in added(tx).items():
        for work in works if cells else ():
            work.update(cells.get(work[LEVELS[level]], ()))


def values(tx: Transaction, name: str) -> set[Any]:
    return {cells[name] for level in added(tx).values() for cells in level.values() if name in cells}


def write(tx: Transaction, level: str, cells: Mapping[str, Row]) -> None:
    """None drops a cell."""
    rows = [{"key": key, "cells": {PREFIX + name: value for name, value in own.items()}} for key, own in cells.items()]
    tx.in_batches(rows, lambda some: tx.write("metadata/write", level=level, rows=some), lambda row: len(row["cells"]))
