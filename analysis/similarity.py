"""The poems whose palettes are most like a poem's."""

import numpy as np
import pandas as pd

from versehue.analysis import projection
from versehue.analysis.birank import shares
from versehue.errors import VersehueError
from versehue.graph import word_nodes
from versehue.graph.connection import Transaction
from versehue.graph.selection import by_id, counted, find_poem
from versehue.scope import EVERYTHING, Lens, Selection

_COLORS_SHOWN = 3


def similar(tx: Transaction, poem: str, among: Selection, lens: Lens, limit: int) -> pd.DataFrame:
    if limit < 1:
        raise VersehueError("Ask for at least one poem, such as: --limit 10")
    (own,), weights = projection.colored_works(tx, Selection(ids=[find_poem(tx, poem, EVERYTHING)["id"]]), lens)
    candidates = sorted(work["id"] for work in counted(tx, among)) if among else None
    ids, others = projection.measure(tx, candidates, lens, "weight")
    if not others.any():
        raise projection.no_edges(tx, lens)
    common = np.minimum(shares(weights), shares(others)).round(13)
    similarity = common.sum(axis=1).round(projection.DECIMALS)
    # One more, since the poem itself, or another printing of it, may be among them.
    nearest = [row for row in np.argsort(-similarity, kind="stable")[: limit + 1] if similarity[row] > 0]
    works, colors, rows = by_id(tx, [ids[row] for row in nearest]), list(word_nodes.colors(tx)), []
    for row in nearest:
        if (works[ids[row]]["repeats"] or ids[row]) != (own["repeats"] or own["id"]):
            leading = [colors[j] for j in np.argsort(-common[row], kind="stable")[:_COLORS_SHOWN] if common[row, j] > 0]
            rows.append(works[ids[row]] | {"similarity": similarity[row], "colors": ", ".join(leading)})
    columns = ["id", "author", "title", "similarity", "colors", "collection", "tokens"]
    return pd.DataFrame(rows[:limit], columns=columns).assign(**tx.state.provenance)
