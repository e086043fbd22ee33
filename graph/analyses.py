"""Analysis nodes: each poet's BiRank, written back to the graph."""

from collections.abc import Mapping, Sequence

from versehue.graph.connection import Row, Transaction
from versehue.scope import Lens, Normalizer

# A color's name or a work's id, its centrality, and its share of its side's total.
Rank = tuple[str, float, float]


def write(tx: Transaction, ranked: Mapping[str, Mapping[str, list[Rank]]], lens: Lens, normalizer: Normalizer) -> None:
    """`ranked` has each poet's "colors" and "works"."""
    made_with = {"lexicon": tx.state.lexicon, "lexicon_version": tx.state.lexicon_version}
    settings = _settings(lens, normalizer) | made_with
    tx.write("ranks/write", analyses=[{"settings": settings | {"author": poet}, **ranked[poet]} for poet in ranked])


def read(tx: Transaction, poets: Sequence[str], lens: Lens, normalizer: Normalizer, side: str) -> dict[str, list[Rank]]:
    """One side of the analyses that these poets have under these settings."""
    rows = tx.read("ranks/read", authors=list(poets), settings=_settings(lens, normalizer), of_works=side == "works")
    return {row["author"]: row["ranks"] for row in rows}


def clear(tx: Transaction, poets: Sequence[str]) -> None:
    tx.write("ranks/clear", authors=list(poets))


def _settings(lens: Lens, normalizer: Normalizer) -> Row:
    return lens.chosen() | {"normalizer": str(normalizer)}


def unranked(tx: Transaction) -> list[str]:
    return tx.column("ranks/unranked")
