"""What a study holds, as tables: its works, their words, and the words that give them their colors."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.graph import word_nodes
from versehue.graph.connection import Row, Transaction
from versehue.graph.selection import distinct, select
from versehue.scope import STUDY_LENS, Lens, Selection

WORK_COLUMNS = ["id", "author", "collection", "title", "year", "tokens", "repeats", "demo"]


def works(tx: Transaction, selection: Selection, repeats: bool) -> pd.DataFrame:
    rows = select(tx, selection)
    return works_frame(rows if repeats else distinct(rows))


def works_frame(rows: list[Row]) -> pd.DataFrame:
    metadata = sorted({name for row in rows for name in row} - {*WORK_COLUMNS, "book"})
    return pd.DataFrame(rows, columns=[*WORK_COLUMNS, *metadata]).astype({"year": "Int64"})


def weights(tx: Transaction, selection: Selection, lens: Lens) -> pd.DataFrame:
    ids = _ids(tx, selection)
    values = projection.weights(tx, ids, lens)
    return pd.DataFrame(values, index=pd.Index(ids, name="id"), columns=list(word_nodes.colors(tx)))


def counts(tx: Transaction, selection: Selection) -> dict[str, dict[str, int]]:
    return word_nodes.counts_of(tx, _ids(tx, selection))


def vocabulary(tx: Transaction, selection: Selection) -> pd.DataFrame:
    found = projection.network(tx, _ids(tx, selection), STUDY_LENS)
    frame = pd.DataFrame(
        {
            "lemma": found.usage.terms,
            "frequency": found.frequencies().astype(np.int64),
            "works": np.bincount(found.usage.words),
            "evidence": [evidence or None for evidence in found.links.evidence.tolist()],
        }
    )
    return frame.sort_values("frequency", ascending=False, kind="stable", ignore_index=True)


def contributions(tx: Transaction, selection: Selection, colors: Sequence[str] | None, lens: Lens) -> pd.DataFrame:
    return projection.network(tx, _ids(tx, selection), lens).contributions(colors)


def color_words(tx: Transaction, selection: Selection, lens: Lens, limit: int) -> pd.DataFrame:
    found = projection.network(tx, _ids(tx, selection), lens).colored
    frequencies = found.frequencies().astype(int)
    rows = [
        (color, found.usage.terms[row], frequencies[row], z[row], totals[row])
        for color, z, totals in zip(found.colors, found.z.T, found.word_totals().T, strict=True)
        for row in np.argsort(-totals, kind="stable")[: max(limit, 0)]
        if z[row] > 0
    ]
    return pd.DataFrame(rows, columns=["color", "lemma", "frequency", "z", "weight"])


def _ids(tx: Transaction, selection: Selection) -> list[str]:
    return [row["id"] for row in distinct(select(tx, selection))]
