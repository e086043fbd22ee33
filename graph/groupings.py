"""Communities and topics in the graph. The study node records what each kind was found with."""

from versehue.graph.connection import Row, Transaction

# For each kind: the label of its nodes, and the type of the edges from their members.
KINDS = {"communities": ("Community", "IN_COMMUNITY"), "topics": ("Topic", "IN_TOPIC")}


def write(tx: Transaction, kind: str, recipe: str, groups: list[Row]) -> None:
    """Store groups in place of those of their kind. A group has `about`, `colors`, `words` and `works`."""
    label, edge_type = KINDS[kind]
    tx.write("findings/clear", label=label)
    tx.write("findings/write", label=label, type=edge_type, groups=groups)
    tx.set(**{kind: recipe})


def read(tx: Transaction, kind: str) -> list[Row]:
    return tx.read("findings/read", label=KINDS[kind][0]) if tx.settings.get(kind) else []


def clear(tx: Transaction) -> None:
    """Delete both kinds, which any change to the study outdates. With none stored, no query runs."""
    for kind, (label, _) in KINDS.items():
        if tx.settings.get(kind):
            tx.write("findings/clear", label=label)
            tx.set(**{kind: None})
