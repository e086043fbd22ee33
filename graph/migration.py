"""The queries that bring a graph of format 1 up to date, and that mend one after a user's own write."""

from versehue.graph import annotations
from versehue.graph.connection import Row, Transaction


def upgrade_nodes(tx: Transaction) -> None:
    """Each step can be taken again, if the command is stopped."""
    tx.in_batches(tx.column("words/termless")[0], lambda some: tx.write("words/upgrade", lemmas=some), lambda _: 3)
    tx.write("study/upgrade")


def unread_works(tx: Transaction) -> list[str]:
    """The works without a reading. Readings without a work are deleted."""
    (found,) = tx.read("readings/astray")
    tx.in_batches(found["lost"], lambda some: annotations.delete_nodes(tx, "readings/nodes", ids=some), lambda _: 50)
    return list(found["unread"])


def sizes(tx: Transaction) -> Row:
    return tx.read("study/sizes")[0]


def mend_words(tx: Transaction) -> None:
    tx.write("words/mend")


def empty(tx: Transaction) -> None:
    """Delete the whole study, with all that is set aside."""
    # Works go first: until they are gone, a common word or a color has very many edges.
    for label in ("Work", "Word", None, "VersehueAside"):
        annotations.delete_in_batches(tx, "annotations/all_nodes", label=label)
