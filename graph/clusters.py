"""Communities and topics in the graph. The study's state says how those of each kind were found."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from versehue.graph import annotations
from versehue.graph.connection import Row, Transaction
from versehue.graph.model import NODE_PROPERTIES

# For each kind: the label of its nodes, and the type of the edges from their members.
KINDS = {"communities": ("Community", "IN_COMMUNITY"), "topics": ("Topic", "IN_TOPIC")}
SIDES = {"colors": "clusters/of_colors", "words": "clusters/of_words", "works": "clusters/of_works"}


def recipe(tx: Transaction, kind: str) -> str:
    return str(tx.unsaved[kind][0] if kind in tx.unsaved else getattr(tx.state, kind))


def keep(tx: Transaction, kind: str, found_by: str, groups: list[Row]) -> None:
    """Have a question's groups stored once it is answered. A group has `about`, and [name, weight] on each side."""
    tx.unsaved[kind] = found_by, groups
    tx.afterwards.append(lambda writer: write(writer, kind, found_by, groups))


def write(tx: Transaction, kind: str, found_by: str, groups: list[Row]) -> None:
    """In place of those of their kind. Until the last commit, the study says that it has none."""
    label, edge_type = KINDS[kind]
    clear(tx, [kind])
    nodes = tx.write("clusters/create", label=label, groups=[group["about"] for group in groups])
    ties = (
        (row["node"], side, *link)
        for row, group in zip(nodes, groups, strict=True)
        for side in SIDES
        for link in group[side]
    )

    def join(some: Sequence[tuple[Any, ...]]) -> None:
        for (node, side), own in groupby(some, lambda tie: tie[:2]):
            tx.write("clusters/join", SIDES[side], type=edge_type, group=node, ties=[tie[2:] for tie in own])

    tx.in_batches(ties, join, lambda _: 1)
    annotations.put_back(tx)
    _say(tx, kind, found_by)


def read(tx: Transaction, kind: str) -> list[Row]:
    if kind in tx.unsaved:
        return [dict(group) for group in tx.unsaved[kind][1]]
    label = KINDS[kind][0]
    groups = tx.read("clusters/read", label=label) if getattr(tx.state, kind) else []
    return [g | {"about": {name: g["about"].get(name) for name in NODE_PROPERTIES[label]}} for g in groups]


def clear(tx: Transaction, kinds: Sequence[str] = tuple(KINDS)) -> None:
    for kind in kinds:
        if getattr(tx.state, kind):
            _say(tx, kind, "")
        annotations.delete_in_batches(tx, "clusters/nodes", label=KINDS[kind][0])


def _say(tx: Transaction, kind: str, found_by: Any) -> None:
    tx.commit()
    tx.update(replace(tx.state, **{kind: found_by}))
    tx.commit()
