"""Works, with their books and poets."""

from collections.abc import Sequence

from versehue.graph.connection import Row, Transaction


def stored(tx: Transaction, ids: Sequence[str]) -> list[Row]:
    """What some works were made from."""
    return tx.column("works/stored", ids=list(ids))


def books(tx: Transaction) -> list[Row]:
    return tx.column("books/all")
