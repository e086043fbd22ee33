"""Communities and topics in the graph. The study's state records what each kind was found with."""

from versehue.graph.connection import Row, Transaction

# For each kind: the label of its nodes, and the type of the edges from their members.
KINDS = {"communities": ("Community", "IN_COMMUNITY"), "topics": ("Topic", "IN_TOPIC")}


def write(tx: Transaction, kind: str, recipe: str, groups: list[Row]) -> None:
    """Store groups in place of those of their kind. A group has `about`, `colors`, `words` and `works`."""
    label, edge_type = KINDS[kind]
    tx.write("clusters/clear", label=label)
    tx.write("clusters/write", label=label, type=edge_type, groups=groups)
    tx.update(None, **{kind: recipe})


def read(tx: Transaction, kind: str) -> list[Row]:
    return tx.read("clusters/read", label=KINDS[kind][0]) if getattr(tx.state, kind) else []


def clear(tx: Transaction) -> None:
    """Delete both kinds, which any change to the study outdates. With none stored, no query runs."""
    for kind, (label, _) in KINDS.items():
        if getattr(tx.state, kind):
            tx.write("clusters/clear", label=label)
            tx.update(None, **{kind: None})
