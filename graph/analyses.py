"""Analysis nodes: each poet's BiRank, written back to the graph."""

from collections.abc import Collection, Mapping, Sequence

from versehue.graph import annotations
from versehue.graph.connection import Row, Transaction
from versehue.scope import Lens, Normalizer

# A color's name or a work's id, its centrality, and its share of its side's total.
Rank = tuple[str, float, float]


def write(tx: Transaction, ranked: Mapping[str, Mapping[str, list[Rank]]], lens: Lens, normalizer: Normalizer) -> None:
    """`ranked` has each poet's "colors", and her "works" if they are to be kept. An analysis that is there stays."""
    settings = _settings(lens, normalizer) | {"lexicon": tx.state.lexicon, "lexicon_version": tx.state.lexicon_version}
    nodes: dict[str, str] = {}

    def create(poets: Sequence[str]) -> None:
        rows = [{"settings": settings | {"author": poet}, "colors": ranked[poet]["colors"]} for poet in poets]
        nodes.update({row["author"]: row["node"] for row in tx.write("ranks/create", analyses=rows)})

    tx.in_batches(ranked, create, lambda _: 20)
    of_works = ((node, *rank) for poet, node in nodes.items() for rank in ranked[poet].get("works", ()))
    tx.in_batches(of_works, lambda some: tx.write("ranks/of_works", ranks=some), lambda _: 1)


def read(tx: Transaction, poets: Sequence[str], lens: Lens, normalizer: Normalizer, side: str) -> dict[str, list[Rank]]:
    """One side of the analyses that these poets have under these settings."""
    rows = tx.read("ranks/read", authors=list(poets), settings=_settings(lens, normalizer), of_works=side == "works")
    return {row["author"]: row["ranks"] for row in rows}


def clear(tx: Transaction, poets: Collection[str] | None = None) -> None:
    """Of these poets, or of all."""
    annotations.delete_in_batches(tx, "ranks/nodes", authors=None if poets is None else list(poets))


def settings(tx: Transaction) -> list[Row]:
    """What each stored analysis is of."""
    return tx.column("ranks/settings")


def _settings(lens: Lens, normalizer: Normalizer) -> Row:
    return lens.chosen() | {"normalizer": str(normalizer)}


def unranked(tx: Transaction) -> list[str]:
    return tx.column("ranks/unranked")
